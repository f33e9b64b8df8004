// Runs one workgroup of a kernel on concrete numbers. It shares no code with
// the proofs, whose failures it confirms.

#ifndef TILEPROOF_VERIFY_KERNEL_EXECUTE_H_
#define TILEPROOF_VERIFY_KERNEL_EXECUTE_H_

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/kernel/gap.h"

namespace tileproof::tpk {

struct Launch {
  // For each argument: a scalar's value, or a buffer's number of elements.
  std::vector<int64_t> arguments;
  std::array<int32_t, 3> workgroup = {};
};

struct Execution {
  struct Buffer {
    std::map<int64_t, double> written;  // NaN: a value left open.
    int64_t reached = 0;                // One past the last element touched.
  };

  std::vector<Buffer> buffers;  // By argument.
  std::optional<Gap> false_fact;
  // Either ends the run.
  std::optional<Gap> undefined;
  bool gave_up = false;  // On an unknown op, an inexact sum, or too much work.

  // A buffer starts with small integers, the same on every run.
  double At(int argument, int64_t address) const;
};

// Takes the work that it does, in elements, from `budget`.
Execution Execute(mlir::func::FuncOp kernel, const Launch& launch,
                  int64_t& budget);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_EXECUTE_H_
