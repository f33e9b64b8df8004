// A compiled program whose kernel IR and launch plan a test can damage, and
// then hand to the prover and, separately, to the emulator.

#ifndef TILEPROOF_E2E_TESTS_EDITABLE_KERNELS_H_
#define TILEPROOF_E2E_TESTS_EDITABLE_KERNELS_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "verify/verdict.h"

namespace tileproof {

class EditableKernels {
 public:
  // The program must compile.
  explicit EditableKernels(std::string_view text,
                           std::string_view target = "gfx942");

  // Undoes all edits. Only the first variant of each dispatch is kept.
  void Reset();

  mlir::ModuleOp kernels() { return *kernels_; }
  Package::Function& plan() { return package_.functions[0]; }
  // Of the first dispatch.
  Package::Variant& variant();

  Verdict Prove();
  // Not OK if the emulator stops, or an output differs from the source's.
  absl::Status Emulate();

 private:
  std::unique_ptr<mlir::MLIRContext> context_;
  mlir::OwningOpRef<mlir::ModuleOp> source_;
  mlir::OwningOpRef<mlir::ModuleOp> dispatched_;
  mlir::OwningOpRef<mlir::ModuleOp> built_;
  mlir::OwningOpRef<mlir::ModuleOp> kernels_;
  Package compiled_;
  Package package_;
};

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_EDITABLE_KERNELS_H_
