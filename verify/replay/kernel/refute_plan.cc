#include "verify/replay/kernel/refute_plan.h"

#include <algorithm>
#include <utility>

#include "verify/replay/kernel/plan_run.h"
#include "verify/replay/kernel/tiles.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/problem.h"
#include "verify/site.h"

namespace tileproof::replay {
namespace {

constexpr int64_t kWorkOfALaunch = 10'000'000;
constexpr int64_t kWorkOfThePlan = 400'000'000;
constexpr int64_t kWorkOfTheSource = 30'000'000;
constexpr int64_t kSamples = 4000;

// Positions of the output's elements, spread over all of it and over what was
// written, which in a large output is very little.
std::vector<Indices> Samples(const PlanRun::Elements& output) {
  const Layout& layout = output.layout;
  std::vector<Indices> samples;
  if (layout.empty()) return samples;
  std::vector<int64_t> written;
  for (const auto& [address, cell] : output.buffer->cells)
    written.push_back(address);
  std::ranges::sort(written);
  const std::optional<InverseLayout> inverse = InverseLayout::Of(layout);
  const int64_t count = layout.count();
  for (int64_t i = 0; i < std::min(count, kSamples); ++i) {
    const uint64_t any = count <= kSamples ? i : Mix(i, count);
    samples.push_back(
        Delinearize(i == 1 ? count - 1 : any % count, layout.sizes));
    Indices index;
    if (count > kSamples && inverse && !written.empty() &&
        inverse->Find(written[any % written.size()], index)) {
      samples.push_back(index);
    }
  }
  if (count > 1) samples.push_back(Delinearize(1, layout.sizes));
  return samples;
}

std::optional<Witness> Compare(const Problem& problem, Execution& source,
                               Output output, const PlanRun::Elements& actual) {
  const Shaped& expected = source.Get(output);
  const auto list = [](IndexSpan x) { return std::vector(x.begin(), x.end()); };
  if (expected.layout.sizes != actual.layout.sizes) {
    return WrongShape{output, list(expected.sizes()),
                      list(actual.layout.sizes)};
  }
  const ElementType type = problem.TypeOf(output);
  for (const Indices& index : Samples(actual)) {
    const Scalar got = actual.buffer->At(actual.layout.Address(index));
    if (got.state == Scalar::kOpen) continue;
    const Scalar wanted = Read(source.machine(), expected, index);
    if (source.machine().stopped()) break;
    if (DiffersBeyondRounding(type, wanted, got)) {
      return WrongElement{
          output, list(index), {type.Print(wanted), {}}, {type.Print(got), {}}};
    }
  }
  return std::nullopt;
}

std::optional<Refuted> Try(const Problem& problem,
                           const Package::Function& plan,
                           mlir::ModuleOp kernels, const PlanLead& lead,
                           Family family, mlir::Operation* suspect,
                           absl::Time deadline) {
  Input input = {.data = {family}};
  for (const Variable& variable : problem.variables()) {
    const BufferFacts& argument = lead.arguments[variable.argument];
    input.values.push_back(variable.is_size()
                               ? argument.sizes[variable.dimension]
                               : argument.scalar);
  }
  const std::optional<std::vector<Argument>> arguments =
      problem.Arguments(input);
  if (!arguments) return std::nullopt;
  MachineOptions options = {.strict = true,
                            .bounds_errors = true,
                            .max_work = kWorkOfTheSource,
                            .deadline = deadline};
  Execution source(problem.source(), *arguments, options);
  if (source.machine().stopped()) return std::nullopt;

  options.strict = false;
  options.max_work = kWorkOfThePlan;
  Machine machine(options);
  PlanRun run(machine, plan, kernels, lead, *arguments);
  if (!run.Run(kWorkOfALaunch)) return std::nullopt;

  Refuted refuted;
  for (auto [i, argument, place] :
       llvm::enumerate(*arguments, lead.arguments)) {
    Argument placed = argument;
    placed.layout.offset = place.offset;
    placed.layout.strides.assign(place.strides.begin(), place.strides.end());
    refuted.arguments.push_back(problem.Describe(static_cast<int>(i), placed));
  }
  if (const std::optional<Stop>& stop = machine.stop()) {
    if (!stop->is_fault()) return std::nullopt;
    refuted.site = SiteOf(stop->op);
    refuted.witness = stop->kind == Stop::Kind::kRace
                          ? Witness(stop->race)
                          : UndefinedOperation{stop->what, stop->iteration};
    return refuted;
  }
  for (const Output output : problem.outputs()) {
    const std::optional<PlanRun::Elements> actual =
        run.Resolve(output.kind == Output::Kind::kResult
                        ? plan.results[output.number]
                        : Package::View::Whole(
                              output.number,
                              static_cast<int>(
                                  plan.arguments[output.number].sizes.size())));
    if (!actual) continue;
    if (std::optional<Witness> witness =
            Compare(problem, source, output, *actual)) {
      refuted.site = SiteOf(suspect);
      refuted.witness = *std::move(witness);
      return refuted;
    }
  }
  return std::nullopt;
}

}  // namespace
}  // namespace tileproof::replay

namespace tileproof {

std::optional<Refuted> RefutePlan(mlir::func::FuncOp source,
                                  const Package::Function& plan,
                                  mlir::ModuleOp kernels, const PlanLead& lead,
                                  mlir::Operation* suspect,
                                  absl::Time deadline) {
  using replay::Family;
  const auto problem = replay::Problem::Of(source, source, Allowances::All());
  std::optional<Refuted> refuted;
  replay::RunOnDeepStack([&] {
    // Sums of units stay exact in the narrowest types.
    for (const Family family : {Family::kSmallIntegers, Family::kUnits}) {
      if (!problem || refuted) return;
      refuted =
          replay::Try(*problem, plan, kernels, lead, family, suspect, deadline);
    }
  });
  return refuted;
}

}  // namespace tileproof
