// The checker of tp-refine-buffer-ops: it proves the pass's output, and refutes
// that output with a fault in it.

#include <regex>
#include <string>
#include <string_view>
#include <variant>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// "proved", or the verdict's kind, op and text.
std::string Judge(std::string_view source, std::string_view target) {
  const auto context = MakeContext();
  const auto before = ParseModule(source, *context);
  const auto after = ParseModule(target, *context);
  if (!before.ok()) return before.status().ToString();
  if (!after.ok()) return after.status().ToString();
  CheckOptions options;
  options.rewrite = "tp-refine-buffer-ops";
  const Verdict verdict = Overall(*Check(**before, **after, options));
  if (const auto* refuted = std::get_if<Refuted>(&verdict)) {
    return absl::StrCat("refuted at ", refuted->site.op, ": ",
                        std::get<BrokenObligation>(refuted->witness).what);
  }
  const auto* unknown = std::get_if<Unknown>(&verdict);
  if (!unknown) return "proved";
  return absl::StrCat("unknown at ", unknown->site.op, ": ", unknown->reason);
}

std::string Refine(std::string_view source) {
  const auto context = MakeContext();
  auto module = ParseModule(source, *context);
  CHECK_OK(module.status());
  CHECK(succeeded(Apply(KernelRewrites()[0], **module)));
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->get().print(stream);
  return text;
}

// Copies rows of a matrix in steps of 32 columns. What is masked in the input
// becomes a tile of defaults, and rows past %m are not written.
constexpr std::string_view kCopy = R"(
#l = #tpk.layout<register(d1, 8), lane(d1, 4), lane(d0, 16), register(d0, 2)>
!i = tensor<32x32xi32, #l>
!h = tensor<32x32xf16, #l>
func.func @copy(%in: memref<?xf16> {tpk.multiple_of = 16},
                %defaults: memref<?xf16> {tpk.multiple_of = 16},
                %out: memref<?xf16> {tpk.multiple_of = 16}, %m: i32,
                %n: i32 {tpk.multiple_of = 8})
    attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c32 = arith.constant 32 : i32
  %rows = tpk.range : tensor<32x1xi32, #l>
  %row = tpk.broadcast %rows : tensor<32x1xi32, #l> to !i
  %columns = tpk.range : tensor<1x32xi32, #l>
  %column = tpk.broadcast %columns : tensor<1x32xi32, #l> to !i
  %pitch = tpk.splat %n : !i
  %row_start = arith.muli %row, %pitch : !i
  %offsets = arith.addi %row_start, %column : !i
  %height = tpk.splat %m : !i
  %row_inside = arith.cmpi slt, %row, %height : !i
  %other = tpk.buffer_load %defaults[%c0 + %offsets] : memref<?xf16>, !h
  scf.for %k = %c0 to %n step %c32 : i32 {
    %left = arith.subi %n, %k : i32
    %width = tpk.splat %left : !i
    %column_inside = arith.cmpi slt, %column, %width : !i
    %inside = arith.andi %row_inside, %column_inside : tensor<32x32xi1, #l>
    %tile = tpk.buffer_load %in[%k + %offsets] mask %inside other %other
        : memref<?xf16>, !h
    tpk.buffer_store %tile, %out[%k + %offsets] mask %column_inside
        : memref<?xf16>, !h
  }
  return
})";

TEST(Refinement, IsProvedForAllArguments) {
  EXPECT_EQ(Judge(kCopy, Refine(kCopy)), "proved");
}

TEST(Refinement, IsProvedWhenAppliedAgain) {
  EXPECT_EQ(Judge(Refine(kCopy), Refine(Refine(kCopy))), "proved");
}

struct Fault {
  const char* name;
  const char* pattern;  // Its first match in the refined kernel is replaced.
  const char* replacement;
  const char* op;
  const char* witness;
};

class FaultInRefinement : public testing::TestWithParam<Fault> {};

TEST_P(FaultInRefinement, IsRefuted) {
  const Fault& fault = GetParam();
  const std::string right = Refine(kCopy);
  const std::string wrong =
      std::regex_replace(right, std::regex(fault.pattern), fault.replacement,
                         std::regex_constants::format_first_only);
  ASSERT_NE(wrong, right) << right;
  EXPECT_THAT(Judge(kCopy, wrong),
              AllOf(StartsWith(absl::StrCat("refuted at ", fault.op)),
                    HasSubstr(fault.witness)))
      << wrong;
}

const Fault kFaults[] = {
    {"MaskOfAnotherSlice", R"(\[16, 0\]( : tensor<32x32xi1))", "[0, 0]$1",
     "tpk.buffer_load", "outside a buffer"},
    {"MaskOffByOneRow", R"(\[0, 0\]( : tensor<32x32xi1))", "[1, 0]$1",
     "tpk.buffer_load", "its mask may differ"},
    {"OtherOfAnotherSlice", R"(\[16, 0\]( : tensor<32x32xf16))", "[0, 0]$1",
     "tpk.buffer_load", "its other may differ"},
    {"OffsetsOfAnotherSlice", R"(\[16, 0\]( : tensor<32x32xi32))", "[0, 0]$1",
     "tpk.buffer_load", "its offsets may differ"},
    {"StoredValueOfAnotherSlice",
     R"((tpk.buffer_store[\s\S]*?)\[16, 0\]( : tensor<32x32xf16))",
     "$1[0, 0]$2", "tpk.buffer_store", "its value may differ"},
    {"PiecesJoinedInTheWrongOrder", R"(tpk.join (%\d+), (%\d+))",
     "tpk.join $2, $1", "tpk.buffer_load", "its other may differ"},
    {"PieceJoinedTwice", R"((scf.for[\s\S]*tpk.join) (%\d+), %\d+)",
     "$1 $2, $2", "tpk.buffer_store", "its value may differ"},
    {"LastStoreDropped", R"(tpk.buffer_store.*\n *\})", "}", "tpk.buffer_store",
     "no slice follows it for [16, 0]"},
    {"StoreMaskDropped", R"((tpk.buffer_store.*) mask %\d+)", "$1",
     "tpk.buffer_store", "where the source leaves"},
    {"LoadMaskDropped", R"( mask %\d+ other %\d+)", "", "tpk.buffer_load",
     "outside a buffer"},
    {"BaseDropped", R"(%arg0\[%arg5)", "%arg0[%c0_i32", "tpk.buffer_load",
     "its base may differ"},
    {"WrongBuffer", R"(load %arg0)", "load %arg1", "tpk.buffer_load",
     "its buffer may differ"},
    {"ContiguityDownTheRows", R"(contiguity = \[1,)", "contiguity = [2,",
     "tpk.buffer_load", "declares contiguity 2 along dimension 0"},
    {"DivisibilityInBytes", R"(divisibility = \[1, 8\])",
     "divisibility = [1, 16]", "tpk.buffer_load",
     "declares divisibility 16 along dimension 1, but element [1, 0] has "
     "address 8"},
    {"DivisibilityOfEveryElement", R"(divisibility = \[1, 8\])",
     "divisibility = [8, 8]", "tpk.buffer_load",
     "element [0, 1] has address 1"},
    {"ConstantOffsets", R"( constancy = \[1, 1\])", " constancy = [2, 1]",
     "tpk.buffer_load", "declares constancy 2"},
    {"MaskConstantOverARow", R"(mask_constancy = \[1, 8\])",
     "mask_constancy = [1, 16]", "tpk.buffer_load",
     "declares mask_constancy 16"},
    {"StrongerAssumption", R"(multiple_of = 8)", "multiple_of = 16",
     "func.func", "multiple of 16, but the source allows 8"},
};

INSTANTIATE_TEST_SUITE_P(Each, FaultInRefinement, testing::ValuesIn(kFaults),
                         [](const auto& info) { return info.param.name; });

// A kernel that loads at `%offsets`, of `size` elements, which `body` computes.
std::string LoadAt(std::string_view body, int size, std::string_view facts) {
  return absl::StrReplaceAll(
      R"(
!i = tensor<16xi32>
func.func @f(%buffer: memref<?xf16>, %n: i32 {tpk.multiple_of = 4}, %any: i32)
    attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %range = tpk.range : !i
  %ns = tpk.splat %n : !i
  %anys = tpk.splat %any : !i
  $BODY
  %x = tpk.buffer_load %buffer[%c0 + %offsets] $FACTS
      : memref<?xf16>, tensor<$SIZExf16>
  return
})",
      {{"$BODY", body}, {"$SIZE", absl::StrCat(size)}, {"$FACTS", facts}});
}

std::string Facts(int contiguity, int divisibility, int constancy) {
  return absl::StrCat("contiguity = [", contiguity, "], divisibility = [",
                      divisibility, "], constancy = [", constancy, "]");
}

std::string JudgeFacts(std::string_view body, int size,
                       std::string_view facts) {
  const std::string kernel = LoadAt(
      body, size,
      absl::StrCat("{facts = #tpk.facts<", facts, ", mask_constancy = [1]>}"));
  return Judge(kernel, kernel);
}

// The analysis finds `facts`, and the checker proves them.
void ExpectFacts(std::string_view body, int size, const std::string& facts) {
  const std::string kernel = LoadAt(body, size, "");
  EXPECT_THAT(Refine(kernel), HasSubstr(facts)) << body;
  EXPECT_EQ(Judge(kernel, Refine(kernel)), "proved") << body;
}

TEST(WrongSliceRule, CopyingTheOperandsFactsIsRefuted) {
  constexpr std::string_view kSecondOfTwo = R"(
    %two = tpk.range : tensor<2xi32>
    %offsets = tpk.slice %two[1] : tensor<2xi32> to tensor<1xi32>)";
  ExpectFacts(kSecondOfTwo, 1, Facts(1, 1, 1));
  EXPECT_THAT(JudgeFacts(kSecondOfTwo, 1, Facts(1, 2, 1)),
              AllOf(StartsWith("refuted"), HasSubstr("[0] has address 1")));
}

TEST(WrongSliceRule, TakingFactsFromTheDistanceToABoundaryIsRefuted) {
  constexpr std::string_view kOneToFour =
      "%offsets = tpk.slice %range[1] : !i to tensor<4xi32>";
  ExpectFacts(kOneToFour, 4, Facts(4, 1, 1));
  EXPECT_THAT(JudgeFacts(kOneToFour, 4, Facts(4, 2, 1)),
              AllOf(StartsWith("refuted"), HasSubstr("[0] has address 1")));

  // Here that rule gives 3, which no access can even declare.
  constexpr std::string_view kFourToEleven = R"(
    %four = arith.constant dense<4> : !i
    %from_four = arith.addi %range, %four : !i
    %offsets = tpk.slice %from_four[0] : !i to tensor<8xi32>)";
  ExpectFacts(kFourToEleven, 8, Facts(8, 4, 1));
  EXPECT_THAT(JudgeFacts(kFourToEleven, 8, Facts(8, 3, 1)),
              HasSubstr("needs a power of two"));
  EXPECT_THAT(JudgeFacts(kFourToEleven, 8, Facts(8, 8, 1)),
              AllOf(StartsWith("refuted"), HasSubstr("[0] has address 4")));
}

// Element (i, j) is 64 * (i / 8) + j.
TEST(Slice, MayChangeAllThreeFacts) {
  constexpr std::string_view kKernel = R"(
!i = tensor<16x16xi32>
func.func @f(%buffer: memref<?xf16>)
    attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant dense<8> : !i
  %c64 = arith.constant dense<64> : !i
  %rows = tpk.range : tensor<16x1xi32>
  %row = tpk.broadcast %rows : tensor<16x1xi32> to !i
  %columns = tpk.range : tensor<1x16xi32>
  %column = tpk.broadcast %columns : tensor<1x16xi32> to !i
  %band = arith.divui %row, %c8 : !i
  %start = arith.muli %band, %c64 : !i
  %whole = arith.addi %start, %column : !i
  %part = tpk.slice %whole[6, 2] : !i to tensor<4x4xi32>
  %x = tpk.buffer_load %buffer[%c0 + %whole] : memref<?xf16>, tensor<16x16xf16>
  %y = tpk.buffer_load %buffer[%c0 + %part] : memref<?xf16>, tensor<4x4xf16>
  return
})";
  const std::string refined = Refine(kKernel);
  EXPECT_THAT(refined,
              HasSubstr("contiguity = [1, 16], divisibility = [1, 64], "
                        "constancy = [8, 1]"));
  EXPECT_THAT(refined, HasSubstr("contiguity = [1, 4], divisibility = [1, 2], "
                                 "constancy = [2, 1]"));
  EXPECT_EQ(Judge(kKernel, refined), "proved");
}

TEST(AxisInfo, FollowsArithmetic) {
  ExpectFacts("%offsets = arith.addi %ns, %range : !i", 16, Facts(16, 4, 1));
  ExpectFacts("%offsets = arith.subi %range, %ns : !i", 16, Facts(16, 4, 1));
  ExpectFacts("%offsets = arith.subi %ns, %range : !i", 16, Facts(1, 1, 1));
  ExpectFacts("%offsets = arith.muli %ns, %ns : !i", 16, Facts(1, 16, 16));
  ExpectFacts("%offsets = arith.divui %range, %ns : !i", 16, Facts(1, 1, 4));
  ExpectFacts("%offsets = arith.remui %range, %ns : !i", 16, Facts(4, 4, 1));
  ExpectFacts("%offsets = arith.xori %range, %ns : !i", 16, Facts(4, 4, 1));
  ExpectFacts("%offsets = arith.minsi %ns, %anys : !i", 16, Facts(1, 1, 16));
  ExpectFacts(R"(%eight = arith.constant dense<8> : !i
                 %offsets = arith.maxui %ns, %eight : !i)",
              16, Facts(1, 4, 16));
}

TEST(AxisInfo, FollowsComparisonsIntoSelects) {
  auto select_by = [](std::string_view comparison) {
    return absl::StrCat("%c = arith.cmpi ", comparison, R"( : !i
        %moved = arith.addi %range, %ns : !i
        %offsets = arith.select %c, %range, %moved : tensor<16xi1>, !i)");
  };
  ExpectFacts(select_by("slt, %range, %ns"), 16, Facts(4, 4, 1));
  ExpectFacts(select_by("ugt, %ns, %range"), 16, Facts(4, 4, 1));
  ExpectFacts(select_by("sle, %range, %ns"), 16, Facts(1, 1, 1));
  ExpectFacts(select_by("slt, %range, %anys"), 16, Facts(1, 1, 1));
  EXPECT_THAT(JudgeFacts(select_by("sle, %range, %ns"), 16, Facts(4, 4, 1)),
              StartsWith("refuted"));
}

TEST(AxisInfo, HoldsAfterAnyNumberOfIterations) {
  auto loop_adding = [](std::string_view step) {
    return absl::StrCat(R"(%c1 = arith.constant 1 : i32
        %offsets = scf.for %i = %c0 to %any step %c1 iter_args(%at = %range) -> !i : i32 {
          %next = arith.addi %at, )",
                        step, " : !i\n scf.yield %next : !i }");
  };
  ExpectFacts(loop_adding("%ns"), 16, Facts(16, 4, 1));
  ExpectFacts(loop_adding("%range"), 16, Facts(1, 1, 1));
  EXPECT_THAT(JudgeFacts(loop_adding("%ns"), 16, Facts(16, 8, 1)),
              StartsWith("refuted"));
  EXPECT_THAT(JudgeFacts(loop_adding("%range"), 16, Facts(16, 1, 1)),
              StartsWith("refuted"));
}

// Only %any = 123456789 breaks this fact, and no run finds that.
TEST(Verdict, AFactThatIsRarelyFalseIsNotProved) {
  EXPECT_THAT(JudgeFacts(R"(%rare = arith.constant dense<123456789> : !i
                            %c = arith.cmpi eq, %anys, %rare : !i
                            %offsets = arith.select %c, %ns, %range : tensor<16xi1>, !i)",
                         16, Facts(16, 1, 1)),
              StartsWith("unknown at tpk.buffer_load: its contiguity of 16"));
}

TEST(Verdict, AnOpThatMayMakePoisonIsUnknown) {
  EXPECT_THAT(JudgeFacts("%offsets = arith.addi %ns, %range overflow<nsw> : !i",
                         16, Facts(16, 4, 1)),
              StartsWith("unknown at arith.addi"));
}

TEST(AxisInfo, HoldsOnBothSidesOfABranch) {
  auto branch_to = [](std::string_view step) {
    return absl::StrCat(R"(%c = arith.cmpi slt, %n, %any : i32
        %offsets = scf.if %c -> !i { scf.yield %range : !i } else {
          %moved = arith.addi %range, )",
                        step, " : !i\n scf.yield %moved : !i }");
  };
  ExpectFacts(branch_to("%ns"), 16, Facts(16, 4, 1));
  ExpectFacts(branch_to("%anys"), 16, Facts(16, 1, 1));
  EXPECT_THAT(JudgeFacts(branch_to("%anys"), 16, Facts(16, 4, 1)),
              Not(StartsWith("proved")));
}

// `body` computes 64-bit %offsets.
std::string WideLoadAt(std::string_view body, std::string_view facts) {
  return absl::StrReplaceAll(LoadAt(body, 16, facts),
                             {{"tensor<16xf16>", "tensor<16xf16>, i32 + i64"},
                              {"!w", "tensor<16xi64>"}});
}

TEST(AxisInfo, FollowsWideOffsetsOnlyWhereTheyCannotWrap) {
  auto widen = [](std::string_view start) {
    return absl::StrCat("%narrow = arith.addi %range, ", start, R"( : !i
        %wide = arith.extsi %narrow : !i to !w
        %far = arith.constant dense<8589934592> : !w
        %limit = arith.extsi %ns : !i to !w
        %sum = arith.addi %wide, %far : !w
        %inside = arith.cmpi slt, %sum, %limit : !w
        %offsets = arith.select %inside, %sum, %wide : tensor<16xi1>, !w)");
  };
  const std::string aligned = WideLoadAt(widen("%ns"), "");
  EXPECT_THAT(Refine(aligned), HasSubstr(Facts(4, 4, 1)));
  EXPECT_EQ(Judge(aligned, Refine(aligned)), "proved");
  const std::string unaligned = WideLoadAt(widen("%anys"), "");
  EXPECT_THAT(Refine(unaligned), HasSubstr(Facts(1, 1, 1)));

  // It holds modulo 2^32, but not if %any is 2^31 - 1.
  const std::string wraps = WideLoadAt(
      R"(%narrow = arith.addi %range, %anys : !i
         %offsets = arith.extsi %narrow : !i to !w)",
      absl::StrCat("{facts = #tpk.facts<", Facts(2, 1, 1),
                   ", mask_constancy = [1]>}"));
  EXPECT_THAT(Judge(wraps, wraps), HasSubstr("contiguity"));
}

TEST(Refinement, SeesBranchesReductionsAndMath) {
  const std::string source =
      absl::StrReplaceAll(kCopy, {{"    tpk.buffer_store %tile,", R"(
    %last = arith.cmpi slt, %left, %c32 : i32
    %value = scf.if %last -> !h {
      %e = math.exp %tile : !h
      %sum = tpk.reduce addf %e along 1 : !h to tensor<32x1xf16, #l>
      %sums = tpk.broadcast %sum : tensor<32x1xf16, #l> to !h
      scf.yield %sums : !h
    } else {
      scf.yield %tile : !h
    }
    tpk.buffer_store %value,)"}});
  const std::string right = Refine(source);
  EXPECT_EQ(Judge(source, right), "proved");
  for (auto [from, to] : {std::pair("math.exp", "math.exp2"),
                          std::pair("reduce addf", "reduce mulf"),
                          std::pair(", %c32_i32 : i32", ", %c0_i32 : i32")}) {
    EXPECT_THAT(Judge(source, absl::StrReplaceAll(right, {{from, to}})),
                AnyOf(StartsWith("refuted"), StartsWith("unknown")))
        << to;
  }
}

}  // namespace
}  // namespace tileproof
