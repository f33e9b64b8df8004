#include "transforms/common/views.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace tileproof {
namespace {

using ::llvm::ArrayRef;
using ::mlir::Location;
using ::mlir::MemRefType;
using ::mlir::OpBuilder;
using ::mlir::RankedTensorType;
using ::mlir::ShapedType;
using ::mlir::Value;
using ::mlir::memref::SubViewOp;
using Reassociation = llvm::SmallVector<mlir::ReassociationIndices>;

Integers KeptDimensions(ArrayRef<Integers> groups) {
  Integers kept;
  for (const Integers& group : groups) llvm::append_range(kept, group);
  return kept;
}

// The shape of `shaped`, with the 1s that are known to the caller.
Integers WithUnitDimensions(Value shaped, ArrayRef<Integers> groups) {
  Integers shape(llvm::cast<ShapedType>(shaped.getType()).getShape());
  const Integers kept = KeptDimensions(groups);
  for (auto [dimension, size] : llvm::enumerate(shape)) {
    if (!llvm::is_contained(kept, static_cast<int64_t>(dimension))) size = 1;
  }
  return shape;
}

// Each dropped dimension joins the next group, or else the last.
Reassociation Reassociate(ArrayRef<Integers> groups, int64_t rank) {
  Reassociation reassociation;
  int64_t next = 0;
  for (const Integers& group : groups) {
    const int64_t last = &group == &groups.back() ? rank - 1 : group.back();
    mlir::ReassociationIndices& indices = reassociation.emplace_back();
    while (next <= last) indices.push_back(next++);
  }
  return reassociation;
}

Value CastTensor(OpBuilder& builder, Location location, Value tensor,
                 mlir::Type type) {
  if (tensor.getType() == type) return tensor;
  return builder.create<mlir::tensor::CastOp>(location, type, tensor);
}

Value CollapseTensor(OpBuilder& builder, Location location, Value tensor,
                     ArrayRef<Integers> groups) {
  const auto type = llvm::cast<RankedTensorType>(tensor.getType());
  tensor = CastTensor(builder, location, tensor,
                      type.clone(WithUnitDimensions(tensor, groups)));
  Reassociation reassociation = Reassociate(groups, type.getRank());
  if (auto earlier = tensor.getDefiningOp<mlir::tensor::CollapseShapeOp>()) {
    tensor = earlier.getSrc();
    reassociation = *mlir::composeReassociationIndices(
        earlier.getReassociationIndices(), reassociation, builder.getContext());
  }
  return builder.create<mlir::tensor::CollapseShapeOp>(location, tensor,
                                                       reassociation);
}

// The type is spelled out: of several unit dimensions, MLIR's inference may
// drop another than the one that is meant, and keep the wrong stride.
SubViewOp KeepOnly(OpBuilder& builder, Location location, Value memref,
                   const Tile& tile, ArrayRef<int64_t> kept) {
  const auto type = llvm::cast<MemRefType>(memref.getType());
  const auto [strides, offset] = type.getStridesAndOffset();
  auto [offsets, sizes, steps] = mlir::getOffsetsSizesAndStrides(tile);
  const Integers shape = mlir::decomposeMixedValues(sizes).first;
  Integers view_shape;
  Integers view_strides;
  for (int64_t dimension : kept) {
    view_shape.push_back(shape[dimension]);
    view_strides.push_back(strides[dimension]);
  }
  const auto view_type = MemRefType::get(
      view_shape, type.getElementType(),
      mlir::StridedLayoutAttr::get(type.getContext(), offset, view_strides),
      type.getMemorySpace());
  return builder.create<SubViewOp>(location, view_type, memref, offsets, sizes,
                                   steps);
}

// A subview does not say which dimensions it drops. Where strides are equal or
// dynamic MLIR takes the first of size 1, and so reads 5x1x2x1 to 5x1x2 as if
// it gave 5x2x1.
bool IsReadAsMeant(SubViewOp view, ArrayRef<int64_t> kept) {
  const llvm::SmallBitVector dropped = view.getDroppedDims();
  return llvm::none_of(kept,
                       [&](int64_t dimension) { return dropped[dimension]; });
}

Value CollapseMemref(OpBuilder& builder, Location location, Value memref,
                     ArrayRef<Integers> groups) {
  const auto type = llvm::cast<MemRefType>(memref.getType());
  const Integers kept = KeptDimensions(groups);
  Tile tile = WholeTile(builder, location, memref);
  for (auto [dimension, range] : llvm::enumerate(tile)) {
    if (!llvm::is_contained(kept, static_cast<int64_t>(dimension))) {
      range.size = builder.getIndexAttr(1);
    }
  }
  const bool units_are_static =
      type.getShape() == ArrayRef(WithUnitDimensions(memref, groups));
  // Only a reshape merges, or keeps in the type that the memory is dense.
  if (kept.size() == groups.size() &&
      !(type.getLayout().isIdentity() && units_are_static)) {
    SubViewOp view = KeepOnly(builder, location, memref, tile, kept);
    if (IsReadAsMeant(view, kept)) return view;
    view.erase();
  }
  if (!units_are_static) memref = Slice(builder, location, memref, tile);
  return builder.create<mlir::memref::CollapseShapeOp>(
      location, memref, Reassociate(groups, type.getRank()));
}

}  // namespace

Value FirstDestination(Value tensor) {
  while (auto op = tensor.getDefiningOp<mlir::DestinationStyleOpInterface>()) {
    tensor = op.getTiedOpOperand(llvm::cast<mlir::OpResult>(tensor))->get();
  }
  return tensor;
}

bool IsReshape(mlir::Operation* op) {
  return llvm::isa_and_present<mlir::tensor::ExpandShapeOp,
                               mlir::tensor::CollapseShapeOp,
                               mlir::tensor::CastOp>(op) &&
         llvm::isa<RankedTensorType>(op->getOperand(0).getType()) &&
         llvm::isa<RankedTensorType>(op->getResult(0).getType());
}

Value BeforeReshapes(Value tensor) {
  while (IsReshape(tensor.getDefiningOp())) {
    tensor = tensor.getDefiningOp()->getOperand(0);
  }
  return tensor;
}

bool KeepsSizesButUnits(mlir::Operation* reshape) {
  auto others = [](Value tensor) {
    Integers shape(llvm::cast<ShapedType>(tensor.getType()).getShape());
    llvm::erase(shape, 1);
    return shape;
  };
  const Integers before = others(reshape->getOperand(0));
  const Integers after = others(reshape->getResult(0));
  return before == after || (llvm::isa<mlir::tensor::CastOp>(reshape) &&
                             before.size() == after.size());
}

mlir::OpFoldResult SizeOf(OpBuilder& builder, Location location, Value shaped,
                          int64_t dimension) {
  shaped = FirstDestination(shaped);
  if (auto empty = shaped.getDefiningOp<mlir::tensor::EmptyOp>()) {
    return empty.getMixedSizes()[dimension];
  }
  return mlir::linalg::createFoldedDimOp(builder, location, shaped, dimension);
}

Tile WholeTile(OpBuilder& builder, Location location, Value shaped) {
  Tile tile;
  for (int64_t i = 0; i < llvm::cast<ShapedType>(shaped.getType()).getRank();
       ++i) {
    tile.push_back({builder.getIndexAttr(0),
                    SizeOf(builder, location, shaped, i),
                    builder.getIndexAttr(1)});
  }
  return tile;
}

Value Slice(OpBuilder& builder, Location location, Value shaped,
            const Tile& tile) {
  auto [offsets, sizes, strides] = mlir::getOffsetsSizesAndStrides(tile);
  if (llvm::isa<MemRefType>(shaped.getType())) {
    return builder.create<SubViewOp>(location, shaped, offsets, sizes, strides);
  }
  return builder.create<mlir::tensor::ExtractSliceOp>(location, shaped, offsets,
                                                      sizes, strides);
}

Value Collapse(OpBuilder& builder, Location location, Value shaped,
               ArrayRef<Integers> groups) {
  const auto type = llvm::cast<ShapedType>(shaped.getType());
  if (std::ssize(groups) == type.getRank()) return shaped;
  return llvm::isa<MemRefType>(type)
             ? CollapseMemref(builder, location, shaped, groups)
             : CollapseTensor(builder, location, shaped, groups);
}

Value Expand(OpBuilder& builder, Location location, Value tensor,
             Value original, ArrayRef<Integers> groups) {
  const auto type = llvm::cast<RankedTensorType>(original.getType());
  if (std::ssize(groups) == type.getRank()) return tensor;
  const Integers shape = WithUnitDimensions(original, groups);
  llvm::SmallVector<mlir::OpFoldResult> sizes;
  for (auto [dimension, size] : llvm::enumerate(shape)) {
    if (ShapedType::isDynamic(size)) {
      sizes.push_back(mlir::getValueOrCreateConstantIndexOp(
          builder, location, SizeOf(builder, location, original, dimension)));
    } else {
      sizes.push_back(builder.getIndexAttr(size));
    }
  }
  const Value expanded = builder.create<mlir::tensor::ExpandShapeOp>(
      location, type.clone(shape), tensor, Reassociate(groups, type.getRank()),
      sizes);
  return CastTensor(builder, location, expanded, type);
}

bool AreContiguous(Value shaped, int64_t outer, int64_t inner) {
  const auto memref = llvm::dyn_cast<MemRefType>(shaped.getType());
  if (!memref || memref.getLayout().isIdentity()) return true;
  const Integers strides = memref.getStridesAndOffset().first;
  return !memref.isDynamicDim(inner) &&
         !ShapedType::isDynamic(strides[inner]) &&
         strides[outer] == strides[inner] * memref.getDimSize(inner);
}

}  // namespace tileproof
