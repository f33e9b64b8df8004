#include "verify/launch/check_plan.h"

#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "verify/launch/leads.h"
#include "verify/launch/plan_proof.h"
#include "verify/site.h"

namespace tileproof {
namespace {

// More than any GPU has. The proof and the interpreter hold it byte by byte.
constexpr int kMostSharedBytes = 1 << 20;

bool HasTooMuchSharedMemory(const Package::Function& plan) {
  for (const Package::Command& command : plan.commands) {
    const auto* dispatch = std::get_if<Package::Dispatch>(&command);
    if (!dispatch) continue;
    for (const Package::Variant& variant : dispatch->variants) {
      if (variant.dynamic_shared_bytes > kMostSharedBytes) return true;
    }
  }
  return false;
}

std::optional<Refuted> Search(launch::Inquiry& inquiry, launch::Host& host,
                              mlir::func::FuncOp source,
                              const Package::Function& plan,
                              mlir::ModuleOp kernels, absl::Time deadline) {
  std::vector<PlanLead> tried;
  for (int attempt = 0; attempt < launch::kLeads; ++attempt) {
    const std::optional<PlanLead> lead = FindLead(
        inquiry, host, static_cast<int>(plan.arguments.size()), attempt);
    if (!lead || llvm::is_contained(tried, *lead)) continue;
    tried.push_back(*lead);
    if (std::optional<Refuted> refuted = RefutePlan(
            source, plan, kernels, *lead, inquiry.doubt()->op, deadline)) {
      return refuted;
    }
  }
  return std::nullopt;
}

}  // namespace

Verdict CheckPlan(mlir::func::FuncOp source, const Package::Function& plan,
                  mlir::ModuleOp kernels, const Allowances& allowed,
                  absl::Time deadline) {
  if (HasTooMuchSharedMemory(plan)) {
    return Unknown{"its plan has a launch with over 1 MiB of shared memory",
                   SiteOf(source)};
  }
  launch::Inquiry inquiry(deadline);
  const mlir::SymbolTable symbols(kernels);
  launch::PlanProof proof(inquiry, source, plan, symbols);
  const bool holds = proof.Run();
  if (inquiry.graph().overflowed()) {
    return Unknown{"a coefficient does not fit 64 bits", SiteOf(source)};
  }
  if (!holds) {
    const launch::Doubt& doubt = *inquiry.doubt();
    if (proof.fits_source()) {
      if (std::optional<Refuted> refuted =
              Search(inquiry, proof.host(), source, plan, kernels, deadline)) {
        return *std::move(refuted);
      }
    }
    return Unknown{inquiry.solver().OutOfTime() ? "time ran out" : doubt.reason,
                   SiteOf(doubt.op)};
  }
  if (inquiry.used().Without(allowed).Any()) {
    return Unknown{
        absl::StrCat("it is proved with --allow=",
                     absl::StrJoin((inquiry.used() | allowed).Names(), ",")),
        SiteOf(source)};
  }
  return Proved{proof.Assumptions(), inquiry.used()};
}

}  // namespace tileproof
