// Brings IREE's functions to the form that the prover and the interpreter take:
// all inputs are arguments, and a launch is a loop. It only moves and renames;
// what each remaining op computes is for those two to say.

#ifndef TILEPROOF_VERIFY_IREE_OPEN_H_
#define TILEPROOF_VERIFY_IREE_OPEN_H_

#include <string>
#include <variant>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "verify/verdict.h"

namespace tileproof::iree {

// In a flattened module, puts each dispatch's body in its place, and each
// constant global's value in the place of its loads. What does not fit stays,
// and has no semantics.
void InlineDispatches(mlir::ModuleOp module);

// Gives the two functions one signature, and returns what a proof of them then
// assumes. A buffer view becomes the tensor that it holds. A dispatch function
// takes a memref for each binding and offset, then its constants, then its
// workload, and runs once for each workgroup.
std::variant<Unknown, std::vector<std::string>> Open(mlir::func::FuncOp source,
                                                     mlir::func::FuncOp target);

}  // namespace tileproof::iree

#endif  // TILEPROOF_VERIFY_IREE_OPEN_H_
