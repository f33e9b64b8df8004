// Whole networks through upstream's passes, each with a wrong twin.

#include "e2e_tests/validator/pipelines.h"

#include <string>

#include "e2e_tests/validator/networks.h"
#include "e2e_tests/workspace.h"
#include "gmock/gmock.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;

class PipelinesTest : public Workspace {
 protected:
  // Traces the log as far as `pass`, whose result has `wrong` for its first
  // `right`.
  int TraceTwin(std::string_view pass, std::string_view right,
                std::string_view wrong) {
    std::string log = Read("log");
    const size_t dump = log.find(absl::StrCat("IR Dump After ", pass));
    log.resize(log.find("// -----// IR Dump", dump));
    Write("twin", log.replace(log.find(right, dump), right.size(), wrong));
    return Run("tileproof trace twin");
  }
};

TEST_F(PipelinesTest, Transformer) {
  WriteLog(Transformer(1, {.tokens = 50, .width = 80, .heads = 2}),
           TransformerPasses(), folder_ / "log");
  EXPECT_EQ(Run("tileproof trace log"), 0) << out_;
  EXPECT_EQ(TraceTwin("SCFForLoopPeeling", "= %c0 to %c32", "= %c32 to %c32"),
            1)
      << out_;
  EXPECT_THAT(out_, HasSubstr("first wrong pass: scf-for-loop-peeling"));
}

TEST_F(PipelinesTest, ResNet) {
  WriteLog(ResNet(1), ResNetPasses(), folder_ / "log");
  EXPECT_EQ(Run("tileproof trace log"), 0) << out_;
  EXPECT_EQ(TraceTwin("OneShotBufferize", "to %c576", "to %c256"), 1) << out_;
  EXPECT_THAT(out_, HasSubstr("first wrong pass: one-shot-bufferize"));
}

// A prover whose cost multiplies with each block never ends on these.
TEST_F(PipelinesTest, StackedResNetBlocks) {
  WriteLog(ResNet(4), ResNetPasses(), folder_ / "log");
  EXPECT_EQ(Run("tileproof trace log"), 0) << out_;
}

TEST_F(PipelinesTest, EveryPassBackAndForthChangesTheProgram) {
  WriteLog(Transformer(1, {.heads = 1}), BackAndForthPasses(4),
           folder_ / "log");
  EXPECT_EQ(Run("tileproof trace log"), 0);
  EXPECT_THAT(out_, HasSubstr("steps: 4 proved\n"));
}

}  // namespace
}  // namespace tileproof
