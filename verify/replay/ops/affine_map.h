// Evaluates affine expressions exactly as they are written.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_AFFINE_MAP_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_AFFINE_MAP_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/AffineMap.h"
#include "verify/replay/machine/machine.h"

namespace tileproof::replay {

// constant + sum(coefficients[d] * dimension d).
struct LinearForm {
  int64_t constant = 0;
  Indices coefficients;
};

class Expression {
 public:
  Expression(mlir::AffineExpr expression, unsigned dimensions);

  // `inputs` holds the dimensions and then the symbols. Faults are `op`'s.
  int64_t Evaluate(Machine& machine, mlir::Operation* op,
                   IndexSpan inputs) const {
    return EvaluateNode(machine, op, inputs, nodes_.back());
  }

  // Whether it divides by something that may not be positive.
  bool traps() const { return traps_; }
  // None if it has a symbol, a division or a product of dimensions.
  const std::optional<LinearForm>& linear() const { return linear_; }
  bool Uses(int input) const;

 private:
  struct Node {
    mlir::AffineExprKind kind;
    int64_t value = 0;  // A constant, or the number of an input.
    int left = 0;
    int right = 0;
  };

  int AddNode(mlir::AffineExpr expression, unsigned dimensions);
  int64_t EvaluateNode(Machine& machine, mlir::Operation* op, IndexSpan inputs,
                       const Node& node) const;

  std::vector<Node> nodes_;  // The root is last.
  bool traps_ = false;
  std::optional<LinearForm> linear_;
};

using Expressions = std::vector<Expression>;
Expressions CompileMap(mlir::AffineMap map);
Indices EvaluateAll(Machine& machine, mlir::Operation* op,
                    const Expressions& expressions, IndexSpan inputs);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_AFFINE_MAP_H_
