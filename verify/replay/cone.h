// All that one traced value was computed from.

#ifndef TILEPROOF_VERIFY_REPLAY_CONE_H_
#define TILEPROOF_VERIFY_REPLAY_CONE_H_

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "verify/replay/machine/provenance.h"

namespace tileproof::replay {

class Cone {
 public:
  Cone(const Provenance& provenance, Scalar value)
      : provenance_(provenance),
        root_(value.origin),
        poison_(value.poison()),
        user_(root_ + 1, 0) {
    user_[root_] = root_;
    for (uint32_t number = root_; number > 0; --number) {
      if (user_[number] == 0) continue;
      for (uint32_t parent : provenance_[number].parents)
        user_[parent] = number;
    }
    for (uint32_t number = 1; number <= root_; ++number) {
      if (user_[number] == 0) continue;
      const Origin& origin = provenance_[number];
      if (origin.kind == Origin::kComputed) computed_.push_back(number);
      if (origin.kind == Origin::kInput &&
          elements_.insert({origin.argument, origin.payload}).second) {
        reads_.push_back(number);
      }
    }
  }

  const Origin& operator[](uint32_t number) const {
    return provenance_[number];
  }
  bool poison() const { return poison_; }
  bool complete() const { return !provenance_.full(); }
  const std::vector<uint32_t>& reads() const { return reads_; }
  const std::vector<uint32_t>& computed() const { return computed_; }
  bool Reads(const Origin& read) const {
    return elements_.contains({read.argument, read.payload});
  }

  // The origins that a value passes through on its way to the root.
  std::vector<Origin> PathFrom(uint32_t number) const {
    std::vector<Origin> path;
    while (number != root_) path.push_back(provenance_[number = user_[number]]);
    return path;
  }
  // The root's last steps, back to where its value was made or read.
  std::vector<Origin> Tail() const {
    std::vector<Origin> tail;
    for (uint32_t number = root_; number != 0;) {
      const Origin& origin = provenance_[number];
      if (origin.op != nullptr) tail.push_back(origin);
      number = origin.kind == Origin::kComputed ? 0 : origin.parents[0];
    }
    return tail;
  }
  uint32_t FirstPoison() const {
    for (uint32_t number : computed_) {
      if (provenance_[number].poison &&
          llvm::all_of(PathFrom(number), std::mem_fn(&Origin::poison))) {
        return number;
      }
    }
    return 0;
  }

 private:
  const Provenance& provenance_;
  uint32_t root_;
  bool poison_;
  std::vector<uint32_t> user_;  // Its first user in the cone, or 0.
  std::vector<uint32_t> reads_;
  std::vector<uint32_t> computed_;
  absl::flat_hash_set<std::pair<int, int64_t>> elements_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_CONE_H_
