#include "ir/reductions.h"

#include <utility>

#include "llvm/ADT/TypeSwitch.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Operation;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;
using Kind = arith::AtomicRMWKind;

std::optional<Kind> KindOf(Operation* op) {
  // An index is assumed not to overflow, which need not hold in another order.
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::IndexType>)) {
    return std::nullopt;
  }
  return llvm::TypeSwitch<Operation*, std::optional<Kind>>(op)
      .Case([](arith::AddFOp) { return Kind::addf; })
      .Case([](arith::MulFOp) { return Kind::mulf; })
      .Case([](arith::MaximumFOp) { return Kind::maximumf; })
      .Case([](arith::MinimumFOp) { return Kind::minimumf; })
      .Case([](arith::MaxNumFOp) { return Kind::maxnumf; })
      .Case([](arith::MinNumFOp) { return Kind::minnumf; })
      .Case([](arith::AddIOp) { return Kind::addi; })
      .Case([](arith::MulIOp) { return Kind::muli; })
      .Case([](arith::MaxSIOp) { return Kind::maxs; })
      .Case([](arith::MinSIOp) { return Kind::mins; })
      .Case([](arith::MaxUIOp) { return Kind::maxu; })
      .Case([](arith::MinUIOp) { return Kind::minu; })
      .Case([](arith::AndIOp) { return Kind::andi; })
      .Case([](arith::OrIOp) { return Kind::ori; })
      .Default([](auto) { return std::nullopt; });
}

// Whether some loop indexes the output and `input`, but not the other input.
bool HasOwnLoop(LinalgOp op, int input) {
  const llvm::SmallVector<mlir::AffineMap> maps = op.getIndexingMapsArray();
  return llvm::any_of(llvm::seq(op.getNumLoops()), [&](unsigned loop) {
    return maps[2].isFunctionOfDim(loop) && maps[input].isFunctionOfDim(loop) &&
           !maps[1 - input].isFunctionOfDim(loop);
  });
}

// The value that `value` is converted from, by what is put before `casts`.
Value BeforeConversions(Value value, llvm::SmallVector<Operation*>& casts) {
  while (llvm::isa_and_present<arith::ExtFOp, arith::TruncFOp, arith::ExtSIOp,
                               arith::ExtUIOp, arith::TruncIOp, arith::SIToFPOp,
                               arith::UIToFPOp>(value.getDefiningOp())) {
    casts.insert(casts.begin(), value.getDefiningOp());
    value = casts.front()->getOperand(0);
  }
  return value;
}

// A matrix instruction itself extends factors that have one narrow type.
void DropCommonExtension(MatrixProduct& product) {
  auto narrow = [](llvm::ArrayRef<Operation*> casts) {
    return !casts.empty() &&
                   llvm::isa<arith::ExtFOp, arith::ExtSIOp>(casts.back())
               ? casts.back()->getOperand(0).getType()
               : nullptr;
  };
  const mlir::Type type = narrow(product.casts[0]);
  if (!type || type != narrow(product.casts[1])) return;
  product.factor = type;
  for (auto& casts : product.casts) casts.pop_back();
}

bool CanSum(mlir::Type factor, mlir::Type sum) {
  if (factor.isInteger(8)) return sum.isInteger(32);
  return (factor.isF16() || factor.isBF16() || factor.isF32()) &&
         (sum == factor || sum.isF32());
}

}  // namespace

std::optional<llvm::SmallVector<Combination>> AsCombinations(LinalgOp op) {
  mlir::Block& body = *op.getBlock();
  if (body.getNumArguments() != op->getNumOperands()) return std::nullopt;
  llvm::SmallVector<Combination> combinations;
  for (auto [out, next] :
       llvm::zip_equal(op.getRegionOutputArgs(), body.back().getOperands())) {
    Operation* last = next.getDefiningOp();
    if (!out.hasOneUse() || *out.user_begin() != last || !next.hasOneUse() ||
        !KindOf(last)) {
      return std::nullopt;
    }
    const unsigned other = 1 - out.use_begin()->getOperandNumber();
    combinations.push_back({*KindOf(last), last, last->getOperand(other)});
  }
  return combinations;
}

std::optional<MatrixProduct> AsMatrixProduct(LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      !HasOwnLoop(op, 0) || !HasOwnLoop(op, 1) ||
      op.getNumReductionLoops() == 0) {
    return std::nullopt;
  }
  const auto sums = AsCombinations(op);
  if (!sums || !llvm::isa<arith::AddFOp, arith::AddIOp>(sums->front().op)) {
    return std::nullopt;
  }
  const Value term = sums->front().term;
  Operation* multiply = term.getDefiningOp();
  if (!llvm::isa_and_present<arith::MulFOp, arith::MulIOp>(multiply)) {
    return std::nullopt;
  }
  MatrixProduct product = {term.getType(), {}};
  std::array inputs = {
      BeforeConversions(multiply->getOperand(0), product.casts[0]),
      BeforeConversions(multiply->getOperand(1), product.casts[1])};
  const auto arguments = op.getRegionInputArgs();
  if (inputs[0] != arguments[0]) {
    std::swap(inputs[0], inputs[1]);
    std::swap(product.casts[0], product.casts[1]);
  }
  DropCommonExtension(product);
  if (!llvm::equal(inputs, arguments) ||
      !CanSum(product.factor, term.getType())) {
    return std::nullopt;
  }
  return product;
}

}  // namespace tileproof
