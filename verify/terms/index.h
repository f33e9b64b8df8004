// Integer expressions in polynomial normal form. Remainders, minima and maxima
// are spelt with two kinds of atom, a quotient and min(x, 0), so that
// (x div 8) * 8 + x mod 8 is simply x. Every rule here holds for all integers;
// those that need ranges are in verify/index.

#ifndef TILEPROOF_VERIFY_TERMS_INDEX_H_
#define TILEPROOF_VERIFY_TERMS_INDEX_H_

#include <cstdint>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// constant + the sum of coefficient * monomial, where a monomial is an atom or
// a product of atoms.
struct Polynomial {
  struct Summand {
    Term monomial;
    int64_t coefficient;
  };

  explicit Polynomial(Term expression);
  Polynomial(Graph& graph, int64_t constant)
      : graph(&graph), constant(constant) {}

  void Add(Term expression, int64_t scale = 1);
  // The greatest common divisor of the coefficients, or 0 if there are none.
  int64_t Content() const;
  // Divides the coefficients, which must be multiples, and rounds the constant
  // down.
  void DivideBy(int64_t divisor);
  Term Build() const;

  Graph* graph;
  int64_t constant = 0;
  absl::InlinedVector<Summand, 6> summands;  // By increasing id.
};

// The atoms of a monomial, repeats included.
Terms Factors(Term monomial);

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator+(Term a, int64_t b);
Term operator-(Term a, int64_t b);
Term operator*(Term a, int64_t b);
Term operator-(Term a);
Term Product(Graph& graph, TermSpan factors);

// These three are unspecified unless the divisor is positive.
Term FloorDiv(Term dividend, Term divisor);
Term CeilDiv(Term dividend, Term divisor);
Term Mod(Term dividend, Term divisor);

Term Min(Term a, Term b);
Term Max(Term a, Term b);

// dividend = quotient * divisor + remainder, with as much in the quotient as
// divides exactly: 6xy + 3x + 1 by 2x gives 3y, and 3x + 1.
struct Division {
  Term quotient;
  Term remainder;
};
Division DivideExactly(Term dividend, Term divisor);

// expression = slope * variable + rest, where neither mentions the variable.
struct Line {
  Term slope;
  Term rest;
};
std::optional<Line> AsLine(Term expression, Term variable);

// Row-major positions. The first size takes no part in either.
Term Linearize(Graph& graph, TermSpan index, TermSpan sizes);
Terms Delinearize(Term position, TermSpan sizes);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_INDEX_H_
