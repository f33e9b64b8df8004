// The bufferization dialect. A tensor and its buffer are copies of each other.

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/compiler.h"
#include "verify/replay/ops/memref_ops.h"
#include "verify/replay/ops/value_ops.h"

namespace tileproof::replay {
namespace {

namespace bufferization = mlir::bufferization;

void EmitCopyToBuffer(Compiler& compiler, mlir::Operation* op,
                      Buffer::Owner owner) {
  compiler.Emit(
      Effect::kChecks,
      [owner, type = mlir::cast<mlir::MemRefType>(op->getResult(0).getType()),
       in = compiler.Use(op->getOperand(0)),
       result = compiler.Define(op->getResult(0))](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped* tensor = ReadAll(machine, frame.op, frame.shaped(in));
        frame.RequireSizes(tensor->sizes(), type.getShape(), "its operand");
        const Layout layout = ChooseLayout(type, tensor->sizes());
        frame.Set(result,
                  Allocate(machine, layout,
                           LayOut(machine, frame.op, layout, *tensor), owner));
      });
}

void CompileToBuffer(Compiler& compiler, bufferization::ToBufferOp op) {
  const bool in_use =
      llvm::any_of(op->getOperand(0).getUsers(), [&](mlir::Operation* user) {
        return user != op && !mlir::isa<mlir::tensor::DimOp>(user);
      });
  EmitCopyToBuffer(compiler, op,
                   op.getReadOnly() ? Buffer::Owner::kConstant
                   : in_use         ? Buffer::Owner::kAliased
                                    : Buffer::Owner::kBorrowed);
}

void CompileToTensor(Compiler& compiler, bufferization::ToTensorOp op) {
  compiler.Emit(
      op.getWritable() ? Effect::kWrites : Effect::kChecks,
      [writable = op.getWritable(), in = compiler.Use(op->getOperand(0)),
       result = compiler.Define(op.getResult())](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& memref = frame.shaped(in);
        frame.Set(result, ReadAll(machine, frame.op, memref));
        if (!writable || !machine.options().strict) return;
        // Bufferization may now leave anything there.
        WriteRegion(machine, frame.op, *memref.buffer, memref.layout,
                    *MakeTensor(machine, memref.sizes(),
                                Uniform(machine, Scalar::Open())));
      });
}

void CompileAllocTensor(Compiler& compiler, bufferization::AllocTensorOp op) {
  if (!op.getCopy()) {
    return EmitUninitialized(compiler, op, op.getDynamicSizes());
  }
  compiler.Emit(Effect::kNone,
                [in = compiler.Use(op.getCopy()),
                 result = compiler.Define(op.getResult())](Frame& frame) {
                  frame[result] = frame[in];
                });
}

void CompileMaterialize(Compiler& compiler,
                        bufferization::MaterializeInDestinationOp op) {
  compiler.Emit(op->getNumResults() == 0 ? Effect::kWrites : Effect::kChecks,
                [in = compiler.Use(op->getOperands()),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  const Shaped& source = frame.shaped(in[0]);
                  const Shaped& into = frame.shaped(in[1]);
                  if (!frame.RequireSizes(into.sizes(), source.sizes(),
                                          "its destination")) {
                    return;
                  }
                  if (into.buffer == nullptr) return frame.Set(out[0], &source);
                  WriteRegion(frame.machine, frame.op, *into.buffer,
                              into.layout, source);
                });
}

// Frees each buffer that is owned and not retained, once, and tells which of
// the retained ones are owned.
void CompileDealloc(Compiler& compiler, bufferization::DeallocOp op) {
  compiler.Emit(Effect::kWrites, [memrefs = compiler.Use(op.getMemrefs()),
                                  conditions = compiler.Use(op.getConditions()),
                                  retained = compiler.Use(op.getRetained()),
                                  out = compiler.Define(op.getResults())](
                                     Frame& frame) {
    llvm::SmallPtrSet<Buffer*, 4> kept;
    llvm::SmallPtrSet<Buffer*, 4> owned;
    for (Slot slot : retained) kept.insert(frame.shaped(slot).buffer);
    for (auto [slot, condition] : llvm::zip(memrefs, conditions)) {
      const Shaped& memref = frame.shaped(slot);
      if (frame.Pinned(condition) != 0 && owned.insert(memref.buffer).second &&
          !kept.contains(memref.buffer)) {
        Free(frame.machine, frame.op, memref);
      }
    }
    for (auto [slot, result] : llvm::zip(retained, out)) {
      frame.Set(result,
                Scalar::Bool(owned.contains(frame.shaped(slot).buffer)));
    }
  });
}

}  // namespace

void AddBufferizationOps(OpTable& table) {
  table.Add(CompileToBuffer);
  table.Add(+[](Compiler& compiler, bufferization::CloneOp op) {
    EmitCopyToBuffer(compiler, op, Buffer::Owner::kHeap);
  });
  table.Add(CompileToTensor);
  table.Add(CompileAllocTensor);
  table.Add(CompileMaterialize);
  table.Add(CompileDealloc);
}

}  // namespace tileproof::replay
