#include "e2e_tests/prover_fuzz/pair.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace tileproof::fuzz {

Pair Pair::Decode(std::string_view message) {
  const std::vector<std::string> parts = absl::StrSplit(message, '\f');
  return {parts[0], parts[1], Allowances::Parse(parts[2]).value(), parts[3]};
}

std::string Pair::Encode() const {
  return absl::StrJoin(
      {source, target, absl::StrJoin(allow.Names(), ","), recipe}, "\f");
}

std::string Pair::Show(std::string_view name, std::string_view verdict) const {
  return absl::StrCat("// by ", recipe, "\n// source ", name, "\n", source,
                      "// ", verdict, allow.Any() ? " " : "",
                      absl::StrJoin(allow.Names(), ","), "\n", target);
}

}  // namespace tileproof::fuzz
