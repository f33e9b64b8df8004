// Proves each transfer function of AxisInfo with Z3, for all facts up to 2^30,
// all 32-bit values and every position in a tile.

#include "ir/kernel/axis_rules.h"

#include <cstdint>
#include <functional>
#include <string>

#include "gtest/gtest.h"
#include "z3++.h"

namespace tileproof::tpk {
namespace {

z3::context& Context() {
  static z3::context* const context = new z3::context;
  return *context;
}

// Stands in for the int64_t of the rules.
struct Number {
  // NOLINTNEXTLINE(google-explicit-constructor): as an integer converts.
  Number(int64_t n) : bits(Context().bv_val(n, 64)) {}
  explicit Number(z3::expr bits) : bits(std::move(bits)) {}
  z3::expr Low() const { return bits.extract(31, 0); }
  z3::expr bits;
};

Number operator|(const Number& a, const Number& b) {
  return Number(a.bits | b.bits);
}
Number operator&(const Number& a, const Number& b) {
  return Number(a.bits & b.bits);
}
Number operator+(const Number& a, const Number& b) {
  return Number(a.bits + b.bits);
}
Number operator-(const Number& a, const Number& b) {
  return Number(a.bits - b.bits);
}
Number operator*(const Number& a, const Number& b) {
  return Number(a.bits * b.bits);
}
Number operator-(const Number& a) { return Number(-a.bits); }
z3::expr operator<(const Number& a, const Number& b) { return a.bits < b.bits; }
Number Choose(const z3::expr& condition, const Number& a, const Number& b) {
  return Number(z3::ite(condition, a.bits, b.bits));
}

using Facts = Axis<Number>;
// The element at a position, both of 32 bits.
using Tile = std::function<z3::expr(const z3::expr&)>;

z3::expr Word(const std::string& name) {
  return Context().bv_const(name.c_str(), 32);
}
z3::func_decl Function(const char* name) {
  const z3::sort word = Context().bv_sort(32);
  return z3::function(name, word, word, word);
}
z3::expr Divides(const Number& factor, const z3::expr& x) {
  return (x & (factor.Low() - 1)) == 0;
}
z3::expr IsFact(const Number& n) {
  return n.bits > 0 && n.bits <= Number(kMaxFact).bits &&
         (n.bits & (n.bits - 1)) == 0;
}

// What `facts` say of the element at `i` and the one before it. If that holds
// at every `i`, the facts do.
z3::expr Holds(const Facts& facts, const Tile& tile, const z3::expr& i) {
  return z3::ite(Divides(facts.contiguity, i),
                 Divides(facts.divisibility, tile(i)),
                 tile(i) == tile(i - 1) + 1) &&
         (Divides(facts.constancy, i) || tile(i) == tile(i - 1));
}

// The same, with what follows from it by induction: how far the element is from
// the multiple that starts its group.
z3::expr Known(const Facts& facts, const Tile& tile, const z3::expr& i) {
  return Holds(facts, tile, i) &&
         Divides(facts.divisibility,
                 tile(i) - (i & (facts.contiguity.Low() - 1)));
}

class Rule : public testing::Test {
 protected:
  struct Operand {
    Facts facts;
    Tile tile;
  };

  Number Any(const std::string& name) {
    return Number(z3::zext(Word(name), 32));
  }
  Number AnyFact(const std::string& name) {
    Number fact = Any(name);
    assumed_.push_back(IsFact(fact));
    return fact;
  }
  Operand AnyOperand(const std::string& name) {
    const z3::sort word = Context().bv_sort(32);
    return {{AnyFact(name + "c"), AnyFact(name + "d"), AnyFact(name + "k")},
            [f = z3::function(name.c_str(), word, word)](const z3::expr& i) {
              return f(i);
            }};
  }

  // Whether `facts` hold of `tile`, given that each operand's hold of it, at
  // a position that is `offset` further on.
  bool IsSound(const Facts& facts, const Tile& tile,
               std::initializer_list<Operand> operands,
               const Number& offset = 0) {
    const z3::expr holds = Holds(facts, tile, i_);
    z3::solver query = z3::tactic(Context(), "qfufbv").mk_solver();
    query.add(assumed_);
    for (const Operand& operand : operands) {
      query.add(Known(operand.facts, operand.tile, i_ + offset.Low()));
    }
    EXPECT_EQ(query.check(), z3::sat)
        << "the assumptions contradict each other";
    query.add(!(IsFact(facts.contiguity) && IsFact(facts.divisibility) &&
                IsFact(facts.constancy) && holds));
    const z3::check_result result = query.check();
    EXPECT_NE(result, z3::unknown);
    return result == z3::unsat;
  }

  // For the tile that `op` makes of the elements of `a_` and `b_`.
  bool IsSound(const Facts& facts,
               const std::function<z3::expr(z3::expr, z3::expr)>& op) {
    return IsSound(
        facts, [&](const z3::expr& i) { return op(a_.tile(i), b_.tile(i)); },
        {a_, b_});
  }

  // Z3 is slow on products and quotients of bit-vectors. So these are functions
  // of which it knows only the two lemmas, which are proved below over
  // integers.
  z3::expr Product(const z3::expr& x, const z3::expr& y, const Number& x_factor,
                   const Number& y_factor) {
    z3::expr product = Function("product")(x, y);
    assumed_.push_back(
        z3::implies(Divides(x_factor, x) && Divides(y_factor, y),
                    Divides(rules::Gcd(x_factor * y_factor), product)));
    return product;
  }
  z3::expr Quotient(const z3::expr& x, const z3::expr& y, const Number& group) {
    const z3::func_decl quotient = Function("quotient");
    assumed_.push_back(
        z3::implies(IsFact(group) && Divides(group, y),
                    quotient(x, y) == quotient(x & -group.Low(), y)));
    return quotient(x, y);
  }

  z3::expr_vector assumed_{Context()};
  z3::expr i_ = Word("i");
  Operand a_ = AnyOperand("a");
  Operand b_ = AnyOperand("b");
};

bool IsValid(const z3::expr& claim) {
  z3::solver solver(Context());
  solver.add(!claim);
  return solver.check() == z3::unsat;
}

z3::expr Integer(const char* name) { return Context().int_const(name); }

// Taking a product modulo 2^32 keeps its factors up to 2^30.
TEST(Lemma, AProductHasTheFactorsOfBothOperands) {
  const z3::expr p = Integer("p"), q = Integer("q"), x = Integer("x"),
                 y = Integer("y");
  EXPECT_TRUE(IsValid((p * x) * (q * y) == (p * q) * (x * y)));
}

// If the divisor is g * y, then g * x + r has the quotient of g * x, for r < g.
// That holds for a divisor of zero too, as every quotient is then zero.
TEST(Lemma, AQuotientIsConstantOnAlignedGroupsThatDivideTheDivisor) {
  const z3::expr x = Integer("x"), y = Integer("y"), q = Integer("q"),
                 r = Integer("r");
  for (int64_t group = 1; group <= kMaxFact; group *= 2) {
    const z3::expr g = Context().int_val(group);
    auto has_quotient_q = [&](const z3::expr& n) {
      return q * g * y <= n && n < q * g * y + g * y;
    };
    EXPECT_TRUE(IsValid(z3::implies(0 <= r && r < g && has_quotient_q(g * x),
                                    has_quotient_q(g * x + r))));
  }
}

TEST_F(Rule, Range) {
  const Number size = Any("size");
  assumed_.push_back(z3::ult(i_, size.Low()));
  const Facts facts = rules::Range(size);
  EXPECT_TRUE(IsValid(Divides(facts.contiguity, size.Low())));
  EXPECT_TRUE(IsSound(facts, [](const z3::expr& i) { return i; }, {}));
}

TEST_F(Rule, Repeat) {
  const Number size = Any("size"), factor = AnyFact("factor"),
               constant = Any("x");
  const Tile tile = [&](const z3::expr&) { return constant.Low(); };
  EXPECT_TRUE(IsSound(rules::Repeat(constant, size), tile, {}));
  EXPECT_FALSE(IsSound(rules::Repeat(factor, size), tile, {}));
  assumed_.push_back(Divides(factor, constant.Low()));
  EXPECT_TRUE(IsSound(rules::Repeat(factor, size), tile, {}));
  EXPECT_TRUE(
      IsValid(Divides(rules::Repeat(factor, size).constancy, size.Low())));
}

TEST_F(Rule, Elementwise) {
  EXPECT_TRUE(IsSound(rules::Elementwise(a_.facts, b_.facts), Function("any")));
}

TEST_F(Rule, Add) {
  EXPECT_TRUE(IsSound(rules::Add(a_.facts, b_.facts), std::plus()));
}

TEST_F(Rule, Subtract) {
  EXPECT_TRUE(IsSound(rules::Subtract(a_.facts, b_.facts), std::minus()));
  EXPECT_FALSE(IsSound(rules::Add(a_.facts, b_.facts), std::minus()));
}

TEST_F(Rule, Multiply) {
  auto product = [&](const z3::expr& x, const z3::expr& y) {
    return Product(x, y, rules::DivisibilityOfAll(a_.facts),
                   rules::DivisibilityOfAll(b_.facts));
  };
  Facts facts = rules::Multiply(a_.facts, b_.facts);
  EXPECT_TRUE(IsSound(facts, product));
}

// Whichever operand each element takes, if equal operands choose alike.
TEST_F(Rule, MinOrMax) {
  EXPECT_TRUE(IsSound(rules::MinOrMax(a_.facts, b_.facts),
                      [](const z3::expr& x, const z3::expr& y) {
                        return z3::ite(Function("choice")(x, y) == 0, x, y);
                      }));
}

TEST_F(Rule, Less) {
  const Facts facts = rules::LessOrQuotient(a_.facts, b_.facts);
  auto word = [](const z3::expr& truth) {
    return z3::ite(truth, Number(1).Low(), Number(0).Low());
  };
  EXPECT_TRUE(IsSound(
      facts, [&](const auto& x, const auto& y) { return word(x < y); }));
  EXPECT_TRUE(IsSound(facts, [&](const auto& x, const auto& y) {
    return word(z3::ult(x, y));
  }));
  EXPECT_FALSE(IsSound(
      facts, [&](const auto& x, const auto& y) { return word(x <= y); }));
}

TEST_F(Rule, Quotient) {
  const Facts facts = rules::LessOrQuotient(a_.facts, b_.facts);
  EXPECT_TRUE(IsSound(facts, [&](const auto& x, const auto& y) {
    return Quotient(x, y, facts.constancy);
  }));
}

TEST_F(Rule, Remainder) {
  const Facts facts = rules::RemainderOrXor(a_.facts, b_.facts);
  EXPECT_TRUE(IsSound(facts, [&](const auto& x, const auto& y) {
    return x - Product(Quotient(x, y, facts.contiguity), y, 1,
                       rules::DivisibilityOfAll(b_.facts));
  }));
}

TEST_F(Rule, Xor) {
  EXPECT_TRUE(
      IsSound(rules::RemainderOrXor(a_.facts, b_.facts), std::bit_xor()));
}

// Neighbours stay neighbours unless they pass 2^31, or 2^32 if unsigned.
TEST_F(Rule, Extend) {
  const Facts facts = rules::Extend(a_.facts);
  EXPECT_TRUE(IsSound(facts, a_.tile, {a_}));
  auto top_bit = [](const z3::expr& x, const z3::expr&) {
    return z3::lshr(x, 31);
  };
  EXPECT_TRUE(IsSound({1, 1, facts.contiguity}, top_bit));
  EXPECT_FALSE(IsSound({1, 1, a_.facts.contiguity}, top_bit));
}

TEST_F(Rule, Select) {
  const Operand condition = AnyOperand("condition");
  const Number group = condition.facts.constancy;
  const Tile tile = [&](const z3::expr& i) {
    return z3::ite(condition.tile(i) == 0, a_.tile(i), b_.tile(i));
  };
  EXPECT_TRUE(IsSound(rules::Select(group, a_.facts, b_.facts), tile,
                      {condition, a_, b_}));
  EXPECT_FALSE(
      IsSound(rules::Either(a_.facts, b_.facts), tile, {condition, a_, b_}));
}

TEST_F(Rule, Either) {
  const Facts facts = rules::Either(a_.facts, b_.facts);
  EXPECT_TRUE(IsSound(facts, a_.tile, {a_}));
  EXPECT_TRUE(IsSound(facts, b_.tile, {b_}));
}

TEST_F(Rule, Slice) {
  const Number offset = Any("offset"), size = Any("size");
  assumed_.push_back(z3::ult(i_, size.Low()) &&
                     offset + size < Number(kMaxFact + 1));
  const Tile tile = [&](const z3::expr& i) {
    return a_.tile(i + offset.Low());
  };
  const Facts facts = rules::Slice(a_.facts, offset, size);
  EXPECT_TRUE(IsValid(Divides(facts.contiguity, size.Low()) &&
                      Divides(facts.constancy, size.Low())));
  EXPECT_TRUE(IsSound(facts, tile, {a_}, offset));
  EXPECT_FALSE(IsSound(a_.facts, tile, {a_}, offset));
}

// `b_` is the line along another dimension through the element of `a_`.
TEST_F(Rule, Share) {
  const z3::expr j = Word("j");
  assumed_.push_back(Known(b_.facts, b_.tile, j) && b_.tile(j) == a_.tile(i_));
  EXPECT_TRUE(IsSound(rules::Share(a_.facts, b_.facts), a_.tile, {a_}));
}

}  // namespace
}  // namespace tileproof::tpk
