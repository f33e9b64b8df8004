// A function, with all that it calls, ready to run on a Machine.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_PROGRAM_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_PROGRAM_H_

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/allowances.h"
#include "verify/replay/machine/body.h"

namespace tileproof::replay {

struct Program {
  static Program Compile(mlir::func::FuncOp function);

  mlir::func::FuncOp function;
  // The first op without semantics. If there is one, nothing may be run.
  mlir::Operation* unsupported = nullptr;
  const Body* entry = nullptr;
  std::vector<std::unique_ptr<Body>> bodies;

  std::vector<mlir::Operation*> ops;  // All of them, callees' too, in order.
  // For each argument, whether an address or a branch may depend on it.
  std::vector<bool> steering_arguments;
  // What its own flags and unordered reductions leave open.
  Allowances latitude;
  bool has_unordered_reduction = false;
  // The approximated functions that it calls, such as "math.exp.32".
  std::set<std::string> library;
  // The functions without a body that it calls, for which it runs a stand-in.
  std::set<std::string> externals;
};

// The ops that have a rule of their own. Structured linalg ops share one.
std::vector<std::string> OpNames();

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_PROGRAM_H_
