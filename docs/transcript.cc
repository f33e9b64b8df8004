#include "docs/transcript.h"

#include <regex>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tileproof {
namespace {

std::string Normalize(std::string_view text) {
  static const std::regex kTime(R"([0-9.]+ (s|ms|us)\b)");
  const std::string spaced = absl::StrJoin(
      absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty()), " ");
  return std::regex_replace(spaced, kTime, "TIME");
}

}  // namespace

std::vector<ShownCommand> FindCommands(std::string_view markdown) {
  std::vector<ShownCommand> commands;
  bool in_fence = false;
  bool in_command = false;
  int number = 0;
  for (std::string_view line : absl::StrSplit(markdown, '\n')) {
    ++number;
    if (line.starts_with("```")) {
      in_fence = !in_fence;
      in_command = false;
    } else if (!in_fence && !line.empty() &&
               !absl::ConsumePrefix(&line, "    ")) {
      in_command = false;
    } else if (absl::ConsumePrefix(&line, "$ ")) {
      commands.push_back({number, std::string(line), ""});
      in_command = true;
    } else if (in_command && commands.back().command.ends_with('\\')) {
      absl::StrAppend(&commands.back().command, "\n", line);
    } else if (in_command) {
      absl::StrAppend(&commands.back().output, line, "\n");
    }
  }
  for (ShownCommand& command : commands)
    absl::StripTrailingAsciiWhitespace(&command.output);
  return commands;
}

bool OutputMatches(std::string_view shown, std::string_view actual) {
  const std::string text = Normalize(actual);
  const std::vector<std::string_view> pieces = absl::StrSplit(shown, "...");
  if (pieces.size() == 1) return text == Normalize(shown);
  std::string_view rest = text;
  if (!absl::ConsumePrefix(&rest, Normalize(pieces.front())) ||
      !absl::ConsumeSuffix(&rest, Normalize(pieces.back()))) {
    return false;
  }
  for (size_t i = 1; i + 1 < pieces.size(); ++i) {
    const std::string piece = Normalize(pieces[i]);
    const size_t at = rest.find(piece);
    if (at == rest.npos) return false;
    rest.remove_prefix(at + piece.size());
  }
  return true;
}

}  // namespace tileproof
