#include "ir/iree/ops.h"

namespace tileproof::iree {
namespace {

constexpr size_t kNumbersPerBound = 3;

mlir::LogicalResult VerifyDims(mlir::Operation* op, mlir::TypeRange types,
                               mlir::ValueRange dims) {
  size_t dynamic = 0;
  for (mlir::Type type : types) {
    if (auto shaped = ShapedTypeOf(type)) dynamic += shaped.getNumDynamicDims();
  }
  if (dims.size() == dynamic) return mlir::success();
  return op->emitOpError("needs ")
         << dynamic << " dynamic sizes, but got " << dims.size();
}

mlir::LogicalResult VerifyElements(mlir::Operation* op, mlir::Value a,
                                   mlir::Value b) {
  if (ShapedTypeOf(a.getType()).getElementType() ==
      ShapedTypeOf(b.getType()).getElementType()) {
    return mlir::success();
  }
  return op->emitOpError("needs one element type");
}

mlir::LogicalResult VerifyAlike(mlir::Operation* op, mlir::Value a,
                                mlir::Value b) {
  if (ShapedTypeOf(a.getType()).getRank() !=
      ShapedTypeOf(b.getType()).getRank()) {
    return op->emitOpError("needs one rank");
  }
  return VerifyElements(op, a, b);
}

mlir::LogicalResult VerifyHint(mlir::Operation* op) {
  if (op->getOperandTypes() == op->getResultTypes()) return mlir::success();
  return op->emitOpError("needs results of its operands' types");
}

template <typename Op>
mlir::LogicalResult VerifyTie(Op op) {
  mlir::Type source = op.getSource().getType();
  mlir::Type result = op.getType();
  if (mlir::isa<TensorImportOp>(op) && IsBufferView(source)) source = result;
  if (mlir::isa<TensorExportOp>(op) && IsBufferView(result)) result = source;
  if (source != result || !ShapedTypeOf(result)) {
    return op.emitOpError("cannot take ") << source << " to " << result;
  }
  return VerifyDims(op, result, op.getDims());
}

template <typename Op>
mlir::LogicalResult VerifySlice(Op op, mlir::Value part) {
  const auto rank = ShapedTypeOf(part.getType()).getRank();
  if (std::cmp_not_equal(op.getStaticSizes().size(),
                         op.getDroppedDims().count() + rank)) {
    return op.emitOpError("has sizes that do not fit ") << part.getType();
  }
  return mlir::success(
      succeeded(VerifyElements(op, op.getMemory(), part)) &&
      succeeded(VerifyDims(op, op.getMemory().getType(), op.getDims())));
}

template <typename Op>
mlir::LogicalResult VerifyLaunch(Op op) {
  const int64_t inputs = std::ssize(op.getInputs());
  if (op.getTied().size() != op->getNumResults() ||
      llvm::any_of(op.getTied(),
                   [&](int64_t tied) { return tied < -1 || tied >= inputs; })) {
    return op.emitOpError("ties a result to no input");
  }
  return mlir::success(
      succeeded(VerifyDims(op, op.getInputs().getTypes(), op.getInputDims())) &&
      succeeded(VerifyDims(op, op->getResultTypes(), op.getResultDims())));
}

}  // namespace

llvm::SmallBitVector DroppedDims(llvm::ArrayRef<int64_t> sizes,
                                 llvm::ArrayRef<int64_t> shape) {
  llvm::SmallBitVector dropped(sizes.size());
  for (auto [i, size] : llvm::enumerate(sizes)) {
    const bool has_spare = sizes.size() - i > shape.size();
    if (has_spare && size == 1 && (shape.empty() || shape.front() != 1)) {
      dropped.set(i);
    } else if (!shape.empty()) {
      shape = shape.drop_front();
    }
  }
  return dropped;
}

std::vector<std::vector<UnsignedBounds>> AssumeIntOp::Rows() {
  std::vector<std::vector<UnsignedBounds>> rows;
  for (auto rest = getBounds(); !rest.empty();
       rest = rest.drop_front(kNumbersPerBound)) {
    if (rows.empty() || rows.back().size() == getInputs().size()) {
      rows.emplace_back();
    }
    rows.back().push_back({static_cast<uint64_t>(rest[0]),
                           static_cast<uint64_t>(rest[1]),
                           static_cast<uint64_t>(rest[2])});
  }
  return rows;
}

mlir::LogicalResult AssumeIntOp::verify() {
  if (getInputs().empty() || getBounds().empty() ||
      getBounds().size() % (kNumbersPerBound * getInputs().size()) != 0) {
    return emitOpError("needs rows with bounds for each operand");
  }
  return VerifyHint(*this);
}

mlir::LogicalResult TensorReshapeOp::verify() {
  return mlir::success(
      succeeded(VerifyElements(*this, getSource(), getResult())) &&
      succeeded(VerifyDims(*this, getSource().getType(), getSourceDims())) &&
      succeeded(VerifyDims(*this, getType(), getDims())));
}

mlir::LogicalResult TensorSliceOp::verify() {
  const size_t rank = getType().getRank();
  if (getOffsets().size() != rank || getSizes().size() != rank) {
    return emitOpError("needs an offset and a size for each dimension");
  }
  return mlir::success(
      succeeded(VerifyAlike(*this, getSource(), getResult())) &&
      succeeded(VerifyDims(*this, getSource().getType(), getSourceDims())) &&
      succeeded(VerifyDims(*this, getType(), getDims())));
}

mlir::LogicalResult TensorUpdateOp::verify() {
  if (std::ssize(getOffsets()) != getType().getRank() ||
      getTarget().getType() != getType()) {
    return emitOpError("needs its target's type, and an offset a dimension");
  }
  return mlir::success(
      succeeded(VerifyAlike(*this, getPart(), getResult())) &&
      succeeded(VerifyDims(*this, getPart().getType(), getPartDims())) &&
      succeeded(VerifyDims(*this, getType(), getDims())));
}

mlir::LogicalResult DispatchLoadOp::verify() {
  return VerifySlice(*this, getResult());
}

mlir::LogicalResult DispatchStoreOp::verify() {
  auto memory = mlir::dyn_cast<DispatchTensorType>(getMemory().getType());
  if (memory && memory.access() == "readonly") {
    return emitOpError("stores to a read-only tensor");
  }
  return VerifySlice(*this, getValue());
}

mlir::LogicalResult LoadFromBufferOp::verify() {
  return VerifyAlike(*this, getBuffer(), getResult());
}

mlir::LogicalResult StoreToBufferOp::verify() {
  return VerifyAlike(*this, getBuffer(), getValue());
}

mlir::LogicalResult BindingSubspanOp::verify() {
  if (!IsBinding(getBinding().getType())) return emitOpError("needs a binding");
  return VerifyDims(*this, getType(), getDims());
}

mlir::LogicalResult InterfaceSubspanOp::verify() {
  return VerifyDims(*this, getType(), getDims());
}

mlir::LogicalResult CountHintOp::verify() {
  if (getStaticCounts().size() > 3) return emitOpError("has over three counts");
  return mlir::verifyListOfOperandsOrIntegers(
      *this, "count", getStaticCounts().size(), getStaticCounts(), getCounts());
}

mlir::LogicalResult DispatchRegionOp::verify() {
  mlir::Block& body = getBody().front();
  if (body.getNumArguments() > 0 || body.empty() ||
      !mlir::isa<FlowReturnOp>(body.back()) ||
      body.back().getOperandTypes() != getResultTypes()) {
    return emitOpError("needs a body that returns its results");
  }
  return VerifyDims(*this, getResultTypes(), getResultDims());
}

}  // namespace tileproof::iree

#define GET_OP_CLASSES
#include "ir/iree/ops.cc.inc"
