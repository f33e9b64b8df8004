#include "api/tileproof.h"

#include <new>
#include <sstream>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir/input/load.h"
#include "support/status_macros.h"
#include "tools/exit_code.h"
#include "tools/report/json_reporter.h"
#include "tools/report/text_reporter.h"
#include "trace/trace.h"
#include "verify/check.h"

namespace tileproof::api {
namespace {

using Reporters = absl::Span<Reporter* const>;
using Work =
    absl::FunctionRef<absl::StatusOr<Verdict>(const CheckOptions&, Reporters)>;

absl::StatusOr<Verdict> Attempt(const Options& options, Work work,
                                Reporters reporters) {
  CheckOptions check;
  if (!options.allow.empty()) {
    TP_ASSIGN_OR_RETURN(check.allow, Allowances::Parse(options.allow));
  }
  if (!(options.timeout_seconds > 0)) {
    return absl::InvalidArgumentError("the timeout is not positive");
  }
  check.timeout = absl::Seconds(options.timeout_seconds);
  try {
    return work(check, reporters);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError("out of memory");
  }
}

Result Run(const Options& options, Work work) {
  std::ostringstream text;
  std::ostringstream json;
  const auto as_text = MakeTextReporter(text, text);
  const auto as_json = MakeJsonReporter(json);
  const std::vector<Reporter*> reporters = {as_text.get(), as_json.get()};
  const absl::StatusOr<Verdict> verdict = Attempt(options, work, reporters);
  const ExitCode code = verdict.ok() ? ExitCodeFor(*verdict) : kExitError;
  for (Reporter* reporter : reporters) {
    if (!verdict.ok()) reporter->ShowError(verdict.status());
    reporter->Finish(code);
  }
  return {static_cast<Outcome>(code), text.str(), json.str()};
}

}  // namespace

Result Check(std::string_view source, std::string_view target,
             const Options& options) {
  return Run(
      options,
      [&](const CheckOptions& check,
          Reporters reporters) -> absl::StatusOr<Verdict> {
        const auto context = MakeContext();
        InputTexts texts;
        auto parse = [&](std::string_view text, const std::string& name) {
          texts.Add(name, 1, text);
          return ParseModule(text, *context, name);
        };
        TP_ASSIGN_OR_RETURN(const auto before, parse(source, "<source>"));
        TP_ASSIGN_OR_RETURN(const auto after, parse(target, "<target>"));
        TP_ASSIGN_OR_RETURN(const std::vector<FunctionVerdict> verdicts,
                            tileproof::Check(*before, *after, check));
        for (Reporter* reporter : reporters)
          reporter->ShowVerdicts(verdicts, texts);
        return Overall(verdicts);
      });
}

Result Trace(std::string_view log, const Options& options) {
  return Run(options,
             [&](const CheckOptions& check,
                 Reporters reporters) -> absl::StatusOr<Verdict> {
               const std::vector<Dump> dumps = FindDumps(log, "<log>");
               if (dumps.empty()) {
                 return absl::InvalidArgumentError("the log has no IR dump");
               }
               InputTexts texts;
               for (const Dump& dump : dumps)
                 texts.Add(dump.file, dump.line + 1, dump.text);
               TraceOptions trace;
               trace.check = check;
               TP_ASSIGN_OR_RETURN(const std::vector<TraceStep> steps,
                                   tileproof::Trace(dumps, trace));
               for (Reporter* reporter : reporters)
                 reporter->ShowTrace(steps, texts);
               return Overall(steps);
             });
}

}  // namespace tileproof::api
