#include "verify/equality/reductions.h"

#include <optional>

#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

// The binary op that computes the term's value last, through loops and choices.
// Its flags are cleared unless it is `certain` to run.
std::optional<ScalarOperation> CombinerOf(Term term, bool certain,
                                          Facts& facts) {
  if (term.Is(Kind::kFold)) {
    const FoldView fold(term);
    return CombinerOf(fold.step, certain && facts.Implies(Positive(fold.count)),
                      facts);
  }
  if (IsExpandable(term)) return CombinerOf(Expand(term), certain, facts);
  if (term.Is(Kind::kIte)) {
    const auto then = CombinerOf(term[1], false, facts);
    return then ? then : CombinerOf(term[2], false, facts);
  }
  if (!term.Is(Kind::kOp) || term.operands().size() != 2) return std::nullopt;
  return ScalarOperation{OperationOf(term).op,
                         certain ? OperationOf(term).flags : 0};
}

}  // namespace

bool MatchReductions(Matcher& matcher, Term source, Term target, Facts& facts) {
  // The target's flags permit nothing.
  const ScalarOperation combiner =
      CombinerOf(source, true, facts)
          .value_or(CombinerOf(target, false, facts)
                        .value_or(ScalarOperation{ScalarOp::kOpaque}));
  return matcher.Attempt([&] {
    return MatchInOrder(matcher, source, target, combiner, facts);
  }) || MatchRegrouped(matcher, source, target, combiner, facts);
}

}  // namespace tileproof::prover
