// Files that are written beside their places, and moved there together.

#ifndef TILEPROOF_SUPPORT_DRAFTS_H_
#define TILEPROOF_SUPPORT_DRAFTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace tileproof {

// Without a Commit, nothing changes and nothing is left.
class Drafts {
 public:
  Drafts() = default;
  Drafts(Drafts&&) = default;
  ~Drafts();

  // A device or a pipe, which cannot be replaced, is written to at once.
  absl::Status Add(const std::string& path, std::string_view contents);
  // Commit removes this file, unless one is added in its place.
  void Remove(const std::string& path) { obsolete_.push_back(path); }
  absl::Status Commit();

 private:
  struct Move {
    std::string from;
    std::string to;
  };

  std::vector<Move> moves_;
  std::vector<std::string> obsolete_;
};

// For a process that is about to end: removes every thread's unfinished files
// and folders, and makes any thread wait for ever that would start or finish
// one.
void AbandonDrafts();

}  // namespace tileproof

#endif  // TILEPROOF_SUPPORT_DRAFTS_H_
