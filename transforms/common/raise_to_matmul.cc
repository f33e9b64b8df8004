#include "transforms/common/raise_to_matmul.h"

#include <optional>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "transforms/common/config.h"
#include "transforms/common/loops.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::AffineMap;
using ::mlir::Operation;
using ::mlir::Value;
using ::mlir::linalg::GenericOp;
using ::mlir::linalg::TypeFn;

// Whether `value` is `argument`, converted as a matmul with `cast` does it.
bool IsCastOf(Value value, Value argument, TypeFn cast) {
  if (value == argument) return true;
  Operation* op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 1 || op->getOperand(0) != argument) {
    return false;
  }
  if (auto truncation = llvm::dyn_cast<arith::TruncFOp>(op)) {
    return !truncation.getRoundingmode();
  }
  if (llvm::isa<arith::ExtFOp, arith::TruncIOp>(op)) return true;
  return cast == TypeFn::cast_signed
             ? llvm::isa<arith::ExtSIOp, arith::SIToFPOp, arith::FPToSIOp>(op)
             : llvm::isa<arith::ExtUIOp, arith::UIToFPOp, arith::FPToUIOp>(op);
}

// The cast of a body that yields `out + cast(a) * cast(b)`, in any order.
std::optional<TypeFn> MatchBody(mlir::Block& body) {
  Operation* sum = body.getTerminator()->getOperand(0).getDefiningOp();
  const Value out = body.getArgument(2);
  if (!llvm::isa_and_nonnull<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), out) ||
      out.getType().isInteger(1) || !out.getType().isIntOrFloat() ||
      !llvm::all_of(
          body, [](Operation& op) { return mlir::isMemoryEffectFree(&op); })) {
    return std::nullopt;
  }
  Operation* product =
      sum->getOperand(sum->getOperand(0) == out ? 1 : 0).getDefiningOp();
  if (!llvm::isa_and_nonnull<arith::MulFOp, arith::MulIOp>(product)) {
    return std::nullopt;
  }
  for (TypeFn cast : {TypeFn::cast_signed, TypeFn::cast_unsigned}) {
    for (int first : {0, 1}) {
      if (IsCastOf(product->getOperand(0), body.getArgument(first), cast) &&
          IsCastOf(product->getOperand(1), body.getArgument(1 - first), cast)) {
        return cast;
      }
    }
  }
  return std::nullopt;
}

// The op's loops that serve as m, n and k.
std::optional<Integers> MatchLoops(GenericOp op) {
  const llvm::SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!ContractionRoles(op) || op.getNumLoops() != 3 ||
      op.getNumReductionLoops() != 1 || maps[2].getNumResults() != 2 ||
      !llvm::all_of(
          maps, [](AffineMap map) { return map.isProjectedPermutation(); })) {
    return std::nullopt;
  }
  Integers loops = LoopsOf(maps[2]);
  const int64_t k = 3 - loops[0] - loops[1];
  if (!IsReduction(op, k) || !maps[0].isFunctionOfDim(k) ||
      !maps[1].isFunctionOfDim(k)) {
    return std::nullopt;
  }
  loops.push_back(k);
  return loops;
}

// Spells out the order that the old numbering of the loops implied.
Config Permute(Config config, const Integers& loops) {
  for (TilingLevel& level : config.levels) {
    if (level.order.empty() && !llvm::is_sorted(loops)) level.order = {0, 1, 2};
  }
  return RenumberLoops(config, loops);
}

}  // namespace

void RaiseToMatmul(mlir::RewriterBase& rewriter, GenericOp op) {
  const std::optional<Integers> loops = MatchLoops(op);
  if (!loops) return;
  const std::optional<TypeFn> cast = MatchBody(*op.getBody());
  if (!cast) return;

  const AffineMap renumber = mlir::inversePermutation(
      AffineMap::getPermutationMap(*loops, op.getContext()));
  llvm::SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (AffineMap& map : maps) map = map.compose(renumber);
  llvm::SmallVector<Value> inputs = op.getInputs();
  auto reads_in_place = [&] {
    return !maps[0].isFunctionOfDim(1) && !maps[1].isFunctionOfDim(0);
  };
  if (!reads_in_place()) {
    std::swap(maps[0], maps[1]);
    std::swap(inputs[0], inputs[1]);
    if (!reads_in_place()) return;
  }

  llvm::SmallVector<mlir::NamedAttribute> attributes;
  if (*cast == TypeFn::cast_unsigned) {
    attributes.emplace_back("cast",
                            rewriter.getAttr<mlir::linalg::TypeFnAttr>(*cast));
  }
  rewriter.setInsertionPoint(op);
  auto matmul = rewriter.create<mlir::linalg::MatmulOp>(
      op.getLoc(), op.getResultTypes(), inputs, op.getOutputs(), attributes);
  matmul.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  SetConfig(matmul, Permute(GetConfig(op), *loops));
  rewriter.replaceOp(op, matmul);
}

}  // namespace tileproof
