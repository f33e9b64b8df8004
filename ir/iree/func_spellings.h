// IREE's util.func, util.call and util.return are read as func's ops.

#ifndef TILEPROOF_IR_IREE_FUNC_SPELLINGS_H_
#define TILEPROOF_IR_IREE_FUNC_SPELLINGS_H_

#include "mlir/IR/Block.h"
#include "mlir/IR/OpImplementation.h"

namespace tileproof::iree {

// Parses the custom form of one of the three.
mlir::ParseResult ParseAsFuncOp(mlir::OpAsmParser& parser,
                                mlir::OperationState& state);

// The generic form has no parser to hook into, so it is converted afterwards.
void ConvertGenericUtilOps(mlir::Block& block);

}  // namespace tileproof::iree

#endif  // TILEPROOF_IR_IREE_FUNC_SPELLINGS_H_
