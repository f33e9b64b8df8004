#include "codegen/pipeline.h"

#include <utility>
#include <variant>

#include "codegen/dump_directory.h"
#include "codegen/emit_package.h"
#include "codegen/op_error.h"
#include "codegen/run_step.h"
#include "ir/input/foreign_ops.h"
#include "ir/input/resources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "support/stack.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

// Permits a reordered sum only to a step that asks for one.
CheckOptions OptionsFor(const Rewrite& rewrite, mlir::ModuleOp module,
                        absl::Duration timeout) {
  CheckOptions options;
  options.timeout = timeout;
  options.allow.reassoc = rewrite.reorders_reductions != nullptr &&
                          llvm::any_of(module.getOps<mlir::func::FuncOp>(),
                                       rewrite.reorders_reductions);
  if (rewrite.regroups_products) options.allow = Allowances::All();
  return options;
}

// The first proof would otherwise stop at one, as it equals nothing.
absl::Status RefuseElidedConstants(mlir::ModuleOp module) {
  absl::Status status;
  module.walk([&](mlir::arith::ConstantOp op) {
    auto data = llvm::dyn_cast<mlir::DenseResourceElementsAttr>(op.getValue());
    if (data && data.getRawHandle().getKey() == kElided && !op->use_empty()) {
      status.Update(OpError(op, "cannot be compiled: its elements are elided"));
    }
  });
  return status;
}

std::vector<Package::Step> Record(const std::vector<Step>& steps) {
  std::vector<Package::Step> record;
  for (const Step& step : steps) {
    if (!step.changed) continue;
    const Proved* proved =
        step.verdict ? std::get_if<Proved>(&*step.verdict) : nullptr;
    record.push_back({step.name, proved != nullptr,
                      proved ? proved->assumptions : std::vector<std::string>(),
                      step.Liberties()});
  }
  return record;
}

class Compiler {
 public:
  Compiler(mlir::ModuleOp source, const CompileOptions& options)
      : source_(source), options_(options), module_(source.clone()) {}

  absl::StatusOr<Compilation> Run() && {
    TP_ASSIGN_OR_RETURN(const tpk::Target* target,
                        tpk::FindTarget(options_.target));
    TP_RETURN_IF_ERROR(RefuseElidedConstants(source_));
    if (!options_.dump_dir.empty()) {
      TP_ASSIGN_OR_RETURN(DumpDirectory dump,
                          DumpDirectory::Create(options_.dump_dir));
      dump_.emplace(std::move(dump));
    }
    // The dumps of a compilation that fails are the most useful.
    absl::Status status = RunSteps(*target);
    if (dump_) status.Update(dump_->Commit());
    TP_RETURN_IF_ERROR(status);
    return std::move(result_);
  }

 private:
  absl::Status RunSteps(const tpk::Target& target) {
    TP_RETURN_IF_ERROR(DumpModule("input"));
    for (const Rewrite& rewrite : options_.rewrites) {
      TP_ASSIGN_OR_RETURN(
          result_.steps.emplace_back(),
          RunStep(rewrite, *module_,
                  OptionsFor(rewrite, *module_, options_.timeout), target));
      TP_RETURN_IF_ERROR(DumpModule(rewrite.name));
      if (result_.steps.back().Failed()) return absl::OkStatus();
    }
    return Emit();
  }

  absl::Status DumpModule(std::string_view step) {
    if (!dump_) return absl::OkStatus();
    std::string text;
    llvm::raw_string_ostream stream(text);
    module_->print(stream);
    return dump_->AddStep(step, text);
  }

  absl::Status Emit() {
    TP_ASSIGN_OR_RETURN(Emitted emitted,
                        EmitPackage(source_, *module_,
                                    {.target = options_.target,
                                     .dump = dump_.has_value(),
                                     .timeout = options_.timeout,
                                     .threads = options_.threads}));
    for (const EmitStep& step : emitted.steps) {
      result_.steps.push_back(step);
      if (dump_ && !step.ir.empty()) {
        TP_RETURN_IF_ERROR(dump_->AddStep(step.name, step.ir));
      }
    }
    for (const Listing& listing : emitted.listings) {
      TP_RETURN_IF_ERROR(dump_->AddFile(listing.file_name, listing.text));
    }
    result_.package = std::move(emitted.package);
    if (result_.package) result_.package->steps = Record(result_.steps);
    return absl::OkStatus();
  }

  mlir::ModuleOp source_;
  const CompileOptions& options_;
  mlir::OwningOpRef<mlir::ModuleOp> module_;
  std::optional<DumpDirectory> dump_;
  Compilation result_;
};

}  // namespace

absl::StatusOr<Compilation> Compile(mlir::ModuleOp module,
                                    const CompileOptions& options) {
  TP_RETURN_IF_ERROR(RefuseForeignOps(module));
  PrepareForRewrites(*module.getContext());
  absl::StatusOr<Compilation> result;
  RunOnEndlessStack([&] { result = Compiler(module, options).Run(); });
  return result;
}

}  // namespace tileproof
