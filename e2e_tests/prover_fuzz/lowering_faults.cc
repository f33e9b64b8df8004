#include "e2e_tests/prover_fuzz/lowering_faults.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace tileproof::fuzz {
namespace {

namespace vector = mlir::vector;

bool MovesVectorOfBits(mlir::Operation* op) {
  return mlir::isa<vector::VectorDialect>(op->getDialect()) &&
         llvm::any_of(op->getOperandTypes(), [](mlir::Type type) {
           return mlir::isa<mlir::MemRefType, mlir::TensorType>(type) &&
                  mlir::getElementTypeOrSelf(type).isInteger(1);
         });
}

// A tensor's constant becomes a global.
bool IsGlobalOfNegativeZeros(mlir::Operation* op) {
  return llvm::any_of(op->getAttrs(), [](mlir::NamedAttribute named) {
    auto all = mlir::dyn_cast<mlir::DenseFPElementsAttr>(named.getValue());
    return all && mlir::isa<mlir::TensorType>(all.getType()) &&
           mlir::matchPattern(all, mlir::m_NegZeroFloat());
  });
}

bool IsMaskedExtremum(mlir::Operation* op) {
  auto reduction = mlir::dyn_cast<vector::ReductionOp>(op);
  return reduction && mlir::isa<vector::MaskOp>(op->getParentOp()) &&
         (reduction.getKind() == vector::CombiningKind::MAXIMUMF ||
          reduction.getKind() == vector::CombiningKind::MINIMUMF);
}

bool FusesNarrowFloats(mlir::Operation* op) {
  return mlir::isa<vector::OuterProductOp, vector::FMAOp>(op) &&
         mlir::isa<mlir::Float16Type, mlir::BFloat16Type>(
             mlir::getElementTypeOrSelf(op->getResult(0)));
}

}  // namespace

std::optional<std::string_view> KnownFaultOfLowering(mlir::ModuleOp module) {
  std::optional<std::string_view> fault;
  module.walk([&](mlir::Operation* op) {
    if (MovesVectorOfBits(op)) fault = "lanes of i1 are packed";
    if (IsGlobalOfNegativeZeros(op)) fault = "a global of -0 becomes +0";
    if (IsMaskedExtremum(op)) fault = "a masked lane counts as near 0";
    if (FusesNarrowFloats(op)) fault = "a product of 16 bits is not fused";
  });
  return fault;
}

}  // namespace tileproof::fuzz
