// The kernel IR's ops. tpk_ops.td says what they mean.

#ifndef TILEPROOF_IR_KERNEL_TPK_OPS_H_
#define TILEPROOF_IR_KERNEL_TPK_OPS_H_

#include <optional>
#include <vector>

#include "ir/kernel/layout.h"
#include "ir/kernel/tpk_dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

// Generated.
#include "ir/kernel/tpk_interfaces.h.inc"
#define GET_OP_CLASSES
#include "ir/kernel/tpk_ops.h.inc"

namespace tileproof::tpk {

// Where each piece starts when pieces of shape `piece` fill `whole`, in
// row-major order.
std::vector<Coordinates> PieceOrigins(llvm::ArrayRef<int64_t> whole,
                                      llvm::ArrayRef<int64_t> piece);

// The registers of `whole` that hold `piece`, which starts at `origin`. Nothing
// unless each element lies in the same thread in both.
std::optional<llvm::SmallVector<int>> RegistersOfPiece(
    mlir::Type whole, mlir::Type piece, llvm::ArrayRef<int64_t> origin);

// What a kernel assumes to divide its argument; 1 for any other value.
int64_t AssumedMultiple(mlir::Value value);

bool HasAsyncStore(mlir::Operation* kernel);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_TPK_OPS_H_
