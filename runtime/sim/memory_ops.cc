// Loads and stores: scalar, global, scratch, buffer and LDS.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "runtime/sim/bit_ops.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/scoreboard.h"
#include "runtime/sim/transfer_costs.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

int RegistersOf(const Width& width) { return (width.bytes + 3) / 4; }

void CopyFromRegisters(Wave& wave, int first, const Width& width,
                       Transfer& transfer) {
  const int shift = width.part == Width::kHighHalf ? 16 : 0;
  for (int i = 0; i < RegistersOf(width); ++i) {
    const Lanes& values = wave.vector(first + i);
    for (int lane = 0; lane < kLanes; ++lane)
      transfer.data[lane][i] = values[lane] >> shift;
  }
}

// A d16 load keeps the other half of `old`.
uint32_t PlaceInRegister(uint32_t loaded, const Width& width, uint32_t old) {
  if (width.is_signed)
    loaded = ExtractBits<int32_t>(loaded, 0, 8 * width.bytes);
  if (width.part == Width::kLowHalf) return (loaded & 0xffff) | old >> 16 << 16;
  return width.part == Width::kHighHalf ? loaded << 16 | (old & 0xffff)
                                        : loaded;
}

void CopyToRegisters(const Transfer& transfer, const Width& width, int first,
                     Wave& wave) {
  for (int i = 0; i < RegistersOf(width); ++i) {
    Lanes values;
    for (int lane = 0; lane < kLanes; ++lane)
      values[lane] = transfer.data[lane][i];
    if (width.bytes < 4) {
      // With SRAM ECC, which CDNA has, the other half is cleared.
      const Lanes old =
          wave.architecture.is_rdna ? wave.vector(first) : Lanes{};
      for (int lane = 0; lane < kLanes; ++lane)
        values[lane] = PlaceInRegister(values[lane], width, old[lane]);
    }
    WriteLanes(values, wave.exec(), wave.vector(first + i));
  }
}

void RunScalarLoad(Wave& wave, const Instruction& instruction) {
  const uint64_t address = wave.Uniform(instruction.sources[0]) +
                           wave.Uniform(instruction.sources[1]) +
                           instruction.offsets[0];
  if (address % 4 != 0) {
    wave.StopOn(Fault{
        Check::kUnsupported,
        absl::StrFormat("hardware ignores the low two bits of the address 0x%x",
                        address)});
    return;
  }
  if (wave.StopOn(wave.scoreboard.Issue(Queue::kScalarMemory, instruction)))
    return;
  wave.StopOn(wave.memory.Load(address, 4 * instruction.result.count,
                               &wave.scalar(instruction.result.first)));
}

// Like a register, it may be read before it is written.
template <bool kIsLoad>
std::optional<Fault> AccessScratch(Wave& wave, Transfer& transfer) {
  const uint64_t size = wave.scratch.size() / kLanes;
  for (int lane : LanesOf(transfer.lanes)) {
    const uint64_t address = transfer.address[lane];
    if (address + transfer.bytes > size) {
      return Fault{
          Check::kOutOfBounds,
          absl::StrFormat(
              "%d bytes at scratch address %d, but a lane has %d bytes",
              transfer.bytes, address, size),
          lane};
    }
    uint8_t* held = &wave.scratch[lane * size + address];
    void* data = &transfer.data[lane];
    std::memcpy(kIsLoad ? data : held, kIsLoad ? held : data, transfer.bytes);
  }
  return std::nullopt;
}

// The steps that global, scratch and buffer instructions share. `locate` fills
// in the addresses and calls its argument to move the data.
template <bool kIsLoad, bool kIsScratch = false, typename Locate>
void AccessGlobalMemory(Wave& wave, const Instruction& instruction,
                        const Operand& data, Locate locate) {
  const bool is_counted = kIsLoad || !wave.architecture.is_rdna;
  if (is_counted &&
      wave.StopOn(wave.scoreboard.Issue(Queue::kVectorMemory, instruction)))
    return;
  const Width& width = instruction.opcode->width;
  Transfer transfer;
  if (kIsLoad) {
    transfer.data = {};
  } else {
    CopyFromRegisters(wave, data.first, width, transfer);
  }
  locate(transfer, [&](LaneMask lanes, int bytes) {
    if (lanes == 0 || wave.fault) return;
    transfer.lanes = lanes;
    transfer.bytes = bytes;
    wave.StopOn(kIsScratch ? AccessScratch<kIsLoad>(wave, transfer)
                : kIsLoad  ? wave.memory.Load(transfer)
                           : wave.memory.Store(transfer));
    (kIsLoad ? wave.counts.global_bytes_read
             : wave.counts.global_bytes_written) += BytesMoved(transfer);
  });
  if (kIsLoad) CopyToRegisters(transfer, width, data.first, wave);
}

// The address is a vector pair, or a scalar pair plus an unsigned vector
// offset.
template <bool kIsLoad>
void RunGlobal(Wave& wave, const Instruction& instruction) {
  const Operand& vector = instruction.sources[0];
  const Operand& data = kIsLoad ? instruction.result : instruction.sources[1];
  const uint64_t base = wave.Uniform(instruction.sources[kIsLoad ? 1 : 2]) +
                        instruction.offsets[0];
  AccessGlobalMemory<kIsLoad>(
      wave, instruction, data, [&](Transfer& transfer, auto move) {
        for (int lane = 0; lane < kLanes; ++lane) {
          const uint64_t high =
              vector.count == 2 ? wave.vector(vector.first + 1)[lane] : 0;
          transfer.address[lane] =
              base + (high << 32 | wave.vector(vector.first)[lane]);
        }
        move(wave.exec(), instruction.opcode->width.bytes);
      });
}

// The address is the sum of a vector, a scalar and the immediate.
template <bool kIsLoad>
void AccessScratchAt(Wave& wave, const Instruction& instruction,
                     const Operand& data, uint32_t scalar,
                     const Lanes& offsets) {
  const uint32_t base = scalar + instruction.offsets[0];
  AccessGlobalMemory<kIsLoad, /*kIsScratch=*/true>(
      wave, instruction, data, [&](Transfer& transfer, auto move) {
        for (int lane = 0; lane < kLanes; ++lane)
          transfer.address[lane] = base + offsets[lane];
        move(wave.exec(), instruction.opcode->width.bytes);
      });
}

template <bool kIsLoad>
void RunScratch(Wave& wave, const Instruction& instruction) {
  AccessScratchAt<kIsLoad>(
      wave, instruction, kIsLoad ? instruction.result : instruction.sources[1],
      wave.Uniform(instruction.sources[kIsLoad ? 1 : 2]),
      ReadLanes(wave, instruction.sources[0]));
}

// A buffer resource descriptor, from four scalar registers.
struct Buffer {
  uint64_t base : 48;
  uint64_t stride_and_swizzle : 16;
  uint32_t size;
  uint32_t : 12;
  uint32_t format : 7;
  uint32_t : 4;
  uint32_t adds_lane_to_index : 1;
  uint32_t : 4;
  uint32_t range_check : 2;  // On RDNA.
  uint32_t type : 2;
};
static_assert(sizeof(Buffer) == 16);

std::optional<Fault> CheckIsRaw(const Buffer& buffer, bool is_rdna) {
  if (buffer.stride_and_swizzle != 0 || buffer.adds_lane_to_index ||
      buffer.type != 0) {
    return Fault{
        Check::kUnsupported,
        "only raw buffers are modelled: no stride, swizzle or lane index"};
  }
  if (is_rdna && buffer.range_check != 3) {
    return Fault{
        Check::kUnsupported,
        "only the range check of raw buffers, OOB_SELECT 3, is modelled"};
  }
  if ((is_rdna ? buffer.format & 63 : buffer.format >> 3) == 0) {
    return Fault{Check::kUnsupported,
                 "the buffer's data format is 0, which marks it as invalid"};
  }
  return std::nullopt;
}

// `start` counts the bytes of all lanes, and the other offsets those of one.
template <bool kIsLoad>
void AccessScratchBuffer(Wave& wave, const Instruction& instruction,
                         const Operand& data, uint64_t start,
                         const Lanes& offsets) {
  if (instruction.opcode->width.bytes > 4 ||
      start % (uint64_t{4} * kLanes) != 0) {
    wave.StopOn(
        Fault{Check::kUnsupported, "it mixes the scratch of several lanes"});
    return;
  }
  AccessScratchAt<kIsLoad>(wave, instruction, data,
                           (start - kScratchOffset) / kLanes, offsets);
}

// The vector offset and the immediate add modulo 2^32, then the scalar offset
// adds without wrapping. Each dword, or the whole of a smaller access, is in
// range if it ends within the buffer. Otherwise it reads zero or is dropped.
template <bool kIsLoad>
void RunBuffer(Wave& wave, const Instruction& instruction) {
  const Operand& data = kIsLoad ? instruction.result : instruction.sources[0];
  const Operand* operands = &instruction.sources[kIsLoad ? 0 : 1];
  const Lanes vector_offsets = ReadLanes(wave, operands[0]);
  Buffer buffer;
  std::memcpy(&buffer, &wave.scalar(operands[1].first), sizeof buffer);
  const uint64_t scalar_offset =
      static_cast<uint32_t>(wave.Uniform(operands[2]));
  // A kernel adds to the first word only.
  if (std::equal(kScratchBuffer.begin() + 1, kScratchBuffer.end(),
                 &wave.scalar(operands[1].first + 1))) {
    return AccessScratchBuffer<kIsLoad>(
        wave, instruction, data, buffer.base + scalar_offset, vector_offsets);
  }
  if (wave.exec() != 0 &&
      wave.StopOn(CheckIsRaw(buffer, wave.architecture.is_rdna)))
    return;

  const int bytes = instruction.opcode->width.bytes;
  const int unit = std::min(bytes, 4);
  AccessGlobalMemory<kIsLoad>(
      wave, instruction, data, [&](Transfer& transfer, auto move) {
        std::array<LaneMask, Transfer::kMaxBytes + 1>
            lanes_with_bytes_in_range = {};
        for (int lane : LanesOf(wave.exec())) {
          const uint64_t offset =
              scalar_offset + (vector_offsets[lane] + instruction.offsets[0]);
          const int in_range =
              std::clamp<int64_t>(buffer.size - offset, 0, bytes) & -unit;
          transfer.address[lane] = buffer.base + offset;
          lanes_with_bytes_in_range[in_range] |= LaneMask{1} << lane;
        }
        for (int size = unit; size <= bytes; size += unit)
          move(lanes_with_bytes_in_range[size], size);
      });
}

// One access, or two whose offsets count in units of `kStride` elements.
template <bool kIsLoad, int kStride>
void RunLds(Wave& wave, const Instruction& instruction) {
  if (wave.StopOn(wave.scoreboard.Issue(Queue::kLds, instruction))) return;
  const Lds::Origin origin = {wave.index, wave.scoreboard.issued(Queue::kLds)};
  const Width& width = instruction.opcode->width;
  const Lanes addresses = wave.vector(instruction.sources[0].first);
  Transfer transfer;
  transfer.lanes = wave.exec();
  transfer.bytes = width.bytes;
  for (int part = 0; part < (kStride == 0 ? 1 : 2); ++part) {
    const uint32_t offset =
        instruction.offsets[part] * (kStride == 0 ? 1 : kStride * width.bytes);
    for (int lane = 0; lane < kLanes; ++lane)
      transfer.address[lane] = addresses[lane] + offset;
    if (kIsLoad) {
      transfer.data = {};
      if (wave.StopOn(wave.lds.Load(origin, transfer))) return;
      CopyToRegisters(transfer, width,
                      instruction.result.first + part * RegistersOf(width),
                      wave);
    } else {
      CopyFromRegisters(wave, instruction.sources[1 + part].first, width,
                        transfer);
      if (wave.StopOn(wave.lds.Store(origin, transfer))) return;
    }
    (kIsLoad ? wave.counts.lds_bytes_read : wave.counts.lds_bytes_written) +=
        BytesMoved(transfer);
    wave.counts.lds_bank_conflicts += CountBankConflicts(transfer, kIsLoad);
  }
}

Opcode Load(Handler run, uint64_t Counts::* counted_as, Width width) {
  return {.run = run,
          .counted_as = counted_as,
          .result = Type::kInt32,
          .width = width,
          .result_needs_wait = true};
}

Opcode Store(Handler run, uint64_t Counts::* counted_as, Width width) {
  return {.run = run, .counted_as = counted_as, .width = width};
}

// A width, and how mnemonics spell it: CDNA's global ones, RDNA's global ones,
// and LDS ones.
struct NamedWidth {
  std::string_view global;
  std::string_view rdna;
  std::string_view lds;
  Width width;
};

constexpr NamedWidth kLoadWidths[] = {
    {"ubyte", "u8", "u8", {1}},
    {"sbyte", "i8", "i8", {1, true}},
    {"ushort", "u16", "u16", {2}},
    {"sshort", "i16", "i16", {2, true}},
    {"dword", "b32", "b32", {4}},
    {"dwordx2", "b64", "b64", {8}},
    {"dwordx3", "b96", "b96", {12}},
    {"dwordx4", "b128", "b128", {16}},
    {"ubyte_d16", "d16_u8", "u8_d16", {1, false, Width::kLowHalf}},
    {"ubyte_d16_hi", "d16_hi_u8", "u8_d16_hi", {1, false, Width::kHighHalf}},
    {"sbyte_d16", "d16_i8", "i8_d16", {1, true, Width::kLowHalf}},
    {"sbyte_d16_hi", "d16_hi_i8", "i8_d16_hi", {1, true, Width::kHighHalf}},
    {"short_d16", "d16_b16", "u16_d16", {2, false, Width::kLowHalf}},
    {"short_d16_hi", "d16_hi_b16", "u16_d16_hi", {2, false, Width::kHighHalf}},
};

constexpr NamedWidth kStoreWidths[] = {
    {"byte", "b8", "b8", {1}},
    {"short", "b16", "b16", {2}},
    {"dword", "b32", "b32", {4}},
    {"dwordx2", "b64", "b64", {8}},
    {"dwordx3", "b96", "b96", {12}},
    {"dwordx4", "b128", "b128", {16}},
    {"byte_d16_hi", "d16_hi_b8", "b8_d16_hi", {1, false, Width::kHighHalf}},
    {"short_d16_hi", "d16_hi_b16", "b16_d16_hi", {2, false, Width::kHighHalf}},
};

}  // namespace

void AddMemoryOps(OpcodeTable& table) {
  for (std::string_view size : {"", "x2", "x4", "x8", "x16"}) {
    table.Add(absl::StrCat("s_load_dword", size),
              Load(RunScalarLoad, &Counts::scalar_loads, {}));
  }
  // Under its name on CDNA, and on RDNA.
  auto add = [&](const std::string& cdna, const std::string& rdna,
                 const Opcode& opcode) {
    table.Add(cdna, opcode);
    table.Add(rdna, opcode);
  };
  using absl::StrCat;
  for (const auto& [global, rdna, lds, width] : kLoadWidths) {
    add(StrCat("global_load_", global), StrCat("global_load_", rdna),
        Load(RunGlobal<true>, &Counts::global_loads, width));
    add(StrCat("scratch_load_", global), StrCat("scratch_load_", rdna),
        Load(RunScratch<true>, &Counts::global_loads, width));
    add(StrCat("buffer_load_", global), StrCat("buffer_load_", rdna),
        Load(RunBuffer<true>, &Counts::global_loads, width));
    add(StrCat("ds_read_", lds), StrCat("ds_load_", lds),
        Load(RunLds<true, 0>, &Counts::lds_reads, width));
  }
  for (const auto& [global, rdna, lds, width] : kStoreWidths) {
    add(StrCat("global_store_", global), StrCat("global_store_", rdna),
        Store(RunGlobal<false>, &Counts::global_stores, width));
    add(StrCat("scratch_store_", global), StrCat("scratch_store_", rdna),
        Store(RunScratch<false>, &Counts::global_stores, width));
    add(StrCat("buffer_store_", global), StrCat("buffer_store_", rdna),
        Store(RunBuffer<false>, &Counts::global_stores, width));
    add(StrCat("ds_write_", lds), StrCat("ds_store_", lds),
        Store(RunLds<false, 0>, &Counts::lds_writes, width));
  }
  for (int bits : {32, 64}) {
    const Width width = {bits / 8};
    add(StrCat("ds_read2_b", bits), StrCat("ds_load_2addr_b", bits),
        Load(RunLds<true, 1>, &Counts::lds_reads, width));
    add(StrCat("ds_read2st64_b", bits),
        StrCat("ds_load_2addr_stride64_b", bits),
        Load(RunLds<true, 64>, &Counts::lds_reads, width));
    add(StrCat("ds_write2_b", bits), StrCat("ds_store_2addr_b", bits),
        Store(RunLds<false, 1>, &Counts::lds_writes, width));
    add(StrCat("ds_write2st64_b", bits),
        StrCat("ds_store_2addr_stride64_b", bits),
        Store(RunLds<false, 64>, &Counts::lds_writes, width));
  }
}

}  // namespace tileproof::sim
