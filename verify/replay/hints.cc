#include "verify/replay/hints.h"

#include <cmath>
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
  }

  Hints Take() const {
    return {{extents_.begin(), extents_.end()},
            {limits_.begin(), limits_.end()},
            {constants_.begin(), constants_.end()}};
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
};

}  // namespace

Hints Hints::Of(const Problem& problem) {
  Collector collector;
  for (const Program* program : {&problem.source(), &problem.target()}) {
    for (mlir::Operation* op : program->ops) collector.AddOp(op);
  }
  return collector.Take();
}

}  // namespace tileproof::replay
