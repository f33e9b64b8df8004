#include "tools/report/html.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tools/report/markup.h"
#include "tools/report/tile_picture.h"

namespace tileproof {
namespace {

constexpr char kStyle[] = {
#embed "tools/report/report.css" suffix(, 0)
};

constexpr int kMostLines = 1000;
constexpr size_t kMostColumns = 1000;
// Past this much of the page, only the first refutation gets its listings.
constexpr size_t kMostBytes = 4 << 20;

std::string Line(int number, std::string_view text, bool faulty) {
  text = absl::StripTrailingAsciiWhitespace(text);
  return absl::StrFormat("<span%s><b>%d</b>%s%s</span>",
                         faulty ? " class=\"faulty\"" : "", number,
                         EscapeMarkup(text.substr(0, kMostColumns)),
                         text.size() > kMostColumns ? " ..." : "");
}

std::string Pane(std::string_view title, const Listing& listing) {
  const int first =
      std::max({listing.first_line, listing.function_line - kMostLines / 10,
                listing.faulty_line - kMostLines / 2});
  std::string lines;
  int number = listing.first_line;
  bool cut = first > number;
  for (std::string_view text :
       absl::StrSplit(absl::StripTrailingAsciiWhitespace(listing.text), '\n')) {
    if (number == first + kMostLines) {
      cut = true;
      break;
    }
    if (number >= first)
      lines += Line(number, text, number == listing.faulty_line);
    ++number;
  }
  return absl::StrFormat("<div><h3>%s: %s%s</h3><pre>%s</pre></div>\n", title,
                         EscapeMarkup(listing.file), cut ? " (in part)" : "",
                         lines);
}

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
  return absl::StrCat(body, "<div class=\"sides\">",
                      Pane("Before", *entry.before),
                      Pane("After", *entry.after), "</div>\n");
}

std::string Row(const Entry& entry, bool is_first_wrong, bool has_room) {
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
      "<details%s><summary class=\"row\">%s</summary>\n%s</details>\n",
      is_first_wrong ? " id=\"wrong\" open" : "", heading, body);
}

}  // namespace

std::string FormatHtml(std::string_view title,
                       const std::vector<Entry>& entries) {
  const auto wrong = std::ranges::find(entries, "refuted", &Entry::outcome);
  std::map<std::string_view, int> counts;
  std::string rows;
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    ++counts[entry->outcome];
    rows += Row(*entry, entry == wrong, rows.size() < kMostBytes);
  }
  std::string summary =
      absl::StrJoin(counts, ", ", [](std::string* out, const auto& count) {
        absl::StrAppend(out, count.second, " ", count.first);
      });
  if (wrong != entries.end()) {
    absl::StrAppend(&summary, ". First refuted: <a href=\"#wrong\">",
                    EscapeMarkup(wrong->name), "</a>");
  }
  return absl::StrFormat(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1$s</title>
<style>
%2$s</style></head>
<body><h1>%1$s</h1>
<p>%3$s</p>
%4$s</body></html>
)",
                         EscapeMarkup(title), kStyle, summary, rows);
}

}  // namespace tileproof
