#include "codegen/kernel/stage.h"

#include <algorithm>
#include <optional>

#include "codegen/kernel/scalar_ops.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof {

using ::mlir::Value;
using ::tileproof::tpk::Layout;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;

int64_t WidestRun(const BlockBuilder& builder, const Operand& input) {
  return std::min(builder.Widest(input),
                  builder.target.max_access_bytes /
                      tpk::ElementBytes(builder.program.factor));
}

bool IsAlongRows(const TileProgram& program, const Operand& input) {
  const std::optional<int> fast = FastDimension(program, input);
  return fast && program.dimensions[*fast].role <= kN;
}

// A copy fills with zeros, and only matrices of 16-bit elements can be
// transposed as they are read.
bool CanCopyInputs(BlockBuilder& builder) {
  const int64_t least = builder.target.min_async_copy_bytes;
  return least > 0 && !builder.options.is_fallback &&
         llvm::all_of(builder.program.inputs, [&](const Operand& input) {
           const int64_t bytes = tpk::ElementBytes(input.element);
           return input.casts.empty() && input.view.contents == View::kBuffer &&
                  (!input.view.IsPadded() || input.view.padding_bits == 0) &&
                  (bytes == 2 || !IsAlongRows(builder.program, input)) &&
                  bytes * builder.AssumeWidth(input, builder.Widest(input)) >=
                      least;
         });
}

Stage::Stage(BlockBuilder& builder, TileProgram::Role side,
             const Layout& fragments, int slots, bool copies)
    : builder_(builder),
      input_(builder.program.inputs[side]),
      slots_(slots),
      copies_(copies),
      fast_(copies && IsAlongRows(builder.program, input_) ? 0 : 1),
      stored_sides_(fast_ == 1 ? std::array{side, kK} : std::array{kK, side}),
      tile_{{builder.block.shape()[stored_sides_[0]],
             builder.block.shape()[stored_sides_[1]]},
            tpk::ElementBytes(factor_)},
      loaded_(ChooseLayout()),
      fragments_(fragments),
      addresses_(ChooseAddresses()),
      swizzle_(ChooseSwizzle(tile_, loaded_,
                             fast_ == 1 ? addresses_ : addresses_.Transposed(),
                             builder.target)),
      loads_(builder.Access(stored_sides_[0], stored_sides_[1], loaded_)),
      reads_(builder.Access(side, kK, addresses_)),
      shared_(builder.AllocateShared(slots * Elements(), factor_)) {}

Value Stage::Load(const TileAccess::Known& known) {
  return loads_.Load(input_, known);
}

void Stage::Write(Value tile, const Formula& turn) {
  for (mlir::Operation* cast : input_.casts) {
    tile = EmitOnTiles(builder_.b, cast, tile,
                       loads_.TypeOf(cast->getResult(0).getType()));
  }
  const Value slot = Slot(turn);
  builder_.b.create<tpk::SharedStoreOp>(
      tile, shared_, slot, loads_.SharedOffsets(swizzle_), nullptr, copies_);
}

Value Stage::Read(const Formula& turn, int64_t slice) {
  const Value slot = Slot(turn);
  return builder_.b.create<tpk::SharedLoadOp>(
      TileType(fragments_, 2, factor_), shared_, slot,
      reads_.SharedOffsets(swizzle_, slice * fragments_.Extent(1), fast_),
      nullptr);
}

Layout Stage::ChooseLayout() {
  const bool transposes = !copies_ && IsAlongRows(builder_.program, input_);
  return LoadLayout(tile_, transposes ? 0 : 1,
                    builder_.AssumeWidth(input_, WidestRun(builder_, input_)),
                    builder_.threads(), builder_.target);
}

Layout Stage::ChooseAddresses() const {
  const tpk::Target& target = builder_.target;
  return target.UsesMatrixLoads(
             *target.InstructionFor(mlir::debugString(factor_)))
             ? MatrixRowsLayout(fragments_, fast_, tile_.element_bytes)
             : fragments_;
}

Value Stage::Slot(const Formula& turn) {
  if (slots_ == 1) return nullptr;
  return builder_.parameters.Bits(Remainder(turn, slots_) * Elements(),
                                  builder_.b.getI32Type());
}

}  // namespace tileproof
