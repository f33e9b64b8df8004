// The validator: decides whether one module is a correct rewrite of another.

#ifndef TILEPROOF_VERIFY_CHECK_H_
#define TILEPROOF_VERIFY_CHECK_H_

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "llvm/ADT/MapVector.h"
#include "mlir/IR/BuiltinOps.h"
#include "runtime/package.h"
#include "support/deadline.h"
#include "verify/allowances.h"
#include "verify/verdict.h"

namespace tileproof {

struct CheckOptions {
  Allowances allow;
  // The pass, such as "tp-distribute", whose own obligations are proved too.
  std::string rewrite;
  // For each function. Past it the verdict is unknown.
  absl::Duration timeout = absl::Seconds(60);
  // For all functions together, which several checks may share.
  Deadline deadline = {};
  // Pairs the source's dense_resource<__elided__> constants with the target's.
  bool assume_same_elided = false;
  // If set, gets each query that Z3 is asked, in SMT-LIB.
  std::vector<std::string>* queries = nullptr;
};

// Gives a verdict for each public function of either module; one without a
// partner of its name is unknown. Proved means that on every input on which the
// source is defined, the target is too, with the same results and final memref
// contents. Neither module is changed.
absl::StatusOr<std::vector<FunctionVerdict>> Check(mlir::ModuleOp source,
                                                   mlir::ModuleOp target,
                                                   const CheckOptions& options);

// The verdict on each function of `package`, whose kernels are in `kernels`, as
// a rewrite of the function of that name in `source`. There must be one.
std::vector<FunctionVerdict> CheckPlans(mlir::ModuleOp source,
                                        const Package& package,
                                        mlir::ModuleOp kernels,
                                        const CheckOptions& options);

// The functions that Check looks at, by the names that its verdicts give them.
using CheckedFunctions = llvm::MapVector<std::string, mlir::Operation*,
                                         std::map<std::string, unsigned>>;
CheckedFunctions FindChecked(mlir::ModuleOp module);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_CHECK_H_
