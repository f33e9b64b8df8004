#include "verify/check.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "ir/input/first_error.h"
#include "ir/kernel/tpk_dialect.h"
#include "ir/symbol_cache.h"
#include "ir/tp_attributes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "support/status_macros.h"
#include "support/task.h"
#include "verify/expressions/mismatch.h"
#include "verify/guards/guards.h"
#include "verify/kernel/check_kernel.h"
#include "verify/launch/check_plan.h"
#include "verify/launch/plan_function.h"
#include "verify/prepared_pair.h"
#include "verify/proof/proof.h"
#include "verify/replay/refute.h"
#include "verify/rewrites/rewrites.h"
#include "verify/site.h"
#include "verify/solver/query_log.h"

namespace tileproof {
namespace {

using mlir::func::FuncOp;
using prover::Doubt;
using prover::Proof;

// `check` gets the options with its own time. It keeps in its second argument
// what there is to say if it is stopped: where it had got to, or a refutation
// that only lacks details.
Verdict CheckWithinLimits(
    const std::string& name, mlir::Operation* function,
    const CheckOptions& options,
    absl::FunctionRef<Verdict(const CheckOptions&, Verdict&)> check) {
  const absl::Time start = absl::Now();
  CheckOptions own = options;
  own.timeout = std::min(options.timeout, options.deadline.Share(start));
  Verdict verdict = Unknown{"", SiteOf(function)};
  absl::Status stop;
  if (own.timeout > absl::ZeroDuration()) {
    stop = RunTask({"checking @" + name, own.timeout},
                   [&] { verdict = check(own, verdict); });
  }
  auto* unknown = std::get_if<Unknown>(&verdict);
  if (unknown == nullptr) return verdict;
  if (own.timeout < options.timeout && absl::Now() >= start + own.timeout) {
    unknown->reason = options.deadline.Reason();
  } else if (!stop.ok()) {
    unknown->reason = stop.message();
  }
  return verdict;
}

Unknown Explain(const Doubt& doubt, const std::optional<Allowances>& missing,
                const CheckOptions& options, absl::Time deadline) {
  Unknown unknown{doubt.reason, SiteOf(doubt.op)};
  if (missing) {
    absl::StrAppend(&unknown.reason, "; it is proved with --allow=",
                    absl::StrJoin((*missing | options.allow).Names(), ","));
  } else if (absl::Now() > deadline) {
    unknown.reason = absl::StrCat("no answer within ",
                                  absl::FormatDuration(options.timeout));
  }
  return unknown;
}

Verdict CheckFunction(FuncOp source, FuncOp target, const CheckOptions& options,
                      Verdict& so_far) {
  const absl::Time deadline = absl::Now() + options.timeout;
  Proof proof(source, target, deadline);
  std::variant<Doubt, Proved> outcome = proof.Run(options.allow);
  if (const Doubt* doubt = std::get_if<Doubt>(&outcome)) {
    if (doubt->op) so_far = Unknown{"", SiteOf(doubt->op)};
    std::optional<Refuted> refuted =
        Refute(source, target, options.allow, proof.Leads(*doubt), deadline);
    if (!refuted && proof.gave_up()) outcome = proof.Persist(options.allow);
    if (!refuted && std::holds_alternative<Doubt>(outcome))
      refuted = RefuteAtLength(source, target, options.allow, deadline);
    if (refuted) {
      so_far = *refuted;
      refuted->missing = proof.MissingAllowances(options.allow);
      prover::ExpressMismatch(proof, *refuted);
      return *std::move(refuted);
    }
  }
  if (const Doubt* doubt = std::get_if<Doubt>(&outcome)) {
    return Explain(*doubt, proof.MissingAllowances(options.allow), options,
                   deadline);
  }
  if (std::optional<Verdict> objection =
          prover::CheckRewrite(options.rewrite, proof))
    return *std::move(objection);
  return std::get<Proved>(std::move(outcome));
}

// The functions that code outside can call, by their names through nested
// modules. A transform script is no part of the program.
void CollectPublic(mlir::Operation* scope, const std::string& prefix,
                   CheckedFunctions& functions) {
  for (mlir::Region& region : scope->getRegions()) {
    for (mlir::Operation& op : region.getOps()) {
      auto name = op.getAttrOfType<mlir::StringAttr>(
          mlir::SymbolTable::getSymbolAttrName());
      std::string path = name ? prefix + name.str() : prefix;
      if (mlir::isa<mlir::ModuleOp>(op)) {
        CollectPublic(&op, name ? path + "::" : path, functions);
      } else if (op.getNumRegions() > 0 &&
                 op.getName().getDialectNamespace() != "transform" &&
                 mlir::SymbolTable::getSymbolVisibility(&op) ==
                     mlir::SymbolTable::Visibility::Public) {
        // Unnamed modules may each hold a function of one name.
        while (!functions.insert({path, &op}).second) path += "'";
      }
    }
  }
}

// A rewrite's checker reads them.
absl::Status CheckConfigurations(mlir::ModuleOp module) {
  const FirstError error(*module.getContext(), SiteOf(module).file);
  return mlir::failed(tp::VerifyConfigurations(module)) ? error.status()
                                                        : absl::OkStatus();
}

// By the decoded plan, as its attribute may spell a name as a string.
std::vector<std::string> KernelsOf(const Package::Function& plan) {
  std::vector<std::string> names;
  for (const Package::Command& command : plan.commands) {
    const auto* dispatch = std::get_if<Package::Dispatch>(&command);
    if (!dispatch) continue;
    for (const Package::Variant& variant : dispatch->variants) {
      names.push_back(variant.symbol);
    }
  }
  return names;
}

// A function against a plan, or a plan against itself with other kernels.
Verdict CheckPlanFunction(FuncOp source, FuncOp target,
                          const CheckOptions& options) {
  const absl::Time deadline = absl::Now() + options.timeout;
  if (!IsPlan(target) || (IsPlan(source) && source->getAttrDictionary() !=
                                                target->getAttrDictionary())) {
    return Unknown{"a launch plan is compared only with itself",
                   SiteOf(target)};
  }
  const absl::StatusOr<Package::Function> plan = ReadPlan(target);
  if (!plan.ok()) {
    return Unknown{
        absl::StrCat("its plan is malformed: ", plan.status().message()),
        SiteOf(target)};
  }
  auto module = target->getParentOfType<mlir::ModuleOp>();
  std::vector<FunctionVerdict> verdicts;
  if (!IsPlan(source)) {
    verdicts.push_back(
        {"", CheckPlan(source, *plan, module, options.allow, deadline)});
  }
  for (const std::string& symbol : KernelsOf(*plan)) {
    const auto name = mlir::StringAttr::get(target.getContext(), symbol);
    auto after = module.lookupSymbol<FuncOp>(name);
    // Against itself, a kernel is still held to what it declares.
    auto before = mlir::SymbolTable::lookupNearestSymbolFrom<FuncOp>(
        IsPlan(source) ? source : target, name);
    if (!before || !after) {
      verdicts.push_back(
          {"", Unknown{"one of its kernels is missing", SiteOf(target)}});
    } else if (!IsPlan(source) || !before.isPublic() || !after.isPublic()) {
      verdicts.push_back({"", CheckKernel(before, after, deadline)});
    }
  }
  return verdicts.empty() ? Proved{} : Overall(verdicts);
}

// Whether `op` is judged with a plan that launches it.
bool IsLaunched(mlir::Operation* op) {
  const auto uses = mlir::SymbolTable::getSymbolUses(op, op->getParentOp());
  return uses && llvm::any_of(*uses, [](const auto& use) {
           return IsPlan(use.getUser());
         });
}

Verdict CheckPair(mlir::Operation* source, mlir::Operation* target,
                  const CheckOptions& options, Verdict& so_far) {
  if (!target)
    return Unknown{"the target has no function of this name", SiteOf(source)};
  if (!source)
    return Unknown{"the source has no function of this name", SiteOf(target)};
  for (mlir::Operation* op : {source, target}) {
    if (!mlir::isa<FuncOp>(op))
      return Unknown{"it has no semantics here", SiteOf(op)};
  }
  if (IsPlan(source) || IsPlan(target)) {
    return CheckPlanFunction(mlir::cast<FuncOp>(source),
                             mlir::cast<FuncOp>(target), options);
  }
  if (tpk::IsKernel(source) || tpk::IsKernel(target)) {
    return CheckKernel(mlir::cast<FuncOp>(source), mlir::cast<FuncOp>(target),
                       absl::Now() + options.timeout);
  }
  return CheckFunction(mlir::cast<FuncOp>(source), mlir::cast<FuncOp>(target),
                       options, so_far);
}

}  // namespace

absl::StatusOr<std::vector<FunctionVerdict>> Check(
    mlir::ModuleOp source, mlir::ModuleOp target, const CheckOptions& options) {
  TP_RETURN_IF_ERROR(prover::CheckRewriteName(options.rewrite));
  if (!options.rewrite.empty()) {
    TP_RETURN_IF_ERROR(CheckConfigurations(source));
    TP_RETURN_IF_ERROR(CheckConfigurations(target));
  }
  // What is left to show is then that the target has a meaning at all.
  if (OnlyAddsGuards(source, target)) source = target;
  std::optional<PreparedPair> pair;
  TP_RETURN_IF_ERROR(RunTask({"preparing the check"}, [&] {
    pair.emplace(source, target, options.assume_same_elided);
  }));
  const SymbolCache symbols;
  CheckedFunctions before = FindChecked(pair->source());
  const CheckedFunctions after = FindChecked(pair->target());
  for (const auto& [name, function] : after) {
    if (!tpk::IsKernel(function) || !IsLaunched(function)) {
      before.insert({name, nullptr});
    }
  }
  std::vector<FunctionVerdict> verdicts;
  for (const auto& [name, function] : before) {
    const prover::QueryLog log(options.queries,
                               absl::StrCat("; @", absl::CEscape(name), "\n"));
    const absl::Time start = absl::Now();
    mlir::Operation* partner = after.lookup(name);
    auto check = [&](const CheckOptions& own, Verdict& so_far) {
      return pair->Judge(function, partner, [&] {
        return CheckPair(function, partner, own, so_far);
      });
    };
    verdicts.push_back(
        {name,
         CheckWithinLimits(name, partner ? partner : function, options, check),
         absl::Now() - start});
  }
  return verdicts;
}

std::vector<FunctionVerdict> CheckPlans(mlir::ModuleOp source,
                                        const Package& package,
                                        mlir::ModuleOp kernels,
                                        const CheckOptions& options) {
  std::vector<FunctionVerdict> verdicts;
  for (const Package::Function& plan : package.functions) {
    const auto function = source.lookupSymbol<FuncOp>(plan.name);
    auto check = [&](const CheckOptions& own, Verdict&) {
      return CheckPlan(function, plan, kernels, own.allow,
                       absl::Now() + own.timeout);
    };
    verdicts.push_back(
        {plan.name, CheckWithinLimits(plan.name, function, options, check)});
  }
  return verdicts;
}

CheckedFunctions FindChecked(mlir::ModuleOp module) {
  CheckedFunctions functions;
  CollectPublic(module, "", functions);
  return functions;
}

}  // namespace tileproof
