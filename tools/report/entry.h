// What a report file says of one function or one step.

#ifndef TILEPROOF_TOOLS_REPORT_ENTRY_H_
#define TILEPROOF_TOOLS_REPORT_ENTRY_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/time/time.h"
#include "verify/tile_map.h"

namespace tileproof {

// What a listing shows of a user's file.
struct UserLines {
  std::string file;
  int first_line = 1;
  std::string_view text;
  int function_line = 0;
  int faulty_line = 0;  // 0 if there is none.
};

struct Entry {
  std::string name;
  std::string_view outcome;  // As NameOf gives it.
  std::string details = {};  // As FormatUnquoted gives them.
  absl::Duration time = {};
  std::optional<UserLines> before = {};
  std::optional<UserLines> after = {};
  std::optional<TileMap> map = {};
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_ENTRY_H_
