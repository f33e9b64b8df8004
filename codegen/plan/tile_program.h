// What one workgroup of a dispatch computes, in the form that a kernel takes:
//
//   for each iteration of the parallel loops:
//     sum = initial
//     for each iteration of the reduction loops:
//       sum += inputs[0] * inputs[1], over the dimensions
//     output = sum

#ifndef TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_
#define TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_

#include <array>
#include <vector>

#include "codegen/plan/formula.h"
#include "codegen/plan/view.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/Types.h"

namespace tileproof {

struct TileProgram {
  struct Loop {
    int number;  // Of its counter.
    Formula lower, upper, step;
    Formula Counter() const {
      return Formula::Counter(number, lower, upper, step);
    }
  };

  // The role of one of the contraction's own loops.
  enum Role {
    kM,  // Not in inputs[1].
    kN,  // In inputs[1], but not in inputs[0].
    kK,  // Not in the output.
    kBatch,
  };
  struct Dimension {
    Role role;
    Formula size;
  };

  struct Operand {
    mlir::Type element;
    // Its offsets are those of the first iteration. Its `dims` are not used.
    View view;
    // How far each dimension moves along each of the view's axes.
    std::vector<std::vector<Formula>> strides;
    // The dimensions that index it, from its last subscript to its first.
    std::vector<int> inner_first;

    // Starts `dimension` at `position` instead of at 0.
    void Advance(int dimension, const Formula& position) {
      for (size_t i = 0; i < view.axes.size(); ++i) {
        Formula& offset = view.axes[i].offset;
        offset = offset + position * strides[dimension][i];
      }
    }
  };

  mlir::Operation* op = nullptr;  // The contraction, or a lone fill.
  std::array<Formula, 3> workgroup_counts;
  int counters = 3;                   // The next free number.
  std::vector<Loop> parallel_loops;   // Outermost first.
  std::vector<Loop> reduction_loops;  // The same.
  std::vector<Dimension> dimensions;
  std::vector<Operand> inputs;  // Two, or none for a fill.
  Operand initial;
  Operand output;

  std::vector<Operand*> operands() {
    std::vector<Operand*> all = {&initial, &output};
    for (Operand& input : inputs) all.push_back(&input);
    return all;
  }
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_
