#include "codegen/nvptx/ptx.h"

#include <mutex>

#include "codegen/lowering/compile.h"
#include "codegen/nvptx/nvidia_family.h"
#include "llvm/Support/TargetSelect.h"

namespace tileproof::nvptx {

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target) {
  static std::once_flag once;
  std::call_once(once, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    // Addresses in shared memory then have 32 bits.
    lowering::TurnOnLlvmOption("nvptx-short-ptr");
  });
  // PTX 8.0 is that of CUDA 12.0, so every driver since then reads it.
  return lowering::Compile(kernel, target, *MakeFamily(),
                           {"nvptx64-nvidia-cuda", "+ptx80"},
                           llvm::CodeGenFileType::AssemblyFile);
}

}  // namespace tileproof::nvptx
