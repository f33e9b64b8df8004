// Vectors of i1 that say which lanes take part.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_MASKS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_MASKS_H_

#include "e2e_tests/prover_fuzz/generator/builder.h"

namespace tileproof::fuzz {

Value SomeMask(Builder& b, const Shape& shape);
// True below `bounds`.
Value MaskBelow(Builder& b, const Shape& shape, const Shape& bounds);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_MASKS_H_
