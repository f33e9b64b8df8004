// One integer or float, and the types that it may have.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_SCALAR_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_SCALAR_H_

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/IR/Types.h"

namespace tileproof::replay {

struct Scalar {
  // The bitwise or of two states is the state of what is computed from both.
  enum State : uint32_t {
    kKnown = 0,
    // May be anything, poison included: nothing is concluded from it.
    kOpen = 1,
    kPoison = 3,
  };

  static Scalar Integer(int64_t value) { return {value, 0, kKnown, 0}; }
  static Scalar Bool(bool value) { return Integer(value ? -1 : 0); }
  static Scalar Real(double value, float error = 0) {
    return {std::bit_cast<int64_t>(value), error, kKnown, 0};
  }
  static Scalar Open() { return {0, 0, kOpen, 0}; }
  static Scalar Poison() { return {0, 0, kPoison, 0}; }

  bool known() const { return state == kKnown; }
  bool poison() const { return state == kPoison; }
  double real() const { return std::bit_cast<double>(bits); }

  // An integer, sign-extended, or a float as the double of the same value.
  int64_t bits;
  // Where errors are bounded, how far the float may lie from the result of the
  // same computation on real numbers.
  float error;
  uint32_t state : 2;
  // Where values are traced, its entry in the Provenance. 0 means none.
  uint32_t origin : 30;
};

class ElementType {
 public:
  // The type of a scalar, or of a shaped type's elements. None if a Scalar
  // cannot hold it.
  static std::optional<ElementType> Of(mlir::Type type);

  bool is_float() const { return semantics_ != nullptr; }
  bool is_index() const { return is_index_; }
  int width() const { return width_; }
  int bytes() const {
    return static_cast<int>(llvm::PowerOf2Ceil((width_ + 7) / 8));
  }

  int64_t Wrap(uint64_t bits) const { return llvm::SignExtend64(bits, width_); }
  uint64_t Unsigned(int64_t bits) const {
    return bits & llvm::maskTrailingOnes<uint64_t>(width_);
  }
  int64_t min_integer() const { return llvm::minIntN(width_); }
  int64_t max_integer() const { return llvm::maxIntN(width_); }

  const llvm::fltSemantics& semantics() const { return *semantics_; }
  // The distance from 1 to the next float.
  double epsilon() const { return std::ldexp(1.0, dropped_bits_ - 52); }
  double smallest_normal() const { return smallest_normal_; }
  double largest() const { return largest_; }

  // The nearest float of this type, with ties to even.
  double Round(double value) const {
    if (width_ == 32) return static_cast<float>(value);
    if (width_ == 64) return value;
    const double magnitude = std::abs(value);
    if (!(magnitude >= smallest_normal_ && magnitude <= largest_)) {
      return RoundExtreme(value);
    }
    uint64_t bits = std::bit_cast<uint64_t>(value);
    const uint64_t dropped = (uint64_t{1} << dropped_bits_) - 1;
    bits += (dropped >> 1) + ((bits >> dropped_bits_) & 1);
    return std::bit_cast<double>(bits & ~dropped);
  }
  llvm::APFloat ToAPFloat(double value) const;

  // To and from the bits that the element has in memory.
  uint64_t Encode(Scalar value) const;
  Scalar Decode(uint64_t bits) const;

  std::string Print(Scalar value) const;

 private:
  double RoundExtreme(double value) const;

  const llvm::fltSemantics* semantics_ = nullptr;
  int width_ = 64;
  bool is_index_ = false;
  int dropped_bits_ = 0;  // Of a double's significand.
  double smallest_normal_ = 0;
  double largest_ = 0;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_SCALAR_H_
