// The scalar values that programs compute: wrapping integers and IEEE floats,
// either of which may be poison. An op of a poison operand is poison, except
// for the branch that a select does not take.

#ifndef TILEPROOF_VERIFY_TERMS_SCALAR_H_
#define TILEPROOF_VERIFY_TERMS_SCALAR_H_

#include <cstdint>

#include "verify/terms/term.h"

namespace tileproof::prover {

enum class ScalarOp : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDivS,
  kDivU,
  kRemS,
  kRemU,
  kCeilDivS,
  kCeilDivU,
  kFloorDivS,
  kAnd,
  kOr,
  kXor,
  kShl,
  kShrS,
  kShrU,
  kMinS,
  kMaxS,
  kMinU,
  kMaxU,
  kEqual,
  kLessS,
  kLessU,
  kResizeS,  // Sign-extends or truncates.
  kResizeU,
  kAddF,
  kSubF,
  kMulF,
  kDivF,
  kNegF,
  kAbsF,
  kFma,
  kMaximumF,
  kMinimumF,  // NaN wins.
  kMaxNumF,
  kMinNumF,   // NaN loses.
  kCompareF,  // detail: the outcomes, of FloatOutcome, that give true.
  kResizeF,
  kSignedToF,
  kUnsignedToF,
  kSelect,
  // Any other function of the operands alone. detail: a number for its name.
  kOpaque,
};

enum FloatOutcome : uint8_t {
  kFloatEqual = 1,
  kFloatGreater = 2,
  kFloatLess = 4,
  kFloatUnordered = 8,
};

enum OpFlag : uint16_t {
  // Promises that give poison when they are broken.
  kNoSignedWrap = 1,
  kNoUnsignedWrap = 2,
  kNoNans = 4,
  kNoInfs = 8,
  kPartial = 16,  // An opaque function that is poison for some operands.
  kPoisonFlags = 31,
  // What the op permits of a rewrite.
  kMayReassociate = 32,
  kMayIgnoreZeroSign = 64,
  kMayContract = 128,
  // An opaque function whose result can tell apart NaNs as its last operand.
  kSeesNanBits = 256,
};

struct ScalarOperation {
  ScalarOp op;
  int64_t flags = 0;
  int64_t detail = 0;
};

Term Compute(ScalarOperation operation, Sort result, TermSpan operands);
// For the ops whose result has the sort of their last operand.
inline Term Compute(ScalarOperation operation, TermSpan operands) {
  return Compute(operation, operands.back().sort(), operands);
}
ScalarOperation OperationOf(Term term);
bool IsOp(Term term, ScalarOp op);

// Between values and the integers and conditions of index arithmetic. Reading
// poison this way gives an unspecified answer, so the caller rules it out.
Term FromInt(Sort sort, Term integer);
Term AsInt(Term value);
Term FromCondition(Term condition);
Term AsCondition(Term value);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_SCALAR_H_
