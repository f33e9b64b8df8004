// The transfer functions of AxisInfo, along one dimension of an integer tile.
//
// They are templates so that the tests can run this very code on Z3's terms. A
// `Number` acts as an int64_t, and has Choose(condition, if_true, if_false).

#ifndef TILEPROOF_IR_KERNEL_AXIS_RULES_H_
#define TILEPROOF_IR_KERNEL_AXIS_RULES_H_

#include <cstdint>

namespace tileproof::tpk {

// Also the divisibility of zero.
inline constexpr int64_t kMaxFact = int64_t{1} << 30;

// Aligned groups of `contiguity` elements are consecutive integers (which
// may wrap), `divisibility` divides the first of each such group, and aligned
// groups of `constancy` are equal. All are powers of two.
//
//   [8, 9, 12, 13] is (2, 4, 1)        [6, 6, 2, 2] is (1, 2, 2)
template <typename Number>
struct Axis {
  Number contiguity = 1;
  Number divisibility = 1;
  Number constancy = 1;
  bool operator==(const Axis&) const = default;
};

namespace rules {

inline int64_t Choose(bool condition, int64_t if_true, int64_t if_false) {
  return condition ? if_true : if_false;
}

// The greatest power of two, up to kMaxFact, that divides them all.
template <typename Number, typename... More>
Number Gcd(const Number& first, const More&... more) {
  const Number bits = ((first | kMaxFact) | ... | more);
  return bits & -bits;
}

template <typename Number>
Number Max(const Number& a, const Number& b) {
  return Choose(a < b, b, a);
}

// What divides the first element of each aligned group of `group`.
template <typename Number>
Number DivisibilityOfGroups(const Axis<Number>& a, const Number& group) {
  return Choose(group < a.contiguity, Gcd(a.divisibility, group),
                a.divisibility);
}

template <typename Number>
Number DivisibilityOfAll(const Axis<Number>& a) {
  return DivisibilityOfGroups(a, Number(1));
}

// 0, 1, ..., size - 1.
template <typename Number>
Axis<Number> Range(const Number& size) {
  const Number group = Gcd(size);
  return {group, Choose(group < size, group, Number(kMaxFact)), 1};
}

// `size` copies of a multiple of `factor`: a splat, constant or broadcast.
template <typename Number>
Axis<Number> Repeat(const Number& factor, const Number& size) {
  return {1, Gcd(factor), Gcd(size)};
}

// Any function of the two elements.
template <typename Number>
Axis<Number> Elementwise(const Axis<Number>& a, const Axis<Number>& b) {
  return {1, 1, Gcd(a.constancy, b.constancy)};
}

// For a result in groups of `contiguity` that keeps the factors that its
// operands share.
template <typename Number>
Axis<Number> KeepingFactors(const Axis<Number>& a, const Axis<Number>& b,
                            const Number& contiguity) {
  return {contiguity,
          Gcd(DivisibilityOfGroups(a, contiguity),
              DivisibilityOfGroups(b, contiguity)),
          Gcd(a.constancy, b.constancy)};
}

template <typename Number>
Axis<Number> Add(const Axis<Number>& a, const Axis<Number>& b) {
  return KeepingFactors(
      a, b,
      Max(Gcd(a.contiguity, b.constancy), Gcd(a.constancy, b.contiguity)));
}

template <typename Number>
Axis<Number> Subtract(const Axis<Number>& a, const Axis<Number>& b) {
  return KeepingFactors(a, b, Gcd(a.contiguity, b.constancy));
}

template <typename Number>
Axis<Number> Multiply(const Axis<Number>& a, const Axis<Number>& b) {
  return {1, Gcd(DivisibilityOfAll(a) * DivisibilityOfAll(b)),
          Gcd(a.constancy, b.constancy)};
}

// Signed or unsigned.
template <typename Number>
Axis<Number> MinOrMax(const Axis<Number>& a, const Axis<Number>& b) {
  return KeepingFactors(a, b, Number(1));
}

// To a wider integer, signed or unsigned. A group cannot wrap if it is aligned.
template <typename Number>
Axis<Number> Extend(const Axis<Number>& a) {
  return KeepingFactors(a, a, Gcd(a.contiguity, a.divisibility));
}

// The groups in which `b` is one value and `a` counts up without passing a
// multiple of it.
template <typename Number>
Number GroupsBetweenMultiples(const Axis<Number>& a, const Axis<Number>& b) {
  return Gcd(a.contiguity, a.divisibility, b.constancy, DivisibilityOfAll(b));
}

// a < b or a >= b, signed or unsigned; and a / b, unsigned.
template <typename Number>
Axis<Number> LessOrQuotient(const Axis<Number>& a, const Axis<Number>& b) {
  return {1, 1,
          Max(Gcd(a.constancy, b.constancy), GroupsBetweenMultiples(a, b))};
}

// a % b, unsigned; and a ^ b.
template <typename Number>
Axis<Number> RemainderOrXor(const Axis<Number>& a, const Axis<Number>& b) {
  return KeepingFactors(a, b, GroupsBetweenMultiples(a, b));
}

// Takes each aligned group of `group` elements from `a` or from `b`.
template <typename Number>
Axis<Number> Select(const Number& group, const Axis<Number>& a,
                    const Axis<Number>& b) {
  Axis<Number> result =
      KeepingFactors(a, b, Gcd(group, a.contiguity, b.contiguity));
  result.constancy = Gcd(group, result.constancy);
  return result;
}

// All of `a` or all of `b`: a value that a loop carries.
template <typename Number>
Axis<Number> Either(const Axis<Number>& a, const Axis<Number>& b) {
  return Select(Number(kMaxFact), a, b);
}

// The `size` elements from `offset` on.
template <typename Number>
Axis<Number> Slice(const Axis<Number>& a, const Number& offset,
                   const Number& size) {
  auto regroup = [&](const Number& group) {
    const Number within = offset & (group - 1);
    return Choose(group < within + size, Gcd(group, offset, size), Gcd(size));
  };
  const Number contiguity = regroup(a.contiguity);
  // Later groups start whole groups after the first. If `size` is a power of
  // two, the offset alone already allows for that.
  const Number later =
      Choose(contiguity < size, DivisibilityOfGroups(a, contiguity), Number(0));
  return {contiguity, Gcd(a.divisibility, offset & (a.contiguity - 1), later),
          regroup(a.constancy)};
}

// Uses `other`, another dimension of the same tile.
template <typename Number>
Axis<Number> Share(const Axis<Number>& a, const Axis<Number>& other) {
  return {a.contiguity, Max(a.divisibility, DivisibilityOfAll(other)),
          a.constancy};
}

}  // namespace rules
}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_AXIS_RULES_H_
