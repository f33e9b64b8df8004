// The tensor dialect.

#include <utility>

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/point_body.h"
#include "verify/replay/ops/slices.h"
#include "verify/replay/ops/value_ops.h"

namespace tileproof::replay {
namespace {

namespace tensor = mlir::tensor;

void CompileSplat(Compiler& compiler, tensor::SplatOp op) {
  compiler.Emit(Effect::kChecks,
                [sizes = compiler.UseSizes(op.getType(), op.getDynamicSizes()),
                 value = compiler.Use(op.getInput()),
                 result = compiler.Define(op.getResult())](Frame& frame) {
                  frame.Set(
                      result,
                      MakeTensor(frame.machine, frame.Sizes(sizes),
                                 Uniform(frame.machine, frame.scalar(value))));
                });
}

void CompileCast(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(
      Effect::kChecks,
      [in = compiler.Use(op->getOperand(0)), shape = ShapeOf(op->getResult(0)),
       result = compiler.Define(op->getResult(0))](Frame& frame) {
        frame.RequireSizes(frame.shaped(in).sizes(), shape, "its operand");
        frame[result] = frame[in];
      });
}

void CompileExtractSlice(Compiler& compiler, tensor::ExtractSliceOp op) {
  auto kind = Footprint::Kind::kPossibleRead;
  for (mlir::OpOperand& use : op->getUses()) {
    kind = std::min(kind, KindOfRead(use, op->getBlock()));
  }
  compiler.Emit(Effect::kChecks,
                [kind, slice = Slice(compiler, op, op.getDroppedDims()),
                 in = compiler.Use(op.getSource()),
                 result = compiler.Define(op.getResult())](Frame& frame) {
                  const Shaped& source = frame.shaped(in);
                  std::optional<Layout> part = slice.Of(frame, source.layout);
                  if (!part) return;
                  if (source.shared != nullptr) {
                    Touch(frame.machine, frame.op, *source.shared,
                          *slice.Of(frame, source.shared->layout), kind);
                  }
                  frame.Set(result, View(frame.machine, frame.op, source,
                                         *std::move(part)));
                });
}

// A parallel insertion has no result: it updates the loop's output in place.
template <typename Op>
void CompileInsertSlice(Compiler& compiler, Op op) {
  constexpr bool kParallel = std::is_same_v<Op, tensor::ParallelInsertSliceOp>;
  const Slot in = compiler.Use(op.getSource());
  const Slot into = compiler.Use(op.getDest());
  const Slot result = kParallel ? into : compiler.Define(op->getResult(0));
  compiler.Emit(
      Effect::kChecks,
      [=, slice = Slice(compiler, op, op.getDroppedDims())](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& source = frame.shaped(in);
        const Shaped& whole = frame.shaped(into);
        const auto part = slice.Of(frame, Layout::RowMajor(whole.sizes()));
        if (!part ||
            !frame.RequireSizes(source.sizes(), part->sizes, "its source")) {
          return;
        }
        Contents* contents = Overwrite(machine, frame.op,
                                       Flatten(machine, whole), *part, source);
        Shaped updated{Layout::RowMajor(whole.sizes()), contents};
        if (kParallel) {
          updated.shared = whole.shared;
          Touch(machine, frame.op, *whole.shared, *part,
                Footprint::Kind::kWrite);
        }
        frame.Set(result, machine.NewShaped(std::move(updated)));
      });
}

void CompileInsert(Compiler& compiler, tensor::InsertOp op) {
  compiler.Emit(
      Effect::kChecks,
      [value = compiler.Use(op.getScalar()), into = compiler.Use(op.getDest()),
       indices = compiler.Use(op.getIndices()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& whole = frame.shaped(into);
        if (auto position = frame.Address(Layout::RowMajor(whole.sizes()),
                                          frame.IndexList(indices))) {
          frame.Set(result,
                    Insert(frame.machine, frame.op, whole, {*position, {}, {}},
                           *Boxed(frame.machine, frame.scalar(value))));
        }
      });
}

void CompileGenerate(Compiler& compiler, tensor::GenerateOp op) {
  compiler.Emit(
      Effect::kChecks,
      [body = PointBody::OfIndices(compiler, op.getBody().front()),
       sizes = compiler.UseSizes(op.getType(), op.getDynamicExtents()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        const Indices shape = frame.Sizes(sizes);
        body.Check(frame, Indices(shape.size(), 0), shape);
        frame.Set(result, body.Tabulate(frame, shape));
      });
}

// The body runs only on the padding: for each dimension, the two slabs that
// lie within the source in the dimensions before it.
void CheckPadding(Frame& frame, const PointBody& body, IndexSpan low,
                  IndexSpan inner, IndexSpan sizes) {
  Indices from(sizes.size(), 0);
  Indices to(sizes);
  for (size_t d = 0; d < sizes.size(); ++d) {
    to[d] = low[d];
    body.Check(frame, from, to);
    from[d] = low[d] + inner[d];
    to[d] = sizes[d];
    body.Check(frame, from, to);
    to[d] = std::exchange(from[d], low[d]);
  }
}

void CompilePad(Compiler& compiler, tensor::PadOp op) {
  compiler.Emit(
      Effect::kChecks,
      [body = PointBody::OfIndices(compiler, op.getRegion().front()),
       in = compiler.Use(op.getSource()), shape = ShapeOf(op),
       lows = compiler.UseMixed(op.getMixedLowPad()),
       highs = compiler.UseMixed(op.getMixedHighPad()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& source = frame.shaped(in);
        Indices low;
        Indices sizes;
        bool is_negative = false;
        for (auto [before, size, after] :
             llvm::zip(lows, source.sizes(), highs)) {
          low.push_back(frame.Pinned(before));
          const int64_t high = frame.Pinned(after);
          if (std::min(low.back(), high) < -kMaxExtent ||
              std::max(low.back(), high) > kMaxExtent) {
            return frame.GiveUp("its padding is too large");
          }
          is_negative |= std::min(low.back(), high) < 0;
          sizes.push_back(low.back() + size + high);
        }
        if (is_negative)
          frame.machine.Doubt(frame.op, "its padding is negative");
        if (llvm::any_of(sizes, [](int64_t size) { return size < 0; })) {
          frame.Undefined("it has a negative size");
        }
        if (!frame.RequireAddressable(sizes) ||
            !frame.RequireSizes(sizes, shape, "its result")) {
          return;
        }
        // MLIR then says no more than what the sizes are.
        if (is_negative) {
          return frame.Set(result,
                           MakeTensor(frame.machine, sizes,
                                      Uniform(frame.machine, Scalar::Open())));
        }
        CheckPadding(frame, body, low, source.sizes(), sizes);
        const Shaped* padding = body.Tabulate(frame, sizes);
        Layout region = padding->layout;
        region.offset = region.Address(low);
        region.sizes = source.layout.sizes;
        frame.Set(result,
                  Insert(frame.machine, frame.op, *padding, region, source));
      });
}

void CompileConcat(Compiler& compiler, tensor::ConcatOp op) {
  compiler.Emit(Effect::kChecks, [in = compiler.Use(op.getInputs()),
                                  axis = op.getDim(), shape = ShapeOf(op),
                                  result = compiler.Define(op.getResult())](
                                     Frame& frame) {
    Machine& machine = frame.machine;
    Indices sizes(frame.shaped(in[0]).sizes());
    sizes[axis] = 0;
    for (Slot part : in) sizes[axis] += frame.shaped(part).sizes()[axis];
    if (!frame.RequireAddressable(sizes) ||
        !frame.RequireSizes(sizes, shape, "its result")) {
      return;
    }
    Layout region = Layout::RowMajor(sizes);
    Contents* contents = Uninitialized(machine, frame.op);
    for (Slot slot : in) {
      const Shaped& part = frame.shaped(slot);
      region.sizes[axis] = part.sizes()[axis];
      frame.RequireSizes(part.sizes(), region.sizes, "an operand");
      contents = Overwrite(machine, frame.op, contents, region, part);
      region.offset += region.sizes[axis] * region.strides[axis];
    }
    frame.Set(result, MakeTensor(machine, sizes, contents));
  });
}

const Shaped* ExtentTensor(Frame& frame, IndexSpan sizes) {
  return Generate(frame.machine, frame.op, {std::ssize(sizes)},
                  [sizes = Indices(sizes)](IndexSpan index) {
                    return Scalar::Integer(sizes[index[0]]);
                  });
}

void CompileShapeOf(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kNone, [in = compiler.Use(op->getOperand(0)),
                                result = compiler.Define(op->getResult(0))](
                                   Frame& frame) {
    frame.Set(result, ExtentTensor(frame, frame.shaped(in).sizes()));
  });
}

void CompileConstantShape(Compiler& compiler, mlir::Operation* op) {
  const auto sizes = op->getAttrOfType<mlir::DenseIntElementsAttr>("shape");
  compiler.Emit(Effect::kNone,
                [sizes = Indices(sizes.getValues<int64_t>()),
                 result = compiler.Define(op->getResult(0))](Frame& frame) {
                  frame.Set(result, ExtentTensor(frame, sizes));
                });
}

}  // namespace

void AddTensorOps(OpTable& table) {
  table.Add(+[](Compiler& compiler, tensor::EmptyOp op) {
    EmitUninitialized(compiler, op, op.getDynamicSizes());
  });
  table.Add(CompileSplat);
  table.Add("tensor.cast", CompileCast);
  table.Add("shape.to_extent_tensor", CompileCast);
  table.Add("shape.shape_of", CompileShapeOf);
  table.Add("shape.const_shape", CompileConstantShape);
  table.Add(CompileExtractSlice);
  table.Add(CompileInsertSlice<tensor::InsertSliceOp>);
  table.Add(CompileInsertSlice<tensor::ParallelInsertSliceOp>);
  table.Add(CompileInsert);
  table.Add(CompileGenerate);
  table.Add(CompilePad);
  table.Add(CompileConcat);
  table.Add("tensor.dim", CompileDim);
  table.Add("tensor.rank", CompileRank);
  table.Add("tensor.extract", CompileElementRead);
  table.Add("tensor.reshape", CompileReshape);
  table.Add(+[](Compiler& compiler, tensor::ExpandShapeOp op) {
    CompileExpand(compiler, op, op.getReassociationIndices(),
                  op.getOutputShape(), op.getStaticOutputShape());
  });
  table.Add(+[](Compiler& compiler, tensor::CollapseShapeOp op) {
    CompileCollapse(compiler, op, op.getReassociationIndices());
  });
}

}  // namespace tileproof::replay
