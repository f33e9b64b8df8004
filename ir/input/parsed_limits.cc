#include "ir/input/parsed_limits.h"

#include <algorithm>
#include <type_traits>
#include <vector>

#include "ir/input/limits.h"
#include "llvm/ADT/DenseMap.h"
#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Operation.h"

namespace tileproof {
namespace {

void AddPart(const Bulk& part, Bulk& whole) {
  whole.depth = std::max(whole.depth, part.depth + 1);
  whole.rank = std::max(whole.rank, part.rank);
  whole.expansion =
      std::min(whole.expansion + part.expansion + 1, kMaxExpansion + 1);
}

// Each function stops `room` levels down, where the limit is broken anyway.
class Scales {
 public:
  // Of the op's own types and attributes, side by side.
  Bulk Weigh(mlir::Operation& op) {
    Bulk most;
    auto add = [&](auto thing) {
      const Bulk bulk = Weigh(thing, kMaxNesting + 1);
      if (bulk.Excess()) most = bulk;
    };
    add(mlir::Attribute(op.getLoc()));
    for (mlir::NamedAttribute named : op.getAttrDictionary()) {
      add(named.getValue());
    }
    llvm::for_each(op.getResultTypes(), add);
    for (mlir::Region& region : op.getRegions()) {
      for (mlir::Block& block : region) {
        llvm::for_each(block.getArgumentTypes(), add);
      }
    }
    return most;
  }

 private:
  static Bulk Weigh(mlir::AffineExpr expr, int room) {
    Bulk bulk;
    const auto binary = llvm::dyn_cast<mlir::AffineBinaryOpExpr>(expr);
    if (!binary || room == 0) return bulk;
    AddPart(Weigh(binary.getLHS(), room - 1), bulk);
    AddPart(Weigh(binary.getRHS(), room - 1), bulk);
    return bulk;
  }

  template <typename TypeOrAttribute>
  Bulk Weigh(TypeOrAttribute thing, int room) {
    if (!thing || room == 0) return {};
    const auto known = known_.find(thing.getAsOpaquePointer());
    if (known != known_.end()) return known->second;
    Bulk bulk;
    auto add = [&](auto part) { AddPart(Weigh(part, room - 1), bulk); };
    thing.walkImmediateSubElements(add, add);
    if constexpr (std::is_same_v<TypeOrAttribute, mlir::Type>) {
      if (const auto shaped = llvm::dyn_cast<mlir::ShapedType>(thing);
          shaped && shaped.hasRank()) {
        bulk.rank = std::max(bulk.rank, shaped.getRank());
      }
    } else if (auto elements = llvm::dyn_cast<mlir::ElementsAttr>(thing)) {
      add(elements.getType());
    } else if (auto map = llvm::dyn_cast<mlir::AffineMapAttr>(thing)) {
      llvm::for_each(map.getValue().getResults(), add);
    } else if (auto set = llvm::dyn_cast<mlir::IntegerSetAttr>(thing)) {
      llvm::for_each(set.getValue().getConstraints(), add);
    } else if (llvm::isa<mlir::LocationAttr>(thing)) {
      bulk.expansion = 0;
    }
    return known_[thing.getAsOpaquePointer()] = bulk;
  }

  llvm::DenseMap<const void*, Bulk> known_;
};

mlir::LogicalResult Check(mlir::Block& block, int depth, Scales& scales) {
  for (mlir::Operation& op : block) {
    Bulk bulk = scales.Weigh(op);
    bulk.depth = std::max(bulk.depth, depth + (op.getNumRegions() > 0));
    if (const auto excess = bulk.Excess()) {
      return mlir::emitError(op.getLoc(), *excess);
    }
    for (mlir::Region& region : op.getRegions()) {
      for (mlir::Block& inner : region) {
        if (failed(Check(inner, depth + 1, scales))) return mlir::failure();
      }
    }
  }
  return mlir::success();
}

// MLIR's destructors visit each op once for every op around it.
void EraseInnermostFirst(mlir::Block& block) {
  std::vector<mlir::Operation*> ops;
  block.walk([&](mlir::Operation* op) { ops.push_back(op); });
  block.dropAllReferences();
  for (mlir::Operation* op : ops) op->erase();
}

}  // namespace

mlir::LogicalResult CheckParsedLimits(mlir::Block& block) {
  Scales scales;
  if (succeeded(Check(block, 0, scales))) return mlir::success();
  EraseInnermostFirst(block);
  return mlir::failure();
}

}  // namespace tileproof
