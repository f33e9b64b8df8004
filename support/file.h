// Whole files in and out. Each error starts with "PATH: error: ".

#ifndef TILEPROOF_SUPPORT_FILE_H_
#define TILEPROOF_SUPPORT_FILE_H_

#include <cstdint>
#include <span>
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

struct NamedFile {
  std::string name;
  std::string contents;
  bool executable = false;
};

// Adds a folder to `parent`, which is made if need be, in one step. It has the
// letters and digits of `name`, which may be any text, and if that is taken
// ends in -2, -3 and so on. Returns its path.
absl::StatusOr<std::string> WriteNewFolder(const std::string& parent,
                                           std::string name,
                                           std::span<const NamedFile> files);

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_FILE_H_
