// The ops that move vectors to and from tensors and memory.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/masks.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

// Vectors of i1 are packed in memory, and memrefs of it are not.
Value Addressable(Builder& b) {
  const Value any = AnyContainer(b, 1);
  return any.type.width() == 1 ? Fresh(b, any.type.Of(b.theme().element)) : any;
}

struct Transfer {
  Value container;
  Values indices;
  Type vector;
  std::string attributes;
  std::optional<Value> mask;
  bool wraps = false;  // The mask is a vector.mask around it.
};

Transfer SomeTransfer(Builder& b, bool reads) {
  Transfer transfer{.container = Addressable(b),
                    .indices = {},
                    .vector = {},
                    .attributes = {},
                    .mask = {}};
  const Shape& shape = transfer.container.type.shape;
  const int64_t rank = std::ssize(shape),
                count = b.Between(1, std::min<int64_t>(rank, 3));
  transfer.indices = IndicesInto(b, shape);
  const bool is_minor = b.Chance(65);
  Numbers along = is_minor ? Iota(rank) : b.Permutation(rank);
  along.erase(along.begin(), along.end() - count);
  Shape lanes = SomeVectorShape(b, count), left;
  const bool is_masked = is_minor && b.Chance(35),
             mask_guards = is_masked && b.Chance(50);
  Texts results = Dimensions(along), in_bounds;
  for (int64_t i = 0; i < count; ++i) {
    const Size& size = shape[along[i]];
    Value& index = transfer.indices[along[i]];
    const bool fits = size.value >= lanes[i].value && b.Chance(50);
    const bool repeats = reads && !is_minor && b.Chance(20);
    if (fits) index = b.Index(b.Between(0, size.value - lanes[i].value));
    if (!fits && b.Chance(10)) index = b.Index(Plus(b, size, {b.Below(2)}));
    if (repeats) results[i] = "0", index = IndexBelow(b, size);
    if (mask_guards) left.push_back(Apply(b, "d0 - d1", {size, index.size()}));
    in_bounds.push_back(
        repeats || ((fits || mask_guards) && b.Chance(70)) ? "true" : "false");
  }
  transfer.vector = {Kind::kVector, transfer.container.type.element, lanes};
  transfer.attributes = Format("{in_bounds = [$0], permutation_map = $1}",
                               {in_bounds, Map(rank, results)});
  if (is_masked)
    transfer.mask =
        mask_guards ? MaskBelow(b, lanes, left) : SomeMask(b, lanes);
  transfer.wraps = is_masked && b.Chance(50);
  return transfer;
}

std::string MaskOperand(const Transfer& transfer) {
  return transfer.mask && !transfer.wraps ? ", " + transfer.mask->name : "";
}

std::string Wrapped(const Transfer& transfer, const std::string& op,
                    const std::string& result) {
  return transfer.wraps ? Format("vector.mask $0 { $1 } : ^0 $2",
                                 {*transfer.mask, op, result})
                        : op;
}

Value Read(Builder& b, const Transfer& transfer) {
  const Type element = transfer.vector.scalar();
  const Value padding = b.Chance(10) ? b.Op(element, "ub.poison : ^R")
                                     : Expression(b, element, 0);
  const std::string op =
      Format("vector.transfer_read $0[$1], $2$3 $4 : ^0, $5",
             {transfer.container, transfer.indices, padding,
              MaskOperand(transfer), transfer.attributes, transfer.vector});
  return b.Keep(b.Op(transfer.vector, "$0",
                     {Wrapped(transfer, op, "-> " + transfer.vector.Text())}));
}

void AddRead(Builder& b) { Read(b, SomeTransfer(b, true)); }

void AddWrite(Builder& b) {
  Transfer transfer = SomeTransfer(b, false);
  const Value vector =
      b.Chance(40) ? ExpressionOf(b, transfer.vector, {Read(b, transfer)})
                   : Operand(b, transfer.vector);
  const Value& to = transfer.container;
  const std::string op =
      Format("vector.transfer_write $0, $1[$2]$3 $4 : ^0, ^1",
             {vector, to, transfer.indices, MaskOperand(transfer),
              transfer.attributes});
  if (to.type.kind == Kind::kTensor) {
    transfer.container = b.Keep(
        b.Op(to.type, "$0", {Wrapped(transfer, op, "-> " + to.type.Text())}));
  } else {
    b.Line("$0", {Wrapped(transfer, op, "")});
  }
  if (b.Chance(25)) Read(b, transfer);
}

// Consecutive elements of a dense memref.
struct Run {
  Value memref;
  Values indices;
  Type vector;
};

Run SomeRun(Builder& b) {
  const Type vector = {Kind::kVector, b.theme().element, SomeVectorShape(b, 1)};
  const int64_t offset = b.Below(3);
  Shape shape = SomeShape(b, b.Below(2));
  Values indices = IndicesInto(b, shape);
  shape.push_back(b.Chance(b.theme().dynamic)
                      ? b.Symbol()
                      : Size{offset + vector.shape[0].value + b.Below(2)});
  indices.push_back(b.Index(offset));
  return {b.Argument({Kind::kMemRef, vector.element, shape}), indices, vector};
}

void AddLoadAndStore(Builder& b) {
  const auto [memref, indices, type] = SomeRun(b);
  const char* dialect = b.Chance(25) ? "affine.vector_" : "vector.";
  Value vector =
      b.Chance(70) ? b.Op(type, "$0load $1[$2] : ^1, ^R",
                          {dialect, memref, Values(indices.size(), b.Index(0))})
                   : Operand(b, type);
  b.Keep(vector);
  if (b.Chance(40)) return;
  b.Line("$0store $1, $2[$3] : ^2, ^1",
         {dialect[0] == 'a' && indices.size() > 1 ? "vector." : dialect,
          ExpressionOf(b, type, {vector}), memref, indices});
}

void AddMaskedAccess(Builder& b) {
  const auto [memref, indices, type] = SomeRun(b);
  const Value mask = b.Chance(50) ? SomeMask(b, type.shape)
                                  : MaskBelow(b, type.shape,
                                              {Apply(b, "d0 - d1",
                                                     {memref.type.shape.back(),
                                                      indices.back().size()})});
  const Value other = Operand(b, type);
  if (b.Chance(50)) {
    b.Keep(b.Op(type, "vector.maskedload $0[$1], $2, $3 : ^0, ^2, ^3 into ^R",
                {memref, indices, mask, other}));
  } else {
    b.Line("vector.maskedstore $0[$1], $2, $3 : ^0, ^2, ^3",
           {memref, indices, mask, other});
  }
}

void AddGatherOrScatter(Builder& b) {
  const auto [memref, indices, type] = SomeRun(b);
  const Type integers = type.Of(b.Among({"i32", "index"}));
  const Value offsets =
      b.Chance(70) ? b.Op(integers, "arith.constant dense<[$0]> : ^R",
                          {b.Permutation(type.shape[0].value)})
                   : b.Op(integers, "arith.remui $0, $1 : ^R",
                          {Operand(b, integers),
                           b.Op(integers, "arith.constant dense<$0> : ^R",
                                {type.shape[0]})});
  const Value mask = SomeMask(b, type.shape), other = Operand(b, type);
  if (b.Chance(75)) {
    b.Keep(b.Op(type,
                "vector.gather $0[$1] [$2], $3, $4 : ^0, ^2, ^3, ^4 into ^R",
                {memref, indices, offsets, mask, other}));
  } else {
    b.Line("vector.scatter $0[$1] [$2], $3, $4 : ^0, ^2, ^3, ^4",
           {memref, indices, offsets, mask, other});
  }
}

// As the lowering of a transfer takes a vector apart.
void AddTypeCast(Builder& b) {
  const Value whole =
      Operand(b, {Kind::kVector, b.theme().element, SomeVectorShape(b, 2)});
  const Type row = whole.type.With({whole.type.shape[1]});
  const Type rows = {Kind::kMemRef, row.Text(), {whole.type.shape[0]}};
  const Value scratch =
      b.Op({Kind::kMemRef, whole.type.Text()}, "memref.alloca() : ^R");
  Store(b, whole, scratch, {});
  const Value view = b.Op(rows, "vector.type_cast $0 : ^0 to ^R", {scratch});
  b.Keep(
      b.Op(row, "memref.load $0[$1] : ^0", {view, IndicesInto(b, rows.shape)}));
}

}  // namespace

void AddVectorAccess(Builder& b) {
  constexpr Statement kStatements[] = {
      {12, AddRead},        {12, AddWrite},          {4, AddLoadAndStore},
      {3, AddMaskedAccess}, {3, AddGatherOrScatter}, {1, AddTypeCast}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
