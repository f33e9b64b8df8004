#include "runtime/sim/transfer_costs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "runtime/sim/lanes.h"

namespace tileproof::sim {
namespace {

constexpr int kBanks = 32;
constexpr int kBankBytes = 4;

int WordsOf(const Transfer& transfer) {
  return (transfer.bytes + kBankBytes - 1) / kBankBytes;
}

bool UsesEachBankOnce(const Transfer& transfer, LaneMask lanes) {
  const uint32_t span = LowBits(WordsOf(transfer));
  uint32_t used = 0;
  uint32_t reused = 0;
  for (int lane : LanesOf(lanes)) {
    const uint32_t banks =
        std::rotl(span, transfer.address[lane] / kBankBytes % kBanks);
    reused |= used & banks;
    used |= banks;
  }
  return reused == 0;
}

int PassesOfPhase(const Transfer& transfer, LaneMask lanes) {
  if (UsesEachBankOnce(transfer, lanes)) return 1;
  std::array<std::array<uint32_t, kBanks>, kBanks> words;
  std::array<uint8_t, kBanks> counts = {};
  for (int lane : LanesOf(lanes)) {
    for (int i = 0; i < WordsOf(transfer); ++i) {
      const uint32_t word = transfer.address[lane] / kBankBytes + i;
      const int bank = word % kBanks;
      uint32_t* end = words[bank].data() + counts[bank];
      *end = word;
      if (std::find(words[bank].data(), end, word) == end) ++counts[bank];
    }
  }
  return std::ranges::max(counts);
}

// A wide read pairs lanes 0-3 with 20-23, 4-7 with 16-19, 8-11 with 28-31 and
// 12-15 with 24-27, and likewise in the upper half of the wave.
LaneMask WideReadPhase(int phase) {
  const int first = phase / 4 * 32 + phase % 4 * 4;
  return LowBits(4) << first | LowBits(4) << (first ^ 20);
}

}  // namespace

int CountBankConflicts(const Transfer& transfer, bool is_lds_read) {
  const int phases = 2 * std::bit_ceil<unsigned>(WordsOf(transfer));
  const int lanes_per_phase = kLanes / phases;
  int conflicts = 0;
  for (int phase = 0; phase < phases; ++phase) {
    const LaneMask lanes = is_lds_read && transfer.bytes > 8
                               ? WideReadPhase(phase)
                               : LowBits(lanes_per_phase)
                                     << (phase * lanes_per_phase);
    conflicts += PassesOfPhase(transfer, lanes & transfer.lanes) - 1;
  }
  return conflicts;
}

}  // namespace tileproof::sim
