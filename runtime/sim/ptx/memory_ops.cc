// Loads, stores and asynchronous copies.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "absl/strings/str_format.h"
#include "runtime/sim/ptx/decoder.h"
#include "runtime/sim/ptx/warp.h"
#include "runtime/sim/transfer_costs.h"

namespace tileproof::sim::ptx {
namespace {

using By = SharedMemory::By;
using Outcome = std::optional<Fault>;

enum class Space { kGeneric, kGlobal, kShared, kParameter };

// Where shared memory lies among generic addresses. A global one is its own.
constexpr uint64_t kSharedWindow = uint64_t{0x7000} << 32;

struct Address {
  Space space;
  int source;  // That holds the base.
  uint64_t offset;
};

Space TakeSpace(Decoder& decoder) {
  if (decoder.Take("global")) return Space::kGlobal;
  if (decoder.TakeAny({"shared", "shared::cta"})) return Space::kShared;
  return decoder.Take("param") ? Space::kParameter : Space::kGeneric;
}

Address AddAddress(Decoder& decoder, Space space) {
  const int source = decoder.instruction().sources.size();
  return {space, source, decoder.AddAddress()};
}

void TakeCacheHints(Decoder& decoder) {
  decoder.TakeAny({"ca", "cg", "cs", "wb", "wt"});
  decoder.TakeAny({"L1::evict_normal", "L1::evict_first", "L1::evict_last",
                   "L1::no_allocate"});
  decoder.TakeAny({"L2::64B", "L2::128B", "L2::256B"});
}

// Fills in the transfer's addresses. A generic one becomes one of its space.
Outcome Locate(const Instruction& instruction, Warp& warp, Address& address,
               Transfer& transfer) {
  const Register base = instruction.sources[address.source];
  if (Outcome fault = warp.CheckDefined(base, transfer.lanes, "the address")) {
    return fault;
  }
  const Values values = warp.registers.Get(base);
  // All lanes follow the first. One that strays is out of bounds.
  uint64_t origin = 0;
  if (address.space == Space::kGeneric) {
    const uint64_t first = values[*LanesOf(transfer.lanes)] + address.offset;
    const bool is_shared = first >> 32 == kSharedWindow >> 32;
    address.space = is_shared ? Space::kShared : Space::kGlobal;
    origin = is_shared ? kSharedWindow : 0;
  }
  const uint64_t mask =
      LowBits(address.space == Space::kShared && origin == 0 ? 32 : 64);
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t at = (values[lane] + address.offset - origin) & mask;
    transfer.address[lane] = at;
    if ((at & (transfer.bytes - 1)) == 0) continue;
    return Fault{
        Check::kMisaligned,
        absl::StrFormat("%d bytes at address 0x%x", transfer.bytes, at), lane};
  }
  return std::nullopt;
}

Outcome LoadShared(Warp& warp, By by, Transfer& transfer) {
  warp.counts.lds_bytes_read += BytesMoved(transfer);
  warp.counts.lds_bank_conflicts +=
      CountBankConflicts(transfer, /*is_lds_read=*/false);
  return warp.shared.Load(warp.index, by, transfer);
}

Outcome StoreShared(Warp& warp, By by, const Transfer& transfer) {
  warp.counts.lds_bytes_written += BytesMoved(transfer);
  warp.counts.lds_bank_conflicts +=
      CountBankConflicts(transfer, /*is_lds_read=*/false);
  return warp.shared.Store(warp.index, by, transfer);
}

Outcome LoadParameter(const Warp& warp, Transfer& transfer) {
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t at = transfer.address[lane];
    if (at > warp.parameters.size() ||
        at + transfer.bytes > warp.parameters.size()) {
      return Fault{Check::kOutOfBounds, "reads past the parameters", lane};
    }
    std::memcpy(&transfer.data[lane], &warp.parameters[at], transfer.bytes);
  }
  return std::nullopt;
}

Outcome LoadFrom(Space space, Warp& warp, Transfer& transfer) {
  if (space == Space::kParameter) return LoadParameter(warp, transfer);
  if (space == Space::kShared) return LoadShared(warp, By::kLane, transfer);
  warp.counts.global_bytes_read += BytesMoved(transfer);
  return warp.global.Load(transfer);
}

uint8_t* DataOf(Transfer& transfer, int lane) {
  return reinterpret_cast<uint8_t*>(&transfer.data[lane]);
}

void Unpack(Transfer& transfer, std::span<const Register> results, Warp& warp) {
  int at = 0;
  for (Register result : results) {
    Values values = {};
    WithConstantSize(result.type.bits / 8, [&]<int kBytes> {
      for (int lane : LanesOf(transfer.lanes)) {
        uint64_t value = 0;
        std::memcpy(&value, DataOf(transfer, lane) + at, std::min(kBytes, 8));
        values[lane] = result.type.Extend(value);
      }
      at += kBytes;
    });
    warp.registers.Set(result, values, transfer.lanes);
  }
}

Outcome Pack(std::span<const Register> sources, Warp& warp,
             Transfer& transfer) {
  int at = 0;
  for (Register source : sources) {
    if (Outcome fault =
            warp.CheckDefined(source, transfer.lanes, "the stored value")) {
      return fault;
    }
    const Values values = warp.registers.Get(source);
    WithConstantSize(source.type.bits / 8, [&]<int kBytes> {
      for (int lane = 0; lane < kWarpSize; ++lane) {
        std::memcpy(DataOf(transfer, lane) + at, &values[lane],
                    std::min(kBytes, 8));
      }
      at += kBytes;
    });
  }
  return std::nullopt;
}

Transfer Empty(LaneMask lanes, int bytes) {
  Transfer transfer;
  transfer.lanes = lanes;
  transfer.bytes = bytes;
  return transfer;
}

struct Shape {
  int bytes() const { return type.total_bits() / 8 * count; }

  Type type;
  int count;
};

Shape TakeShape(Decoder& decoder) {
  TakeCacheHints(decoder);
  const Shape shape = {decoder.TakeType(),
                       1 << (decoder.TakeAny({"v2", "v4"}).value_or(-1) + 1)};
  if (shape.bytes() < 1 || shape.bytes() > Transfer::kMaxBytes) {
    decoder.Refuse("it moves too little or too much");
  }
  return shape;
}

void Load(Decoder& decoder) {
  const Space space = TakeSpace(decoder);
  const bool is_read_only = space == Space::kGlobal && decoder.Take("nc");
  const Shape shape = TakeShape(decoder);
  decoder.AddResult(shape.type, shape.count, Decoder::Fit::kOrWider);
  const Address from = AddAddress(decoder, space);
  decoder.instruction().counted_as =
      space == Space::kShared      ? &Counts::lds_reads
      : space == Space::kParameter ? &Counts::scalar_loads
                                   : &Counts::global_loads;
  decoder.instruction().act = [=](const Instruction& instruction, Warp& warp,
                                  LaneMask lanes) {
    Transfer transfer = Empty(lanes, shape.bytes());
    Address address = from;
    Outcome fault = Locate(instruction, warp, address, transfer);
    if (!fault) fault = LoadFrom(address.space, warp, transfer);
    if (!fault && is_read_only) fault = warp.global.CheckUnwritten(transfer);
    if (!fault) Unpack(transfer, instruction.results, warp);
    return fault;
  };
}

void Store(Decoder& decoder) {
  const Space space = TakeSpace(decoder);
  if (space == Space::kParameter) decoder.Refuse("calls are not modelled");
  const Shape shape = TakeShape(decoder);
  const Address to = AddAddress(decoder, space);
  decoder.AddSource(shape.type, shape.count, Decoder::Fit::kOrWider);
  decoder.instruction().counted_as =
      space == Space::kShared ? &Counts::lds_writes : &Counts::global_stores;
  decoder.instruction().act = [=](const Instruction& instruction, Warp& warp,
                                  LaneMask lanes) {
    Transfer transfer = Empty(lanes, shape.bytes());
    Address address = to;
    Outcome fault = Locate(instruction, warp, address, transfer);
    if (!fault) {
      fault = Pack(std::span(instruction.sources).subspan(1), warp, transfer);
    }
    if (fault) return fault;
    if (address.space == Space::kShared) {
      return StoreShared(warp, By::kLane, transfer);
    }
    warp.counts.global_bytes_written += BytesMoved(transfer);
    return warp.global.Store(transfer);
  };
}

void ConvertAddress(Decoder& decoder) {
  const bool to_space = decoder.Take("to");
  const uint64_t window =
      decoder.TakeOne({"global", "shared"}) == 1 ? kSharedWindow : 0;
  decoder.Require({"u64"});
  decoder.AddOperands(kB64, 1);
  decoder.Lanewise<1>(
      [=](uint64_t a) { return to_space ? a - window : a + window; });
}

// Lanes 8i to 8i + 7 give the addresses of the rows of matrix i. Of each
// matrix, lane 4r + c gets elements 2c and 2c + 1 of row r, or with .trans of
// column r.
void LoadMatrices(Decoder& decoder) {
  decoder.Require({"sync", "aligned", "m8n8", "b16"});
  const int count = 1 << decoder.TakeOne({"x1", "x2", "x4"});
  const bool transposes = decoder.Take("trans");
  const Space space = TakeSpace(decoder);
  decoder.AddResult(kB32, count);
  const Address from = AddAddress(decoder, space);
  decoder.instruction().team = Instruction::Team::kWarp;
  decoder.instruction().counted_as = &Counts::lds_reads;
  decoder.instruction().act = [=](const Instruction& instruction, Warp& warp,
                                  LaneMask lanes) {
    Transfer rows = Empty(LowBits(8 * count), 16);
    Address address = from;
    Outcome fault = Locate(instruction, warp, address, rows);
    if (!fault) fault = LoadShared(warp, By::kWarp, rows);
    for (int i = 0; !fault && i < count; ++i) {
      uint16_t matrix[8][8];
      std::memcpy(matrix, &rows.data[8 * i], sizeof matrix);
      Values values;
      for (int lane = 0; lane < kWarpSize; ++lane) {
        const int r = lane / 4;
        const int c = lane % 4 * 2;
        values[lane] = transposes
                           ? matrix[c][r] | uint32_t{matrix[c + 1][r]} << 16
                           : matrix[r][c] | uint32_t{matrix[r][c + 1]} << 16;
      }
      warp.registers.Set(instruction.results[i], values, lanes);
    }
    return fault;
  };
}

// Reads as many bytes as each lane's size says, and takes zeros for the rest. A
// lane that reads nothing may hold any global address.
Outcome ReadForCopy(const Instruction& instruction, Warp& warp, Address from,
                    Transfer& transfer) {
  const uint64_t whole = transfer.bytes;
  Values sizes;
  sizes.fill(whole);
  if (instruction.sources.size() == 3) {
    const Register size = instruction.sources[2];
    if (Outcome fault = warp.CheckDefined(size, transfer.lanes, "the size")) {
      return fault;
    }
    sizes = warp.registers.Get(size);
  }
  Transfer read = Empty(transfer.lanes, transfer.bytes);
  for (int lane : LanesOf(transfer.lanes)) {
    transfer.data[lane] = {};
    if (sizes[lane] == 0) read.lanes ^= LaneMask{1} << lane;
    if (sizes[lane] <= whole) continue;
    return Fault{
        Check::kOutOfBounds,
        absl::StrFormat("reads %d bytes for a copy of %d", sizes[lane], whole),
        lane};
  }
  if (Outcome fault = Locate(instruction, warp, from, read)) return fault;
  for (int lane : LanesOf(read.lanes)) {
    warp.counts.global_bytes_read += sizes[lane];
    if (Outcome fault = warp.global.Load(read.address[lane], sizes[lane],
                                         &transfer.data[lane])) {
      fault->lane = lane;
      return fault;
    }
  }
  return std::nullopt;
}

void StartCopy(Decoder& decoder) {
  const bool skips_l1 = decoder.TakeOne({"ca", "cg"});
  decoder.TakeOne({"shared", "shared::cta"});
  decoder.Require({"global"});
  TakeCacheHints(decoder);
  const Address to = AddAddress(decoder, Space::kShared);
  const Address from = AddAddress(decoder, Space::kGlobal);
  const uint64_t bytes = decoder.TakeInteger();
  if (bytes != 16 && (skips_l1 || (bytes != 4 && bytes != 8))) {
    decoder.Refuse(".cg copies 16 bytes, and .ca 4, 8 or 16");
  }
  if (decoder.HasOperand()) decoder.AddSource(kB32);
  decoder.instruction().counted_as = &Counts::global_loads;
  decoder.instruction().act = [=](const Instruction& instruction, Warp& warp,
                                  LaneMask lanes) {
    Transfer transfer = Empty(lanes, bytes);
    Address address = to;
    Outcome fault = Locate(instruction, warp, address, transfer);
    if (!fault) fault = ReadForCopy(instruction, warp, from, transfer);
    return fault ? fault : StoreShared(warp, By::kCopy, transfer);
  };
}

void Copy(Decoder& decoder) {
  decoder.Require({"async"});
  enum { kCommit, kWaitGroup, kWaitAll };
  const std::optional<int> action =
      decoder.TakeAny({"commit_group", "wait_group", "wait_all"});
  if (!action) return StartCopy(decoder);
  const uint64_t pending = action == kWaitGroup ? decoder.TakeInteger() : 0;
  decoder.instruction().counted_as =
      action == kCommit ? &Counts::control : &Counts::waits;
  decoder.instruction().act = [=](const Instruction&, Warp& warp,
                                  LaneMask lanes) {
    if (action != kWaitGroup) warp.shared.Commit(warp.index, lanes);
    if (action != kCommit) warp.shared.Wait(warp.index, lanes, pending);
    return Outcome();
  };
}

}  // namespace

void AddMemoryRules(Rules& rules) {
  rules["ld"] = Load;
  rules["st"] = Store;
  rules["cvta"] = ConvertAddress;
  rules["ldmatrix"] = LoadMatrices;
  rules["cp"] = Copy;
}

}  // namespace tileproof::sim::ptx
