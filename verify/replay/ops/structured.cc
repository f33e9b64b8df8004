#include "verify/replay/ops/structured.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/overlap.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/point_body.h"

namespace tileproof::replay {
namespace {

namespace arith = mlir::arith;
namespace linalg = mlir::linalg;

// Sets the checks of different operands apart, for Shortfall::check.
constexpr int kChecksPerOperand = 64;

// The least and greatest value of an expression over a box that is not empty.
std::pair<int64_t, int64_t> Extremes(Frame& frame, const Expression& expression,
                                     IndexSpan ranges) {
  if (const std::optional<LinearForm>& form = expression.linear()) {
    __int128 least = form->constant;
    __int128 most = form->constant;
    for (auto [factor, range] : llvm::zip(form->coefficients, ranges)) {
      (factor < 0 ? least : most) +=
          static_cast<__int128>(factor) * (range - 1);
    }
    return {std::max<__int128>(least, -kMaxExtent),
            std::min<__int128>(most, kMaxExtent)};
  }
  Indices used(ranges);
  for (int loop = 0; loop < std::ssize(used); ++loop) {
    if (!expression.Uses(loop)) used[loop] = 1;
  }
  Indices point(ranges.size(), 0);
  int64_t least = kMaxExtent;
  int64_t most = -kMaxExtent;
  do {
    const int64_t value = expression.Evaluate(frame.machine, frame.op, point);
    least = std::min(least, value);
    most = std::max(most, value);
  } while (Advance(point, used) && frame.machine.Spend(2));
  return {least, most};
}

// The loops' ranges, on which all plain dimensions must agree.
Indices LoopRangesOf(Frame& frame, const Structured& op) {
  Indices ranges(op.loop_count, -1);
  for (auto [number, operand] : llvm::enumerate(op.operands)) {
    for (int d = 0; d < std::ssize(operand.loops); ++d) {
      if (operand.loops[d] < 0) continue;
      const int64_t size = frame.shaped(operand.slot).sizes()[d];
      int64_t& range = ranges[operand.loops[d]];
      if (range < 0) range = size;
      if (range == size) continue;
      frame.RequireSize(size, range, absl::StrCat("operand ", number), d,
                        static_cast<int>(number) * kChecksPerOperand);
    }
  }
  if (llvm::is_contained(ranges, -1)) frame.GiveUp("a loop has no range");
  return ranges;
}

void CheckCompoundIndices(Frame& frame, const Structured& op,
                          IndexSpan ranges) {
  auto check = static_cast<int>(op.operands.size()) * kChecksPerOperand;
  for (const StructuredOperand& operand : op.operands) {
    check += kChecksPerOperand;
    for (int d = 0; d < std::ssize(operand.loops); ++d) {
      if (operand.loops[d] >= 0) continue;
      // Only an empty loop that it uses excuses an index.
      if (llvm::any_of(llvm::seq<int>(ranges.size()), [&](int loop) {
            return ranges[loop] == 0 && operand.map[d].Uses(loop);
          }))
        continue;
      const auto [least, most] = Extremes(frame, operand.map[d], ranges);
      frame.RequireInBounds(least, most, frame.shaped(operand.slot).sizes()[d],
                            d, check);
    }
  }
}

// Whether each element of the output belongs to one setting of its own loops.
bool IsRegular(const StructuredOperand& output, IndexSpan sizes) {
  for (auto [loop, size] : llvm::zip(output.loops, sizes)) {
    if (loop < 0 ? size != 1 : llvm::count(output.loops, loop) != 1)
      return false;
  }
  return true;
}

// Whether two iterations of a parallel loop may share an output element.
bool MayRace(const Structured& op, IndexSpan ranges) {
  return llvm::any_of(op.outputs(), [&](const StructuredOperand& output) {
    return llvm::any_of(op.parallel_loops, [&](int loop) {
      return ranges[loop] > 1 && !llvm::is_contained(output.loops, loop);
    });
  });
}

// Whether an iteration may write what another reads or writes, other than by
// accumulating into an output.
bool IsEntangled(Frame& frame, const Structured& op, IndexSpan ranges) {
  bool entangled = false;
  for (const StructuredOperand& output : op.outputs()) {
    const Shaped& written = frame.shaped(output.slot);
    if (written.buffer == nullptr) continue;
    auto overlaps = [&](const Shaped& other) {
      if (other.buffer != written.buffer) return false;
      frame.machine.Pin(other.layout.offset - written.layout.offset);
      return Overlap(frame.machine, other.layout, written.layout);
    };
    for (auto [number, operand] : llvm::enumerate(op.operands)) {
      const bool is_input = number < op.inputs;
      if (&operand == &output || !operand.is_shaped ||
          (is_input && !operand.is_read) ||
          !overlaps(frame.shaped(operand.slot))) {
        continue;
      }
      const bool in_place =
          is_input && written.layout.count() == ElementCount(ranges) &&
          operand.OverLoops(frame.shaped(operand.slot).layout, ranges) ==
              output.OverLoops(written.layout, ranges);
      entangled |= !in_place;
    }
    for (const Body::Capture& capture : op.body->captures) {
      entangled |= capture.is_memref() && overlaps(frame.shaped(capture.outer));
    }
  }
  return entangled;
}

// Finds whether the body is defined everywhere. Only the operands that steer
// are read, and only the loops that index those are walked in full.
void CheckBody(Frame& frame, const Structured& op, const Registers& operands,
               IndexSpan ranges) {
  Machine& machine = frame.machine;
  Indices walked(ranges.size(), 1);
  for (const StructuredOperand& operand : op.operands) {
    if (!operand.steers || !operand.is_shaped) continue;
    if (machine.mode.surveying) return frame.GiveUp("it depends on data");
    for (int loop = 0; loop < op.loop_count; ++loop) {
      for (const Expression& expression : operand.map) {
        if (expression.Uses(loop)) walked[loop] = ranges[loop];
      }
    }
  }
  // A target need not be shown defined: its faults surface as it is read.
  constexpr int64_t kMaxOptionalPoints = 1 << 14;
  if (!machine.options().strict && ElementCount(walked) > kMaxOptionalPoints) {
    return;
  }
  Frame body(machine, *op.body, frame.Capture(*op.body));
  Indices from(ranges.size(), 0);
  do {
    Indices to(ranges);
    for (int loop = 0; loop < op.loop_count; ++loop) {
      if (walked[loop] > 1) to[loop] = from[loop] + 1;
    }
    for (auto [i, operand] : llvm::enumerate(op.operands)) {
      const bool known = operand.steers && i < op.inputs;
      body.Set(static_cast<Slot>(i),
               known ? operand.Element(machine, op.op, operands[i], from)
                     : Scalar::Open());
    }
    CheckPoints(machine, from, to, [&](IndexSpan point) {
      op.SetIndices(body, point);
      body.Run();
    });
  } while (Advance(from, walked) && !machine.stopped());
}

// Logs the reads, and returns the operands with tensors in place of memrefs.
Registers ReadOperands(Frame& frame, const Structured& op, IndexSpan ranges) {
  Registers values;
  for (auto [number, operand] : llvm::enumerate(op.operands)) {
    Register& value = values.emplace_back(frame[operand.slot]);
    if (!operand.is_shaped || value.shaped->buffer == nullptr) continue;
    if (operand.is_read && number < op.inputs) {
      const auto exact = operand.OverLoops(value.shaped->layout, ranges);
      Touch(frame.machine, op.op, *value.shaped->buffer,
            exact.value_or(value.shaped->layout),
            exact ? Footprint::Kind::kRead : Footprint::Kind::kPossibleRead);
    }
    value.shaped = Snapshot(frame.machine, *value.shaped);
  }
  return values;
}

// None if it takes the outputs' elements to tell whether the body is defined.
std::optional<Registers> RunLazily(Frame& frame, const Structured& op,
                                   IndexSpan ranges) {
  Registers operands = ReadOperands(frame, op, ranges);
  if (!op.body->harmless && !frame.machine.mode.deferred) {
    CheckBody(frame, op, operands, ranges);
    if (frame.machine.stopped() && !frame.machine.mode.surveying &&
        llvm::any_of(op.outputs(), std::mem_fn(&StructuredOperand::steers)) &&
        frame.machine.Recover()) {
      return std::nullopt;
    }
  }
  Registers results = LazyResults(frame, op, std::move(operands), ranges);
  for (auto [output, result] : llvm::zip(op.outputs(), results)) {
    const Shaped& into = frame.shaped(output.slot);
    if (into.buffer == nullptr) continue;
    WriteRegion(frame.machine, op.op, *into.buffer, into.layout,
                *result.shaped);
  }
  return results;
}

// Returns the op's results. On memrefs they mean nothing.
Registers Run(Frame& frame, const Structured& op) {
  Registers results;
  for (const StructuredOperand& output : op.outputs()) {
    results.push_back(frame[output.slot]);
  }
  const Indices ranges = LoopRangesOf(frame, op);
  if (!frame.RequireAddressable(ranges)) return results;
  CheckCompoundIndices(frame, op, ranges);
  if (frame.machine.stopped() || llvm::is_contained(ranges, 0)) return results;
  if (MayRace(op, ranges)) {
    frame.machine.Doubt(op.op, "a parallel loop does not index its output");
  }
  if (op.body->writes_memory || IsEntangled(frame, op, ranges)) {
    frame.machine.Doubt(op.op, "the order of its iterations may matter");
  } else if (llvm::all_of(op.outputs(), [&](const StructuredOperand& output) {
               return IsRegular(output, frame.shaped(output.slot).sizes());
             })) {
    if (auto lazy = RunLazily(frame, op, ranges)) return *std::move(lazy);
  }
  LoopRanges loops;
  for (int64_t range : ranges) loops.push_back({0, 1, range});
  results.resize(op.nest.carried.size());
  RunLoop(frame, op.nest, loops, results);
  return results;
}

// One iteration as loads, the body and stores. `slots` holds the operands, and
// the first registers the loops' variables.
void RunPoint(Frame& frame, const Structured& op, const Slots& slots,
              const Slots& captures) {
  Machine& machine = frame.machine;
  Indices point;
  for (Slot loop = 0; loop < op.loop_count; ++loop) {
    point.push_back(frame.Index(loop));
  }
  Frame body(machine, *op.body, frame.Get(captures));
  auto index = [&](size_t i) {
    return EvaluateAll(machine, op.op, op.operands[i].map, point);
  };
  for (Slot i = 0; i < std::ssize(slots); ++i) {
    if (!op.operands[i].is_shaped) {
      body[i] = frame[slots[i]];
    } else if (op.operands[i].is_read) {
      const Shaped& operand = frame.shaped(slots[i]);
      body.Set(i,
               Load(machine, op.op, operand, operand.layout.Address(index(i))));
    }
  }
  op.SetIndices(body, point);
  body.Run();
  for (size_t i = op.inputs; i < slots.size(); ++i) {
    const Shaped& output = frame.shaped(slots[i]);
    const Scalar value = body.result(i - op.inputs).scalar;
    if (output.buffer != nullptr) {
      Store(machine, op.op, output, output.layout.Address(index(i)), value);
    } else {
      const Layout place{Linearize(index(i), output.sizes()), {}, {}};
      frame.Set(slots[i],
                Insert(machine, op.op, output, place, *Boxed(machine, value)));
    }
  }
}

LoopNest CompileNest(Compiler& compiler, linalg::LinalgOp op,
                     const Structured* structured) {
  llvm::SmallVector<mlir::Value> captured;
  for (const Body::Capture& capture : structured->body->captures) {
    captured.push_back(capture.value);
  }
  const auto tensors = static_cast<Slot>(op->getNumResults());
  const int loops = structured->loop_count;
  const Body* body = compiler.CompileBody(
      llvm::SmallVector<mlir::Value>(loops + tensors), [&] {
        Slots slots = compiler.Use(op->getOperands().drop_back(tensors));
        const Slots carried =
            llvm::to_vector<4>(llvm::seq(loops, loops + tensors));
        llvm::append_range(slots, carried);
        compiler.Emit(
            tensors == 0 ? Effect::kWrites : Effect::kChecks,
            [&op = *structured, slots, captures = compiler.Use(captured)](
                Frame& frame) { RunPoint(frame, op, slots, captures); });
        return carried;
      });
  return {op, body, {op->getNumResults(), LoopNest::Carried::kTensor}, false};
}

bool HasNoFlags(mlir::Operation* op) {
  if (auto real = mlir::dyn_cast<arith::ArithFastMathInterface>(op)) {
    const auto flags = real.getFastMathFlagsAttr();
    return !flags || flags.getValue() == arith::FastMathFlags::none;
  }
  auto integer = mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return !integer ||
         !(integer.hasNoSignedWrap() || integer.hasNoUnsignedWrap());
}

std::optional<ElementType> MatchMultiplyAdd(mlir::Block& block) {
  if (block.getNumArguments() != 3 || block.back().getNumOperands() != 1 ||
      !llvm::all_of(llvm::make_pointer_range(block), HasNoFlags)) {
    return std::nullopt;
  }
  const mlir::Value total = block.getArgument(2);
  mlir::Operation* add = block.back().getOperand(0).getDefiningOp();
  if (total.getType().isIndex() ||
      !mlir::isa_and_present<arith::AddFOp, arith::AddIOp>(add) ||
      !llvm::is_contained(add->getOperands(), total)) {
    return std::nullopt;
  }
  mlir::Operation* multiply =
      add->getOperand(add->getOperand(0) == total).getDefiningOp();
  if (!mlir::isa_and_present<arith::MulFOp, arith::MulIOp>(multiply)) {
    return std::nullopt;
  }
  llvm::SmallVector<mlir::Value, 2> factors;
  for (mlir::Value factor : multiply->getOperands()) {
    mlir::Operation* cast = factor.getDefiningOp();
    const bool widens =
        mlir::isa_and_present<arith::ExtFOp, arith::ExtSIOp>(cast);
    factors.push_back(widens ? cast->getOperand(0) : factor);
  }
  if (!llvm::is_contained(factors, block.getArgument(0)) ||
      !llvm::is_contained(factors, block.getArgument(1))) {
    return std::nullopt;
  }
  return TypeOf(total);
}

StructuredOperand CompileOperand(Compiler& compiler, mlir::Value value,
                                 mlir::Value element, mlir::AffineMap map) {
  StructuredOperand operand;
  operand.slot = compiler.Use(value);
  operand.is_shaped = mlir::isa<mlir::ShapedType>(value.getType());
  operand.is_read = element && !element.use_empty();
  operand.steers = compiler.Steers(element);
  operand.map = CompileMap(map);
  for (mlir::AffineExpr result : map.getResults()) {
    auto loop = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    operand.loops.push_back(loop ? static_cast<int>(loop.getPosition()) : -1);
  }
  if (map.getNumSymbols() != 0 ||
      mlir::isa<mlir::VectorType>(value.getType())) {
    compiler.Refuse();
  }
  return operand;
}

}  // namespace

void CompileStructured(Compiler& compiler, linalg::LinalgOp op) {
  auto structured = std::make_shared<Structured>();
  structured->op = op;
  structured->loop_count = static_cast<int>(op.getNumLoops());
  for (auto [loop, kind] : llvm::enumerate(op.getIteratorTypesArray())) {
    if (kind == mlir::utils::IteratorType::parallel) {
      structured->parallel_loops.push_back(static_cast<int>(loop));
    }
  }
  structured->inputs = op.getNumDpsInputs();
  mlir::Block& block = *op.getBlock();
  llvm::SmallVector<mlir::Value> arguments(block.getArguments());
  // The body of linalg.map has no argument for the output.
  arguments.resize(op->getNumOperands());
  for (auto [value, element, map] :
       llvm::zip(op->getOperands(), arguments, op.getIndexingMapsArray())) {
    structured->operands.push_back(
        CompileOperand(compiler, value, element, map));
  }
  block.walk([&](linalg::IndexOp index) {
    if (index->getParentOfType<linalg::LinalgOp>() != op) return;
    arguments.push_back(index);
    structured->index_loops.push_back(static_cast<int>(index.getDim()));
  });
  structured->body = compiler.CompileBody(arguments, block);
  if (structured->inputs == 2)
    structured->multiply_add = MatchMultiplyAdd(block);
  structured->nest = CompileNest(compiler, op, structured.get());
  if (op->getNumResults() != 0 &&
      op->getNumResults() != structured->outputs().size()) {
    compiler.Refuse();
  }
  compiler.Emit(Effect::kChecks,
                [structured, out = compiler.Define(op->getResults())](
                    Frame& frame) { frame.Set(out, Run(frame, *structured)); });
}

}  // namespace tileproof::replay
