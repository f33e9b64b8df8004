// Runs MLIR on terms. It holds the state of one run; what each op does is in a
// file for its dialect. It never calls MLIR's folders, which are under test.

#ifndef TILEPROOF_VERIFY_SEMANTICS_EXECUTOR_H_
#define TILEPROOF_VERIFY_SEMANTICS_EXECUTOR_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/OpDefinition.h"
#include "verify/index/facts.h"
#include "verify/semantics/buffers.h"
#include "verify/semantics/execution.h"
#include "verify/solver/solver.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// A source's conditions are assumed, and a target's are to be proved.
enum class Role { kSource, kTarget };

// One element that an iteration touches, for all values of its variables.
struct SymbolicAccess {
  Term
      object;  // A buffer's name, or the state that stands for a shared tensor.
  Terms index;
  Facts* facts;
  bool writes;
  mlir::Operation* op;
};

// A status of this code means that the semantics do not reach; never bad input.
inline absl::Status Unsupported(std::string_view why) {
  return absl::UnimplementedError(why);
}

class Executor {
 public:
  // Until it ends, the facts hold a condition or the counters' ranges.
  class Scope {
   public:
    Scope(Executor& executor, Term condition);
    Scope(Executor& executor, TermSpan variables, TermSpan counts);
    Scope(const Scope&) = delete;
    ~Scope();

   private:
    Executor& executor_;
    Facts* facts_;
    size_t counters_;
  };

  // The state that Rewind returns to.
  struct Mark {
    Buffers::Mark buffers;
    size_t obligations, loops, accesses;
  };

  Executor(Role role, Solver& solver, Facts& facts,
           std::vector<Buffer> buffers);

  // Call it once.
  absl::StatusOr<Execution> Run(mlir::func::FuncOp function,
                                std::vector<Datum> arguments);
  // The innermost op that Run's bad status is about.
  mlir::Operation* op() const { return op_; }

  // Runs all but the terminator, of a block whose arguments are bound.
  absl::Status RunBody(mlir::Block& block);
  // Binds the arguments, runs the block, and gives the terminator's operands.
  absl::StatusOr<std::vector<Datum>> RunBlock(mlir::Block& block,
                                              std::vector<Datum> arguments);
  absl::StatusOr<std::vector<Datum>> Call(mlir::func::FuncOp function,
                                          std::vector<Datum> arguments);
  absl::Status RunOp(mlir::Operation* op);
  // Obligations and accesses from now on are this op's.
  void Blame(mlir::Operation* op) { op_ = op; }

  Graph& graph() { return facts_->graph(); }
  Facts& facts() { return *facts_; }
  Solver& solver() { return solver_; }
  Role role() const { return role_; }
  int64_t ops_run() const { return ops_run_; }

  void Bind(mlir::Value value, Datum datum);
  void Bind(mlir::ValueRange values, std::vector<Datum> data);
  // The value is poison where one of `operands` is.
  void BindIndex(mlir::Value value, Term integer,
                 mlir::ValueRange operands = {});

  bool IsBound(mlir::Value value) const { return values_.contains(value); }
  const Datum& Get(mlir::Value value) const { return values_.at(value); }
  std::vector<Datum> Get(mlir::ValueRange values) const;
  Term TermOf(mlir::Value value) const { return std::get<Term>(Get(value)); }
  View ViewOf(mlir::Value value) const { return std::get<View>(Get(value)); }
  Terms Shape(mlir::Value shaped);

  // A value that is used as an address, a size or a bound: it may not be
  // poison.
  Term Integer(Term value);
  // The same for an op that only passes poison on. It is then any integer.
  Term UnlessPoison(Term value);
  Term Index(mlir::OpFoldResult value);
  Terms Indices(llvm::ArrayRef<mlir::OpFoldResult> values);
  Terms Indices(mlir::ValueRange values);
  Term Condition(Term value);
  // An integer that the op leaves open, and may choose anew each time it runs.
  Term Arbitrary();

  // Anything else is undefined.
  void Require(Term condition, std::string_view what);
  void RequireWhere(Term premise, Term condition, std::string_view what);
  // The target must meet this, but the source is not assumed to. An input on
  // which the source fails it excuses the target, so it must be exact.
  void Demand(Term condition, std::string_view what);
  // Where the rule is right only if this holds: the target must meet it, and a
  // source must be seen to.
  absl::Status Vouch(Term condition, std::string_view what);
  // The same for a caller without a status: it is the running op that fails.
  void Insist(Term condition, std::string_view what);
  void Add(Obligation obligation);
  void NoteUnordered() { unordered_ = op_; }
  // From now on, a reinterpret_cast that is not seen to be a slice is read
  // address by address. A target does so if its source did, to get like terms.
  void FollowAddresses() { follows_addresses_ = true; }
  bool follows_addresses() const { return follows_addresses_; }
  // Fills in the op and the facts.
  void RecordLoops(LoopRecord record);

  Buffers& buffers() { return buffers_; }
  void RecordAccess(Term object, TermSpan index, bool writes);
  std::vector<SymbolicAccess>& accesses() { return accesses_; }
  const std::vector<Obligation>& obligations() const { return obligations_; }

  Mark MarkState() const;
  void Rewind(Mark mark);

 private:
  Term Expanded(Term value);
  Obligation Here(std::string_view what) const;

  const Role role_;
  Solver& solver_;
  Facts* facts_;
  Facts* outermost_;
  int scopes_ = 0;
  int64_t ops_run_ = 0;
  mlir::Operation* op_ = nullptr;
  mlir::Operation* unordered_ = nullptr;
  bool follows_addresses_ = false;
  absl::Status unvouched_;
  llvm::DenseMap<mlir::Value, Datum> values_;
  llvm::DenseSet<mlir::Operation*> callers_;
  Buffers buffers_;
  std::vector<Counter> counters_;

  std::vector<Obligation> obligations_;
  std::vector<LoopRecord> loops_;
  std::vector<SymbolicAccess> accesses_;
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_EXECUTOR_H_
