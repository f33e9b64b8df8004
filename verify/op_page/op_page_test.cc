#include "verify/op_page/op_page.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "support/file.h"

namespace tileproof {
namespace {

TEST(OpPageTest, IsUpToDate) {
  EXPECT_EQ(ReadFile("docs/ops.md", 1 << 20).value(), OpPage())
      << "Run: tools/bazel run //verify/op_page:print > docs/ops.md";
}

TEST(OpPageTest, TheInterpreterKnowsEveryOpOfTheProver) {
  EXPECT_THAT(OpsOnlyTheProverKnows(), testing::IsEmpty());
}

}  // namespace

}  // namespace tileproof
