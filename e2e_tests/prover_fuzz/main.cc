// Runs a campaign, in batches of seeds. Each leaves its tally in the folder
// --out, and one whose tally is there is not run again. See docs/testing.md.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "e2e_tests/prover_fuzz/campaign.h"
#include "e2e_tests/prover_fuzz/isolate.h"
#include "support/file.h"

ABSL_FLAG(int64_t, from, 0, "The first seed.");
ABSL_FLAG(int64_t, to, 1000, "The seed to stop before.");
ABSL_FLAG(std::string, out, "", "The folder for tallies and cases.");
ABSL_FLAG(int64_t, runner_period, 1,
          "One seed in this many goes to mlir-runner.");
ABSL_FLAG(bool, shrink_all, false, "Shrink unknown and refuted pairs too.");

namespace tileproof::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kSeedsPerBatch = 100;

void RunBatch(int64_t first, int64_t count, const fs::path& tally) {
  const Report report = RunSeeds(
      first, count,
      {absl::GetFlag(FLAGS_runner_period), absl::GetFlag(FLAGS_shrink_all)});
  for (const NamedFile& file : report.cases) {
    CHECK_OK(WriteFile(tally.parent_path() / file.name, file.contents));
  }
  std::string text;
  for (const auto& [key, number] : report.tally)
    absl::StrAppend(&text, number, " ", key, "\n");
  CHECK_OK(WriteFile(tally, text));
}

int Main() {
  const fs::path folder = absl::GetFlag(FLAGS_out);
  QCHECK(folder.is_absolute()) << "--out needs an absolute path";
  QCHECK_GT(absl::GetFlag(FLAGS_runner_period), 0);
  fs::create_directories(folder);
  std::map<std::string, int64_t> total;
  const int64_t end = absl::GetFlag(FLAGS_to);
  for (int64_t first = absl::GetFlag(FLAGS_from); first < end;
       first += kSeedsPerBatch) {
    const int64_t count = std::min(kSeedsPerBatch, end - first);
    const fs::path tally =
        folder / absl::StrCat("tally-", first, "-", first + count, ".txt");
    // An MLIR context never shrinks, so each batch has its own process.
    if (!fs::exists(tally)) {
      Isolate(1, absl::Hours(1),
              [&](int64_t, const Send&) { RunBatch(first, count, tally); });
    }
    std::ifstream lines(tally);
    if (!lines) ++total["batches that end in a CRASH"];
    std::string key;
    for (int64_t number = 0; std::getline(lines >> number >> std::ws, key);)
      total[key] += number;
  }
  for (const auto& [key, number] : total)
    std::cout << number << "\t" << key << "\n";
  return std::ranges::any_of(
      total, [](const auto& entry) { return IsFault(entry.first); });
}

}  // namespace
}  // namespace tileproof::fuzz

int main(int argc, char** argv) {
  absl::ParseCommandLine(argc, argv);
  return tileproof::fuzz::Main();
}
