#include "trace/program.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/input/first_error.h"
#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using mlir::SymbolTable;

std::string NameOf(mlir::Operation* op) {
  auto name =
      op->getAttrOfType<mlir::StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.str() : "";
}

bool HasBody(mlir::Operation* op) {
  return op->getNumRegions() > 0 && !op->getRegion(0).empty();
}

// Transform scripts, and modules of nothing else, are no part of the program.
bool IsScript(mlir::Operation* op) {
  if (auto module = llvm::dyn_cast<mlir::ModuleOp>(op)) {
    return llvm::all_of(module.getOps(), [](mlir::Operation& inner) {
      return IsScript(&inner);
    });
  }
  return op->getName().getDialectNamespace() == "transform";
}

bool IsSame(mlir::Operation* a, mlir::Operation* b) {
  return a == b || mlir::OperationEquivalence::isEquivalentTo(
                       a, b, mlir::OperationEquivalence::IgnoreLocations);
}

Unknown Ambiguous(mlir::Operation* op) {
  return {
      "the dump does not say where in the nested modules this lies; print with "
      "--mlir-print-ir-module-scope",
      SiteOf(op)};
}

}  // namespace

Program::Symbol::Symbol(Owner owner, mlir::Operation* op)
    : owner(std::move(owner)), op(op) {
  if (llvm::isa<mlir::ModuleOp>(op)) return;
  op->walk([&](mlir::Operation* inner) {
    inner->getAttrDictionary().walk([&](mlir::SymbolRefAttr use) {
      uses.insert(use.getRootReference().str());
    });
  });
}

Change Program::Update(mlir::OwningOpRef<mlir::Operation*> op) {
  const auto owner = std::make_shared<Owner::element_type>(std::move(op));
  return llvm::isa<mlir::ModuleOp>(**owner) ? UpdateModule(owner)
                                            : UpdateSymbol(owner);
}

Change Program::UpdateModule(const Owner& owner) {
  auto module = llvm::cast<mlir::ModuleOp>(**owner);
  const Symbols before = std::exchange(symbols_, {});
  has_nested_modules_ = false;
  int unnamed = 0;
  for (mlir::Operation& op : module.getOps()) {
    if (IsScript(&op)) continue;
    has_nested_modules_ |= llvm::isa<mlir::ModuleOp>(op);
    std::string name = NameOf(&op);
    if (name.empty()) name = absl::StrCat("\n", unnamed++);
    symbols_.try_emplace(name, owner, &op);
  }
  const std::optional<std::string> old_name =
      std::exchange(module_name_, NameOf(module));
  if (old_name && old_name != module_name_) return Ambiguous(module);
  Names roots = Affected(before);
  if (!old_name) {
    if (before.empty()) return FirstSeen{};
    // What no earlier dump showed is not thereby new.
    std::erase_if(roots,
                  [&](const auto& name) { return !before.contains(name); });
  }
  return Compare(before, symbols_, roots);
}

Change Program::UpdateSymbol(const Owner& owner) {
  mlir::Operation* op = **owner;
  const std::string name = NameOf(op);
  if (IsScript(op)) return Unchanged{};
  if (name.empty())
    return Unknown{"the dump is neither a module nor a function", SiteOf(op)};
  if (has_nested_modules_) return Ambiguous(op);
  const auto old = symbols_.find(name);
  const bool is_new = old == symbols_.end();
  const bool changed = !is_new && HasBody(op) && !IsSame(old->second.op, op);
  const Names roots = {function_.empty() ? name : function_};
  const Symbols before = changed ? Reach(symbols_, roots) : Symbols();
  symbols_.insert_or_assign(name, Symbol(owner, op));
  if (is_new) return FirstSeen{};
  if (!before.contains(name)) return Unchanged{};
  return Compare(before, symbols_, roots);
}

// The functions to follow that changed, or that use what did.
Program::Names Program::Affected(const Symbols& before) const {
  std::multimap<std::string, std::string> users;
  std::vector<std::string> pending;
  for (const auto& [name, symbol] : before) {
    for (const std::string& use : symbol.uses) users.emplace(use, name);
    const auto now = symbols_.find(name);
    if (now == symbols_.end() || !IsSame(symbol.op, now->second.op))
      pending.push_back(name);
  }
  for (const auto& [name, symbol] : symbols_) {
    if (!before.contains(name)) pending.push_back(name);
  }
  Names affected(pending.begin(), pending.end());
  while (!pending.empty()) {
    const auto range = users.equal_range(pending.back());
    pending.pop_back();
    for (const auto& [use, user] : llvm::make_range(range)) {
      if (affected.insert(user).second) pending.push_back(user);
    }
  }
  auto is_followed = [&](const Symbols& symbols, const std::string& name) {
    const auto symbol = symbols.find(name);
    if (symbol == symbols.end() || !HasBody(symbol->second.op)) return false;
    if (!function_.empty()) return name == function_;
    return SymbolTable::getSymbolVisibility(symbol->second.op) ==
           SymbolTable::Visibility::Public;
  };
  std::erase_if(affected, [&](const std::string& name) {
    return !is_followed(before, name) && !is_followed(symbols_, name);
  });
  return affected;
}

Program::Symbols Program::Reach(const Symbols& symbols, const Names& roots) {
  Symbols reached;
  std::vector<std::string> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const auto symbol = symbols.find(pending.back());
    pending.pop_back();
    if (symbol != symbols.end() && reached.insert(*symbol).second) {
      llvm::append_range(pending, symbol->second.uses);
    }
  }
  return reached;
}

Change Program::Compare(const Symbols& before, const Symbols& after,
                        const Names& roots) {
  if (roots.empty()) return Unchanged{};
  mlir::Operation* any = (after.empty() ? before : after).begin()->second.op;
  const FirstError error(*any->getContext(), SiteOf(any).file);
  bool valid = true;
  auto assemble = [&](const Symbols& symbols) {
    mlir::OwningOpRef<mlir::ModuleOp> module =
        mlir::ModuleOp::create(any->getLoc());
    bool has_uses = false;
    for (const auto& [name, symbol] : Reach(symbols, roots)) {
      mlir::Operation* copy = symbol.op->clone();
      module->push_back(copy);
      has_uses |= !symbol.uses.empty();
      if (llvm::isa<mlir::FunctionOpInterface>(copy) && HasBody(copy)) {
        SymbolTable::setSymbolVisibility(
            copy, roots.contains(name) ? SymbolTable::Visibility::Public
                                       : SymbolTable::Visibility::Private);
      }
    }
    // Each symbol is valid alone, but may not fit those from other dumps.
    valid = valid && (!has_uses || mlir::succeeded(mlir::verify(*module)));
    return module;
  };
  Rewritten rewritten = {assemble(before), assemble(after)};
  if (valid) return rewritten;
  return Unknown{absl::StrCat("no earlier dump shows what it uses (",
                              error.status().message(),
                              "); print with --mlir-print-ir-module-scope"),
                 {}};
}

}  // namespace tileproof
