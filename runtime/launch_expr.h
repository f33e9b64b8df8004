// Integer formulas that the launcher works out for each call: workgroup counts,
// kernel arguments, the sizes of allocations, and conditions. For instance
//
//   LaunchExpr::Apply(LaunchExpr::kCeilDiv, {LaunchExpr::Size(0, 1), 64})

#ifndef TILEPROOF_RUNTIME_LAUNCH_EXPR_H_
#define TILEPROOF_RUNTIME_LAUNCH_EXPR_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace tileproof {

// What the leaves of a formula read: one buffer of a call. Element (i, j) is at
// byte `address + (offset + i * strides[0] + j * strides[1]) * width`.
struct BufferFacts {
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
  int64_t offset = 0;
  int64_t address = 0;
  int64_t scalar = 0;  // A scalar argument's bits, sign-extended.
  bool operator==(const BufferFacts&) const = default;
};

struct LaunchExpr {
  enum Op {
    kConstant,
    // Facts of a buffer, given by constants: (buffer, dimension) or (buffer).
    kSize,
    kStride,
    kOffset,
    kAddress,
    kScalar,
    // Exact: a result outside 64 signed bits is an error, as is dividing by 0.
    kAdd,
    kSub,
    kMul,
    kFloorDiv,
    kCeilDiv,
    kMod,  // What kFloorDiv leaves.
    kTruncDiv,
    kRem,  // What kTruncDiv leaves.
    kMin,
    kMax,
    // These give 0 or 1.
    kEq,
    kNe,
    kLt,
    kLe,
    // These evaluate only the operands that they need. Nonzero is true.
    kAnd,
    kOr,
    kSelect,  // (condition, if true, if false)
  };

  // NOLINTNEXTLINE(google-explicit-constructor): a number is a formula.
  LaunchExpr(int64_t constant = 0) : value(constant) {}

  static LaunchExpr Apply(Op op, std::vector<LaunchExpr> operands) {
    LaunchExpr result;
    result.op = op;
    result.operands = std::move(operands);
    return result;
  }
  static LaunchExpr Size(int buffer, int dimension) {
    return Apply(kSize, {buffer, dimension});
  }
  static LaunchExpr Stride(int buffer, int dimension) {
    return Apply(kStride, {buffer, dimension});
  }
  static LaunchExpr Offset(int buffer) { return Apply(kOffset, {buffer}); }
  static LaunchExpr Address(int buffer) { return Apply(kAddress, {buffer}); }
  static LaunchExpr Scalar(int buffer) { return Apply(kScalar, {buffer}); }

  bool IsFact() const { return op >= kSize && op <= kScalar; }
  bool operator==(const LaunchExpr&) const = default;

  Op op = kConstant;
  int64_t value = 0;  // Of a constant.
  std::vector<LaunchExpr> operands;
};

inline LaunchExpr operator+(LaunchExpr a, LaunchExpr b) {
  return LaunchExpr::Apply(LaunchExpr::kAdd, {std::move(a), std::move(b)});
}
inline LaunchExpr operator-(LaunchExpr a, LaunchExpr b) {
  return LaunchExpr::Apply(LaunchExpr::kSub, {std::move(a), std::move(b)});
}
inline LaunchExpr operator*(LaunchExpr a, LaunchExpr b) {
  return LaunchExpr::Apply(LaunchExpr::kMul, {std::move(a), std::move(b)});
}

// An op's name in a package, such as "ceildiv" or "<=".
std::string_view NameOf(LaunchExpr::Op op);
std::optional<LaunchExpr::Op> ParseLaunchOp(std::string_view name);

// Also fails on a formula that is malformed or names an absent buffer.
absl::StatusOr<int64_t> Evaluate(const LaunchExpr& expr,
                                 std::span<const BufferFacts> buffers);

// For instance "ceildiv(size(%arg0, 1), 64)". Buffers from `arguments` on are
// named "%buffer3".
std::string ToString(const LaunchExpr& expr, int arguments);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_LAUNCH_EXPR_H_
