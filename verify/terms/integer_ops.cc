#include "verify/terms/integer_ops.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

// Wider than this, the modulus leaves no room in a coefficient.
constexpr int kWidestWrap = 32;
constexpr int64_t kLargestConstant = int64_t{1} << 62;
constexpr size_t kLargestProduct = 256;  // In summands.

Term Truth(Term condition) {
  return Ite(condition, condition.graph().Int(-1), condition.graph().Int(0));
}

Term FloorDivSigned(Term a, Term b) {
  return Ite(Positive(b), FloorDiv(a, b), FloorDiv(-a, -b));
}

Term CeilDivSigned(Term a, Term b) {
  return Ite(Positive(b), CeilDiv(a, b), CeilDiv(-a, -b));
}

Term TruncatedDiv(Term a, Term b) {
  return Ite(NonNegative(a), Ite(Positive(b), FloorDiv(a, b), -FloorDiv(a, -b)),
             Ite(Positive(b), -FloorDiv(-a, b), FloorDiv(-a, -b)));
}

Term LessUnsigned(Term a, Term b) {
  return Ite(NonNegative(a), Or(Not(NonNegative(b)), Less(a, b)),
             And(Not(NonNegative(b)), Less(a, b)));
}

// The op itself as an atom, for operands that no formula here covers.
Term Unexplained(ScalarOperation operation, Sort result, TermSpan operands) {
  Graph& graph = operands[0].graph();
  const Term value =
      graph.Intern({.kind = Kind::kOp,
                    .sort = result,
                    .value = static_cast<int64_t>(ScalarOp::kOpaque),
                    .operands = {operands.begin(), operands.end()},
                    .numbers = {0, -1 - static_cast<int64_t>(operation.op)}});
  return AsInt(value);
}

Term UnsignedDivision(ScalarOperation operation, Sort sort, TermSpan operands) {
  Term a = AsInt(operands[0]);
  Term b = AsInt(operands[1]);
  Term covered = And(NonNegative(a), NonNegative(b));
  if (sort.width <= kWidestWrap) {
    const Term modulus = a.graph().Int(int64_t{1} << sort.width);
    a = Mod(a, modulus);
    b = Mod(b, modulus);
    covered = a.graph().Bool(true);
  }
  const Term exact = operation.op == ScalarOp::kDivU   ? FloorDiv(a, b)
                     : operation.op == ScalarOp::kRemU ? Mod(a, b)
                                                       : CeilDiv(a, b);
  if (covered.IsTrue()) return exact;
  // As --arith-expand spells it. Divided by 2, it could overflow.
  if (operation.op == ScalarOp::kCeilDivU && b.AsConstant() > 2) {
    const Term below = Unexplained({ScalarOp::kDivU}, sort,
                                   {FromInt(sort, a - 1), operands[1]});
    return Ite(covered, exact, below + 1);
  }
  const Term unexplained = Unexplained(operation, sort, operands);
  if (operation.op != ScalarOp::kRemU) return Ite(covered, exact, unexplained);
  if (!(b.AsConstant() > 0)) {
    return Ite(covered, exact,
               Ite(Positive(b), Mod(unexplained, b), unexplained));
  }
  // A negative number stands for itself plus 2^64.
  const auto divisor = static_cast<uint64_t>(b.value());
  return Ite(covered, exact,
             Mod(a + static_cast<int64_t>(-divisor % divisor), b));
}

Term Bitwise(ScalarOp op, Sort sort, Term a, Term b) {
  if (sort.width == 1) {
    const Term x = IsNonZero(a);
    const Term y = IsNonZero(b);
    // Conditions are walked as trees, and each xor doubles one.
    if (x.node().weight + y.node().weight >= Graph::kHeavy) return {};
    return Truth(op == ScalarOp::kAnd  ? And(x, y)
                 : op == ScalarOp::kOr ? Or(x, y)
                                       : Ite(x, Not(y), y));
  }
  if (a.AsConstant()) std::swap(a, b);
  const bool low_mask = b.AsConstant() >= 0 &&
                        b.value() < int64_t{1} << kWidestWrap &&
                        std::has_single_bit<uint64_t>(b.value() + 1);
  return op == ScalarOp::kAnd && low_mask ? Mod(a, b + 1) : Term();
}

Term Shift(ScalarOperation operation, Sort sort, TermSpan operands) {
  const auto amount = operands[1].AsConstant();
  if (!(amount >= 0 && amount < sort.width && amount <= kWidestWrap)) return {};
  const Term factor = operands[0].graph().Int(int64_t{1} << *amount);
  if (operation.op == ScalarOp::kShrU) {
    if (*amount == sort.width - 1) return {};  // The factor would be negative.
    return UnsignedDivision({ScalarOp::kDivU}, sort,
                            {operands[0], FromInt(sort, factor)});
  }
  const Term a = AsInt(operands[0]);
  return operation.op == ScalarOp::kShl ? a * factor : FloorDiv(a, factor);
}

Term Resize(ScalarOp op, Sort result, Term operand) {
  const int width = operand.sort().width;
  if (op == ScalarOp::kResizeS || width >= result.width) return AsInt(operand);
  if (width > kWidestWrap) return {};
  if (width == 1) {
    return Ite(AsCondition(operand), operand.graph().Int(1),
               operand.graph().Int(0));
  }
  return Mod(AsInt(operand), operand.graph().Int(int64_t{1} << width));
}

Term Binary(ScalarOp op, Sort sort, Term a, Term b) {
  switch (op) {
    case ScalarOp::kAdd:
      return a + b;
    case ScalarOp::kSub:
      return a - b;
    case ScalarOp::kMul:
      return a * b;
    case ScalarOp::kDivS:
      return TruncatedDiv(a, b);
    case ScalarOp::kRemS:
      return a - b * TruncatedDiv(a, b);
    case ScalarOp::kCeilDivS:
      return CeilDivSigned(a, b);
    case ScalarOp::kFloorDivS:
      return FloorDivSigned(a, b);
    case ScalarOp::kAnd:
    case ScalarOp::kOr:
    case ScalarOp::kXor:
      return Bitwise(op, sort, a, b);
    case ScalarOp::kMinS:
      return Min(a, b);
    case ScalarOp::kMaxS:
      return Max(a, b);
    case ScalarOp::kMinU:
      return Ite(LessUnsigned(a, b), a, b);
    case ScalarOp::kMaxU:
      return Ite(LessUnsigned(a, b), b, a);
    case ScalarOp::kEqual:
      return Truth(Equal(a, b));
    case ScalarOp::kLessS:
      return Truth(Less(a, b));
    case ScalarOp::kLessU:
      return Truth(LessUnsigned(a, b));
    default:
      return {};
  }
}

// Whether the op can wrap in a sort that Wrap cannot describe.
bool WrapsTooWide(ScalarOp op, Sort result) {
  if (result.kind != Sort::Kind::kBits || result.width <= kWidestWrap) {
    return false;
  }
  return op == ScalarOp::kAdd || op == ScalarOp::kSub || op == ScalarOp::kMul ||
         op == ScalarOp::kShl;
}

// The integer before wrapping, which serves as well where the result wraps too.
Term Congruent(Term value) {
  return value.Is(Kind::kFromInt) ? value[0] : AsInt(value);
}

}  // namespace

Term ExactResult(ScalarOperation operation, Sort result, TermSpan operands) {
  const ScalarOp op = operation.op;
  const auto unsuitable = [](Term operand) {
    return operand.sort().IsFloat() ||
           (operand.AsConstant() && (operand.value() <= -kLargestConstant ||
                                     operand.value() >= kLargestConstant));
  };
  // An index is assumed not to overflow as a signed number.
  const int64_t kept = result == Sort::Index() ? kNoSignedWrap : 0;
  if ((operation.flags & kPoisonFlags & ~kept) != 0 ||
      absl::c_any_of(operands, unsuitable) || WrapsTooWide(op, result) ||
      (result.width > kWidestWrap && result.width < 64)) {
    return {};
  }
  switch (op) {
    case ScalarOp::kResizeS:
    case ScalarOp::kResizeU:
      return Resize(op, result, operands[0]);
    case ScalarOp::kShl:
    case ScalarOp::kShrS:
    case ScalarOp::kShrU:
      return Shift(operation, result, operands);
    case ScalarOp::kDivU:
    case ScalarOp::kRemU:
    case ScalarOp::kCeilDivU:
      return UnsignedDivision(operation, result, operands);
    case ScalarOp::kSelect:
      return Ite(AsCondition(operands[0]), AsInt(operands[1]),
                 AsInt(operands[2]));
    case ScalarOp::kAdd:
    case ScalarOp::kSub:
    case ScalarOp::kMul: {
      const Term a = Congruent(operands[0]);
      const Term b = Congruent(operands[1]);
      const bool safe = op != ScalarOp::kMul || result == Sort::Index() ||
                        IsSafeToMultiply(a, b);
      return safe ? Binary(op, result, a, b) : Term();
    }
    case ScalarOp::kOpaque:
      return {};
    default:
      return Binary(op, result, AsInt(operands[0]), AsInt(operands[1]));
  }
}

bool IsSafeToMultiply(Term a, Term b) {
  const auto magnitude = [](Term factor) {
    const Polynomial sum(factor);
    double total = std::abs(static_cast<double>(sum.constant));
    for (const auto& summand : sum.summands)
      total += std::abs(summand.coefficient);
    return total;
  };
  return magnitude(a) * magnitude(b) < 0x1p56 &&
         a.operands().size() * b.operands().size() <= kLargestProduct;
}

Term Wrap(Term integer, Sort sort) {
  if (sort.width == 64) return integer;
  if (integer.Is(Kind::kIte)) {
    return Ite(integer[0], Wrap(integer[1], sort), Wrap(integer[2], sort));
  }
  const int64_t half = int64_t{1} << (sort.width - 1);
  return Mod(integer + half, integer.graph().Int(half * 2)) - half;
}

Term IsNonZero(Term integer) {
  if (integer.Is(Kind::kIte)) {
    return Ite(integer[0], IsNonZero(integer[1]), IsNonZero(integer[2]));
  }
  return Not(IsZero(integer));
}

}  // namespace tileproof::prover
