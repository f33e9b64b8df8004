// A verdict as a compiler's diagnostic:
//
//   bad.mlir:7:10: error: @f is refuted at 'scf.forall': result 0 differs at
//   [8]
//       7 |   %sum = scf.forall (%i) in (2) ...
//     arguments: %arg0: 9xf32
//     source: 3.0, from %arg0[8] = 3.0
//     target: poison

#ifndef TILEPROOF_TOOLS_REPORT_VERDICT_TEXT_H_
#define TILEPROOF_TOOLS_REPORT_VERDICT_TEXT_H_

#include <string>
#include <string_view>

#include "codegen/step.h"
#include "tools/report/input_texts.h"
#include "tools/report/palette.h"
#include "trace/trace_step.h"
#include "verify/verdict.h"

namespace tileproof {

// "result 0" or "%arg2".
std::string NameOf(const Output& output);
// "proved", "refuted" or "unknown".
std::string_view NameOf(const Verdict& verdict);
// Also "unchanged", or "not proved" for a step that has no checker.
std::string_view NameOf(const Step& step);
// Also "unchanged" or "not shown".
std::string_view NameOf(const TraceStep& step);

// `subject` is what was judged: "@matmul", or a pass. The line at fault is
// quoted if it can be found. Ends with a newline.
std::string FormatVerdict(std::string_view subject, const Verdict& verdict,
                          Palette paint = {}, const InputTexts& texts = {});
// The same without the quotation.
std::string FormatUnquoted(std::string_view subject, const Verdict& verdict,
                           Palette paint = {});

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_VERDICT_TEXT_H_
