#include "tools/report/trace_text.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/report/verdict_text.h"

namespace tileproof {
namespace {

using Kind = TraceStep::Kind;

std::string Title(const TraceStep& step, std::string_view function) {
  return Printable(
      absl::StrCat(step.pass, function.empty() ? "" : " on @", function));
}

std::string Table(const std::vector<TraceStep>& steps, Palette paint) {
  int width = 0;
  for (const TraceStep& step : steps) {
    if (step.kind == Kind::kUnchanged) continue;
    width = std::max<int>(width, Title(step, step.scope).size());
  }
  std::string table;
  for (const TraceStep& step : steps) {
    if (step.kind == Kind::kUnchanged) continue;
    absl::StrAppendFormat(
        &table, "%s  %-*s  %s:%d", paint(absl::StrFormat("%-9s", NameOf(step))),
        width, Title(step, step.scope), Printable(step.file), step.line);
    const auto* proved = std::get_if<Proved>(&step.verdict);
    if (proved != nullptr && proved->used.Any()) {
      absl::StrAppend(&table, "  with ",
                      absl::StrJoin(proved->used.Names(), ", "));
    }
    table += "\n";
  }
  return table;
}

std::string Objections(const std::vector<TraceStep>& steps, Palette paint,
                       const InputTexts& texts) {
  std::string text;
  for (const TraceStep& step : steps) {
    if (step.kind != Kind::kChecked) continue;
    if (step.functions.empty())
      text += FormatUnquoted(Title(step, step.scope), step.verdict, paint);
    for (const auto& [function, verdict, time] : step.functions) {
      if (!std::holds_alternative<Proved>(verdict))
        text += FormatVerdict(Title(step, function), verdict, paint, texts);
    }
  }
  return text.empty() ? "" : "\n" + text;
}

std::string Conclusion(const std::vector<TraceStep>& steps, Palette paint) {
  const TraceStep* wrong = FirstWrong(steps);
  if (wrong == nullptr) {
    const Verdict all = Overall(steps);
    if (std::holds_alternative<Proved>(all))
      return FormatVerdict("every step shown", all, paint);
    const bool any_shown = std::ranges::any_of(
        steps,
        [](const TraceStep& step) { return step.kind != Kind::kNotShown; });
    return any_shown ? "no pass was found wrong, but not all are proved\n"
                     : FormatVerdict("the trace", all, paint);
  }
  const bool doubt =
      std::any_of(steps.data(), wrong, [](const TraceStep& step) {
        return step.kind == Kind::kChecked &&
               std::holds_alternative<Unknown>(step.verdict);
      });
  return absl::StrCat(
      "first wrong pass: ", Title(*wrong, wrong->scope), ", at ",
      Printable(wrong->file), ":", wrong->line,
      doubt ? " (an unknown step before it may be wrong too)" : "", "\n");
}

}  // namespace

std::string FormatTrace(const std::vector<TraceStep>& steps, Palette paint,
                        const InputTexts& texts) {
  std::map<std::string_view, int> counts;
  for (const TraceStep& step : steps) ++counts[NameOf(step)];
  std::vector<std::string> tally;
  for (std::string_view name :
       {"proved", "refuted", "unknown", "unchanged", "not shown"}) {
    if (counts[name] > 0)
      tally.push_back(absl::StrCat(counts[name], " ", name));
  }
  return absl::StrCat(Table(steps, paint), Objections(steps, paint, texts),
                      "\nsteps: ", absl::StrJoin(tally, ", "), "\n",
                      Conclusion(steps, paint));
}

}  // namespace tileproof
