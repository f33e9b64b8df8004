#include "verify/kernel/check_kernel.h"

#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/kernel/counterexample.h"
#include "verify/kernel/declared_facts.h"
#include "verify/kernel/lock_step.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using ::mlir::func::FuncOp;

bool IsKernelType(mlir::Type type) {
  if (auto tile = llvm::dyn_cast<mlir::RankedTensorType>(type)) {
    return tile.hasStaticShape() && tile.getRank() > 0 &&
           llvm::all_of(tile.getShape(), [](int64_t n) { return n > 0; }) &&
           tile.getElementType().isIntOrFloat();
  }
  auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
  return buffer ? buffer.getRank() == 1 && buffer.getLayout().isIdentity()
                : type.isIntOrFloat();
}

// No value of a kernel is poison, which is why x - x may be read as 0.
bool MayMakePoison(mlir::Operation* op) {
  namespace arith = ::mlir::arith;
  auto integer = llvm::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  auto real = llvm::dyn_cast<arith::ArithFastMathInterface>(op);
  return (integer &&
          (integer.hasNoSignedWrap() || integer.hasNoUnsignedWrap())) ||
         (real && real.getFastMathFlagsAttr() &&
          real.getFastMathFlagsAttr().getValue() != arith::FastMathFlags::none);
}

// The lowering pairs registers by number. The verifier of math.fpowi leaves the
// layout of its exponent free.
bool MixesLayouts(mlir::Operation* op) {
  return op->hasTrait<mlir::OpTrait::Elementwise>() &&
         op->getNumResults() > 0 &&
         llvm::any_of(op->getOperandTypes(), [&](mlir::Type type) {
           return llvm::isa<mlir::TensorType>(type) &&
                  tpk::LayoutOf(type) !=
                      tpk::LayoutOf(op->getResult(0).getType());
         });
}

bool HasSemantics(mlir::Operation* op) {
  if (auto kernel = llvm::dyn_cast<FuncOp>(op)) {
    return tpk::IsKernel(op) && kernel.getBody().hasOneBlock() &&
           kernel.getNumResults() == 0 &&
           llvm::all_of(kernel.getArgumentTypes(), [](mlir::Type type) {
             return IsKernelType(type) && !llvm::isa<mlir::TensorType>(type);
           });
  }
  return llvm::all_of(op->getResultTypes(), IsKernelType) &&
         !MayMakePoison(op) && !MixesLayouts(op) &&
         (llvm::isa<mlir::scf::ForOp, mlir::scf::IfOp, mlir::scf::YieldOp,
                    mlir::func::ReturnOp>(op) ||
          llvm::isa_and_present<mlir::arith::ArithDialect,
                                mlir::math::MathDialect, tpk::TpkDialect>(
              op->getDialect()));
}

mlir::Operation* FindUnknownOp(FuncOp kernel) {
  mlir::Operation* unknown = nullptr;
  kernel.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (!unknown && !HasSemantics(op)) unknown = op;
  });
  return unknown;
}

// The target may not assume more of an argument than the source does.
std::optional<Refuted> FindStrongerAssumption(FuncOp source, FuncOp target) {
  for (auto [from, to] :
       llvm::zip(source.getArguments(), target.getArguments())) {
    const int64_t given = tpk::AssumedMultiple(from);
    if (tpk::AssumedMultiple(to) <= given) continue;
    Refuted refuted;
    refuted.site = SiteOf(target);
    refuted.witness = BrokenObligation{absl::StrFormat(
        "it takes %%arg%d to be a multiple of %d, but the source allows %d",
        to.getArgNumber(), tpk::AssumedMultiple(to), given)};
    return refuted;
  }
  return std::nullopt;
}

Proved ProvedOf(FuncOp source) {
  Proved proved;
  if (llvm::any_of(source.getArguments(),
                   [](mlir::Value v) { return tpk::AssumedMultiple(v) > 1; })) {
    proved.assumptions = {
        "a kernel's arguments are the multiples that it declares"};
  }
  return proved;
}

}  // namespace

Verdict CheckKernel(FuncOp source, FuncOp target, absl::Time deadline) {
  for (FuncOp kernel : {source, target}) {
    if (mlir::Operation* unknown = FindUnknownOp(kernel)) {
      return Unknown{"it has no semantics in a pair of kernels",
                     SiteOf(unknown)};
    }
  }
  constexpr llvm::StringLiteral kSize = tpk::TpkDialect::kWorkgroupSize;
  if (source.getFunctionType() != target.getFunctionType() ||
      source->getAttr(kSize) != target->getAttr(kSize)) {
    return Unknown{"the kernels' arguments or workgroup sizes differ",
                   SiteOf(target)};
  }
  if (auto refuted = FindStrongerAssumption(source, target)) return *refuted;

  std::optional<tpk::Gap> gap = tpk::ProveLockStep(source, target, deadline);
  if (!gap) gap = tpk::ProveDeclaredFacts(target, deadline);
  if (!gap) return ProvedOf(source);
  if (auto refuted = tpk::FindCounterexample(source, target, *gap, deadline)) {
    return *std::move(refuted);
  }
  return Unknown{gap->what, SiteOf(gap->op)};
}

}  // namespace tileproof
