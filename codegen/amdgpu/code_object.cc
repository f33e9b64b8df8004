#include "codegen/amdgpu/code_object.h"

#include <limits>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "codegen/amdgpu/amd_family.h"
#include "codegen/amdgpu/exact_floats.h"
#include "codegen/amdgpu/interleave.h"
#include "codegen/lowering/lower.h"
#include "codegen/lowering/optimize.h"
#include "lld/Common/Driver.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Target/TargetMachine.h"
#include "support/file.h"
#include "support/status_macros.h"

LLD_HAS_DRIVER(elf)

namespace tileproof::amdgpu {
namespace {

// With RDNA's 16-bit registers, LLVM 21 packs pairs from the wrong halves.
constexpr llvm::StringLiteral kFeatures = "-real-true16";

std::unique_ptr<llvm::TargetMachine> MakeMachine(const tpk::Target& target) {
  static std::once_flag once;
  std::call_once(once, [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
    // That scheduler takes a fifth of the time, and the main loop is in order
    // already. lld resets every option, so this must be the initial value.
    static_cast<llvm::cl::opt<bool>*>(
        llvm::cl::getRegisteredOptions().at("disable-post-ra"))
        ->setInitialValue(true);
  });
  const llvm::Triple triple("amdgcn-amd-amdhsa");
  std::string error;
  const llvm::Target* backend =
      llvm::TargetRegistry::lookupTarget(triple, error);
  CHECK(backend) << error;
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  options.MCOptions.AsmVerbose = true;
  return std::unique_ptr<llvm::TargetMachine>(backend->createTargetMachine(
      triple, target.name, kFeatures, options, llvm::Reloc::PIC_));
}

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    llvm::CodeGenFileType format) {
  const std::unique_ptr<llvm::TargetMachine> machine = MakeMachine(target);
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  llvm::Module module("", context);
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  module.addModuleFlag(llvm::Module::Error, "amdhsa_code_object_version", 500);
  TP_RETURN_IF_ERROR(
      lowering::LowerKernel(kernel, target, *MakeFamily(target), module));
  CHECK(!llvm::verifyModule(module, &llvm::errs()));
  llvm::Function& function = *module.getFunction(kernel.getName());
  KeepReadsInMainLoops(function);
  lowering::Optimize(module, *machine);
  KeepFloatsExact(module);
  OrderMatrixKernel(function);

  llvm::SmallString<0> output;
  llvm::raw_svector_ostream stream(output);
  llvm::legacy::PassManager passes;
  CHECK(!machine->addPassesToEmitFile(passes, stream, nullptr, format));
  passes.run(module);
  return std::string(output);
}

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

}  // namespace

absl::StatusOr<std::vector<std::string>> EmitCodeObjects(
    llvm::ArrayRef<mlir::func::FuncOp> kernels, const tpk::Target& target) {
  std::vector<absl::StatusOr<std::string>> compiled(kernels.size());
  llvm::DefaultThreadPool pool;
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
    TP_ASSIGN_OR_RETURN(objects.emplace_back(), Link(*object));
  }
  return objects;
}

absl::StatusOr<std::string> EmitAssembly(mlir::func::FuncOp kernel,
                                         const tpk::Target& target) {
  return Compile(kernel, target, llvm::CodeGenFileType::AssemblyFile);
}

}  // namespace tileproof::amdgpu
