// The vector ops that rearrange lanes or make masks.

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/floats.h"

namespace tileproof::replay {
namespace {

namespace vector = mlir::vector;

class BoxMask : public Contents {
 public:
  BoxMask(IndexSpan sizes, Indices bounds)
      : sizes_(sizes), bounds_(std::move(bounds)) {}

  Scalar At(Machine&, int64_t address) override {
    return Scalar::Bool(
        std::ranges::equal(Delinearize(address, sizes_), bounds_, std::less()));
  }
  const Indices* TrueBox(IndexSpan sizes) const override {
    return sizes == sizes_ ? &bounds_ : nullptr;
  }

 private:
  IndexSpan sizes_;
  Indices bounds_;
};

void EmitMask(Compiler& compiler, mlir::Value result, const Slots& bounds) {
  if (ShapeOf(result).empty()) return compiler.Refuse();
  compiler.Emit(Effect::kChecks, [=, sizes = ShapeOf(result),
                                  out = compiler.Define(result)](Frame& frame) {
    Indices clamped;
    for (auto [slot, size] : llvm::zip(bounds, sizes)) {
      if (!frame.scalar(slot).known()) frame.GiveUp("a bound is not known");
      clamped.push_back(std::clamp<int64_t>(frame.scalar(slot).bits, 0, size));
    }
    frame.machine.Pin(clamped);
    frame.Set(out, MakeTensor(frame.machine, sizes,
                              frame.machine.New<BoxMask>(sizes, clamped)));
  });
}

// An operand as a vector. A scalar has rank 0.
struct Operand {
  Operand(Compiler& compiler, mlir::Value value)
      : slot(compiler.Use(value)),
        is_vector(mlir::isa<mlir::VectorType>(value.getType())) {}
  const Shaped& Get(Frame& frame) const {
    return is_vector ? frame.shaped(slot)
                     : *Boxed(frame.machine, frame.scalar(slot));
  }

  Slot slot;
  bool is_vector;
};

// Emits an op whose result is a view of its first operand.
void EmitView(Compiler& compiler, mlir::Operation* op,
              std::function<Layout(const Layout&)> of) {
  compiler.Emit(Effect::kNone,
                [of = std::move(of), in = Operand(compiler, op->getOperand(0)),
                 out = compiler.Define(op->getResult(0))](Frame& frame) {
                  const Shaped& source = in.Get(frame);
                  frame.Set(out, View(frame.machine, frame.op, source,
                                      of(source.layout)));
                });
}

// Emits an op each of whose lanes is a function of its operands.
using Lane = std::function<Scalar(Machine&, const Registers&, IndexSpan)>;
void EmitLanes(Compiler& compiler, mlir::Value result, Lane lane) {
  compiler.Emit(
      Effect::kNone, [lane = std::move(lane), sizes = ShapeOf(result),
                      in = compiler.Use(result.getDefiningOp()->getOperands()),
                      out = compiler.Define(result)](Frame& frame) {
        frame.Set(out, Generate(frame.machine, frame.op, sizes,
                                std::bind_front(std::cref(lane),
                                                std::ref(frame.machine),
                                                frame.Get(in))));
      });
}

void CompileBroadcast(Compiler& compiler, mlir::Operation* op) {
  EmitView(
      compiler, op, [sizes = ShapeOf(op->getResult(0))](const Layout& from) {
        Layout layout{from.offset, Indices(sizes), Indices(sizes.size(), 0)};
        for (auto [stride, size, from_stride] :
             llvm::zip(llvm::reverse(layout.strides), llvm::reverse(from.sizes),
                       llvm::reverse(from.strides))) {
          if (size != 1) stride = from_stride;
        }
        return layout;
      });
}

void CompileTranspose(Compiler& compiler, vector::TransposeOp op) {
  EmitView(compiler, op, [order = op.getPermutation()](const Layout& from) {
    Layout layout{from.offset, {}, {}};
    for (int64_t d : order) layout.Append(from.sizes[d], from.strides[d]);
    return layout;
  });
}

void CompileExtractSlice(Compiler& compiler, vector::ExtractStridedSliceOp op) {
  EmitView(compiler, op,
           [offsets = mlir::getI64SubArray(op.getOffsets()),
            sizes = ShapeOf(op)](const Layout& from) {
             return Layout{from.Address(offsets), Indices(sizes), from.strides};
           });
}

void CompileInsertSlice(Compiler& compiler, vector::InsertStridedSliceOp op) {
  const Layout whole = Layout::RowMajor(ShapeOf(op));
  const IndexSpan sizes = ShapeOf(op.getValueToStore());
  const Layout region{
      whole.Address(mlir::getI64SubArray(op.getOffsets())), Indices(sizes),
      Indices(IndexSpan(whole.strides).take_back(sizes.size()))};
  compiler.Emit(
      Effect::kNone, [region, in = compiler.Use(op->getOperands()),
                      out = compiler.Define(op.getResult())](Frame& frame) {
        frame.Set(out, Insert(frame.machine, frame.op, frame.shaped(in[1]),
                              region, frame.shaped(in[0])));
      });
}

void CompileShapeCast(Compiler& compiler, vector::ShapeCastOp op) {
  compiler.Emit(
      Effect::kNone, [sizes = ShapeOf(op), in = compiler.Use(op.getSource()),
                      out = compiler.Define(op.getResult())](Frame& frame) {
        frame.Set(out,
                  Reshape(frame.machine, frame.op, frame.shaped(in), sizes));
      });
}

// The part of `whole` at a position. None if the position makes it poison.
std::optional<Layout> PartAt(Frame& frame, const Layout& whole,
                             const Slots& position) {
  Indices index;
  for (auto [slot, size] : llvm::zip(position, whole.sizes)) {
    if (frame.scalar(slot).poison()) return std::nullopt;
    index.push_back(frame.Index(slot));
    const bool inside = index.back() >= 0 && index.back() < size;
    frame.machine.Pin({index.back() < 0, inside});
    if (!inside) return std::nullopt;
  }
  return Layout{whole.Address(index),
                Indices(IndexSpan(whole.sizes).drop_front(index.size())),
                Indices(IndexSpan(whole.strides).drop_front(index.size()))};
}

void EmitExtract(Compiler& compiler, mlir::Value source, const Slots& position,
                 mlir::Value result) {
  auto type = mlir::dyn_cast<mlir::VectorType>(result.getType());
  compiler.Emit(Effect::kNone, [=, in = compiler.Use(source),
                                out = compiler.Define(result)](Frame& frame) {
    Machine& machine = frame.machine;
    const Shaped& whole = frame.shaped(in);
    const std::optional<Layout> part = PartAt(frame, whole.layout, position);
    if (!type) {
      return frame.Set(out, part
                                ? Load(machine, frame.op, whole, part->offset)
                                : machine.Computed(frame.op, Scalar::Poison()));
    }
    frame.Set(out, part ? View(machine, frame.op, whole, *part)
                        : MakeTensor(machine, type.getShape(),
                                     Uninitialized(machine, frame.op)));
  });
}

// The op's first operand goes into its second.
void EmitInsert(Compiler& compiler, mlir::Operation* op,
                const Slots& position) {
  compiler.Emit(Effect::kNone, [=, value = Operand(compiler, op->getOperand(0)),
                                into = compiler.Use(op->getOperand(1)),
                                out = compiler.Define(op->getResult(0))](
                                   Frame& frame) {
    Machine& machine = frame.machine;
    const Shaped& whole = frame.shaped(into);
    const auto part = PartAt(frame, Layout::RowMajor(whole.sizes()), position);
    frame.Set(out, part ? Insert(machine, op, whole, *part, value.Get(frame))
                        : MakeTensor(machine, whole.sizes(),
                                     Uninitialized(machine, op)));
  });
}

void CompileToElements(Compiler& compiler, vector::ToElementsOp op) {
  for (mlir::OpResult result : op->getResults()) {
    Slots position;
    for (int64_t i :
         Delinearize(result.getResultNumber(), ShapeOf(op.getSource()))) {
      position.push_back(compiler.Constant(i));
    }
    EmitExtract(compiler, op.getSource(), position, result);
  }
}

void CompileShuffle(Compiler& compiler, vector::ShuffleOp op) {
  EmitLanes(compiler, op,
            [mask = op.getMask()](Machine& machine, const Registers& in,
                                  IndexSpan lane) {
              Indices index(lane);
              index[0] = mask[lane[0]];
              if (index[0] < 0) return Scalar::Poison();
              const IndexSpan sizes = in[0].shaped->sizes();
              if (sizes.empty()) return Read(machine, *in[index[0]].shaped, {});
              const bool second = index[0] >= sizes[0];
              if (second) index[0] -= sizes[0];
              return Read(machine, *in[second].shaped, index);
            });
}

void CompileInterleave(Compiler& compiler, vector::InterleaveOp op) {
  EmitLanes(compiler, op,
            [](Machine& machine, const Registers& in, IndexSpan lane) {
              const Shaped& side = *in[lane.back() % 2].shaped;
              Indices index(lane);
              index.back() /= 2;
              index.resize(side.layout.rank());
              return Read(machine, side, index);
            });
}

void CompileDeinterleave(Compiler& compiler, vector::DeinterleaveOp op) {
  for (mlir::OpResult result : op->getResults()) {
    EmitLanes(compiler, result,
              [odd = result.getResultNumber()](
                  Machine& machine, const Registers& in, IndexSpan lane) {
                Indices index(lane);
                index.back() = 2 * index.back() + odd;
                return Read(machine, *in[0].shaped, index);
              });
  }
}

// Lanes are laid end to end, the first one lowest.
void CompileBitcast(Compiler& compiler, vector::BitCastOp op) {
  EmitLanes(
      compiler, op,
      [from = TypeOf(op.getSource()), to = TypeOf(op), sizes = ShapeOf(op)](
          Machine& machine, const Registers& in, IndexSpan lane) {
        const Shaped& source = *in[0].shaped;
        const int64_t first = Linearize(lane, sizes) * to.width();
        uint64_t bits = 0;
        for (int64_t i = first / from.width();
             i * from.width() < first + to.width(); ++i) {
          const Scalar part =
              Read(machine, source, Delinearize(i, source.sizes()));
          if (!part.known()) return part;
          if (!HasFixedBits(machine, from, part)) return Scalar::Open();
          const int64_t shift = i * from.width() - first;
          bits |= shift >= 0 ? from.Encode(part) << shift
                             : from.Encode(part) >> -shift;
        }
        return to.Decode(bits);
      });
}

Slots OptionalPosition(Compiler& compiler, mlir::Value position) {
  // It is unsigned, which shows only in a narrow type.
  if (position && position.getType().isSignlessInteger() &&
      position.getType().getIntOrFloatBitWidth() < 32) {
    compiler.Refuse();
  }
  return position ? Slots{compiler.Use(position)} : Slots();
}

}  // namespace

void AddVectorOps(OpTable& table) {
  table.Add("vector.broadcast", CompileBroadcast);
  table.Add("vector.splat", CompileBroadcast);
  table.Add(CompileTranspose);
  table.Add(CompileExtractSlice);
  table.Add(CompileInsertSlice);
  table.Add(CompileShapeCast);
  table.Add(CompileToElements);
  table.Add(CompileShuffle);
  table.Add(CompileInterleave);
  table.Add(CompileDeinterleave);
  table.Add(CompileBitcast);
  table.Add(+[](Compiler& compiler, vector::ExtractOp op) {
    EmitExtract(compiler, op.getVector(),
                compiler.UseMixed(op.getMixedPosition()), op);
  });
  table.Add(+[](Compiler& compiler, vector::ExtractElementOp op) {
    EmitExtract(compiler, op.getVector(),
                OptionalPosition(compiler, op.getPosition()), op);
  });
  table.Add(+[](Compiler& compiler, vector::InsertOp op) {
    EmitInsert(compiler, op, compiler.UseMixed(op.getMixedPosition()));
  });
  table.Add(+[](Compiler& compiler, vector::InsertElementOp op) {
    EmitInsert(compiler, op, OptionalPosition(compiler, op.getPosition()));
  });
  table.Add(+[](Compiler& compiler, vector::StepOp op) {
    EmitLanes(compiler, op, [](Machine&, const Registers&, IndexSpan lane) {
      return Scalar::Integer(lane[0]);
    });
  });
  table.Add(+[](Compiler& compiler, vector::CreateMaskOp op) {
    EmitMask(compiler, op, compiler.Use(op.getOperands()));
  });
  table.Add(+[](Compiler& compiler, vector::ConstantMaskOp op) {
    EmitMask(compiler, op,
             llvm::map_to_vector<4>(op.getMaskDimSizes(), [&](int64_t bound) {
               return compiler.Constant(bound);
             }));
  });
}

}  // namespace tileproof::replay
