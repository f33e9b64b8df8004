#include "verify/equality/matcher.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/equality/reductions.h"
#include "verify/equality/rules.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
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
  return Ite(AsCondition(term[0]), term[1], term[2]);
}

Term Branch(Term term, Term condition, bool holds) {
  if (!term.Is(Kind::kIte) || term[0] != condition) return term;
  return term[holds ? 1 : 2];
}

}  // namespace

Matcher::Matcher(Solver& solver, Facts& base, Allowances allowed,
                 int64_t patience)
    : solver_(solver), base_(base), allowed_(allowed), patience_(patience) {}

bool Matcher::Proves(Facts& facts, Term condition) {
  return guessing_ || gave_up_ ? facts.Implies(condition)
                               : solver_.Proves(facts, condition);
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
  if ((flags & FlagThatPermits(allowance)) != 0) return true;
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
  for (const auto rule : {MatchAsIntegers, MatchByScalarLaws, MatchReductions,
                          MatchByCases, MatchAsPolynomials, MatchByUnrolling,
                          MatchByFloatLaws, MatchBySolver}) {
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

// An intermediate array that is read in many places is compared only once.
bool Matcher::MatchWholeArrays(Term source, Term target, Facts& facts) {
  if (!IsExpandable(source) || !IsExpandable(target)) return false;
  Graph& graph = facts.graph();
  if (!facts.Implies(AllEqual(graph, IndexOf(source), IndexOf(target)))) {
    return false;
  }
  if (source[0] == target[0]) return true;
  const Term since_base = All(graph, facts.Conditions(&base_));
  const auto is_local = [&](Term variable) {
    return variable.sort().IsValue() ||
           (since_base.Mentions(variable) && !base_.MentionsAny({variable}));
  };
  if (absl::c_any_of(source[0].variables(), is_local) ||
      absl::c_any_of(target[0].variables(), is_local) ||
      !facts.Implies(AllInRange(graph, IndexOf(source), ShapeOf(source[0])))) {
    return false;
  }
  const size_t suspects = suspects_.size();
  const bool refines = ArrayRefines(source[0], target[0], base_);
  // They would name an element of these arrays, not one of the result.
  suspects_.resize(suspects);
  return refines;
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
  return Attempt([&] { return operands_refine(false); }) ||
         (commutes && operands_refine(true));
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
