// Proves that the machine instructions listed for a kernel's accesses and
// matrix products do what those ops mean. It enumerates lanes and registers, so
// it always decides. Of the target it trusts only the instructions' tables.

#ifndef TILEPROOF_VERIFY_KERNEL_CHECK_ISSUES_H_
#define TILEPROOF_VERIFY_KERNEL_CHECK_ISSUES_H_

#include <optional>
#include <string>

#include "ir/kernel/issues.h"
#include "verify/verdict.h"

namespace tileproof {

// For the lists of ir/kernel/issues.h, in all the kernels within `root`. The
// facts that their accesses declare must have been proved.
Verdict CheckIssues(mlir::Operation* root, const tpk::Target& target);

// Nothing if, in each subgroup, `issues` add each product of a row and a column
// to their element of the accumulator exactly once. Else what goes wrong.
std::optional<std::string> FindFault(tpk::MmaOp mma,
                                     const tpk::MatrixInstruction& instruction,
                                     llvm::ArrayRef<tpk::MmaIssue> issues);

// Nothing if `issues` move each register once, and if in each thread the
// elements of one issue are consecutive in memory, aligned to their size, and
// alike in their mask.
std::optional<std::string> FindFault(tpk::AccessOpInterface access,
                                     const tpk::Target& target,
                                     llvm::ArrayRef<tpk::RegisterList> issues);

// Nothing if, in each thread, `loads` fill each register of the result once,
// with the element that its layout names, from the rows that `issues` address.
std::optional<std::string> FindFault(tpk::SharedLoadOp load,
                                     llvm::ArrayRef<tpk::RegisterList> issues,
                                     const tpk::MatrixLoads& loads);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_KERNEL_CHECK_ISSUES_H_
