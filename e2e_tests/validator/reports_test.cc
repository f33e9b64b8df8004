// JUnit XML, the HTML page, and SMT-LIB queries.

#include <string>

#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ReportsTest = Workspace;

constexpr std::string_view kFunctions = R"(
func.func @right(%x: i32) -> i32 { return %x : i32 }
func.func @"<b>&\01\FF"(%x: i32, %y: i32) -> i32 {
  %z = arith.$0 %x, %y : i32  // <script>
  return %z : i32
}
func.func @only_in_$0() { return }
)";

TEST_F(ReportsTest, JunitCountsEachVerdictAndEscapes) {
  ASSERT_EQ(Check(kFunctions, "addi", "subi", "--junit=r.xml"), 1);
  EXPECT_THAT(
      Read("r.xml"),
      AllOf(HasSubstr(R"(tests="4" failures="1" errors="2" skipped="0")"),
            HasSubstr("name=\"@&lt;b&gt;&amp;?\uFFFD\""),
            HasSubstr("<failure message=\"b.mlir:4:8: error: ")));
}

TEST_F(ReportsTest, PicturesMissedWrongAndTwiceWrittenTiles) {
  ASSERT_EQ(CheckCase("pairs/tiled-coalesced-tile-loops", "--report=r.html"),
            1);
  EXPECT_THAT(Read("r.html"), AllOf(HasSubstr("<title>[448, 320]: missed"),
                                    Not(HasSubstr("]: wrong"))));
  ASSERT_EQ(CheckCase("reports/tile-mod-indexed-input", "--report=r.html"), 1);
  EXPECT_THAT(Read("r.html"), AllOf(HasSubstr("<title>[7]: wrong"),
                                    HasSubstr("<title>[4]: the same")));
  ASSERT_EQ(CheckCase("pairs/tiled-blocks-k-loop-threads", "--report=r.html"),
            1);
  EXPECT_THAT(Read("r.html"), AllOf(HasSubstr("]: written twice"),
                                    HasSubstr("]: not written")));
}

TEST_F(ReportsTest, PicturesASmallCounterexampleAtLargerSizes) {
  ASSERT_EQ(CheckCase("reports/distribute-drops-last-tile", "--report=r.html"),
            1);
  EXPECT_THAT(out_, HasSubstr("%arg0: 1xi32"));
  EXPECT_THAT(Read("r.html"),
              AllOf(HasSubstr("for larger arguments"), HasSubstr("]: the same"),
                    HasSubstr("]: missed")));
}

TEST_F(ReportsTest, QuotesTheFaultyLineOfAPipe) {
  ASSERT_EQ(Check(kFunctions, "addi", "subi"), 1);
  ASSERT_EQ(Run("cat b.mlir | tileproof check a.mlir -"), 1);
  EXPECT_THAT(out_, HasSubstr("    4 | %z = arith.subi"));
}

TEST_F(ReportsTest, TraceListsEveryStepWithTheLogsLines) {
  ASSERT_EQ(Run("tileproof trace '", root_.string(),
                "/e2e_tests/testdata/peeling_wrong.log' --report=r.html "
                "--junit=r.xml"),
            1);
  EXPECT_THAT(Read("r.html"),
              AllOf(HasSubstr("6 proved, 1 refuted, 1 unchanged"),
                    HasSubstr("faulty\"><b>437</b>")));
  EXPECT_THAT(Read("r.xml"), HasSubstr(R"(tests="8" failures="1" errors="0")"));
}

TEST_F(ReportsTest, BadInputLeavesFilesAsTheyWere) {
  Write("r.html", "old");
  EXPECT_EQ(Check(kFunctions, "addi", "nothing", "--report=r.html"), 2);
  EXPECT_EQ(Read("r.html"), "old");
  EXPECT_EQ(Check(kFunctions, "addi", "subi", "--junit=./b.mlir"), 2);
  EXPECT_THAT(Read("b.mlir"), HasSubstr("func.func"));
}

TEST_F(ReportsTest, QueriesComeWithTheirAnswers) {
  ASSERT_EQ(Check(R"(
    func.func @f(%x: i8, %y: i8) -> i8 {
      %or = arith.ori %x, %y : i8
      %and = arith.andi %x, %y : i8
      %sum = arith.addi $0 : i8
      return %sum : i8
    })",
                  "%x, %y", "%or, %and", "--dump-smt=smt"),
            0);
  EXPECT_THAT(out_, HasSubstr(", in smt/queries\n"));
  Run("cat smt/queries/*.smt2");
  EXPECT_THAT(out_, AllOf(HasSubstr("; @f\n"), HasSubstr(":status unsat"),
                          HasSubstr("(check-sat)")));
}

}  // namespace
}  // namespace tileproof
