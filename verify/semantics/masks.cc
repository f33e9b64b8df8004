#include "verify/semantics/masks.h"

#include <cstdint>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kMostLanes = 4096;

// Null if the lane may be poison.
Term IsSet(Term mask, TermSpan lane) {
  Term value = Read(mask, lane);
  while (IsExpandable(value)) value = Expand(value);
  return value.MayBePoison() ? Term() : AsCondition(value);
}

// Whether the mask has no case for a lane, nor a table.
bool IsPlain(Term mask) {
  const Term element = LambdaView(mask).element;
  bool plain = true;
  Walk(element, [&](Term term) {
    plain &= !term.Is(Kind::kZero) && !term.Is(Kind::kLambda) &&
             !term.Is(Kind::kTable);
    return plain;
  });
  return plain;
}

// What the first lane needs, and the bounds that tighten along each dimension.
Term GuessBox(Term mask, TermSpan lane) {
  Graph& graph = mask.graph();
  const TermSpan shape = ShapeOf(mask);
  const Terms origin(shape.size(), graph.Int(0));
  const Term first = IsSet(mask, origin);
  if (!first) return {};
  Terms common = Conjuncts(first);
  Terms bounds;
  for (size_t d = 0; d < shape.size(); ++d) {
    Terms at = origin;
    for (int64_t k = 1; k < shape[d].value(); ++k) {
      at[d] = graph.Int(k);
      const Term set = IsSet(mask, at);
      if (!set) return {};
      if (set.IsFalse()) {
        bounds.push_back(Less(lane[d], at[d]));
        break;
      }
      for (Term part : k == 1 ? Conjuncts(set) : Terms()) {
        if (!part.Is(Kind::kNonNegative) ||
            absl::c_linear_search(Conjuncts(first), part)) {
          continue;
        }
        bounds.push_back(NonNegative(part[0] + 1 - lane[d]));
        llvm::erase(common, NonNegative(part[0] + 1));
      }
    }
  }
  return And(All(graph, common), All(graph, bounds));
}

// Whether the two agree on all lanes that start with `at`.
bool Agree(Term mask, Term box, TermSpan lane, Terms& at, Facts& nothing) {
  if (at.size() == lane.size()) {
    const Term set = IsSet(mask, at);
    const Term guess = Substitute(box, lane, at);
    return set && (set == guess || (nothing.With(set).Implies(guess) &&
                                    nothing.With(guess).Implies(set)));
  }
  for (int64_t k = 0; k < ShapeOf(mask)[at.size()].value(); ++k) {
    at.push_back(mask.graph().Int(k));
    if (!Agree(mask, box, lane, at, nothing)) return false;
    at.pop_back();
  }
  return true;
}

}  // namespace

Term LanesOf(Executor& executor, mlir::Value vector) {
  const Term mask = executor.TermOf(vector);
  const auto type = mlir::cast<mlir::VectorType>(vector.getType());
  if (mask.sort() != Sort::Bits(1) || type.getNumElements() > kMostLanes ||
      IsPlain(mask) || !absl::c_all_of(ShapeOf(mask), [](Term size) {
        return size.Is(Kind::kConstant);
      })) {
    return mask;
  }
  const Terms lane = FreshIndex(executor.graph(), type.getRank());
  const Term box = GuessBox(mask, lane);
  // The value outlives the facts that hold here.
  Facts nothing(executor.graph());
  Terms at;
  if (!box || !Agree(mask, box, lane, at, nothing)) return mask;
  executor.Bind(vector, Lambda(lane, ShapeOf(mask), FromCondition(box)));
  return executor.TermOf(vector);
}

}  // namespace tileproof::prover
