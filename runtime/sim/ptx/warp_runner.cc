#include "runtime/sim/ptx/warp_runner.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "runtime/sim/instruction_limit.h"

namespace tileproof::sim::ptx {

using Flow = Instruction::Flow;
using Team = Instruction::Team;

void WarpRunner::Start(Place place) {
  const auto [x, y, z] = place.block_size;
  const uint32_t first = warp_.index * kWarpSize;
  threads_ = LowBits(std::min<uint32_t>(kWarpSize, x * y * z - first));
  paths_ = {{0, threads_}};
  warp_.registers.Reset();
  for (const auto& [slot, field, axis] : kernel_.specials) {
    Values values;
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
      const uint32_t flat = first + lane;
      if (field == &Place::thread) {
        place.thread = {flat % x, flat / x % y, flat / x / y};
      }
      values[lane] = field == nullptr ? lane : (place.*field)[axis];
    }
    warp_.registers.Set({slot, kB32, false}, values, kWholeWarp);
  }
}

std::optional<Fault> WarpRunner::RunToBarrier(Budget& budget) {
  while (!paths_.empty()) {
    last_ = &kernel_.instructions[paths_[0].next];
    if (last_->refusal) return last_->refusal;
    LaneMask active = paths_[0].lanes;
    LaneMask missing = 0;
    if (auto fault = FindActive(active)) return fault;
    if (auto fault = FindMissing(active, missing)) return fault;
    if (missing != 0) {
      if (std::exchange(paths_[0].waits, true)) {
        return Fault{Check::kDivergence,
                     absl::StrFormat("lanes 0x%08x run it without lanes 0x%08x",
                                     active, missing)};
      }
      ChoosePath();
      continue;
    }
    if (budget.used++ == budget.limit) return Runaway(budget.limit);
    if (auto fault = Execute(active)) return fault;
    Advance(active);
    if (last_->flow == Flow::kBarrier && active != 0) break;
  }
  return std::nullopt;
}

inline std::optional<Fault> WarpRunner::FindActive(LaneMask& lanes) {
  if (!last_->guard) return std::nullopt;
  if (auto fault = warp_.CheckDefined(*last_->guard, lanes, "the predicate")) {
    return fault;
  }
  const LaneMask holds = warp_.registers.WhereTrue(*last_->guard);
  lanes &= last_->is_guard_negated ? ~holds : holds;
  return std::nullopt;
}

inline std::optional<Fault> WarpRunner::FindMissing(LaneMask active,
                                                    LaneMask& missing) {
  if (last_->team == Team::kAny || active == 0) return std::nullopt;
  if (last_->team == Team::kWarp) {
    // A matrix needs 32 lanes, even in a warp that has fewer.
    const bool is_barrier = last_->counted_as == &Counts::barriers;
    missing = (is_barrier ? threads_ : kWholeWarp) & ~active;
    return std::nullopt;
  }
  const Register source = last_->sources.back();
  if (auto fault = warp_.CheckDefined(source, active, "the mask of members")) {
    return fault;
  }
  const Values members = warp_.registers.Get(source);
  for (int lane : LanesOf(active)) {
    if (!HasLane(members[lane], lane)) {
      return Fault{Check::kDivergence, "the lane is not among its own members",
                   lane};
    }
    missing |= members[lane] & threads_ & ~active;
  }
  return std::nullopt;
}

inline std::optional<Fault> WarpRunner::Execute(LaneMask active) {
  ++(warp_.counts.*last_->counted_as);
  if (active == 0) return std::nullopt;
  if (last_->act) return last_->act(*last_, warp_, active);
  if (last_->compute) warp_.registers.Compute(*last_, active);
  return std::nullopt;
}

inline void WarpRunner::Advance(LaneMask active) {
  ++paths_[0].next;
  paths_[0].waits = false;
  if (last_->flow == Flow::kBranch || last_->flow == Flow::kExit) {
    paths_[0].lanes &= ~active;
    if (last_->flow == Flow::kBranch && active != 0) {
      paths_.push_back({last_->target, active});
    }
    if (paths_[0].lanes == 0) paths_.erase(paths_.begin());
  }
  if (paths_.size() > 1) ChoosePath();
}

void WarpRunner::ChoosePath() {
  for (size_t i = 0; i < paths_.size(); ++i) {
    for (size_t j = paths_.size() - 1; j > i; --j) {
      if (paths_[j].next != paths_[i].next) continue;
      paths_[i] = {paths_[i].next, paths_[i].lanes | paths_[j].lanes};
      paths_.erase(paths_.begin() + j);
    }
  }
  std::swap(
      paths_[0], *std::ranges::min_element(paths_, {}, [&](const Path& path) {
        return std::pair(path.waits, kernel_.instructions[path.next].rank);
      }));
}

}  // namespace tileproof::sim::ptx
