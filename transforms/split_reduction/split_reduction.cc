#include "transforms/split_reduction/split_reduction.h"

#include <cmath>
#include <numeric>
#include <optional>

#include "ir/reductions.h"
#include "ir/tp_attributes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "transforms/common/loops.h"
#include "transforms/common/tiling.h"
#include "transforms/distribute/choose_config.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
namespace linalg = ::mlir::linalg;
using ::llvm::SmallVector;
using ::mlir::AffineMap;
using ::mlir::Value;
using ::mlir::ValueRange;
using ::mlir::linalg::LinalgOp;
using ::mlir::utils::IteratorType;

// A shorter sum does not pay for a second launch.
constexpr int64_t kShortestSum = 2048;
constexpr int64_t kShortestPart = 256;
// Parts start at multiples of this where K allows, which keeps loads wide.
constexpr int64_t kPartAlignment = 16;

// Any other reduction gives each result one subgroup, which takes this many
// terms in about the time of a launch.
constexpr int64_t kTermsOfASubgroup = 4096;
constexpr int64_t kFewestParts = 16;
constexpr int64_t kSubgroupsPerComputeUnit = 8;

struct Split {
  int64_t loop;
  int64_t parts;
};

bool MaySplit(LinalgOp op) {
  auto is_plain = [](AffineMap map) { return map.isProjectedPermutation(); };
  auto is_configured = [](mlir::Operation* other) {
    return other != nullptr && tp::GetLoweringConfig(other);
  };
  return op.hasPureTensorSemantics() && HasViewableOperands(op) &&
         !op.hasDynamicShape() && !RunsInWorkgroup(op) &&
         op->getNumResults() == 1 && op.getNumReductionLoops() > 0 &&
         AsCombinations(op) && !op.hasIndexSemantics() &&
         mlir::isMemoryEffectFree(op) &&
         llvm::all_of(op.getIndexingMapsArray(), is_plain) &&
         !is_configured(op) &&
         !is_configured(op.getDpsInits()[0].getDefiningOp<linalg::FillOp>()) &&
         llvm::none_of(op->getUsers(), is_configured);
}

// The most equal parts, up to `most`, that start at multiples of `alignment`.
std::optional<Split> EqualParts(int64_t loop, int64_t extent, int64_t alignment,
                                int64_t most) {
  const int64_t grains = extent / std::gcd(extent, alignment);
  for (int64_t parts = most; parts > 1; --parts) {
    if (grains % parts == 0) return Split{loop, parts};
  }
  return std::nullopt;
}

// Leaves no more than two workgroups for each compute unit.
std::optional<Split> SplitOfProduct(LinalgOp op, const tpk::Target& target) {
  const Machine machine = {target, kUsualThreads};
  const double workgroups = WorkgroupTiles(op, machine)[0].workgroups;
  if (2 * workgroups > static_cast<double>(machine.EnoughWorkgroups())) {
    return std::nullopt;
  }
  const Integers extents = StaticExtents(op);
  const Integers loops =
      SideLoops(op, *ContractionRoles(op), LoopRole::kK, extents);
  const int64_t loop = *std::ranges::max_element(
      loops, {}, [&](int64_t loop) { return extents[loop]; });
  const int64_t extent = extents[loop];
  if (extent < kShortestSum) return std::nullopt;
  const int64_t most = 2 * target.compute_units / std::llround(workgroups);
  return EqualParts(loop, extent, kPartAlignment,
                    std::min(most, extent / kShortestPart));
}

// Splits the loop that gives the most parts, or the first such.
std::optional<Split> SplitOfRows(LinalgOp op, const tpk::Target& target) {
  const Integers extents = StaticExtents(op);
  double results = 1;
  double terms = 1;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    (IsReduction(op, loop) ? terms : results) *= static_cast<double>(extent);
  }
  if (results == 0 || terms < kFewestParts * kTermsOfASubgroup) {
    return std::nullopt;
  }
  const auto most = static_cast<int64_t>(
      std::min(terms / kTermsOfASubgroup,
               kSubgroupsPerComputeUnit * target.compute_units / results));
  std::optional<Split> best;
  for (int64_t loop = 0; loop < op.getNumLoops(); ++loop) {
    if (!IsReduction(op, loop)) continue;
    const bool is_last = loop + 1 == op.getNumLoops();
    const std::optional<Split> split =
        EqualParts(loop, extents[loop], is_last ? kPartAlignment : 1, most);
    if (split && (!best || split->parts > best->parts)) best = split;
  }
  return best;
}

class Splitter {
 public:
  Splitter(LinalgOp op, Split split)
      : op_(op), split_(split), b_(op.getLoc(), op) {}

  Value Build() {
    const Value parts = SumParts();
    const Value total =
        b_.create<linalg::ReduceOp>(
              parts, Neutral(result_.getShape()), /*dimensions=*/Integers(1, 0),
              [&](mlir::OpBuilder&, mlir::Location, ValueRange x) {
                b_.create<linalg::YieldOp>(Combine(x[1], x[0]));
              })
            .getResult(0);
    const AffineMap same = b_.getMultiDimIdentityMap(result_.getRank());
    return Generic(
        {op_.getDpsInits()[0], total},
        Empty(result_.getShape(), result_.getElementType()), {same, same, same},
        SmallVector<IteratorType>(result_.getRank(), IteratorType::parallel),
        [&](ValueRange x) { return Narrow(Combine(Widen(x[0]), x[1])); });
  }

 private:
  // Loop 0 is the new one over the parts.
  Value SumParts() {
    SmallVector<Value> inputs;
    SmallVector<AffineMap> maps;
    for (mlir::OpOperand& operand : op_->getOpOperands()) {
      const AffineMap map = op_.getMatchingIndexingMap(&operand);
      std::optional<unsigned> dimension =
          map.getResultPosition(b_.getAffineDimExpr(split_.loop));
      if (op_.isDpsInit(&operand)) dimension = 0;
      maps.push_back(map.shiftDims(1));
      if (dimension) {
        maps.back() =
            maps.back().insertResult(b_.getAffineDimExpr(0), *dimension);
      }
      if (op_.isDpsInit(&operand)) continue;
      inputs.push_back(dimension ? InParts(operand.get(), *dimension)
                                 : operand.get());
    }
    SmallVector<IteratorType> iterators = op_.getIteratorTypesArray();
    iterators.insert(iterators.begin(), IteratorType::parallel);
    Integers shape(result_.getShape());
    shape.insert(shape.begin(), split_.parts);
    return Generic(inputs, Neutral(shape), maps, iterators,
                   [&](ValueRange x) { return Combine(x.back(), Term(x)); });
  }

  // What one iteration contributes, given the elements of the operands.
  Value Term(ValueRange elements) {
    if (product_) {
      const Value lhs = Factor(0, elements[0]);
      return Multiply(lhs, Factor(1, elements[1]));
    }
    mlir::IRMapping mapping;
    mapping.map(op_.getBlock()->getArguments(), elements);
    for (mlir::Operation& op : op_.getBlock()->without_terminator()) {
      if (&op != combination_.op) b_.clone(op, mapping);
    }
    return Widen(mapping.lookupOrDefault(combination_.term));
  }

  Value InParts(Value tensor, int64_t dimension) {
    const auto type = llvm::cast<mlir::RankedTensorType>(tensor.getType());
    Integers shape(type.getShape());
    shape[dimension] /= split_.parts;
    shape.insert(shape.begin() + dimension, split_.parts);
    SmallVector<mlir::ReassociationIndices> groups;
    for (int64_t i = 0; i < std::ssize(shape); ++i) {
      if (i != dimension + 1) groups.emplace_back();
      groups.back().push_back(i);
    }
    return b_.create<mlir::tensor::ExpandShapeOp>(type.clone(shape), tensor,
                                                  groups);
  }

  Value Generic(ValueRange inputs, Value init, llvm::ArrayRef<AffineMap> maps,
                llvm::ArrayRef<IteratorType> iterators,
                llvm::function_ref<Value(ValueRange)> body) {
    return b_
        .create<linalg::GenericOp>(
            init.getType(), inputs, init, maps, iterators,
            [&](mlir::OpBuilder&, mlir::Location, ValueRange x) {
              b_.create<linalg::YieldOp>(body(x));
            })
        .getResult(0);
  }

  Value Empty(llvm::ArrayRef<int64_t> shape, mlir::Type element) {
    return b_.create<mlir::tensor::EmptyOp>(shape, element);
  }

  // Only -0 leaves every float as it is when added.
  Value Neutral(llvm::ArrayRef<int64_t> shape) {
    const Value neutral = b_.create<arith::ConstantOp>(
        combination_.kind == arith::AtomicRMWKind::addf
            ? b_.getFloatAttr(wide_, -0.0)
            : arith::getIdentityValueAttr(combination_.kind, wide_, b_,
                                          b_.getLoc()));
    const Value empty = Empty(shape, wide_);
    return b_.create<linalg::FillOp>(neutral, empty).getResult(0);
  }

  Value Factor(int input, Value element) {
    for (mlir::Operation* cast : product_->casts[input]) {
      mlir::IRMapping operand;
      operand.map(cast->getOperand(0), element);
      element = b_.clone(*cast, operand)->getResult(0);
    }
    return Widen(element);
  }

  Value Widen(Value x) {
    if (x.getType() == wide_) return x;
    if (is_float_) return b_.create<arith::ExtFOp>(wide_, x);
    return b_.create<arith::ExtSIOp>(wide_, x);
  }

  Value Narrow(Value x) {
    if (result_.getElementType() == wide_) return x;
    return b_.create<arith::TruncFOp>(result_.getElementType(), x);
  }

  Value Combine(Value x, Value y) {
    return arith::getReductionOp(combination_.kind, b_, b_.getLoc(), x, y);
  }

  Value Multiply(Value x, Value y) {
    if (is_float_) return b_.create<arith::MulFOp>(x, y);
    return b_.create<arith::MulIOp>(x, y);
  }

  LinalgOp op_;
  Split split_;
  mlir::ImplicitLocOpBuilder b_;
  const std::optional<MatrixProduct> product_ = AsMatrixProduct(op_);
  const Combination combination_ = AsCombinations(op_)->front();
  const mlir::ShapedType result_ =
      llvm::cast<mlir::ShapedType>(op_->getResult(0).getType());
  const bool is_float_ = llvm::isa<mlir::FloatType>(result_.getElementType());
  const mlir::Type wide_ = combination_.kind == arith::AtomicRMWKind::addf &&
                                   result_.getElementTypeBitWidth() < 32
                               ? b_.getF32Type()
                               : result_.getElementType();
};

}  // namespace

mlir::LogicalResult SplitReduction(mlir::func::FuncOp function,
                                   const tpk::Target& target) {
  for (LinalgOp op : LinalgOpsIn(function)) {
    if (!MaySplit(op)) continue;
    if (const std::optional<Split> split = AsMatrixProduct(op)
                                               ? SplitOfProduct(op, target)
                                               : SplitOfRows(op, target)) {
      op->getResult(0).replaceAllUsesWith(Splitter(op, *split).Build());
      op->erase();
    }
  }
  return mlir::success();
}

}  // namespace tileproof
