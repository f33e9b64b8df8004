#include "codegen/plan/signature.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "codegen/op_error.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using Argument = Package::Argument;
constexpr int64_t kDynamic = Package::kDynamic;

std::optional<Package::Layout> StridedLayout(mlir::MemRefType type) {
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  auto is_negative = [](int64_t n) { return n < 0 && n != kDynamic; };
  if (failed(type.getStridesAndOffset(strides, offset)) ||
      is_negative(offset) || llvm::any_of(strides, is_negative)) {
    return std::nullopt;
  }
  return Package::Layout{{strides.begin(), strides.end()}, offset};
}

absl::StatusOr<Argument> ArgumentOf(mlir::Type type,
                                    mlir::Operation* function) {
  Argument argument;
  TP_ASSIGN_OR_RETURN(argument.type, ElementTypeOf(type, function));
  if (type.isIntOrIndexOrFloat()) {
    argument.kind = Argument::kScalar;
    return argument;
  }
  if (auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type);
      tensor && !tensor.getEncoding()) {
    argument.sizes = tensor.getShape();
    argument.layout = {std::vector(argument.sizes.size(), kDynamic), kDynamic};
    return argument;
  }
  if (auto memref = llvm::dyn_cast<mlir::MemRefType>(type)) {
    argument.kind = Argument::kMemref;
    argument.sizes = memref.getShape();
    if (memref.getLayout().isIdentity()) return argument;
    argument.layout = StridedLayout(memref);
    if (argument.layout) return argument;
  }
  return OpError(function, absl::StrCat("cannot take an argument of type ",
                                        mlir::debugString(type)));
}

}  // namespace

absl::StatusOr<ElementType> ElementTypeOf(mlir::Type type,
                                          mlir::Operation* op) {
  const std::string name = mlir::debugString(mlir::getElementTypeOrSelf(type));
  if (std::optional<ElementType> known = ParseElementType(name)) return *known;
  return OpError(op, absl::StrCat("cannot be compiled for type ", name));
}

absl::StatusOr<Signature> Signature::Of(mlir::func::FuncOp function) {
  Signature signature;
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes())) {
    TP_ASSIGN_OR_RETURN(const Argument argument, ArgumentOf(type, function));
    signature.arguments.push_back(argument);
    std::vector<Formula>& sizes = signature.sizes.emplace_back();
    for (auto [dim, size] : llvm::enumerate(argument.sizes)) {
      sizes.push_back(size == kDynamic
                          ? Formula::Apply(LaunchExpr::kSize, {number, dim})
                          : size);
    }
  }
  return signature;
}

View Signature::ViewOf(int number, Strides strides) const {
  const Argument& argument = arguments[number];
  View view = View::RowMajor(View::kBuffer, sizes[number]);
  view.buffer = number;
  const bool usual = strides == Strides::kUsual;
  if (!argument.layout || (usual && argument.kind == Argument::kTensor)) {
    return view;
  }
  bool needs_unit_stride = usual;
  for (auto [dim, stride] : llvm::zip(view.dims, argument.layout->strides)) {
    needs_unit_stride &= stride != 1 || dim.size == 1;
  }
  for (size_t i = view.dims.size(); i-- > 0;) {
    View::Dim& dim = view.dims[i];
    if (dim.size == 1) {
      dim.stride = 0;
    } else if (argument.layout->strides[i] != kDynamic) {
      dim.stride = argument.layout->strides[i];
    } else if (std::exchange(needs_unit_stride, false)) {
      dim.stride = 1;
    } else {
      dim.stride = Formula::Apply(LaunchExpr::kStride, {number, i});
    }
  }
  return view;
}

Evaluator Signature::Bind(mlir::func::FuncOp function, Strides strides) const {
  Evaluator evaluator;
  for (mlir::BlockArgument argument : function.getArguments()) {
    const int number = argument.getArgNumber();
    if (arguments[number].kind != Argument::kScalar) {
      evaluator.Define(argument, ViewOf(number, strides));
      continue;
    }
    const Formula bits = Formula::Apply(LaunchExpr::kScalar, {number});
    evaluator.Define(
        argument, argument.getType().isInteger(1) ? 1 - Equal(bits, 0) : bits);
  }
  return evaluator;
}

}  // namespace tileproof
