#include "tools/tune_options.h"

#include <filesystem>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "codegen/tune.h"
#include "runtime/launcher.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

bool IsSameFile(const std::filesystem::path& a,
                const std::filesystem::path& b) {
  std::error_code missing;
  return std::filesystem::absolute(a).lexically_normal() ==
             std::filesystem::absolute(b).lexically_normal() ||
         std::filesystem::equivalent(a, b, missing);
}

absl::StatusOr<absl::Duration> TimeOn(const Device& device,
                                      const Package& package,
                                      const Trial& trial) {
  TP_ASSIGN_OR_RETURN(const Package::Function* function,
                      FindFunction(package, trial.function->name));
  TP_ASSIGN_OR_RETURN(
      const std::vector<LaunchedKernel> kernels,
      LoadedPackage(device, package).Benchmark(*function, trial.inputs));
  return TotalTime(kernels);
}

}  // namespace

std::vector<Flag> TuneOptions::Flags() {
  return {
      {"--tune", "",
       "Time proved configurations on a GPU, and compile the fastest.",
       Enable(enabled)},
      {"--tuned-output", "FILE",
       "With --tune: write IN with the winner's two attributes to FILE.",
       Store(output)},
      {"--input", "TENSOR",
       "With --tune: once for each argument, as in `tileproof run`. Needed "
       "only\n"
       "for dynamic sizes.",
       Append(launch.inputs)},
      {"--function", "NAME",
       "With --tune: the function to tune, if there are several.",
       Store(launch.function)},
  };
}

absl::Status TuneOptions::Check(const std::vector<std::string>& kept) const {
  if (!enabled &&
      !(output.empty() && launch.inputs.empty() && launch.function.empty())) {
    return absl::InvalidArgumentError(
        "--tuned-output, --input and --function need --tune");
  }
  for (const std::string& file : kept) {
    if (!output.empty() && (output == "-" || IsSameFile(output, file))) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--tuned-output needs a file of its own, but got ", output));
    }
  }
  return absl::OkStatus();
}

absl::Status TuneOnGpu(mlir::ModuleOp source, const CompileOptions& compile,
                       const TuneOptions& options, Reporter& reporter) {
  TP_ASSIGN_OR_RETURN(const Compilation given, Compile(source, compile));
  if (!given.package) return absl::OkStatus();
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      OpenGpuToTime(DeviceKind::kAuto, compile.target));
  LaunchOptions launch = options.launch;
  launch.benchmark = true;
  TP_ASSIGN_OR_RETURN(const Trial trial, ReadTrial(*given.package, launch));
  TP_ASSIGN_OR_RETURN(
      const TuningReport tuning,
      Tune(source.lookupSymbol<mlir::func::FuncOp>(trial.function->name),
           compile, [&](const Package& package) {
             return TimeOn(opened.device, package, trial);
           }));
  reporter.ShowTuning(tuning, opened.device.name());
  if (options.output.empty()) return absl::OkStatus();
  std::string text;
  llvm::raw_string_ostream stream(text);
  source->print(stream);
  return WriteFile(options.output, text);
}

}  // namespace tileproof
