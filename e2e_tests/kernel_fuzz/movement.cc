#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "e2e_tests/kernel_fuzz/ops.h"

namespace tileproof::kernel_fuzz {
namespace {

// A number, which at times only the caller knows.
Dim Amount(Builder& builder, int64_t number) {
  Dim amount = builder.Exactly(number);
  amount.is_dynamic &= builder.random().OneIn(2);
  if (amount.is_dynamic) {
    amount.name = builder.ScalarArgument(ElementType::kIndex, number);
  }
  return amount;
}

std::string List(const Dims& dims) {
  const auto size = [](std::string* out, const Dim& dim) {
    *out += Builder::SizeText(dim);
  };
  return absl::StrCat("[", absl::StrJoin(dims, ", ", size), "]");
}

// Each dimension is a group of its own, but `first` has the next in its group.
std::string Reassociation(size_t groups, int first) {
  const auto group = [&](std::string* out, int i) {
    absl::StrAppend(out, "[", i + (i > first),
                    i == first ? absl::StrCat(", ", i + 1) : "", "]");
  };
  return absl::StrCat("[", absl::StrJoin(Iota(groups), ", ", group), "]");
}

Value WithDims(Value value, Dims dims) {
  value.dims = std::move(dims);
  return value;
}

// The layout of every view of a memref is then the same.
Value WithUnknownStrides(Builder& builder, const Value& x) {
  if (!builder.on_memrefs()) return x;
  Value cast = x;
  cast.layout = absl::StrCat(
      ", strided<[",
      absl::StrJoin(std::vector<std::string>(x.dims.size(), "?"), ", "),
      "], offset: ?>");
  return builder.Define(absl::StrCat("memref.cast ", builder.Typed({x}), " to"),
                        cast);
}

// MLIR takes no slice of such a value.
bool HasStaticZero(const Value& x) {
  return std::ranges::any_of(
      x.dims, [](const Dim& dim) { return dim.size == 0 && !dim.is_dynamic; });
}

int AnyDimension(Builder& builder, const Value& x) {
  return builder.random().From(Iota(x.dims.size()));
}

}  // namespace

Value Transpose(Builder& builder, const Value& x) {
  const std::vector<int> order = builder.random().Shuffled(Iota(x.dims.size()));
  const Dims dims = Picked(x.dims, order);
  if (builder.on_memrefs() && builder.random().OneIn(2)) {
    const Value view = WithUnknownStrides(builder, x);
    return builder.Define(
        absl::Substitute("memref.transpose $0 (d$1) -> (d$2) : $3 to",
                         view.name, absl::StrJoin(Iota(dims.size()), ", d"),
                         absl::StrJoin(order, ", d"), builder.Type(view)),
        WithDims(view, dims));
  }
  Value out = builder.Destination(x.element, dims);
  out.bound = x.bound;
  return builder.Update(
      absl::Substitute("linalg.transpose ins($0) outs($1) permutation = [$2]",
                       builder.Typed({x}), builder.Typed({out}),
                       absl::StrJoin(order, ", ")),
      out, /*has_arrow=*/false);
}

Value Broadcast(Builder& builder, const Value& x) {
  const int64_t added = builder.random().Between(0, x.dims.size());
  Dims dims = x.dims;
  dims.insert(dims.begin() + added, builder.NewDim(kElements / CountOf(dims)));
  Value out = builder.Destination(x.element, dims);
  out.bound = x.bound;
  return builder.Update(
      absl::Substitute("linalg.broadcast ins($0) outs($1) dimensions = [$2]",
                       builder.Typed({x}), builder.Typed({out}), added),
      out, /*has_arrow=*/false);
}

Value Slice(Builder& builder, const Value& x) {
  if (HasStaticZero(x)) return x;
  Random& random = builder.random();
  const Value whole = WithUnknownStrides(builder, x);
  Dims offsets(x.dims.size(), {0}), sizes = x.dims, steps(x.dims.size(), {1});
  for (int i : Iota(x.dims.size())) {
    const int64_t size = x.dims[i].size;
    if (size == 0 || random.OneIn(2)) continue;
    offsets[i] = Amount(builder, random.Between(0, size / 2));
    steps[i] = {random.Pick({1, 1, 1, 2, 3})};
    const int64_t room = (size - offsets[i].size - 1) / steps[i].size + 1;
    sizes[i] = Amount(builder, random.Between(1, room));
  }
  return builder.Define(
      absl::Substitute(
          "$0 $1$2 $3 $4 : $5 to",
          builder.on_memrefs() ? "memref.subview" : "tensor.extract_slice",
          whole.name, List(offsets), List(sizes), List(steps),
          builder.Type(whole)),
      WithDims(whole, sizes));
}

Value Insert(Builder& builder, const Value& x) {
  if (HasStaticZero(x)) return x;
  Random& random = builder.random();
  Dims offsets(x.dims.size(), {0}), dims = x.dims, steps(x.dims.size(), {1});
  const int i = AnyDimension(builder, x);
  offsets[i] = Amount(builder, random.Between(0, 3));
  steps[i] = {random.Pick({1, 1, 2})};
  dims[i] = builder.Exactly(offsets[i].size + x.dims[i].size * steps[i].size +
                            random.Between(1, 3));
  Value whole = builder.Accumulator(x.element, dims);
  whole.bound += x.bound;
  return builder.Define(
      absl::Substitute("tensor.insert_slice $0 into $1$2 $3 $4 : $5 into",
                       x.name, whole.name, List(offsets), List(x.dims),
                       List(steps), builder.Type(x)),
      whole);
}

Value Pad(Builder& builder, const Value& x) {
  Random& random = builder.random();
  Dims low(x.dims.size(), {0}), high = low;
  Value padded = x;
  std::vector<std::string> arguments;
  for (int i : Iota(x.dims.size())) {
    arguments.push_back(absl::StrCat("%i", i, ": index"));
    if (random.OneIn(2)) continue;
    low[i] = Amount(builder, random.Between(0, 2));
    high[i] = Amount(builder, random.Between(0, 2));
    padded.dims[i] = {
        low[i].size + x.dims[i].size + high[i].size,
        low[i].is_dynamic || x.dims[i].is_dynamic || high[i].is_dynamic};
  }
  padded.bound = std::max(x.bound, 1.0);
  return builder.Define(
      absl::Substitute("tensor.pad $0 low$1 high$2 {\n  ^bb0($3):\n"
                       "    tensor.yield $4 : $5\n  } : $6 to",
                       x.name, List(low), List(high),
                       absl::StrJoin(arguments, ", "),
                       builder.Constant(x.element, random.Pick({0, 0, -1})),
                       NameOf(x.element), builder.Type(x)),
      padded);
}

Value Concat(Builder& builder, const Value& x) {
  const int along = AnyDimension(builder, x);
  std::vector<Value> parts = {x};
  Value whole = x;
  whole.bound = std::max(x.bound, 2.0);
  for (int more = builder.random().Pick({1, 1, 2}); more > 0; --more) {
    Dims dims = x.dims;
    dims[along] = builder.NewDim(2 * dims[along].size);
    parts.insert(parts.begin() + builder.random().Between(0, parts.size()),
                 builder.Argument(x.element, dims));
    whole.dims[along] = {
        whole.dims[along].size + dims[along].size,
        whole.dims[along].is_dynamic || dims[along].is_dynamic};
  }
  std::vector<std::string> names, types;
  for (const Value& part : parts) {
    names.push_back(part.name);
    types.push_back(builder.Type(part));
  }
  return builder.Define(
      absl::Substitute("tensor.concat dim($0) $1 : ($2) ->", along,
                       absl::StrJoin(names, ", "), absl::StrJoin(types, ", ")),
      whole);
}

Value Collapse(Builder& builder, const Value& x) {
  const int first = builder.random().Between(0, std::ssize(x.dims) - 2);
  Dims dims = x.dims;
  dims[first] = {dims[first].size * dims[first + 1].size,
                 dims[first].is_dynamic || dims[first + 1].is_dynamic};
  dims.erase(dims.begin() + first + 1);
  return builder.Define(
      absl::Substitute("tensor.collapse_shape $0 $1 : $2 into", x.name,
                       Reassociation(dims.size(), first), builder.Type(x)),
      WithDims(x, dims));
}

Value Expand(Builder& builder, const Value& x) {
  const int first = AnyDimension(builder, x);
  const Dim& whole = x.dims[first];
  int64_t factor = builder.random().Between(1, 8);
  while (whole.size % factor != 0) --factor;
  Dims dims = x.dims;
  dims[first] = builder.Derived(whole.size / factor,
                                absl::StrCat("s0 floordiv ", factor), {whole});
  dims.insert(dims.begin() + first + builder.random().Between(0, 1), {factor});
  return builder.Define(
      absl::Substitute("tensor.expand_shape $0 $1 output_shape $2 : $3 into",
                       x.name, Reassociation(x.dims.size(), first), List(dims),
                       builder.Type(x)),
      WithDims(x, dims));
}

Value Pack(Builder& builder, const Value& x) {
  const int tiled = AnyDimension(builder, x);
  const int64_t tile = builder.random().Pick({2, 3, 8});
  Dims dims = x.dims;
  dims[tiled] =
      builder.Derived((dims[tiled].size + tile - 1) / tile,
                      absl::StrCat("s0 ceildiv ", tile), {dims[tiled]});
  dims.push_back({tile});
  Value out = builder.Destination(x.element, dims);
  out.bound = x.bound;
  return builder.Update(
      absl::Substitute("linalg.pack $0 padding_value($1 : $2) inner_dims_pos = "
                       "[$3] inner_tiles = [$4] into $5 : $6",
                       x.name, builder.Constant(x.element, 0),
                       NameOf(x.element), tiled, tile, out.name,
                       builder.Type(x)),
      out);
}

}  // namespace tileproof::kernel_fuzz
