#include "tools/report/html.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/report/listings.h"
#include "tools/report/markup.h"
#include "tools/report/tile_picture.h"

namespace tileproof {
namespace {

constexpr char kStyle[] = {
#embed "tools/report/report.css" suffix(, 0)
};

// Past this much of the page, only the first refutation gets its listings.
constexpr size_t kMostBytes = 4 << 20;

std::string Body(const Entry& entry, bool has_room) {
  std::string body;
  if (!entry.details.empty()) {
    absl::StrAppend(&body, "<pre class=\"details\">",
                    EscapeMarkup(entry.details), "</pre>\n");
  }
  if (entry.map) body += FormatPicture(*entry.map);
  if (!entry.before || !entry.after) return body;
  if (!has_room)
    return body + "<p>Its IR is left out, to keep the page small.</p>";
  return body + FormatListings(*entry.before, *entry.after);
}

std::string Row(const Entry& entry, int64_t number, bool is_first_wrong,
                bool has_room) {
  const std::string heading = absl::StrFormat(
      R"(<span class="verdict %s">%s</span><span>%s</span><span class="time">%s</span>)",
      entry.outcome, entry.outcome, EscapeMarkup(entry.name),
      entry.time == absl::ZeroDuration()
          ? ""
          : absl::StrFormat("%.1f ms", absl::ToDoubleMilliseconds(entry.time)));
  const std::string body = Body(entry, has_room || is_first_wrong);
  if (body.empty())
    return absl::StrCat("<div class=\"row\">", heading, "</div>\n");
  return absl::StrFormat(
      "<details id=\"row%d\"%s><summary "
      "class=\"row\">%s</summary>\n%s</details>\n",
      number, is_first_wrong ? " open" : "", heading, body);
}

std::string Headline(const std::vector<Entry>& entries) {
  for (std::string_view outcome : {"refuted", "unknown"}) {
    const auto first = std::ranges::find(entries, outcome, &Entry::outcome);
    if (first == entries.end()) continue;
    return absl::StrFormat(
        R"(<span class="%1$s">%1$s</span>: <a href="#row%2$d">%3$s</a>)",
        outcome, first - entries.begin(), EscapeMarkup(first->name));
  }
  const bool any_shown = std::ranges::any_of(
      entries, [](const Entry& entry) { return entry.outcome != "not shown"; });
  return any_shown ? R"(<span class="proved">proved</span>)"
                   : R"(<span class="unknown">unknown</span>)";
}

}  // namespace

std::string FormatHtml(std::string_view title,
                       const std::vector<Entry>& entries) {
  const auto wrong = std::ranges::find(entries, "refuted", &Entry::outcome);
  std::map<std::string_view, int> counts;
  std::string rows;
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    ++counts[entry->outcome];
    rows += Row(*entry, entry - entries.begin(), entry == wrong,
                rows.size() < kMostBytes);
  }
  const std::string summary =
      absl::StrJoin(counts, ", ", [](std::string* out, const auto& count) {
        absl::StrAppend(out, count.second, " ", count.first);
      });
  return absl::StrFormat(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1$s</title>
<style>
%2$s</style></head>
<body><h1>%5$s</h1>
<p><code>%1$s</code><br>%3$s</p>
%4$s</body></html>
)",
                         EscapeMarkup(title), kStyle, summary, rows,
                         Headline(entries));
}

}  // namespace tileproof
