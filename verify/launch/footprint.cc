#include "verify/launch/footprint.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace tileproof::launch {

Footprint::Footprint(std::span<const int32_t> offsets,
                     llvm::ArrayRef<int64_t> shape, int64_t width)
    : offsets_(offsets), shape_(shape), width_(width) {
  const auto [least, most] = std::ranges::minmax(offsets);
  begin_ = least * width;
  end_ = (most + int64_t{1}) * width;
  places_.assign(most - least + 1, -1);
  for (auto [place, offset] : llvm::enumerate(offsets)) {
    has_repeats_ |= std::exchange(places_[offset - least], place) >= 0;
  }
}

int64_t Footprint::PlaceAt(int64_t byte) const {
  if (byte < begin_ || byte >= end_) return -1;
  return places_[(byte - begin_) >> std::countr_zero<uint64_t>(width_)];
}

bool Footprint::Overlaps(const Footprint& other, int64_t distance) const {
  if (other.begin_ + distance >= end_ || other.end_ + distance <= begin_) {
    return false;
  }
  return llvm::any_of(other.offsets_, [&](int32_t offset) {
    return llvm::any_of(llvm::seq(other.width_), [&](int64_t byte) {
      return PlaceAt(distance + offset * other.width_ + byte) >= 0;
    });
  });
}

std::optional<Footprint::Embedding> Footprint::Find(const Footprint& other,
                                                    int64_t distance) const {
  if (other.width_ != width_ || distance % width_ != 0) return std::nullopt;
  const auto here = [&](int64_t place) {
    return PlaceAt(distance + other.offsets_[place] * width_);
  };
  if (here(0) < 0) return std::nullopt;
  const auto strides = mlir::computeStrides(shape_);
  Embedding embedding;
  embedding.origin.append(mlir::delinearize(here(0), strides));
  tpk::Coordinates least = embedding.origin;
  tpk::Coordinates most = embedding.origin;
  std::vector<int64_t> expected = {here(0)};
  for (auto [size, stride] :
       llvm::zip_equal(other.shape_, mlir::computeStrides(other.shape_))) {
    const int64_t next = here(size == 1 ? 0 : stride);
    if (next < 0) return std::nullopt;
    tpk::Coordinates& step = embedding.steps.emplace_back();
    for (auto [d, coordinate] :
         llvm::enumerate(mlir::delinearize(next, strides))) {
      step.push_back(coordinate - embedding.origin[d]);
      (step[d] < 0 ? least : most)[d] += step[d] * (size - 1);
      // Within the shape, equal row-major places are equal places.
      if (least[d] < 0 || most[d] >= shape_[d]) return std::nullopt;
    }
    std::vector<int64_t> longer;
    longer.reserve(expected.size() * size);
    for (int64_t place : expected) {
      for (int64_t i = 0; i < size; ++i) {
        longer.push_back(place + i * (next - expected[0]));
      }
    }
    expected = std::move(longer);
  }
  for (auto [place, wanted] : llvm::enumerate(expected)) {
    if (here(place) != wanted) return std::nullopt;
  }
  return embedding;
}

}  // namespace tileproof::launch
