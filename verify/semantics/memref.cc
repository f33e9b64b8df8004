// The memref dialect.

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "ir/subview.h"
#include "ir/symbol_cache.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "support/status_macros.h"
#include "verify/semantics/masks.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/reinterpret.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/semantics/vector_elements.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace memref = mlir::memref;

// The type as which all users of an allocation of bytes view it, or null.
mlir::Type ViewedAs(mlir::Value allocation) {
  mlir::Type element;
  for (mlir::Operation* user : allocation.getUsers()) {
    if (mlir::isa<memref::DeallocOp>(user)) continue;
    auto view = mlir::dyn_cast<memref::ViewOp>(user);
    if (!view || (element && element != view.getType().getElementType())) {
      return {};
    }
    element = view.getType().getElementType();
  }
  const bool is_whole_bytes = element && element.isIntOrIndexOrFloat() &&
                              CheckSupported(element).ok() &&
                              SortOf(element).width >= 8 &&
                              std::has_single_bit(SortOf(element).width);
  return is_whole_bytes ? element : nullptr;
}

template <typename Op>
absl::Status RunAlloc(Executor& executor, Op op) {
  Graph& graph = executor.graph();
  if (!op.getType().getLayout().isIdentity()) {
    return Unsupported("it allocates with a layout");
  }
  // The lowering divides by it.
  executor.Require(graph.Bool(!std::is_same_v<Op, memref::AllocOp> ||
                              op.getAlignment() != 0U),
                   "its alignment is not 0");
  Term contents = Uninitialised(
      executor, mlir::cast<mlir::ShapedType>(AsScalars(op.getType())),
      op.getDynamicSizes());
  const Window declared = Whole(graph, ShapeOf(contents));
  // Nothing reads such bytes, so the buffer holds the elements instead.
  if (const mlir::Type element = ViewedAs(op)) {
    const Sort sort = SortOf(element);
    contents = Splat(graph.Poison(sort),
                     {FloorDiv(declared.shape[0], graph.Int(sort.width / 8))});
  }
  View view =
      Allocate(executor, {.contents = contents,
                          .layout = DenseLayout(graph, ShapeOf(contents)),
                          .storage = std::is_same_v<Op, memref::AllocOp>
                                         ? Buffer::Storage::kHeap
                                         : Buffer::Storage::kStack});
  view.window = declared;
  executor.Bind(op, view);
  return absl::OkStatus();
}

absl::Status RunView(Executor& executor, memref::ViewOp op) {
  Graph& graph = executor.graph();
  if (!mlir::isa_and_present<memref::AllocOp, memref::AllocaOp>(
          op.getSource().getDefiningOp()) ||
      !ViewedAs(op.getSource()) ||
      !executor.Index(op.getByteShift()).IsConstant(0)) {
    return Unsupported(
        "it has semantics here only without a shift, on an allocation that is "
        "viewed as one type");
  }
  const Terms shape = executor.facts().Simplify(
      NewShape(executor, op.getType(), op.getSizes()));
  const size_t buffer = executor.ViewOf(op.getSource()).buffer;
  const Term count = Product(graph, shape);
  // A write to it must leave the rest of the allocation alone.
  const Window front = PartAt(graph, {count}, {}, {count});
  executor.Bind(op,
                View{buffer, Compose(front, Reshaped(graph, {count}, shape)),
                     DenseLayout(graph, shape)});
  return executor.Vouch(
      LessEqual(count, ShapeOf(executor.buffers()[buffer].contents)[0]),
      "it lies within its allocation");
}

absl::Status RunDealloc(Executor& executor, memref::DeallocOp op) {
  return Free(executor, executor.ViewOf(op.getMemref()),
              executor.graph().Bool(true));
}

absl::Status RunAllocaScope(Executor& executor, memref::AllocaScopeOp op) {
  const size_t older_buffers = executor.buffers().size();
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      executor.RunBlock(op.getBodyRegion().front(), {}));
  ReleaseStack(executor, older_buffers);
  executor.Bind(op.getResults(), std::move(results));
  return absl::OkStatus();
}

// Two buffers' addresses may or may not be equal, but allocations that live
// together differ. Until one is freed, all do, and their numbers can serve.
Term AddressOf(Executor& executor, size_t number) {
  const Buffer& buffer = executor.buffers()[number];
  const bool is_apart =
      buffer.storage != Buffer::Storage::kOutside && !buffer.read_only &&
      llvm::none_of(executor.buffers().all(), std::mem_fn(&Buffer::freed)) &&
      executor.facts().Implies(
          AllPositive(executor.graph(), ShapeOf(buffer.contents)));
  return is_apart ? executor.graph().Int(number) : buffer.address;
}

absl::Status RunPointer(Executor& executor,
                        memref::ExtractAlignedPointerAsIndexOp op) {
  for (mlir::Operation* user : op->getUsers()) {
    auto comparison = mlir::dyn_cast<mlir::arith::CmpIOp>(user);
    if (!comparison ||
        (comparison.getPredicate() != mlir::arith::CmpIPredicate::eq &&
         comparison.getPredicate() != mlir::arith::CmpIPredicate::ne) ||
        !llvm::all_of(user->getOperands(), [](mlir::Value side) {
          return side.getDefiningOp<memref::ExtractAlignedPointerAsIndexOp>();
        })) {
      return Unsupported("it is used other than to test two for equality");
    }
  }
  executor.BindIndex(
      op, AddressOf(executor, executor.ViewOf(op.getSource()).buffer));
  return absl::OkStatus();
}

Term Rank(Executor& executor, memref::RankOp op) {
  return executor.graph().Constant(Sort::Index(),
                                   executor.Shape(op.getMemref()).size());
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
               executor.Indices(op.getIndices()), op.getValue());
}

// The same scalars, with the line between memref and vector drawn elsewhere.
View TypeCast(Executor& executor, mlir::vector::TypeCastOp op) {
  return executor.ViewOf(op.getMemref());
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

template <typename Op>
View Cast(Executor& executor, Op op) {
  return Typed(executor, executor.ViewOf(op.getSource()),
               mlir::cast<mlir::MemRefType>(op.getType()));
}

View Part(const View& base, const Window& window, Layout layout) {
  return {base.buffer, Compose(base.window, window), std::move(layout)};
}

View Subview(Executor& executor, memref::SubViewOp op) {
  const View base = executor.ViewOf(op.getSource());
  const Terms shape = executor.Shape(op.getSource());
  const size_t rank = op.getSourceType().getRank();
  Slice slice =
      SliceOf(executor, op, DroppedDimensions(op), TermSpan(shape).first(rank));
  // An element that is a vector stays whole.
  slice.offsets.resize(shape.size(), executor.graph().Int(0));
  llvm::append_range(slice.sizes, TermSpan(shape).subspan(rank));
  slice.strides.resize(shape.size(), executor.graph().Int(1));
  slice.dropped.resize(shape.size(), false);
  Layout layout{base.layout.offset, {}};
  for (size_t i = 0; i < slice.sizes.size(); ++i) {
    const Term stride = base.layout.strides[i];
    layout.offset = layout.offset + slice.offsets[i] * stride;
    if (!slice.dropped[i]) layout.strides.push_back(slice.strides[i] * stride);
  }
  return Part(base, Sliced(executor.graph(), slice), layout);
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
  Graph& graph = executor.graph();
  const View view = executor.ViewOf(op.getSource());
  const Buffer& buffer = executor.buffers()[view.buffer];
  Window origin =
      Point(graph, Terms(ShapeOf(buffer.contents).size(), graph.Int(0)));
  // Any other user may reach the element at address 0, if there is one.
  origin.may_stray =
      !llvm::all_of(op.getBaseBuffer().getUsers(),
                    llvm::IsaPred<memref::ReinterpretCastOp, memref::DeallocOp,
                                  memref::ExtractAlignedPointerAsIndexOp,
                                  mlir::bufferization::DeallocOp>);
  if (origin.may_stray) {
    TP_RETURN_IF_ERROR(executor.Vouch(IsZero(buffer.layout.offset),
                                      "its base is its first element"));
  }
  executor.Bind(op.getBaseBuffer(),
                View{view.buffer, origin, DenseLayout(graph, {}),
                     /*is_allocation=*/true});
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
  // Upstream spells the base of extract_strided_metadata so.
  const bool is_base = shape.empty() && op.getStaticOffsets()[0] == 0;
  executor.Bind(
      op, Typed(executor, {buffer, window, layout, is_base}, op.getType()));
  return absl::OkStatus();
}

// Both types have the identity layout.
View Reshape(Executor& executor, memref::ReshapeOp op) {
  Graph& graph = executor.graph();
  const Terms base_shape = executor.Shape(op.getSource());
  Terms shape;
  for (int64_t i = 0; i < mlir::cast<mlir::MemRefType>(op.getType()).getRank();
       ++i) {
    shape.push_back(executor.Integer(
        Load(executor, executor.ViewOf(op.getShape()), {graph.Int(i)})));
  }
  RequireShape(executor, shape, op.getType());
  executor.Require(
      And(AllNonNegative(graph, shape),
          Equal(Product(graph, shape), Product(graph, base_shape))),
      "its sizes multiply to the operand's");
  return Part(executor.ViewOf(op.getSource()),
              Reshaped(graph, base_shape, shape), DenseLayout(graph, shape));
}

// Elements are aligned to their size. Of the rest of an address nothing is
// known, but that both programs get the same arguments.
View AssumeAlignment(Executor& executor, memref::AssumeAlignmentOp op) {
  Graph& graph = executor.graph();
  const View view = executor.ViewOf(op.getMemref());
  const Buffer& buffer = executor.buffers()[view.buffer];
  const uint64_t bytes = std::bit_ceil((buffer.contents.sort().width + 7U) / 8);
  auto allocation = op.getMemref().getDefiningOp<memref::AllocOp>();
  if (allocation && allocation.getAlignment() >= op.getAlignment()) return view;
  const Term start = buffer.argument
                         ? AsInt(Read(Input(graph, Sort::Index(),
                                            -1 - graph.NameNumber("addresses")),
                                      {graph.Int(*buffer.argument)}))
                         : graph.Variable();
  executor.Demand(
      IsZero(Mod((start + view.layout.offset) * static_cast<int64_t>(bytes),
                 graph.Int(op.getAlignment()))),
      "its operand is aligned");
  return view;
}

// Its order among parallel iterations is open, so it counts as a race there.
absl::Status RunAtomic(Executor& executor, memref::AtomicRMWOp op) {
  auto function = mlir::dyn_cast<mlir::func::FuncOp>(op->getParentOp());
  for (mlir::Operation* around = op->getParentOp();
       mlir::isa<mlir::scf::ForOp, mlir::scf::WhileOp, mlir::scf::IfOp,
                 mlir::affine::AffineForOp>(around);) {
    function =
        mlir::dyn_cast<mlir::func::FuncOp>(around = around->getParentOp());
  }
  if (!op->use_empty() &&
      !(function && function.symbolKnownUseEmpty(function->getParentOp()))) {
    return Unsupported(
        "its result may depend on the order of parallel iterations");
  }
  const View view = executor.ViewOf(op.getMemref());
  const Terms index = executor.Indices(mlir::ValueRange(op.getIndices()));
  const Term old = Load(executor, view, index),
             operand = executor.TermOf(op.getValue());
  executor.Bind(op, old);
  if (op.getKind() == mlir::arith::AtomicRMWKind::assign)
    return Store(executor, view, index, operand);
  if (CombinerOf(op.getKind()) == ScalarOp::kOpaque)
    return Unsupported("its kind has no semantics here");
  return Store(executor, view, index,
               Compute({CombinerOf(op.getKind())}, {old, operand}));
}

absl::Status RunGetGlobal(Executor& executor, memref::GetGlobalOp op) {
  auto global = SymbolCache::Find<memref::GlobalOp>(op, op.getNameAttr());
  const std::string identity = GlobalIdentity(global);
  for (auto [i, buffer] : llvm::enumerate(executor.buffers().all())) {
    // The caller's buffers come first.
    if (identity.empty() || !buffer.IsCallers()) break;
    if (buffer.global != identity) continue;
    executor.Bind(op, WholeOf(i, buffer));
    return absl::OkStatus();
  }
  // Upstream's getConstantInitValue takes `uninitialized` for elements.
  const auto value = mlir::dyn_cast_if_present<mlir::ElementsAttr>(
      global.getInitialValueAttr());
  if (!global.getConstant() || !value ||
      !op.getType().getLayout().isIdentity()) {
    return Unsupported("this kind of global has no semantics here");
  }
  TP_ASSIGN_OR_RETURN(Term contents, ConstantOf(executor.graph(), value));
  executor.Bind(
      op, Allocate(executor,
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
  table.Add(RunView);
  table.Add(RunAllocaScope);
  table.Add(RunPointer);
  table.Add(Rank);
  table.Add(TypeCast);
  table.Add(Cast<memref::CastOp>);
  table.Add(Cast<memref::MemorySpaceCastOp>);
  table.Add(Subview);
  table.Add(Collapse);
  table.Add(ExpandShape);
  table.Add(Transpose);
  table.Add(RunMetadata);
  table.Add(RunReinterpret);
  table.Add(Reshape);
  table.Add(AssumeAlignment);
  table.Add(RunAtomic);
  table.Add(RunGetGlobal);
}

}  // namespace tileproof::prover
