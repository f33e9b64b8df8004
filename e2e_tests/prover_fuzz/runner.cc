#include "e2e_tests/prover_fuzz/runner.h"

#include <cstdlib>
#include <filesystem>
#include <limits>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "e2e_tests/prover_fuzz/words.h"
#include "support/file.h"

namespace tileproof::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRunner = "external/env/bin/mlir-runner";
constexpr std::string_view kHook = "e2e_tests/prover_fuzz/librunner_hook.so";

std::string Join(std::span<const Job> jobs) {
  std::map<std::string, std::string> symbols;
  std::string text = "llvm.func @TileproofServe(!llvm.ptr)\n", calls;
  for (const Job& job : jobs) {
    symbols.insert(job.symbols.begin(), job.symbols.end());
    absl::SubstituteAndAppend(&text, "llvm.func @_mlir_$0(!llvm.ptr)\n",
                              job.function);
    absl::SubstituteAndAppend(
        &calls,
        "%$0 = llvm.mlir.addressof @_mlir_$0 : !llvm.ptr\n"
        "llvm.call @TileproofServe(%$0) : (!llvm.ptr) -> ()\n",
        job.function);
  }
  for (const auto& [name, definition] : symbols) text += definition;
  return absl::StrCat(text, "llvm.func @main() {\n", calls, "llvm.return\n}\n");
}

// What the hook wrote, and whether the runner ended well.
std::pair<std::string, bool> Run(std::span<const Job> jobs) {
  std::string folder = fs::temp_directory_path() / "prover_fuzz.XXXXXX";
  PCHECK(mkdtemp(folder.data()) != nullptr);
  std::string request;
  for (const Job& job : jobs) request += job.request;
  CHECK_OK(WriteFile(folder + "/module", Join(jobs)));
  CHECK_OK(WriteFile(folder + "/request", request));
  const fs::path libraries =
      fs::canonical(kRunner).parent_path().parent_path() / "lib";
  // The instructions that round to bf16 flush subnormal numbers.
  const int status = std::system(
      absl::Substitute(
          "LLVM_DISABLE_SYMBOLIZATION=1 exec $0 '$1/module' -O0 "
          "--entry-point-result=void --mattr=-avx512bf16,-avxneconvert "
          "--shared-libs=$2,$3/libmlir_c_runner_utils.so.21.1 "
          "<'$1/request' >'$1/response' 2>/dev/null",
          kRunner, folder, fs::canonical(kHook).string(), libraries.string())
          .c_str());
  std::string response =
      ReadFile(folder + "/response", std::numeric_limits<int32_t>::max())
          .value();
  fs::remove_all(folder);
  return {std::move(response), status == 0};
}

}  // namespace

std::vector<JobResult> RunJobs(std::span<const Job> jobs) {
  if (jobs.empty()) return {};
  const auto [bytes, ended_well] = Run(jobs);
  std::vector<JobResult> results;
  if (ended_well) {
    std::string_view rest = bytes;
    while (!rest.empty()) {
      TakeWords(rest);
      const int64_t length = TakeWords(rest)[0];
      results.push_back({.response = std::string(rest.substr(0, length))});
      rest.remove_prefix(length);
    }
    return results;
  }
  if (jobs.size() == 1) {
    return {{bytes.empty() ? JobResult::End::kNotCompiled
                           : JobResult::End::kCrashed}};
  }
  // The one that died may have been harmed by another.
  results = RunJobs(jobs.first(jobs.size() / 2));
  for (JobResult& result : RunJobs(jobs.subspan(jobs.size() / 2)))
    results.push_back(std::move(result));
  return results;
}

}  // namespace tileproof::fuzz
