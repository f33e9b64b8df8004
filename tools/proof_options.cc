#include "tools/proof_options.h"

#include <algorithm>
#include <string_view>

#include "support/status_macros.h"

namespace tileproof {

std::vector<Flag> ProofOptions::Flags() {
  auto allow = [this](std::string_view list) -> absl::Status {
    TP_ASSIGN_OR_RETURN(const Allowances more, Allowances::Parse(list));
    check.allow = check.allow | more;
    return absl::OkStatus();
  };
  auto select = [this](std::string_view name) {
    function = name.substr(name.starts_with('@') ? 1 : 0);
    return function.empty() ? absl::InvalidArgumentError("the name is empty")
                            : absl::OkStatus();
  };
  auto limit_whole = [this](std::string_view text) -> absl::Status {
    TP_ASSIGN_OR_RETURN(const absl::Duration whole, ParseTimeout(text));
    check.deadline = Deadline(whole);
    check.timeout = std::min(function_timeout.value_or(whole), whole);
    return absl::OkStatus();
  };
  auto limit_each = [this](std::string_view text) -> absl::Status {
    TP_ASSIGN_OR_RETURN(function_timeout, ParseTimeout(text));
    check.timeout = std::min(*function_timeout, check.deadline.timeout());
    return absl::OkStatus();
  };
  return {
      {"--allow", "LIST",
       "How a rewrite may change floats, with commas between:\n"
       "  reassoc   sums and products may be reordered\n"
       "  nsz       the sign of a zero does not count\n"
       "  contract  a multiply and an add may be fused\n"
       "  widen     a wider accumulator may be rounded once",
       allow},
      {"--assume-same-elided", "",
       "Take elided constants of one type to be unchanged, in order of first "
       "use.",
       Enable(check.assume_same_elided)},
      {"--function", "NAME", "Check only this function, even if it is private.",
       select},
      {"--timeout", "SECONDS",
       "The time for the whole check. What is left then is unknown.",
       limit_whole},
      {"--function-timeout", "SECONDS",
       "The time for each function. Default: 60, unless --timeout is given.",
       limit_each},
  };
}

}  // namespace tileproof
