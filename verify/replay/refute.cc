#include "verify/replay/refute.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "verify/replay/domain.h"
#include "verify/replay/hints.h"
#include "verify/replay/problem.h"
#include "verify/replay/shrink.h"
#include "verify/replay/trial.h"
#include "verify/replay/witness.h"

namespace tileproof::replay {
namespace {

using Values = std::vector<int64_t>;

// Each stage of the search has its own share of work, so that one costly input
// cannot starve the others.
constexpr int64_t kLeadWork = 6 * kMillion;
constexpr int64_t kDataWork = 28 * kMillion;
constexpr int64_t kSizeWork = 6 * kMillion;
constexpr int64_t kRandomWork = 2 * kMillion;
constexpr int64_t kMixtureWork = 3 * kMillion;

class Search {
 public:
  Search(const Problem& problem, absl::Time deadline)
      : problem_(problem),
        hints_(Hints::Of(problem)),
        budget_{kSizeWork, deadline},
        domain_(problem, hints_, budget_) {}

  std::optional<Finding> Run(absl::Span<const Lead> leads) {
    if (FollowLeads(leads) || VaryData() || VarySizes() || VaryAtRandom() ||
        SeekCoincidences() || MixData() || Mirror()) {
      return Shrink(problem_, hints_, domain_, *finding_, budget_.deadline);
    }
    return std::nullopt;
  }

  std::optional<Finding> RunAtLength() {
    constexpr Effort kAtLength{8, 1000 * kMillion, 1000 * kMillion};
    Begin(kDataWork);
    const std::optional<Input> base = BaseInput();
    if (base) Try(*base, kAtLength);
    return finding_;
  }

 private:
  void Begin(int64_t work) { budget_.work = work; }

  bool Try(const Input& input, const Effort& effort, const Place& first = {}) {
    if (budget_.exhausted()) return false;
    const int64_t before = budget_.work;
    auto finding = RunTrial(problem_, hints_, input, first, effort, budget_);
    if (finding) finding_ = *finding;
    if (input.lead == nullptr && known_values_.insert(input.values).second) {
      valid_.insert({before - budget_.work,
                     {.values = input.values, .integers = input.integers}});
    }
    return finding.has_value();
  }

  bool MendAndTry(const Input& input, const Effort& effort) {
    if (!problem_.has_integer_data() && known_values_.contains(input.values)) {
      return Try(input, effort);
    }
    Budget share{std::min(budget_.work, effort.max_work), budget_.deadline};
    budget_.work -= share.work;
    const std::optional<Input> mended = domain_.Mend(input, share);
    budget_.work += share.work;
    return mended && Try(*mended, effort);
  }

  // The data to try, by how often it finds a fault.
  std::vector<Data> AllData() const {
    std::vector<Data> all;
    for (int family = 0; family <= static_cast<int>(Family::kConstants);
         ++family) {
      all.push_back({static_cast<Family>(family), 0, hints_.constants});
    }
    const int arguments = std::min<int>(problem_.argument_count(), 4);
    for (int seed = 1; seed <= arguments; ++seed) {
      all.push_back({Family::kNegativeZero, seed});
    }
    for (int seed = 1; seed <= 3; ++seed) {
      for (Family family :
           {Family::kSparseNan, Family::kSparseInfinity, Family::kSpecial,
            Family::kFractions, Family::kUnits, Family::kConstants}) {
        all.push_back({family, seed, hints_.constants});
      }
    }
    return all;
  }

  // Different values for all groups, from `first` up.
  Values Ascending(int64_t first) const {
    Values values(domain_.group_count());
    std::iota(values.begin(), values.end(), first);
    return values;
  }

  Input InputOf(const Lead& lead) const {
    Input input = domain_.With({.lead = &lead}, Ascending(2));
    for (auto [variable, value] :
         llvm::zip(problem_.variables(), input.values)) {
      if (variable.argument >= std::ssize(lead.arguments)) continue;
      const ArgumentLead& argument = lead.arguments[variable.argument];
      if (!variable.is_size()) {
        value = argument.value.value_or(value);
      } else if (variable.dimension < std::ssize(argument.sizes)) {
        value = argument.sizes[variable.dimension];
      }
    }
    return input;
  }

  bool FollowLeads(absl::Span<const Lead> leads) {
    Begin(kLeadWork);
    std::vector<std::pair<Input, Place>> trials;
    for (const Lead& lead : leads) {
      if (auto input = domain_.Mend(InputOf(lead), budget_)) {
        trials.push_back(
            {*input, {lead.output, Indices(IndexSpan(lead.index))}});
      }
    }
    for (const Data& data : AllData()) {
      for (auto& [input, place] : trials) {
        input.data = data;
        if (Try(input, {kGlance.samples, kGlance.work, kBrief.max_work},
                place)) {
          return true;
        }
      }
    }
    return false;
  }

  // At small sizes that all differ.
  std::optional<Input> BaseInput() {
    return domain_.Mend(domain_.With({}, Ascending(2)), budget_);
  }

  bool VaryData() {
    Begin(kDataWork);
    const std::optional<Input> base = BaseInput();
    if (!base) return false;
    if (Try(*base, kThorough)) return true;
    Input input = *base;
    for (auto placement :
         {Input::Placement::kColumnMajor, Input::Placement::kPacked}) {
      input.placement = placement;
      if (problem_.has_open_layout() && Try(input, kBrief)) return true;
    }
    input = *base;
    for (const Data& data : AllData()) {
      input.data = data;
      for (bool reversed : {false, true}) {
        input.reversed = reversed;
        if (reversed && !problem_.target().has_unordered_reduction) continue;
        const bool is_base = !reversed && data.family == Family::kSmallIntegers;
        if (!is_base && Try(input, kBrief)) return true;
      }
    }
    return false;
  }

  // Negative strides are rare, so any other witness comes first.
  bool Mirror() {
    Begin(kSizeWork);
    return problem_.has_open_layout() &&
           MendAndTry(domain_.With({.placement = Input::Placement::kMirrored},
                                   Ascending(2)),
                      kBrief);
  }

  // `value` for each group by itself.
  void AddEach(int64_t value, std::vector<Values>& all) const {
    for (size_t group = 0; group < domain_.group_count(); ++group) {
      all.push_back(Ascending(2));
      all.back()[group] = value;
    }
  }

  void AddSizesAround(int64_t extent, std::vector<Values>& all) const {
    all.push_back(Ascending(extent + 1));
    all.push_back(Ascending(2 * extent + 1));
    std::ranges::reverse(all.back());
    all.emplace_back(domain_.group_count(), extent);
    for (int64_t value : {extent + 1, extent, extent - 1, 2 * extent + 1}) {
      AddEach(value, all);
    }
  }

  std::vector<Values> SizesNearConstants() const {
    std::vector<Values> all;
    for (int64_t extent : {1, 2}) AddSizesAround(extent, all);
    for (int64_t value : {-1, -3}) AddEach(value, all);
    // One look past each extent comes before a closer look at any.
    for (int64_t extent : hints_.extents) all.push_back(Ascending(extent + 1));
    for (int64_t extent : hints_.extents) AddSizesAround(extent, all);
    return all;
  }

  // A cap on a count of tiles shows only past the product of two constants.
  std::vector<Values> HugeSizes() const {
    constexpr int64_t kPastMostCaps = 100'000'007;
    constexpr size_t kMaxFactors = 8;
    std::vector<Values> all;
    AddEach(kPastMostCaps, all);
    for (const Variable& variable : problem_.variables()) {
      const ElementType& type = problem_.TypeOf(variable.argument);
      if (variable.is_size() || type.is_index()) continue;
      AddEach(type.min_integer(), all);
      AddEach(type.max_integer(), all);
    }
    for (int64_t limit : hints_.limits) AddSizesAround(limit, all);
    const IndexSpan factors = IndexSpan(hints_.extents).take_front(kMaxFactors);
    for (int64_t a : factors) {
      for (int64_t b : factors) {
        if (a <= b && b < kPastMostCaps) AddEach(a * b + 1, all);
      }
    }
    return all;
  }

  bool TrySizes(const std::vector<Values>& all, const Effort& effort) {
    Begin(kSizeWork);
    std::set<Values> seen;
    return llvm::any_of(all, [&](const Values& values) {
      const Input input = domain_.With({}, values);
      return seen.insert(values).second && problem_.Arguments(input) &&
             MendAndTry(input, effort);
    });
  }

  bool VarySizes() {
    return domain_.group_count() > 0 &&
           (TrySizes(SizesNearConstants(), kGlance) ||
            TrySizes(HugeSizes(), kAtHugeSizes));
  }

  int64_t RandomValue(size_t group, uint64_t bits) const {
    const auto small = static_cast<int64_t>(bits >> 8 & 7);
    const uint64_t kind = bits & 7;
    if (kind == 0 && !domain_.IsSize(group)) return -small;
    if (kind == 1 && !domain_.IsSize(group)) {
      return static_cast<int64_t>(bits) >> (bits >> 3 & 63);
    }
    if (kind < 3 || hints_.extents.empty()) return small + (bits >> 11 & 1);
    // Small extents are likelier to be tiles, and cheaper.
    const size_t count = hints_.extents.size();
    const int64_t extent =
        hints_.extents[std::min((bits >> 16) % count, (bits >> 32) % count)];
    return extent * static_cast<int64_t>(1 + (bits >> 48) % 3) + small % 4 - 1;
  }

  bool VaryAtRandom() {
    constexpr int kMaxRounds = 200;
    Begin(kRandomWork);
    const std::vector<Data> all = AllData();
    for (int round = 0; round < kMaxRounds && !budget_.exhausted(); ++round) {
      Values values;
      for (size_t group = 0; group < domain_.group_count(); ++group) {
        values.push_back(RandomValue(group, Mix(round, group)));
      }
      Input input{.data = all[round % all.size()],
                  .placement = static_cast<Input::Placement>(round % 3),
                  .reversed = round % 2 == 1};
      if (input.data.family != Family::kNegativeZero) input.data.seed += round;
      if (MendAndTry(domain_.With(input, values), kGlance)) return true;
    }
    return false;
  }

  // Few elements, with few values: zeros of both signs, ties and constants.
  bool SeekCoincidences() {
    constexpr int kMaxRounds = 320;
    // Only the last ones may have empty tensors, which explain less.
    constexpr int kRoundsWithElements = 280;
    constexpr std::array kFamilies = {Family::kUnits, Family::kUnits,
                                      Family::kUnits, Family::kSpecial,
                                      Family::kConstants};
    Begin(kRandomWork);
    for (int round = 0; round < kMaxRounds && !budget_.exhausted(); ++round) {
      Values values;
      for (size_t group = 0; group < domain_.group_count(); ++group) {
        values.push_back(
            static_cast<int64_t>(Mix(round, group) % (round % 3 + 2)) +
            (domain_.IsSize(group) && round < kRoundsWithElements));
      }
      const Data data{kFamilies[round % kFamilies.size()], 8 + round,
                      hints_.constants};
      if (MendAndTry(domain_.With({.data = data}, values), kGlance))
        return true;
    }
    return false;
  }

  // Gives some of the integer arguments that steer the values of its data.
  void MixScalars(Input& input) const {
    for (auto [variable, value] :
         llvm::zip(problem_.variables(), input.values)) {
      const ElementType& type = problem_.TypeOf(variable.argument);
      // An index is seldom free to be anything.
      const uint64_t odds = type.is_index() ? 4 : 2;
      if (!variable.is_size() &&
          Mix(variable.argument, input.data.seed) % odds == 0) {
        value = DataElement(input.data, type, variable.argument, 0).bits;
      }
    }
  }

  // Many kinds of data, at sizes that are known to be valid and cheap.
  bool MixData() {
    constexpr int kMaxRounds = 1000;
    constexpr Effort kPeek{16, kMillion / 200, kMillion / 20};
    Begin(kMixtureWork);
    const std::vector<std::pair<int64_t, Input>> cheap(
        valid_.begin(), valid_.upper_bound(kPeek.max_work));
    if (cheap.empty() || problem_.argument_count() == 0) return false;
    for (int round = 0; round < kMaxRounds && !budget_.exhausted(); ++round) {
      // The fewer the elements, the likelier that all are as they must be.
      Input input = cheap[std::min(Mix(round, 0) % cheap.size(),
                                   Mix(round, 1) % cheap.size())]
                        .second;
      input.data = {Family::kMixture, round, hints_.landmarks};
      if (round % 4 != 0) input.integers = Input::Integers::kAny;
      MixScalars(input);
      if (Try(input, kPeek)) return true;
    }
    return false;
  }

  const Problem& problem_;
  const Hints hints_;
  Budget budget_;
  const Domain domain_;
  std::optional<Finding> finding_;
  // The inputs that were tried, by their work. No two have the same values.
  std::multimap<int64_t, Input> valid_;
  std::set<Values> known_values_;
};

std::optional<Refuted> SearchAndExplain(
    mlir::func::FuncOp source, mlir::func::FuncOp target,
    const Allowances& allow, absl::Time deadline,
    llvm::function_ref<std::optional<Finding>(Search&)> run) {
  const auto problem = Problem::Of(source, target, allow);
  if (!problem) return std::nullopt;
  std::optional<Refuted> refuted;
  RunOnDeepStack([&] {
    Search search(*problem, deadline);
    if (const auto finding = run(search)) refuted = Explain(*problem, *finding);
  });
  return refuted;
}

}  // namespace
}  // namespace tileproof::replay

namespace tileproof {

std::optional<Refuted> Refute(mlir::func::FuncOp source,
                              mlir::func::FuncOp target,
                              const Allowances& allow,
                              absl::Span<const Lead> leads,
                              absl::Time deadline) {
  return replay::SearchAndExplain(
      source, target, allow, deadline,
      [&](auto& search) { return search.Run(leads); });
}

std::optional<Refuted> RefuteAtLength(mlir::func::FuncOp source,
                                      mlir::func::FuncOp target,
                                      const Allowances& allow,
                                      absl::Time deadline) {
  return replay::SearchAndExplain(
      source, target, allow, deadline,
      [](auto& search) { return search.RunAtLength(); });
}

}  // namespace tileproof
