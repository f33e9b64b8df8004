// Reads the assembly text that LLVM prints for one instruction.

#ifndef TILEPROOF_RUNTIME_SIM_SYNTAX_H_
#define TILEPROOF_RUNTIME_SIM_SYNTAX_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {

// "offset:16" and "vmcnt(0)" have a value; "clamp" has none.
struct Modifier {
  std::string_view name;
  std::string_view value;
};

struct Syntax {
  std::string_view mnemonic;  // Without its encoding, such as "_e32".
  std::vector<std::string_view> operands;
  std::vector<Modifier> modifiers;
};

Syntax SplitInstruction(std::string_view text);

// Reads "v1", "-|s2|", "a[0:3]", "v2.h", "0.5" or "off". A constant gets the
// bits that an operand of `type` sees.
absl::StatusOr<Operand> ParseOperand(std::string_view text, Type type);

// Reads "-16" or "0x10".
std::optional<int64_t> ParseInteger(std::string_view text);

// Reads "[2,3,0,1]". A shorter list is filled with zeros.
using DigitList = std::array<int, 4>;
DigitList ParseDigitList(std::string_view text);

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_SYNTAX_H_
