// A test with a folder of its own, in which it runs commands.

#ifndef TILEPROOF_E2E_TESTS_WORKSPACE_H_
#define TILEPROOF_E2E_TESTS_WORKSPACE_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "e2e_tests/shell.h"
#include "gtest/gtest.h"
#include "support/file.h"

namespace tileproof {

class Workspace : public testing::Test {
 protected:
  Workspace() { std::filesystem::create_directory(folder_); }
  ~Workspace() override { std::filesystem::remove_all(folder_); }

  // Returns the exit code, and leaves all that it printed in out_.
  int Run(const auto&... command) {
    Ran ran = Shell(absl::StrCat("cd '", folder_.string(), "';", command...));
    out_ = ran.output;
    return ran.exit_code;
  }

  std::string Read(const std::string& name) const {
    return ReadFile(folder_ / name, 1 << 26).value();
  }
  void Write(const std::string& name, std::string_view contents) const {
    CHECK_OK(WriteFile(folder_ / name, contents));
  }

  // Checks `text` with `right` for each `$0` against the same with `wrong`.
  int Check(std::string_view text, std::string_view right,
            std::string_view wrong, std::string_view flags = "") {
    Write("a.mlir", absl::StrReplaceAll(text, {{"$0", right}}));
    Write("b.mlir", absl::StrReplaceAll(text, {{"$0", wrong}}));
    return Run("tileproof check a.mlir b.mlir ", flags);
  }

  // Checks one file of a case, such as "reports/img2col-filter-order".
  int CheckCase(std::string_view name, std::string_view flags = "",
                std::string_view file = "bad.mlir") {
    const std::filesystem::path path = root_ / "e2e_tests/corpus" / name;
    return Run("tileproof check '", (path / "src.mlir").string(), "' '",
               (path / file).string(), "' ", flags);
  }

  const std::filesystem::path root_ = std::filesystem::current_path();
  const std::filesystem::path folder_ = testing::TempDir() + "/work";
  std::string out_;
};

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_WORKSPACE_H_
