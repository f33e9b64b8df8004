// Other orders of a sequence that is one nest of loops. Each runs the same
// actions, so it serves where the order does not matter.

#ifndef TILEPROOF_VERIFY_EQUALITY_LOOP_ORDER_H_
#define TILEPROOF_VERIFY_EQUALITY_LOOP_ORDER_H_

#include <optional>

#include "absl/functional/function_ref.h"
#include "verify/equality/sequence.h"

namespace tileproof::prover {

// The order that walks the arrays it reads row by row, which two nests share
// however each is tiled. None if a loop's count forbids it.
std::optional<Sequence> InMemoryOrder(const Sequence& sequence);

// Offers `accept` each other order of a shallow nest, until it takes one.
bool AnyLoopOrder(const Sequence& sequence,
                  absl::FunctionRef<bool(const Sequence&)> accept);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_LOOP_ORDER_H_
