#include "codegen/plan/contraction.h"

#include <vector>

#include "codegen/op_error.h"
#include "codegen/plan/linalg_shapes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::linalg::LinalgOp;

mlir::Value BeforeWidening(mlir::Value value) {
  auto widening = value.getDefiningOp<arith::ExtFOp>();
  return widening ? widening.getIn() : value;
}

bool AreInAnyOrder(std::pair<mlir::Value, mlir::Value> a,
                   std::pair<mlir::Value, mlir::Value> b) {
  return a == b || a == std::pair(b.second, b.first);
}

// Whether the body gives out + a * b, where a and b may be widened first.
bool AddsProduct(LinalgOp op) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1) return false;
  mlir::Block& body = *op.getBlock();
  auto sum = body.getTerminator()->getOperand(0).getDefiningOp<arith::AddFOp>();
  if (!sum || body.getNumArguments() != 3) return false;
  return llvm::any_of(sum.getOperands(), [&](mlir::Value term) {
    auto product = term.getDefiningOp<arith::MulFOp>();
    return product &&
           AreInAnyOrder({sum.getLhs(), sum.getRhs()},
                         {term, body.getArgument(2)}) &&
           AreInAnyOrder({BeforeWidening(product.getLhs()),
                          BeforeWidening(product.getRhs())},
                         {body.getArgument(0), body.getArgument(1)});
  });
}

absl::StatusOr<TileProgram::Operand> ReadOperand(mlir::OpOperand& operand,
                                                 const View& view) {
  auto op = llvm::cast<LinalgOp>(operand.getOwner());
  if (view.contents == View::kComputed) {
    return OpError(op,
                   "reads a value that is computed in the same dispatch, "
                   "and such fusion cannot be compiled");
  }
  TileProgram::Operand result = {
      .element = mlir::getElementTypeOrSelf(operand.get()),
      .view = view,
      .strides = {op.getNumLoops(), std::vector<Formula>(view.axes.size())},
      .inner_first = {}};
  const auto subscripts = op.getMatchingIndexingMap(&operand).getResults();
  for (size_t i = subscripts.size(); i-- > 0;) {
    TP_ASSIGN_OR_RETURN(const auto index, AsLinearIndex(op, subscripts[i]));
    const View::Dim& dim = view.dims[i];
    Formula& offset = result.view.axes[dim.axis].offset;
    offset = offset + dim.stride * index.constant;
    for (auto [loop, coefficient] : llvm::enumerate(index.coefficients)) {
      if (coefficient == 0) continue;
      Formula& stride = result.strides[loop][dim.axis];
      stride = stride + dim.stride * coefficient;
      result.inner_first.push_back(static_cast<int>(loop));
    }
  }
  return result;
}

absl::StatusOr<View> InputView(mlir::Value input, const Evaluator& evaluator) {
  if (llvm::isa<mlir::ShapedType>(input.getType())) {
    return evaluator.ViewOf(input);
  }
  TP_ASSIGN_OR_RETURN(const Formula bits, evaluator.Number(input));
  return View::RowMajor(View::kFilled, {}).Filled(bits);
}

TileProgram::Role RoleOf(int loop, const TileProgram& program) {
  auto indexes = [loop](const TileProgram::Operand& operand) {
    return llvm::is_contained(operand.inner_first, loop);
  };
  if (!indexes(program.output)) return TileProgram::kK;
  if (program.inputs.empty()) {
    return loop == program.output.inner_first[0] ? TileProgram::kN
                                                 : TileProgram::kM;
  }
  if (!indexes(program.inputs[1])) return TileProgram::kM;
  return indexes(program.inputs[0]) ? TileProgram::kBatch : TileProgram::kN;
}

}  // namespace

absl::Status ReadContraction(LinalgOp op, const Evaluator& evaluator,
                             const View& initial, const View& output,
                             TileProgram& program) {
  const bool is_fill = llvm::isa<mlir::linalg::FillOp>(op);
  if (!is_fill && !AddsProduct(op)) {
    return OpError(op,
                   "cannot be compiled: only fills and contractions, which "
                   "add products of two float inputs, become kernels");
  }
  mlir::OpOperand& init = *op.getDpsInitOperand(0);
  if (!op.getMatchingIndexingMap(&init).isProjectedPermutation()) {
    return OpError(op, "needs a different loop for each output dimension");
  }
  program.op = op;
  TP_ASSIGN_OR_RETURN(program.initial, ReadOperand(init, initial));
  TP_ASSIGN_OR_RETURN(program.output, ReadOperand(init, output));
  for (mlir::OpOperand* input : op.getDpsInputOperands()) {
    if (is_fill) break;
    TP_ASSIGN_OR_RETURN(const View view, InputView(input->get(), evaluator));
    if (view.contents == View::kBuffer && view.buffer == output.buffer) {
      return OpError(op, "reads the buffer that it writes");
    }
    TP_ASSIGN_OR_RETURN(program.inputs.emplace_back(),
                        ReadOperand(*input, view));
  }
  TP_ASSIGN_OR_RETURN(std::vector<Formula> extents, LoopExtents(op, evaluator));
  for (auto [loop, dim] : llvm::zip_equal(
           llvm::reverse(program.output.inner_first), output.dims)) {
    extents[loop] = dim.size;
  }
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    program.dimensions.push_back({RoleOf(loop, program), extent});
  }
  return absl::OkStatus();
}

}  // namespace tileproof
