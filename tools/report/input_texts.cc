#include "tools/report/input_texts.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace tileproof {
namespace {

constexpr std::string_view kBytecodeMagic = "ML\xEFR";

std::optional<std::string> ReadLine(const Site& site) {
  if (std::error_code error;
      !std::filesystem::is_regular_file(site.file, error)) {
    return std::nullopt;
  }
  std::ifstream file(site.file);
  std::string line;
  for (int i = 0; i < site.line; ++i) {
    if (!std::getline(file, line)) return std::nullopt;
  }
  return line;
}

}  // namespace

void InputTexts::Add(const std::string& file, int first_line,
                     std::string_view text) {
  if (!text.starts_with(kBytecodeMagic)) parts_[{file, first_line}] = text;
}

std::optional<InputTexts::Part> InputTexts::Around(const Site& site) const {
  auto found = parts_.upper_bound({site.file, site.line});
  if (found == parts_.begin() || (--found)->first.first != site.file) {
    return std::nullopt;
  }
  return Part{found->first.second, found->second};
}

std::optional<std::string> InputTexts::LineAt(const Site& site) const {
  if (site.line == 0) return std::nullopt;
  const std::optional<Part> part = Around(site);
  if (!part) return ReadLine(site);
  int number = part->first_line;
  for (std::string_view line : absl::StrSplit(part->text, '\n')) {
    if (number++ == site.line) return std::string(line);
  }
  return std::nullopt;
}

std::string Printable(std::string_view text, std::string_view keep) {
  std::string printable(text);
  std::ranges::replace_if(
      printable,
      [&](char c) {
        return absl::ascii_iscntrl(c) && !absl::StrContains(keep, c);
      },
      '?');
  return printable;
}

}  // namespace tileproof
