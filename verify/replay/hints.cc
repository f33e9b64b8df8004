#include "verify/replay/hints.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <set>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IntegerSet.h"

namespace tileproof::replay {
namespace {

class Collector {
 public:
  void AddOp(mlir::Operation* op) {
    for (mlir::NamedAttribute attribute : op->getAttrDictionary()) {
      AddAttribute(attribute.getValue());
    }
    for (mlir::Type type : op->getResultTypes()) {
      if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(type)) {
        for (int64_t size : shaped.getShape()) AddExtent(size);
      }
    }
    if (mlir::isa<mlir::arith::IndexCastOp, mlir::arith::IndexCastUIOp,
                  mlir::arith::TruncIOp>(op)) {
      AddLimits(ElementType::Of(op->getResult(0).getType())->width());
    }
    if (mlir::isa<mlir::arith::FPToSIOp, mlir::arith::FPToUIOp,
                  mlir::arith::TruncFOp, mlir::arith::TruncIOp,
                  mlir::arith::IndexCastOp, mlir::arith::IndexCastUIOp>(op)) {
      AddEdges(*ElementType::Of(op->getResult(0).getType()));
    }
  }

  std::set<double> Landmarks() const {
    std::set<double> landmarks = constants_;
    landmarks.insert(edges_.begin(), edges_.end());
    return landmarks;
  }

  Hints Take() const {
    return {{extents_.begin(), extents_.end()},
            {limits_.begin(), limits_.end()},
            {constants_.begin(), constants_.end()},
            {}};
  }

 private:
  void AddExtent(int64_t value) {
    constexpr int64_t kLargest = int64_t{1} << 40;
    if (value > -kLargest && value < kLargest && std::abs(value) > 1) {
      extents_.insert(std::abs(value));
    }
  }

  void AddLimits(int width) {
    if (width < 4 || width > 40) return;
    // The last is for a product of two sizes.
    for (int bits : {width - 1, width, width / 2}) {
      limits_.insert(int64_t{1} << bits);
    }
  }

  void AddEdges(const ElementType& type) {
    if (type.is_float()) {
      edges_.insert({type.largest(), type.smallest_normal() * type.epsilon()});
    } else if (!type.is_index()) {
      // The last two fit only without a sign. Even a bf16 holds them.
      const double range = std::ldexp(1.0, type.width());
      edges_.insert({-range / 2, range / 2, range * (1 - 0x1p-8)});
    }
  }

  void AddExpressions(llvm::ArrayRef<mlir::AffineExpr> expressions) {
    for (mlir::AffineExpr expression : expressions) {
      expression.walk([&](mlir::AffineExpr part) {
        if (auto constant = mlir::dyn_cast<mlir::AffineConstantExpr>(part)) {
          AddExtent(constant.getValue());
        }
      });
    }
  }

  void AddAttribute(mlir::Attribute attribute) {
    if (auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute)) {
      const int64_t value = integer.getValue().trySExtValue().value_or(0);
      AddExtent(value);
      constants_.insert(static_cast<double>(value));
    } else if (auto real = mlir::dyn_cast<mlir::FloatAttr>(attribute)) {
      if (!real.getValue().isNaN()) constants_.insert(real.getValueAsDouble());
    } else if (auto list = mlir::dyn_cast<mlir::DenseI64ArrayAttr>(attribute)) {
      for (int64_t value : list.asArrayRef()) AddExtent(value);
    } else if (auto map = mlir::dyn_cast<mlir::AffineMapAttr>(attribute)) {
      AddExpressions(map.getValue().getResults());
    } else if (auto set = mlir::dyn_cast<mlir::IntegerSetAttr>(attribute)) {
      AddExpressions(set.getValue().getConstraints());
    } else if (auto splat =
                   mlir::dyn_cast<mlir::SplatElementsAttr>(attribute)) {
      AddAttribute(splat.getSplatValue<mlir::Attribute>());
    } else if (auto array = mlir::dyn_cast<mlir::ArrayAttr>(attribute)) {
      for (mlir::Attribute element : array) AddAttribute(element);
    }
  }

  std::set<int64_t> extents_;
  std::set<int64_t> limits_;
  std::set<double> constants_ = {0};
  std::set<double> edges_;
};

}  // namespace

Hints Hints::Of(const Problem& problem) {
  constexpr int kWeightOfDifference = 3;
  Collector both;
  std::array<Collector, 2> sides;
  for (auto [side, program] :
       llvm::zip(sides, std::array{&problem.source(), &problem.target()})) {
    for (mlir::Operation* op : program->ops) {
      both.AddOp(op);
      side.AddOp(op);
    }
  }
  Hints hints = both.Take();
  llvm::append_range(hints.landmarks, both.Landmarks());
  for (int i = 0; i < kWeightOfDifference; ++i) {
    std::ranges::set_symmetric_difference(sides[0].Landmarks(),
                                          sides[1].Landmarks(),
                                          std::back_inserter(hints.landmarks));
  }
  return hints;
}

}  // namespace tileproof::replay
