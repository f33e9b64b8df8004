#include "verify/solver/scalar_encoding.h"

#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/APFloat.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/float_classes.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

using z3::expr;

// Z3 has only the formats with infinities, NaN and both zeros.
bool HasZ3Sort(Sort sort) {
  return !sort.IsFloat() || llvm::APFloat::semanticsHasInf(FormatOf(sort));
}

z3::sort SortOf(z3::context& context, Sort sort) {
  if (!sort.IsFloat() || !HasZ3Sort(sort)) return context.bv_sort(sort.width);
  const unsigned precision = llvm::APFloat::semanticsPrecision(FormatOf(sort));
  return context.fpa_sort(sort.width - precision, precision);
}

expr Bit(const expr& truth) {
  return z3::ite(truth, truth.ctx().bv_val(1, 1), truth.ctx().bv_val(0, 1));
}

expr Resize(const expr& a, unsigned width, bool is_signed) {
  const unsigned own = a.get_sort().bv_size();
  if (width <= own) return a.extract(width - 1, 0);
  return is_signed ? z3::sext(a, width - own) : z3::zext(a, width - own);
}

// Rounds a truncated quotient away from zero where the exact one has this sign.
expr RoundedQuotient(const expr& a, const expr& b, bool up) {
  const expr positive = (a < 0) == (b < 0);
  return z3::ite(z3::srem(a, b) != 0 && (up ? positive : !positive),
                 up ? a / b + 1 : a / b - 1, a / b);
}

// A program may not divide by zero, but a kernel may, and gets 0. The remainder
// is then the dividend in Z3 too.
expr UnlessByZero(const expr& quotient, const expr& divisor) {
  return z3::ite(divisor == 0, divisor, quotient);
}

expr IntegerValue(ScalarOp op, unsigned width, const expr& a, const expr& b) {
  switch (op) {
    case ScalarOp::kAdd:
      return a + b;
    case ScalarOp::kSub:
      return a - b;
    case ScalarOp::kMul:
      return a * b;
    case ScalarOp::kDivS:
      return UnlessByZero(a / b, b);
    case ScalarOp::kDivU:
      return UnlessByZero(z3::udiv(a, b), b);
    case ScalarOp::kRemS:
      return z3::srem(a, b);
    case ScalarOp::kRemU:
      return z3::urem(a, b);
    case ScalarOp::kCeilDivS:
      return UnlessByZero(RoundedQuotient(a, b, true), b);
    case ScalarOp::kFloorDivS:
      return UnlessByZero(RoundedQuotient(a, b, false), b);
    case ScalarOp::kCeilDivU:
      return UnlessByZero(z3::ite(a == 0, a, z3::udiv(a - 1, b) + 1), b);
    case ScalarOp::kAnd:
      return a & b;
    case ScalarOp::kOr:
      return a | b;
    case ScalarOp::kXor:
      return a ^ b;
    case ScalarOp::kShl:
      return z3::shl(a, b);
    case ScalarOp::kShrS:
      return z3::ashr(a, b);
    case ScalarOp::kShrU:
      return z3::lshr(a, b);
    case ScalarOp::kMinS:
      return z3::ite(a < b, a, b);
    case ScalarOp::kMaxS:
      return z3::ite(a < b, b, a);
    case ScalarOp::kMinU:
      return z3::ite(z3::ult(a, b), a, b);
    case ScalarOp::kMaxU:
      return z3::ite(z3::ult(a, b), b, a);
    case ScalarOp::kEqual:
      return Bit(a == b);
    case ScalarOp::kLessS:
      return Bit(a < b);
    case ScalarOp::kLessU:
      return Bit(z3::ult(a, b));
    default:
      return Resize(a, width, op == ScalarOp::kResizeS);
  }
}

expr IntegerPoison(ScalarOperation operation, const expr& a, const expr& b,
                   const expr& result) {
  const ScalarOp op = operation.op;
  const unsigned width = a.get_sort().bv_size();
  expr poison = a.ctx().bool_val(false);
  if (op == ScalarOp::kShl || op == ScalarOp::kShrS || op == ScalarOp::kShrU) {
    poison = z3::ugt(b, a.ctx().bv_val(width - 1, width));
  }
  for (const bool is_signed : {true, false}) {
    if (!(operation.flags & (is_signed ? kNoSignedWrap : kNoUnsignedWrap))) {
      continue;
    }
    const unsigned room = 2 * width;
    const expr exact =
        IntegerValue(op, room, Resize(a, room, is_signed),
                     Resize(b, room, is_signed && op != ScalarOp::kShl));
    poison = poison || exact != Resize(result, room, is_signed);
  }
  return poison;
}

expr IsNegative(const expr& a) {
  return {a.ctx(), Z3_mk_fpa_is_negative(a.ctx(), a)};
}

expr IsAmong(const expr& a, llvm::FPClassTest classes) {
  const auto by_sign = [&](llvm::FPClassTest kind) {
    return z3::ite(
        IsNegative(a),
        a.ctx().bool_val((classes & kind & llvm::fcNegative) != llvm::fcNone),
        a.ctx().bool_val((classes & kind & llvm::fcPositive) != llvm::fcNone));
  };
  return z3::ite(a.mk_is_nan(),
                 a.ctx().bool_val((classes & llvm::fcNan) != llvm::fcNone),
                 z3::ite(a.mk_is_inf(), by_sign(llvm::fcInf),
                         z3::ite(a.mk_is_zero(), by_sign(llvm::fcZero),
                                 by_sign(llvm::fcNormal))));
}

// `nan_wins` tells maximum, which orders -0 before +0, from maxnum, which may
// order them either way.
expr Extremum(const expr& a, const expr& b, bool larger, bool nan_wins) {
  const expr minus_first =
      nan_wins ? a.ctx().bool_val(true)
               : a.ctx().bool_const(larger ? "maxnum_tie" : "minnum_tie");
  const expr a_first =
      a < b || (z3::fp_eq(a, b) && IsNegative(a) == minus_first);
  const expr chosen = larger ? z3::ite(a_first, b, a) : z3::ite(a_first, a, b);
  return z3::ite(a.mk_is_nan(), nan_wins ? a : b,
                 z3::ite(b.mk_is_nan(), nan_wins ? b : a, chosen));
}

expr FloatComparison(int64_t outcomes, const expr& a, const expr& b) {
  expr holds = a.ctx().bool_val(false);
  if (outcomes & kFloatEqual) holds = holds || z3::fp_eq(a, b);
  if (outcomes & kFloatGreater) holds = holds || b < a;
  if (outcomes & kFloatLess) holds = holds || a < b;
  if (outcomes & kFloatUnordered) {
    holds = holds || a.mk_is_nan() || b.mk_is_nan();
  }
  return Bit(holds);
}

expr FloatResult(ScalarOperation operation, const z3::sort& sort,
                 const std::vector<expr>& operands) {
  const expr& a = operands[0];
  const expr& b = operands.back();
  switch (operation.op) {
    case ScalarOp::kAddF:
      return a + b;
    case ScalarOp::kSubF:
      return a - b;
    case ScalarOp::kMulF:
      return a * b;
    case ScalarOp::kDivF:
      return a / b;
    case ScalarOp::kNegF:
      return -a;
    case ScalarOp::kAbsF:
      return z3::abs(a);
    case ScalarOp::kFma:
      return z3::fma(a, operands[1], b, a.ctx().fpa_rounding_mode());
    case ScalarOp::kMaximumF:
      return Extremum(a, b, true, true);
    case ScalarOp::kMinimumF:
      return Extremum(a, b, false, true);
    case ScalarOp::kMaxNumF:
      return Extremum(a, b, true, false);
    case ScalarOp::kMinNumF:
      return Extremum(a, b, false, false);
    case ScalarOp::kCompareF:
      return FloatComparison(operation.detail, a, b);
    case ScalarOp::kSignedToF:
      return z3::sbv_to_fpa(a, sort);
    case ScalarOp::kUnsignedToF:
      return z3::ubv_to_fpa(a, sort);
    default:
      return z3::fpa_to_fpa(a, sort);
  }
}

expr FloatPoison(int64_t flags, const expr& value) {
  expr poison = value.ctx().bool_val(false);
  if (!value.is_fpa()) return poison;
  if (flags & kNoNans) poison = poison || value.mk_is_nan();
  if (flags & kNoInfs) poison = poison || value.mk_is_inf();
  return poison;
}

}  // namespace

bool ScalarEncoding::Interprets(Term term) {
  if (!HasZ3Sort(term.sort())) return false;
  if (term.Is(Kind::kConstant) || term.Is(Kind::kPoison)) return true;
  return term.Is(Kind::kOp) && !IsOp(term, ScalarOp::kOpaque) &&
         absl::c_all_of(term.operands(),
                        [](Term operand) { return HasZ3Sort(operand.sort()); });
}

EncodedScalar ScalarEncoding::Encode(Term term) {
  if (auto known = encoded_.find(term.id()); known != encoded_.end()) {
    return known->second;
  }
  EncodedScalar encoded =
      Interprets(term) && term.Is(Kind::kOp) ? Operation(term) : Unknown(term);
  // Z3 walks a disjunction as a tree, which shared operands would double.
  encoded.poison = term.Is(Kind::kPoison) ? context_.bool_val(true)
                                          : encoded.poison.simplify();
  if (term.Is(Kind::kConstant) && Interprets(term)) {
    const expr bits = context_.bv_val(term.value(), term.sort().width);
    encoded.value = term.sort().IsFloat()
                        ? bits.mk_from_ieee_bv(encoded.value.get_sort())
                        : bits;
  }
  encoded_.emplace(term.id(), encoded);
  return encoded;
}

EncodedScalar ScalarEncoding::Unknown(Term term) {
  const std::string name = absl::StrCat("value", term.id());
  const expr value =
      context_.constant(name.c_str(), SortOf(context_, term.sort()));
  if (const llvm::FPClassTest classes = ClassesOf(term);
      classes != llvm::fcAllFlags && !Interprets(term)) {
    known_.push_back(IsAmong(value, classes));
  }
  return {value, term.MayBePoison()
                     ? context_.bool_const((name + "_poison").c_str())
                     : context_.bool_val(false)};
}

EncodedScalar ScalarEncoding::Operation(Term term) {
  const ScalarOperation operation = OperationOf(term);
  std::vector<expr> values;
  std::vector<expr> poisons;
  for (Term operand : term.operands()) {
    const EncodedScalar encoded = Encode(operand);
    values.push_back(encoded.value);
    poisons.push_back(encoded.poison);
  }
  if (operation.op == ScalarOp::kSelect) {
    const expr taken = values[0] == 1;
    return {z3::ite(taken, values[1], values[2]),
            poisons[0] || z3::ite(taken, poisons[1], poisons[2])};
  }
  expr poison = context_.bool_val(false);
  for (const expr& inherited : poisons) poison = poison || inherited;
  if (!term.sort().IsFloat() && !term[0].sort().IsFloat()) {
    const expr result =
        IntegerValue(operation.op, term.sort().width, values[0], values.back());
    return {result, poison || IntegerPoison(operation, values[0], values.back(),
                                            result)};
  }
  const expr result =
      FloatResult(operation, SortOf(context_, term.sort()), values);
  values.push_back(result);
  for (const expr& value : values) {
    poison = poison || FloatPoison(operation.flags, value);
  }
  return {result, poison};
}

}  // namespace tileproof::prover
