#include <unistd.h>

#include <iostream>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "support/status_macros.h"
#include "tools/artifacts.h"
#include "tools/proof_options.h"
#include "tools/report/verdict_text.h"
#include "tools/subcommands.h"
#include "trace/dump.h"
#include "trace/trace.h"

namespace tileproof {
namespace {

constexpr std::string_view kDescription =
    R"(Checks each step of a pipeline, from the IR that it printed, and names the first
wrong pass. LOG holds the output of --mlir-print-ir-after-all or its kin; - is
standard input. DIR is from --mlir-print-ir-tree-dir or `compile --dump-dir`.

Exits 0 if every step that the dumps show is proved, 1 if one is refuted, 2 on
bad input or usage, and 3 if one is unknown.

Examples:
  mlir-opt in.mlir --canonicalize --cse --mlir-print-ir-before-all \
      --mlir-print-ir-after-all 2>log >/dev/null
  tileproof trace log
  tileproof trace log --function=main --report=log.html --reproducer=out
)";

// Rewrites one line of the terminal, and leaves it empty at the end.
void ShowProgress(int done, int total) {
  std::cerr << "\r\033[K";
  if (done < total)
    std::cerr << "checked " << done << " of " << total << " steps";
}

// Only the first wrong pass gets reproducers.
Inspector AddTo(Artifacts& artifacts) {
  return [&artifacts, number = 0, all_right = true](
             const TraceStep& step, mlir::ModuleOp source,
             mlir::ModuleOp target) mutable {
    const std::string pass = absl::StrCat(++number, ". ", step.pass);
    const std::string title =
        absl::StrCat(pass, step.scope.empty() ? "" : " on @", step.scope);
    if (step.kind != TraceStep::Kind::kChecked) {
      artifacts.AddUnchecked(title, NameOf(step));
    } else if (step.functions.empty()) {
      artifacts.Add(title, step.verdict);
    } else {
      artifacts.Add(pass, source, target, step.functions, all_right);
    }
    all_right &= !std::holds_alternative<Refuted>(step.verdict);
  };
}

absl::StatusOr<ExitCode> TraceFile(Words files, TraceOptions options,
                                   Artifacts& artifacts, Reporter& reporter) {
  TP_RETURN_IF_ERROR(artifacts.Spare(files));
  TP_ASSIGN_OR_RETURN(const std::vector<Dump> dumps, ReadDumps(files[0]));
  for (const Dump& dump : dumps)
    artifacts.texts().Add(dump.file, dump.line + 1, dump.text);
  if (artifacts.wanted()) options.inspect = AddTo(artifacts);
  TP_ASSIGN_OR_RETURN(const std::vector<TraceStep> steps,
                      Trace(dumps, options));
  reporter.ShowTrace(steps, artifacts.texts());
  TP_RETURN_IF_ERROR(artifacts.Write("tileproof trace " + files[0], reporter));
  return ExitCodeFor(Overall(steps));
}

}  // namespace

ExitCode TraceCommand(Words words) {
  ProofOptions proof;
  TraceOptions options;
  if (isatty(STDERR_FILENO)) options.progress = ShowProgress;
  std::vector<Flag> flags = proof.Flags();
  flags.push_back(
      {"--threads", "N",
       "How many steps to check at once. Default: one for each core.",
       Store(options.threads, ParseThreads)});
  Artifacts artifacts(proof.check);
  llvm::append_range(flags, artifacts.Flags());
  auto run = [&](Words files, Reporter& reporter) {
    options.check = proof.check;
    options.function = proof.function;
    return TraceFile(files, options, artifacts, reporter);
  };
  return Execute({"tileproof trace",
                  {"LOG|DIR"},
                  kDescription,
                  flags,
                  run,
                  &proof.check.timeout,
                  &proof.check.deadline},
                 words);
}

}  // namespace tileproof
