// Where the rules of terms, ranges and loop summaries must stop.

#include <cstdint>
#include <limits>

#include "verify/index/linear_system.h"
#include "verify/loops/owner.h"
#include "verify/loops/summary.h"
#include "verify/terms/algebra.h"
#include "verify/terms/functions.h"
#include "verify/terms/substitute.h"
#include "verify/tests/guards_test.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;
using NormalFormsTest = GuardsTest;

constexpr int64_t kLeast = std::numeric_limits<int64_t>::min();

TEST_F(NormalFormsTest, TermsThatDifferInOneFieldAreNotShared) {
  // Two nodes are compared only if seven bits of their hashes agree.
  for (int i = 0; i < 2000; ++i) {
    Graph graph;
    const Term x = graph.Variable() + i;
    ASSERT_TRUE(IsZero(x).Is(Kind::kZero));
    ASSERT_TRUE(NonNegative(x).Is(Kind::kNonNegative));
    ASSERT_TRUE(Not(IsZero(x)).Is(Kind::kNonZero));
    ASSERT_NE(x, x * 2 - i);
  }
  EXPECT_NE(graph_.Constant(kF16, 1),
            graph_.Constant(FloatSort(llvm::APFloat::BFloat()), 1));
}

TEST_F(NormalFormsTest, ConstantsFoldOnlyWhereTheResultIsDetermined) {
  const auto c = [&](int64_t value) { return graph_.Constant(kI8, value); };
  EXPECT_EQ(FoldConstants({kDivS}, kI8, {c(-127), c(-1)}), c(127));
  EXPECT_FALSE(FoldConstants({kDivS}, kI8, {c(-128), c(-1)}));
  EXPECT_FALSE(FoldConstants({kOpaque}, kI8, {c(6), c(3)}));
  const Term bit = graph_.Constant(Sort::Bits(1), -1);
  const Term small = graph_.Constant(Sort::Bits(1), 0);
  EXPECT_FALSE(FoldConstants({kSelect}, Sort::Bits(1), {small, bit, bit}));
  const Term table = Table(graph_, kI8, {4, 5});
  EXPECT_EQ(Read(table, {Int(1)}), c(5));
  EXPECT_TRUE(Read(table, {Int(2)}).Is(Kind::kRead));
}

TEST_F(NormalFormsTest, OnlyNansAreAlike) {
  const Term nan = graph_.Constant(kF16, 0x7e00);
  EXPECT_TRUE(IsSameValue(nan, graph_.Constant(kF16, 0x7e01)));
  EXPECT_FALSE(IsSameValue(graph_.Constant(kF16, 0x3c00), nan));
  EXPECT_FALSE(IsSameValue(graph_.Constant(kI16, 0x7e00),
                           graph_.Constant(kI16, 0x7e01)));
}

TEST_F(NormalFormsTest, AFormatWithoutInfinitiesHasNoNeutralElement) {
  const Sort finite = FloatSort(llvm::APFloat::Float8E4M3FN());
  EXPECT_TRUE(NeutralElement(graph_, kMaximumF, kF16));
  EXPECT_FALSE(NeutralElement(graph_, kMaximumF, finite));
}

TEST_F(NormalFormsTest, PoisonStaysExactlyWhereItIsUsed) {
  const Term poison = graph_.Poison(kI32), x = Value(kI32);
  EXPECT_EQ(Loop(n_, poison, [&](Term, Term sum) { return Add(sum, x); }),
            poison);
  EXPECT_NE(Loop(n_, poison, [&](Term, Term) { return x; }), poison);
  const Term one = graph_.Constant(kI32, 1), c = Positive(n_);
  EXPECT_FALSE(Add(Ite(c, one, FromInt(kI32, m_)), one).MayBePoison());
  EXPECT_TRUE(Add(Ite(c, one, poison), one).MayBePoison());
  EXPECT_TRUE(Add(Ite(c, poison, one), one).MayBePoison());
}

TEST_F(NormalFormsTest, IndexArithmeticAgreesWithConstantsAtTheEdges) {
  const auto agrees = [&](ScalarOp op, Sort sort, int64_t a, int64_t b) {
    const Term right = graph_.Constant(sort, b);
    return Substitute(Op({op}, FromInt(sort, n_), right), {n_}, {Int(a)}) ==
           Op({op}, graph_.Constant(sort, a), right);
  };
  EXPECT_TRUE(agrees(kShrS, Sort::Index(), -5, 63));
  EXPECT_TRUE(agrees(kShrU, kI32, -5, 31));
  EXPECT_TRUE(agrees(kRemU, Sort::Bits(48), -1, 7));
  EXPECT_TRUE(agrees(kRemU, kI64, -1, 7));
  EXPECT_TRUE(agrees(kMaxS, Sort::Index(), -1, kLeast));
  const Term x = graph_.Variable(Sort::Bits(63));
  EXPECT_EQ(Substitute(AsInt(Compute({kResizeU}, Sort::Index(), {x})), {x},
                       {graph_.Constant(x.sort(), 5)}),
            Int(5));
  EXPECT_FALSE(graph_.overflowed());
}

TEST_F(NormalFormsTest, OnlyAWholeQuotientByAConstantMergesIntoAnother) {
  const Term half = FloorDiv(n_, Int(2)), y = graph_.Variable();
  EXPECT_EQ(FloorDiv(half, Int(3)), FloorDiv(n_, Int(6)));
  EXPECT_EQ(Substitute(FloorDiv(half + y, Int(3)), {n_, y}, {Int(2), Int(5)}),
            Int(2));
  EXPECT_NE(FloorDiv(FloorDiv(n_, y), Int(3)), FloorDiv(n_, y * 3));
}

TEST_F(NormalFormsTest, AQuotientStaysUnlessItsFactorsArePositive) {
  const Term a = graph_.Variable(), b = graph_.Variable();
  const Term multiple = FloorDiv(n_ * a, a);
  EXPECT_EQ(facts_.Simplify(multiple), multiple);
  const Term digits = FloorDiv(a * n_ + Mod(m_, a), a * b);
  EXPECT_EQ(facts_.With(AllPositive(graph_, {a, b})).Simplify(digits),
            FloorDiv(n_, b));
  EXPECT_EQ(facts_.With(Positive(a * b)).Simplify(digits), digits);
}

TEST_F(NormalFormsTest, ASquareIsNoLine) {
  EXPECT_TRUE(AsLine(n_ * m_ + 1, n_));
  EXPECT_FALSE(AsLine(n_ * n_ + 1, n_));
}

TEST_F(NormalFormsTest, AProductThatIsTooLongCountsAsAnOverflow) {
  const auto square_overflows = [](int summands) {
    Graph graph;
    Term sum = graph.Int(0);
    for (int i = 0; i < summands; ++i) sum = sum + graph.Variable();
    sum = sum * sum;
    return graph.overflowed();
  };
  EXPECT_FALSE(square_overflows(8));
  EXPECT_TRUE(square_overflows(65));
  Term power = n_;
  for (int i = 0; i < 12; ++i) power = power * power;
  EXPECT_FALSE(graph_.overflowed());
  power = power * n_;
  EXPECT_TRUE(graph_.overflowed());
}

TEST_F(NormalFormsTest, RowsThatOverflowContradictNothing) {
  const int64_t far = int64_t{3} << 61;
  EXPECT_TRUE(Solve({{n_ - 2}, {-n_ + 1}}).contradiction);
  EXPECT_FALSE(Solve({{n_ + far}, {-n_ + far}}).contradiction);
}

TEST_F(NormalFormsTest, NoBinderCapturesAVariable) {
  const Term a = Array(kF32), s = Value(kF32), y = graph_.Variable();
  const Term sum = Sum(n_, s, a, y), k = FoldView(sum).counter;
  EXPECT_TRUE(Substitute(sum, {y}, {k}).Mentions(k));
  EXPECT_TRUE(Refines(Substitute(sum, {k, y}, {Int(0), Int(1)}),
                      Sum(n_, s, a, Int(1))));
  EXPECT_TRUE(FoldView(Substitute(sum, {k, y}, {Int(0), Int(1)}))
                  .counter.Is(Kind::kVariable));
  // The facts speak of another k.
  const Term first =
      Loop(n_, s, [&](Term, Term total) { return Add(total, Read(a, {y})); });
  EXPECT_TRUE(RefinesWhere(IsZero(k), sum, Sum(n_, s, a, y)));
  EXPECT_FALSE(RefinesWhere(IsZero(k), sum, first));
}

TEST_F(NormalFormsTest, AChangeConditionIsOnOuterIndicesAlone) {
  const Term sum = graph_.Variable(kI32), x = Value(kI32);
  const Term here = Equal(n_, m_);
  EXPECT_EQ(ChangeCondition(Ite(And(here, Positive(AsInt(sum))), x, sum), sum),
            here);
  const Term inner = Loop(Int(4), sum, [&](Term k, Term kept) {
    return Ite(And(here, Equal(k, m_)), x, kept);
  });
  EXPECT_EQ(ChangeCondition(inner, sum), here);
}

TEST_F(NormalFormsTest, ARadixIsPositive) {
  const Term k = graph_.Variable();
  EXPECT_EQ(FindRadix(solver_, facts_, FloorDiv(k, m_ + 1), k), m_ + 1);
  EXPECT_FALSE(FindRadix(solver_, facts_, FloorDiv(k, m_), k));
}

TEST_F(NormalFormsTest, AStepThatIsTooLargeHasNoSummary) {
  const auto is_summarised = [&](int reads) {
    const Term state = graph_.Variable(kI32);
    Terms level;
    for (int i = 0; i < reads; ++i)
      level.push_back(Add(Read(state, {}), Value(kI32)));
    for (size_t i = 0; i + 1 < level.size(); i += 2)
      level.push_back(Add(level[i], level[i + 1]));
    return SummariseSequential(solver_, facts_,
                               {.counters = {graph_.Variable()},
                                .counts = {n_},
                                .states = {state},
                                .initial = {Lambda({}, {}, Value(kI32))},
                                .steps = {Lambda({}, {}, level.back())}})
        .has_value();
  };
  EXPECT_TRUE(is_summarised(4));
  EXPECT_FALSE(is_summarised(2600));
}

TEST_F(NormalFormsTest, OnlyAKnownFunctionOfCertainOperandsFolds) {
  const auto c = [&](int64_t value) { return graph_.Constant(kI8, value); };
  const auto call = [&](const char* name, Sort sort, TermSpan operands) {
    return Compute({kOpaque, 0, graph_.NameNumber(name)}, sort, operands);
  };
  EXPECT_EQ(call("math.ctpop", kI8, {c(7)}), c(3));
  EXPECT_FALSE(Op({kDivU}, c(7), c(0)).AsConstant());
  EXPECT_FALSE(call("math.ctpop", kI8, {Value(kI8)}).AsConstant());
  EXPECT_EQ(call("math.ipowi", kI8, {c(3), c(2)}), c(9));
  EXPECT_FALSE(call("math.ipowi", kI8, {c(3), c(-2)}).AsConstant());
  EXPECT_FALSE(call("another", kI8, {c(3), c(2)}).AsConstant());
  EXPECT_EQ(call("arith.fptosi", kI8, {Float(3)}), c(3));
  EXPECT_FALSE(call("another", kI8, {Float(3)}).AsConstant());
  const Term nan = Op({kDivF}, Float(0), Float(0));
  EXPECT_EQ(call("math.copysign", kF32, {Float(3), Float(-1)}), Float(-3));
  EXPECT_FALSE(call("math.copysign", kF32, {Float(3), nan}).AsConstant());
  EXPECT_EQ(NearestValue(call("math.exp", kF32, {Float(0)})), Float(1));
  EXPECT_FALSE(NearestValue(call("math.exp", kF32, {Value(kF32)})));
}

TEST_F(NormalFormsTest, OnlyADifferenceOfSoundValuesCancels) {
  const Term x = Value(kI32), risky = Op({kShl}, x, x);
  const auto c = [&](int64_t value) { return graph_.Constant(kI32, value); };
  EXPECT_EQ(Op({kSub}, x, x), c(0));
  EXPECT_NE(Add(x, x), c(0));
  EXPECT_TRUE(Op({kSub}, risky, risky).MayBePoison());
  EXPECT_EQ(Op({kAnd}, c(6), c(3)), c(2));
  EXPECT_EQ(FromInt(kI32, AsInt(x)), x);
  EXPECT_NE(FromInt(kI64, AsInt(x)), x);
}

}  // namespace
}  // namespace tileproof::prover
