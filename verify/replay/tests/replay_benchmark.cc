#include <cstddef>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/substitute.h"
#include "benchmark/benchmark.h"
#include "verify/replay/evaluate.h"
#include "verify/replay/refute.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

void EvaluateMatmul(benchmark::State& state) {
  const auto function = Function(
      "%a: tensor<457x512xf16>, %b: tensor<512x330xf16>, %o: "
      "tensor<457x330xf32>",
      R"(linalg.matmul ins(%a, %b : tensor<457x512xf16>, tensor<512x330xf16>)
             outs(%o : tensor<457x330xf32>) -> tensor<457x330xf32>)");
  auto array = [](int64_t rows, int64_t columns, int64_t bytes) {
    return DenseArray{{rows, columns},
                      std::vector(rows * columns * bytes, std::byte{0x3c})};
  };
  const std::vector arguments = {array(457, 512, 2), array(512, 330, 2),
                                 array(457, 330, 4)};
  while (state.KeepRunning()) CHECK_OK(Evaluate(function, arguments));
}

// A 4096^3 product against scalar loops whose K loop runs `steps` times.
void SearchLoops(benchmark::State& state) {
  constexpr char kType[] = "memref<4096x4096xf32>";
  const int64_t steps = state.range(0);
  const std::string arguments = With("%a: $0, %b: $0, %o: $0", kType);
  const auto source =
      Function(arguments,
               With("linalg.matmul ins(%a, %b : $0, $0) outs(%o : $0)", kType));
  const auto target = Function(arguments, absl::Substitute(R"(
      affine.for %i = 0 to 4096 { affine.for %j = 0 to 4096 { affine.for %k = 0 to $1 {
        %x = affine.load %a[%i, %k] : $0
        %y = affine.load %b[%k, %j] : $0
        %z = affine.load %o[%i, %j] : $0
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %o[%i, %j] : $0
      } } })",
                                                           kType, steps));
  while (state.KeepRunning()) {
    CHECK_EQ(Refute(source, target, {}, {}, absl::InfiniteFuture()).has_value(),
             steps != 4096);
  }
}

BENCHMARK(EvaluateMatmul)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();
BENCHMARK(SearchLoops)
    ->ArgName("steps")
    ->Arg(4095)
    ->Arg(4096)
    ->Unit(benchmark::kMillisecond)
    ->MeasureProcessCPUTime();

}  // namespace
}  // namespace tileproof::replay

BENCHMARK_MAIN();
