#include "verify/launch/memory.h"

#include "absl/algorithm/container.h"
#include "verify/launch/invert.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {
namespace {

Term Dot(Graph& graph, TermSpan index, TermSpan strides) {
  Term sum = graph.Int(0);
  for (auto [i, stride] : llvm::zip_equal(index, strides))
    sum = sum + i * stride;
  return sum;
}

// Reads the position as a polynomial in the strides.
Terms GuessByStrides(const Memory& memory, Term position, Facts& facts) {
  const Terms index = AnyIndex(facts.graph(), memory.shape);
  const Domain elements = Domain(facts).OverEach(index, memory.shape);
  return elements.At(
      Invert(elements, {{facts.Simplify(memory.PositionOf(index)), position}},
             facts),
      index);
}

// Each index value becomes the i64 of its bits. The only variables of that sort
// are those that a loop within `term` binds.
Term WithoutIndexSort(Term term, prover::TermMap<Term>& done) {
  using prover::Kind;
  if (auto known = done.find(term); known != done.end()) return known->second;
  Terms operands;
  for (Term x : term.operands()) operands.push_back(WithoutIndexSort(x, done));
  const Sort sort = term.sort() == Sort::Index() ? Sort::Bits(64) : term.sort();
  const bool resizes = IsOp(term, prover::ScalarOp::kResizeS) ||
                       IsOp(term, prover::ScalarOp::kResizeU);
  Term result = term;
  if (sort == term.sort() && TermSpan(operands) == term.operands()) {
    return done[term] = term;
  }
  if (resizes && operands[0].sort() == sort) {
    result = operands[0];
  } else if (term.Is(Kind::kFromInt)) {
    result = FromInt(sort, operands[0]);
  } else if (term.Is(Kind::kOp)) {
    result = Compute(OperationOf(term), sort, operands);
  } else if (!operands.empty()) {
    result = Rebuild(term, operands);
  } else if (term.Is(Kind::kConstant)) {
    result = term.graph().Constant(sort, term.value());
  } else if (term.Is(Kind::kVariable)) {
    result = term.graph().Variable(sort);
  } else if (term.Is(Kind::kPoison)) {
    result = term.graph().Poison(sort);
  }
  return done[term] = result;
}

}  // namespace

Term Memory::PositionOf(TermSpan index) const {
  return Dot(address.graph(), index, strides);
}

Term Memory::Span() const {
  Terms last;
  for (Term size : shape) last.push_back(size - 1);
  return PositionOf(last) + 1;
}

void Memory::Hold(Term array) {
  Graph& graph = array.graph();
  cells = array;
  contents = Tabulate(graph, shape, [&](TermSpan index) {
    const Term cell = Read(cells, {Dot(graph, index, steps)});
    return sort == Sort::Index() ? FromInt(sort, AsInt(cell)) : cell;
  });
}

Term AsStored(Term element) {
  prover::TermMap<Term> done;
  return WithoutIndexSort(element, done);
}

std::optional<Terms> Locate(Inquiry& inquiry, const Memory& memory,
                            Term position, Facts& around) {
  Facts& facts = inquiry.WithChoices(around);
  position = around.Simplify(position);
  const auto is_right = [&](TermSpan index) {
    return And(Equal(memory.PositionOf(index), position),
               AllInRange(facts.graph(), index, memory.shape));
  };
  Terms by_strides = GuessByStrides(memory, position, around);
  if (Inquiry::Implies(facts, is_right(by_strides))) return by_strides;
  Terms dense = facts.Simplify(Delinearize(position, memory.shape));
  if (Inquiry::Implies(facts, is_right(dense))) return dense;
  for (const Terms& index : {by_strides, dense}) {
    if (inquiry.Proves(inquiry.WithEverything(facts), is_right(index)))
      return index;
  }
  return std::nullopt;
}

bool IsInside(Inquiry& inquiry, const Memory& memory, Term position,
              Facts& facts) {
  return (IsLinear(memory.Span()) &&
          facts.Implies(And(AllPositive(facts.graph(), memory.shape),
                            InRange(position, memory.Span())))) ||
         Locate(inquiry, memory, position, facts);
}

bool IsForward(const Memory& memory, Term part, Facts& facts) {
  part = facts.Simplify(part);
  if (IsLinear(part)) return facts.Implies(NonNegative(part));
  const Terms index = GuessByStrides(memory, part, facts);
  Graph& graph = facts.graph();
  return facts.Implies(All(graph, {Equal(memory.PositionOf(index), part),
                                   AllNonNegative(graph, index),
                                   AllNonNegative(graph, memory.strides)}));
}

}  // namespace tileproof::launch
