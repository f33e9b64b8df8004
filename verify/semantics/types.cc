#include "verify/semantics/types.h"

#include <cstdint>

#include "absl/strings/str_cat.h"
#include "ir/subview.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"

namespace tileproof::prover {
namespace {

bool IsSupportedScalar(mlir::Type type) {
  if (type.isIndex()) return true;
  if (!type.isIntOrFloat()) return false;
  if (auto real = mlir::dyn_cast<mlir::FloatType>(type)) {
    // The laws of terms take these for granted.
    const llvm::fltSemantics& format = real.getFloatSemantics();
    if (!llvm::APFloat::semanticsHasNaN(format) ||
        !llvm::APFloat::semanticsHasZero(format)) {
      return false;
    }
  }
  return type.getIntOrFloatBitWidth() >= 1 &&
         type.getIntOrFloatBitWidth() <= 64;
}

bool IsSupported(mlir::Type type) {
  if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type)) {
    return !tensor.getEncoding() && IsSupportedScalar(tensor.getElementType());
  }
  if (auto memref = mlir::dyn_cast<mlir::MemRefType>(type)) {
    return IsFreelyStrided(memref) &&
           IsSupportedScalar(memref.getElementType());
  }
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type)) {
    return !vector.isScalable() && IsSupportedScalar(vector.getElementType());
  }
  return IsSupportedScalar(type);
}

}  // namespace

absl::Status CheckSupported(mlir::Type type) {
  if (IsSupported(type)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(
      "the type ", mlir::debugString(type), " has no semantics here"));
}

Sort SortOf(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (type.isIndex()) return Sort::Index();
  if (auto real = mlir::dyn_cast<mlir::FloatType>(type)) {
    return FloatSort(real.getFloatSemantics());
  }
  return Sort::Bits(type.getIntOrFloatBitWidth());
}

Terms Constants(Graph& graph, llvm::ArrayRef<int64_t> values) {
  Terms constants;
  for (int64_t value : values) constants.push_back(graph.Int(value));
  return constants;
}

Term MatchesStatic(Graph& graph, TermSpan values,
                   llvm::ArrayRef<int64_t> known) {
  Terms conditions;
  for (size_t i = 0; i < known.size(); ++i) {
    if (mlir::ShapedType::isDynamic(known[i])) continue;
    conditions.push_back(Equal(values[i], graph.Int(known[i])));
  }
  return All(graph, conditions);
}

Terms FillDynamic(Graph& graph, llvm::ArrayRef<int64_t> known,
                  TermSpan dynamic) {
  Terms values;
  size_t next = 0;
  for (int64_t value : known) {
    values.push_back(mlir::ShapedType::isDynamic(value) ? dynamic[next++]
                                                        : graph.Int(value));
  }
  return values;
}

}  // namespace tileproof::prover
