// The device's memory, which checks every access.
//
// Device addresses are not host addresses. Allocations lie far apart, and each
// straddles a multiple of 4 GiB, so that a lost carry leaves it.
//
// Within a launch, no byte that one workgroup writes may be touched by another.
// Within a workgroup, the same holds for waves between two barriers, except
// that several may write the same value.

#ifndef TILEPROOF_RUNTIME_SIM_GLOBAL_MEMORY_H_
#define TILEPROOF_RUNTIME_SIM_GLOBAL_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/lanes.h"

namespace tileproof::sim {

class GlobalMemory {
 public:
  // What runs next. Each level also begins those after it.
  enum class Level { kLaunch, kWorkgroup, kBarrierInterval, kWave };

  // Uninitialised bytes, aligned to 256.
  absl::StatusOr<uint64_t> Allocate(uint64_t size);
  // A copy of `contents` that kernels may only read.
  absl::StatusOr<uint64_t> AllocateConstant(std::span<const uint8_t> contents);
  absl::Status Free(uint64_t address);

  static bool IsDeviceAddress(uint64_t address);

  // Copies for the host. A byte that was never written reads as 0xff, which is
  // a NaN in every float type.
  absl::Status Upload(uint64_t address, std::span<const uint8_t> bytes);
  absl::Status Download(uint64_t address, std::span<uint8_t> bytes);
  // What was never written stays so in the copy.
  absl::Status Copy(uint64_t to, uint64_t from, uint64_t size);

  void Begin(Level level);
  std::optional<Fault> Load(uint64_t address, int bytes, void* data);
  std::optional<Fault> Load(Transfer& transfer);
  std::optional<Fault> Store(const Transfer& transfer);
  // For a load through a cache that stores do not update, once it has passed
  // the other checks: the launch may not have written its bytes.
  std::optional<Fault> CheckUnwritten(const Transfer& transfer);

 private:
  static constexpr int kLineBytes = 64;
  static constexpr int kPageBytes = 4096;

  // Each mask has one bit per byte of a line.
  struct Touched {
    uint64_t read;
    uint64_t written;
  };

  // Waves run one after another, so three sets say all that a wave must know of
  // the others. They are brought up to date when the line is next touched.
  struct Line {
    uint64_t initialised;
    uint64_t turn;  // In which it was last touched.
    Touched by_last_wave;
    Touched by_other_waves;  // Since the last barrier.
    Touched by_workgroup;
    Touched by_other_workgroups;
  };

  struct FreeBlock {
    void operator()(void* block) const { std::free(block); }
  };
  // Zeroed by calloc, so that pages that are never touched cost nothing.
  template <typename T>
  using Zeroed = std::unique_ptr<T[], FreeBlock>;

  struct Allocation {
    bool Contains(uint64_t address, uint64_t count) const {
      return address - base <= size && count <= size - (address - base);
    }

    // Of a line.
    uint64_t Initialised(uint64_t line) const {
      return holds_zeros[line * kLineBytes / kPageBytes]
                 ? ~uint64_t{0}
                 : lines[line].initialised;
    }
    // Comes before each change to the bytes.
    void WillWrite(uint64_t offset, uint64_t count);

    uint64_t base;
    uint64_t size;
    bool is_constant;
    Zeroed<uint8_t> bytes;
    Zeroed<Line> lines;
    // By page. One that the host has filled with zeros, and that nothing else
    // has written, is known by this alone.
    Zeroed<bool> holds_zeros;
    Zeroed<bool> was_written;
  };

  std::optional<uint64_t> FindRoom(uint64_t from, uint64_t size) const;
  Allocation* Find(uint64_t address, uint64_t size);
  absl::StatusOr<Allocation*> FindForHost(uint64_t address, uint64_t size);
  Line& CurrentLine(Allocation& allocation, uint64_t index) const;
  std::optional<Fault> LoadBytes(uint64_t address, int bytes, void* data);
  std::optional<Fault> StoreBytes(uint64_t address, int bytes,
                                  const uint8_t* data);
  std::string Describe(uint64_t address, uint64_t size) const;
  Fault MakeFault(Check check, const char* problem, uint64_t address,
                  int bytes) const;

  std::map<uint64_t, Allocation> allocations_;  // By base.
  Allocation* last_found_ = nullptr;
  uint64_t next_address_ = 0;

  // A turn is one wave's run from a barrier to the next.
  uint64_t turn_ = 0;
  uint64_t first_turn_of_interval_ = 0;
  uint64_t first_turn_of_workgroup_ = 0;
  uint64_t first_turn_of_launch_ = 0;
};

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_GLOBAL_MEMORY_H_
