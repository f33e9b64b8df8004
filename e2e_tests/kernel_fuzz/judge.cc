#include "e2e_tests/kernel_fuzz/judge.h"

#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "codegen/pipeline.h"
#include "ir/input/load.h"
#include "llvm/Support/Regex.h"
#include "runtime/compare.h"
#include "runtime/launcher.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"
#include "tools/report/verdict_text.h"
#include "tools/seeded_trial.h"

namespace tileproof::kernel_fuzz {
namespace {

absl::Status Difference(const Comparison& comparison) {
  if (!comparison.first_difference) return absl::OkStatus();
  const auto& [index, actual, expected] = *comparison.first_difference;
  return absl::InternalError(
      absl::StrCat(comparison.wrong, " of ", comparison.compared, " differ; [",
                   index ? absl::StrJoin(*index, ", ") : "the type", "] is ",
                   actual, ", not ", expected));
}

absl::StatusOr<Judgement> Run(const Case& given, mlir::ModuleOp source,
                              const Package& package) {
  const Package::Function& function = package.functions[0];
  TP_ASSIGN_OR_RETURN(const Trial trial,
                      MakeTrial(source, function, given.inputs));
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      OpenDevice(DeviceKind::kSim, package.target));
  TP_ASSIGN_OR_RETURN(const CallResult result,
                      Call(opened.device, package, function, trial.inputs));
  for (auto [output, expected] :
       llvm::zip_equal(result.outputs, trial.expected)) {
    std::optional<double> tolerance = DefaultTolerance(package, expected);
    if (tolerance && given.is_exact) tolerance = 0;
    TP_RETURN_IF_ERROR(Difference(Compare(output, expected, tolerance)));
  }
  return Judgement{Outcome::kRight, "",
                   static_cast<int>(result.kernels.size())};
}

// An error means that the compiler has refused the case.
absl::StatusOr<Judgement> CompileAndRun(const Case& given,
                                        std::string_view target) {
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const auto module, ParseModule(given.text, *context));
  CompileOptions options;
  options.target = target;
  // The caller limits processor time, which a busy machine does not change.
  options.timeout = absl::Hours(1);
  TP_ASSIGN_OR_RETURN(const Compilation compiled, Compile(*module, options));
  if (!given.refusal.empty()) return Judgement{Outcome::kWronglyAccepted};
  if (!compiled.package) {
    const Step& failed = compiled.steps.back();
    return Judgement{Outcome::kNotProved,
                     FormatVerdict(failed.name, *failed.verdict)};
  }
  absl::StatusOr<Judgement> ran = Run(given, *module, *compiled.package);
  if (ran.ok()) return ran;
  return Judgement{Outcome::kWrong, std::string(ran.status().message())};
}

}  // namespace

Judgement Judge(const Case& given, std::string_view target) {
  const absl::StatusOr<Judgement> judgement = CompileAndRun(given, target);
  if (judgement.ok()) return *judgement;
  const std::string error(judgement.status().message());
  const bool is_expected =
      !given.refusal.empty() && absl::StrContains(error, given.refusal) &&
      llvm::Regex("^<text>:[1-9][0-9]*:[0-9]+: error: ").match(error);
  return {is_expected ? Outcome::kRightlyRefused : Outcome::kWronglyRefused,
          error};
}

}  // namespace tileproof::kernel_fuzz
