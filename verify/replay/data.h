// The elements of an input, as a formula of their position.

#ifndef TILEPROOF_VERIFY_REPLAY_DATA_H_
#define TILEPROOF_VERIFY_REPLAY_DATA_H_

#include <cstdint>

#include "llvm/ADT/ArrayRef.h"
#include "verify/replay/machine/scalar.h"

namespace tileproof::replay {

enum class Family {
  kSmallIntegers,  // Tell elements apart, and are seldom rounded.
  kFractions,      // Use every bit, so that each rounding shows.
  kNegativeZero,   // But argument `seed - 1` is all ones.
  kNegative,
  kSparseNan,    // Or the least and greatest integers.
  kUnits,        // -1, 0 and 1: many ties, and exact sums.
  kAlternating,  // Large, with a sign that keeps running sums small.
  kPositive,
  kTiny,  // So that an added epsilon shows.
  kSparseInfinity,
  kSpecial,    // Zeros, infinities, NaN and the ends of the range.
  kAnyBits,    // All magnitudes.
  kConstants,  // The programs' own constants, and their neighbours.
  kMixture,    // See mixture.h.
};

struct Data {
  Family family = Family::kSmallIntegers;
  int seed = 0;
  llvm::ArrayRef<double> constants = {};
};

// A well-mixed function of its arguments that is the same on every machine.
inline uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t x = (a * 0x9e3779b97f4a7c15 + b + 1) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 29)) * 0x94d049bb133111eb;
  return x ^ (x >> 32);
}

Scalar DataElement(const Data& data, const ElementType& type, int argument,
                   int64_t position);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_DATA_H_
