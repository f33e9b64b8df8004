// Everything that writes a file, support/file.h's functions included.

#include "support/drafts.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <mutex>
#include <set>
#include <system_error>

#include "absl/base/no_destructor.h"
#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;

// Drafts are made and moved only under the mutex.
struct Unfinished {
  std::mutex mutex;
  std::set<std::string> paths;
  int64_t serial = absl::GetCurrentTimeNanos();
};

Unfinished& All() {
  static absl::NoDestructor<Unfinished> all;
  return *all;
}

std::string NewDraftIn(const fs::path& folder) {
  const std::scoped_lock lock(All().mutex);
  const std::string name =
      absl::StrCat(".tileproof-", getpid(), "-", ++All().serial, ".part");
  return *All().paths.insert(folder / name).first;
}

void Discard(const std::string& draft) {
  const std::scoped_lock lock(All().mutex);
  std::error_code ignored;
  fs::remove_all(draft, ignored);
  All().paths.erase(draft);
}

std::FILE* Create(const std::string& draft) {
  const std::scoped_lock lock(All().mutex);
  return std::fopen(draft.c_str(), "wbx");
}

// Leaves the cause of a failure in errno, as does a null `file`.
bool FillAndClose(std::FILE* file, std::string_view contents) {
  if (file == nullptr) return false;
  const bool written =
      std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  return std::fclose(file) == 0 && written;
}

absl::Status CannotWrite(std::string_view path, int error = errno) {
  return FileError(path, absl::StrCat("cannot write: ", std::strerror(error)));
}

absl::Status MakeFolder(const std::string& draft, const std::string& parent) {
  const std::scoped_lock lock(All().mutex);
  std::error_code error;
  fs::create_directories(draft, error);
  return error ? CannotWrite(parent, error.value()) : absl::OkStatus();
}

}  // namespace

Drafts::~Drafts() {
  for (const Move& move : moves_) Discard(move.from);
}

absl::Status Drafts::Add(const std::string& path, std::string_view contents) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    return FillAndClose(std::fopen(path.c_str(), "wb"), contents)
               ? absl::OkStatus()
               : CannotWrite(path);
  }
  // Renaming onto a symbolic link would replace the link, not its file.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return CannotWrite(path, error.value());
  const Move& move =
      moves_.emplace_back(NewDraftIn(target.parent_path()), target);
  if (!FillAndClose(Create(move.from), contents)) return CannotWrite(path);
  if (fs::exists(old)) fs::permissions(move.from, old.permissions(), error);
  return absl::OkStatus();
}

absl::Status Drafts::Commit() {
  const std::scoped_lock lock(All().mutex);
  for (const std::string& path : obsolete_) {
    if (std::remove(path.c_str()) != 0) return CannotWrite(path);
  }
  for (const auto& [from, to] : moves_) {
    if (std::rename(from.c_str(), to.c_str()) != 0) return CannotWrite(to);
  }
  return absl::OkStatus();
}

void AbandonDrafts() {
  All().mutex.lock();
  std::error_code ignored;
  for (const std::string& draft : All().paths) fs::remove_all(draft, ignored);
}

absl::Status WriteFile(const std::string& path, std::string_view contents) {
  Drafts drafts;
  TP_RETURN_IF_ERROR(drafts.Add(path, contents));
  return drafts.Commit();
}

absl::StatusOr<std::string> WriteNewFolder(const std::string& parent,
                                           std::string name,
                                           std::span<const NamedFile> files) {
  constexpr size_t kLongestName = 64;
  name.resize(std::clamp<size_t>(name.size(), 1, kLongestName));
  std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
  const std::string draft = NewDraftIn(parent);
  const absl::Cleanup discard = [&] { Discard(draft); };
  TP_RETURN_IF_ERROR(MakeFolder(draft, parent));
  for (const NamedFile& file : files) {
    const fs::path path = fs::path(draft) / file.name;
    if (!FillAndClose(Create(path), file.contents)) return CannotWrite(parent);
    if (std::error_code ignored; file.executable) {
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add,
                      ignored);
    }
  }
  const std::scoped_lock lock(All().mutex);
  for (int number = 1;; ++number) {
    std::string path = fs::path(parent) / name;
    if (number > 1) absl::StrAppend(&path, "-", number);
    // Renaming can replace an empty folder, and nothing else.
    if (std::rename(draft.c_str(), path.c_str()) == 0) return path;
    if (errno != EEXIST && errno != ENOTEMPTY && errno != ENOTDIR)
      return CannotWrite(path);
  }
}

}  // namespace tileproof
