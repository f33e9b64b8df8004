// The memref dialect.

#include "verify/replay/ops/memref_ops.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ir/subview.h"
#include "ir/symbol_cache.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/overlap.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/control.h"
#include "verify/replay/ops/memref_elements.h"
#include "verify/replay/ops/slices.h"
#include "verify/replay/ops/value_ops.h"

namespace tileproof::replay {
namespace {

namespace memref = mlir::memref;
using mlir::ShapedType;

template <typename Op>
void CompileAlloc(Compiler& compiler, Op op) {
  if (!op.getSymbolOperands().empty()) return compiler.Refuse();
  constexpr auto kOwner = std::is_same_v<Op, memref::AllocOp>
                              ? Buffer::Owner::kHeap
                              : Buffer::Owner::kStack;
  compiler.Emit(
      Effect::kChecks,
      [type = op.getType(), vector = VectorElementOf(op.getType()),
       sizes = compiler.UseSizes(op.getType(), op.getDynamicSizes()),
       divides_by_zero =
           kOwner == Buffer::Owner::kHeap && op.getAlignment() == 0U,
       result = compiler.Define(op.getResult())](Frame& frame) {
        if (divides_by_zero) frame.Undefined("its alignment is 0");
        Machine& machine = frame.machine;
        const Layout layout = ChooseLayout(type, frame.Sizes(sizes));
        Buffer* buffer =
            machine.NewBuffer(OverScalars(frame, layout, vector),
                              Uninitialized(machine, frame.op), kOwner);
        frame.Set(result, machine.NewShaped({layout, nullptr, buffer}));
      });
}

void CompileDealloc(Compiler& compiler, memref::DeallocOp op) {
  compiler.Emit(Effect::kWrites,
                [in = compiler.Use(op.getMemref())](Frame& frame) {
                  Free(frame.machine, frame.op, frame.shaped(in));
                });
}

memref::GlobalOp GlobalOf(memref::GetGlobalOp op) {
  return SymbolCache::Find<memref::GlobalOp>(op, op.getNameAttr());
}

// What the first call finds: the initial value, or for a global that is defined
// elsewhere, one that it may have.
ContentsMaker FirstContents(Compiler& compiler, memref::GetGlobalOp op) {
  memref::GlobalOp global = GlobalOf(op);
  if (!global.isExternal() && !global.isUninitialized()) {
    return CompileElements(compiler, op, global.getInitialValueAttr());
  }
  const ElementType type = TypeOf(op);
  const Scalar value = global.isUninitialized() ? Scalar::Open()
                       : type.is_float()        ? Scalar::Real(1)
                                                : Scalar::Integer(type.Wrap(1));
  return [=](Machine& machine) { return Uniform(machine, value); };
}

void CompileGetGlobal(Compiler& compiler, memref::GetGlobalOp op) {
  memref::GlobalOp global = GlobalOf(op);
  if (!global.getConstant() && op->getParentOfType<mlir::func::FuncOp>() ==
                                   compiler.program().function) {
    return;  // CompileGlobals has made it.
  }
  if (global.isUninitialized() || !global.getConstantInitValue() ||
      !op.getType().getLayout().isIdentity()) {
    return compiler.Refuse();
  }
  compiler.Emit(
      Effect::kNone,
      [make = CompileElements(compiler, op, global.getConstantInitValue()),
       layout = Layout::RowMajor(ShapeOf(op)),
       result = compiler.Define(op.getResult())](Frame& frame) {
        frame.Set(result, Allocate(frame.machine, layout, make(frame.machine),
                                   Buffer::Owner::kConstant));
      });
}

void CompileLoad(Compiler& compiler, memref::LoadOp op) {
  EmitLoad(compiler, op.getMemref(), IndexIn(compiler, op.getIndices()),
           op.getResult());
}

void CompileStore(Compiler& compiler, memref::StoreOp op) {
  EmitStore(compiler, op.getMemref(), IndexIn(compiler, op.getIndices()),
            op.getValue());
}

// The same scalars in the same order. It may be freed if its operand may.
void CompileTypeCast(Compiler& compiler, mlir::vector::TypeCastOp op) {
  compiler.Emit(Effect::kChecks,
                [in = compiler.Use(op.getMemref()),
                 layout = Layout::RowMajor(ShapeOf(op)),
                 result = compiler.Define(op.getResult())](Frame& frame) {
                  Shaped cast = frame.shaped(in);
                  if (cast.layout.offset != 0)
                    frame.GiveUp("its operand has a shift");
                  cast.layout = layout;
                  frame.Set(result, frame.machine.NewShaped(std::move(cast)));
                });
}

void CompileAtomic(Compiler& compiler, memref::AtomicRMWOp op) {
  compiler.Emit(
      Effect::kWrites,
      [combine = AtomicKernel(op.getKind(), TypeOf(op)),
       value = compiler.Use(op.getValue()), base = compiler.Use(op.getMemref()),
       indices = compiler.Use(op.getIndices()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        constexpr auto kAtomic = Footprint::Kind::kAtomic;
        Machine& machine = frame.machine;
        const Shaped& view = frame.shaped(base);
        const auto address =
            frame.Address(view.layout, frame.IndexList(indices));
        if (!address) return;
        const Scalar old = Load(machine, frame.op, view, *address, kAtomic);
        Scalar next = frame.scalar(value);
        if (combine) next = Combine(machine, frame.op, combine, {old, next});
        Store(machine, frame.op, view, *address, next, kAtomic);
        frame.Set(result, old);
      });
}

void CompileCopy(Compiler& compiler, memref::CopyOp op) {
  compiler.Emit(
      Effect::kWrites,
      [in = compiler.Use(op->getOperands()),
       vector = VectorElementOf(op.getSource().getType())](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& from = OverScalars(frame, &frame.shaped(in[0]), vector);
        const Shaped& to = OverScalars(frame, &frame.shaped(in[1]), vector);
        if (machine.stopped() ||
            !frame.RequireSizes(to.sizes(), from.sizes(), "its destination")) {
          return;
        }
        if (from.buffer == to.buffer) {
          machine.Pin(to.layout.offset - from.layout.offset);
          if (from.layout != to.layout &&
              Overlap(machine, from.layout, to.layout)) {
            return frame.GiveUp("it copies between views that overlap");
          }
        }
        WriteRegion(machine, frame.op, *to.buffer, to.layout,
                    *ReadAll(machine, frame.op, from));
      });
}

// The address from which the offset of a memref's type counts. A memref.view
// moves it by its shift.
int64_t BaseOf(const Shaped& shaped) {
  for (const Shaped* view = &shaped; view->op; view = view->parent) {
    if (mlir::isa<memref::ViewOp>(view->op)) return view->layout.offset;
  }
  return 0;
}

// Emits an op that gives another view of its first operand's buffer.
void EmitView(Compiler& compiler, mlir::Operation* op,
              std::function<std::optional<Layout>(Frame&, const Shaped&)> of) {
  compiler.Emit(Effect::kChecks,
                [of = std::move(of), in = compiler.Use(op->getOperand(0)),
                 result = compiler.Define(op->getResult(0))](Frame& frame) {
                  const Shaped& source = frame.shaped(in);
                  if (auto layout = of(frame, source)) {
                    frame.Set(result, View(frame.machine, frame.op, source,
                                           *std::move(layout)));
                  }
                });
}

void CompileSubview(Compiler& compiler, memref::SubViewOp op) {
  EmitView(compiler, op,
           [slice = Slice(compiler, op, DroppedDimensions(op))](
               Frame& frame, const Shaped& whole) {
             return slice.Of(frame, whole.layout);
           });
}

void CompileReinterpret(Compiler& compiler, memref::ReinterpretCastOp op) {
  EmitView(
      compiler, op,
      [offset = compiler.UseMixed(op.getMixedOffsets()).front(),
       sizes = compiler.UseMixed(op.getMixedSizes()),
       strides = compiler.UseMixed(op.getMixedStrides()),
       type = op.getType()](Frame& frame, const Shaped& source) {
        Layout layout{frame.Index(offset), frame.Sizes(sizes),
                      frame.IndexList(strides)};
        frame.machine.Pin(layout.strides);
        double reach = std::abs(static_cast<double>(layout.offset));
        for (auto [size, stride] : llvm::zip(layout.sizes, layout.strides)) {
          reach += std::abs(static_cast<double>(stride) * (size + 1));
        }
        if (reach > kMaxExtent || !Admits(type, layout)) {
          frame.GiveUp("its layout is too large, or not that of its type");
        } else {
          layout.offset += BaseOf(source);
        }
        return layout;
      });
}

// Bytes are not modelled, so this takes only an allocation that is viewed as
// one element type and never read as bytes. Its addresses then count elements.
void CompileView(Compiler& compiler, memref::ViewOp op) {
  auto is_alike = [&](mlir::Operation* user) {
    auto view = mlir::dyn_cast<memref::ViewOp>(user);
    return view ? view.getType().getElementType() ==
                      op.getType().getElementType()
                : mlir::isa<memref::DeallocOp>(user);
  };
  if (!mlir::isa_and_present<memref::AllocOp, memref::AllocaOp>(
          op.getSource().getDefiningOp()) ||
      !llvm::all_of(op.getSource().getUsers(), is_alike) ||
      TypeOf(op).width() % 8 != 0) {
    return compiler.Refuse();
  }
  const bool is_only_view = op.getSource().getParentBlock() == op->getBlock() &&
                            llvm::count_if(op.getSource().getUsers(),
                                           llvm::IsaPred<memref::ViewOp>) == 1;
  EmitView(compiler, op,
           [is_only_view, bytes = TypeOf(op).bytes(),
            shift = compiler.Use(op.getByteShift()),
            sizes = compiler.UseSizes(op.getType(), op.getSizes())](
               Frame& frame, const Shaped& whole) -> std::optional<Layout> {
             const int64_t start = frame.Pinned(shift);
             const int64_t skew = llvm::mod(start, bytes);
             if (start < -kMaxExtent || start > kMaxExtent ||
                 (skew != 0 && !is_only_view)) {
               frame.GiveUp(
                   "its shift is too large, or splits another view's elements");
               return std::nullopt;
             }
             if (skew != 0 || start < 0) {
               frame.machine.Doubt(frame.op,
                                   "its shift is negative or not aligned");
             }
             whole.buffer->size = (whole.layout.count() - skew) / bytes;
             Layout layout = Layout::RowMajor(frame.Sizes(sizes));
             layout.offset = (start - skew) / bytes;
             return layout;
           });
}

// A pointer can only be compared with another, and not past a shift.
void CompilePointer(Compiler& compiler,
                    memref::ExtractAlignedPointerAsIndexOp op) {
  for (mlir::Operation* user : op->getUsers()) {
    auto comparison = mlir::dyn_cast<mlir::arith::CmpIOp>(user);
    if (!comparison ||
        comparison.getPredicate() > mlir::arith::CmpIPredicate::ne ||
        !llvm::all_of(user->getOperands(), [](mlir::Value operand) {
          return operand
              .getDefiningOp<memref::ExtractAlignedPointerAsIndexOp>();
        })) {
      compiler.Refuse();
    }
  }
  compiler.Emit(
      Effect::kNone, [in = compiler.Use(op.getSource()),
                      result = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& source = frame.shaped(in);
        frame.Set(result, BaseOf(source) != 0
                              ? Scalar::Open()
                              : Scalar::Integer(source.buffer->serial));
      });
}

void CompileCast(Compiler& compiler, mlir::Operation* op) {
  EmitView(
      compiler, op,
      [type = mlir::cast<mlir::MemRefType>(op->getResult(0).getType())](
          Frame& frame, const Shaped& source) {
        Layout layout = source.layout;
        layout.offset -= BaseOf(source);
        frame.RequireSizes(layout.sizes, type.getShape(), "its operand");
        if (!Admits(type, layout)) {
          frame.Undefined("its operand has other strides or another offset");
        }
        return source.layout;
      });
}

void CompileTranspose(Compiler& compiler, memref::TransposeOp op) {
  EmitView(compiler, op,
           [map = op.getPermutation()](Frame&, const Shaped& source) {
             const Layout& layout = source.layout;
             Layout permuted{layout.offset, {}, {}};
             for (int d = 0; d < layout.rank(); ++d) {
               const unsigned from = map.getDimPosition(d);
               permuted.Append(layout.sizes[from], layout.strides[from]);
             }
             return permuted;
           });
}

// An allocation is taken to be as aligned as any op says.
void CompileAssumeAlignment(Compiler& compiler, memref::AssumeAlignmentOp op) {
  EmitView(compiler, op,
           [bytes = TypeOf(op).bytes(), alignment = op.getAlignment()](
               Frame& frame, const Shaped& source) {
             const Layout& layout = source.layout;
             frame.machine.Pin(layout.offset);
             if (layout.offset * bytes % alignment != 0) {
               frame.machine.Doubt(frame.op, "its operand may not be aligned");
             }
             return layout;
           });
}

void CompileMetadata(Compiler& compiler, memref::ExtractStridedMetadataOp op) {
  compiler.Emit(Effect::kNone, [in = compiler.Use(op.getSource()),
                                out = compiler.Define(op.getResults())](
                                   Frame& frame) {
    const Shaped& source = frame.shaped(in);
    const Layout& layout = source.layout;
    const int64_t base = BaseOf(source);
    // A base that has been shifted is no longer the allocation.
    frame.Set(out[0],
              base == 0
                  ? frame.machine.NewShaped({{}, nullptr, source.buffer})
                  : View(frame.machine, frame.op, source, {base, {}, {}}));
    frame.Set(out[1], Scalar::Integer(layout.offset - base));
    for (int d = 0; d < layout.rank(); ++d) {
      frame.Set(out[2 + d], Scalar::Integer(layout.sizes[d]));
      frame.Set(out[2 + layout.rank() + d], Scalar::Integer(layout.strides[d]));
    }
  });
}

}  // namespace

void CompileGlobals(Compiler& compiler, mlir::func::FuncOp function) {
  llvm::StringMap<mlir::Value> made;
  function.walk([&](memref::GetGlobalOp op) {
    if (GlobalOf(op).getConstant()) return;
    const auto [first, is_new] = made.try_emplace(op.getName(), op);
    if (!is_new) return compiler.Alias(op, first->second);
    if (!ElementType::Of(op.getType()) || !IsAddressable(ShapeOf(op)) ||
        !op.getType().getLayout().isIdentity()) {
      return compiler.Refuse();
    }
    compiler.Emit(Effect::kNone, [make = FirstContents(compiler, op),
                                  layout = Layout::RowMajor(ShapeOf(op)),
                                  result = compiler.Define(op.getResult())](
                                     Frame& frame) {
      frame.Set(result, Allocate(frame.machine, layout, make(frame.machine),
                                 Buffer::Owner::kBorrowed));
    });
  });
}

Layout ChooseLayout(mlir::MemRefType type, IndexSpan sizes, int64_t offset,
                    int64_t gap, bool column_major) {
  if (type.getLayout().isIdentity()) return Layout::RowMajor(sizes);
  const auto [strides, declared_offset] = type.getStridesAndOffset();
  Layout layout{
      ShapedType::isDynamic(declared_offset) ? offset : declared_offset,
      Indices(sizes), Indices(IndexSpan(strides))};
  int64_t span = 1;
  auto cover = [&](int d) {
    span = std::max(span, std::abs(layout.strides[d]) * sizes[d]);
  };
  for (int d = 0; d < layout.rank(); ++d) {
    if (!ShapedType::isDynamic(strides[d])) cover(d);
  }
  for (int i = 0; i < layout.rank(); ++i) {
    const int d = column_major ? i : layout.rank() - 1 - i;
    if (!ShapedType::isDynamic(strides[d])) continue;
    layout.strides[d] = span + gap;
    cover(d);
  }
  // Negative strides count down from the offset.
  if (ShapedType::isDynamic(declared_offset) && !layout.empty()) {
    layout.offset += offset - layout.Lowest();
  }
  return layout;
}

bool Admits(mlir::MemRefType type, const Layout& layout) {
  if (layout.empty()) return true;
  if (type.getLayout().isIdentity()) {
    return layout.offset == 0 && layout.IsContiguous();
  }
  auto matches = [](int64_t declared, int64_t actual) {
    return ShapedType::isDynamic(declared) || declared == actual;
  };
  const auto [strides, offset] = type.getStridesAndOffset();
  for (int d = 0; d < layout.rank(); ++d) {
    if (layout.sizes[d] > 1 && !matches(strides[d], layout.strides[d])) {
      return false;
    }
  }
  return matches(offset, layout.offset);
}

void AddMemrefOps(OpTable& table) {
  table.Add(CompileAlloc<memref::AllocOp>);
  table.Add(CompileAlloc<memref::AllocaOp>);
  table.Add(CompileDealloc);
  table.Add(CompileGetGlobal);
  table.Add(CompileStore);
  table.Add(CompileAtomic);
  table.Add(CompileCopy);
  table.Add(CompileSubview);
  table.Add(CompileReinterpret);
  table.Add(CompileView);
  table.Add(CompilePointer);
  table.Add(CompileTranspose);
  table.Add(CompileAssumeAlignment);
  table.Add(CompileMetadata);
  table.Add("memref.cast", CompileCast);
  table.Add("memref.memory_space_cast", CompileCast);
  table.Add("memref.dim", CompileDim);
  table.Add("memref.rank", CompileRank);
  table.Add(CompileLoad);
  table.Add(CompileTypeCast);
  table.Add("memref.reshape", CompileReshape);
  table.Add(+[](Compiler& compiler, memref::ExpandShapeOp op) {
    CompileExpand(compiler, op, op.getReassociationIndices(),
                  op.getOutputShape(), op.getStaticOutputShape());
  });
  table.Add(+[](Compiler& compiler, memref::CollapseShapeOp op) {
    CompileCollapse(compiler, op, op.getReassociationIndices());
  });
}

}  // namespace tileproof::replay
