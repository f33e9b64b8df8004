// Finds the side conditions in one source file of the prover, and the value of
// each with which more is proved. It goes by the prover's conventions:
//
// - A call of Require, Demand and their like adds an obligation.
// - Implies, Proves, Refines and their like are one-sided: true means shown.
// - `if (guard) return X` refuses if X is a doubt, a fault, an error or no
//   result, and accepts if X is the absence of a doubt or a fault.
//
// From these it follows negations, conjunctions, named conditions and the
// file's own predicates down to single tests.

#ifndef TILEPROOF_VERIFY_WEAKEN_SITES_H_
#define TILEPROOF_VERIFY_WEAKEN_SITES_H_

#include <string>
#include <vector>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace tileproof::weaken {

struct Site {
  enum class Kind {
    kTrue,        // A guard that is made true,
    kFalse,       // or false.
    kCall,        // A call that is left out.
    kObligation,  // A term that must be proved, and is made true.
  };

  const clang::Expr* expression;
  Kind kind;
  std::string function;
  // The text of an Executor that must be a target's, as a source's conditions
  // are assumptions. Empty if there is none.
  std::string executor = {};
};

// In the order of the file, and each before those within it.
std::vector<Site> FindSites(clang::ASTContext& context);

// On one line, without comments.
std::string TextOf(const clang::Stmt* code, const clang::ASTContext& context);

// Invalid unless the code is spelt out in the file, if only as an argument of a
// macro.
clang::CharSourceRange RangeOf(const clang::Stmt* code,
                               const clang::ASTContext& context);

}  // namespace tileproof::weaken

#endif  // TILEPROOF_VERIFY_WEAKEN_SITES_H_
