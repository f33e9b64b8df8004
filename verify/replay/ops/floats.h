// IEEE arithmetic on known scalars. On a machine that bounds errors, a result
// also says how far it may lie from what real numbers would give, or is open if
// rounding could change it entirely. Reordering, fusing and widening keep the
// real result, so they cannot explain a difference beyond those bounds.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_FLOATS_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_FLOATS_H_

#include <cmath>

#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/scalar.h"

namespace tileproof::replay {

// `value` with an error of at most `error`. Open if that is not finite.
Scalar WithError(double value, double error);

// A constant, which may be the rounded result of folding others.
Scalar FloatConstant(const Machine& machine, const ElementType& type,
                     double value);

// Whether `value` is a zero whose sign is not to be relied on.
inline bool IsUnsignedZero(const Machine& machine, Scalar value) {
  return value.real() == 0 &&
         (machine.options().ignores_zero_sign || value.error > 0);
}

// Whether a known value has the same bits however it was computed.
inline bool HasFixedBits(const Machine& machine, const ElementType& type,
                         Scalar value) {
  return !type.is_float() || (value.error == 0 && !std::isnan(value.real()) &&
                              !IsUnsignedZero(machine, value));
}

Scalar Negate(Scalar a);
Scalar Convert(const Machine& machine, const ElementType& type, Scalar a);
Scalar Add(const Machine& machine, const ElementType& type, Scalar a, Scalar b);
Scalar Multiply(const Machine& machine, const ElementType& type, Scalar a,
                Scalar b);
Scalar Divide(const Machine& machine, const ElementType& type, Scalar a,
              Scalar b);
Scalar FusedMultiplyAdd(const Machine& machine, const ElementType& type,
                        Scalar a, Scalar b, Scalar c);

// Applies a step function that never decreases, such as floor.
Scalar ApplyStep(double (*function)(double), Scalar a);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_FLOATS_H_
