#include "tools/report/markup.h"

#include "absl/strings/str_replace.h"
#include "llvm/Support/JSON.h"
#include "tools/report/input_texts.h"

namespace tileproof {

std::string EscapeMarkup(std::string_view text) {
  const std::string valid = Printable(
      llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text),
      "\t\n");
  return absl::StrReplaceAll(valid, {{"&", "&amp;"},
                                     {"<", "&lt;"},
                                     {">", "&gt;"},
                                     {"\"", "&quot;"},
                                     {"\uFFFE", "?"},
                                     {"\uFFFF", "?"}});
}

}  // namespace tileproof
