#include "verify/rewrites/rewrites.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "verify/rewrites/checkers.h"
#include "verify/site.h"

namespace tileproof::prover {
namespace {

struct Obligations {
  std::string_view pass;
  std::array<Objection (*)(Proof&), 2> checkers = {};
};

// The kernel's validator always proves those of tp-refine-buffer-ops.
constexpr Obligations kObligations[] = {
    {"tp-guard-gathers"},
    {"tp-inline-calls"},
    {"tp-decompose"},
    {"tp-fuse-transposes"},
    {"tp-squeeze-unit-batch", {AddsNoCopy, IterationsCorrespond}},
    {"tp-fold-unit-kernel-loops", {IterationsCorrespond}},
    {"tp-collapse-to-matmul", {IterationsCorrespond}},
    {"tp-split-reduction"},
    {"tp-fuse-elementwise"},
    {"tp-distribute", {AllWorkIsInGrids, GridsAreAsConfigured}},
    {"tp-tile-inner-levels", {GridsAreKept}},
    {"tp-remove-single-iteration-loops", {GridsAreKept}},
    {"tp-outline-dispatches", {GridsAreKept}},
    {"tp-refine-buffer-ops"},
};

const Obligations* Find(std::string_view pass) {
  const Obligations* found = absl::c_find_if(
      kObligations,
      [&](const Obligations& known) { return known.pass == pass; });
  return found == std::end(kObligations) ? nullptr : found;
}

}  // namespace

absl::Status CheckRewriteName(std::string_view pass) {
  if (pass.empty() || Find(pass)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "'", pass, "' is not a rewrite; they are ",
      absl::StrJoin(kObligations, ", ",
                    [](std::string* out, const Obligations& known) {
                      out->append(known.pass);
                    })));
}

std::optional<Verdict> CheckRewrite(std::string_view pass, Proof& proof) {
  if (pass.empty()) return std::nullopt;
  for (const auto checker : Find(pass)->checkers) {
    if (checker == nullptr) continue;
    Objection objection = checker(proof);
    if (proof.source().execution.facts->graph().overflowed()) {
      return Unknown{
          "the rewrite's obligations have numbers that are too large",
          SiteOf(proof.target().function)};
    }
    if (objection) return objection;
  }
  return std::nullopt;
}

}  // namespace tileproof::prover
