#include "codegen/lowering/optimize.h"

#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/Passes/PassBuilder.h"

namespace tileproof::lowering {
namespace {

// The lowering leaves only local redundancy, so LLVM's full pipeline would cost
// time and gain nothing.
constexpr llvm::StringLiteral kCleanUp =
    "function(adce,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(licm))";

}  // namespace

void Optimize(llvm::Module& module, llvm::TargetMachine& machine) {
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
  llvm::cantFail(builder.parsePassPipeline(passes, kCleanUp));
  passes.run(module, modules);
}

}  // namespace tileproof::lowering
