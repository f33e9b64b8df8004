#include "tools/launch.h"

#include <cmath>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "runtime/launcher.h"
#include "runtime/npy.h"
#include "runtime/seeded_inputs.h"
#include "runtime/tensor_text.h"
#include "support/drafts.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

absl::StatusOr<double> ParseTolerance(std::string_view text) {
  double tolerance = 0;
  if (absl::SimpleAtod(text, &tolerance) && std::isfinite(tolerance) &&
      tolerance >= 0) {
    return tolerance;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a number of at least 0"));
}

absl::Status CheckOnePerOutput(const Package::Function& function,
                               std::string_view flag, size_t given) {
  const std::vector<std::string> names = OutputNames(function);
  if (given == 0 || given == names.size()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      flag, " is needed once for each output of @", function.name, " (",
      absl::StrJoin(names, ", "), "), but was given ", given, " time(s)"));
}

// A time on made-up sizes would mislead.
absl::StatusOr<std::vector<Tensor>> InputsToTime(
    const Package::Function& function) {
  for (const Package::Argument& argument : function.arguments) {
    if (absl::c_linear_search(argument.sizes, Package::kDynamic)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "@", function.name,
          " has dynamic sizes, so timing it needs --input for each "
          "argument, such as --input=4096x4096xf16=1"));
    }
  }
  return MakeSeededInputs(function, /*seed=*/1);
}

absl::StatusOr<LaunchReport> CallAndDescribe(const Package& package,
                                             const Trial& trial,
                                             const LaunchOptions& options) {
  const auto open = options.benchmark ? OpenGpuToTime : OpenDevice;
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      open(options.device, package.target));
  const absl::Time start = absl::Now();
  LoadedPackage loaded(opened.device, package);
  TP_ASSIGN_OR_RETURN(CallResult result,
                      loaded.Call(*trial.function, trial.inputs));
  LaunchReport report;
  report.time = absl::Now() - start;
  report.function = trial.function->name;
  report.device = opened.device.name();
  report.emulated = opened.emulated;
  report.why_no_gpu = opened.why_no_gpu;
  for (const Tensor& input : trial.inputs) {
    report.inputs.push_back(input.TypeName());
  }
  report.seeded = trial.seeded;
  report.rearranged = std::move(result.rearranged);
  report.kernels = std::move(result.kernels);
  if (options.benchmark) {
    TP_ASSIGN_OR_RETURN(report.kernels,
                        loaded.Benchmark(*trial.function, trial.inputs));
  }
  const std::vector<std::string> names = OutputNames(*trial.function);
  for (size_t i = 0; i < names.size(); ++i) {
    report.outputs.push_back({names[i], std::move(result.outputs[i]), {}, {}});
  }
  return report;
}

}  // namespace

std::vector<Flag> LaunchOptions::Flags() {
  auto add_output = [this](std::string_view text) {
    if (!absl::ConsumePrefix(&text, "@") || text.empty()) {
      return absl::InvalidArgumentError("write it as @FILE.npy");
    }
    output_files.emplace_back(text);
    return absl::OkStatus();
  };
  auto select = [this](std::string_view name) {
    function = absl::StripPrefix(name, "@");
    return absl::OkStatus();
  };
  return {
      {"--input", "TENSOR",
       "Once for each argument: @a.npy, 4x8xf16=1, 2x2xf32=1,2,3,4 or index=7.",
       Append(inputs)},
      {"--output", "@FILE.npy",
       "Once for each result, then once for each memref that is written.",
       add_output},
      {"--expected_output", "TENSOR",
       "Once for each output, to compare it with.", Append(expected_outputs)},
      {"--tolerance", "FRACTION",
       "The error to permit, as a fraction of the largest expected magnitude.\n"
       "By default there is none, unless the kernel's sums can round\n"
       "differently from the source's.",
       Store(tolerance, ParseTolerance)},
      {"--function", "NAME", "The function to call, if there are several.",
       select},
      {"--device", "auto|hip|cuda|sim",
       "auto, the default, takes a real GPU if one fits, else the emulator.",
       Store(device, ParseDeviceKind)},
      {"--benchmark", "",
       "Also time each kernel on a real GPU, after a warm-up. Static sizes "
       "need\n"
       "no --input.",
       Enable(benchmark)},
  };
}

absl::StatusOr<Trial> ReadTrial(const Package& package,
                                const LaunchOptions& options) {
  Trial trial;
  TP_ASSIGN_OR_RETURN(trial.function, FindFunction(package, options.function));
  TP_RETURN_IF_ERROR(CheckOnePerOutput(*trial.function, "--output",
                                       options.output_files.size()));
  TP_RETURN_IF_ERROR(CheckOnePerOutput(*trial.function, "--expected_output",
                                       options.expected_outputs.size()));
  for (const std::string& text : options.inputs) {
    TP_ASSIGN_OR_RETURN(Tensor input, ParseTensor(text));
    trial.inputs.push_back(std::move(input));
  }
  for (const std::string& text : options.expected_outputs) {
    TP_ASSIGN_OR_RETURN(Tensor values, ParseTensor(text));
    trial.expected.push_back({std::move(values), {}});
  }
  if (options.benchmark && trial.inputs.empty() && trial.expected.empty()) {
    TP_ASSIGN_OR_RETURN(trial.inputs, InputsToTime(*trial.function));
    trial.seeded = true;
  }
  return trial;
}

absl::StatusOr<ExitCode> Launch(const Package& package, const Trial& trial,
                                const LaunchOptions& options,
                                Reporter& reporter) {
  TP_ASSIGN_OR_RETURN(LaunchReport report,
                      CallAndDescribe(package, trial, options));
  ExitCode code = kExitSuccess;
  for (size_t i = 0; i < trial.expected.size(); ++i) {
    OutputReport& output = report.outputs[i];
    const Expectation& expected = trial.expected[i];
    output.comparison =
        Compare(output.values, expected,
                options.tolerance ? options.tolerance
                                  : DefaultTolerance(package, expected));
    if (output.comparison->first_difference) code = kExitWrong;
  }
  Drafts files;
  for (size_t i = 0; i < options.output_files.size(); ++i) {
    OutputReport& output = report.outputs[i];
    output.file = options.output_files[i];
    TP_ASSIGN_OR_RETURN(const std::string bytes, EncodeNpy(output.values));
    TP_RETURN_IF_ERROR(files.Add(output.file, bytes));
  }
  TP_RETURN_IF_ERROR(files.Commit());
  reporter.ShowLaunch(report);
  return code;
}

}  // namespace tileproof
