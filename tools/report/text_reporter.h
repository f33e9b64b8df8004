// Reports for people.

#ifndef TILEPROOF_TOOLS_REPORT_TEXT_REPORTER_H_
#define TILEPROOF_TOOLS_REPORT_TEXT_REPORTER_H_

#include <memory>
#include <ostream>

#include "tools/report/palette.h"
#include "tools/report/reporter.h"

namespace tileproof {

// `paint` is for `out`.
std::unique_ptr<Reporter> MakeTextReporter(std::ostream& out,
                                           std::ostream& errors,
                                           Palette paint = {});

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_TEXT_REPORTER_H_
