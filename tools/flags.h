// Command-line flags. absl's own are global, cannot repeat, and exit with 1,
// which here means "refuted".

#ifndef TILEPROOF_TOOLS_FLAGS_H_
#define TILEPROOF_TOOLS_FLAGS_H_

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "support/status_macros.h"

namespace tileproof {

using FlagSetter = std::function<absl::Status(std::string_view)>;

// A value is given as `--name=VALUE` or `--name VALUE`.
struct Flag {
  std::string_view name;   // "--timeout"
  std::string_view value;  // "SECONDS", or empty if it takes none.
  std::string_view help;
  FlagSetter set;
};

FlagSetter Store(std::string& target);
FlagSetter Enable(bool& target);
FlagSetter Append(std::vector<std::string>& target);
template <typename T, typename Parser>
FlagSetter Store(T& target, Parser parse) {
  return [&target, parse](std::string_view text) -> absl::Status {
    TP_ASSIGN_OR_RETURN(target, parse(text));
    return absl::OkStatus();
  };
}

// "30" or "0.5" seconds, or with a unit: "500ms", "2m".
absl::StatusOr<absl::Duration> ParseTimeout(std::string_view text);

// "512M", "1.5G" or "2GiB": powers of 1024. Gives bytes.
absl::StatusOr<int64_t> ParseMemorySize(std::string_view text);

absl::StatusOr<int> ParseThreads(std::string_view text);

// Returns the words that are not flags. Every valid flag is set even if another
// is wrong, so that the error can be shown in the format that was asked for.
absl::StatusOr<std::vector<std::string>> ParseFlags(
    std::span<const Flag> flags, std::span<const std::string> words);

std::string DescribeFlags(std::span<const Flag> flags);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_FLAGS_H_
