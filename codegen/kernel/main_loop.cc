#include "codegen/kernel/main_loop.h"

#include <array>
#include <optional>

#include "absl/log/check.h"
#include "ir/kernel/tpk_ops.h"

namespace tileproof {
namespace {

using ::mlir::Value;
using ::tileproof::tpk::Layout;
using enum ::tileproof::tpk::Level;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;
using Role = TileProgram::Role;

// The layout in which threads load a rows x K input, `width` neighbours at a
// time along `fast`. If that is not K, a thread takes several columns too, so
// that it can write runs along K to shared memory.
Layout LoadLayout(std::array<int64_t, 2> shape, int fast, int64_t width,
                  int64_t widest, int64_t lanes, int64_t subgroups) {
  for (;; width /= 2) {
    CHECK_GT(width, 0) << "the block's padding gives each thread an equal part";
    const std::array<int, 2> order =
        fast == 1 || width > 1 ? std::array{1, 0} : std::array{0, 1};
    for (int64_t run = fast == 1 ? 1 : widest; run > 0; run /= 2) {
      std::optional<Layout> layout =
          (Layout(kRegister, fast, width) * Layout(kRegister, 1, run))
              .Spread(kLane, lanes, order, shape);
      if (layout) layout = layout->Spread(kSubgroup, subgroups, order, shape);
      if (layout) return layout->RepeatedTo(shape);
    }
  }
}

Layout InputLayout(BlockBuilder& builder, Role rows) {
  const Operand& input = builder.program.inputs[rows];
  const std::optional<int> fast = FastDimension(builder.program, input);
  const bool along_rows =
      fast && builder.program.dimensions[*fast].role == rows;
  return LoadLayout({builder.block.shape()[rows], builder.block.shape()[kK]},
                    along_rows ? 0 : 1,
                    builder.AssumeWidth(input, builder.Widest(input)),
                    builder.Widest(input), builder.target.subgroup_size,
                    builder.threads() / builder.target.subgroup_size);
}

// The first barrier lets the previous iteration finish reading.
Value AddProducts(BlockBuilder& builder, const tpk::MmaLayouts& mma,
                  Value sums) {
  const mlir::Type element = builder.program.inputs[0].element;
  const int64_t chunk = builder.Widest(builder.program.inputs[0]);
  const int64_t banked =
      builder.target.shared_bank_bytes / builder.target.max_access_bytes;
  std::array<Value, 2> tiles, buffers, offsets;
  for (Role side : {kM, kN}) {
    TileAccess access = builder.Access(side, kK, InputLayout(builder, side));
    tiles[side] = access.Load(builder.program.inputs[side]);
    buffers[side] = builder.AllocateShared(
        builder.block.shape()[side] * builder.block.shape()[kK], element);
    offsets[side] = access.SwizzledOffsets(chunk, banked);
  }
  builder.b.create<tpk::BarrierOp>();
  for (Role side : {kM, kN}) {
    builder.b.create<tpk::SharedStoreOp>(tiles[side], buffers[side],
                                         /*base=*/nullptr, offsets[side], nullptr);
  }
  builder.b.create<tpk::BarrierOp>();
  for (Role side : {kM, kN}) {
    const Layout& layout = side == kM ? mma.lhs : mma.rhs;
    tiles[side] = builder.b.create<tpk::SharedLoadOp>(
        TileType(layout, 2, element), buffers[side], /*base=*/nullptr,
        builder.Access(side, kK, layout).SwizzledOffsets(chunk, banked),
        nullptr);
  }
  return builder.b.create<tpk::MmaOp>(sums.getType(), tiles[kM], tiles[kN],
                                      sums);
}

}  // namespace

// A block is first cut for wide loads, and cut again if they prove narrow.
tpk::MmaLayouts ChooseContractionBlock(
    BlockBuilder& builder, const tpk::MatrixInstruction& instruction) {
  const TileProgram whole = builder.program;
  builder.block = CutIntoBlocks(builder.program, builder.target, instruction,
                                {builder.threads(), false});
  if (llvm::any_of(builder.program.inputs, [&](const Operand& input) {
        return builder.AssumeWidth(input, builder.Widest(input)) <
               builder.Widest(input) / 2;
      })) {
    builder.program = whole;
    builder.block = CutIntoBlocks(builder.program, builder.target, instruction,
                                  {builder.threads(), true});
  }
  return builder.target.TileMma(instruction, builder.block.subgroups,
                                builder.block.shape());
}

Value BuildMainLoop(BlockBuilder& builder, const tpk::MmaLayouts& mma,
                    Value sums) {
  if (builder.program.inputs.empty()) return sums;
  return builder.BuildLoops(
      builder.program.reduction_loops, sums,
      [&](Value sums) { return AddProducts(builder, mma, sums); });
}

}  // namespace tileproof
