#include "codegen/plan/formula.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"

namespace tileproof {
namespace {

using enum LaunchExpr::Op;
using Bounds = Formula::Bounds;
constexpr int64_t kUnbounded = Formula::kUnbounded;

// An end that is far from zero is given up, so that no sum loses an infinity.
Bounds Widen(__int128 lower, __int128 upper) {
  auto end = [](__int128 value, int64_t infinity) {
    const bool is_far = value <= -kUnbounded / 2 || value >= kUnbounded / 2;
    return is_far ? infinity : static_cast<int64_t>(value);
  };
  return {end(lower, -kUnbounded), end(upper, kUnbounded)};
}

Bounds Multiply(Bounds a, Bounds b) {
  const auto [lower, upper] = std::minmax<__int128>(
      {__int128{a.lower} * b.lower, __int128{a.lower} * b.upper,
       __int128{a.upper} * b.lower, __int128{a.upper} * b.upper});
  return Widen(lower, upper);
}

Bounds CounterBounds(const Formula::Atom& counter) {
  const int64_t lower = counter.operands[0].bounds().lower;
  const int64_t upper = counter.operands[1].bounds().upper;
  if (upper == kUnbounded) return {lower, upper};
  const int64_t last = std::max(lower, upper - 1);
  const int64_t step = counter.operands[2].AsConstant().value_or(1);
  if (!counter.operands[0].AsConstant() || step < 1) return {lower, last};
  return {lower, last - (last - lower) % step};
}

Bounds BoundsOf(const Formula::Atom& atom) {
  constexpr Bounds kAny = {-kUnbounded, kUnbounded};
  if (atom.counter) return CounterBounds(atom);
  if (atom.op == kScalar) return kAny;
  if (atom.op <= kAddress) return {0, kUnbounded};
  if (atom.op >= kEq && atom.op <= kOr) return {0, 1};
  const Bounds a = atom.operands[0].bounds();
  const Bounds b = atom.operands[1].bounds();
  if (atom.op == kMin) {
    return {std::min(a.lower, b.lower), std::min(a.upper, b.upper)};
  }
  if (atom.op == kMax) {
    return {std::max(a.lower, b.lower), std::max(a.upper, b.upper)};
  }
  if (b.lower < 0) return kAny;
  if (atom.op == kMod) return {0, b.upper};
  const bool divides = atom.op == kFloorDiv || atom.op == kCeilDiv;
  if (!divides) return kAny;
  if (a.lower >= 0) return {0, a.upper};
  if (a.upper < 0 || a.upper == kUnbounded || b.lower < 1) return kAny;
  return {-kUnbounded, (a.upper + b.lower - 1) / b.lower};
}

std::optional<Formula> FoldDivision(LaunchExpr::Op op, const Formula& a,
                                    const Formula& b) {
  const int64_t divisor = b.AsConstant().value_or(0);
  if (divisor < 1) return std::nullopt;
  Formula quotient;
  for (const auto& [product, coefficient] : a.terms()) {
    if (coefficient % divisor != 0) return std::nullopt;
    quotient = quotient + Formula(product, coefficient / divisor);
  }
  return op == kMod ? 0 : quotient;
}

std::optional<Formula> FoldBinary(LaunchExpr::Op op, const Formula& a,
                                  const Formula& b) {
  const auto [lower, upper] = (a - b).bounds();
  if (op == kMin && upper <= 0) return a;
  if (op == kMin && lower >= 0) return b;
  if (op == kMax && upper <= 0) return b;
  if (op == kMax && lower >= 0) return a;
  if (op == kLe && (upper <= 0 || lower > 0)) return upper <= 0;
  if (op == kEq && (a == b || upper < 0 || lower > 0)) return a == b;
  if (op == kOr && (a == 1 || b == 0)) return a;
  if (op == kOr && (a == 0 || b == 1)) return b;
  if (op >= kFloorDiv && op <= kMod) return FoldDivision(op, a, b);
  return std::nullopt;
}

}  // namespace

bool Formula::Atom::HasCounter() const {
  return counter ||
         absl::c_any_of(operands, [](auto& part) { return part.HasCounter(); });
}

std::strong_ordering Formula::Atom::operator<=>(const Atom& other) const {
  return std::tie(counter, op, operands) <=>
         std::tie(other.counter, other.op, other.operands);
}

std::strong_ordering Formula::operator<=>(const Formula& other) const {
  return terms_ <=> other.terms_;
}

Formula::Formula(Product product, int64_t coefficient) {
  if (coefficient != 0) terms_.emplace(std::move(product), coefficient);
}

Formula Formula::Apply(LaunchExpr::Op op, std::vector<Formula> operands) {
  if (op == kMin || op == kMax) absl::c_sort(operands);
  const bool is_fact = op <= kScalar;
  Formula whole({{op, operands, std::nullopt}}, 1);
  if (is_fact) return whole;
  if (op == kSelect && operands[0].AsConstant()) {
    return operands[operands[0] == 0 ? 2 : 1];
  }
  if (absl::c_all_of(operands, [](auto& part) { return part.AsConstant(); })) {
    // An overflow or a division by zero is left for the launcher to report.
    const absl::StatusOr<int64_t> value = Evaluate(whole.ToLaunchExpr(), {});
    return value.ok() ? *value : whole;
  }
  return FoldBinary(op, operands[0], operands[1]).value_or(whole);
}

Formula Formula::Counter(int number, const Formula& lower, const Formula& upper,
                         const Formula& step) {
  const Formula counter({{kConstant, {lower, upper, step}, number}}, 1);
  const Bounds bounds = counter.bounds();
  return bounds.lower == bounds.upper ? bounds.lower : counter;
}

// A coefficient that would overflow makes the sum or product an atom instead.
Formula operator+(Formula a, const Formula& b) {
  Formula sum = a;
  for (const auto& [product, coefficient] : b.terms_) {
    int64_t& total = sum.terms_[product];
    if (__builtin_add_overflow(total, coefficient, &total)) {
      return {{{kAdd, {std::move(a), b}, std::nullopt}}, 1};
    }
    if (total == 0) sum.terms_.erase(product);
  }
  return sum;
}

Formula operator*(const Formula& a, const Formula& b) {
  constexpr size_t kMaxTerms = 256;
  Formula sum;
  for (const auto& [left, x] : a.terms_) {
    for (const auto& [right, y] : b.terms_) {
      int64_t coefficient = 0;
      if (__builtin_mul_overflow(x, y, &coefficient) ||
          a.terms_.size() * b.terms_.size() > kMaxTerms) {
        return {{{kMul, {a, b}, std::nullopt}}, 1};
      }
      Formula::Product product;
      absl::c_merge(left, right, std::back_inserter(product));
      sum = sum + Formula(std::move(product), coefficient);
    }
  }
  return sum;
}

std::optional<int64_t> Formula::AsConstant() const {
  if (terms_.empty()) return 0;
  if (!terms_.rbegin()->first.empty()) return std::nullopt;
  return terms_.begin()->second;
}

const Formula::Atom* Formula::AsAtom() const {
  if (terms_.size() != 1) return nullptr;
  const auto& [product, coefficient] = *terms_.begin();
  return coefficient == 1 && product.size() == 1 ? product.data() : nullptr;
}

bool Formula::HasCounter() const {
  return absl::c_any_of(terms_, [](const auto& term) {
    return absl::c_any_of(term.first, [](auto& a) { return a.HasCounter(); });
  });
}

Bounds Formula::bounds() const {
  Bounds sum = {0, 0};
  for (const auto& [product, coefficient] : terms_) {
    Bounds term = Widen(coefficient, coefficient);
    for (const Atom& atom : product) term = Multiply(term, BoundsOf(atom));
    sum = Widen(__int128{sum.lower} + term.lower,
                __int128{sum.upper} + term.upper);
  }
  return sum;
}

int64_t Formula::NodeCount() const {
  int64_t count = 1;
  for (const auto& [product, coefficient] : terms_) {
    for (const Atom& atom : product) {
      for (const Formula& operand : atom.operands) count += operand.NodeCount();
    }
  }
  return count;
}

LaunchExpr Formula::ToLaunchExpr() const {
  std::optional<LaunchExpr> sum;
  for (auto term = terms_.rbegin(); term != terms_.rend(); ++term) {
    std::optional<LaunchExpr> product;
    if (term->second != 1 || term->first.empty()) product = term->second;
    for (const Atom& atom : term->first) {
      CHECK(!atom.counter);
      LaunchExpr factor = LaunchExpr::Apply(atom.op, {});
      for (const Formula& operand : atom.operands) {
        factor.operands.push_back(operand.ToLaunchExpr());
      }
      product = product ? *product * factor : factor;
    }
    sum = sum ? *sum + *product : product;
  }
  return sum.value_or(0);
}

}  // namespace tileproof
