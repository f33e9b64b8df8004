#include "support/file.h"

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "support/memory.h"

namespace tileproof {
namespace {

absl::Status CannotRead(std::string_view path, std::string_view cause) {
  return FileError(path, absl::StrCat("cannot read: ", cause));
}

absl::Status TooLarge(std::string_view path, int64_t max_bytes) {
  return FileError(path, absl::StrCat("the file is larger than the limit of ",
                                      max_bytes >> 20, " MiB"));
}

}  // namespace

absl::Status FileError(std::string_view path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": error: ", cause));
}

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     int64_t max_bytes) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return CannotRead(path, std::strerror(errno));
  const absl::Cleanup close = [file] {
    if (file != stdin) std::fclose(file);
  };

  std::string contents;
  if (struct stat info; fstat(fileno(file), &info) == 0) {
    if (info.st_size > max_bytes) return TooLarge(path, max_bytes);
    if (const absl::Status room = CheckRoomFor(info.st_size); !room.ok()) {
      return CannotRead(path, room.message());
    }
    contents.reserve(info.st_size);
  }
  std::array<char, 1 << 16> chunk;
  while (size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
    if (std::ssize(contents) + static_cast<int64_t>(count) > max_bytes) {
      return TooLarge(path, max_bytes);
    }
    contents.append(chunk.data(), count);
  }
  if (std::ferror(file)) return CannotRead(path, std::strerror(errno));
  return contents;
}

}  // namespace tileproof
