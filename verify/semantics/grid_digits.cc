#include "verify/semantics/grid_digits.h"

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kMostDigits = 12;

// A loop runs as often for max(n, 0) as for n.
Term WithoutClamp(Term count) {
  const Term zero = count.graph().Int(0);
  for (const auto& [atom, scale] : Polynomial(count).summands) {
    if (!atom.Is(Kind::kNegativePart)) continue;
    for (Term inner : {atom[0], -atom[0]}) {
      if (count == Max(inner, zero)) return inner;
    }
  }
  return count;
}

bool HasProduct(Term count) {
  return absl::c_any_of(Polynomial(WithoutClamp(count)).summands,
                        [](auto x) { return x.monomial.Is(Kind::kProduct); });
}

// What the body computes from its variables alone. It only suggests radices.
Terms IndicesOf(Executor& executor, mlir::Block& body) {
  Terms indices;
  mlir::Operation* const loop = executor.op();
  const Executor::Mark before = executor.MarkState();
  llvm::DenseSet<mlir::Value> computed;
  // Any other value of the body may be bound from an earlier run of it.
  const auto is_current = [&](mlir::Value x) {
    return x.getParentBlock() != &body || computed.contains(x) ||
           (mlir::isa<mlir::BlockArgument>(x) && x.getType().isIndex());
  };
  for (mlir::Operation& op : body.without_terminator()) {
    if (op.getNumRegions() == 0 && op.getNumResults() > 0 &&
        mlir::isMemoryEffectFree(&op) &&
        llvm::all_of(op.getResultTypes(), llvm::IsaPred<mlir::IndexType>) &&
        llvm::all_of(op.getOperands(), is_current) &&
        executor.RunOp(&op).ok()) {
      for (mlir::Value x : op.getResults()) {
        computed.insert(x);
        indices.push_back(executor.TermOf(x));
      }
    }
  }
  executor.Rewind(before);
  executor.Blame(loop);
  return indices;
}

}  // namespace

GridDigits::GridDigits(Executor& executor, mlir::Block& body, TermSpan counts,
                       absl::FunctionRef<void(TermSpan)> bind)
    : digits_(FreshIndex(executor.graph(), counts.size())),
      counts_(counts.begin(), counts.end()),
      counters_(digits_),
      values_(digits_) {
  if (absl::c_none_of(counts, HasProduct)) return;
  Terms indices;
  {
    const Executor::Scope each_iteration(executor, counters_, counts);
    bind(counters_);
    indices = IndicesOf(executor, body);
  }
  for (size_t i = 0; i < digits_.size() && digits_.size() < kMostDigits;) {
    if (!Split(i, indices, executor.facts())) ++i;
  }
}

bool GridDigits::Split(size_t digit, TermSpan indices, Facts& outside) {
  Graph& graph = outside.graph();
  const Term whole = digits_[digit];
  const Term count = WithoutClamp(counts_[digit]);
  Facts& inside = outside.With(AllInRange(graph, digits_, counts_));
  Term radix;
  for (Term index : indices) {
    if (radix || !Substitute(index, counters_, values_).Mentions(whole))
      continue;
    Walk(inside.Simplify(Substitute(index, counters_, values_)), [&](Term x) {
      // Two negative factors would give a count, and no digits.
      if (!radix && x.Is(Kind::kDiv) && x[0] == whole &&
          absl::c_all_of(x[1].variables(),
                         [&](Term v) { return count.Mentions(v); }) &&
          DivideExactly(count, x[1]).remainder.IsConstant(0) &&
          outside.Implies(NonNegative(x[1]))) {
        radix = x[1];
      }
      return !radix && x.Mentions(whole);
    });
  }
  if (!radix || radix == count) return false;
  const Term high = digits_[digit] = graph.Variable();
  const Term low = graph.Variable();
  counts_[digit] = DivideExactly(count, radix).quotient;
  digits_.insert(digits_.begin() + digit + 1, low);
  counts_.insert(counts_.begin() + digit + 1, radix);
  for (Term& value : values_) {
    value = Substitute(value, {whole}, {high * radix + low});
  }
  return true;
}

Terms GridDigits::CountersAt(TermSpan point) const {
  Terms counters;
  for (Term value : values_) {
    counters.push_back(Substitute(value, digits_, point));
  }
  return counters;
}

}  // namespace tileproof::prover
