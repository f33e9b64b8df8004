#include "codegen/machine_code.h"

#include "codegen/amdgpu/code_object.h"
#include "codegen/nvptx/ptx.h"
#include "llvm/Support/ThreadPool.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

bool IsAmd(const tpk::Target& target) {
  return target.vendor == tpk::Vendor::kAmd;
}

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    llvm::CodeGenFileType format) {
  return IsAmd(target) ? amdgpu::Compile(kernel, target, format)
                       : nvptx::Compile(kernel, target);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> EmitCodeObjects(
    llvm::ArrayRef<mlir::func::FuncOp> kernels, const tpk::Target& target,
    int threads) {
  std::vector<absl::StatusOr<std::string>> compiled(kernels.size());
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(threads));
  for (size_t i = 0; i < kernels.size(); ++i) {
    pool.async([&, i] {
      compiled[i] =
          Compile(kernels[i], target, llvm::CodeGenFileType::ObjectFile);
    });
  }
  pool.wait();
  std::vector<std::string> objects;
  for (const absl::StatusOr<std::string>& object : compiled) {
    TP_RETURN_IF_ERROR(object.status());
    TP_ASSIGN_OR_RETURN(objects.emplace_back(),
                        IsAmd(target) ? amdgpu::Link(*object) : object);
  }
  return objects;
}

absl::StatusOr<std::string> EmitAssembly(mlir::func::FuncOp kernel,
                                         const tpk::Target& target) {
  return Compile(kernel, target, llvm::CodeGenFileType::AssemblyFile);
}

const char* AssemblyExtension(const tpk::Target& target) {
  return IsAmd(target) ? ".s" : ".ptx";
}

}  // namespace tileproof
