#include "verify/replay/trial.h"

#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "verify/replay/machine/tensors.h"
#include "verify/replay/samples.h"

namespace tileproof::replay {
namespace {

constexpr int64_t kWorkPerSample = 30;

MachineOptions ForSource(MachineOptions options) {
  options.strict = true;
  options.reverses_unordered_reductions = false;
  return options;
}

// A target is not run on an input that the source rejects.
MachineOptions ForTarget(MachineOptions options, const Machine& source) {
  if (source.stopped()) options.max_work = 0;
  return options;
}

bool Differ(const ElementType& type, bool ignores_zero_sign, Scalar source,
            Scalar target) {
  if (!source.known() || !target.known()) {
    return source.known() && target.poison();
  }
  if (!type.is_float()) return source.bits != target.bits;
  const double a = source.real();
  const double b = target.real();
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) != std::isnan(b);
  const double error = static_cast<double>(source.error) + target.error;
  if (a != b) return std::abs(a - b) > 2 * error;
  return source.bits != target.bits && error == 0 && !ignores_zero_sign;
}

class Trial {
 public:
  Trial(const Problem& problem, const Input& input,
        std::vector<Argument> arguments, const Effort& effort, Budget& budget)
      : problem_(problem),
        input_(input),
        arguments_(std::move(arguments)),
        budget_(budget) {
    const Allowances& allow = problem.allow();
    options_ = {.bounds_errors = allow.reassoc || allow.contract || allow.widen,
                .ignores_zero_sign = allow.nsz,
                .reverses_unordered_reductions = input.reversed,
                .max_work = effort.max_work,
                .deadline = budget.deadline};
  }
  Trial(const Trial&) = delete;
  ~Trial() {
    for (const std::unique_ptr<Pair>& pair : pairs_) {
      if (!pair) continue;
      budget_.Charge(pair->source.machine());
      budget_.Charge(pair->target.machine());
    }
  }

  Pair& pair() { return PairFor(kPlain); }
  int64_t work() const {
    int64_t total = 0;
    for (const auto& pair : pairs_) total += pair ? pair->work() : 0;
    return total;
  }

  std::optional<Finding> Look(const Place& place) {
    if (!Holds(place)) return std::nullopt;
    return Finding{input_, Lowered(place), options_};
  }

 private:
  enum Variant { kPlain, kBounded, kBiasedDown, kBiasedUp, kVariants };

  bool Holds(const Place& place) {
    return pair().DiffersAt(place) && IsLibraryBlameless(place);
  }

  // A wrong element with a simpler index, if one is quickly found.
  Place Lowered(Place place) {
    constexpr int64_t kMaxWork = 1'000'000;
    for (size_t d = 0; place.index && d < place.index->size(); ++d) {
      for (int64_t i = 0; i < 2 && i < (*place.index)[d]; ++i) {
        if (work() > kMaxWork || !pair().running()) return place;
        Place lower = place;
        (*lower.index)[d] = i;
        if (Holds(lower)) place = lower;
      }
    }
    return place;
  }

  Pair& PairFor(Variant variant) {
    if (!pairs_[variant]) {
      MachineOptions options = options_;
      options.bounds_errors |= variant == kBounded;
      options.library_bias = (variant == kBiasedUp) - (variant == kBiasedDown);
      pairs_[variant] = std::make_unique<Pair>(problem_, arguments_, options);
    }
    return *pairs_[variant];
  }

  // A difference may come from how this machine's library approximates a
  // function. It does not if it exceeds the bounds on all errors, or if both
  // sides call the same functions and it stays when their results move.
  bool IsLibraryBlameless(const Place& place) {
    if (options_.bounds_errors || (!pair().source.machine().used_library &&
                                   !pair().target.machine().used_library)) {
      return true;
    }
    return PairFor(kBounded).DiffersAt(place) ||
           (problem_.source().library == problem_.target().library &&
            PairFor(kBiasedDown).DiffersAt(place) &&
            PairFor(kBiasedUp).DiffersAt(place));
  }

  const Problem& problem_;
  const Input& input_;
  std::vector<Argument> arguments_;
  Budget& budget_;
  MachineOptions options_;
  std::array<std::unique_ptr<Pair>, kVariants> pairs_;
};

bool Contains(const Problem& problem, Pair& pair, const Place& place) {
  if (!place.output || !place.index ||
      llvm::none_of(problem.outputs(), [&](Output output) {
        return output.kind == place.output->kind &&
               output.number == place.output->number;
      })) {
    return false;
  }
  return std::ranges::equal(
      *place.index, pair.source.Get(*place.output).sizes(),
      [](int64_t i, int64_t size) { return i >= 0 && i < size; });
}

}  // namespace

Pair::Pair(const Problem& problem, const std::vector<Argument>& arguments,
           MachineOptions options)
    : source(problem.source(), arguments, ForSource(options)),
      target(problem.target(), arguments, ForTarget(options, source.machine())),
      problem_(problem) {}

bool Pair::running() {
  return !source.machine().stopped() && !target.machine().stopped();
}

Scalar Pair::Element(Execution& side, const Place& place) {
  return Read(side.machine(), side.Get(*place.output), *place.index);
}

bool Pair::DiffersAt(const Place& place) {
  if (running() && place.output) {
    if (source.Get(*place.output).sizes() !=
        target.Get(*place.output).sizes()) {
      return true;
    }
    if (!place.index || !Contains(problem_, *this, place)) return false;
    const Scalar expected = Element(source, place);
    if (!expected.known()) return false;
    const Scalar actual = Element(target, place);
    if (running()) {
      return Differ(problem_.TypeOf(*place.output), problem_.allow().nsz,
                    expected, actual);
    }
  }
  const std::optional<Stop>& stop = target.machine().stop();
  return !source.machine().stopped() && stop && stop->is_fault();
}

std::optional<Finding> RunTrial(const Problem& problem, const Hints& hints,
                                const Input& input, const Place& first,
                                const Effort& effort, Budget& budget) {
  auto arguments = problem.Arguments(input);
  if (!arguments) return std::nullopt;
  Trial trial(problem, input, *std::move(arguments), effort, budget);
  Pair& pair = trial.pair();
  if (!pair.running()) return trial.Look({});
  std::vector<Output> outputs;
  for (Output output : problem.outputs()) {
    if (auto finding = trial.Look({output})) return finding;
    if (pair.source.Get(output).sizes() != pair.target.Get(output).sizes())
      continue;
    if (output.kind == Output::Kind::kResult ||
        pair.source.Changes(output.number) ||
        pair.target.Changes(output.number)) {
      outputs.push_back(output);
    }
  }
  if (Contains(problem, pair, first)) {
    if (auto finding = trial.Look(first)) return finding;
  }
  const uint64_t seed =
      Mix(static_cast<int>(input.data.family), input.data.seed);
  for (Output output : outputs) {
    const int64_t limit = trial.work() + effort.work / std::ssize(outputs);
    for (Indices& index :
         ChooseSamples(pair.target.Get(output), hints, effort.samples, seed)) {
      if (!pair.running()) return std::nullopt;
      budget.work -= kWorkPerSample;
      if (auto finding = trial.Look({output, std::move(index)})) return finding;
      if (trial.work() > limit) break;
    }
  }
  return std::nullopt;
}

}  // namespace tileproof::replay
