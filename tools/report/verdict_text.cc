#include "tools/report/verdict_text.h"

#include <optional>
#include <variant>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace tileproof {
namespace {

constexpr size_t kQuoteWidth = 100;

// A witness as the end of the headline, and lines of detail.
struct Description {
  std::string summary;
  std::string details;
};

template <typename Item>
std::string List(const std::vector<Item>& items) {
  return absl::StrCat("[", absl::StrJoin(items, ", "), "]");
}

std::string Place(const Site& site) {
  if (site.line == 0) return "";
  return absl::StrCat(Printable(site.file), ":", site.line, ":", site.column,
                      ": ");
}

std::string AtOp(const Site& site) {
  return site.op.empty() ? "" : absl::StrCat(" at '", Printable(site.op), "'");
}

std::string Quote(const Site& site, const InputTexts& texts) {
  const std::optional<std::string> whole = texts.LineAt(site);
  if (!whole) return "";
  std::string line = Printable(absl::StripAsciiWhitespace(*whole));
  if (line.size() > kQuoteWidth) line.replace(kQuoteWidth, line.npos, " ...");
  return absl::StrFormat("%5d | %s\n", site.line, line);
}

std::string InIteration(const std::vector<int64_t>& iteration) {
  return iteration.empty() ? "" : " in iteration " + List(iteration);
}

std::string Line(std::string_view side, const ElementValue& element) {
  std::string line = absl::StrCat("  ", side, ": ", element.value);
  std::string_view separator = ", from ";
  for (const InputElement& read : element.reads) {
    absl::StrAppend(&line, separator, "%arg", read.argument, List(read.index),
                    " = ", read.value);
    separator = ", ";
  }
  return line + "\n";
}

std::string Line(const Access& access) {
  return absl::StrCat("  ", Place(access.site), "'", access.site.op, "' ",
                      access.writes ? "writes" : "reads", " it",
                      InIteration(access.iteration), "\n");
}

std::string Line(std::string_view side, int argument, const IndexedRead& read,
                 const IndexedRead& other) {
  const std::string name = absl::StrCat("%arg", argument);
  return absl::StrCat("    ", side, " reads ", name, List(read.expressions),
                      read.conditions.empty() ? "" : " for ",
                      absl::StrJoin(read.conditions, ", "),
                      read.index ? "; here " : "; here never ", name,
                      List(read.index ? *read.index : *other.index), "\n");
}

Description Describe(const WrongElement& wrong) {
  std::string details =
      Line("source", wrong.source) + Line("target", wrong.target);
  if (wrong.mismatch) {
    const auto& [argument, source, target, names] = *wrong.mismatch;
    absl::StrAppend(&details, "  for ", NameOf(wrong.output),
                    names.empty() ? "" : " at " + List(names), ":\n",
                    Line("source", argument, source, target),
                    Line("target", argument, target, source));
  }
  return {absl::StrCat(NameOf(wrong.output), " differs at ", List(wrong.index)),
          details};
}

Description Describe(const WrongShape& wrong) {
  return {absl::StrCat(NameOf(wrong.output), " has the wrong sizes"),
          absl::StrCat("  source: ", List(wrong.source),
                       "\n  target: ", List(wrong.target), "\n")};
}

Description Describe(const UndefinedOperation& undefined) {
  return {absl::StrCat("undefined behaviour", InIteration(undefined.iteration),
                       ": ", undefined.what),
          ""};
}

Description Describe(const Race& race) {
  return {absl::StrCat("two iterations race on element ", List(race.index)),
          Line(race.first) + Line(race.second)};
}

Description Describe(const BrokenObligation& broken) {
  return {broken.what, ""};
}

std::string Format(std::string_view subject, const Proved& proved,
                   Palette paint) {
  std::string text = absl::StrCat(subject, " is ", paint("proved"), "\n");
  for (const std::string& assumption : proved.assumptions) {
    absl::StrAppend(&text, "  assumed: ", Printable(assumption), "\n");
  }
  if (proved.used.Any()) {
    absl::StrAppend(&text, "  allowances used: ",
                    absl::StrJoin(proved.used.Names(), ", "), "\n");
  }
  return text;
}

std::string Format(std::string_view subject, const Refuted& refuted,
                   Palette paint) {
  const auto [summary, details] = std::visit(
      [](const auto& witness) { return Describe(witness); }, refuted.witness);
  std::string text = absl::StrCat(Place(refuted.site), paint("error:"), " ",
                                  subject, " is refuted", AtOp(refuted.site),
                                  ": ", Printable(summary), "\n");
  for (size_t i = 0; i < refuted.arguments.size(); ++i) {
    absl::StrAppend(&text, i == 0 ? "  arguments: " : ", ", "%arg", i, ": ",
                    refuted.arguments[i],
                    i + 1 == refuted.arguments.size() ? "\n" : "");
  }
  text += details;
  if (refuted.missing) {
    absl::StrAppend(&text, "  note: it is proved with --allow=",
                    absl::StrJoin(refuted.missing->Names(), ","), "\n");
  }
  return text;
}

std::string Format(std::string_view subject, const Unknown& unknown,
                   Palette paint) {
  return absl::StrCat(Place(unknown.site), paint("warning:"), " ", subject,
                      " is unknown", AtOp(unknown.site), ": ",
                      Printable(unknown.reason), "\n");
}

}  // namespace

std::string NameOf(const Output& output) {
  return absl::StrCat(output.kind == Output::Kind::kResult ? "result " : "%arg",
                      output.number);
}

std::string_view NameOf(const Verdict& verdict) {
  if (std::holds_alternative<Proved>(verdict)) return "proved";
  return std::holds_alternative<Refuted>(verdict) ? "refuted" : "unknown";
}

std::string_view NameOf(const Step& step) {
  if (step.verdict) return NameOf(*step.verdict);
  return step.changed ? "not proved" : "unchanged";
}

std::string_view NameOf(const TraceStep& step) {
  if (step.kind == TraceStep::Kind::kChecked) return NameOf(step.verdict);
  return step.kind == TraceStep::Kind::kUnchanged ? "unchanged" : "not shown";
}

std::string FormatVerdict(std::string_view subject, const Verdict& verdict,
                          Palette paint, const InputTexts& texts) {
  std::string text = FormatUnquoted(subject, verdict, paint);
  return text.insert(text.find('\n') + 1, Quote(SiteOf(verdict), texts));
}

std::string FormatUnquoted(std::string_view subject, const Verdict& verdict,
                           Palette paint) {
  return std::visit(
      [&](const auto& kind) { return Format(Printable(subject), kind, paint); },
      verdict);
}

}  // namespace tileproof
