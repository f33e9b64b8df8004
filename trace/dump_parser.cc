#include "trace/dump_parser.h"

#include <string_view>
#include <utility>

#include "ir/input/load.h"
#include "trace/salvage.h"

namespace tileproof {

absl::StatusOr<Shown> ParseDump(const Dump& dump, mlir::MLIRContext& context) {
  auto parse = [&](std::string_view text, int first_line) {
    return ParseOp(text, context, dump.file, first_line);
  };
  auto whole = parse(dump.text, dump.line + 1);
  if (whole.ok()) return Shown{*std::move(whole), {}};
  Salvaged salvaged =
      Salvage(dump, whole.status(), [&](std::string_view text, int first_line) {
        return parse(text, first_line).status();
      });
  if (salvaged.unread.empty()) return whole.status();
  if (!salvaged.rest) return Shown{nullptr, std::move(salvaged.unread)};
  auto rest = parse(*salvaged.rest, dump.line + 1);
  if (!rest.ok()) return whole.status();
  return Shown{*std::move(rest), std::move(salvaged.unread)};
}

}  // namespace tileproof
