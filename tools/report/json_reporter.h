// Reports for programs; docs/commands.md lists the keys.

#ifndef TILEPROOF_TOOLS_REPORT_JSON_REPORTER_H_
#define TILEPROOF_TOOLS_REPORT_JSON_REPORTER_H_

#include <memory>
#include <ostream>

#include "tools/report/reporter.h"

namespace tileproof {

// Prints one object, when it is finished.
std::unique_ptr<Reporter> MakeJsonReporter(std::ostream& out);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_JSON_REPORTER_H_
