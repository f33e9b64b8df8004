// Verdicts as one self-contained web page, without scripts.

#ifndef TILEPROOF_TOOLS_REPORT_HTML_H_
#define TILEPROOF_TOOLS_REPORT_HTML_H_

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/entry.h"

namespace tileproof {

std::string FormatHtml(std::string_view title,
                       const std::vector<Entry>& entries);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_HTML_H_
