#include "codegen/kernel/parameters.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using enum LaunchExpr::Op;
using Multiples = std::map<Formula, int64_t>;

// scale * argument * the product of `counted`, all of which have counters.
struct Term {
  int64_t scale;
  Formula argument;
  Formula::Product counted;
};

// It has the sign of the last term. It is 1 if a coefficient is the least
// integer, which cannot be negated.
int64_t CommonFactor(const Formula& formula) {
  int64_t factor = 0;
  for (const auto& term : formula.terms()) {
    if (term.second == std::numeric_limits<int64_t>::min()) return 1;
    factor = std::gcd(factor, term.second);
  }
  return formula.terms().rbegin()->second < 0 ? -factor : factor;
}

std::vector<Term> TermsOf(const Formula& formula) {
  std::map<Formula::Product, Formula> coefficients;
  for (const auto& [product, scale] : formula.terms()) {
    Formula::Product counted, known;
    for (const Formula::Atom& atom : product) {
      (atom.HasCounter() ? counted : known).push_back(atom);
    }
    coefficients[counted] = coefficients[counted] + Formula(known, scale);
  }
  std::vector<Term> terms;
  for (const auto& [counted, coefficient] : coefficients) {
    const int64_t scale = CommonFactor(coefficient);
    Formula argument;
    for (const auto& [known, part] : coefficient.terms()) {
      argument = argument + Formula(known, part / scale);
    }
    terms.push_back({scale, argument, counted});
  }
  return terms;
}

// A bound on the absolute value that has no counter.
Formula Magnitude(const Formula& formula);

Formula Magnitude(const Formula::Atom& atom) {
  const auto [lower, upper] = Formula({atom}, 1).bounds();
  if (lower >= 0 && upper < Formula::kUnbounded) return upper;
  const Formula& a = atom.operands[0];
  const Formula& b = atom.operands[1];
  if (atom.counter) return Max(Magnitude(a), Magnitude(b) - 1);
  if (atom.op == kFloorDiv || atom.op == kCeilDiv) return Magnitude(a);
  if (atom.op == kMod || (atom.op == kMin && a.bounds().lower >= 0)) {
    return Magnitude(b);
  }
  return Max(Magnitude(a), Magnitude(b));
}

Formula Magnitude(const Formula& formula) {
  Formula sum;
  for (const auto& [scale, argument, counted] : TermsOf(formula)) {
    Formula term = Max(argument, 0 - argument) * std::abs(scale);
    for (const Formula::Atom& atom : counted) term = term * Magnitude(atom);
    sum = sum + term;
  }
  return sum;
}

// Adds what the arguments must be multiples of. False if that cannot suffice.
bool FindMultiples(const Formula& formula, int64_t factor, Multiples& needs);

bool FindMultiples(const Formula::Atom& atom, int64_t factor,
                   Multiples& needs) {
  if (!atom.counter && atom.op != kMin && atom.op != kMax) return false;
  return FindMultiples(atom.operands.front(), factor, needs) &&
         FindMultiples(atom.operands.back(), factor, needs);
}

bool FindMultiples(const Formula& formula, int64_t factor, Multiples& needs) {
  return llvm::all_of(TermsOf(formula), [&](const Term& term) {
    const int64_t rest = factor / std::gcd(factor, term.scale);
    if (rest == 1) return true;
    if (term.argument == 1) {
      return !term.counted.empty() &&
             FindMultiples(term.counted[0], rest, needs);
    }
    needs[term.argument] = std::max(needs[term.argument], rest);
    return true;
  });
}

// Of the buffer's first element.
Formula AddressOf(int buffer, mlir::Type element) {
  return Formula::Apply(kAddress, {buffer}) +
         Formula::Apply(kOffset, {buffer}) * tpk::ElementBytes(element);
}

}  // namespace

mlir::Value Parameters::AsIndex(mlir::Value natural) {
  if (!is_wide()) return natural;
  auto tile = llvm::dyn_cast<mlir::RankedTensorType>(natural.getType());
  return b_.create<arith::ExtSIOp>(
      tile ? mlir::Type(tile.clone(index_type_)) : mlir::Type(index_type_),
      natural);
}

mlir::Value Parameters::Buffer(int buffer, mlir::Type element) {
  return Argument(AddressOf(buffer, element),
                  mlir::MemRefType::get({mlir::ShapedType::kDynamic}, element));
}

mlir::Value Parameters::Argument(const Formula& formula, mlir::Type type) {
  for (auto [known, argument] :
       llvm::zip_equal(arguments_, kernel_.getArguments())) {
    if (known == formula && argument.getType() == type) return argument;
  }
  arguments_.push_back(formula);
  return kernel_.front().addArgument(type, kernel_.getLoc());
}

mlir::Value Parameters::Constant(int64_t value) {
  mlir::Value& constant = constants_[value];
  if (constant) return constant;
  return constant = mlir::OpBuilder::atBlockBegin(&kernel_.front())
                        .create<arith::ConstantIntOp>(
                            b_.getLoc(),
                            is_wide() ? value : static_cast<int32_t>(value),
                            index_type_.getWidth());
}

mlir::Value Parameters::Wrapped(const Formula& formula) {
  mlir::Value sum = Constant(0);
  for (const auto& [scale, argument, counted] : TermsOf(formula)) {
    mlir::Value term = Constant(scale);
    if (argument != 1) {
      term =
          b_.createOrFold<arith::MulIOp>(Argument(argument, index_type_), term);
    }
    for (const Formula::Atom& atom : counted) {
      term = b_.createOrFold<arith::MulIOp>(Emit(atom), term);
    }
    sum = b_.createOrFold<arith::AddIOp>(term, sum);
  }
  return sum;
}

mlir::Value Parameters::Exact(const Formula& formula, int64_t margin) {
  RequireFit(formula, margin);
  return Wrapped(formula);
}

mlir::Value Parameters::Bits(const Formula& formula, mlir::Type type) {
  const mlir::Type integer = b_.getIntegerType(type.getIntOrFloatBitWidth());
  mlir::Value bits;
  if (const std::optional<int64_t> known = formula.AsConstant()) {
    bits = b_.create<arith::ConstantOp>(b_.getIntegerAttr(
        integer,
        llvm::APInt(64, *known, true).trunc(type.getIntOrFloatBitWidth())));
  } else if (integer.getIntOrFloatBitWidth() <= index_type_.getWidth()) {
    bits = Wrapped(formula);
    if (bits.getType() != integer) {
      bits = b_.create<arith::TruncIOp>(integer, bits);
    }
  } else if (formula.HasCounter()) {
    bits = b_.create<arith::ExtSIOp>(integer, Exact(formula));
  } else {
    bits = Argument(formula, integer);
  }
  return type == integer ? bits : b_.createOrFold<arith::BitcastOp>(type, bits);
}

void Parameters::RequireFit(const Formula& formula, int64_t margin) {
  if (is_wide()) return;
  conditions_.Require(
      AtMost(Magnitude(formula), std::numeric_limits<int32_t>::max() - margin),
      "sizes that fit 32 bits");
}

mlir::Value Parameters::Emit(const Formula::Atom& atom) {
  if (atom.counter) return counters_.at(*atom.counter);
  const Formula& a = atom.operands[0];
  const Formula& b = atom.operands[1];
  // Operands are emitted in a fixed order, which fixes that of the arguments.
  const mlir::Value left = Exact(atom.op == kCeilDiv ? a + b - 1 : a);
  if (atom.op == kMin) return b_.create<arith::MinSIOp>(left, Exact(b));
  if (atom.op == kMax) return b_.create<arith::MaxSIOp>(left, Exact(b));
  // That no operand is negative is left to the proof, which knows the call's
  // conditions.
  failed_ |= atom.op < kFloorDiv || atom.op > kMod;
  // The division may be moved to where the source does not reach it.
  const mlir::Value divisor = Exact(Max(b, 1));
  if (atom.op == kMod) return b_.create<arith::RemUIOp>(left, divisor);
  return b_.create<arith::DivUIOp>(left, divisor);
}

bool Parameters::AssumeMultiples(llvm::ArrayRef<Formula> formulas,
                                 int64_t factor) {
  Multiples needs = multiples_;
  for (const Formula& formula : formulas) {
    if (!FindMultiples(formula, factor, needs)) return false;
  }
  multiples_ = needs;
  return true;
}

void Parameters::AssumeAligned(int buffer, mlir::Type element,
                               int64_t elements) {
  int64_t& bytes = multiples_[AddressOf(buffer, element)];
  bytes = std::max(bytes, elements * tpk::ElementBytes(element));
}

std::vector<Package::KernelArgument> Parameters::Finish() {
  kernel_.setType(b_.getFunctionType(kernel_.front().getArgumentTypes(), {}));
  std::vector<Package::KernelArgument> passed;
  for (auto [number, formula] : llvm::enumerate(arguments_)) {
    if (multiples_.contains(formula)) {
      const int64_t factor = multiples_[formula];
      kernel_.setArgAttr(number, tpk::TpkDialect::kMultipleOf,
                         b_.getI64IntegerAttr(factor));
      conditions_.Require(Equal(Formula::Apply(kMod, {formula, factor}), 0),
                          "alignment for wide accesses");
    }
    const mlir::Type type = kernel_.getArgument(number).getType();
    if (type.isInteger(64)) {
      passed.push_back({Package::KernelArgument::kI64, formula.ToLaunchExpr()});
    } else if (type.isInteger()) {
      const Formula low_bits =
          Formula::Apply(kMod, {formula, int64_t{1} << 32});
      passed.push_back(
          {Package::KernelArgument::kI32, low_bits.ToLaunchExpr()});
    } else {
      passed.push_back(
          {Package::KernelArgument::kPointer, formula.ToLaunchExpr()});
    }
  }
  return passed;
}

}  // namespace tileproof
