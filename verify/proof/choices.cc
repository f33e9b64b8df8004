#include "verify/proof/choices.h"

#include <variant>

#include "absl/functional/function_ref.h"
#include "verify/terms/functions.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

using Rule = absl::FunctionRef<Term(Term)>;

Term Rewritten(Term term, Rule rule, TermMap<Term>& known) {
  if (auto found = known.find(term); found != known.end()) return found->second;
  const Term result = rule(MapOperands(
      term, [&](Term part) { return Rewritten(part, rule, known); }));
  return known[term] = result;
}

// Applies `rule` to each term of each output, operands first.
FunctionRun Rewritten(FunctionRun run, Rule rule) {
  TermMap<Term> known;
  for (Datum& result : run.execution.results) {
    if (Term* term = std::get_if<Term>(&result))
      *term = Rewritten(*term, rule, known);
  }
  for (Buffer& buffer : run.execution.buffers) {
    buffer.contents = Rewritten(buffer.contents, rule, known);
  }
  return run;
}

}  // namespace

FunctionRun WithOpaqueReordering(const FunctionRun& run) {
  return Rewritten(run, [](Term term) {
    const bool adds = IsOp(term, ScalarOp::kAddF);
    if (!adds && !IsOp(term, ScalarOp::kMulF)) return term;
    const int64_t flags = OperationOf(term).flags;
    if ((flags & kMayReassociate) == 0) return term;
    return Compute(
        {ScalarOp::kOpaque, flags,
         term.graph().NameNumber(adds ? "unordered sum" : "unordered product")},
        term.operands());
  });
}

FunctionRun WithNearestConstants(const FunctionRun& source,
                                 const FunctionRun& target) {
  TermMap<bool> kept;
  Rewritten(target, [&](Term term) {
    kept[term] = true;
    return term;
  });
  return Rewritten(source, [&](Term term) {
    const Term nearest = kept.contains(term) ? Term() : NearestValue(term);
    return nearest ? nearest : term;
  });
}

}  // namespace tileproof::prover
