#include "verify/terms/float_classes.h"

#include <array>

#include "absl/algorithm/container.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/functions.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

using llvm::APFloat;
using llvm::FPClassTest;

constexpr int kMostVisits = 32;

FPClassTest ClassOf(const APFloat& value) {
  for (FPClassTest group :
       {llvm::fcNan, llvm::fcPosNormal | llvm::fcPosSubnormal,
        llvm::fcNegNormal | llvm::fcNegSubnormal}) {
    if (value.classify() & group) return group;
  }
  return value.classify();
}

// An exact op of one or two operands reaches, on these, each class that it
// reaches at all: the ends overflow and underflow, and equal ones cancel.
Terms Representatives(Graph& graph, Sort sort, FPClassTest classes) {
  const llvm::fltSemantics& format = FormatOf(sort);
  Terms values;
  for (const APFloat& magnitude :
       {APFloat::getZero(format), APFloat::getSmallest(format),
        APFloat::getOne(format), APFloat::getLargest(format),
        APFloat::getInf(format), APFloat::getNaN(format)}) {
    for (const APFloat& value : {magnitude, -magnitude}) {
      if (ClassOf(value) & classes)
        values.push_back(FloatConstant(graph, value));
    }
  }
  return values;
}

bool HasAllClasses(Term value) {
  return value.sort().IsFloat() &&
         APFloat::semanticsHasInf(FormatOf(value.sort()));
}

class Classifier {
 public:
  FPClassTest Of(Term value) {
    if (--visits_left_ < 0 || !HasAllClasses(value)) return llvm::fcAllFlags;
    if (value.Is(Kind::kConstant)) return ClassOf(FloatValue(value));
    if (IsExpandable(value)) return Of(Expand(value));
    if (IsSealed(value)) return Of(value[0]);
    if (value.Is(Kind::kIte) || IsOp(value, ScalarOp::kSelect)) {
      const FPClassTest then = Of(value[1]);
      return then | Of(value[2]);
    }
    if (value.Is(Kind::kFold)) return OfFold(FoldView(Freshen(value)));
    if (value.Is(Kind::kOp)) return OfOp(value);
    const auto assumed = accumulators_.find(value);
    return assumed == accumulators_.end() ? llvm::fcAllFlags : assumed->second;
  }

 private:
  FPClassTest OfFold(const FoldView& fold) {
    FPClassTest classes = Of(fold.initial);
    for (;;) {
      accumulators_[fold.accumulator] = classes;
      const FPClassTest more = classes | Of(fold.step);
      if (more == classes) return classes;
      classes = more;
    }
  }

  FPClassTest OfOp(Term value) {
    const ScalarOperation operation = OperationOf(value);
    if (IsOp(value, ScalarOp::kUnsignedToF)) return llvm::fcPositive;
    if (IsOp(value, ScalarOp::kSignedToF))
      return ~(llvm::fcNan | llvm::fcNegZero);
    const auto is_suitable = [&](Term operand) {
      return HasAllClasses(operand) && (operand.sort() == value.sort() ||
                                        IsOp(value, ScalarOp::kResizeF));
    };
    if ((operation.flags & kMayIgnoreZeroSign) != 0 ||
        value.operands().size() > 2 ||
        !absl::c_all_of(value.operands(), is_suitable)) {
      return llvm::fcAllFlags;
    }
    const Term first = value[0], last = value.operands().back();
    const FPClassTest of_last = Of(last);
    const FPClassTest of_first = first == last ? of_last : Of(first);
    // The usual case, and the one with the most pairs to try.
    if (first != last && (of_first & of_last) == llvm::fcAllFlags)
      return llvm::fcAllFlags;
    const Terms lasts = Representatives(value.graph(), last.sort(), of_last);
    FPClassTest classes = llvm::fcNone;
    for (Term a : Representatives(value.graph(), first.sort(), of_first)) {
      for (Term b : last == first ? Terms{a} : lasts) {
        const std::array operands = {a, b};
        classes |=
            OfResult(value, TermSpan(operands).first(value.operands().size()));
      }
    }
    return classes;
  }

  // Of the same op on these constants.
  static FPClassTest OfResult(Term op, TermSpan constants) {
    const ScalarOperation operation = {.op = OperationOf(op).op,
                                       .detail = OperationOf(op).detail};
    const Term result = IsOp(op, ScalarOp::kOpaque)
                            ? FoldFunction(operation, op.sort(), constants)
                            : FoldConstants(operation, op.sort(), constants);
    if (result) return ClassOf(FloatValue(result));
    // Only which of two zeros they give is open.
    return IsOp(op, ScalarOp::kMaxNumF) || IsOp(op, ScalarOp::kMinNumF)
               ? llvm::fcZero
               : llvm::fcAllFlags;
  }

  int visits_left_ = kMostVisits;
  TermMap<FPClassTest> accumulators_;
};

}  // namespace

FPClassTest ClassesOf(Term value) { return Classifier().Of(value); }

}  // namespace tileproof::prover
