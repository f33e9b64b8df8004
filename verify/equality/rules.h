// Ways to match two scalar terms whose structure differs. Each is one-sided,
// and means what Matcher::Refines means.

#ifndef TILEPROOF_VERIFY_EQUALITY_RULES_H_
#define TILEPROOF_VERIFY_EQUALITY_RULES_H_

#include "verify/equality/matcher.h"
#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A value that index arithmetic computes is compared as an integer.
bool MatchAsIntegers(Matcher& matcher, Term source, Term target, Facts& facts);

// Takes what the source needs to be no poison as none, in both terms.
bool MatchWithoutPoison(Matcher& matcher, Term source, Term target,
                        Facts& facts);

// Drops a neutral operand, parts a fused multiply-add, or narrows a widened
// sum, as far as the allowances go.
bool MatchByScalarLaws(Matcher& matcher, Term source, Term target,
                       Facts& facts);

// Applies exact laws of float comparisons, signs and widenings.
bool MatchByFloatLaws(Matcher& matcher, Term source, Term target, Facts& facts);

// Lets a float minimum or maximum give either zero where nothing can tell.
bool MatchWithEitherZero(Matcher& matcher, Term source, Term target,
                         Facts& facts);

// Splits on a choice among the operands, or on the index into a small constant.
bool MatchByCases(Matcher& matcher, Term source, Term target, Facts& facts);

// Puts constants for the conditions of the branches that are taken.
bool MatchWithKnownBits(Matcher& matcher, Term source, Term target,
                        Facts& facts);

// Multiplies out wrapping integer arithmetic, through sums over loops too.
bool MatchAsPolynomials(Matcher& matcher, Term source, Term target,
                        Facts& facts);

// Writes out a short fold.
bool MatchByUnrolling(Matcher& matcher, Term source, Term target, Facts& facts);

// Asks Z3 about the ops, once the values that they start from are paired.
bool MatchBySolver(Matcher& matcher, Term source, Term target, Facts& facts);

// The constant that Z3 shows an integer op to give always, or null.
Term ConstantBySolver(Matcher& matcher, Term value, Facts& facts);

// Refines, and where both are NaN, with bits that the source may have.
bool RefinesBitForBit(Matcher& matcher, Term source, Term target, Facts& facts);

// One-sided: wherever the float is a NaN, it may be any.
bool IsFreeInNanBits(Term value, Facts& facts);

// Loops are matched with all NaNs equal, which is wrong for such a term.
bool SeesCarriedNanBits(Term term);

// One-sided. In round to nearest, a sum is -0 only if all its terms are.
bool IsNeverNegativeZero(Term value);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_RULES_H_
