// The user's text as it was read, which reports quote: a pipe cannot be read
// again.

#ifndef TILEPROOF_TOOLS_REPORT_INPUT_TEXTS_H_
#define TILEPROOF_TOOLS_REPORT_INPUT_TEXTS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "verify/verdict.h"

namespace tileproof {

class InputTexts {
 public:
  struct Part {
    int first_line = 1;
    std::string_view text;
  };

  // `text`, which must outlive this, is all or a part of `file`. Bytecode is
  // left out.
  void Add(const std::string& file, int first_line, std::string_view text);

  // The last part of its file that starts at or before `site`.
  std::optional<Part> Around(const Site& site) const;

  // From the file itself, if that was not added.
  std::optional<std::string> LineAt(const Site& site) const;

 private:
  std::map<std::pair<std::string, int>, std::string_view> parts_;
};

// With `?` for each control character but those of `keep`, so that the user's
// text can neither command a terminal nor pass for another line of a report.
std::string Printable(std::string_view text, std::string_view keep = "\t");

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_INPUT_TEXTS_H_
