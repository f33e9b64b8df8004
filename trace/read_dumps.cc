#include <algorithm>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "ir/input/load.h"
#include "ir/input/read.h"
#include "support/file.h"
#include "support/status_macros.h"
#include "trace/dump.h"

namespace tileproof {
namespace {

namespace fs = ::std::filesystem;

// "3_11_cse.mlir" is a function's dump 11, which follows its module's dump 3.
std::vector<int> Counters(const std::string& name) {
  std::vector<int> counters;
  for (std::string_view part : absl::StrSplit(name, '_')) {
    int counter = 0;
    if (!absl::SimpleAtoi(part, &counter)) break;
    counters.push_back(counter);
  }
  return counters;
}

absl::Status Unordered(const std::string& path, std::string_view what) {
  return FileError(
      path,
      absl::StrCat("a dump tree does not keep the order of dumps of ", what,
                   "; print a log with --mlir-print-ir-module-scope"));
}

absl::Status CheckOrderIsKnown(const std::vector<Dump>& tree) {
  const auto first = std::ranges::find(tree, true, &Dump::module_scope);
  for (const Dump& dump : tree) {
    if (dump.module_scope && dump.scope != first->scope) {
      return Unordered(dump.file, "several functions in module scope");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> FilesInOrder(const std::string& tree) {
  std::vector<std::pair<std::vector<int>, std::string>> numbered;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(tree, error), end;
       !error && entry != end; entry.increment(error)) {
    std::vector<int> counters = Counters(entry->path().filename());
    if (entry->path().extension() != ".mlir" || counters.empty()) continue;
    if (counters.size() > 2) return Unordered(entry->path(), "nested modules");
    numbered.emplace_back(std::move(counters), entry->path());
  }
  if (error) return FileError(tree, "cannot read: " + error.message());
  std::ranges::sort(numbered);
  std::vector<std::string> files;
  files.reserve(numbered.size());
  for (auto& [counters, file] : numbered) files.push_back(std::move(file));
  return files;
}

}  // namespace

absl::StatusOr<std::vector<Dump>> ReadDumps(const std::string& path) {
  std::vector<std::string> files = {path};
  std::error_code error;
  const bool is_tree = fs::is_directory(path, error);
  if (is_tree) {
    TP_ASSIGN_OR_RETURN(files, FilesInOrder(path));
  }
  std::vector<Dump> dumps;
  for (const std::string& file : files) {
    TP_ASSIGN_OR_RETURN(const std::string log, ReadInput(file));
    std::vector<Dump> found = FindDumps(log, InputName(file));
    if (found.empty()) {
      return FileError(
          InputName(file),
          "there is no '// -----// IR Dump' header; mlir-opt "
          "--mlir-print-ir-after-all writes them to standard error");
    }
    std::ranges::move(found, std::back_inserter(dumps));
  }
  if (dumps.empty()) {
    return FileError(path,
                     "there is no dump, such as 0_cse.mlir, in this folder");
  }
  if (is_tree) TP_RETURN_IF_ERROR(CheckOrderIsKnown(dumps));
  return dumps;
}

}  // namespace tileproof
