// A record of where each scalar came from, kept only to explain a witness.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_PROVENANCE_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_PROVENANCE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "llvm/ADT/ArrayRef.h"
#include "mlir/IR/Operation.h"
#include "verify/replay/machine/scalar.h"

namespace tileproof::replay {

struct Origin {
  enum Kind : uint8_t {
    kInput,     // An element of an argument.
    kComputed,  // `op` made it from its parents.
    kMoved,     // `op` chose which element to read.
    kWritten,   // `op` put it in its place.
    kSkipped,   // `op` wrote other elements and left this one.
  };

  mlir::Operation* op = nullptr;
  // The value's bits, or for an input its row-major position.
  int64_t payload = 0;
  std::array<uint32_t, 3> parents = {};
  int16_t argument = 0;
  Kind kind = kComputed;
  bool poison = false;
};

class Provenance {
 public:
  // Origins are numbered in the order in which their values were computed.
  const Origin& operator[](uint32_t number) const { return origins_[number]; }
  bool full() const { return origins_.size() >= kCapacity; }

  Scalar Input(Scalar value, int argument, int64_t position) {
    return Add(value, {.payload = position,
                       .argument = static_cast<int16_t>(argument),
                       .kind = Origin::kInput});
  }

  // Gives `value`, which `op` made from up to three parents, a new origin.
  Scalar Derive(Origin::Kind kind, mlir::Operation* op, Scalar value,
                llvm::ArrayRef<Scalar> parents) {
    Origin origin{op, value.bits, {}, 0, kind, value.poison()};
    for (size_t i = 0; i < parents.size(); ++i) {
      origin.parents[i] = parents[i].origin;
    }
    return Add(value, origin);
  }

 private:
  static constexpr size_t kCapacity = 1 << 18;

  // Once full, it takes only what joins two values that it already has.
  Scalar Add(Scalar value, const Origin& origin) {
    const bool joins = std::ranges::count(origin.parents, 0u) < 2;
    if (!full() || (joins && origins_.size() < 2 * kCapacity)) {
      value.origin = origins_.size();
      origins_.push_back(origin);
    } else {
      value.origin = std::ranges::max(origin.parents);
    }
    return value;
  }

  std::vector<Origin> origins_{1};
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_PROVENANCE_H_
