// The scf dialect, and tp.dispatch, which means what an scf.forall does.

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/tp_ops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/ops/control.h"
#include "verify/replay/ops/endless.h"
#include "verify/replay/ops/slices.h"

namespace tileproof::replay {
namespace {

namespace scf = mlir::scf;

RangesOf Bounds(const Slots& lower, const Slots& upper, const Slots& steps) {
  return [=](Frame& frame) {
    LoopRanges ranges;
    for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
      ranges.push_back(MakeRange(frame, frame.Index(from), frame.Index(to),
                                 frame.Index(step)));
    }
    return ranges;
  };
}

void CompileFor(Compiler& compiler, scf::ForOp op) {
  EmitFor(
      compiler, op, op.getInitArgs(),
      Bounds({compiler.Use(op.getLowerBound())},
             {compiler.Use(op.getUpperBound())}, {compiler.Use(op.getStep())}));
}

// Marks a shared output, so that its slices are logged, and logs all of it if
// it is used in any other way.
void EmitSharing(Compiler& compiler, mlir::Value output, Slot stand_in) {
  std::vector<Footprint> reads;
  for (mlir::OpOperand& use : output.getUses()) {
    mlir::Operation* user = use.getOwner();
    const bool is_destination =
        mlir::isa<mlir::tensor::ParallelInsertSliceOp>(user) &&
        use.getOperandNumber() == 1;
    if (!is_destination &&
        !mlir::isa<mlir::tensor::ExtractSliceOp, mlir::tensor::ExtractOp,
                   mlir::tensor::DimOp>(user)) {
      reads.push_back({{}, KindOfRead(use, output.getParentBlock()), user});
    }
  }
  compiler.Emit(Effect::kNone, [=, slot = compiler.Use(output)](Frame& frame) {
    Shaped tensor = frame.shaped(slot);
    tensor.shared = frame.shaped(stand_in).buffer;
    for (const Footprint& read : reads) {
      Touch(frame.machine, read.op, *tensor.shared, tensor.shared->layout,
            read.kind);
    }
    frame.Set(slot, frame.machine.NewShaped(std::move(tensor)));
  });
}

// The body takes the variables, the outputs, `constants`, and a stand-in for
// each output. Without a race, each iteration may as well see the others'
// tiles.
const Body* CompileGridBody(Compiler& compiler, mlir::Block& block,
                            llvm::SmallVector<mlir::Value> arguments,
                            mlir::ValueRange outputs,
                            mlir::ValueRange constants) {
  llvm::append_range(arguments, outputs);
  llvm::append_range(arguments, constants);
  Slot stand_in = static_cast<Slot>(arguments.size());
  arguments.append(outputs.size(), mlir::Value());
  return compiler.CompileBody(arguments, [&] {
    for (mlir::Value output : outputs)
      EmitSharing(compiler, output, stand_in++);
    compiler.CompileOps(block);
    for (mlir::Operation& write : block.getTerminator()->getRegion(0).front()) {
      compiler.CompileOp(&write);
    }
    return compiler.Use(outputs);
  });
}

void EmitGrid(Compiler& compiler, mlir::Operation* op, const Body* body,
              mlir::ValueRange outputs, const Slots& constants,
              RangesOf ranges) {
  LoopNest nest{op, body, {outputs.size(), LoopNest::Carried::kTensor}, true};
  compiler.Emit(Effect::kChecks,
                [=, ranges = std::move(ranges), in = compiler.Use(outputs),
                 out = compiler.Define(op->getResults())](Frame& frame) {
                  Registers carried = frame.Get(in);
                  Registers fixed = frame.Get(constants);
                  for (Register output : carried) {
                    fixed.emplace_back().shaped = Allocate(
                        frame.machine, Layout::RowMajor(output.shaped->sizes()),
                        nullptr, Buffer::Owner::kStack);
                  }
                  RunLoop(frame, nest, ranges(frame), carried, fixed);
                  frame.Set(out, carried);
                });
}

void CompileForall(Compiler& compiler, scf::ForallOp op) {
  const Body* body =
      CompileGridBody(compiler, *op.getBody(), op.getInductionVars(),
                      op.getRegionOutArgs(), {});
  EmitGrid(compiler, op, body, op.getOutputs(), {},
           Bounds(compiler.UseMixed(op.getMixedLowerBound()),
                  compiler.UseMixed(op.getMixedUpperBound()),
                  compiler.UseMixed(op.getMixedStep())));
}

void CompileDispatch(Compiler& compiler, tp::DispatchOp op) {
  const Slots counts = compiler.CompileOps(op.getCount().front());
  const Body* body = CompileGridBody(
      compiler, op.getBody().front(),
      llvm::to_vector_of<mlir::Value>(llvm::reverse(op.getWorkgroupIds())),
      op.getRegionOutArgs(), op.getWorkgroupCounts());
  EmitGrid(compiler, op, body, op.getOutputs(), counts, [=](Frame& frame) {
    LoopRanges ranges;
    for (int axis = tp::DispatchOp::kAxes; axis-- > 0;) {
      const int64_t count = frame.Index(counts[axis]);
      if (count < 0) {
        frame.Undefined(absl::StrCat("it has ", count, " workgroups along ",
                                     std::string(1, "xyz"[axis])));
      }
      ranges.push_back(MakeRange(frame, 0, count, 1));
    }
    return ranges;
  });
}

// Whether the region is one op that gives the same in any order, but for
// rounding.
bool IsOrderless(mlir::Block& combiner) {
  mlir::Operation& op = combiner.front();
  const llvm::StringRef name = op.getName().getStringRef();
  auto flagged =
      mlir::dyn_cast<mlir::arith::ArithIntegerOverflowFlagsInterface>(op);
  return combiner.getOperations().size() == 2 && name.starts_with("arith.") &&
         op.hasTrait<mlir::OpTrait::IsCommutative>() &&
         op.getNumResults() == 1 && op.getOperand(0) != op.getOperand(1) &&
         llvm::all_of(op.getOperands(),
                      [&](mlir::Value operand) {
                        return operand.getParentBlock() == &combiner;
                      }) &&
         combiner.back().getOperand(0) == op.getResult(0) &&
         !(flagged &&
           (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()));
}

// Combines `value` into the register `total`.
void EmitReduction(Compiler& compiler, mlir::Region& region, Slot total,
                   Slot value) {
  NoteUnordered(compiler, mlir::isa<mlir::arith::AddFOp, mlir::arith::MulFOp>(
                              region.front().front()));
  const Slots in = compiler.Define(region.getArguments());
  compiler.Emit(Effect::kChecks,
                [=, block = compiler.CompileInline(region),
                 orderless = IsOrderless(region.front())](Frame& frame) {
                  if (!orderless) {
                    frame.machine.Doubt(frame.op, "its order may matter");
                  }
                  frame.Set(in, {frame[total], frame[value]});
                  frame.Run(block);
                  frame[total] = frame[block.results[0]];
                });
}

void CompileParallel(Compiler& compiler, scf::ParallelOp op) {
  llvm::SmallVector<mlir::Value> arguments = op.getInductionVars();
  arguments.append(op.getNumResults(), mlir::Value());
  const Body* body = compiler.CompileBody(arguments, [&] {
    const Slots values = compiler.CompileOps(*op.getBody());
    Slots totals;
    for (auto [region, value] :
         llvm::zip(op.getBody()->getTerminator()->getRegions(), values)) {
      totals.push_back(static_cast<Slot>(op.getNumLoops() + totals.size()));
      EmitReduction(compiler, region, totals.back(), value);
    }
    return totals;
  });
  EmitParallel(
      compiler, op, body,
      [in = compiler.Use(op.getInitVals())](Frame& frame) {
        return frame.Get(in);
      },
      Bounds(compiler.Use(op.getLowerBound()), compiler.Use(op.getUpperBound()),
             compiler.Use(op.getStep())));
}

void CompileIf(Compiler& compiler, scf::IfOp op) {
  EmitBranch(compiler, op,
             [condition = compiler.Use(op->getOperand(0))](Frame& frame) {
               return frame.Pinned(condition) == 0;
             });
}

// The default region comes before those of the cases.
void CompileSwitch(Compiler& compiler, scf::IndexSwitchOp op) {
  EmitBranch(compiler, op,
             [cases = op.getCases(),
              key = compiler.Use(op->getOperand(0))](Frame& frame) {
               const auto* found = llvm::find(cases, frame.Pinned(key));
               return found == cases.end() ? 0 : found - cases.begin() + 1;
             });
}

void CompileInPlace(Compiler& compiler, scf::ExecuteRegionOp op) {
  const Slots values =
      CompileRegion(compiler, op.getRegion(), op.getNumResults());
  compiler.Emit(Effect::kNone,
                [values, out = compiler.Define(op.getResults())](Frame& frame) {
                  frame.Set(out, frame.Get(values));
                });
}

void CompileWhile(Compiler& compiler, scf::WhileOp op) {
  const Slots before_in = compiler.Define(op.getBeforeArguments());
  const Block before = compiler.CompileInline(op.getBefore());
  const Slots after_in = compiler.Define(op.getAfterArguments());
  const Block after = compiler.CompileInline(op.getAfter());
  compiler.Emit(Effect::kChecks,
                [=, in = compiler.Use(op.getInits()),
                 blocks = std::pair(op.getBeforeBody(), op.getAfterBody()),
                 deciders = Deciders::Of(
                     compiler, {op.getBeforeBody(), op.getAfterBody()}),
                 out = compiler.Define(op.getResults())](Frame& frame) {
                  const auto passed =
                      llvm::ArrayRef(before.results).drop_front();
                  frame.Set(before_in, frame.Get(in));
                  EndlessWatch watch(deciders);
                  while (!frame.machine.stopped()) {
                    watch.Enter(frame, blocks.first);
                    frame.Run(before);
                    frame.op = op;
                    if (frame.Pinned(before.results[0]) == 0) break;
                    frame.Set(after_in, frame.Get(passed));
                    watch.Enter(frame, blocks.second);
                    frame.Run(after);
                    frame.op = op;
                    frame.Set(before_in, frame.Get(after.results));
                  }
                  frame.Set(out, frame.Get(passed));
                });
}

}  // namespace

void AddScfOps(OpTable& table) {
  table.Add(CompileFor);
  table.Add(CompileForall);
  table.Add(CompileDispatch);
  table.Add(CompileParallel);
  table.Add(CompileIf);
  table.Add(CompileSwitch);
  table.Add(CompileWhile);
  table.Add(CompileInPlace);
  table.Add("memref.alloca_scope", [](Compiler& compiler, mlir::Operation* op) {
    EmitBranch(compiler, op, [](Frame&) { return 0; });
  });
}

}  // namespace tileproof::replay
