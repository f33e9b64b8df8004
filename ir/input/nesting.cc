#include "ir/input/nesting.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "mlir/IR/Operation.h"
#include "support/file.h"

namespace tileproof {
namespace {

absl::Status TooDeep(std::string_view place) {
  return FileError(
      place, absl::StrCat("nested deeper than the limit of ", kMaxNesting));
}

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
  if (IsWordCharacter(text[0]) || absl::StrContains("#!%@", text[0])) {
    while (end < text.size() && IsWordCharacter(text[end])) ++end;
  }
  return end;
}

bool IsOperator(std::string_view token) {
  return token == "+" || token == "-" || token == "*" || token == "mod" ||
         token == "floordiv" || token == "ceildiv";
}

// Follows the depth of MLIR text, token by token.
class DepthGauge {
 public:
  // Returns the depth that `token` reaches.
  int Step(std::string_view token) {
    const char first = token[0];
    int reached = open_.size();
    if (first == '#' || first == '!') {
      if (open_.empty() && alias_.empty()) alias_ = token;
      if (auto it = alias_depths_.find(token); it != alias_depths_.end()) {
        reached += it->second;
      }
    } else if (first == '\n' || first == '\r') {
      if (open_.empty()) EndAlias();
    } else if (absl::StrContains("([{<", first)) {
      open_.push_back(first);
    } else if (IsOperator(token)) {
      open_.push_back(kOperator);
    } else if (absl::StrContains(",:=)]}>", first)) {
      Close(first);
    }
    reached = std::max<int>(reached, open_.size());
    if (!alias_.empty()) alias_depth_ = std::max(alias_depth_, reached);
    return reached;
  }

 private:
  static constexpr char kOperator = '+';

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

  void EndAlias() {
    if (!alias_.empty()) alias_depths_.try_emplace(alias_, alias_depth_);
    alias_ = {};
    alias_depth_ = 0;
  }

  std::vector<char> open_;
  absl::flat_hash_map<std::string_view, int> alias_depths_;
  std::string_view alias_;  // The one being defined.
  int alias_depth_ = 0;
};

}  // namespace

absl::Status CheckTextNesting(std::string_view text, std::string_view file,
                              int first_line) {
  DepthGauge gauge;
  for (size_t at = 0; at < text.size();) {
    const std::string_view token =
        text.substr(at, TokenLength(text.substr(at)));
    if (token != " " && gauge.Step(token) > kMaxNesting) {
      const std::string_view before = text.substr(0, at);
      return TooDeep(absl::StrCat(file, ":",
                                  std::ranges::count(before, '\n') + first_line,
                                  ":", at - before.rfind('\n')));
    }
    at += token.size();
  }
  return absl::OkStatus();
}

absl::Status CheckRegionNesting(mlir::Block& block, std::string_view file) {
  std::vector<std::pair<mlir::Block*, int>> pending = {{&block, 0}};
  while (!pending.empty()) {
    const auto [current, depth] = pending.back();
    pending.pop_back();
    if (depth > kMaxNesting) return TooDeep(file);
    for (mlir::Operation& op : *current) {
      for (mlir::Region& region : op.getRegions()) {
        for (mlir::Block& inner : region) {
          pending.emplace_back(&inner, depth + 1);
        }
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace tileproof
