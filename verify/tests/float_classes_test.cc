#include "verify/terms/float_classes.h"

#include "verify/terms/functions.h"
#include "verify/tests/terms_test.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;

const Sort kF8 = FloatSort(llvm::APFloat::Float8E5M2());

class FloatClassesTest : public TermsTest {
 protected:
  Graph& graph() override { return graph_; }

  ScalarOperation Call(const char* name) {
    return {kOpaque, 0, graph_.NameNumber(name)};
  }

  Terms AllF8() {
    Terms all;
    for (int bits = -128; bits < 128; ++bits)
      all.push_back(graph_.Constant(kF8, bits));
    return all;
  }

  // Whether the op, knowing only its operands' classes, foresees its result's.
  static bool Foresees(ScalarOperation operation, Sort sort, TermSpan values) {
    Terms sealed;
    for (Term value : values) sealed.push_back(Sealed(value));
    const Term result = Compute(operation, sort, values);
    return !result.Is(Kind::kConstant) ||
           (FloatValue(result).classify() &
            ClassesOf(Compute(operation, sort, sealed)));
  }

  Graph graph_;
};

TEST_F(FloatClassesTest, HoldEveryResultOfABinaryOp) {
  const Terms all = AllF8();
  for (ScalarOperation operation :
       std::initializer_list<ScalarOperation>{{kAddF},
                                              {kSubF},
                                              {kMulF},
                                              {kDivF},
                                              {kMaximumF},
                                              {kMinimumF},
                                              {kMaxNumF},
                                              {kMinNumF},
                                              Call("math.copysign"),
                                              Call("arith.remf")}) {
    for (Term a : all) {
      for (Term b : all) {
        ASSERT_TRUE(Foresees(operation, kF8, {a, b})) << a << ", " << b;
      }
    }
  }
}

TEST_F(FloatClassesTest, HoldEveryResultOfAUnaryOp) {
  for (ScalarOperation operation :
       std::initializer_list<ScalarOperation>{{kNegF},
                                              {kAbsF},
                                              Call("math.sqrt"),
                                              Call("math.ceil"),
                                              Call("math.floor"),
                                              Call("math.round"),
                                              Call("math.roundeven"),
                                              Call("math.trunc")}) {
    for (Term a : AllF8()) ASSERT_TRUE(Foresees(operation, kF8, {a})) << a;
  }
  for (int bits = INT16_MIN; bits <= INT16_MAX; bits += 7) {
    ASSERT_TRUE(Foresees({kResizeF}, kF8, {graph_.Constant(kF16, bits)}));
  }
}

TEST_F(FloatClassesTest, TellASquareFromAProduct) {
  const Term x = Value(kF32);
  EXPECT_EQ(ClassesOf(Op({kMulF}, x, x)), llvm::fcPositive | llvm::fcNan);
  EXPECT_EQ(ClassesOf(Op({kMulF}, x, Value(kF32))), llvm::fcAllFlags);
  EXPECT_EQ(ClassesOf(Op({kMulF, kMayIgnoreZeroSign}, x, x)), llvm::fcAllFlags);
}

TEST_F(FloatClassesTest, FollowALoopUntilTheyStopGrowing) {
  const Term n = graph_.Variable();
  const auto scaled = [&](float factor) {
    return ClassesOf(Loop(n, Float(1), [&](Term, Term product) {
      return Op({kMulF}, product, Float(factor));
    }));
  };
  EXPECT_EQ(scaled(2), llvm::fcPositive);
  EXPECT_EQ(scaled(-2), ~llvm::fcNan);
}

TEST_F(FloatClassesTest, LearnNothingFromBits) {
  const Term magnitude = Compute({kAbsF}, {Value(kF16)});
  EXPECT_EQ(ClassesOf(Bitcast(magnitude, FloatSort(llvm::APFloat::BFloat()))),
            llvm::fcAllFlags);
}

}  // namespace
}  // namespace tileproof::prover
