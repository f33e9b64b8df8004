#include "trace/dump_parser.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "ir/input/load.h"
#include "support/status_macros.h"
#include "trace/printed_ops.h"

namespace tileproof {
namespace {

bool HoldsSymbols(std::string_view line) {
  return line.ends_with('{') &&
         llvm::is_contained(
             {"module", "builtin.module", "flow.executable",
              "stream.executable", "hal.executable", "hal.executable.variant"},
             OpName(line));
}

class Salvage {
 public:
  Salvage(const Dump& dump, mlir::MLIRContext& context)
      : dump_(dump),
        context_(context),
        lines_(absl::StrSplit(dump.text, '\n')),
        first_(SkipAliases(lines_, 0)),
        end_(first_ < lines_.size() ? SkipOp(lines_, first_) : first_) {
    for (const Lines part :
         {Lines(lines_).first(first_), Lines(lines_).subspan(end_)}) {
      for (std::string_view line : part) aliases_.insert(Cut(line, " = "));
    }
  }

  absl::StatusOr<Shown> Run(const absl::Status& error) && {
    if (first_ == end_) return error;
    if (!HoldsSymbols(lines_[first_])) {
      LeaveOut(first_, end_, error);
      return std::move(shown_);
    }
    Search(first_, end_);
    if (shown_.unread.empty()) return error;
    auto rest = ParseOp(absl::StrJoin(lines_, "\n"), context_, dump_.file,
                        dump_.line + 1);
    if (!rest.ok()) return error;
    shown_.op = *std::move(rest);
    return std::move(shown_);
  }

 private:
  void Search(size_t begin, size_t end) {
    if (!HoldsSymbols(lines_[begin])) {
      if (absl::Status status = ParseAlone(begin, end); !status.ok()) {
        LeaveOut(begin, end, status);
      }
      return;
    }
    for (size_t at = begin + 1; at + 1 < end;) {
      const size_t next = std::min(SkipOp(lines_, at), end - 1);
      if (!lines_[at].empty()) Search(at, next);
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
    return ParseOp(text, context_, dump_.file,
                   dump_.line + 1 + static_cast<int>(begin - first_))
        .status();
  }

  void LeaveOut(size_t begin, size_t end, absl::Status error) {
    Unread& unread = shown_.unread.emplace_back();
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
  void AppendExpanded(std::string_view text, int depth,
                      std::string& expanded) const {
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
      } else if (depth == kDeepest || expanded.size() > kMostExpanded) {
        // Such a text equals no other.
        absl::StrAppend(&expanded, name, " of ", dump_.file, dump_.line);
      } else {
        AppendExpanded(alias->second, depth + 1, expanded);
      }
    }
    expanded += text;
  }

  static constexpr size_t kMostExpanded = size_t{1} << 26;

  const Dump& dump_;
  mlir::MLIRContext& context_;
  std::vector<std::string_view> lines_;
  size_t first_, end_;  // Of the dump's one op.
  std::map<std::string_view, std::string_view> aliases_;
  Shown shown_;
};

}  // namespace

absl::StatusOr<Shown> ParseDump(const Dump& dump, mlir::MLIRContext& context) {
  auto op = ParseOp(dump.text, context, dump.file, dump.line + 1);
  if (op.ok()) return Shown{*std::move(op), {}};
  return Salvage(dump, context).Run(op.status());
}

}  // namespace tileproof
