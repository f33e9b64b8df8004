#include "trace/program.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/input/first_error.h"
#include "ir/iree/flatten.h"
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

// Whether its launch gives it arguments, of which passes may know more than the
// function itself shows.
bool HasDispatchArguments(mlir::Operation& op) {
  return iree::IsDispatchFunction(&op) && HasBody(&op) &&
         op.getRegion(0).getNumArguments() > 0;
}

}  // namespace

Program::Symbol::Symbol(Owner owner, mlir::Operation* op)
    : owner(std::move(owner)), op(op) {
  if (llvm::isa<mlir::ModuleOp>(op)) return;
  if (iree::IsDispatchFunction(op)) uses.insert(iree::CountsName(NameOf(op)));
  op->walk([&](mlir::Operation* inner) {
    inner->getAttrDictionary().walk([&](mlir::SymbolRefAttr use) {
      uses.insert({use.getRootReference().str(), iree::FlatName(use)});
    });
  });
}

bool Program::IsWhole(const Shown& shown) const {
  auto module = llvm::dyn_cast_if_present<mlir::ModuleOp>(*shown.op);
  if (!module) return false;
  auto is_nested = [&](const std::string& name) {
    return in_executables_.contains(name);
  };
  return llvm::any_of(
             module.getOps(),
             [](mlir::Operation& op) { return iree::IsExecutable(&op); }) ||
         (llvm::none_of(
              module.getOps(),
              [&](mlir::Operation& op) { return is_nested(NameOf(&op)); }) &&
          llvm::none_of(shown.unread, [&](const Unread& own) {
            return is_nested(own.name);
          }));
}

Change Program::Update(Shown shown) {
  const bool is_whole = IsWhole(shown);
  Names unread;
  for (const Unread& symbol : shown.unread) unread.insert(symbol.name);
  Change change = shown.op ? UpdateRead(std::move(shown.op), is_whole, unread)
                           : Unchanged{};
  const std::optional<Unknown> rest = UpdateUnread(shown.unread);
  if (auto* rewritten = std::get_if<Rewritten>(&change)) {
    rewritten->rest = rest;
    rewritten->has_unread_callers =
        is_whole && !unread.empty() &&
        llvm::any_of(rewritten->source->getOps(), HasDispatchArguments);
    return change;
  }
  return rest ? *rest : std::move(change);
}

std::optional<Unknown> Program::UpdateUnread(
    const std::vector<Unread>& unread) {
  std::optional<Unknown> first;
  for (const auto& [name, text, error] : unread) {
    const bool is_followed =
        function_.empty() || Reach(symbols_, {function_}).contains(name);
    if (!unread_[name].insert(text).second || !is_followed || first) continue;
    first = {absl::StrCat(name.empty() ? "a part of the dump" : "@" + name,
                          " cannot be read (", error.message(), ")"),
             {}};
  }
  return first;
}

Change Program::UpdateRead(mlir::OwningOpRef<mlir::Operation*> op,
                           bool is_whole, const Names& unread) {
  if (iree::IsExecutable(*op)) {
    mlir::ModuleOp around = mlir::ModuleOp::create(op->getLoc());
    around.push_back(op.release());
    op = around.getOperation();
  }
  const auto owner = std::make_shared<Owner::element_type>(std::move(op));
  auto module = llvm::dyn_cast<mlir::ModuleOp>(**owner);
  if (!module) {
    Change change = UpdateSymbol(owner);
    unread_.erase(NameOf(**owner));
    return change;
  }
  const auto moved = iree::Flatten(module);
  if (!moved.ok()) {
    return PassOver({std::string(moved.status().message()), SiteOf(module)});
  }
  in_executables_.insert(moved->begin(), moved->end());
  Symbols shown = SymbolsOf(owner);
  // An export that is unread has its function's name.
  for (const std::string& name : unread) shown.erase(name);
  Names read;
  for (const auto& [name, symbol] : shown) {
    if (!is_whole) iree::HideIfOnlyDispatched(symbol.op);
    read.insert(name);
    for (const std::string& use : symbol.uses) {
      if (!unread.contains(use)) continue;
      return PassOver({absl::StrCat("it uses @", use, ", which cannot be read"),
                       SiteOf(symbol.op)});
    }
  }
  Change change = is_whole ? UpdateModule(module, std::move(shown), unread)
                           : UpdatePart(shown);
  for (const std::string& name : read) unread_.erase(name);
  return change;
}

// For a version that is not taken in, so that any symbol may be out of date.
Unknown Program::PassOver(Unknown why) {
  for (const auto& [name, symbol] : symbols_) unread_.try_emplace(name);
  return why;
}

Program::Symbols Program::SymbolsOf(const Owner& module) {
  Symbols symbols;
  int unnamed = 0;
  for (mlir::Operation& op : llvm::cast<mlir::ModuleOp>(**module).getOps()) {
    if (IsScript(&op)) continue;
    std::string name = NameOf(&op);
    if (name.empty()) name = absl::StrCat("\n", unnamed++);
    symbols.try_emplace(name, module, &op);
  }
  return symbols;
}

Change Program::UpdateModule(mlir::ModuleOp module, Symbols shown,
                             const Names& unread) {
  const Symbols before = std::exchange(symbols_, std::move(shown));
  has_nested_modules_ = llvm::any_of(symbols_, [](const auto& entry) {
    return llvm::isa<mlir::ModuleOp>(entry.second.op);
  });
  for (const auto& [name, symbol] : before) {
    if (unread.contains(name)) symbols_.emplace(name, symbol);
  }
  const std::optional<std::string> old_name =
      std::exchange(module_name_, NameOf(module));
  if (old_name && old_name != module_name_) return Ambiguous(module);
  Names roots = Affected(before);
  for (const std::string& name : unread) roots.erase(name);
  if (!old_name) {
    if (before.empty()) return FirstSeen{};
    // What no earlier dump showed is not thereby new.
    std::erase_if(roots,
                  [&](const auto& name) { return !before.contains(name); });
  }
  return Compare(before, roots);
}

Change Program::UpdatePart(const Symbols& shown) {
  if (symbols_.empty() && !shown.empty()) {
    symbols_ = shown;
    return FirstSeen{};
  }
  const bool changed = llvm::any_of(shown, [&](const auto& entry) {
    const auto old = symbols_.find(entry.first);
    return old == symbols_.end() || !IsSame(old->second.op, entry.second.op);
  });
  const Symbols before = changed ? symbols_ : Symbols();
  for (const auto& [name, symbol] : shown) {
    symbols_.insert_or_assign(name, symbol);
  }
  return changed ? Compare(before, Affected(before)) : Unchanged{};
}

Change Program::UpdateSymbol(const Owner& owner) {
  mlir::Operation* op = **owner;
  const std::string name = NameOf(op);
  if (IsScript(op)) return Unchanged{};
  if (name.empty())
    return Unknown{"the dump is neither a module nor a function", SiteOf(op)};
  if (has_nested_modules_) return Ambiguous(op);
  iree::HideIfOnlyDispatched(op);
  const auto old = symbols_.find(name);
  const bool is_new = old == symbols_.end();
  const bool changed = !is_new && HasBody(op) && !IsSame(old->second.op, op);
  const Names roots = {function_.empty() ? name : function_};
  const Symbols before = changed ? Reach(symbols_, roots) : Symbols();
  symbols_.insert_or_assign(name, Symbol(owner, op));
  if (is_new) return FirstSeen{};
  if (!before.contains(name)) return Unchanged{};
  return Compare(before, roots);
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
  auto stays_unread = [&](const std::string& name) {
    return unread_.contains(name) && before.contains(name) &&
           symbols_.contains(name) &&
           before.at(name).op == symbols_.at(name).op;
  };
  std::erase_if(affected, [&](const std::string& name) {
    return stays_unread(name) ||
           (!is_followed(before, name) && !is_followed(symbols_, name));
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

Change Program::Compare(const Symbols& before, const Names& roots) const {
  const Symbols& after = symbols_;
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
  rewritten.spans_unread = llvm::any_of(
      Reach(before, roots),
      [&](const auto& entry) { return unread_.contains(entry.first); });
  if (valid) return rewritten;
  return Unknown{absl::StrCat("no earlier dump shows what it uses (",
                              error.status().message(),
                              "); print with --mlir-print-ir-module-scope"),
                 {}};
}

}  // namespace tileproof
