#include "codegen/nvptx/assembler.h"

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "llvm/Support/Program.h"
#include "support/file.h"

namespace tileproof::nvptx {

testing::AssertionResult AssemblesWithoutSpills(const std::string& ptx) {
  const std::string input = testing::TempDir() + "kernel.ptx";
  const std::string log = testing::TempDir() + "ptxas.log";
  CHECK_OK(WriteFile(input, ptx));
  CHECK_OK(WriteFile(log, ""));
  const int status = llvm::sys::ExecuteAndWait(
      PTXAS, {PTXAS, "--gpu-name=sm_90", "--verbose", "-o", "/dev/null", input},
      std::nullopt, {std::nullopt, log, log});
  const std::string report = ReadFile(log, 1 << 20).value();
  if (status == 0 &&
      absl::StrContains(report, " 0 bytes stack frame, 0 bytes spill stores")) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "ptxas exits " << status << ": " << report;
}

}  // namespace tileproof::nvptx
