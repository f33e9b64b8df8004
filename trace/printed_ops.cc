#include "trace/printed_ops.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tileproof {
namespace {

bool IsAlias(std::string_view line) {
  return (line.starts_with('#') || line.starts_with('!')) &&
         Cut(line, " ").second.starts_with("= ");
}

}  // namespace

std::pair<std::string_view, std::string_view> Cut(std::string_view text,
                                                  std::string_view separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

std::string SymbolName(std::string_view text) {
  if (absl::ConsumePrefix(&text, "\""))
    return std::string(Cut(text, "\"").first);
  return std::string(text.substr(0, text.find_first_of("() ")));
}

std::string_view OpName(std::string_view line) {
  line = absl::StripPrefix(absl::StripLeadingAsciiWhitespace(line), "\"");
  return line.substr(0, line.find_first_of(" \"("));
}

std::string ScopeOf(std::string_view line) {
  if (OpName(line) == "module" || OpName(line) == "builtin.module") return "";
  const bool is_generic =
      absl::StripLeadingAsciiWhitespace(line).starts_with('"');
  return SymbolName(Cut(line, is_generic ? "sym_name = " : "@").second);
}

size_t SkipAliases(Lines lines, size_t at) {
  while (at < lines.size() && IsAlias(lines[at])) ++at;
  return at;
}

// The printer closes an op's regions at the indentation of its first line.
size_t SkipOp(Lines lines, size_t at) {
  const size_t indent = lines[at].find_first_not_of(' ');
  while (lines[at].ends_with('{')) {
    do {
      if (++at == lines.size()) return at;
    } while (lines[at].find_first_not_of(' ') != indent ||
             lines[at][indent] != '}');
  }
  return at + 1;
}

size_t SkipResources(Lines lines, size_t at) {
  if (at + 1 >= lines.size() || lines[at + 1] != "{-#") return at;
  const auto end = std::ranges::find(lines.subspan(at), "#-}");
  return std::min<size_t>(end - lines.begin() + 1, lines.size());
}

}  // namespace tileproof
