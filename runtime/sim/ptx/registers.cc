#include "runtime/sim/ptx/registers.h"

namespace tileproof::sim::ptx {
namespace {

uint32_t SlotsRead(Register source) { return source.type.bits == 64 ? 2 : 1; }
uint32_t SlotsWritten(Register result) { return result.is_wide ? 2 : 1; }

uint32_t LanesWhere(auto test) {
  uint32_t lanes = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    lanes |= uint32_t{test(lane)} << lane;
  }
  return lanes;
}

}  // namespace

Values Read(const Slot* file, Register source) {
  const Slot* slots = file + source.slot;
  Values values;
  if (SlotsRead(source) == 2) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      values[lane] = slots[0][lane] | uint64_t{slots[1][lane]} << 32;
    }
  } else {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      values[lane] = source.type.Extend(slots[0][lane]);
    }
  }
  return values;
}

void Write(Slot& to, const Slot& from, LaneMask lanes) {
  if (lanes == kWholeWarp) {
    to = from;
    return;
  }
  for (int lane : LanesOf(lanes)) to[lane] = from[lane];
}

void Write(Slot* file, Register result, const Values& values, LaneMask lanes,
           int shift) {
  for (uint32_t i = 0; i < SlotsWritten(result); ++i, shift += 32) {
    Slot words;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      words[lane] = values[lane] >> shift;
    }
    Write(file[result.slot + i], words, lanes);
  }
}

Registers::Registers(const Kernel& kernel)
    : values_(kernel.slots), initial_states_(kernel.slots, {~0u, ~0u}) {
  for (const auto [slot, value] : kernel.constants) {
    values_[slot].fill(value);
    initial_states_[slot] = {};
  }
}

inline uint32_t Registers::Doubtful(Register source) const {
  return states_[source.slot].doubtful |
         states_[source.slot + SlotsRead(source) - 1].doubtful;
}

void Registers::PrepareTwins(Register source) {
  twins_.resize(values_.size());
  for (uint32_t i = 0; i < SlotsRead(source); ++i) {
    const State state = states_[source.slot + i];
    Slot& value = values_[source.slot + i];
    Slot& twin = twins_[source.slot + i];
    Write(twin, value, kWholeWarp & ~state.doubtful);
    for (int lane : LanesOf(state.unwritten)) {
      value[lane] = kJunk;
      twin[lane] = 0;
    }
  }
}

inline void Registers::Settle(Register result, LaneMask lanes, bool has_twins) {
  for (uint32_t i = 0; i < SlotsWritten(result); ++i) {
    const uint32_t slot = result.slot + i;
    State& state = states_[slot];
    state.unwritten &= ~lanes;
    state.doubtful &= ~lanes;
    if (!has_twins) continue;
    state.doubtful |= lanes & LanesWhere([&](int lane) {
                        return values_[slot][lane] != twins_[slot][lane];
                      });
  }
}

void Registers::Compute(const Instruction& instruction, LaneMask lanes) {
  uint32_t doubtful = 0;
  for (Register source : instruction.sources) doubtful |= Doubtful(source);
  if (instruction.team == Instruction::Team::kAny) doubtful &= lanes;
  if (doubtful != 0) {
    for (Register source : instruction.sources) PrepareTwins(source);
    instruction.compute(instruction, twins_.data(), lanes);
  }
  instruction.compute(instruction, values_.data(), lanes);
  for (Register result : instruction.results) {
    Settle(result, lanes, doubtful != 0);
  }
}

LaneMask Registers::Undefined(Register source, LaneMask lanes) {
  if ((Doubtful(source) & lanes) == 0) return 0;
  PrepareTwins(source);
  const Values values = Get(source);
  const Values twins = Read(twins_.data(), source);
  return lanes &
         LanesWhere([&](int lane) { return values[lane] != twins[lane]; });
}

LaneMask Registers::WhereTrue(Register predicate) const {
  const Slot& slot = values_[predicate.slot];
  return LanesWhere([&](int lane) { return (slot[lane] & 1) != 0; });
}

void Registers::Set(Register result, const Values& values, LaneMask lanes) {
  Write(values_.data(), result, values, lanes);
  Settle(result, lanes, /*has_twins=*/false);
}

}  // namespace tileproof::sim::ptx
