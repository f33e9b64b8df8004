// What all parts of one proof of a launch plan share.

#ifndef TILEPROOF_VERIFY_LAUNCH_INQUIRY_H_
#define TILEPROOF_VERIFY_LAUNCH_INQUIRY_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/time/time.h"
#include "mlir/IR/Operation.h"
#include "verify/allowances.h"
#include "verify/index/facts.h"
#include "verify/solver/solver.h"
#include "verify/terms/scalar.h"
#include "verify/terms/term.h"

namespace tileproof::launch {

using prover::Compute;
using prover::Facts;
using prover::Graph;
using prover::Sort;
using prover::Term;
using prover::Terms;
using prover::TermSpan;

// Whether it has neither a product nor a minimum, which take case splits.
bool IsLinear(Term root);

// Where the proof stopped. Only a run can show that something is wrong there.
struct Doubt {
  mlir::Operation* op;
  std::string reason;
  Facts* facts;  // Those under which it may be.
};

// The launch that is being proved.
struct Launch {
  std::string kernel;
  Terms workgroup_id;
  Term is_chosen;  // That the launcher takes this variant.
};

class Inquiry {
 public:
  explicit Inquiry(absl::Time deadline) : solver_(deadline) {}

  Graph& graph() { return graph_; }
  prover::Solver& solver() { return solver_; }
  Facts& no_facts() { return no_facts_; }

  // One-sided, as are all answers of this folder.
  bool Proves(Facts& facts, Term condition);
  // The same without Z3.
  static bool Implies(Facts& facts, Term condition);
  // The same, and a failure is the doubt. `what` completes "could not prove
  // that".
  bool Require(Facts& facts, Term condition, mlir::Operation* op,
               std::string_view what);
  // Conditions of the launch that matter only to overflow. They are kept out of
  // the facts, as they would slow every other question.
  void SetLimits(Terms limits) { limits_ = std::move(limits); }
  bool ProvesWithinLimits(Facts& facts, Term condition);
  bool RequireWithinLimits(Facts& facts, Term condition, mlir::Operation* op,
                           std::string_view what) {
    return ProvesWithinLimits(facts, condition) ||
           Require(WithEverything(facts), condition, op, what);
  }

  // The same for a condition of every call that is a choice, such as "K is 0,
  // or the input has room". It joins the facts only where they decide it.
  void SetAside(Term choice) { choices_.push_back(choice); }
  Facts& WithChoices(Facts& facts);

  // With all that is kept out.
  Facts& WithEverything(Facts& facts) {
    return facts.WithEach(choices_).WithEach(limits_);
  }

  // Keeps the first doubt, and returns false.
  bool Fail(mlir::Operation* op, std::string reason, Facts& facts);
  // Notes where two values were not shown to agree, and returns false.
  bool Suspect(Facts& facts) {
    suspect_ = &facts;
    return false;
  }
  Facts* suspect() const { return suspect_; }
  std::optional<Launch>& launch() { return launch_; }
  const std::optional<Doubt>& doubt() const { return doubt_; }

  // Whether a later op can tell apart the NaNs that are now being stored.
  bool& nan_bits_matter() { return nan_bits_matter_; }

  // The proof goes on as if all were allowed, so that it can name what lacks.
  void Use(const Allowances& needed) { used_ = used_ | needed; }
  const Allowances& used() const { return used_; }

 private:
  Graph graph_;
  Facts no_facts_{graph_};
  prover::Solver solver_;
  Terms limits_;
  Terms choices_;
  Allowances used_;
  std::optional<Doubt> doubt_;
  std::optional<Launch> launch_;
  Facts* suspect_ = nullptr;
  bool nan_bits_matter_ = false;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_INQUIRY_H_
