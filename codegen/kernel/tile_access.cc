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
                       const Block& block,
                       std::array<TileProgram::Role, 2> roles,
                       tpk::Layout layout)
    : b_(builder),
      parameters_(parameters),
      program_(program),
      block_(block),
      roles_(roles),
      layout_(std::move(layout)),
      coordinates_{Coordinate(0), Coordinate(1)},
      indices_(Indices()) {}

Value TileAccess::Coordinate(int dim) {
  const mlir::RankedTensorType tile = TileType(layout_, 2, b_.getI32Type());
  const mlir::RankedTensorType line =
      mlir::RankedTensorType::Builder(tile).dropDim(1 - dim).insertDim(1,
                                                                       1 - dim);
  return b_.create<tpk::BroadcastOp>(tile, b_.create<tpk::RangeOp>(line));
}

Value TileAccess::Splat(Value scalar) {
  return b_.create<tpk::SplatOp>(TileType(layout_, 2, scalar.getType()),
                                 scalar);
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

Value TileAccess::SharedOffsets(const Swizzle& swizzle, int64_t first_column) {
  auto constant = [&](int64_t value) {
    return Splat(parameters_.Exact(value));
  };
  const Value row = coordinates_[0];
  const Value column = Sum(coordinates_[1], constant(first_column));
  const Value panel = constant(swizzle.panel);
  Value place =
      Sum(Scaled(row, swizzle.panel), b_.create<arith::RemUIOp>(column, panel));
  if (swizzle.keys > 1) {
    const Value key = b_.create<arith::RemUIOp>(
        b_.create<arith::DivUIOp>(row, constant(swizzle.period)),
        constant(swizzle.keys));
    place = b_.create<arith::XOrIOp>(place, Scaled(key, swizzle.unit));
  }
  return Sum(place, Scaled(b_.create<arith::DivUIOp>(column, panel),
                           swizzle.rows * swizzle.panel));
}

// A side's outermost index runs on into the padding, where Mask sees it.
std::vector<TileAccess::Index> TileAccess::Indices() {
  std::vector<Index> indices;
  for (int dim : {0, 1}) {
    const std::vector<int>& dimensions = block_.sides[roles_[dim]].dimensions;
    Value rest = coordinates_[dim];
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

Value TileAccess::Mask(const Known& known) {
  Value mask;
  auto require_below = [&](Value index, const Formula& size) {
    const Value inside = b_.create<arith::CmpIOp>(
        arith::CmpIPredicate::slt, index, Splat(parameters_.Exact(size)));
    mask = mask ? b_.create<arith::AndIOp>(mask, inside) : inside;
  };
  if (known.guard.bounds().lower < 1) {
    require_below(Zero(b_.getI32Type()), known.guard);
  }
  for (int dim : {0, 1}) {
    if (block_.sides[roles_[dim]].dimensions.empty()) {
      require_below(coordinates_[dim], 1);
    }
  }
  for (const auto& [dimension, index] : indices_) {
    auto [role, size] = program_.dimensions[dimension];
    if (known.size && known.size->dimension == dimension) {
      size = known.size->size;
    }
    const Block::Side& side = block_.sides[role];
    int64_t used = 1;
    for (int other : side.dimensions) used *= block_.sizes[other];
    const bool is_padded =
        dimension == side.dimensions.back() && used < side.length;
    if (is_padded || size != block_.sizes[dimension])
      require_below(index, size);
  }
  return mask;
}

// What is the same for the whole tile goes in `base`. In a reduction loop that
// is only what moves, so that the loop computes no more than one scalar.
TileAccess::Address TileAccess::AddressOf(const TileProgram::Operand& operand) {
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
  auto with_offset = [&](int axis) {
    return Sum(positions[axis], Splat(parameters_.Wrapped(axes[axis].offset)));
  };
  for (size_t axis = axes.size() - 1; axis > 0; --axis) {
    Value rest = with_offset(axis);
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
  // The hardware takes neither part of an address to be negative.
  if (!ascends) return {parameters_.Wrapped(0), with_offset(0)};
  const Formula moving =
      PartThatMoves(axes[0].offset, program_.reduction_loops);
  Formula base = axes[0].offset;
  if (const Formula fixed = base - moving;
      moving != 0 && moving.bounds().lower >= 0 && fixed.bounds().lower >= 0) {
    base = moving;
    positions[0] = Sum(positions[0], Splat(parameters_.Wrapped(fixed)));
  }
  return {parameters_.Wrapped(base),
          positions[0] ? positions[0] : Zero(b_.getI32Type())};
}

Value TileAccess::Filled(const TileProgram::Operand& operand) {
  Value bits = parameters_.Wrapped(operand.view.fill_bits);
  if (const unsigned width = operand.element.getIntOrFloatBitWidth();
      width < 32) {
    bits = b_.createOrFold<arith::TruncIOp>(b_.getIntegerType(width), bits);
  }
  return Splat(b_.createOrFold<arith::BitcastOp>(operand.element, bits));
}

Value TileAccess::Load(const TileProgram::Operand& operand,
                       const Known& known) {
  const Value mask = Mask(known);
  const Value zero = mask ? Zero(operand.element) : nullptr;
  if (operand.view.contents != View::kBuffer) {
    const Value filled = Filled(operand);
    return mask ? b_.create<arith::SelectOp>(mask, filled, zero) : filled;
  }
  const auto [base, offsets] = AddressOf(operand);
  return b_.create<tpk::BufferLoadOp>(
      TileType(layout_, 2, operand.element),
      parameters_.Buffer(operand.view.buffer, operand.element), base, offsets,
      mask, zero, nullptr);
}

void TileAccess::Store(Value tile, const TileProgram::Operand& operand) {
  const Value mask = Mask({});
  const auto [base, offsets] = AddressOf(operand);
  b_.create<tpk::BufferStoreOp>(
      tile, parameters_.Buffer(operand.view.buffer, operand.element), base,
      offsets, mask, nullptr);
}

}  // namespace tileproof
