// tp.dispatch and its two terminators. tp_ops.td says what they mean.

#ifndef TILEPROOF_IR_TP_OPS_H_
#define TILEPROOF_IR_TP_OPS_H_

#include "ir/tp_attributes.h"
#include "ir/tp_dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ParallelCombiningOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "ir/tp_ops.h.inc"

#endif  // TILEPROOF_IR_TP_OPS_H_
