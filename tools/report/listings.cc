#include "tools/report/listings.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "tools/report/markup.h"

namespace tileproof {
namespace {

constexpr int kMostLines = 1000;
constexpr size_t kMostColumns = 1000;

struct Line {
  int number = 0;
  size_t indent = 0;
  std::string text;
};

// The lines of a listing that are shown.
struct Excerpt {
  std::vector<Line> lines;
  bool is_cut = false;
};

Excerpt Choose(const UserLines& listing) {
  const int first =
      std::max({listing.first_line, listing.function_line - kMostLines / 10,
                listing.faulty_line - kMostLines / 2});
  Excerpt excerpt = {{}, first > listing.first_line};
  int number = listing.first_line - 1;
  for (std::string_view line :
       absl::StrSplit(absl::StripTrailingAsciiWhitespace(listing.text), '\n')) {
    if (++number < first) continue;
    if (number == first + kMostLines) {
      excerpt.is_cut = true;
      break;
    }
    const std::string_view text = absl::StripAsciiWhitespace(line);
    excerpt.lines.push_back(
        {number, line.size() - absl::StripLeadingAsciiWhitespace(line).size(),
         absl::StrCat(text.substr(0, kMostColumns),
                      text.size() > kMostColumns ? " ..." : "")});
  }
  return excerpt;
}

// A pass renumbers the values and aliases of lines that it leaves alone.
std::string WithoutNames(std::string_view text) {
  std::string rest;
  bool in_name = false;
  for (char c : text) {
    in_name = c == '%' || c == '#' ||
              (in_name && (absl::ascii_isalnum(c) || c == '_'));
    if (!in_name) rest += c;
  }
  return rest;
}

std::string Pane(std::string_view title, const UserLines& listing,
                 const Excerpt& own, const Excerpt& other) {
  absl::flat_hash_set<std::string> shared = {""};
  for (const Line& line : other.lines) shared.insert(WithoutNames(line.text));
  std::string lines;
  for (const auto& [number, indent, text] : own.lines) {
    const bool is_changed = !other.is_cut && !text.starts_with("//") &&
                            !shared.contains(WithoutNames(text));
    absl::StrAppendFormat(
        &lines,
        R"(<span class="line%s"><b>%d</b><span style="--indent:%d">%s</span></span>)",
        number == listing.faulty_line ? " faulty"
        : is_changed                  ? " changed"
                                      : "",
        number, indent, EscapeMarkup(text));
  }
  return absl::StrFormat(
      "<div><h3>%s <small>%s%s</small></h3><pre>%s</pre></div>\n", title,
      EscapeMarkup(listing.file), own.is_cut ? " (in part)" : "", lines);
}

}  // namespace

std::string FormatListings(const UserLines& before, const UserLines& after) {
  const Excerpt left = Choose(before);
  const Excerpt right = Choose(after);
  return absl::StrCat("<div class=\"sides\">",
                      Pane("Before", before, left, right),
                      Pane("After", after, right, left), "</div>\n");
}

}  // namespace tileproof
