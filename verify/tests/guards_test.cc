// Guards of the laws of terms, on terms that programs seldom give. Each wrong
// pair here is proved without one of them.

#include "verify/tests/guards_test.h"

#include <cstdint>
#include <limits>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "verify/equality/matcher.h"
#include "verify/equality/rules.h"
#include "verify/loops/owner.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
#include "verify/terms/print.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;

TEST_F(GuardsTest, OnlyTheSourceMayBePoison) {
  const Term x = Value(kF32), y = Value(kF32), z = Value(kF32);
  EXPECT_TRUE(Refines(Op({kAddF, kNoNans}, x, y), Add(x, y)));
  EXPECT_FALSE(Refines(Add(x, y), Op({kAddF, kNoNans}, x, y)));
  EXPECT_FALSE(Refines(graph_.Poison(kF32), Value(kI32)));
  const Term sum = Add(Op({kMulF}, x, y), z);
  EXPECT_TRUE(Refines(sum, Compute({kFma}, {x, y, z}), {.contract = true}));
  EXPECT_FALSE(Refines(Add(Op({kMulF, kNoNans}, x, y), z),
                       Compute({kFma, kNoNans}, {x, y, z}),
                       {.contract = true}));
  const Term risky = Op({kAdd, kNoSignedWrap}, Value(kI32), Value(kI32));
  EXPECT_FALSE(Refines(FromInt(kI32, AsInt(risky)), risky));
  const Term is_less = Compute({kLessS}, Sort::Bits(1), {risky, Value(kI32)});
  EXPECT_FALSE(Refines(Ite(AsCondition(is_less), x, y),
                       Compute({kSelect}, {is_less, x, y})));
}

TEST_F(GuardsTest, ComparisonsShedNoFlags) {
  const Term x = Value(kF16), y = Value(kF16);
  const auto less = [](Term a, Term b) {
    return Compute({kCompareF, 0, kFloatLess}, Sort::Bits(1), {a, b});
  };
  const auto wide = [](Term a, int64_t flags) {
    return Compute({kResizeF, flags}, kF32, {a});
  };
  EXPECT_TRUE(Refines(less(x, y), less(wide(x, 0), wide(y, 0))));
  EXPECT_FALSE(Refines(less(x, y), less(wide(x, kNoNans), wide(y, 0))));
  EXPECT_FALSE(Refines(less(x, y), less(wide(x, 0), wide(y, kNoNans))));
  const auto not_less = [&](int64_t flags) {
    return Compute(
        {kCompareF, flags, kFloatEqual | kFloatGreater | kFloatUnordered},
        Sort::Bits(1), {x, y});
  };
  const Term all = graph_.Constant(Sort::Bits(1), -1);
  EXPECT_TRUE(Refines(less(x, y), Op({kXor}, not_less(0), all)));
  EXPECT_FALSE(Refines(less(x, y), Op({kXor}, not_less(kNoNans), all)));
}

TEST_F(GuardsTest, ZerosKeepTheirSigns) {
  const Term x = Value(kF32), y = Value(kF32), a = Array(kF32);
  const Allowances reassoc = {.reassoc = true};
  const Allowances both = {.reassoc = true, .nsz = true};
  const Term padded = Add(Add(x, Float(0)), y);
  EXPECT_TRUE(RefinesByLaws(padded, Add(y, x), both));
  EXPECT_FALSE(RefinesByLaws(padded, Add(y, x), reassoc));
  EXPECT_FALSE(RefinesByLaws(Add(y, x), padded, reassoc));
  EXPECT_FALSE(RefinesByLaws(x, Float(0), both));
  // The flag of a loop that may not run permits nothing.
  const auto loose = [&](Term count) {
    return Loop(count, x, [&](Term k, Term sum) {
      return Op({kAddF, kMayIgnoreZeroSign}, sum, Read(a, {k}));
    });
  };
  const auto and_zero = [&](Term count) {
    return Loop(count + 1, x, [&](Term k, Term sum) {
      return Add(sum, Ite(Less(k, count), Read(a, {k}), Float(0)));
    });
  };
  EXPECT_TRUE(RefinesByLaws(loose(n_ + 1), and_zero(n_ + 1)));
  EXPECT_FALSE(RefinesByLaws(loose(n_), and_zero(n_)));
}

TEST_F(GuardsTest, OnlySumsAndProductsRegroup) {
  const Term x = Value(kI64), y = Value(kI64), zero = graph_.Constant(kI64, 0);
  EXPECT_TRUE(Refines(Add(Add(x, zero), y), Add(y, x)));
  EXPECT_FALSE(Refines(Op({kMul}, Op({kMul}, x, zero), y), Op({kMul}, y, x)));
  EXPECT_FALSE(Refines(Op({kSub}, x, y), Op({kSub}, y, x), Allowances::All()));
}

TEST_F(GuardsTest, AStepRegroupsOnlyIfItAddsToItsAccumulator) {
  const Term s = Value(kI64), a = Array(kI64), one = graph_.Constant(kI64, 1);
  const auto flip = [&](Term value) { return Op({kXor}, value, one); };
  const auto is_sum = [&](Step step) {
    return Refines(
        Loop(n_, s,
             [&](Term k, Term sum) { return Add(sum, Read(a, {n_ - 1 - k})); }),
        Loop(n_, s, [&](Term k, Term sum) { return step(Read(a, {k}), sum); }));
  };
  EXPECT_TRUE(is_sum([&](Term x, Term sum) { return Add(x, sum); }));
  EXPECT_FALSE(is_sum([&](Term x, Term) { return x; }));
  EXPECT_FALSE(is_sum([&](Term x, Term sum) { return Add(x, flip(sum)); }));
  EXPECT_FALSE(is_sum([&](Term x, Term sum) {
    return Add(x, Op({kAnd}, sum, graph_.Constant(kI64, 0)));
  }));
  const auto nest = [&](Term start) {
    return Loop(m_, start, [&](Term, Term inner) {
      return Add(inner, graph_.Constant(kI64, 0));
    });
  };
  EXPECT_TRUE(
      is_sum([&](Term x, Term sum) { return Add(x, Kept(nest(sum))); }));
  EXPECT_FALSE(
      is_sum([&](Term x, Term sum) { return Add(x, nest(flip(sum))); }));
  EXPECT_FALSE(
      is_sum([&](Term x, Term sum) { return Add(x, Kept(nest(flip(sum)))); }));
  const Term c = AsCondition(Value(Sort::Bits(1)));
  EXPECT_TRUE(
      is_sum([&](Term x, Term sum) { return Add(x, Ite(c, sum, nest(sum))); }));
  EXPECT_FALSE(
      is_sum([&](Term x, Term sum) { return Add(x, Ite(c, flip(sum), sum)); }));
  EXPECT_FALSE(
      is_sum([&](Term x, Term sum) { return Add(x, Ite(c, sum, flip(sum))); }));
  EXPECT_FALSE(Refines(Add(Sum(n_, s, a, Int(0)), Value(kI64)),
                       Loop(n_, s, [&](Term k, Term sum) {
                         return Add(sum, Read(a, {n_ - 1 - k}));
                       })));
}

TEST_F(GuardsTest, PolynomialsLeaveOnlyPlainSums) {
  const Term s = Value(kI32), y = Value(kI32), a = Array(kI32);
  const Term zero = graph_.Constant(kI32, 0), one = graph_.Constant(kI32, 1);
  const auto distributes = [&](Term count) {
    return Refines(Op({kMul}, Sum(n_, zero, a, Int(0)), y),
                   Loop(count, zero, [&](Term k, Term sum) {
                     return Add(sum, Op({kMul}, Read(a, {k}), y));
                   }));
  };
  EXPECT_TRUE(distributes(n_));
  EXPECT_FALSE(distributes(m_));
  const auto passes_through = [&](Step step) {
    return Refines(Loop(n_, Add(s, one), step), Add(Loop(n_, s, step), one));
  };
  EXPECT_TRUE(passes_through([&](Term, Term sum) { return Add(sum, y); }));
  EXPECT_FALSE(passes_through([&](Term, Term sum) { return Add(sum, sum); }));
  EXPECT_FALSE(passes_through(
      [&](Term, Term sum) { return Add(sum, Op({kXor}, sum, y)); }));
}

TEST_F(GuardsTest, PeeledLoopsStartAlike) {
  const Term s = Value(kF32), other = Value(kF32), a = Array(kF32);
  const Term whole = Sum(n_ + 1, s, a, Int(0));
  const auto peeled = [&](Term start) {
    return Sum(n_, Add(start, Read(a, {Int(0)})), a, Int(1));
  };
  EXPECT_TRUE(Refines(whole, peeled(s)));
  EXPECT_TRUE(Refines(peeled(s), whole));
  EXPECT_FALSE(Refines(whole, peeled(other)));
  EXPECT_FALSE(Refines(peeled(other), whole));
}

TEST_F(GuardsTest, NestsTakeTheSameSteps) {
  const Term s = Value(kF32), a = Array(kF32);
  const auto nest = [&](Term rows, absl::FunctionRef<Term(Term)> columns) {
    return Loop(rows, s, [&](Term i, Term outer) {
      return Loop(columns(i), outer,
                  [&](Term j, Term sum) { return Add(sum, Read(a, {i, j})); });
    });
  };
  const auto square = [&](Term) { return m_; };
  EXPECT_TRUE(Refines(nest(n_, square), nest(n_, square)));
  EXPECT_FALSE(Refines(nest(n_, square), nest(n_ + 1, square)));
  EXPECT_FALSE(Refines(nest(n_, square), nest(m_, square)));
  // Rows that grow are not as long as the first.
  const auto ones = [&](Term rows, absl::FunctionRef<Term(Term)> columns) {
    return Loop(rows, s, [&](Term i, Term outer) {
      return Loop(columns(i), outer,
                  [&](Term, Term sum) { return Add(sum, Float(1)); });
    });
  };
  const Term triangle = ones(n_ + 1, [](Term i) { return i + 1; });
  const auto flat = [&](Term count) {
    return Loop(count, s, [&](Term, Term sum) { return Add(sum, Float(1)); });
  };
  EXPECT_FALSE(Refines(triangle, flat(n_ * 2 + 1)));
  EXPECT_FALSE(Refines(triangle, flat(n_ + 1)));
}

TEST_F(GuardsTest, WholeArraysAreComparedWhereTheyAreRead) {
  const Term a = Array(kF32), s = Value(kF32);
  const auto array = [&](int64_t size, Term outside) {
    return Tabulate(graph_, {Int(size)}, [&](TermSpan i) {
      return Ite(Less(i[0], Int(4)), Sum(n_, s, a, i[0]), outside);
    });
  };
  const Term one = array(4, Float(1)), two = array(4, Float(2));
  EXPECT_TRUE(Refines(Read(one, {Int(3)}), Read(two, {Int(3)})));
  EXPECT_FALSE(Refines(Read(one, {Int(3)}), Read(two, {Int(2)})));
  EXPECT_FALSE(Refines(Read(one, {Int(4)}), Read(two, {Int(4)})));
  EXPECT_FALSE(Matcher(solver_, facts_, {}, kPatience)
                   .ArrayRefines(one, array(5, Float(1)), facts_));
}

TEST_F(GuardsTest, NanBitsPassThroughLoopsAndArrays) {
  const Term x = Value(kF32), a = Array(kF32), c = Value(Sort::Bits(1));
  const Term quiet = Op({kMulF}, x, Float(1));
  const auto sum = [&](Term start) { return Sum(n_, start, a, Int(0)); };
  EXPECT_TRUE(KeepsBits(Kept(sum(x)), Kept(sum(x))));
  EXPECT_FALSE(KeepsBits(Kept(sum(x)), sum(quiet)));
  EXPECT_FALSE(KeepsBits(sum(x), Kept(sum(quiet))));
  const auto chosen = [&](Term value) {
    return Loop(n_, x, [&](Term, Term kept) {
      return Compute({kSelect}, {c, kept, value});
    });
  };
  EXPECT_FALSE(KeepsBits(chosen(x), chosen(quiet)));
  const auto last = [&](Term start) {
    const Term state = graph_.Variable(kF32);
    return Read(FinalState(Recurrence(graph_.Variable(), {state}, n_,
                                      {Lambda({}, {}, start)},
                                      {Lambda({}, {}, Read(state, {}))}),
                           0),
                {});
  };
  EXPECT_TRUE(Refines(last(x), last(quiet)));
  EXPECT_FALSE(KeepsBits(last(x), last(quiet)));
  EXPECT_FALSE(KeepsBits(Value(kI32), Value(kI32)));
}

TEST_F(GuardsTest, ConstantsAreEvaluatedInFull) {
  const Term table = Table(graph_, kF32, {Float(1).value(), Float(2).value()});
  const auto scaled = [&](float by) {
    return Op({kMulF}, Sum(Int(2), Float(0), table, Int(0)), Float(by));
  };
  EXPECT_TRUE(Refines(scaled(2), Float(6)));
  EXPECT_FALSE(Refines(scaled(3), Float(6)));
}

TEST_F(GuardsTest, ABranchTellsOnlyWhetherAValueIsZero) {
  const Term bit = Value(Sort::Bits(1)), word = Value(kI32);
  const auto is_all_ones = [&](Term value, Term known) {
    return Matcher(solver_, facts_, {}, kPatience)
        .Refines(value, graph_.Constant(value.sort(), -1), facts_.With(known));
  };
  EXPECT_TRUE(is_all_ones(bit, AsCondition(bit)));
  EXPECT_FALSE(is_all_ones(bit, graph_.Bool(true)));
  EXPECT_FALSE(is_all_ones(word, AsCondition(word)));
}

TEST_F(GuardsTest, QuotientsNeedPositiveDivisors) {
  const Term d = graph_.Variable();
  Facts& positive = facts_.With(Positive(d));
  EXPECT_EQ(positive.Simplify(FloorDiv(n_ * d, d)), n_);
  EXPECT_NE(facts_.Simplify(FloorDiv(n_ * d, d)), n_);
  const Term nested = FloorDiv(FloorDiv(n_, d), m_ + 1);
  EXPECT_NE(positive.Simplify(nested), nested);
  EXPECT_EQ(facts_.Simplify(nested), nested);
}

TEST_F(GuardsTest, CoefficientsThatOverflowAreNoted) {
  const int64_t largest = std::numeric_limits<int64_t>::max();
  const auto overflows = [](int64_t a, int64_t b) {
    Graph graph;
    (graph.Variable() * a) * b;
    return graph.overflowed();
  };
  EXPECT_FALSE(overflows(largest, -1));
  EXPECT_TRUE(overflows(largest, 2));
  EXPECT_TRUE(overflows(largest, -2));
}

TEST_F(GuardsTest, ALoopIsGoneOnlyIfOneTripCounts) {
  const Term s = Value(kI64), a = Array(kI64);
  const Term k = graph_.Variable(), sum = graph_.Variable(kI64);
  const Term x = Read(a, {k}), c = AsCondition(Value(Sort::Bits(1)));
  const auto stays = [&](Term step) {
    bool found = false;
    Walk(FoldByOwner(solver_, facts_, k, sum, n_, s, step), [&](Term term) {
      found |= term.Is(Kind::kFold);
      return true;
    });
    return found;
  };
  EXPECT_FALSE(stays(Ite(c, x, sum)));
  EXPECT_TRUE(stays(Ite(c, x, Add(sum, x))));
  const Term i = graph_.Variable();
  EXPECT_FALSE(stays(Ite(Equal(k * (m_ + 1), i), Add(sum, x), sum)));
  EXPECT_TRUE(stays(Ite(LessEqual(k * (m_ + 1), i), Add(sum, x), sum)));
}

}  // namespace
}  // namespace tileproof::prover
