#include "trace/trace.h"

#include <mutex>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "ir/input/limits.h"
#include "ir/input/load.h"
#include "llvm/Support/ThreadPool.h"
#include "support/status_macros.h"
#include "trace/plan.h"

namespace tileproof {
namespace {

absl::Status CheckStep(PlannedStep& planned, const Rewritten& rewritten,
                       CheckOptions options) {
  TraceStep& step = planned.step;
  if (options.queries != nullptr) options.queries = &planned.queries;
  TP_ASSIGN_OR_RETURN(step.functions,
                      Check(*rewritten.source, *rewritten.target, options));
  for (auto& [function, verdict, time] : step.functions) {
    const auto* refuted = std::get_if<Refuted>(&verdict);
    if (refuted == nullptr || !rewritten.has_unread_callers) continue;
    verdict = Unknown{
        "it is right only for some arguments, and its host cannot be read",
        refuted->site};
  }
  if (rewritten.rest) step.functions.push_back({"", *rewritten.rest});
  step.verdict = Overall(step.functions);
  return absl::OkStatus();
}

void HandOver(const PlannedStep& planned, const TraceOptions& options) {
  const auto& [step, checked, queries] = planned;
  for (const std::string& query : queries) {
    options.check.queries->push_back(absl::StrCat(
        "; ", absl::CEscape(step.pass), ", at line ", step.line, "\n", query));
  }
  if (!options.inspect) return;
  options.inspect(step, checked ? *checked->source : nullptr,
                  checked ? *checked->target : nullptr);
}

// Each check has its own copy of the IR, so threads share only the context.
absl::Status CheckSteps(std::vector<PlannedStep>& plan,
                        const TraceOptions& options) {
  const int total = llvm::count_if(plan, [](const PlannedStep& planned) {
    return planned.to_check.has_value();
  });
  int done = 0;
  options.progress(done, total);
  absl::Status status;
  std::mutex mutex;
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(options.threads));
  for (PlannedStep& planned : plan) {
    if (!planned.to_check) continue;
    pool.async([&] {
      const absl::Status checked =
          CheckStep(planned, *planned.to_check, options.check);
      if (!options.inspect) planned.to_check.reset();
      const std::scoped_lock lock(mutex);
      status.Update(checked);
      options.progress(++done, total);
    });
  }
  pool.wait();
  return status;
}

}  // namespace

absl::StatusOr<std::vector<TraceStep>> Trace(const std::vector<Dump>& dumps,
                                             const TraceOptions& options) {
  for (const Dump& dump : dumps) {
    TP_RETURN_IF_ERROR(CheckTextLimits(dump.text, dump.file, dump.line + 1));
  }
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(
      std::vector<PlannedStep> plan,
      PlanSteps(dumps, options.function, options.check.deadline, *context));
  // Threads may make types and attributes in a context, but not load dialects.
  context->loadAllAvailableDialects();
  context->enableMultithreading();
  TP_RETURN_IF_ERROR(CheckSteps(plan, options));
  std::vector<TraceStep> steps;
  steps.reserve(plan.size());
  for (PlannedStep& planned : plan) {
    HandOver(planned, options);
    steps.push_back(std::move(planned.step));
  }
  return steps;
}

}  // namespace tileproof
