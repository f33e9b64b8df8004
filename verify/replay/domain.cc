#include "verify/replay/domain.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tileproof::replay {
namespace {

constexpr int64_t kMaxWorkPerAttempt = 30'000'000;
constexpr int kMaxRepairs = 24;
constexpr size_t kMaxReplacements = 7;

bool IsPrime(int64_t number) {
  for (int64_t factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return false;
  }
  return true;
}

// Values that tell by themselves which variable they came from.
std::vector<int64_t> Labels(size_t count, const Hints& hints) {
  std::vector<int64_t> labels;
  for (int64_t number = 5; labels.size() < count; ++number) {
    if (IsPrime(number) && !llvm::is_contained(hints.extents, number)) {
      labels.push_back(number);
    }
  }
  return labels;
}

// What to try for a variable that may be behind a shortfall, likeliest first.
Indices Replacements(int64_t value, const std::optional<Shortfall>& shortfall) {
  Indices values;
  auto is_modest = [](int64_t x) { return x > -kMaxExtent && x < kMaxExtent; };
  if (!is_modest(value)) return {1, 0};
  if (shortfall && is_modest(shortfall->have) && is_modest(shortfall->want)) {
    const int64_t gap = shortfall->want - shortfall->have;
    values = {value + gap, value - gap};
    // The variable may be one factor of a size, or a size to be divided.
    for (auto [from, to] : {std::pair(shortfall->have, shortfall->want),
                            std::pair(shortfall->want, shortfall->have)}) {
      const double scaled = static_cast<double>(value) * to / from;
      if (from > 0 && scaled < kMaxExtent) values.push_back(std::ceil(scaled));
    }
  }
  values.append({value + 1, 1, 0});
  return values;
}

}  // namespace

Domain::Domain(const Problem& problem, const Hints& hints, Budget& budget)
    : problem_(problem) {
  for (auto [position, op] : llvm::enumerate(problem.source().ops)) {
    positions_[op] = position;
  }
  for (size_t i = 0; i < problem.variables().size(); ++i)
    groups_.push_back({i});
  if (groups_.empty()) return;
  Input input{Labels(groups_.size(), hints)};
  for (size_t round = 0; round < problem.variables().size() + kMaxRepairs;
       ++round) {
    Attempt attempt = Try(input, budget);
    if (attempt.defined) break;
    if (attempt.shortfall && Learn(*attempt.shortfall, input)) {
      input = With(input, ValuesOf(input));
    } else if (!Improve(input, attempt, budget)) {
      break;
    }
  }
}

bool Domain::IsSize(size_t group) const {
  return llvm::any_of(groups_[group], [&](size_t variable) {
    return problem_.variables()[variable].is_size();
  });
}

std::vector<int64_t> Domain::ValuesOf(const Input& input) const {
  std::vector<int64_t> values;
  values.reserve(groups_.size());
  for (const auto& group : groups_) values.push_back(input.values[group[0]]);
  return values;
}

Input Domain::With(Input input, IndexSpan values) const {
  input.values.resize(problem_.variables().size());
  for (auto [group, value] : llvm::zip(groups_, values)) {
    for (size_t variable : group) input.values[variable] = value;
  }
  return input;
}

Domain::Attempt Domain::Try(const Input& input, Budget& budget) const {
  auto arguments = problem_.Arguments(input);
  if (!arguments || budget.exhausted()) return {};
  Execution execution(problem_.source(), *std::move(arguments),
                      {.strict = true,
                       .max_work = std::min(kMaxWorkPerAttempt, budget.work),
                       .deadline = budget.deadline});
  budget.Charge(execution.machine());
  const std::optional<Stop>& stop = execution.machine().stop();
  if (!stop) return {.defined = true};
  return {false,
          {positions_.lookup(stop->op) + 1,
           stop->shortfall ? stop->shortfall->check : 0},
          stop->shortfall};
}

// Joins the two groups that have the sizes of a mismatch.
bool Domain::Learn(const Shortfall& shortfall, const Input& input) {
  const std::vector<int64_t> values = ValuesOf(input);
  if (!shortfall.must_equal || llvm::count(values, shortfall.have) != 1 ||
      llvm::count(values, shortfall.want) != 1) {
    return false;
  }
  const auto kept = llvm::find(values, shortfall.want) - values.begin();
  const auto joined = llvm::find(values, shortfall.have) - values.begin();
  llvm::append_range(groups_[kept], groups_[joined]);
  groups_.erase(groups_.begin() + joined);
  return true;
}

// Changes one thing, so that the source gets further.
bool Domain::Improve(Input& input, Attempt& attempt, Budget& budget) const {
  auto accept = [&](const Input& candidate) {
    const Attempt next = Try(candidate, budget);
    if (!next.defined && next.progress <= attempt.progress) return false;
    input = candidate;
    attempt = next;
    return true;
  };
  const std::vector<int64_t> values = ValuesOf(input);
  std::vector<Indices> replacements;
  replacements.reserve(values.size());
  for (int64_t value : values) {
    replacements.push_back(Replacements(value, attempt.shortfall));
  }
  auto replace = [&](bool positive) {
    for (size_t rank = 0; rank < kMaxReplacements; ++rank) {
      for (size_t group = 0; group < values.size(); ++group) {
        if (rank >= replacements[group].size()) continue;
        std::vector<int64_t> changed = values;
        changed[group] = replacements[group][rank];
        if ((changed[group] > 0) == positive && changed != values &&
            accept(With(input, changed))) {
          return true;
        }
      }
    }
    return false;
  };
  using Integers = Input::Integers;
  if (!attempt.shortfall || !attempt.shortfall->must_equal) {
    for (Integers integers : {Integers::kWideIndices, Integers::kIndices,
                              Integers::kNonZero, Integers::kZero}) {
      Input candidate = input;
      candidate.integers = integers;
      if (integers > input.integers && problem_.has_integer_data() &&
          accept(candidate)) {
        return true;
      }
    }
  }
  // An empty tensor meets many conditions and shows little, so it comes last.
  return replace(true) || replace(false);
}

std::optional<Input> Domain::Mend(Input input, Budget& budget) const {
  Attempt attempt = Try(input, budget);
  for (int round = 0; round < kMaxRepairs && !attempt.defined; ++round) {
    if (!Improve(input, attempt, budget)) break;
  }
  if (!attempt.defined) return std::nullopt;
  return input;
}

}  // namespace tileproof::replay
