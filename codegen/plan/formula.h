// Sizes, strides and offsets as polynomials in what a call provides and in a
// kernel's counters. Unlike the prover's terms, a formula keeps each minimum
// and remainder as it was written, because code is emitted from it.

#ifndef TILEPROOF_CODEGEN_PLAN_FORMULA_H_
#define TILEPROOF_CODEGEN_PLAN_FORMULA_H_

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runtime/launch_expr.h"

namespace tileproof {

class Formula {
 public:
  // A fact of a buffer, an op that is no sum or product, or a counter.
  struct Atom {
    LaunchExpr::Op op = LaunchExpr::kConstant;
    std::vector<Formula> operands;  // A counter's are lower, upper and step.
    std::optional<int> counter;

    bool HasCounter() const;
    std::strong_ordering operator<=>(const Atom& other) const;
    bool operator==(const Atom& other) const {
      return std::is_eq(*this <=> other);
    }
  };
  using Product = std::vector<Atom>;  // Sorted.

  // Both ends are included; kUnbounded stands for infinity.
  struct Bounds {
    int64_t lower;
    int64_t upper;
  };
  static constexpr int64_t kUnbounded = int64_t{1} << 62;

  // NOLINTNEXTLINE(google-explicit-constructor): a number is a formula.
  Formula(int64_t constant = 0) : Formula({}, constant) {}
  Formula(Product product, int64_t coefficient);

  // Folds what the operands' bounds decide: min(64, min(32, n)) is min(32, n).
  static Formula Apply(LaunchExpr::Op op, std::vector<Formula> operands);
  // Takes the values lower, lower + step, ... below upper. Counters 0, 1 and 2
  // are the workgroup's ids.
  static Formula Counter(int number, const Formula& lower, const Formula& upper,
                         const Formula& step);

  friend Formula operator+(Formula a, const Formula& b);
  friend Formula operator*(const Formula& a, const Formula& b);
  friend Formula operator-(const Formula& a, const Formula& b) {
    return a + b * -1;
  }
  std::strong_ordering operator<=>(const Formula& other) const;
  bool operator==(const Formula& other) const {
    return std::is_eq(*this <=> other);
  }

  const std::map<Product, int64_t>& terms() const { return terms_; }
  std::optional<int64_t> AsConstant() const;
  const Atom* AsAtom() const;
  bool HasCounter() const;
  Bounds bounds() const;
  int64_t NodeCount() const;

  // It must have no counter.
  LaunchExpr ToLaunchExpr() const;

 private:
  std::map<Product, int64_t> terms_;  // No coefficient is zero.
};

inline Formula Min(const Formula& a, const Formula& b) {
  return Formula::Apply(LaunchExpr::kMin, {a, b});
}
inline Formula Max(const Formula& a, const Formula& b) {
  return Formula::Apply(LaunchExpr::kMax, {a, b});
}

inline Formula Quotient(const Formula& a, const Formula& b) {
  return a == 0 ? a : Formula::Apply(LaunchExpr::kFloorDiv, {a, b});
}
inline Formula Remainder(const Formula& a, const Formula& b) {
  return a == 0 ? a : Formula::Apply(LaunchExpr::kMod, {a, b});
}

// These are 1 where they hold, and 0 elsewhere.
inline Formula Equal(const Formula& a, const Formula& b) {
  return Formula::Apply(LaunchExpr::kEq, {a, b});
}
inline Formula AtMost(const Formula& a, const Formula& b) {
  return Formula::Apply(LaunchExpr::kLe, {a, b});
}
inline Formula Either(const Formula& a, const Formula& b) {
  return Formula::Apply(LaunchExpr::kOr, {a, b});
}

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_FORMULA_H_
