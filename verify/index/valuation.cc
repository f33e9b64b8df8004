#include "verify/index/valuation.h"

#include <algorithm>
#include <cstdint>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof::prover {

bool Valuation::Meets(Term condition) {
  return Holds(condition) && !overflowed_;
}

bool Valuation::Holds(Term condition) {
  const auto holds = [&](Term part) { return Holds(part); };
  switch (condition.kind()) {
    case Kind::kAnd:
      return absl::c_all_of(condition.operands(), holds);
    case Kind::kOr:
      return absl::c_any_of(condition.operands(), holds);
    case Kind::kNonNegative:
      return Of(condition[0]) >= 0;
    case Kind::kZero:
      return Of(condition[0]) == 0;
    case Kind::kNonZero:
      return Of(condition[0]) != 0;
    default:
      return condition.IsTrue();
  }
}

int64_t Valuation::Of(Term integer) {
  if (integer.Is(Kind::kConstant) || integer.Is(Kind::kSum)) {
    int64_t sum = integer.value();
    for (size_t i = 0; i < integer.operands().size(); ++i) {
      int64_t part = Of(integer[i]);
      overflowed_ |= __builtin_mul_overflow(part, integer.numbers()[i], &part);
      overflowed_ |= __builtin_add_overflow(sum, part, &sum);
    }
    return sum;
  }
  const bool is_free = integer.Is(Kind::kVariable) || integer.Is(Kind::kAsInt);
  if (is_free || compound_ == Compound::kAsGiven) {
    const auto given = point_.find(integer);
    if (given != point_.end()) return given->second;
  }
  if (is_free) return 0;
  if (auto known = computed_.find(integer); known != computed_.end()) {
    return known->second;
  }
  const int64_t value = Compute(integer);
  return computed_[integer] = value;
}

int64_t Valuation::Compute(Term atom) {
  switch (atom.kind()) {
    case Kind::kProduct: {
      int64_t product = 1;
      for (Term factor : atom.operands()) {
        overflowed_ |= __builtin_mul_overflow(product, Of(factor), &product);
      }
      return product;
    }
    case Kind::kDiv: {
      const int64_t divisor = Of(atom[1]);
      return divisor > 0 ? llvm::divideFloorSigned(Of(atom[0]), divisor) : 0;
    }
    case Kind::kNegativePart:
      return std::min<int64_t>(Of(atom[0]), 0);
    case Kind::kIte:
      return Of(atom[Holds(atom[0]) ? 1 : 2]);
    default:
      return 0;
  }
}

}  // namespace tileproof::prover
