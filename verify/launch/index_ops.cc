#include "verify/launch/index_ops.h"

#include <cstdint>

#include "absl/algorithm/container.h"
#include "ir/stands_for.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/launch/digits.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/types.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {
namespace {

namespace arith = ::mlir::arith;
using prover::Kind;

// 64-bit arithmetic is assumed not to overflow.
Term Fits(Term integer, Sort sort, bool is_signed) {
  Graph& graph = integer.graph();
  if (sort.width == 64) {
    return is_signed ? graph.Bool(true) : NonNegative(integer);
  }
  const int64_t values = int64_t{1} << sort.width;
  return InRange(integer + (is_signed ? values / 2 : 0), graph.Int(values));
}

bool HoldsThroughout(Inquiry& inquiry, const Domain& domain, Term condition) {
  if (IsLinear(condition) && domain.facts().Implies(condition)) return true;
  const Digits points(domain, {condition});
  const Term converted = points.In(condition);
  return inquiry.ProvesWithinLimits(points.facts(), converted);
}

Term Compare(arith::CmpIPredicate predicate, Term a, Term b) {
  using enum arith::CmpIPredicate;
  const auto is = [&](auto... any) { return ((predicate == any) || ...); };
  if (is(eq, ne)) return is(eq) ? Equal(a, b) : Not(Equal(a, b));
  if (is(sgt, sge, ugt, uge)) std::swap(a, b);
  return is(slt, ult, sgt, ugt) ? Less(a, b) : LessEqual(a, b);
}

bool ReadsUnsigned(mlir::Operation* op) {
  using enum arith::CmpIPredicate;
  if (auto compare = llvm::dyn_cast<arith::CmpIOp>(op)) {
    return llvm::is_contained({ult, ule, ugt, uge}, compare.getPredicate());
  }
  return llvm::isa<arith::DivUIOp, arith::RemUIOp, arith::MinUIOp,
                   arith::MaxUIOp, arith::ExtUIOp>(op);
}

Term OnTruths(mlir::Operation* op, Term a, Term b) {
  if (llvm::isa<arith::AndIOp>(op)) return FromCondition(And(a, b));
  if (llvm::isa<arith::OrIOp>(op)) return FromCondition(Or(a, b));
  return {};
}

Term Wrapping(mlir::Operation* op, Term a, Term b) {
  return llvm::TypeSwitch<mlir::Operation*, Term>(op)
      .Case([&](arith::AddIOp) { return a + b; })
      .Case([&](arith::SubIOp) { return a - b; })
      .Case([&](arith::MulIOp) {
        return IsSafeToMultiply(a, b) ? a * b : Term();
      })
      .Case([&](arith::TruncIOp) { return a; })
      .Default([](auto) { return Term(); });
}

// On operands that fit. A division by zero gives 0, which a quotient may mean.
Term OnNumbers(mlir::Operation* op, Term a, Term b) {
  return llvm::TypeSwitch<mlir::Operation*, Term>(op)
      .Case<arith::MinSIOp, arith::MinUIOp>([&](auto) { return Min(a, b); })
      .Case<arith::MaxSIOp, arith::MaxUIOp>([&](auto) { return Max(a, b); })
      .Case<arith::ExtSIOp, arith::ExtUIOp>([&](auto) { return a; })
      .Case([&](arith::DivUIOp) { return FloorDiv(a, b); })
      .Case([&](arith::RemUIOp) { return Mod(a, b); })
      .Case([&](arith::CmpIOp compare) {
        Graph& graph = a.graph();
        return Ite(Compare(compare.getPredicate(), a, b), graph.Int(-1),
                   graph.Int(0));
      })
      .Default([](auto) { return Term(); });
}

// Takes the ops between `operands` and `result` into the integers.
Term WithoutOverflow(Term result, TermSpan operands) {
  if (!result.Is(Kind::kOp) || result.sort().IsFloat() ||
      absl::c_linear_search(operands, result)) {
    return result;
  }
  Terms parts;
  for (Term part : result.operands()) {
    parts.push_back(WithoutOverflow(part, operands));
    if (part.MayBePoison()) return result;
  }
  const Sort sort = result.sort().width == 64 ? Sort::Index() : result.sort();
  const Term exact = ExactResult(OperationOf(result), sort, parts);
  return exact ? FromInt(result.sort(), exact) : result;
}

}  // namespace

bool IsIndexLike(Term value) {
  if (value.sort().IsFloat()) return false;
  if (value.Is(Kind::kIte))
    return IsIndexLike(value[1]) && IsIndexLike(value[2]);
  return value.Is(Kind::kConstant) || value.Is(Kind::kFromInt);
}

Term Congruent(Term value) {
  if (value.Is(Kind::kIte)) {
    return Ite(value[0], Congruent(value[1]), Congruent(value[2]));
  }
  return value.Is(Kind::kFromInt) ? value[0] : AsInt(value);
}

Term Truth(Term value) {
  if (!value.Is(Kind::kIte)) return AsCondition(value);
  return Ite(value[0], Truth(value[1]), Truth(value[2]));
}

Term Exact(Inquiry& inquiry, Term value, const Domain& domain) {
  const Term integer = Congruent(value);
  return domain.facts().Simplify(
      HoldsThroughout(inquiry, domain, Fits(integer, value.sort(), true))
          ? integer
          : Wrap(integer, value.sort()));
}

Term ComputeIndex(Inquiry& inquiry, mlir::Operation* op, TermSpan operands,
                  const Domain& domain) {
  if (!absl::c_all_of(operands, IsIndexLike) || prover::FlagsOf(op) != 0 ||
      op->hasAttr(kStandsFor)) {
    return {};
  }
  const Sort sort = operands[0].sort();
  if (sort.width == 1) {
    return OnTruths(op, Truth(operands.front()), Truth(operands.back()));
  }
  const Sort result = prover::SortOf(op->getResult(0).getType());
  const Term a = Congruent(operands.front());
  const Term b = Congruent(operands.back());
  if (const Term sum = Wrapping(op, a, b)) return FromInt(result, sum);
  const Term exact = OnNumbers(op, a, b);
  const bool is_signed = !ReadsUnsigned(op);
  if (!exact || !HoldsThroughout(
                    inquiry, domain,
                    And(Fits(a, sort, is_signed), Fits(b, sort, is_signed)))) {
    return {};
  }
  return FromInt(result, domain.facts().Simplify(exact));
}

Term AsSize(Term value) {
  return value.Is(Kind::kOp) && absl::c_all_of(value.operands(), IsIndexLike)
             ? WithoutOverflow(value, value.operands())
             : value;
}

Term AsInProgram(mlir::Operation* op, TermSpan operands, Term result) {
  const auto type = op->getAttrOfType<mlir::TypeAttr>(kStandsFor);
  return type && type.getValue().isIndex() ? WithoutOverflow(result, operands)
                                           : result;
}

}  // namespace tileproof::launch
