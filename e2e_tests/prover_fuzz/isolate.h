// Runs work that may crash or hang in forked processes.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_ISOLATE_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_ISOLATE_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/time/time.h"

namespace tileproof::fuzz {

struct Isolated {
  enum class End { kFinished, kCrashed, kOutOfTime };

  End end = End::kFinished;
  std::vector<std::string> messages;  // Those sent before the end.
};

using Send = std::function<void(std::string_view message)>;

// Calls `work` for each item below `count`. One process takes item after item,
// and a new one goes on where it died. `limit` is processor time for one item,
// so that the machine's load decides nothing.
std::vector<Isolated> Isolate(
    int64_t count, absl::Duration limit,
    const std::function<void(int64_t item, const Send& send)>& work);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_ISOLATE_H_
