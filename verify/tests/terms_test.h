// Makes the terms that tests of the prover's laws are written in.

#ifndef TILEPROOF_VERIFY_TESTS_TERMS_TEST_H_
#define TILEPROOF_VERIFY_TESTS_TERMS_TEST_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
#include "verify/terms/print.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {

inline constexpr Sort kI8 = Sort::Bits(8);
inline constexpr Sort kI16 = Sort::Bits(16);
inline constexpr Sort kI32 = Sort::Bits(32);
inline constexpr Sort kI64 = Sort::Bits(64);
inline const Sort kF16 = FloatSort(llvm::APFloat::IEEEhalf());
inline const Sort kF32 = FloatSort(llvm::APFloat::IEEEsingle());

inline Term Op(ScalarOperation operation, Term a, Term b) {
  return Compute(operation, {a, b});
}

inline Term Add(Term a, Term b) {
  return Op({a.sort().IsFloat() ? ScalarOp::kAddF : ScalarOp::kAdd}, a, b);
}

class TermsTest : public testing::Test {
 protected:
  using Step = absl::FunctionRef<Term(Term counter, Term accumulator)>;

  virtual Graph& graph() = 0;

  Term Array(Sort sort) { return Input(graph(), sort, inputs_++); }
  Term Value(Sort sort) { return Read(Array(sort), {}); }
  Term Int(int64_t value) { return graph().Int(value); }
  Term Float(float value) {
    return FloatConstant(graph(), llvm::APFloat(value));
  }

  Term Loop(Term count, Term initial, Step step) {
    const Term counter = graph().Variable();
    const Term accumulator = graph().Variable(initial.sort());
    return Fold(counter, accumulator, count, initial,
                step(counter, accumulator));
  }

  // Of array[first], array[first + 1] and so on.
  Term Sum(Term count, Term initial, Term array, Term first) {
    return Loop(count, initial, [&](Term k, Term sum) {
      return Add(sum, Read(array, {first + k}));
    });
  }

  // A read that stays one, as what it reads is costly.
  static Term Kept(Term fold) { return Read(Lambda({}, {}, fold), {}); }

 private:
  int inputs_ = 0;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TESTS_TERMS_TEST_H_
