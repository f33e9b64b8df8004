// A statement adds a few ops that belong together, and keeps what they give.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_STATEMENTS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_STATEMENTS_H_

#include <vector>

#include "e2e_tests/prover_fuzz/generator/builder.h"

namespace tileproof::fuzz {

struct Statement {
  int weight;
  void (*add)(Builder& b);
};

// Each of these adds one statement of its family.
void AddLinalg(Builder& b);
void AddNamedLinalg(Builder& b);
void AddTensor(Builder& b);
void AddMemRef(Builder& b);
void AddVector(Builder& b);
void AddVectorAccess(Builder& b);
void AddControl(Builder& b);
void AddAffine(Builder& b);
// A collapse_shape or expand_shape of a tensor or a memref.
void AddReshape(Builder& b);

// Of any family that suits the theme.
void AddStatement(Builder& b);

// A linalg op with `text` before its operands. Keeps the
// result on tensors, and returns it or else the destination.
Value Structured(Builder& b, const std::string& text, const Values& inputs,
                 const Value& destination);
// A linalg.generic that computes `destination` from `inputs` of its shape.
Value Pointwise(Builder& b, const Values& inputs, const Value& destination);

// Makes all that the function has computed show: in its memref arguments, or in
// the values returned.
Values Expose(Builder& b);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_STATEMENTS_H_
