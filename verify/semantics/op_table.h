// Which function gives each op its meaning.

#ifndef TILEPROOF_VERIFY_SEMANTICS_OP_TABLE_H_
#define TILEPROOF_VERIFY_SEMANTICS_OP_TABLE_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "llvm/ADT/StringMap.h"
#include "mlir/IR/Operation.h"
#include "verify/semantics/executor.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

class OpTable {
 public:
  // An op's one result from its operands, as scalars. The table applies it to
  // each element of tensors and vectors.
  using ScalarRule =
      std::function<Term(Executor&, mlir::Operation*, TermSpan operands)>;

  static const OpTable& Get();

  // The ops that have a rule of their own. Structured linalg ops share one.
  std::vector<std::string> Names() const;

  // Binds the op's results.
  absl::Status Run(Executor& executor, mlir::Operation* op) const;

  template <typename Op>
  void Add(absl::Status (*rule)(Executor&, Op)) {
    rules_[Op::getOperationName()] = [rule](Executor& executor,
                                            mlir::Operation* op) {
      return rule(executor, mlir::cast<Op>(op));
    };
  }
  // For an op that always has a meaning, and one result.
  template <typename Op, typename Result>
  void Add(Result (*rule)(Executor&, Op)) {
    rules_[Op::getOperationName()] = [rule](Executor& executor,
                                            mlir::Operation* op) {
      executor.Bind(op->getResult(0), rule(executor, mlir::cast<Op>(op)));
      return absl::OkStatus();
    };
  }
  void AddScalar(llvm::StringRef name, ScalarRule rule);
  // Null unless the op has such a rule.
  const ScalarRule* FindScalar(mlir::Operation* op) const;
  static absl::Status RunElementwise(Executor& executor, mlir::Operation* op,
                                     const ScalarRule& rule);

 private:
  llvm::StringMap<std::function<absl::Status(Executor&, mlir::Operation*)>>
      rules_;
  llvm::StringMap<ScalarRule> scalar_rules_;
};

void AddAffineOps(OpTable& table);
void AddArithOps(OpTable& table);
void AddBufferizationOps(OpTable& table);
void AddIreeOps(OpTable& table);
void AddLinalgOps(OpTable& table);
void AddMathOps(OpTable& table);
void AddMemrefOps(OpTable& table);
void AddScfOps(OpTable& table);
void AddTensorOps(OpTable& table);
void AddVectorOps(OpTable& table);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_OP_TABLE_H_
