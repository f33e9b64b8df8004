// Reads the bytes of a user's MLIR file or log.

#ifndef TILEPROOF_IR_INPUT_READ_H_
#define TILEPROOF_IR_INPUT_READ_H_

#include <string>

#include "absl/status/statusor.h"

namespace tileproof {

// From standard input for "-". In text whose lines all end in CR, they end in
// LF instead, as MLIR counts no other lines.
absl::StatusOr<std::string> ReadInput(const std::string& path);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_READ_H_
