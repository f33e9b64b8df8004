// Finds what a symbol names without a search through its module.

#ifndef TILEPROOF_IR_SYMBOL_CACHE_H_
#define TILEPROOF_IR_SYMBOL_CACHE_H_

#include <utility>

#include "mlir/IR/SymbolTable.h"

namespace tileproof {

// While it lives, Find on its thread indexes each module that it looks
// into, once. Such a module must outlive it, and keep its symbols.
class SymbolCache {
 public:
  SymbolCache() : outer_(std::exchange(current_, this)) {}
  SymbolCache(const SymbolCache&) = delete;
  SymbolCache& operator=(const SymbolCache&) = delete;
  ~SymbolCache() { current_ = outer_; }

  // What `name` means at `user`, or null. Without a cache, it searches.
  template <typename Op>
  static Op Find(mlir::Operation* user, mlir::SymbolRefAttr name) {
    return current_
               ? current_->tables_.lookupNearestSymbolFrom<Op>(user, name)
               : mlir::SymbolTable::lookupNearestSymbolFrom<Op>(user, name);
  }

 private:
  static inline thread_local SymbolCache* current_ = nullptr;

  mlir::SymbolTableCollection tables_;
  SymbolCache* outer_;
};

}  // namespace tileproof

#endif  // TILEPROOF_IR_SYMBOL_CACHE_H_
