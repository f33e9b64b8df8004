// The affine dialect.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "verify/replay/ops/affine_map.h"
#include "verify/replay/ops/control.h"
#include "verify/replay/ops/memref_elements.h"
#include "verify/replay/ops/transfer.h"

namespace tileproof::replay {
namespace {

namespace affine = mlir::affine;

// A map with its operands.
class Application {
 public:
  Application(Compiler& compiler, mlir::AffineMap map,
              mlir::ValueRange operands)
      : expressions_(CompileMap(map)), operands_(compiler.Use(operands)) {}

  Indices operator()(Frame& frame) const {
    return EvaluateAll(frame.machine, frame.op, expressions_,
                       frame.IndexList(operands_));
  }
  int64_t Extreme(Frame& frame, bool is_max) const {
    const Indices values = (*this)(frame);
    const auto* chosen = is_max ? std::ranges::max_element(values)
                                : std::ranges::min_element(values);
    frame.machine.Pin(chosen - values.begin());
    return *chosen;
  }
  bool traps() const {
    return llvm::any_of(expressions_, std::mem_fn(&Expression::traps));
  }

 private:
  Expressions expressions_;
  Slots operands_;
};

// Emits an op on indices. Unless it traps, unknown operands just flow through.
void EmitIndexOp(Compiler& compiler, mlir::Operation* op, bool traps,
                 std::function<Indices(Frame&)> compute) {
  compiler.Emit(
      traps ? Effect::kChecks : Effect::kNone,
      [=, compute = std::move(compute), in = compiler.Use(op->getOperands()),
       out = compiler.Define(op->getResults())](Frame& frame) {
        uint32_t state = Scalar::kKnown;
        for (Slot slot : in) state |= frame.scalar(slot).state;
        if (state != Scalar::kKnown) {
          if (traps) frame.GiveUp("it may divide by an unknown value");
          for (Slot slot : out) frame.Set(slot, Scalar{0, 0, state, 0});
          return;
        }
        for (auto [slot, value] : llvm::zip(out, compute(frame))) {
          frame.Set(slot, frame.machine.Computed(op, Scalar::Integer(value)));
        }
      });
}

// A single result is its own minimum.
template <typename Op>
void CompileApply(Compiler& compiler, Op op) {
  const Application map(compiler, op.getMap(), op->getOperands());
  EmitIndexOp(compiler, op, map.traps(), [=](Frame& frame) {
    return Indices{map.Extreme(frame, std::is_same_v<Op, affine::AffineMaxOp>)};
  });
}

// The basis of a mixed-radix number. The outermost digit need not have one.
struct Basis {
  Basis(Compiler& compiler, llvm::ArrayRef<mlir::OpFoldResult> basis,
        size_t digits)
      : radices(compiler.UseMixed(basis.take_back(digits - 1))) {
    if (basis.size() == digits) outer_bound = compiler.UseMixed(basis).front();
  }

  Slots radices;
  std::optional<Slot> outer_bound;
};

// The ops' bounds are promises, which MLIR's folders rely on without saying
// what a broken one means.
void CheckDigit(Frame& frame, int64_t digit, int64_t bound) {
  const bool fits = digit >= 0 && digit < bound;
  frame.machine.Pin({digit < 0, fits});
  if (!fits) frame.machine.Doubt(frame.op, "an index exceeds its basis");
}

void CompileDelinearize(Compiler& compiler,
                        affine::AffineDelinearizeIndexOp op) {
  const Basis basis(compiler, op.getMixedBasis(), op.getNumResults());
  const Slot linear = compiler.Use(op->getOperand(0));
  EmitIndexOp(compiler, op, !op.getDynamicBasis().empty(), [=](Frame& frame) {
    Indices digits(basis.radices.size() + 1);
    int64_t rest = frame.Index(linear);
    for (size_t d = basis.radices.size(); d > 0; --d) {
      const int64_t radix = frame.Pinned(basis.radices[d - 1]);
      if (radix < 1) {
        frame.Undefined("its basis is not positive");
        break;
      }
      digits[d] = llvm::mod(rest, radix);
      rest = llvm::divideFloorSigned(rest, radix);
      frame.machine.Pin(rest);
    }
    digits[0] = rest;
    if (basis.outer_bound) {
      CheckDigit(frame, rest, frame.Index(*basis.outer_bound));
    }
    return digits;
  });
}

void CompileLinearize(Compiler& compiler, affine::AffineLinearizeIndexOp op) {
  const Slots digits = compiler.Use(op.getMultiIndex());
  if (digits.empty()) return compiler.Refuse();
  const Basis basis(compiler, op.getMixedBasis(), digits.size());
  const bool disjoint = op.getDisjoint();
  EmitIndexOp(compiler, op, disjoint, [=](Frame& frame) {
    int64_t linear = frame.Index(digits[0]);
    if (disjoint && basis.outer_bound) {
      CheckDigit(frame, linear, frame.Index(*basis.outer_bound));
    }
    for (auto [slot, size] :
         llvm::zip(llvm::drop_begin(digits), basis.radices)) {
      const int64_t digit = frame.Index(slot);
      const int64_t radix = frame.Pinned(size);
      if (disjoint) CheckDigit(frame, digit, radix);
      if (llvm::MulOverflow(linear, radix, linear) ||
          llvm::AddOverflow(linear, digit, linear)) {
        frame.GiveUp("its index arithmetic overflows");
      }
    }
    return Indices{linear};
  });
}

void CompileFor(Compiler& compiler, affine::AffineForOp op) {
  const Application lower(compiler, op.getLowerBoundMap(),
                          op.getLowerBoundOperands());
  const Application upper(compiler, op.getUpperBoundMap(),
                          op.getUpperBoundOperands());
  EmitFor(compiler, op, op.getInits(),
          [=, step = op.getStepAsInt()](Frame& frame) {
            return LoopRanges{MakeRange(frame, lower.Extreme(frame, true),
                                        upper.Extreme(frame, false), step)};
          });
}

Scalar Identity(mlir::arith::AtomicRMWKind kind, const ElementType& type) {
  using Kind = mlir::arith::AtomicRMWKind;
  switch (kind) {
    case Kind::mulf:
      return Scalar::Real(1);
    case Kind::maximumf:
      return Scalar::Real(-INFINITY);
    case Kind::minimumf:
      return Scalar::Real(INFINITY);
    case Kind::maxnumf:
    case Kind::minnumf:
      return Scalar::Real(NAN);
    case Kind::muli:
      return Scalar::Integer(type.Wrap(1));
    case Kind::maxs:
      return Scalar::Integer(type.min_integer());
    case Kind::mins:
      return Scalar::Integer(type.max_integer());
    case Kind::andi:
    case Kind::minu:
      return Scalar::Integer(-1);
    default:
      return Scalar::Integer(0);  // The bits of +0.0 too.
  }
}

void CompileParallel(Compiler& compiler, affine::AffineParallelOp op) {
  llvm::SmallVector<mlir::Value> arguments(op.getIVs());
  arguments.append(op.getNumResults(), mlir::Value());
  Registers initial;
  const Body* body = compiler.CompileBody(arguments, [&] {
    const Slots values = compiler.CompileOps(*op.getBody());
    Slots totals;
    for (auto [attribute, result, value] :
         llvm::zip(op.getReductions(), op.getResults(), values)) {
      const auto kind =
          mlir::cast<mlir::arith::AtomicRMWKindAttr>(attribute).getValue();
      const Kernel combine = AtomicKernel(kind, TypeOf(result));
      if (!combine || mlir::isa<mlir::ShapedType>(result.getType())) {
        compiler.Refuse();
      }
      NoteUnordered(compiler, kind == mlir::arith::AtomicRMWKind::addf ||
                                  kind == mlir::arith::AtomicRMWKind::mulf);
      initial.push_back({Identity(kind, TypeOf(result))});
      const Slot total = static_cast<Slot>(op.getNumDims() + totals.size());
      totals.push_back(total);
      compiler.Emit(Effect::kNone, [=, value = value](Frame& frame) {
        frame.Set(total, Combine(frame.machine, frame.op, combine,
                                 {frame.scalar(total), frame.scalar(value)}));
      });
    }
    return totals;
  });
  std::vector<std::pair<Application, Application>> bounds;
  bounds.reserve(op.getNumDims());
  for (unsigned d = 0; d < op.getNumDims(); ++d) {
    bounds.push_back(
        {{compiler, op.getLowerBoundMap(d), op.getLowerBoundsOperands()},
         {compiler, op.getUpperBoundMap(d), op.getUpperBoundsOperands()}});
  }
  EmitParallel(
      compiler, op, body, [=](Frame&) { return initial; },
      [=, steps = op.getSteps()](Frame& frame) {
        LoopRanges ranges;
        for (auto [bound, step] : llvm::zip(bounds, steps)) {
          ranges.push_back(MakeRange(frame, bound.first.Extreme(frame, true),
                                     bound.second.Extreme(frame, false), step));
        }
        return ranges;
      });
}

void CompileIf(Compiler& compiler, affine::AffineIfOp op) {
  const mlir::IntegerSet set = op.getIntegerSet();
  const Application constraints(
      compiler,
      mlir::AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                           set.getConstraints(), op.getContext()),
      op.getOperands());
  EmitBranch(compiler, op, [=](Frame& frame) {
    bool holds = true;
    for (auto [value, is_equality] :
         llvm::zip(constraints(frame), set.getEqFlags())) {
      const bool exceeds = is_equality && value > 0;
      frame.machine.Pin({value < 0, exceeds});
      holds &= value >= 0 && !exceeds;
    }
    return !holds;
  });
}

void CompileLoad(Compiler& compiler, affine::AffineLoadOp op) {
  EmitLoad(compiler, op.getMemRef(),
           Application(compiler, op.getMap(), op.getMapOperands()),
           op.getResult());
}

void CompileStore(Compiler& compiler, affine::AffineStoreOp op) {
  EmitStore(compiler, op.getMemRef(),
            Application(compiler, op.getMap(), op.getMapOperands()),
            op.getValueToStore());
}

void CompileVectorLoad(Compiler& compiler, affine::AffineVectorLoadOp op) {
  EmitTransferRead(compiler,
                   Transfer::Contiguous(
                       compiler, op.getMemRef(), op.getVectorType(),
                       Application(compiler, op.getMap(), op.getMapOperands())),
                   op.getResult());
}

void CompileVectorStore(Compiler& compiler, affine::AffineVectorStoreOp op) {
  EmitTransferWrite(
      compiler,
      Transfer::Contiguous(
          compiler, op.getMemRef(), op.getVectorType(),
          Application(compiler, op.getMap(), op.getMapOperands())),
      op.getValueToStore());
}

}  // namespace

void AddAffineOps(OpTable& table) {
  table.Add(CompileApply<affine::AffineApplyOp>);
  table.Add(CompileApply<affine::AffineMinOp>);
  table.Add(CompileApply<affine::AffineMaxOp>);
  table.Add(CompileDelinearize);
  table.Add(CompileLinearize);
  table.Add(CompileFor);
  table.Add(CompileParallel);
  table.Add(CompileIf);
  table.Add(CompileLoad);
  table.Add(CompileStore);
  table.Add(CompileVectorLoad);
  table.Add(CompileVectorStore);
}

}  // namespace tileproof::replay
