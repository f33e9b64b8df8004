// What a failed proof suspects. A lead is never a verdict: it tells the search
// for a counterexample where to look first.

#ifndef TILEPROOF_VERIFY_REPLAY_LEAD_H_
#define TILEPROOF_VERIFY_REPLAY_LEAD_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "verify/verdict.h"

namespace tileproof {

struct ArgumentLead {
  std::vector<int64_t> sizes;    // Of a tensor or memref: every dimension.
  std::vector<int64_t> strides;  // Of a memref, or empty for the default ones.
  int64_t offset = 0;            // Of a memref.
  std::optional<int64_t> value;  // Of an index or integer, if it matters.
};

struct Lead {
  // One for each argument. They meet the source's shape conditions.
  std::vector<ArgumentLead> arguments;
  // An element that may differ.
  std::optional<Output> output;
  std::vector<int64_t> index;
};

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REPLAY_LEAD_H_
