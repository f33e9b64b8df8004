// Where the elements of a tensor, vector or memref lie in a linear space.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_LAYOUT_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_LAYOUT_H_

#include <cstdint>
#include <optional>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace tileproof::replay {

using Indices = llvm::SmallVector<int64_t, 4>;
using IndexSpan = llvm::ArrayRef<int64_t>;

// No size, stride or address is larger, so that their sums cannot overflow.
inline constexpr int64_t kMaxExtent = int64_t{1} << 56;

int64_t ElementCount(IndexSpan sizes);
// Whether the product of the sizes other than zero is within kMaxExtent.
bool IsAddressable(IndexSpan sizes);
// Row-major positions: in sizes (2, 3), index (1, 0) has position 3.
int64_t Linearize(IndexSpan index, IndexSpan sizes);
Indices Delinearize(int64_t position, IndexSpan sizes);
// Steps to the next index in row-major order. False, at zero, after the last.
bool Advance(llvm::MutableArrayRef<int64_t> index, IndexSpan sizes);

// The element at `index` has the address offset + sum(index[d] * strides[d]).
struct Layout {
  static Layout RowMajor(IndexSpan sizes);

  int rank() const { return static_cast<int>(sizes.size()); }
  int64_t count() const { return ElementCount(sizes); }
  bool empty() const { return llvm::is_contained(sizes, 0); }
  void Append(int64_t size, int64_t stride) {
    sizes.push_back(size);
    strides.push_back(stride);
  }

  int64_t Address(IndexSpan index) const {
    int64_t address = offset;
    for (size_t d = 0; d < index.size(); ++d) address += index[d] * strides[d];
    return address;
  }
  // The least and greatest address of a layout that is not empty.
  int64_t Lowest() const;
  int64_t Highest() const;

  // Whether row-major neighbours have consecutive addresses.
  bool IsContiguous() const;

  // Only the first element along each dimension whose stride is 0.
  Layout WithoutRepeats() const;

  bool operator==(const Layout&) const = default;

  int64_t offset = 0;
  Indices sizes;
  Indices strides;
};

// Finds the index that a layout puts at an address.
class InverseLayout {
 public:
  // None unless each stride steps over all that the smaller ones reach, which
  // shows that no two elements share an address.
  static std::optional<InverseLayout> Of(const Layout& layout);

  // Fills `index` and returns true if the layout has an element at `address`.
  bool Find(int64_t address, Indices& index) const;

 private:
  struct Axis {
    int64_t size;
    int64_t stride;  // Positive.
    int dimension;
    bool reversed;
  };

  int rank_ = 0;
  int64_t lowest_ = 0;
  int64_t highest_ = -1;
  llvm::SmallVector<Axis, 3> axes_;  // Largest stride first.
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_LAYOUT_H_
