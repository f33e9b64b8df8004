#include "ir/input/limits.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "support/file.h"

namespace tileproof {
namespace {

bool IsWordCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '$';
}

// The length of the string, comment, word, arrow or character at the front.
size_t TokenLength(std::string_view text) {
  if (text.starts_with("//"))
    return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("->")) return 2;
  size_t end = 1;
  if (text[0] == '"') {
    while (end < text.size() && text[end] != '"') {
      end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
  }
  if (IsWordCharacter(text[0]) || absl::StrContains("#!%@^", text[0])) {
    while (end < text.size() && IsWordCharacter(text[end])) ++end;
  }
  return end;
}

bool IsOperator(std::string_view token) {
  return token == "+" || token == "-" || token == "*" || token == "mod" ||
         token == "floordiv" || token == "ceildiv";
}

// Follows the bulk of MLIR text, token by token.
class Gauge {
 public:
  // Returns what `token` reaches.
  Bulk Step(std::string_view token) {
    if (token == "\n" || token == "\r") {
      if (open_.empty() && previous_ != "=") EndAlias();
      return {};
    }
    if (token == "=" && open_.empty() && IsAliasName(previous_)) {
      EndAlias();
      defining_ = previous_;
    }
    if (token == "loc" && previous_ == "=") is_location_ = true;
    previous_ = token;
    Nest(token);
    CountDimensions(token);
    Bulk reached = {static_cast<int>(open_.size()), rank_};
    if (const auto used =
            IsAliasName(token) ? aliases_.find(token) : aliases_.end();
        used != aliases_.end()) {
      reached.depth += used->second.depth;
      if (!defining_.empty() && !is_location_) expansion_ += used->second.parts;
    }
    reached.expansion = expansion_;
    depth_ = std::max(depth_, reached.depth);
    return reached;
  }

 private:
  struct Alias {
    int depth;
    int64_t parts;
  };

  static constexpr char kOperator = '+';

  static bool IsAliasName(std::string_view token) {
    return token.starts_with('#') || token.starts_with('!');
  }

  void Nest(std::string_view token) {
    if (absl::StrContains("([{<", token[0])) {
      open_.push_back(token[0]);
    } else if (IsOperator(token)) {
      open_.push_back(kOperator);
    } else if (absl::StrContains(",:=)]}>", token[0])) {
      Close(token[0]);
    }
  }

  bool Pop(char bracket) {
    if (open_.empty() || open_.back() != bracket) return false;
    open_.pop_back();
    return true;
  }

  // Ends an expression. A '<' may have been a comparison, which nothing closes.
  void Close(char closer) {
    while (Pop(kOperator)) continue;
    if (closer == '>') Pop('<');
    if (!absl::StrContains(")]}", closer)) return;
    while (Pop('<') || Pop(kOperator)) continue;
    if (!open_.empty()) open_.pop_back();
  }

  // Each x of `4x?x[8]xf32` ends a dimension.
  void CountDimensions(std::string_view token) {
    const std::string_view sizes =
        token.substr(0, token.find_first_not_of("0123456789x?[]"));
    rank_ = sizes.empty() ? 0 : rank_ + std::ranges::count(sizes, 'x');
  }

  void EndAlias() {
    if (!defining_.empty()) {
      aliases_.try_emplace(defining_, Alias{depth_, 1 + expansion_});
    }
    defining_ = {};
    is_location_ = false;
    depth_ = 0;
    expansion_ = 0;
  }

  std::string_view previous_;
  std::vector<char> open_;
  int64_t rank_ = 0;
  absl::flat_hash_map<std::string_view, Alias> aliases_;
  // The alias that is being defined, and its bulk so far.
  std::string_view defining_;
  bool is_location_ = false;
  int depth_ = 0;
  int64_t expansion_ = 0;
};

}  // namespace

std::optional<std::string> Bulk::Excess() const {
  if (depth > kMaxNesting)
    return absl::StrCat("nested deeper than the limit of ", kMaxNesting);
  if (rank > kMaxRank)
    return absl::StrCat("a rank is past the limit of ", kMaxRank);
  if (expansion > kMaxExpansion) {
    return absl::StrCat("an attribute or type expands past the limit of ",
                        kMaxExpansion, " parts");
  }
  return std::nullopt;
}

absl::Status CheckTextLimits(std::string_view text, std::string_view file,
                             int first_line) {
  Gauge gauge;
  for (size_t at = 0, length = 0; at < text.size(); at += length) {
    length = TokenLength(text.substr(at));
    const std::string_view token = text.substr(at, length);
    if (token == " " || token == "\t" || token.starts_with("//")) continue;
    if (const auto excess = gauge.Step(token).Excess()) {
      const std::string_view before = text.substr(0, at);
      return FileError(
          absl::StrCat(file, ":", std::ranges::count(before, '\n') + first_line,
                       ":", at - before.rfind('\n')),
          *excess);
    }
  }
  return absl::OkStatus();
}

}  // namespace tileproof
