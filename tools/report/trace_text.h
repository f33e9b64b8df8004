// A trace for people: a row for each step that changed something, why each is
// not proved, and a summary that ends with the first wrong pass.

#ifndef TILEPROOF_TOOLS_REPORT_TRACE_TEXT_H_
#define TILEPROOF_TOOLS_REPORT_TRACE_TEXT_H_

#include <string>
#include <vector>

#include "tools/report/input_texts.h"
#include "tools/report/palette.h"
#include "trace/trace_step.h"

namespace tileproof {

std::string FormatTrace(const std::vector<TraceStep>& steps, Palette paint,
                        const InputTexts& texts);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_TRACE_TEXT_H_
