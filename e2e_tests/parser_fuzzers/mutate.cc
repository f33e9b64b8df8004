#include "e2e_tests/parser_fuzzers/mutate.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace tileproof {
namespace {

enum Kind { kNumber, kWord, kString, kGroup, kLine, kSign, kKinds };
using Pieces = std::array<std::vector<std::string_view>, kKinds>;

constexpr auto kEdges = std::to_array<std::string_view>(
    {"0", "1", "2", "3", "7", "-1", "64", "65", "65536", "2147483647",
     "2147483648", "4294967296", "17179869184", "4611686018427387904",
     "9223372036854775807", "-9223372036854775808", "18446744073709551615",
     "0.5", "1e300"});

bool IsInWord(char c) {
  return absl::ascii_isalnum(c) || absl::StrContains("_.%#!@", c);
}

Pieces FindPieces(std::string_view text) {
  Pieces pieces;
  std::vector<size_t> open;
  for (size_t at = 0, end = 1, line = 0; at < text.size(); at = end++) {
    auto add = [&](Kind kind, size_t start) {
      pieces[kind].push_back(text.substr(start, end - start));
    };
    auto extend = [&](auto belongs) {
      while (end < text.size() && belongs(text[end])) ++end;
    };
    const char first = text[at];
    if (absl::ascii_isdigit(first)) {
      extend(absl::ascii_isdigit);
      add(kNumber, at);
    } else if (IsInWord(first)) {
      extend(IsInWord);
      add(kWord, at);
    } else if (first == '"') {
      extend([](char c) { return c != '"' && c != '\n'; });
      end = std::min(end + 1, text.size());
      add(kString, at);
    } else if (first == '\n') {
      add(kLine, line);
      line = end;
    } else if (first != ' ') {
      add(kSign, at);
      if (absl::StrContains("([{<", first)) open.push_back(at);
      if (absl::StrContains(")]}>", first) && !open.empty() &&
          text[at - 1] != '-') {
        add(kGroup, open.back());
        open.pop_back();
      }
    }
  }
  return pieces;
}

}  // namespace

std::string MutateTokens(std::string text, std::minstd_rand& random) {
  auto any_of = [&](const auto& list) { return list[random() % list.size()]; };
  const Pieces pieces = FindPieces(text);
  const size_t kind = random() % kKinds;
  if (pieces[kind].empty()) return text;
  const std::string_view piece = any_of(pieces[kind]);
  const auto& donors =
      random() % 4 == 0 ? pieces[random() % kKinds] : pieces[kind];
  std::string replacement;
  switch (random() % 8) {
    case 0:
      break;
    case 1:
      replacement.append(piece).append(kind == kLine ? "" : ",").append(piece);
      break;
    default:
      if (kind == kNumber && random() % 2 == 0) {
        replacement = any_of(kEdges);
      } else if (!donors.empty()) {
        replacement = any_of(donors);
      }
  }
  return text.replace(piece.data() - text.data(), piece.size(), replacement);
}

}  // namespace tileproof
