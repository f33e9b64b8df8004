#include "verify/launch/host.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "llvm/ADT/APFloat.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/window.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {
namespace {

using enum LaunchExpr::Op;

constexpr int64_t kAllocationAlignment = 256;

Sort SortOf(ElementType type) {
  using llvm::APFloat;
  switch (type) {
    case ElementType::kI1:
      return Sort::Bits(1);
    case ElementType::kIndex:
      return Sort::Index();
    case ElementType::kF16:
      return prover::FloatSort(APFloat::IEEEhalf());
    case ElementType::kBF16:
      return prover::FloatSort(APFloat::BFloat());
    case ElementType::kF32:
      return prover::FloatSort(APFloat::IEEEsingle());
    case ElementType::kF64:
      return prover::FloatSort(APFloat::IEEEdouble());
    default:
      return Sort::Bits(8 * ByteWidth(type));
  }
}

Term Floor(Term a, Term b) {
  if (b.AsConstant() < 0) return FloorDiv(-a, -b);
  return FloorDiv(a, b);
}

Term Truncated(Term a, Term b) {
  return Ite(
      Or(And(NonNegative(a), Positive(b)), And(NonNegative(-a), Positive(-b))),
      Floor(a, b), -Floor(-a, b));
}

}  // namespace

Host::Host(Inquiry& inquiry, const Package::Function& plan,
           mlir::Operation* site)
    : inquiry_(inquiry),
      graph_(inquiry.graph()),
      site_(site),
      facts_(&inquiry.no_facts()) {
  for (const auto& argument : plan.arguments) AddArgument(argument);
  for (Term condition : Tests(plan.conditions)) {
    if (condition.Is(prover::Kind::kOr)) {
      inquiry.SetAside(condition);
    } else {
      facts_ = &facts_->With(condition);
    }
  }
  for (const auto& allocation : plan.allocations) AddAllocation(allocation);
}

Term Host::NewArray(Sort sort) { return Input(graph_, sort, arrays_++); }

Term Host::Extent(int64_t extent) {
  const Term term =
      extent == Package::kDynamic ? graph_.Variable() : graph_.Int(extent);
  facts_ = &facts_->With(NonNegative(term));
  return term;
}

void Host::AddScalar(Sort sort) {
  Scalar& scalar = scalars_.back();
  scalar.value = Read(NewArray(sort), {});
  if (sort == Sort::Index()) {
    scalar.bits = graph_.Variable();
    scalar.value = FromInt(sort, scalar.bits);
  } else if (sort.IsFloat()) {
    scalar.bits = graph_.Variable();
    floats_[scalar.bits] = scalar.value;
  } else {
    scalar.bits = AsInt(scalar.value);
  }
}

void Host::AddArgument(const Package::Argument& argument) {
  Memory& memory = buffers_.emplace_back();
  memory.sort = SortOf(argument.type);
  scalars_.emplace_back();
  if (argument.kind == Package::Argument::kScalar)
    return AddScalar(memory.sort);
  memory.element_bytes = ByteWidth(argument.type);
  memory.writable =
      argument.written && argument.kind == Package::Argument::kMemref;
  memory.address = graph_.Variable();
  for (int64_t size : argument.sizes) memory.shape.push_back(Extent(size));
  if (argument.layout) {
    memory.offset = Extent(argument.layout->offset);
    for (int64_t stride : argument.layout->strides) {
      memory.strides.push_back(Extent(stride));
      memory.steps.push_back(stride == Package::kDynamic ? graph_.Variable()
                                                         : graph_.Int(stride));
    }
  } else {
    memory.offset = graph_.Int(0);
    memory.steps = memory.strides =
        prover::DenseLayout(graph_, memory.shape).strides;
  }
  memory.Hold(NewArray(memory.stored_sort()));
}

void Host::AddAllocation(const Package::Allocation& allocation) {
  Memory memory;
  memory.sort = SortOf(allocation.type);
  memory.element_bytes = ByteWidth(allocation.type);
  memory.writable = !allocation.contents;
  memory.address = graph_.Variable() * kAllocationAlignment;
  memory.offset = graph_.Int(0);
  memory.shape = facts_->Simplify(Values(allocation.sizes));
  memory.steps = memory.strides =
      prover::DenseLayout(graph_, memory.shape).strides;
  memory.contents = prover::Splat(graph_.Poison(memory.sort), memory.shape);
  buffers_.push_back(std::move(memory));
}

Memory* Host::Find(int64_t number) {
  if (number >= 0 && number < std::ssize(buffers_) &&
      buffers_[number].address) {
    return &buffers_[number];
  }
  Malformed();
  return nullptr;
}

Term Host::Malformed() {
  inquiry_.Fail(site_, "its launch plan is malformed", *facts_);
  return graph_.Int(0);
}

Term Host::Fact(const LaunchExpr& formula) {
  const bool of_dimension = formula.op == kSize || formula.op == kStride;
  if (formula.operands.size() != (of_dimension ? 2 : 1) ||
      absl::c_any_of(formula.operands,
                     [](const LaunchExpr& x) { return x.op != kConstant; })) {
    return Malformed();
  }
  const uint64_t number = formula.operands.front().value;
  if (formula.op == kScalar) {
    return number < scalars_.size() && scalars_[number].bits
               ? scalars_[number].bits
               : Malformed();
  }
  const Memory* memory = Find(formula.operands.front().value);
  const uint64_t dimension = formula.operands.back().value;
  if (!memory || (of_dimension && dimension >= memory->shape.size())) {
    return Malformed();
  }
  if (!of_dimension)
    return formula.op == kOffset ? memory->offset : memory->address;
  return (formula.op == kSize ? memory->shape : memory->strides)[dimension];
}

Term Host::Holds(const LaunchExpr& formula) {
  const std::vector<LaunchExpr>& x = formula.operands;
  if (formula.op < kEq || formula.op > kOr || x.size() != 2) {
    return Not(IsZero(Value(formula)));
  }
  const bool is_logic = formula.op == kAnd || formula.op == kOr;
  const Term a = is_logic ? Holds(x[0]) : Value(x[0]);
  const Term b = is_logic ? Holds(x[1]) : Value(x[1]);
  if (is_logic) return formula.op == kAnd ? And(a, b) : Or(a, b);
  if (formula.op == kLt) return Less(a, b);
  if (formula.op == kLe) return LessEqual(a, b);
  return formula.op == kEq ? Equal(a, b) : Not(Equal(a, b));
}

// A quotient by what is not positive is unspecified, so it may be the
// launcher's. Division by zero refuses the call.
Term Host::Value(const LaunchExpr& formula) {
  if (formula.op == kConstant) return graph_.Int(formula.value);
  if (formula.IsFact()) return Fact(formula);
  const std::vector<LaunchExpr>& x = formula.operands;
  if (x.size() != (formula.op == kSelect ? 3 : 2)) return Malformed();
  if (formula.op == kSelect) {
    const Term condition = Holds(x[0]);
    const Term then = Value(x[1]);
    return Ite(condition, then, Value(x[2]));
  }
  if (formula.op >= kEq) {
    return Ite(Holds(formula), graph_.Int(1), graph_.Int(0));
  }
  const Term a = Value(x[0]);
  const Term b = Value(x[1]);
  switch (formula.op) {
    case kAdd:
      return a + b;
    case kSub:
      return a - b;
    case kMul:
      return a * b;
    case kFloorDiv:
      return Floor(a, b);
    case kCeilDiv:
      return Ite(Positive(b), CeilDiv(a, b), -Floor(-a, b));
    case kMod:
      return a - b * Floor(a, b);
    case kTruncDiv:
      return Truncated(a, b);
    case kRem:
      return a - b * Truncated(a, b);
    case kMin:
      return Min(a, b);
    case kMax:
      return Max(a, b);
    default:
      return Malformed();
  }
}

Terms Host::Values(std::span<const LaunchExpr> formulas) {
  Terms values;
  for (const LaunchExpr& formula : formulas) values.push_back(Value(formula));
  return values;
}

Terms Host::Tests(std::span<const Package::Condition> conditions) {
  Terms tests;
  for (const auto& condition : conditions)
    tests.push_back(Holds(condition.test));
  return tests;
}

}  // namespace tileproof::launch
