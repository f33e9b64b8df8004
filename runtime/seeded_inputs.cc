#include "runtime/seeded_inputs.h"

#include <algorithm>
#include <random>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "runtime/arguments.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

bool IsIndexScalar(const Package::Argument& argument) {
  return argument.kind == Package::Argument::kScalar &&
         argument.type == ElementType::kIndex;
}

void CollectSubformulas(const LaunchExpr& expr,
                        std::vector<const LaunchExpr*>& all) {
  all.push_back(&expr);
  if (expr.IsFact()) return;
  for (const LaunchExpr& operand : expr.operands) {
    CollectSubformulas(operand, all);
  }
}

// Starts from ragged values, and mends one broken condition at a time by
// changing one value, the least changed so far, as little as it can.
class SizeSearch {
 public:
  SizeSearch(const Package::Function& function, std::mt19937_64& random)
      : function_(function),
        random_(random),
        facts_(function.arguments.size()) {
    for (int i = 0; i < std::ssize(facts_); ++i) {
      const Package::Argument& argument = function.arguments[i];
      facts_[i].sizes = argument.sizes;
      const int rank = std::ssize(argument.sizes);
      for (int d = 0; d < rank; ++d) {
        if (argument.sizes[d] != Package::kDynamic) continue;
        // Only a matrix's rows and columns are large, to keep the run short.
        unknowns_.push_back({LaunchExpr::Size(i, d), &facts_[i].sizes[d],
                             rank <= 3 && d >= rank - 2});
      }
      if (IsIndexScalar(argument)) {
        unknowns_.push_back({LaunchExpr::Scalar(i), &facts_[i].scalar, false});
      }
    }
  }

  absl::StatusOr<std::vector<BufferFacts>> Run() {
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      Restart();
      for (int repair = 0; repair < kRepairs; ++repair) {
        const auto broken = absl::c_find_if(
            function_.conditions,
            [this](const auto& condition) { return !Holds(condition.test); });
        if (broken == function_.conditions.end()) return facts_;
        if (!Repair(broken->test)) break;
      }
    }
    return absl::InvalidArgumentError(
        absl::StrCat("found no sizes that fit @", function_.name,
                     "; give its arguments with --input"));
  }

 private:
  static constexpr int kAttempts = 20;
  static constexpr int kRepairs = 200;
  static constexpr int kReach = 512;

  struct Unknown {
    LaunchExpr formula;
    int64_t* value;
    bool large;
    int changes = 0;
  };

  void Restart() {
    for (Unknown& unknown : unknowns_) {
      *unknown.value =
          unknown.large ? 33 + 2 * (random_() % 24) : 3 + 2 * (random_() % 4);
      unknown.changes = 0;
    }
  }

  bool Holds(const LaunchExpr& test) const {
    return Evaluate(test, facts_).value_or(0) != 0;
  }

  bool Repair(const LaunchExpr& test) {
    std::vector<const LaunchExpr*> parts;
    CollectSubformulas(test, parts);
    absl::c_stable_sort(unknowns_, [](const Unknown& a, const Unknown& b) {
      return a.changes < b.changes;
    });
    for (Unknown& unknown : unknowns_) {
      const bool is_read = absl::c_any_of(
          parts, [&](const auto* part) { return *part == unknown.formula; });
      if (is_read && Adjust(*unknown.value, test, parts)) {
        ++unknown.changes;
        return true;
      }
    }
    return false;
  }

  // Tries the values nearby, then those that parts of the test have.
  bool Adjust(int64_t& value, const LaunchExpr& test,
              const std::vector<const LaunchExpr*>& parts) {
    const int64_t before = value;
    std::vector<int64_t> candidates;
    for (int step = 1; step <= kReach; ++step) {
      candidates.insert(candidates.end(), {before + step, before - step});
    }
    for (const LaunchExpr* part : parts) {
      candidates.push_back(Evaluate(*part, facts_).value_or(0));
    }
    for (int64_t candidate : candidates) {
      value = candidate;
      if (value > 0 && value <= kMaxTensorElements && Holds(test)) return true;
    }
    value = before;
    return false;
  }

  const Package::Function& function_;
  std::mt19937_64& random_;
  std::vector<BufferFacts> facts_;
  std::vector<Unknown> unknowns_;
};

}  // namespace

absl::StatusOr<std::vector<Tensor>> MakeSeededInputs(
    const Package::Function& function, uint64_t seed, int sparsity) {
  std::mt19937_64 random(seed);
  TP_ASSIGN_OR_RETURN(const std::vector<BufferFacts> facts,
                      SizeSearch(function, random).Run());
  std::vector<Tensor> inputs;
  for (size_t i = 0; i < facts.size(); ++i) {
    const Package::Argument& argument = function.arguments[i];
    TP_ASSIGN_OR_RETURN(Geometry geometry,
                        ChooseGeometry(argument, facts[i].sizes));
    TP_ASSIGN_OR_RETURN(Tensor input,
                        Tensor::Zeros(argument.type, std::move(geometry)));
    input.geometry().ForEachIndex([&](Index index) {
      if (!index.empty() && random() % sparsity != 0) return;
      input.Set(index, argument.type == ElementType::kI1
                           ? static_cast<int>(random() % 2)
                           : static_cast<int>(random() % 5) - 2);
    });
    if (IsIndexScalar(argument)) input.SetBits({}, facts[i].scalar);
    inputs.push_back(std::move(input));
  }
  return inputs;
}

}  // namespace tileproof
