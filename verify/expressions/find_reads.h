// Follows a symbolic value on the inputs of a counterexample, to find the terms
// with which it reads an argument.

#ifndef TILEPROOF_VERIFY_EXPRESSIONS_FIND_READS_H_
#define TILEPROOF_VERIFY_EXPRESSIONS_FIND_READS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "verify/terms/term.h"
#include "verify/verdict.h"

namespace tileproof::prover {

struct Assignment {
  TermMap<int64_t> variables;
  const std::vector<ArgumentValue>& arguments;
};

// A loop around a read, or a branch on the way to it.
struct Guard {
  Term counter;    // Null for a branch.
  Term condition;  // For a loop, its count.
};

struct SymbolicRead {
  Terms index;
  std::vector<Guard> guards;  // Outermost first.
};

// The read that, in some iteration of its loops, gives just this element.
std::optional<SymbolicRead> FindRead(Term value, Assignment assignment,
                                     int argument,
                                     const std::vector<int64_t>& index);

// The read of `argument`, if the first and last iterations show only one.
std::optional<SymbolicRead> FindOnlyRead(Term value, Assignment assignment,
                                         int argument);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EXPRESSIONS_FIND_READS_H_
