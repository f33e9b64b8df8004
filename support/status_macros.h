// Early returns for functions that return absl::Status or absl::StatusOr.

#ifndef TILEPROOF_SUPPORT_STATUS_MACROS_H_
#define TILEPROOF_SUPPORT_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define TP_RETURN_IF_ERROR(...)                                  \
  do {                                                           \
    if (absl::Status tp_status = (__VA_ARGS__); !tp_status.ok()) \
      return tp_status;                                          \
  } while (false)

// TP_ASSIGN_OR_RETURN(int size, ParseSize(text));
#define TP_ASSIGN_OR_RETURN(target, ...) \
  TP_ASSIGN_OR_RETURN_VIA(TP_CONCAT(tp_result_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define TP_ASSIGN_OR_RETURN_VIA(result, target, ...)   \
  auto result = (__VA_ARGS__);                         \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define TP_CONCAT(a, b) TP_CONCAT_EXPANDED(a, b)
#define TP_CONCAT_EXPANDED(a, b) a##b

#endif  // TILEPROOF_SUPPORT_STATUS_MACROS_H_
