// --tp-distribute: puts each linalg op, with what fuses into it, in an
// scf.forall over workgroups, even if there is only one. Completes the op's
// lowering_config and the function's translation_info.

#ifndef TILEPROOF_TRANSFORMS_DISTRIBUTE_DISTRIBUTE_H_
#define TILEPROOF_TRANSFORMS_DISTRIBUTE_DISTRIBUTE_H_

#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult Distribute(mlir::func::FuncOp function,
                               const tpk::Target& target);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_DISTRIBUTE_DISTRIBUTE_H_
