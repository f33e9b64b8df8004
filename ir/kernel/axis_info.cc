#include "ir/kernel/axis_info.h"

#include <algorithm>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

namespace tileproof::tpk {
namespace {

namespace arith = ::mlir::arith;
using Facts = Axis<int64_t>;
using Rule = llvm::function_ref<Facts(const Facts&, const Facts&)>;

Coordinates ShapeOf(mlir::Value value) {
  auto tile = llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
  if (!tile || !tile.hasStaticShape() || tile.getRank() == 0) return {1};
  return Coordinates(tile.getShape());
}

bool IsOffset(mlir::Value value) {
  const mlir::Type element = mlir::getElementTypeOrSelf(value);
  return element.isInteger(32) || element.isInteger(64);
}

AxisInfo Combine(Rule rule, const AxisInfo& a, const AxisInfo& b) {
  AxisInfo result;
  for (auto [left, right] : llvm::zip_equal(a, b)) {
    result.push_back(rule(left, right));
  }
  return result;
}

// Facts for `value` from `rule(dim, size)`.
AxisInfo PerDimension(mlir::Value value,
                      llvm::function_ref<Facts(int, int64_t)> rule) {
  AxisInfo result;
  for (int64_t size : ShapeOf(value)) {
    result.push_back(rule(static_cast<int>(result.size()), size));
  }
  return result;
}

AxisInfo Repeated(int64_t factor, mlir::Value value) {
  return PerDimension(
      value, [&](int, int64_t size) { return rules::Repeat(factor, size); });
}

AxisInfo Shared(AxisInfo info) {
  for (Facts& facts : info) {
    for (const Facts& other : info) facts = rules::Share(facts, other);
  }
  return info;
}

Facts Compare(arith::CmpIPredicate predicate, const Facts& a, const Facts& b) {
  using enum arith::CmpIPredicate;
  if (llvm::is_contained({slt, ult, sge, uge}, predicate)) {
    return rules::LessOrQuotient(a, b);
  }
  if (llvm::is_contained({sgt, ugt, sle, ule}, predicate)) {
    return rules::LessOrQuotient(b, a);
  }
  return rules::Elementwise(a, b);
}

// For an op on two offsets.
Facts Arithmetic(mlir::Operation* op, const Facts& a, const Facts& b) {
  return llvm::TypeSwitch<mlir::Operation*, Facts>(op)
      .Case([&](arith::AddIOp) { return rules::Add(a, b); })
      .Case([&](arith::SubIOp) { return rules::Subtract(a, b); })
      .Case([&](arith::MulIOp multiply) {
        if (matchPattern(multiply.getRhs(), mlir::m_One())) return a;
        if (matchPattern(multiply.getLhs(), mlir::m_One())) return b;
        return rules::Multiply(a, b);
      })
      .Case([&](arith::DivUIOp) { return rules::LessOrQuotient(a, b); })
      .Case<arith::RemUIOp, arith::XOrIOp>(
          [&](auto) { return rules::RemainderOrXor(a, b); })
      .Case<arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp>(
          [&](auto) { return rules::MinOrMax(a, b); })
      .Case([&](arith::CmpIOp compare) {
        return Compare(compare.getPredicate(), a, b);
      })
      .Default([&](auto) { return rules::Elementwise(a, b); });
}

}  // namespace

AxisAnalysis::AxisAnalysis(mlir::func::FuncOp kernel) {
  if (kernel.isExternal()) return;
  for (mlir::Value argument : kernel.getArguments()) {
    if (!argument.getType().isInteger() || !IsOffset(argument)) continue;
    known_[argument] = Repeated(AssumedMultiple(argument), argument);
  }
  Visit(kernel.front());
}

AxisInfo AxisAnalysis::Of(mlir::Value value) const {
  auto found = known_.find(value);
  return found != known_.end() ? found->second
                               : AxisInfo(ShapeOf(value).size());
}

FactsAttr AxisAnalysis::Of(AccessOpInterface access) const {
  const mlir::Value offsets = access.getOffsets();
  const int64_t base =
      access.getBase() ? Of(access.getBase())[0].divisibility : 0;
  const AxisInfo addresses = Shared(
      Combine(rules::Add<int64_t>, Repeated(base, offsets), Of(offsets)));
  const AxisInfo mask =
      access.getMask() ? Of(access.getMask()) : Repeated(1, offsets);
  auto list = [](const AxisInfo& info, int64_t Facts::* fact) {
    return llvm::map_to_vector(info, [&](Facts facts) { return facts.*fact; });
  };
  return FactsAttr::get(
      access.getContext(), list(addresses, &Facts::contiguity),
      list(addresses, &Facts::divisibility), list(addresses, &Facts::constancy),
      list(mask, &Facts::constancy));
}

void AxisAnalysis::Visit(mlir::Block& block) {
  for (mlir::Operation& op : block) {
    if (auto loop = llvm::dyn_cast<mlir::scf::ForOp>(op)) {
      Visit(loop);
    } else if (auto branch = llvm::dyn_cast<mlir::scf::IfOp>(op)) {
      Visit(branch);
    } else if (op.getNumResults() == 1) {
      AxisInfo info = Shared(Transfer(&op));
      known_[op.getResult(0)] = std::move(info);
    }
  }
}

void AxisAnalysis::Visit(mlir::scf::IfOp branch) {
  Visit(*branch.thenBlock());
  if (branch.elseBlock()) Visit(*branch.elseBlock());
  for (auto [i, result] : llvm::enumerate(branch.getResults())) {
    AxisInfo either =
        Combine(rules::Either<int64_t>, Of(branch.thenYield().getOperand(i)),
                Of(branch.elseYield().getOperand(i)));
    known_[result] = std::move(either);
  }
}

// Starts from the initial values' facts, and weakens them until an iteration
// keeps them.
void AxisAnalysis::Visit(mlir::scf::ForOp loop) {
  AxisInfo counter = Combine(rules::Add<int64_t>, Of(loop.getLowerBound()),
                             Of(loop.getStep()));
  known_[loop.getInductionVar()] = std::move(counter);
  auto facts_of = [&](mlir::Value value) { return Of(value); };
  auto carried = llvm::map_to_vector(loop.getInitArgs(), facts_of);
  for (bool weakened = true; weakened;) {
    for (auto [i, info] : llvm::enumerate(carried)) {
      known_[loop.getRegionIterArg(i)] = info;
      known_[loop.getResult(i)] = info;
    }
    Visit(*loop.getBody());
    weakened = false;
    for (auto [info, next] : llvm::zip(carried, loop.getYieldedValues())) {
      const AxisInfo either = Combine(rules::Either<int64_t>, info, Of(next));
      weakened |= either != info;
      info = either;
    }
  }
}

AxisInfo AxisAnalysis::Transfer(mlir::Operation* op) const {
  const mlir::Value result = op->getResult(0);
  if (llvm::APInt value; matchPattern(result, mlir::m_ConstantInt(&value))) {
    return Repeated(IsOffset(result) ? value.getSExtValue() : 1, result);
  }
  return llvm::TypeSwitch<mlir::Operation*, AxisInfo>(op)
      .Case([&](RangeOp range) {
        const int64_t count = range.getType().getNumElements();
        return PerDimension(result, [&](int, int64_t size) {
          return size == count ? rules::Range(size) : Facts();
        });
      })
      .Case([&](SplatOp splat) {
        return Repeated(Of(splat.getScalar())[0].divisibility, result);
      })
      .Case([&](BroadcastOp broadcast) {
        const AxisInfo source = Of(broadcast.getSource());
        return PerDimension(result, [&](int dim, int64_t size) {
          return broadcast.getSource().getType().getDimSize(dim) == size
                     ? source[dim]
                     : rules::Repeat(source[dim].divisibility, size);
        });
      })
      .Case([&](SliceOp slice) {
        const AxisInfo source = Of(slice.getSource());
        return PerDimension(result, [&](int dim, int64_t size) {
          return rules::Slice(source[dim], slice.getOffsets()[dim], size);
        });
      })
      .Case([&](arith::SelectOp select) {
        const mlir::Value condition = select.getCondition();
        const AxisInfo groups = condition.getType().isInteger()
                                    ? Repeated(1, result)
                                    : Of(condition);
        const AxisInfo a = Of(select.getTrueValue());
        const AxisInfo b = Of(select.getFalseValue());
        return PerDimension(result, [&](int dim, int64_t) {
          return rules::Select(groups[dim].constancy, a[dim], b[dim]);
        });
      })
      .Default([&](auto) { return TransferElementwise(op); });
}

AxisInfo AxisAnalysis::TransferElementwise(mlir::Operation* op) const {
  if (!llvm::isa_and_present<arith::ArithDialect>(op->getDialect()) ||
      !op->hasTrait<mlir::OpTrait::Elementwise>() ||
      op->getNumOperands() == 0) {
    return AxisInfo(ShapeOf(op->getResult(0)).size());
  }
  const bool on_offsets = IsOffset(op->getOperand(0));
  if (on_offsets && llvm::isa<arith::TruncIOp>(op) &&
      IsOffset(op->getResult(0))) {
    return Of(op->getOperand(0));
  }
  if (on_offsets && llvm::isa<arith::ExtSIOp, arith::ExtUIOp>(op) &&
      IsOffset(op->getResult(0))) {
    return llvm::map_to_vector<2>(Of(op->getOperand(0)),
                                  rules::Extend<int64_t>);
  }
  const bool is_arithmetic = op->getNumOperands() == 2 && on_offsets;
  return Combine(
      [&](const Facts& a, const Facts& b) {
        return is_arithmetic ? Arithmetic(op, a, b) : rules::Elementwise(a, b);
      },
      Of(op->getOperands().front()), Of(op->getOperands().back()));
}

void DeclareFacts(mlir::func::FuncOp kernel) {
  const AxisAnalysis analysis(kernel);
  kernel.walk([&](AccessOpInterface access) {
    access.setFactsAttr(analysis.Of(access));
  });
}

}  // namespace tileproof::tpk
