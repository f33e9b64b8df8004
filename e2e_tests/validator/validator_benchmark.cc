// The time of whole `tileproof check` and `tileproof trace` processes. The
// counters that end in "cpu" give processor time, in milliseconds.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "benchmark/benchmark.h"
#include "e2e_tests/shell.h"
#include "e2e_tests/validator/networks.h"
#include "e2e_tests/validator/pipelines.h"
#include "support/file.h"

namespace tileproof {
namespace {

namespace fs = std::filesystem;

absl::Duration ChildrensTime() {
  rusage usage = {};
  getrusage(RUSAGE_CHILDREN, &usage);
  return absl::DurationFromTimeval(usage.ru_utime) +
         absl::DurationFromTimeval(usage.ru_stime);
}

struct Timed {
  double wall = 0;  // In milliseconds, as is `cpu`.
  double cpu = 0;
  std::string output;
};

Timed Time(const std::string& arguments, int exit_code) {
  const absl::Duration cpu = ChildrensTime();
  const absl::Time start = absl::Now();
  const Ran ran = Shell("exec tileproof " + arguments);
  CHECK_EQ(ran.exit_code, exit_code) << arguments << "\n" << ran.output;
  return {absl::ToDoubleMilliseconds(absl::Now() - start),
          absl::ToDoubleMilliseconds(ChildrensTime() - cpu), ran.output};
}

std::vector<Timed> CheckEachCase() {
  std::vector<Timed> times;
  for (const auto& file :
       fs::recursive_directory_iterator("e2e_tests/corpus")) {
    const fs::path name = file.path().filename();
    if (name != "good.mlir" && name != "bad.mlir") continue;
    const fs::path folder = file.path().parent_path();
    const auto allow = ReadFile(folder / "allow", 100);
    times.push_back(Time(absl::StrCat("check ", (folder / "src.mlir").string(),
                                      " ", file.path().string(),
                                      allow.ok() ? " --allow=" + *allow : ""),
                         name == "good.mlir" ? 0 : 1));
    times.back().output = folder.filename() / name;
  }
  return times;
}

void CheckCorpus(benchmark::State& state) {
  std::vector<Timed> times;
  for ([[maybe_unused]] auto _ : state) times = CheckEachCase();
  state.counters["pairs"] = static_cast<double>(times.size());
  std::ranges::sort(times, {}, &Timed::cpu);
  state.counters["median_cpu"] = times[times.size() / 2].cpu;
  state.counters["slowest_cpu"] = times.back().cpu;
  std::ranges::sort(times, {}, &Timed::wall);
  state.counters["median"] = times[times.size() / 2].wall;
  state.counters["slowest"] = times.back().wall;
  state.SetLabel(times.back().output);
}

// Every step must be proved.
void Trace(benchmark::State& state, const std::string& program,
           const std::string& passes) {
  const fs::path folder =
      fs::temp_directory_path() / absl::StrCat("tileproof-", getpid());
  CHECK(fs::create_directory(folder));
  const std::string log = folder / "log";
  WriteLog(program, passes, log);
  Timed timed;
  for ([[maybe_unused]] auto _ : state)
    timed = Time(absl::StrCat("trace '", log, "'"), 0);
  state.counters["cpu"] = timed.cpu;
  state.counters["log_MB"] = static_cast<double>(fs::file_size(log)) / 1e6;
  const std::string tally = timed.output.substr(timed.output.find("steps: "));
  state.SetLabel(tally.substr(0, tally.find('\n')));
  fs::remove_all(folder);
}

void Add(const std::string& name, auto function, const auto&... arguments) {
  benchmark::RegisterBenchmark(name, function, arguments...)
      ->Unit(benchmark::kMillisecond)
      ->Iterations(1)
      ->UseRealTime();
}

void AddAll() {
  Add("check/corpus", CheckCorpus);
  for (int times : {1, 10}) {
    Add(absl::StrCat("trace/transformer/layers:", times), Trace,
        Transformer(times), TransformerPasses());
    Add(absl::StrCat("trace/transformer/passes:", 20 * times), Trace,
        Transformer(1), BackAndForthPasses(20 * times));
    Add(absl::StrCat("trace/resnet/blocks:", times), Trace, ResNet(times),
        ResNetPasses());
  }
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  tileproof::AddAll();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
