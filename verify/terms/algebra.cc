#include "verify/terms/algebra.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"
#include "verify/terms/constant_fold.h"

namespace tileproof::prover {
namespace {

Term NeutralFloat(Graph& graph, ScalarOp op, const llvm::fltSemantics& format) {
  using llvm::APFloat;
  // The small formats that lack -0, infinities or NaN have no such laws.
  if (!APFloat::semanticsHasInf(format)) return {};
  switch (op) {
    case ScalarOp::kAddF:
    case ScalarOp::kSubF:
      return FloatConstant(graph,
                           APFloat::getZero(format, op == ScalarOp::kAddF));
    case ScalarOp::kMulF:
    case ScalarOp::kDivF:
      return FloatConstant(graph, APFloat::getOne(format));
    case ScalarOp::kMaximumF:
    case ScalarOp::kMinimumF:
      return FloatConstant(graph,
                           APFloat::getInf(format, op == ScalarOp::kMaximumF));
    case ScalarOp::kMaxNumF:
    case ScalarOp::kMinNumF:
      return FloatConstant(graph, APFloat::getQNaN(format));
    default:
      return {};
  }
}

}  // namespace

bool IsAssociative(ScalarOp op) {
  switch (op) {
    case ScalarOp::kAdd:
    case ScalarOp::kMul:
    case ScalarOp::kAnd:
    case ScalarOp::kOr:
    case ScalarOp::kXor:
    case ScalarOp::kMinS:
    case ScalarOp::kMaxS:
    case ScalarOp::kMinU:
    case ScalarOp::kMaxU:
    case ScalarOp::kMaximumF:
    case ScalarOp::kMinimumF:
    case ScalarOp::kMaxNumF:
    case ScalarOp::kMinNumF:
      return true;
    default:
      return false;
  }
}

bool IsCommutative(ScalarOp op) {
  return IsAssociative(op) || op == ScalarOp::kAddF || op == ScalarOp::kMulF ||
         op == ScalarOp::kEqual;
}

Term NeutralElement(Graph& graph, ScalarOp op, Sort sort) {
  if (sort.IsFloat()) return NeutralFloat(graph, op, FormatOf(sort));
  switch (op) {
    case ScalarOp::kAdd:
    case ScalarOp::kSub:
    case ScalarOp::kOr:
    case ScalarOp::kXor:
    case ScalarOp::kMaxU:
      return graph.Constant(sort, 0);
    case ScalarOp::kMul:
      return FromInt(sort, graph.Int(1));
    case ScalarOp::kAnd:
    case ScalarOp::kMinU:
      return graph.Constant(sort, -1);
    case ScalarOp::kMinS:
      return graph.Constant(sort, llvm::maxIntN(sort.width));
    case ScalarOp::kMaxS:
      return graph.Constant(sort, llvm::minIntN(sort.width));
    default:
      return {};
  }
}

}  // namespace tileproof::prover
