// Where a tensor's elements lie in its memory.

#ifndef TILEPROOF_RUNTIME_GEOMETRY_H_
#define TILEPROOF_RUNTIME_GEOMETRY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace tileproof {

using Index = std::span<const int64_t>;

inline constexpr int64_t kMaxTensorElements = int64_t{1} << 34;

// Element (i, j) is number `offset + i * strides[0] + j * strides[1]`.
struct Geometry {
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
  int64_t offset = 0;

  static Geometry RowMajor(std::vector<int64_t> sizes);
  static Geometry ColumnMajor(std::vector<int64_t> sizes);

  // How many elements the memory must hold. Fails if a number is negative or
  // past kMaxTensorElements; the other functions take it that none is.
  absl::StatusOr<int64_t> Extent() const;

  int64_t ElementCount() const;
  int64_t Position(Index index) const;
  // False promises that no two elements share a position.
  bool MayOverlap() const;
  // Whether the elements fill a range with no gap, in any order.
  bool IsDense() const;
  // Visits the indices in lexicographic order.
  void ForEachIndex(absl::FunctionRef<void(Index)> visit) const;

  // The same positions, with each stride that is never applied replaced by its
  // row-major value, so that it cannot hide contiguity: sizes [4, 1] with
  // strides [1, 4] get strides [1, 1].
  Geometry Normalized() const;

  bool operator==(const Geometry&) const = default;
};

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_GEOMETRY_H_
