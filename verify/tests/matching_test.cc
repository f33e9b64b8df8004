// Pairs of terms that one of the matcher's rules comes close to proving.

#include <cstdint>

#include "verify/equality/loop_order.h"
#include "verify/equality/sequence.h"
#include "verify/tests/guards_test.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;
using MatchingTest = GuardsTest;

TEST_F(MatchingTest, OneNestMustHaveAllTheRowsOfTheOther) {
  const Term s = Value(kF32), a = Array(kF32);
  const auto nest = [&](Term rows) {
    return Loop(rows, s, [&](Term i, Term outer) {
      return Loop(Int(100), outer, [&](Term j, Term sum) {
        return Ite(Less(i, m_), Add(sum, Read(a, {i, j})), sum);
      });
    });
  };
  EXPECT_TRUE(RefinesByLaws(nest(n_ + m_), nest(m_)));
  EXPECT_FALSE(RefinesByLaws(nest(n_), nest(m_)));
}

TEST_F(MatchingTest, AnOperandThatReadsNoArrayStillCounts) {
  const Term s = Value(kI64), a = Array(kI64), extra = Value(kI64);
  const Term backwards = Loop(
      n_, s, [&](Term k, Term sum) { return Add(sum, Read(a, {n_ - 1 - k})); });
  const Term source = Add(extra, Sum(n_, s, a, Int(0)));
  EXPECT_TRUE(Refines(source, Add(backwards, extra)));
  EXPECT_FALSE(Refines(source, backwards));
}

TEST_F(MatchingTest, ASourceThatDropsItsAccumulatorIsNoSum) {
  const Term s = Value(kI64), a = Array(kI64), zero = graph_.Constant(kI64, 0);
  const auto is_sum = [&](Step step) {
    return Refines(
        Loop(n_, s, [&](Term k, Term sum) { return step(Read(a, {k}), sum); }),
        Sum(n_, s, a, Int(0)));
  };
  const auto entry = [&](Term sum, int64_t which) {
    const Term pair = Tabulate(graph_, {Int(2)}, [&](TermSpan i) {
      return Ite(IsZero(i[0]), zero, Loop(m_, sum, [&](Term, Term inner) {
                   return Add(inner, zero);
                 }));
    });
    return Read(pair, {Int(which)});
  };
  EXPECT_TRUE(is_sum([&](Term x, Term sum) { return Add(x, entry(sum, 1)); }));
  EXPECT_FALSE(is_sum([&](Term x, Term sum) { return Add(x, entry(sum, 0)); }));
  EXPECT_FALSE(is_sum([&](Term x, Term sum) {
    return Add(Op({kOr}, x, Op({kAnd}, sum, zero)), zero);
  }));
}

TEST_F(MatchingTest, AnUpdateSeesAValueOfItsOwnSort) {
  const Term s = Value(kI16);
  const auto narrowing = [&](ScalarOp widen) {
    return Loop(n_, s, [&](Term, Term kept) {
      return Compute({widen}, kI16, {Compute({kResizeS}, kI8, {kept})});
    });
  };
  EXPECT_TRUE(Refines(narrowing(kResizeS), narrowing(kResizeS)));
  EXPECT_FALSE(Refines(narrowing(kResizeS), narrowing(kResizeU)));

  const Term start = Value(kI32), one = graph_.Constant(kI32, 1);
  const auto count_to = [&](int64_t most) {
    return Loop(n_, start, [&](Term, Term count) {
      return Ite(Less(AsInt(count), Int(most)), Add(count, one), count);
    });
  };
  for (const bool is_first : {true, false}) {
    const auto use = [&](Term count) {
      return is_first ? Compute({kOpaque}, kI16, {count, s})
                      : Compute({kOpaque}, kI16, {s, count});
    };
    EXPECT_TRUE(Refines(use(count_to(100'000)), use(count_to(100'000))));
    EXPECT_FALSE(Refines(use(count_to(100'000)), use(count_to(200'000))));
  }
}

// Either choice adds x four times if both trips make it, but they need not.
TEST_F(MatchingTest, TheStepsOfALoopMayNotDependOnItsAccumulator) {
  const Term s = Value(kF32), x = Value(kF32);
  const auto adds = [&](Term count, Term start) {
    return Loop(count, start, [&](Term, Term sum) { return Add(sum, x); });
  };
  for (const bool is_fixed : {true, false}) {
    const auto is_less = [&](Term sum) {
      return AsCondition(Compute({kCompareF, 0, kFloatLess}, Sort::Bits(1),
                                 {is_fixed ? s : sum, x}));
    };
    const auto either = [&](Term k, Term tested, Term sum) {
      return Ite(is_less(tested), adds(Int(2), sum), adds(k * 4, sum));
    };
    const Term by_count = Loop(Int(2), s, [&](Term k, Term sum) {
      return adds(Ite(is_less(sum), Int(2), k * 4), sum);
    });
    const Term by_branch =
        Loop(Int(2), s, [&](Term k, Term sum) { return either(k, sum, sum); });
    const Term by_step = Loop(Int(2), s, [&](Term k, Term outer) {
      return Loop(Int(2), outer,
                  [&](Term, Term sum) { return either(k, outer, sum); });
    });
    EXPECT_EQ(RefinesByLaws(by_count, adds(Int(4), s)), is_fixed);
    EXPECT_EQ(RefinesByLaws(by_branch, adds(Int(4), s)), is_fixed);
    EXPECT_EQ(RefinesByLaws(by_step, adds(Int(8), s)), is_fixed);
  }
}

TEST_F(MatchingTest, LoopsJoinAndTurnOnlyIfNoActionIsLost) {
  const Term a = Array(kF32), i = graph_.Variable(), j = graph_.Variable();
  const Term k = graph_.Variable();
  const auto loop = [](Term counter, Term count, const Sequence& body) {
    return prover::Step{{}, counter, count, body};
  };
  const auto joins = [&](const Sequence& row) {
    return Untiled({loop(i, n_, row)}, facts_)[0].counter != i;
  };
  const auto tile = [&](Term action) {
    return loop(j, Int(4), {loop(k, m_, {{action}})});
  };
  const Term joined = Read(a, {i * 4 + j, k});
  EXPECT_TRUE(joins({tile(joined)}));
  EXPECT_FALSE(joins({tile(Read(a, {i, j, k}))}));
  EXPECT_FALSE(joins({tile(joined), {Value(kF32)}}));
  const auto turns = [&](Term count) {
    return InMemoryOrder({loop(i, n_, {loop(j, count, {{Read(a, {j, i})}})})})
        .has_value();
  };
  EXPECT_TRUE(turns(m_));
  EXPECT_FALSE(turns(i));
}

TEST_F(MatchingTest, AnArrayBesideAnotherCapturesNoIndex) {
  const Term a = Array(kF32), s = Value(kF32), i = graph_.Variable();
  const Term first = Read(Lambda({i}, {Int(4)}, Sum(n_, s, a, i)), {Int(0)});
  EXPECT_TRUE(Refines(first, Kept(Sum(n_, s, a, Int(0)))));
  EXPECT_FALSE(Refines(first, Kept(Sum(n_, s, a, i))));
}

TEST_F(MatchingTest, ASumOfSquaresIsNoSquareOfASum) {
  const Term a = Array(kI32), zero = graph_.Constant(kI32, 0);
  const auto row = [&](Term i) {
    return Loop(m_, zero,
                [&](Term j, Term sum) { return Add(sum, Read(a, {i, j})); });
  };
  const auto total = [&](absl::FunctionRef<Term(Term)> operand) {
    return Loop(Int(100), zero,
                [&](Term i, Term sum) { return Add(sum, operand(row(i))); });
  };
  const Term hundred = graph_.Constant(kI32, 100);
  const Term plain = total([](Term x) { return x; });
  const auto matches = [&](Term source, Term target) {
    Matcher matcher(solver_, facts_, {}, kPatience);
    return MatchAsPolynomials(matcher, source, target, facts_);
  };
  EXPECT_TRUE(matches(total([&](Term x) { return Op({kMul}, x, hundred); }),
                      Op({kMul}, plain, hundred)));
  EXPECT_FALSE(matches(
      Op({kMul}, total([](Term x) { return Op({kMul}, x, x); }), hundred),
      Op({kMul}, plain, plain)));

  // Where no trip runs, an operand that is poison tells nothing.
  const Term x = Value(kI32), y = Value(kI32), c = Positive(m_);
  const auto nothing = [&](Term operand) {
    const auto sum = [&] {
      return Loop(n_, zero,
                  [&](Term, Term kept) { return Add(kept, operand); });
    };
    return Op({kSub}, sum(), sum());
  };
  const Term other = Op({kSub}, x, Ite(c, x, y));
  EXPECT_TRUE(matches(nothing(y), Op({kSub}, Add(x, y), Add(y, x))));
  const Term risky = Ite(c, x, graph_.Poison(kI32));
  EXPECT_FALSE(matches(nothing(risky), other));
  EXPECT_FALSE(matches(nothing(y), Op({kSub}, risky, risky)));
}

TEST_F(MatchingTest, LawsOfFloatsKeepToTheirFormats) {
  EXPECT_TRUE(Refines(Float(0), Float(-0.0), {.nsz = true}));
  EXPECT_FALSE(Refines(graph_.Constant(kI16, 0), graph_.Constant(kI16, -32768),
                       {.nsz = true}));
  const auto resized = [](Term x, Sort sort) {
    return Compute({kResizeF}, sort, {x});
  };
  const Term x = Value(FloatSort(llvm::APFloat::Float8E4M3()));
  const Sort finite = FloatSort(llvm::APFloat::Float8E4M3FN());
  EXPECT_TRUE(Refines(resized(x, kF32), resized(resized(x, kF16), kF32)));
  EXPECT_FALSE(Refines(resized(x, kF32), resized(resized(x, finite), kF32)));
  const Term a = resized(Value(kF16), kF32);
  const Term b = resized(Value(FloatSort(llvm::APFloat::BFloat())), kF32);
  const auto compare = [](int64_t outcomes, Term left, Term right) {
    return Compute({kCompareF, 0, outcomes}, Sort::Bits(1), {left, right});
  };
  const Term less = compare(kFloatLess, a, b);
  EXPECT_TRUE(Refines(less, compare(kFloatGreater, b, a)));
  EXPECT_FALSE(Refines(less, compare(kFloatLess, b, a)));
}

TEST_F(MatchingTest, TwiceAValueMayBeNegativeZero) {
  const Term x = Value(kF32);
  EXPECT_TRUE(IsNeverNegativeZero(Add(x, Float(0))));
  EXPECT_FALSE(IsNeverNegativeZero(Add(x, x)));
}

TEST_F(MatchingTest, EachEntryOfATableIsTried) {
  const Term k = graph_.Variable();
  const Term entry =
      Read(Table(graph_, kF32,
                 {Float(1).value(), Float(2).value(), Float(2).value()}),
           {k + 1});
  const Term doubled = Op({kMulF}, entry, Float(2));
  EXPECT_TRUE(RefinesWhere(InRange(k, Int(2)), doubled, Float(4)));
  EXPECT_FALSE(RefinesWhere(InRange(k + 1, Int(3)), doubled, Float(4)));
}

TEST_F(MatchingTest, AnOpThatMovesANansBitsIsMatchedOnlyByItself) {
  const Term x = Value(kF16), absolute = Compute({kAbsF}, {x});
  const Term greater = Op({kMaximumF}, x, Compute({kNegF}, {x}));
  EXPECT_TRUE(KeepsBits(greater, absolute));
  EXPECT_FALSE(KeepsBits(absolute, greater));
}

TEST_F(MatchingTest, OnlyAComputedNanMayHaveAnyBits) {
  const Term x = Value(kF32), a = Array(kF32), bit = Value(Sort::Bits(1));
  const Term sum = Add(x, x), c = Positive(m_);
  const auto is_free = [&](Term value) {
    return IsFreeInNanBits(value, facts_);
  };
  const auto choose = [&](Term then, Term otherwise) {
    return Compute({kSelect}, {bit, then, otherwise});
  };
  EXPECT_TRUE(is_free(Ite(c, sum, choose(Float(0), sum))));
  for (Term fixed :
       {x, graph_.Constant(kF32, 0x7fc00000), Compute({kNegF}, {x}),
        Ite(c, x, sum), Ite(c, sum, x), choose(x, sum), choose(sum, x)}) {
    EXPECT_FALSE(is_free(fixed)) << fixed;
  }
  EXPECT_TRUE(is_free(Sum(n_ + 1, x, a, Int(0))));
  EXPECT_FALSE(is_free(Sum(n_, x, a, Int(0))));
  const auto sometimes = [&](Term start, Term value) {
    return Loop(n_ + 1, start,
                [&](Term, Term kept) { return choose(value, kept); });
  };
  EXPECT_TRUE(is_free(sometimes(sum, sum)));
  EXPECT_FALSE(is_free(sometimes(x, sum)));
  EXPECT_FALSE(is_free(sometimes(sum, x)));
}

TEST_F(MatchingTest, OnlyAHalfOpThatRoundsOnceIsPromoted) {
  const auto resized = [](Term x, Sort sort) {
    return x.sort() == sort ? x : Compute({kResizeF}, sort, {x});
  };
  const auto promotes = [&](ScalarOperation op, const Terms& operands) {
    Terms wide;
    for (Term operand : operands) wide.push_back(resized(operand, kF32));
    return RefinesByLaws(Compute(op, operands),
                         resized(Compute(op, wide), operands[0].sort()));
  };
  const Sort f64 = FloatSort(llvm::APFloat::IEEEdouble());
  const Term x = Value(kF16), y = Value(kF16), precise = Value(f64);
  EXPECT_TRUE(promotes({kMulF}, {x, y}));
  EXPECT_FALSE(promotes({kMulF}, {precise, precise}));
  EXPECT_FALSE(promotes({kFma}, {x, y, Value(kF16)}));
  EXPECT_FALSE(promotes({kOpaque, kSeesNanBits}, {x, y}));
  EXPECT_FALSE(RefinesByLaws(resized(precise, kF16),
                             resized(resized(precise, kF32), kF16)));
  const Term square = Op({kMulF}, resized(x, kF32), resized(x, kF32));
  EXPECT_FALSE(RefinesByLaws(Op({kMulF}, x, y), resized(square, kF16)));
}

TEST_F(MatchingTest, OnlyAnOpsTwinOfTheOtherSignAgreesWithIt) {
  const Term a = Value(kI8), b = Value(kI8);
  const Term known = And(NonNegative(AsInt(a)), Positive(AsInt(b)));
  const auto agree = [&](ScalarOp source, ScalarOp target) {
    return RefinesWhere(known, Op({source}, a, b), Op({target}, a, b));
  };
  EXPECT_TRUE(agree(kMaxS, kMaxU));
  for (const ScalarOp op : {kMaxS, kMaxU}) {
    EXPECT_FALSE(agree(op, kXor));
    EXPECT_FALSE(agree(kXor, op));
  }
  EXPECT_FALSE(
      RefinesWhere(known, Op({kMaxS}, a, b), Op({kMaxU}, a, Value(kI8))));
  EXPECT_FALSE(Refines(Op({kMaxS}, a, b), Op({kMaxU}, a, b)));
}

TEST_F(MatchingTest, AnExpansionIsMatchedInFull) {
  const Term bit = Value(Sort::Bits(1));
  for (const ScalarOp op : {kMinS, kMaxNumF, kMaximumF}) {
    const Sort sort = op == kMinS ? kI8 : kF16;
    const Term a = Value(sort), b = Value(sort);
    EXPECT_FALSE(Refines(Op({op}, a, b), Compute({kSelect}, {bit, a, b}),
                         {.nsz = true}));
  }
  const Term a = Value(kI8), one = graph_.Constant(kI8, 1),
             zero = graph_.Constant(kI8, 0);
  const auto rounds_up = [&](Term b, Term extra) {
    return RefinesByLaws(
        Op({kCeilDivU}, a, b),
        Compute({kSelect}, {Compute({kEqual}, Sort::Bits(1), {a, zero}), zero,
                            Add(Op({kDivU}, Op({kSub}, a, one), b), extra)}));
  };
  EXPECT_TRUE(rounds_up(graph_.Constant(kI8, 3), one));
  EXPECT_FALSE(rounds_up(graph_.Constant(kI8, 3), zero));
  // In a kernel, a quotient by zero is 0.
  EXPECT_FALSE(rounds_up(Value(kI8), one));
}

TEST_F(MatchingTest, DataStandsInOnlyForEqualData) {
  const Term x = Value(kI64), y = Value(kI64), a = Array(kF32);
  const Term sum = Add(x, y), turned = Add(y, x),
             risky = Op({kAdd, kNoSignedWrap}, x, y);
  const auto follows = [&](Term known, Term claimed) {
    return Matcher(solver_, facts_, {}, kPatience)
        .Proves(facts_.With(Positive(AsInt(known))), Positive(AsInt(claimed)));
  };
  EXPECT_TRUE(follows(sum, turned));
  EXPECT_FALSE(follows(sum, risky));
  EXPECT_FALSE(follows(risky, sum));
  EXPECT_TRUE(Refines(Read(a, {AsInt(sum)}), Read(a, {AsInt(turned)})));
  EXPECT_FALSE(Refines(Read(a, {AsInt(sum)}), Read(a, {AsInt(turned) + 1})));
}

}  // namespace
}  // namespace tileproof::prover
