#include "verify/verdict.h"

#include <string>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"

namespace tileproof {

Site SiteOf(const Verdict& verdict) {
  if (const auto* refuted = std::get_if<Refuted>(&verdict))
    return refuted->site;
  const auto* unknown = std::get_if<Unknown>(&verdict);
  return unknown != nullptr ? unknown->site : Site();
}

Verdict Overall(const std::vector<FunctionVerdict>& verdicts) {
  if (verdicts.empty()) return Unknown{"there is no public function", {}};
  const Unknown* unknown = nullptr;
  Proved all;
  for (const auto& [function, verdict, time] : verdicts) {
    if (std::holds_alternative<Refuted>(verdict)) return verdict;
    if (const auto* proved = std::get_if<Proved>(&verdict)) {
      all.used = all.used | proved->used;
      for (const std::string& assumption : proved->assumptions) {
        if (!absl::c_linear_search(all.assumptions, assumption)) {
          all.assumptions.push_back(assumption);
        }
      }
    } else if (unknown == nullptr) {
      unknown = &std::get<Unknown>(verdict);
    }
  }
  if (unknown != nullptr) return *unknown;
  return all;
}

}  // namespace tileproof
