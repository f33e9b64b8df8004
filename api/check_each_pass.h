// Proves every pass of another compiler's pipeline, with one line:
//
//   tileproof::api::CheckEachPass(manager);  // After the last addPass.
//   if (mlir::failed(manager.run(module))) ...
//
// It is all in this header, so that it is compiled with that compiler's MLIR.

#ifndef TILEPROOF_API_CHECK_EACH_PASS_H_
#define TILEPROOF_API_CHECK_EACH_PASS_H_

#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <utility>

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "tileproof/tileproof.h"

namespace tileproof::api {

struct PassOptions {
  Options proof;
  // A pass that is neither proved nor refuted is a warning, not an error.
  bool accept_unknown = false;
  // Needed if passes run inside nested modules. It turns the context's threads
  // off, and records the whole module at each pass.
  bool module_scope = false;
  // If set, gets the IR whose lines the message names, for `tileproof trace`.
  std::string log_file;
};

namespace internal {

// The dumps of the present run of a pipeline.
struct PassLog : mlir::PassInstrumentation {
  explicit PassLog(mlir::PassManager& manager) : manager(manager) {}

  void runBeforePass(mlir::Pass* pass, mlir::Operation*) override {
    if (pass == &*manager.begin()) text.clear();
  }

  mlir::PassManager& manager;
  std::string text;
  llvm::raw_string_ostream stream{text};
};

// An instrumentation cannot fail a pipeline, so this pass at its end does.
class ProofPass : public mlir::PassWrapper<ProofPass, mlir::OperationPass<>> {
 public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ProofPass)

  ProofPass(PassLog& log, PassOptions options)
      : log_(log), options_(std::move(options)) {}

  llvm::StringRef getArgument() const override { return "tileproof"; }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (this != &*std::prev(log_.manager.end())) {
      return Fail("CheckEachPass must come after the last pass is added");
    }
    if (!options_.log_file.empty()) {
      llvm::Error error =
          llvm::writeToOutput(options_.log_file, [&](llvm::raw_ostream& file) {
            file << log_.text;
            return llvm::Error::success();
          });
      if (error) return Fail(llvm::toString(std::move(error)));
    }
    if (log_.text.empty()) return;  // No pass ran.
    const Result result = Trace(log_.text, options_.proof);
    if (result.outcome == Outcome::kProved) return;
    const std::string message = "not every pass is proved:\n" + result.text;
    if (result.outcome == Outcome::kRefuted || !options_.accept_unknown) {
      return Fail(message);
    }
    mlir::emitWarning(getOperation()->getLoc(), message);
  }

 private:
  void Fail(const std::string& message) {
    mlir::emitError(getOperation()->getLoc(), message);
    signalPassFailure();
  }

  PassLog& log_;
  PassOptions options_;
};

}  // namespace internal

// Records the IR around each pass of `manager`, and proves the passes when they
// have all run. Unless each is proved, the run fails with an error that names
// the first wrong pass. Call it once, after the last pass is added.
inline void CheckEachPass(mlir::PassManager& manager,
                          const PassOptions& options = {}) {
  auto owned_log = std::make_unique<internal::PassLog>(manager);
  internal::PassLog& log = *owned_log;
  auto proof = std::make_unique<internal::ProofPass>(log, options);
  auto is_recorded = [last = proof.get()](mlir::Pass* pass, mlir::Operation*) {
    return pass != last;
  };
  manager.addInstrumentation(std::move(owned_log));
  manager.addPass(std::move(proof));
  if (options.module_scope) manager.getContext()->disableMultithreading();

  // The compiler's own --mlir-elide-* flags must not hide a change.
  mlir::OpPrintingFlags flags;
  flags.elideLargeElementsAttrs(INT64_MAX).enableDebugInfo(false);
  flags.skipRegions(false);
  manager.enableIRPrinting(is_recorded, is_recorded, options.module_scope,
                           /*printAfterOnlyOnChange=*/false,
                           /*printAfterOnlyOnFailure=*/false, log.stream,
                           flags);
}

}  // namespace tileproof::api

#endif  // TILEPROOF_API_CHECK_EACH_PASS_H_
