// Constants whose elements the input leaves out.

#ifndef TILEPROOF_VERIFY_ELIDED_H_
#define TILEPROOF_VERIFY_ELIDED_H_

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

struct MissingData {
  bool elided = false;  // dense_resource<__elided__>
  bool named = false;   // dense_resource<weights>, without its blob.
};
MissingData FindMissingData(mlir::ModuleOp source, mlir::ModuleOp target);

// Gives each elided constant a resource of its own, as all of them print alike.
// With `pair`, one of the source shares it with one of the target: where a
// symbol, or else the module, has equally many of a type in both, in the order
// of their first use.
void NameElidedConstants(mlir::ModuleOp source, mlir::ModuleOp target,
                         bool pair);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_ELIDED_H_
