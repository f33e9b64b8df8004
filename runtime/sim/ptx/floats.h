// The bits of f16, bf16, f32 and f64, and rounding into them.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_FLOATS_H_
#define TILEPROOF_RUNTIME_SIM_PTX_FLOATS_H_

#include <cstdint>

#include "runtime/sim/ptx/type.h"

namespace tileproof::sim::ptx {

// In the order of .rn, .rz, .rm and .rp.
enum class Rounding { kNearestEven, kTowardZero, kDown, kUp };

// Of the lowest element of `bits`.
double ToDouble(Type type, uint64_t bits);

// Every NaN becomes the one that NVIDIA's GPUs give: all ones but the sign.
uint64_t FromDouble(Type type, double value, Rounding rounding);
uint64_t FromInteger(Type type, bool is_negative, uint64_t magnitude,
                     Rounding rounding);

// The modifiers that act on a source or on the rounded result.
struct Clamps {
  double OnSource(Type type, uint64_t bits) const;
  uint64_t OnResult(Type type, uint64_t bits) const;

  bool flushes = false;    // .ftz: a denormal becomes a zero of its sign.
  bool saturates = false;  // .sat: into [0, 1], and a NaN to 0.
  bool relu = false;       // .relu: a negative number to 0.
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_FLOATS_H_
