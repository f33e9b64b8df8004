#include "verify/kernel/counterexample.h"

#include <cmath>
#include <limits>
#include <random>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/kernel/execute.h"
#include "verify/site.h"

namespace tileproof::tpk {
namespace {

using ::mlir::func::FuncOp;

constexpr int kTries = 256;
constexpr int64_t kWorkOfARun = 20'000'000;
constexpr int64_t kWorkOfTheSearch = 200'000'000;

// A dynamic buffer is as large as can be. The first tries grow the scalars from
// 2 to 256, with all workgroup ids zero.
Launch Draw(FuncOp kernel, int attempt, std::mt19937& random) {
  Launch launch;
  const int64_t most = 2 << attempt % 8;
  for (mlir::Value argument : kernel.getArguments()) {
    if (auto buffer = llvm::dyn_cast<mlir::MemRefType>(argument.getType())) {
      launch.arguments.push_back(buffer.hasStaticShape()
                                     ? buffer.getNumElements()
                                     : std::numeric_limits<int32_t>::max());
    } else if (argument.getType().isInteger(1)) {
      launch.arguments.push_back(random() % 2);
    } else {
      const int64_t factor = AssumedMultiple(argument);
      launch.arguments.push_back(llvm::alignTo(random() % (most + 1), factor));
    }
  }
  for (int32_t& id : launch.workgroup) id = attempt < 16 ? 0 : random() % 3;
  return launch;
}

std::optional<std::string> FindDifference(const Execution& source,
                                          const Execution& target) {
  for (size_t argument = 0; argument < source.buffers.size(); ++argument) {
    for (const Execution* writer : {&source, &target}) {
      for (const auto& written : writer->buffers[argument].written) {
        const double expected = source.At(argument, written.first);
        const double actual = target.At(argument, written.first);
        if (std::isnan(expected) || actual == expected) continue;
        return absl::StrFormat(
            "leaves %s in %%arg%d[%d], where the source leaves %.9g",
            std::isnan(actual) ? "an arbitrary value"
                               : absl::StrFormat("%.9g", actual),
            argument, written.first, expected);
      }
    }
  }
  return std::nullopt;
}

Refuted Report(FuncOp kernel, const Launch& launch, const Gap& fault) {
  Refuted refuted;
  for (auto [type, value] :
       llvm::zip_equal(kernel.getArgumentTypes(), launch.arguments)) {
    const std::string name =
        mlir::debugString(mlir::getElementTypeOrSelf(type));
    refuted.arguments.push_back(llvm::isa<mlir::MemRefType>(type)
                                    ? absl::StrCat(value, "x", name)
                                    : absl::StrCat(name, " = ", value));
  }
  refuted.site = SiteOf(fault.op);
  refuted.witness = BrokenObligation{
      absl::StrCat("in workgroup (", absl::StrJoin(launch.workgroup, ", "),
                   "), ", fault.what)};
  return refuted;
}

std::optional<Refuted> Try(FuncOp source, FuncOp target, Launch launch,
                           const Gap& gap, int64_t& budget) {
  const Execution expected = Execute(source, launch, budget);
  if (expected.gave_up || expected.undefined) return std::nullopt;
  for (auto [i, type] : llvm::enumerate(source.getArgumentTypes())) {
    auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
    if (!buffer || buffer.hasStaticShape()) continue;
    launch.arguments[i] = expected.buffers[i].reached;
  }
  const Execution actual = Execute(target, launch, budget);
  auto report = [&](const Gap& fault) {
    return Report(source, launch, {fault.op, "it " + fault.what});
  };
  if (actual.false_fact) return report(*actual.false_fact);
  if (actual.undefined) return report(*actual.undefined);
  if (actual.gave_up) return std::nullopt;
  const std::optional<std::string> difference =
      FindDifference(expected, actual);
  if (!difference) return std::nullopt;
  return Report(
      source, launch,
      {gap.op, absl::StrCat("the kernel ", *difference, ": ", gap.what)});
}

}  // namespace

std::optional<Refuted> FindCounterexample(FuncOp source, FuncOp target,
                                          const Gap& gap, absl::Time deadline) {
  std::mt19937 random;
  int64_t spent = 0;
  for (int attempt = 0;
       attempt < kTries && spent < kWorkOfTheSearch && absl::Now() < deadline;
       ++attempt) {
    int64_t budget = kWorkOfARun;
    std::optional<Refuted> refuted =
        Try(source, target, Draw(source, attempt, random), gap, budget);
    if (refuted) return refuted;
    spent += kWorkOfARun - budget;
  }
  return std::nullopt;
}

}  // namespace tileproof::tpk
