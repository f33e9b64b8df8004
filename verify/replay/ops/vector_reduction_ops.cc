// The vector ops that combine lanes. Each goes in lexicographic order, starting
// from its accumulator, and only an outer product fuses its multiply and add.

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/elementwise.h"
#include "verify/replay/ops/floats.h"
#include "verify/replay/ops/transfer.h"

namespace tileproof::replay {
namespace {

namespace vector = mlir::vector;
using vector::CombiningKind;

Kernel CombiningKernel(CombiningKind kind, const ElementType& type) {
  std::string name = stringifyEnum(kind).str();
  if (name.size() <= 3) name += type.is_float() ? 'f' : 'i';  // As in "add".
  return BinaryKernel(name, type);
}

// A scalar or vector, with the loop that indexes each of its dimensions.
struct Operand {
  Scalar At(Machine& machine, Register value, IndexSpan point) const {
    if (!is_vector) return value.scalar;
    return Read(
        machine, *value.shaped,
        llvm::map_to_vector<4>(loops, [&](int64_t l) { return point[l]; }));
  }

  Slot slot;
  bool is_vector;
  Indices loops;
};

// For each element of the result, a fold over the loops that do not index it.
class Fold {
 public:
  Fold(Compiler& compiler, mlir::Operation* op, IndexSpan ranges, Indices kept)
      : op_(op), ranges_(ranges), kept_(std::move(kept)) {
    if (auto mask = MaskOf(compiler, op)) {
      mask_ = {*mask, true,
               llvm::to_vector<4>(llvm::seq<int64_t>(ranges.size()))};
    }
  }

  void AddInput(Compiler& compiler, mlir::Value value, Indices loops) {
    inputs_.push_back({compiler.Use(value),
                       mlir::isa<mlir::VectorType>(value.getType()),
                       std::move(loops)});
  }

  // `step` takes the value so far and an element of each input. Without an
  // accumulator, `first` takes just the elements for the first step.
  void Emit(Compiler& compiler, mlir::Value accumulator, Kernel step,
            Kernel first = nullptr) && {
    const mlir::Value result = op_->getResult(0);
    const bool is_vector = mlir::isa<mlir::VectorType>(result.getType());
    if (accumulator)
      accumulator_ = {compiler.Use(accumulator), is_vector, kept_};
    step_ = std::move(step);
    first_ = std::move(first);
    const IndexSpan sizes = is_vector ? ShapeOf(result) : IndexSpan();
    compiler.Emit(Effect::kNone, [=, fold = std::move(*this),
                                  out = compiler.Define(result)](Frame& frame) {
      Machine& machine = frame.machine;
      const Shaped* value =
          Generate(machine, frame.op, sizes,
                   std::bind_front(&Fold::Element, &fold, std::ref(machine),
                                   fold.Get(frame)));
      if (is_vector) return frame.Set(out, value);
      frame.Set(out, Load(machine, frame.op, *value, 0));
    });
  }

 private:
  struct Values {
    Registers inputs;
    Register accumulator = {};
    Register mask = {};
  };

  Values Get(Frame& frame) const {
    Values values;
    for (const Operand& input : inputs_)
      values.inputs.push_back(frame[input.slot]);
    if (accumulator_) values.accumulator = frame[accumulator_->slot];
    if (mask_) values.mask = frame[mask_->slot];
    return values;
  }

  Scalar Element(Machine& machine, const Values& values,
                 IndexSpan index) const {
    Indices limits = ranges_;
    for (int64_t loop : kept_) limits[loop] = 1;
    Indices counters(limits.size(), 0);
    auto point = [&] {
      Indices at = counters;
      for (auto [loop, i] : llvm::zip(kept_, index)) at[loop] = i;
      return at;
    };
    std::optional<Scalar> total;
    if (accumulator_)
      total = accumulator_->At(machine, values.accumulator, point());
    do {
      const Indices at = point();
      if (mask_) {
        const Scalar set = mask_->At(machine, values.mask, at);
        if (!set.known()) return Scalar::Open();
        if (set.bits == 0) continue;
      }
      llvm::SmallVector<Scalar, 3> operands;
      if (total) operands.push_back(*total);
      for (auto [input, value] : llvm::zip(inputs_, values.inputs)) {
        operands.push_back(input.At(machine, value, at));
      }
      total = Combine(machine, op_, total ? step_ : first_, operands);
    } while (Advance(counters, limits) && machine.Spend(4));
    return total.value_or(Scalar::Open());
  }

  mlir::Operation* op_;
  Indices ranges_;
  Indices kept_;
  std::vector<Operand> inputs_;
  std::optional<Operand> accumulator_;
  std::optional<Operand> mask_;
  Kernel step_;
  Kernel first_;
};

// Combines the value so far with the product of the next two operands.
Kernel MultiplyAndCombine(CombiningKind kind, const ElementType& type) {
  return [multiply = CombiningKernel(CombiningKind::MUL, type),
          combine = CombiningKernel(kind, type)](Machine& machine,
                                                 const Scalar* in) {
    return Apply(machine, combine, {in[0], multiply(machine, in + 1)});
  };
}

void CompileReduction(Compiler& compiler, vector::ReductionOp op) {
  const IndexSpan sizes = ShapeOf(op.getVector());
  const ElementType type = TypeOf(op.getVector());
  Fold fold(compiler, op, sizes, {});
  fold.AddInput(compiler, op.getVector(), Indices(sizes.size(), 0));
  // Whether a sum starts from +0 or from its first lane is not specified.
  const bool may_add_zero =
      type.is_float() && op.getKind() == CombiningKind::ADD;
  std::move(fold).Emit(
      compiler, op.getAcc(),
      WithFastMath(compiler, op, 2, CombiningKernel(op.getKind(), type)),
      [=](Machine&, const Scalar* in) {
        const bool negative_zero =
            in[0].real() == 0 && std::signbit(in[0].real());
        return may_add_zero && negative_zero ? Scalar::Open() : in[0];
      });
}

void CompileMultiReduction(Compiler& compiler, vector::MultiDimReductionOp op) {
  const IndexSpan sizes = ShapeOf(op.getSource());
  const Indices all = llvm::to_vector<4>(llvm::seq<int64_t>(sizes.size()));
  Indices kept = all;
  llvm::erase_if(kept, [&](int64_t d) {
    return llvm::is_contained(op.getReductionDims(), d);
  });
  Fold fold(compiler, op, sizes, kept);
  fold.AddInput(compiler, op.getSource(), all);
  std::move(fold).Emit(compiler, op.getAcc(),
                       CombiningKernel(op.getKind(), TypeOf(op.getAcc())));
}

// Narrower operands are extended, which leaves a Scalar as it is.
void CompileContract(Compiler& compiler, vector::ContractionOp op) {
  const ElementType type = TypeOf(op.getAcc());
  Indices ranges(op.getIteratorTypes().size(), 1);
  std::vector<Indices> loops;
  for (auto [map, operand] :
       llvm::zip(op.getIndexingMapsArray(), op->getOperands())) {
    if (TypeOf(operand).is_float() != type.is_float() ||
        TypeOf(operand).width() > type.width()) {
      return compiler.Refuse();
    }
    Indices& along = loops.emplace_back();
    for (unsigned d = 0; d < map.getNumResults(); ++d) {
      along.push_back(map.getDimPosition(d));
      ranges[along.back()] = ShapeOf(operand)[d];
    }
  }
  Fold fold(compiler, op, ranges, loops[2]);
  fold.AddInput(compiler, op.getLhs(), loops[0]);
  fold.AddInput(compiler, op.getRhs(), loops[1]);
  std::move(fold).Emit(compiler, op.getAcc(),
                       MultiplyAndCombine(op.getKind(), type));
}

void CompileOuterProduct(Compiler& compiler, vector::OuterProductOp op) {
  const ElementType type = TypeOf(op);
  const IndexSpan sizes = ShapeOf(op);
  Fold fold(compiler, op, sizes,
            llvm::to_vector<4>(llvm::seq<int64_t>(sizes.size())));
  fold.AddInput(compiler, op.getLhs(), {0});
  fold.AddInput(compiler, op.getRhs(), {1});
  Kernel step = MultiplyAndCombine(op.getKind(), type);
  if (type.is_float() && op.getKind() == CombiningKind::ADD) {
    step = [=](Machine& machine, const Scalar* in) {
      return FusedMultiplyAdd(machine, type, in[1], in[2], in[0]);
    };
  }
  std::move(fold).Emit(compiler, op.getAcc(), std::move(step),
                       CombiningKernel(CombiningKind::MUL, type));
}

}  // namespace

void AddVectorReductionOps(OpTable& table) {
  table.Add(CompileReduction);
  table.Add(CompileMultiReduction);
  table.Add(CompileContract);
  table.Add(CompileOuterProduct);
}

}  // namespace tileproof::replay
