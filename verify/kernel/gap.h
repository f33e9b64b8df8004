// Where a proof about a kernel stopped.

#ifndef TILEPROOF_VERIFY_KERNEL_GAP_H_
#define TILEPROOF_VERIFY_KERNEL_GAP_H_

#include <string>

#include "mlir/IR/Operation.h"

namespace tileproof::tpk {

// Only a lead: a run must confirm it before it refutes anything.
struct Gap {
  mlir::Operation* op;
  std::string what;
};

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_GAP_H_
