#include <cstdint>
#include <optional>

#include "absl/algorithm/container.h"
#include "verify/equality/rules.h"
#include "verify/equality/samples.h"
#include "verify/terms/functions.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kMostOps = 64;

// Whether Z3 needs thousands of gates for it.
bool IsCostly(Term term) {
  using enum ScalarOp;
  if (!term.Is(Kind::kOp) || term.sort().width <= 8) return false;
  const ScalarOp op = OperationOf(term).op;
  return absl::c_linear_search(
      std::initializer_list<ScalarOp>{
          kMul, kDivS, kDivU, kRemS, kRemU, kCeilDivS, kCeilDivU, kFloorDivS,
          kAddF, kSubF, kMulF, kDivF, kFma, kSignedToF, kUnsignedToF},
      op);
}

// Z3 spends seconds in vain on more than a little float arithmetic.
bool IsHopeless(Term root) {
  constexpr int kMostBits = 64;
  int bits = 0;
  Walk(root, [&](Term term) {
    if (term.sort().IsFloat() && IsCostly(term)) {
      const bool multiplies = !IsOp(term, ScalarOp::kAddF) &&
                              !IsOp(term, ScalarOp::kSubF) &&
                              term.operands().size() > 1 &&
                              !term[0].AsConstant() && !term[1].AsConstant();
      bits += term.sort().width * (multiplies ? 4 : 1);
    }
    return Solver::IsInterpreted(term);
  });
  return bits > kMostBits;
}

// One question to Z3: about all the ops that it knows, or about the cheap ones.
class Question {
 public:
  Question(Matcher& matcher, Facts& facts, bool hides_costly)
      : matcher_(matcher), facts_(facts), hides_costly_(hides_costly) {}

  bool Ask(Term source, Term target) {
    const std::optional<Terms> before = Leaves(source), after = Leaves(target);
    if (!before || !after ||
        (hides_costly_ && absl::c_none_of(*before, IsCostly) &&
         absl::c_none_of(*after, IsCostly))) {
      return false;
    }
    // Every op is monotone, so a leaf may give way to one that refines it.
    TermMap<Term> paired;
    for (Term leaf : *before) {
      const Term* partner = absl::c_find(*after, leaf);
      if (partner == after->end()) {
        partner = absl::c_find_if(*after, [&](Term candidate) {
          return (leaf != source || candidate != target) &&
                 Refines(leaf, candidate);
        });
      }
      paired[leaf] = Hidden(partner == after->end() ? leaf : *partner);
    }
    TermMap<Term> own;
    for (Term leaf : *after) own[leaf] = Hidden(leaf);
    source = ReplaceLeaves(source, paired);
    target = ReplaceLeaves(target, own);
    return source == target ||
           (!IsHopeless(source) && !IsHopeless(target) &&
            !DiffersOnASample(source, target) &&
            matcher_.solver().ProvesRefinement(source, target));
  }

 private:
  bool IsHidden(Term term) const { return hides_costly_ && IsCostly(term); }

  // The values that the ops of `root` start from. None if there are too many
  // ops.
  std::optional<Terms> Leaves(Term root) const {
    Terms leaves;
    int ops = 0;
    Walk(root, [&](Term term) {
      if (Solver::IsInterpreted(term) && !IsHidden(term))
        return ++ops <= kMostOps;
      leaves.push_back(term);
      return false;
    });
    if (ops > kMostOps) return std::nullopt;
    return leaves;
  }

  bool Refines(Term leaf, Term candidate) {
    const auto refines = [&] {
      return matcher_.Refines(leaf, candidate, facts_);
    };
    if (!IsHidden(leaf) && !IsHidden(candidate)) return refines();
    return IsHidden(leaf) && IsOp(candidate, OperationOf(leaf).op) &&
           matcher_.Guess(refines);
  }

  Term Hidden(Term leaf) const { return IsHidden(leaf) ? Sealed(leaf) : leaf; }

  Matcher& matcher_;
  Facts& facts_;
  const bool hides_costly_;
};

}  // namespace

Term ConstantBySolver(Matcher& matcher, Term value, Facts& facts) {
  if (!value.Is(Kind::kOp) || !Solver::IsInterpreted(value) ||
      value.sort().IsFloat() || value.MayBePoison() ||
      value.node().weight >= Graph::kHeavy) {
    return {};
  }
  const Term guess = ValueOnASample(value);
  return guess && guess.AsConstant() && !DiffersOnASample(value, guess) &&
                 MatchBySolver(matcher, value, guess, facts)
             ? guess
             : Term();
}

bool MatchBySolver(Matcher& matcher, Term source, Term target, Facts& facts) {
  if (matcher.guessing() || !(source.Is(Kind::kOp) || target.Is(Kind::kOp)))
    return false;
  return absl::c_any_of(
      std::initializer_list<bool>{true, false}, [&](bool hides_costly) {
        return matcher.Attempt([&] {
          return Question(matcher, facts, hides_costly).Ask(source, target);
        });
      });
}

}  // namespace tileproof::prover
