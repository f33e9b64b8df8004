#include "ir/kernel/layout.h"

#include <algorithm>
#include <numeric>

#include "llvm/ADT/STLExtras.h"

namespace tileproof::tpk {

Layout::Layout(Level level, int dim, int64_t size) {
  if (size > 1) factors_.push_back({level, dim, size});
}

Layout Layout::operator*(const Layout& outer) const {
  Layout product = *this;
  for (const Factor& factor : outer.factors_) {
    std::vector<Factor>& list = product.factors_;
    if (!list.empty() && list.back().level == factor.level &&
        list.back().dim == factor.dim) {
      list.back().size *= factor.size;
    } else {
      list.push_back(factor);
    }
  }
  return product;
}

int64_t Layout::Extent(int dim) const {
  int64_t extent = 1;
  for (const Factor& factor : factors_) {
    if (factor.dim == dim) extent *= factor.size;
  }
  return extent;
}

int64_t Layout::Count(Level level) const {
  int64_t count = 1;
  for (const Factor& factor : factors_) {
    if (factor.level == level) count *= factor.size;
  }
  return count;
}

std::vector<Layout::Digit> Layout::Digits(Level level) const {
  std::vector<Digit> digits;
  Layout inner;
  for (const auto& [own_level, dim, size] : factors_) {
    if (own_level == level) {
      digits.push_back({dim, size, dim == kCopy ? 0 : inner.Extent(dim)});
    }
    inner.factors_.push_back({own_level, dim, size});
  }
  return digits;
}

std::vector<Coordinates> Layout::Positions(Level level, int rank) const {
  std::vector<Coordinates> positions = {Coordinates(rank, 0)};
  for (const Digit& digit : Digits(level)) {
    const size_t lower = positions.size();
    for (size_t i = lower; i < lower * digit.size; ++i) {
      Coordinates next = positions[i - lower];
      if (digit.dim != kCopy) next[digit.dim] += digit.stride;
      positions.push_back(next);
    }
  }
  return positions;
}

int64_t Layout::Run(int dim) const {
  int64_t run = 1;
  for (const Factor& factor : factors_) {
    if (factor.dim != dim) continue;
    if (factor.level != Level::kRegister) break;
    run *= factor.size;
  }
  return run;
}

std::optional<Layout> Layout::Spread(Level level, int64_t count,
                                     llvm::ArrayRef<int> order,
                                     llvm::ArrayRef<int64_t> shape) const {
  Layout spread = *this;
  for (int dim : order) {
    if (shape[dim] % Extent(dim) != 0) return std::nullopt;
    const int64_t size = std::gcd(count, shape[dim] / Extent(dim));
    spread = spread * Layout(level, dim, size);
    count /= size;
  }
  if (count > 1) return std::nullopt;
  return spread;
}

Layout Layout::RepeatedTo(llvm::ArrayRef<int64_t> shape) const {
  Layout repeated = *this;
  for (int dim = static_cast<int>(shape.size()) - 1; dim >= 0; --dim) {
    repeated =
        repeated * Layout(Level::kRegister, dim, shape[dim] / Extent(dim));
  }
  return repeated;
}

Layout Layout::WithoutRepeats() const {
  Layout part;
  for (auto [i, factor] : llvm::enumerate(factors_)) {
    auto is_across_threads = [dim = factor.dim](const Factor& other) {
      return other.dim == dim && other.level != Level::kRegister;
    };
    const bool repeats =
        llvm::any_of(factors().take_front(i), is_across_threads) &&
        llvm::none_of(factors().drop_front(i), is_across_threads);
    if (!repeats) part = part * Layout(factor.level, factor.dim, factor.size);
  }
  return part;
}

Layout Layout::Transposed() const {
  Layout transposed = *this;
  for (Factor& factor : transposed.factors_) {
    if (factor.dim == 0 || factor.dim == 1) factor.dim = 1 - factor.dim;
  }
  return transposed;
}

llvm::hash_code hash_value(const Layout& layout) {
  llvm::hash_code hash = 0;
  for (const auto& [level, dim, size] : layout.factors()) {
    hash = llvm::hash_combine(hash, level, dim, size);
  }
  return hash;
}

}  // namespace tileproof::tpk
