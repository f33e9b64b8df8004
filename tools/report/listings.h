// The IR before and after a step, side by side, as HTML.

#ifndef TILEPROOF_TOOLS_REPORT_LISTINGS_H_
#define TILEPROOF_TOOLS_REPORT_LISTINGS_H_

#include <string>

#include "tools/report/entry.h"

namespace tileproof {

// Marks the faulty line, and the lines that the other side lacks. Its classes
// are those of report.css.
std::string FormatListings(const UserLines& before, const UserLines& after);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_LISTINGS_H_
