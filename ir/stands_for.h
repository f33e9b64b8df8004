// An attribute that a kernel's 64-bit ops carry over from a linalg body.

#ifndef TILEPROOF_IR_STANDS_FOR_H_
#define TILEPROOF_IR_STANDS_FOR_H_

#include <string_view>

namespace tileproof {

// The type, `index` or `i64`, of the op's operands in the program. A kernel has
// only i64, but the first is assumed not to overflow, and the second wraps. No
// instruction depends on it.
inline constexpr std::string_view kStandsFor = "stands_for";

}  // namespace tileproof

#endif  // TILEPROOF_IR_STANDS_FOR_H_
