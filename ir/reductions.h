// Recognises the reductions whose terms a kernel may take in any order.

#ifndef TILEPROOF_IR_REDUCTIONS_H_
#define TILEPROOF_IR_REDUCTIONS_H_

#include <array>
#include <optional>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace tileproof {

// A result of a linalg op whose body gives `op(out, term)`, or the reverse, and
// does not otherwise read `out`.
struct Combination {
  mlir::arith::AtomicRMWKind kind;
  mlir::Operation* op;
  mlir::Value term;
};

// One for each result. Absent unless each is a sum, product, minimum, maximum,
// `and` or `or`.
std::optional<llvm::SmallVector<Combination>> AsCombinations(
    mlir::linalg::LinalgOp op);

// out[m, n] += a[m, k] * b[k, n], with any number of loops of each kind but at
// least one m and one n, and any batch loops.
struct MatrixProduct {
  // f16, bf16 or f32, summed in their own type or in f32; or signed i8, summed
  // in i32.
  mlir::Type factor;
  // The conversions, in order, that make a factor of each input. They keep
  // zero.
  std::array<llvm::SmallVector<mlir::Operation*>, 2> casts;
};

std::optional<MatrixProduct> AsMatrixProduct(mlir::linalg::LinalgOp op);

}  // namespace tileproof

#endif  // TILEPROOF_IR_REDUCTIONS_H_
