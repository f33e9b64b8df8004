// Finds ops in printed IR by its layout alone, which works on any dialect.

#ifndef TILEPROOF_TRACE_PRINTED_OPS_H_
#define TILEPROOF_TRACE_PRINTED_OPS_H_

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace tileproof {

using Lines = std::span<const std::string_view>;

// Splits at the first `separator`; the second part is empty if there is none.
std::pair<std::string_view, std::string_view> Cut(std::string_view text,
                                                  std::string_view separator);

// The name of the symbol that `text` starts with, from after its '@'.
std::string SymbolName(std::string_view text);

// The name of the op that `line` starts, in either form, if it has no results.
std::string_view OpName(std::string_view line);
// The symbol that the op of this first line defines. Empty for a module.
std::string ScopeOf(std::string_view line);

// Each gives the line after those of its kind that start at `at`.
size_t SkipAliases(Lines lines, size_t at);
size_t SkipOp(Lines lines, size_t at);
size_t SkipResources(Lines lines, size_t at);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_PRINTED_OPS_H_
