#include "codegen/kernel/main_loop.h"

#include <algorithm>
#include <array>
#include <utility>

#include "codegen/kernel/reduction_steps.h"
#include "codegen/kernel/stage.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof {
namespace {

using ::mlir::Value;
using enum ::tileproof::tpk::Level;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;
using Role = TileProgram::Role;
using Pair = std::array<Value, 2>;  // One tile of each input.

constexpr int64_t kMostSlots = 4;

// The slots that fit if `workgroups` share a compute unit.
int64_t SlotsThatFit(const BlockBuilder& builder, int64_t workgroups) {
  const auto [m, n, k] = builder.block.shape();
  return (builder.target.shared_bytes / workgroups -
          builder.kernel.shared_bytes) /
         ((m + n) * k * tpk::ElementBytes(builder.program.factor));
}

// Through registers, a second slot saves a barrier, but is not worth fewer
// workgroups at a time. Copies are in flight to all slots but one.
int64_t ChooseSlots(const BlockBuilder& builder, const ReductionSteps& steps,
                    bool copies) {
  const tpk::Target& target = builder.target;
  const int64_t most_steps = steps.count().bounds().upper;
  if (most_steps <= 1) return 1;
  if (copies) {
    const int64_t sharers = SlotsThatFit(builder, 2) > 2 ? 2 : 1;
    return std::min({SlotsThatFit(builder, sharers), kMostSlots, most_steps});
  }
  const int64_t workgroups =
      std::max<int64_t>(1, target.workgroup_registers /
                               target.thread_registers / builder.threads());
  return SlotsThatFit(builder, workgroups) >= 2 ? 2 : 1;
}

// While one step is multiplied, the next is written to shared memory and the
// one after it is loaded; or the next few are being copied. Loads past the last
// step repeat that step, so the loop needs no epilogue. A ragged last step goes
// first, which keeps its mask out of the loop.
class Pipeline {
 public:
  Pipeline(BlockBuilder& builder, const tpk::MmaLayouts& mma,
           const ReductionSteps& steps)
      : builder_(builder),
        steps_(steps),
        slices_(builder.block.shape()[kK] / builder.block.slice),
        copies_(CanCopyInputs(builder) && SlotsThatFit(builder, 1) >= 2),
        slots_(static_cast<int>(ChooseSlots(builder, steps, copies_))),
        ahead_(copies_ ? slots_ - 1 : 2),
        stages_{Stage(builder, kM, mma.lhs, slots_, copies_),
                Stage(builder, kN, mma.rhs, slots_, copies_)},
        moved_first_(steps.ragged() ? 1 : 0) {
    if (mma.lhs.Count(kRegister) >= mma.rhs.Count(kRegister)) {
      std::ranges::reverse(shorter_first_);
    }
  }

  Value Build(Value sums) {
    const Formula first_turn = ahead_ - moved_first_;
    steps_.Bind(moved_first_ * Max(steps_.count() - 1, 0), parameters_, b_);
    Pair first;
    for (Role side : {kM, kN}) {
      first[side] = stages_[side].Load({.guard = steps_.count()});
    }
    // The last iteration of an enclosing loop may still be reading.
    if (!llvm::isa<mlir::func::FuncOp>(b_.getInsertionBlock()->getParentOp())) {
      Barrier(0);
    }
    if (steps_.count().bounds().upper <= 1) return MultiplyOnce(first, sums);

    State state = {sums, {}, {}};
    if (copies_) {
      Write(first, first_turn);
      for (int step = 1; step < ahead_; ++step) Copy(step - moved_first_);
    } else {
      state.loaded = Refill(first, first_turn, first_turn - 1);
    }
    Barrier(ahead_ - 1);
    if (slices_ > 1) state.fragments = Read(first_turn, 0);
    const TileProgram::Loop turns = {builder_.program.counters++, first_turn,
                                     first_turn + steps_.count(), 1};
    return builder_.BuildLoop(turns, state.Values(), [&](auto carried) {
      return Turn(turns.Counter(), state.With(carried)).Values();
    })[0];
  }

 private:
  struct State {
    Value sums;
    Pair loaded;     // The next step; null if it is copied.
    Pair fragments;  // This step's first slice; null if it has no other.

    State With(mlir::ValueRange values) const {
      State state = *this;
      auto next = values.begin();
      state.sums = *next++;
      for (Value& value : llvm::concat<Value>(state.loaded, state.fragments)) {
        if (value) value = *next++;
      }
      return state;
    }
    llvm::SmallVector<Value> Values() const {
      llvm::SmallVector<Value> values = {sums};
      if (loaded[kM]) llvm::append_range(values, loaded);
      if (fragments[kM]) llvm::append_range(values, fragments);
      return values;
    }
  };

  Value MultiplyOnce(const Pair& loaded, Value sums) {
    Write(loaded, 0);
    Barrier(0);
    for (int64_t slice = 0; slice < slices_; ++slice) {
      sums = Multiply(Read(0, slice), sums);
    }
    return sums;
  }

  // Each slice is read one product before its own.
  State Turn(const Formula& turn, State state) {
    Pair fragments = slices_ > 1 ? state.fragments : Read(turn, 0);
    if (copies_) Copy(turn);
    for (int64_t slice = 1; slice < slices_; ++slice) {
      const Pair next = Read(turn, slice);
      state.sums = Multiply(std::exchange(fragments, next), state.sums);
    }
    if (slots_ == 1) Barrier(0);
    if (!copies_) state.loaded = Refill(state.loaded, turn + 1, turn);
    Barrier(ahead_ - 1);
    if (slices_ > 1) state.fragments = Read(turn + 1, 0);
    state.sums = Multiply(fragments, state.sums);
    return state;
  }

  // Leaves the copies of the latest `steps` in flight.
  void Barrier(int steps) {
    auto barrier = b_.create<tpk::BarrierOp>();
    if (copies_) barrier.setPending(steps * stages_.size());
  }

  Formula WholeSteps() const { return steps_.count() - moved_first_; }

  void GoTo(const Formula& step) {
    steps_.Bind(Min(step, Max(WholeSteps() - 1, 0)), parameters_, b_);
  }

  void Write(const Pair& loaded, const Formula& turn) {
    for (Role side : {kM, kN}) stages_[side].Write(loaded[side], turn);
  }

  // Writes `loaded` to the slot of `turn`, and loads `step` in its place.
  Pair Refill(Pair loaded, const Formula& turn, const Formula& step) {
    GoTo(step);
    for (Role side : {kM, kN}) {
      stages_[side].Write(loaded[side], turn);
      loaded[side] = stages_[side].Load({WholeSteps(), steps_.ragged()});
    }
    return loaded;
  }

  // Past the last step a copy is masked, and reads nothing.
  void Copy(const Formula& step) {
    GoTo(step);
    for (Stage& stage : stages_) {
      stage.Write(stage.Load({WholeSteps() - step, steps_.ragged()}),
                  step + ahead_);
    }
  }

  Pair Read(const Formula& turn, int64_t slice) {
    Pair fragments;
    for (Role side : shorter_first_) {
      fragments[side] = stages_[side].Read(turn, slice);
    }
    return fragments;
  }

  Value Multiply(const Pair& fragments, Value sums) {
    return b_.create<tpk::MmaOp>(sums.getType(), fragments[kM], fragments[kN],
                                 sums);
  }

  BlockBuilder& builder_;
  mlir::ImplicitLocOpBuilder& b_ = builder_.b;
  Parameters& parameters_ = builder_.parameters;
  const ReductionSteps& steps_;
  int64_t slices_;
  bool copies_;
  int slots_;
  int ahead_;  // Turns from the load of a step to its products.
  std::array<Stage, 2> stages_;
  int64_t moved_first_;  // Steps that leave the end for the start: 0 or 1.
  // A product starts once it has all of the shorter side, and one fragment of
  // the longer.
  std::array<Role, 2> shorter_first_ = {kM, kN};
};

}  // namespace

// A block is first cut for the plainest loads, and again if they prove not to
// be.
tpk::MmaLayouts ChooseContractionBlock(
    BlockBuilder& builder, const tpk::MatrixInstruction& instruction) {
  const TileProgram whole = builder.program;
  BlockLimits limits = {builder.threads(), false, builder.options.is_fallback};
  builder.block =
      CutIntoBlocks(builder.program, builder.target, instruction, limits);
  for (const Operand& input : builder.program.inputs) {
    const int64_t widest = WidestRun(builder, input);
    const int64_t width = builder.AssumeWidth(input, widest);
    limits.narrow_loads |= width < widest / 2;
    limits.costly_addresses |= width < widest || input.view.axes.size() > 1 ||
                               (tpk::ElementBytes(input.element) == 1 &&
                                IsAlongRows(builder.program, input));
  }
  if (limits.narrow_loads || limits.costly_addresses) {
    builder.program = whole;
    builder.block =
        CutIntoBlocks(builder.program, builder.target, instruction, limits);
  }
  const auto [m, n, k] = builder.block.shape();
  return builder.target.TileMma(instruction, builder.block.subgroups,
                                {m, n, builder.block.slice});
}

Value BuildMainLoop(BlockBuilder& builder, const tpk::MmaLayouts& mma,
                    Value sums) {
  const ReductionSteps steps(builder.program, !builder.options.is_fallback);
  Pipeline pipeline(builder, mma, steps);
  return builder.BuildLoops(steps.outer_loops(), sums,
                            [&](Value sums) { return pipeline.Build(sums); });
}

}  // namespace tileproof
