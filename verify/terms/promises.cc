#include "verify/terms/promises.h"

#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

Term Stripped(Term value, TermMap<Term>& known) {
  if (!value.node().makes_poison ||
      !(value.Is(Kind::kOp) || value.Is(Kind::kIte))) {
    return value;
  }
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Terms operands;
  for (Term operand : value.operands()) {
    operands.push_back(Stripped(operand, known));
  }
  if (value.Is(Kind::kIte)) return known[value] = Rebuild(value, operands);
  ScalarOperation operation = OperationOf(value);
  operation.flags &= ~(kNoSignedWrap | kNoUnsignedWrap | kNoNans | kNoInfs);
  return known[value] = Compute(operation, value.sort(), operands);
}

}  // namespace

Term WithoutPromises(Term value) {
  TermMap<Term> known;
  return Stripped(value, known);
}

}  // namespace tileproof::prover
