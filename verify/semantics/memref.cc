// The memref dialect.

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "ir/subview.h"
#include "mlir/IR/SymbolTable.h"
#include "support/status_macros.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/reinterpret.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace memref = mlir::memref;

template <typename Op>
absl::Status RunAlloc(Executor& executor, Op op) {
  if (!op.getType().getLayout().isIdentity()) {
    return Unsupported("it allocates with a layout");
  }
  const Term contents =
      Uninitialised(executor, op.getType(), op.getDynamicSizes());
  executor.Bind(
      op, AddBuffer(executor.buffers(),
                    {.contents = contents,
                     .layout = DenseLayout(executor.graph(), ShapeOf(contents)),
                     .storage = std::is_same_v<Op, memref::AllocOp>
                                    ? Buffer::Storage::kHeap
                                    : Buffer::Storage::kStack}));
  return absl::OkStatus();
}

absl::Status RunDealloc(Executor& executor, memref::DeallocOp op) {
  Buffer& buffer = executor.buffers()[executor.ViewOf(op.getMemref()).buffer];
  if (buffer.storage != Buffer::Storage::kHeap || buffer.read_only) {
    return Unsupported("it frees memory that this function does not own");
  }
  executor.Require(executor.graph().Bool(!buffer.freed),
                   "the memory is not freed");
  buffer.freed = true;
  return absl::OkStatus();
}

Term Dim(Executor& executor, memref::DimOp op) {
  return SizeAlong(executor, op.getSource(), op.getIndex());
}

Term LoadElement(Executor& executor, memref::LoadOp op) {
  return Load(executor, executor.ViewOf(op.getMemref()),
              executor.Indices(op.getIndices()));
}

absl::Status RunStore(Executor& executor, memref::StoreOp op) {
  return Store(executor, executor.ViewOf(op.getMemref()),
               executor.Indices(op.getIndices()),
               executor.TermOf(op.getValue()));
}

absl::Status RunCopy(Executor& executor, memref::CopyOp op) {
  Graph& graph = executor.graph();
  const View from = executor.ViewOf(op.getSource());
  const View to = executor.ViewOf(op.getTarget());
  if (from.buffer == to.buffer) {
    const Terms index = FreshIndex(graph, from.window.shape.size());
    const Executor::Scope each_element(executor, index, from.window.shape);
    const Preimage written = to.window.from_base(from.window.to_base(index));
    executor.Demand(
        Implies(written.inside, AllEqual(graph, written.index, index)),
        "its operands do not overlap");
  }
  TouchAll(executor, from, /*writes=*/false);
  return CopyInto(executor, Contents(executor, from), to);
}

// A view's type is a claim about it, which later ops and lowerings rely on.
View Typed(Executor& executor, View view, mlir::MemRefType type) {
  RequireShape(executor, view.window.shape, type);
  executor.RequireWhere(AllPositive(executor.graph(), view.window.shape),
                        HasLayoutOf(type, view.window.shape, view.layout),
                        "its strides and offset are those of its type");
  return view;
}

View Cast(Executor& executor, memref::CastOp op) {
  return Typed(executor, executor.ViewOf(op.getSource()),
               mlir::cast<mlir::MemRefType>(op.getType()));
}

View Part(const View& base, const Window& window, Layout layout) {
  return {base.buffer, Compose(base.window, window), std::move(layout)};
}

absl::Status RunSubview(Executor& executor, memref::SubViewOp op) {
  const View base = executor.ViewOf(op.getSource());
  TP_ASSIGN_OR_RETURN(Slice slice, SliceOf(executor, op, DroppedDimensions(op),
                                           executor.Shape(op.getSource())));
  Layout layout{base.layout.offset, {}};
  for (size_t i = 0; i < slice.sizes.size(); ++i) {
    const Term stride = base.layout.strides[i];
    layout.offset = layout.offset + slice.offsets[i] * stride;
    if (!slice.dropped[i]) layout.strides.push_back(slice.strides[i] * stride);
  }
  executor.Bind(op, Part(base, Sliced(executor.graph(), slice), layout));
  return absl::OkStatus();
}

// Each group takes the stride of its last dimension that is not statically 1.
View Collapse(Executor& executor, memref::CollapseShapeOp op) {
  Graph& graph = executor.graph();
  const View base = executor.ViewOf(op.getSrc());
  const Terms shape = executor.Shape(op.getSrc());
  const Groups groups = GroupsOf(op.getReassociationIndices());
  Layout layout{base.layout.offset, {}};
  Terms contiguous;
  for (const auto& group : groups) {
    int64_t last = group.back();
    while (last > group[0] && op.getSrcType().getDimSize(last) == 1) --last;
    Term expected = base.layout.strides[last];
    layout.strides.push_back(expected);
    for (int64_t i = last; i >= group[0]; --i) {
      contiguous.push_back(Or(Equal(shape[i], graph.Int(1)),
                              Equal(base.layout.strides[i], expected)));
      expected = expected * shape[i];
    }
  }
  executor.RequireWhere(AllPositive(graph, shape), All(graph, contiguous),
                        "the dimensions that it joins are contiguous");
  const Window window = Collapsed(graph, shape, groups);
  ExpansionWindow(executor, window.shape, groups, shape);
  return Typed(executor, Part(base, window, layout), op.getType());
}

View ExpandShape(Executor& executor, memref::ExpandShapeOp op) {
  Graph& graph = executor.graph();
  const View base = executor.ViewOf(op.getSrc());
  const Groups groups = GroupsOf(op.getReassociationIndices());
  const Terms shape = FillDynamic(graph, op.getStaticOutputShape(),
                                  executor.Indices(op.getOutputShape()));
  Layout layout{base.layout.offset, Terms(shape.size(), graph.Int(1))};
  for (auto [group, stride] : llvm::zip(groups, base.layout.strides)) {
    Term step = stride;
    for (int64_t i : llvm::reverse(group)) {
      layout.strides[i] = std::exchange(step, step * shape[i]);
    }
  }
  const Window window =
      ExpansionWindow(executor, executor.Shape(op.getSrc()), groups, shape);
  return Typed(executor, Part(base, window, layout), op.getType());
}

View Transpose(Executor& executor, memref::TransposeOp op) {
  const View base = executor.ViewOf(op.getIn());
  std::vector<int64_t> order;
  Layout layout{base.layout.offset, {}};
  for (unsigned i = 0; i < op.getPermutation().getNumResults(); ++i) {
    order.push_back(op.getPermutation().getDimPosition(i));
    layout.strides.push_back(base.layout.strides[order.back()]);
  }
  return Part(base, Transposed(executor.graph(), base.window.shape, order),
              layout);
}

absl::Status RunMetadata(Executor& executor,
                         memref::ExtractStridedMetadataOp op) {
  if (!llvm::all_of(op.getBaseBuffer().getUsers(),
                    llvm::IsaPred<memref::ReinterpretCastOp>)) {
    return Unsupported(
        "its base is used other than by memref.reinterpret_cast");
  }
  const View view = executor.ViewOf(op.getSource());
  const Terms origin(ShapeOf(executor.buffers()[view.buffer].contents).size(),
                     executor.graph().Int(0));
  executor.Bind(op.getBaseBuffer(),
                View{view.buffer, Point(executor.graph(), origin),
                     DenseLayout(executor.graph(), {})});
  executor.BindIndex(op.getOffset(), view.layout.offset);
  for (auto [i, size] : llvm::enumerate(view.window.shape)) {
    executor.BindIndex(op.getSizes()[i], size);
    executor.BindIndex(op.getStrides()[i], view.layout.strides[i]);
  }
  return absl::OkStatus();
}

absl::Status RunReinterpret(Executor& executor, memref::ReinterpretCastOp op) {
  const Terms shape = executor.Indices(op.getMixedSizes());
  const Layout layout{executor.Index(op.getMixedOffsets()[0]),
                      executor.Indices(op.getMixedStrides())};
  const size_t buffer = executor.ViewOf(op.getSource()).buffer;
  executor.Require(AllNonNegative(executor.graph(), shape),
                   "its sizes are not negative");
  TP_ASSIGN_OR_RETURN(
      Window window,
      Reinterpret(executor, executor.buffers()[buffer], shape, layout));
  executor.Bind(op, Typed(executor, {buffer, window, layout}, op.getType()));
  return absl::OkStatus();
}

absl::Status RunGetGlobal(Executor& executor, memref::GetGlobalOp op) {
  auto global = mlir::SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  const mlir::ElementsAttr value = global.getConstantInitValue();
  if (!value || !op.getType().getLayout().isIdentity()) {
    return Unsupported("only a dense constant global has semantics here");
  }
  TP_ASSIGN_OR_RETURN(Term contents, ConstantOf(executor.graph(), value));
  executor.Bind(
      op, AddBuffer(executor.buffers(),
                    {.contents = contents,
                     .layout = DenseLayout(executor.graph(), ShapeOf(contents)),
                     .read_only = true}));
  return absl::OkStatus();
}

}  // namespace

void AddMemrefOps(OpTable& table) {
  table.Add(RunAlloc<memref::AllocOp>);
  table.Add(RunAlloc<memref::AllocaOp>);
  table.Add(RunDealloc);
  table.Add(Dim);
  table.Add(LoadElement);
  table.Add(RunStore);
  table.Add(RunCopy);
  table.Add(Cast);
  table.Add(RunSubview);
  table.Add(Collapse);
  table.Add(ExpandShape);
  table.Add(Transpose);
  table.Add(RunMetadata);
  table.Add(RunReinterpret);
  table.Add(RunGetGlobal);
}

}  // namespace tileproof::prover
