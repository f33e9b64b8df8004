// Loops that test a condition. How one counts is read from its ops; that it
// does so without wrapping is then proved, trip by trip.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/types.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace arith = mlir::arith;

constexpr int kLongestUnrolling = 64;
constexpr int kMostAddends = 8;

// The header's argument number `argument` is `first + trip * step`.
struct Counting {
  unsigned argument;
  Term first;
  Term step;
  Term trips;
};

// What the header passes to a body as this argument; any other value as it is.
mlir::Value Passed(mlir::Value value) {
  auto argument = mlir::dyn_cast<mlir::BlockArgument>(value);
  if (!argument) return value;
  mlir::Block* block = argument.getOwner();
  auto loop = mlir::dyn_cast<mlir::scf::WhileOp>(block->getParentOp());
  if (loop && block == loop.getAfterBody()) {
    return loop.getConditionOp().getArgs()[argument.getArgNumber()];
  }
  mlir::Block* from = block->getSinglePredecessor();
  auto branch =
      from ? mlir::dyn_cast<mlir::cf::CondBranchOp>(from->back()) : nullptr;
  if (!branch || branch.getTrueDest() != block) return value;
  return branch.getTrueOperand(argument.getArgNumber());
}

bool IsInvariant(const LoopCode& code, mlir::Value value) {
  return !code.Defines(value) || value.getDefiningOp<arith::ConstantOp>();
}

// Null unless the value is the same in every trip.
Term Invariant(Executor& executor, const LoopCode& code, mlir::Value value) {
  if (!IsInvariant(code, value) || !CheckSupported(value.getType()).ok())
    return {};
  if (!code.Defines(value))
    return executor.UnlessPoison(executor.TermOf(value));
  return executor.Index(value.getDefiningOp<arith::ConstantOp>().getValue());
}

// What is added to the variable to give `value`. Null unless it is the same in
// every trip.
Term OffsetFrom(Executor& executor, const LoopCode& code, mlir::Value variable,
                mlir::Value value) {
  Term offset = executor.graph().Int(0);
  for (int depth = 0; depth < kMostAddends; ++depth) {
    value = Passed(value);
    if (value == variable) return offset;
    mlir::Operation* op = value.getDefiningOp();
    if (!mlir::isa_and_present<arith::AddIOp, arith::SubIOp>(op)) break;
    const bool adds = mlir::isa<arith::AddIOp>(op);
    const unsigned own = adds && !IsInvariant(code, op->getOperand(1)) ? 1 : 0;
    const Term other = Invariant(executor, code, op->getOperand(1 - own));
    if (!other) break;
    offset = adds ? offset + other : offset - other;
    value = op->getOperand(own);
  }
  return {};
}

std::optional<Counting> GuessCounting(Executor& executor, const WhileLoop& loop,
                                      const std::vector<Datum>& initial) {
  using enum arith::CmpIPredicate;
  auto test = loop.condition.getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() == eq) return std::nullopt;
  const auto is = [&](auto... any) {
    return ((test.getPredicate() == any) || ...);
  };
  for (auto [i, variable, next] :
       llvm::enumerate(loop.header->getArguments(), loop.next)) {
    if (variable.getType() != test.getLhs().getType()) continue;
    const Term ahead = OffsetFrom(executor, loop.code, variable, test.getLhs());
    const Term step =
        ahead ? OffsetFrom(executor, loop.code, variable, next) : Term();
    const Term end =
        step ? Invariant(executor, loop.code, test.getRhs()) : Term();
    if (!end) continue;
    const bool falls =
        is(sgt, sge, ugt, uge) || (is(ne) && step.AsConstant().value_or(0) < 0);
    const int64_t sign = falls ? -1 : 1;
    const Term first = executor.Integer(std::get<Term>(initial[i]));
    const Term distance =
        (end - ahead - first) * sign + (is(sle, sge, ule, uge) ? 1 : 0);
    const Term pace = step * sign;
    // An index does not wrap, so a loop that steps away from its bound or over
    // it never ends.
    if (variable.getType().isIndex() && is(slt, sle, sgt, sge)) {
      executor.Require(Implies(Positive(distance), Positive(pace)), "it ends");
    } else if (variable.getType().isIndex() && is(ne) &&
               pace.AsConstant() > 0) {
      executor.Require(And(NonNegative(distance), IsZero(Mod(distance, pace))),
                       "it ends");
    }
    const Term trips =
        Ite(Positive(pace), CeilDiv(distance, pace), executor.graph().Int(0));
    return Counting{static_cast<unsigned>(i), first, step,
                    executor.facts().Simplify(trips)};
  }
  return std::nullopt;
}

// Runs the header, and gives its condition.
absl::StatusOr<Term> Test(Executor& executor, const WhileLoop& loop,
                          std::vector<Datum> arguments) {
  executor.Bind(loop.header->getArguments(), std::move(arguments));
  TP_RETURN_IF_ERROR(executor.RunBody(*loop.header));
  return executor.Condition(executor.TermOf(loop.condition));
}

absl::Status RunCounted(Executor& executor, const WhileLoop& loop,
                        const Counting& counting, std::vector<Datum> carried) {
  constexpr std::string_view kCounts = "the loop counts to its bound";
  const Sort sort = std::get<Term>(carried[counting.argument]).sort();
  const auto variable = [&](Term trip) {
    return FromInt(sort, counting.first + trip * counting.step);
  };
  const auto test = [&](Term trip, std::vector<Datum> others) {
    others.insert(others.begin() + counting.argument, variable(trip));
    return Test(executor, loop, std::move(others));
  };
  const auto body =
      [&](Term trip,
          std::vector<Datum> others) -> absl::StatusOr<std::vector<Datum>> {
    TP_ASSIGN_OR_RETURN(const Term goes_on, test(trip, std::move(others)));
    TP_RETURN_IF_ERROR(executor.Vouch(goes_on, kCounts));
    TP_ASSIGN_OR_RETURN(std::vector<Datum> next, loop.body());
    TP_RETURN_IF_ERROR(executor.Vouch(
        Equal(executor.Integer(std::get<Term>(next[counting.argument])),
              AsInt(variable(trip + 1))),
        kCounts));
    next.erase(next.begin() + counting.argument);
    return next;
  };
  carried.erase(carried.begin() + counting.argument);
  TP_ASSIGN_OR_RETURN(
      carried, RunCarrying(executor, loop.code, counting.trips, carried, body));
  TP_ASSIGN_OR_RETURN(
      const Term goes_on,
      test(Max(counting.trips, executor.graph().Int(0)), std::move(carried)));
  return executor.Vouch(Not(goes_on), kCounts);
}

}  // namespace

absl::Status RunWhile(Executor& executor, const WhileLoop& loop,
                      std::vector<Datum> initial) {
  if (const auto counting = GuessCounting(executor, loop, initial)) {
    return RunCounted(executor, loop, *counting, std::move(initial));
  }
  for (int trip = 0; trip <= kLongestUnrolling; ++trip) {
    TP_ASSIGN_OR_RETURN(const Term goes_on, Test(executor, loop, initial));
    if (goes_on.IsFalse()) return absl::OkStatus();
    if (!goes_on.IsTrue()) break;
    TP_ASSIGN_OR_RETURN(initial, loop.body());
  }
  return Unsupported("the loop does not count to a bound");
}

}  // namespace tileproof::prover
