// A kernel's reductions against the source's. Each target goes through its
// operands backwards, so that only regrouping matches it.

#include "verify/launch/values.h"

#include "verify/launch/launch_test.h"
#include "verify/terms/functions.h"

namespace tileproof::launch {
namespace {

using enum prover::ScalarOp;
using prover::kF16;
using prover::kF32;
using prover::kI32;
using prover::kI64;
using prover::ScalarOperation;

class ValuesTest : public LaunchTest {
 protected:
  using Operand = absl::FunctionRef<Term(Term k)>;

  // Z3 would only take its time to give up on the wrong ones.
  bool Refines(Term source, Term target) {
    bool refines = false;
    inquiry_.solver().WithoutProofs([&] {
      refines = ValueMatcher(inquiry_).Refines(source, target, facts_);
    });
    return refines;
  }

  Term Forwards(ScalarOperation op, Term start, Operand operand) {
    return Loop(n_, start,
                [&](Term k, Term total) { return Op(op, total, operand(k)); });
  }

  Term Backwards(ScalarOperation op, Term start, Operand operand) {
    return Forwards(op, start, [&](Term k) { return operand(n_ - 1 - k); });
  }

  static auto Elements(Term array) {
    return [array](Term k) { return Read(array, {k}); };
  }

  static Term Resized(Term x, Sort sort) {
    return Compute({sort.IsFloat() ? kResizeF : kResizeS}, sort, {x});
  }
};

TEST_F(ValuesTest, EachOperandHasOnePartner) {
  const Term s = Value(kI64), a = Array(kI64);
  const Term sum = Forwards({kAdd}, s, Elements(a));
  EXPECT_TRUE(Refines(sum, Backwards({kAdd}, s, Elements(a))));
  EXPECT_FALSE(Refines(sum, Backwards({kAdd}, s, Elements(Array(kI64)))));
  EXPECT_FALSE(Refines(sum, Sum(n_ + 1, s, a, Int(0))));
  EXPECT_FALSE(Refines(sum, Backwards({kAdd}, sum, [&](Term k) {
                         return Op({kMul}, Read(a, {k}), Read(a, {k + 1}));
                       })));
  const auto products = [&](Term start, int64_t apart) {
    return Backwards({kAdd}, start, [&](Term k) {
      return Op({kMul}, Read(a, {k}), Read(a, {k + apart}));
    });
  };
  EXPECT_FALSE(Refines(products(s, 1), products(products(s, 1), 2)));
}

TEST_F(ValuesTest, AnAnswerIsRememberedAsItWas) {
  const Term x = Value(kI64), y = Value(kI64);
  ValueMatcher matcher(inquiry_);
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(matcher.Refines(Add(x, y), Add(y, x), facts_));
    EXPECT_FALSE(matcher.Refines(x, y, facts_));
  }
  EXPECT_TRUE(Refines(graph().Poison(kI64), x));
  EXPECT_FALSE(Refines(graph().Poison(kF32), x));
}

TEST_F(ValuesTest, OnlyZerosDropOutAndOnlyOfSums) {
  for (const Sort sort : {kI64, kF32}) {
    const ScalarOperation add = {sort.IsFloat() ? kAddF : kAdd};
    const ScalarOperation most = {sort.IsFloat() ? kMaximumF : kMaxS};
    const Term s = Value(sort), a = Array(sort),
               zero = graph().Constant(sort, 0);
    const auto drops = [&](ScalarOperation op, Term extra) {
      return Refines(Forwards(op, s, Elements(a)),
                     Op(op, Backwards(op, s, Elements(a)), extra));
    };
    EXPECT_TRUE(drops(add, zero));
    EXPECT_FALSE(drops(add, graph().Constant(sort, 1)));
    EXPECT_FALSE(drops(most, zero));
  }
}

// 0 * inf is NaN.
TEST_F(ValuesTest, AProductIsMaskedOnlyWhereBothFactorsAre) {
  const Term s = Value(kF32), a = Array(kF32), b = Array(kF32);
  const Term cut = graph().Variable();
  const auto masked = [&](Term array, Term end, Term k) {
    return Ite(Less(k, end), Read(array, {k}), Float(0));
  };
  const auto skips_past = [&](Term first, Term second) {
    const auto product = [&](Term k) {
      return Op({kMulF}, masked(a, first, k), masked(b, second, k));
    };
    const auto skipping = [&](Term end) {
      return Forwards({kAddF}, s, [&](Term k) {
        return Ite(Less(k, end), product(k), Float(0));
      });
    };
    const Term target = Backwards({kAddF}, s, product);
    return Refines(skipping(first), target) ||
           Refines(skipping(second), target);
  };
  EXPECT_TRUE(skips_past(m_, m_));
  EXPECT_FALSE(skips_past(m_, cut));
}

TEST_F(ValuesTest, OnlyAssociativeOpsRegroup) {
  const Term s = Value(kF32), a = Array(kF32), b = Array(kF32), c = Array(kF32);
  EXPECT_FALSE(Refines(Forwards({kSubF}, s, Elements(a)),
                       Loop(n_, s, [&](Term k, Term total) {
                         return Op({kSubF}, Read(a, {k}), total);
                       })));
  const auto fuses = [&](ScalarOperation op) {
    return Refines(
        Loop(n_, s,
             [&](Term k, Term total) {
               return Op(op,
                         Op(op, total, Op({kMulF}, Read(a, {k}), Read(b, {k}))),
                         Read(c, {k}));
             }),
        Backwards(op, s, [&](Term k) {
          return Compute({kFma}, {Read(a, {k}), Read(b, {k}), Read(c, {k})});
        }));
  };
  EXPECT_TRUE(fuses({kAddF}));
  EXPECT_FALSE(fuses({kMaximumF}));
}

TEST_F(ValuesTest, EachBranchOfAStepExtendsItsAccumulator) {
  const Term s = Value(kI64), a = Array(kI64);
  const auto is_sum = [&](Step step) {
    return Refines(Forwards({kAdd}, s, Elements(a)), Loop(n_, s, step));
  };
  const auto first = [&](Term k, Term sum) { return Add(sum, Read(a, {k})); };
  const auto last = [&](Term k, Term sum) { return first(n_ - 1 - k, sum); };
  const Term c = Positive(m_);
  EXPECT_TRUE(is_sum(
      [&](Term k, Term sum) { return Ite(c, first(k, sum), last(k, sum)); }));
  EXPECT_FALSE(is_sum(
      [&](Term k, Term sum) { return Ite(c, Read(a, {k}), last(k, sum)); }));
  EXPECT_FALSE(is_sum(
      [&](Term k, Term sum) { return Ite(c, last(k, sum), Read(a, {k})); }));
  EXPECT_FALSE(is_sum([&](Term k, Term sum) {
    return Ite(Positive(AsInt(sum)), first(k, sum), last(k, sum));
  }));
}

TEST_F(ValuesTest, OnlyTheSourceMakesPromises) {
  const Term s = Value(kI64), a = Array(kI64);
  const ScalarOperation promising = {kAdd, prover::kNoSignedWrap};
  const Term sum = Forwards({kAdd}, s, Elements(a));
  const Term turned = Backwards({kAdd}, s, Elements(a));
  EXPECT_TRUE(Refines(Forwards(promising, s, Elements(a)), turned));
  EXPECT_FALSE(Refines(sum, Backwards(promising, s, Elements(a))));
  EXPECT_TRUE(
      Refines(Op({kSub, promising.flags}, sum, s), Op({kSub}, turned, s)));
  EXPECT_FALSE(
      Refines(Op({kSub}, sum, s), Op({kSub, promising.flags}, turned, s)));
}

TEST_F(ValuesTest, OperandsSwapOnlyUnderACommutativeOp) {
  const Term s = Value(kI64), a = Array(kI64), y = Value(kI64);
  const Term sum = Forwards({kAdd}, s, Elements(a));
  const Term turned = Backwards({kAdd}, s, Elements(a));
  EXPECT_TRUE(Refines(Op({kMul}, sum, y), Op({kMul}, y, turned)));
  EXPECT_FALSE(Refines(Op({kSub}, sum, y), Op({kSub}, y, turned)));
  EXPECT_FALSE(Refines(Op({kMul}, sum, y), Op({kMul}, s, turned)));
  EXPECT_FALSE(Refines(Op({kMul}, sum, y), Op({kMul}, y, s)));
}

TEST_F(ValuesTest, AWiderSumOfIntegersIsExact) {
  const Term s = Value(kI32), a = Array(kI32);
  const auto wide = [&](Term array) {
    return Backwards({kAdd}, Resized(s, kI64),
                     [&](Term k) { return Resized(Read(array, {k}), kI64); });
  };
  const Term sum = Forwards({kAdd}, s, Elements(a));
  const auto matches = [&](Term source, Term target) {
    return ValueMatcher(inquiry_).Refines(source, target, facts_);
  };
  EXPECT_TRUE(matches(sum, Resized(wide(a), kI32)));
  EXPECT_FALSE(matches(sum, Resized(wide(Array(kI32)), kI32)));
  EXPECT_FALSE(matches(sum, Compute({kOpaque}, kI32, {wide(a)})));
  EXPECT_FALSE(matches(
      sum, Compute({kResizeS, prover::kNoSignedWrap}, kI32, {wide(a)})));
  EXPECT_FALSE(matches(wide(a), Resized(sum, kI64)));
  EXPECT_FALSE(inquiry_.used().Any());
}

TEST_F(ValuesTest, AWiderSumOfFloatsNeedsItsAllowance) {
  const Term s = Value(kF16), a = Array(kF16), b = Array(kF16);
  const auto sum = [&](Sort sort, Term start, Term factors) {
    return Backwards({kAddF}, sort == kF16 ? start : Resized(start, sort),
                     [&](Term k) {
                       const auto at = [&](Term array) {
                         return sort == kF16 ? Read(array, {k})
                                             : Resized(Read(array, {k}), sort);
                       };
                       return Op({kMulF}, at(a), at(factors));
                     });
  };
  const Term source = sum(kF16, s, b);
  EXPECT_TRUE(Refines(source, Resized(sum(kF32, s, b), kF16)));
  EXPECT_TRUE(inquiry_.used().widen);
  EXPECT_FALSE(Refines(source, Resized(sum(kF32, Value(kF16), b), kF16)));
  const auto twice = [&](Term k) {
    const Term x = Resized(Read(a, {k}), kF32), y = Resized(Read(b, {k}), kF32);
    return Op({kMulF}, x, Compute({kNegF}, {y}));
  };
  EXPECT_FALSE(Refines(
      source, Resized(Backwards({kAddF}, Resized(s, kF32), twice), kF16)));
}

TEST_F(ValuesTest, AnOpThatSeesANansBitsSeesTheSame) {
  const Term x = Value(kF32), quiet = Op({kMulF}, x, Float(1)), a = Array(kF32);
  const auto sum = [&](Term start) {
    return Forwards({kAddF}, start, Elements(a));
  };
  EXPECT_TRUE(Refines(Bitcast(sum(x), kI32), Bitcast(sum(x), kI32)));
  EXPECT_FALSE(Refines(Bitcast(sum(x), kI32), Bitcast(sum(quiet), kI32)));
}

TEST_F(ValuesTest, ANanKeepsItsBitsForALaterDispatch) {
  const Term x = Value(kF32), quiet = Op({kMulF}, x, Float(1)), a = Array(kF32);
  const Term c = Positive(m_), y = Add(x, x);
  const auto sum = [&](Term start) {
    return Forwards({kAddF}, start, Elements(a));
  };
  const auto last = [&](Term value) {
    return Loop(n_, x, [&](Term k, Term kept) {
      return Ite(Less(k, m_), value, kept);
    });
  };
  for (const bool matter : {false, true}) {
    inquiry_.nan_bits_matter() = matter;
    EXPECT_TRUE(Refines(quiet, x));
    EXPECT_TRUE(Refines(sum(x), Backwards({kAddF}, x, Elements(a))));
    EXPECT_EQ(Refines(x, quiet), !matter);
    EXPECT_EQ(Refines(Ite(c, x, y), Ite(c, quiet, y)), !matter);
    EXPECT_EQ(Refines(Ite(c, y, x), Ite(c, y, quiet)), !matter);
    EXPECT_EQ(Refines(sum(x), sum(quiet)), !matter);
    EXPECT_EQ(Refines(last(x), last(quiet)), !matter);
  }
}

TEST_F(ValuesTest, ASumInNoStatedOrderNeedsItsAllowances) {
  const ScalarOperation unordered = {kAddF, prover::kMayReassociate};
  const Term s = Value(kF16), a = Array(kF16);
  const Term sum = Forwards({kAddF}, s, Elements(a));
  EXPECT_TRUE(Refines(sum, Forwards({kAddF}, s, Elements(a))));
  EXPECT_FALSE(inquiry_.used().Any());
  EXPECT_TRUE(Refines(sum, Forwards(unordered, s, Elements(a))));
  EXPECT_TRUE(inquiry_.used().reassoc);
  EXPECT_FALSE(inquiry_.used().widen);
  const Term wide = Forwards(unordered, Resized(s, kF32), [&](Term k) {
    return Resized(Read(a, {k}), kF32);
  });
  EXPECT_TRUE(Refines(sum, Resized(wide, kF16)));
  EXPECT_TRUE(inquiry_.used().widen);
}

TEST_F(ValuesTest, OnlyLoopsOfTwoStepsAreWrittenOut) {
  const Term s = Value(kF32), a = Array(kF32);
  const auto steps = [&](int64_t count, Term array) {
    return Loop(Int(count), s, [&](Term k, Term rest) {
      return Op({kSubF}, rest, Read(array, {k}));
    });
  };
  EXPECT_TRUE(Refines(steps(2, a), steps(2, a)));
  EXPECT_FALSE(Refines(steps(2, a), steps(2, Array(kF32))));
  EXPECT_FALSE(Refines(steps(3, a), steps(2, a)));
  EXPECT_FALSE(Refines(steps(2, a), steps(3, a)));
}

TEST_F(ValuesTest, AGatherReadsAtTheSameSubscript) {
  const Term x = Value(kI64), y = Value(kI64), a = Array(kF32);
  const Term source = Read(a, {AsInt(Add(x, y))});
  EXPECT_TRUE(Refines(source, Read(a, {AsInt(Add(y, x))})));
  EXPECT_FALSE(Refines(source, Read(a, {AsInt(Add(y, x)) + 1})));
}

}  // namespace
}  // namespace tileproof::launch
