#include "runtime/geometry.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tileproof {
namespace {

constexpr size_t kMaxRank = 64;  // As in NumPy.

// Stops just past the limit, so that it cannot overflow.
int64_t CappedProduct(int64_t a, int64_t b) {
  return std::clamp<__int128>(__int128{a} * b, 0, kMaxTensorElements + 1);
}

}  // namespace

Geometry Geometry::RowMajor(std::vector<int64_t> sizes) {
  std::vector<int64_t> strides(sizes.size(), 1);
  for (int d = std::ssize(sizes) - 1; d > 0; --d) {
    strides[d - 1] = CappedProduct(strides[d], sizes[d]);
  }
  return {std::move(sizes), std::move(strides)};
}

Geometry Geometry::ColumnMajor(std::vector<int64_t> sizes) {
  Geometry geometry = RowMajor({sizes.rbegin(), sizes.rend()});
  absl::c_reverse(geometry.strides);
  return {std::move(sizes), std::move(geometry.strides)};
}

absl::StatusOr<int64_t> Geometry::Extent() const {
  if (sizes.size() > kMaxRank) {
    return absl::OutOfRangeError(absl::StrCat(
        "a tensor of rank ", sizes.size(), " is past the limit of ", kMaxRank));
  }
  auto is_negative = [](int64_t number) { return number < 0; };
  if (sizes.size() != strides.size() || absl::c_any_of(sizes, is_negative) ||
      absl::c_any_of(strides, is_negative) || offset < 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        "no tensor has sizes [", absl::StrJoin(sizes, ", "), "], strides [",
        absl::StrJoin(strides, ", "), "] and offset ", offset));
  }
  if (ElementCount() == 0) return 0;
  int64_t extent = CappedProduct(offset, 1) + 1;
  for (size_t d = 0; d < sizes.size(); ++d) {
    extent += CappedProduct(sizes[d] - 1, strides[d]);
  }
  if (std::max(extent, ElementCount()) > kMaxTensorElements) {
    return absl::OutOfRangeError(
        absl::StrCat("a tensor of ", absl::StrJoin(sizes, "x"),
                     " is past the limit of 2^34 elements"));
  }
  return extent;
}

int64_t Geometry::ElementCount() const {
  return absl::c_accumulate(sizes, int64_t{1}, CappedProduct);
}

int64_t Geometry::Position(Index index) const {
  return absl::c_inner_product(index, strides, offset);
}

bool Geometry::MayOverlap() const {
  if (ElementCount() == 0) return false;
  std::vector<std::pair<int64_t, int64_t>> steps;
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (sizes[d] > 1) steps.emplace_back(strides[d], sizes[d]);
  }
  absl::c_sort(steps);
  int64_t reach = 0;  // Of all the dimensions with smaller strides.
  for (const auto& [stride, size] : steps) {
    if (stride <= reach) return true;
    reach += stride * (size - 1);
  }
  return false;
}

bool Geometry::IsDense() const {
  return !MayOverlap() && *Extent() - offset == ElementCount();
}

void Geometry::ForEachIndex(absl::FunctionRef<void(Index)> visit) const {
  std::vector<int64_t> index(sizes.size());
  for (int64_t left = ElementCount(); left > 0; --left) {
    visit(index);
    for (int d = std::ssize(index) - 1; d >= 0 && ++index[d] == sizes[d]; --d) {
      index[d] = 0;
    }
  }
}

Geometry Geometry::Normalized() const {
  if (ElementCount() == 0) return RowMajor(sizes);
  Geometry result = *this;
  int64_t row_major = 1;
  for (int d = std::ssize(sizes) - 1; d >= 0; --d) {
    if (sizes[d] == 1) result.strides[d] = row_major;
    row_major = result.strides[d] * sizes[d];
  }
  return result;
}

}  // namespace tileproof
