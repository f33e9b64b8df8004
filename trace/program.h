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
#include <vector>

#include "absl/status/status.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "trace/salvage.h"
#include "verify/verdict.h"

namespace tileproof {

// A module, or a part of one.
struct Shown {
  // Without what is unread, and null if that is all of it.
  mlir::OwningOpRef<mlir::Operation*> op;
  std::vector<Unread> unread;
};

// No function that is followed, nor anything that one uses, has changed.
struct Unchanged {};
// There is no earlier version to compare with.
struct FirstSeen {};
// Copies of the functions that changed, which are public, and of what they use.
struct Rewritten {
  mlir::OwningOpRef<mlir::ModuleOp> source;
  mlir::OwningOpRef<mlir::ModuleOp> target;
  // The source is from before versions that could not be read.
  bool spans_unread = false;
  // The pass may rely on what a host that is unread gives to these dispatches.
  bool has_unread_callers = false;
  std::optional<Unknown> rest = {};  // A change to what is unread.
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
  // The functions in IREE's executables count as the module's own.
  Change Update(Shown shown);
  Change Update(mlir::OwningOpRef<mlir::Operation*> op) {
    return Update({std::move(op), {}});
  }

  // Whether it is the module, and not one that lies in an executable.
  bool IsWhole(const Shown& shown) const;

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

  Change UpdateRead(mlir::OwningOpRef<mlir::Operation*> op, bool is_whole,
                    const Names& unread);
  Change UpdateModule(mlir::ModuleOp module, Symbols shown,
                      const Names& unread);
  Change UpdatePart(const Symbols& shown);
  Change UpdateSymbol(const Owner& owner);
  std::optional<Unknown> UpdateUnread(const std::vector<Unread>& unread);
  Unknown PassOver(Unknown why);
  Names Affected(const Symbols& before) const;
  Change Compare(const Symbols& before, const Names& roots) const;

  static Symbols SymbolsOf(const Owner& module);
  // Those of `roots`, and of what they use at any depth, that `symbols` has.
  static Symbols Reach(const Symbols& symbols, const Names& roots);

  std::string function_;
  // Of one that is unread now, the last version that was read.
  Symbols symbols_;
  // The texts that each such has had since. Those without a name share "".
  std::map<std::string, std::set<std::string>> unread_;
  Names in_executables_;
  // Set once the whole module has been seen.
  std::optional<std::string> module_name_;
  bool has_nested_modules_ = false;
};

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_PROGRAM_H_
