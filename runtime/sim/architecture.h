// The GPUs that are emulated. Each is one device of the library.

#ifndef TILEPROOF_RUNTIME_SIM_ARCHITECTURE_H_
#define TILEPROOF_RUNTIME_SIM_ARCHITECTURE_H_

#include <array>
#include <cstdint>
#include <string_view>

namespace tileproof::sim {

struct Architecture {
  const char* name;
  std::string_view features;  // As they follow the name in gcnArchName.
  uint32_t elf_machine;       // EF_AMDGPU_MACH.
  int lanes;
  // RDNA has registers of 16 bits, counts stores apart from loads, and has no
  // AGPRs.
  bool is_rdna;
  int max_lds_in_flight;  // What lgkmcnt can count.
};

inline constexpr std::array<Architecture, 3> kArchitectures = {{
    {"gfx942", ":sramecc+:xnack-", 0x4c, 64, false, 15},
    {"gfx90a", ":sramecc+:xnack-", 0x3f, 64, false, 15},
    {"gfx1100", "", 0x41, 32, true, 63},
}};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_ARCHITECTURE_H_
