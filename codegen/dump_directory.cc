#include "codegen/dump_directory.h"

#include <system_error>

#include "absl/strings/str_cat.h"
#include "llvm/Support/Regex.h"
#include "support/file.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;

constexpr std::string_view kModuleFolder = "builtin_module_no-symbol-name";

}  // namespace

absl::StatusOr<DumpDirectory> DumpDirectory::Create(const std::string& path) {
  DumpDirectory dump(path);
  const fs::path steps = dump.root_ / kModuleFolder;
  std::error_code error;
  fs::create_directories(steps, error);
  if (error) return FileError(path, error.message());
  const llvm::Regex step_name("^[0-9]+_.*\\.mlir$");
  for (const fs::directory_entry& entry :
       fs::directory_iterator(steps, error)) {
    const fs::path& file = entry.path();
    if (step_name.match(file.filename().string())) dump.drafts_.Remove(file);
  }
  if (error) return FileError(steps.string(), error.message());
  return dump;
}

absl::Status DumpDirectory::AddStep(std::string_view name,
                                    std::string_view ir) {
  return AddFile(absl::StrCat(kModuleFolder, "/", steps_++, "_", name, ".mlir"),
                 absl::StrCat("// -----// IR Dump After ", name, " (", name,
                              ") //----- //\n", ir));
}

absl::Status DumpDirectory::AddFile(std::string_view name,
                                    std::string_view contents) {
  status_.Update(drafts_.Add(root_ / name, contents));
  return status_;
}

absl::Status DumpDirectory::Commit() {
  return status_.ok() ? drafts_.Commit() : status_;
}

}  // namespace tileproof
