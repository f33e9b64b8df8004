#include "runtime/sim/global_memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"
#include "support/status_macros.h"

namespace tileproof::sim {
namespace {

// A range that Linux does not hand to processes unless it runs out of others.
constexpr uint64_t kFirstAddress = 0x2000'0000'0000;
constexpr uint64_t kEndAddress = 0x5000'0000'0000;
constexpr uint64_t k4GiB = uint64_t{1} << 32;
constexpr uint64_t kGap = 2 * k4GiB;
constexpr uint64_t kAlignment = 256;
constexpr uint64_t kMaxAllocation = uint64_t{192} << 30;  // An MI300X's memory.

// The lowest base that leaves a gap after `from` and straddles 4 GiB.
uint64_t PlaceAfter(uint64_t from, uint64_t size) {
  const uint64_t lead = size / 2 / kAlignment * kAlignment;
  return (from + kGap + lead + k4GiB - 1) / k4GiB * k4GiB - lead;
}

// The part of a range of bytes that lies in one 64-byte line.
struct Piece {
  uint64_t line;
  uint64_t mask;
  int size;
};

Piece FirstPiece(uint64_t offset, uint64_t end) {
  const int start = offset % 64;
  const int size = std::min<uint64_t>(end - offset, 64 - start);
  return {offset / 64, LowBits(size) << start, size};
}

uint64_t ChangedBytes(const uint8_t* before, const uint8_t* after, int size) {
  uint64_t changed = 0;
  for (int i = 0; i < size; ++i)
    changed |= uint64_t{before[i] != after[i]} << i;
  return changed;
}

bool AreZeros(const uint8_t* bytes, size_t count) {
  return bytes[0] == 0 && std::memcmp(bytes, bytes + 1, count - 1) == 0;
}

std::optional<Fault> InLane(std::optional<Fault> fault, int lane) {
  fault->lane = lane;
  return fault;
}

}  // namespace

void GlobalMemory::Allocation::WillWrite(uint64_t offset, uint64_t count) {
  constexpr int kLines = kPageBytes / kLineBytes;
  for (uint64_t page = offset / kPageBytes; page * kPageBytes < offset + count;
       ++page) {
    was_written[page] = true;
    if (!std::exchange(holds_zeros[page], false)) continue;
    for (int i = 0; i < kLines; ++i)
      lines[page * kLines + i].initialised = ~uint64_t{0};
  }
}

std::optional<uint64_t> GlobalMemory::FindRoom(uint64_t from,
                                               uint64_t size) const {
  uint64_t base = PlaceAfter(from, size);
  for (auto next = allocations_.lower_bound(from);
       next != allocations_.end() && base + size + kGap > next->first; ++next) {
    base = PlaceAfter(next->first + next->second.size, size);
  }
  return base + size <= kEndAddress ? std::optional(base) : std::nullopt;
}

absl::StatusOr<uint64_t> GlobalMemory::Allocate(uint64_t size) {
  auto exhausted = [&] {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot allocate ", size, " bytes"));
  };
  if (size > kMaxAllocation) return exhausted();
  // Addresses are reused as late as possible, to catch a use after free.
  std::optional<uint64_t> base =
      FindRoom(std::max(next_address_, kFirstAddress), size);
  if (!base) base = FindRoom(kFirstAddress, size);
  if (!base) return exhausted();

  const uint64_t lines = size / kLineBytes + 1;
  auto flags = [&] {
    return Zeroed<bool>(
        static_cast<bool*>(std::calloc(size / kPageBytes + 1, sizeof(bool))));
  };
  Allocation allocation{
      *base,
      size,
      /*is_constant=*/false,
      Zeroed<uint8_t>(static_cast<uint8_t*>(std::calloc(lines, kLineBytes))),
      Zeroed<Line>(static_cast<Line*>(std::calloc(lines, sizeof(Line)))),
      flags(),
      flags()};
  if (!allocation.bytes || !allocation.lines || !allocation.holds_zeros ||
      !allocation.was_written) {
    return exhausted();
  }
  allocations_.emplace(*base, std::move(allocation));
  next_address_ = *base + size;
  return *base;
}

absl::StatusOr<uint64_t> GlobalMemory::AllocateConstant(
    std::span<const uint8_t> contents) {
  TP_ASSIGN_OR_RETURN(uint64_t address, Allocate(contents.size()));
  TP_RETURN_IF_ERROR(Upload(address, contents));
  allocations_.at(address).is_constant = true;
  return address;
}

absl::Status GlobalMemory::Free(uint64_t address) {
  last_found_ = nullptr;
  if (allocations_.erase(address) == 1) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("no allocation starts at 0x%x", address));
}

bool GlobalMemory::IsDeviceAddress(uint64_t address) {
  return address >= kFirstAddress && address < kEndAddress;
}

inline GlobalMemory::Allocation* GlobalMemory::Find(uint64_t address,
                                                    uint64_t size) {
  if (last_found_ != nullptr && last_found_->Contains(address, size))
    return last_found_;
  auto after = allocations_.upper_bound(address);
  if (after == allocations_.begin()) return nullptr;
  last_found_ = &std::prev(after)->second;
  return last_found_->Contains(address, size) ? last_found_ : nullptr;
}

absl::StatusOr<GlobalMemory::Allocation*> GlobalMemory::FindForHost(
    uint64_t address, uint64_t size) {
  if (Allocation* allocation = Find(address, size)) return allocation;
  return absl::InvalidArgumentError(
      absl::StrCat("cannot copy ", Describe(address, size)));
}

absl::Status GlobalMemory::Upload(uint64_t address,
                                  std::span<const uint8_t> bytes) {
  TP_ASSIGN_OR_RETURN(Allocation * allocation,
                      FindForHost(address, bytes.size()));
  const uint64_t start = address - allocation->base;
  for (uint64_t offset = start, end = start + bytes.size(); offset < end;) {
    const uint8_t* from = &bytes[offset - start];
    const uint64_t page = offset / kPageBytes;
    if (offset % kPageBytes == 0 && end - offset >= kPageBytes &&
        !allocation->was_written[page] && AreZeros(from, kPageBytes)) {
      allocation->holds_zeros[page] = true;
      offset += kPageBytes;
      continue;
    }
    const Piece piece = FirstPiece(offset, end);
    allocation->WillWrite(offset, piece.size);
    std::copy_n(from, piece.size, &allocation->bytes[offset]);
    allocation->lines[piece.line].initialised |= piece.mask;
    offset += piece.size;
  }
  return absl::OkStatus();
}

absl::Status GlobalMemory::Download(uint64_t address,
                                    std::span<uint8_t> bytes) {
  TP_ASSIGN_OR_RETURN(Allocation * allocation,
                      FindForHost(address, bytes.size()));
  const uint64_t start = address - allocation->base;
  for (uint64_t offset = start, end = start + bytes.size(); offset < end;) {
    uint8_t* to = &bytes[offset - start];
    if (const uint64_t page = offset / kPageBytes;
        !allocation->was_written[page]) {
      const uint64_t count = std::min(end, (page + 1) * kPageBytes) - offset;
      std::fill_n(to, count, allocation->holds_zeros[page] ? 0 : 0xff);
      offset += count;
      continue;
    }
    const Piece piece = FirstPiece(offset, end);
    std::copy_n(&allocation->bytes[offset], piece.size, to);
    for (int byte :
         LanesOf(piece.mask & ~allocation->lines[piece.line].initialised)) {
      bytes[piece.line * kLineBytes + byte - start] = 0xff;
    }
    offset += piece.size;
  }
  return absl::OkStatus();
}

absl::Status GlobalMemory::Copy(uint64_t to, uint64_t from, uint64_t size) {
  TP_ASSIGN_OR_RETURN(Allocation * target, FindForHost(to, size));
  TP_ASSIGN_OR_RETURN(const Allocation* source, FindForHost(from, size));
  if (to < from + size && from < to + size) {
    return absl::InvalidArgumentError(
        "cannot copy between ranges that overlap");
  }
  to -= target->base;
  from -= source->base;
  target->WillWrite(to, size);
  std::memcpy(&target->bytes[to], &source->bytes[from], size);
  for (const uint64_t end = to + size; to < end;) {
    const int count = std::min(FirstPiece(to, end).size,
                               FirstPiece(from, from + end - to).size);
    const uint64_t known =
        source->Initialised(from / kLineBytes) >> from % kLineBytes;
    const uint64_t mask = LowBits(count) << to % kLineBytes;
    uint64_t& initialised = target->lines[to / kLineBytes].initialised;
    initialised = (initialised & ~mask) | (known << to % kLineBytes & mask);
    to += count;
    from += count;
  }
  return absl::OkStatus();
}

void GlobalMemory::Begin(Level level) {
  ++turn_;
  if (level <= Level::kBarrierInterval) first_turn_of_interval_ = turn_;
  if (level <= Level::kWorkgroup) first_turn_of_workgroup_ = turn_;
  if (level <= Level::kLaunch) first_turn_of_launch_ = turn_;
}

inline GlobalMemory::Line& GlobalMemory::CurrentLine(Allocation& allocation,
                                                     uint64_t index) const {
  Line& line = allocation.lines[index];
  if (line.turn == turn_) return line;
  auto add = [](Touched& set, Touched more) {
    set.read |= more.read;
    set.written |= more.written;
  };
  add(line.by_other_waves, line.by_last_wave);
  add(line.by_workgroup, std::exchange(line.by_last_wave, {}));
  if (line.turn < first_turn_of_interval_) line.by_other_waves = {};
  if (line.turn < first_turn_of_workgroup_) {
    add(line.by_other_workgroups, std::exchange(line.by_workgroup, {}));
  }
  if (line.turn < first_turn_of_launch_) line.by_other_workgroups = {};
  line.turn = turn_;
  return line;
}

[[gnu::always_inline]] inline std::optional<Fault> GlobalMemory::LoadBytes(
    uint64_t address, int bytes, void* data) {
  auto fault = [&](Check check, const char* problem) {
    return MakeFault(check, problem, address, bytes);
  };
  Allocation* allocation = Find(address, bytes);
  if (allocation == nullptr) return fault(Check::kOutOfBounds, "reads");
  const uint64_t start = address - allocation->base;
  for (uint64_t offset = start, end = start + bytes; offset < end;) {
    const Piece piece = FirstPiece(offset, end);
    Line& line = CurrentLine(*allocation, piece.line);
    if (piece.mask & line.by_other_workgroups.written) {
      return fault(Check::kGlobalRace, "reads what another workgroup writes:");
    }
    if (piece.mask & line.by_other_waves.written) {
      return fault(Check::kGlobalRace,
                   "reads what another wave writes, with no barrier between:");
    }
    if (piece.mask & ~allocation->Initialised(piece.line)) {
      return fault(Check::kUninitialised, "reads what was never written:");
    }
    line.by_last_wave.read |= piece.mask;
    offset += piece.size;
  }
  std::memcpy(data, &allocation->bytes[start], bytes);
  return std::nullopt;
}

std::optional<Fault> GlobalMemory::StoreBytes(uint64_t address, int bytes,
                                              const uint8_t* data) {
  auto fault = [&](Check check, const char* problem) {
    return MakeFault(check, problem, address, bytes);
  };
  Allocation* allocation = Find(address, bytes);
  if (allocation == nullptr) return fault(Check::kOutOfBounds, "writes");
  if (allocation->is_constant)
    return fault(Check::kOutOfBounds, "writes to read-only memory:");
  const uint64_t start = address - allocation->base;
  allocation->WillWrite(start, bytes);
  for (uint64_t offset = start, end = start + bytes; offset < end;) {
    const Piece piece = FirstPiece(offset, end);
    Line& line = CurrentLine(*allocation, piece.line);
    if (piece.mask & line.by_other_workgroups.written) {
      return fault(Check::kGlobalRace, "writes what another workgroup writes:");
    }
    if (piece.mask & line.by_other_workgroups.read) {
      return fault(Check::kGlobalRace, "writes what another workgroup reads:");
    }
    if (piece.mask & line.by_other_waves.read) {
      return fault(Check::kGlobalRace,
                   "writes what another wave reads, with no barrier between:");
    }
    const uint64_t rewritten =
        (piece.mask & line.by_other_waves.written) >> (offset % kLineBytes);
    if (rewritten != 0 &&
        (rewritten & ChangedBytes(&allocation->bytes[offset],
                                  data + (offset - start), piece.size))) {
      return fault(Check::kGlobalRace,
                   "writes what another wave writes, with no barrier between:");
    }
    line.by_last_wave.written |= piece.mask;
    line.initialised |= piece.mask;
    offset += piece.size;
  }
  std::memcpy(&allocation->bytes[start], data, bytes);
  return std::nullopt;
}

std::optional<Fault> GlobalMemory::Load(uint64_t address, int bytes,
                                        void* data) {
  return LoadBytes(address, bytes, data);
}

std::optional<Fault> GlobalMemory::Load(Transfer& transfer) {
  return WithConstantSize(
      transfer.bytes, [&]<int kBytes>() -> std::optional<Fault> {
        for (int lane : LanesOf(transfer.lanes)) {
          if (auto fault = LoadBytes(transfer.address[lane], kBytes,
                                     &transfer.data[lane])) {
            return InLane(std::move(fault), lane);
          }
        }
        return std::nullopt;
      });
}

std::optional<Fault> GlobalMemory::Store(const Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const auto* data = reinterpret_cast<const uint8_t*>(&transfer.data[lane]);
    if (auto fault = StoreBytes(transfer.address[lane], transfer.bytes, data)) {
      return InLane(std::move(fault), lane);
    }
  }
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t address = transfer.address[lane];
    const Allocation& allocation = *Find(address, transfer.bytes);
    if (std::memcmp(&allocation.bytes[address - allocation.base],
                    &transfer.data[lane], transfer.bytes) != 0) {
      return InLane(MakeFault(Check::kGlobalRace,
                              "another lane writes a different value to",
                              address, transfer.bytes),
                    lane);
    }
  }
  return std::nullopt;
}

std::optional<Fault> GlobalMemory::CheckUnwritten(const Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t address = transfer.address[lane];
    Allocation& allocation = *Find(address, transfer.bytes);
    const uint64_t start = address - allocation.base;
    const Piece piece = FirstPiece(start, start + transfer.bytes);
    const Line& line = CurrentLine(allocation, piece.line);
    if (piece.mask & (line.by_last_wave.written | line.by_workgroup.written)) {
      return InLane(MakeFault(Check::kGlobalRace,
                              "reads through the read-only cache what the "
                              "launch has written:",
                              address, transfer.bytes),
                    lane);
    }
  }
  return std::nullopt;
}

std::string GlobalMemory::Describe(uint64_t address, uint64_t size) const {
  auto after = allocations_.upper_bound(address + kGap / 2);
  if (after != allocations_.begin()) {
    const Allocation& near = std::prev(after)->second;
    if (address < near.base + near.size + kGap / 2) {
      return absl::StrFormat(
          "%d bytes at offset %d of an allocation of %d bytes", size,
          static_cast<int64_t>(address - near.base), near.size);
    }
  }
  return absl::StrFormat(
      "%d bytes at address 0x%x, which is near no allocation", size, address);
}

Fault GlobalMemory::MakeFault(Check check, const char* problem,
                              uint64_t address, int bytes) const {
  return {check, absl::StrCat(problem, " ", Describe(address, bytes))};
}

}  // namespace tileproof::sim
