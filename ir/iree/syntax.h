// Reads the custom forms that IREE prints.

#ifndef TILEPROOF_IR_IREE_SYNTAX_H_
#define TILEPROOF_IR_IREE_SYNTAX_H_

#include "mlir/IR/OpImplementation.h"

namespace tileproof::iree {

using OpParser = mlir::ParseResult (*)(mlir::OpAsmParser&,
                                       mlir::OperationState&);

// Null for an op that has no stand-in.
OpParser FindParser(llvm::StringRef name);
// The same, of only dispatches and executables.
OpParser FindDispatchParser(llvm::StringRef name);

}  // namespace tileproof::iree

#endif  // TILEPROOF_IR_IREE_SYNTAX_H_
