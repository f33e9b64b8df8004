// One attempt to prove that a target function is a right rewrite of a source.
// It can prove, or doubt; only the interpreter refutes.

#ifndef TILEPROOF_VERIFY_PROOF_PROOF_H_
#define TILEPROOF_VERIFY_PROOF_PROOF_H_

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/allowances.h"
#include "verify/index/facts.h"
#include "verify/proof/arguments.h"
#include "verify/proof/assumptions.h"
#include "verify/proof/doubt.h"
#include "verify/proof/outputs.h"
#include "verify/replay/lead.h"
#include "verify/semantics/executor.h"
#include "verify/solver/solver.h"
#include "verify/verdict.h"

namespace tileproof::prover {

class Proof {
 public:
  Proof(mlir::func::FuncOp source, mlir::func::FuncOp target,
        absl::Time deadline);

  // Call it once, and first. Wrong programs have many ways to fail a match, so
  // it soon gives up on outputs that differ.
  std::variant<Doubt, Proved> Run(const Allowances& allowed);
  // Whether it did so, in which case Persist tries far more.
  bool gave_up() const { return gave_up_; }
  std::variant<Doubt, Proved> Persist(const Allowances& allowed);

  // After a doubt: where to look for a counterexample, and the further
  // allowances with which the proof goes through, if it does.
  std::vector<Lead> Leads(const Doubt& doubt);
  std::optional<Allowances> MissingAllowances(const Allowances& allowed);

  // After a proof, for the obligations that a rewrite adds.
  const FunctionRun& source() const { return source_; }
  const FunctionRun& target() const { return target_; }
  const std::vector<Argument>& arguments() const { return arguments_; }
  Assumptions& assumptions() { return assumptions_; }
  Solver& solver() { return solver_; }

 private:
  std::optional<Doubt> Execute();
  std::optional<Doubt> Execute(Role role, FunctionRun& run, Facts& facts);
  std::optional<Doubt> CheckLayouts();
  std::optional<Doubt> Discharge(const Obligation& obligation);
  std::variant<Doubt, Proved> Conclude(const Allowances& allowed);
  std::variant<Doubt, Allowances> Compare(const Allowances& allowed);
  std::vector<std::string> Assumed() const;

  Graph graph_;
  Facts root_{graph_};
  Solver solver_;
  std::vector<Argument> arguments_;
  FunctionRun source_;
  FunctionRun target_;
  Assumptions assumptions_{solver_, source_.execution};
  int64_t patience_;
  bool gave_up_ = false;
  bool wants_allowances_ = false;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_PROOF_PROOF_H_
