// Each report, as a program that did not write it reads it.

#include <filesystem>
#include <set>
#include <string>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace tileproof {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSubsetOf;
using ::testing::Not;
using Json = nlohmann::json;
using Strings = std::vector<std::string>;

constexpr std::string_view kHostile = R"mlir(
func.func @right(%x: i32) -> i32 { return %x : i32 }
func.func @"</span><img src=x onerror=alert(1)>&amp;\22]]>\01\FF"(%x: i32, %y: i32) -> i32 {
  %z = arith.$0 %x, %y : i32 loc("</pre><script>alert(2)</script>":1:1)
  return %z : i32
}
func.func @only_in_$0() { return }
)mlir";
constexpr std::string_view kHostileName =
    "@</span><img src=x onerror=alert(1)>&amp;\"]]>?\uFFFD";
constexpr std::string_view kHostileFile = "<iframe src=\"x\">.mlir";

class ReadersTest : public Workspace {
 protected:
  bool Has(std::string_view program) {
    return Run("command -v ", program) == 0;
  }

  int CheckHostile(std::string_view flags) {
    Check(kHostile, "addi", "subi");
    return Run("mv b.mlir '", kHostileFile, "'; tileproof check a.mlir '",
               kHostileFile, "' ", flags);
  }

  int TraceLog(std::string_view flags) {
    return Run("tileproof trace '", root_.string(),
               "/e2e_tests/testdata/peeling_wrong.log' ", flags);
  }
};

class BrowserTest : public ReadersTest {
 protected:
  void SetUp() override {
    if (!Has("chromium")) GTEST_SKIP() << "chromium is not installed";
    std::filesystem::copy(root_ / "e2e_tests/validator/inspect_report.html",
                          folder_);
  }

  // What inspect_report.html finds in r.html.
  Json Open() {
    Run("HOME=$PWD TMPDIR=/tmp chromium --headless --no-sandbox --disable-gpu "
        "--disable-background-networking --disable-component-update "
        "--allow-file-access-from-files --dump-dom inspect_report.html 2>log "
        "| sed -n 's/.*<pre>FACTS \\([0-9a-f]*\\).*/\\1/p' | tr -d '\\n'");
    std::string facts;
    CHECK(absl::HexStringToBytes(out_, &facts) && !facts.empty())
        << Read("log");
    const Json page = Json::parse(facts);
    EXPECT_EQ(page["requests"], 0);
    EXPECT_EQ(page["fits"], true);
    EXPECT_EQ(page["side_by_side"], true);
    EXPECT_EQ(page["faulty_is_painted"], true);
    return page;
  }
};

TEST_F(BrowserTest, HostileTextStaysText) {
  ASSERT_EQ(CheckHostile("--report=r.html"), 1);
  const Json page = Open();
  EXPECT_EQ(page["headline"], absl::StrCat("refuted: ", kHostileName));
  EXPECT_EQ(page["title"],
            absl::StrCat("tileproof check a.mlir ", kHostileFile));
  EXPECT_THAT(Strings(page["files"]), ElementsAre("a.mlir", kHostileFile));
  EXPECT_EQ(page["faulty"],
            "%z = arith.subi %x, %y : i32 "
            "loc(\"</pre><script>alert(2)</script>\":1:1)");
  EXPECT_THAT(Strings(page["tags"]),
              Not(Contains(testing::AnyOf("img", "script", "iframe"))));
  EXPECT_THAT(Strings(page["attributes"]),
              Not(Contains(testing::AnyOf("src", "onerror"))));
}

TEST_F(BrowserTest, TraceOpensAtItsWrongStepWithTheMissedTiles) {
  ASSERT_EQ(TraceLog("--report=r.html"), 1);
  const Json page = Open();
  EXPECT_THAT(Strings(page["verdicts"]),
              ElementsAre("unchanged", "proved", "proved", "proved", "proved",
                          "refuted", "proved", "proved"));
  EXPECT_THAT(Strings(page["open"]),
              ElementsAre("6. scf-for-loop-peeling on @conv_bias_relu"));
  EXPECT_THAT(std::string(page["faulty"]), HasSubstr("= scf.for "));
  EXPECT_NE(page["fills"].at("missed"), page["fills"].at("right"));
}

TEST_F(BrowserTest, TwiceWrittenTilesStandOut) {
  ASSERT_EQ(CheckCase("pairs/tiled-blocks-k-loop-threads", "--report=r.html"),
            1);
  const Json fills = Open()["fills"];
  EXPECT_NE(fills.at("twice"), fills.at("idle"));
}

// `merge` counts the cases anew, and `verify` fails if one failed.
TEST_F(ReadersTest, JunitparserFindsEachVerdict) {
  const std::string parser = root_ / "../python/bin/junitparser";
  ASSERT_EQ(CheckHostile("--junit=r.xml"), 1);
  ASSERT_EQ(Run(parser, " merge r.xml -"), 0) << out_;
  EXPECT_THAT(out_,
              HasSubstr(R"(<testsuites tests="4" failures="1" errors="2")"));
  EXPECT_EQ(Run(parser, " verify r.xml"), 1);
  ASSERT_EQ(Run("tileproof check a.mlir a.mlir --junit=r.xml"), 0);
  EXPECT_EQ(Run(parser, " verify r.xml"), 0) << out_;
}

// One query of each theory: integers, bit-vectors and floats.
TEST_F(ReadersTest, Cvc5GivesZ3sAnswers) {
  if (!Has("cvc5")) GTEST_SKIP() << "cvc5 is not installed";
  ASSERT_EQ(Check(R"(
    func.func @bits(%x: i8, %y: i8) -> i8 {
      %or = arith.ori %x, %y : i8
      %and = arith.andi %x, %y : i8
      %sum = arith.addi $0 : i8
      return %sum : i8
    })",
                  "%x, %y", "%or, %and", "--dump-smt=smt"),
            0);
  ASSERT_EQ(Check(R"(
    func.func @floats(%x: f32) -> f32 {
      %two = arith.constant 2.0 : f32
      %y = arith.$0 : f32
      return %y : f32
    })",
                  "addf %x, %x", "mulf %x, %two", "--dump-smt=smt"),
            0);
  ASSERT_EQ(CheckCase("reports/distribute-drops-last-tile", "--dump-smt=smt"),
            1);
  std::set<std::string> answers;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder_ / "smt")) {
    if (entry.is_directory()) continue;
    Run("cvc5 --quiet '", entry.path().string(), "'");
    EXPECT_THAT(Read(entry.path()),
                HasSubstr(absl::StrCat(":status ",
                                       absl::StripAsciiWhitespace(out_), ")")));
    answers.insert(out_);
  }
  EXPECT_THAT(answers, ElementsAre("sat\n", "unsat\n"));
}

void CollectKeys(const Json& json, std::set<std::string>& keys) {
  if (!json.is_structured()) return;
  for (const auto& [key, value] : json.items()) {
    if (json.is_object()) keys.insert(key);
    CollectKeys(value, keys);
  }
}

TEST_F(ReadersTest, TheManualNamesEveryJsonKey) {
  std::set<std::string> keys;
  auto collect = [&](int) { CollectKeys(Json::parse(out_), keys); };
  collect(CheckHostile("--format=json --dump-smt=smt --reproducer=out"));
  collect(TraceLog("--format=json"));
  collect(Check(kHostile, "addi", "nothing", "--format=json"));
  for (const char* name :
       {"pairs/tiled-peel-both-loops-corner", "pairs/core-squeeze-bmm",
        "reports/forall-over-reduction-race"}) {
    collect(CheckCase(name, "--format=json"));
  }
  const std::string add = root_ / "examples/bazel/add.mlir";
  collect(Run("tileproof compile '", add, "' -o p --format=json"));
  collect(Run("tileproof run '", add, "' --input=f32=1 --format=json"));
  collect(Run("tileproof run '", add, "' --input=1xf32=1 --input=1xf32=1 ",
              "--expected_output=1xf32=3 --output=@o.npy --format=json"));
  EXPECT_THAT(Strings({"mismatch", "first_difference", "first_wrong", "cause"}),
              IsSubsetOf(keys));
  const std::string manual =
      Read(root_ / "docs/commands.md") + Read(root_ / "docs/trace.md");
  for (const std::string& key : keys) {
    EXPECT_TRUE(absl::StrContains(manual, absl::StrCat("`", key, "`"))) << key;
  }
}

}  // namespace
}  // namespace tileproof
