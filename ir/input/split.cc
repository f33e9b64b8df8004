#include "ir/input/split.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace tileproof {

std::vector<InputPart> SplitInput(std::string_view text) {
  std::vector<InputPart> parts = {{text}};
  int number = 0;
  for (std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StripAsciiWhitespace(line) != kSplitMarker) continue;
    const std::string_view rest = text.substr(line.data() - text.data());
    parts.back().text.remove_suffix(rest.size());
    // The part starts with the end of the marker's line.
    parts.push_back({rest.substr(line.size()), number});
  }
  return parts;
}

}  // namespace tileproof
