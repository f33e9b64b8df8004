// The normal forms and range reasoning are trusted, so they are checked against
// two things that share no code with them: brute force, and Z3.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "llvm/Support/MathExtras.h"
#include "verify/index/facts.h"
#include "verify/solver/integer_encoding.h"
#include "verify/solver/solver.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/print.h"
#include "z3++.h"

namespace tileproof::prover {
namespace {

using Point = std::array<int64_t, 3>;
constexpr int64_t kReach = 5;

// One expression twice: as a term, and as plain C++.
struct Twin {
  Term term;
  std::function<int64_t(const Point&)> at;
};

class RandomTest : public testing::Test {
 protected:
  int64_t Pick(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(random_() % (most - least + 1));
  }

  Twin Constant(int64_t value) {
    return {graph_.Int(value), [value](const Point&) { return value; }};
  }

  Twin Variable(int64_t i) {
    return {variables_[i], [i](const Point& point) { return point[i]; }};
  }

  template <typename Make, typename Compute>
  static Twin Apply(Make make, Compute compute, const Twin& a, const Twin& b) {
    return {make(a.term, b.term), [=](const Point& point) {
              return int64_t{compute(a.at(point), b.at(point))};
            }};
  }

  // The last variable is positive at every point.
  Twin Divisor() {
    if (Pick(0, 2) > 0) return Constant(Pick(1, 12));
    return Apply(std::multiplies(), std::multiplies(), Constant(Pick(1, 2)),
                 Variable(2));
  }

  Twin Expression(int depth) {
    if (depth == 0)
      return Pick(0, 3) == 0 ? Constant(Pick(-9, 9)) : Variable(Pick(0, 2));
    const Twin a = Expression(depth - 1);
    const auto floor = [](int64_t x, int64_t y) {
      return llvm::divideFloorSigned(x, y);
    };
    switch (Pick(0, 9)) {
      case 0:
        return Apply(std::minus(), std::minus(), a, Expression(depth - 1));
      case 1:
        return Apply(std::multiplies(), std::multiplies(), a, Expression(0));
      case 2:
        return Apply(std::multiplies(), std::multiplies(), a, Divisor());
      case 3:
        return Apply(FloorDiv, floor, a, Divisor());
      case 4:
        return Apply(
            Mod, [](int64_t x, int64_t y) { return llvm::mod(x, y); }, a,
            Divisor());
      case 5:
        return Apply(
            CeilDiv,
            [&](int64_t x, int64_t y) { return llvm::divideCeilSigned(x, y); },
            a, Divisor());
      case 6:
        return Apply(Min, std::ranges::min, a, Expression(depth - 1));
      case 7:
        return Apply(Max, std::ranges::max, a, Expression(depth - 1));
      default:
        return Apply(std::plus(), std::plus(), a, Expression(depth - 1));
    }
  }

  Twin Condition(int depth) {
    const Twin a = Expression(depth);
    const Twin b = Expression(1);
    switch (Pick(0, 6)) {
      case 0:
        return Apply(Equal, std::equal_to(), a, b);
      case 1:
        return Apply([](Term x, Term y) { return Not(Equal(x, y)); },
                     std::not_equal_to(), a, b);
      case 2:
        return Apply(Or, std::logical_or(), Condition(1), Condition(1));
      case 3:
        return Apply(
            InRange, [](int64_t x, int64_t y) { return x >= 0 && x < y; }, a,
            b);
      default:
        return Apply(Less, std::less(), a, b);
    }
  }

  static std::vector<Point> AllPoints() {
    std::vector<Point> points;
    for (int64_t x = -kReach; x <= kReach; ++x) {
      for (int64_t y = -kReach; y <= kReach; ++y) {
        for (int64_t z = 1; z <= 3; ++z) points.push_back({x, y, z});
      }
    }
    return points;
  }

  // Reads the term's nodes, with none of the functions that made them.
  int64_t ValueAt(Term term, const Point& point) const {
    std::vector<int64_t> in;
    for (Term operand : term.operands()) in.push_back(ValueAt(operand, point));
    switch (term.kind()) {
      case Kind::kVariable:
        return point[term.value()];
      case Kind::kSum:
        return std::inner_product(in.begin(), in.end(), term.numbers().begin(),
                                  term.value());
      case Kind::kProduct:
        return std::accumulate(in.begin(), in.end(), int64_t{1},
                               std::multiplies());
      case Kind::kDiv:
        return llvm::divideFloorSigned(in[0], in[1]);
      case Kind::kNegativePart:
        return std::min<int64_t>(in[0], 0);
      case Kind::kNonNegative:
        return in[0] >= 0;
      case Kind::kZero:
        return in[0] == 0;
      case Kind::kNonZero:
        return in[0] != 0;
      case Kind::kAnd:
        return std::ranges::min(in);
      case Kind::kOr:
        return std::ranges::max(in);
      default:
        return term.value();
    }
  }

  Graph graph_;
  const Terms variables_ = {graph_.Variable(), graph_.Variable(),
                            graph_.Variable()};
  Facts root_{graph_};
  Facts& known_ = root_.With(Positive(variables_[2]));
  std::mt19937 random_;
};

TEST_F(RandomTest, NormalFormsKeepTheValue) {
  for (int i = 0; i < 1500; ++i) {
    const Twin twin = i % 3 == 0 ? Condition(3) : Expression(4);
    for (int j = 0; j < 20; ++j) {
      const Point point = {Pick(-40, 40), Pick(-40, 40), Pick(1, 9)};
      ASSERT_EQ(ValueAt(twin.term, point), twin.at(point)) << twin.term;
    }
  }
}

TEST_F(RandomTest, SimplifyingKeepsTheValueWhereTheFactsHold) {
  int changed = 0;
  for (int i = 0; i < 1500; ++i) {
    const Twin first = Condition(1);
    const Twin second = Condition(2);
    const Twin twin = i % 2 == 0 ? Condition(2) : Expression(3);
    const Term simple =
        known_.With(first.term).With(second.term).Simplify(twin.term);
    changed += simple != twin.term ? 1 : 0;
    for (const Point& point : AllPoints()) {
      if (first.at(point) == 0 || second.at(point) == 0) continue;
      ASSERT_EQ(ValueAt(simple, point), twin.at(point))
          << twin.term << " under " << first.term << " and " << second.term;
    }
  }
  EXPECT_GT(changed, 400);
}

TEST_F(RandomTest, WhatIsProvedHasNoCounterexample) {
  Solver solver;
  int by_ranges = 0;
  for (int i = 0; i < 1500; ++i) {
    const Twin premise =
        Apply(And, std::logical_and(), Condition(1), Condition(2));
    const Twin goal = Condition(2);
    Facts& facts = known_.With(premise.term);
    const bool implied = facts.Implies(goal.term);
    by_ranges += implied ? 1 : 0;
    if (!implied && !(i % 16 == 0 && solver.Proves(facts, goal.term))) continue;
    for (const Point& point : AllPoints()) {
      ASSERT_TRUE(premise.at(point) == 0 || goal.at(point) != 0)
          << premise.term << " implies " << goal.term;
    }
  }
  EXPECT_GT(by_ranges, 300);
}

// Each rule as the normaliser applies it, and as Z3's own div and mod state it.
class RuleTest : public testing::Test {
 protected:
  struct Unknown {
    Term term;
    z3::expr z3;
  };

  Unknown Make() {
    const Term term = graph_.Variable();
    return {term, encoding_.Encode(term)};
  }

  // The normaliser gives `expected`, which Z3 proves equal to `meaning`.
  void Expect(Term premise, Term term, Term expected, const z3::expr& meaning) {
    EXPECT_EQ(root_.With(premise).Simplify(term), expected);
    EXPECT_EQ(Check(premise, meaning != encoding_.Encode(expected)), z3::unsat);
    EXPECT_EQ(Check(premise, meaning != encoding_.Encode(expected + 1)),
              z3::sat);
  }

  z3::check_result Check(Term premise, const z3::expr& claim) {
    z3::solver solver(context_);
    solver.add(encoding_.Formula(premise) && claim);
    return solver.check();
  }

  Term Int(int64_t value) { return graph_.Int(value); }

  Graph graph_;
  Facts root_{graph_};
  z3::context context_;
  IntegerEncoding encoding_{context_};
  const Term always_ = graph_.Bool(true);
};

TEST_F(RuleTest, QuotientAndRemainderMakeTheWhole) {
  const auto [x, zx] = Make();
  const auto [d, zd] = Make();
  Expect(Positive(d), FloorDiv(x, d) * d + Mod(x, d), x,
         zx / zd * zd + z3::mod(zx, zd));
}

TEST_F(RuleTest, ARemainderInRangeIsSplitOff) {
  const auto [q, zq] = Make();
  const auto [d, zd] = Make();
  const auto [r, zr] = Make();
  Expect(InRange(r, d), FloorDiv(q * d + r, d), q, (zq * zd + zr) / zd);
  Expect(InRange(r, d), Mod(q * d + r, d), r, z3::mod(zq * zd + zr, zd));
  Expect(InRange(r, d), FloorDiv(q * d - r - 1, d), q - 1,
         (zq * zd - zr - 1) / zd);
  EXPECT_NE(root_.With(InRange(r, d + 1)).Simplify(FloorDiv(q * d + r, d)), q);
}

TEST_F(RuleTest, OneFactorOfADivisorIsPeeled) {
  const auto [q, zq] = Make();
  const auto [r, zr] = Make();
  Expect(InRange(r, Int(4)), FloorDiv(q * 4 + r, Int(24)), FloorDiv(q, Int(6)),
         (zq * 4 + zr) / 24);
  const auto [w, zw] = Make();
  Expect(InRange(r, w), FloorDiv(q * w + r, w * 3), FloorDiv(q, Int(3)),
         (zq * zw + zr) / (zw * 3));
}

TEST_F(RuleTest, ConstantDivisorsAreCanonical) {
  const auto [x, zx] = Make();
  Expect(always_, FloorDiv(FloorDiv(x, Int(4)) + 1, Int(6)),
         FloorDiv(x + 4, Int(24)), (zx / 4 + 1) / 6);
  Expect(always_, FloorDiv(x * 6 + 5, Int(4)), FloorDiv(x * 3, Int(2)) + 1,
         (zx * 6 + 5) / 4);
  Expect(always_, FloorDiv(-x, Int(8)), -CeilDiv(x, Int(8)), -zx / 8);
}

TEST_F(RuleTest, NestedQuotientsMerge) {
  const auto [x, zx] = Make();
  const auto [a, za] = Make();
  Expect(Positive(a), FloorDiv(FloorDiv(x, a), Int(3)), FloorDiv(x, a * 3),
         zx / za / 3);
}

TEST_F(RuleTest, MinimaAndMaximaAreCanonical) {
  const auto [x, zx] = Make();
  const auto [y, zy] = Make();
  Expect(always_, Min(x, y) + Max(y, x), x + y,
         z3::min(zx, zy) + z3::max(zy, zx));
  Expect(always_, Min(x + 3, y + 3), Min(y, x) + 3, z3::min(zx + 3, zy + 3));
  Expect(Less(x, y), Min(x, y), x, z3::min(zx, zy));
}

TEST(NormaliserTest, AChainOfReshapesOfSymbolicSizesCancels) {
  Graph graph;
  Facts root(graph);
  Terms sizes;
  Terms index;
  for (int i = 0; i < 6; ++i) {
    sizes.push_back(graph.Variable());
    index.push_back(graph.Variable());
  }
  const Terms pairs = {sizes[0] * sizes[1], sizes[2] * sizes[3],
                       sizes[4] * sizes[5]};
  const Terms coarse = Delinearize(Linearize(graph, index, sizes), pairs);
  EXPECT_EQ(root.With(AllInRange(graph, index, sizes))
                .Simplify(Delinearize(Linearize(graph, coarse, pairs), sizes)),
            index);
}

TEST(NormaliserTest, ACoefficientPast64BitsIsNoted) {
  Graph graph;
  const Term large = graph.Variable() * (int64_t{1} << 31) * (int64_t{1} << 31);
  EXPECT_FALSE(graph.overflowed());
  static_cast<void>(large * 2);
  EXPECT_TRUE(graph.overflowed());
}

}  // namespace
}  // namespace tileproof::prover
