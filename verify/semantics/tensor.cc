// The tensor dialect, and the ops of shape that give a tensor of sizes.

#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <vector>

#include "mlir/Dialect/Shape/IR/Shape.h"
#include "support/status_macros.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/semantics/window.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace tensor = mlir::tensor;

Term Empty(Executor& executor, tensor::EmptyOp op) {
  return Uninitialised(executor, op.getType(), op.getDynamicSizes());
}

Term Fill(Executor& executor, tensor::SplatOp op) {
  return Splat(executor.TermOf(op.getInput()),
               NewShape(executor, op.getType(), op.getDynamicSizes()));
}

Term Dim(Executor& executor, tensor::DimOp op) {
  return SizeAlong(executor, op.getSource(), op.getIndex());
}

Term Rank(Executor& executor, tensor::RankOp op) {
  return executor.graph().Constant(Sort::Index(),
                                   executor.Shape(op.getTensor()).size());
}

Term ExtentTensor(Graph& graph, const Terms& sizes) {
  return Tabulate(graph, {graph.Int(sizes.size())}, [&](TermSpan index) {
    return FromInt(Sort::Index(), Pick(sizes, index[0]));
  });
}

Term Extents(Executor& executor, mlir::shape::ShapeOfOp op) {
  return ExtentTensor(executor.graph(), executor.Shape(op.getArg()));
}

Term ConstantExtents(Executor& executor, mlir::shape::ConstShapeOp op) {
  const auto sizes = llvm::to_vector(op.getShape().getValues<int64_t>());
  return ExtentTensor(executor.graph(), Constants(executor.graph(), sizes));
}

template <typename Op>
Term Cast(Executor& executor, Op op) {
  RequireShape(executor, executor.Shape(op.getOperand()), op.getType());
  return executor.TermOf(op.getOperand());
}

Term Element(Executor& executor, tensor::ExtractOp op) {
  const Terms index = executor.Indices(op.getIndices());
  RequireInBounds(executor, index, executor.Shape(op.getTensor()));
  return Read(executor.TermOf(op.getTensor()), index);
}

Term WithElement(Executor& executor, tensor::InsertOp op) {
  const Terms index = executor.Indices(op.getIndices());
  RequireInBounds(executor, index, executor.Shape(op.getDest()));
  return Insert(Singleton(executor.TermOf(op.getScalar())),
                executor.TermOf(op.getDest()), Point(executor.graph(), index));
}

Term FromElements(Executor& executor, tensor::FromElementsOp op) {
  return ArrayOfValues(executor, op.getType(), op.getElements());
}

Term ExtractSlice(Executor& executor, tensor::ExtractSliceOp op) {
  const Slice slice = SliceOf(executor, op, op.getDroppedDims(),
                              executor.Shape(op.getSource()));
  return Extract(executor.TermOf(op.getSource()),
                 Sliced(executor.graph(), slice));
}

absl::Status RunInsertSlice(Executor& executor, tensor::InsertSliceOp op) {
  TP_ASSIGN_OR_RETURN(Window window,
                      InsertionWindow(executor, op, op.getSource(),
                                      executor.Shape(op.getDest())));
  executor.Bind(op, Insert(executor.TermOf(op.getSource()),
                           executor.TermOf(op.getDest()), window));
  return absl::OkStatus();
}

Term Collapse(Executor& executor, tensor::CollapseShapeOp op) {
  Graph& graph = executor.graph();
  const Terms shape = executor.Shape(op.getSrc());
  const Groups groups = GroupsOf(op.getReassociationIndices());
  const Window window = Collapsed(graph, shape, groups);
  ExpansionWindow(executor, window.shape, groups, shape);
  RequireShape(executor, window.shape, op.getType());
  return Extract(executor.TermOf(op.getSrc()), window);
}

Term ExpandShape(Executor& executor, tensor::ExpandShapeOp op) {
  const Terms shape = FillDynamic(executor.graph(), op.getStaticOutputShape(),
                                  executor.Indices(op.getOutputShape()));
  RequireShape(executor, shape, op.getType());
  return Extract(
      executor.TermOf(op.getSrc()),
      ExpansionWindow(executor, executor.Shape(op.getSrc()),
                      GroupsOf(op.getReassociationIndices()), shape));
}

Term Reshape(Executor& executor, tensor::ReshapeOp op) {
  Graph& graph = executor.graph();
  const Terms base_shape = executor.Shape(op.getSource());
  Terms shape;
  for (int64_t i = 0; i < op.getType().getRank(); ++i) {
    shape.push_back(
        executor.Integer(Read(executor.TermOf(op.getShape()), {graph.Int(i)})));
  }
  RequireShape(executor, shape, op.getType());
  executor.Require(
      And(AllNonNegative(graph, shape),
          Equal(Product(graph, shape), Product(graph, base_shape))),
      "its sizes multiply to the operand's");
  return Extract(executor.TermOf(op.getSource()),
                 Reshaped(graph, base_shape, shape));
}

// The value that a region of tensor.generate or tensor.pad yields at an index.
absl::StatusOr<Term> Generated(Executor& executor, mlir::Region& region,
                               TermSpan index) {
  const bool touches_memory = !llvm::all_of(
      region.front(), [](auto& op) { return mlir::isMemoryEffectFree(&op); });
  if (touches_memory) return Unsupported("its region touches memory");
  std::vector<Datum> arguments;
  for (Term position : index)
    arguments.emplace_back(FromInt(Sort::Index(), position));
  TP_ASSIGN_OR_RETURN(std::vector<Datum> yielded,
                      executor.RunBlock(region.front(), arguments));
  return std::get<Term>(yielded[0]);
}

absl::Status RunGenerate(Executor& executor, tensor::GenerateOp op) {
  const Terms shape = NewShape(executor, op.getType(), op.getDynamicExtents());
  const Terms index = FreshIndex(executor.graph(), shape.size());
  const Executor::Scope each_element(executor, index, shape);
  TP_ASSIGN_OR_RETURN(Term element, Generated(executor, op.getBody(), index));
  executor.Bind(op, Lambda(index, shape, element));
  return absl::OkStatus();
}

absl::Status RunPad(Executor& executor, tensor::PadOp op) {
  Graph& graph = executor.graph();
  const Terms low = executor.Indices(op.getMixedLowPad());
  const Terms high = executor.Indices(op.getMixedHighPad());
  const Terms sizes = executor.Shape(op.getSource());
  const Terms index = FreshIndex(graph, sizes.size());
  Terms shape;
  Terms within;
  for (size_t i = 0; i < sizes.size(); ++i) {
    shape.push_back(low[i] + sizes[i] + high[i]);
    within.push_back(index[i] - low[i]);
  }
  executor.Require(And(AllNonNegative(graph, low), AllNonNegative(graph, high)),
                   "its padding is not negative");
  RequireShape(executor, shape, op.getType());
  const Term inside = AllInRange(graph, within, sizes);
  const Executor::Scope each_element(executor, index, shape);
  const Executor::Scope outside(executor, Not(inside));
  TP_ASSIGN_OR_RETURN(Term padding, Generated(executor, op.getRegion(), index));
  const Term element = Read(executor.TermOf(op.getSource()), within);
  executor.Bind(op, Lambda(index, shape, Ite(inside, element, padding)));
  return absl::OkStatus();
}

Term Concatenate(Executor& executor, tensor::ConcatOp op) {
  Graph& graph = executor.graph();
  const size_t along = op.getDim();
  Terms shape = executor.Shape(op.getInputs()[0]);
  Terms starts;
  Term end = graph.Int(0);
  for (mlir::Value input : op.getInputs()) {
    const Terms own = executor.Shape(input);
    shape[along] = own[along];
    executor.Require(AllEqual(graph, shape, own), "its operands' shapes agree");
    starts.push_back(std::exchange(end, end + own[along]));
  }
  shape[along] = end;
  RequireShape(executor, shape, op.getType());
  return Tabulate(graph, shape, [&](TermSpan index) {
    Term element;
    for (auto [start, input] : llvm::zip(starts, op.getInputs())) {
      Terms within(index.begin(), index.end());
      within[along] = index[along] - start;
      const Term own = Read(executor.TermOf(input), within);
      element =
          element ? Ite(LessEqual(start, index[along]), own, element) : own;
    }
    return element;
  });
}

}  // namespace

void AddTensorOps(OpTable& table) {
  table.Add(Empty);
  table.Add(Fill);
  table.Add(Dim);
  table.Add(Rank);
  table.Add(Extents);
  table.Add(ConstantExtents);
  table.Add(Cast<tensor::CastOp>);
  table.Add(Cast<mlir::shape::ToExtentTensorOp>);
  table.Add(Element);
  table.Add(WithElement);
  table.Add(FromElements);
  table.Add(ExtractSlice);
  table.Add(RunInsertSlice);
  table.Add(Collapse);
  table.Add(ExpandShape);
  table.Add(Reshape);
  table.Add(RunGenerate);
  table.Add(RunPad);
  table.Add(Concatenate);
}

}  // namespace tileproof::prover
