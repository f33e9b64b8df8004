// Finds the IR that MLIR's pass manager printed, in a log or a dump tree.

#ifndef TILEPROOF_TRACE_DUMP_H_
#define TILEPROOF_TRACE_DUMP_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace tileproof {

struct Dump {
  enum class When { kBefore, kAfter, kAfterFailure, kDamagedHeader };
  When when = When::kAfter;
  std::string pass;  // "canonicalize"
  // The function that the pass ran on, or empty for the module.
  std::string scope;
  // Whether `text` is the whole module although the pass ran on a function.
  bool module_scope = false;
  std::string file;
  int line = 0;  // Of the header, which `text` follows.
  // One op with its aliases. Transform scripts, which are no part of the
  // program, are blank lines.
  std::string text;

  bool IsOnlyAScript() const {
    return !text.empty() && text.find_first_not_of('\n') == std::string::npos;
  }
};

// The dumps in a log, without the other output between them.
std::vector<Dump> FindDumps(std::string_view log, const std::string& file);

// Reads a log, standard input for "-", or a folder that
// --mlir-print-ir-tree-dir wrote. It is an error if there is no dump.
absl::StatusOr<std::vector<Dump>> ReadDumps(const std::string& path);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_DUMP_H_
