#include "tools/check_each.h"

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "mlir/IR/Action.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "support/status_macros.h"
#include "trace/program.h"

namespace tileproof {
namespace {

class Checker : public mlir::PassInstrumentation {
 public:
  Checker(mlir::ModuleOp module, CheckedPasses& checked)
      : module_(module), checked_(checked) {
    program_.Update(module->clone());
  }

  void runBeforePass(mlir::Pass* pass, mlir::Operation*) override {
    if (!IsAdaptor(pass)) ++depth_;
  }

  // Passes that a pass runs, as the inliner does, are checked as part of it.
  void runAfterPass(mlir::Pass* pass, mlir::Operation* op) override {
    if (IsAdaptor(pass) || --depth_ > 0 || checked_.stopped()) return;
    const Change change =
        program_.Update((IsFollowedAlone(op) ? op : module_)->clone());
    if (pass->getArgument().starts_with("tp-")) return;
    std::string name = pass->getArgument().str();
    if (auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(op)) {
      absl::StrAppend(&name, " on @", function.getName().str());
    }
    checked_.Report(Judge(std::move(name), change));
  }

  void runAfterPassFailed(mlir::Pass* pass, mlir::Operation*) override {
    if (!IsAdaptor(pass)) --depth_;
  }

 private:
  // An adaptor only runs a nested pipeline on each op of its kind.
  static bool IsAdaptor(mlir::Pass* pass) {
    return pass->getArgument().empty();
  }

  bool IsFollowedAlone(mlir::Operation* op) const {
    return llvm::isa<mlir::FunctionOpInterface>(op) &&
           op->getParentOp() == module_ && !program_.has_nested_modules();
  }

  absl::StatusOr<Step> Judge(std::string name, const Change& change) {
    Step step;
    step.name = std::move(name);
    if (const auto* rewritten = std::get_if<Rewritten>(&change)) {
      TP_ASSIGN_OR_RETURN(
          const auto verdicts,
          Check(*rewritten->source, *rewritten->target, checked_.options()));
      step.verdict = Overall(verdicts);
    } else if (const auto* unknown = std::get_if<Unknown>(&change)) {
      step.verdict = *unknown;
    } else if (std::holds_alternative<FirstSeen>(change)) {
      step.verdict = Unknown{"it renamed the function", {}};
    }
    return step;
  }

  mlir::Operation* module_;
  CheckedPasses& checked_;
  Program program_;
  int depth_ = 0;
};

}  // namespace

void CheckEachPass(mlir::PassManager& manager, mlir::ModuleOp module,
                   CheckedPasses& checked) {
  manager.addInstrumentation(std::make_unique<Checker>(module, checked));
  // An instrumentation cannot fail a pass, but this can leave one out.
  module.getContext()->registerActionHandler(
      [&checked](llvm::function_ref<void()> run, const mlir::tracing::Action&) {
        if (!checked.stopped()) run();
      });
}

}  // namespace tileproof
