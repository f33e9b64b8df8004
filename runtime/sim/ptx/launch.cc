#include "runtime/sim/ptx/launch.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/sim/ptx/shared_memory.h"
#include "runtime/sim/ptx/warp_runner.h"

namespace tileproof::sim::ptx {
namespace {

class GridRunner {
 public:
  GridRunner(const Kernel& kernel, const Launch& launch, GlobalMemory& memory)
      : kernel_(kernel), launch_(launch), memory_(memory) {
    const int threads = launch.block[0] * launch.block[1] * launch.block[2];
    warps_.reserve(SharedMemory::kMaxWarps);
    for (int index = 0; index * kWarpSize < threads; ++index) {
      warps_.emplace_back(
          kernel, Warp{index, Registers(kernel), launch.parameters, memory,
                       shared_, counts_});
    }
  }

  std::variant<Counts, Stopped> Run() {
    memory_.Begin(GlobalMemory::Level::kLaunch);
    for (id_[2] = 0; id_[2] < launch_.grid[2]; ++id_[2]) {
      for (id_[1] = 0; id_[1] < launch_.grid[1]; ++id_[1]) {
        for (id_[0] = 0; id_[0] < launch_.grid[0]; ++id_[0]) {
          if (std::optional<Stopped> stopped = RunBlock()) return *stopped;
        }
      }
    }
    return counts_;
  }

 private:
  std::optional<Stopped> RunBlock() {
    memory_.Begin(GlobalMemory::Level::kWorkgroup);
    shared_.Reset(kernel_.signature.static_shared_bytes +
                  launch_.dynamic_shared_bytes);
    counts_.waves += warps_.size();
    for (WarpRunner& warp : warps_) {
      warp.Start({{}, launch_.block, id_, launch_.grid});
    }
    Budget budget = {launch_.max_instructions};
    while (true) {
      for (WarpRunner& warp : warps_) {
        memory_.Begin(GlobalMemory::Level::kWave);
        if (auto fault = warp.RunToBarrier(budget)) {
          return Diagnose(warp, *fault);
        }
      }
      const auto waiting =
          std::ranges::find(warps_, false, &WarpRunner::has_ended);
      if (waiting == warps_.end()) return std::nullopt;
      if (auto fault = PassBarrier(waiting->last())) {
        return Diagnose(*waiting, *fault);
      }
    }
  }

  std::optional<Fault> PassBarrier(const Instruction& barrier) {
    for (const WarpRunner& warp : warps_) {
      if (warp.has_ended()) {
        return Fault{
            Check::kBarrierDeadlock,
            absl::StrFormat("warp %d ended without reaching the barrier",
                            warp.index())};
      }
      if (&warp.last() != &barrier) {
        return Fault{Check::kDivergence,
                     absl::StrFormat("warp %d waits at the barrier of line %d",
                                     warp.index(), warp.last().line)};
      }
    }
    memory_.Begin(GlobalMemory::Level::kBarrierInterval);
    return shared_.PassBarrier();
  }

  Stopped Diagnose(const WarpRunner& warp, const Fault& fault) const {
    return {
        fault.check,
        absl::StrFormat(
            "%s: %s (kernel %s, '%s' at line %d, workgroup (%s), warp %d%s)",
            NameOf(fault.check), fault.detail, kernel_.signature.name,
            warp.last().text, warp.last().line, absl::StrJoin(id_, ", "),
            warp.index(),
            fault.lane ? absl::StrCat(", lane ", *fault.lane) : "")};
  }

  const Kernel& kernel_;
  const Launch& launch_;
  GlobalMemory& memory_;
  Counts counts_;
  SharedMemory shared_;
  std::vector<WarpRunner> warps_;
  Dim3 id_ = {};  // Of the running block.
};

}  // namespace

std::variant<Counts, Stopped> RunKernel(const Kernel& kernel,
                                        const Launch& launch,
                                        GlobalMemory& memory) {
  return GridRunner(kernel, launch, memory).Run();
}

}  // namespace tileproof::sim::ptx
