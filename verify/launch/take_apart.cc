#include <optional>

#include "absl/algorithm/container.h"
#include "verify/launch/sums.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"

namespace tileproof::launch {
namespace {

using prover::FoldView;
using prover::Kind;
using prover::ScalarOp;

// Each takes +0 to +0.
bool IsConversion(Term term) {
  using enum ScalarOp;
  return term.Is(Kind::kOp) && llvm::is_contained({kResizeF, kResizeS, kResizeU,
                                                   kSignedToF, kUnsignedToF},
                                                  OperationOf(term).op);
}

bool IsProduct(Term term) {
  return IsOp(term, ScalarOp::kMulF) || IsOp(term, ScalarOp::kMul);
}

bool IsPositiveZero(Term term) {
  return term.Is(Kind::kConstant) &&
         (term.sort().IsFloat() ? FloatValue(term).isPosZero()
                                : term.value() == 0);
}

// Where a mask makes the term +0. Both factors must be, as 0 * inf is NaN.
Term WhereZero(Term term) {
  if (term.Is(Kind::kIte)) {
    return Ite(term[0], WhereZero(term[1]), WhereZero(term[2]));
  }
  if (IsConversion(term)) return WhereZero(term[0]);
  if (IsProduct(term)) return And(WhereZero(term[0]), WhereZero(term[1]));
  return term.graph().Bool(IsPositiveZero(term));
}

// The condition of a choice between two factors that are both read, as between
// a prologue's tile and a loop's. Null if there is none.
Term FindChoice(Term term) {
  if (term.Is(Kind::kIte)) {
    if (term[1].AsConstant()) return FindChoice(term[2]);
    return term[2].AsConstant() ? FindChoice(term[1]) : term[0];
  }
  if (!IsConversion(term) && !IsProduct(term)) return {};
  for (Term operand : term.operands()) {
    if (const Term choice = FindChoice(operand)) return choice;
  }
  return {};
}

// The term where `condition` holds or not, as far as FindChoice looks.
Term Choose(Term term, Term condition, bool holds) {
  if (term.Is(Kind::kIte) && term[0] == condition) {
    return Choose(term[holds ? 1 : 2], condition, holds);
  }
  if (!term.Is(Kind::kIte) && !IsConversion(term) && !IsProduct(term))
    return term;
  return MapOperands(term, [&](Term x) {
    return x.sort().IsValue() ? Choose(x, condition, holds) : x;
  });
}

// Of alternatives, those that imply no other.
Term Weakest(Term condition, Facts& facts) {
  if (!condition.Is(Kind::kOr)) return condition;
  for (Term alternative : condition.operands()) {
    if (facts.With(condition).Implies(alternative)) return alternative;
  }
  return condition;
}

class Separation {
 public:
  Separation(ScalarOp op, Term neutral, bool is_source)
      : op_(op), neutral_(neutral), is_source_(is_source) {}

  Sum Run(Term term, Facts& facts) && {
    outside_ = &facts;
    Add(term, Domain(facts));
    return std::move(sum_);
  }

 private:
  bool IsSum() const { return op_ == ScalarOp::kAddF || op_ == ScalarOp::kAdd; }

  bool IsPlain(Term term, ScalarOp op) const {
    return IsOp(term, op) && (is_source_ || (OperationOf(term).flags &
                                             prover::kPoisonFlags) == 0);
  }

  bool IsFused(Term term) const {
    return op_ == ScalarOp::kAddF && IsPlain(term, ScalarOp::kFma);
  }

  // Whether `step` is `accumulator`, once, combined with other operands.
  bool Extends(Term step, Term accumulator) const {
    if (step == accumulator) return true;
    if (step.Is(Kind::kIte)) {
      return !step[0].Mentions(accumulator) && Extends(step[1], accumulator) &&
             Extends(step[2], accumulator);
    }
    Terms operands;
    if (step.Is(Kind::kFold) && IsReduction(step)) {
      operands = {FoldView(step).initial};
    } else if (IsPlain(step, op_)) {
      operands = {step[0], step[1]};
    } else if (IsFused(step)) {
      operands = {step[2]};
    }
    const auto mentions = [&](Term x) { return x.Mentions(accumulator); };
    const auto* carrier = absl::c_find_if(operands, mentions);
    return absl::c_count_if(step.operands(), mentions) == 1 &&
           carrier != operands.end() && Extends(*carrier, accumulator);
  }

  bool IsReduction(Term fold) const {
    return Extends(FoldView(fold).step, FoldView(fold).accumulator);
  }

  bool IsIdle(Term term) const {
    return IsSameValue(term, neutral_) || (IsSum() && IsPositiveZero(term));
  }

  // Whether it is what one iteration contributes, though it uses the op itself.
  // An operand that is the same in all of them would be hard to pair alone.
  bool IsOneStep(Term term, const Domain& domain) const {
    const auto is_fixed = [&](Term operand) {
      return !operand.MentionsAny(domain.variables());
    };
    return term.MentionsAny(domain.variables()) &&
           !term.MentionsAny(accumulators_) &&
           absl::c_none_of(term.operands(),
                           [](Term x) { return x.Is(Kind::kFold); }) &&
           absl::c_any_of(term.operands(), is_fixed);
  }

  void AddWhere(Term condition, Term term, const Domain& domain) {
    if (domain.facts().Implies(Not(condition))) return;
    const Domain part = domain.Where(condition);
    Add(part.facts().Simplify(term), part);
  }

  void Add(Term term, const Domain& domain) {
    if (absl::c_linear_search(accumulators_, term)) return;
    if (IsIdle(term)) {
      const bool is_zero = !IsSameValue(term, neutral_);
      sum_.adds_zero |= is_zero;
      sum_.always_adds_zero |= is_zero && &domain.facts() == outside_;
    } else if (IsPlain(term, op_) && !IsOneStep(term, domain)) {
      for (Term operand : term.operands()) Add(operand, domain);
    } else if (IsFused(term)) {
      sum_.fuses = true;
      Add(Compute({ScalarOp::kMulF}, {term[0], term[1]}), domain);
      Add(term[2], domain);
    } else if (term.Is(Kind::kFold) && IsReduction(term)) {
      AddLoop(Freshen(term), domain);
    } else if (term.Is(Kind::kIte) && (IsIdle(term[1]) || IsIdle(term[2]))) {
      AddByCases(term[0], term, domain);
    } else if (const Term choice = FindChoice(term)) {
      AddByCases(choice, term, domain);
    } else {
      AddOperand(term, domain);
    }
  }

  void AddByCases(Term condition, Term term, const Domain& domain) {
    const Term then = Choose(term, condition, true);
    const Term otherwise = Choose(term, condition, false);
    // A first iteration may turn out to be like the others.
    if (condition.Is(Kind::kZero) && !IsIdle(otherwise)) {
      Facts& first = domain.facts().With(condition);
      if (first.Simplify(then) == first.Simplify(otherwise)) {
        return Add(domain.facts().Simplify(otherwise), domain);
      }
    }
    AddWhere(condition, then, domain);
    AddWhere(Not(condition), otherwise, domain);
  }

  void AddLoop(Term loop, const Domain& domain) {
    const FoldView fold(loop);
    Add(fold.initial, domain);
    accumulators_.push_back(fold.accumulator);
    const Domain inside = domain.Over(fold.counter, fold.count);
    Add(inside.facts().Simplify(fold.step), inside);
  }

  void AddOperand(Term term, Domain domain) {
    if (const Term zero = WhereZero(term); IsSum() && !zero.IsFalse()) {
      sum_.adds_zero |= term.sort().IsFloat();
      domain = domain.Where(Weakest(Not(zero), domain.facts()));
    }
    if (domain.facts().IsKnownEmpty()) return;
    sum_.parts.push_back({domain, domain.facts().Simplify(term)});
  }

  ScalarOp op_;
  Term neutral_;
  bool is_source_;
  Facts* outside_ = nullptr;
  Terms accumulators_;
  Sum sum_;
};

}  // namespace

std::optional<ScalarOp> CombinerOf(Term term) {
  if (term.Is(Kind::kFold)) return CombinerOf(FoldView(term).step);
  if (term.Is(Kind::kIte)) {
    const std::optional<ScalarOp> then = CombinerOf(term[1]);
    return then ? then : CombinerOf(term[2]);
  }
  if (!term.Is(Kind::kOp)) return std::nullopt;
  const ScalarOp op = OperationOf(term).op;
  if (op == ScalarOp::kFma) return ScalarOp::kAddF;
  const bool regroups =
      IsAssociative(op) || op == ScalarOp::kAddF || op == ScalarOp::kMulF;
  if (regroups && NeutralElement(term.graph(), op, term.sort())) return op;
  return std::nullopt;
}

Sum TakeApart(Term term, ScalarOp op, bool is_source, Facts& facts) {
  return Separation(op, NeutralElement(term.graph(), op, term.sort()),
                    is_source)
      .Run(term, facts);
}

}  // namespace tileproof::launch
