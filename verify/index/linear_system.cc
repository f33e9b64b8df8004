#include "verify/index/linear_system.h"

#include <algorithm>
#include <array>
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
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"
#include "support/task.h"

namespace tileproof::prover {
namespace {

// Dropping a row only weakens the system, so both limits are safe.
constexpr size_t kMostRows = 400;
constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();

// More than the rows that any elimination makes.
constexpr int kInexact = kMostRows * kMostRows;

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
    rows_.reserve(3 * constraints.size());
    live_.reserve(2 * constraints.size());
    taken_.reserve(3 * constraints.size());
    for (const Constraint& constraint : constraints) Add(RowOf(constraint));
  }

  Finding Run() {
    while (!contradiction_ && !live_.empty()) {
      CheckLimits();
      if (!SubstituteEquality()) Eliminate(CheapestUnknown());
    }
    if (contradiction_) return {contradiction_, std::nullopt};
    return {std::nullopt, FindPoint()};
  }

 private:
  // What is needed to pass over a row without reading it.
  struct Live {
    uint64_t unknowns;  // A bit for each, modulo 64.
    uint64_t hash;      // Of its entries.
    uint32_t row;
    bool is_equality;
  };
  // The live rows that bound an unknown from one side.
  struct Side {
    int rows = 0;
    int scaled = 0;  // Those in which its coefficient is not 1.
  };
  // An unknown, and where the rows that it was last in begin in `taken_`.
  struct Removal {
    uint32_t unknown;
    size_t first;
  };

  static uint64_t BitOf(uint32_t unknown) {
    return uint64_t{1} << unknown % 64;
  }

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
    if (place == monomials_.size()) {
      monomials_.push_back(monomial);
      uses_.emplace_back();
    }
    return place;
  }

  void CountUses(const Row& row, int change) {
    for (const auto& [unknown, coefficient] : row.entries) {
      Side& side = uses_[unknown][coefficient > 0 ? 0 : 1];
      side.rows += change;
      side.scaled += std::abs(coefficient) > 1 ? change : 0;
    }
  }

  // Rounds the row as integers allow, and keeps the tighter of two alike.
  void Add(Row&& row) {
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
    Live added = {0, 0, static_cast<uint32_t>(rows_.size()), row.is_equality};
    for (const auto& [unknown, coefficient] : row.entries) {
      added.unknowns |= BitOf(unknown);
      added.hash = (added.hash * 31 + unknown) * 1'000'003 + coefficient;
    }
    for (const Live& live : live_) {
      if (live.hash != added.hash) continue;
      Row& other = rows_[live.row];
      if (row.is_equality || other.is_equality ||
          other.entries != row.entries) {
        continue;
      }
      if (row.constant < other.constant) other = std::move(row);
      return;
    }
    if (live_.size() >= kMostRows) return;
    CountUses(row, 1);
    live_.push_back(added);
    rows_.push_back(std::move(row));
  }

  // The span lasts until the next call.
  absl::Span<const uint32_t> TakeRowsWith(uint32_t unknown) {
    removals_.push_back({unknown, taken_.size()});
    for (size_t i = 0; i < live_.size();) {
      if ((live_[i].unknowns & BitOf(unknown)) == 0 ||
          rows_[live_[i].row].Coefficient(unknown) == 0) {
        ++i;
        continue;
      }
      CountUses(rows_[live_[i].row], -1);
      taken_.push_back(live_[i].row);
      live_[i] = live_.back();
      live_.pop_back();
    }
    return absl::MakeSpan(taken_).subspan(removals_.back().first);
  }

  // Solves one equality for its unknown of least coefficient.
  bool SubstituteEquality() {
    const auto found =
        absl::c_find_if(live_, [](const Live& row) { return row.is_equality; });
    if (found == live_.end()) return false;
    const uint32_t equality = found->row;
    const Entry pivot =
        *absl::c_min_element(rows_[equality].entries, [](Entry a, Entry b) {
          return std::abs(a.coefficient) < std::abs(b.coefficient);
        });
    const int64_t sign = pivot.coefficient > 0 ? 1 : -1;
    for (uint32_t row : TakeRowsWith(pivot.unknown)) {
      if (row == equality) continue;
      if (auto sum = Combine(sign * pivot.coefficient, rows_[row],
                             -sign * rows_[row].Coefficient(pivot.unknown),
                             rows_[equality])) {
        Add(*std::move(sum));
      }
    }
    return true;
  }

  // Prefers an unknown whose elimination loses no integer solutions, and then
  // one that makes few rows.
  uint32_t CheapestUnknown() const {
    uint32_t cheapest = 0;
    int least = std::numeric_limits<int>::max();
    for (uint32_t unknown = 0; unknown < uses_.size(); ++unknown) {
      const auto& [lower, upper] = uses_[unknown];
      if (lower.rows + upper.rows == 0) continue;
      const int cost = (lower.scaled > 0 && upper.scaled > 0 ? kInexact : 0) +
                       lower.rows * upper.rows - lower.rows - upper.rows;
      if (cost < least) std::tie(cheapest, least) = std::pair(unknown, cost);
    }
    return cheapest;
  }

  void Eliminate(uint32_t unknown) {
    const absl::Span<const uint32_t> bounds = TakeRowsWith(unknown);
    for (uint32_t lower : bounds) {
      const int64_t a = rows_[lower].Coefficient(unknown);
      if (a < 0) continue;
      for (uint32_t upper : bounds) {
        const int64_t b = -rows_[upper].Coefficient(unknown);
        if (b < 0) continue;
        const int64_t common = std::gcd(a, b);
        if (auto sum =
                Combine(b / common, rows_[lower], a / common, rows_[upper])) {
          Add(*std::move(sum));
        }
        if (contradiction_ || live_.size() == kMostRows) return;
      }
    }
  }

  // Gives each unknown, from the last removed, the value nearest to 0 that its
  // rows permit.
  std::optional<TermMap<int64_t>> FindPoint() const {
    absl::InlinedVector<int64_t, 64> values(monomials_.size());
    size_t end = taken_.size();
    for (const auto& [unknown, first] : llvm::reverse(removals_)) {
      int64_t least = -kLargest;
      int64_t most = kLargest;
      for (; end > first; --end) {
        const Row& row = rows_[taken_[end - 1]];
        int64_t rest = row.constant;
        for (const auto& [other, coefficient] : row.entries) {
          const auto sum =
              llvm::checkedMulAdd(coefficient, values[other], rest);
          if (!(sum >= -kLargest)) return std::nullopt;
          rest = *sum;
        }
        const int64_t scale = row.Coefficient(unknown);
        if (scale > 0 || row.is_equality) {
          least = std::max(least, llvm::divideCeilSigned(-rest, scale));
        }
        if (scale < 0 || row.is_equality) {
          most = std::min(most, llvm::divideFloorSigned(-rest, scale));
        }
      }
      if (least > most) return std::nullopt;
      values[unknown] = std::clamp<int64_t>(0, least, most);
    }
    TermMap<int64_t> point(values.size());
    for (auto [monomial, value] : llvm::zip_equal(monomials_, values)) {
      point.emplace(monomial, value);
    }
    return point;
  }

  absl::InlinedVector<Term, 64> monomials_;
  absl::InlinedVector<std::array<Side, 2>, 64> uses_;
  absl::InlinedVector<Removal, 64> removals_;
  std::vector<Row> rows_;  // All so far.
  std::vector<Live> live_;
  std::vector<uint32_t> taken_;
  std::optional<Reasons> contradiction_;
};

}  // namespace

Finding Solve(absl::Span<const Constraint> constraints) {
  return Elimination(constraints).Run();
}

}  // namespace tileproof::prover
