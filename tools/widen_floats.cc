#include "tools/widen_floats.h"

#include <optional>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Verifier.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;

// A constant keeps its bits, and is extended.
void Extend(mlir::Operation* constant, mlir::Type wide) {
  mlir::Value narrow = constant->getResult(0);
  if (narrow.getType() == wide) return;
  mlir::OpBuilder builder(constant->getNextNode());
  auto extended = builder.create<arith::ExtFOp>(narrow.getLoc(), wide, narrow);
  narrow.replaceAllUsesExcept(extended, extended);
}

}  // namespace

mlir::OwningOpRef<mlir::ModuleOp> WidenFloats(mlir::ModuleOp module) {
  bool is_narrow = false;
  mlir::AttrTypeReplacer widen;
  widen.addReplacement([&](mlir::FloatType type) -> std::optional<mlir::Type> {
    if (type.getWidth() != 16) return std::nullopt;
    is_narrow = true;
    return mlir::Float32Type::get(type.getContext());
  });
  mlir::OwningOpRef<mlir::ModuleOp> wide = module.clone();
  wide->walk([&](mlir::Operation* op) {
    if (llvm::isa<arith::ConstantOp>(op)) {
      return Extend(op, widen.replace(op->getResult(0).getType()));
    }
    widen.replaceElementsIn(op, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                            /*replaceTypes=*/true);
  });
  wide->walk([](mlir::Operation* op) {
    if (llvm::isa<arith::ExtFOp, arith::TruncFOp>(op) &&
        op->getOperandTypes() == op->getResultTypes()) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
  const mlir::ScopedDiagnosticHandler quiet(module.getContext(),
                                            [](mlir::Diagnostic&) {});
  if (!is_narrow || failed(mlir::verify(*wide))) return nullptr;
  return wide;
}

}  // namespace tileproof
