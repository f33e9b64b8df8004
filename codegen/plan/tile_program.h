// What one workgroup of a dispatch computes, in the form that a kernel takes:
//
//   for each iteration of the parallel loops:
//     for each of the reductions:
//       sum = initial
//       for each iteration of the reduction loops, and along the K dimensions:
//         sum = next
//     store each output

#ifndef TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_
#define TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_

#include <array>
#include <optional>
#include <vector>

#include "codegen/plan/formula.h"
#include "codegen/plan/view.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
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

  // The role of one of the ops' own loops. Without `inputs`, all but K are M.
  enum Role {
    kM,  // Not in inputs[1].
    kN,  // In inputs[1], but not in inputs[0].
    kK,  // Reduced. An output may still have it, as that of a softmax does.
    kBatch,
  };
  struct Dimension {
    Role role;
    Formula size;
  };

  struct Operand {
    mlir::Type element;
    // Its offsets are those of the first iteration.
    View view;
    // How far each dimension moves along each of the view's axes.
    std::vector<std::vector<Formula>> strides;
    // The dimensions that index it, from its last subscript to its first.
    std::vector<int> inner_first;
    // Of an input: the conversions that make a factor of what is loaded.
    std::vector<mlir::Operation*> casts;

    bool operator==(const Operand&) const = default;
    bool IsIndexedBy(int dimension) const {
      return llvm::is_contained(inner_first, dimension);
    }
    // Starts `dimension` at `position` instead of at 0.
    void Advance(int dimension, const Formula& position) {
      for (size_t i = 0; i < view.axes.size(); ++i) {
        Formula& offset = view.axes[i].offset;
        offset = offset + position * strides[dimension][i];
      }
    }
  };

  // A value at each point of the dimensions. Nodes are named by their numbers.
  struct Node {
    enum Kind {
      // An element of reads[read]. Any `operands` are its subscripts, along the
      // `dims` of its view.
      kRead,
      kOp,        // What the scalar `op` gives for `operands`.
      kSupplied,  // A reduction's `sum` or `result`.
    };
    Kind kind = kSupplied;
    mlir::Type type;
    int read = 0;
    mlir::Operation* op = nullptr;
    std::vector<int> operands;
  };

  // One result of a reduction.
  struct Accumulator {
    int initial, sum, next, result;
    // If set, `next` is this op on `sum` and `term`, which needs no sum.
    std::optional<mlir::arith::AtomicRMWKind> kind;
    int term = 0;
  };
  using Reduction = std::vector<Accumulator>;

  struct Output : Operand {
    int node = 0;
  };

  mlir::Operation* op = nullptr;  // The first reduction, or else the last op.
  std::array<Formula, 3> workgroup_counts;
  int counters = 3;                   // The next free number.
  std::vector<Loop> parallel_loops;   // Outermost first.
  std::vector<Loop> reduction_loops;  // The same.
  std::vector<Dimension> dimensions;

  std::vector<Operand> reads;
  std::vector<Node> nodes;            // Each comes after its operands.
  std::vector<Reduction> reductions;  // Each may use the results before it.
  std::vector<Output> outputs;

  // If the one reduction is a matrix product: its two inputs, and their type
  // after any casts.
  std::vector<Operand> inputs;
  mlir::Type factor;

  std::vector<Operand*> operands() {
    std::vector<Operand*> all;
    all.reserve(reads.size() + outputs.size() + inputs.size());
    for (Operand& read : reads) all.push_back(&read);
    for (Operand& output : outputs) all.push_back(&output);
    for (Operand& input : inputs) all.push_back(&input);
    return all;
  }
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_TILE_PROGRAM_H_
