// --tp-split-reduction: splits K where a matrix product has too few tiles to
// keep the target busy. A batch of products sums the parts of K in 32 bits, and
// a reduction adds up the parts and, once, the initial value. Any other sum,
// maximum or the like of very many terms to few results is split alike.
//
// It takes ops on tensors of static sizes that have no lowering_config.

#ifndef TILEPROOF_TRANSFORMS_SPLIT_REDUCTION_SPLIT_REDUCTION_H_
#define TILEPROOF_TRANSFORMS_SPLIT_REDUCTION_SPLIT_REDUCTION_H_

#include "ir/kernel/target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof {

mlir::LogicalResult SplitReduction(mlir::func::FuncOp function,
                                   const tpk::Target& target);

}  // namespace tileproof

#endif  // TILEPROOF_TRANSFORMS_SPLIT_REDUCTION_SPLIT_REDUCTION_H_
