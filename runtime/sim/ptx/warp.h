// What the instructions of one warp can reach.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_WARP_H_
#define TILEPROOF_RUNTIME_SIM_PTX_WARP_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/ptx/registers.h"
#include "runtime/sim/ptx/shared_memory.h"

namespace tileproof::sim::ptx {

struct Warp {
  // `what` is the register's use, such as "the address".
  std::optional<Fault> CheckDefined(Register source, LaneMask lanes,
                                    std::string_view what) {
    const LaneMask undefined = registers.Undefined(source, lanes);
    if (undefined == 0) return std::nullopt;
    return Fault{
        Check::kUninitialised,
        std::string(what) + " depends on a register that was never written",
        *LanesOf(undefined)};
  }

  int index;
  Registers registers;
  std::span<const uint8_t> parameters;
  GlobalMemory& global;
  SharedMemory& shared;
  Counts& counts;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_WARP_H_
