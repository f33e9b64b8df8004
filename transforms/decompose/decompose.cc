#include "transforms/decompose/decompose.h"

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "transforms/common/tidy.h"
#include "transforms/decompose/generate.h"
#include "transforms/decompose/materialize.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
namespace linalg = ::mlir::linalg;
namespace tensor = ::mlir::tensor;
using ::mlir::Operation;
using ::mlir::OpFoldResult;
using ::mlir::Value;
using ::mlir::ValueRange;

// Each overload of Rewrite gives what replaces the op's result, or null.
class Decomposer {
 public:
  explicit Decomposer(Operation* op) : op_(op), b_(op->getLoc(), op) {}

  void Run() {
    if (op_->getNumResults() != 1 ||
        !llvm::isa<mlir::RankedTensorType>(op_->getResult(0).getType())) {
      return;
    }
    const Value replacement =
        llvm::TypeSwitch<Operation*, Value>(op_)
            .Case<linalg::SoftmaxOp, tensor::ConcatOp, tensor::GenerateOp,
                  tensor::PadOp, tensor::InsertSliceOp, tensor::SplatOp,
                  tensor::FromElementsOp, tensor::ReshapeOp>(
                [&](auto op) { return Rewrite(op); })
            .Default([&](auto) { return RewriteElementwise(); });
    mlir::IRRewriter rewriter(b_);
    if (replacement) {
      rewriter.replaceOp(op_, Cast(replacement));
    } else if (auto pack = llvm::dyn_cast<linalg::PackOp>(op_)) {
      PadUntiledDimensions(pack);
      // One whose tiles are dynamic stays.
      std::ignore = linalg::lowerPack(rewriter, pack,
                                      /*lowerPadLikeWithInsertSlice=*/false);
    } else if (auto unpack = llvm::dyn_cast<linalg::UnPackOp>(op_)) {
      std::ignore = linalg::lowerUnPack(
          rewriter, unpack, /*lowerUnpackLikeWithExtractSlice=*/false);
    }
  }

 private:
  mlir::RankedTensorType type() const {
    return llvm::cast<mlir::RankedTensorType>(op_->getResult(0).getType());
  }

  Value Cast(Value tensor) {
    return b_.createOrFold<tensor::CastOp>(type(), tensor);
  }

  Value Index(OpFoldResult number) {
    return mlir::getValueOrCreateConstantIndexOp(b_, b_.getLoc(), number);
  }

  // a + sign * b
  OpFoldResult Add(OpFoldResult a, OpFoldResult b, int64_t sign = 1) {
    return mlir::affine::makeComposedFoldedAffineApply(
        b_, b_.getLoc(),
        b_.getAffineSymbolExpr(0) + b_.getAffineSymbolExpr(1) * sign, {a, b});
  }

  Value IsBelow(Value index, OpFoldResult end) {
    return b_.create<arith::CmpIOp>(arith::CmpIPredicate::slt, index,
                                    Index(end));
  }

  // `inside` if `index` lies in the box, and otherwise `outside`.
  Value Within(ValueRange index, const Sizes& starts, const Sizes& sizes,
               Value inside, Value outside) {
    for (auto [i, start, size] : llvm::zip_equal(index, starts, sizes)) {
      inside = b_.create<arith::SelectOp>(IsBelow(i, Add(start, size)), inside,
                                          outside);
      inside = b_.create<arith::SelectOp>(IsBelow(i, start), outside, inside);
    }
    return inside;
  }

  Value PadWithZeros(Value source, const Sizes& low, const Sizes& high) {
    const Value zero =
        b_.create<arith::ConstantOp>(b_.getZeroAttr(type().getElementType()));
    return b_.create<tensor::PadOp>(mlir::Type(), source, low, high, zero);
  }

  // The destination may be longer along those too, and lowerPack pads only the
  // tiled ones.
  void PadUntiledDimensions(linalg::PackOp pack) {
    using Bounds = mlir::ValueBoundsConstraintSet;
    if (!pack.getPaddingValue()) return;
    const Value source = pack.getSource();
    const Sizes none(pack.getSourceRank(), b_.getIndexAttr(0));
    const llvm::ArrayRef<int64_t> order = pack.getOuterDimsPerm();
    Sizes high = none;
    for (int64_t outer = 0; outer < std::ssize(none); ++outer) {
      const int64_t d = order.empty() ? outer : order[outer];
      if (llvm::is_contained(pack.getInnerDimsPos(), d) ||
          Bounds::compare({source, d}, Bounds::EQ, {pack.getDest(), outer})) {
        continue;
      }
      high[d] =
          Add(SizesOf(b_, pack.getDest())[outer], SizesOf(b_, source)[d], -1);
    }
    if (high == none) return;
    pack.getSourceMutable().set(b_.create<tensor::PadOp>(
        mlir::Type(), source, none, high, pack.getPaddingValue()));
  }

  // What the region of a tensor.generate or tensor.pad yields at `index`.
  Value Inline(mlir::Region& region, ValueRange index) {
    mlir::IRMapping mapping;
    mapping.map(region.getArguments(), index);
    for (Operation& op : region.front().without_terminator()) {
      b_.clone(op, mapping);
    }
    return mapping.lookupOrDefault(region.front().back().getOperand(0));
  }

  Sizes MixedSizes(ValueRange dynamic) {
    return mlir::getMixedValues(type().getShape(), dynamic, b_.getContext());
  }

  Value Rewrite(linalg::SoftmaxOp softmax) {
    if (!llvm::isa<mlir::FloatType>(type().getElementType()) ||
        !tensor::CastOp::areCastCompatible(softmax.getInput().getType(),
                                           type())) {
      return nullptr;
    }
    softmax.getInputMutable().set(Cast(softmax.getInput()));
    return softmax.decomposeOperation(b_)->front();
  }

  // Each input is padded to the whole, and so is read under a mask.
  Value Rewrite(tensor::ConcatOp concat) {
    const uint64_t along = concat.getDim();
    Sizes ends = {b_.getIndexAttr(0)};
    for (Value input : concat.getInputs()) {
      ends.push_back(Add(ends.back(), SizesOf(b_, input)[along]));
    }
    llvm::SmallVector<Value> padded;
    for (auto [i, input] : llvm::enumerate(concat.getInputs())) {
      Sizes low(type().getRank(), b_.getIndexAttr(0));
      Sizes high = low;
      low[along] = ends[i];
      high[along] = Add(ends.back(), ends[i + 1], -1);
      padded.push_back(PadWithZeros(input, low, high));
    }
    Sizes sizes = SizesOf(b_, concat.getInputs().front());
    sizes[along] = ends.back();
    return Generate(
        b_, type(), sizes, padded, [&](ValueRange elements, ValueRange index) {
          Value element = elements.back();
          for (size_t i = elements.size() - 1; i-- > 0;) {
            element = b_.create<arith::SelectOp>(
                IsBelow(index[along], ends[i + 1]), elements[i], element);
          }
          return element;
        });
  }

  Value Rewrite(tensor::GenerateOp op) {
    return Generate(b_, type(), MixedSizes(op.getDynamicExtents()), {},
                    [&](ValueRange, ValueRange index) {
                      return Inline(op.getBody(), index);
                    });
  }

  // A pad stays a view if the launcher knows its value.
  Value Rewrite(tensor::PadOp pad) {
    const Value value = pad.getConstantPaddingValue();
    if (value && (llvm::isa<mlir::BlockArgument>(value) ||
                  matchPattern(value, mlir::m_Constant()))) {
      return nullptr;
    }
    if (!llvm::all_of(pad.getRegion().getOps(),
                      [](Operation& op) { return mlir::isPure(&op); })) {
      return nullptr;
    }
    const Sizes low = pad.getMixedLowPad();
    const Sizes sizes = SizesOf(b_, pad.getSource());
    const Value padded =
        PadWithZeros(pad.getSource(), low, pad.getMixedHighPad());
    return Generate(b_, type(), SizesOf(b_, padded), padded,
                    [&](ValueRange elements, ValueRange index) {
                      return Within(index, low, sizes, elements.front(),
                                    Inline(pad.getRegion(), index));
                    });
  }

  // Any other is left to the launcher, which copies through the host.
  Value Rewrite(tensor::InsertSliceOp insert) {
    const mlir::RankedTensorType part = insert.getSourceType();
    if (!insert.hasUnitStride() || part.getRank() != type().getRank() ||
        !llvm::all_of(insert.getStaticSizes(),
                      [](int64_t size) { return size > 0; })) {
      return nullptr;
    }
    const Sizes whole = SizesOf(b_, insert.getDest());
    const Sizes low = insert.getMixedOffsets();
    const Sizes sizes = insert.getMixedSizes();
    Sizes high;
    for (auto [all, start, size] : llvm::zip_equal(whole, low, sizes)) {
      high.push_back(Add(all, Add(start, size), -1));
    }
    return Generate(
        b_, type(), whole,
        {PadWithZeros(insert.getSource(), low, high), insert.getDest()},
        [&](ValueRange elements, ValueRange index) {
          return Within(index, low, sizes, elements[0], elements[1]);
        });
  }

  Value Fill(Value element, ValueRange dynamic_sizes) {
    const Value empty = EmptyTensor(b_, type(), MixedSizes(dynamic_sizes));
    return b_.create<linalg::FillOp>(element, empty).getResult(0);
  }

  Value Rewrite(tensor::SplatOp splat) {
    return Fill(splat.getInput(), splat.getDynamicSizes());
  }

  Value Rewrite(tensor::FromElementsOp op) {
    if (op.getElements().size() != 1) return nullptr;
    return Fill(op.getElements().front(), {});
  }

  // The elements of a short list of sizes. Empty if they are not written out.
  Sizes ListedSizes(Value list) {
    Sizes sizes;
    if (mlir::DenseIntElementsAttr known;
        matchPattern(list, mlir::m_Constant(&known))) {
      for (const llvm::APInt& size : known) {
        sizes.push_back(b_.getIndexAttr(size.getSExtValue()));
      }
    } else if (auto op = list.getDefiningOp<tensor::FromElementsOp>()) {
      for (Value size : op.getElements()) {
        sizes.push_back(mlir::getValueOrCreateCastToIndexLike(
            b_, b_.getLoc(), b_.getIndexType(), size));
      }
    }
    return sizes;
  }

  // Through one dimension, as any reshape can go.
  Value Rewrite(tensor::ReshapeOp reshape) {
    auto from =
        llvm::dyn_cast<mlir::RankedTensorType>(reshape.getSource().getType());
    Sizes sizes = ListedSizes(reshape.getShape());
    if (!from || from.getRank() == 0 || sizes.empty()) return nullptr;
    auto all = [](int64_t rank) {
      return llvm::SmallVector<mlir::ReassociationIndices>{
          llvm::to_vector<2>(llvm::seq<int64_t>(rank))};
    };
    Value flat = reshape.getSource();
    if (from.getRank() > 1) {
      flat = b_.create<tensor::CollapseShapeOp>(flat, all(from.getRank()));
    }
    flat = b_.createOrFold<tensor::CastOp>(
        type().clone({type().hasStaticShape() ? type().getNumElements()
                                              : mlir::ShapedType::kDynamic}),
        flat);
    if (sizes.size() == 1) return flat;
    for (auto [size, known] : llvm::zip_equal(sizes, type().getShape())) {
      size = mlir::ShapedType::isDynamic(known)
                 ? OpFoldResult(Index(size))
                 : OpFoldResult(b_.getIndexAttr(known));
    }
    return b_.create<tensor::ExpandShapeOp>(type(), flat, all(type().getRank()),
                                            sizes);
  }

  // An op of arith or math on whole tensors.
  Value RewriteElementwise() {
    if (!mlir::OpTrait::hasElementwiseMappableTraits(op_) ||
        type().getEncoding()) {
      return nullptr;
    }
    const Value like = *llvm::find_if(op_->getOperands(), [](Value operand) {
      return llvm::isa<mlir::TensorType>(operand.getType());
    });
    return Generate(b_, type(), SizesOf(b_, like), op_->getOperands(),
                    [&](ValueRange elements, ValueRange) {
                      return mlir::clone(b_, op_, type().getElementType(),
                                         elements)
                          ->getResult(0);
                    });
  }

  Operation* op_;
  mlir::ImplicitLocOpBuilder b_;
};

llvm::SmallVector<Operation*> OpsOf(mlir::func::FuncOp function) {
  return llvm::to_vector(llvm::make_pointer_range(function.getOps()));
}

}  // namespace

mlir::LogicalResult Decompose(mlir::func::FuncOp function) {
  function.walk([](mlir::cf::AssertOp assertion) {
    if (assertion->getParentOfType<linalg::LinalgOp>()) assertion.erase();
  });
  // The second round takes the pads that the first has made.
  for (int round = 0; round < 2; ++round) {
    for (Operation* op : OpsOf(function)) Decomposer(op).Run();
  }
  for (Operation* op : OpsOf(function)) MaterializeOperands(op);
  Tidy(function);
  return mlir::success();
}

}  // namespace tileproof
