#include "e2e_tests/kernel_fuzz/builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"

namespace tileproof::kernel_fuzz {
namespace {

using enum ElementType;

// Around the sides of tiles and instructions, and long enough to be split.
constexpr int64_t kSizes[] = {1,  1,  2,   2,   3,   3,   4,    5,    7,   8,
                              8,  12, 16,  16,  17,  24,  31,   32,   33,  48,
                              64, 65, 100, 128, 130, 257, 1000, 2048, 4100};
constexpr int64_t kLargestConstant = 64;

std::vector<int64_t> SizesOf(const Dims& dims) {
  std::vector<int64_t> sizes;
  for (const Dim& dim : dims) sizes.push_back(dim.size);
  return sizes;
}

}  // namespace

int64_t CountOf(const Dims& dims) {
  int64_t count = 1;
  for (const Dim& dim : dims) count *= std::max<int64_t>(dim.size, 1);
  return count;
}

Dims Picked(const Dims& dims, const std::vector<int>& picks) {
  Dims picked;
  for (int pick : picks) picked.push_back(dims[pick]);
  return picked;
}

std::string Literal(ElementType element, int64_t value) {
  return absl::StrCat(value, IsFloat(element) ? ".0" : "");
}

double ExactRange(ElementType element) {
  if (element == kIndex) return 0x1p62;
  return IsFloat(element) ? 2 / Epsilon(element) : INFINITY;
}

Builder::Builder(Random& random, Configs& configs)
    : random_(random),
      configs_(configs),
      on_memrefs_(random.OneIn(4)),
      dynamic_in_four_(random.Pick({0, 0, 0, 1, 2, 4})) {}

Dim Builder::Exactly(int64_t size) {
  return {size, random_.Between(1, 4) <= dynamic_in_four_};
}

// A faulty configuration is refused only if it has a loop to apply to.
Dim Builder::NewDim(int64_t room) {
  if (!configs_.is_faulty() && random_.OneIn(60)) return Exactly(0);
  int64_t size = random_.From(kSizes);
  while (size > std::max<int64_t>(room, 1)) size = random_.From(kSizes);
  return Exactly(configs_.is_faulty() ? std::max<int64_t>(size, 2) : size);
}

Dims Builder::NewDims(int64_t rank, int64_t room) {
  Dims dims;
  for (int64_t left = rank - 1; left >= 0; --left) {
    dims.push_back(NewDim(room / CountOf(dims) >> (2 * left)));
  }
  return Picked(dims, random_.Shuffled(Iota(rank)));
}

ElementType Builder::NewType() {
  return random_.Pick({kF16, kF16, kF16, kF16, kBF16, kBF16, kF32, kF32, kF32,
                       kF32, kF64, kI8, kI8, kI16, kI32, kI64, kIndex});
}

Geometry Builder::NewGeometry(const Dims& dims) {
  Geometry geometry = Geometry::RowMajor(SizesOf(dims));
  if (!random_.OneIn(on_memrefs_ ? 2 : 5)) return geometry;
  std::vector<int> order = Iota(dims.size());
  absl::c_reverse(order);
  int64_t stride = random_.Pick({1, 1, 1, 2});
  for (int i : random_.OneIn(2) ? random_.Shuffled(order) : order) {
    geometry.strides[i] = stride;
    stride *= std::max<int64_t>(dims[i].size, 1) + random_.Pick({0, 0, 1, 8});
  }
  geometry.offset = random_.Pick({0, 0, 1, 3, 16});
  return geometry;
}

std::string Builder::LayoutText(const Geometry& geometry) {
  if (geometry == Geometry::RowMajor(geometry.sizes) &&
      (!random_.OneIn(4) || geometry.ElementCount() == 0)) {
    return "";
  }
  const auto hide = [&](std::string* out, int64_t number) {
    absl::StrAppend(out, random_.OneIn(2) ? "?" : absl::StrCat(number));
  };
  return absl::StrCat(
      ", strided<[", absl::StrJoin(geometry.strides, ", ", hide),
      "], offset: ", absl::StrJoin({geometry.offset}, "", hide), ">");
}

std::string Builder::NewName() { return absl::StrCat("%v", names_++); }

std::string Builder::AddArgument(std::string_view type, Tensor input) {
  std::string name = absl::StrCat("%arg", inputs_.size());
  arguments_.push_back(absl::StrCat(name, ": ", type));
  inputs_.push_back(std::move(input));
  return name;
}

Value Builder::WithSizeNames(Value value) {
  for (size_t i = 0; i < value.dims.size(); ++i) {
    Dim& dim = value.dims[i];
    if (!dim.is_dynamic || !dim.name.empty()) continue;
    dim.name = Emit(absl::Substitute("$0.dim $1, $2 : $3",
                                     on_memrefs_ ? "memref" : "tensor",
                                     value.name, Index(i), Type(value)));
  }
  return value;
}

Value Builder::Argument(ElementType element, const Dims& dims, int least,
                        int most) {
  Tensor input = Tensor::Zeros(element, NewGeometry(dims)).value();
  input.geometry().ForEachIndex([&](tileproof::Index index) {
    input.Set(index, random_.Between(least, most));
  });
  Value value = {"", element, dims, 1.0 * std::max(-least, most)};
  if (on_memrefs_) value.layout = LayoutText(input.geometry());
  value.name = AddArgument(Type(value), std::move(input));
  return WithSizeNames(value);
}

Value Builder::Operand(ElementType element, const Dims& dims) {
  Dims own;
  for (const Dim& dim : dims) {
    own.push_back(random_.OneIn(8) ? Exactly(dim.size) : dim);
  }
  const bool is_plain = absl::c_none_of(
      own, [](const Dim& dim) { return dim.is_dynamic || dim.size == 0; });
  if (on_memrefs_ || !is_plain || own.size() != 1 ||
      CountOf(own) > kLargestConstant || !random_.OneIn(3)) {
    return Argument(element, own);
  }
  std::vector<std::string> elements(CountOf(own));
  for (std::string& x : elements) x = Literal(element, random_.Between(-2, 2));
  return Define(absl::StrCat("arith.constant dense<[",
                             absl::StrJoin(elements, ", "), "]> :"),
                {"", element, own, 2});
}

std::string Builder::ScalarArgument(ElementType element, int64_t value) {
  Tensor input = Tensor::Zeros(element, Geometry::RowMajor({})).value();
  input.Set({}, value);
  return AddArgument(NameOf(element), std::move(input));
}

Value Builder::Destination(ElementType element, const Dims& dims) {
  std::vector<std::string> sizes;
  for (const Dim& dim : dims) {
    if (dim.is_dynamic) sizes.push_back(dim.name);
  }
  if (absl::c_linear_search(sizes, "") || random_.OneIn(4) ||
      (on_memrefs_ && random_.OneIn(2))) {
    return Argument(element, dims);
  }
  return Define(absl::StrCat(on_memrefs_ ? "memref.alloc(" : "tensor.empty(",
                             absl::StrJoin(sizes, ", "), ") :"),
                {"", element, dims});
}

Value Builder::Accumulator(ElementType element, const Dims& dims) {
  if (random_.OneIn(3)) return Argument(element, dims);
  Value out = Destination(element, dims);
  out.bound = 2;
  if (!dims.empty() && random_.OneIn(4)) {
    const Value bias = Argument(element, {out.dims.back()});
    return Update(
        absl::Substitute("linalg.broadcast ins($0) outs($1) dimensions = [$2]",
                         Typed({bias}), Typed({out}),
                         absl::StrJoin(Iota(dims.size() - 1), ", ")),
        out, /*has_arrow=*/false);
  }
  const std::string start = Constant(element, random_.Pick({0, 0, 0, 1}));
  return Update(absl::Substitute("linalg.fill ins($0 : $1) outs($2)", start,
                                 NameOf(element), Typed({out})),
                out);
}

std::string Builder::Emit(std::string_view op) {
  std::string name = NewName();
  EmitWithoutResult(absl::StrCat(name, " = ", op));
  return name;
}

void Builder::EmitWithoutResult(std::string_view op) {
  absl::StrAppend(&body_, "  ", op, "\n");
}

Value Builder::Define(std::string_view op, Value result) {
  result.name = Emit(absl::StrCat(op, " ", Type(result)));
  return WithSizeNames(result);
}

Value Builder::Update(std::string_view op, Value out, bool has_arrow) {
  if (has_arrow || on_memrefs_) return UpdateAll(op, {out})[0];
  out.name = Emit(op);
  return out;
}

std::vector<Value> Builder::UpdateAll(std::string_view op,
                                      std::vector<Value> outs) {
  if (on_memrefs_) {
    EmitWithoutResult(op);
    return outs;
  }
  std::vector<std::string> names, types;
  for (Value& out : outs) {
    names.push_back(out.name = NewName());
    types.push_back(Type(out));
  }
  EmitWithoutResult(absl::Substitute(
      outs.size() == 1 ? "$0 = $1 -> $2" : "$0 = $1 -> ($2)",
      absl::StrJoin(names, ", "), op, absl::StrJoin(types, ", ")));
  return outs;
}

std::string Builder::Constant(ElementType element, int64_t value) {
  return Emit(absl::Substitute("arith.constant $0 : $1",
                               Literal(element, value), NameOf(element)));
}

std::string Builder::Index(int64_t value) { return Constant(kIndex, value); }

std::string Builder::SizeText(const Dim& dim) {
  return dim.is_dynamic ? dim.name : absl::StrCat(dim.size);
}

std::string Builder::SizeValue(const Dim& dim) {
  return dim.is_dynamic ? dim.name : Index(dim.size);
}

Dim Builder::Derived(int64_t size, std::string_view expression,
                     const Dims& symbols) {
  if (absl::c_none_of(symbols, [](const Dim& d) { return d.is_dynamic; })) {
    return {size};
  }
  std::vector<std::string> values;
  for (const Dim& symbol : symbols) values.push_back(SizeValue(symbol));
  return {
      size, true,
      Emit(absl::Substitute("affine.apply affine_map<()[s$0] -> ($1)>()[$2]",
                            absl::StrJoin(Iota(symbols.size()), ", s"),
                            expression, absl::StrJoin(values, ", ")))};
}

std::string Builder::Type(const Value& value) const {
  std::vector<int64_t> sizes;
  for (const Dim& dim : value.dims) {
    sizes.push_back(dim.is_dynamic ? -1 : dim.size);
  }
  return absl::StrCat(on_memrefs_ ? "memref<" : "tensor<",
                      TypeName(value.element, sizes), value.layout, ">");
}

std::string Builder::Typed(const std::vector<Value>& values) const {
  std::vector<std::string> names, types;
  for (const Value& value : values) {
    names.push_back(value.name);
    types.push_back(Type(value));
  }
  return absl::StrCat(absl::StrJoin(names, ", "), " : ",
                      absl::StrJoin(types, ", "));
}

void Builder::Output(const Value& value) {
  if (!on_memrefs_) return results_.push_back(value);
  if (value.name.starts_with("%arg")) return;
  const Value copy = Argument(value.element, value.dims);
  EmitWithoutResult(absl::Substitute("memref.copy $0, $1 : $2 to $3",
                                     value.name, copy.name, Type(value),
                                     Type(copy)));
}

std::string Builder::Finish() {
  const auto type = [&](std::string* out, const Value& v) { *out += Type(v); };
  return absl::Substitute(
      "func.func @f($0) -> ($1) $2 {\n$3  return $4\n}\n",
      absl::StrJoin(arguments_, ", "), absl::StrJoin(results_, ", ", type),
      configs_.ForFunction(), body_, results_.empty() ? "" : Typed(results_));
}

}  // namespace tileproof::kernel_fuzz
