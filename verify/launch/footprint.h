// The bytes of shared memory that one access touches, element by element.

#ifndef TILEPROOF_VERIFY_LAUNCH_FOOTPRINT_H_
#define TILEPROOF_VERIFY_LAUNCH_FOOTPRINT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ir/kernel/layout.h"
#include "llvm/ADT/ArrayRef.h"

namespace tileproof::launch {

class Footprint {
 public:
  // `offsets` count elements of `width` bytes, for each place of `shape` in
  // row-major order. They span no more than a workgroup's memory.
  Footprint(std::span<const int32_t> offsets, llvm::ArrayRef<int64_t> shape,
            int64_t width);

  // In bytes from the access's base; `end` is one past the last.
  int64_t begin() const { return begin_; }
  int64_t end() const { return end_; }
  bool has_repeats() const { return has_repeats_; }

  // In both, the base of `other` lies `distance` bytes after this one's.
  bool Overlaps(const Footprint& other, int64_t distance) const;

  // Place p of one access is place origin + the sum of p[d] * steps[d] of
  // another.
  struct Embedding {
    tpk::Coordinates origin;
    std::vector<tpk::Coordinates> steps;
  };
  // Where each element of `other` lies in this one, if that is an embedding.
  std::optional<Embedding> Find(const Footprint& other, int64_t distance) const;

 private:
  // The row-major place of the element that holds this byte, or -1.
  int64_t PlaceAt(int64_t byte) const;

  std::span<const int32_t> offsets_;
  llvm::ArrayRef<int64_t> shape_;
  int64_t width_;
  int64_t begin_;
  int64_t end_;
  bool has_repeats_ = false;
  std::vector<int32_t> places_;  // For each element from `begin_` on.
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_FOOTPRINT_H_
