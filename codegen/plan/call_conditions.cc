#include "codegen/plan/call_conditions.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "codegen/op_error.h"
#include "codegen/plan/evaluator.h"
#include "codegen/plan/linalg_shapes.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "support/status_macros.h"
#include "verify/site.h"

namespace tileproof {
namespace {

namespace memref = ::mlir::memref;
namespace tensor = ::mlir::tensor;

class ConditionFinder {
 public:
  static absl::StatusOr<Conditions> Find(mlir::func::FuncOp source,
                                         const Signature& signature) {
    ConditionFinder finder(signature.Bind(source, Strides::kAny));
    TP_RETURN_IF_ERROR(finder.VisitBody(source));
    return std::move(finder.conditions_);
  }

 private:
  explicit ConditionFinder(Evaluator evaluator)
      : evaluator_(std::move(evaluator)) {}

  absl::Status VisitBody(mlir::func::FuncOp function) {
    if (!function.getBody().hasOneBlock() || !active_.insert(function).second) {
      return OpError(function, "needs a body of one block, and no recursion");
    }
    for (mlir::Operation& op : function.front().without_terminator()) {
      if (mlir::isOpTriviallyDead(&op)) continue;
      evaluator_.Visit(&op);
      TP_RETURN_IF_ERROR(Visit(&op));
    }
    active_.erase(function);
    return absl::OkStatus();
  }

  absl::Status Visit(mlir::Operation* op) {
    return llvm::TypeSwitch<mlir::Operation*, absl::Status>(op)
        .Case([&](mlir::func::CallOp call) { return VisitCall(call); })
        .Case([&](mlir::linalg::LinalgOp nest) { return VisitLinalg(nest); })
        .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
            [&](auto slice) { return VisitSlice(slice, slice.getSource()); })
        .Case([&](tensor::InsertSliceOp slice) { return VisitInsert(slice); })
        .Case([&](mlir::cf::AssertOp assertion) -> absl::Status {
          TP_ASSIGN_OR_RETURN(const Formula test,
                              evaluator_.Number(assertion.getArg()));
          Require(op, test);
          return absl::OkStatus();
        })
        .Case(
            [&](tensor::ExtractOp extract) { return VisitGather(extract, 0); })
        .Case([&](tensor::PadOp pad) { return VisitPad(pad); })
        .Case<tensor::EmptyOp, memref::AllocOp>(
            [&](auto) { return RequireNaturalSizes(op); })
        .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>([&](auto expand) {
          return VisitExpand(op, expand.getReassociationIndices());
        })
        .Case<tensor::CastOp, memref::CastOp>([&](auto cast) {
          return RequireSizes(op, cast.getSource(), evaluator_.ViewOf(cast));
        })
        .Case([&](memref::CopyOp copy) {
          return RequireSizes(op, copy.getSource(),
                              evaluator_.ViewOf(copy.getTarget()));
        })
        .Default([&](auto) {
          if (op->getNumRegions() == 0) return absl::OkStatus();
          return OpError(op, "cannot be compiled");
        });
  }

  void Require(mlir::Operation* op, const Formula& test) {
    const Site site = SiteOf(op);
    conditions_.Require(test, absl::StrCat(site.op, " at line ", site.line));
  }

  // That first and last lie in [0, size), unless `is_empty`.
  void RequireWithin(mlir::Operation* op, const Formula& is_empty,
                     const std::pair<Formula, Formula>& ends,
                     const Formula& size) {
    for (const Formula& end : {ends.first, ends.second}) {
      Require(op, Either(is_empty, AtMost(0, end)));
      Require(op, Either(is_empty, AtMost(end + 1, size)));
    }
  }

  absl::Status RequireSizes(mlir::Operation* op, mlir::Value value,
                            const absl::StatusOr<View>& expected) {
    TP_RETURN_IF_ERROR(expected.status());
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(value));
    for (auto [a, b] : llvm::zip_equal(view.dims, expected->dims)) {
      Require(op, Equal(a.size, b.size));
    }
    return absl::OkStatus();
  }

  absl::Status RequireNaturalSizes(mlir::Operation* op) {
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(op->getResult(0)));
    for (const View::Dim& dim : view.dims) Require(op, AtMost(0, dim.size));
    return absl::OkStatus();
  }

  absl::Status VisitExpand(mlir::Operation* op,
                           llvm::ArrayRef<mlir::ReassociationIndices> groups) {
    TP_RETURN_IF_ERROR(RequireNaturalSizes(op));
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(op->getResult(0)));
    return RequireSizes(op, op->getOperand(0), view.Collapsed(groups));
  }

  absl::Status VisitSlice(mlir::OffsetSizeAndStrideOpInterface op,
                          mlir::Value whole) {
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(whole));
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(op));
    for (auto [offset, size, step, dim] :
         llvm::zip_equal(slice.offsets, slice.sizes, slice.steps, view.dims)) {
      Require(op, AtMost(0, size));
      RequireWithin(op, AtMost(size, 0), {offset, offset + (size - 1) * step},
                    dim.size);
    }
    return absl::OkStatus();
  }

  absl::Status VisitInsert(tensor::InsertSliceOp op) {
    TP_RETURN_IF_ERROR(VisitSlice(op, op.getDest()));
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(op.getDest()));
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(op));
    return RequireSizes(op, op.getSource(), view.Sliced(slice));
  }

  absl::Status VisitPad(tensor::PadOp op) {
    for (const auto& side : {op.getMixedLowPad(), op.getMixedHighPad()}) {
      TP_ASSIGN_OR_RETURN(const auto amounts, evaluator_.Numbers(side));
      for (const Formula& amount : amounts) Require(op, AtMost(0, amount));
    }
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(op));
    for (auto [dim, size] :
         llvm::zip_equal(view.dims, op.getType().getShape())) {
      if (!mlir::ShapedType::isDynamic(size))
        Require(op, Equal(dim.size, size));
    }
    return absl::OkStatus();
  }

  absl::Status VisitLinalg(mlir::linalg::LinalgOp op) {
    TP_ASSIGN_OR_RETURN(const auto extents, LoopExtents(op, evaluator_));
    Formula is_empty = 0;
    for (const Formula& n : extents) is_empty = Either(is_empty, AtMost(n, 0));
    for (mlir::OpOperand& operand : op->getOpOperands()) {
      if (op.isScalar(&operand)) continue;
      TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(operand.get()));
      for (auto [expr, dim] : llvm::zip_equal(
               op.getMatchingIndexingMap(&operand).getResults(), view.dims)) {
        if (auto loop = llvm::dyn_cast<mlir::AffineDimExpr>(expr)) {
          Require(op, Equal(dim.size, extents[loop.getPosition()]));
          continue;
        }
        TP_ASSIGN_OR_RETURN(const LinearIndex index, AsLinearIndex(op, expr));
        RequireWithin(op, is_empty, index.Ends(extents), dim.size);
      }
    }
    for (auto extract : op.getBlock()->getOps<tensor::ExtractOp>()) {
      TP_RETURN_IF_ERROR(VisitGather(extract, is_empty));
    }
    return absl::OkStatus();
  }

  // A subscript is clamped, which takes an element to clamp it to.
  absl::Status VisitGather(tensor::ExtractOp op, const Formula& is_empty) {
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(op.getTensor()));
    for (const View::Dim& dim : view.dims) {
      Require(op, Either(is_empty, AtMost(1, dim.size)));
    }
    return absl::OkStatus();
  }

  absl::Status VisitCall(mlir::func::CallOp call) {
    auto callee = llvm::cast<mlir::func::FuncOp>(call.resolveCallable());
    if (callee.isExternal()) return OpError(call, "calls a declaration");
    for (auto [to, from] :
         llvm::zip(callee.getArguments(), call.getOperands())) {
      evaluator_.Define(to, evaluator_.Of(from));
    }
    TP_RETURN_IF_ERROR(VisitBody(callee));
    for (auto [to, from] :
         llvm::zip(call.getResults(), callee.front().back().getOperands())) {
      evaluator_.Define(to, evaluator_.Of(from));
    }
    return absl::OkStatus();
  }

  Evaluator evaluator_;
  Conditions conditions_;
  llvm::DenseSet<mlir::Operation*> active_;
};

bool IsArgumentSize(const Formula& formula) {
  return formula.AsAtom() && formula.AsAtom()->op == LaunchExpr::kSize;
}

// Uses one condition that gives an argument's size as a constant or as an
// earlier size. False if there is none.
bool UnifyOneSize(const Conditions& conditions, Signature& signature) {
  for (const Condition& condition : conditions.list()) {
    const Formula::Atom* test = condition.test.AsAtom();
    if (!test || test->op != LaunchExpr::kEq) continue;
    const auto [kept, replaced] =
        std::minmax(test->operands[0], test->operands[1]);
    if (!IsArgumentSize(replaced)) continue;
    if (!IsArgumentSize(kept) && !(kept.AsConstant() >= 0)) continue;
    for (std::vector<Formula>& sizes : signature.sizes) {
      std::ranges::replace(sizes, replaced, kept);
    }
    return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<Calls> FindValidCalls(mlir::func::FuncOp source) {
  Calls calls;
  TP_ASSIGN_OR_RETURN(calls.signature, Signature::Of(source));
  TP_ASSIGN_OR_RETURN(calls.conditions,
                      ConditionFinder::Find(source, calls.signature));
  for (Conditions open = calls.conditions;
       UnifyOneSize(open, calls.signature);) {
    TP_ASSIGN_OR_RETURN(open, ConditionFinder::Find(source, calls.signature));
  }
  return calls;
}

}  // namespace tileproof
