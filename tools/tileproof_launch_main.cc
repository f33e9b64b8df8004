#include <string>
#include <string_view>
#include <vector>

#include "runtime/package_file.h"
#include "support/status_macros.h"
#include "tools/command.h"
#include "tools/launch.h"

namespace tileproof {
namespace {

constexpr std::string_view kDescription =
    R"(Runs a function of a package that `tileproof compile` made.

Exits 0 on success, 1 if an output differs from the one expected, and 2 on
bad input or a failure of the device.

Examples:
  tileproof-launch matmul.tpkg --input=@a.npy --input=@b.npy --output=@c.npy
  tileproof-launch double.tpkg --input=3xf32=1,2,3 --expected_output=3xf32=2,4,6
)";

ExitCode Main(Words words) {
  LaunchOptions options;
  auto run = [&](Words files, Reporter& reporter) -> absl::StatusOr<ExitCode> {
    TP_ASSIGN_OR_RETURN(const Package package, ReadPackage(files[0]));
    TP_ASSIGN_OR_RETURN(const Trial trial, ReadTrial(package, options));
    return Launch(package, trial, options, reporter);
  };
  return Execute(
      {"tileproof-launch", {"PKG"}, kDescription, options.Flags(), run}, words);
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  return FlushOutput(
      tileproof::Main(std::vector<std::string>(argv + 1, argv + argc)));
}
