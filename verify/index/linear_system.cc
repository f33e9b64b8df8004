#include "verify/index/linear_system.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/inlined_vector.h"
#include "llvm/Support/MathExtras.h"
#include "support/task.h"

namespace tileproof::prover {
namespace {

// Dropping a row only weakens the system, so both limits are safe.
constexpr size_t kMostRows = 400;
constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();

struct Entry {
  uint32_t unknown;
  int64_t coefficient;
  bool operator==(const Entry&) const = default;
};

struct Row {
  absl::InlinedVector<Entry, 6> entries;  // By increasing unknown.
  int64_t constant = 0;
  bool is_equality = false;
  Reasons reasons = 0;

  int64_t Coefficient(uint32_t unknown) const {
    for (const Entry& entry : entries) {
      if (entry.unknown == unknown) return entry.coefficient;
    }
    return 0;
  }
};

// a * x + b * y, unless a number leaves 64 bits.
std::optional<Row> Combine(int64_t a, const Row& x, int64_t b, const Row& y) {
  bool fits = true;
  const auto mix = [&](int64_t from_x, int64_t from_y) {
    const __int128 exact = __int128{a} * from_x + __int128{b} * from_y;
    fits &= exact <= kLargest && exact >= -kLargest;
    return static_cast<int64_t>(exact);
  };
  Row sum{{},
          mix(x.constant, y.constant),
          x.is_equality && y.is_equality,
          x.reasons | y.reasons};
  const Entry* i = x.entries.begin();
  const Entry* j = y.entries.begin();
  while (i != x.entries.end() || j != y.entries.end()) {
    const uint32_t in_x = i != x.entries.end() ? i->unknown : UINT32_MAX;
    const uint32_t in_y = j != y.entries.end() ? j->unknown : UINT32_MAX;
    const int64_t coefficient = mix(in_x <= in_y ? (i++)->coefficient : 0,
                                    in_y <= in_x ? (j++)->coefficient : 0);
    if (coefficient != 0) {
      sum.entries.push_back({std::min(in_x, in_y), coefficient});
    }
  }
  if (!fits) return std::nullopt;
  return sum;
}

class Elimination {
 public:
  explicit Elimination(absl::Span<const Constraint> constraints) {
    rows_.reserve(2 * constraints.size());
    for (const Constraint& constraint : constraints) Add(RowOf(constraint));
  }

  std::optional<Reasons> Run() {
    while (!contradiction_ && !rows_.empty()) {
      CheckLimits();
      if (!SubstituteEquality()) Eliminate(CheapestUnknown());
    }
    return contradiction_;
  }

 private:
  Row RowOf(const Constraint& constraint) {
    const Term sum = constraint.expression;
    Row row{{}, 0, constraint.is_equality, constraint.reasons};
    if (!sum.Is(Kind::kSum) && !sum.Is(Kind::kConstant)) {
      row.entries.push_back({UnknownFor(sum), 1});
      return row;
    }
    row.constant = sum.value();
    for (size_t i = 0; i < sum.operands().size(); ++i) {
      row.entries.push_back({UnknownFor(sum[i]), sum.numbers()[i]});
    }
    absl::c_sort(row.entries,
                 [](Entry a, Entry b) { return a.unknown < b.unknown; });
    return row;
  }

  uint32_t UnknownFor(Term monomial) {
    const size_t place =
        absl::c_find(monomials_, monomial) - monomials_.begin();
    if (place == monomials_.size()) monomials_.push_back(monomial);
    return place;
  }

  // Rounds the row as integers allow, and keeps the tighter of two alike.
  void Add(Row row) {
    int64_t content = 0;
    for (const Entry& entry : row.entries) {
      if (content != 1) content = std::gcd(content, entry.coefficient);
    }
    if (content == 0) {
      if (row.is_equality ? row.constant != 0 : row.constant < 0) {
        contradiction_ = row.reasons;
      }
      return;
    }
    if (content > 1) {
      if (row.is_equality && row.constant % content != 0) {
        contradiction_ = row.reasons;
      }
      for (Entry& entry : row.entries) entry.coefficient /= content;
      row.constant = llvm::divideFloorSigned(row.constant, content);
    }
    for (Row& other : rows_) {
      if (row.is_equality || other.is_equality ||
          other.entries != row.entries) {
        continue;
      }
      if (row.constant < other.constant) other = std::move(row);
      return;
    }
    if (rows_.size() < kMostRows) rows_.push_back(std::move(row));
  }

  std::vector<Row> TakeRowsWith(uint32_t unknown) {
    std::vector<Row> taken;
    for (size_t i = 0; i < rows_.size();) {
      if (rows_[i].Coefficient(unknown) == 0) {
        ++i;
        continue;
      }
      std::swap(rows_[i], rows_.back());
      taken.push_back(std::move(rows_.back()));
      rows_.pop_back();
    }
    return taken;
  }

  // Solves one equality for its unknown of least coefficient.
  bool SubstituteEquality() {
    const auto found =
        absl::c_find_if(rows_, [](const Row& row) { return row.is_equality; });
    if (found == rows_.end()) return false;
    const Row equality = std::move(*found);
    rows_.erase(found);
    const Entry pivot =
        *absl::c_min_element(equality.entries, [](Entry a, Entry b) {
          return std::abs(a.coefficient) < std::abs(b.coefficient);
        });
    const int64_t sign = pivot.coefficient > 0 ? 1 : -1;
    for (const Row& row : TakeRowsWith(pivot.unknown)) {
      if (auto sum =
              Combine(sign * pivot.coefficient, row,
                      -sign * row.Coefficient(pivot.unknown), equality)) {
        Add(*std::move(sum));
      }
    }
    return true;
  }

  // Prefers an unknown whose elimination loses no integer solutions, and then
  // one that makes few rows.
  uint32_t CheapestUnknown() const {
    struct Side {
      int rows = 0;
      bool scaled = false;
    };
    absl::InlinedVector<std::pair<Side, Side>, 32> uses(monomials_.size());
    for (const Row& row : rows_) {
      for (const auto& [unknown, coefficient] : row.entries) {
        Side& side =
            coefficient > 0 ? uses[unknown].first : uses[unknown].second;
        ++side.rows;
        side.scaled |= std::abs(coefficient) > 1;
      }
    }
    const auto cost = [](const std::pair<Side, Side>& use) {
      const auto& [lower, upper] = use;
      return std::tuple(lower.rows + upper.rows == 0,
                        lower.scaled && upper.scaled,
                        lower.rows * upper.rows - lower.rows - upper.rows);
    };
    return absl::c_min_element(uses,
                               [&](const auto& a, const auto& b) {
                                 return cost(a) < cost(b);
                               }) -
           uses.begin();
  }

  void Eliminate(uint32_t unknown) {
    const std::vector<Row> bounds = TakeRowsWith(unknown);
    for (const Row& lower : bounds) {
      const int64_t a = lower.Coefficient(unknown);
      if (a < 0) continue;
      for (const Row& upper : bounds) {
        const int64_t b = -upper.Coefficient(unknown);
        if (b < 0) continue;
        const int64_t common = std::gcd(a, b);
        if (auto sum = Combine(b / common, lower, a / common, upper)) {
          Add(*std::move(sum));
        }
        if (contradiction_ || rows_.size() == kMostRows) return;
      }
    }
  }

  absl::InlinedVector<Term, 32> monomials_;
  std::vector<Row> rows_;
  std::optional<Reasons> contradiction_;
};

}  // namespace

std::optional<Reasons> FindContradiction(
    absl::Span<const Constraint> constraints) {
  return Elimination(constraints).Run();
}

}  // namespace tileproof::prover
