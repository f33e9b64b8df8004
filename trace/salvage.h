// Cuts the symbols that do not parse out of a dump, so that one function in a
// foreign dialect does not hide the others.

#ifndef TILEPROOF_TRACE_SALVAGE_H_
#define TILEPROOF_TRACE_SALVAGE_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "trace/dump.h"

namespace tileproof {

// A symbol that does not parse.
struct Unread {
  std::string name;  // Empty if it has none.
  std::string text;  // The same for the same IR, wherever it is printed.
  absl::Status error;
};

struct Salvaged {
  std::vector<Unread> unread;
  // The dump with blank lines for what is unread; nothing if that is all of it.
  std::optional<std::string> rest;
};

using TextParser =
    absl::FunctionRef<absl::Status(std::string_view text, int first_line)>;

// `dump` as a whole gave `error`.
Salvaged Salvage(const Dump& dump, const absl::Status& error, TextParser parse);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_SALVAGE_H_
