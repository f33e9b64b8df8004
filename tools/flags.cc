#include "tools/flags.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace tileproof {
namespace {

// Suggests a flag that differs only in its dashes and underscores.
absl::Status NoSuchFlag(std::span<const Flag> flags, std::string_view name) {
  auto letters = [](std::string_view text) {
    return absl::StrReplaceAll(text, {{"-", ""}, {"_", ""}});
  };
  std::string message = absl::StrCat("there is no flag ", name);
  for (const Flag& flag : flags) {
    if (letters(flag.name) == letters(name))
      absl::StrAppend(&message, "; write ", flag.name);
  }
  return absl::InvalidArgumentError(message);
}

// Sets the flag at the front of `words`, and drops the words that it takes.
absl::Status TakeFlag(std::span<const Flag> flags,
                      std::span<const std::string>& words) {
  std::string_view word = words.front();
  words = words.subspan(1);
  const std::string_view name = word.substr(0, word.find('='));
  const auto flag = std::ranges::find(flags, name, &Flag::name);
  if (flag == flags.end()) return NoSuchFlag(flags, name);
  if (flag->value.empty()) {
    if (name != word)
      return absl::InvalidArgumentError(absl::StrCat(name, " takes no value"));
  } else if (name != word) {
    word.remove_prefix(name.size() + 1);
  } else if (words.empty() || words.front().starts_with("--")) {
    return absl::InvalidArgumentError(absl::StrCat(name, " needs a value"));
  } else {
    word = words.front();
    words = words.subspan(1);
  }
  const absl::Status status = flag->set(word);
  if (status.ok()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(name, ": ", status.message()));
}

}  // namespace

FlagSetter Store(std::string& target) {
  return [&target](std::string_view text) {
    target = text;
    return absl::OkStatus();
  };
}

FlagSetter Enable(bool& target) {
  return [&target](std::string_view) {
    target = true;
    return absl::OkStatus();
  };
}

FlagSetter Append(std::vector<std::string>& target) {
  return [&target](std::string_view text) {
    target.emplace_back(text);
    return absl::OkStatus();
  };
}

absl::StatusOr<absl::Duration> ParseTimeout(std::string_view text) {
  absl::Duration timeout;
  if (absl::ParseDuration(text, &timeout) ||
      absl::ParseDuration(absl::StrCat(text, "s"), &timeout)) {
    if (timeout > absl::ZeroDuration()) return timeout;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a positive time, such as 30 or 500ms"));
}

absl::StatusOr<int64_t> ParseMemorySize(std::string_view text) {
  const std::string upper = absl::AsciiStrToUpper(text);
  const std::string_view size =
      absl::StripSuffix(absl::StripSuffix(upper, "B"), "I");
  const size_t unit =
      size.empty() ? size.npos : std::string_view("KMGT").find(size.back());
  double count = 0;
  if (unit != size.npos &&
      absl::SimpleAtod(size.substr(0, size.size() - 1), &count)) {
    const double bytes = std::ldexp(count, 10 * (unit + 1));
    if (bytes >= 1 && bytes < 0x1p62) return static_cast<int64_t>(bytes);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a positive size, such as 512M or 4G"));
}

absl::StatusOr<int> ParseThreads(std::string_view text) {
  constexpr int kMaxThreads = 1024;
  int count = 0;
  if (absl::SimpleAtoi(text, &count) && count > 0 && count <= kMaxThreads)
    return count;
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not a number from 1 to ", kMaxThreads));
}

absl::StatusOr<std::vector<std::string>> ParseFlags(
    std::span<const Flag> flags, std::span<const std::string> words) {
  std::vector<std::string> operands;
  absl::Status status;
  while (!words.empty()) {
    const std::string& word = words.front();
    if (word == "--") {
      operands.insert(operands.end(), words.begin() + 1, words.end());
      break;
    }
    if (word.starts_with('-') && word != "-") {
      status.Update(TakeFlag(flags, words));
    } else {
      operands.push_back(word);
      words = words.subspan(1);
    }
  }
  TP_RETURN_IF_ERROR(status);
  return operands;
}

std::string DescribeFlags(std::span<const Flag> flags) {
  std::string text;
  for (const Flag& flag : flags) {
    const char* separator = flag.name.starts_with("--") ? "=" : " ";
    absl::StrAppendFormat(&text, "  %s%s%s\n      %s\n", flag.name,
                          flag.value.empty() ? "" : separator, flag.value,
                          absl::StrReplaceAll(flag.help, {{"\n", "\n      "}}));
  }
  return text;
}

}  // namespace tileproof
