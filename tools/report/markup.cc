#include "tools/report/markup.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/JSON.h"

namespace tileproof {

std::string EscapeMarkup(std::string_view text) {
  std::string valid =
      llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
  std::ranges::replace_if(
      valid,
      [](char c) { return absl::ascii_iscntrl(c) && c != '\n' && c != '\t'; },
      '?');
  return absl::StrReplaceAll(valid, {{"&", "&amp;"},
                                     {"<", "&lt;"},
                                     {">", "&gt;"},
                                     {"\"", "&quot;"},
                                     {"\uFFFE", "?"},
                                     {"\uFFFF", "?"}});
}

}  // namespace tileproof
