#include "verify/replay/ops/slices.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

bool IsModest(__int128 value) {
  return value > -kMaxExtent && value < kMaxExtent;
}

// The layout with each group of dimensions as one, if their strides allow it.
std::optional<Layout> Collapse(const Layout& layout, const Groups& groups) {
  Layout collapsed{layout.offset, {}, {}};
  for (const auto& group : groups) {
    int64_t size = 1;
    int64_t stride = layout.strides[group.back()];
    for (int64_t d : llvm::reverse(group)) {
      if (layout.sizes[d] == 1) continue;
      if (size == 1) stride = layout.strides[d];
      if (layout.strides[d] != size * stride && !layout.empty()) {
        return std::nullopt;
      }
      size *= layout.sizes[d];
    }
    collapsed.Append(size, stride);
  }
  return collapsed;
}

}  // namespace

Slice::Slice(Compiler& compiler, mlir::OffsetSizeAndStrideOpInterface op,
             llvm::SmallBitVector dropped)
    : offsets_(compiler.UseMixed(op.getMixedOffsets())),
      sizes_(compiler.UseMixed(op.getMixedSizes())),
      strides_(compiler.UseMixed(op.getMixedStrides())),
      dropped_(std::move(dropped)) {}

std::optional<Layout> Slice::Of(Frame& frame, const Layout& whole) const {
  const Indices sizes = frame.Sizes(sizes_);
  const bool empty = llvm::is_contained(sizes, 0);
  Layout part{whole.offset, {}, {}};
  for (int d = 0; d < whole.rank() && !frame.machine.stopped(); ++d) {
    const __int128 first = frame.Index(offsets_[d]);
    const __int128 step = frame.Pinned(strides_[d]);
    const __int128 last = first + std::max<int64_t>(sizes[d] - 1, 0) * step;
    if (!IsModest(last) || !IsModest(first * whole.strides[d]) ||
        !IsModest(step * whole.strides[d]) || !IsModest(first)) {
      frame.GiveUp("its index arithmetic overflows");
      break;
    }
    const auto lowest = static_cast<int64_t>(std::min(first, last));
    const auto highest = static_cast<int64_t>(std::max(first, last));
    if (!empty) {
      frame.RequireInBounds(lowest, highest, whole.sizes[d], d);
    } else if (lowest < 0 || (sizes[d] > 0 && highest >= whole.sizes[d])) {
      frame.machine.Doubt(frame.op, "an empty slice is out of bounds");
    }
    part.offset += static_cast<int64_t>(first) * whole.strides[d];
    if (!dropped_[d]) {
      part.Append(sizes[d], static_cast<int64_t>(step) * whole.strides[d]);
    }
  }
  if (frame.machine.stopped()) return std::nullopt;
  return part;
}

Footprint::Kind KindOfRead(mlir::OpOperand& use, mlir::Block* block) {
  auto user = mlir::dyn_cast<mlir::linalg::LinalgOp>(use.getOwner());
  const bool reads_all =
      user && user->getBlock() == block && !user->use_empty() &&
      user.payloadUsesValueFromOperand(&use) &&
      user.getMatchingIndexingMap(&use).isProjectedPermutation() &&
      (user.getMatchingIndexingMap(&use).isPermutation() ||
       user.isDpsInit(&use));
  return reads_all ? Footprint::Kind::kRead : Footprint::Kind::kPossibleRead;
}

void CompileDim(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kChecks, [in = compiler.Use(op->getOperands()),
                                  result = compiler.Define(op->getResult(0))](
                                     Frame& frame) {
    const IndexSpan sizes = frame.shaped(in[0]).sizes();
    const int64_t d = frame.Pinned(in[1]);
    if (d < 0 || d >= std::ssize(sizes)) {
      return frame.Undefined(absl::StrCat("there is no dimension ", d));
    }
    frame.Set(result, Scalar::Integer(sizes[d]));
  });
}

void CompileRank(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kNone,
                [rank = std::ssize(ShapeOf(op->getOperand(0))),
                 result = compiler.Define(op->getResult(0))](Frame& frame) {
                  frame.Set(result, Scalar::Integer(rank));
                });
}

void CompileElementRead(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kChecks,
                [base = compiler.Use(op->getOperand(0)),
                 indices = compiler.Use(op->getOperands().drop_front()),
                 result = compiler.Define(op->getResult(0))](Frame& frame) {
                  const Shaped& shaped = frame.shaped(base);
                  const Indices index = frame.IndexList(indices);
                  const auto address = frame.Address(shaped.layout, index);
                  if (!address) return;
                  if (shaped.shared != nullptr) {
                    Touch(frame.machine, frame.op, *shaped.shared,
                          {shaped.shared->layout.Address(index), {}, {}},
                          Footprint::Kind::kRead);
                  }
                  frame.Set(result,
                            Load(frame.machine, frame.op, shaped, *address));
                });
}

void CompileReshape(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(
      Effect::kChecks,
      [in = compiler.Use(op->getOperands()), shape = ShapeOf(op->getResult(0)),
       result = compiler.Define(op->getResult(0))](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& source = frame.shaped(in[0]);
        const Shaped& list = frame.shaped(in[1]);
        Indices sizes;
        for (int64_t d = 0; d < std::ssize(shape); ++d) {
          sizes.push_back(frame.Index(
              Load(machine, frame.op, list, list.layout.Address(d))));
          if (sizes.back() < 0) frame.Undefined("it has a negative size");
        }
        if (frame.RequireAddressable(sizes) &&
            frame.RequireSizes(sizes, shape, "its result") &&
            frame.RequireSize(ElementCount(sizes), source.layout.count(),
                              "its flattened result", 0)) {
          frame.Set(result, Reshape(machine, frame.op, source, sizes));
        }
      });
}

void CompileExpand(Compiler& compiler, mlir::Operation* op,
                   const Groups& groups, mlir::ValueRange dynamic_sizes,
                   IndexSpan static_sizes) {
  compiler.Emit(
      Effect::kChecks,
      [=, in = compiler.Use(op->getOperand(0)),
       shape = ShapeOf(op->getResult(0)),
       sizes = compiler.UseMixed(
           mlir::getMixedValues(static_sizes, dynamic_sizes, op->getContext())),
       result = compiler.Define(op->getResult(0))](Frame& frame) {
        const Shaped& source = frame.shaped(in);
        Layout layout{source.layout.offset, frame.Sizes(sizes),
                      Indices(sizes.size(), 1)};
        if (!frame.RequireSizes(layout.sizes, shape, "its result")) return;
        for (auto [from, group] : llvm::enumerate(groups)) {
          int64_t count = 1;
          for (int64_t d : llvm::reverse(group)) {
            layout.strides[d] = count * source.layout.strides[from];
            count *= layout.sizes[d];
          }
          frame.RequireSize(source.sizes()[from], count, "its operand",
                            static_cast<int>(from));
        }
        frame.Set(result, View(frame.machine, op, source, std::move(layout)));
      });
}

void CompileCollapse(Compiler& compiler, mlir::Operation* op,
                     const Groups& groups) {
  compiler.Emit(Effect::kChecks, [=, in = compiler.Use(op->getOperand(0)),
                                  shape = ShapeOf(op->getResult(0)),
                                  result = compiler.Define(op->getResult(0))](
                                     Frame& frame) {
    Machine& machine = frame.machine;
    const Shaped* source = &frame.shaped(in);
    std::optional<Layout> layout = Collapse(source->layout, groups);
    if (!layout && source->buffer != nullptr) {
      return frame.Undefined("its dimensions are not contiguous");
    }
    if (!layout) {
      source = MakeTensor(machine, source->sizes(), Flatten(machine, *source));
      layout = Collapse(source->layout, groups);
    }
    frame.RequireSizes(layout->sizes, shape, "its result");
    frame.Set(result, View(machine, op, *source, *std::move(layout)));
  });
}

}  // namespace tileproof::replay
