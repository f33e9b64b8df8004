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

bool IsOffset(mlir::Value value) {
  const mlir::Type element = mlir::getElementTypeOrSelf(value);
  return element.isInteger(32) || element.isInteger(64);
}

Term Over(Term x, int64_t divisor) {
  return FloorDiv(x, x.graph().Int(divisor));
}

// min(a, b) is b + f * min((a - b) / f, 0) for any f > 0 that divides a - b.
Term Least(Term a, Term b) {
  const int64_t factor = VisibleFactor(a - b);
  return b + Min(Over(a - b, factor), a.graph().Int(0)) * factor;
}

Term Greatest(Term a, Term b) { return a + b - Least(a, b); }

// a div (f * b) is (a div f) div b, and a div 0 is 0.
Term Quotient(Term a, Term b) {
  Graph& graph = a.graph();
  if (b == graph.Int(0)) return b;
  const int64_t factor = VisibleFactor(b);
  return FloorDiv(Over(a, factor), Over(b, factor)) *
         Ite(IsZero(b), graph.Int(0), graph.Int(1));
}

Term Compare(arith::CmpIPredicate predicate, Term a, Term b, Reader exact) {
  using enum arith::CmpIPredicate;
  const bool is_signed = !llvm::is_contained({ult, ule, ugt, uge}, predicate);
  a = exact(a, is_signed);
  b = exact(b, is_signed);
  if (predicate == eq) return Equal(a, b);
  if (predicate == ne) return Not(Equal(a, b));
  if (predicate == slt || predicate == ult) return Less(a, b);
  if (predicate == sgt || predicate == ugt) return Less(b, a);
  if (predicate == sle || predicate == ule) return LessEqual(a, b);
  return LessEqual(b, a);
}

Term OnIntegers(mlir::Operation* op, Term a, Term b, Reader exact) {
  auto quotient = [&] { return Quotient(exact(a, false), exact(b, false)); };
  auto extreme = [&](auto which, bool is_signed) {
    return which(exact(a, is_signed), exact(b, is_signed));
  };
  return llvm::TypeSwitch<mlir::Operation*, Term>(op)
      .Case([&](arith::AddIOp) { return a + b; })
      .Case([&](arith::SubIOp) { return a - b; })
      .Case([&](arith::MulIOp) { return a * b; })
      .Case([&](arith::DivUIOp) { return quotient(); })
      .Case([&](arith::RemUIOp remainder) {
        return a - b * Reduced(quotient(), remainder.getType());
      })
      .Case([&](arith::MinSIOp) { return extreme(Least, true); })
      .Case([&](arith::MaxSIOp) { return extreme(Greatest, true); })
      .Case([&](arith::MinUIOp) { return extreme(Least, false); })
      .Case([&](arith::MaxUIOp) { return extreme(Greatest, false); })
      .Default([](auto) { return Term(); });
}

Term Convert(mlir::Operation* op, Term x, Reader exact) {
  if (llvm::isa<arith::TruncIOp>(op)) return x;
  if (!llvm::isa<arith::ExtSIOp, arith::ExtUIOp>(op)) return {};
  return exact(x, llvm::isa<arith::ExtSIOp>(op));
}

}  // namespace

Term Exact32(Term integer, bool is_signed) {
  return is_signed ? Wrap(integer, Sort::Bits(32))
                   : Mod(integer, integer.graph().Int(kModulus));
}

Term Select(Term condition, Term a, Term b, mlir::Type type) {
  if (a.sort() == Sort::Bool()) return Ite(condition, a, b);
  Graph& graph = a.graph();
  return Reduced(b + Ite(condition, graph.Int(1), graph.Int(0)) * (a - b),
                 type);
}

Term Reduced(Term integer, mlir::Type type) {
  if (!mlir::getElementTypeOrSelf(type).isInteger(32)) return integer;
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

Term Interpret(mlir::Operation* op, TermSpan x, Reader exact) {
  const mlir::Type type = op->getResult(0).getType();
  if (llvm::isa<arith::SelectOp>(op)) return Select(x[0], x[1], x[2], type);
  if (mlir::getElementTypeOrSelf(type).isInteger(1)) {
    if (llvm::isa<arith::AndIOp>(op)) return And(x[0], x[1]);
    if (llvm::isa<arith::OrIOp>(op)) return Or(x[0], x[1]);
  }
  if (!IsOffset(op->getOperand(0))) return {};
  if (auto compare = llvm::dyn_cast<arith::CmpIOp>(op)) {
    return Compare(compare.getPredicate(), x[0], x[1], exact);
  }
  if (!IsOffset(op->getResult(0))) return {};
  const Term result = x.size() == 1 ? Convert(op, x[0], exact)
                                    : OnIntegers(op, x[0], x[1], exact);
  return result ? Reduced(result, type) : result;
}

}  // namespace tileproof::tpk
