// Verdicts as JUnit XML, which CI systems display.

#ifndef TILEPROOF_TOOLS_REPORT_JUNIT_H_
#define TILEPROOF_TOOLS_REPORT_JUNIT_H_

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/entry.h"

namespace tileproof {

// Refuted is a failure, unknown an error, and a step that is not shown skipped.
std::string FormatJunit(std::string_view title,
                        const std::vector<Entry>& entries);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_JUNIT_H_
