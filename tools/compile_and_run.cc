#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "codegen/pipeline.h"
#include "ir/input/load.h"
#include "runtime/package_file.h"
#include "support/file.h"
#include "support/status_macros.h"
#include "tools/launch.h"
#include "tools/seeded_trial.h"
#include "tools/subcommands.h"
#include "tools/tune_options.h"

namespace tileproof {
namespace {

constexpr std::string_view kCompileDescription =
    R"(Compiles the public functions of IN, a linalg program, into a package for
tileproof-launch. Prints each step, and whether it was proved. If a proof fails,
nothing is written.

Exits 0 on success, 1 if a step is refuted, 2 on bad input or usage, and 3 if a
step's proof is unknown.

Examples:
  tileproof compile matmul.mlir -o matmul.tpkg
  tileproof compile matmul.mlir -o matmul.tpkg --tune --tuned-output=tuned.mlir
)";

constexpr std::string_view kRunDescription =
    R"(Compiles IN as `tileproof compile` does, and launches it. Without --input, it
makes seeded inputs and compares the outputs with the source program's.

Exits 0 on success, 1 if a step is refuted or an output differs, 2 on bad input
or a failure of the device, and 3 if a step's proof is unknown.

Examples:
  tileproof run matmul.mlir
  tileproof run matmul.mlir --input=@a.npy --input=@b.npy --output=@c.npy
)";

std::vector<Flag> Flags(CompileOptions& options) {
  return {
      {"--target", "GPU", "The architecture. Default: gfx942.",
       Store(options.target)},
      {"--dump-dir", "DIR", "Keep each step's IR and each kernel's assembly.",
       Store(options.dump_dir)},
      {"--timeout", "SECONDS",
       "The time for each proof, after which it is unknown. Default: 60.",
       Store(options.timeout, ParseTimeout)},
      {"--threads", "N",
       "How many kernels to compile at once. Default: one for each core.",
       Store(options.threads, ParseThreads)},
  };
}

// Compiles a file and, unless a proof fails, hands the result to `use`.
absl::StatusOr<ExitCode> CompileFile(
    const std::string& path, const CompileOptions& options,
    const TuneOptions& tune, Reporter& reporter,
    const std::function<absl::StatusOr<ExitCode>(mlir::ModuleOp,
                                                 const Package&)>& use) {
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const auto source, LoadModule(path, *context));
  if (tune.enabled)
    TP_RETURN_IF_ERROR(TuneOnGpu(*source, options, tune, reporter));
  TP_ASSIGN_OR_RETURN(const Compilation compiled, Compile(*source, options));
  reporter.ShowSteps(compiled.steps);
  if (!compiled.package) return ExitCodeFor(*compiled.steps.back().verdict);
  return use(*source, *compiled.package);
}

}  // namespace

ExitCode CompileCommand(Words words) {
  CompileOptions options;
  TuneOptions tune;
  std::string output;
  std::vector<Flag> flags = Flags(options);
  llvm::append_range(flags, tune.Flags());
  flags.insert(flags.begin(),
               {"-o", "PKG", "The package to write. Required.", Store(output)});
  auto run = [&](Words files, Reporter& reporter) -> absl::StatusOr<ExitCode> {
    if (output.empty() || output == "-") {
      return absl::InvalidArgumentError("name the package's file with -o PKG");
    }
    if (std::error_code absent;
        std::filesystem::equivalent(files[0], output, absent)) {
      return FileError(output, "the package would replace its own source");
    }
    TP_RETURN_IF_ERROR(tune.Check({files[0], output}));
    auto write = [&](mlir::ModuleOp,
                     const Package& package) -> absl::StatusOr<ExitCode> {
      TP_RETURN_IF_ERROR(WriteFile(output, EncodePackage(package)));
      reporter.ShowPackageWritten(output);
      return kExitSuccess;
    };
    return CompileFile(files[0], options, tune, reporter, write);
  };
  return Execute({"tileproof compile",
                  {"IN"},
                  kCompileDescription,
                  flags,
                  run,
                  &options.timeout},
                 words);
}

ExitCode RunCommand(Words words) {
  CompileOptions compile_options;
  const std::string usual_target = std::exchange(compile_options.target, "");
  LaunchOptions options;
  std::vector<Flag> flags = options.Flags();
  llvm::append_range(flags, Flags(compile_options));
  auto run = [&](Words files, Reporter& reporter) {
    auto launch = [&](mlir::ModuleOp source,
                      const Package& package) -> absl::StatusOr<ExitCode> {
      TP_ASSIGN_OR_RETURN(Trial trial, ReadTrial(package, options));
      if (!trial.seeded && trial.inputs.empty() && trial.expected.empty()) {
        TP_ASSIGN_OR_RETURN(trial,
                            MakeSeededTrial(source, package, *trial.function));
      } else if (!trial.seeded) {
        TP_RETURN_IF_ERROR(CheckSubscripts(source, package, trial));
      }
      return Launch(package, trial, options, reporter);
    };
    if (compile_options.target.empty()) {
      compile_options.target =
          options.device == DeviceKind::kCuda ? "sm_90" : usual_target;
    }
    return CompileFile(files[0], compile_options, {}, reporter, launch);
  };
  return Execute({"tileproof run",
                  {"IN"},
                  kRunDescription,
                  flags,
                  run,
                  &compile_options.timeout},
                 words);
}

}  // namespace tileproof
