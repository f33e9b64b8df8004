// LLVM's disassembler. Its text is the only form of its output that does
// not need the back end's private headers.

#ifndef TILEPROOF_RUNTIME_SIM_DISASSEMBLER_H_
#define TILEPROOF_RUNTIME_SIM_DISASSEMBLER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tileproof::sim {

struct AssemblyLine {
  uint64_t address;
  int size;
  uint32_t first_word;
  std::string text;  // A word that is no instruction reads ".long 0x...".
};

// Disassembles `code`, which starts at `address`, for a `gpu` such as "gfx942".
std::vector<AssemblyLine> Disassemble(std::span<const uint8_t> code,
                                      uint64_t address, const char* gpu);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_DISASSEMBLER_H_
