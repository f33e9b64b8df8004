#include "verify/replay/shrink.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

namespace tileproof::replay {
namespace {

using Values = std::vector<int64_t>;

constexpr int64_t kDescentWork = 2 * kMillion;
constexpr int64_t kSweepWork = kMillion;
// Gives other values that are as sparse.
constexpr int kSeedStep = 4;

double Total(const Values& values) {
  double total = 0;
  for (int64_t value : values) total += std::abs(static_cast<double>(value));
  return total;
}

class Shrinker {
 public:
  Shrinker(const Problem& problem, const Hints& hints, const Domain& domain,
           Finding finding, absl::Time deadline)
      : problem_(problem),
        hints_(hints),
        domain_(domain),
        finding_(std::move(finding)),
        budget_{0, deadline} {}

  Finding Run() {
    Descend(&Shrinker::LowerAlone);
    Descend(&Shrinker::LowerWithOthers);
    if (Sweep()) Descend(&Shrinker::LowerAlone);
    if (problem_.has_open_layout()) SimplifyLayouts();
    return finding_;
  }

 private:
  // A lead's strides may be any that Z3 found, such as 0.
  void SimplifyLayouts() {
    budget_.work = kSweepWork;
    Input plain = finding_.input;
    plain.lead = nullptr;
    for (auto placement :
         {Input::Placement::kPacked, Input::Placement::kPadded}) {
      plain.placement = placement;
      if (Try(plain)) return;
    }
  }

  Values values() const { return domain_.ValuesOf(finding_.input); }

  // Keeps the input if it shows a fault.
  bool Try(const Input& input) {
    if (budget_.exhausted()) return false;
    auto finding =
        RunTrial(problem_, hints_, input, finding_.place, kGlance, budget_);
    if (!finding) return false;
    finding_ = *std::move(finding);
    return true;
  }

  Input With(size_t group, int64_t value) const {
    Values changed = values();
    changed[group] = value;
    return domain_.With(finding_.input, changed);
  }

  void Descend(bool (Shrinker::*lower)(size_t)) {
    budget_.work = kDescentWork;
    for (bool lowered = true; lowered;) {
      lowered = false;
      for (size_t group = 0; group < domain_.group_count(); ++group) {
        lowered |= (this->*lower)(group);
      }
    }
  }

  // Where faults tend to begin.
  std::set<int64_t> LandmarksBelow(int64_t limit) const {
    std::set<int64_t> landmarks = {1, 2, 3};
    for (int64_t extent : hints_.extents) {
      landmarks.insert({extent, extent + 1});
    }
    landmarks.erase(landmarks.lower_bound(limit), landmarks.end());
    return landmarks;
  }

  bool LowerAlone(size_t group) {
    const int64_t start = values()[group];
    for (int64_t value : LandmarksBelow(start)) {
      if (Try(With(group, value))) return true;
    }
    int64_t best = start;
    for (int64_t step = start / 2; step != 0; step /= 2) {
      while (best != step && Try(With(group, best - step))) best -= step;
    }
    return best != start;
  }

  // For sizes that the source ties together, as a reshape does.
  bool LowerWithOthers(size_t group) {
    for (int64_t value : LandmarksBelow(values()[group])) {
      const Input lowered = With(group, value);
      const std::optional<Input> mended = domain_.Mend(lowered, budget_);
      if (!mended || mended->values == lowered.values) continue;
      const Values next = domain_.ValuesOf(*mended);
      if (std::ranges::count(next, 0) <= std::ranges::count(values(), 0) &&
          Total(next) < Total(values()) && Try(*mended)) {
        return true;
      }
    }
    return false;
  }

  // Tries each way to add `extra` in all to the sizes of `groups`.
  bool Spread(llvm::ArrayRef<size_t> groups, int64_t extra, Values sizes) {
    if (groups.size() == 1) {
      sizes[groups[0]] += extra;
      Input input = domain_.With(finding_.input, sizes);
      budget_.work -= Budget::kWorkPerCall;
      if (Try(input)) return true;
      // Few elements may hide a fault by their values alone.
      input.data.seed += kSeedStep;
      return Try(input);
    }
    for (; extra >= 0 && !budget_.exhausted(); --extra, ++sizes[groups[0]]) {
      if (Spread(groups.drop_front(), extra, sizes)) return true;
    }
    return false;
  }

  bool Sweep() {
    budget_.work = kSweepWork;
    Values least = values();
    std::vector<size_t> groups;
    int64_t surplus = 0;
    for (size_t group = 0; group < least.size(); ++group) {
      if (!domain_.IsSize(group) || least[group] == 0) continue;
      groups.push_back(group);
      surplus += std::exchange(least[group], 1) - 1;
    }
    for (int64_t extra = 0; extra < surplus && !budget_.exhausted(); ++extra) {
      if (Spread(groups, extra, least)) return true;
    }
    return false;
  }

  const Problem& problem_;
  const Hints& hints_;
  const Domain& domain_;
  Finding finding_;
  Budget budget_;
};

}  // namespace

Finding Shrink(const Problem& problem, const Hints& hints, const Domain& domain,
               Finding finding, absl::Time deadline) {
  return Shrinker(problem, hints, domain, std::move(finding), deadline).Run();
}

}  // namespace tileproof::replay
