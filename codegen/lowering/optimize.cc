#include "codegen/lowering/optimize.h"

#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Passes/PassBuilder.h"

namespace tileproof::lowering {
namespace {

// The lowering leaves only local redundancy, so LLVM's full pipeline would cost
// time and gain nothing.
constexpr llvm::StringLiteral kPasses =
    "function(adce,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(licm))";

}  // namespace

void CleanUp(llvm::Module& module, llvm::TargetMachine& machine,
             llvm::StringRef first_passes) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager call_graph;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, call_graph, modules);
  llvm::ModulePassManager passes;
  if (!first_passes.empty()) {
    llvm::cantFail(builder.parsePassPipeline(passes, first_passes));
  }
  llvm::cantFail(builder.parsePassPipeline(passes, kPasses));
  passes.run(module, modules);
}

}  // namespace tileproof::lowering
