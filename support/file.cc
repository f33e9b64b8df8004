#include "support/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace tileproof {
namespace {

absl::Status SystemError(std::string_view path, std::string_view action) {
  return FileError(path,
                   absl::StrCat("cannot ", action, ": ", std::strerror(errno)));
}

absl::Status TooLarge(std::string_view path, int64_t max_bytes) {
  return FileError(path, absl::StrCat("the file is larger than the limit of ",
                                      max_bytes >> 20, " MiB"));
}

// Leaves the cause of a failure in errno.
bool WriteInPlace(const std::string& path, std::string_view contents) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return false;
  const bool written =
      std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  return std::fclose(file) == 0 && written;
}

}  // namespace

absl::Status FileError(std::string_view path, std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": error: ", cause));
}

absl::StatusOr<std::string> ReadFile(const std::string& path,
                                     int64_t max_bytes) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) return SystemError(path, "read");
  const absl::Cleanup close = [file] {
    if (file != stdin) std::fclose(file);
  };

  std::string contents;
  if (struct stat info; fstat(fileno(file), &info) == 0) {
    if (info.st_size > max_bytes) return TooLarge(path, max_bytes);
    contents.reserve(info.st_size);
  }
  std::array<char, 1 << 16> chunk;
  while (size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
    if (std::ssize(contents) + static_cast<int64_t>(count) > max_bytes) {
      return TooLarge(path, max_bytes);
    }
    contents.append(chunk.data(), count);
  }
  if (std::ferror(file)) return SystemError(path, "read");
  return contents;
}

absl::Status WriteFile(const std::string& path, std::string_view contents) {
  std::error_code error;
  if (std::filesystem::is_other(path, error)) {
    return WriteInPlace(path, contents) ? absl::OkStatus()
                                        : SystemError(path, "write");
  }
  // Renaming onto a symbolic link would replace the link, not its file.
  const std::string target = std::filesystem::weakly_canonical(path, error);
  if (error) return FileError(path, "cannot write: " + error.message());
  const std::string draft = absl::StrCat(target, ".", getpid(), ".part");
  if (WriteInPlace(draft, contents) &&
      std::rename(draft.c_str(), target.c_str()) == 0) {
    return absl::OkStatus();
  }
  absl::Status status = SystemError(path, "write");
  std::remove(draft.c_str());
  return status;
}

absl::StatusOr<std::string> WriteNewFolder(const std::string& parent,
                                           std::string name,
                                           std::span<const NamedFile> files) {
  namespace fs = std::filesystem;
  constexpr size_t kLongestName = 64;
  name.resize(std::clamp<size_t>(name.size(), 1, kLongestName));
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
  std::error_code error;
  fs::create_directories(parent, error);
  if (error) return FileError(parent, "cannot write: " + error.message());
  const fs::path draft =
      fs::path(parent) / absl::StrCat(".", name, ".", getpid(), ".part");
  if (mkdir(draft.c_str(), ACCESSPERMS) != 0)
    return SystemError(parent, "write");
  const absl::Cleanup discard = [&] { fs::remove_all(draft, error); };
  for (const NamedFile& file : files) {
    if (!WriteInPlace(draft / file.name, file.contents))
      return SystemError(parent, "write");
    if (!file.executable) continue;
    fs::permissions(draft / file.name, fs::perms::owner_exec,
                    fs::perm_options::add, error);
  }
  for (int number = 1;; ++number) {
    std::string path = fs::path(parent) / name;
    if (number > 1) absl::StrAppend(&path, "-", number);
    // Renaming can replace an empty folder, and nothing else.
    if (std::rename(draft.c_str(), path.c_str()) == 0) return path;
    if (errno != EEXIST && errno != ENOTEMPTY && errno != ENOTDIR)
      return SystemError(path, "write");
  }
}

}  // namespace tileproof
