#include "support/drafts.h"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "support/file.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;
using ::testing::EndsWith;
using Files = std::map<std::string, std::string>;

class DraftsTest : public testing::Test {
 protected:
  DraftsTest() {
    fs::remove_all(folder_);
    fs::create_directory(folder_);
    EXPECT_TRUE(WriteFile(folder_ / "a", "old").ok());
    EXPECT_TRUE(WriteFile(folder_ / "b", "old").ok());
  }

  Files Contents() const {
    Files files;
    for (const fs::path& path : fs::directory_iterator(folder_)) {
      files[path.filename()] = ReadFile(path, 100).value_or("");
    }
    return files;
  }

  const fs::path folder_ = fs::path(testing::TempDir()) / "drafts";
  const Files old_ = {{"a", "old"}, {"b", "old"}};
};

TEST_F(DraftsTest, CommitsAllTogether) {
  const std::string longest_name(255, 'c');
  fs::permissions(folder_ / "a", fs::perms::owner_all);
  Drafts drafts;
  drafts.Remove(folder_ / "b");
  ASSERT_TRUE(drafts.Add(folder_ / "a", "new").ok());
  ASSERT_TRUE(drafts.Add(folder_ / longest_name, "new").ok());
  ASSERT_TRUE(drafts.Commit().ok());
  EXPECT_EQ(Contents(), (Files{{"a", "new"}, {longest_name, "new"}}));
  EXPECT_EQ(fs::status(folder_ / "a").permissions(), fs::perms::owner_all);
}

TEST_F(DraftsTest, OneFailureChangesNothing) {
  {
    Drafts drafts;
    drafts.Remove(folder_ / "b");
    ASSERT_TRUE(drafts.Add(folder_ / "a", "new").ok());
    EXPECT_EQ(drafts.Add("/dev/full", "new").message(),
              "/dev/full: error: cannot write: No space left on device");
    EXPECT_THAT(drafts.Add(folder_, "new").message(),
                EndsWith("Is a directory"));
  }
  EXPECT_EQ(Contents(), old_);
}

TEST_F(DraftsTest, AProcessThatEndsAbruptlyLeavesNothing) {
  auto end_while_writing = [&] {
    Drafts drafts;
    drafts.Add(folder_ / "a", "new").IgnoreError();
    const size_t files = Contents().size();
    AbandonDrafts();
    std::_Exit(static_cast<int>(files));
  };
  EXPECT_EXIT(end_while_writing(), testing::ExitedWithCode(3), "");
  EXPECT_EQ(Contents(), old_);
}

}  // namespace
}  // namespace tileproof
