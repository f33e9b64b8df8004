#include "e2e_tests/prover_fuzz/modules.h"

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "ir/input/load.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "tools/upstream_passes.h"

namespace tileproof::fuzz {

mlir::MLIRContext& Context() {
  static mlir::MLIRContext* const context = [] {
    mlir::MLIRContext* made = MakeContext().release();
    RegisterUpstreamPasses();
    PrepareForUpstreamPasses(*made);
    made->loadAllAvailableDialects();
    made->getDiagEngine().registerHandler([](mlir::Diagnostic&) {});
    return made;
  }();
  return *context;
}

Module Parse(std::string_view text) {
  absl::StatusOr<Module> module = ParseModule(text, Context());
  return module.ok() ? *std::move(module) : nullptr;
}

std::string Print(mlir::Operation* op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, mlir::OpPrintingFlags().useLocalScope().assumeVerified());
  return text + "\n";
}

mlir::func::FuncOp Entry(mlir::ModuleOp module) {
  return module.lookupSymbol<mlir::func::FuncOp>("f");
}

std::vector<mlir::Operation*> VisibleOps(mlir::ModuleOp module) {
  namespace linalg = mlir::linalg;
  std::vector<mlir::Operation*> ops;
  module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (op->getParentOfType<mlir::func::FuncOp>()) ops.push_back(op);
    return mlir::isa<linalg::LinalgOp>(op) &&
                   !mlir::isa<linalg::GenericOp, linalg::MapOp,
                              linalg::ReduceOp>(op)
               ? mlir::WalkResult::skip()
               : mlir::WalkResult::advance();
  });
  return ops;
}

std::vector<mlir::Value> ValuesAbove(mlir::Operation* op, mlir::Type type) {
  std::vector<mlir::Value> values;
  for (; !mlir::isa<mlir::func::FuncOp>(op); op = op->getParentOp()) {
    llvm::append_range(values, op->getBlock()->getArguments());
    for (auto* other = op->getPrevNode(); other; other = other->getPrevNode()) {
      llvm::append_range(values, other->getResults());
    }
  }
  std::erase_if(values, [&](mlir::Value own) { return own.getType() != type; });
  return values;
}

bool RunPasses(mlir::ModuleOp module, std::string_view pipeline) {
  mlir::PassManager passes(&Context(), mlir::ModuleOp::getOperationName(),
                           mlir::PassManager::Nesting::Implicit);
  passes.enableVerifier(false);
  // Some passes run only on functions.
  CHECK(succeeded(mlir::parsePassPipeline(pipeline, passes, llvm::nulls())) ||
        succeeded(mlir::parsePassPipeline(
            absl::StrCat("func.func(", pipeline, ")"), passes)))
      << pipeline;
  return succeeded(passes.run(module));
}

bool RunScript(mlir::ModuleOp module, mlir::Operation* op,
               std::string_view script) {
  const absl::StatusOr<Module> parsed =
      ParseModule(absl::StrCat("!op = !transform.any_op\n"
                               "transform.sequence failures(propagate) {\n"
                               "^bb0(%root: !op, %op: !op):\n",
                               script, "\n}"),
                  Context());
  // The verifier turns down numbers that make no sense for the op.
  if (!parsed.ok()) return false;
  mlir::RaggedArray<mlir::transform::MappedValue> handles;
  handles.push_back(llvm::ArrayRef<mlir::transform::MappedValue>{op});
  mlir::ModuleOp holder = **parsed;
  return succeeded(mlir::transform::applyTransforms(
      module, *holder.getOps<mlir::transform::TransformOpInterface>().begin(),
      handles,
      mlir::transform::TransformOptions().enableExpensiveChecks(false)));
}

}  // namespace tileproof::fuzz
