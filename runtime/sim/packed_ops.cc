// Opcodes on pairs of values, and those that mix f16 and f32.

#include <cmath>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

Opcode OnPairs(Opcode opcode, Handler run = RunPair) {
  opcode.run = run;
  opcode.packing = Opcode::Packing::kPair;
  return opcode;
}

Opcode Mixed(Opcode opcode) {
  opcode.packing = Opcode::Packing::kMixed;
  return opcode;
}

// v_pk_mov_b32 makes a pair of the two elements that op_sel picks.
void RunPairMove(Wave& wave, const Instruction& instruction) {
  const Lanes low = ReadLanes(wave, instruction.sources[0]);
  const Lanes high = ReadLanes(wave, instruction.sources[1]);
  WriteLanes(low, wave.exec(), wave.vector(instruction.result.first));
  WriteLanes(high, wave.exec(), wave.vector(instruction.result.first + 1));
}

}  // namespace

void AddPackedOps(OpcodeTable& table) {
  for (std::string_view name :
       {"add_f16",     "mul_f16",    "fma_f16", "min_f16",    "max_f16",
        "add_f32",     "mul_f32",    "fma_f32", "add_i16",    "sub_i16",
        "mad_i16",     "min_i16",    "max_i16", "add_u16",    "sub_u16",
        "mad_u16",     "min_u16",    "max_u16", "mul_lo_u16", "lshlrev_b16",
        "lshrrev_b16", "ashrrev_i16"}) {
    table.Add(absl::StrCat("v_pk_", name),
              OnPairs(*table.Find(absl::StrCat("v_", name))));
  }
  table.Add("v_pk_mov_b32",
            OnPairs({.counted_as = &Counts::vector_alu, .result = Type::kInt32},
                    RunPairMove));

  const Opcode to_f16 = Mixed(Lanewise(
      [](float a, float b, float c) -> Half { return std::fma(a, b, c); }));
  table.Add("v_fma_mix_f32", Mixed(*table.Find("v_fma_f32")));
  table.Add("v_fma_mixlo_f16", IntoHalf(to_f16, Opcode::Half::kLow));
  table.Add("v_fma_mixhi_f16", IntoHalf(to_f16, Opcode::Half::kHigh));
}

}  // namespace tileproof::sim
