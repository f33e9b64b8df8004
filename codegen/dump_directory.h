// Keeps a compilation's intermediate results.

#ifndef TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_
#define TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace tileproof {

class DumpDirectory {
 public:
  // Creates the directory, and removes the steps of an earlier dump there,
  // which would otherwise read as steps of this one.
  static absl::StatusOr<DumpDirectory> Create(const std::string& path);

  // Writes the next step's IR where --mlir-print-ir-tree-dir would.
  absl::Status AddStep(std::string_view name, std::string_view ir);

  absl::Status AddFile(std::string_view name, std::string_view contents) const;

 private:
  explicit DumpDirectory(const std::string& path) : root_(path) {}

  std::filesystem::path root_;
  int steps_ = 0;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_DUMP_DIRECTORY_H_
