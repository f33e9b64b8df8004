#include "tools/checked_passes.h"

#include <memory>

#include "codegen/run_step.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassRegistry.h"
#include "tools/report/verdict_text.h"

namespace tileproof {
namespace {

class CheckedPass : public mlir::OperationPass<> {
 public:
  // The registry tells passes apart by an address: that of the rewrite serves.
  CheckedPass(const Rewrite& rewrite, CheckedPasses& owner)
      : OperationPass(mlir::TypeID::getFromOpaquePointer(&rewrite)),
        rewrite_(rewrite),
        owner_(owner) {}

  llvm::StringRef getName() const override { return rewrite_.name; }
  llvm::StringRef getArgument() const override { return rewrite_.name; }
  llvm::StringRef getDescription() const override { return rewrite_.summary; }

  std::unique_ptr<mlir::Pass> clonePass() const override {
    return std::make_unique<CheckedPass>(rewrite_, owner_);
  }

  void runOnOperation() override {
    if (mlir::failed(owner_.Run(rewrite_, getOperation()))) signalPassFailure();
  }

 private:
  const Rewrite& rewrite_;
  CheckedPasses& owner_;
};

}  // namespace

CheckedPasses::CheckedPasses(llvm::raw_ostream& verdicts)
    : verdicts_(verdicts) {
  for (const Rewrite& rewrite :
       llvm::concat<const Rewrite>(Rewrites(), KernelRewrites())) {
    mlir::registerPass([&rewrite, this] {
      return std::make_unique<CheckedPass>(rewrite, *this);
    });
  }
}

mlir::LogicalResult CheckedPasses::Run(const Rewrite& rewrite,
                                       mlir::Operation* scope) {
  Report(RunStep(rewrite, scope, options_));
  return mlir::failure(stopped());
}

void CheckedPasses::Report(const absl::StatusOr<Step>& step) {
  status_.Update(step.status());
  if (!step.ok()) return;
  if (!step->verdict) {
    verdicts_ << step->name << " changed nothing\n";
    return;
  }
  verdicts_ << FormatVerdict(step->name, *step->verdict);
  if (step->Failed() && exit_code_ != kExitWrong) {
    exit_code_ = ExitCodeFor(*step->verdict);
  }
}

}  // namespace tileproof
