#include "codegen/amdgpu/code_object.h"

#include <limits>
#include <mutex>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "codegen/amdgpu/amd_family.h"
#include "codegen/lowering/compile.h"
#include "lld/Common/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "support/file.h"
#include "support/status_macros.h"

LLD_HAS_DRIVER(elf)

namespace tileproof::amdgpu {

// lld reads and writes only files.
absl::StatusOr<std::string> Link(std::string_view object) {
  llvm::SmallString<128> folder;
  if (auto error = llvm::sys::fs::createUniqueDirectory("tileproof", folder)) {
    return absl::ErrnoToStatus(error.value(), "cannot make a temporary folder");
  }
  const absl::Cleanup remove = [&] {
    std::ignore = llvm::sys::fs::remove_directories(folder);
  };
  const std::string input = absl::StrCat(folder.c_str(), "/kernel.o");
  const std::string output = absl::StrCat(folder.c_str(), "/kernel.hsaco");
  TP_RETURN_IF_ERROR(WriteFile(input, object));

  static std::mutex lld_is_global;
  const std::scoped_lock lock(lld_is_global);
  std::string messages;
  llvm::raw_string_ostream log(messages);
  const lld::Result result = lld::lldMain(
      {"ld.lld", "-shared", "--threads=1", input.c_str(), "-o", output.c_str()},
      log, log, {{lld::Gnu, &lld::elf::link}});
  if (result.retCode != 0) return absl::InternalError(messages);
  return ReadFile(output, std::numeric_limits<int32_t>::max());
}

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    llvm::CodeGenFileType format) {
  static std::once_flag once;
  std::call_once(once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    // That scheduler takes a fifth of the time, and the main loop is in order
    // already.
    lowering::TurnOnLlvmOption("disable-post-ra");
  });
  // With RDNA's 16-bit registers, LLVM 21 packs pairs from the wrong halves.
  // It also makes a v_dot4 of masked i8 products, and adds the mask itself.
  return lowering::Compile(kernel, target, *MakeFamily(target),
                           {"amdgcn-amd-amdhsa", "-real-true16,-dot7-insts"},
                           format);
}

}  // namespace tileproof::amdgpu
