#include "verify/proof/excuses.h"

#include "absl/algorithm/container.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "verify/equality/matcher.h"
#include "verify/proof/assumptions.h"
#include "verify/proof/iterations.h"
#include "verify/terms/condition.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kPatience = 24;

// Values that the source needs not to be poison wherever `obligation` holds.
Terms SteeringValues(const Execution& source, const Obligation& obligation) {
  Graph& graph = obligation.facts->graph();
  Terms steering;
  for (const Obligation& own : source.obligations) {
    if (!RulesOutPoison(own) || own.not_poison.MentionsState()) continue;
    const Terms variables = VariablesOf(own.counters);
    const Term premise = All(graph, own.facts->Conditions(own.outermost));
    for (const Terms& values :
         GuessIterations(own.counters, own.not_poison, obligation.counters,
                         obligation.not_poison)) {
      if (obligation.facts->Implies(Substitute(premise, variables, values))) {
        steering.push_back(Substitute(own.not_poison, variables, values));
      }
    }
  }
  return steering;
}

}  // namespace

bool RulesOutPoison(const Obligation& obligation) {
  return obligation.not_poison &&
         !mlir::isa<mlir::arith::SelectOp, mlir::vector::CreateMaskOp,
                    mlir::vector::ExtractOp, mlir::vector::InsertOp,
                    mlir::vector::ExtractElementOp,
                    mlir::vector::InsertElementOp>(obligation.op);
}

bool SourceLeavesOpenToo(Solver& solver, const Execution& source,
                         const Obligation& obligation, Term part) {
  const auto is_alike = [&](const Obligation& own) {
    return !own.assumable && own.condition && own.what == obligation.what;
  };
  if (!is_alike(obligation) || absl::c_none_of(source.obligations, is_alike))
    return false;
  Execution strict = source;
  for (Obligation& own : strict.obligations) own.assumable |= is_alike(own);
  return Assumptions(solver, strict)
      .Prove(*obligation.facts, part, obligation.counters);
}

bool SourceSteersByItToo(Solver& solver, const Execution& source,
                         const Obligation& obligation) {
  if (!obligation.not_poison) return false;
  Facts& facts = *obligation.facts;
  const Terms sound = SteeringValues(source, obligation);
  bool is_safe = true;
  Walk(obligation.not_poison, [&](Term value) {
    if (!is_safe || !value.MayBePoison() ||
        absl::c_any_of(sound, [&](Term own) {
          return Matcher(solver, *source.facts, {}, kPatience)
              .Refines(own, value, facts);
        })) {
      return false;
    }
    // A cast only passes poison on.
    is_safe =
        (IsOp(value, ScalarOp::kResizeS) || IsOp(value, ScalarOp::kResizeU)) &&
        OperationOf(value).flags == 0;
    return is_safe;
  });
  return is_safe;
}

}  // namespace tileproof::prover
