// Calls and assertions.

#include <cstdint>
#include <optional>

#include "ir/symbol_cache.h"
#include "llvm/Support/xxhash.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/floats.h"

namespace tileproof::replay {
namespace {

uint64_t Stir(uint64_t state, uint64_t bits) {
  state = (state ^ bits ^ state >> 31) * 0xbf58476d1ce4e5b9 + 1;
  return state ^ state >> 29;
}

// None if an argument's bits are not certain.
std::optional<uint64_t> Digest(Frame& frame, uint64_t state,
                               const Slots& slots) {
  Machine& machine = frame.machine;
  for (auto [slot, operand] : llvm::zip(slots, frame.op->getOperands())) {
    const Shaped& tensor = mlir::isa<mlir::ShapedType>(operand.getType())
                               ? frame.shaped(slot)
                               : *Boxed(machine, frame.scalar(slot));
    for (int64_t size : tensor.sizes()) state = Stir(state, size);
    Indices index(tensor.layout.rank(), 0);
    for (bool more = !tensor.layout.empty(); more;
         more = Advance(index, tensor.sizes())) {
      const Scalar value =
          Load(machine, frame.op, tensor, tensor.layout.Address(index));
      if (!machine.Spend(2) || !value.known() || machine.used_library ||
          !HasFixedBits(machine, TypeOf(operand), value)) {
        return std::nullopt;
      }
      state = Stir(state, value.bits);
    }
  }
  return state;
}

void SetArbitrary(Frame& frame, Slot slot, mlir::Value result, uint64_t state) {
  const auto element = [&machine = frame.machine, op = frame.op,
                        type = TypeOf(result), state](int64_t position) {
    const uint64_t small = Stir(state, position) % 251;
    return machine.Computed(op, type.is_float()
                                    ? Scalar::Real(type.Round(small / 16.0))
                                    : Scalar::Integer(type.Wrap(small)));
  };
  if (!mlir::isa<mlir::ShapedType>(result.getType())) {
    return frame.Set(slot, element(0));
  }
  Indices sizes(ShapeOf(result));
  for (int64_t& size : sizes) {
    state = Stir(state, 1);
    if (mlir::ShapedType::isDynamic(size)) size = 1 + state % 4;
  }
  frame.Set(slot,
            Generate(frame.machine, frame.op, sizes, [=](IndexSpan index) {
              return element(Linearize(index, sizes));
            }));
}

// A function without a body may be any; this runs one that has no effect and
// whose results depend on all of its arguments.
void CompileExternalCall(Compiler& compiler, mlir::func::CallOp op) {
  if (llvm::any_of(
          llvm::concat<const mlir::Type>(op.getCalleeType().getInputs(),
                                         op.getCalleeType().getResults()),
          llvm::IsaPred<mlir::BaseMemRefType>)) {
    return compiler.Refuse();
  }
  compiler.program().externals.insert(op.getCallee().str());
  compiler.Emit(
      Effect::kChecks, [name = llvm::xxh3_64bits(op.getCallee()),
                        in = compiler.Use(op.getOperands()),
                        out = compiler.Define(op.getResults())](Frame& frame) {
        if (out.empty()) return;
        const std::optional<uint64_t> state = Digest(frame, name, in);
        if (!state)
          return frame.GiveUp("its arguments are not known to the bit");
        for (auto [i, result] : llvm::enumerate(frame.op->getResults())) {
          SetArbitrary(frame, out[i], result, Stir(*state, i));
        }
      });
}

void CompileCall(Compiler& compiler, mlir::func::CallOp op) {
  auto callee = SymbolCache::Find<mlir::func::FuncOp>(op, op.getCalleeAttr());
  if (callee.isExternal()) return CompileExternalCall(compiler, op);
  const Body* body = compiler.CompileFunction(callee);
  if (body == nullptr) return;
  const Effect effect = body->writes_memory ? Effect::kWrites
                        : body->harmless    ? Effect::kNone
                                            : Effect::kChecks;
  compiler.Emit(effect, [body, in = compiler.Use(op.getOperands()),
                         out = compiler.Define(op.getResults())](Frame& frame) {
    Frame callee(frame.machine, *body, {});
    for (Slot i = 0; i < std::ssize(in); ++i) callee[i] = frame[in[i]];
    callee.Run();
    frame.Set(out, callee.Get(body->block.results));
  });
}

void CompileAssert(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kChecks,
                [condition = compiler.Use(op->getOperand(0))](Frame& frame) {
                  if (frame.Pinned(condition) == 0) {
                    frame.Undefined("its condition is false");
                  }
                });
}

}  // namespace

void AddFuncOps(OpTable& table) {
  table.Add(CompileCall);
  table.Add("cf.assert", CompileAssert);
}

}  // namespace tileproof::replay
