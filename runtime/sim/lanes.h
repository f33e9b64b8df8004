// The lanes of a wave, and data that has one value per lane. A wave of 32 is
// one of 64 whose upper half is never active.

#ifndef TILEPROOF_RUNTIME_SIM_LANES_H_
#define TILEPROOF_RUNTIME_SIM_LANES_H_

#include <array>
#include <bit>
#include <cstdint>

#include "absl/log/log.h"

namespace tileproof::sim {

inline constexpr int kLanes = 64;

// Bit n stands for lane n.
using LaneMask = uint64_t;
inline constexpr LaneMask kAllLanes = ~LaneMask{0};

// What a register holds before it is written. It is a NaN as an f32 and as two
// f16 or bf16, and far out of bounds as an address or an offset.
inline constexpr uint32_t kJunk = 0x7ffd'7ffd;

// The contents of one vector register.
struct alignas(32) Lanes : std::array<uint32_t, kLanes> {};

constexpr bool HasLane(LaneMask mask, int lane) { return (mask >> lane) & 1; }

// A word whose lowest `count` bits are set, for a count from 0 to 64.
constexpr uint64_t LowBits(int count) {
  return count < 64 ? (uint64_t{1} << count) - 1 : ~uint64_t{0};
}

// for (int lane : LanesOf(0b101)) visits 0, then 2.
class LanesOf {
 public:
  explicit LanesOf(LaneMask mask) : rest_(mask) {}
  LanesOf begin() const { return *this; }
  LanesOf end() const { return LanesOf(0); }
  int operator*() const { return std::countr_zero(rest_); }
  void operator++() { rest_ &= rest_ - 1; }
  bool operator==(const LanesOf&) const = default;

 private:
  LaneMask rest_;
};

// What one instruction moves between registers and memory.
struct Transfer {
  static constexpr int kMaxBytes = 16;

  LaneMask lanes = 0;
  int bytes = 0;  // For each lane.
  std::array<uint64_t, kLanes> address;
  std::array<std::array<uint32_t, kMaxBytes / 4>, kLanes> data;
};

// Calls `function` with a transfer's size as a constant, so that its loops
// unroll.
template <typename Function>
auto WithConstantSize(int bytes, Function function) {
  switch (bytes) {
    case 1:
      return function.template operator()<1>();
    case 2:
      return function.template operator()<2>();
    case 4:
      return function.template operator()<4>();
    case 8:
      return function.template operator()<8>();
    case 12:
      return function.template operator()<12>();
    case 16:
      return function.template operator()<16>();
    default:
      LOG(FATAL) << "no access has " << bytes << " bytes";
  }
}

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_LANES_H_
