// The time to prove, against the sizes of the tensors and of the program.

#include <string>
#include <variant>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "benchmark/benchmark.h"
#include "ir/input/load.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {
namespace {

// A chain of matmuls of one size, each tiled over workgroups and along K.
std::string Matmuls(const std::string& size, int count) {
  std::string text = absl::Substitute(
      "!t = tensor<$0x$0xf32>\nfunc.func @f(%x0: !t, %w: !t, %c: !t) -> !t {\n",
      size);
  for (int i = 0; i < count; ++i) {
    absl::SubstituteAndAppend(&text, R"(
      %x$1 = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[32, 32, 0], [0, 0, 16]]>}
          ins(%x$0, %w : !t, !t) outs(%c : !t) -> !t)",
                              i, i + 1);
  }
  return absl::StrCat(text, "\nreturn %x", count, " : !t\n}");
}

// Proves all rewrites at once, from the source to its dispatches.
void Prove(benchmark::State& state, const std::string& text) {
  const auto context = MakeContext();
  PrepareForRewrites(*context);
  const auto source = ParseModule(text, *context).value();
  const auto target = ParseModule(text, *context).value();
  for (const Rewrite& rewrite : Rewrites())
    CHECK(mlir::succeeded(Apply(rewrite, *target)));
  for ([[maybe_unused]] auto _ : state) {
    CHECK(std::holds_alternative<Proved>(
        Overall(Check(*source, *target, {}).value())));
  }
}

void Add(const std::string& size, int count) {
  benchmark::RegisterBenchmark(absl::StrCat("size:", size, "/matmuls:", count),
                               Prove, Matmuls(size, count))
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  for (const char* size : {"100", "1000003", "?"}) tileproof::Add(size, 1);
  for (int count : {10, 100, 1000}) tileproof::Add("1000003", count);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
