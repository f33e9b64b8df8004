#include "runtime/sim/ptx/shared_memory.h"

#include <cstring>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace tileproof::sim::ptx {
namespace {

// A stamp holds a time, a warp and a lane. Either of the last two may be
// kSeveral.
constexpr int kWarpShift = 6;
constexpr int kTimeShift = 12;
constexpr uint32_t kSeveral = 32;
constexpr uint32_t kLaneField = LowBits(kWarpShift);
constexpr uint32_t kWhoField = LowBits(kTimeShift);
constexpr uint32_t kWarpField = kWhoField & ~kLaneField;

std::string Who(uint32_t stamp) {
  const uint32_t warp = (stamp & kWarpField) >> kWarpShift;
  const uint32_t lane = stamp & kLaneField;
  if (warp == kSeveral) return "another warp";
  if (lane == kSeveral) return absl::StrCat("warp ", warp);
  return absl::StrCat("lane ", lane, " of warp ", warp);
}

}  // namespace

// Free of branches, so that the loops over bytes become vector code.
class SharedMemory::Accessor {
 public:
  Accessor(uint32_t warp, uint32_t lane, uint32_t time, uint32_t block_barrier,
           uint32_t warp_barrier)
      : stamp_(time << kTimeShift | warp << kWarpShift | lane),
        thread_(lane == kSeveral ? kWhoField : stamp_ & kWhoField),
        block_barrier_(block_barrier << kTimeShift),
        warp_barrier_(warp_barrier << kTimeShift) {}

  bool Races(Stamp earlier) const {
    const bool in_block = earlier >= block_barrier_;
    const bool by_other = (earlier & kWhoField) != thread_;
    const bool in_warp = earlier >= warp_barrier_;
    return in_block & by_other & (in_warp | IsOfOtherWarp(earlier));
  }

  // What stands for both this access and an earlier one.
  Stamp Join(Stamp earlier) const {
    const Stamp of_warp = (stamp_ & ~kLaneField) | kSeveral;
    const Stamp of_block = (of_warp & ~kWarpField) | kSeveral << kWarpShift;
    const Stamp both = IsOfOtherWarp(earlier) ? of_block : of_warp;
    return Races(earlier) ? both : stamp_;
  }

 private:
  bool IsOfOtherWarp(Stamp stamp) const {
    return ((stamp ^ stamp_) & kWarpField) != 0;
  }

  Stamp stamp_;
  uint32_t thread_;
  Stamp block_barrier_;
  Stamp warp_barrier_;
};

void SharedMemory::Reset(uint32_t size) {
  bytes_.resize(size);
  reads_.assign(size, 0);
  writes_.assign(size, 0);
  copies_in_flight_.assign(size, 0);
  warps_ = {};
  time_ = time_of_barrier_ = 1;
}

inline SharedMemory::Accessor SharedMemory::AccessorOf(int warp, By by,
                                                       int lane) const {
  return Accessor(warp, by == By::kWarp ? kSeveral : lane, time_,
                  time_of_barrier_, warps_[warp].time_of_barrier);
}

template <int kBytes>
std::optional<Fault> SharedMemory::LoadLanes(int warp, By by,
                                             Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const Accessor accessor = AccessorOf(warp, by, lane);
    const uint64_t offset = transfer.address[lane] - kFirstAddress;
    const Stamp* writes = &writes_[offset];
    const uint32_t* copies = &copies_in_flight_[offset];
    uint32_t wrong = 0;
#pragma clang loop unroll(disable)
    for (int i = 0; i < kBytes; ++i) {
      wrong |= copies[i] | (writes[i] == 0) | accessor.Races(writes[i]);
    }
    if (wrong != 0) return Diagnose(accessor, transfer, lane, false);
    Stamp* reads = &reads_[offset];
#pragma clang loop unroll(disable)
    for (int i = 0; i < kBytes; ++i) reads[i] = accessor.Join(reads[i]);
    std::memcpy(&transfer.data[lane], &bytes_[offset], kBytes);
  }
  return std::nullopt;
}

template <int kBytes>
std::optional<Fault> SharedMemory::StoreLanes(int warp, By by,
                                              const Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const Accessor accessor = AccessorOf(warp, by, lane);
    const uint64_t offset = transfer.address[lane] - kFirstAddress;
    const auto* data = reinterpret_cast<const uint8_t*>(&transfer.data[lane]);
    uint8_t* bytes = &bytes_[offset];
    const Stamp* reads = &reads_[offset];
    Stamp* writes = &writes_[offset];
    uint32_t* copies = &copies_in_flight_[offset];
    uint32_t wrong = 0;
#pragma clang loop unroll(disable)
    for (int i = 0; i < kBytes; ++i) {
      const uint32_t rivals = copies[i] | accessor.Races(writes[i]);
      wrong |= (bytes[i] != data[i] ? rivals : 0) | accessor.Races(reads[i]);
    }
    if (wrong != 0) return Diagnose(accessor, transfer, lane, true);
    if (by == By::kCopy) {
      for (int i = 0; i < kBytes; ++i) ++copies[i];
    } else {
#pragma clang loop unroll(disable)
      for (int i = 0; i < kBytes; ++i) writes[i] = accessor.Join(writes[i]);
    }
    std::memcpy(bytes, data, kBytes);
  }
  return std::nullopt;
}

std::optional<Fault> SharedMemory::Load(int warp, By by, Transfer& transfer) {
  if (std::optional<Fault> fault = CheckBounds(transfer)) return fault;
  return WithConstantSize(transfer.bytes, [&]<int kBytes> {
    return LoadLanes<kBytes>(warp, by, transfer);
  });
}

std::optional<Fault> SharedMemory::Store(int warp, By by,
                                         const Transfer& transfer) {
  if (std::optional<Fault> fault = CheckBounds(transfer)) return fault;
  if (by == By::kCopy) {
    Copy& copy =
        warps_[warp].copies.emplace_back(transfer.lanes, transfer.bytes);
    copy.group = warps_[warp].committed;
    for (int lane : LanesOf(transfer.lanes)) {
      copy.offset[lane] = transfer.address[lane] - kFirstAddress;
    }
  }
  return WithConstantSize(transfer.bytes, [&]<int kBytes> {
    return StoreLanes<kBytes>(warp, by, transfer);
  });
}

void SharedMemory::Commit(int warp, LaneMask lanes) {
  for (int lane : LanesOf(lanes)) ++warps_[warp].committed[lane];
}

void SharedMemory::Wait(int warp, LaneMask lanes, uint64_t pending) {
  WarpState& state = warps_[warp];
  for (Copy& copy : state.copies) {
    for (int lane : LanesOf(copy.lanes & lanes)) {
      if (state.committed[lane] - copy.group[lane] <= pending) continue;
      copy.lanes ^= LaneMask{1} << lane;
      const Accessor accessor = AccessorOf(warp, By::kCopy, lane);
      Stamp* writes = &writes_[copy.offset[lane]];
      uint32_t* copies = &copies_in_flight_[copy.offset[lane]];
      WithConstantSize(copy.bytes, [&]<int kBytes> {
#pragma clang loop unroll(disable)
        for (int i = 0; i < kBytes; ++i) writes[i] = accessor.Join(writes[i]);
        for (int i = 0; i < kBytes; ++i) --copies[i];
      });
    }
  }
  std::erase_if(state.copies, [](const Copy& copy) { return copy.lanes == 0; });
}

std::optional<Fault> SharedMemory::Tick() {
  if (++time_ <= LowBits(32 - kTimeShift)) return std::nullopt;
  return Fault{Check::kRunaway,
               absl::StrCat("the workgroup has passed ", time_, " barriers")};
}

std::optional<Fault> SharedMemory::PassBarrier() {
  time_of_barrier_ = time_ + 1;
  return Tick();
}

std::optional<Fault> SharedMemory::PassWarpBarrier(int warp) {
  warps_[warp].time_of_barrier = time_ + 1;
  return Tick();
}

std::optional<Fault> SharedMemory::CheckBounds(const Transfer& transfer) const {
  for (int lane : LanesOf(transfer.lanes)) {
    const int64_t offset = transfer.address[lane] - kFirstAddress;
    if (offset < 0 || offset + transfer.bytes > std::ssize(bytes_)) {
      return Fault{Check::kOutOfBounds,
                   absl::StrFormat("%d bytes at offset %d of shared memory, "
                                   "but the workgroup has %d bytes",
                                   transfer.bytes, static_cast<int32_t>(offset),
                                   bytes_.size()),
                   lane};
    }
  }
  return std::nullopt;
}

Fault SharedMemory::Diagnose(const Accessor& accessor, const Transfer& transfer,
                             int lane, bool is_store) const {
  const auto* data = reinterpret_cast<const uint8_t*>(&transfer.data[lane]);
  for (uint64_t at = transfer.address[lane] - kFirstAddress;; ++at, ++data) {
    auto fault = [&](Check check, std::string_view why) {
      return Fault{check,
                   absl::StrCat(is_store ? "writes" : "reads", " offset ", at,
                                " of shared memory, which ", why),
                   lane};
    };
    if (is_store && accessor.Races(reads_[at])) {
      return fault(Check::kSharedRace,
                   Who(reads_[at]) + " reads, with no barrier between");
    }
    if (is_store && bytes_[at] == *data) continue;
    if (copies_in_flight_[at] != 0) {
      return fault(Check::kMissingWait, "a cp.async may still be writing");
    }
    if (accessor.Races(writes_[at])) {
      return fault(Check::kSharedRace,
                   Who(writes_[at]) + " writes, with no barrier between");
    }
    if (!is_store && writes_[at] == 0) {
      return fault(Check::kUninitialised,
                   "neither this thread wrote, nor another before a barrier");
    }
  }
}

}  // namespace tileproof::sim::ptx
