#include "verify/replay/ops/affine_map.h"

#include "llvm/Support/MathExtras.h"

namespace tileproof::replay {
namespace {

using Kind = mlir::AffineExprKind;

// Adds `scale` times the expression to `form`, if it is linear and small.
bool AddLinear(mlir::AffineExpr expression, int64_t scale, LinearForm& form) {
  constexpr int64_t kLimit = 1 << 30;
  auto is_small = [](int64_t x) { return x > -kLimit && x < kLimit; };
  if (!is_small(scale)) return false;
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expression)) {
    if (!is_small(constant.getValue())) return false;
    form.constant += scale * constant.getValue();
    return is_small(form.constant);
  }
  if (auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expression)) {
    form.coefficients[dimension.getPosition()] += scale;
    return true;
  }
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expression);
  if (expression.getKind() == Kind::Add) {
    return AddLinear(binary.getLHS(), scale, form) &&
           AddLinear(binary.getRHS(), scale, form);
  }
  if (expression.getKind() != Kind::Mul) return false;
  auto factor = mlir::dyn_cast<mlir::AffineConstantExpr>(binary.getRHS());
  return factor && is_small(factor.getValue()) &&
         AddLinear(binary.getLHS(), scale * factor.getValue(), form);
}

}  // namespace

Expression::Expression(mlir::AffineExpr expression, unsigned dimensions) {
  AddNode(expression, dimensions);
  LinearForm form{0, Indices(dimensions)};
  if (AddLinear(expression, 1, form)) linear_ = std::move(form);
}

int Expression::AddNode(mlir::AffineExpr expression, unsigned dimensions) {
  Node node{expression.getKind()};
  if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(expression)) {
    node.value = constant.getValue();
  } else if (auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(expression)) {
    node.value = dimension.getPosition();
  } else if (auto symbol = mlir::dyn_cast<mlir::AffineSymbolExpr>(expression)) {
    node = {Kind::DimId, dimensions + symbol.getPosition()};
  } else {
    auto binary = mlir::cast<mlir::AffineBinaryOpExpr>(expression);
    node.left = AddNode(binary.getLHS(), dimensions);
    node.right = AddNode(binary.getRHS(), dimensions);
    const Node& divisor = nodes_[node.right];
    traps_ |= node.kind != Kind::Add && node.kind != Kind::Mul &&
              (divisor.kind != Kind::Constant || divisor.value < 1);
  }
  nodes_.push_back(node);
  return static_cast<int>(nodes_.size()) - 1;
}

bool Expression::Uses(int input) const {
  return llvm::any_of(nodes_, [&](const Node& node) {
    return node.kind == Kind::DimId && node.value == input;
  });
}

int64_t Expression::EvaluateNode(Machine& machine, mlir::Operation* op,
                                 IndexSpan inputs, const Node& node) const {
  if (node.kind == Kind::Constant) return node.value;
  if (node.kind == Kind::DimId) return inputs[node.value];
  const int64_t a = EvaluateNode(machine, op, inputs, nodes_[node.left]);
  const int64_t b = EvaluateNode(machine, op, inputs, nodes_[node.right]);
  int64_t result = 0;
  if (node.kind != Kind::Add) machine.Pin(b);
  if (node.kind == Kind::Add || node.kind == Kind::Mul) {
    if (node.kind == Kind::Add ? llvm::AddOverflow(a, b, result)
                               : llvm::MulOverflow(a, b, result)) {
      machine.GiveUp(op, "its index arithmetic overflows");
    }
    return result;
  }
  if (b < 1) {
    if (b == 0) machine.Undefined(op, "it divides by zero");
    machine.GiveUp(op, "it divides by a negative number");
    return 0;
  }
  result = node.kind == Kind::CeilDiv ? llvm::divideCeilSigned(a, b)
                                      : llvm::divideFloorSigned(a, b);
  machine.Pin(result);
  return node.kind == Kind::Mod ? llvm::mod(a, b) : result;
}

Expressions CompileMap(mlir::AffineMap map) {
  Expressions expressions;
  for (mlir::AffineExpr result : map.getResults()) {
    expressions.emplace_back(result, map.getNumDims());
  }
  return expressions;
}

Indices EvaluateAll(Machine& machine, mlir::Operation* op,
                    const Expressions& expressions, IndexSpan inputs) {
  Indices values;
  for (const Expression& expression : expressions) {
    values.push_back(expression.Evaluate(machine, op, inputs));
  }
  return values;
}

}  // namespace tileproof::replay
