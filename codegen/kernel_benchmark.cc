// For contractions under the default configuration: static counts of the K
// loop, and the time from linalg to a package, with every proof. Prints
// tab-separated columns. An argument selects the rows whose names hold it.

#include <algorithm>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "codegen/pipeline.h"
#include "codegen/tests/einsum.h"
#include "codegen/tests/kernel_figures.h"
#include "ir/input/load.h"

namespace tileproof {
namespace {

using enum ElementType;

struct Shape {
  std::string name;
  std::array<std::string, 3> subscripts;
  std::vector<int64_t> extents;
  bool dynamic = false;
  ElementType type = kF16;
};

// N is a row-major operand, and T a transposed one.
std::vector<Shape> Shapes() {
  const std::array<std::string, 3> nn = {"ac", "cb", "ab"};
  const std::array<std::string, 3> nt = {"ac", "bc", "ab"};
  return {
      {"aligned NT", nt, {4096, 4096, 4096}},
      {"aligned NN", nn, {4096, 4096, 4096}},
      {"aligned TN", {"ca", "cb", "ab"}, {4096, 4096, 4096}},
      {"aligned NT bf16", nt, {8192, 5120, 2560}, false, kBF16},
      {"aligned NN medium", nn, {2048, 2048, 2048}},
      {"aligned NT dynamic", nt, {4096, 4096, 4096}, true},
      {"ragged NN", nn, {4104, 5000, 3000}},
      {"ragged NN small", nn, {457, 330, 512}},
      {"ragged NN dynamic, rows of 8", nn, {1001, 1000, 1000}, true},
      {"ragged NN dynamic", nn, {1001, 999, 1003}, true},
      {"ragged NT dynamic", nt, {1001, 999, 1003}, true},
      {"skinny NT", nt, {16, 4096, 14336}},
      {"skinny NN", nn, {4, 11008, 4096}},
      {"batched NN", {"abd", "adc", "abc"}, {32, 1024, 1024, 512}},
      {"batched NT", {"abd", "acd", "abc"}, {96, 384, 384, 128}},
  };
}

struct CompileTime {
  double wall_ms = 1e9;
  double processor_ms = 1e9;
  size_t kernels = 0;
};

// The best of three, as the first also warms the process up.
CompileTime TimeCompilation(const std::string& text) {
  CompileTime best;
  for (int i = 0; i < 3; ++i) {
    const absl::Time start = absl::Now();
    const std::clock_t ticks = std::clock();
    const auto context = MakeContext();
    const auto module = ParseModule(text, *context);
    CHECK_OK(module.status());
    const auto compiled = Compile(**module, {});
    CHECK(compiled.ok() && compiled->package);
    best = {
        std::min(best.wall_ms, absl::ToDoubleMilliseconds(absl::Now() - start)),
        std::min(
            best.processor_ms,
            1e3 * static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC),
        compiled->package->code_objects.size()};
  }
  return best;
}

void PrintRow(const Shape& shape) {
  const Einsum einsum = {.subscripts = shape.subscripts,
                         .extents = shape.extents,
                         .workgroup_size = "",
                         .dynamic = shape.dynamic,
                         .filled = true,
                         .input = shape.type,
                         .output = shape.type};
  const KernelFigures f = FiguresOf(einsum);
  const CompileTime time = TimeCompilation(einsum.Mlir());
  std::cout << absl::StreamFormat(
                   "%s\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%s\t%d\t%d\t%d\t%d\t"
                   "%.0f\t%.0f\n",
                   shape.name, absl::StrJoin(shape.extents, "x"), f.threads,
                   f.matrix, f.vector_alu, f.permutes, f.scalar_alu,
                   f.shared_reads, f.shared_writes,
                   absl::StrJoin(f.global_loads, " ", absl::PairFormatter(":")),
                   f.registers, f.spills, f.bank_conflicts, time.kernels,
                   time.wall_ms, time.processor_ms)
            << std::flush;
}

}  // namespace
}  // namespace tileproof

int main(int argc, char** argv) {
  std::cout
      << "shape\tsizes\tthreads\tmfma\tvalu\tpermutes\tsalu\tlds_reads\t"
         "lds_writes\tglobal_loads\tvgprs\tspills\tbank_conflicts\tkernels\t"
         "compile_ms\tprocessor_ms\n";
  for (const tileproof::Shape& shape : tileproof::Shapes()) {
    if (argc < 2 || absl::StrContains(shape.name, argv[1]))
      tileproof::PrintRow(shape);
  }
}
