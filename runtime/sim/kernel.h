// A kernel of a code object: its code, and what it asks of a launch.

#ifndef TILEPROOF_RUNTIME_SIM_KERNEL_H_
#define TILEPROOF_RUNTIME_SIM_KERNEL_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sim/architecture.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {

using Dim3 = std::array<uint32_t, 3>;

// What the metadata note says of a kernel.
struct Signature {
  struct Argument {
    // The launcher fills in the hidden ones; the caller gives the others.
    bool is_hidden() const { return kind.starts_with("hidden_"); }

    std::string kind;  // Such as "by_value" or "hidden_block_count_x".
    uint32_t offset;
    uint32_t size;
  };

  std::string name;
  std::string descriptor_symbol;
  std::vector<Argument> arguments;  // Each lies within `kernarg_bytes`.
  uint32_t kernarg_bytes;
  uint32_t max_workgroup_size;
  std::optional<Dim3> required_workgroup_size;
};

// Which scalar registers a wave starts with. All others hold junk.
struct InitialRegisters {
  // On gfx90a: a descriptor of all scratch, and the wave's offset in it.
  std::optional<int> scratch_buffer;
  std::optional<int> scratch_offset;
  std::optional<int> dispatch_pointer;
  std::optional<int> kernarg_pointer;
  std::array<std::optional<int>, 3> workgroup_id;
  int first_preloaded = 0;
  int preloaded_count = 0;
  int preloaded_from = 0;    // In dwords, into the kernel's arguments.
  int workitem_id_axes = 1;  // Packed into v0, ten bits each.
};

struct Kernel {
  // Null if no instruction starts at `address`, which is in the code object.
  const Instruction* InstructionAt(uint64_t address) const {
    const uint64_t offset = address - code_address;
    if (offset % 4 != 0 || offset / 4 >= index_at_word.size()) return nullptr;
    const Instruction& instruction = instructions[index_at_word[offset / 4]];
    return instruction.address == address ? &instruction : nullptr;
  }

  const Architecture* architecture;
  Signature signature;
  InitialRegisters initial;
  int vgprs;
  int agprs;
  uint32_t static_lds_bytes;
  uint32_t scratch_bytes;  // For each lane.

  uint64_t entry_address;
  uint64_t code_address;
  std::vector<Instruction> instructions;
  std::vector<int> index_at_word;  // Of the instruction that covers each dword.
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_KERNEL_H_
