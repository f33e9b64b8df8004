// Turns disassembled text into instructions that are ready to run.

#ifndef TILEPROOF_RUNTIME_SIM_DECODE_H_
#define TILEPROOF_RUNTIME_SIM_DECODE_H_

#include "runtime/sim/disassembler.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {

// What a kernel's descriptor says about the way its code runs.
struct KernelMode {
  bool is_rdna = false;
  int vgprs = 0;
  int agprs = 0;
  bool flush_f32_sources = false;
  bool flush_f32_results = false;
};

// An opcode, operand or modifier that is not modelled gives an instruction with
// a refusal, which stops the wave that reaches it.
Instruction Decode(const AssemblyLine& line, const KernelMode& mode);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_DECODE_H_
