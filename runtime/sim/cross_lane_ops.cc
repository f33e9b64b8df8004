// Opcodes that move data between lanes, or that depend on the lane's number.

#include <bit>
#include <cstdint>

#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/scoreboard.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

void RunReadFirstLane(Wave& wave, const Instruction& instruction) {
  const int lane = std::countr_zero(wave.exec()) % wave.architecture.lanes;
  wave.scalar(instruction.result.first) =
      ReadLanes(wave, instruction.sources[0])[lane];
}

void RunReadLane(Wave& wave, const Instruction& instruction) {
  const int lane =
      wave.Uniform(instruction.sources[1]) % wave.architecture.lanes;
  wave.scalar(instruction.result.first) =
      ReadLanes(wave, instruction.sources[0])[lane];
}

void RunWriteLane(Wave& wave, const Instruction& instruction) {
  const int lane =
      wave.Uniform(instruction.sources[1]) % wave.architecture.lanes;
  wave.vector(instruction.result.first)[lane] =
      wave.Uniform(instruction.sources[0]);
}

void RunSwap(Wave& wave, const Instruction& instruction) {
  const Lanes old = ReadLanes(wave, instruction.result);
  WriteLanes(ReadLanes(wave, instruction.sources[0]), wave.exec(),
             wave.vector(instruction.result.first));
  WriteLanes(old, wave.exec(), wave.vector(instruction.sources[0].first));
}

// Adds the number of mask bits that belong to lower lanes. The mask is one
// half.
template <int kFirstLane>
void RunCountLowerLanes(Wave& wave, const Instruction& instruction) {
  const Lanes masks = ReadLanes(wave, instruction.sources[0]);
  Lanes sums = ReadLanes(wave, instruction.sources[1]);
  for (int lane = 0; lane < kLanes; ++lane) {
    sums[lane] +=
        std::popcount(LaneMask{masks[lane]} << kFirstLane & LowBits(lane));
  }
  WriteLanes(sums, wave.exec(), wave.vector(instruction.result.first));
}

// The ds_ permutes go through the LDS queue, but touch no memory.
void FinishPermute(Wave& wave, const Instruction& instruction,
                   const Lanes& values) {
  if (wave.StopOn(wave.scoreboard.Issue(Queue::kLds, instruction))) return;
  WriteLanes(values, wave.exec(), wave.vector(instruction.result.first));
}

// Each lane takes the value of another, or zero if that one is inactive.
template <typename SourceLane>
void Gather(Wave& wave, const Instruction& instruction, const Operand& data,
            SourceLane source_lane) {
  const Lanes& values = wave.vector(data.first);
  Lanes gathered;
  for (int lane = 0; lane < kLanes; ++lane) {
    const int from = source_lane(lane);
    gathered[lane] = HasLane(wave.exec(), from) ? values[from] : 0;
  }
  FinishPermute(wave, instruction, gathered);
}

int AddressedLane(Wave& wave, const Instruction& instruction, int lane) {
  return (wave.vector(instruction.sources[0].first)[lane] +
          instruction.offsets[0]) /
         4 % wave.architecture.lanes;
}

void RunBackwardPermute(Wave& wave, const Instruction& instruction) {
  Gather(wave, instruction, instruction.sources[1],
         [&](int lane) { return AddressedLane(wave, instruction, lane); });
}

void RunForwardPermute(Wave& wave, const Instruction& instruction) {
  Lanes scattered = {};
  for (int lane : LanesOf(wave.exec())) {
    scattered[AddressedLane(wave, instruction, lane)] =
        wave.vector(instruction.sources[1].first)[lane];
  }
  FinishPermute(wave, instruction, scattered);
}

void RunSwizzle(Wave& wave, const Instruction& instruction) {
  const int pattern = instruction.offsets[0];
  if (pattern >= 0xc000) {
    wave.StopOn(Fault{Check::kUnsupported,
                      "the rotate and FFT swizzles are not modelled"});
    return;
  }
  Gather(wave, instruction, instruction.sources[0], [&](int lane) {
    if (pattern & 0x8000)
      return (lane & ~3) | (pattern >> (2 * (lane & 3)) & 3);
    // Five bits each to and, or and xor with the lane's number in its half.
    return (lane & 32) |
           ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
  });
}

// Each lane reads the lane of its own row of 16, or of the other row of its
// pair, that four bits of the two scalars name.
template <int kOtherRow>
void RunPermuteRows(Wave& wave, const Instruction& instruction) {
  const Lanes values = ReadLanes(wave, instruction.sources[0]);
  const uint64_t selects =
      (wave.Uniform(instruction.sources[1]) & LowBits(32)) |
      wave.Uniform(instruction.sources[2]) << 32;
  for (int lane : LanesOf(wave.exec())) {
    const int from =
        ((lane & ~15) ^ kOtherRow) + (selects >> lane % 16 * 4 & 15);
    uint32_t& result = wave.vector(instruction.result.first)[lane];
    if (instruction.dpp->reads_inactive || HasLane(wave.exec(), from)) {
      result = values[from];
    } else if (instruction.dpp->missing_reads_zero) {
      result = 0;
    }
  }
}

Opcode OnVectorUnit(Handler run) {
  return {
      .run = run, .counted_as = &Counts::vector_alu, .result = Type::kInt32};
}

Opcode OnRows(Handler run) {
  Opcode opcode = OnVectorUnit(run);
  opcode.selects_lanes = true;
  return opcode;
}

Opcode OnLds(Handler run) {
  return {.run = run,
          .counted_as = &Counts::lds_permutes,
          .result = Type::kInt32,
          .result_needs_wait = true};
}

}  // namespace

void AddCrossLaneOps(OpcodeTable& table) {
  table.Add("v_readfirstlane_b32", OnVectorUnit(RunReadFirstLane));
  table.Add("v_readlane_b32", OnVectorUnit(RunReadLane));
  table.Add("v_writelane_b32", OnVectorUnit(RunWriteLane));
  table.Add("v_swap_b32", OnVectorUnit(RunSwap));
  table.Add("v_permlane16_b32", OnRows(RunPermuteRows<0>));
  table.Add("v_permlanex16_b32", OnRows(RunPermuteRows<16>));
  table.Add("v_mbcnt_lo_u32_b32", OnVectorUnit(RunCountLowerLanes<0>));
  table.Add("v_mbcnt_hi_u32_b32", OnVectorUnit(RunCountLowerLanes<32>));
  table.Add("ds_bpermute_b32", OnLds(RunBackwardPermute));
  table.Add("ds_permute_b32", OnLds(RunForwardPermute));
  table.Add("ds_swizzle_b32", OnLds(RunSwizzle));
}

}  // namespace tileproof::sim
