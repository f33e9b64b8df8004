// Numbers the iterations of nested reduction loops, so that one pipelined loop
// runs them all: with 3 filter taps around 2 blocks of channels, step 5 is the
// second block of the third tap.

#ifndef TILEPROOF_CODEGEN_KERNEL_REDUCTION_STEPS_H_
#define TILEPROOF_CODEGEN_KERNEL_REDUCTION_STEPS_H_

#include <optional>
#include <vector>

#include "codegen/kernel/block.h"
#include "codegen/kernel/parameters.h"
#include "codegen/plan/tile_program.h"

namespace tileproof {

class ReductionSteps {
 public:
  // Without `flatten`, every loop stays one, around a single step.
  ReductionSteps(const TileProgram& program, bool flatten);

  // Those that stay loops around the steps, as the number of steps depends on
  // their counters. Outermost first.
  llvm::ArrayRef<TileProgram::Loop> outer_loops() const { return outer_; }
  const Formula& count() const { return count_; }
  // A dimension that has this size in every step but the last.
  const std::optional<KnownSize>& ragged() const { return ragged_; }

  // Gives the counters of the other loops the values that they have in `step`.
  void Bind(const Formula& step, Parameters& parameters,
            mlir::ImplicitLocOpBuilder& builder) const;

 private:
  // Loops, innermost first, of which each cuts up a step of the next.
  struct Chain {
    std::vector<TileProgram::Loop> loops;
    Formula Count() const;
  };

  bool Take(const TileProgram::Loop& loop);
  std::optional<KnownSize> FindRagged(const TileProgram& program) const;

  std::vector<TileProgram::Loop> outer_;
  std::vector<Chain> chains_;  // Innermost first.
  Formula count_ = 1;
  std::optional<KnownSize> ragged_;
};

// The terms of `formula` that change with the counter of any of `loops`.
Formula PartThatMoves(const Formula& formula,
                      llvm::ArrayRef<TileProgram::Loop> loops);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_REDUCTION_STEPS_H_
