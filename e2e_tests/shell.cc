#include "e2e_tests/shell.h"

#include <sys/wait.h>

#include <array>
#include <cstdio>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace tileproof {

Ran Shell(std::string_view command) {
  // Under `bazel run`, tileproof would otherwise go to the user's folder.
  constexpr std::string_view kSetUp =
      "exec 2>&1; unset BUILD_WORKING_DIRECTORY;"
      "PATH=$PWD/tools:$PWD/../env/bin:$PATH;";
  std::FILE* pipe = popen(absl::StrCat(kSetUp, command).c_str(), "r");
  CHECK(pipe != nullptr);
  Ran ran;
  std::array<char, 4096> chunk;
  while (size_t count = std::fread(chunk.data(), 1, chunk.size(), pipe))
    ran.output.append(chunk.data(), count);
  const int status = pclose(pipe);
  ran.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return ran;
}

}  // namespace tileproof
