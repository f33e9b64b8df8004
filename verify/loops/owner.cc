#include "verify/loops/owner.h"

#include <optional>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// Weakens a condition until it mentions neither loop state nor `hidden`.
Term Relax(Term condition, TermSpan hidden) {
  if (!condition.MentionsState() && !condition.MentionsAny(hidden)) {
    return condition;
  }
  if (!condition.Is(Kind::kAnd) && !condition.Is(Kind::kOr)) {
    return condition.graph().Bool(true);
  }
  return MapOperands(condition, [&](Term part) { return Relax(part, hidden); });
}

Term Changes(Term step, Term accumulator, TermMap<Term>& known) {
  Graph& graph = step.graph();
  if (step == accumulator) return graph.Bool(false);
  if (auto found = known.find(step); found != known.end()) return found->second;
  Term change = graph.Bool(true);
  if (step.Is(Kind::kIte)) {
    const Term then = Changes(step[1], accumulator, known);
    const Term otherwise = Changes(step[2], accumulator, known);
    change =
        then.IsTrue() ? Or(step[0], otherwise) : Ite(step[0], then, otherwise);
  } else if (step.Is(Kind::kFold)) {
    const FoldView fold(step);
    const Term inner = ChangeCondition(fold.step, fold.accumulator);
    change = Or(Changes(fold.initial, accumulator, known),
                And(Positive(fold.count), Relax(inner, {fold.counter})));
  }
  return known[step] = Relax(change, {});
}

// The iterations at which a bound on the counter is tight, and those that give
// a remainder its value. They are guesses, so a wrong sign does no harm.
Terms GuessOwners(Term change, Term counter, Facts& writing) {
  Terms guesses;
  const auto add = [&](Term guess) {
    if (!absl::c_linear_search(guesses, guess)) guesses.push_back(guess);
  };
  Walk(change, [&](Term term) {
    if (!term.Mentions(counter)) return false;
    const bool is_bound = term.Is(Kind::kNonNegative) || term.Is(Kind::kZero);
    if (!is_bound && !term.Is(Kind::kDiv)) return true;
    const std::optional<Line> line = AsLine(term[0], counter);
    if (!line || line->slope.IsConstant(0)) return true;
    const auto [slope, rest] = *line;
    const bool rises = writing.Implies(Positive(slope));
    if (is_bound) {
      add(rises ? CeilDiv(-rest, slope) : FloorDiv(rest, -slope));
    } else if (!term[1].Mentions(counter) && !rest.AsConstant()) {
      add(rises ? FloorDiv(Mod(-rest - 1, term[1]), slope)
                : FloorDiv(Mod(rest, term[1]), -slope));
    }
    return true;
  });
  return guesses;
}

// Range reasoning is all but complete for linear conditions.
bool NeedsSolver(Term change, Term counter) {
  bool needs = false;
  Walk(change, [&](Term term) {
    if (!term.Mentions(counter)) return false;
    needs |= term.Is(Kind::kProduct) || term.Is(Kind::kDiv);
    return !needs;
  });
  return needs;
}

Term FindOwner(Solver& solver, Facts& inside, Term change, Term counter) {
  Facts& writing = inside.With(change);
  const Terms guesses = GuessOwners(change, counter, writing);
  for (Term guess : guesses) {
    if (writing.Implies(Equal(counter, guess))) return guess;
  }
  if (!NeedsSolver(change, counter)) return {};
  for (Term guess : guesses) {
    if (solver.Proves(writing, Equal(counter, guess))) return guess;
  }
  return {};
}

// A loop over several coordinates at once becomes a loop over each digit.
Term FoldByDigits(Solver& solver, Facts& facts, Term radix, Term counter,
                  Term accumulator, Term count, Term initial, Term step) {
  Graph& graph = facts.graph();
  const Term high = graph.Variable();
  const Term low = graph.Variable();
  const Term outer = graph.Variable(accumulator.sort());
  const Term whole = high * radix + low;
  auto [rows, excess] = DivideExactly(count, radix);
  step = Substitute(step, {counter}, {whole});
  if (!excess.IsConstant(0)) {
    rows = CeilDiv(count, radix);
    step = Ite(Less(whole, count), step, accumulator);
  }
  Facts& in_row = facts.With(InRange(high, rows));
  step = in_row.With(InRange(low, radix)).Simplify(step);
  const Term row =
      FoldByOwner(solver, in_row, low, accumulator, radix, outer, step);
  return FoldByOwner(solver, facts, high, outer, rows, initial, row);
}

}  // namespace

Term FindRadix(Solver& solver, Facts& inside, Term root, Term counter) {
  Term radix;
  Walk(root, [&](Term term) {
    if (radix || !term.Mentions(counter)) return false;
    if (term.Is(Kind::kDiv) && term[0] == counter &&
        !term[1].Mentions(counter) &&
        solver.Proves(inside, Positive(term[1]))) {
      radix = term[1];
    }
    return true;
  });
  return radix;
}

Term ChangeCondition(Term step, Term accumulator) {
  TermMap<Term> known;
  return Changes(step, accumulator, known);
}

Term FoldByOwner(Solver& solver, Facts& facts, Term counter, Term accumulator,
                 Term count, Term initial, Term step) {
  const auto only = [&](Term iteration) {
    return facts.Simplify(
        Ite(InRange(iteration, count),
            Substitute(step, {counter, accumulator}, {iteration, initial}),
            initial));
  };
  // Where all iterations overwrite the value, the last one counts.
  if (!step.Mentions(accumulator) ||
      (step.Is(Kind::kIte) && !step[0].MentionsAny({counter, accumulator}) &&
       !step[1].Mentions(accumulator) && step[2] == accumulator)) {
    return only(count - 1);
  }
  if (facts.Implies(LessEqual(count, facts.graph().Int(1)))) {
    return only(facts.graph().Int(0));
  }
  if (const Term change = ChangeCondition(step, accumulator);
      change.Mentions(counter)) {
    Facts& inside = facts.With(InRange(counter, count));
    if (Term radix = FindRadix(solver, inside, change, counter)) {
      return FoldByDigits(solver, facts, radix, counter, accumulator, count,
                          initial, step);
    }
    if (Term owner = FindOwner(solver, inside, change, counter)) {
      return only(owner);
    }
  }
  return Fold(counter, accumulator, count, initial, step);
}

}  // namespace tileproof::prover
