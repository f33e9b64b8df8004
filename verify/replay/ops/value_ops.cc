// Ops that make or choose a value of any type: constants, lists and select.

#include "verify/replay/ops/value_ops.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "ir/sparse_constant.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/elementwise.h"
#include "verify/replay/ops/floats.h"

namespace tileproof::replay {
namespace {

Scalar Literal(Machine& machine, mlir::Operation* op, const ElementType& type,
               Scalar value) {
  if (type.is_float()) value = FloatConstant(machine, type, value.real());
  return machine.Computed(op, value);
}

// Reads an attribute's own bytes, so that large weights are never copied.
class RawElements : public Contents {
 public:
  struct Storage {
    mlir::Operation* op;
    ElementType type;
    llvm::ArrayRef<char> bytes;
    bool is_splat;
    bool packs_bits;
  };

  explicit RawElements(const Storage& storage) : storage_(storage) {}

  Scalar At(Machine& machine, int64_t address) override {
    const auto& [op, type, bytes, is_splat, packs_bits] = storage_;
    if (is_splat) address = 0;
    uint64_t bits = 0;
    if (packs_bits) {
      bits = static_cast<uint8_t>(bytes[address / 8]) >> (address % 8);
    } else {
      const int64_t size = (type.width() + 7) / 8;
      std::memcpy(&bits, &bytes[address * size], size);
    }
    return Literal(machine, op, type, type.Decode(bits));
  }

 private:
  Storage storage_;
};

void CompileConstant(Compiler& compiler, mlir::Operation* op) {
  const mlir::Value value = op->getResult(0);
  const mlir::Attribute attribute = op->getAttr("value");
  const Slot result = compiler.Define(value);
  if (mlir::isa<mlir::ShapedType>(value.getType())) {
    return compiler.Emit(
        Effect::kNone,
        [=, sizes = ShapeOf(value),
         make = CompileElements(compiler, op, attribute)](Frame& frame) {
          frame.Set(result,
                    MakeTensor(frame.machine, sizes, make(frame.machine)));
        });
  }
  const ElementType type = TypeOf(value);
  const Scalar scalar =
      type.is_float()
          ? Scalar::Real(
                mlir::cast<mlir::FloatAttr>(attribute).getValueAsDouble())
          : Scalar::Integer(mlir::cast<mlir::IntegerAttr>(attribute)
                                .getValue()
                                .getSExtValue());
  compiler.Emit(Effect::kNone, [=](Frame& frame) {
    frame.Set(result, Literal(frame.machine, op, type, scalar));
  });
}

void CompilePoison(Compiler& compiler, mlir::Operation* op) {
  const mlir::Value value = op->getResult(0);
  if (auto type = mlir::dyn_cast<mlir::ShapedType>(value.getType())) {
    if (mlir::isa<mlir::MemRefType>(type) || !type.hasStaticShape()) {
      return compiler.Refuse();
    }
    return EmitUninitialized(compiler, value, {});
  }
  compiler.Emit(Effect::kNone, [result = compiler.Define(value)](Frame& frame) {
    frame.Set(result, frame.machine.Computed(frame.op, Scalar::Poison()));
  });
}

void CompileFromElements(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kNone, [in = compiler.Use(op->getOperands()),
                                sizes = ShapeOf(op->getResult(0)),
                                result = compiler.Define(op->getResult(0))](
                                   Frame& frame) {
    frame.Set(result, Generate(frame.machine, frame.op, sizes,
                               [sizes, values = frame.Get(in)](IndexSpan i) {
                                 return values[Linearize(i, sizes)].scalar;
                               }));
  });
}

Scalar Select(Machine& machine, const Scalar* in) {
  if (!in[0].known()) return in[0];
  machine.Pin(in[0].bits);
  return in[in[0].bits != 0 ? 1 : 2];
}

// A minimum or maximum, spelled out. If rounding could tip its comparison, the
// two are so close that it matters little which is taken.
Scalar SelectCompared(Machine& machine, const Scalar* in) {
  if (in[0].state != Scalar::kOpen || !in[1].known() || !in[2].known()) {
    return Select(machine, in);
  }
  const Scalar taken = in[in[0].bits != 0 ? 1 : 2];
  const double gap = std::abs(in[1].real() - in[2].real());
  return WithError(taken.real(), gap + std::max(in[1].error, in[2].error));
}

bool ChoosesBetweenCompared(mlir::arith::SelectOp op) {
  auto comparison = op.getCondition().getDefiningOp<mlir::arith::CmpFOp>();
  return comparison &&
         std::ranges::is_permutation(
             std::array<mlir::Value, 2>{comparison.getLhs(),
                                        comparison.getRhs()},
             std::array<mlir::Value, 2>{op.getTrueValue(), op.getFalseValue()});
}

void CompileSelect(Compiler& compiler, mlir::arith::SelectOp op) {
  if (!mlir::isa<mlir::ShapedType>(op.getType()) ||
      mlir::isa<mlir::ShapedType>(op.getCondition().getType()) ||
      mlir::isa<mlir::VectorType>(op.getType())) {
    return EmitElementwise(compiler, op,
                           ChoosesBetweenCompared(op) ? SelectCompared : Select,
                           {.sees_unknowns = true, .pins = true});
  }
  compiler.Emit(Effect::kChecks, [in = compiler.Use(op->getOperands()),
                                  result = compiler.Define(op.getResult())](
                                     Frame& frame) {
    if (frame.scalar(in[0]).poison()) {
      return frame.GiveUp("it chooses a tensor or memref by poison");
    }
    frame[result] = frame[in[frame.Pinned(in[0]) != 0 ? 1 : 2]];
  });
}

}  // namespace

ContentsMaker CompileElements(Compiler& compiler, mlir::Operation* op,
                              mlir::Attribute attribute) {
  RawElements::Storage storage{op, TypeOf(op->getResult(0)), {}, false, false};
  attribute = WrittenOut(attribute);
  if (auto dense = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(attribute)) {
    storage.bytes = dense.getRawData();
    storage.is_splat = dense.isSplat();
    storage.packs_bits = storage.type.width() == 1;
  } else if (auto blob =
                 mlir::dyn_cast<mlir::DenseResourceElementsAttr>(attribute);
             blob && std::ssize(blob.getData()) ==
                         blob.getNumElements() * storage.type.bytes()) {
    storage.bytes = blob.getData();
  } else if (blob && blob.getRawHandle().getBlob() == nullptr) {
    return [](Machine& machine) { return Uniform(machine, Scalar::Open()); };
  } else {
    compiler.Refuse();
  }
  return [=](Machine& machine) { return machine.New<RawElements>(storage); };
}

void EmitUninitialized(Compiler& compiler, mlir::Value value,
                       mlir::ValueRange dynamic_sizes) {
  const Slots sizes = compiler.UseSizes(
      mlir::cast<mlir::ShapedType>(value.getType()), dynamic_sizes);
  compiler.Emit(
      Effect::kChecks, [sizes, result = compiler.Define(value)](Frame& frame) {
        frame.Set(result, MakeTensor(frame.machine, frame.Sizes(sizes),
                                     Uninitialized(frame.machine, frame.op)));
      });
}

void AddValueOps(OpTable& table) {
  for (const char* name :
       {"arith.constant", "index.constant", "index.bool.constant"}) {
    table.Add(name, CompileConstant);
  }
  table.Add("ub.poison", CompilePoison);
  table.Add("tensor.from_elements", CompileFromElements);
  table.Add("vector.from_elements", CompileFromElements);
  table.Add(CompileSelect);
}

}  // namespace tileproof::replay
