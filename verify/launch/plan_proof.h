// Proves that a launch plan computes a function of dispatches. The two run side
// by side. After each dispatch and its launch, what was written is shown to be
// equal and then forgotten, so a proof's cost is the sum of its dispatches'.

#ifndef TILEPROOF_VERIFY_LAUNCH_PLAN_PROOF_H_
#define TILEPROOF_VERIFY_LAUNCH_PLAN_PROOF_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "runtime/package.h"
#include "verify/launch/host.h"
#include "verify/launch/inquiry.h"
#include "verify/launch/variant.h"
#include "verify/semantics/executor.h"

namespace tileproof::launch {

class PlanProof {
 public:
  PlanProof(Inquiry& inquiry, mlir::func::FuncOp source,
            const Package::Function& plan, const mlir::SymbolTable& kernels);

  // If it fails, the inquiry has the doubt.
  bool Run();

  std::vector<std::string> Assumptions() const;

  // Whether the plan was seen to have the source's arguments and results.
  bool fits_source() const { return fits_source_; }
  Host& host() { return host_; }

 private:
  // Something that a dispatch or copy of the source gives: a result, or else
  // one of the executor's buffers.
  struct Product {
    mlir::Value result;
    size_t buffer;
    Term lambda;
  };

  bool BindArguments();
  // False unless `op` is a constant, and the plan's next one has its bytes.
  bool BindConstant(mlir::Operation* op);
  bool RunSource(mlir::Operation* op);
  bool RunDispatch(mlir::Operation* dispatch);
  std::optional<int> Place(const Product& product, std::vector<int>& written);
  bool Launch(mlir::Operation* dispatch, const Package::Dispatch& launch,
              const std::vector<Product>& products);
  // Gives both sides one new array for what they were shown to share.
  void Forget(const Product& product, Memory& memory);
  // Null unless the next command is one.
  const Package::Copy* NextCopy() const;
  bool RunCopies();
  // Runs the copies that stand for `op`, if it is one, and forgets the result.
  bool FollowCopy(mlir::Operation* op);
  bool RunCopy(const Package::Copy& copy);
  // A view of the plan, as a lambda.
  Term Contents(const Package::View& view);
  Term PositionIn(const Package::View& view, TermSpan index);
  bool CompareOutputs();
  bool Compare(Term source, Term target, std::string_view what);
  bool Fail(mlir::Operation* op, std::string reason);
  Facts& facts() { return executor_.facts(); }

  Inquiry& inquiry_;
  mlir::func::FuncOp source_;
  const Package::Function& plan_;
  const mlir::SymbolTable& kernels_;
  Host host_;
  prover::Executor executor_;
  bool fits_source_ = false;
  size_t next_command_ = 0;
  size_t next_constant_ = 0;  // Among the allocations.
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_PLAN_PROOF_H_
