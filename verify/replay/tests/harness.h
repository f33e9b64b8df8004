// Builds small functions from text, and runs or refutes them.

#ifndef TILEPROOF_VERIFY_REPLAY_TESTS_HARNESS_H_
#define TILEPROOF_VERIFY_REPLAY_TESTS_HARNESS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/replay/lead.h"
#include "verify/verdict.h"

namespace tileproof::replay {

// The function @f(`arguments`), which returns the results of its last op. The
// body starts on line 1, and may use %cN for the index N.
mlir::func::FuncOp Function(std::string_view arguments, std::string_view body);

// The elements of the results, as in "1 2 ?", where "?" is unspecified.
// Otherwise the error's text.
std::string Values(std::string_view body);

std::optional<Refuted> Search(std::string_view arguments,
                              std::string_view source, std::string_view target,
                              const Allowances& allow = {},
                              const std::vector<Lead>& leads = {});

// `text` with `value` for each `$0`.
std::string With(std::string_view text, std::string_view value);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_TESTS_HARNESS_H_
