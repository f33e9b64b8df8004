#include "verify/kernel/wrapping.h"

#include <numeric>

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"

namespace tileproof::tpk {
namespace {

namespace arith = ::mlir::arith;
using prover::Graph;
using prover::Polynomial;
using prover::Sort;

constexpr int64_t kModulus = int64_t{1} << 32;

Term Signed(Term x) { return Wrap(x, Sort::Bits(32)); }
Term Unsigned(Term x) { return Mod(x, x.graph().Int(kModulus)); }

Term Over(Term x, int64_t divisor) {
  return FloorDiv(x, x.graph().Int(divisor));
}

// min(a, b) is b + f * min((a - b) / f, 0) for any f > 0 that divides a - b.
Term Least(Term a, Term b) {
  const int64_t factor = VisibleFactor(a - b);
  return b + Min(Over(a - b, factor), a.graph().Int(0)) * factor;
}

Term Greatest(Term a, Term b) { return a + b - Least(a, b); }

// a div (f * b) is (a div f) div b.
Term Quotient(Term a, Term b) {
  const int64_t factor = VisibleFactor(b);
  return FloorDiv(Over(a, factor), Over(b, factor));
}

Term Compare(arith::CmpIPredicate predicate, Term a, Term b) {
  using enum arith::CmpIPredicate;
  const auto read =
      llvm::is_contained({ult, ule, ugt, uge}, predicate) ? Unsigned : Signed;
  a = read(a);
  b = read(b);
  if (predicate == eq) return Equal(a, b);
  if (predicate == ne) return Not(Equal(a, b));
  if (predicate == slt || predicate == ult) return Less(a, b);
  if (predicate == sgt || predicate == ugt) return Less(b, a);
  if (predicate == sle || predicate == ule) return LessEqual(a, b);
  return LessEqual(b, a);
}

Term OnIntegers(mlir::Operation* op, Term a, Term b) {
  return llvm::TypeSwitch<mlir::Operation*, Term>(op)
      .Case([&](arith::AddIOp) { return a + b; })
      .Case([&](arith::SubIOp) { return a - b; })
      .Case([&](arith::MulIOp) { return a * b; })
      .Case([&](arith::DivUIOp) { return Quotient(Unsigned(a), Unsigned(b)); })
      .Case([&](arith::RemUIOp) {
        return a - b * Reduced(Quotient(Unsigned(a), Unsigned(b)));
      })
      .Case([&](arith::MinSIOp) { return Least(Signed(a), Signed(b)); })
      .Case([&](arith::MaxSIOp) { return Greatest(Signed(a), Signed(b)); })
      .Case([&](arith::MinUIOp) { return Least(Unsigned(a), Unsigned(b)); })
      .Case([&](arith::MaxUIOp) { return Greatest(Unsigned(a), Unsigned(b)); })
      .Default([](auto) { return Term(); });
}

Term Select(Term condition, Term a, Term b) {
  if (a.sort() == Sort::Bool()) return Ite(condition, a, b);
  Graph& graph = a.graph();
  return Reduced(b + Ite(condition, graph.Int(1), graph.Int(0)) * (a - b));
}

}  // namespace

Term Reduced(Term integer) {
  const Polynomial whole(integer);
  Polynomial reduced(integer.graph(), static_cast<int32_t>(whole.constant));
  for (const auto& [monomial, coefficient] : whole.summands) {
    reduced.Add(monomial, static_cast<int32_t>(coefficient));
  }
  return reduced.Build();
}

int64_t VisibleFactor(Term integer) {
  const Polynomial sum(integer);
  return std::gcd(kModulus, std::gcd(sum.Content(), sum.constant));
}

Term Interpret(mlir::Operation* op, TermSpan x) {
  if (llvm::isa<arith::SelectOp>(op)) return Select(x[0], x[1], x[2]);
  if (x.size() != 2) return {};
  const mlir::Type type = mlir::getElementTypeOrSelf(op->getOperand(0));
  if (type.isInteger(1)) {
    if (llvm::isa<arith::AndIOp>(op)) return And(x[0], x[1]);
    return llvm::isa<arith::OrIOp>(op) ? Or(x[0], x[1]) : Term();
  }
  if (!type.isInteger(32)) return {};
  if (auto compare = llvm::dyn_cast<arith::CmpIOp>(op)) {
    return Compare(compare.getPredicate(), x[0], x[1]);
  }
  const Term result = OnIntegers(op, x[0], x[1]);
  return result ? Reduced(result) : result;
}

}  // namespace tileproof::tpk
