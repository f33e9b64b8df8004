// Whole files in and out. Each error starts with "PATH: error: ".

#ifndef TILEPROOF_SUPPORT_FILE_H_
#define TILEPROOF_SUPPORT_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace tileproof {

// "PATH: error: CAUSE", as an InvalidArgument status.
absl::Status FileError(std::string_view path, std::string_view cause);

// Reads a file, or standard input for "-". A longer one is refused.
absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     int64_t max_bytes);

// Replaces a file in one step: on failure it keeps what it held. A device or a
// pipe, which cannot be replaced, is written to.
absl::Status WriteFile(const std::string& path, std::string_view contents);

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_FILE_H_
