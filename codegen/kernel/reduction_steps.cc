#include "codegen/kernel/reduction_steps.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {
namespace {

using Loop = TileProgram::Loop;

bool Moves(const Formula::Atom& atom, llvm::ArrayRef<Loop> loops) {
  return llvm::any_of(
             loops,
             [&](const Loop& loop) { return atom.counter == loop.number; }) ||
         llvm::any_of(atom.operands, [&](const Formula& operand) {
           return PartThatMoves(operand, loops) != 0;
         });
}

// What is left of the loop's range, up to one step.
Formula StepOf(const Loop& loop) {
  return Min(loop.step, loop.upper - loop.Counter());
}

}  // namespace

Formula PartThatMoves(const Formula& formula, llvm::ArrayRef<Loop> loops) {
  Formula part;
  for (const auto& [product, scale] : formula.terms()) {
    if (llvm::any_of(product, [&](auto& atom) { return Moves(atom, loops); })) {
      part = part + Formula(product, scale);
    }
  }
  return part;
}

Formula ReductionSteps::Chain::Count() const {
  return Formula::Apply(
      LaunchExpr::kCeilDiv,
      {Max(loops.back().upper - loops.back().lower, 0), loops.front().step});
}

ReductionSteps::ReductionSteps(const TileProgram& program, bool flatten)
    : outer_(program.reduction_loops) {
  while (flatten && !outer_.empty() && Take(outer_.back())) outer_.pop_back();
  for (const Chain& chain : chains_) count_ = count_ * chain.Count();
  ragged_ = FindRagged(program);
}

bool ReductionSteps::Take(const Loop& loop) {
  auto depends = [&](const Chain& chain) {
    return PartThatMoves(chain.Count(), loop) != 0;
  };
  if (!chains_.empty()) {
    const Loop& inner = chains_.back().loops.back();
    if (loop.lower == 0 && inner.lower == 0 && inner.upper == StepOf(loop) &&
        Remainder(loop.step, inner.step) == 0 &&
        llvm::none_of(llvm::ArrayRef(chains_).drop_back(), depends)) {
      chains_.back().loops.push_back(loop);
      return true;
    }
  }
  // A step's digits come from dividing by constants, which is cheap.
  if (llvm::any_of(chains_, [](const Chain& chain) {
        return !chain.Count().AsConstant();
      })) {
    return false;
  }
  chains_.push_back({{loop}});
  return true;
}

std::optional<KnownSize> ReductionSteps::FindRagged(
    const TileProgram& program) const {
  std::vector<const Chain*> repeating;
  for (const Chain& chain : chains_) {
    if (chain.Count() != 1) repeating.push_back(&chain);
  }
  if (repeating.size() != 1) return std::nullopt;
  const Loop& loop = repeating[0]->loops.front();
  for (auto [i, dimension] : llvm::enumerate(program.dimensions)) {
    if (dimension.size == StepOf(loop) && dimension.size != loop.step) {
      return KnownSize{static_cast<int>(i), *loop.step.AsConstant()};
    }
  }
  return std::nullopt;
}

void ReductionSteps::Bind(const Formula& step, Parameters& parameters,
                          mlir::ImplicitLocOpBuilder& builder) const {
  // A loop's lower bound may use the counters of those around it.
  std::vector<std::pair<const Loop*, Formula>> iterations;
  Formula rest = step;
  for (const Chain& chain : chains_) {
    const Formula count = Max(chain.Count(), 1);
    Formula within = &chain == &chains_.back() ? rest : Remainder(rest, count);
    rest = Quotient(rest, count);
    for (const Loop& loop : chain.loops) {
      if (&loop == &chain.loops.back()) {
        iterations.emplace_back(&loop, within);
        break;
      }
      const Formula trips = Quotient((&loop + 1)->step, loop.step);
      iterations.emplace_back(&loop, Remainder(within, trips));
      within = Quotient(within, trips);
    }
  }
  for (const auto& [loop, iteration] : llvm::reverse(iterations)) {
    parameters.RequireFit(loop->upper, *loop->step.AsConstant());
    const mlir::Value lower = parameters.Exact(loop->lower);
    parameters.BindCounter(
        loop->number, builder.createOrFold<mlir::arith::AddIOp>(
                          parameters.Wrapped(iteration * loop->step), lower));
  }
}

}  // namespace tileproof
