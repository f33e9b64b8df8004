#include "verify/replay/machine/layout.h"

#include <algorithm>
#include <cstdlib>

#include "llvm/ADT/STLExtras.h"

namespace tileproof::replay {

int64_t ElementCount(IndexSpan sizes) {
  int64_t count = 1;
  for (int64_t size : sizes) count *= size;
  return count;
}

bool IsAddressable(IndexSpan sizes) {
  __int128 count = 1;
  for (int64_t size : sizes) {
    count *= std::max<int64_t>(size, 1);
    if (count > kMaxExtent) return false;
  }
  return true;
}

int64_t Linearize(IndexSpan index, IndexSpan sizes) {
  int64_t position = 0;
  for (auto [i, size] : llvm::zip(index, sizes)) position = position * size + i;
  return position;
}

Indices Delinearize(int64_t position, IndexSpan sizes) {
  Indices index(sizes.size());
  for (size_t d = sizes.size(); d-- > 1;) {
    index[d] = position % sizes[d];
    position /= sizes[d];
  }
  if (!index.empty()) index[0] = position;
  return index;
}

bool Advance(llvm::MutableArrayRef<int64_t> index, IndexSpan sizes) {
  for (size_t d = sizes.size(); d-- > 0;) {
    if (++index[d] < sizes[d]) return true;
    index[d] = 0;
  }
  return false;
}

Layout Layout::RowMajor(IndexSpan sizes) {
  Layout layout{0, Indices(sizes), Indices(sizes.size())};
  int64_t stride = 1;
  for (size_t d = sizes.size(); d-- > 0;) {
    layout.strides[d] = stride;
    stride *= sizes[d];
  }
  return layout;
}

int64_t Layout::Lowest() const {
  int64_t address = offset;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    if (stride < 0) address += (size - 1) * stride;
  }
  return address;
}

int64_t Layout::Highest() const {
  int64_t address = offset;
  for (auto [size, stride] : llvm::zip(sizes, strides)) {
    if (stride > 0) address += (size - 1) * stride;
  }
  return address;
}

bool Layout::IsContiguous() const {
  if (empty()) return true;
  int64_t expected = 1;
  for (int d = rank(); d-- > 0;) {
    if (sizes[d] != 1 && strides[d] != expected) return false;
    expected *= sizes[d];
  }
  return true;
}

Layout Layout::WithoutRepeats() const {
  Layout layout = *this;
  for (auto [size, stride] : llvm::zip(layout.sizes, strides)) {
    if (stride == 0 && size > 1 && !empty()) size = 1;
  }
  return layout;
}

std::optional<InverseLayout> InverseLayout::Of(const Layout& layout) {
  InverseLayout inverse;
  inverse.rank_ = layout.rank();
  if (layout.empty()) return inverse;
  inverse.lowest_ = layout.Lowest();
  inverse.highest_ = layout.Highest();
  for (int d = 0; d < layout.rank(); ++d) {
    if (layout.sizes[d] == 1) continue;
    const int64_t stride = layout.strides[d];
    inverse.axes_.push_back({layout.sizes[d], std::abs(stride), d, stride < 0});
  }
  std::ranges::sort(inverse.axes_, std::greater(), &Axis::stride);
  int64_t reach = 0;
  for (const Axis& axis : llvm::reverse(inverse.axes_)) {
    if (axis.stride <= reach) return std::nullopt;
    reach += (axis.size - 1) * axis.stride;
  }
  return inverse;
}

bool InverseLayout::Find(int64_t address, Indices& index) const {
  if (address < lowest_ || address > highest_) return false;
  index.assign(rank_, 0);
  address -= lowest_;
  for (const Axis& axis : axes_) {
    const int64_t steps = address / axis.stride;
    if (steps >= axis.size) return false;
    address -= steps * axis.stride;
    index[axis.dimension] = axis.reversed ? axis.size - 1 - steps : steps;
  }
  return address == 0;
}

}  // namespace tileproof::replay
