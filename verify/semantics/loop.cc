#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "support/status_macros.h"
#include "verify/loops/summary.h"
#include "verify/semantics/carried_buffers.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/races.h"
#include "verify/semantics/types.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kLongestUnrolling = 64;
constexpr int64_t kMostOpsUnrolled = 4096;

// One symbolic iteration. Its states are the op's own arrays, then buffers.
class SymbolicLoop {
 public:
  SymbolicLoop(Executor& executor, const LoopCode& code, TermSpan counts,
               TermSpan initial)
      : executor_(executor),
        before_(executor.MarkState()),
        carried_(code.WrittenBuffers(executor)),
        own_(initial.size()) {
    nest_.counters = FreshIndex(executor.graph(), counts.size());
    nest_.counts = executor.facts().Simplify(counts);
    nest_.initial.assign(initial.begin(), initial.end());
    for (size_t buffer : carried_) {
      nest_.initial.push_back(executor.buffers()[buffer].contents);
    }
    for (Term array : nest_.initial) {
      nest_.states.push_back(executor.graph().Variable(array.sort()));
    }
  }

  absl::Status Run(LoopBody body) {
    Terms arrays;
    for (auto [state, initial] : llvm::zip(nest_.states, nest_.initial)) {
      arrays.push_back(WithShape(state, ShapeOf(initial)));
    }
    Buffers& buffers = executor_.buffers();
    Store(arrays);
    const Buffers::Mark start = buffers.Now();
    const Executor::Scope inside(executor_, nest_.counters, nest_.counts);
    TP_ASSIGN_OR_RETURN(nest_.steps,
                        body({nest_.counters, Own(arrays), Own(nest_.states)}));
    for (size_t buffer : carried_)
      nest_.steps.push_back(buffers[buffer].contents);
    Store(arrays);
    for (const auto& [number, then] : buffers.EditedSince(start)) {
      const Buffer& now = buffers[number];
      if (now.contents != then.contents || now.freed != then.freed ||
          now.read_only != then.read_only) {
        return Unsupported(
            "it frees, or makes a tensor of, memory from outside it");
      }
    }
    for (auto [step, initial] : llvm::zip(nest_.steps, nest_.initial)) {
      keeps_shapes_ &= executor_.solver().Proves(
          executor_.facts(),
          AllEqual(executor_.graph(), ShapeOf(step), ShapeOf(initial)));
    }
    return absl::OkStatus();
  }

  // Whether an address or a branch in it depends on what it carries.
  bool SteersByState() const {
    return absl::c_any_of(
        absl::MakeSpan(executor_.obligations()).subspan(before_.obligations),
        [&](const Obligation& obligation) {
          return obligation.not_poison &&
                 obligation.not_poison.MentionsAny(nest_.states);
        });
  }

  // Stores the buffers' final contents, and returns the op's own arrays.
  Terms Finish(const Terms& arrays) {
    executor_.buffers().DropNewerThan(before_.buffers);
    Store(arrays);
    return Own(arrays);
  }

  // What the iterations share and may write.
  Terms SharedObjects() const {
    Terms objects = Own(nest_.states);
    for (const auto& [number, buffer] :
         executor_.buffers().EditedSince(before_.buffers)) {
      objects.push_back(buffer.name);
    }
    return objects;
  }

  const LoopNest& nest() const { return nest_; }
  const Executor::Mark& before() const { return before_; }
  bool keeps_shapes() const { return keeps_shapes_; }

 private:
  void Store(const Terms& arrays) {
    for (auto [i, buffer] : llvm::enumerate(carried_)) {
      executor_.buffers().Edit(buffer).contents = arrays[own_ + i];
    }
  }

  Terms Own(const Terms& all) const {
    return {all.begin(), all.begin() + own_};
  }

  Executor& executor_;
  const Executor::Mark before_;
  const std::vector<size_t> carried_;
  const size_t own_;
  LoopNest nest_;
  bool keeps_shapes_ = true;
};

bool IsShort(Term count, int64_t ops_per_trip) {
  return count.AsConstant() && count.value() <= kLongestUnrolling &&
         count.value() * ops_per_trip <= kMostOpsUnrolled;
}

absl::StatusOr<Terms> Unroll(Executor& executor, int64_t count,
                             TermSpan initial, LoopBody body) {
  Terms arrays(initial.begin(), initial.end());
  for (int64_t i = 0; i < count; ++i) {
    const Executor::Scope trip(executor, executor.graph().Bool(true));
    TP_ASSIGN_OR_RETURN(arrays, body({{executor.graph().Int(i)}, arrays, {}}));
  }
  return arrays;
}

absl::StatusOr<Terms> RunInTurn(Executor& executor, const LoopCode& code,
                                Term count, TermSpan initial, LoopBody body) {
  count = executor.facts().Simplify(count);
  if (count.AsConstant() && count.value() <= 1) {
    return Unroll(executor, count.value(), initial, body);
  }
  const int64_t ops_before = executor.ops_run();
  SymbolicLoop loop(executor, code, {count}, initial);
  TP_RETURN_IF_ERROR(loop.Run(body));
  const bool is_short = IsShort(count, executor.ops_run() - ops_before);
  if (loop.keeps_shapes() && !(is_short && loop.SteersByState())) {
    if (std::optional<Terms> summary = SummariseSequential(
            executor.solver(), executor.facts(), loop.nest())) {
      return loop.Finish(*summary);
    }
  }
  if (is_short) {
    executor.Rewind(loop.before());
    return Unroll(executor, count.value(), initial, body);
  }
  if (!loop.keeps_shapes())
    return Unsupported("a shape that it carries changes");
  return loop.Finish(KeepAsRecurrence(loop.nest()));
}

absl::StatusOr<std::vector<Datum>> CarryAsArrays(
    Executor& executor, const LoopCode& code, Term count,
    const std::vector<Datum>& start, CarryingBody body) {
  // Scalars are carried as arrays of rank 0. Memrefs must come back unchanged.
  const auto is_scalar = [&](size_t i) {
    return !std::get<Term>(start[i]).Is(Kind::kLambda);
  };
  const auto pack = [&](const std::vector<Datum>& data) {
    Terms arrays;
    for (auto [i, datum] : llvm::enumerate(data)) {
      if (const Term* term = std::get_if<Term>(&datum)) {
        arrays.push_back(is_scalar(i) ? Singleton(*term) : *term);
      }
    }
    return arrays;
  };
  const auto unpack = [&](const Terms& arrays) {
    std::vector<Datum> data = start;
    const Term* next = arrays.begin();
    for (auto [i, datum] : llvm::enumerate(data)) {
      if (!std::holds_alternative<Term>(datum)) continue;
      datum = is_scalar(i) ? Read(*next, {}) : *next;
      ++next;
    }
    return data;
  };
  const auto trip =
      [&](const LoopIteration& iteration) -> absl::StatusOr<Terms> {
    TP_ASSIGN_OR_RETURN(const std::vector<Datum> yielded,
                        body(iteration.counters[0], unpack(iteration.arrays)));
    for (auto [now, then] : llvm::zip(yielded, start)) {
      if (std::holds_alternative<Term>(now)) continue;
      const View* view = std::get_if<View>(&now);
      const View* first = std::get_if<View>(&then);
      if (!view || !first || (first->is_allocation && !view->is_allocation) ||
          !IsSameView(*view, *first, executor.facts())) {
        return Unsupported("a memref that it carries changes");
      }
    }
    return pack(yielded);
  };
  TP_ASSIGN_OR_RETURN(Terms arrays,
                      RunInTurn(executor, code, count, pack(start), trip));
  return unpack(arrays);
}

// The one op that it comes to, if the order of its operands does not matter.
std::optional<ScalarOperation> CommutativeOp(const Combiner& combiner) {
  const auto& [total, value, next] = combiner;
  if (!next.Is(Kind::kOp) || !IsCommutative(OperationOf(next).op) ||
      IsOp(next, ScalarOp::kEqual) ||
      !absl::c_is_permutation(next.operands(), Terms{total, value})) {
    return std::nullopt;
  }
  return OperationOf(next);
}

}  // namespace

absl::StatusOr<Terms> RunSequential(Executor& executor, mlir::Operation* op,
                                    Term count, TermSpan initial,
                                    LoopBody body) {
  return RunInTurn(executor, LoopCode(op), count, initial, body);
}

absl::StatusOr<Terms> RunParallel(Executor& executor, mlir::Operation* op,
                                  TermSpan counts, TermSpan initial,
                                  LoopBody body) {
  // With no loop at all there would be no counter to tell new variables by.
  const Terms one = {executor.graph().Int(1)};
  SymbolicLoop loop(executor, LoopCode(op), counts.empty() ? one : counts,
                    initial);
  TP_RETURN_IF_ERROR(loop.Run(body));
  const std::optional<Terms> summary = SummariseParallel(
      executor.solver(), executor.facts(), loop.nest(),
      [&](Term read, Facts& facts) {
        // Reads of buffers were recorded as they ran.
        executor.accesses().push_back(
            {read[0],
             {read.operands().begin() + 1, read.operands().end()},
             &facts,
             /*writes=*/false,
             op});
      });
  if (!summary || !loop.keeps_shapes()) {
    return Unsupported("what its iterations write could not be summarised");
  }
  if (executor.role() == Role::kTarget) {
    DemandNoRaces(
        executor, op, loop.nest().counters, loop.nest().counts,
        loop.SharedObjects(),
        absl::MakeSpan(executor.accesses()).subspan(loop.before().accesses));
  }
  return loop.Finish(*summary);
}

Term TripCount(Executor& executor, Term lower, Term upper, Term step) {
  executor.Require(Positive(step), "its step is positive");
  return executor.facts().Simplify(CeilDiv(upper - lower, step));
}

absl::StatusOr<std::vector<Datum>> RunCarrying(Executor& executor,
                                               const LoopCode& code, Term count,
                                               const std::vector<Datum>& start,
                                               CarryingBody body) {
  count = executor.facts().Simplify(count);
  mlir::Operation* const loop = executor.op();
  const Executor::Mark before = executor.MarkState();
  const int64_t ops_before = executor.ops_run();
  auto carried = CarryAsArrays(executor, code, count, start, body);
  if (carried.ok() || !IsShort(count, executor.ops_run() - ops_before))
    return carried;
  // Trip by trip, it may also pass on and free any memref.
  executor.Rewind(before);
  executor.Blame(loop);
  carried = start;
  for (int64_t i = 0; i < count.value() && carried.ok(); ++i) {
    const Executor::Scope trip(executor, executor.graph().Bool(true));
    carried = body(executor.graph().Int(i), *std::move(carried));
  }
  return carried;
}

absl::Status RunForLoop(Executor& executor, mlir::Operation* op, Term lower,
                        Term upper, Term step, mlir::ValueRange initial) {
  mlir::Block& block = op->getRegion(0).front();
  const auto body = [&](Term counter, std::vector<Datum> carried) {
    carried.insert(carried.begin(),
                   FromInt(SortOf(block.getArgument(0).getType()),
                           lower + counter * step));
    return RunTripInPlace(executor, block, std::move(carried));
  };
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      RunCarrying(executor, LoopCode(op),
                                  TripCount(executor, lower, upper, step),
                                  executor.Get(initial), body));
  executor.Bind(op->getResults(), std::move(results));
  return absl::OkStatus();
}

absl::Status RunReducing(Executor& executor, mlir::Operation* op,
                         TermSpan counts, TermSpan initial,
                         std::vector<Combiner> combiners,
                         absl::FunctionRef<void(TermSpan)> bind_variables) {
  Terms totals;
  for (auto [start, combiner] : llvm::zip(initial, combiners)) {
    std::optional<ScalarOperation> operation = CommutativeOp(combiner);
    // A source may take the loops' own order; a target must be right in all.
    if (executor.role() == Role::kTarget &&
        (!operation || (operation->flags & kPoisonFlags) != 0)) {
      return Unsupported("the order of its reduction may matter");
    }
    if (operation) {
      if (!IsAssociative(operation->op)) {
        operation->flags |= kMayReassociate;
        executor.NoteUnordered();
      }
      combiner.next = Compute(*operation, {combiner.total, combiner.value});
    }
    totals.push_back(Singleton(start));
  }
  mlir::Block& block = op->getRegion(0).front();
  const auto body =
      [&](const LoopIteration& iteration) -> absl::StatusOr<Terms> {
    bind_variables(iteration.counters);
    TP_RETURN_IF_ERROR(executor.RunBody(block));
    Terms next;
    for (auto [total, value, combiner] :
         llvm::zip(iteration.arrays, block.back().getOperands(), combiners)) {
      next.push_back(
          Singleton(Substitute(combiner.next, {combiner.total, combiner.value},
                               {Read(total, {}), executor.TermOf(value)})));
    }
    return next;
  };
  TP_ASSIGN_OR_RETURN(totals, RunParallel(executor, op, counts, totals, body));
  for (auto [result, total] : llvm::zip(op->getResults(), totals)) {
    executor.Bind(result, Read(total, {}));
  }
  return absl::OkStatus();
}

}  // namespace tileproof::prover
