#include "trace/trace_step.h"

#include <variant>

namespace tileproof {

const TraceStep* FirstWrong(const std::vector<TraceStep>& steps) {
  for (const TraceStep& step : steps) {
    if (std::holds_alternative<Refuted>(step.verdict)) return &step;
  }
  return nullptr;
}

Verdict Overall(const std::vector<TraceStep>& steps) {
  std::vector<FunctionVerdict> verdicts;
  for (const TraceStep& step : steps) {
    if (step.kind == TraceStep::Kind::kNotShown) continue;
    const bool has_verdict = step.kind == TraceStep::Kind::kChecked ||
                             std::holds_alternative<Proved>(step.verdict);
    verdicts.push_back({step.pass, has_verdict ? step.verdict : Proved{}});
  }
  if (verdicts.empty())
    return Unknown{"no pass has both its input and its result in the log", {}};
  return Overall(verdicts);
}

}  // namespace tileproof
