// IREE's ops, in a function whose dispatch tensors and bindings are memrefs.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/iree/ops.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/slices.h"

namespace tileproof::replay {
namespace {

void CompileHint(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kNone,
                [in = compiler.Use(op->getOperands()),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  frame.Set(out, frame.Get(in));
                });
}

// A value close to `value` that meets the bounds, which is itself if it does.
uint64_t Nearby(uint64_t value, const iree::UnsignedBounds& bounds) {
  value = std::max(bounds.least, std::min(value, bounds.greatest));
  if (bounds.divisor == 0) return 0;
  const uint64_t below = value - value % bounds.divisor;
  return below == value || bounds.greatest - below < bounds.divisor
             ? below
             : below + bounds.divisor;
}

bool Meets(uint64_t value, const iree::UnsignedBounds& bounds) {
  return value >= bounds.least && value <= bounds.greatest &&
         (bounds.divisor == 0 ? value : value % bounds.divisor) == 0;
}

void CompileAssume(Compiler& compiler, iree::AssumeIntOp op) {
  compiler.Emit(
      Effect::kChecks,
      [rows = op.Rows(), types = llvm::map_to_vector(op.getInputs(), TypeOf),
       in = compiler.Use(op.getInputs())](Frame& frame) {
        std::vector<uint64_t> values;
        for (auto [slot, type] : llvm::zip(in, types)) {
          values.push_back(type.Unsigned(frame.Pinned(slot)));
        }
        auto first_broken = [&](const auto& row) {
          size_t i = 0;
          while (i < row.size() && Meets(values[i], row[i])) ++i;
          return i;
        };
        if (llvm::any_of(rows, [&](const auto& row) {
              return first_broken(row) == values.size();
            })) {
          return;
        }
        const size_t i = first_broken(rows[0]);
        frame.machine.Undefined(
            frame.op,
            absl::StrCat("its operand ", i, " is ", values[i],
                         ", against what it assumes"),
            Shortfall{.have = types[i].Wrap(values[i]),
                      .want = types[i].Wrap(Nearby(values[i], rows[0][i])),
                      .check = static_cast<int>(i)});
      });
  CompileHint(compiler, op);
}

void CompileOrdinal(Compiler& compiler, iree::WorkloadOrdinalOp op) {
  compiler.Emit(Effect::kChecks,
                [in = compiler.Use(op->getOperands()),
                 ordinal = static_cast<int>(op.getOrdinal()),
                 out = compiler.Define(op.getResult())](Frame& frame) {
                  frame[out] = frame[in.front()];
                  if (in.size() == 1) return;
                  frame.RequireSize(frame.Pinned(in[1]), frame.Pinned(in[0]),
                                    "the workload", ordinal);
                });
}

// Checks that `shaped` has the sizes that an op declares for it.
void EmitSizeCheck(Compiler& compiler, mlir::Value shaped, mlir::Type declared,
                   mlir::ValueRange dims) {
  compiler.Emit(Effect::kChecks,
                [in = compiler.Use(shaped),
                 sizes = compiler.UseSizes(iree::ShapedTypeOf(declared), dims)](
                    Frame& frame) {
                  frame.RequireSizes(frame.shaped(in).sizes(),
                                     frame.Sizes(sizes), "its operand");
                });
}

template <typename Op>
void CompileTie(Compiler& compiler, Op op) {
  EmitSizeCheck(compiler, op.getSource(), op.getType(), op.getDims());
  compiler.Emit(Effect::kNone, [in = compiler.Use(op.getSource()),
                                out = compiler.Define(op.getResult())](
                                   Frame& frame) { frame[out] = frame[in]; });
}

void CompileTensorReshape(Compiler& compiler, iree::TensorReshapeOp op) {
  EmitSizeCheck(compiler, op.getSource(), op.getSource().getType(),
                op.getSourceDims());
  compiler.Emit(
      Effect::kChecks, [in = compiler.Use(op.getSource()),
                        slots = compiler.UseSizes(op.getType(), op.getDims()),
                        out = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& source = frame.shaped(in);
        const Indices sizes = frame.Sizes(slots);
        if (frame.RequireSize(ElementCount(sizes), source.layout.count(),
                              "its flattened result", 0)) {
          frame.Set(out, Reshape(frame.machine, frame.op, source, sizes));
        }
      });
}

// None if it is out of bounds.
std::optional<Layout> Box(Frame& frame, const Layout& whole, IndexSpan offsets,
                          IndexSpan sizes) {
  Layout part{whole.offset, Indices(sizes), whole.strides};
  if (part.empty()) return part;
  for (int d = 0; d < whole.rank(); ++d) {
    if (!frame.RequireInBounds(offsets[d], offsets[d], whole.sizes[d], d) ||
        !frame.RequireInBounds(offsets[d], offsets[d] + sizes[d] - 1,
                               whole.sizes[d], d)) {
      return std::nullopt;
    }
  }
  part.offset = whole.Address(offsets);
  return part;
}

void CompileTensorSlice(Compiler& compiler, iree::TensorSliceOp op) {
  EmitSizeCheck(compiler, op.getSource(), op.getSource().getType(),
                op.getSourceDims());
  compiler.Emit(
      Effect::kChecks, [in = compiler.Use(op.getSource()),
                        offsets = compiler.Use(op.getOffsets()),
                        sizes = compiler.Use(op.getSizes()),
                        out = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& whole = frame.shaped(in);
        if (auto part = Box(frame, whole.layout, frame.IndexList(offsets),
                            frame.Sizes(sizes))) {
          frame.Set(out, View(frame.machine, frame.op, whole, *part));
        }
      });
  EmitSizeCheck(compiler, op.getResult(), op.getType(), op.getDims());
}

void CompileTensorUpdate(Compiler& compiler, iree::TensorUpdateOp op) {
  EmitSizeCheck(compiler, op.getPart(), op.getPart().getType(),
                op.getPartDims());
  EmitSizeCheck(compiler, op.getTarget(), op.getType(), op.getDims());
  compiler.Emit(
      Effect::kChecks,
      [in = compiler.Use(op.getPart()), target = compiler.Use(op.getTarget()),
       offsets = compiler.Use(op.getOffsets()),
       out = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& part = frame.shaped(in);
        const Shaped& whole = frame.shaped(target);
        if (auto region = Box(frame, Layout::RowMajor(whole.sizes()),
                              frame.IndexList(offsets), part.sizes())) {
          frame.Set(out, Insert(frame.machine, frame.op, whole, *region, part));
        }
      });
}

void CompileSubspan(Compiler& compiler, iree::BindingSubspanOp op) {
  compiler.Emit(
      Effect::kChecks, [in = compiler.Use(op.getBinding()),
                        slots = compiler.UseSizes(
                            iree::ShapedTypeOf(op.getType()), op.getDims()),
                        out = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& binding = frame.shaped(in);
        const Layout layout = Layout::RowMajor(frame.Sizes(slots));
        // A binding may hold more than the source shows of it.
        if (layout.count() > binding.layout.count()) {
          return frame.GiveUp("it spans more than the source does");
        }
        frame.Set(out, View(frame.machine, frame.op, binding, layout));
      });
}

void Load(Frame& frame, const Shaped& memory, IndexSpan shape, Slot out) {
  if (frame.RequireSizes(memory.sizes(), shape, "its result")) {
    frame.Set(out, ReadAll(frame.machine, frame.op, memory));
  }
}

void Store(Frame& frame, const Shaped& tensor, Buffer& buffer,
           const Layout& region) {
  if (frame.RequireSizes(tensor.sizes(), region.sizes, "what it stores")) {
    WriteRegion(frame.machine, frame.op, buffer, region, tensor);
  }
}

void CompileLoad(Compiler& compiler, iree::DispatchLoadOp op) {
  EmitSizeCheck(compiler, op.getMemory(), op.getMemory().getType(),
                op.getDims());
  compiler.Emit(Effect::kChecks,
                [slice = Slice(compiler, op, op.getDroppedDims()),
                 shape = ShapeOf(op), in = compiler.Use(op.getMemory()),
                 out = compiler.Define(op.getResult())](Frame& frame) {
                  const Shaped& memory = frame.shaped(in);
                  if (auto part = slice.Of(frame, memory.layout)) {
                    Load(frame, *View(frame.machine, frame.op, memory, *part),
                         shape, out);
                  }
                });
}

void CompileStore(Compiler& compiler, iree::DispatchStoreOp op) {
  EmitSizeCheck(compiler, op.getMemory(), op.getMemory().getType(),
                op.getDims());
  compiler.Emit(Effect::kWrites,
                [slice = Slice(compiler, op, op.getDroppedDims()),
                 value = compiler.Use(op.getValue()),
                 in = compiler.Use(op.getMemory())](Frame& frame) {
                  const Shaped& memory = frame.shaped(in);
                  if (auto part = slice.Of(frame, memory.layout)) {
                    Store(frame, frame.shaped(value), *memory.buffer, *part);
                  }
                });
}

void CompileLoadFromBuffer(Compiler& compiler, iree::LoadFromBufferOp op) {
  compiler.Emit(Effect::kChecks,
                [shape = ShapeOf(op), in = compiler.Use(op.getBuffer()),
                 out = compiler.Define(op.getResult())](Frame& frame) {
                  Load(frame, frame.shaped(in), shape, out);
                });
}

void CompileStoreToBuffer(Compiler& compiler, iree::StoreToBufferOp op) {
  compiler.Emit(
      Effect::kWrites, [in = compiler.Use(op->getOperands())](Frame& frame) {
        const Shaped& memory = frame.shaped(in[1]);
        Store(frame, frame.shaped(in[0]), *memory.buffer, memory.layout);
      });
}

}  // namespace

void AddIreeOps(OpTable& table) {
  table.Add(iree::OptimizationBarrierOp::getOperationName(), CompileHint);
  table.Add(iree::ToLayoutOp::getOperationName(), CompileHint);
  table.Add(CompileAssume);
  table.Add(CompileOrdinal);
  table.Add(CompileTie<iree::TieShapeOp>);
  table.Add(CompileTie<iree::TensorImportOp>);
  table.Add(CompileTie<iree::TensorExportOp>);
  table.Add(CompileTensorReshape);
  table.Add(CompileTensorSlice);
  table.Add(CompileTensorUpdate);
  table.Add(CompileSubspan);
  table.Add(CompileLoad);
  table.Add(CompileStore);
  table.Add(CompileLoadFromBuffer);
  table.Add(CompileStoreToBuffer);
}

}  // namespace tileproof::replay
