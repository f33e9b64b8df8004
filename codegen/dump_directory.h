// Keeps a compilation's intermediate results.

#ifndef TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_
#define TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "support/drafts.h"

namespace tileproof {

class DumpDirectory {
 public:
  // Creates the directory. Its files change only at Commit.
  static absl::StatusOr<DumpDirectory> Create(const std::string& path);

  // Writes the next step's IR where --mlir-print-ir-tree-dir would.
  absl::Status AddStep(std::string_view name, std::string_view ir);

  absl::Status AddFile(std::string_view name, std::string_view contents);

  // Also removes the steps of an earlier dump, which would otherwise read as
  // steps of this one. After a failed write it does nothing, and fails.
  absl::Status Commit();

 private:
  explicit DumpDirectory(const std::string& path) : root_(path) {}

  std::filesystem::path root_;
  int steps_ = 0;
  Drafts drafts_;
  absl::Status status_;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_
