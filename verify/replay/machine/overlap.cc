#include "verify/replay/machine/overlap.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "llvm/ADT/STLExtras.h"

namespace tileproof::replay {
namespace {

// The multiples of `stride` from 0 to `most` times it.
struct Term {
  int64_t stride;
  int64_t most;
  int64_t reach = 0;    // The largest sum of the smaller terms.
  int64_t divisor = 0;  // Divides every sum of this and the smaller terms.
};
using Terms = llvm::SmallVector<Term, 8>;

void AddTerms(const Layout& layout, Terms& terms) {
  for (auto [size, stride] : llvm::zip(layout.sizes, layout.strides)) {
    if (size > 1 && stride != 0) terms.push_back({std::abs(stride), size - 1});
  }
}

// Sorts by stride, and joins terms whose sums leave no gap.
Terms Normalize(Terms terms) {
  std::ranges::sort(terms, {}, &Term::stride);
  Terms joined;
  for (Term term : terms) {
    if (joined.empty()) {
      term.divisor = term.stride;
      joined.push_back(term);
      continue;
    }
    Term& last = joined.back();
    const int64_t ratio = term.stride / last.stride;
    if (ratio * last.stride == term.stride && ratio <= last.most + 1) {
      last.most += ratio * term.most;
      continue;
    }
    term.reach = last.reach + last.stride * last.most;
    term.divisor = std::gcd(last.divisor, term.stride);
    joined.push_back(term);
  }
  return joined;
}

bool IsSum(Machine& machine, llvm::ArrayRef<Term> terms, int64_t total) {
  if (terms.empty()) return total == 0;
  const Term& term = terms.back();
  if (total % term.divisor != 0) return false;
  const int64_t most = std::min(term.most, total / term.stride);
  for (int64_t times = most; times >= 0 && machine.Spend(2); --times) {
    const int64_t rest = total - times * term.stride;
    if (rest > term.reach) break;
    if (IsSum(machine, terms.drop_back(), rest)) return true;
  }
  return false;
}

}  // namespace

bool Overlap(Machine& machine, const Layout& a, const Layout& b) {
  if (a.empty() || b.empty()) return false;
  // Counting up from a's lowest address and down from b's highest, the two
  // meet if their steps can add up to the distance.
  const int64_t distance = b.Highest() - a.Lowest();
  if (distance < 0 || a.Highest() < b.Lowest()) return false;
  Terms terms;
  AddTerms(a, terms);
  AddTerms(b, terms);
  return machine.Spend(6) &&
         IsSum(machine, Normalize(std::move(terms)), distance);
}

}  // namespace tileproof::replay
