#include "verify/loops/owner.h"

#include <cstdlib>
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

// The condition, with what its equations say of a counter once a quotient is
// taken out: x div 3 = i and x mod 3 = j give x = 3i + j.
Term WithQuotientsSolved(Term change, Term counter) {
  const Terms parts = Conjuncts(change);
  Terms all = parts;
  for (Term solved : parts) {
    if (!solved.Is(Kind::kZero)) continue;
    for (const auto& [atom, sign] : Polynomial(solved[0]).summands) {
      if (!atom.Is(Kind::kDiv) || !atom.Mentions(counter) ||
          std::abs(sign) != 1) {
        continue;
      }
      for (Term other : parts) {
        if (other == solved || !other.Is(Kind::kZero)) continue;
        const Term times = DivideExactly(other[0], atom).quotient * sign;
        all.push_back(IsZero(other[0] - solved[0] * times));
      }
    }
  }
  return All(change.graph(), all);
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
  change = WithQuotientsSolved(change, counter);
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

// Where writes do not read what they replace, as those of overlapping tiles,
// the last counts. Gives an iteration that is that one if there is any, or
// null.
Term FindLastWriter(Facts& inside, Term change, Term counter, Term accumulator,
                    Term count, Term step) {
  Facts& writing = inside.With(change);
  if (writing.Simplify(step).Mentions(accumulator)) return {};
  Term last = count - 1;
  for (Term bound : Conjuncts(change)) {
    const std::optional<Line> line =
        bound.Is(Kind::kNonNegative) ? AsLine(bound[0], counter) : std::nullopt;
    if (line && line->slope.AsConstant().value_or(0) < 0) {
      last = Min(last, FloorDiv(line->rest, -line->slope));
    }
  }
  return writing.Implies(Substitute(change, {counter}, {last})) ? last : Term();
}

// The fold, with what its guard says of all iterations alike taken out of it.
Term Unswitched(Term counter, Term accumulator, Term count, Term initial,
                Term step) {
  Graph& graph = step.graph();
  Terms always, now;
  if (step.Is(Kind::kIte) && step[2] == accumulator) {
    for (Term part : Conjuncts(step[0])) {
      (part.MentionsAny({counter, accumulator}) ? now : always).push_back(part);
    }
    step = Ite(All(graph, now), step[1], accumulator);
  }
  return Ite(All(graph, always),
             Fold(counter, accumulator, count, initial, step), initial);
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
    if (Term last =
            FindLastWriter(inside, change, counter, accumulator, count, step)) {
      return only(last);
    }
  }
  return Unswitched(counter, accumulator, count, initial, step);
}

}  // namespace tileproof::prover
