// How many elements one instruction of a load or store may move.

#ifndef TILEPROOF_IR_KERNEL_ACCESS_WIDTH_H_
#define TILEPROOF_IR_KERNEL_ACCESS_WIDTH_H_

#include <cstdint>

#include "ir/kernel/tpk_ops.h"

namespace tileproof::tpk {

struct AccessWidth {
  int dim = 0;
  int64_t elements = 1;
  bool operator==(const AccessWidth&) const = default;
};

// The most neighbours along one dimension that lie in one thread, have one mask
// value, and are consecutive and naturally aligned in memory. It relies on the
// facts that `access` declares, and is one element without them.
AccessWidth WidthOf(AccessOpInterface access, int64_t max_bytes);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_IR_KERNEL_ACCESS_WIDTH_H_
