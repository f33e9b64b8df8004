#include "verify/replay/ops/elementwise.h"

#include <array>
#include <memory>
#include <utility>

#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

constexpr int kMaxOperands = 3;

struct Elementwise {
  Scalar operator()(Machine& machine, llvm::ArrayRef<Scalar> operands) const {
    const Scalar value = traits.sees_unknowns
                             ? kernel(machine, operands.data())
                             : Apply(machine, kernel, operands);
    return machine.Computed(op, value, operands);
  }

  mlir::Operation* op;
  Kernel kernel;
  KernelTraits traits;
};

// The arity is fixed at compile time because this is the innermost step.
template <int kArity>
std::function<void(Frame&)> ScalarStep(Elementwise function, const Slots& slots,
                                       Slot result, bool surveyed) {
  std::array<Slot, kArity> in;
  llvm::copy(slots, in.begin());
  return [=, function = std::move(function)](Frame& frame) {
    std::array<Scalar, kArity> operands;
    for (int i = 0; i < kArity; ++i) operands[i] = frame.scalar(in[i]);
    if (frame.machine.mode.surveying) [[unlikely]] {
      if (!surveyed) return frame.Set(result, Scalar::Open());
      for (const Scalar& operand : operands) {
        frame.machine.Pin(operand.state);
        if (!function.traits.pins) frame.machine.Pin(operand.bits);
      }
    }
    frame.Set(result, function(frame.machine, operands));
  };
}

struct ShapedStep {
  void operator()(Frame& frame) const {
    Machine& machine = frame.machine;
    const Registers operands = frame.Get(in);
    const IndexSpan sizes = operands.back().shaped->sizes();
    for (auto [operand, shaped] : llvm::zip(operands, is_shaped)) {
      if (shaped &&
          !frame.RequireSizes(operand.shaped->sizes(), sizes, "an operand")) {
        return;
      }
    }
    const Shaped* value = Generate(machine, frame.op, sizes,
                                   [this, &machine, operands](IndexSpan index) {
                                     return Element(machine, operands, index);
                                   });
    frame.Set(result, value);
    if (!function.traits.traps) return;
    if (machine.mode.surveying) return frame.GiveUp("it divides by data");
    for (int64_t i = 0; i < value->layout.count() && !machine.stopped(); ++i) {
      ReadAt(machine, *value, i);
    }
  }

  Scalar Element(Machine& machine, const Registers& operands,
                 IndexSpan index) const {
    llvm::SmallVector<Scalar, kMaxOperands> elements;
    for (auto [operand, shaped] : llvm::zip(operands, is_shaped)) {
      elements.push_back(shaped ? Read(machine, *operand.shaped, index)
                                : operand.scalar);
    }
    return function(machine, elements);
  }

  Elementwise function;
  Slots in;
  llvm::SmallVector<bool, kMaxOperands> is_shaped;
  Slot result;
};

}  // namespace

Scalar Apply(Machine& machine, const Kernel& kernel,
             llvm::ArrayRef<Scalar> operands) {
  uint32_t state = Scalar::kKnown;
  for (const Scalar& operand : operands) state |= operand.state;
  if (state != Scalar::kKnown) return {0, 0, state, 0};
  return kernel(machine, operands.data());
}

void EmitElementwise(Compiler& compiler, mlir::Value result, Kernel kernel,
                     KernelTraits traits) {
  mlir::Operation* op = result.getDefiningOp();
  Elementwise function{op, std::move(kernel), traits};
  const Slots in = compiler.Use(op->getOperands());
  const Slot out = compiler.Define(result);
  if (auto type = mlir::dyn_cast<mlir::ShapedType>(result.getType())) {
    auto is_shaped = llvm::map_to_vector<kMaxOperands>(
        op->getOperandTypes(), llvm::IsaPred<mlir::ShapedType>);
    const bool checks = traits.traps || !type.hasStaticShape();
    return compiler.Emit(checks ? Effect::kChecks : Effect::kNone,
                         ShapedStep{std::move(function), in, is_shaped, out});
  }
  const bool surveyed = traits.traps || compiler.Steers(result);
  auto* make = in.size() == 1   ? ScalarStep<1>
               : in.size() == 2 ? ScalarStep<2>
                                : ScalarStep<kMaxOperands>;
  compiler.Emit(traits.traps ? Effect::kChecks : Effect::kNone,
                make(std::move(function), in, out, surveyed));
}

}  // namespace tileproof::replay
