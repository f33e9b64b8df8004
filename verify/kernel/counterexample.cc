#include "verify/kernel/counterexample.h"

#include <array>
#include <deque>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/replay/kernel/workgroup.h"
#include "verify/site.h"

namespace tileproof::tpk {
namespace {

using ::mlir::func::FuncOp;
using replay::Scalar;

constexpr int kTries = 256;
constexpr int64_t kWorkOfARun = 20'000'000;
constexpr int64_t kWorkOfTheSearch = 200'000'000;

struct Launch {
  // For each argument: a scalar's value, or a buffer's number of elements.
  std::vector<int64_t> arguments;
  std::array<int64_t, 3> workgroup = {};
};

// One workgroup, on buffers of small integers that are the same on every run.
struct Execution {
  Execution(FuncOp kernel, const Launch& launch, int64_t work,
            bool checks_facts)
      : machine({.bounds_errors = true, .max_work = work}) {
    replay::KernelLaunch call = {.kernel = kernel,
                                 .arguments = {},
                                 .is_strict = false,
                                 .checks_facts = checks_facts};
    for (auto [i, type, value] :
         llvm::enumerate(kernel.getArgumentTypes(), launch.arguments)) {
      const replay::ElementType element = *replay::ElementType::Of(type);
      const auto number = [element](int64_t n) {
        return element.is_float() ? Scalar::Real(element.Round(n))
                                  : Scalar::Integer(element.Wrap(n));
      };
      // Never zero, which a masked load often gives.
      buffers.push_back(
          {value, [number, i](int64_t address) {
             return number(1 + (address * address + 5 * address + 7 * i) % 31);
           }});
      call.arguments.push_back(
          llvm::isa<mlir::MemRefType>(type)
              ? replay::KernelArgument{Scalar::Integer(0), &buffers.back()}
              : replay::KernelArgument{number(value)});
    }
    replay::WorkgroupRunner(machine, call).Run(launch.workgroup);
  }

  replay::Machine machine;
  std::deque<replay::GlobalBuffer> buffers;  // By argument.
};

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
  for (int64_t& id : launch.workgroup) id = attempt < 16 ? 0 : random() % 3;
  return launch;
}

std::optional<std::string> FindDifference(FuncOp kernel,
                                          const Execution& source,
                                          const Execution& target) {
  for (auto [argument, type, before, after] : llvm::enumerate(
           kernel.getArgumentTypes(), source.buffers, target.buffers)) {
    std::set<int64_t> touched;
    for (const replay::GlobalBuffer* buffer : {&before, &after}) {
      for (const auto& cell : buffer->cells) touched.insert(cell.first);
    }
    const replay::ElementType element = *replay::ElementType::Of(type);
    for (int64_t address : touched) {
      const Scalar expected = before.At(address);
      const Scalar actual = after.At(address);
      if (!DiffersBeyondRounding(element, expected, actual)) continue;
      return absl::StrFormat(
          "leaves %s in %%arg%d[%d], where the source leaves %s",
          actual.poison() ? "an arbitrary value" : element.Print(actual),
          argument, address, element.Print(expected));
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
  const Execution expected(source, launch, budget, false);
  budget -= expected.machine.work();
  if (expected.machine.stopped()) return std::nullopt;
  for (auto [i, type] : llvm::enumerate(source.getArgumentTypes())) {
    auto buffer = llvm::dyn_cast<mlir::MemRefType>(type);
    if (!buffer || buffer.hasStaticShape()) continue;
    launch.arguments[i] = expected.buffers[i].reached;
  }
  const Execution actual(target, launch, budget, true);
  budget -= actual.machine.work();
  if (const std::optional<replay::Stop>& stop = actual.machine.stop()) {
    if (!stop->is_fault()) return std::nullopt;
    return Report(source, launch, {stop->op, "it " + stop->what});
  }
  const std::optional<std::string> difference =
      FindDifference(source, expected, actual);
  if (!difference) return std::nullopt;
  return Report(
      source, launch,
      {gap.op, absl::StrCat("the kernel ", *difference, ": ", gap.what)});
}

}  // namespace

std::optional<Refuted> FindCounterexample(FuncOp source, FuncOp target,
                                          const Gap& gap, absl::Time deadline) {
  const auto has_values = [](mlir::Type type) {
    return replay::ElementType::Of(type).has_value();
  };
  if (!llvm::all_of(source.getArgumentTypes(), has_values)) return std::nullopt;
  std::optional<Refuted> refuted;
  replay::RunOnDeepStack([&] {
    std::mt19937 random;
    int64_t spent = 0;
    for (int attempt = 0; !refuted && attempt < kTries &&
                          spent < kWorkOfTheSearch && absl::Now() < deadline;
         ++attempt) {
      int64_t budget = kWorkOfARun;
      refuted = Try(source, target, Draw(source, attempt, random), gap, budget);
      spent += kWorkOfARun - budget;
    }
  });
  return refuted;
}

}  // namespace tileproof::tpk
