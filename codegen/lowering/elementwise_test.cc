// The exact ops give the very bits that MLIR's folders or APFloat do.

#include <functional>
#include <optional>
#include <random>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "codegen/lowering/test_kernel.h"
#include "gmock/gmock.h"
#include "ir/input/load.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace tileproof::lowering {
namespace {

using ::llvm::APFloat;
using ::llvm::APInt;
using ::mlir::Attribute;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

mlir::MLIRContext& Context() {
  static mlir::MLIRContext* const context = MakeContext().release();
  return *context;
}

Attribute FromBits(uint64_t bits, mlir::Type type) {
  const APInt number = APInt(64, bits).trunc(type.getIntOrFloatBitWidth());
  auto real = llvm::dyn_cast<mlir::FloatType>(type);
  if (!real) return mlir::IntegerAttr::get(type, number);
  return mlir::FloatAttr::get(type, APFloat(real.getFloatSemantics(), number));
}

// All NaNs are alike.
uint64_t BitsOf(Attribute value) {
  auto real = llvm::dyn_cast<mlir::FloatAttr>(value);
  if (!real)
    return llvm::cast<mlir::IntegerAttr>(value).getValue().getZExtValue();
  const APFloat x = real.getValue();
  return (x.isNaN() ? APFloat::getNaN(x.getSemantics()) : x)
      .bitcastToAPInt()
      .getZExtValue();
}

// Sixteen values at which ops go wrong.
Elements Corners(mlir::Type type) {
  Elements corners;
  if (auto real = llvm::dyn_cast<mlir::FloatType>(type)) {
    const llvm::fltSemantics& kind = real.getFloatSemantics();
    for (const APFloat& x :
         {APFloat::getZero(kind), APFloat(kind, "0.5"), APFloat(kind, "1"),
          APFloat(kind, "2.5"), APFloat::getSmallest(kind),
          APFloat::getLargest(kind), APFloat::getInf(kind),
          APFloat::getNaN(kind)}) {
      corners.push_back(x.bitcastToAPInt().getZExtValue());
      corners.push_back(llvm::neg(x).bitcastToAPInt().getZExtValue());
    }
    return corners;
  }
  const unsigned width = type.getIntOrFloatBitWidth();
  const uint64_t top = uint64_t{1} << (width - 1);
  // The last is just past a tie between two bf16.
  for (uint64_t x : std::initializer_list<uint64_t>{0, 1, 2, 3, 7, top, top - 1,
                                                    top / 2 + top / 512 + 1}) {
    for (uint64_t y : {x, -x}) corners.push_back(y & llvm::maxUIntN(width));
  }
  return corners;
}

// Every combination of corners, then random bits, some with few of them set.
Elements Samples(mlir::Type type, int operand, int operands) {
  const Elements corners = Corners(type);
  Elements samples;
  for (int i = 0; i < std::max(256, 1 << 4 * operands); ++i) {
    samples.push_back(corners[i >> 4 * operand & 15]);
  }
  std::mt19937_64 random(operand);
  const unsigned width = type.getIntOrFloatBitWidth();
  for (int i = 0; i < 2048; ++i) {
    const uint64_t bits = random() >> (64 - width);
    const uint64_t near_one = (corners[4] ^ bits >> (width > 16 ? 6 : 3));
    samples.push_back(i % 2              ? bits
                      : type.isInteger() ? bits >> random() % width
                                         : near_one);
  }
  return samples;
}

// The ops whose folders leave out some types or values.
Attribute Evaluate(mlir::Operation* op, llvm::ArrayRef<Attribute> operands) {
  const llvm::StringRef name = op->getName().getStringRef();
  const mlir::Type type = op->getResult(0).getType();
  auto real = [&](int i) {
    return llvm::cast<mlir::FloatAttr>(operands[i]).getValue();
  };
  if (name == "math.fma") {
    APFloat x = real(0);
    x.fusedMultiplyAdd(real(1), real(2), APFloat::rmNearestTiesToEven);
    return mlir::FloatAttr::get(type, x);
  }
  // The folders pass a signalling NaN on, which MLIR's definition does not.
  if (name == "arith.minnumf" || name == "arith.maxnumf") {
    const auto choose =
        name == "arith.minnumf" ? llvm::minimumnum : llvm::maximumnum;
    return mlir::FloatAttr::get(type, choose(real(0), real(1)));
  }
  static const std::map<llvm::StringRef, double (*)(double)> kFunctions = {
      {"math.sqrt", std::sqrt},
      {"math.round", std::round},
      {"math.roundeven", std::nearbyint},
      {"math.trunc", std::trunc},
      {"arith.truncf", [](double x) { return x; }},
      {"arith.extf", [](double x) { return x; }}};
  if (!kFunctions.contains(name)) return nullptr;
  return mlir::FloatAttr::get(type,
                              kFunctions.at(name)(real(0).convertToDouble()));
}

// Null if MLIR leaves the result undefined.
Attribute Fold(mlir::func::FuncOp function, llvm::ArrayRef<Attribute> inputs) {
  llvm::DenseMap<mlir::Value, Attribute> values;
  for (auto [argument, input] : llvm::zip(function.getArguments(), inputs)) {
    values[argument] = input;
  }
  for (mlir::Operation& op : function.front().without_terminator()) {
    const auto operands = llvm::map_to_vector(
        op.getOperands(), [&](mlir::Value x) { return values.at(x); });
    llvm::SmallVector<mlir::OpFoldResult> results;
    if (const Attribute result = Evaluate(&op, operands)) {
      results.push_back(result);
    } else if (failed(op.fold(operands, results)) || results.empty()) {
      return nullptr;
    }
    for (auto [value, result] : llvm::zip_equal(op.getResults(), results)) {
      auto same = llvm::dyn_cast<mlir::Value>(result);
      const Attribute known =
          same ? values.at(same) : llvm::cast<Attribute>(result);
      values[value] = known;
    }
  }
  return values.at(function.front().getTerminator()->getOperand(0));
}

class Exact : public OnEachTarget {
 protected:
  static mlir::OwningOpRef<mlir::ModuleOp> OnScalars(const Formula& formula) {
    std::string text = "!b = i1\n";
    std::string arguments;
    for (size_t i = 0; i + 1 < formula.types.size(); ++i) {
      absl::SubstituteAndAppend(&text, "!$0 = $1\n", "xyz"[i],
                                formula.types[i]);
      absl::SubstituteAndAppend(&arguments, "$1%$0: !$0", "xyz"[i],
                                i > 0 ? ", " : "");
    }
    absl::SubstituteAndAppend(
        &text, "!r = $0\nfunc.func @f($1) -> !r { $2\n return %r : !r }",
        formula.types.back(), arguments,
        absl::StrReplaceAll(formula.body, {{"dense<", ""}, {">", ""}}));
    auto module = ParseModule(text, Context());
    CHECK_OK(module.status());
    return *std::move(module);
  }

  static void ExpectExact(const Formula& formula) {
    SCOPED_TRACE(absl::StrCat(formula.body, " from ", formula.types[0], " to ",
                              formula.types.back()));
    const auto module = OnScalars(formula);
    auto function = *module.get().getOps<mlir::func::FuncOp>().begin();
    const auto types = function.getArgumentTypes();
    std::vector<Elements> operands;
    for (auto [i, type] : llvm::enumerate(types)) {
      operands.push_back(Samples(type, i, types.size()));
    }
    const auto results = Map(formula, operands);
    ASSERT_TRUE(results.ok()) << results.status();
    int compared = 0;
    for (auto [i, result] : llvm::enumerate(*results)) {
      std::vector<Attribute> inputs;
      Elements bits;
      for (auto [operand, type] : llvm::zip(operands, types)) {
        inputs.push_back(FromBits(bits.emplace_back(operand[i]), type));
      }
      const Attribute expected = Fold(function, inputs);
      if (!expected) continue;
      ++compared;
      ASSERT_EQ(BitsOf(FromBits(result, function.getResultTypes()[0])),
                BitsOf(expected))
          << testing::PrintToString(bits);
    }
    EXPECT_GT(compared, 30);
  }

  // All of `ops` on `count` operands of `type`.
  static void ExpectOps(std::initializer_list<const char*> ops, int count,
                        const std::string& type,
                        const std::string& result = "") {
    for (const char* op : ops) {
      Formula formula = {
          absl::StrCat("%r = ", op, " ",
                       std::string("%x, %y, %z").substr(0, 4 * count - 2),
                       " : !x"),
          std::vector(count, type)};
      formula.types.push_back(result.empty() ? type : result);
      ExpectExact(formula);
    }
  }

  static void ExpectCast(const char* op, const char* from, const char* to) {
    ExpectExact(
        {absl::StrCat("%r = arith.", op, " %x : !x to !r"), {from, to}});
  }
};

INSTANTIATE_TEST_SUITE_P(On, Exact, testing::ValuesIn(TargetNames()),
                         [](const auto& info) {
                           return std::string(info.param);
                         });

TEST_P(Exact, Integers) {
  for (const char* type : {"i8", "i16", "i32", "i64"}) {
    ExpectOps({"arith.addi",      "arith.subi",      "arith.muli",
               "arith.andi",      "arith.ori",       "arith.xori",
               "arith.shli",      "arith.shrsi",     "arith.shrui",
               "arith.minsi",     "arith.maxsi",     "arith.minui",
               "arith.maxui",     "arith.divsi",     "arith.divui",
               "arith.remsi",     "arith.remui",     "arith.ceildivsi",
               "arith.ceildivui", "arith.floordivsi"},
              2, type);
    ExpectOps({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}, 1, type);
    ExpectOps({"arith.cmpi slt,", "arith.cmpi uge,"}, 2, type, "i1");
    for (const char* op : {"mulsi_extended", "mului_extended"}) {
      ExpectExact({absl::StrCat("%low, %r = arith.", op, " %x, %y : !x"),
                   {type, type, type}});
    }
    ExpectExact({"%low, %r = arith.addui_extended %x, %y : !x, !b",
                 {type, type, "i1"}});
  }
  ExpectOps({"math.ipowi"}, 2, "i8");
  ExpectOps({"arith.andi", "arith.xori", "arith.addi", "arith.maxui"}, 2, "i1");
}

TEST_P(Exact, DivisionsThatMlirLeavesUndefined) {
  for (auto [op, by_zero, overflow] : {std::tuple("divsi", 0U, 1U << 31),
                                       {"ceildivsi", 0, 1U << 31},
                                       {"floordivsi", 0, 1U << 31},
                                       {"remsi", 7, 0},
                                       {"divui", 0, 0},
                                       {"ceildivui", 0, 1},
                                       {"remui", 7, 1U << 31}}) {
    Elements x = {7, 1U << 31}, y = {0, ~0U};
    x.resize(256);
    y.resize(256);
    const auto result = Map({absl::StrCat("%r = arith.", op, " %x, %y : !x"),
                             {"i32", "i32", "i32"}},
                            {x, y});
    ASSERT_TRUE(result.ok()) << result.status();
    EXPECT_THAT(std::span(*result).first(2), ElementsAre(by_zero, overflow))
        << op;
  }
}

TEST_P(Exact, Floats) {
  for (const char* type : {"f16", "bf16", "f32", "f64"}) {
    ExpectOps({"arith.addf", "arith.subf", "arith.mulf", "arith.divf",
               "arith.minimumf", "arith.maximumf", "arith.minnumf",
               "arith.maxnumf", "math.copysign"},
              2, type);
    ExpectOps({"arith.negf", "math.absf", "math.sqrt", "math.floor",
               "math.ceil", "math.trunc", "math.round", "math.roundeven"},
              1, type);
    ExpectOps({"math.fma"}, 3, type);
    ExpectOps({"arith.cmpf olt,", "arith.cmpf une,", "arith.cmpf one,"}, 2,
              type, "i1");
    ExpectOps({"math.isnan", "math.isinf", "math.isfinite", "math.isnormal"}, 1,
              type, "i1");
  }
  for (const char* type : {"f16", "bf16", "f32"}) {
    ExpectOps({"arith.remf"}, 2, type);
  }
}

TEST_P(Exact, Conversions) {
  for (const char* real : {"f16", "bf16", "f32", "f64"}) {
    for (const char* integer : {"i8", "i32", "i64"}) {
      for (auto* op : {"sitofp", "uitofp"}) ExpectCast(op, integer, real);
      for (auto* op : {"fptosi", "fptoui"}) ExpectCast(op, real, integer);
    }
  }
  for (auto [narrow, wide] : {std::pair("f16", "f32"),
                              {"bf16", "f32"},
                              {"f16", "f64"},
                              {"bf16", "f64"},
                              {"f32", "f64"}}) {
    ExpectCast("extf", narrow, wide);
    ExpectCast("truncf", wide, narrow);
  }
  ExpectCast("extsi", "i8", "i64");
  ExpectCast("extui", "i1", "i16");
  ExpectCast("trunci", "i32", "i8");
  ExpectCast("uitofp", "i1", "f32");
  ExpectCast("bitcast", "bf16", "i16");
}

TEST_P(Exact, FormsThatLlvmWouldShorten) {
  ExpectExact({"%p = arith.mulf %x, %y : !x\n %r = arith.truncf %p : !x to !r",
               {"f32", "f32", "f16"}});
  for (const char* type : {"f16", "bf16", "f32", "f64"}) {
    auto expect = [&](const std::string& body) {
      ExpectExact({absl::StrCat("%zero = arith.constant dense<0.0> : !x\n"
                                "%one = arith.constant dense<1.0> : !x\n",
                                body),
                   {type, type, type}});
    };
    expect("%p = arith.mulf %x, %y : !x\n %r = arith.addf %p, %x : !x");
    expect("%r = arith.divf %one, %x : !x");
    expect("%s = math.sqrt %x : !x\n %r = arith.divf %one, %s : !x");
    for (const char* op : {"divf", "mulf"}) {
      const std::string use = absl::StrCat("%r = arith.", op, " %n, %y : !x");
      expect("%n = arith.subf %zero, %x : !x\n" + use);
      expect("%m = arith.negf %x : !x\n %n = arith.addf %m, %zero : !x\n" +
             use);
    }
    for (const char* kind : {"numf", "imumf"}) {
      expect(
          absl::Substitute("%m = arith.max$0 %x, %zero : !x\n"
                           "%r = arith.min$0 %m, %one : !x",
                           kind));
    }
  }
}

TEST_P(Exact, AnOpWithoutALoweringIsNamed) {
  EXPECT_THAT(Map({"%r = math.exp %x : !x", {"f64", "f64"}}, {Elements(256)})
                  .status()
                  .message(),
              HasSubstr("'math.exp' op has no lowering in a kernel for f64"));
  EXPECT_THAT(Map({"%r = arith.truncf %x upward : !x to !r", {"f32", "f16"}},
                  {Elements(256)})
                  .status()
                  .message(),
              HasSubstr("'arith.truncf' op has no lowering"));
}

}  // namespace
}  // namespace tileproof::lowering
