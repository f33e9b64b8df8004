#include "runtime/arguments.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

bool Allows(int64_t declared, int64_t actual) {
  return declared == Package::kDynamic || declared == actual;
}

absl::Status CheckType(const Package::Function& function, int number,
                       const Tensor& input) {
  const Package::Argument& argument = function.arguments[number];
  if (Interchangeable(argument.type, input.type()) &&
      std::ranges::equal(argument.sizes, input.sizes(), Allows)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("%arg", number, " of @", function.name, " is ",
                   TypeName(argument.type, argument.sizes),
                   ", but its input is ", input.TypeName()));
}

// Adds "size(%arg0, 1) is 7" for each fact that `expr` reads.
void DescribeFacts(const LaunchExpr& expr, std::span<const BufferFacts> buffers,
                   int arguments, std::vector<std::string>& facts) {
  for (const LaunchExpr& operand : expr.operands) {
    DescribeFacts(operand, buffers, arguments, facts);
  }
  if (!expr.IsFact()) return;
  const absl::StatusOr<int64_t> value = Evaluate(expr, buffers);
  if (!value.ok()) return;
  std::string fact = absl::StrCat(ToString(expr, arguments), " is ", *value);
  if (!absl::c_linear_search(facts, fact)) facts.push_back(std::move(fact));
}

}  // namespace

absl::Status CheckInputs(const Package::Function& function,
                         std::span<const Tensor> inputs) {
  if (inputs.size() != function.arguments.size()) {
    std::vector<std::string> types;
    types.reserve(function.arguments.size());
    for (const Package::Argument& argument : function.arguments) {
      types.push_back(TypeName(argument.type, argument.sizes));
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "@", function.name, "(", absl::StrJoin(types, ", "),
        ") needs an input for each argument, but got ", inputs.size()));
  }
  std::vector<BufferFacts> facts(inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    TP_RETURN_IF_ERROR(CheckType(function, i, inputs[i]));
    facts[i].sizes = inputs[i].sizes();
    if (inputs[i].sizes().empty()) facts[i].scalar = inputs[i].ScalarBits();
  }
  TP_ASSIGN_OR_RETURN(
      const std::optional<std::string> broken,
      FindBrokenCondition(function.conditions, facts, inputs.size()));
  if (!broken) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the inputs do not fit @", function.name, ": ", *broken));
}

std::optional<Geometry> AdoptGeometry(const Package::Argument& argument,
                                      const Geometry& given) {
  Geometry geometry = given.Normalized();
  const Package::Layout layout = argument.layout.value_or(
      Package::Layout{Geometry::RowMajor(given.sizes).strides, 0});
  const bool empty = given.ElementCount() == 0;
  for (size_t d = 0; d < layout.strides.size(); ++d) {
    if (Allows(layout.strides[d], geometry.strides[d])) continue;
    if (!empty && given.sizes[d] > 1) return std::nullopt;
    geometry.strides[d] = layout.strides[d];
  }
  if (!Allows(layout.offset, geometry.offset)) {
    if (!empty) return std::nullopt;
    geometry.offset = layout.offset;
  }
  if (argument.written && geometry.MayOverlap()) return std::nullopt;
  return geometry;
}

absl::StatusOr<Geometry> ChooseGeometry(const Package::Argument& argument,
                                        const std::vector<int64_t>& sizes) {
  if (!argument.layout) return Geometry::RowMajor(sizes);
  const auto& [strides, offset] = *argument.layout;
  // Each free stride steps over all that the dimensions placed so far cover.
  Geometry geometry = {sizes, strides};
  std::ranges::replace(geometry.strides, Package::kDynamic, 0);
  for (int d = std::ssize(sizes) - 1; d >= 0; --d) {
    if (strides[d] != Package::kDynamic) continue;
    TP_ASSIGN_OR_RETURN(geometry.strides[d], geometry.Extent());
  }
  if (offset != Package::kDynamic) geometry.offset = offset;
  return geometry;
}

absl::StatusOr<std::optional<std::string>> FindBrokenCondition(
    std::span<const Package::Condition> conditions,
    std::span<const BufferFacts> buffers, int arguments) {
  for (const auto& [test, reason] : conditions) {
    TP_ASSIGN_OR_RETURN(const int64_t holds, Evaluate(test, buffers));
    if (holds) continue;
    std::vector<std::string> facts;
    DescribeFacts(test, buffers, arguments, facts);
    return absl::StrCat(reason, " needs ", ToString(test, arguments),
                        facts.empty() ? "" : ", but ",
                        absl::StrJoin(facts, " and "));
  }
  return std::nullopt;
}

}  // namespace tileproof
