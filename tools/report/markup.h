// Users' text in HTML and XML.

#ifndef TILEPROOF_TOOLS_REPORT_MARKUP_H_
#define TILEPROOF_TOOLS_REPORT_MARKUP_H_

#include <string>
#include <string_view>

namespace tileproof {

// Safe in an element or a quoted attribute. What XML cannot hold, such as a
// control character or broken UTF-8, is replaced.
std::string EscapeMarkup(std::string_view text);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_MARKUP_H_
