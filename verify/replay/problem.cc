#include "verify/replay/problem.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/replay/ops/memref_ops.h"

namespace tileproof::replay {
namespace {

using mlir::ShapedType;

bool Pairs(mlir::Type source, mlir::Type target) {
  auto a = mlir::dyn_cast<ShapedType>(source);
  auto b = mlir::dyn_cast<ShapedType>(target);
  if (!a || !b) return source == target;
  return a.getElementType() == b.getElementType() && a.getRank() == b.getRank();
}

bool IsValid(const Layout& layout) {
  double reach = std::abs(static_cast<double>(layout.offset));
  for (auto [size, stride] : llvm::zip(layout.sizes, layout.strides)) {
    reach +=
        std::abs(static_cast<double>(stride) * static_cast<double>(size + 1));
  }
  return reach < kMaxExtent && InverseLayout::Of(layout.WithoutRepeats()) &&
         (layout.empty() || layout.Lowest() >= 0);
}

// The same addresses, backwards along each stride that the type leaves open.
Layout Mirrored(Layout layout, mlir::MemRefType type) {
  for (auto [size, stride, declared] : llvm::zip(
           layout.sizes, layout.strides, type.getStridesAndOffset().first)) {
    if (!ShapedType::isDynamic(declared) || size == 0) continue;
    layout.offset += (size - 1) * stride;
    stride = -stride;
  }
  return layout;
}

// The range, as its first value and its length, that integers are drawn from.
std::optional<std::pair<int64_t, int64_t>> IntegerRange(
    Input::Integers integers, const ElementType& type, int64_t least_size) {
  using Integers = Input::Integers;
  if (type.is_float() || type.width() == 1 || integers == Integers::kAny ||
      (integers == Integers::kWideIndices && type.width() < 32)) {
    return std::nullopt;
  }
  if (integers == Integers::kZero) return {{0, 1}};
  if (integers == Integers::kNonZero) return {{1, 7}};
  return {{0, std::min(least_size, type.max_integer())}};
}

std::function<Scalar(int64_t)> Elements(const Input& input, ElementType type,
                                        int argument, int64_t least_size) {
  const Data data = input.data;
  const auto range = IntegerRange(input.integers, type, least_size);
  if (!range) {
    return [=](int64_t position) {
      return DataElement(data, type, argument, position);
    };
  }
  return [=](int64_t position) {
    const uint64_t bits = Mix(data.seed << 16 | argument, position);
    return Scalar::Integer(type.Wrap(range->first + bits % range->second));
  };
}

// Makes the elements that share an address equal.
void RepeatElements(Argument& argument) {
  const Layout layout = argument.layout;
  if (layout.WithoutRepeats() == layout) return;
  argument.element = [layout, element = argument.element](int64_t position) {
    if (position >= layout.count()) return element(position);
    Indices index = Delinearize(position, layout.sizes);
    for (auto [i, stride] : llvm::zip(index, layout.strides)) {
      if (stride == 0) i = 0;
    }
    return element(Linearize(index, layout.sizes));
  };
}

}  // namespace

std::optional<Problem> Problem::Of(mlir::func::FuncOp source,
                                   mlir::func::FuncOp target,
                                   const Allowances& allow) {
  Problem problem;
  problem.source_ = Program::Compile(source);
  problem.target_ = Program::Compile(target);
  if (problem.source_.unsupported || problem.target_.unsupported ||
      // A call may have been put for an op, or an op for a call.
      problem.source_.externals != problem.target_.externals ||
      !std::ranges::equal(source.getArgumentTypes(), target.getArgumentTypes(),
                          Pairs) ||
      !std::ranges::equal(source.getResultTypes(), target.getResultTypes(),
                          Pairs)) {
    return std::nullopt;
  }
  problem.allow_ = allow | problem.source_.latitude;
  for (int i = 0; i < std::ssize(source.getResultTypes()); ++i) {
    problem.outputs_.push_back({Output::Kind::kResult, i});
  }
  for (int i = 0; i < std::ssize(source.getArgumentTypes()); ++i) {
    if (!problem.AddParameter(i)) return std::nullopt;
  }
  return problem;
}

bool Problem::AddParameter(int number) {
  const mlir::Type source = source_.function.getArgumentTypes()[number];
  const mlir::Type target = target_.function.getArgumentTypes()[number];
  Parameter& parameter =
      parameters_.emplace_back(Parameter{*ElementType::Of(source)});
  auto shaped = mlir::dyn_cast<ShapedType>(source);
  if (!shaped) {
    if (!parameter.element.is_float() && (source_.steering_arguments[number] ||
                                          target_.steering_arguments[number])) {
      variables_.push_back({number});
    }
    return true;
  }
  parameter.is_shaped = true;
  for (int d = 0; d < shaped.getRank(); ++d) {
    const int64_t a = shaped.getDimSize(d);
    const int64_t b = mlir::cast<ShapedType>(target).getDimSize(d);
    if (a != b && std::min(a, b) >= 0) return false;
    parameter.shape.push_back(std::max(a, b));  // Dynamic is negative.
    if (parameter.shape.back() < 0) variables_.push_back({number, d});
  }
  for (mlir::Type type : {source, target}) {
    if (auto memref = mlir::dyn_cast<mlir::MemRefType>(type)) {
      parameter.memrefs.push_back(memref);
    }
  }
  // Bufferization may reuse a tensor argument's memory unless told otherwise.
  const auto writable = source_.function.getArgAttrOfType<mlir::BoolAttr>(
      number, "bufferization.writable");
  if (mlir::isa<mlir::MemRefType>(source) ||
      (writable && !writable.getValue())) {
    outputs_.push_back({Output::Kind::kArgument, number});
  }
  return mlir::isa<mlir::MemRefType>(target) || parameter.memrefs.empty();
}

ElementType Problem::TypeOf(Output output) const {
  if (output.kind == Output::Kind::kArgument) return TypeOf(output.number);
  mlir::func::FuncOp function = source_.function;
  return *ElementType::Of(function.getResultTypes()[output.number]);
}

bool Problem::has_open_layout() const {
  return llvm::any_of(parameters_, [](const Parameter& parameter) {
    return llvm::any_of(parameter.memrefs, [](mlir::MemRefType type) {
      return !type.getLayout().isIdentity();
    });
  });
}

bool Problem::has_integer_data() const {
  return llvm::any_of(parameters_, [](const Parameter& parameter) {
    return parameter.is_shaped && !parameter.element.is_float();
  });
}

std::optional<Layout> Problem::Place(const Input& input, int number,
                                     IndexSpan sizes) const {
  const auto& types = parameters_[number].memrefs;
  if (types.empty()) return Layout::RowMajor(sizes);
  std::vector<Layout> candidates;
  if (input.lead != nullptr && number < std::ssize(input.lead->arguments)) {
    const ArgumentLead& lead = input.lead->arguments[number];
    Layout& layout =
        candidates.emplace_back(ChooseLayout(types[0], sizes, lead.offset));
    if (lead.strides.size() == sizes.size()) {
      layout = {lead.offset, Indices(sizes), Indices(IndexSpan(lead.strides))};
    }
  }
  const bool padded = input.placement == Input::Placement::kPadded;
  for (mlir::MemRefType type : types) {
    candidates.push_back(ChooseLayout(
        type, sizes, padded ? 3 + number : 0, padded ? 1 + number : 0,
        input.placement == Input::Placement::kColumnMajor));
  }
  if (input.placement == Input::Placement::kMirrored) {
    candidates.insert(candidates.begin(),
                      Mirrored(ChooseLayout(types[0], sizes), types[0]));
  }
  for (const Layout& layout : candidates) {
    if (IsValid(layout) && llvm::all_of(types, [&](mlir::MemRefType type) {
          return Admits(type, layout);
        })) {
      return layout;
    }
  }
  return std::nullopt;
}

std::optional<std::vector<Argument>> Problem::Arguments(
    const Input& input) const {
  std::vector<Indices> sizes;
  sizes.reserve(parameters_.size());
  for (const Parameter& parameter : parameters_)
    sizes.push_back(parameter.shape);
  std::vector<Argument> arguments(parameters_.size());
  for (auto [variable, value] : llvm::zip(variables_, input.values)) {
    if (variable.is_size()) {
      if (value < 0) return std::nullopt;
      sizes[variable.argument][variable.dimension] = value;
    } else {
      const Scalar scalar =
          Scalar::Integer(TypeOf(variable.argument).Wrap(value));
      arguments[variable.argument].element = [=](int64_t) { return scalar; };
    }
  }
  int64_t least_size = kMaxExtent;
  for (const Indices& shape : sizes) {
    for (int64_t size : shape) {
      if (size > 1) least_size = std::min(least_size, size);
    }
  }
  for (int i = 0; i < std::ssize(arguments); ++i) {
    if (!IsAddressable(sizes[i])) return std::nullopt;
    std::optional<Layout> layout = Place(input, i, sizes[i]);
    if (!layout) return std::nullopt;
    arguments[i].layout = *std::move(layout);
    if (!arguments[i].element) {
      arguments[i].element = Elements(input, TypeOf(i), i, least_size);
    }
    RepeatElements(arguments[i]);
  }
  return arguments;
}

std::string Problem::Describe(int number, const Argument& argument) const {
  mlir::func::FuncOp function = source_.function;
  const Parameter& parameter = parameters_[number];
  const Layout& layout = argument.layout;
  std::string text;
  for (int64_t size : layout.sizes) absl::StrAppend(&text, size, "x");
  text += mlir::debugString(
      mlir::getElementTypeOrSelf(function.getArgumentTypes()[number]));
  if (!parameter.is_shaped) {
    absl::StrAppend(&text, " = ", parameter.element.Print(argument.element(0)));
  } else if (layout.offset != 0 || !layout.IsContiguous()) {
    absl::StrAppend(&text, " strided<[", absl::StrJoin(layout.strides, ", "),
                    "], offset: ", layout.offset, ">");
  }
  return text;
}

}  // namespace tileproof::replay
