#include "codegen/lowering/compile.h"

#include <memory>

#include "absl/log/check.h"
#include "codegen/lowering/lower.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"
#include "support/status_macros.h"

namespace tileproof::lowering {
namespace {

std::unique_ptr<llvm::TargetMachine> MakeMachine(const tpk::Target& target,
                                                 BackEnd back_end) {
  const llvm::Triple triple(back_end.triple);
  std::string error;
  const llvm::Target* found = llvm::TargetRegistry::lookupTarget(triple, error);
  CHECK(found) << error;
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  options.MCOptions.AsmVerbose = true;
  return std::unique_ptr<llvm::TargetMachine>(found->createTargetMachine(
      triple, target.name, back_end.features, options, llvm::Reloc::PIC_));
}

}  // namespace

absl::StatusOr<std::string> Compile(mlir::func::FuncOp kernel,
                                    const tpk::Target& target,
                                    const Family& family, BackEnd back_end,
                                    llvm::CodeGenFileType format) {
  const auto machine = MakeMachine(target, back_end);
  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  llvm::Module module("", context);
  module.setTargetTriple(machine->getTargetTriple());
  module.setDataLayout(machine->createDataLayout());
  TP_RETURN_IF_ERROR(LowerKernel(kernel, target, family, module));
  CHECK(!llvm::verifyModule(module, &llvm::errs()));
  family.Optimize(*module.getFunction(kernel.getName()), *machine);

  llvm::SmallString<0> output;
  llvm::raw_svector_ostream stream(output);
  llvm::legacy::PassManager passes;
  CHECK(!machine->addPassesToEmitFile(passes, stream, nullptr, format));
  passes.run(module);
  return std::string(output);
}

void TurnOnLlvmOption(std::string_view name) {
  static_cast<llvm::cl::opt<bool>*>(llvm::cl::getRegisteredOptions().at(name))
      ->setInitialValue(true);
}

}  // namespace tileproof::lowering
