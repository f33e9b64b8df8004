#include "tools/report/junit.h"

#include <map>

#include "absl/strings/str_format.h"
#include "tools/report/markup.h"

namespace tileproof {
namespace {

std::string_view ElementFor(std::string_view outcome) {
  if (outcome == "refuted") return "failure";
  if (outcome == "unknown") return "error";
  return outcome == "not shown" ? "skipped" : "system-out";
}

std::string Outcome(const Entry& entry) {
  const std::string_view element = ElementFor(entry.outcome);
  const std::string text =
      EscapeMarkup(entry.details.empty() ? entry.outcome : entry.details);
  const std::string message =
      element == "system-out"
          ? ""
          : absl::StrFormat(" message=\"%s\"", text.substr(0, text.find('\n')));
  return absl::StrFormat("<%s%s>%s</%s>", element, message, text, element);
}

}  // namespace

std::string FormatJunit(std::string_view title,
                        const std::vector<Entry>& entries) {
  const std::string suite = EscapeMarkup(title);
  std::map<std::string_view, int> counts;
  absl::Duration time;
  std::string cases;
  for (const Entry& entry : entries) {
    ++counts[ElementFor(entry.outcome)];
    time += entry.time;
    absl::StrAppendFormat(&cases,
                          R"(    <testcase classname="%s" name="%s" time="%.3f">
      %s
    </testcase>
)",
                          suite, EscapeMarkup(entry.name),
                          absl::ToDoubleSeconds(entry.time), Outcome(entry));
  }
  return absl::StrFormat(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="%s" tests="%d" failures="%d" errors="%d" skipped="%d" time="%.3f">
%s  </testsuite>
</testsuites>
)",
                         suite, entries.size(), counts["failure"],
                         counts["error"], counts["skipped"],
                         absl::ToDoubleSeconds(time), cases);
}

}  // namespace tileproof
