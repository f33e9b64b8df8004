#include "codegen/kernel/tile_access.h"

#include <utility>

#include "codegen/kernel/reduction_steps.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {

namespace arith = ::mlir::arith;
using ::mlir::Value;

TileAccess::TileAccess(mlir::ImplicitLocOpBuilder& builder,
                       Parameters& parameters, const TileProgram& program,
                       const Block& block, const tpk::Target& target,
                       std::array<TileProgram::Role, 2> roles,
                       tpk::Layout layout)
    : b_(builder),
      parameters_(parameters),
      program_(program),
      block_(block),
      target_(target),
      roles_(roles),
      layout_(std::move(layout)),
      coordinates_{Coordinate(0), Coordinate(1)},
      indices_(Indices()) {}

TileAccess TileAccess::FirstColumn() const {
  TileAccess column = *this;
  column.shape_[1] = 1;
  column.coordinates_ = {column.Coordinate(0), nullptr};
  column.indices_ = column.Indices();
  return column;
}

mlir::RankedTensorType TileAccess::TypeOf(mlir::Type element) const {
  return TileType(layout_, 2, element).clone(shape_);
}

int64_t TileAccess::Run(TileProgram::Role role) const {
  for (int dim : {0, 1}) {
    if (roles_[dim] == role && shape_[dim] > 1) return layout_.Run(dim);
  }
  return 1;
}

Value TileAccess::Coordinate(int dim) {
  const mlir::RankedTensorType tile = TypeOf(b_.getI32Type());
  const mlir::RankedTensorType line =
      mlir::RankedTensorType::Builder(tile).dropDim(1 - dim).insertDim(1,
                                                                       1 - dim);
  return b_.create<tpk::BroadcastOp>(tile, b_.create<tpk::RangeOp>(line));
}

Value TileAccess::Splat(Value scalar) {
  return b_.create<tpk::SplatOp>(TypeOf(scalar.getType()), scalar);
}

Value TileAccess::Zero(mlir::Type element) {
  return Splat(b_.create<arith::ConstantOp>(b_.getZeroAttr(element)));
}

// Here a null tile stands for zeros.
Value TileAccess::Scaled(Value tile, const Formula& factor) {
  if (factor == 0) return nullptr;
  if (factor == 1) return tile;
  return b_.create<arith::MulIOp>(tile, Splat(parameters_.Wrapped(factor)));
}

Value TileAccess::Sum(Value a, Value b) {
  if (a && b) return b_.create<arith::AddIOp>(a, b);
  return a ? a : b;
}

Value TileAccess::SharedOffsets(const Swizzle& swizzle, int64_t first_column,
                                int fast) {
  auto constant = [&](int64_t value) {
    return Splat(parameters_.Bits(value, b_.getI32Type()));
  };
  auto times = [&](Value tile, int64_t factor) -> Value {
    return b_.create<arith::MulIOp>(tile, constant(factor));
  };
  Value row = coordinates_[0];
  Value column = Sum(coordinates_[1], constant(first_column));
  if (fast == 0) std::swap(row, column);
  const Value panel = constant(swizzle.panel);
  Value place = b_.create<arith::RemUIOp>(column, panel);
  place = Sum(times(row, swizzle.panel), place);
  if (swizzle.keys > 1) {
    Value key = b_.create<arith::DivUIOp>(row, constant(swizzle.period));
    key = b_.create<arith::RemUIOp>(key, constant(swizzle.keys));
    place = b_.create<arith::XOrIOp>(place, times(key, swizzle.unit));
  }
  return Sum(place, times(b_.create<arith::DivUIOp>(column, panel),
                          swizzle.rows * swizzle.panel));
}

// A side's outermost index runs on into the padding, where Mask sees it.
std::vector<TileAccess::Index> TileAccess::Indices() {
  std::vector<Index> indices;
  for (int dim : {0, 1}) {
    if (shape_[dim] == 1) continue;
    const std::vector<int>& dimensions = block_.sides[roles_[dim]].dimensions;
    Value rest = parameters_.AsIndex(coordinates_[dim]);
    for (int dimension : dimensions) {
      Value index = rest;
      if (dimension != dimensions.back()) {
        const Value size = Splat(parameters_.Exact(block_.sizes[dimension]));
        index = b_.create<arith::RemUIOp>(rest, size);
        rest = b_.create<arith::DivUIOp>(rest, size);
      }
      indices.push_back({dimension, index});
    }
  }
  return indices;
}

Value TileAccess::Both(Value a, Value b) {
  if (a && b) return b_.create<arith::AndIOp>(a, b);
  return a ? a : b;
}

Value TileAccess::Select(Value mask, Value a, Value b) {
  return mask ? b_.create<arith::SelectOp>(mask, a, b) : a;
}

Value TileAccess::Below(Value index, const Formula& size) {
  return b_.create<arith::CmpIOp>(arith::CmpIPredicate::slt, index,
                                  Splat(parameters_.Exact(size)));
}

Value TileAccess::MaskAlong(llvm::function_ref<bool(int)> counts,
                            std::optional<KnownSize> known) {
  Value mask;
  for (const auto& [dimension, index] : indices_) {
    if (!counts(dimension)) continue;
    auto [role, size] = program_.dimensions[dimension];
    if (known && known->dimension == dimension) size = known->size;
    const Block::Side& side = block_.sides[role];
    int64_t used = 1;
    for (int other : side.dimensions) used *= block_.sizes[other];
    const bool is_padded =
        dimension == side.dimensions.back() && used < side.length;
    if (is_padded || size != block_.sizes[dimension]) {
      mask = Both(mask, Below(index, size));
    }
  }
  return mask;
}

Value TileAccess::Mask(const Known& known) {
  Value mask;
  if (known.guard.bounds().lower < 1) {
    mask = Below(Zero(parameters_.index_type()), known.guard);
  }
  for (int dim : {0, 1}) {
    if (shape_[dim] > 1 && block_.sides[roles_[dim]].dimensions.empty()) {
      mask = Both(mask, Below(parameters_.AsIndex(coordinates_[dim]), 1));
    }
  }
  return Both(mask, MaskAlong([](int) { return true; }, known.size));
}

Value TileAccess::OnSide(TileProgram::Role role, Value tile, Value outside) {
  const Value inside = MaskAlong([&](int dimension) {
    return program_.dimensions[dimension].role == role;
  });
  return Select(inside, tile, outside);
}

Formula TileAccess::Span(const TileProgram::Operand& operand) const {
  if (operand.view.axes.size() > 1) return Formula::kUnbounded;
  Formula span;
  for (const Index& index : indices_) {
    span = span + operand.strides[index.dimension][0] *
                      (block_.sizes[index.dimension] - 1);
  }
  return span;
}

bool TileAccess::IsInReach(const Formula& offset,
                           const TileProgram::Operand& operand) const {
  return operand.view.contents == View::kBuffer &&
         offset.bounds().upper <
             target_.max_buffer_bytes / tpk::ElementBytes(operand.element);
}

// What is the same for the whole tile goes in `base`. In a reduction loop that
// is only what moves, so that the loop computes no more than one scalar. Wide
// indices are cut to 32 bits where the sizes show that to be enough.
TileAccess::Address TileAccess::Split(Value offsets,
                                      const TileProgram::Operand& operand) {
  Formula base = operand.view.axes[0].offset;
  const bool is_near =
      !parameters_.is_wide() || IsInReach(base + Span(operand), operand);
  const Formula moving = PartThatMoves(base, program_.reduction_loops);
  if (const Formula fixed = base - moving; is_near && moving != 0 &&
                                           moving.bounds().lower >= 0 &&
                                           fixed.bounds().lower >= 0) {
    base = moving;
    offsets = Sum(offsets, Splat(parameters_.Wrapped(fixed)));
  }
  if (!offsets) offsets = Zero(parameters_.index_type());
  if (parameters_.is_wide() && IsInReach(Span(operand), operand)) {
    offsets = b_.create<arith::TruncIOp>(TypeOf(b_.getI32Type()), offsets);
  }
  return {parameters_.Bits(base, is_near ? b_.getI32Type() : b_.getI64Type()),
          offsets};
}

TileAccess::Address TileAccess::AddressOf(const TileProgram::Operand& operand,
                                          mlir::ValueRange subscripts) {
  const std::vector<View::Axis>& axes = operand.view.axes;
  std::vector<Value> positions(axes.size());
  bool ascends = true;
  auto move = [&](int axis, Value index, const Formula& stride) {
    positions[axis] = Sum(positions[axis], Scaled(index, stride));
    ascends &= stride.bounds().lower >= 0;
  };
  for (const auto& [dimension, index] : indices_) {
    for (auto [axis, stride] : llvm::enumerate(operand.strides[dimension])) {
      move(axis, index, stride);
    }
  }
  for (auto [subscript, dim] : llvm::zip(subscripts, operand.view.dims)) {
    const mlir::Type type = TypeOf(parameters_.index_type());
    move(dim.axis,
         subscript.getType() == type
             ? subscript
             : b_.create<arith::TruncIOp>(type, subscript),
         dim.stride);
  }
  auto with_offset = [&](int axis) {
    return Sum(positions[axis], Splat(parameters_.Wrapped(axes[axis].offset)));
  };
  Value unpadded;
  for (size_t axis = axes.size() - 1; axis > 0; --axis) {
    Value rest = with_offset(axis);
    if (const std::optional<Formula>& padded = axes[axis].padded_size) {
      parameters_.RequireFit(*padded);
      const Value started = b_.create<arith::CmpIOp>(
          arith::CmpIPredicate::sge, rest, Zero(parameters_.index_type()));
      const Value unended = Below(rest, axes[axis].digits[0].size);
      unpadded = Both(unpadded, Both(started, unended));
      // What is divided further must not be negative, even where it is masked.
      if (axes[axis].digits[0].axis != 0) {
        rest = b_.create<arith::MaxSIOp>(rest, Zero(parameters_.index_type()));
      }
    }
    Formula length = 1;
    for (const View::Dim& digit : llvm::reverse(axes[axis].digits)) {
      Value index = rest;
      if (&digit != axes[axis].digits.data()) {
        const Value size = Splat(parameters_.Wrapped(Max(digit.size, 1)));
        index = b_.create<arith::RemUIOp>(rest, size);
        rest = b_.create<arith::DivUIOp>(rest, size);
      }
      move(digit.axis, index, digit.stride);
      length = length * Max(digit.size, 1);
    }
    parameters_.RequireFit(length);
  }
  // The hardware takes neither part of an address to be negative, and a gather
  // may reach all of its buffer.
  if (!ascends || !subscripts.empty()) {
    return {parameters_.Wrapped(0), with_offset(0), unpadded};
  }
  Address address = Split(positions[0], operand);
  address.unpadded = unpadded;
  return address;
}

Value TileAccess::LoadUnder(Value mask, Value other,
                            const TileProgram::Operand& operand,
                            mlir::ValueRange subscripts) {
  const View& view = operand.view;
  auto repeated = [&](const Formula& bits) {
    return Splat(parameters_.Bits(bits, operand.element));
  };
  if (view.contents != View::kBuffer) {
    const Value unpadded =
        view.IsPadded() ? AddressOf(operand, subscripts).unpadded : nullptr;
    const Value filled = repeated(view.fill_bits);
    return Select(mask, Select(unpadded, filled, repeated(view.padding_bits)),
                  other);
  }
  const auto [base, offsets, unpadded] = AddressOf(operand, subscripts);
  if (unpadded && view.padding_bits != 0) {
    other = Select(mask, repeated(view.padding_bits), other);
  }
  mask = Both(mask, unpadded);
  return b_.create<tpk::BufferLoadOp>(
      TypeOf(operand.element), parameters_.Buffer(view.buffer, operand.element),
      base, offsets, mask, mask ? other : nullptr, nullptr);
}

Value TileAccess::Load(const TileProgram::Operand& operand,
                       const Known& known) {
  const Value mask = Mask(known);
  return LoadUnder(mask, Zero(operand.element), operand);
}

Value TileAccess::Read(const TileProgram::Operand& operand) {
  const View& view = operand.view;
  if (view.contents == View::kPositions) {
    parameters_.RequireFit(view.axes[0].offset, tpk::kMaxTileElements);
    const Address address = AddressOf(operand);
    const Value position = Sum(address.offsets, Splat(address.base));
    if (parameters_.is_wide()) return position;
    return b_.create<arith::ExtSIOp>(TypeOf(operand.element), position);
  }
  // Only the thread that will write an element may read it.
  if (view.contents == View::kBuffer &&
      llvm::any_of(program_.outputs, [&](const TileProgram::Output& output) {
        return output.view.buffer == view.buffer;
      })) {
    return Load(operand, {});
  }
  const Value mask = MaskAlong([&](int dimension) {
    return view.contents == View::kBuffer && operand.IsIndexedBy(dimension);
  });
  return LoadUnder(mask, Zero(operand.element), operand);
}

Value TileAccess::Gather(const TileProgram::Operand& operand,
                         mlir::ValueRange subscripts) {
  const Value mask = Mask({});
  return LoadUnder(mask, Zero(operand.element), operand, subscripts);
}

void TileAccess::Store(Value tile, const TileProgram::Operand& operand) {
  const Value mask = Mask({});
  const Address address = AddressOf(operand);
  b_.create<tpk::BufferStoreOp>(
      tile, parameters_.Buffer(operand.view.buffer, operand.element),
      address.base, address.offsets, mask, nullptr);
}

}  // namespace tileproof
