// Runs each program in programs/ as `tileproof run` does. A file holds aliases,
// and then programs that each begin with a line such as "// ----- 2 kernels".

#include <filesystem>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/harness.h"
#include "gtest/gtest.h"
#include "support/file.h"

namespace tileproof {
namespace {

struct Case {
  std::string name;
  std::string text;
  size_t kernels;
};

void PrintTo(const Case& program, std::ostream* out) { *out << program.name; }

std::vector<Case> Cases() {
  std::vector<Case> cases;
  for (const auto& entry :
       std::filesystem::directory_iterator("e2e_tests/programs")) {
    const std::filesystem::path& path = entry.path();
    const std::vector<std::string> parts =
        absl::StrSplit(ReadFile(path, 1 << 20).value(), "// -----");
    for (size_t i = 1; i < parts.size(); ++i) {
      const std::string& part = parts[i];
      const size_t name = part.find('@') + 1;
      cases.push_back(
          {absl::StrCat(path.stem().string(), "_",
                        part.substr(name, part.find('(', name) - name)),
           absl::StrCat(parts[0], "//", part), std::stoul(part)});
    }
  }
  absl::c_sort(cases, [](auto& a, auto& b) { return a.name < b.name; });
  return cases;
}

class ProgramTest : public testing::TestWithParam<Case> {};

TEST_P(ProgramTest, MatchesItsSource) {
  CompiledProgram program(GetParam().text);
  ASSERT_TRUE(program.MatchesItsSource());
  EXPECT_EQ(program.kernels().size(), GetParam().kernels);
}

INSTANTIATE_TEST_SUITE_P(Files, ProgramTest, testing::ValuesIn(Cases()),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace tileproof
