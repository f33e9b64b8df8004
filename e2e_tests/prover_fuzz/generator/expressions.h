// Random arithmetic on scalars, and element by element on vectors and tensors.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_EXPRESSIONS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_EXPRESSIONS_H_

#include <string>

#include "e2e_tests/prover_fuzz/generator/builder.h"

namespace tileproof::fuzz {

// A tree of at most `depth` levels over values in scope.
Value Expression(Builder& b, const Type& type, int depth);
// As Expression, but it uses each of `inputs`.
Value ExpressionOf(Builder& b, const Type& type, const Values& inputs);
// A step of a reduction: mostly a sum, or another associative op.
Value Accumulate(Builder& b, const Value& total, const Value& next);
Value Convert(Builder& b, const Value& value, const std::string& element);
// An affine expression of that many dimensions.
std::string AffineExpression(Builder& b, int64_t dimensions, int depth);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_EXPRESSIONS_H_
