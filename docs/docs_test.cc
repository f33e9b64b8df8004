// Holds the manual to the release: see "The manual" in development.md.

#include <filesystem>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "docs/transcript.h"
#include "e2e_tests/shell.h"
#include "gmock/gmock.h"
#include "support/file.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;
using ::testing::Contains;

std::string Read(const fs::path& path) {
  return ReadFile(path, 1 << 26).value();
}

// The first group of each match in a line of `text`.
std::set<std::string> FindAll(std::string_view text, const char* pattern) {
  const std::regex regex(pattern);
  std::set<std::string> found;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    using Iterator = std::regex_iterator<std::string_view::iterator>;
    for (Iterator it(line.begin(), line.end(), regex); it != Iterator(); ++it)
      found.insert((*it)[1]);
  }
  return found;
}

std::set<std::string> Pages() {
  std::set<std::string> pages = {"CHANGELOG.md", "README.md"};
  for (const fs::path& path : fs::recursive_directory_iterator("docs")) {
    if (path.extension() == ".md") pages.insert(path);
  }
  return pages;
}

std::set<std::string> Anchors(const fs::path& page) {
  std::set<std::string> anchors;
  for (std::string heading : FindAll(Read(page), "^#+ (.*)")) {
    std::erase_if(heading, [](char c) {
      return !absl::ascii_isalnum(c) && !absl::StrContains(" -_", c);
    });
    anchors.insert(
        absl::StrReplaceAll(absl::AsciiStrToLower(heading), {{" ", "-"}}));
  }
  return anchors;
}

// Shell has put the toolchain on PATH already.
constexpr std::string_view kSetUp = R"sh(
  released=$(realpath packaging/tileproof/bin/tileproof)
  export TILEPROOF=${released%/bin/tileproof} HOME=$logs
  PATH=$TILEPROOF/bin:$PWD/examples:$PWD/../python/bin:$PATH
  toolchain=$(dirname "$(realpath ../env/bin/mlir-opt)")
  command -v cc >/dev/null || cc() { "$toolchain/clang" "$@"; }
  command -v c++ >/dev/null || c++() { "$toolchain/clang++" "$@"; }
  mkdir "$logs/work"
  cp -RL "$TILEPROOF/examples" "$logs/work"
  chmod -R u+w "$logs/work"
  ln -s "$PWD/e2e_tests" "$logs/work"
  cd "$logs/work"
)sh";

// One shell runs them all, so that `cd` and variables last. Command N leaves
// N.out and N.code in `folder`.
std::string Script(const std::vector<ShownCommand>& commands,
                   const fs::path& folder) {
  std::string script = absl::StrCat("logs='", folder.string(), "'", kSetUp);
  for (const auto& [line, command, output] : commands) {
    if (const auto file = FindAll(command, R"(^cat ([\w.]+)$)");
        !file.empty()) {
      absl::StrAppend(&script, "[ -e ", *file.begin(), " ] || cat >",
                      *file.begin(), " <<'END_OF_FILE'\n", output,
                      "\nEND_OF_FILE\n");
    }
    absl::StrAppend(&script, "{ ", command, "\n} </dev/null >\"$logs/", line,
                    ".out\" 2>&1; echo $? >\"$logs/", line, ".code\"\n");
  }
  return script;
}

class PageTest : public testing::TestWithParam<std::string> {
 protected:
  const fs::path page_ = GetParam();
  const std::string text_ = Read(page_);
};

TEST_P(PageTest, CommandsPrintWhatItShows) {
  for (const std::string& program : FindAll(text_, R"(<!-- needs (\S+) -->)")) {
    if (Shell("command -v " + program).exit_code != 0)
      GTEST_SKIP() << program << " is not installed";
  }
  const std::vector<ShownCommand> commands = FindCommands(text_);
  if (commands.empty()) return;
  const fs::path folder = testing::TempDir() / page_;
  fs::create_directories(folder);
  CHECK_OK(WriteFile(folder / "script", Script(commands, folder)));
  const Ran ran = Shell(absl::StrCat("bash '", folder.string(), "/script'"));
  ASSERT_EQ(ran.output, "");
  for (const auto& [line, command, shown] : commands) {
    const std::string output = Read(folder / absl::StrCat(line, ".out"));
    const bool shows_nothing = shown.empty() || shown == "...";
    EXPECT_TRUE(shows_nothing
                    ? Read(folder / absl::StrCat(line, ".code")) == "0\n"
                    : OutputMatches(shown, output))
        << page_.string() << ":" << line << ": $ " << command << "\n"
        << output;
  }
}

TEST_P(PageTest, LinksLeadSomewhere) {
  for (const std::string& link : FindAll(text_, R"(\]\(([^): ]+)\))")) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(link, '#');
    const auto& [file, anchor] = parts;
    const fs::path target = file.empty() ? page_ : page_.parent_path() / file;
    if (!fs::exists(target)) {
      ADD_FAILURE() << "there is no " << link;
    } else if (!anchor.empty()) {
      EXPECT_THAT(Anchors(target), Contains(anchor)) << link;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, PageTest, testing::ValuesIn(Pages()),
                         [](const auto& page) {
                           return std::regex_replace(page.param,
                                                     std::regex(R"(\W)"), "_");
                         });

TEST(ManualTest, ReadmeListsEveryPage) {
  const auto links = FindAll(Read("README.md"), R"(\]\(([^)#]+))");
  for (const std::string& page : Pages()) {
    EXPECT_TRUE(page == "README.md" || links.contains(page)) << page;
  }
}

TEST(ManualTest, ReferenceHasExactlyTheFlagsOfHelp) {
  const Ran help = Shell(
      "for c in check trace compile run; do tileproof $c --help; done; "
      "packaging/tileproof/bin/tileproof-launch --help");
  std::set<std::string> flags = FindAll(help.output, R"(^  (--?[a-z][\w-]*))");
  flags.insert({"--help", "--version"});
  const std::string reference = Read("docs/commands.md");
  const auto named = FindAll(reference, R"(`(--?[a-z][\w-]*))");
  for (const std::string& flag : flags) EXPECT_THAT(named, Contains(flag));
  for (const std::string& row : FindAll(reference, R"(^\| `(--?[a-z][\w-]*))"))
    EXPECT_THAT(flags, Contains(row));
}

TEST(TranscriptTest, FindsCommandsInBothKindsOfBlock) {
  const auto found = FindCommands(
      "$ no\n\n    $ a \\\n      b\n    one\n\n    two\n\nText\n\n    no\n"
      "```\n$ c\n```\n");
  ASSERT_EQ(found.size(), 2);
  EXPECT_THAT(found[0], testing::FieldsAre(3, "a \\\n  b", "one\n\ntwo"));
  EXPECT_THAT(found[1], testing::FieldsAre(13, "c", ""));
}

TEST(TranscriptTest, OnlyTimesSpacingAndEllipsesAreFree) {
  EXPECT_TRUE(
      OutputMatches("a  1.0 ms\n...\nc ... e", "a 22.5 ms\nb\nc d e\n"));
  EXPECT_FALSE(OutputMatches("a", "a\nb"));
  EXPECT_FALSE(OutputMatches("a ... c ... b ...", "a b c"));
  EXPECT_FALSE(OutputMatches("... 1 proved", "steps: 2 proved"));
}

}  // namespace
}  // namespace tileproof
