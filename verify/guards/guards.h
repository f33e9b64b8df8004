// Recognises a rewrite that only clamps what would otherwise be undefined.

#ifndef TILEPROOF_VERIFY_GUARDS_GUARDS_H_
#define TILEPROOF_VERIFY_GUARDS_GUARDS_H_

#include "mlir/IR/BuiltinOps.h"

namespace tileproof {

// Whether `target` is `source`, op for op, but for one or more guards:
//
//   tensor.extract %t[maxsi(minsi(%i, size - 1), 0)]   for %t[%i]
//   arith.fptosi minnumf(maxnumf(%x, least), most)     for fptosi %x
//
// A guard changes only a subscript that is out of bounds, or a float that
// converts to poison. So the target is right wherever the source is defined,
// whatever the subscripts are computed from.
bool OnlyAddsGuards(mlir::ModuleOp source, mlir::ModuleOp target);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_GUARDS_GUARDS_H_
