// What a trace finds out about each pass.

#ifndef TILEPROOF_TRACE_TRACE_STEP_H_
#define TILEPROOF_TRACE_TRACE_STEP_H_

#include <string>
#include <vector>

#include "verify/verdict.h"

namespace tileproof {

// One run of a pass, on the module or on one function.
struct TraceStep {
  enum class Kind {
    kUnchanged,
    kNotShown,  // The log starts after the pass, or ends before its result.
    kChecked,
  };
  std::string pass;
  std::string scope;  // The function, or empty for the module.
  // The header of the dump that shows its result, or else its input.
  std::string file;
  int line = 0;
  Kind kind = Kind::kChecked;
  std::vector<FunctionVerdict> functions = {};  // Those that it changed.
  Verdict verdict = {};  // On them all, if it was checked.
};

// The first refuted step, or null.
const TraceStep* FirstWrong(const std::vector<TraceStep>& steps);

// The first refutation, else the first unknown. Else proved, unless the log
// shows no step at all.
Verdict Overall(const std::vector<TraceStep>& steps);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_TRACE_STEP_H_
