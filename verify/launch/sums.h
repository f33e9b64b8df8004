// A reduction whose order does not matter, as the operands that it combines.

#ifndef TILEPROOF_VERIFY_LAUNCH_SUMS_H_
#define TILEPROOF_VERIFY_LAUNCH_SUMS_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "verify/launch/domain.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {

// One operand for each point of the domain.
struct Part {
  Domain domain;
  Term operand;
};

struct Sum {
  std::vector<Part> parts;
  // Adding +0 changes only a sum of -0, so such operands are left out.
  bool adds_zero = false;
  bool always_adds_zero = false;
  bool fuses = false;  // It has a multiply-add.
};

// The op with which `term` combines its operands last, if it may regroup them.
std::optional<prover::ScalarOp> CombinerOf(Term term);

// Takes apart loops, branches and uses of `op`. One with a poison flag is left
// whole unless `is_source`, as its flag does not survive regrouping.
Sum TakeApart(Term term, prover::ScalarOp op, bool is_source, Facts& facts);

// Whether the two have the same operands, each equally often. `refines`
// compares one operand of each.
bool HaveSameOperands(
    Inquiry& inquiry, const Sum& source, const Sum& target,
    absl::FunctionRef<bool(Term source, Term target, Facts&)> refines);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_SUMS_H_
