// The symbolic inputs that a source and a target function share.

#ifndef TILEPROOF_VERIFY_PROOF_ARGUMENTS_H_
#define TILEPROOF_VERIFY_PROOF_ARGUMENTS_H_

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/semantics/execution.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Whether the functions take and give the same kinds of value. A tensor of the
// source may be a memref of the target, and either may know more of a size.
absl::Status CheckSignatures(mlir::func::FuncOp source,
                             mlir::func::FuncOp target);

struct Argument {
  Term input;
  Terms shape;
  std::optional<Layout> layout;  // If it is a memref on either side.
};

// With a variable for each size, stride and offset that the source leaves open.
std::vector<Argument> MakeArguments(Graph& graph, mlir::func::FuncOp source,
                                    mlir::func::FuncOp target);

// The arguments as one of the two functions takes them.
struct Call {
  std::vector<Datum> arguments;
  std::vector<Buffer> buffers;
  Term fits_types;  // That they have the function's types.
};
Call MakeCall(const std::vector<Argument>& arguments,
              mlir::func::FuncOp function, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_ARGUMENTS_H_
