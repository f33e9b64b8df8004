#include "e2e_tests/harness.h"

#include <cstdlib>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "codegen/nvptx/assembler.h"
#include "codegen/pipeline.h"
#include "e2e_tests/bundle/launch_case.h"
#include "ir/input/load.h"
#include "runtime/compare.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"
#include "tools/report/verdict_text.h"
#include "tools/seeded_trial.h"

namespace tileproof {
namespace {

absl::StatusOr<Package> CompileText(std::string_view text) {
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const auto module, ParseModule(text, *context));
  CompileOptions options;
  if (const char* target = std::getenv("TILEPROOF_TEST_TARGET")) {
    options.target = target;
  }
  TP_ASSIGN_OR_RETURN(Compilation compiled, Compile(*module, options));
  if (!compiled.package) {
    const Step& failed = compiled.steps.back();
    return absl::InternalError(FormatVerdict(failed.name, *failed.verdict));
  }
  // The emulator reads PTX, and cannot say what NVIDIA's assembler makes of it.
  if (options.target.starts_with("sm_")) {
    for (const std::string& ptx : compiled.package->code_objects) {
      EXPECT_TRUE(nvptx::AssemblesWithoutSpills(ptx));
    }
  }
  return *std::move(compiled.package);
}

absl::StatusOr<Trial> SeededTrial(std::string_view text,
                                  const absl::StatusOr<Package>& package) {
  TP_RETURN_IF_ERROR(package.status());
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const auto module, ParseModule(text, *context));
  return MakeSeededTrial(*module, *package, package->functions[0]);
}

// Names the launch by its test, and its number in that.
absl::Status Record(const LaunchCase& launch) {
  const char* folder = std::getenv("TILEPROOF_TEST_RECORD");
  if (folder == nullptr) return absl::OkStatus();
  const testing::TestInfo& test =
      *testing::UnitTest::GetInstance()->current_test_info();
  static std::map<const testing::TestInfo*, int> launches;
  const std::string name = absl::StrCat(test.test_suite_name(), ".",
                                        test.name(), ".", launches[&test]++);
  return WriteCase(folder, absl::StrReplaceAll(name, {{"/", "-"}}), launch);
}

absl::StatusOr<CallResult> Launch(const LaunchCase& launch) {
  TP_RETURN_IF_ERROR(Record(launch));
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      OpenDevice(DeviceKind::kAuto, launch.package.target));
  return Run(opened.device, launch);
}

}  // namespace

CompiledProgram::CompiledProgram(std::string_view text,
                                 const Substitutions& names)
    : text_(absl::StrReplaceAll(text, names)), package_(CompileText(text_)) {}

testing::AssertionResult CompiledProgram::Computes(
    const std::vector<Tensor>& inputs, const Tensor& expected) {
  if (!package_.ok()) return testing::AssertionFailure() << package_.status();
  const absl::StatusOr<CallResult> result =
      Launch({*package_, inputs, {{{expected, {}}, /*tolerance=*/0}}});
  if (!result.ok()) return testing::AssertionFailure() << result.status();
  kernels_ = result->kernels;
  if (!result->rearranged.empty()) {
    return testing::AssertionFailure()
           << "%arg" << result->rearranged[0] << " was copied";
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult CompiledProgram::MatchesItsSource() {
  const absl::StatusOr<Trial> trial = SeededTrial(text_, package_);
  if (!trial.ok()) return testing::AssertionFailure() << trial.status();
  LaunchCase launch = {*package_, trial->inputs, {}};
  for (const Expectation& expected : trial->expected) {
    launch.outputs.push_back({expected, DefaultTolerance(*package_, expected)});
  }
  const absl::StatusOr<CallResult> result = Launch(launch);
  if (!result.ok()) return testing::AssertionFailure() << result.status();
  kernels_ = result->kernels;
  return testing::AssertionSuccess();
}

bool CompiledProgram::Proved(std::string_view step) const {
  return absl::c_any_of(package_->steps, [&](const Package::Step& taken) {
    return taken.name == step && taken.proved;
  });
}

std::string TensorType(const Tensor& tensor, bool dynamic) {
  std::vector<int64_t> sizes = tensor.sizes();
  if (dynamic) absl::c_fill(sizes, Package::kDynamic);
  return absl::StrCat("tensor<", TypeName(tensor.type(), sizes), ">");
}

}  // namespace tileproof
