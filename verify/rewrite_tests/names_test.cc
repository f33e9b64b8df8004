// A rewrite's name chooses its obligations, so a misspelt one may not pass.

#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/check.h"

namespace tileproof {
namespace {

TEST(RewriteNamesTest, OneThatIsNotKnownIsAnError) {
  const auto context = MakeContext();
  const auto module = ParseModule("", *context).value();
  const auto check = [&](const char* name) {
    CheckOptions options;
    options.rewrite = name;
    return Check(*module, *module, options).status();
  };
  EXPECT_TRUE(check("tp-distribute").ok());
  EXPECT_TRUE(absl::IsInvalidArgument(check("tp-distributes")));
}

}  // namespace
}  // namespace tileproof
