// One call of a program on concrete arguments.

#ifndef TILEPROOF_VERIFY_REPLAY_EXECUTION_H_
#define TILEPROOF_VERIFY_REPLAY_EXECUTION_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "verify/replay/machine/machine.h"
#include "verify/replay/ops/program.h"
#include "verify/verdict.h"

namespace tileproof::replay {

struct Argument {
  // A memref lies where this says. A tensor has only its sizes.
  Layout layout;
  // The element at a row-major position. What lies between a memref's elements
  // has the positions after theirs.
  std::function<Scalar(int64_t)> element;
};

// What a program finds at each address of the argument's memory.
std::function<Scalar(int64_t)> MemoryOf(const Argument& argument);

class Execution {
 public:
  // Runs all that decides whether the call is defined, and little else.
  Execution(const Program& program, std::vector<Argument> arguments,
            const MachineOptions& options);

  Machine& machine() { return machine_; }

  // An output as a tensor, of rank 0 for a scalar. Not for a stopped machine.
  const Shaped& Get(Output output) const;
  // Whether the program writes to a memref argument.
  bool Changes(int argument) const;

 private:
  Register Pass(int number, mlir::Type type);

  std::vector<Argument> arguments_;
  Machine machine_;
  std::vector<const Shaped*> results_;
  std::vector<const Shaped*> before_;  // Null for a scalar.
  std::vector<const Shaped*> after_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_EXECUTION_H_
