#include "codegen/kernel/main_loop.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "codegen/kernel/reduction_steps.h"
#include "codegen/kernel/scalar_ops.h"
#include "codegen/kernel/staging.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof {
namespace {

using ::mlir::Value;
using ::tileproof::tpk::Layout;
using enum ::tileproof::tpk::Level;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;
using Role = TileProgram::Role;
using Pair = std::array<Value, 2>;  // One tile of each input.

// What one access moves, both before and after the input's casts.
int64_t WidestRun(const BlockBuilder& builder, const Operand& input) {
  return std::min(builder.Widest(input),
                  builder.target.max_access_bytes /
                      tpk::ElementBytes(builder.program.factor));
}

// Whether neighbours in memory are different rows, and not different K.
bool IsAlongRows(const TileProgram& program, const Operand& input) {
  const std::optional<int> fast = FastDimension(program, input);
  return fast && program.dimensions[*fast].role <= kN;
}

// The way of one input's tiles: from global memory to registers, on to a slot
// of shared memory, and from there, a slice of K at a time, to fragments.
class Stage {
 public:
  Stage(BlockBuilder& builder, Role side, const Layout& fragments, int slots)
      : builder_(builder),
        input_(builder.program.inputs[side]),
        tile_{{builder.block.shape()[side], builder.block.shape()[kK]},
              tpk::ElementBytes(factor_)},
        slots_(slots),
        loaded_(ChooseLayout()),
        fragments_(fragments),
        swizzle_(ChooseSwizzle(tile_, loaded_, fragments, builder.target)),
        loads_(builder.Access(side, kK, loaded_)),
        reads_(builder.Access(side, kK, fragments)),
        shared_(builder.AllocateShared(slots * Elements(), factor_)) {}

  Value Load(const TileAccess::Known& known) {
    return loads_.Load(input_, known);
  }

  void Write(Value tile, const Formula& turn) {
    for (mlir::Operation* cast : input_.casts) {
      tile = EmitOnTiles(builder_.b, cast, tile,
                         loads_.TypeOf(cast->getResult(0).getType()));
    }
    builder_.b.create<tpk::SharedStoreOp>(
        tile, shared_, Slot(turn), loads_.SharedOffsets(swizzle_, 0), nullptr);
  }

  Value Read(const Formula& turn, int64_t slice) {
    const Value slot = Slot(turn);
    return builder_.b.create<tpk::SharedLoadOp>(
        TileType(fragments_, 2, factor_), shared_, slot,
        reads_.SharedOffsets(swizzle_, slice * fragments_.Extent(1)), nullptr);
  }

 private:
  Layout ChooseLayout() {
    return LoadLayout(tile_, IsAlongRows(builder_.program, input_) ? 0 : 1,
                      builder_.AssumeWidth(input_, WidestRun(builder_, input_)),
                      builder_.threads(), builder_.target);
  }

  int64_t Elements() const { return tile_.shape[0] * tile_.shape[1]; }

  Value Slot(const Formula& turn) {
    if (slots_ == 1) return nullptr;
    return builder_.parameters.Bits(Remainder(turn, slots_) * Elements(),
                                    builder_.b.getI32Type());
  }

  BlockBuilder& builder_;
  const Operand& input_;
  const mlir::Type factor_ = builder_.program.factor;
  StagedTile tile_;
  int slots_;
  Layout loaded_;
  Layout fragments_;
  Swizzle swizzle_;
  TileAccess loads_;
  TileAccess reads_;
  Value shared_;
};

// A second slot saves a barrier, but is not worth fewer workgroups at a time.
int ChooseSlots(const BlockBuilder& builder, const ReductionSteps& steps) {
  const tpk::Target& target = builder.target;
  const auto [m, n, k] = builder.block.shape();
  const int64_t slot = (m + n) * k * tpk::ElementBytes(builder.program.factor);
  const int64_t workgroups =
      std::max<int64_t>(1, target.workgroup_registers /
                               target.thread_registers / builder.threads());
  const bool fits = builder.kernel.shared_bytes + 2 * slot <=
                    target.shared_bytes / workgroups;
  return fits && steps.count().bounds().upper > 1 ? 2 : 1;
}

// While one step is multiplied, the next is written to shared memory and the
// one after it is loaded. Loads past the last step repeat that step, so the
// loop needs no epilogue. A ragged last step goes first, which keeps its mask
// out of the loop.
class Pipeline {
 public:
  Pipeline(BlockBuilder& builder, const tpk::MmaLayouts& mma,
           const ReductionSteps& steps)
      : builder_(builder),
        steps_(steps),
        slices_(builder.block.shape()[kK] / builder.block.slice),
        slots_(ChooseSlots(builder, steps)),
        stages_{Stage(builder, kM, mma.lhs, slots_),
                Stage(builder, kN, mma.rhs, slots_)},
        moved_first_(steps.ragged() ? 1 : 0) {
    if (mma.lhs.Count(kRegister) >= mma.rhs.Count(kRegister)) {
      std::ranges::reverse(shorter_first_);
    }
  }

  Value Build(Value sums) {
    const Formula first_turn = 2 - moved_first_;
    steps_.Bind(moved_first_ * Max(steps_.count() - 1, 0), parameters_, b_);
    Pair first;
    for (Role side : {kM, kN}) {
      first[side] = stages_[side].Load({.guard = steps_.count()});
    }
    // The last iteration of an enclosing loop may still be reading.
    if (!llvm::isa<mlir::func::FuncOp>(b_.getInsertionBlock()->getParentOp())) {
      b_.create<tpk::BarrierOp>();
    }
    if (steps_.count().bounds().upper <= 1) return MultiplyOnce(first, sums);

    State state = {sums, Refill(first, first_turn, first_turn - 1), {}};
    b_.create<tpk::BarrierOp>();
    if (slices_ > 1) state.fragments = Read(first_turn, 0);
    const TileProgram::Loop turns = {builder_.program.counters++, first_turn,
                                     first_turn + steps_.count(), 1};
    return builder_.BuildLoop(turns, state.Values(), [&](auto carried) {
      return Turn(turns.Counter(), State::Of(carried)).Values();
    })[0];
  }

 private:
  struct State {
    Value sums;
    Pair loaded;     // The next step.
    Pair fragments;  // This step's first slice; null if it has no other.

    static State Of(mlir::ValueRange values) {
      State state = {values[0], {values[1], values[2]}, {}};
      llvm::copy(values.drop_front(3), state.fragments.begin());
      return state;
    }
    llvm::SmallVector<Value> Values() const {
      llvm::SmallVector<Value> values = {sums, loaded[kM], loaded[kN]};
      if (fragments[kM]) llvm::append_range(values, fragments);
      return values;
    }
  };

  Value MultiplyOnce(const Pair& loaded, Value sums) {
    for (Role side : {kM, kN}) stages_[side].Write(loaded[side], 0);
    b_.create<tpk::BarrierOp>();
    for (int64_t slice = 0; slice < slices_; ++slice) {
      sums = Multiply(Read(0, slice), sums);
    }
    return sums;
  }

  // Each slice is read one product before its own.
  State Turn(const Formula& turn, State state) {
    Pair fragments = slices_ > 1 ? state.fragments : Read(turn, 0);
    for (int64_t slice = 1; slice < slices_; ++slice) {
      const Pair next = Read(turn, slice);
      state.sums = Multiply(std::exchange(fragments, next), state.sums);
    }
    if (slots_ == 1) b_.create<tpk::BarrierOp>();
    state.loaded = Refill(state.loaded, turn + 1, turn);
    b_.create<tpk::BarrierOp>();
    if (slices_ > 1) state.fragments = Read(turn + 1, 0);
    state.sums = Multiply(fragments, state.sums);
    return state;
  }

  // Writes `loaded` to the slot of `turn`, and loads `step` in its place.
  Pair Refill(Pair loaded, const Formula& turn, const Formula& step) {
    const Formula whole_steps = steps_.count() - moved_first_;
    steps_.Bind(Min(step, Max(whole_steps - 1, 0)), parameters_, b_);
    for (Role side : {kM, kN}) {
      stages_[side].Write(loaded[side], turn);
      loaded[side] = stages_[side].Load({whole_steps, steps_.ragged()});
    }
    return loaded;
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
  int slots_;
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
