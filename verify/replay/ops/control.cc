#include "verify/replay/ops/control.h"

#include <string>
#include <utility>
#include <vector>

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace tileproof::replay {
namespace {

LoopNest MakeNest(mlir::Operation* op, mlir::ValueRange results,
                  const Body* body, bool parallel) {
  using Carried = LoopNest::Carried;
  LoopNest nest{op, body, {}, parallel};
  for (mlir::Type type : results.getTypes()) {
    nest.carried.push_back(mlir::isa<mlir::MemRefType>(type) ? Carried::kMemref
                           : mlir::isa<mlir::ShapedType>(type)
                               ? Carried::kTensor
                               : Carried::kScalar);
  }
  return nest;
}

// Whether each iteration yields its carried value as it got it.
bool PassesThrough(mlir::OpResult result) {
  auto loop = mlir::cast<mlir::LoopLikeOpInterface>(result.getOwner());
  const unsigned number = result.getResultNumber();
  mlir::Value value = loop.getYieldedValues()[number];
  while (mlir::isa_and_present<mlir::scf::ForOp, mlir::affine::AffineForOp>(
      value.getDefiningOp())) {
    const auto inner = mlir::cast<mlir::OpResult>(value);
    if (!PassesThrough(inner)) return false;
    value = mlir::cast<mlir::LoopLikeOpInterface>(inner.getOwner())
                .getInits()[inner.getResultNumber()];
  }
  return value == loop.getRegionIterArgs()[number];
}

}  // namespace

void EmitFor(Compiler& compiler, mlir::Operation* op, mlir::ValueRange initial,
             RangesOf ranges) {
  mlir::Block& block = op->getRegion(0).front();
  llvm::SmallVector<mlir::Value> arguments = {block.getArgument(0)};
  llvm::SmallVector<mlir::Value> inputs, yielded, results;
  for (auto [input, argument, next, result] :
       llvm::zip(initial, block.getArguments().drop_front(),
                 block.getTerminator()->getOperands(), op->getResults())) {
    // Bufferization leaves such memrefs, which would stop a survey.
    if (PassesThrough(result)) {
      compiler.Alias(argument, input);
      compiler.Alias(result, input);
      continue;
    }
    inputs.push_back(input);
    arguments.push_back(argument);
    yielded.push_back(next);
    results.push_back(result);
  }
  const Body* body = compiler.CompileBody(arguments, [&] {
    compiler.CompileOps(block);
    return compiler.Use(yielded);
  });
  compiler.Emit(Effect::kChecks,
                [nest = MakeNest(op, results, body, false),
                 ranges = std::move(ranges), in = compiler.Use(inputs),
                 out = compiler.Define(results)](Frame& frame) {
                  Registers carried = frame.Get(in);
                  RunLoop(frame, nest, ranges(frame), carried);
                  frame.Set(out, carried);
                });
}

void EmitParallel(Compiler& compiler, mlir::Operation* op, const Body* body,
                  std::function<Registers(Frame&)> initial, RangesOf ranges) {
  compiler.Emit(Effect::kChecks,
                [nest = MakeNest(op, op->getResults(), body, true),
                 ranges = std::move(ranges), initial = std::move(initial),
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

void NoteUnordered(Compiler& compiler, bool rounds) {
  compiler.program().has_unordered_reduction = true;
  compiler.program().latitude.reassoc |= rounds;
}

}  // namespace tileproof::replay
