#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "trace/dump.h"

namespace tileproof {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view kHeaderStart = "// -----// IR Dump ";
constexpr std::string_view kHeaderEnd = " //----- //";

// Splits at the first `separator`; the second part is empty if there is none.
std::pair<std::string_view, std::string_view> Cut(std::string_view text,
                                                  std::string_view separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

// The name of the symbol that `text` starts with, from after its '@'.
std::string SymbolName(std::string_view text) {
  if (absl::ConsumePrefix(&text, "\""))
    return std::string(Cut(text, "\"").first);
  return std::string(text.substr(0, text.find_first_of("() ")));
}

// Reads "After CSE Failed (cse) ('func.func' operation: @f)". Other output may
// share the header's line. Half a header is still a dump, lest a step be lost.
std::optional<Dump> ParseHeader(std::string_view line) {
  if (!absl::StrContains(line, " -----//") &&
      !absl::StrContains(line, "//----- //"))
    return std::nullopt;
  std::string_view title = Cut(line, kHeaderStart).second;
  const bool ends = absl::StrContains(title, kHeaderEnd);
  title = Cut(title, kHeaderEnd).first;
  Dump dump;
  if (ends && absl::ConsumePrefix(&title, "Before ")) {
    dump.when = Dump::When::kBefore;
  } else if (!ends || !absl::ConsumePrefix(&title, "After ")) {
    dump.when = Dump::When::kDamagedHeader;
    dump.pass = "a pass";
    return dump;
  }
  const auto [pass, anchor] = Cut(title, " ('");
  if (!anchor.starts_with("builtin.module'")) {
    dump.scope = SymbolName(Cut(anchor, "@").second);
    dump.module_scope = !dump.scope.empty();
  }
  auto [name, argument] = Cut(pass, " (");
  if (absl::ConsumeSuffix(&name, " Failed"))
    dump.when = Dump::When::kAfterFailure;
  absl::ConsumeSuffix(&argument, ")");
  dump.pass = argument.empty() ? name : argument;
  return dump;
}

bool IsAlias(std::string_view line) {
  return (line.starts_with('#') || line.starts_with('!')) &&
         Cut(line, " ").second.starts_with("= ");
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

// Whether `line` starts an op whose name starts with `name`, in either form.
bool StartsOp(std::string_view line, std::string_view name) {
  return absl::StripPrefix(absl::StripLeadingAsciiWhitespace(line), "\"")
      .starts_with(name);
}

std::string JoinWithoutScripts(Lines lines) {
  std::string text;
  for (size_t at = 0; at < lines.size();) {
    if (StartsOp(lines[at], "transform.named_sequence") ||
        StartsOp(lines[at], "transform.sequence")) {
      const size_t end = SkipOp(lines, at);
      text.append(end - at, '\n');
      at = end;
    } else {
      absl::StrAppend(&text, lines[at++], "\n");
    }
  }
  return text;
}

std::string ScopeOf(std::string_view op) {
  if (StartsOp(op, "module") || StartsOp(op, "builtin.module")) return "";
  return SymbolName(Cut(op, op.starts_with('"') ? "sym_name = " : "@").second);
}

// `lines` reach from after the dump's header to the next header.
void ReadBody(Lines lines, Dump& dump) {
  const size_t op = SkipAliases(lines, 0);
  if (op == lines.size()) return;
  if (dump.scope.empty()) dump.scope = ScopeOf(lines[op]);
  const size_t end =
      SkipResources(lines, SkipAliases(lines, SkipOp(lines, op)));
  dump.text = JoinWithoutScripts(lines.first(end));
}

}  // namespace

std::vector<Dump> FindDumps(std::string_view log, const std::string& file) {
  std::vector<Dump> dumps;
  std::vector<std::string_view> body;
  auto finish = [&] {
    if (!dumps.empty()) ReadBody(body, dumps.back());
    body.clear();
  };
  int number = 0;
  for (std::string_view line : absl::StrSplit(log, '\n')) {
    ++number;
    line = absl::StripTrailingAsciiWhitespace(line);
    if (std::optional<Dump> dump = ParseHeader(line)) {
      finish();
      dump->file = file;
      dump->line = number;
      dumps.push_back(*std::move(dump));
    } else {
      body.push_back(line);
    }
  }
  finish();
  return dumps;
}

}  // namespace tileproof
