#include "verify/launch/static_tiles.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "verify/semantics/scalar_ops.h"

namespace tileproof::launch {
namespace {

namespace arith = ::mlir::arith;
using Tile = StaticTiles::Tile;
using Known = std::optional<Tile>;

// Appends the part of `source` that starts at `origin`. A dimension of size 1
// is repeated.
void Gather(const int32_t* source, llvm::ArrayRef<int64_t> from,
            llvm::ArrayRef<int64_t> origin, llvm::ArrayRef<int64_t> shape,
            Tile& part) {
  const int64_t stride =
      from[0] == 1 ? 0 : mlir::ShapedType::getNumElements(from.drop_front());
  for (int64_t i = origin[0]; i < origin[0] + shape[0]; ++i) {
    if (shape.size() == 1) {
      part.push_back(source[i * stride]);
    } else {
      Gather(source + i * stride, from.drop_front(), origin.drop_front(),
             shape.drop_front(), part);
    }
  }
}

Known Gather(const Tile& source, mlir::Operation* op,
             llvm::ArrayRef<int64_t> origin) {
  if (origin.empty()) return source;
  Tile part;
  Gather(source.data(), tpk::ShapeOfTile(op->getOperand(0)), origin,
         tpk::ShapeOfTile(op->getResult(0)), part);
  return part;
}

Known Combine(mlir::Operation* op, Tile a, const Tile& b) {
  const auto each = [&](auto function) -> Known {
    std::ranges::transform(a, b, a.begin(), [&](uint32_t x, uint32_t y) {
      return static_cast<int32_t>(function(x, y));
    });
    return std::move(a);
  };
  const auto all_within = [&](int32_t least, int32_t most) {
    return llvm::all_of(b, [&](int32_t y) { return y >= least && y <= most; });
  };
  if (llvm::isa<arith::DivUIOp, arith::RemUIOp>(op) &&
      !all_within(1, INT32_MAX))
    return std::nullopt;
  if (llvm::isa<arith::ShLIOp, arith::ShRUIOp>(op) && !all_within(0, 31))
    return std::nullopt;
  return llvm::TypeSwitch<mlir::Operation*, Known>(op)
      .Case([&](arith::AddIOp) { return each(std::plus()); })
      .Case([&](arith::SubIOp) { return each(std::minus()); })
      .Case([&](arith::MulIOp) { return each(std::multiplies()); })
      .Case([&](arith::DivUIOp) { return each(std::divides()); })
      .Case([&](arith::RemUIOp) { return each(std::modulus()); })
      .Case([&](arith::AndIOp) { return each(std::bit_and()); })
      .Case([&](arith::OrIOp) { return each(std::bit_or()); })
      .Case([&](arith::XOrIOp) { return each(std::bit_xor()); })
      .Case([&](arith::ShLIOp) {
        return each([](uint32_t x, uint32_t y) { return x << y; });
      })
      .Case([&](arith::ShRUIOp) {
        return each([](uint32_t x, uint32_t y) { return x >> y; });
      })
      .Default([](auto) { return std::nullopt; });
}

}  // namespace

const Tile* StaticTiles::Evaluate(mlir::Value value) {
  mlir::Operation* op = value.getDefiningOp();
  if (!op || op->getNumResults() != 1) return nullptr;
  if (!tiles_.contains(op)) {
    Known tile = Compute(op);
    tiles_[op] = std::move(tile);
  }
  const Known& tile = tiles_[op];
  return tile ? &*tile : nullptr;
}

Known StaticTiles::Compute(mlir::Operation* op) {
  const mlir::Value result = op->getResult(0);
  if (!mlir::getElementTypeOrSelf(result).isInteger(32) ||
      prover::FlagsOf(op) != 0) {
    return std::nullopt;
  }
  const int64_t count =
      mlir::ShapedType::getNumElements(tpk::ShapeOfTile(result));
  if (llvm::APInt constant; llvm::isa<arith::ConstantOp>(op) &&
                            matchPattern(op, mlir::m_ConstantInt(&constant))) {
    return Tile(count, static_cast<int32_t>(constant.getSExtValue()));
  }
  if (llvm::isa<tpk::RangeOp>(op)) {
    Tile range(count);
    std::iota(range.begin(), range.end(), 0);
    return range;
  }
  const Tile* first =
      op->getNumOperands() ? Evaluate(op->getOperand(0)) : nullptr;
  if (!first) return std::nullopt;
  if (llvm::isa<tpk::SplatOp>(op)) return Tile(count, first->front());
  if (llvm::isa<tpk::BroadcastOp>(op)) {
    return Gather(*first, op,
                  tpk::Coordinates(tpk::ShapeOfTile(result).size(), 0));
  }
  if (auto slice = llvm::dyn_cast<tpk::SliceOp>(op)) {
    return Gather(*first, op, slice.getOffsets());
  }
  const Tile* second =
      op->getNumOperands() == 2 ? Evaluate(op->getOperand(1)) : nullptr;
  return second ? Combine(op, *first, *second) : std::nullopt;
}

}  // namespace tileproof::launch
