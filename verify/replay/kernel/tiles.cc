#include "verify/replay/kernel/tiles.h"

#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/replay/machine/body.h"

namespace tileproof::replay {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Operation;
using ::mlir::Value;

// For each element of `part`, its position in `whole` if `part` starts at
// `origin`. A dimension of size 1 in `whole` is broadcast.
std::vector<int64_t> Positions(Value part, Value whole, IndexSpan origin) {
  std::vector<int64_t> positions = {0};
  for (auto [dim, size] : llvm::enumerate(tpk::ShapeOfTile(whole))) {
    const int64_t start = origin.empty() ? 0 : origin[dim];
    std::vector<int64_t> longer;
    for (int64_t position : positions) {
      for (int64_t i = 0; i < tpk::ShapeOfTile(part)[dim]; ++i) {
        longer.push_back(position * size + (size == 1 ? 0 : start + i));
      }
    }
    positions = std::move(longer);
  }
  return positions;
}

Tile Gather(Operation* op, const Tile& source, IndexSpan origin) {
  Tile tile;
  for (int64_t position :
       Positions(op->getResult(0), op->getOperand(0), origin)) {
    tile.push_back(source[position]);
  }
  return tile;
}

Tile Join(tpk::JoinOp join, llvm::ArrayRef<const Tile*> pieces) {
  Tile tile(join.getType().getNumElements());
  for (auto [piece, origin] : llvm::zip_equal(pieces, join.getOrigins())) {
    for (auto [position, value] : llvm::zip_equal(
             Positions(join.getPieces()[0], join, origin), *piece)) {
      tile[position] = value;
    }
  }
  return tile;
}

Value CreateOnScalars(mlir::OpBuilder& builder, Operation* op,
                      mlir::ValueRange operands) {
  if (auto reduce = llvm::dyn_cast<tpk::ReduceOp>(op)) {
    return arith::getReductionOp(reduce.getKind(), builder, op->getLoc(),
                                 operands[0], operands[1]);
  }
  Operation* copy = builder.insert(op->cloneWithoutRegions());
  copy->setOperands(operands);
  copy->getResult(0).setType(mlir::getElementTypeOrSelf(op->getResult(0)));
  if (auto constant = llvm::dyn_cast<arith::ConstantOp>(copy)) {
    if (auto splat =
            llvm::dyn_cast<mlir::SplatElementsAttr>(constant.getValue())) {
      constant.setValueAttr(splat.getSplatValue<mlir::TypedAttr>());
    }
  }
  return copy->getResult(0);
}

// A factor of a matrix product, and what bounds the error of sums of such.
struct Row {
  std::vector<double> values;
  uint32_t state = Scalar::kKnown;
  double largest = 0;
  double error = 0;
  bool is_whole = true;
};

std::vector<Row> RowsOf(const Tile& tile, int64_t length, bool is_float) {
  std::vector<Row> rows(tile.size() / length);
  for (auto [i, element] : llvm::enumerate(tile)) {
    Row& row = rows[i / length];
    const double value =
        is_float ? element.real() : static_cast<double>(element.bits);
    row.values.push_back(value);
    row.state |= element.state;
    row.largest = std::max(row.largest, std::abs(value));
    row.error = std::max<double>(row.error, element.error);
    row.is_whole &= value == std::trunc(value);
  }
  return rows;
}

// Sums of small whole numbers are exact in every order.
Scalar AddFloats(Scalar sum, double products, const Row& a, const Row& b) {
  const auto count = static_cast<double>(a.values.size());
  const double size = std::abs(sum.real()) + count * a.largest * b.largest;
  const bool is_exact = a.is_whole && b.is_whole &&
                        sum.real() == std::trunc(sum.real()) && size <= 1 << 24;
  const double error =
      sum.error +
      count * (a.error * (b.largest + b.error) + a.largest * b.error) +
      (is_exact ? 0 : count * size * std::numeric_limits<float>::epsilon());
  return Scalar::Real(static_cast<float>(sum.real() + products),
                      static_cast<float>(error));
}

}  // namespace

bool DiffersBeyondRounding(const ElementType& type, Scalar source,
                           Scalar target) {
  if (!source.known() || !target.known())
    return source.known() && target.poison();
  if (!type.is_float()) return source.bits != target.bits;
  return std::abs(source.real() - target.real()) >
         2 * (static_cast<double>(source.error) + target.error);
}

Tile TileOps::Compute(Operation* op, llvm::ArrayRef<const Tile*> operands) {
  const int64_t count = ElementCount(tpk::ShapeOfTile(op->getResult(0)));
  if (!machine_.Spend(count)) return {};
  if (llvm::isa<tpk::RangeOp>(op)) {
    Tile range;
    for (int64_t i = 0; i < count; ++i) range.push_back(Scalar::Integer(i));
    return range;
  }
  if (llvm::isa<tpk::SplatOp>(op)) return Tile(count, operands[0]->front());
  if (llvm::isa<tpk::BroadcastOp>(op)) return Gather(op, *operands[0], {});
  if (auto slice = llvm::dyn_cast<tpk::SliceOp>(op)) {
    return Gather(op, *operands[0], slice.getOffsets());
  }
  if (auto join = llvm::dyn_cast<tpk::JoinOp>(op)) return Join(join, operands);
  if (llvm::isa<tpk::ReduceOp>(op)) return Reduce(op, *operands[0]);
  if (llvm::isa<tpk::MmaOp>(op)) {
    return Multiply(op, *operands[0], *operands[1], *operands[2]);
  }
  auto constant = llvm::dyn_cast<arith::ConstantOp>(op);
  if (constant ? tpk::ShapeOfTile(constant).empty() ||
                     llvm::isa<mlir::SplatElementsAttr>(constant.getValue())
               : op->hasTrait<mlir::OpTrait::Elementwise>()) {
    return Map(op, operands);
  }
  machine_.GiveUp(op, "it has no semantics in a kernel");
  return {};
}

const Program& TileOps::ProgramOf(Operation* op) {
  const auto [entry, is_new] = functions_.try_emplace(op);
  auto& [function, program] = entry->second;
  if (!is_new) return program;
  mlir::OpBuilder builder(op->getContext());
  auto types = llvm::map_to_vector(op->getOperands(), [](Value operand) {
    return mlir::getElementTypeOrSelf(operand);
  });
  if (llvm::isa<tpk::ReduceOp>(op)) types.push_back(types[0]);
  function = mlir::func::FuncOp::create(
      op->getLoc(), "scalar",
      builder.getFunctionType(types,
                              mlir::getElementTypeOrSelf(op->getResult(0))));
  builder.setInsertionPointToStart(function->addEntryBlock());
  const Value result = CreateOnScalars(builder, op, function->getArguments());
  if (result) {
    builder.create<mlir::func::ReturnOp>(op->getLoc(), result);
    program = Program::Compile(*function);
  }
  if (!result || program.unsupported) {
    machine_.GiveUp(op, "it has no semantics in a kernel");
  }
  return program;
}

Tile TileOps::Map(Operation* op, llvm::ArrayRef<const Tile*> operands) {
  const Program& program = ProgramOf(op);
  if (machine_.stopped()) return {};
  const bool is_remainder = llvm::isa<arith::RemUIOp, arith::RemSIOp>(op);
  const bool divides =
      is_remainder ||
      llvm::isa<arith::DivUIOp, arith::DivSIOp, arith::CeilDivUIOp,
                arith::CeilDivSIOp, arith::FloorDivSIOp>(op);
  const auto integer = llvm::dyn_cast<mlir::IntegerType>(
      mlir::getElementTypeOrSelf(op->getResult(0)));
  const bool shifts =
      integer && llvm::isa<arith::ShLIOp, arith::ShRUIOp, arith::ShRSIOp>(op);
  Frame frame(machine_, *program.entry, {});
  Tile tile(ElementCount(tpk::ShapeOfTile(op->getResult(0))));
  for (size_t i = 0; i < tile.size() && !machine_.stopped(); ++i) {
    for (auto [slot, operand] : llvm::enumerate(operands)) {
      frame.Set(static_cast<Slot>(slot),
                (*operand)[operand->size() > 1 ? i : 0]);
    }
    if (shifts && frame.scalar(1).known()) {
      // The widths of a kernel are powers of two.
      const int64_t width = integer.getWidth();
      frame.Set(1, Scalar::Integer(frame.scalar(1).bits & (width - 1)));
    }
    if (divides && !frame.scalar(1).known()) {
      tile[i] = frame.scalar(1);
    } else if (divides && frame.scalar(1).bits == 0) {
      tile[i] = is_remainder ? frame.scalar(0) : Scalar::Integer(0);
    } else {
      frame.Run();
      tile[i] = frame.result(0).scalar;
    }
  }
  return tile;
}

Tile TileOps::Reduce(Operation* op, const Tile& source) {
  const Program& program = ProgramOf(op);
  if (machine_.stopped()) return {};
  Frame frame(machine_, *program.entry, {});
  std::vector<std::optional<Scalar>> totals(
      ElementCount(tpk::ShapeOfTile(op->getResult(0))));
  for (auto [position, element] : llvm::zip_equal(
           Positions(op->getOperand(0), op->getResult(0), {}), source)) {
    std::optional<Scalar>& total = totals[position];
    if (total) {
      frame.Set(0, *total);
      frame.Set(1, element);
      frame.Run();
    }
    total = total ? frame.result(0).scalar : element;
  }
  Tile tile;
  for (const std::optional<Scalar>& total : totals) tile.push_back(*total);
  return tile;
}

Tile TileOps::Multiply(Operation* op, const Tile& lhs, const Tile& rhs,
                       Tile sums) {
  const int64_t length = tpk::ShapeOfTile(op->getOperand(0))[1];
  const bool is_float = mlir::getElementTypeOrSelf(op->getResult(0)).isF32();
  machine_.Spend(std::ssize(sums) * length / 16);
  const std::vector<Row> columns = RowsOf(rhs, length, is_float);
  Scalar* sum = sums.data();
  for (const Row& row : RowsOf(lhs, length, is_float)) {
    for (const Row& column : columns) {
      const uint32_t state = sum->state | row.state | column.state;
      const double products = std::transform_reduce(
          row.values.begin(), row.values.end(), column.values.begin(), 0.0);
      *sum = is_float ? AddFloats(*sum, products, row, column)
                      : Scalar::Integer(static_cast<int32_t>(
                            sum->bits + static_cast<int64_t>(products)));
      (sum++)->state = state;
    }
  }
  return sums;
}

}  // namespace tileproof::replay
