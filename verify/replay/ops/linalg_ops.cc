// The linalg ops that are not structured: pack, unpack and softmax.

#include <cmath>
#include <utility>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/elementwise.h"

namespace tileproof::replay {
namespace {

namespace linalg = mlir::linalg;

// How the dimensions of a plain tensor correspond to those of a packed one.
struct Packing {
  struct Axis {
    int outer;
    int inner = -1;  // If the dimension is tiled.
    Slot tile = 0;
  };

  template <typename Op>
  Packing(Compiler& compiler, Op op, int rank) {
    for (int d = 0; d < rank; ++d) axes.push_back({d});
    for (auto [outer, d] : llvm::enumerate(op.getOuterDimsPerm())) {
      axes[d].outer = static_cast<int>(outer);
    }
    for (auto [d, tile] : llvm::zip(op.getInnerDimsPos(),
                                    compiler.UseMixed(op.getMixedTiles()))) {
      axes[d].inner = rank++;
      axes[d].tile = tile;
    }
  }

  void Check(Frame& frame, IndexSpan plain, IndexSpan packed,
             bool may_be_ragged) const {
    for (int d = 0; d < std::ssize(axes); ++d) {
      const Axis& axis = axes[d];
      const int64_t tile = axis.inner < 0 ? 1 : frame.Pinned(axis.tile);
      if (tile < 1) return frame.Undefined("a tile size is not positive");
      if (axis.inner >= 0 &&
          !frame.RequireSize(packed[axis.inner], tile, "the packed tensor",
                             axis.inner)) {
        return;
      }
      const int64_t tiles = llvm::divideCeilSigned(plain[d], tile);
      if (may_be_ragged && packed[axis.outer] > tiles) {
        frame.machine.Doubt(frame.op, "it has whole tiles of padding");
      } else if (frame.RequireSize(packed[axis.outer], tiles,
                                   "the packed tensor", axis.outer) &&
                 !may_be_ragged) {
        frame.RequireSize(plain[d], tiles * tile, "its source", d);
      }
    }
  }

  llvm::SmallVector<Axis> axes;
};

void CompilePack(Compiler& compiler, linalg::PackOp op) {
  compiler.Emit(
      Effect::kChecks,
      [packing = Packing(compiler, op, static_cast<int>(op.getSourceRank())),
       in = compiler.Use(op->getOperands()),
       pads = static_cast<bool>(op.getPaddingValue()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& source = frame.shaped(in[0]);
        const IndexSpan sizes = frame.shaped(in[1]).sizes();
        packing.Check(frame, source.sizes(), sizes, pads);
        const Scalar padding = pads ? frame.scalar(in[2]) : Scalar::Poison();
        auto element = [&, &machine = frame.machine, sizes,
                        padding](IndexSpan packed) {
          Indices index;
          for (auto [axis, size] : llvm::zip(packing.axes, source.sizes())) {
            int64_t i = packed[axis.outer];
            if (axis.inner >= 0) i = i * sizes[axis.inner] + packed[axis.inner];
            if (i >= size) return padding;
            index.push_back(i);
          }
          return Read(machine, source, index);
        };
        frame.Set(result, Generate(frame.machine, frame.op, sizes, element));
      });
}

void CompileUnpack(Compiler& compiler, linalg::UnPackOp op) {
  compiler.Emit(
      Effect::kChecks,
      [packing = Packing(compiler, op, static_cast<int>(op.getDestRank())),
       in = compiler.Use(op->getOperands()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        const Shaped& source = frame.shaped(in[0]);
        const IndexSpan sizes = frame.shaped(in[1]).sizes();
        packing.Check(frame, sizes, source.sizes(), /*may_be_ragged=*/true);
        auto element = [&, &machine = frame.machine](IndexSpan plain) {
          Indices index(source.layout.rank());
          for (auto [axis, i] : llvm::zip(packing.axes, plain)) {
            const int64_t tile =
                axis.inner < 0 ? 1 : source.sizes()[axis.inner];
            index[axis.outer] = i / tile;
            if (axis.inner >= 0) index[axis.inner] = i % tile;
          }
          return Read(machine, source, index);
        };
        frame.Set(result, Generate(frame.machine, frame.op, sizes, element));
      });
}

// As upstream decomposes it: exp(x - max) / sum.
class Softmax {
 public:
  Softmax(Compiler& compiler, linalg::SoftmaxOp op, const ElementType& type)
      : op_(op),
        axis_(op.getDimension()),
        max_(FloatKernel("maxnumf", type)),
        subtract_(FloatKernel("subf", type)),
        exp_(LibraryKernel(compiler, "math.exp", type)),
        add_(FloatKernel("addf", type)),
        divide_(FloatKernel("divf", type)) {}

  const Shaped* Of(Machine& machine, const Shaped& input) const {
    const Shaped& max = Reduce(machine, max_, Scalar::Real(NAN), input);
    const Shaped& powers =
        *Generate(machine, op_, input.sizes(), [&, this](IndexSpan index) {
          const Scalar shifted =
              Combine(machine, op_, subtract_,
                      {Read(machine, input, index), Read(machine, max, index)});
          return Combine(machine, op_, exp_, shifted);
        });
    const Shaped& sum = Reduce(machine, add_, Scalar::Real(0), powers);
    return Generate(machine, op_, input.sizes(), [&, this](IndexSpan index) {
      return Combine(machine, op_, divide_,
                     {Read(machine, powers, index), Read(machine, sum, index)});
    });
  }

 private:
  // Each row's result, repeated along the row.
  const Shaped& Reduce(Machine& machine, const Kernel& kernel, Scalar initial,
                       const Shaped& input) const {
    Indices sizes(input.sizes());
    const int64_t length = std::exchange(sizes[axis_], 1);
    const Shaped* rows = Generate(
        machine, op_, sizes, [&, this, initial, length](IndexSpan row) {
          Scalar total = initial;
          Indices index(row);
          for (; index[axis_] < length && machine.Spend(2); ++index[axis_]) {
            total = Combine(machine, op_, kernel,
                            {Read(machine, input, index), total});
          }
          return total;
        });
    Layout repeated = rows->layout;
    repeated.sizes[axis_] = length;
    repeated.strides[axis_] = 0;
    return *View(machine, op_, *rows, std::move(repeated));
  }

  mlir::Operation* op_;
  size_t axis_;
  Kernel max_, subtract_, exp_, add_, divide_;
};

void CompileSoftmax(Compiler& compiler, linalg::SoftmaxOp op) {
  const ElementType type = TypeOf(op.getInput());
  if (!type.is_float()) return compiler.Refuse();
  compiler.Emit(
      op->getNumResults() == 0 ? Effect::kWrites : Effect::kChecks,
      [softmax = Softmax(compiler, op, type),
       in = compiler.Use(op->getOperands()),
       out = compiler.Define(op->getResults())](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped* input = ReadAll(machine, frame.op, frame.shaped(in[0]));
        const Shaped& into = frame.shaped(in[1]);
        if (!frame.RequireSizes(into.sizes(), input->sizes(), "its output")) {
          return;
        }
        const Shaped* result = softmax.Of(machine, *input);
        if (into.buffer != nullptr) {
          WriteRegion(machine, frame.op, *into.buffer, into.layout, *result);
        }
        for (Slot slot : out) frame.Set(slot, result);
      });
}

}  // namespace

void AddLinalgOps(OpTable& table) {
  table.Add(CompilePack);
  table.Add(CompileUnpack);
  table.Add(CompileSoftmax);
  // The structured op around it passes its value as an argument.
  table.Add("linalg.index", [](Compiler&, mlir::Operation*) {});
}

}  // namespace tileproof::replay
