#include "verify/equality/by_data.h"

#include "absl/algorithm/container.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// None of these binds a variable.
bool IsIndexArithmetic(Term term, Term root) {
  return term.node().reads_data && !term.Is(Kind::kAsInt) &&
         (!term.sort().IsValue() || term.Is(Kind::kIte) ||
          term.Is(Kind::kFromInt) || (term == root && term.Is(Kind::kRead)));
}

Terms DataOf(Term root) {
  Terms data;
  Walk(root, [&](Term term) {
    if (term.Is(Kind::kAsInt)) data.push_back(term);
    return IsIndexArithmetic(term, root);
  });
  return data;
}

Term Replace(Term term, Term root, TermMap<Term>& replaced) {
  if (auto known = replaced.find(term); known != replaced.end()) {
    return known->second;
  }
  if (!IsIndexArithmetic(term, root)) return term;
  const Term result = MapOperands(
      term, [&](Term operand) { return Replace(operand, root, replaced); });
  return replaced[term] = result;
}

}  // namespace

Term WithDataOf(Term source, Term target,
                absl::FunctionRef<bool(Term, Term)> refines) {
  if (!IsIndexArithmetic(source, source)) return source;
  const Terms theirs = DataOf(target);
  TermMap<Term> replaced;
  for (Term own : DataOf(source)) {
    if (absl::c_linear_search(theirs, own)) continue;
    const Term* partner = absl::c_find_if(
        theirs, [&](Term other) { return refines(own[0], other[0]); });
    if (partner != theirs.end()) replaced[own] = *partner;
  }
  return replaced.empty() ? source : Replace(source, source, replaced);
}

}  // namespace tileproof::prover
