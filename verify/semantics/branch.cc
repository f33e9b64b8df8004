#include <utility>
#include <vector>

#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

struct Outcome {
  std::vector<Datum> results;
  std::vector<Buffer> buffers;
};

absl::StatusOr<Outcome> RunSide(Executor& executor, mlir::Region& region,
                                Term condition) {
  if (region.empty()) return Outcome{{}, executor.buffers()};
  const Executor::Scope taken(executor, condition);
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      executor.RunBlock(region.front(), {}));
  return Outcome{std::move(results), executor.buffers()};
}

}  // namespace

Term Merge(Term condition, Term then, Term otherwise) {
  if (then == otherwise || !then.Is(Kind::kLambda)) {
    return Ite(condition, then, otherwise);
  }
  Terms shape;
  for (auto [a, b] : llvm::zip(ShapeOf(then), ShapeOf(otherwise))) {
    shape.push_back(Ite(condition, a, b));
  }
  return Tabulate(condition.graph(), shape, [&](TermSpan index) {
    return Ite(condition, Read(then, index), Read(otherwise, index));
  });
}

absl::Status RunBranch(Executor& executor, mlir::Operation* op,
                       Term condition) {
  if (condition.AsConstant()) {
    TP_ASSIGN_OR_RETURN(
        Outcome only,
        RunSide(executor, op->getRegion(condition.IsTrue() ? 0 : 1),
                executor.graph().Bool(true)));
    executor.Bind(op->getResults(), std::move(only.results));
    return absl::OkStatus();
  }
  std::vector<Buffer> merged = executor.buffers();
  TP_ASSIGN_OR_RETURN(Outcome then,
                      RunSide(executor, op->getRegion(0), condition));
  executor.buffers() = merged;
  TP_ASSIGN_OR_RETURN(Outcome otherwise,
                      RunSide(executor, op->getRegion(1), Not(condition)));
  for (auto [buffer, a, b] :
       llvm::zip(merged, then.buffers, otherwise.buffers)) {
    if (a.freed != b.freed) return Unsupported("only one branch frees memory");
    buffer.freed = a.freed;
    buffer.written = a.written || b.written;
    buffer.read_only = a.read_only || b.read_only;
    buffer.contents = Merge(condition, a.contents, b.contents);
  }
  for (auto [a, b] : llvm::zip(then.results, otherwise.results)) {
    const View* view = std::get_if<View>(&a);
    if (view == nullptr) {
      a = Merge(condition, std::get<Term>(a), std::get<Term>(b));
    } else if (view->buffer >= merged.size() ||
               !IsSameView(*view, std::get<View>(b), executor.facts())) {
      return Unsupported("its branches give different memrefs");
    }
  }
  executor.buffers() = std::move(merged);
  executor.Bind(op->getResults(), std::move(then.results));
  return absl::OkStatus();
}

}  // namespace tileproof::prover
