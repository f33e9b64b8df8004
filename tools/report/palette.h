// Colour for a terminal.

#ifndef TILEPROOF_TOOLS_REPORT_PALETTE_H_
#define TILEPROOF_TOOLS_REPORT_PALETTE_H_

#include <unistd.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace tileproof {

struct Palette {
  // Colour if the file is a terminal that has it, and NO_COLOR is not set.
  static Palette For(int descriptor) {
    auto variable = [](const char* name) {
      return absl::NullSafeStringView(std::getenv(name));
    };
    return {isatty(descriptor) != 0 && variable("NO_COLOR").empty() &&
            variable("TERM") != "dumb"};
  }

  // Paints a verdict or a severity, which spaces or a colon may follow, and
  // leaves any other word as it is.
  std::string operator()(std::string_view word) const {
    const std::string_view code =
        word.starts_with("proved")                                   ? "32"
        : word.starts_with("refuted") || word.starts_with("error")   ? "31"
        : word.starts_with("unknown") || word.starts_with("warning") ? "35"
                                                                     : "";
    if (!colour || code.empty()) return std::string(word);
    return absl::StrCat("\033[1;", code, "m", word, "\033[0m");
  }

  bool colour = false;
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_PALETTE_H_
