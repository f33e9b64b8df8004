#include "runtime/sim/code_object.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Error.h"
#include "runtime/sim/decode.h"
#include "runtime/sim/disassembler.h"
#include "runtime/sim/kernel.h"
#include "runtime/sim/metadata.h"
#include "support/status_macros.h"

namespace tileproof::sim {
namespace {

namespace elf = llvm::ELF;
namespace hsa = llvm::amdhsa;
using ElfFile = llvm::object::ELF64LEFile;
using Descriptor = hsa::kernel_descriptor_t;

constexpr uint64_t kMaxImageBytes = 256 << 20;
constexpr uint32_t kMaxScratchBytes = 128 << 10;
// Hardware that preloads arguments skips the code that would load them.
constexpr int kPreloadPrologueBytes = 256;

template <typename T>
absl::StatusOr<T> ToStatus(llvm::Expected<T> value) {
  if (!value)
    return absl::InvalidArgumentError(llvm::toString(value.takeError()));
  return std::move(*value);
}

// What the kernels need of the ELF file.
struct Contents {
  std::vector<uint8_t> image;
  uint64_t code_begin = 0;
  uint64_t code_end = 0;
  std::string_view metadata;
  absl::flat_hash_map<std::string_view, uint64_t> symbols;
};

absl::Status CheckHeader(const ElfFile::Elf_Ehdr& header,
                         const Architecture& architecture) {
  if (header.e_machine != elf::EM_AMDGPU ||
      header.e_ident[elf::EI_OSABI] != elf::ELFOSABI_AMDGPU_HSA) {
    return absl::InvalidArgumentError("it is not an AMD HSA code object");
  }
  if (header.e_type != elf::ET_DYN)
    return absl::InvalidArgumentError("it is not linked");
  if ((header.e_flags & elf::EF_AMDGPU_MACH) != architecture.elf_machine) {
    return absl::FailedPreconditionError(
        absl::StrCat("it is not for ", architecture.name));
  }
  if ((header.e_flags & elf::EF_AMDGPU_FEATURE_XNACK_V4) ==
          elf::EF_AMDGPU_FEATURE_XNACK_ON_V4 ||
      (header.e_flags & elf::EF_AMDGPU_FEATURE_SRAMECC_V4) ==
          elf::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4) {
    return absl::FailedPreconditionError("it is not for sramecc+ and xnack-");
  }
  return absl::OkStatus();
}

absl::Status ReadSegments(const ElfFile& file, Contents& contents) {
  TP_ASSIGN_OR_RETURN(auto segments, ToStatus(file.program_headers()));
  for (const ElfFile::Elf_Phdr& segment : segments) {
    if (segment.p_type != elf::PT_LOAD) continue;
    TP_ASSIGN_OR_RETURN(auto bytes, ToStatus(file.getSegmentContents(segment)));
    if (segment.p_vaddr > kMaxImageBytes || segment.p_memsz > kMaxImageBytes ||
        bytes.size() > segment.p_memsz) {
      return absl::InvalidArgumentError("a segment is too large");
    }
    const uint64_t end = segment.p_vaddr + segment.p_memsz;
    contents.image.resize(std::max(contents.image.size(), end));
    std::ranges::copy(bytes, contents.image.begin() + segment.p_vaddr);
    if (segment.p_flags & elf::PF_X) {
      contents.code_begin = segment.p_vaddr;
      contents.code_end = end;
    }
  }
  return absl::OkStatus();
}

absl::Status ReadSymbols(const ElfFile& file, const ElfFile::Elf_Shdr& table,
                         Contents& contents) {
  TP_ASSIGN_OR_RETURN(auto symbols, ToStatus(file.symbols(&table)));
  TP_ASSIGN_OR_RETURN(llvm::StringRef names,
                      ToStatus(file.getStringTableForSymtab(table)));
  for (const ElfFile::Elf_Sym& symbol : symbols) {
    TP_ASSIGN_OR_RETURN(std::string_view name, ToStatus(symbol.getName(names)));
    if (symbol.isUndefined() && !name.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the symbol '", name, "' is undefined"));
    }
    contents.symbols[name] = symbol.st_value;
  }
  return absl::OkStatus();
}

absl::Status ReadNotes(const ElfFile& file, const ElfFile::Elf_Shdr& section,
                       Contents& contents) {
  llvm::Error error = llvm::Error::success();
  for (const ElfFile::Elf_Note& note : file.notes(section, error)) {
    if (note.getName() == "AMDGPU" &&
        note.getType() == elf::NT_AMDGPU_METADATA) {
      contents.metadata = note.getDescAsStringRef(4);
    }
  }
  return error ? absl::InvalidArgumentError(llvm::toString(std::move(error)))
               : absl::OkStatus();
}

absl::StatusOr<Contents> ReadElf(std::span<const uint8_t> bytes,
                                 const Architecture& architecture) {
  if (bytes.empty())
    return absl::InvalidArgumentError("it is not a 64-bit ELF file");
  TP_ASSIGN_OR_RETURN(
      ElfFile file,
      ToStatus(ElfFile::create(
          {reinterpret_cast<const char*>(bytes.data()), bytes.size()})));
  TP_RETURN_IF_ERROR(CheckHeader(file.getHeader(), architecture));
  Contents contents;
  TP_RETURN_IF_ERROR(ReadSegments(file, contents));
  TP_ASSIGN_OR_RETURN(auto sections, ToStatus(file.sections()));
  for (const ElfFile::Elf_Shdr& section : sections) {
    if (section.sh_type == elf::SHT_DYNSYM)
      TP_RETURN_IF_ERROR(ReadSymbols(file, section, contents));
    if (section.sh_type == elf::SHT_NOTE)
      TP_RETURN_IF_ERROR(ReadNotes(file, section, contents));
    if (section.sh_type == elf::SHT_RELA &&
        (section.sh_flags & elf::SHF_ALLOC)) {
      return absl::UnimplementedError(
          "relocations at load time are not modelled");
    }
  }
  return contents;
}

// The bits of `word` under a mask, shifted down.
int Field(uint32_t word, uint32_t mask) {
  return (word & mask) >> std::countr_zero(mask);
}

absl::StatusOr<KernelMode> ReadMode(const Descriptor& descriptor,
                                    const Architecture& architecture) {
  const uint32_t rsrc1 = descriptor.compute_pgm_rsrc1;
  if (Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32) != 0 ||
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_16_64) != 0 ||
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_16_64) !=
          hsa::FLOAT_DENORM_MODE_FLUSH_NONE ||
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL) != 0 ||
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE) != 1 ||
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP) != 1) {
    return absl::UnimplementedError(
        "of the float modes, only the flushing of f32 denormals may be "
        "changed");
  }
  if (architecture.is_rdna &&
      !(descriptor.kernel_code_properties &
        hsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32)) {
    return absl::UnimplementedError("RDNA's waves of 64 are not modelled");
  }
  const int registers =
      8 *
      (Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT) + 1);
  const int accum_offset =
      architecture.is_rdna
          ? registers
          : 4 * (Field(descriptor.compute_pgm_rsrc3,
                       hsa::COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET) +
                 1);
  const int denormals =
      Field(rsrc1, hsa::COMPUTE_PGM_RSRC1_FLOAT_DENORM_MODE_32);
  return KernelMode{.is_rdna = architecture.is_rdna,
                    .vgprs = std::min({accum_offset, registers, 256}),
                    .agprs = std::clamp(registers - accum_offset, 0, 256),
                    .flush_f32_sources = (denormals & 1) == 0,
                    .flush_f32_results = (denormals & 2) == 0};
}

InitialRegisters ReadInitialRegisters(const Descriptor& descriptor) {
  InitialRegisters initial;
  int next = 0;
  auto take = [&](uint32_t word, uint32_t flag,
                  int count) -> std::optional<int> {
    return word & flag ? std::optional(std::exchange(next, next + count))
                       : std::nullopt;
  };
  const uint32_t user = descriptor.kernel_code_properties;
  initial.scratch_buffer = take(
      user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, 4);
  initial.dispatch_pointer =
      take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, 2);
  take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, 2);
  initial.kernarg_pointer =
      take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, 2);
  take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 2);
  take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, 2);
  take(user, hsa::KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, 1);
  initial.first_preloaded = next;
  initial.preloaded_count =
      Field(descriptor.kernarg_preload, hsa::KERNARG_PRELOAD_SPEC_LENGTH);
  initial.preloaded_from =
      Field(descriptor.kernarg_preload, hsa::KERNARG_PRELOAD_SPEC_OFFSET);

  const uint32_t system = descriptor.compute_pgm_rsrc2;
  next = Field(system, hsa::COMPUTE_PGM_RSRC2_USER_SGPR_COUNT);
  initial.workgroup_id = {
      take(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, 1),
      take(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, 1),
      take(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, 1)};
  take(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO, 1);
  if (initial.scratch_buffer) {
    initial.scratch_offset =
        take(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT, 1);
  }
  initial.workitem_id_axes =
      1 + Field(system, hsa::COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  return initial;
}

// A kernel's code reaches to the next symbol.
absl::StatusOr<std::span<const uint8_t>> FindCode(const Contents& contents,
                                                  uint64_t begin) {
  if (begin < contents.code_begin || begin >= contents.code_end ||
      begin % 256 != 0) {
    return absl::InvalidArgumentError(
        "a kernel's entry is not an aligned address in the code");
  }
  uint64_t end = contents.code_end;
  for (const auto& [name, address] : contents.symbols) {
    if (address > begin) end = std::min(end, address);
  }
  return std::span(contents.image).subspan(begin, end - begin);
}

absl::StatusOr<Kernel> LoadKernel(const Contents& contents, Signature signature,
                                  const Architecture& architecture) {
  auto symbol = contents.symbols.find(signature.descriptor_symbol);
  if (symbol == contents.symbols.end() ||
      symbol->second > contents.image.size() ||
      symbol->second + sizeof(Descriptor) > contents.image.size()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "it has no descriptor '", signature.descriptor_symbol, "'"));
  }
  Descriptor descriptor;
  std::memcpy(&descriptor, &contents.image[symbol->second], sizeof descriptor);
  TP_ASSIGN_OR_RETURN(const KernelMode mode,
                      ReadMode(descriptor, architecture));

  Kernel kernel;
  kernel.architecture = &architecture;
  kernel.signature = std::move(signature);
  kernel.initial = ReadInitialRegisters(descriptor);
  if (kernel.initial.first_preloaded + kernel.initial.preloaded_count > 16) {
    return absl::InvalidArgumentError(
        "a kernel asks for more than 16 user SGPRs");
  }
  kernel.vgprs = mode.vgprs;
  kernel.agprs = mode.agprs;
  kernel.static_lds_bytes = descriptor.group_segment_fixed_size;
  kernel.scratch_bytes = descriptor.private_segment_fixed_size;
  if (kernel.scratch_bytes > kMaxScratchBytes) {
    return absl::UnimplementedError("a lane has at most 128 KiB of scratch");
  }
  kernel.code_address =
      symbol->second + descriptor.kernel_code_entry_byte_offset;
  kernel.entry_address =
      kernel.code_address +
      (kernel.initial.preloaded_count > 0 ? kPreloadPrologueBytes : 0);

  TP_ASSIGN_OR_RETURN(auto code, FindCode(contents, kernel.code_address));
  const std::vector<AssemblyLine> lines =
      Disassemble(code, kernel.code_address, architecture.name);
  kernel.instructions.reserve(lines.size());
  for (const AssemblyLine& line : lines) {
    kernel.index_at_word.insert(kernel.index_at_word.end(), line.size / 4,
                                kernel.instructions.size());
    kernel.instructions.push_back(Decode(line, mode));
  }
  return kernel;
}

}  // namespace

std::span<const uint8_t> ElfFileAt(const void* start) {
  // strncmp stops at the first difference, so it does not run off a short text.
  if (std::strncmp(static_cast<const char*>(start), "\177ELF\2\1", 6) != 0)
    return {};
  elf::Elf64_Ehdr header;
  std::memcpy(&header, start, sizeof header);
  // Linkers put the section headers last.
  return {static_cast<const uint8_t*>(start),
          header.e_shoff + uint64_t{header.e_shnum} * header.e_shentsize};
}

absl::StatusOr<CodeObject> LoadCodeObject(std::span<const uint8_t> file,
                                          const Architecture& architecture) {
  TP_ASSIGN_OR_RETURN(Contents contents, ReadElf(file, architecture));
  TP_ASSIGN_OR_RETURN(std::vector<Signature> signatures,
                      ParseMetadata(contents.metadata));
  CodeObject code_object;
  for (Signature& signature : signatures) {
    TP_ASSIGN_OR_RETURN(
        code_object.kernels.emplace_back(),
        LoadKernel(contents, std::move(signature), architecture));
  }
  code_object.image = std::move(contents.image);
  return code_object;
}

}  // namespace tileproof::sim
