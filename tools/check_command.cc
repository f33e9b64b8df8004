#include <string_view>
#include <vector>

#include "ir/input/load.h"
#include "support/status_macros.h"
#include "tools/subcommands.h"
#include "verify/check.h"

namespace tileproof {
namespace {

constexpr std::string_view kDescription =
    R"(Proves that TGT is a correct rewrite of SRC, for all inputs and all dynamic
sizes, or shows an input on which it is wrong. Public functions pair by name.
Each file is MLIR text or bytecode; - is standard input.

Exits 0 if proved, 1 if refuted, 2 on bad input or usage, and 3 if unknown.

Examples:
  tileproof check matmul.mlir tiled.mlir
  mlir-opt in.mlir --canonicalize | tileproof check in.mlir -
)";

absl::StatusOr<ExitCode> CheckFiles(Words files, const CheckOptions& options,
                                    Reporter& reporter) {
  if (files[0] == "-" && files[1] == "-") {
    return absl::InvalidArgumentError("only one file can be standard input");
  }
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const auto source, LoadModule(files[0], *context));
  TP_ASSIGN_OR_RETURN(const auto target, LoadModule(files[1], *context));
  TP_ASSIGN_OR_RETURN(const std::vector<FunctionVerdict> verdicts,
                      Check(*source, *target, options));
  reporter.ShowVerdicts(verdicts);
  return ExitCodeFor(Overall(verdicts));
}

}  // namespace

ExitCode CheckCommand(Words words) {
  CheckOptions options;
  auto allow = [&](std::string_view list) -> absl::Status {
    TP_ASSIGN_OR_RETURN(const Allowances more, Allowances::Parse(list));
    options.allow = options.allow | more;
    return absl::OkStatus();
  };
  const std::vector<Flag> flags = {
      {"--allow", "LIST",
       "How TGT's floats may depart from SRC's, with commas between:\n"
       "  reassoc   sums and products may be reordered\n"
       "  nsz       the sign of a zero does not count\n"
       "  contract  a multiply and an add may be fused\n"
       "  widen     a wider accumulator may be rounded once",
       allow},
      {"--rewrite", "PASS",
       "Also prove this pass's own obligations, as in --rewrite=tp-distribute.",
       Store(options.rewrite)},
      {"--timeout", "SECONDS",
       "The time for each function, after which it is unknown. Default: 60.",
       Store(options.timeout, ParseTimeout)},
  };
  auto run = [&](Words files, Reporter& reporter) {
    return CheckFiles(files, options, reporter);
  };
  return Execute({"tileproof check", {"SRC", "TGT"}, kDescription, flags, run},
                 words);
}

}  // namespace tileproof
