// A scalar op is described three times: on constants, in the integers, and for
// Z3. These tests hold each to the others, and prove the laws of algebra.h.

#include "verify/terms/scalar.h"

#include <cmath>
#include <cstdint>
#include <vector>

#include "gtest/gtest.h"
#include "verify/solver/scalar_encoding.h"
#include "verify/solver/solver.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/print.h"
#include "verify/terms/substitute.h"
#include "z3++.h"

namespace tileproof::prover {
namespace {

using enum ScalarOp;

std::vector<ScalarOp> Ops(ScalarOp first, ScalarOp last) {
  std::vector<ScalarOp> ops;
  for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op) {
    ops.push_back(static_cast<ScalarOp>(op));
  }
  return ops;
}

class ScalarTest : public testing::Test {
 protected:
  Term Unknown(Sort sort) { return Read(Input(graph_, sort, inputs_++), {}); }

  static Term Apply(ScalarOperation operation, Term a, Term b) {
    const ScalarOp op = operation.op;
    if (op == kResizeS || op == kResizeU)
      return Compute(operation, Sort::Bits(6), {a});
    if (op == kNegF || op == kAbsF) return Compute(operation, {a});
    if (op == kFma) return Compute(operation, {a, b, a});
    if (op == kResizeF)
      return Compute(operation, FloatSort(llvm::APFloat::BFloat()), {a});
    const bool compares =
        op == kEqual || op == kLessS || op == kLessU || op == kCompareF;
    return Compute(operation, compares ? Sort::Bits(1) : a.sort(), {a, b});
  }

  // Z3's op on each pair of values must be what constant folding gives.
  void ExpectZ3Agrees(ScalarOperation operation, const Terms& values) {
    const Term x = Unknown(values[0].sort());
    const Term y = Unknown(values[0].sort());
    const EncodedScalar general = encoding_.Encode(Apply(operation, x, y));
    for (Term a : values) {
      for (Term b : values) {
        const Term folded = Apply(operation, a, b);
        if (!folded.AsConstant() && !folded.Is(Kind::kPoison))
          continue;  // Not determined.
        z3::model model(context_);
        for (auto [unknown, value] : {std::pair(x, a), {y, b}}) {
          z3::func_decl name = encoding_.Encode(unknown).value.decl();
          z3::expr constant = encoding_.Encode(value).value.simplify();
          model.add_const_interp(name, constant);
        }
        const EncodedScalar expected = encoding_.Encode(folded);
        ASSERT_TRUE(
            model
                .eval(general.poison == expected.poison &&
                          (expected.poison || general.value == expected.value),
                      true)
                .is_true())
            << Apply(operation, x, y) << " on " << a << ", " << b;
      }
    }
  }

  Terms AllOf(Sort sort) {
    Terms values;
    for (int64_t i = 0; i < int64_t{1} << sort.width; ++i) {
      values.push_back(FromInt(sort, graph_.Int(i)));
    }
    return values;
  }

  Graph graph_;
  Solver solver_;
  z3::context context_;
  ScalarEncoding encoding_{context_};
  const Sort half_ = FloatSort(llvm::APFloat::IEEEhalf());
  int inputs_ = 0;
};

TEST_F(ScalarTest, FoldsKnownValues) {
  const auto fold = [&](ScalarOperation operation, int64_t a, int64_t b) {
    return Compute(operation, {graph_.Constant(Sort::Bits(8), a),
                               graph_.Constant(Sort::Bits(8), b)});
  };
  EXPECT_EQ(fold({kDivS}, -7, 2).AsConstant(), -3);
  EXPECT_EQ(fold({kFloorDivS}, -7, 2).AsConstant(), -4);
  EXPECT_EQ(fold({kCeilDivS}, 7, 2).AsConstant(), 4);
  EXPECT_EQ(fold({kRemS}, -7, 2).AsConstant(), -1);
  EXPECT_EQ(fold({kDivU}, -7, 2).AsConstant(), 124);
  EXPECT_EQ(fold({kAdd}, 127, 1).AsConstant(), -128);
  EXPECT_TRUE(fold({kAdd, kNoSignedWrap}, 127, 1).Is(Kind::kPoison));
  EXPECT_TRUE(fold({kShl}, 1, 8).Is(Kind::kPoison));
}

TEST_F(ScalarTest, Z3AgreesOnIntegers) {
  for (ScalarOp op : Ops(kAdd, kResizeU))
    ExpectZ3Agrees({op}, AllOf(Sort::Bits(3)));
  for (ScalarOp op : {kAdd, kSub, kMul, kShl}) {
    for (int64_t flags : {kNoSignedWrap, kNoUnsignedWrap}) {
      ExpectZ3Agrees({op, flags}, AllOf(Sort::Bits(3)));
    }
  }
}

TEST_F(ScalarTest, Z3AgreesOnFloats) {
  Terms values;
  for (double value :
       {0.0, -0.0, 1.0, -3.1, 2049.0, 6e-8, 60000.0, HUGE_VAL, double{NAN}}) {
    values.push_back(Compute({kResizeF}, half_,
                             {FloatConstant(graph_, llvm::APFloat(value))}));
  }
  for (ScalarOp op : Ops(kAddF, kResizeF)) {
    for (int64_t flags : {0, kNoNans | kNoInfs}) {
      ExpectZ3Agrees(
          {op, flags, op == kCompareF ? kFloatLess | kFloatUnordered : 0},
          values);
    }
  }
}

TEST_F(ScalarTest, TheIntegersAgree) {
  const Terms unknowns = {graph_.Variable(), graph_.Variable()};
  int lifted = 0;
  for (Sort sort : {Sort::Bits(1), Sort::Bits(4)}) {
    for (ScalarOp op : Ops(kAdd, kResizeU)) {
      for (int64_t b = -9; b <= 9; ++b) {
        const Term right = FromInt(sort, graph_.Int(b));
        for (Term second : {right, FromInt(sort, unknowns[1])}) {
          const Term general =
              AsInt(Apply({op}, FromInt(sort, unknowns[0]), second));
          lifted += general.node().reads_data ? 0 : 1;
          for (int64_t a = -9; a <= 9; ++a) {
            const Term folded =
                Apply({op}, FromInt(sort, graph_.Int(a)), right);
            if (!folded.AsConstant()) continue;
            ASSERT_EQ(
                Substitute(general, unknowns, {graph_.Int(a), graph_.Int(b)}),
                AsInt(folded))
                << general << " on " << a << ", " << b;
          }
        }
      }
    }
  }
  EXPECT_GT(lifted, 1000);
}

TEST_F(ScalarTest, TheLawsHoldOfJustTheOpsThatClaimThem) {
  std::vector<ScalarOp> ops = {kAdd, kSub, kMul, kAddF, kSubF, kMulF};
  for (auto [first, last] :
       {std::pair(kAnd, kXor), {kMinS, kMaxU}, {kMaximumF, kMinNumF}}) {
    for (ScalarOp op : Ops(first, last)) ops.push_back(op);
  }
  for (ScalarOp op : ops) {
    SCOPED_TRACE(static_cast<int>(op));
    const Sort sort =
        op >= kAddF ? FloatSort(llvm::APFloat::Float8E4M3()) : Sort::Bits(5);
    const Term a = Unknown(sort);
    const Term b = Unknown(sort);
    const Term c = Unknown(sort);
    const auto with = [&](Term x, Term y) { return Compute({op}, {x, y}); };
    EXPECT_EQ(solver_.ProvesRefinement(with(a, b), with(b, a)),
              IsCommutative(op));
    EXPECT_EQ(
        solver_.ProvesRefinement(with(with(a, b), c), with(a, with(b, c))),
        IsAssociative(op));
    EXPECT_TRUE(
        solver_.ProvesRefinement(a, with(a, NeutralElement(graph_, op, sort))));
  }
}

TEST_F(ScalarTest, PlusZeroIsNotNeutral) {
  const Term a = Unknown(half_);
  EXPECT_FALSE(solver_.ProvesRefinement(
      a, Compute({kAddF}, {a, graph_.Constant(half_, 0)})));
}

TEST_F(ScalarTest, APromiseMayBeDroppedButNotAdded) {
  const Terms operands = {Unknown(Sort::Bits(8)), Unknown(Sort::Bits(8))};
  const Term wrapping = Compute({kAdd}, operands);
  const Term promising = Compute({kAdd, kNoSignedWrap}, operands);
  EXPECT_TRUE(solver_.ProvesRefinement(promising, wrapping));
  EXPECT_FALSE(solver_.ProvesRefinement(wrapping, promising));
}

}  // namespace
}  // namespace tileproof::prover
