// Two modules as the prover and the interpreter take them: copies, if they hold
// IREE's ops or elided constants, and otherwise themselves.

#ifndef TILEPROOF_VERIFY_PREPARED_PAIR_H_
#define TILEPROOF_VERIFY_PREPARED_PAIR_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "verify/elided.h"
#include "verify/verdict.h"

namespace tileproof {

class PreparedPair {
 public:
  PreparedPair(mlir::ModuleOp source, mlir::ModuleOp target,
               bool assume_same_elided);

  mlir::ModuleOp source() const { return source_; }
  mlir::ModuleOp target() const { return target_; }

  // Readies two ops of those modules for `check`, and adds to its verdict what
  // that rests on. Call it once for a pair; either may be null.
  Verdict Judge(mlir::Operation* source, mlir::Operation* target,
                absl::FunctionRef<Verdict()> check) const;

 private:
  mlir::ModuleOp source_, target_;
  mlir::OwningOpRef<mlir::ModuleOp> source_copy_, target_copy_;
  bool assume_same_elided_;
  bool uses_iree_;
  MissingData missing_;
  std::optional<Unknown> obstacle_;
};

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_PREPARED_PAIR_H_
