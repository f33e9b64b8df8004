#include "verify/terms/scalar.h"

#include <cstdint>
#include <optional>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "verify/terms/algebra.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/functions.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"

namespace tileproof::prover {
namespace {

constexpr size_t kLargestTableOfCases = 32;

// The entry at `position`, as a choice between the runs of equal entries.
Term AsCases(absl::Span<const int64_t> entries, Term position) {
  Graph& graph = position.graph();
  Term entry = graph.Int(entries.empty() ? 0 : entries.back());
  for (size_t end = entries.size(); end-- > 1;) {
    if (entries[end - 1] == entries[end]) continue;
    entry =
        Ite(Less(position, graph.Int(end)), graph.Int(entries[end - 1]), entry);
  }
  return entry;
}

// Whether a value is a function of index arithmetic alone.
bool IsIndexLike(Term value) {
  if (value.sort().IsFloat()) return false;
  if (value.Is(Kind::kIte)) {
    return value.node().weight < Graph::kHeavy && IsIndexLike(value[1]) &&
           IsIndexLike(value[2]);
  }
  return value.Is(Kind::kConstant) || value.Is(Kind::kFromInt);
}

bool MakesPoison(ScalarOperation operation, TermSpan operands) {
  if ((operation.flags & kPoisonFlags) != 0) return true;
  if (operation.op != ScalarOp::kShl && operation.op != ScalarOp::kShrS &&
      operation.op != ScalarOp::kShrU) {
    return false;
  }
  const std::optional<int64_t> amount = operands[1].AsConstant();
  return !(amount >= 0 && amount < operands[1].sort().width);
}

// Keeps sizes, offsets and masks in the integers, where they can be reasoned
// about. Values that come from data stay as they are, unless they are indices.
Term LiftToIntegers(ScalarOperation operation, Sort result, TermSpan operands) {
  const auto liftable = [](Term operand) {
    return IsIndexLike(operand) ||
           (operand.sort() == Sort::Index() && !operand.MayBePoison());
  };
  if (result.IsFloat() || !absl::c_all_of(operands, liftable)) return {};
  const Term exact = ExactResult(operation, result, operands);
  return exact ? FromInt(result, exact) : Term();
}

// What x & x, x - x or x / 1 comes to, or null.
Term Trivial(ScalarOp op, Sort sort, TermSpan operands) {
  using enum ScalarOp;
  if (operands.size() != 2 || sort.IsFloat() || operands[0].sort() != sort)
    return {};
  const Term a = operands[0], b = operands[1];
  const auto is = [&](auto... any) { return ((op == any) || ...); };
  if (a == b && is(kAnd, kOr, kMinS, kMaxS, kMinU, kMaxU)) return a;
  if (a == b && is(kSub, kXor) && !a.MayBePoison())
    return a.graph().Constant(sort, 0);
  if (is(kAnd, kOr, kXor) && b == NeutralElement(a.graph(), op, sort)) return a;
  if (is(kShl, kShrS, kShrU) && b.IsConstant(0)) return a;
  return b.IsConstant(1) && is(kDivU, kCeilDivU) ? a : Term();
}

// The answer of a comparison of floats that cannot turn out otherwise, or null.
Term Foregone(ScalarOperation operation, TermSpan operands) {
  if (operation.op != ScalarOp::kCompareF ||
      (operation.flags & kPoisonFlags) != 0 || operands[0].MayBePoison() ||
      operands[1].MayBePoison()) {
    return {};
  }
  const int64_t possible =
      kFloatEqual | kFloatUnordered |
      (operands[0] == operands[1] ? 0 : kFloatGreater | kFloatLess);
  const int64_t accepted = operation.detail & possible;
  if (accepted != 0 && accepted != possible) return {};
  return FromCondition(operands[0].graph().Bool(accepted != 0));
}

// What a select between the two sides of its comparison comes to, or null.
Term SelectOfSides(Term condition, Term then, Term otherwise) {
  using enum ScalarOp;
  if (IsOp(condition, kXor) && condition[1].IsConstant(-1)) {
    return SelectOfSides(condition[0], otherwise, then);
  }
  if (IsOp(condition, kEqual) && !then.MayBePoison() &&
      absl::c_is_permutation(condition.operands(), Terms{then, otherwise})) {
    return otherwise;
  }
  const bool is_signed = IsOp(condition, kLessS);
  if (!is_signed && !IsOp(condition, kLessU)) return {};
  if (condition[0] == then && condition[1] == otherwise) {
    return Compute({is_signed ? kMinS : kMinU}, {then, otherwise});
  }
  if (condition[0] == otherwise && condition[1] == then) {
    return Compute({is_signed ? kMaxS : kMaxU}, {then, otherwise});
  }
  return {};
}

Term Select(Term condition, Term then, Term otherwise) {
  if (condition.Is(Kind::kPoison)) return then.graph().Poison(then.sort());
  if (IsIndexLike(condition)) {
    return Ite(AsCondition(condition), then, otherwise);
  }
  if (then == otherwise && !condition.MayBePoison()) return then;
  return SelectOfSides(condition, then, otherwise);
}

}  // namespace

Term Compute(ScalarOperation operation, Sort result, TermSpan operands) {
  Graph& graph = operands[0].graph();
  // As an index such an op is an atom, which only its spelling identifies.
  if ((operation.op == ScalarOp::kAnd || operation.op == ScalarOp::kOr ||
       operation.op == ScalarOp::kXor) &&
      operands[0].AsConstant() && !operands[1].AsConstant()) {
    return Compute(operation, result, {operands[1], operands[0]});
  }
  if (operation.op == ScalarOp::kSelect) {
    if (Term chosen = Select(operands[0], operands[1], operands[2])) {
      return chosen;
    }
  } else if (absl::c_any_of(operands, [](Term operand) {
               return operand.Is(Kind::kPoison);
             })) {
    return graph.Poison(result);
  } else if (Term constant = FoldConstants(operation, result, operands)) {
    return constant;
  } else if (Term value = FoldFunction(operation, result, operands)) {
    return value;
  } else if (Term same = Trivial(operation.op, result, operands)) {
    return same;
  } else if (Term answer = Foregone(operation, operands)) {
    return answer;
  } else if (Term lifted = LiftToIntegers(operation, result, operands)) {
    return lifted;
  }
  return graph.Intern({.kind = Kind::kOp,
                       .sort = result,
                       .value = static_cast<int64_t>(operation.op),
                       .operands = {operands.begin(), operands.end()},
                       .numbers = {operation.flags, operation.detail},
                       .makes_poison = MakesPoison(operation, operands)});
}

ScalarOperation OperationOf(Term term) {
  return {static_cast<ScalarOp>(term.value()), term.numbers()[0],
          term.numbers()[1]};
}

bool IsOp(Term term, ScalarOp op) {
  return term.Is(Kind::kOp) && OperationOf(term).op == op;
}

Term FromInt(Sort sort, Term integer) {
  Graph& graph = integer.graph();
  if (integer.AsConstant()) {
    return graph.Constant(sort,
                          llvm::SignExtend64(integer.value(), sort.width));
  }
  if (integer.Is(Kind::kIte)) {
    return Ite(integer[0], FromInt(sort, integer[1]),
               FromInt(sort, integer[2]));
  }
  if (integer.Is(Kind::kAsInt) && integer[0].sort() == sort &&
      !integer[0].MayBePoison()) {
    return integer[0];
  }
  return graph.Intern(
      {.kind = Kind::kFromInt, .sort = sort, .operands = {integer}});
}

Term AsInt(Term value) {
  Graph& graph = value.graph();
  if (value.AsConstant()) return graph.Int(value.value());
  if (value.Is(Kind::kFromInt)) return Wrap(value[0], value.sort());
  if (value.Is(Kind::kIte) && value.node().weight < Graph::kHeavy) {
    return Ite(value[0], AsInt(value[1]), AsInt(value[2]));
  }
  if (value.Is(Kind::kRead) && value[0].Is(Kind::kTable) &&
      value[0].numbers().size() <= kLargestTableOfCases) {
    return AsCases(value[0].numbers(), value[1]);
  }
  if (value.Is(Kind::kOp) && value.node().weight < Graph::kHeavy) {
    if (Term exact =
            ExactResult(OperationOf(value), value.sort(), value.operands())) {
      return Wrap(exact, value.sort());
    }
  }
  return graph.Intern(
      {.kind = Kind::kAsInt, .sort = Sort::Int(), .operands = {value}});
}

Term FromCondition(Term condition) {
  Graph& graph = condition.graph();
  return Ite(condition, graph.Constant(Sort::Bits(1), -1),
             graph.Constant(Sort::Bits(1), 0));
}

Term AsCondition(Term value) { return IsNonZero(AsInt(value)); }

}  // namespace tileproof::prover
