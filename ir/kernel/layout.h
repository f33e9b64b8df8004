// Says which thread holds which element of a tile, and in which register.

#ifndef TILEPROOF_IR_KERNEL_LAYOUT_H_
#define TILEPROOF_IR_KERNEL_LAYOUT_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallVector.h"

namespace tileproof::tpk {

enum class Level { kRegister, kLane, kSubgroup };

using Coordinates = llvm::SmallVector<int64_t, 2>;

// A product of factors, innermost first. Each factor repeats everything before
// it along one dimension, in further registers, lanes or subgroups. So under
//
//   register(d1, 2) * lane(d1, 4) * lane(d0, 16)
//
// register 1 of lane 6 holds element (1, 5) of a 16x8 tile. Any product is a
// bijection, but for its copies, and sizes need not be powers of two.
class Layout {
 public:
  // The `dim` of a factor that repeats the same elements.
  static constexpr int kCopy = -1;

  struct Factor {
    Level level;
    int dim;
    int64_t size;
    bool operator==(const Factor&) const = default;
  };

  // A digit of a register, lane or subgroup number: each unit of it moves
  // `stride` elements along `dim`.
  struct Digit {
    int dim;
    int64_t size;
    int64_t stride;
    bool operator==(const Digit&) const = default;
  };

  Layout() = default;  // One element.
  Layout(Level level, int dim, int64_t size);

  Layout operator*(const Layout& outer) const;
  bool operator==(const Layout&) const = default;

  llvm::ArrayRef<Factor> factors() const { return factors_; }
  int64_t Extent(int dim) const;
  int64_t Count(Level level) const;
  // Least significant first.
  std::vector<Digit> Digits(Level level) const;
  // What each number at `level` adds to an element's coordinates.
  std::vector<Coordinates> Positions(Level level, int rank) const;
  // How many neighbours along `dim` lie in the same thread.
  int64_t Run(int dim) const;

  // Adds `count` lanes or subgroups, as many as fit in `shape` along each
  // dimension of `order` in turn. Nothing if some are left over.
  std::optional<Layout> Spread(Level level, int64_t count,
                               llvm::ArrayRef<int> order,
                               llvm::ArrayRef<int64_t> shape) const;
  // Adds registers up to `shape`, which must be a multiple of the extents.
  Layout RepeatedTo(llvm::ArrayRef<int64_t> shape) const;
  // The least part that repeats in registers, with every run left whole.
  Layout WithoutRepeats() const;
  // With dimensions 0 and 1 swapped.
  Layout Transposed() const;

 private:
  std::vector<Factor> factors_;
};

llvm::hash_code hash_value(const Layout& layout);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_LAYOUT_H_
