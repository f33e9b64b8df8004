// Reproducers, run under upstream's mlir-opt and mlir-runner.

#include <string>

#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Json = nlohmann::json;

constexpr std::string_view kFlags = "--format=json --reproducer=out";

class ReproducerTest : public Workspace {
 protected:
  // Runs the reproducer of the last check, which had kFlags.
  int Reproduce() {
    report_ = Json::parse(out_);
    return Run(std::string(report_["reproducers"][0]["script"]));
  }

  double Printed(std::string_view side) const {
    const size_t line =
        out_.find(absl::StrCat("  ", side), out_.find("mlir-runner says"));
    return std::stod(out_.substr(out_.find(" is ", line) + 4));
  }

  // The runner must give the interpreter's values, and anything for poison.
  void ExpectTheWitness() {
    ASSERT_EQ(Reproduce(), 1) << out_;
    const Json verdict = report_.value("first_wrong", report_)["functions"][0];
    for (const char* side : {"source", "target"}) {
      const std::string value = verdict["witness"][side]["value"];
      if (value != "poison")
        EXPECT_FLOAT_EQ(Printed(side), std::stod(value)) << out_;
    }
  }

  Json report_;
};

class CorpusReproducerTest : public ReproducerTest,
                             public testing::WithParamInterface<const char*> {};

TEST_P(CorpusReproducerTest, ShowsTheInterpretersValues) {
  ASSERT_EQ(CheckCase(GetParam(), kFlags), 1);
  ExpectTheWitness();
}

INSTANTIATE_TEST_SUITE_P(
    Each, CorpusReproducerTest,
    testing::Values("pairs/core-conv-nhwc-dynamic",
                    "pairs/lowered-bufferize-init-read-later",
                    "pairs/lowered-strided-args-tiled-dynamic",
                    "pairs/lowered-vector-masked-row-sum-dynamic",
                    "pairs/structured-mmt4d-i8-dynamic",
                    // Upstream's own passes have these very faults.
                    "reports/bufferize-masked-write-no-copy",
                    "reports/masked-copy-folded-to-source"));

TEST_F(ReproducerTest, TakesVectorsScalarsCallsAndAnyName) {
  ASSERT_EQ(Check(R"(
    func.func private @printf(%x: vector<2x3xbf16>) -> vector<2x3xbf16> {
      %y = arith.negf %x : vector<2x3xbf16>
      return %y : vector<2x3xbf16>
    }
    func.func @"../a b$(c);"(%x: vector<2x3xbf16>, %m: vector<2x3xi1>, %s: bf16) -> vector<2x3xbf16> {
      %y = func.call @printf(%x) : (vector<2x3xbf16>) -> vector<2x3xbf16>
      %all = vector.broadcast %s : bf16 to vector<2x3xbf16>
      %r = arith.select %m, $0 : vector<2x3xi1>, vector<2x3xbf16>
      return %r : vector<2x3xbf16>
    })",
                  "%y, %all", "%all, %y", kFlags),
            1);
  ExpectTheWitness();
  EXPECT_EQ(report_["reproducers"][0]["script"], "out/___a_b__c__/run.sh");
}

TEST_F(ReproducerTest, KeepsSignedZerosAndRoundsDivisionsRightly) {
  ASSERT_EQ(Check(R"(
    func.func @f(%x: f32, %n: i32) -> (f32, i32) {
      %c = arith.constant 3 : i32
      %q = arith.floordivsi %n, %c : i32
      %z = arith.constant 0.0 : f32
      %m = arith.maximumf %z, %x : f32
      %is_less = arith.cmpf ugt, %z, %x : f32
      %s = arith.select %is_less, %z, %x : f32
      %o = arith.cmpf uno, %x, %x : f32
      %t = arith.select %o, %x, %s : f32
      return $0, %q : f32, i32
    })",
                  "%m", "%t", kFlags),
            1);
  EXPECT_EQ(Reproduce(), 1);
  EXPECT_THAT(out_, HasSubstr("result 0 is 0\n  target: result 0 is -0\n"));
}

TEST_F(ReproducerTest, ExpandsAStridedMemrefInAnyMemorySpace) {
  ASSERT_EQ(Check(R"(
    func.func @f(%m: memref<?xi32, strided<[?], offset: ?>, 3>) -> i32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %size = memref.dim %m, %c0 : memref<?xi32, strided<[?], offset: ?>, 3>
      %e = memref.expand_shape %m [[0, 1]] output_shape [%size, %c1]
          : memref<?xi32, strided<[?], offset: ?>, 3> into memref<?x?xi32, strided<[?, ?], offset: ?>, 3>
      %x = memref.load %e[$0, %c0] : memref<?x?xi32, strided<[?, ?], offset: ?>, 3>
      return %x : i32
    })",
                  "%c1", "%c0", kFlags),
            1)
      << out_;
  ExpectTheWitness();
}

TEST_F(ReproducerTest, TurnsADispatchIntoALoop) {
  const std::string testdata = root_ / "e2e_tests/testdata";
  Write("b.mlir",
        absl::StrReplaceAll(Read(testdata + "/matmul_dispatched.mlir"),
                            {{"%across, %down", "%down, %across"}}));
  ASSERT_EQ(Run("tileproof check '", testdata,
                "/matmul_dispatched.mlir' b.mlir ", kFlags),
            1);
  EXPECT_EQ(Reproduce(), 1) << out_;
  Write("b.mlir",
        absl::StrReplaceAll(Read(testdata + "/matmul_dispatched.mlir"),
                            {{"size ceildiv 4)>()[%n]", "1)>()[%n]"}}));
  ASSERT_EQ(Run("tileproof check '", testdata,
                "/matmul_dispatched.mlir' b.mlir ", kFlags),
            1);
  ExpectTheWitness();
}

TEST_F(ReproducerTest, ShowsOtherWitnesses) {
  for (const auto& [name, shown] : {
           std::pair{"pairs/structured-collapse-of-collapse-dynamic",
                     "target: result 0 has the sizes [1]"},
           {"pairs/lowered-loops-matmul-dynamic", "out-of-bounds access"},
           {"pairs/lowered-vector-masked-dynamic", "is marked in_bounds"},
           {"reports/forall-over-reduction-race", "target: result 0 at [0] is"},
       }) {
    ASSERT_EQ(CheckCase(name, kFlags), 1);
    EXPECT_EQ(Reproduce(), 1);
    EXPECT_THAT(out_, HasSubstr(shown));
  }
}

TEST_F(ReproducerTest, SaysSoIfTheFaultDoesNotShow) {
  ASSERT_EQ(Check(R"(
    func.func @f(%m: memref<4xi32>, %x: i32) {
      %c0 = arith.constant 0 : index
      scf.forall (%i) in ($0) { memref.store %x, %m[%c0] : memref<4xi32> }
      return
    })",
                  "1", "2", kFlags),
            1);
  EXPECT_EQ(Reproduce(), 0);
  EXPECT_THAT(out_, HasSubstr("can hide a race"));
}

TEST_F(ReproducerTest, IsWrittenForTheFirstWrongPassOfATrace) {
  const std::string_view dump = R"(// -----// IR Dump After P ($0) //----- //
func.func @f(%x: i32) -> i32 {
  %0 = arith.$0 %x, %x : i32
  return %0 : i32
}

)";
  std::string log;
  for (const char* op : {"addi", "subi", "muli"})
    log += absl::StrReplaceAll(dump, {{"$0", op}});
  Write("log", log);
  ASSERT_EQ(Run("tileproof trace log ", kFlags), 1) << out_;
  ExpectTheWitness();
  EXPECT_EQ(report_["reproducers"].size(), 1);
  EXPECT_THAT(Read("out/f/target.mlir"), HasSubstr("arith.subi %arg0"));
}

constexpr std::string_view kElement = R"(
  func.func @f(%t: tensor<$1xf64>) -> f64 {
    %i = arith.constant $0 : index
    %x = tensor.extract %t[%i] : tensor<$1xf64>
    return %x : f64
  })";

TEST_F(ReproducerTest, NeverReplacesOrLeavesHalf) {
  const std::string text = absl::StrReplaceAll(kElement, {{"$1", "9999"}});
  ASSERT_EQ(Check(text, "0", "0", "--reproducer=none"), 0);
  ASSERT_EQ(Run("mkdir -p out/f && echo mine >out/f/run.sh && touch out/f-2"),
            0);
  ASSERT_EQ(Check(text, "0", "1", "--reproducer=out"), 1);
  EXPECT_THAT(out_, HasSubstr("reproducer for @f: out/f-3/run.sh\n"));
  EXPECT_EQ(Read("out/f/run.sh"), "mine\n");

  EXPECT_EQ(Run("trap '' XFSZ; ulimit -f 50;"
                "tileproof check a.mlir b.mlir --reproducer=out"),
            2);
  EXPECT_THAT(out_, AllOf(HasSubstr("is refuted"),
                          HasSubstr("out: error: cannot write")));
  EXPECT_EQ(Check(text, "0", "1", "--reproducer=a.mlir"), 2);
  Run("ls -A . out");
  EXPECT_EQ(out_, ".:\na.mlir\nb.mlir\nout\n\nout:\nf\nf-2\nf-3\n");
}

TEST_F(ReproducerTest, SaysWhyThereIsNone) {
  EXPECT_EQ(Check(absl::StrReplaceAll(kElement, {{"$1", "999999999"}}), "0",
                  "1", "--reproducer=out"),
            1);
  EXPECT_THAT(out_, HasSubstr("no reproducer for @f: its inputs would take"));
}

}  // namespace
}  // namespace tileproof
