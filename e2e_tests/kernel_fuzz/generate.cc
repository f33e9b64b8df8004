#include "e2e_tests/kernel_fuzz/generate.h"

#include "e2e_tests/kernel_fuzz/builder.h"
#include "e2e_tests/kernel_fuzz/ops.h"

namespace tileproof::kernel_fuzz {
namespace {

struct Step {
  Value (*append)(Builder&, const Value&);
  int weight;
  size_t least_rank, most_rank;  // Of its input.
  bool takes_memrefs = true;
};

// Those that surely have a reduction loop to configure come first.
constexpr size_t kStepsWithReductions = 3;
constexpr Step kSteps[] = {
    {Contraction, 12, 1, 4},  {Convolution, 7, 3, 5},
    {Reduction, 5, 1, 5},     {Normalization, 3, 1, 5},
    {Argmax, 1, 1, 5},        {Elementwise, 10, 0, 5},
    {Gather, 2, 1, 4, false}, {Transpose, 2, 2, 5},
    {Broadcast, 1, 0, 3},     {Slice, 2, 1, 5},
    {Insert, 1, 1, 4, false}, {Pad, 2, 1, 5, false},
    {Concat, 2, 1, 4, false}, {Collapse, 2, 2, 5, false},
    {Expand, 2, 1, 4, false}, {Pack, 1, 1, 3, false},
};

// Larger elements or more of them are made small, or end the program.
constexpr double kLargestElement = 1000;
constexpr int64_t kMostElements = 4 * kElements;

Step ChooseStep(Builder& builder, auto fits) {
  std::vector<Step> tickets;
  for (const Step& step : kSteps) {
    if (fits(step) && (step.takes_memrefs || !builder.on_memrefs())) {
      tickets.insert(tickets.end(), step.weight, step);
    }
  }
  return builder.random().From(tickets);
}

Value Start(Builder& builder) {
  Random& random = builder.random();
  const Step step = ChooseStep(builder, [&](const Step& some) {
    return !builder.configs().is_faulty() ||
           &some < kSteps + kStepsWithReductions;
  });
  // Matrices are the commonest input.
  const int64_t rank = step.least_rank <= 2 && random.OneIn(3)
                           ? 2
                           : random.Between(step.least_rank, step.most_rank);
  const ElementType element = builder.NewType();
  return step.append(
      builder, builder.Argument(element, builder.NewDims(rank, kElements)));
}

Value Continue(Builder& builder, Value x) {
  if (!builder.on_memrefs() && builder.random().OneIn(8)) builder.Output(x);
  if (x.bound > kLargestElement) x = Elementwise(builder, x);
  const Step step = ChooseStep(builder, [&](const Step& some) {
    return x.dims.size() >= some.least_rank && x.dims.size() <= some.most_rank;
  });
  return step.append(builder, x);
}

}  // namespace

Case Generate(uint64_t seed, Threads threads) {
  Random random(seed);
  Configs configs(random, threads);
  Builder builder(random, configs);
  Value x = Start(builder);
  const int steps = configs.is_faulty() ? 0 : random.Pick({0, 0, 1, 1, 2, 3});
  for (int i = 0;
       i < steps && CountOf(x.dims) <= kMostElements && x.dims.size() <= 5;
       ++i) {
    x = Continue(builder, x);
  }
  const bool is_exact = configs.is_faulty() || !random.OneIn(10);
  builder.Output(is_exact ? x : Transcendental(builder, x));
  return {builder.Finish(), builder.inputs(), is_exact,
          std::string(configs.Refusal())};
}

}  // namespace tileproof::kernel_fuzz
