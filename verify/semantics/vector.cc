// The ops of the vector dialect that make masks or move lanes.

#include "verify/semantics/vector.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/algorithm/container.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "support/status_macros.h"
#include "verify/semantics/masks.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/functions.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace vector = mlir::vector;

Terms ResultShape(Executor& executor, mlir::Operation* op) {
  return Constants(
      executor.graph(),
      mlir::cast<mlir::VectorType>(op->getResult(0).getType()).getShape());
}

template <typename Op>
Term Broadcast(Executor& executor, Op op) {
  const Term source = AsArray(executor, op.getOperand());
  const TermSpan own = ShapeOf(source);
  return Tabulate(executor.graph(), ResultShape(executor, op),
                  [&](TermSpan lane) {
                    Terms from(lane.end() - own.size(), lane.end());
                    for (auto [position, size] : llvm::zip(from, own)) {
                      if (size.IsConstant(1))
                        position = executor.graph().Int(0);
                    }
                    return Read(source, from);
                  });
}

Term LeadingLanes(Executor& executor, mlir::Operation* op, TermSpan counts) {
  return Tabulate(
      executor.graph(), ResultShape(executor, op), [&](TermSpan lane) {
        // A mask of rank 0 has one count too.
        return FromCondition(lane.empty()
                                 ? Positive(counts[0])
                                 : AllInRange(executor.graph(), lane, counts));
      });
}

Term CreateMask(Executor& executor, vector::CreateMaskOp op) {
  return LeadingLanes(executor, op,
                      executor.Indices(mlir::ValueRange(op.getOperands())));
}

Term ConstantMask(Executor& executor, vector::ConstantMaskOp op) {
  return LeadingLanes(executor, op,
                      Constants(executor.graph(), op.getMaskDimSizes()));
}

Term LaneNumbers(Executor& executor, vector::StepOp op) {
  return Tabulate(
      executor.graph(), ResultShape(executor, op),
      [](TermSpan lane) { return FromInt(Sort::Index(), lane[0]); });
}

Term FromElements(Executor& executor, vector::FromElementsOp op) {
  return ArrayOfValues(executor, op.getType(), op.getElements());
}

Term ShapeCast(Executor& executor, vector::ShapeCastOp op) {
  const Term source = executor.TermOf(op.getSource());
  return Extract(source, Reshaped(executor.graph(), ShapeOf(source),
                                  ResultShape(executor, op)));
}

Term Transpose(Executor& executor, vector::TransposeOp op) {
  const Term source = executor.TermOf(op.getVector());
  return Extract(source, Transposed(executor.graph(), ShapeOf(source),
                                    op.getPermutation()));
}

// A position outside the vector gives poison.
Term AtPosition(Executor& executor, const Terms& position, Term base,
                absl::FunctionRef<Term(const Window&)> use) {
  Graph& graph = executor.graph();
  const TermSpan shape = ShapeOf(base);
  const Term array =
      use(PartAt(graph, shape, position, shape.subspan(position.size())));
  const Term inside = AllInRange(graph, position, shape);
  return Tabulate(graph, ShapeOf(array), [&](TermSpan lane) {
    return Ite(inside, Read(array, lane), graph.Poison(base.sort()));
  });
}

template <typename Op>
Terms PositionOf(Executor& executor, Op op) {
  if constexpr (requires { op.getMixedPosition(); }) {
    return executor.Indices(op.getMixedPosition());
  } else {
    if (!op.getPosition()) return Terms();
    // It is unsigned, which shows only in a narrow type.
    const Term position = executor.Index(op.getPosition());
    const int width = SortOf(op.getPosition().getType()).width;
    if (width >= 32) return Terms{position};
    return Terms{Mod(position, executor.graph().Int(int64_t{1} << width))};
  }
}

template <typename Op>
absl::Status RunExtract(Executor& executor, Op op) {
  const Terms position = PositionOf(executor, op);
  const bool is_fixed = absl::c_all_of(
      position, [](Term term) { return term.Is(Kind::kConstant); });
  const Term base = is_fixed ? executor.TermOf(op.getVector())
                             : LanesOf(executor, op.getVector());
  const Term part =
      AtPosition(executor, position, base,
                 [&](const Window& window) { return Extract(base, window); });
  // One element may be given as a vector<1>.
  auto type = mlir::dyn_cast<mlir::VectorType>(op.getType());
  BindArray(executor, op,
            type && ShapeOf(part).empty()
                ? Splat(Read(part, {}), ResultShape(executor, op))
                : part);
  return absl::OkStatus();
}

template <typename Op>
absl::Status RunInsert(Executor& executor, Op op) {
  const Term base = executor.TermOf(op.getDest());
  const Term part = AsArray(executor, op.getOperand(0));
  const Terms position = PositionOf(executor, op);
  if (position.size() + ShapeOf(part).size() != ShapeOf(base).size()) {
    return Unsupported("its position and its operand's rank do not add up");
  }
  executor.Bind(op,
                AtPosition(executor, position, base, [&](const Window& window) {
                  return Insert(part, base, window);
                }));
  return absl::OkStatus();
}

absl::Status RunToElements(Executor& executor, vector::ToElementsOp op) {
  const Term source = executor.TermOf(op.getSource());
  for (auto [i, result] : llvm::enumerate(op.getElements())) {
    executor.Bind(result, Read(source, Delinearize(executor.graph().Int(i),
                                                   ShapeOf(source))));
  }
  return absl::OkStatus();
}

Term Interleave(Executor& executor, vector::InterleaveOp op) {
  const Term two = executor.graph().Int(2);
  return Tabulate(
      executor.graph(), ResultShape(executor, op), [&](TermSpan lane) {
        Terms from(lane.begin(),
                   lane.begin() + op.getSourceVectorType().getRank());
        if (!from.empty()) from.back() = FloorDiv(lane.back(), two);
        return Ite(IsZero(Mod(lane.back(), two)),
                   Read(executor.TermOf(op.getLhs()), from),
                   Read(executor.TermOf(op.getRhs()), from));
      });
}

absl::Status RunDeinterleave(Executor& executor, vector::DeinterleaveOp op) {
  for (const int64_t odd : {0, 1}) {
    const auto element = [&](TermSpan lane) {
      Terms from(lane.begin(), lane.end());
      from.back() = from.back() * 2 + odd;
      return Read(executor.TermOf(op.getSource()), from);
    };
    executor.Bind(
        op->getResult(odd),
        Tabulate(executor.graph(), ResultShape(executor, op), element));
  }
  return absl::OkStatus();
}

// The verifiers allow only strides of 1.
Window StridedWindow(Graph& graph, Term base, mlir::ArrayAttr offsets,
                     TermSpan shape) {
  return PartAt(graph, ShapeOf(base),
                Constants(graph, mlir::getI64SubArray(offsets)), shape);
}

Term ExtractStrided(Executor& executor, vector::ExtractStridedSliceOp op) {
  const Term base = executor.TermOf(op.getVector());
  return Extract(base, StridedWindow(executor.graph(), base, op.getOffsets(),
                                     ResultShape(executor, op)));
}

Term InsertStrided(Executor& executor, vector::InsertStridedSliceOp op) {
  const Term base = executor.TermOf(op.getDest());
  const Term part = executor.TermOf(op.getValueToStore());
  return Insert(
      part, base,
      StridedWindow(executor.graph(), base, op.getOffsets(), ShapeOf(part)));
}

Term Shuffle(Executor& executor, vector::ShuffleOp op) {
  Graph& graph = executor.graph();
  const mlir::VectorType first = op.getV1VectorType();
  const int64_t rows = first.getRank() == 0 ? 1 : first.getDimSize(0);
  return Tabulate(graph, ResultShape(executor, op), [&](TermSpan lane) {
    Term element = graph.Poison(SortOf(first));
    for (auto [i, row] : llvm::enumerate(op.getMask())) {
      if (row < 0) continue;
      Terms from(lane.begin(), lane.begin() + first.getRank());
      if (!from.empty()) from[0] = graph.Int(row < rows ? row : row - rows);
      element =
          Ite(Equal(lane[0], graph.Int(i)),
              Read(executor.TermOf(row < rows ? op.getV1() : op.getV2()), from),
              element);
    }
    return element;
  });
}

// The least significant part of a wide element comes first.
absl::Status RunBitCast(Executor& executor, vector::BitCastOp op) {
  Graph& graph = executor.graph();
  const Term source = executor.TermOf(op.getSource());
  const Sort from = source.sort(), to = SortOf(op.getType());
  const int narrow = std::min(from.width, to.width),
            wide = std::max(from.width, to.width);
  if (from == Sort::Index() || to == Sort::Index() || wide % narrow != 0) {
    return Unsupported("its elements are not whole parts of each other");
  }
  const Sort bits = Sort::Bits(to.width);
  const Term parts = graph.Int(wide / narrow);
  const auto element = [&](TermSpan lane) {
    if (wide == narrow) return Bitcast(Read(source, lane), to);
    Term result;
    for (int part = 0; part < parts.value(); ++part) {
      const Term shift = graph.Constant(Sort::Bits(wide), part * narrow);
      Terms at(lane.begin(), lane.end());
      at.back() = from.width == wide ? FloorDiv(lane.back(), parts)
                                     : lane.back() * parts + part;
      Term own = Bitcast(Read(source, at), Sort::Bits(from.width));
      if (from.width == wide) {
        own = Compute({ScalarOp::kResizeS}, bits,
                      {Compute({ScalarOp::kShrU}, {own, shift})});
        result = result ? Ite(Equal(Mod(lane.back(), parts), graph.Int(part)),
                              own, result)
                        : own;
      } else {
        own = Compute({ScalarOp::kShl},
                      {Compute({ScalarOp::kResizeU}, bits, {own}), shift});
        result = result ? Compute({ScalarOp::kOr}, {result, own}) : own;
      }
    }
    return Bitcast(result, to);
  };
  executor.Bind(op, Tabulate(graph, ResultShape(executor, op), element));
  return absl::OkStatus();
}

// The op inside looks up the mask for itself.
absl::Status RunMask(Executor& executor, vector::MaskOp op) {
  auto transfer = mlir::dyn_cast_if_present<mlir::VectorTransferOpInterface>(
      op.getMaskableOp());
  auto product =
      mlir::dyn_cast_if_present<vector::OuterProductOp>(op.getMaskableOp());
  const bool is_known =
      (product && product.getAcc()) ||
      mlir::isa_and_present<vector::TransferReadOp, vector::TransferWriteOp,
                            vector::GatherOp, vector::ContractionOp,
                            vector::MultiDimReductionOp, vector::ReductionOp>(
          op.getMaskableOp());
  if (!is_known || op.getPassthru() || (transfer && transfer.getMask())) {
    return Unsupported("this use of a mask has no semantics here");
  }
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      executor.RunBlock(op.getMaskRegion().front(), {}));
  executor.Bind(op.getResults(), std::move(results));
  return absl::OkStatus();
}

}  // namespace

mlir::Value MaskOf(mlir::Operation* op, mlir::Value own) {
  auto around = mlir::dyn_cast<vector::MaskOp>(op->getParentOp());
  return around ? around.getMask() : own;
}

Term IsEnabled(Executor& executor, mlir::Value mask, TermSpan lane) {
  if (!mask) return executor.graph().Bool(true);
  const Term lanes = LanesOf(executor, mask);
  // The mask of an access of rank 0 is a vector<1xi1>.
  const Terms first(ShapeOf(lanes).size(), executor.graph().Int(0));
  return executor.Condition(Read(lanes, lane.empty() ? first : lane));
}

Term AsArray(Executor& executor, mlir::Value value) {
  const Term term = executor.TermOf(value);
  return mlir::isa<mlir::VectorType>(value.getType()) ? term : Singleton(term);
}

void BindArray(Executor& executor, mlir::Value value, Term array) {
  executor.Bind(value, mlir::isa<mlir::VectorType>(value.getType())
                           ? array
                           : Read(array, {}));
}

void AddVectorOps(OpTable& table) {
  table.Add(Broadcast<vector::BroadcastOp>);
  table.Add(Broadcast<vector::SplatOp>);
  table.Add(CreateMask);
  table.Add(ConstantMask);
  table.Add(LaneNumbers);
  table.Add(FromElements);
  table.Add(ShapeCast);
  table.Add(Transpose);
  table.Add(RunExtract<vector::ExtractOp>);
  table.Add(RunExtract<vector::ExtractElementOp>);
  table.Add(RunInsert<vector::InsertOp>);
  table.Add(RunInsert<vector::InsertElementOp>);
  table.Add(RunToElements);
  table.Add(Interleave);
  table.Add(RunDeinterleave);
  table.Add(ExtractStrided);
  table.Add(InsertStrided);
  table.Add(Shuffle);
  table.Add(RunBitCast);
  table.Add(RunMask);
  table.AddScalar("vector.fma", Plain(ScalarOp::kFma));
  AddVectorMemoryOps(table);
  AddVectorReductions(table);
}

}  // namespace tileproof::prover
