// What the launcher must check before a call, or before it picks a kernel.

#ifndef TILEPROOF_CODEGEN_PLAN_CONDITIONS_H_
#define TILEPROOF_CODEGEN_PLAN_CONDITIONS_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "codegen/plan/formula.h"
#include "runtime/package.h"

namespace tileproof {

struct Condition {
  Formula test;
  std::string reason;
};

class Conditions {
 public:
  // Leaves out what is always true, or is already there.
  void Require(const Formula& test, std::string reason) {
    if (test != 1 && !Has(test)) list_.push_back({test, std::move(reason)});
  }

  const std::vector<Condition>& list() const { return list_; }
  bool IsKnownImpossible() const { return Has(0); }

  std::vector<Package::Condition> ToPackage() const {
    std::vector<Package::Condition> packaged;
    packaged.reserve(list_.size());
    for (const auto& [test, reason] : list_) {
      packaged.push_back({test.ToLaunchExpr(), reason});
    }
    return packaged;
  }

 private:
  bool Has(const Formula& test) const {
    return absl::c_any_of(list_,
                          [&](auto& entry) { return entry.test == test; });
  }

  std::vector<Condition> list_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_CONDITIONS_H_
