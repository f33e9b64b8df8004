#include "e2e_tests/editable_kernels.h"

#include <filesystem>
#include <utility>
#include <variant>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "codegen/machine_code.h"
#include "codegen/pipeline.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "ir/kernel/axis_info.h"
#include "runtime/compare.h"
#include "runtime/launcher.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"
#include "tools/seeded_trial.h"
#include "verify/check.h"

namespace tileproof {
namespace {

using ::mlir::func::FuncOp;

mlir::OwningOpRef<mlir::ModuleOp> LoadStep(const std::string& folder,
                                           std::string_view step,
                                           mlir::MLIRContext& context) {
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(folder)) {
    if (absl::EndsWith(file.path().stem().string(), step)) {
      return LoadModule(file.path(), context).value();
    }
  }
  return nullptr;
}

std::vector<Package::Variant*> FirstVariants(Package::Function& plan) {
  std::vector<Package::Variant*> variants;
  for (Package::Command& command : plan.commands) {
    if (auto* dispatch = std::get_if<Package::Dispatch>(&command)) {
      dispatch->variants.resize(1);
      variants.push_back(dispatch->variants.data());
    }
  }
  return variants;
}

}  // namespace

EditableKernels::EditableKernels(std::string_view text, std::string_view target)
    : context_(MakeContext()), source_(ParseModule(text, *context_).value()) {
  CompileOptions options;
  options.target = target;
  options.dump_dir = testing::TempDir() + "/editable_kernels";
  compiled_ = Compile(*source_, options).value().package.value();
  dispatched_ = LoadStep(options.dump_dir, "tp-outline-dispatches", *context_);
  built_ = LoadStep(options.dump_dir, "build-kernels", *context_);
  CHECK(dispatched_ && built_);
  Reset();
}

void EditableKernels::Reset() {
  package_ = compiled_;
  kernels_ = mlir::ModuleOp::create(built_->getLoc());
  for (auto [number, variant] : llvm::enumerate(FirstVariants(plan()))) {
    variant->code_object = static_cast<int>(number);
    kernels_->push_back(built_->lookupSymbol(variant->symbol)->clone());
  }
}

Package::Variant& EditableKernels::variant() {
  return *FirstVariants(plan())[0];
}

Verdict EditableKernels::Prove() {
  CheckOptions options;
  options.allow = Allowances::All();
  return Overall(CheckPlans(*dispatched_, package_, *kernels_, options));
}

absl::Status EditableKernels::Emulate() {
  TP_ASSIGN_OR_RETURN(const tpk::Target* target,
                      tpk::FindTarget(package_.target));
  // Matrix loads and copies need the facts about their offsets.
  mlir::OwningOpRef<mlir::ModuleOp> refined = kernels_->clone();
  const auto kernels = llvm::to_vector(refined->getOps<FuncOp>());
  for (FuncOp kernel : kernels) tpk::DeclareFacts(kernel);
  TP_ASSIGN_OR_RETURN(package_.code_objects, EmitCodeObjects(kernels, *target));
  const Trial trial =
      MakeSeededTrial(*source_, compiled_, compiled_.functions[0]).value();
  const OpenedDevice opened =
      OpenDevice(DeviceKind::kSim, package_.target).value();
  TP_ASSIGN_OR_RETURN(const CallResult result,
                      Call(opened.device, package_, plan(), trial.inputs));
  for (auto [output, expected] :
       llvm::zip_equal(result.outputs, trial.expected)) {
    if (Compare(output, expected, DefaultTolerance(compiled_, expected))
            .first_difference) {
      return absl::DataLossError("an output is wrong");
    }
  }
  return absl::OkStatus();
}

}  // namespace tileproof
