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

// Whether each known stride is seen to step over all that the smaller ones
// reach, so that an address shows its subscripts.
bool AreNested(llvm::ArrayRef<int64_t> sizes, llvm::ArrayRef<int64_t> strides) {
  return llvm::all_of(llvm::seq(sizes.size()), [&](size_t inner) {
    return llvm::all_of(llvm::seq(sizes.size()), [&](size_t outer) {
      return inner == outer || sizes[inner] == 1 || sizes[outer] == 1 ||
             strides[inner] <= 0 || strides[outer] < strides[inner] ||
             (sizes[inner] != kDynamic &&
              sizes[inner] <= strides[outer] / strides[inner]);
    });
  });
}

// In memref<?x?xf32, strided<[64, 1]>>, rows overlap at some sizes. Kernels are
// proved for any strides, so such a one is left to the caller too.
void ForgetAmbiguousStrides(llvm::ArrayRef<int64_t> sizes,
                            std::vector<int64_t>& strides) {
  if (AreNested(sizes, strides)) return;
  *std::ranges::max_element(strides) = kDynamic;
  ForgetAmbiguousStrides(sizes, strides);
}

// The dimension whose unknown stride is likely to be 1.
std::optional<size_t> UsualUnitStride(const Argument& argument) {
  std::vector<int64_t> strides = argument.layout->strides;
  for (size_t i = strides.size(); i-- > 0;) {
    if (strides[i] != kDynamic || argument.sizes[i] == 1) continue;
    strides[i] = 1;
    if (AreNested(argument.sizes, strides)) return i;
    break;
  }
  return std::nullopt;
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
    if (argument.layout) {
      ForgetAmbiguousStrides(argument.sizes, argument.layout->strides);
      return argument;
    }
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
  for (size_t i = view.dims.size(); i-- > 0;) {
    View::Dim& dim = view.dims[i];
    if (dim.size == 1) {
      dim.stride = 0;
    } else if (argument.layout->strides[i] != kDynamic) {
      dim.stride = argument.layout->strides[i];
    } else if (usual && UsualUnitStride(argument) == i) {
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
