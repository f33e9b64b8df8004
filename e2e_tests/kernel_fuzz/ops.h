// The steps of a random program. Each appends ops that read `x`, with any new
// arguments that they need, and returns their result. Sums are kept exact, so
// that their order cannot matter.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_OPS_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_OPS_H_

#include "e2e_tests/kernel_fuzz/builder.h"

namespace tileproof::kernel_fuzz {

// The most elements that a program starts with, and that a step may grow to.
inline constexpr int64_t kElements = 8192;

// In reductions.cc.
Value Contraction(Builder& builder, const Value& x);
Value Convolution(Builder& builder, const Value& x);
Value Reduction(Builder& builder, const Value& x);
Value Normalization(Builder& builder, const Value& x);
Value Argmax(Builder& builder, const Value& x);

// In elementwise.cc.
Value Elementwise(Builder& builder, const Value& x);
Value Gather(Builder& builder, const Value& x);
// Its result is not exact, so no step may follow it.
Value Transcendental(Builder& builder, const Value& x);

// In movement.cc.
Value Transpose(Builder& builder, const Value& x);
Value Broadcast(Builder& builder, const Value& x);
Value Slice(Builder& builder, const Value& x);
Value Insert(Builder& builder, const Value& x);
Value Pad(Builder& builder, const Value& x);
Value Concat(Builder& builder, const Value& x);
Value Collapse(Builder& builder, const Value& x);
Value Expand(Builder& builder, const Value& x);
Value Pack(Builder& builder, const Value& x);

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_OPS_H_
