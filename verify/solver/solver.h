// Z3 behind a thin wrapper, for what range reasoning leaves open. Queries are
// limited by Z3's own count of work, so that answers do not depend on the
// machine; the deadline is only a stop behind that.

#ifndef TILEPROOF_VERIFY_SOLVER_SOLVER_H_
#define TILEPROOF_VERIFY_SOLVER_SOLVER_H_

#include <cstdint>
#include <memory>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "verify/index/facts.h"
#include "verify/terms/term.h"

namespace z3 {
class context;
}  // namespace z3

namespace tileproof::prover {

class Solver {
 public:
  explicit Solver(absl::Time deadline = absl::InfiniteFuture());
  ~Solver();

  // One-sided: true means that the condition holds wherever the facts do.
  bool Proves(Facts& facts, Term condition);
  // The same by Z3 alone: no integers meet the condition.
  bool ProvesImpossible(Term condition);

  // Values of the integers `wanted` at some point that meets the condition.
  using Model = TermMap<int64_t>;
  std::optional<Model> FindModel(Term condition, TermSpan wanted);

  // Whether `target` equals `source`, or `source` is poison, for all values of
  // the subterms that IsInterpreted rejects, within their float classes.
  // One-sided.
  bool ProvesRefinement(Term source, Term target);
  // Whether Z3 is told what this scalar op means, or this constant.
  static bool IsInterpreted(Term term);

  // Runs `work` with Z3 proving nothing. Returns whether it was asked to.
  bool WithoutProofs(absl::FunctionRef<void()> work);

  // While it is brief, ProvesRefinement gets a tenth of its work.
  void SetBrief(bool is_brief);

  bool OutOfTime() const { return absl::Now() > deadline_; }

 private:
  z3::context& Context();
  bool Declines();

  absl::Time deadline_;
  // Made on first use: most proofs need no query, and it takes milliseconds.
  std::unique_ptr<z3::context> context_;
  TermMap<bool> impossible_;
  int scalar_misses_ = 0;
  bool is_brief_ = false;
  bool declining_ = false;
  bool declined_ = false;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SOLVER_SOLVER_H_
