// The time from linalg to a package, with every proof.

#include <string>

#include "absl/log/check.h"
#include "benchmark/benchmark.h"
#include "codegen/einsum.h"
#include "codegen/pipeline.h"
#include "ir/input/load.h"

namespace tileproof {
namespace {

constexpr char kConvolution[] = R"(
!images = tensor<2x128x128x960xf16>
!filter = tensor<1x1x960x320xf16>
!result = tensor<2x128x128x320xf32>
func.func @f(%images: !images, %filter: !filter) -> !result {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !result
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !result) -> !result
  %result = linalg.conv_2d_nhwc_hwcf ins(%images, %filter : !images, !filter)
      outs(%zeros : !result) -> !result
  return %result : !result
})";

void Time(benchmark::State& state, const std::string& text) {
  for (auto _ : state) {
    const auto context = MakeContext();
    const auto module = ParseModule(text, *context);
    CHECK_OK(module.status());
    const auto compiled = Compile(**module, {});
    CHECK(compiled.ok() && compiled->package);
    state.counters["kernels"] = compiled->package->code_objects.size();
  }
}

void Add(const char* name, const std::string& text) {
  benchmark::RegisterBenchmark(name, Time, text)
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  using tileproof::Einsum;
  tileproof::Add("convolution", tileproof::kConvolution);
  tileproof::Add("4096x4096x4096",
                 Einsum{.extents = {4096, 4096, 4096}}.Mlir());
  tileproof::Add("457x330x512", Einsum{.extents = {457, 330, 512}}.Mlir());
  tileproof::Add("dynamic",
                 Einsum{.extents = {1, 1, 1}, .dynamic = true}.Mlir());
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
