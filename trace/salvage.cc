#include "trace/salvage.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "ir/input/limits.h"
#include "trace/printed_ops.h"

namespace tileproof {
namespace {

bool HoldsSymbols(std::string_view line) {
  constexpr std::array<std::string_view, 6> kHolders = {
      "module",          "builtin.module",
      "flow.executable", "stream.executable",
      "hal.executable",  "hal.executable.variant"};
  return line.ends_with('{') && absl::c_linear_search(kHolders, OpName(line));
}

class Salvager {
 public:
  Salvager(const Dump& dump, TextParser parse)
      : dump_(dump),
        parse_(parse),
        lines_(absl::StrSplit(dump.text, '\n')),
        first_(SkipAliases(lines_, 0)),
        end_(first_ < lines_.size() ? SkipOp(lines_, first_) : first_),
        room_(kMostGrowth * dump.text.size()) {
    for (const Lines part :
         {Lines(lines_).first(first_), Lines(lines_).subspan(end_)}) {
      for (std::string_view line : part) aliases_.insert(Cut(line, " = "));
    }
  }

  Salvaged Run(const absl::Status& error) && {
    if (first_ == end_) return {};
    if (!HoldsSymbols(lines_[first_])) {
      LeaveOut(first_, end_, error);
      return {std::move(unread_), std::nullopt};
    }
    Search(first_, end_, 0);
    return {std::move(unread_), absl::StrJoin(lines_, "\n")};
  }

 private:
  void Search(size_t begin, size_t end, int depth) {
    if (!HoldsSymbols(lines_[begin]) || depth == kMaxNesting) {
      if (absl::Status status = ParseAlone(begin, end); !status.ok()) {
        LeaveOut(begin, end, status);
      }
      return;
    }
    const Lines before_brace = Lines(lines_).first(end - 1);
    for (size_t at = begin + 1; at < before_brace.size();) {
      const size_t next = SkipOp(before_brace, at);
      if (!lines_[at].empty()) Search(at, next, depth + 1);
      at = next;
    }
  }

  absl::Status ParseAlone(size_t begin, size_t end) const {
    const Lines all(lines_);
    std::string text;
    for (Lines part : {all.first(first_), all.subspan(begin, end - begin),
                       all.subspan(end_)}) {
      for (std::string_view line : part) absl::StrAppend(&text, line, "\n");
    }
    return parse_(text, dump_.line + 1 + static_cast<int>(begin - first_));
  }

  void LeaveOut(size_t begin, size_t end, absl::Status error) {
    Unread& unread = unread_.emplace_back();
    unread.name = ScopeOf(lines_[begin]);
    unread.error = std::move(error);
    for (size_t at = begin; at < end; ++at) {
      AppendExpanded(absl::StripLeadingAsciiWhitespace(lines_[at]), 0,
                     unread.text);
      unread.text += '\n';
      lines_[at] = "";
    }
  }

  // A function that is dumped alone has no aliases.
  void AppendExpanded(std::string_view text, int depth, std::string& expanded) {
    constexpr int kDeepest = 3;
    auto is_in_name = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
    for (size_t at;
         (at = text.find_first_of("#!")) != std::string_view::npos;) {
      expanded += text.substr(0, at);
      text.remove_prefix(at);
      const std::string_view name(
          text.begin(),
          std::find_if_not(text.begin() + 1, text.end(), is_in_name));
      text.remove_prefix(name.size());
      const auto alias = aliases_.find(name);
      if (alias == aliases_.end()) {
        expanded += name;
      } else if (depth == kDeepest || alias->second.size() > room_) {
        // Such a text equals no other.
        absl::StrAppend(&expanded, name, " of ", dump_.file, dump_.line);
      } else {
        room_ -= alias->second.size();
        AppendExpanded(alias->second, depth + 1, expanded);
      }
    }
    expanded += text;
  }

  static constexpr size_t kMostGrowth = 64;

  const Dump& dump_;
  TextParser parse_;
  std::vector<std::string_view> lines_;
  size_t first_, end_;  // Of the dump's one op.
  size_t room_;         // How many bytes aliases may still expand to.
  std::map<std::string_view, std::string_view> aliases_;
  std::vector<Unread> unread_;
};

}  // namespace

Salvaged Salvage(const Dump& dump, const absl::Status& error,
                 TextParser parse) {
  return Salvager(dump, parse).Run(error);
}

}  // namespace tileproof
