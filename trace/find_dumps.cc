#include <optional>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "trace/dump.h"
#include "trace/printed_ops.h"

namespace tileproof {
namespace {

constexpr std::string_view kHeaderStart = "// -----// IR Dump ";
constexpr std::string_view kHeaderEnd = " //----- //";

// Reads "After CSE Failed (cse) ('func.func' operation: @f)", where later MLIR
// has "CSE: cse{OPTIONS}". Other output may share the header's line. Half a
// header is still a dump, lest a step be lost.
std::optional<Dump> ParseHeader(std::string_view line) {
  if (!absl::StrContains(line, " -----//") &&
      !absl::StrContains(line, "//----- //") &&
      !(absl::StrContains(line, "-----//") && absl::StrContains(line, "Dump")))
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
  auto [name, argument] = Cut(pass, ": ");
  if (argument.empty()) std::tie(name, argument) = Cut(pass, " (");
  if (absl::ConsumeSuffix(&name, " Failed") ||
      absl::ConsumeSuffix(&argument, " Failed")) {
    dump.when = Dump::When::kAfterFailure;
  }
  argument = argument.substr(0, argument.find_first_of("){"));
  dump.pass = argument.empty() ? name : argument;
  return dump;
}

std::string JoinWithoutScripts(Lines lines) {
  std::string text;
  for (size_t at = 0; at < lines.size();) {
    if (OpName(lines[at]) == "transform.named_sequence" ||
        OpName(lines[at]) == "transform.sequence") {
      const size_t end = SkipOp(lines, at);
      text.append(end - at, '\n');
      at = end;
    } else {
      absl::StrAppend(&text, lines[at++], "\n");
    }
  }
  return text;
}

// `lines` reach from after the dump's header to the next header.
void ReadBody(Lines lines, Dump& dump) {
  const size_t op = SkipAliases(lines, 0);
  if (op == lines.size() || lines[op].empty()) return;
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
