#include "tools/command.h"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/file.h"
#include "support/memory.h"
#include "tools/report/json_reporter.h"
#include "tools/report/text_reporter.h"
#include "tools/version.h"
#include "tools/watchdog.h"

namespace tileproof {
namespace {

absl::StatusOr<bool> IsJson(std::string_view format) {
  if (format == "text" || format == "json") return format == "json";
  return absl::InvalidArgumentError(
      absl::StrCat("'", format, "' is neither text nor json"));
}

std::string Usage(const Command& command) {
  return absl::StrCat("usage: ", command.name, " ",
                      absl::StrJoin(command.operands, " "), " [FLAGS]");
}

absl::Status UsageError(const Command& command, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(
      cause, "\n", Usage(command), "\nSee `", command.name, " --help`."));
}

absl::StatusOr<ExitCode> Run(
    const Command& command,
    const absl::StatusOr<std::vector<std::string>>& operands,
    Reporter& reporter) {
  if (!operands.ok()) return UsageError(command, operands.status().message());
  if (operands->size() != command.operands.size()) {
    return UsageError(
        command, absl::StrCat("expected ", absl::StrJoin(command.operands, " "),
                              ", but got ", operands->size(), " file name(s)"));
  }
  TP_RETURN_IF_ERROR(ReturnToUsersFolder());
  return command.run(*operands, reporter);
}

std::unique_ptr<Reporter> MakeReporter(bool json) {
  if (json) return MakeJsonReporter(std::cout);
  return MakeTextReporter(std::cout, std::cerr, Palette::For(STDOUT_FILENO));
}

// By a reporter of its own, as the command may be using the other.
void ReportEarlyEnd(bool json, int code, const std::string& message) {
  const std::unique_ptr<Reporter> reporter = MakeReporter(json);
  if (code == kExitUnknown) {
    reporter->ShowNoAnswer(message);
  } else {
    reporter->ShowError(absl::AbortedError(message));
  }
  reporter->Finish(code);
  std::cout.flush();
}

absl::Status SetMemoryLimitTo(std::string_view size) {
  TP_ASSIGN_OR_RETURN(const int64_t bytes, ParseMemorySize(size));
  SetMemoryLimit(bytes);
  return absl::OkStatus();
}

}  // namespace

ExitCode Execute(Command command, Words words) {
  bool json = false;
  command.flags.push_back({"--memory-limit", "SIZE",
                           "The most memory to use, such as 512M or 4G. A "
                           "proof that needs more is\n"
                           "unknown. Default: three quarters of what is free.",
                           SetMemoryLimitTo});
  command.flags.push_back({"--format", "text|json",
                           "With json, print one JSON object, errors included.",
                           Store(json, IsJson)});
  if (absl::c_linear_search(words, "--help") ||
      absl::c_linear_search(words, "-h")) {
    std::cout << Usage(command) << "\n\n"
              << command.description << "\nFlags:\n"
              << DescribeFlags(command.flags);
    return kExitSuccess;
  }
  if (absl::c_linear_search(words, "--version")) {
    std::cout << VersionLine();
    return kExitSuccess;
  }
  const auto operands = ParseFlags(command.flags, words);
  const std::unique_ptr<Reporter> reporter = MakeReporter(json);
  const absl::StatusOr<ExitCode> result = RunWatched(
      command.timeout ? *command.timeout : absl::InfiniteDuration(),
      command.deadline ? command.deadline->end() : absl::InfiniteFuture(),
      std::bind_front(ReportEarlyEnd, json),
      [&] { return Run(command, operands, *reporter); });
  if (!result.ok()) reporter->ShowError(result.status());
  const ExitCode code = result.value_or(kExitError);
  reporter->Finish(code);
  return code;
}

absl::Status ReturnToUsersFolder() {
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  if (folder == nullptr || chdir(folder) == 0) return absl::OkStatus();
  return FileError(folder, "cannot enter BUILD_WORKING_DIRECTORY");
}

ExitCode FlushOutput(ExitCode code) {
  if (std::cout.flush()) return code;
  std::cerr << "error: cannot write to standard output\n";
  return kExitError;
}

}  // namespace tileproof
