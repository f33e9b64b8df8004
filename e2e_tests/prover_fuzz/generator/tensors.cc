// The ops of the tensor dialect, and those of others that make tensors.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

Value AnyTensor(Builder& b, int64_t least_rank = 0) {
  return Any(b, Kind::kTensor, least_rank);
}

// Enters a region that takes an index into `shape`.
Values Positions(Builder& b, const Shape& shape) {
  b.Enter();
  Values indices;
  Texts parameters;
  for (const Size& size : shape) {
    Value index = b.Declare({});
    index.below = size;
    indices.push_back(b.Keep(index));
    parameters.push_back(index.name + ": index");
  }
  b.Line("^bb0($0):", {parameters});
  return indices;
}

void AddExtractSlice(Builder& b) {
  const Value whole = AnyTensor(b, 1);
  b.Keep(TakeSlice(b, whole, SomeSlice(b, whole.type.shape)));
}

void AddInsertSlice(Builder& b) {
  Value whole = AnyTensor(b, 1);
  const Slice slice = SomeSlice(b, whole.type.shape);
  Value part;
  if (b.Chance(50)) {
    part = TakeSlice(b, whole, slice);
    if (b.Chance(60)) part = Pointwise(b, {part}, part);
    if (b.Chance(40)) whole = Destination(b, whole.type, {});
  } else {
    part = Operand(b, whole.type.With(Select(slice.sizes, slice.kept)));
  }
  b.Keep(b.Op(whole.type, "tensor.insert_slice $0 into $1$2 : ^0 into ^1",
              {part, whole, slice.Text()}));
}

void AddPad(Builder& b) {
  const Value inner = AnyTensor(b, 1);
  Shape low, high, shape;
  for (const Size& size : inner.type.shape) {
    for (Shape* side : {&low, &high}) {
      side->push_back(b.Chance(b.theme().dynamic / 5)
                          ? b.Symbol()
                          : Size{b.Among({0, 0, 1, 2, 3})});
    }
    shape.push_back(Plus(b, Plus(b, size, low.back()), high.back()));
  }
  Value padding = Expression(b, inner.type.scalar(), 0);
  const Value padded =
      b.Op(inner.type.With(shape), "tensor.pad $0 $1 low[$2] high[$3] {",
           {inner, b.Chance(10) ? "nofold" : "", low, high});
  const Values indices = Positions(b, shape);
  if (b.Chance(12)) padding = ExpressionOf(b, padding.type, {b.Among(indices)});
  b.Line("tensor.yield $0 : ^0\n} : ^1 to ^2", {padding, inner, padded});
  b.Leave();
  b.Keep(padded);
}

void AddGenerate(Builder& b) {
  const Value from = AnyTensor(b, 1);
  const Type type =
      b.Chance(50) ? from.type : from.type.With(SomeShape(b, b.Between(1, 2)));
  const Value result =
      b.Op(type, "tensor.generate $0 {", {DynamicSizes(type.shape)});
  Values read = {b.Among(Positions(b, type.shape))};
  if (b.Chance(70)) read = {Load(b, from, IndicesInto(b, from.type.shape))};
  b.Line("tensor.yield $0 : ^0\n} : ^1",
         {ExpressionOf(b, type.scalar(), read), result});
  b.Leave();
  b.Keep(result);
}

void AddConcat(Builder& b) {
  Values parts = {AnyTensor(b, 1)};
  Shape shape = parts[0].type.shape;
  const int64_t d = b.Below(std::ssize(shape));
  for (int64_t more = b.Among({0, 1, 1, 1, 2}); more > 0; --more) {
    Shape own = shape;
    own[d] = SomeSize(b, 4);
    parts.push_back(Operand(b, parts[0].type.With(own)));
    shape[d] = Plus(b, shape[d], own[d]);
  }
  b.Keep(b.Op(parts[0].type.With(shape),
              "tensor.concat dim($0) $1 : (^1) -> ^R", {d, parts}));
}

void AddCast(Builder& b) {
  const Value from = AnyTensor(b, 1);
  Shape shape = from.type.shape;
  Size& size = shape[b.Below(std::ssize(shape))];
  size = size.dynamic() ? Size{b.Between(1, 4)} : b.Index(size).size();
  b.Keep(b.Op(from.type.With(shape), "tensor.cast $0 : ^0 to ^R", {from}));
}

void AddBitcast(Builder& b) {
  const Value from =
      Fresh(b, {Kind::kTensor, b.Among({"f32", "i32"}), SomeShape(b, 1)});
  b.Keep(b.Op(from.type.Of(from.type.is_float() ? "i32" : "f32"),
              "tensor.bitcast $0 : ^0 to ^R", {from}));
}

void AddExtract(Builder& b) {
  const Value from = AnyTensor(b);
  b.Keep(Load(b, from, IndicesInto(b, from.type.shape)));
}

void AddInsert(Builder& b) {
  const Value to = AnyTensor(b);
  const Value element = Expression(b, to.type.scalar(), 1);
  b.Keep(Store(b, element, to, IndicesInto(b, to.type.shape)));
}

void AddFromElements(Builder& b) {
  const Type type = {
      Kind::kTensor, SomeElement(b),
      ShapeOf(b.Among<Numbers>({{}, {1}, {3}, {2, 2}, {2, 1, 3}}))};
  Values elements;
  while (std::ssize(elements) < Count(type.shape)) {
    elements.push_back(Expression(b, type.scalar(), 0));
  }
  b.Keep(b.Op(type, "tensor.from_elements $0 : ^R", {elements}));
}

void AddSplat(Builder& b) {
  const Type type = {Kind::kTensor, SomeElement(b),
                     SomeShape(b, b.Between(1, 2))};
  b.Keep(b.Op(type,
              IsStatic(type.shape) ? "tensor.splat $0 : ^R"
                                   : "tensor.splat $0[$1] : ^R",
              {Expression(b, type.scalar(), 1), DynamicSizes(type.shape)}));
}

void AddQuery(Builder& b) {
  const Value of = AnyTensor(b, 1);
  b.Keep(b.Chance(20) ? b.Op({}, "tensor.rank $0 : ^0", {of})
                      : b.Op({}, "tensor.dim $0, $1 : ^0",
                             {of, IndexBelow(b, {of.type.rank()})}));
}

void AddReshapeByExtents(Builder& b) {
  const Value from = AnyTensor(b, 1);
  const Shape shape = Select(from.type.shape, b.Permutation(from.type.rank()));
  const Type list = {Kind::kTensor, "index", {{from.type.rank()}}};
  Value extents;
  if (b.Chance(30)) {
    extents = b.Op(list, "shape.shape_of $0 : ^0 -> ^R",
                   {Operand(b, from.type.With(shape))});
    if (b.Chance(50))
      extents = b.Op(list, "shape.to_extent_tensor $0 : ^0 -> ^R", {extents});
  } else if (IsStatic(shape) && b.Chance(30)) {
    Numbers sizes;
    for (const Size& size : shape) sizes.push_back(size.value);
    extents = b.Op(list, "shape.const_shape [$0] : ^R", {sizes});
  } else {
    Values sizes;
    for (const Size& size : shape) sizes.push_back(b.Index(size));
    extents = b.Op(list, "tensor.from_elements $0 : ^R", {sizes});
  }
  b.Keep(b.Op(from.type.With(shape), "tensor.reshape $0($1) : (^0, ^1) -> ^R",
              {from, extents}));
}

void AddArithmetic(Builder& b) {
  const Value from = AnyTensor(b);
  b.Keep(ExpressionOf(b, from.type, {from}));
}

void AddAllocTensor(Builder& b) {
  const Value from = AnyTensor(b);
  if (b.Chance(50)) {
    b.Keep(
        b.Op(from.type, "bufferization.alloc_tensor() copy($0) : ^R", {from}));
    return;
  }
  Pointwise(b, {from},
            b.Op(from.type, "bufferization.alloc_tensor($0) : ^R",
                 {DynamicSizes(from.type.shape)}));
}

void AddMaterialize(Builder& b) {
  const Value from = AnyTensor(b);
  if (b.Chance(50)) {
    b.Keep(b.Op(
        from.type,
        "bufferization.materialize_in_destination $0 in $1 : (^0, ^1) -> ^R",
        {from, b.Chance(50) ? Empty(b, from.type) : Fresh(b, from.type)}));
    return;
  }
  b.Line(
      "bufferization.materialize_in_destination $0 in writable $1 : (^0, ^1) "
      "-> ()",
      {from, Fresh(b, from.type.As(Kind::kMemRef))});
}

// Neither memref is offered to later ops, which might write to it.
void AddCrossing(Builder& b) {
  const Value tensor = AnyTensor(b);
  const Type memref = tensor.type.As(Kind::kMemRef);
  b.Enter();
  const Value result =
      b.Chance(50)
          ? b.Op(tensor.type, "bufferization.to_tensor $0 restrict : ^0 to ^R",
                 {b.Argument(memref)})
          : Load(b,
                 b.Op(memref, "bufferization.to_buffer $0 read_only : ^0 to ^R",
                      {tensor}),
                 IndicesInto(b, memref.shape));
  b.Leave();
  b.Keep(result);
}

Value Collapse(Builder& b, const Value& from, const char* dialect) {
  Shape shape;
  std::vector<Numbers> groups;
  for (int64_t d = 0; d < from.type.rank(); ++d) {
    if (d == 0 || b.Chance(40)) {
      groups.emplace_back();
      shape.push_back({1});
    }
    groups.back().push_back(d);
    shape.back() = Times(b, shape.back(), from.type.shape[d]);
  }
  Texts lists;
  for (const Numbers& group : groups) lists.push_back(Format("[$0]", {group}));
  if (Count(shape) == 1 && b.Chance(50)) lists.clear(), shape.clear();
  return b.Op(from.type.With(shape), "$0.collapse_shape $1 [$2] : ^1 into ^R",
              {dialect, from, lists});
}

Value Expand(Builder& b, const Value& from, const char* dialect) {
  Shape shape;
  Texts lists;
  for (const Size& size : from.type.shape) {
    const int64_t first = std::ssize(shape);
    int64_t factor = b.Among({1, 2, 2, 3, 4});
    if (shape.size() > 2 || b.Chance(30)) {
      shape.push_back(size);
      lists.push_back(Format("[$0]", {first}));
      continue;
    }
    while (!size.dynamic() && size.value % factor != 0) --factor;
    const Size rest =
        !size.dynamic() ? Size{size.value / factor}
        : factor == 1   ? size
                        : Apply(b, Format("d0 floordiv $0", {factor}), {size});
    shape.push_back(rest);
    shape.insert(shape.begin() + first + b.Chance(70), {factor});
    lists.push_back(Format("[$0, $1]", {first, first + 1}));
  }
  return b.Op(from.type.With(shape),
              "$0.expand_shape $1 [$2] output_shape [$3] : ^1 into ^R",
              {dialect, from, lists, shape});
}

}  // namespace

void AddReshape(Builder& b) {
  Value from = AnyContainer(b, 1);
  if (from.type.layout) from = b.Argument(from.type.As(Kind::kMemRef));
  const char* dialect = from.type.kind == Kind::kTensor ? "tensor" : "memref";
  Value result = from.type.rank() > 1 && b.Chance(55)
                     ? Collapse(b, from, dialect)
                     : Expand(b, from, dialect);
  result.buffer = from.buffer;
  b.Keep(result);
}

void AddTensor(Builder& b) {
  constexpr Statement kStatements[] = {
      {16, AddExtractSlice}, {14, AddInsertSlice},     {20, AddReshape},
      {12, AddPad},          {4, AddGenerate},         {6, AddConcat},
      {4, AddCast},          {1, AddBitcast},          {5, AddExtract},
      {4, AddInsert},        {2, AddFromElements},     {2, AddSplat},
      {3, AddQuery},         {3, AddReshapeByExtents}, {5, AddArithmetic},
      {2, AddAllocTensor},   {2, AddMaterialize},      {2, AddCrossing}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
