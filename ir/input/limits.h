// The limits on a user's MLIR. Within them MLIR's reader, verifier and printer
// neither overflow the stack nor take time out of proportion to the file.

#ifndef TILEPROOF_IR_INPUT_LIMITS_H_
#define TILEPROOF_IR_INPUT_LIMITS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace tileproof {

inline constexpr int kMaxNesting = 512;
inline constexpr int kMaxRank = 64;
// Forty aliases, each of which names the one before twice, would print as 2^40.
inline constexpr int64_t kMaxExpansion = int64_t{1} << 20;

// How large a type, an attribute or a piece of text is.
struct Bulk {
  int depth = 0;
  int64_t rank = 0;
  // Its parts, each counted as often as it is named. A location has none: it is
  // never spelled out, and inlining makes real ones that large.
  int64_t expansion = 0;

  // The limit that it is past, in words.
  std::optional<std::string> Excess() const;
};

// Checks text before MLIR parses it. The depth counts open brackets, the
// operators of an affine expression, and what aliases stand for: in
// `[(d0 + 1) * 2]` the `1` lies at depth 3.
absl::Status CheckTextLimits(std::string_view text, std::string_view file,
                             int first_line);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_LIMITS_H_
