// The host's side: buffer views, globals, and dispatches.

#include "ir/iree/flatten.h"
#include "ir/iree/ops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/SymbolTable.h"
#include "verify/iree/open.h"
#include "verify/iree/parts.h"

namespace tileproof::iree {
namespace {

using mlir::func::FuncOp;

// Takes those that `type` needs from the front of `dims`.
mlir::ValueRange TakeDims(mlir::Type type, mlir::ValueRange& dims) {
  const mlir::ShapedType shaped = ShapedTypeOf(type);
  const mlir::ValueRange own =
      dims.take_front(shaped ? shaped.getNumDynamicDims() : 0);
  dims = dims.drop_front(own.size());
  return own;
}

// Until counts are chosen, a dispatch's body does the work of all workgroups.
bool LeavesCountsOpen(mlir::Region& count) {
  return count.empty() || !count.getOps<CountFromSliceOp>().empty();
}

void BindWorkload(mlir::Operation* root, mlir::ValueRange workload) {
  root->walk([&](WorkloadOrdinalOp op) {
    if (op.getOrdinal() < workload.size()) {
      op.getEntryMutable().assign(workload[op.getOrdinal()]);
    }
  });
}

void InlineRegion(DispatchRegionOp op) {
  if (!LeavesCountsOpen(op.getCount())) return;
  BindWorkload(op, op.getWorkload());
  mlir::Block& body = op.getBody().front();
  mlir::ImplicitLocOpBuilder builder(op.getLoc(), op);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         std::prev(body.end()));
  mlir::ValueRange dims = op.getResultDims();
  for (auto [result, value] :
       llvm::zip(op.getResults(), body.back().getOperands())) {
    const mlir::Type type = result.getType();
    result.replaceAllUsesWith(
        builder.create<TieShapeOp>(type, value, TakeDims(type, dims)));
  }
  op.erase();
}

// Whether the body takes the inputs, and then the results that are not tied.
template <typename Launch>
bool Fits(Launch op, mlir::Block& body) {
  llvm::SmallVector<mlir::Type> types(op.getInputs().getTypes());
  for (auto [type, tied] : llvm::zip(op->getResultTypes(), op.getTied())) {
    if (tied >= 0 && types[tied] != type) return false;
    if (tied < 0) types.push_back(type);
  }
  return llvm::equal(
      types, body.getArgumentTypes(), [](mlir::Type outer, mlir::Type inner) {
        auto memory = mlir::dyn_cast<DispatchTensorType>(inner);
        if (!memory) return outer == inner && !ShapedTypeOf(inner);
        return outer == memory.tensor() && !memory.tensor().getEncoding() &&
               mlir::MemRefType::isValidElementType(
                   memory.tensor().getElementType());
      });
}

// Each tensor is copied into memory of its own, and each result out of it.
template <typename Launch>
void InlineLaunch(Launch op, mlir::Block& body) {
  if (!Fits(op, body)) return;
  mlir::ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto allocate = [&](mlir::Type type, mlir::ValueRange dims) -> mlir::Value {
    const mlir::ShapedType shaped = ShapedTypeOf(type);
    return builder.create<mlir::memref::AllocOp>(
        mlir::MemRefType::get(shaped.getShape(), shaped.getElementType()),
        dims);
  };
  llvm::SmallVector<mlir::Value> arguments;
  mlir::ValueRange dims = op.getInputDims();
  for (mlir::Value input : op.getInputs()) {
    const mlir::Type type = input.getType();
    arguments.push_back(
        ShapedTypeOf(type) ? allocate(type, TakeDims(type, dims)) : input);
    if (ShapedTypeOf(type)) {
      builder.create<StoreToBufferOp>(input, arguments.back());
    }
  }
  llvm::SmallVector<mlir::Value> outputs;
  dims = op.getResultDims();
  for (auto [type, tied] : llvm::zip(op->getResultTypes(), op.getTied())) {
    const mlir::ValueRange own = TakeDims(type, dims);
    if (tied < 0) arguments.push_back(allocate(type, own));
    const mlir::Value memory = tied < 0 ? arguments.back() : arguments[tied];
    outputs.push_back(
        builder.create<TieShapeOp>(memory.getType(), memory, own));
  }
  mlir::IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (mlir::Operation& inner : body.without_terminator()) {
    BindWorkload(builder.clone(inner, mapping), op.getWorkload());
  }
  for (auto [result, memory] : llvm::zip(op->getResults(), outputs)) {
    result.replaceAllUsesWith(
        builder.create<LoadFromBufferOp>(result.getType(), memory));
  }
  op.erase();
}

void InlineCall(DispatchOp op, mlir::SymbolTable& symbols) {
  auto entry = symbols.lookup<FlowExportOp>(FlatName(op.getEntry()));
  if (!entry) return;
  const llvm::StringRef name = entry.getFunction();
  auto callee = symbols.lookup<FuncOp>(name);
  if (callee && callee.getBody().hasOneBlock() && !callee->isAncestor(op) &&
      OpsIn<DispatchOp>(callee).empty() && !symbols.lookup(CountsName(name))) {
    InlineLaunch(op, callee.front());
  }
}

void InlineGlobal(GlobalLoadOp op, mlir::SymbolTable& symbols) {
  auto global = symbols.lookup<GlobalOp>(op.getGlobal());
  if (!global || global.getIsMutable() || !global.getInitialValue() ||
      !mlir::arith::ConstantOp::isBuildableWith(global.getInitialValueAttr(),
                                                op.getType())) {
    return;
  }
  op.replaceAllUsesWith(mlir::OpBuilder(op)
                            .create<mlir::arith::ConstantOp>(
                                op.getLoc(), mlir::cast<mlir::TypedAttr>(
                                                 global.getInitialValueAttr()))
                            .getResult());
  op.erase();
}

// The tensor that an argument is, or is imported as. Null if it is unused.
mlir::Type TensorOf(mlir::Value argument) {
  if (!IsBufferView(argument.getType())) return argument.getType();
  for (mlir::Operation* user : argument.getUsers()) {
    if (auto import = mlir::dyn_cast<TensorImportOp>(user)) {
      return import.getType();
    }
  }
  return {};
}

void OpenArgument(mlir::Value view, mlir::Type type) {
  auto tensor = mlir::dyn_cast_if_present<mlir::RankedTensorType>(type);
  const bool only_read =
      llvm::all_of(view.getUsers(), [&](mlir::Operation* user) {
        return mlir::isa<BufferViewDimOp>(user) ||
               (mlir::isa<TensorImportOp>(user) &&
                user->getResult(0).getType() == type);
      });
  if (!IsBufferView(view.getType()) || !only_read) return;
  if (!tensor) {
    if (view.use_empty()) view.setType(mlir::IndexType::get(view.getContext()));
    return;
  }
  view.setType(tensor);
  for (mlir::Operation* user : llvm::to_vector(view.getUsers())) {
    auto dim = mlir::dyn_cast<BufferViewDimOp>(user);
    if (!dim) continue;
    dim.replaceAllUsesWith(
        mlir::OpBuilder(dim)
            .create<mlir::tensor::DimOp>(dim.getLoc(), view, dim.getDimension())
            .getResult());
    dim.erase();
  }
}

void OpenResults(FuncOp function) {
  mlir::Operation* last = function.front().getTerminator();
  for (mlir::Value result : last->getOperands()) {
    auto exported = result.getDefiningOp<TensorExportOp>();
    if (exported && llvm::all_of(result.getUsers(), [&](mlir::Operation* user) {
          return user == last;
        })) {
      result.setType(exported.getSource().getType());
    }
  }
}

}  // namespace

void InlineDispatches(mlir::ModuleOp module) {
  LoadDialects(*module.getContext());
  module.getContext()
      ->loadDialect<mlir::affine::AffineDialect, mlir::arith::ArithDialect,
                    mlir::memref::MemRefDialect, mlir::scf::SCFDialect,
                    mlir::tensor::TensorDialect>();
  mlir::SymbolTableCollection tables;
  auto symbols = [&](mlir::Operation* op) -> mlir::SymbolTable& {
    return tables.getSymbolTable(op->getParentOfType<mlir::ModuleOp>());
  };
  for (auto op : OpsIn<GlobalLoadOp>(module)) InlineGlobal(op, symbols(op));
  for (auto op : OpsIn<DispatchRegionOp>(module)) InlineRegion(op);
  for (auto op : OpsIn<DispatchWorkgroupsOp>(module)) {
    if (LeavesCountsOpen(op.getCount())) InlineLaunch(op, op.getBody().front());
  }
  for (auto op : OpsIn<DispatchOp>(module)) InlineCall(op, symbols(op));
  for (FuncOp function : module.getOps<FuncOp>()) {
    if (!IsDispatchFunction(function)) UsePlainTypes(function);
  }
}

void OpenBufferViews(FuncOp source, FuncOp target) {
  for (auto [before, after] :
       llvm::zip(source.getArguments(), target.getArguments())) {
    const mlir::Type old = TensorOf(before);
    const mlir::Type now = TensorOf(after);
    OpenArgument(before, old ? old : now);
    OpenArgument(after, now ? now : old);
  }
  for (FuncOp function : {source, target}) {
    OpenResults(function);
    UpdateSignature(function);
  }
}

}  // namespace tileproof::iree
