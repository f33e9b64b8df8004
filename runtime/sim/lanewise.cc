#include "runtime/sim/lanewise.h"

#include <array>
#include <bit>
#include <cstdint>

#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

constexpr uint32_t kSignBit = 0x8000'0000;

uint32_t FlushDenormal(uint32_t f32) {
  return (f32 & 0x7f80'0000) == 0 ? f32 & kSignBit : f32;
}

uint32_t Extend(uint32_t value, int bits, bool sign_extend) {
  const int unused = 32 - bits;
  return sign_extend ? static_cast<int32_t>(value << unused) >> unused
                     : value << unused >> unused;
}

// Replaces a word of a source, which may still be a register, by a changed
// copy.
template <typename Function>
void Map(const Lanes*& word, Lanes& storage, Function function) {
  Lanes mapped;
  for (int lane = 0; lane < kLanes; ++lane)
    mapped[lane] = function((*word)[lane]);
  storage = mapped;
  word = &storage;
}

void Fetch(Wave& wave, const Operand& operand, LaneSource& source) {
  if (operand.kind == Operand::Kind::kVector) {
    source.low = &wave.vector(operand.first);
    source.high = &wave.vector(operand.first + operand.count - 1);
    return;
  }
  const uint64_t value = wave.Uniform(operand);
  source.low = &source.low_storage;
  source.high = &source.high_storage;
  if (operand.type == Type::kMask) {
    for (int lane = 0; lane < kLanes; ++lane)
      source.low_storage[lane] = HasLane(value, lane);
    return;
  }
  source.low_storage.fill(value);
  if (Is64Bit(operand.type)) source.high_storage.fill(value >> 32);
}

LaneMask LanesWithDppSource(const Dpp& dpp, LaneMask exec) {
  LaneMask lanes = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const int8_t from = dpp.source_lane[lane];
    if (from != Dpp::kNoLane && (dpp.reads_inactive || HasLane(exec, from)))
      lanes |= LaneMask{1} << lane;
  }
  return lanes;
}

void Permute(const Dpp& dpp, LaneMask exec, const Lanes*& word,
             Lanes& storage) {
  Lanes permuted = {};
  for (int lane : LanesOf(LanesWithDppSource(dpp, exec))) {
    permuted[lane] = (*word)[dpp.source_lane[lane]];
  }
  storage = permuted;
  word = &storage;
}

void ApplyModifiers(const Operand& operand, LaneSource& source) {
  auto map_low = [&](auto function) {
    Map(source.low, source.low_storage, function);
  };
  if (operand.bits < 32) {
    map_low([&](uint32_t x) {
      return Extend(x >> operand.shift, operand.bits, operand.sign_extend);
    });
  }
  if (operand.absolute || operand.negate) {
    const uint32_t sign = Is16Bit(operand.type) ? kSignBit >> 16 : kSignBit;
    const uint32_t cleared = operand.absolute ? sign : 0;
    const uint32_t flipped = operand.negate ? sign : 0;
    auto change_sign = [=](uint32_t x) { return (x & ~cleared) ^ flipped; };
    if (Is64Bit(operand.type)) {
      Map(source.high, source.high_storage, change_sign);
    } else {
      map_low(change_sign);
    }
  }
  if (operand.widen_to_f32) {
    map_low([](uint32_t x) {
      return std::bit_cast<uint32_t, float>(std::bit_cast<Half, uint16_t>(x));
    });
  }
  if (operand.flush_denormals) map_low(FlushDenormal);
}

// To [0, 1], with NaN going to zero.
template <typename T>
void ClampFloats(LaneResults& results) {
  const LaneSource source{.low = &results.low,
                          .high = &results.high,
                          .low_storage = {},
                          .high_storage = {}};
  for (int lane = 0; lane < kLanes; ++lane) {
    const T x = lanewise_internal::Get<T>(source, lane);
    lanewise_internal::Result<T>::Put(x > 1   ? T{1}
                                      : x > 0 ? x
                                              : T{0},
                                      true, lane, results);
  }
}

// Runs the opcode's arithmetic on the sources from `first_source` on.
void Evaluate(Wave& wave, const Instruction& instruction, int first_source,
              LaneResults& results) {
  std::array<LaneSource, kMaxSources> sources;
  for (int i = 0; i < instruction.source_count; ++i) {
    const Operand& operand = instruction.sources[first_source + i];
    LaneSource& source = sources[i];
    Fetch(wave, operand, source);
    if (i == 0 && instruction.dpp) {
      Permute(*instruction.dpp, wave.exec(), source.low, source.low_storage);
      Permute(*instruction.dpp, wave.exec(), source.high, source.high_storage);
    }
    ApplyModifiers(operand, source);
  }
  instruction.opcode->compute(sources.data(), instruction.clamp, results);

  const Operand& result = instruction.result;
  if (instruction.clamp && result.type == Type::kF16)
    ClampFloats<Half>(results);
  if (instruction.clamp && result.type == Type::kF32)
    ClampFloats<float>(results);
  if (instruction.clamp && result.type == Type::kF64)
    ClampFloats<double>(results);
  if (result.flush_denormals) {
    for (uint32_t& value : results.low) value = FlushDenormal(value);
  }
}

void PlaceInField(const Operand& result, const Lanes& old, Lanes& values) {
  const uint32_t kept =
      result.keep_other_bits ? ~(LowBits(result.bits) << result.shift) : 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    values[lane] = Extend(values[lane], result.bits, result.sign_extend)
                       << result.shift |
                   (old[lane] & kept);
  }
}

void WriteResult(Wave& wave, const Operand& result, LaneMask lanes,
                 LaneResults& results) {
  if (result.bits < 32)
    PlaceInField(result, wave.vector(result.first), results.low);
  WriteLanes(results.low, lanes, wave.vector(result.first));
  if (result.count == 2)
    WriteLanes(results.high, lanes, wave.vector(result.first + 1));
}

}  // namespace

Lanes ReadLanes(Wave& wave, const Operand& operand) {
  LaneSource source;
  Fetch(wave, operand, source);
  return *source.low;
}

void WriteLanes(const Lanes& values, LaneMask lanes, Lanes& target) {
  if (lanes == kAllLanes) {
    target = values;
  } else {
    for (int lane : LanesOf(lanes)) target[lane] = values[lane];
  }
}

void RunLanewise(Wave& wave, const Instruction& instruction) {
  LaneResults results;
  Evaluate(wave, instruction, 0, results);
  if (instruction.partner) RunLanewise(wave, *instruction.partner);
  LaneMask lanes = wave.exec();
  if (const auto& dpp = instruction.dpp) {
    lanes &=
        dpp->enabled &
        (dpp->missing_reads_zero ? kAllLanes : LanesWithDppSource(*dpp, lanes));
  }
  if (instruction.opcode->result)
    WriteResult(wave, instruction.result, lanes, results);
  if (instruction.opcode->writes_mask) {
    LaneMask mask = 0;
    for (int lane = 0; lane < kLanes; ++lane)
      mask |= LaneMask{results.mask_bit[lane]} << lane;
    wave.set_mask(instruction.mask_result.first, mask & lanes);
    if (instruction.opcode->writes_exec) wave.set_mask(kExec, mask & lanes);
  }
}

void RunPair(Wave& wave, const Instruction& instruction) {
  LaneResults pair, second;
  Evaluate(wave, instruction, 0, pair);
  Evaluate(wave, instruction, instruction.source_count, second);
  if (Is16Bit(instruction.result.type)) {
    for (int lane = 0; lane < kLanes; ++lane)
      pair.low[lane] |= second.low[lane] << 16;
  } else {
    pair.high = second.low;
  }
  WriteResult(wave, instruction.result, wave.exec(), pair);
}

}  // namespace tileproof::sim
