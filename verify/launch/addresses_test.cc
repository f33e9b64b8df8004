// Reasoning about a launch's integers: formulas, digits and footprints.

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/input/load.h"
#include "verify/launch/digits.h"
#include "verify/launch/footprint.h"
#include "verify/launch/host.h"
#include "verify/launch/index_ops.h"
#include "verify/launch/launch_test.h"
#include "verify/launch/memory.h"

namespace tileproof::launch {
namespace {

using prover::kI32;
using AddressesTest = LaunchTest;

TEST_F(AddressesTest, AnIntegerIsItsPolynomialOnlyWhereThatFits) {
  for (const Term integer : {n_ + 1, n_ * m_ + 1}) {
    const auto exact = [&](Facts& facts) {
      return Exact(inquiry_, FromInt(kI32, integer), Domain(facts));
    };
    EXPECT_EQ(exact(facts_.With(Less(integer, Int(1000)))), integer);
    EXPECT_NE(exact(facts_), integer);
  }
}

TEST_F(AddressesTest, DataIsNoIndex) {
  const Term size = FromInt(kI32, n_), one = graph().Constant(kI32, 1);
  const Term c = Positive(m_);
  EXPECT_TRUE(IsIndexLike(Ite(c, size, one)));
  EXPECT_FALSE(IsIndexLike(Ite(c, Value(kI32), one)));
  EXPECT_FALSE(IsIndexLike(Ite(c, size, Value(kI32))));
  EXPECT_FALSE(IsIndexLike(Float(1)));
}

TEST_F(AddressesTest, AKernelSeesEachIndexAsAnI64) {
  const auto is_less = [&](Sort sort) {
    const Term shifted = Compute({prover::ScalarOp::kShl},
                                 {FromInt(sort, n_), FromInt(sort, m_)});
    return Compute({prover::ScalarOp::kLessS}, Sort::Bits(1),
                   {shifted, graph().Constant(sort, 0)});
  };
  EXPECT_EQ(AsStored(is_less(Sort::Index())), is_less(prover::kI64));
}

TEST_F(AddressesTest, AnOpThatStandsForIndexArithmeticKeepsItsPoison) {
  const auto context = MakeContext();
  const auto module = ParseModule(
                          "%x = arith.constant 0 : i64\n"
                          "%y = arith.addi %x, %x {stands_for = index} : i64",
                          *context)
                          .value();
  const auto twice = [&](Term x) {
    return AsInProgram(&module.get().getBody()->back(), {x, x}, Add(x, x));
  };
  const Term x = Value(prover::kI64);
  EXPECT_TRUE(IsIndexLike(twice(x)));
  EXPECT_TRUE(twice(Compute({prover::ScalarOp::kShl}, {x, x})).MayBePoison());
}

TEST_F(AddressesTest, ADomainKeepsThePointsOfNegativeFactors) {
  const Term t = graph().Variable(), any = graph().Variable();
  EXPECT_TRUE(Domain(facts_).Over(t, n_ * m_).facts().Implies(Positive(n_)));
  EXPECT_FALSE(
      Domain(facts_).Over(t, any * any).facts().Implies(Positive(any)));
}

TEST_F(AddressesTest, DigitsKeepEveryPoint) {
  const Term t = graph().Variable();
  const Domain domain = Domain(facts_).Over(t, n_);
  const auto shows = [&](Term quotient, Term claim) {
    const Digits digits(domain, {quotient});
    return digits.facts().Implies(digits.In(claim));
  };
  EXPECT_TRUE(shows(FloorDiv(t, m_ + 1), NonNegative(FloorDiv(t, m_ + 1))));
  EXPECT_FALSE(shows(FloorDiv(t, m_), Positive(m_)));
  const Term shift = graph().Variable();
  EXPECT_FALSE(shows(FloorDiv(t + shift, Int(4)), NonNegative(t + shift)));
}

TEST_F(AddressesTest, ANumberIsBoundedOnlyIfEachDigitIs) {
  const Term i = graph().Variable(), j = graph().Variable();
  const auto is_inside = [&](Term rows, Term columns) {
    return Inquiry::Implies(
        facts_.With(And(InRange(i, rows), InRange(j, columns))),
        Less(i * m_ + j, n_ * m_));
  };
  EXPECT_TRUE(is_inside(n_, m_));
  EXPECT_FALSE(is_inside(n_ + 1, m_));
  EXPECT_FALSE(is_inside(n_, m_ + 1));
}

TEST_F(AddressesTest, APartOfAnAddressGoesForwardByEachStride) {
  Memory memory;
  memory.address = graph().Variable();
  memory.shape = {n_};
  memory.strides = {m_};
  const Term i = graph().Variable();
  Facts& inside = facts_.With(InRange(i, n_));
  EXPECT_TRUE(IsForward(memory, i * m_, inside));
  EXPECT_FALSE(IsForward(memory, (i - 1) * m_, inside));
}

TEST(HostTest, AMalformedFormulaIsADoubt) {
  using enum LaunchExpr::Op;
  const auto is_sound = [](const LaunchExpr& formula) {
    Package::Function plan;
    plan.arguments.emplace_back().sizes = {4};
    Inquiry inquiry(absl::InfiniteFuture());
    Host(inquiry, plan, nullptr).Value(formula);
    return !inquiry.doubt();
  };
  EXPECT_TRUE(is_sound(LaunchExpr::Size(0, 0) + 1));
  EXPECT_FALSE(is_sound(LaunchExpr::Apply(kOffset, {int64_t{1} << 40})));
  EXPECT_FALSE(is_sound(LaunchExpr::Apply(kOffset, {-(int64_t{1} << 40)})));
  EXPECT_FALSE(is_sound(LaunchExpr::Apply(kSize, {0})));
  EXPECT_FALSE(is_sound(LaunchExpr::Apply(kOffset, {LaunchExpr::Size(0, 0)})));
  EXPECT_FALSE(is_sound(LaunchExpr::Apply(kAdd, {1, 2, 3})));
}

// The store is a 2 x 4 tile of words, at offsets 0 to 7.
TEST(FootprintTest, ALoadLiesInAStoreOnlyAsAnAffinePartOfItsTile) {
  const auto lies_in = [](const std::vector<int32_t>& offsets,
                          int64_t width = 4, int64_t distance = 0) {
    const std::vector<int32_t> all = {0, 1, 2, 3, 4, 5, 6, 7};
    const std::vector<int64_t> tile = {2, 4}, row = {std::ssize(offsets)};
    return Footprint(all, tile, 4)
        .Find(Footprint(offsets, row, width), distance)
        .has_value();
  };
  EXPECT_TRUE(lies_in({0, 1, 2}, 4, 4));
  EXPECT_TRUE(lies_in({7, 6, 5}));
  EXPECT_FALSE(lies_in({0, 1, 2}, 2));
  EXPECT_FALSE(lies_in({0, 1, 2}, 4, 2));
  EXPECT_FALSE(lies_in({0, 1, 3}));
  EXPECT_FALSE(lies_in({2, 3, 4}));
  EXPECT_FALSE(lies_in({5, 4, 3}));
  EXPECT_FALSE(lies_in({8, 0}));
  EXPECT_FALSE(lies_in({0, 8}));
}

}  // namespace
}  // namespace tileproof::launch
