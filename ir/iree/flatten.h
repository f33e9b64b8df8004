// IREE nests each dispatch function in an executable and a module, and a pass's
// dump may show any of those levels. Flattened, they all read alike.

#ifndef TILEPROOF_IR_IREE_FLATTEN_H_
#define TILEPROOF_IR_IREE_FLATTEN_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinOps.h"

namespace tileproof::iree {

// An executable, or a variant of one.
bool IsExecutable(mlir::Operation* op);

// A function that a launch runs: it takes bindings, or asks for them.
bool IsDispatchFunction(mlir::Operation* op);

// Makes a function private if its callers are flow.dispatch ops.
void HideIfOnlyDispatched(mlir::Operation* op);

// Whether it asks for its workgroup's id, or for the counts.
bool ReadsGrid(mlir::Operation* function);

// The private function that takes the workload of `function` to its x, y and z
// workgroup counts. There is none until a pass has chosen them.
std::string CountsName(llvm::StringRef function);

// "executable::export" for @executable::@export, which names that export's op
// in a flattened module.
std::string FlatName(mlir::SymbolRefAttr reference);

// Moves what the executables of `module` hold into it, and makes a function of
// each count region. Gives the names that moved. It is an error if two
// different symbols would have one name.
absl::StatusOr<std::vector<std::string>> Flatten(mlir::ModuleOp module);

}  // namespace tileproof::iree

#endif  // TILEPROOF_IR_IREE_FLATTEN_H_
