// The vector ops that read or write a tensor or memref, and vector.mask.

#include <optional>
#include <utility>
#include <vector>

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/memref_elements.h"
#include "verify/replay/ops/transfer.h"

namespace tileproof::replay {
namespace {

namespace vector = mlir::vector;

template <typename Op>
Transfer Permuted(Compiler& compiler, Op op) {
  const std::optional<Slot> mask = MaskOf(compiler, op);
  Transfer transfer;
  transfer.base = compiler.Use(op.getBase());
  transfer.start = IndexIn(compiler, op.getIndices());
  transfer.shape = Indices(op.getVectorType().getShape());
  for (mlir::AffineExpr result : op.getPermutationMap().getResults()) {
    auto d = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    transfer.along.push_back(d ? static_cast<int>(d.getPosition()) : -1);
  }
  transfer.in_bounds = op.getInBoundsValues();
  if (op.getMask() && mask) compiler.Refuse();
  transfer.mask = op.getMask() ? compiler.Use(op.getMask()) : mask;
  if (op.getVectorType().getElementType() !=
      op.getShapedType().getElementType()) {
    compiler.Refuse();
  }
  return transfer;
}

template <typename Op>
Transfer Contiguous(Compiler& compiler, Op op) {
  return Transfer::Contiguous(compiler, op.getBase(), op.getVectorType(),
                              IndexIn(compiler, op.getIndices()));
}

void CompileMaskedLoad(Compiler& compiler, vector::MaskedLoadOp op) {
  Transfer transfer = Contiguous(compiler, op);
  transfer.mask = compiler.Use(op.getMask());
  transfer.pass_through = compiler.Use(op.getPassThru());
  EmitTransferRead(compiler, std::move(transfer), op);
}

void CompileMaskedStore(Compiler& compiler, vector::MaskedStoreOp op) {
  Transfer transfer = Contiguous(compiler, op);
  transfer.mask = compiler.Use(op.getMask());
  EmitTransferWrite(compiler, std::move(transfer), op.getValueToStore());
}

// The lanes of a gather or scatter, which count from an element of the base.
struct Lanes {
  template <typename Op>
  Lanes(Compiler& compiler, Op op)
      : base(compiler.Use(op.getBase())),
        start(compiler.Use(op.getIndices())),
        offsets(compiler.Use(op.getIndexVec())),
        masks{compiler.Use(op.getMask())} {
    if (auto outer = MaskOf(compiler, op)) masks.push_back(*outer);
  }

  // For each lane in row-major order, its address if it is active.
  std::vector<std::optional<int64_t>> Addresses(Frame& frame) const {
    const Layout& layout = frame.shaped(base).layout;
    const Shaped& steps = frame.shaped(offsets);
    std::vector<std::optional<int64_t>> addresses;
    // Lowerings differ on what an offset means on any other layout.
    if (!layout.IsContiguous()) frame.GiveUp("its base is not contiguous");
    Indices lane(steps.layout.rank(), 0);
    do {
      std::optional<int64_t>& address = addresses.emplace_back();
      if (!llvm::all_of(masks, [&](Slot mask) {
            return IsActive(frame, frame.shaped(mask), lane);
          })) {
        continue;
      }
      const int64_t position = Linearize(frame.IndexList(start), layout.sizes) +
                               frame.Index(Load(frame.machine, frame.op, steps,
                                                steps.layout.Address(lane)));
      frame.RequireInBounds(position, position, layout.count(), 0);
      address = layout.offset + position;
    } while (Advance(lane, steps.sizes()) && frame.machine.Spend(4));
    return addresses;
  }

  Slot base;
  Slots start;
  Slot offsets;
  Slots masks;
};

void CompileGather(Compiler& compiler, vector::GatherOp op) {
  // Lowering a vector.mask drops the mask and the pass-through within it.
  if (MaskOf(compiler, op) &&
      !(mlir::matchPattern(op.getMask(), mlir::m_One()) &&
        (mlir::matchPattern(op.getPassThru(), mlir::m_Zero()) ||
         mlir::matchPattern(op.getPassThru(), mlir::m_PosZeroFloat())))) {
    compiler.Refuse();
  }
  compiler.Emit(
      Effect::kChecks,
      [lanes = Lanes(compiler, op), other = compiler.Use(op.getPassThru()),
       result = compiler.Define(op.getResult())](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& otherwise = frame.shaped(other);
        const auto addresses = lanes.Addresses(frame);
        if (Buffer* buffer = frame.shaped(lanes.base).buffer) {
          for (std::optional<int64_t> address : addresses) {
            if (!address) continue;
            Touch(machine, frame.op, *buffer, {*address, {}, {}},
                  Footprint::Kind::kRead);
          }
        }
        const Shaped& base = *Snapshot(machine, frame.shaped(lanes.base));
        frame.Set(result,
                  Generate(machine, frame.op, otherwise.sizes(),
                           [&, addresses](IndexSpan lane) {
                             const auto address =
                                 addresses[Linearize(lane, otherwise.sizes())];
                             return address ? ReadAt(machine, base, *address)
                                            : Read(machine, otherwise, lane);
                           }));
      });
}

void CompileScatter(Compiler& compiler, vector::ScatterOp op) {
  compiler.Emit(
      Effect::kWrites, [lanes = Lanes(compiler, op),
                        in = compiler.Use(op.getValueToStore())](Frame& frame) {
        Machine& machine = frame.machine;
        const auto addresses = lanes.Addresses(frame);
        Contents* values = Flatten(machine, frame.shaped(in));
        for (auto [lane, address] : llvm::enumerate(addresses)) {
          if (!address || machine.stopped()) continue;
          if (llvm::count(addresses, address) > 1) {
            machine.Doubt(frame.op, "two lanes write the same element");
          }
          Store(machine, frame.op, frame.shaped(lanes.base), *address,
                values->At(machine, static_cast<int64_t>(lane)));
        }
      });
}

void CompileMask(Compiler& compiler, vector::MaskOp op) {
  const Slot mask = compiler.Use(op.getMask());
  const Slots values = compiler.CompileOps(*op.getMaskBlock());
  const Slots out = compiler.Define(op.getResults());
  if (!op.getPassthru()) {
    return compiler.Emit(Effect::kNone, [=](Frame& frame) {
      frame.Set(out, frame.Get(values));
    });
  }
  compiler.Emit(
      Effect::kNone, [=, other = compiler.Use(op.getPassthru())](Frame& frame) {
        const Registers in = frame.Get({mask, values[0], other});
        frame.Set(
            out[0],
            Generate(frame.machine, frame.op, in[0].shaped->sizes(),
                     [&machine = frame.machine, in](IndexSpan lane) {
                       const Scalar set = Read(machine, *in[0].shaped, lane);
                       if (!set.known()) return set;
                       return Read(machine, *in[set.bits ? 1 : 2].shaped, lane);
                     }));
      });
}

}  // namespace

void AddVectorMemoryOps(OpTable& table) {
  table.Add(+[](Compiler& compiler, vector::TransferReadOp op) {
    Transfer transfer = Permuted(compiler, op);
    transfer.padding = compiler.Use(op.getPadding());
    EmitTransferRead(compiler, std::move(transfer), op);
  });
  table.Add(+[](Compiler& compiler, vector::TransferWriteOp op) {
    EmitTransferWrite(compiler, Permuted(compiler, op), op.getValueToStore(),
                      op.getResult());
  });
  table.Add(+[](Compiler& compiler, vector::LoadOp op) {
    EmitTransferRead(compiler, Contiguous(compiler, op), op);
  });
  table.Add(+[](Compiler& compiler, vector::StoreOp op) {
    EmitTransferWrite(compiler, Contiguous(compiler, op), op.getValueToStore());
  });
  table.Add(CompileMaskedLoad);
  table.Add(CompileMaskedStore);
  table.Add(CompileGather);
  table.Add(CompileScatter);
  table.Add(CompileMask);
}

}  // namespace tileproof::replay
