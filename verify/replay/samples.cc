#include "verify/replay/samples.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "verify/replay/data.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

class Sampler {
 public:
  Sampler(const Shaped& tensor, const Hints& hints, int64_t count,
          uint64_t seed)
      : tensor_(tensor), hints_(hints), count_(count), seed_(seed) {}

  std::vector<Indices> Run() {
    const int64_t all = tensor_.layout.count();
    if (all == 0) return {};
    // An element away from every edge comes early: most faults touch it.
    Add(Pick([&](int64_t size) { return Next() % size; }));
    Add(Pick([](int64_t size) { return size - 1; }));
    Add(Pick([](int64_t) { return 0; }));
    if (all <= count_) {
      for (int64_t i = 0; i < all; ++i) Add(Delinearize(i, tensor_.sizes()));
      return std::move(samples_);
    }
    for (int i = 0; i < 6; ++i) {
      Add(Pick([&](int64_t size) { return Next() % 2 * (size - 1); }));
    }
    AddEndsOfWrites();
    for (int64_t i = 0; i < 2 * count_ && std::ssize(samples_) < count_; ++i) {
      Add(Pick([&](int64_t size) { return Coordinate(size); }));
    }
    return std::move(samples_);
  }

 private:
  int64_t Next() { return static_cast<int64_t>(Mix(seed_, draws_++) >> 1); }

  template <typename Function>
  Indices Pick(Function coordinate) const {
    return llvm::map_to_vector<4>(
        tensor_.sizes(),
        [&](int64_t size) -> int64_t { return coordinate(size); });
  }

  void Add(Indices index) {
    if (std::ssize(samples_) < count_ &&
        seen_.insert(Linearize(index, tensor_.sizes())).second) {
      samples_.push_back(std::move(index));
    }
  }

  int64_t Coordinate(int64_t size) {
    const auto tiles =
        std::ranges::upper_bound(hints_.extents, size) - hints_.extents.begin();
    const int64_t kind = Next() % 8;
    if (kind == 0) return Next() % 2 * (size - 1);
    if (kind < 4 || tiles == 0) return Next() % size;
    const int64_t tile = hints_.extents[Next() % tiles];
    const int64_t whole = size / tile;
    const int64_t number = kind == 4   ? 1
                           : kind == 5 ? whole
                                       : 1 + Next() % whole;
    return std::min(number * tile - Next() % 2, size - 1);
  }

  void AddEndsOfWrites() {
    constexpr size_t kMaxWrites = 16;
    const auto inverse = InverseLayout::Of(tensor_.layout);
    std::vector<Layout> writes;
    for (Update* update = tensor_.contents->AsUpdate();
         inverse && update != nullptr && writes.size() < kMaxWrites;
         update = update->base()->AsUpdate()) {
      update->ListWrites(writes);
    }
    for (const Layout& write : llvm::ArrayRef(writes).take_front(kMaxWrites)) {
      for (int64_t address :
           {write.Lowest(), write.Highest(), write.Highest() + 1}) {
        Indices index;
        if (inverse->Find(address, index)) Add(std::move(index));
      }
    }
  }

  const Shaped& tensor_;
  const Hints& hints_;
  int64_t count_;
  uint64_t seed_;
  uint64_t draws_ = 0;
  absl::flat_hash_set<int64_t> seen_;
  std::vector<Indices> samples_;
};

}  // namespace

std::vector<Indices> ChooseSamples(const Shaped& tensor, const Hints& hints,
                                   int64_t count, uint64_t seed) {
  return Sampler(tensor, hints, count, seed).Run();
}

}  // namespace tileproof::replay
