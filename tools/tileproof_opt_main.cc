// Runs passes as mlir-opt does, and checks each tp pass as it runs.

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir/input/first_error.h"
#include "ir/input/foreign_ops.h"
#include "ir/input/load.h"
#include "ir/input/read.h"
#include "ir/input/split.h"
#include "ir/tp_attributes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "support/file.h"
#include "support/memory.h"
#include "support/status_macros.h"
#include "tools/check_each.h"
#include "tools/checked_passes.h"
#include "tools/command.h"
#include "tools/exit_code.h"
#include "tools/flags.h"
#include "tools/proof_options.h"
#include "tools/upstream_passes.h"
#include "tools/version.h"
#include "tools/watchdog.h"

namespace tileproof {
namespace {

namespace cl = ::llvm::cl;

constexpr std::string_view kOverview =
    R"(Runs passes on an MLIR file, as mlir-opt does. Each --tp-* pass is checked as it
runs, and its verdict goes to standard error. --check-each checks the others too.

Exits 0 if every check is proved, 1 if one is refuted, 2 on bad input or usage,
and 3 if one is unknown. The IR is written only on 0 and 3.

Examples:
  tileproof-opt conv.mlir --tp-fold-unit-kernel-loops --tp-collapse-to-matmul
  tileproof-opt in.mlir --check-each --canonicalize --cse -o out.mlir
)";

struct Flags {
  // So that --help lists these before the passes.
  cl::OptionCategory own{"Checking options"};
  cl::opt<std::string> input{cl::Positional, cl::desc("<input file>"),
                             cl::init("-")};
  cl::opt<std::string> output{"o", cl::desc("Output file"),
                              cl::value_desc("filename"), cl::init("-")};
  cl::list<std::string> allow{
      "allow", cl::cat(own), cl::value_desc("list"),
      cl::desc("How floats may change: reassoc, nsz, contract, widen")};
  cl::opt<std::string> timeout{
      "timeout", cl::cat(own), cl::value_desc("seconds"),
      cl::desc("The time for all proofs. What is left then is unknown")};
  cl::opt<std::string> function_timeout{
      "function-timeout", cl::cat(own), cl::value_desc("seconds"),
      cl::desc("The time for each function's proof")};
  cl::opt<std::string> memory_limit{
      "memory-limit", cl::cat(own), cl::value_desc("size"),
      cl::desc("The most memory to use, such as 512M or 4G")};
  cl::opt<bool> check_each{
      "check-each", cl::cat(own),
      cl::desc("Check every pass, not only the --tp-* ones")};
  cl::opt<bool> split{
      "split-input-file",
      cl::desc("Treat each part between `// -----` lines alone")};
  mlir::PassPipelineCLParser passes{"", "Passes to run", "p"};
};

absl::StatusOr<CheckOptions> ReadCheckOptions(const Flags& flags) {
  std::vector<std::string> words;
  for (const std::string& list : flags.allow)
    words.push_back("--allow=" + list);
  for (const auto* flag : {&flags.timeout, &flags.function_timeout}) {
    if (flag->getNumOccurrences() == 0) continue;
    words.push_back(
        absl::StrCat("--", flag->ArgStr.str(), "=", flag->getValue()));
  }
  ProofOptions options;
  TP_RETURN_IF_ERROR(ParseFlags(options.Flags(), words).status());
  return options.check;
}

// Returns the resulting IR, which means nothing if a pass was refuted.
absl::StatusOr<std::string> RunPasses(const Flags& flags, const InputPart& part,
                                      CheckedPasses& checked) {
  const std::string name = InputName(flags.input);
  const auto context = MakeContext();
  PrepareForUpstreamPasses(*context);
  PrepareForRewrites(*context);
  TP_ASSIGN_OR_RETURN(auto module,
                      ParseModule(part.text, *context, name, part.first_line));
  TP_RETURN_IF_ERROR(RefuseForeignOps(*module));

  const FirstError error(*context, name);
  auto bad_pipeline = [&](const llvm::Twine& cause) -> mlir::LogicalResult {
    return mlir::emitError(mlir::UnknownLoc::get(context.get()), cause);
  };
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(
      context.get(), mlir::PassManager::Nesting::Implicit);
  if (flags.check_each) CheckEachPass(manager, *module, checked);
  if (mlir::failed(tp::VerifyConfigurations(*module)) ||
      mlir::failed(mlir::applyPassManagerCLOptions(manager)) ||
      mlir::failed(flags.passes.addToPipeline(manager, bad_pipeline)) ||
      mlir::failed(manager.run(*module))) {
    if (!checked.stopped()) return error.status();
  }
  TP_RETURN_IF_ERROR(checked.status());
  std::string ir;
  llvm::raw_string_ostream stream(ir);
  module->print(stream);
  return absl::StrCat(absl::StripTrailingAsciiWhitespace(ir), "\n");
}

absl::Status WriteOutput(const std::string& path, std::string_view ir) {
  if (path != "-") return WriteFile(path, ir);
  std::cout << ir << std::flush;
  return std::cout ? absl::OkStatus() : FileError("<stdout>", "cannot write");
}

absl::StatusOr<ExitCode> RunFile(const Flags& flags, CheckedPasses& checked) {
  TP_ASSIGN_OR_RETURN(const std::string text, ReadInput(flags.input));
  std::vector<std::string> parts;
  for (const InputPart& part :
       flags.split ? SplitInput(text) : std::vector<InputPart>{{text}}) {
    TP_ASSIGN_OR_RETURN(parts.emplace_back(), RunPasses(flags, part, checked));
    if (checked.exit_code() == kExitWrong) return kExitWrong;
  }
  TP_RETURN_IF_ERROR(WriteOutput(
      flags.output, absl::StrJoin(parts, absl::StrCat(kSplitMarker, "\n"))));
  return checked.exit_code();
}

void ShowFailure(int code, std::string_view message) {
  const char* label = code == kExitUnknown ? "unknown: " : "error: ";
  std::cerr << (absl::StrContains(message, "error: ") ? "" : label) << message
            << "\n";
}

absl::StatusOr<ExitCode> Run(const Flags& flags, CheckedPasses& checked) {
  TP_RETURN_IF_ERROR(ReturnToUsersFolder());
  TP_ASSIGN_OR_RETURN(checked.options(), ReadCheckOptions(flags));
  if (flags.memory_limit.getNumOccurrences() > 0) {
    TP_ASSIGN_OR_RETURN(const int64_t bytes,
                        ParseMemorySize(flags.memory_limit));
    SetMemoryLimit(bytes);
  }
  return RunWatched(checked.options().timeout, checked.options().deadline.end(),
                    ShowFailure, [&] { return RunFile(flags, checked); });
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  const llvm::InitLLVM llvm(argc, argv);
  tileproof::CheckedPasses checked(llvm::errs());
  tileproof::RegisterUpstreamPasses();
  mlir::registerAsmPrinterCLOptions();
  mlir::registerPassManagerCLOptions();
  llvm::cl::SetVersionPrinter(
      [](llvm::raw_ostream& out) { out << tileproof::VersionLine(); });
  tileproof::Flags flags;
  if (!llvm::cl::ParseCommandLineOptions(argc, argv, tileproof::kOverview,
                                         &llvm::errs())) {
    return tileproof::kExitError;
  }
  const absl::StatusOr<tileproof::ExitCode> code = Run(flags, checked);
  if (code.ok()) return *code;
  tileproof::ShowFailure(tileproof::kExitError, code.status().message());
  return tileproof::kExitError;
}
