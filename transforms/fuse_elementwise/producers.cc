#include "transforms/fuse_elementwise/producers.h"

#include <utility>

#include "ir/reductions.h"
#include "ir/tp_attributes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/IRMapping.h"
#include "transforms/common/loops.h"
#include "transforms/common/views.h"

namespace tileproof {
namespace {

using ::mlir::AffineMap;
using ::mlir::Operation;
using ::mlir::OpOperand;
using ::mlir::Value;
using ::mlir::linalg::GenericOp;
using ::mlir::linalg::LinalgOp;

// These bound the registers and the code of one kernel.
constexpr int64_t kMaxInputs = 12;
constexpr size_t kMaxBodyOps = 128;
constexpr int kMaxEpilogueDepth = 5;
constexpr int64_t kMaxCheapInputs = 2;
constexpr size_t kMaxCheapBodyOps = 6;

size_t BodyOps(LinalgOp op) { return op.getBlock()->getOperations().size(); }

bool ReachesReduction(LinalgOp op, int steps) {
  return op.getNumReductionLoops() > 0 ||
         (steps > 0 && llvm::any_of(op->getOperands(), [&](Value operand) {
            auto producer = BeforeReshapes(operand).getDefiningOp<LinalgOp>();
            return producer && ReachesReduction(producer, steps - 1);
          }));
}

// A matrix product converts such an input on its way to shared memory.
bool OnlyWidens(LinalgOp op) {
  Operation& cast = op.getBlock()->front();
  return op.getNumDpsInputs() == 1 && BodyOps(op) == 2 &&
         llvm::isa<mlir::arith::ExtFOp, mlir::arith::SIToFPOp,
                   mlir::arith::UIToFPOp>(cast) &&
         cast.getOperand(0) == op.getBlock()->getArgument(0) &&
         cast.hasOneUse();
}

bool CanAbsorb(OpOperand& use) {
  auto op = llvm::dyn_cast<LinalgOp>(use.getOwner());
  if (!op || !op.isDpsInput(&use) ||
      !op.getMatchingIndexingMap(&use).isProjectedPermutation()) {
    return false;
  }
  auto producer = use.get().getDefiningOp<LinalgOp>();
  return MayRewrite(op) || (AsMatrixProduct(op) && !tp::GetLoweringConfig(op) &&
                            (OnlyWidens(producer) || OnlyCopies(producer)));
}

bool ShouldFuse(OpOperand& use) {
  auto consumer = llvm::cast<LinalgOp>(use.getOwner());
  auto producer = use.get().getDefiningOp<LinalgOp>();
  if (!producer || !IsElementwise(producer) ||
      !llvm::all_of(producer->getUses(), CanAbsorb) ||
      producer.getNumDpsInputs() + consumer.getNumDpsInputs() > kMaxInputs ||
      BodyOps(producer) + BodyOps(consumer) > kMaxBodyOps) {
    return false;
  }
  const bool only_reader = llvm::all_equal(producer->getUsers());
  if (only_reader && consumer.isAllParallelLoops() &&
      consumer.getMatchingIndexingMap(&use).isPermutation()) {
    return true;
  }
  return !ComesFromReduction(producer) && (only_reader || IsCheap(producer));
}

// Builds the op that computes the input `use` of an op in its own body.
class Fusion {
 public:
  explicit Fusion(OpOperand& use)
      : consumer_(llvm::cast<LinalgOp>(use.getOwner())),
        producer_(use.get().getDefiningOp<LinalgOp>()),
        fused_(use.get(), consumer_.getMatchingIndexingMap(&use)),
        loops_(mlir::inversePermutation(producer_.getIndexingMapsArray().back())
                   .compose(fused_.second)) {
    for (OpOperand* input : consumer_.getDpsInputOperands()) {
      if (OfConsumer(*input) != fused_) inputs_.insert(OfConsumer(*input));
    }
    for (OpOperand& operand : producer_->getOpOperands()) {
      if (producer_.isDpsInput(&operand) || BodyReads(producer_, operand)) {
        inputs_.insert(OfProducer(operand));
      }
    }
  }

  // Replaces the consumer. Null if no operand would give some loop its extent.
  LinalgOp Run() {
    auto maps = llvm::to_vector(llvm::make_second_range(inputs_));
    for (OpOperand& init : consumer_.getDpsInitsMutable()) {
      maps.push_back(consumer_.getMatchingIndexingMap(&init));
    }
    if (consumer_.getNumLoops() > 0 &&
        !mlir::inversePermutation(
            mlir::concatAffineMaps(maps, consumer_.getContext()))) {
      return nullptr;
    }
    mlir::IRRewriter rewriter(consumer_);
    auto fused = rewriter.create<GenericOp>(
        consumer_.getLoc(), consumer_->getResultTypes(),
        llvm::to_vector(llvm::make_first_range(inputs_)),
        consumer_.getDpsInits(), maps, consumer_.getIteratorTypesArray(),
        [&](mlir::OpBuilder& builder, mlir::Location,
            mlir::ValueRange arguments) { BuildBody(builder, arguments); });
    rewriter.replaceOp(consumer_, fused);
    if (producer_->use_empty()) producer_->erase();
    return fused;
  }

 private:
  using Read = std::pair<Value, AffineMap>;

  static Value ElementOf(OpOperand& operand) {
    return operand.getOwner()->getRegion(0).getArgument(
        operand.getOperandNumber());
  }

  Read OfConsumer(OpOperand& operand) {
    return {operand.get(), consumer_.getMatchingIndexingMap(&operand)};
  }
  Read OfProducer(OpOperand& operand) {
    return {operand.get(),
            producer_.getMatchingIndexingMap(&operand).compose(loops_)};
  }

  void BuildBody(mlir::OpBuilder& builder, mlir::ValueRange arguments) {
    auto argument_for = [&](const Read& read) {
      return arguments[llvm::find(inputs_, read) - inputs_.begin()];
    };
    mlir::IRMapping mapping;
    for (OpOperand& operand : producer_->getOpOperands()) {
      if (!BodyReads(producer_, operand)) continue;
      mapping.map(ElementOf(operand), argument_for(OfProducer(operand)));
    }
    for (Operation& op : producer_.getBlock()->without_terminator()) {
      builder.clone(op, mapping)->walk([&](mlir::linalg::IndexOp index) {
        index.setDim(loops_.getDimPosition(index.getDim()));
      });
    }
    const Value element =
        mapping.lookupOrDefault(producer_.getBlock()->back().getOperand(0));
    for (OpOperand& operand : consumer_->getOpOperands()) {
      if (!BodyReads(consumer_, operand)) continue;
      const size_t from_end =
          consumer_->getNumOperands() - operand.getOperandNumber();
      const Read read = OfConsumer(operand);
      mapping.map(ElementOf(operand),
                  consumer_.isDpsInit(&operand)
                      ? arguments[arguments.size() - from_end]
                      : (read == fused_ ? element : argument_for(read)));
    }
    for (Operation& op : *consumer_.getBlock()) builder.clone(op, mapping);
  }

  LinalgOp consumer_;
  LinalgOp producer_;
  Read fused_;
  AffineMap loops_;  // From the consumer's to the producer's.
  llvm::SetVector<Read> inputs_;
};

LinalgOp FuseOneProducer(LinalgOp op) {
  for (OpOperand* input : op.getDpsInputOperands()) {
    if (!ShouldFuse(*input)) continue;
    if (LinalgOp fused = Fusion(*input).Run()) return fused;
  }
  return nullptr;
}

}  // namespace

bool MayRewrite(LinalgOp op) {
  return op.hasPureTensorSemantics() && HasViewableOperands(op) &&
         mlir::isMemoryEffectFree(op) && !tp::GetLoweringConfig(op) &&
         !llvm::isa<mlir::linalg::FillOp>(op) && !AsMatrixProduct(op);
}

bool IsElementwise(LinalgOp op) {
  return MayRewrite(op) && op->getNumResults() == 1 &&
         op.getIndexingMapsArray().back().isPermutation();
}

bool OnlyCopies(LinalgOp op) {
  return op.getNumDpsInputs() == 1 && BodyOps(op) == 1 &&
         op.getBlock()->front().getOperand(0) == op.getBlock()->getArgument(0);
}

bool IsCheap(LinalgOp op) {
  return op.getNumDpsInputs() <= kMaxCheapInputs &&
         BodyOps(op) <= kMaxCheapBodyOps &&
         llvm::none_of(*op.getBlock(), [](Operation& nested) {
           return llvm::isa<mlir::math::MathDialect>(nested.getDialect());
         });
}

bool ComesFromReduction(LinalgOp op) {
  return ReachesReduction(op, kMaxEpilogueDepth);
}

// From the last op back, so that both arms of a diamond have become one op by
// the time that its top is looked at.
void FuseProducers(mlir::func::FuncOp function) {
  for (mlir::Block& block : function.getBody()) {
    for (Operation* op = &block.back(); op; op = op->getPrevNode()) {
      auto consumer = llvm::dyn_cast<LinalgOp>(op);
      while (consumer && (consumer = FuseOneProducer(consumer))) op = consumer;
    }
  }
}

}  // namespace tileproof
