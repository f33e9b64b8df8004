#include "verify/prepared_pair.h"

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "ir/iree/dialects.h"
#include "ir/iree/flatten.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/iree/open.h"
#include "verify/site.h"

namespace tileproof {

PreparedPair::PreparedPair(mlir::ModuleOp source, mlir::ModuleOp target,
                           bool assume_same_elided)
    : source_(source),
      target_(target),
      assume_same_elided_(assume_same_elided),
      uses_iree_(iree::UsesIree(source) || iree::UsesIree(target)),
      missing_(FindMissingData(source, target)) {
  if (!uses_iree_ && !missing_.elided) return;
  source_copy_ = source_ = source.clone();
  target_copy_ = target_ = target.clone();
  for (mlir::ModuleOp module : {source_, target_}) {
    if (const auto moved = iree::Flatten(module); !moved.ok()) {
      obstacle_ = {std::string(moved.status().message()), SiteOf(module)};
    }
  }
  if (missing_.elided)
    NameElidedConstants(source_, target_, assume_same_elided);
  if (!uses_iree_ || obstacle_) return;
  iree::InlineDispatches(source_);
  iree::InlineDispatches(target_);
}

Verdict PreparedPair::Judge(mlir::Operation* source, mlir::Operation* target,
                            absl::FunctionRef<Verdict()> check) const {
  if (obstacle_) return *obstacle_;
  std::vector<std::string> assumed;
  auto before = llvm::dyn_cast_if_present<mlir::func::FuncOp>(source);
  auto after = llvm::dyn_cast_if_present<mlir::func::FuncOp>(target);
  if (uses_iree_ && before && after) {
    auto opened = iree::Open(before, after);
    if (auto* unknown = std::get_if<Unknown>(&opened)) return *unknown;
    assumed = std::get<1>(std::move(opened));
  }
  if (missing_.named) {
    assumed.emplace_back("resources of one name hold the same data");
  }
  if (missing_.elided && assume_same_elided_) {
    assumed.emplace_back(
        "elided constants of one type are the same, in order of first use");
  }
  Verdict verdict = check();
  if (auto* proved = std::get_if<Proved>(&verdict)) {
    llvm::append_range(proved->assumptions, assumed);
  }
  if (auto* unknown = std::get_if<Unknown>(&verdict);
      unknown && missing_.elided && !assume_same_elided_) {
    unknown->reason +=
        "; elided constants are taken to differ, unless --assume-same-elided "
        "is given";
  }
  return verdict;
}

}  // namespace tileproof
