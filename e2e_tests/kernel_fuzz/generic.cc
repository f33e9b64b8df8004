#include "e2e_tests/kernel_fuzz/generic.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"

namespace tileproof::kernel_fuzz {
namespace {

using enum ElementType;

std::string LoopsText(const std::vector<int>& loops) {
  return absl::StrJoin(loops, ", ", [](std::string* out, int loop) {
    absl::StrAppend(out, "d", loop);
  });
}

std::string_view Conversion(ElementType from, ElementType to) {
  const bool widens = ByteWidth(from) < ByteWidth(to);
  if (from == kIndex || to == kIndex) return "index_cast";
  if (IsFloat(from) != IsFloat(to)) return IsFloat(to) ? "sitofp" : "fptosi";
  if (IsFloat(to)) return widens ? "extf" : "truncf";
  return widens ? "extsi" : "trunci";
}

}  // namespace

std::string MapsText(size_t loops, const std::vector<Indexed>& operands) {
  const auto map = [&](std::string* out, const Indexed& operand) {
    absl::StrAppend(out, "affine_map<(", LoopsText(Iota(loops)), ") -> (",
                    LoopsText(operand.loops), ")>");
  };
  return absl::StrCat("indexing_maps = [", absl::StrJoin(operands, ", ", map),
                      "]");
}

Scalar Generic::Input(Indexed operand) {
  ++inputs_;
  return Output(std::move(operand));
}

Scalar Generic::Output(Indexed operand) {
  const Value& value = operands_.emplace_back(std::move(operand)).value;
  return {absl::StrCat("%in", operands_.size() - 1), value.element,
          value.bound};
}

Scalar Generic::Emit(std::string_view op, ElementType type, double bound) {
  const std::string name = absl::StrCat("%s", names_++);
  absl::StrAppend(&body_, "    ", name, " = ", op, "\n");
  return {name, type, bound};
}

Scalar Generic::Constant(ElementType type, int64_t value) {
  return {builder_.Constant(type, value), type, 1.0 * std::abs(value)};
}

Scalar Generic::Position(int loop) {
  return Emit(absl::StrCat("linalg.index ", loop, " : index"), kIndex, 1e6);
}

Scalar Generic::Apply(std::string_view op, const Scalar& a, const Scalar& b,
                      double bound) {
  return Emit(absl::Substitute("arith.$0 $1, $2 : $3", op, a.name, b.name,
                               NameOf(a.type)),
              a.type, bound);
}

Scalar Generic::ApplyAny(std::string_view stem, const Scalar& a,
                         const Scalar& b, double bound) {
  const bool orders = stem == "min" || stem == "max";
  const char* suffix = IsFloat(a.type) ? (orders ? "imumf" : "f")  //
                                       : (orders ? "si" : "i");
  return Apply(absl::StrCat(stem, suffix), a, b, bound);
}

Scalar Generic::Greater(const Scalar& a, const Scalar& b) {
  Scalar holds = Apply(IsFloat(a.type) ? "cmpf ogt," : "cmpi sgt,", a, b, 1);
  holds.type = kI1;
  return holds;
}

Scalar Generic::Select(const Scalar& condition, const Scalar& a,
                       const Scalar& b) {
  return Apply(absl::StrCat("select ", condition.name, ","), a, b,
               std::max(a.bound, b.bound));
}

Scalar Generic::Convert(const Scalar& x, ElementType type) {
  if (x.type == type) return x;
  if ((x.type == kIndex && IsFloat(type)) ||
      (type == kIndex && IsFloat(x.type))) {
    return Convert(Convert(x, kI64), type);
  }
  if (IsFloat(x.type) && IsFloat(type) &&
      ByteWidth(x.type) == ByteWidth(type)) {
    return Convert(Convert(x, kF32), type);
  }
  return Emit(
      absl::Substitute("arith.$0 $1 : $2 to $3", Conversion(x.type, type),
                       x.name, NameOf(x.type), NameOf(type)),
      type, x.bound);
}

Scalar Generic::Small(const Scalar& x) {
  if (x.bound <= 100) return x;
  if (!IsFloat(x.type)) return Apply("remsi", x, Constant(x.type, 5), 4);
  return ApplyAny("min", ApplyAny("max", x, Constant(x.type, -9), 0),
                  Constant(x.type, 9), 9);
}

std::vector<Value> Generic::Yield(const std::vector<Scalar>& elements) {
  std::vector<Value> inputs, outputs;
  std::vector<std::string> iterators, arguments, names, types;
  for (bool reduces : reduces_) {
    iterators.emplace_back(reduces ? "\"reduction\"" : "\"parallel\"");
  }
  for (int i : Iota(operands_.size())) {
    const Value& value = operands_[i].value;
    (inputs.size() < inputs_ ? inputs : outputs).push_back(value);
    arguments.push_back(absl::StrCat("%in", i, ": ", NameOf(value.element)));
  }
  for (int i : Iota(outputs.size())) {
    names.push_back(elements[i].name);
    types.emplace_back(NameOf(elements[i].type));
    outputs[i].bound = elements[i].bound;
  }
  // An op with several outputs takes no loops within a workgroup.
  const std::string config =
      outputs.size() == 1 ? builder_.configs().ForOp(reduces_) : "";
  const std::string op = absl::Substitute(
      "linalg.generic {$0, iterator_types = [$1]$2}\n      $3outs($4) {\n"
      "  ^bb0($5):\n$6    linalg.yield $7 : $8\n  }",
      MapsText(reduces_.size(), operands_), absl::StrJoin(iterators, ", "),
      config.empty() ? "" : ", " + config,
      inputs.empty() ? "" : absl::StrCat("ins(", builder_.Typed(inputs), ") "),
      builder_.Typed(outputs), absl::StrJoin(arguments, ", "), body_,
      absl::StrJoin(names, ", "), absl::StrJoin(types, ", "));
  return builder_.UpdateAll(op, outputs);
}

}  // namespace tileproof::kernel_fuzz
