#include "verify/replay/ops/control.h"

#include <string>
#include <utility>
#include <vector>

namespace tileproof::replay {
namespace {

LoopNest MakeNest(mlir::Operation* op, const Body* body, bool parallel) {
  using Carried = LoopNest::Carried;
  LoopNest nest{op, body, {}, parallel};
  for (mlir::Type type : op->getResultTypes()) {
    nest.carried.push_back(mlir::isa<mlir::MemRefType>(type) ? Carried::kMemref
                           : mlir::isa<mlir::ShapedType>(type)
                               ? Carried::kTensor
                               : Carried::kScalar);
  }
  return nest;
}

}  // namespace

void EmitFor(Compiler& compiler, mlir::Operation* op, mlir::ValueRange initial,
             RangesOf ranges) {
  mlir::Block& block = op->getRegion(0).front();
  const Body* body = compiler.CompileBody(
      llvm::to_vector_of<mlir::Value>(block.getArguments()), block);
  compiler.Emit(Effect::kChecks,
                [nest = MakeNest(op, body, false), ranges = std::move(ranges),
                 in = compiler.Use(initial),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  Registers carried = frame.Get(in);
                  RunLoop(frame, nest, ranges(frame), carried);
                  frame.Set(out, carried);
                });
}

void EmitParallel(Compiler& compiler, mlir::Operation* op, const Body* body,
                  std::function<Registers(Frame&)> initial, RangesOf ranges) {
  compiler.Emit(Effect::kChecks,
                [nest = MakeNest(op, body, true), ranges = std::move(ranges),
                 initial = std::move(initial),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  LoopRanges order = ranges(frame);
                  if (frame.machine.options().reverses_unordered_reductions) {
                    for (LoopRange& range : order) {
                      range = {range.At(range.trips - 1), -range.step,
                               range.trips};
                    }
                  }
                  Registers carried = initial(frame);
                  RunLoop(frame, nest, order, carried);
                  frame.Set(out, carried);
                });
}

void EmitBranch(Compiler& compiler, mlir::Operation* op,
                std::function<size_t(Frame&)> choose) {
  std::vector<Block> blocks;
  for (mlir::Region& region : op->getRegions()) {
    blocks.push_back(compiler.CompileInline(region));
  }
  compiler.Emit(Effect::kChecks,
                [blocks = std::move(blocks), choose = std::move(choose),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  const Block& block = blocks[choose(frame)];
                  frame.Run(block);
                  frame.Set(out, frame.Get(block.results));
                });
}

Kernel AtomicKernel(mlir::arith::AtomicRMWKind kind, const ElementType& type) {
  if (kind == mlir::arith::AtomicRMWKind::assign) return nullptr;
  std::string name = stringifyEnum(kind).str();
  if (!type.is_float() && !name.ends_with('i')) name += 'i';  // As in "maxs".
  return BinaryKernel(name, type);
}

void NoteUnordered(Compiler& compiler, const ElementType& type) {
  compiler.program().has_unordered_reduction = true;
  compiler.program().latitude.reassoc |= type.is_float();
}

}  // namespace tileproof::replay
