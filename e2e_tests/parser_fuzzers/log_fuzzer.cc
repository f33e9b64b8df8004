// All that is done to the text of a log or an MLIR file before MLIR parses it.
// Lines must keep their numbers throughout, as reports quote them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "ir/input/limits.h"
#include "ir/input/split.h"
#include "trace/dump.h"
#include "trace/salvage.h"

namespace tileproof {
namespace {

int CountLines(std::string_view text) { return std::ranges::count(text, '\n'); }

// In the place of MLIR's parser.
absl::Status RefuseForeignOps(std::string_view text, int) {
  return absl::StrContains(text, "foreign") ? absl::UnknownError("foreign")
                                            : absl::OkStatus();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view log(reinterpret_cast<const char*>(data), size);
  for (const auto& [text, first_line] : SplitInput(log)) {
    CHECK_EQ(first_line,
             1 + CountLines(log.substr(0, text.begin() - log.begin())));
    const absl::Status status = CheckTextLimits(text, "log", first_line);
    CHECK(status.ok() || status.message().starts_with("log:"));
  }
  int next_line = 1;
  for (const Dump& dump : FindDumps(log, "log")) {
    CHECK_GE(dump.line, next_line);
    next_line = dump.line + 1 + CountLines(dump.text);
    const Salvaged salvaged =
        Salvage(dump, absl::UnknownError("unread"), RefuseForeignOps);
    if (salvaged.rest) {
      CHECK_EQ(CountLines(*salvaged.rest), CountLines(dump.text));
    }
  }
  return 0;
}

}  // namespace tileproof
