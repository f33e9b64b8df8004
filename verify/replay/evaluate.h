// Runs a function on whole tensors, as the reference for a compiled kernel.

#ifndef TILEPROOF_VERIFY_REPLAY_EVALUATE_H_
#define TILEPROOF_VERIFY_REPLAY_EVALUATE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

// Row-major, little-endian elements of the type that the function declares. An
// i1 takes one byte and an index eight. A scalar has an empty shape.
struct DenseArray {
  std::vector<int64_t> shape;
  std::vector<std::byte> bytes;
};

struct EvaluatedArray {
  DenseArray array;
  // For each element, whether the program leaves it open, as it does with
  // poison. The bytes of such an element are zero.
  std::vector<bool> unspecified;
};

struct Evaluation {
  std::vector<EvaluatedArray> results;
  // The final contents of each memref argument, in the arguments' order.
  std::vector<EvaluatedArray> memrefs;
};

// Returns InvalidArgument if `arguments` do not fit the function or it is
// undefined on them, and Unimplemented if it has an op without semantics here.
absl::StatusOr<Evaluation> Evaluate(mlir::func::FuncOp function,
                                    absl::Span<const DenseArray> arguments);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REPLAY_EVALUATE_H_
