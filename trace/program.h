// Follows a module through a pipeline, symbol by symbol, so that a step costs
// only as much as the functions that it touched.

#ifndef TILEPROOF_TRACE_PROGRAM_H_
#define TILEPROOF_TRACE_PROGRAM_H_

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "verify/verdict.h"

namespace tileproof {

// No function that is followed, nor anything that one uses, has changed.
struct Unchanged {};
// There is no earlier version to compare with.
struct FirstSeen {};
// Copies of the functions that changed, which are public, and of what they use.
struct Rewritten {
  mlir::OwningOpRef<mlir::ModuleOp> source;
  mlir::OwningOpRef<mlir::ModuleOp> target;
};
using Change = std::variant<Unchanged, FirstSeen, Rewritten, Unknown>;

class Program {
 public:
  // Follows only `function`, if it is not empty.
  explicit Program(std::string function = "")
      : function_(std::move(function)) {}

  // Takes a newer version of the module, or of one op in it. A module must keep
  // what its public functions do. A function that comes alone was rewritten
  // without sight of its callers, so it must keep what it does even if private.
  Change Update(mlir::OwningOpRef<mlir::Operation*> op);

  bool Has(const std::string& symbol) const {
    return symbols_.contains(symbol);
  }

  // If so, a function that comes alone cannot be placed, and is unknown.
  bool has_nested_modules() const { return has_nested_modules_; }

 private:
  using Owner = std::shared_ptr<mlir::OwningOpRef<mlir::Operation*>>;
  using Names = std::set<std::string>;
  struct Symbol {
    Symbol(Owner owner, mlir::Operation* op);
    Owner owner;
    mlir::Operation* op;
    Names uses;
  };
  using Symbols = std::map<std::string, Symbol>;

  Change UpdateModule(const Owner& owner);
  Change UpdateSymbol(const Owner& owner);
  Names Affected(const Symbols& before) const;

  // Those of `roots`, and of what they use at any depth, that `symbols` has.
  static Symbols Reach(const Symbols& symbols, const Names& roots);
  static Change Compare(const Symbols& before, const Symbols& after,
                        const Names& roots);

  std::string function_;
  Symbols symbols_;
  // Set once the whole module has been seen.
  std::optional<std::string> module_name_;
  bool has_nested_modules_ = false;
};

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_PROGRAM_H_
