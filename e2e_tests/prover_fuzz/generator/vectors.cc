// The ops that make vectors of vectors.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/masks.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

Value AnyVector(Builder& b, int64_t least_rank = 1, int64_t most_rank = 3) {
  return Any(b, Kind::kVector, least_rank, most_rank);
}

// A vector that can be summed.
Value Numeric(Builder& b, int64_t least_rank, int64_t most_rank) {
  const Value any = AnyVector(b, least_rank, most_rank);
  return any.type.is_index() || any.type.width() == 1
             ? Convert(b, any, b.theme().element)
             : any;
}

Type VectorOrScalar(const Type& like, const Shape& shape) {
  return shape.empty() ? like.scalar() : like.With(shape);
}

const char* CombiningKind(Builder& b, const Type& type) {
  if (b.Chance(45)) return "add";
  return type.is_float()
             ? b.Among({"mul", "minnumf", "maxnumf", "minimumf", "maximumf"})
             : b.Among({"mul", "minsi", "maxsi", "minui", "maxui", "and", "or",
                        "xor"});
}

// Adds `op`, at times under a mask of the shape `masked`.
void AddMaskable(Builder& b, const Type& type, const Shape& masked,
                 const std::string& op) {
  b.Keep(b.Chance(25) ? b.Op(type, "vector.mask $0 { $1 } : ^0 -> ^R",
                             {SomeMask(b, masked), op})
                      : b.Op(type, "$0", {op}));
}

void AddArithmetic(Builder& b) {
  const Value from = AnyVector(b, 0);
  b.Keep(ExpressionOf(b, from.type, {from}));
}

void AddBroadcast(Builder& b) {
  const Value from = b.Chance(30) ? Any(b, Kind::kScalar) : AnyVector(b, 0, 2);
  Shape shape = from.type.shape;
  for (Size& size : shape) {
    if (size.value == 1) size = {b.Between(1, 3)};
  }
  if (shape.empty() || b.Chance(70))
    shape.insert(shape.begin(), {b.Between(1, 4)});
  const bool splats = from.type.kind == Kind::kScalar && b.Chance(40);
  b.Keep(
      b.Op({Kind::kVector, from.type.element, shape},
           splats ? "vector.splat $0 : ^R" : "vector.broadcast $0 : ^0 to ^R",
           {from}));
}

// The leading indices of a part of `vector`, and that part's type.
std::pair<Shape, Type> SomePart(Builder& b, const Value& vector) {
  const Shape& shape = vector.type.shape;
  Shape position;
  for (int64_t d = 0, count = b.Between(1, std::ssize(shape)); d < count; ++d) {
    position.push_back(d + 1 == std::ssize(shape) && b.Chance(25)
                           ? IndexBelow(b, shape[d]).size()
                           : Size{b.Below(shape[d].value)});
  }
  return {position,
          VectorOrScalar(vector.type,
                         {shape.begin() + std::ssize(position), shape.end()})};
}

void AddExtract(Builder& b) {
  const Value from = AnyVector(b);
  if (from.type.rank() == 1 && b.Chance(30)) {
    b.Keep(b.Op(from.type.scalar(), "vector.extractelement $0[$1 : index] : ^0",
                {from, IndexBelow(b, from.type.shape[0])}));
    return;
  }
  const auto [position, type] = SomePart(b, from);
  b.Keep(b.Op(type, "vector.extract $0[$1] : ^R from ^0", {from, position}));
}

void AddInsert(Builder& b) {
  const Value to = AnyVector(b);
  if (to.type.rank() == 1 && b.Chance(30)) {
    b.Keep(b.Op(
        to.type, "vector.insertelement $0, $1[$2 : index] : ^1",
        {Operand(b, to.type.scalar()), to, IndexBelow(b, to.type.shape[0])}));
    return;
  }
  const auto [position, type] = SomePart(b, to);
  b.Keep(b.Op(to.type, "vector.insert $0, $1[$2] : ^0 into ^1",
              {Operand(b, type), to, position}));
}

void AddStridedSlice(Builder& b) {
  const Value whole = AnyVector(b);
  Shape offsets, sizes;
  for (const Size& size : whole.type.shape) {
    offsets.push_back({b.Below(size.value)});
    sizes.push_back({b.Between(1, size.value - offsets.back().value)});
  }
  if (b.Chance(50)) {
    b.Keep(
        b.Op(whole.type.With(sizes),
             "vector.extract_strided_slice $0 {offsets = [$1], sizes = [$2], "
             "strides = [$3]} : ^0 to ^R",
             {whole, offsets, sizes, Numbers(sizes.size(), 1)}));
    return;
  }
  if (sizes.size() > 1 && b.Chance(30)) sizes.erase(sizes.begin());
  b.Keep(b.Op(whole.type,
              "vector.insert_strided_slice $0, $1 {offsets = [$2], strides = "
              "[$3]} : ^0 into ^1",
              {Operand(b, whole.type.With(sizes)), whole, offsets,
               Numbers(sizes.size(), 1)}));
}

void AddShapeCast(Builder& b) {
  const Value from = AnyVector(b);
  Shape shape;
  int64_t left = Count(from.type.shape);
  for (int64_t more = b.Below(3); more > 0; --more) {
    int64_t factor = b.Between(1, 4);
    while (left % factor != 0) --factor;
    shape.push_back({factor});
    left /= factor;
  }
  shape.push_back({left});
  b.Keep(
      b.Op(from.type.With(shape), "vector.shape_cast $0 : ^0 to ^R", {from}));
}

void AddTranspose(Builder& b) {
  const Value from = AnyVector(b, 2);
  const Numbers order = b.Permutation(from.type.rank());
  b.Keep(b.Op(from.type.With(Select(from.type.shape, order)),
              "vector.transpose $0, [$1] : ^0 to ^R", {from, order}));
}

void AddShuffle(Builder& b) {
  const Value first = AnyVector(b);
  Shape shape = first.type.shape;
  shape[0] = {b.Between(1, 4)};
  const Value second = Operand(b, first.type.With(shape));
  Numbers picks(b.Between(1, 5));
  for (int64_t& pick : picks) {
    pick =
        b.Chance(4) ? -1 : b.Below(first.type.shape[0].value + shape[0].value);
  }
  shape[0] = {std::ssize(picks)};
  b.Keep(b.Op(first.type.With(shape), "vector.shuffle $0, $1 [$2] : ^0, ^1",
              {first, second, picks}));
}

void AddInterleave(Builder& b) {
  const Value from = AnyVector(b);
  Shape shape = from.type.shape;
  if (shape.back().value % 2 == 0 && b.Chance(60)) {
    shape.back().value /= 2;
    const Values halves = {b.Declare(from.type.With(shape)),
                           b.Declare(from.type.With(shape))};
    b.Line("$0 = vector.deinterleave $1 : ^1 -> ^2", {halves, from, halves[0]});
    for (const Value& half : halves) b.Keep(half);
    return;
  }
  shape.back().value *= 2;
  b.Keep(b.Op(from.type.With(shape), "vector.interleave $0, $1 : ^0 -> ^R",
              {from, Operand(b, from.type)}));
}

void AddElements(Builder& b) {
  const Value from = AnyVector(b, 1, 1);
  Values elements;
  while (std::ssize(elements) < Count(from.type.shape)) {
    elements.push_back(b.Declare(from.type.scalar()));
  }
  b.Line("$0 = vector.to_elements $1 : ^1", {elements, from});
  if (b.Chance(60))
    elements = Select(elements, b.Permutation(std::ssize(elements)));
  if (b.Chance(40)) elements[0] = Operand(b, from.type.scalar());
  b.Keep(b.Op(from.type, "vector.from_elements $0 : ^R", {elements}));
}

void AddStep(Builder& b) {
  b.Keep(b.Op({Kind::kVector, "index", SomeVectorShape(b, 1)},
              "vector.step : ^R"));
}

void AddBitcast(Builder& b) {
  const Value from = Operand(
      b, {Kind::kVector, b.Among({"i32", "f32"}), SomeVectorShape(b, 1)});
  Type type = from.type.Of(b.Among({"i32", "i16", "i8"}));
  type.shape[0].value *= 32 / type.width();
  b.Keep(b.Op(type, "vector.bitcast $0 : ^0 to ^R", {from}));
}

void AddBlend(Builder& b) {
  const Value from = AnyVector(b);
  b.Keep(b.Op(from.type, "arith.select $0, $1, $2 : ^0, ^1",
              {SomeMask(b, from.type.shape), from, Operand(b, from.type)}));
}

void AddFma(Builder& b) {
  const Value x = Convert(b, AnyVector(b), SomeFloat(b));
  b.Keep(b.Op(x.type, "vector.fma $0, $1, $2 : ^R",
              {x, Operand(b, x.type), Operand(b, x.type)}));
}

void AddReduction(Builder& b) {
  const Value from = Numeric(b, 1, 1);
  Values operands = {from};
  if (b.Chance(60)) operands.push_back(Operand(b, from.type.scalar()));
  AddMaskable(
      b, from.type.scalar(), from.type.shape,
      Format("vector.reduction <$0>, $1 : ^2 into $3",
             {CombiningKind(b, from.type), operands, from, from.type.element}));
}

void AddMultiReduction(Builder& b) {
  const Value from = Numeric(b, 1, 3);
  const int64_t surely = b.Below(from.type.rank());
  Numbers reduced;
  Shape rest;
  for (int64_t d = 0; d < from.type.rank(); ++d) {
    d == surely || b.Chance(30) ? reduced.push_back(d)
                                : rest.push_back(from.type.shape[d]);
  }
  const Value total = Operand(b, VectorOrScalar(from.type, rest));
  AddMaskable(b, total.type, from.type.shape,
              Format("vector.multi_reduction <$0>, $1, $2 [$3] : ^1 to ^2",
                     {CombiningKind(b, from.type), from, total, reduced}));
}

void AddOuterProduct(Builder& b) {
  const Value left = Numeric(b, 1, 1);
  const Shape more = SomeVectorShape(b, b.Chance(75));
  const Value right = Operand(b, VectorOrScalar(left.type, more));
  Type type = left.type;
  type.shape.insert(type.shape.end(), more.begin(), more.end());
  Values operands = {left, right};
  if (b.Chance(70)) operands.push_back(Operand(b, type));
  b.Keep(b.Op(type, "vector.outerproduct $0 {kind = #vector.kind<$1>} : ^2, ^3",
              {operands, CombiningKind(b, type), left, right}));
}

void AddContract(Builder& b) {
  const Value left = Numeric(b, 1, 2);
  Shape loops = left.type.shape;
  const int64_t rank = left.type.rank(), k = b.Below(rank);
  Numbers right = {k}, out = Iota(rank);
  out.erase(out.begin() + k);
  if (b.Chance(65)) {
    loops.push_back({b.Between(1, 3)});
    right.insert(right.begin() + b.Below(2), rank);
    out.insert(out.begin() + b.Between(0, rank - 1), rank);
  }
  const int64_t count = std::ssize(loops);
  Texts iterators(count, "\"parallel\"");
  iterators[k] = "\"reduction\"";
  const Value other = Operand(b, left.type.With(Select(loops, right)));
  const Value total = Operand(b, VectorOrScalar(left.type, Select(loops, out)));
  AddMaskable(
      b, total.type, loops,
      Format("vector.contract {indexing_maps = [$0, $1, $2], iterator_types = "
             "[$3], "
             "kind = #vector.kind<$4>} $5, $6, $7 : ^5, ^6 into ^7",
             {Map(count, Dimensions(Iota(rank))), Map(count, Dimensions(right)),
              Map(count, Dimensions(out)), iterators,
              b.Chance(75) ? "add" : CombiningKind(b, left.type), left, other,
              total}));
}

}  // namespace

void AddVector(Builder& b) {
  constexpr Statement kStatements[] = {
      {34, AddVectorAccess}, {10, AddArithmetic},    {7, AddBroadcast},
      {7, AddExtract},       {6, AddInsert},         {8, AddStridedSlice},
      {6, AddShapeCast},     {6, AddTranspose},      {4, AddShuffle},
      {4, AddInterleave},    {2, AddElements},       {1, AddStep},
      {1, AddBitcast},       {3, AddBlend},          {2, AddFma},
      {5, AddReduction},     {6, AddMultiReduction}, {4, AddOuterProduct},
      {6, AddContract}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
