#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "tools/subcommands.h"
#include "tools/version.h"

namespace tileproof {
namespace {

constexpr std::string_view kHelp = R"(usage: tileproof COMMAND ...

Proves rewrites of MLIR tensor programs right, and compiles linalg to GPU
kernels, proving its own steps.

Commands:
  check SRC TGT       Is TGT a correct rewrite of SRC?
  trace LOG|DIR       Check each step of an IR dump; name the first wrong pass.
  compile IN -o PKG   Compile IN into a package for tileproof-launch.
  run IN              Compile IN, then launch it.

Exit codes: 0 proved, 1 refuted, 2 bad input or usage, 3 unknown.

Examples:
  mlir-opt in.mlir --canonicalize | tileproof check in.mlir -
  tileproof trace log --report=log.html
  tileproof compile matmul.mlir -o matmul.tpkg --target=gfx942
  tileproof run matmul.mlir

See `tileproof COMMAND --help` for a command's flags, and `tileproof --version`.
)";

ExitCode Main(Words words) {
  const std::string command = words.empty() ? "" : words.front();
  if (command == "check") return CheckCommand(words.subspan(1));
  if (command == "trace") return TraceCommand(words.subspan(1));
  if (command == "compile") return CompileCommand(words.subspan(1));
  if (command == "run") return RunCommand(words.subspan(1));
  if (command == "--version") {
    std::cout << VersionLine();
    return kExitSuccess;
  }
  if (command == "help" && words.size() > 1) {
    return Main(std::vector<std::string>{words[1], "--help"});
  }
  if (command == "--help" || command == "-h" || command == "help") {
    std::cout << kHelp;
    return kExitSuccess;
  }
  if (!words.empty()) {
    std::cerr << "error: there is no command '" << command << "'\n";
  }
  std::cerr << kHelp;
  return kExitError;
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  return FlushOutput(
      tileproof::Main(std::vector<std::string>(argv + 1, argv + argc)));
}
