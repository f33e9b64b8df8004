#include "codegen/plan/host_plan.h"

#include <utility>

#include "codegen/op_error.h"
#include "codegen/plan/constant_bytes.h"
#include "codegen/plan/dispatch_reader.h"
#include "codegen/plan/evaluator.h"
#include "ir/tp_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace memref = ::mlir::memref;

class HostPlanner {
 public:
  HostPlanner(mlir::func::FuncOp function, const Signature& signature,
              Strides strides)
      : function_(function), evaluator_(signature.Bind(function, strides)) {
    plan_.function.name = function.getName();
    plan_.function.arguments = signature.arguments;
    for (size_t i = 0; i < signature.arguments.size(); ++i) {
      plan_.buffers.push_back(signature.ViewOf(i, strides));
    }
  }

  absl::StatusOr<HostPlan> Run() && {
    for (mlir::Operation& op : function_.front()) {
      evaluator_.Visit(&op);
      TP_RETURN_IF_ERROR(Visit(&op));
    }
    return std::move(plan_);
  }

 private:
  absl::Status Visit(mlir::Operation* op) {
    return llvm::TypeSwitch<mlir::Operation*, absl::Status>(op)
        .Case([&](tp::DispatchOp dispatch) { return AddDispatch(dispatch); })
        .Case([&](memref::CopyOp copy) -> absl::Status {
          TP_ASSIGN_OR_RETURN(const View to,
                              evaluator_.ViewOf(copy.getTarget()));
          return AddCopy(op, copy.getSource(), to);
        })
        .Case([&](mlir::tensor::InsertSliceOp insert) {
          return AddInsert(insert);
        })
        .Case([&](memref::AllocOp allocation) {
          if (!allocation.getType().getLayout().isIdentity()) {
            return OpError(op, "needs the identity layout");
          }
          return Allocate(op, allocation, allocation).status();
        })
        .Case([&](mlir::arith::ConstantOp constant) {
          if (!ComputesElements(op)) return absl::OkStatus();
          return AddConstant(op, constant.getValue());
        })
        // An assertion is among the conditions of the call.
        .Case<memref::DeallocOp, mlir::cf::AssertOp>(
            [](auto) { return absl::OkStatus(); })
        .Case([&](mlir::func::ReturnOp) { return AddResults(op); })
        .Default([&](auto) {
          return mlir::isMemoryEffectFree(op) && !ComputesElements(op)
                     ? absl::OkStatus()
                     : OpError(op, "cannot be compiled outside a dispatch");
        });
  }

  bool ComputesElements(mlir::Operation* op) const {
    return llvm::any_of(op->getResults(), [&](mlir::Value result) {
      const absl::StatusOr<Evaluator::Meaning> meaning = evaluator_.Of(result);
      const View* view = meaning.ok() ? std::get_if<View>(&*meaning) : nullptr;
      return view && view->contents == View::kComputed && !result.use_empty();
    });
  }

  // Gives `value` a new buffer, with the sizes of `like`.
  absl::StatusOr<View> Allocate(mlir::Operation* op, mlir::Value value,
                                mlir::Value like) {
    TP_ASSIGN_OR_RETURN(const View shape, evaluator_.ViewOf(like));
    Package::Allocation& allocation = plan_.function.allocations.emplace_back();
    TP_ASSIGN_OR_RETURN(allocation.type, ElementTypeOf(value.getType(), op));
    for (const View::Dim& dim : shape.dims) {
      allocation.sizes.push_back(dim.size.ToLaunchExpr());
    }
    View view = View::RowMajor(View::kBuffer, shape.sizes());
    view.buffer = static_cast<int>(plan_.buffers.size());
    plan_.buffers.push_back(view);
    evaluator_.Define(value, view);
    return view;
  }

  absl::Status AddConstant(mlir::Operation* op, mlir::Attribute value) {
    TP_RETURN_IF_ERROR(
        Allocate(op, op->getResult(0), op->getResult(0)).status());
    TP_ASSIGN_OR_RETURN(plan_.function.allocations.back().contents,
                        ConstantBytes(op, value));
    return absl::OkStatus();
  }

  absl::Status AddDispatch(tp::DispatchOp dispatch) {
    std::vector<View> results;
    for (auto [result, initial] :
         llvm::zip_equal(dispatch.getResults(), dispatch.getOutputs())) {
      TP_ASSIGN_OR_RETURN(results.emplace_back(),
                          Allocate(dispatch, result, initial));
    }
    TP_ASSIGN_OR_RETURN(TileProgram program,
                        ReadDispatch(dispatch, evaluator_, results));
    for (const TileProgram::Output& output : program.outputs) {
      MarkWritten(output.view.buffer);
    }
    plan_.commands.emplace_back(std::move(program));
    return absl::OkStatus();
  }

  absl::Status AddInsert(mlir::tensor::InsertSliceOp op) {
    TP_ASSIGN_OR_RETURN(const View before, evaluator_.ViewOf(op.getDest()));
    TP_ASSIGN_OR_RETURN(const View after, Allocate(op, op, op.getDest()));
    if (before.contents != View::kUninitialised) {
      TP_RETURN_IF_ERROR(AddCopy(op, op.getDest(), after));
    }
    TP_ASSIGN_OR_RETURN(const Slice slice, evaluator_.SliceOf(op));
    return AddCopy(op, op.getSource(), after.Sliced(slice));
  }

  absl::Status AddCopy(mlir::Operation* op, mlir::Value value, const View& to) {
    TP_ASSIGN_OR_RETURN(const View from, evaluator_.ViewOf(value));
    Package::Copy copy;
    TP_ASSIGN_OR_RETURN(copy.from, Strided(op, from));
    TP_ASSIGN_OR_RETURN(copy.to, Strided(op, to));
    MarkWritten(copy.to.buffer);
    plan_.commands.emplace_back(std::move(copy));
    return absl::OkStatus();
  }

  absl::Status AddResults(mlir::Operation* op) {
    for (mlir::Value result : op->getOperands()) {
      if (!llvm::isa<mlir::RankedTensorType, mlir::MemRefType>(
              result.getType())) {
        return OpError(op, "can only return tensors and memrefs");
      }
      TP_ASSIGN_OR_RETURN(View view, evaluator_.ViewOf(result));
      if (view.contents == View::kUninitialised) {
        TP_ASSIGN_OR_RETURN(view, Allocate(op, result, result));
      }
      TP_ASSIGN_OR_RETURN(plan_.function.results.emplace_back(),
                          Strided(op, view));
    }
    return absl::OkStatus();
  }

  void MarkWritten(size_t buffer) {
    std::vector<Package::Argument>& arguments = plan_.function.arguments;
    if (buffer < arguments.size()) arguments[buffer].written = true;
  }

  static absl::StatusOr<Package::View> Strided(mlir::Operation* op,
                                               const View& view) {
    if (view.contents != View::kBuffer || view.axes.size() > 1) {
      return OpError(op,
                     "needs strided views of buffers, which a constant or a "
                     "collapse of unknown strides is not");
    }
    Package::View strided = {
        view.buffer,
        {},
        {},
        LaunchExpr::Offset(view.buffer) + view.axes[0].offset.ToLaunchExpr()};
    for (const View::Dim& dim : view.dims) {
      strided.sizes.push_back(dim.size.ToLaunchExpr());
      strided.strides.push_back(dim.stride.ToLaunchExpr());
    }
    return strided;
  }

  mlir::func::FuncOp function_;
  Evaluator evaluator_;
  HostPlan plan_;
};

}  // namespace

absl::StatusOr<HostPlan> PlanHost(mlir::func::FuncOp function,
                                  const Signature& signature, Strides strides) {
  if (!function.getBody().hasOneBlock()) {
    return OpError(function, "needs a body of one block");
  }
  return HostPlanner(function, signature, strides).Run();
}

}  // namespace tileproof
