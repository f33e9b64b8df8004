#include "runtime/sim/disassembler.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "llvm-c/Disassembler.h"
#include "llvm-c/Target.h"

namespace tileproof::sim {
namespace {

using Context = std::unique_ptr<void, decltype(&LLVMDisasmDispose)>;

Context CreateContext(const char* gpu) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  Context context(LLVMCreateDisasmCPU("amdgcn-amd-amdhsa", gpu, nullptr, 0,
                                      nullptr, nullptr),
                  &LLVMDisasmDispose);
  CHECK(context != nullptr);
  return context;
}

}  // namespace

std::vector<AssemblyLine> Disassemble(std::span<const uint8_t> code,
                                      uint64_t address, const char* gpu) {
  Context context = CreateContext(gpu);
  std::vector<AssemblyLine> lines;
  std::array<char, 256> text;
  while (code.size() >= sizeof(uint32_t)) {
    AssemblyLine& line = lines.emplace_back();
    line.address = address;
    std::memcpy(&line.first_word, code.data(), sizeof line.first_word);
    line.size =
        LLVMDisasmInstruction(context.get(), const_cast<uint8_t*>(code.data()),
                              code.size(), address, text.data(), text.size());
    if (line.size == 0) {
      line.size = sizeof(uint32_t);
      line.text = absl::StrFormat(".long 0x%08x", line.first_word);
    } else {
      line.text = absl::StripAsciiWhitespace(text.data());
    }
    code = code.subspan(line.size);
    address += line.size;
  }
  return lines;
}

}  // namespace tileproof::sim
