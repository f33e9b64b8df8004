// What the rules of arith, index and math share.

#ifndef TILEPROOF_VERIFY_SEMANTICS_SCALAR_OPS_H_
#define TILEPROOF_VERIFY_SEMANTICS_SCALAR_OPS_H_

#include <cstdint>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/Operation.h"
#include "verify/semantics/op_table.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {

// The op's overflow and fastmath flags, as OpFlag bits.
int64_t FlagsOf(mlir::Operation* op);

// The op with which a reduction of this kind combines, or kOpaque if none.
ScalarOp CombinerOf(mlir::arith::AtomicRMWKind kind);

// The rule for an op that is this scalar op on its operands in order.
OpTable::ScalarRule Plain(ScalarOp scalar);

// The rule for an op of which nothing is known but that it is a function of its
// operands and attributes. `flags` are OpFlag bits.
OpTable::ScalarRule Opaque(int64_t flags = 0);

// A scalar or the lambda of a dense attribute.
absl::StatusOr<Term> ConstantOf(Graph& graph, mlir::TypedAttr attribute);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_SCALAR_OPS_H_
