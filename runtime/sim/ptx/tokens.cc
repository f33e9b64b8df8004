#include "runtime/sim/ptx/tokens.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace tileproof::sim::ptx {
namespace {

// Up to and including `end`, or all of `text`.
size_t LengthThrough(std::string_view text, std::string_view end, size_t from) {
  const size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

bool IsInWord(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '$' || c == '%' || c == '.';
}

}  // namespace

void Tokens::SkipBlanks() {
  while (!rest_.empty()) {
    const size_t length =
        absl::ascii_isspace(rest_[0]) ? 1
        : rest_.starts_with("//")     ? LengthThrough(rest_, "\n", 2)
        : rest_.starts_with("/*")     ? LengthThrough(rest_, "*/", 2)
                                      : 0;
    if (length == 0) return;
    line_ += std::ranges::count(rest_.substr(0, length), '\n');
    rest_.remove_prefix(length);
  }
}

size_t Tokens::TokenLength() const {
  if (rest_.empty()) return 0;
  if (rest_[0] == '"') return LengthThrough(rest_, "\"", 1);
  size_t length = 0;
  while (length < rest_.size()) {
    if (rest_.substr(length).starts_with("::")) {
      length += 2;
    } else if (IsInWord(rest_[length])) {
      ++length;
    } else {
      break;
    }
  }
  return std::max<size_t>(length, 1);
}

std::string_view Tokens::Next() {
  const std::string_view taken = token_;
  SkipBlanks();
  token_ = rest_.substr(0, TokenLength());
  rest_.remove_prefix(token_.size());
  return taken;
}

bool Tokens::Take(std::string_view token) {
  if (token_ != token) return false;
  Next();
  return true;
}

}  // namespace tileproof::sim::ptx
