#include "verify/elided.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ir/input/resources.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "mlir/IR/SymbolTable.h"

namespace tileproof {
namespace {

using Resource = mlir::DenseResourceElementsAttr;

// The attribute of a constant or a global that has no data.
std::optional<std::pair<mlir::StringAttr, Resource>> Missing(
    mlir::Operation* op) {
  if (op->getNumOperands() > 0) return std::nullopt;
  for (mlir::NamedAttribute attribute : op->getAttrDictionary()) {
    auto resource = mlir::dyn_cast<Resource>(attribute.getValue());
    if (resource && resource.getRawHandle().getBlob() == nullptr) {
      return std::pair(attribute.getName(), resource);
    }
  }
  return std::nullopt;
}

// By the symbol that holds them, if that counts, and by type.
using Groups = llvm::MapVector<std::pair<mlir::Attribute, mlir::Type>,
                               llvm::SetVector<mlir::Operation*>>;

Groups ElidedConstants(mlir::ModuleOp module, bool by_symbol) {
  Groups groups;
  for (mlir::Operation& symbol : module.getOps()) {
    const mlir::Attribute name =
        by_symbol ? symbol.getAttr(mlir::SymbolTable::getSymbolAttrName())
                  : nullptr;
    auto add = [&](mlir::Operation* op) {
      const auto missing = op ? Missing(op) : std::nullopt;
      if (missing && missing->second.getRawHandle().getKey() == kElided) {
        groups[{name, missing->second.getType()}].insert(op);
      }
    };
    symbol.walk([&](mlir::Operation* op) {
      if (op->use_empty()) add(op);
      for (mlir::Value operand : op->getOperands()) {
        add(operand.getDefiningOp());
      }
    });
  }
  return groups;
}

}  // namespace

MissingData FindMissingData(mlir::ModuleOp source, mlir::ModuleOp target) {
  MissingData found;
  for (mlir::ModuleOp module : {source, target}) {
    module.walk([&](mlir::Operation* op) {
      if (const auto missing = Missing(op)) {
        const bool elided = missing->second.getRawHandle().getKey() == kElided;
        (elided ? found.elided : found.named) = true;
      }
    });
  }
  return found;
}

void NameElidedConstants(mlir::ModuleOp source, mlir::ModuleOp target,
                         bool pair) {
  int count = 0;
  auto name = [](mlir::Operation* op, int number) {
    const auto [attribute, resource] = *Missing(op);
    op->setAttr(attribute,
                OpaqueConstant(resource.getType(),
                               absl::StrCat(kElided.str(), " ", number)));
  };
  // Inlining and outlining take constants from one symbol to another.
  for (bool by_symbol : {true, false}) {
    Groups before = ElidedConstants(source, by_symbol);
    for (const auto& [key, after] : ElidedConstants(target, by_symbol)) {
      if (!pair || before[key].size() != after.size()) continue;
      for (auto [old, now] : llvm::zip(before[key], after)) {
        name(old, ++count);
        name(now, count);
      }
    }
  }
  for (mlir::ModuleOp module : {source, target}) {
    for (const auto& [key, ops] : ElidedConstants(module, false)) {
      for (mlir::Operation* op : ops) name(op, ++count);
    }
  }
}

}  // namespace tileproof
