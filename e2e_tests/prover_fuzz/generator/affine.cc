// Nests of affine loops over memrefs.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

// Each loop starts at `margin` and stops that far before its size, so that its
// body may read that far to either side.
struct Nest {
  Value from, to;
  Numbers written;  // The loops that index `to`.
  int64_t margin = 0;
  Values counters = {};
};

std::string Bound(const Size& size, int64_t change) {
  if (!size.dynamic()) return std::to_string(size.value + change);
  return Format("affine_map<()[s0] -> (s0 + $0)>()[$1]", {change, size});
}

Value Read(Builder& b, const Nest& nest) {
  Texts indices;
  for (const Value& counter : nest.counters) {
    indices.push_back(
        b.Chance(4) ? counter.name + b.Among({" floordiv 2", " mod 3"})
                    : Format("$0 + $1",
                             {counter, b.Between(-nest.margin, nest.margin)}));
  }
  return b.Keep(b.Op(nest.from.type.scalar(), "affine.load $0[$1] : ^0",
                     {nest.from, indices}));
}

Value Term(Builder& b, const Nest& nest) {
  Values read = {Read(b, nest)};
  if (b.Chance(nest.margin > 0 ? 70 : 10)) read.push_back(Read(b, nest));
  return ExpressionOf(b, nest.to.type.scalar(), read);
}

void Write(Builder& b, const Nest& nest, Value next, bool accumulates) {
  const Values indices = Select(nest.counters, nest.written);
  if (accumulates) {
    next = Accumulate(
        b, b.Op(next.type, "affine.load $0[$1] : ^0", {nest.to, indices}),
        next);
  }
  b.Line("affine.store $0, $1[$2] : ^1", {next, nest.to, indices});
}

void AddBody(Builder& b, const Nest& nest) {
  const bool accumulates =
      nest.written.size() < nest.counters.size() || b.Chance(15);
  const int64_t rank = std::ssize(nest.counters);
  const bool is_guarded = b.Chance(15);
  if (is_guarded) {
    b.Line("affine.if affine_set<($0) : ($1 $2 0)>($3) {",
           {Dimensions(Iota(rank)),
            AffineExpression(b, rank, 1) + Format(" - $0", {b.Below(3)}),
            b.Among({">=", ">=", "=="}), nest.counters});
  }
  for (int branch = 0, count = 1 + (is_guarded && b.Chance(50)); branch < count;
       ++branch) {
    if (branch > 0) b.Line("} else {");
    b.Enter();
    Write(b, nest, Term(b, nest), accumulates);
    b.Leave();
  }
  if (is_guarded) b.Line("}");
}

void AddLoops(Builder& b, Nest nest) {
  const int64_t d = std::ssize(nest.counters);
  if (d == nest.from.type.rank()) return AddBody(b, nest);
  const Size& size = nest.from.type.shape[d];
  const bool reduces = d == std::ssize(nest.written);
  const bool carries = reduces && b.Chance(40);
  const int64_t step = b.Among({1, 1, 1, 1, 1, 2, 3});
  Value counter = b.Declare({});
  counter.below = size;
  std::string range =
      Format("$0 = $1 to $2 step $3",
             {counter, nest.margin, Bound(size, -nest.margin), step});
  if (d > 0 && b.Chance(8)) {
    range = Format(
        "$0 = $1 to min affine_map<(d0)[s0] -> (d0 + 1, s0 - $1)>($2)[$3]",
        {counter, nest.margin, nest.counters.back(), b.Index(size)});
  }
  nest.counters.push_back(counter);
  if (carries) {
    const Value initial = Constant(b, nest.to.type.scalar()),
                total = b.Declare(initial.type);
    const Value result =
        b.Op(total.type, "affine.for $0 iter_args($1 = $2) -> (^R) {",
             {range, total, initial});
    b.Enter();
    b.Line("affine.yield $0 : ^0\n}", {Accumulate(b, total, Term(b, nest))});
    b.Leave();
    return Write(b, nest, result, false);
  }
  if (!reduces && nest.from.buffer != nest.to.buffer && b.Chance(12)) {
    b.Line("affine.parallel ($0) = ($1) to (symbol($2) - $1) step ($3) {",
           {counter, nest.margin, b.Index(size), step});
  } else {
    b.Line("affine.for $0 {", {range});
  }
  b.Enter();
  b.Keep(counter);
  AddLoops(b, nest);
  b.Leave();
  b.Line("}");
}

}  // namespace

void AddAffine(Builder& b) {
  Value from = Any(b, Kind::kMemRef, 1, 3);
  // Only such sizes are sure to be affine symbols.
  if (!Builder::IsPlain(from.type.shape)) {
    from = Fresh(b, from.type.With(SomeShape(b, from.type.rank())));
  }
  const Numbers written = Iota(from.type.rank() - b.Chance(30));
  const Type type = from.type.With(Select(from.type.shape, written));
  const Value to = type.shape == from.type.shape && b.Chance(12)
                       ? from
                       : Destination(b, type, {from});
  AddLoops(b, {from, to, written, b.Chance(25)});
  b.Keep(to);
}

}  // namespace tileproof::fuzz
