#include "verify/equality/matcher.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/equality/by_data.h"
#include "verify/equality/expansions.h"
#include "verify/equality/reductions.h"
#include "verify/equality/rules.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kDeepest = 50'000;
constexpr size_t kMostStatesToPermute = 4;

TermSpan IndexOf(Term read) { return read.operands().subspan(1); }

int64_t FlagThatPermits(bool Allowances::* allowance) {
  if (allowance == &Allowances::reassoc) return kMayReassociate;
  if (allowance == &Allowances::nsz) return kMayIgnoreZeroSign;
  return allowance == &Allowances::contract ? kMayContract : 0;
}

// A select as the choice that a branch on the same value makes.
Term AsChoice(Term term, Term other) {
  if (!other.Is(Kind::kIte) || !other[0].node().reads_data ||
      !IsOp(term, ScalarOp::kSelect) || term[0].MayBePoison())
    return term;
  // AsCondition leaves a comparison whole if an operand is a fold.
  const Term test = term[0];
  const Term exact =
      test.Is(Kind::kOp)
          ? ExactResult(OperationOf(test), test.sort(), test.operands())
          : Term();
  return Ite(exact ? IsNonZero(Wrap(exact, test.sort())) : AsCondition(test),
             term[1], term[2]);
}

Term Branch(Term term, Term condition, bool holds) {
  if (!term.Is(Kind::kIte) || term[0] != condition) return term;
  return term[holds ? 1 : 2];
}

// The elements and computed values that the conditions read as integers.
Terms ComputedData(TermSpan conditions) {
  Terms atoms;
  for (Term condition : conditions) {
    Walk(condition, [&](Term term) {
      if (!term.Is(Kind::kAsInt)) return term.node().reads_data;
      const bool is_argument = term[0].Is(Kind::kRead) &&
                               term[0].operands().size() == 1 &&
                               !IsExpandable(term[0]);
      if (!is_argument) atoms.push_back(term);
      return false;
    });
  }
  return atoms;
}

// Arithmetic on indices, with each array of them that it reads written out. The
// other program may have the narrower values that such an array extends.
Term WithIndicesExpanded(Term term, TermMap<Term>& known) {
  if (!term.node().reads_data) return term;
  if (term.Is(Kind::kAsInt)) {
    const bool expands =
        IsExpandable(term[0]) && term[0].sort() == Sort::Index();
    return expands ? AsInt(Expand(term[0])) : term;
  }
  if (auto found = known.find(term); found != known.end()) return found->second;
  const Term expanded = MapOperands(
      term, [&](Term operand) { return WithIndicesExpanded(operand, known); });
  return known[term] = expanded;
}

bool MatchExpandedIndices(Matcher& matcher, Term source, Term target,
                          Facts& facts) {
  if (!source.Is(Kind::kFromInt) || !target.Is(Kind::kFromInt)) return false;
  TermMap<Term> known;
  const Term before = WithIndicesExpanded(source, known);
  const Term after = WithIndicesExpanded(target, known);
  return (before != source || after != target) &&
         matcher.Refines(before, after, facts);
}

// Each program may compute an index or a condition in its own way. Says which
// of the values in `condition` equal one another, or one that the facts speak
// of.
Term EqualData(const Matcher& matcher, Facts& facts, Term condition) {
  const Terms own = ComputedData({condition});
  Terms known = own.empty() ? own : ComputedData(facts.Conditions());
  Terms equalities;
  for (Term a : own) {
    if (absl::c_linear_search(known, a)) continue;
    const Term* b = absl::c_find_if(known, [&](Term other) {
      return matcher.AreEqual(a[0], other[0], facts);
    });
    if (b != known.end()) equalities.push_back(Equal(a, *b));
    known.push_back(a);
  }
  return All(facts.graph(), equalities);
}

// Spells ops on reads in the variables of another array, which `anchor` reads:
// beside b[i + 1, j], a[j] * c[i + 1, j] becomes a[y] * c[x, y].
class Generaliser {
 public:
  Generaliser(Term anchor, Facts& facts)
      : own_(anchor[0]), index_(IndexOf(anchor)), facts_(facts) {}

  // A term that is `value` at the anchor's index, or null.
  Term Run(Term value) {
    if (value.Is(Kind::kRead)) return RunRead(value);
    if (!value.Is(Kind::kOp) || value.node().weight == Graph::kHeavy) {
      return value.AsConstant() ? value : Term();
    }
    Terms operands;
    for (Term operand : value.operands()) {
      if (!operands.emplace_back(Run(operand))) return {};
    }
    return Rebuild(value, operands);
  }

 private:
  Term RunRead(Term read) {
    for (const Terms& guess : {ByPositions(read), AsReshape(read)}) {
      Terms here;
      for (Term position : guess) {
        here.push_back(Substitute(position, own_.index, index_));
      }
      if (facts_.Implies(AllEqual(facts_.graph(), here, IndexOf(read)))) {
        return Read(read[0], guess);
      }
    }
    return {};
  }

  // These two are guesses, and empty if there is none.
  Terms ByPositions(Term read) const {
    Terms guess;
    for (Term position : IndexOf(read)) {
      const auto* same = absl::c_find(index_, position);
      const size_t d = same - index_.begin();
      if (same == index_.end() && !position.AsConstant()) return {};
      guess.push_back(same == index_.end() || own_.shape[d].IsConstant(1)
                          ? position
                          : own_.index[d]);
    }
    return guess;
  }

  Terms AsReshape(Term read) const {
    Graph& graph = facts_.graph();
    if (!IsExpandable(read) ||
        Product(graph, ShapeOf(read[0])) != Product(graph, own_.shape)) {
      return {};
    }
    return Delinearize(Linearize(graph, own_.index, own_.shape),
                       ShapeOf(read[0]));
  }

  LambdaView own_;
  TermSpan index_;
  Facts& facts_;
};

// The array, of the same shape as the one that `anchor` reads, that has `value`
// at the same index. Null if none is found.
Term ArrayBeside(Term anchor, Term value, Facts& facts) {
  const LambdaView own(anchor[0]);
  if (IsExpandable(value) &&
      facts.Implies(AllEqual(facts.graph(), ShapeOf(value[0]), own.shape)) &&
      facts.Implies(AllEqual(facts.graph(), IndexOf(value), IndexOf(anchor)))) {
    return value[0];
  }
  if (value.MentionsAny(own.index)) return {};
  const Term element = Generaliser(anchor, facts).Run(value);
  return element ? Lambda(own.index, own.shape, element) : Term();
}

}  // namespace

Matcher::Matcher(Solver& solver, Facts& base, Allowances allowed,
                 int64_t patience)
    : solver_(solver), base_(base), allowed_(allowed), patience_(patience) {}

bool Matcher::AreEqual(Term a, Term b, Facts& facts) const {
  constexpr int64_t kPatience = 8;
  Matcher exact(solver_, base_, {}, kPatience);
  exact.heeds_flags_ = false;
  return exact.Guess(
      [&] { return exact.Refines(a, b, facts) && exact.Refines(b, a, facts); });
}

bool Matcher::Proves(Facts& facts, Term condition) {
  if (facts.Implies(condition)) return true;
  if (guessing_ || gave_up_) return false;
  const Term equal = EqualData(*this, facts, condition);
  return solver_.Proves(facts.With(equal), condition);
}

bool Matcher::Attempt(absl::FunctionRef<bool()> step) {
  const Allowances before = used_;
  const size_t suspects = suspects_.size();
  if (step()) {
    suspects_.resize(suspects);
    return true;
  }
  used_ = before;
  return false;
}

bool Matcher::Guess(absl::FunctionRef<bool()> step) {
  const bool before = std::exchange(guessing_, true);
  const bool holds = Attempt(step);
  guessing_ = before;
  return holds;
}

bool Matcher::Use(bool Allowances::* allowance, int64_t flags) {
  if (heeds_flags_ && (flags & FlagThatPermits(allowance)) != 0) return true;
  if (!(allowed_.*allowance)) {
    wanted_more_ = true;
    return false;
  }
  used_.*allowance = true;
  return true;
}

void Matcher::Suspects(Facts& facts, Term condition) {
  if (!guessing_) suspects_.push_back({&facts, condition});
}

bool Matcher::Remembered(Term source, Term target, Facts& facts,
                         absl::FunctionRef<bool()> decide) {
  const std::tuple key(source, target, &facts, guessing_);
  // An open question counts as failed, so no proof rests on itself.
  auto [known, is_new] = answers_.try_emplace(key, Answer{false, {}});
  Answer answer = known->second;
  if (is_new) {
    gave_up_ |= patience_ <= 0 || depth_ > kDeepest || solver_.OutOfTime();
    if (gave_up_) return false;
    const Allowances outer = std::exchange(used_, {});
    const int64_t patience = patience_;
    ++depth_;
    answer.refines = Attempt(decide);
    patience_ = answer.refines ? patience : patience_ - (guessing_ ? 0 : 1);
    --depth_;
    answer.used = std::exchange(used_, outer);
    answers_[key] = answer;
  }
  used_ = used_ | answer.used;
  return answer.refines;
}

bool Matcher::Refines(Term source, Term target, Facts& facts) {
  if (source == target) return true;
  if (source.sort() != target.sort()) return false;
  source = facts.Simplify(source);
  target = facts.Simplify(target);
  if (IsSameValue(source, target) || source.Is(Kind::kPoison)) return true;
  return Remembered(source, target, facts,
                    [&] { return Match(source, target, facts); });
}

bool Matcher::ArrayRefines(Term source, Term target, Facts& facts) {
  return Remembered(source, target, facts, [&] {
    Graph& graph = facts.graph();
    const TermSpan shape = ShapeOf(source);
    if (!facts.Implies(AllEqual(graph, shape, ShapeOf(target)))) return false;
    const Terms index = FreshIndex(graph, shape.size());
    const auto element = [&](Term array) {
      const LambdaView view(array);
      return Substitute(view.element, view.index, index);
    };
    return Refines(element(source), element(target),
                   facts.With(AllInRange(graph, index, shape)));
  });
}

bool Matcher::RefinesByCases(Term condition, Term source, Term target,
                             Facts& facts) {
  for (const bool holds : {true, false}) {
    const Term assumed = holds ? condition : Not(condition);
    if (!Attempt([&] {
          return Refines(Branch(source, condition, holds),
                         Branch(target, condition, holds),
                         facts.With(assumed)) ||
                 Proves(facts, Not(assumed));
        })) {
      return false;
    }
  }
  return true;
}

bool Matcher::Match(Term source, Term target, Facts& facts) {
  source = AsChoice(source, target);
  target = AsChoice(target, source);
  const Term alike = WithDataOf(source, target, [&](Term a, Term b) {
    return Guess([&] { return Refines(a, b, facts); });
  });
  if (alike != source &&
      Attempt([&] { return Refines(alike, target, facts); })) {
    return true;
  }
  for (Term side : {target, source}) {
    if (side.Is(Kind::kIte))
      return RefinesByCases(side[0], source, target, facts);
  }
  if (IsExpandable(source) || IsExpandable(target)) {
    if (MatchWholeArrays(source, target, facts)) return true;
    return Refines(IsExpandable(source) ? Expand(source) : source,
                   IsExpandable(target) ? Expand(target) : target, facts);
  }
  if (Attempt([&] { return MatchAlike(source, target, facts); })) return true;
  if (source.kind() != target.kind() || source.Is(Kind::kConstant)) {
    Suspects(facts, facts.graph().Bool(true));
  }
  for (const auto rule :
       {MatchAsIntegers, MatchByScalarLaws, MatchExpansions, MatchReductions,
        MatchByCases, MatchExpandedIndices, MatchAsPolynomials,
        MatchByUnrolling, MatchByFloatLaws, MatchWithEitherZero,
        MatchWithKnownBits, MatchWithoutPoison, MatchBySolver}) {
    if (gave_up_) break;
    if (Attempt([&] { return rule(*this, source, target, facts); }))
      return true;
  }
  return false;
}

bool Matcher::MatchAlike(Term source, Term target, Facts& facts) {
  if (source.kind() != target.kind()) return false;
  switch (source.kind()) {
    case Kind::kRead:
      return MatchReads(source, target, facts);
    case Kind::kOp:
      return MatchOps(source, target, facts);
    case Kind::kFold:
      return MatchFolds(source, target, facts);
    default:
      return false;
  }
}

// An intermediate array that is read in many places is compared only once, also
// if the other program has it in another shape, or only as a few ops on arrays.
// Otherwise each layer of a network would multiply the cost of those before.
bool Matcher::MatchWholeArrays(Term source, Term target, Facts& facts) {
  Graph& graph = facts.graph();
  const Term since_base = All(graph, facts.Conditions(&base_));
  const auto is_local = [&](Term array) {
    return absl::c_any_of(array.variables(), [&](Term variable) {
      return variable.sort().IsValue() ||
             (since_base.Mentions(variable) && !base_.MentionsAny({variable}));
    });
  };
  for (const bool from_source : {true, false}) {
    const Term anchor = from_source ? source : target;
    if (!IsExpandable(anchor)) continue;
    const Term own = anchor[0];
    const Term other =
        ArrayBeside(anchor, from_source ? target : source, facts);
    if (other == own) return true;
    if (!other || is_local(own) || is_local(other) ||
        !facts.Implies(AllInRange(graph, IndexOf(anchor), ShapeOf(own)))) {
      continue;
    }
    const size_t suspects = suspects_.size();
    const bool refines = from_source ? ArrayRefines(own, other, base_)
                                     : ArrayRefines(other, own, base_);
    // They would name an element of these arrays, not one of the result.
    suspects_.resize(suspects);
    return refines;
  }
  return false;
}

bool Matcher::SameIndex(Term source, Term target, Facts& facts) {
  const Term same = AllEqual(facts.graph(), IndexOf(source), IndexOf(target));
  if (Proves(facts, same)) return true;
  Suspects(facts, Not(same));
  return false;
}

bool Matcher::MatchReads(Term source, Term target, Facts& facts) {
  if (source[0] == target[0]) return SameIndex(source, target, facts);
  return source[0].Is(Kind::kFinalState) && target[0].Is(Kind::kFinalState) &&
         SameIndex(source, target, facts) &&
         MatchFinalStates(source[0], target[0], facts);
}

bool Matcher::MatchOps(Term source, Term target, Facts& facts) {
  const ScalarOperation before = OperationOf(source);
  const ScalarOperation after = OperationOf(target);
  if (before.op != after.op || before.detail != after.detail ||
      source.operands().size() != target.operands().size() ||
      (after.flags & ~before.flags & kPoisonFlags) != 0) {
    return false;
  }
  const auto operands_refine = [&](bool swapped) {
    for (size_t i = 0; i < source.operands().size(); ++i) {
      const Term other = target[swapped && i < 2 ? 1 - i : i];
      const bool by_bits = (before.flags & kSeesNanBits) != 0 &&
                           i + 1 == source.operands().size();
      if (!(by_bits ? RefinesBitForBit(*this, source[i], other, facts)
                    : Refines(source[i], other, facts))) {
        return false;
      }
    }
    return true;
  };
  const bool commutes = IsCommutative(before.op) || before.op == ScalarOp::kFma;
  // Trying an accumulator against a deep term would take long to fail.
  const bool crossed = commutes &&
                       source[0].MentionsState() != target[0].MentionsState() &&
                       source[0].MentionsState() == target[1].MentionsState();
  return Attempt([&] { return operands_refine(crossed); }) ||
         (commutes && operands_refine(!crossed));
}

bool Matcher::MatchFolds(Term source, Term target, Facts& facts) {
  const FoldView before(source);
  const FoldView after(target);
  if (!facts.Implies(Equal(before.count, after.count))) return false;
  const Terms shared = {facts.graph().Variable(),
                        facts.graph().Variable(source.sort())};
  const auto step = [&](const FoldView& fold) {
    return Substitute(fold.step, {fold.counter, fold.accumulator}, shared);
  };
  return Refines(step(before), step(after),
                 facts.With(InRange(shared[0], before.count))) &&
         Refines(before.initial, after.initial, facts);
}

// By induction: if the states correspond before a step, they do after it.
bool Matcher::MatchFinalStates(Term source, Term target, Facts& facts) {
  const RecurrenceView before(Freshen(source[0]));
  const RecurrenceView after(target[0]);
  const size_t states = before.states.size();
  if (states != after.states.size() ||
      !Proves(facts, Equal(before.count, after.count))) {
    return false;
  }
  Facts& inside = facts.With(InRange(before.counter, before.count));
  std::vector<int64_t> partner(states);
  std::iota(partner.begin(), partner.end(), 0);
  const auto correspond = [&] {
    Terms variables = {after.counter};
    Terms values = {before.counter};
    for (size_t i = 0; i < states; ++i) {
      if (!ArrayRefines(before.initial[i], after.initial[partner[i]], facts)) {
        return false;
      }
      variables.push_back(after.states[partner[i]]);
      values.push_back(before.states[i]);
    }
    for (size_t i = 0; i < states; ++i) {
      const Term step = Substitute(after.steps[partner[i]], variables, values);
      if (!ArrayRefines(before.steps[i], step, inside)) return false;
    }
    return true;
  };
  do {
    if (partner[source.value()] == target.value() && Attempt(correspond)) {
      return true;
    }
  } while (states <= kMostStatesToPermute && absl::c_next_permutation(partner));
  return false;
}

}  // namespace tileproof::prover
