#include "verify/launch/kernel_run.h"

#include <optional>
#include <utility>

#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "verify/launch/index_ops.h"
#include "verify/loops/coupled.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/types.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {
namespace {

namespace arith = ::mlir::arith;
namespace scf = ::mlir::scf;
using ::mlir::Operation;
using ::mlir::Value;
using prover::Kind;
using prover::ScalarOp;
using prover::SortOf;
using tpk::ShapeOfTile;

bool IsKernelType(mlir::Type type) {
  if (auto tile = llvm::dyn_cast<mlir::RankedTensorType>(type)) {
    if (!tile.hasStaticShape() || tile.getRank() > tpk::kMaxTileRank ||
        llvm::is_contained(tile.getShape(), 0)) {
      return false;
    }
    type = tile.getElementType();
  }
  return type.isIntOrFloat() && prover::CheckSupported(type).ok() &&
         (type.getIntOrFloatBitWidth() <= 32 ||
          type.getIntOrFloatBitWidth() == 64);
}

bool HasMeaning(Operation* op) {
  if (llvm::isa<tpk::SharedBufferOp>(op)) return true;
  if (!llvm::all_of(op->getResultTypes(), IsKernelType)) return false;
  return llvm::TypeSwitch<Operation*, bool>(op)
      .Case([](arith::ConstantOp constant) {
        return ShapeOfTile(constant).empty() ||
               llvm::isa<mlir::SplatElementsAttr>(constant.getValue());
      })
      .Case([](tpk::ReduceOp reduce) {
        return prover::CombinerOf(reduce.getKind()) != ScalarOp::kOpaque;
      })
      .Case<tpk::BufferLoadOp, tpk::BufferStoreOp>([](auto access) {
        return llvm::isa<mlir::BlockArgument>(access.getBuffer());
      })
      .Case<tpk::SharedLoadOp, tpk::SharedStoreOp>([](auto access) {
        return llvm::isa_and_present<tpk::SharedBufferOp>(
            access.getBuffer().getDefiningOp());
      })
      .Case<tpk::WorkgroupIdOp, tpk::RangeOp, tpk::SplatOp, tpk::BroadcastOp,
            tpk::SliceOp, tpk::JoinOp, tpk::MmaOp, tpk::BarrierOp, scf::ForOp,
            scf::IfOp, scf::YieldOp, arith::SelectOp, mlir::func::ReturnOp>(
          [](auto) { return true; })
      .Default([](Operation* other) {
        return prover::OpTable::Get().FindScalar(other) != nullptr;
      });
}

}  // namespace

KernelRun::KernelRun(Inquiry& inquiry, KernelCall call)
    : inquiry_(inquiry),
      graph_(inquiry.graph()),
      call_(std::move(call)),
      scalar_semantics_(prover::Role::kTarget, inquiry.solver(),
                        inquiry.no_facts(), {}),
      shared_memory_(*this),
      place_(FreshIndex(graph_, tpk::kMaxTileRank)) {}

bool KernelRun::Understands(Operation* kernel) {
  const auto check = [&](Operation* op) {
    return op == kernel || HasMeaning(op) ||
                   inquiry_.Fail(op, "it has no semantics in a kernel",
                                 call_.grid.facts())
               ? mlir::WalkResult::advance()
               : mlir::WalkResult::interrupt();
  };
  return !kernel->walk<mlir::WalkOrder::PreOrder>(check).wasInterrupted();
}

Terms KernelRun::PlaceIn(Value tile) {
  Terms place;
  for (auto [size, variable] : llvm::zip_first(ShapeOfTile(tile), place_)) {
    place.push_back(size == 1 ? graph_.Int(0) : variable);
  }
  return place;
}

const Domain& KernelRun::DomainOf(mlir::Block* block) {
  if (auto known = domains_.find(block); known != domains_.end()) {
    return known->second;
  }
  Operation* parent = block->getParentOp();
  if (!llvm::isa<scf::ForOp, scf::IfOp>(parent)) return call_.grid;
  Domain domain = DomainOf(parent->getBlock());
  if (auto branch = llvm::dyn_cast<scf::IfOp>(parent)) {
    const Term condition = Condition(branch.getCondition());
    domain =
        domain.Where(block == branch.thenBlock() ? condition : Not(condition));
  } else {
    const Loop& loop = LoopOf(llvm::cast<scf::ForOp>(parent));
    domain = domain.Over(loop.counter, loop.count);
  }
  return domains_.emplace(block, domain).first->second;
}

Domain KernelRun::DomainOf(mlir::Block* block, Value tile) {
  return DomainOf(block).OverEach(PlaceIn(tile),
                                  Constants(graph_, ShapeOfTile(tile)));
}

const KernelRun::Loop& KernelRun::LoopOf(scf::ForOp op) {
  if (auto known = loops_.find(op); known != loops_.end()) return known->second;
  Facts& facts = DomainOf(op->getBlock()).facts();
  const Term lower = Integer(op.getLowerBound());
  const Term upper = Integer(op.getUpperBound());
  Term step = Integer(op.getStep());
  if (!(step.AsConstant() > 0)) {
    inquiry_.Fail(op, "its step is no positive constant", facts);
    step = graph_.Int(1);
  }
  Loop loop = {
      graph_.Variable(), facts.Simplify(CeilDiv(upper - lower, step)), {}, {}};
  loop.variable = lower + loop.counter * step;
  const int width = SortOf(op.getStep().getType()).width;
  if (width < 64) {
    inquiry_.RequireWithinLimits(
        facts.With(InRange(loop.counter, loop.count)),
        LessEqual(loop.variable + step, graph_.Int(llvm::maxIntN(width))), op,
        "its counter does not overflow");
  }
  for (mlir::Type type : op.getResultTypes()) {
    loop.states.push_back(graph_.Variable(SortOf(type)));
  }
  return loops_.emplace(op, loop).first->second;
}

KernelRun::Access KernelRun::AccessOf(tpk::AccessOpInterface op) {
  const Pointer pointer = call_.pointers.at(op.getBuffer());
  const Term mask = op.getMask() ? Condition(op.getMask()) : graph_.Bool(true);
  const Domain domain = DomainOf(op->getBlock(), op.getOffsets()).Where(mask);
  const bool is_extended = SortOf(op.getBase().getType()).width <
                           SortOf(op.getOffsets().getType()).width;
  const Term base =
      is_extended ? Integer(op.getBase()) : Congruent(Steering(op.getBase()));
  const Term offset = Congruent(Steering(op.getOffsets()));
  return {pointer.memory, mask,   domain,
          base,           offset, pointer.position + base + offset};
}

Term KernelRun::Steering(Value value) {
  const Term element = Element(value);
  if (IsIndexLike(element)) return element;
  mlir::Block* block = value.getParentBlock();
  inquiry_.Fail(
      value.getDefiningOp() ? value.getDefiningOp() : block->getParentOp(),
      "an address, mask or bound depends on it, but it is not "
      "computed from sizes and counters alone",
      DomainOf(block).facts());
  return graph_.Constant(element.sort(), 0);
}

Term KernelRun::Integer(Value value) {
  return Exact(inquiry_, Steering(value),
               DomainOf(value.getParentBlock(), value));
}

Term KernelRun::Condition(Value value) { return Truth(Steering(value)); }

Term KernelRun::InIteration(scf::ForOp op, Term iteration, Term term) {
  const Loop& loop = LoopOf(op);
  Terms variables = {loop.counter};
  Terms values = {iteration};
  // A state stands for this iteration's value, and says nothing of another's.
  for (auto [state, result] : llvm::zip_equal(loop.states, op.getResults())) {
    if (!term.Mentions(state)) continue;
    variables.push_back(state);
    values.push_back(prover::Splat(graph_.Poison(state.sort()),
                                   Constants(graph_, ShapeOfTile(result))));
  }
  return Substitute(term, variables, values);
}

Term KernelRun::FirstOrLater(Term first, Term in_first, Term later,
                             Facts& facts) {
  Facts& at_first = facts.With(first);
  return at_first.Simplify(in_first) == at_first.Simplify(later)
             ? later
             : Ite(first, in_first, later);
}

// A loop's carried values come first, as only they can close a cycle.
void KernelRun::Enter(mlir::Block* block) {
  Operation* parent = block->getParentOp();
  if (!llvm::isa<scf::ForOp, scf::IfOp>(parent) || entered_.contains(block)) {
    return;
  }
  Enter(parent->getBlock());
  entered_.insert(block);
  for (Value carried : block->getArguments()) Element(carried);
}

Term KernelRun::Element(Value value) {
  Enter(value.getParentBlock());
  // A value that is asked for while it is being made depends on itself.
  const auto [known, is_new] =
      elements_.try_emplace(value, graph_.Poison(SortOf(value.getType())));
  if (!is_new) return known->second;
  const Term element = Translate(value);
  return elements_[value] = element;
}

Term KernelRun::AtPlace(TermSpan place, Term term) const {
  return Substitute(term, TermSpan(place_).first(place.size()), place);
}

Term KernelRun::ElementAt(Value tile, TermSpan place) {
  return AtPlace(place, Element(tile));
}

Term KernelRun::Translate(Value value) {
  if (auto result = llvm::dyn_cast<mlir::OpResult>(value)) return OfOp(result);
  auto argument = llvm::cast<mlir::BlockArgument>(value);
  auto loop = llvm::dyn_cast<scf::ForOp>(argument.getOwner()->getParentOp());
  if (!loop) return call_.scalars.at(value);
  if (value != loop.getInductionVar()) {
    return OfCarried(loop, argument.getArgNumber() - 1);
  }
  return FromInt(SortOf(value.getType()), LoopOf(loop).variable);
}

Term KernelRun::OfOp(mlir::OpResult result) {
  const Sort sort = SortOf(result.getType());
  const int number = result.getResultNumber();
  Terms place = PlaceIn(result);
  return llvm::TypeSwitch<Operation*, Term>(result.getOwner())
      .Case([&](arith::ConstantOp constant) {
        const Term term = *ConstantOf(graph_, constant.getValue());
        return term.Is(Kind::kLambda) ? Read(term, place) : term;
      })
      .Case([&](tpk::WorkgroupIdOp id) {
        return FromInt(sort, call_.workgroup_id[id.getAxis()]);
      })
      .Case([&](tpk::RangeOp) {
        Term sum = graph_.Int(0);
        for (Term coordinate : place) sum = sum + coordinate;
        return FromInt(sort, sum);
      })
      .Case<tpk::SplatOp, tpk::BroadcastOp>(
          [&](Operation* op) { return Element(op->getOperand(0)); })
      .Case([&](tpk::SliceOp slice) {
        for (auto [i, offset] : llvm::zip_equal(place, slice.getOffsets())) {
          i = i + offset;
        }
        return ElementAt(slice.getSource(), place);
      })
      .Case([&](tpk::JoinOp join) { return OfJoin(join); })
      .Case([&](tpk::BufferLoadOp load) { return OfLoad(load); })
      .Case([&](tpk::SharedLoadOp load) { return shared_memory_.Load(load); })
      .Case([&](tpk::MmaOp mma) { return OfProduct(mma); })
      .Case([&](tpk::ReduceOp reduce) { return OfReduction(reduce); })
      .Case([&](scf::ForOp loop) { return OfLoopResult(loop, number); })
      .Case([&](scf::IfOp branch) {
        const Term condition = Condition(branch.getCondition());
        const Term then = Element(branch.thenYield().getOperand(number));
        return Ite(condition, then,
                   Element(branch.elseYield().getOperand(number)));
      })
      .Default([&](Operation* op) { return OfElementwise(op); });
}

Term KernelRun::OfElementwise(Operation* op) {
  Terms operands;
  for (Value operand : op->getOperands()) operands.push_back(Element(operand));
  const Value result = op->getResult(0);
  if (llvm::isa<arith::SelectOp>(op)) {
    return IsIndexLike(operands[0])
               ? Ite(Truth(operands[0]), operands[1], operands[2])
               : Compute({ScalarOp::kSelect}, operands);
  }
  if (llvm::isa<arith::BitcastOp>(op) && operands[0].Is(Kind::kFromInt)) {
    const auto real = call_.floats->find(operands[0][0]);
    if (real != call_.floats->end() &&
        real->second.sort() == SortOf(result.getType())) {
      return real->second;
    }
  }
  if (const Term index = ComputeIndex(inquiry_, op, operands,
                                      DomainOf(op->getBlock(), result))) {
    return index;
  }
  // What it asks of a divisor goes unheard: a kernel may divide by zero.
  return AsInProgram(op, operands,
                     (*prover::OpTable::Get().FindScalar(op))(scalar_semantics_,
                                                              op, operands));
}

Term KernelRun::OfJoin(tpk::JoinOp join) {
  const Terms shape = Constants(graph_, ShapeOfTile(join.getPieces()[0]));
  Term element;
  for (auto [piece, origin] :
       llvm::zip_equal(join.getPieces(), join.getOrigins())) {
    Terms within = PlaceIn(join);
    for (auto [i, start] : llvm::zip_equal(within, origin)) i = i - start;
    const Term part = ElementAt(piece, within);
    element =
        element ? Ite(AllInRange(graph_, within, shape), part, element) : part;
  }
  return element;
}

// That a buffer which the kernel writes still holds this is proved elsewhere.
Term KernelRun::OfLoad(tpk::BufferLoadOp load) {
  const Access access = AccessOf(load);
  const Memory& memory = *access.memory;
  const Term unknown = graph_.Poison(memory.stored_sort());
  Term element = unknown;
  if (memory.cells) {
    element = Read(memory.cells, {access.position});
  } else if (const std::optional<Terms> index = Locate(
                 inquiry_, memory, access.position, access.domain.facts())) {
    element = AsStored(Read(memory.contents, *index));
  }
  return Ite(access.mask, element,
             load.getOther() ? Element(load.getOther()) : unknown);
}

// Each order of a sum is the same under `reassoc`, so any one stands for all.
// The flag tells the matcher not to look for that order in the source.
Term KernelRun::OfProduct(tpk::MmaOp mma) {
  const Sort sort = SortOf(mma.getType());
  const bool is_float = sort.IsFloat();
  inquiry_.Use({.reassoc = is_float, .nsz = is_float, .contract = is_float});
  const Terms place = PlaceIn(mma);
  const Term k = graph_.Variable();
  const auto factor = [&](Value tile, Term row) {
    const Term element = ElementAt(tile, {row, k});
    if (element.sort() == sort) return element;
    return Compute({is_float ? ScalarOp::kResizeF : ScalarOp::kResizeS}, sort,
                   {element});
  };
  const Term left = factor(mma.getLhs(), place[0]);
  const Term product = Compute({is_float ? ScalarOp::kMulF : ScalarOp::kMul},
                               {left, factor(mma.getRhs(), place[1])});
  const Term sum = graph_.Variable(sort);
  return Fold(k, sum, graph_.Int(ShapeOfTile(mma.getLhs())[1]),
              Element(mma.getAccumulator()),
              Compute({is_float ? ScalarOp::kAddF : ScalarOp::kAdd,
                       prover::kMayReassociate},
                      {sum, product}));
}

Term KernelRun::OfReduction(tpk::ReduceOp reduce) {
  const ScalarOp op = prover::CombinerOf(reduce.getKind());
  const Sort sort = SortOf(reduce.getType());
  const int64_t count = ShapeOfTile(reduce.getSource())[reduce.getDimension()];
  if (count == 1) return Element(reduce.getSource());
  inquiry_.Use({.reassoc = !IsAssociative(op)});
  Terms place = PlaceIn(reduce);
  const Term k = place[reduce.getDimension()] = graph_.Variable();
  const Term sum = graph_.Variable(sort);
  const Term neutral = NeutralElement(graph_, op, sort);
  if (!neutral) return graph_.Poison(sort);
  return Fold(k, sum, graph_.Int(count), neutral,
              Compute({op, prover::kMayReassociate},
                      {sum, ElementAt(reduce.getSource(), place)}));
}

// A value that does not depend on its own past is what the last iteration
// yielded. Any other is left as its state, for OfLoopResult to fold.
Term KernelRun::OfCarried(scf::ForOp op, int number) {
  const Loop& loop = LoopOf(op);
  const Value carried = op.getRegionIterArg(number);
  const Value yielded = op.getYieldedValues()[number];
  if (yielded == carried) return Element(op.getInitArgs()[number]);
  const Term state = loop.states[number];
  const Term itself = elements_[carried] = Read(state, PlaceIn(carried));
  Term next = Element(yielded);
  if (next.Is(Kind::kIte)) {
    Facts& inside = DomainOf(op.getBody(), carried).facts();
    next = inside.With(Less(loop.counter + 1, loop.count)).Simplify(next);
  }
  if (next.MentionsAny(loop.states)) return itself;
  return FirstOrLater(IsZero(loop.counter), Element(op.getInitArgs()[number]),
                      InIteration(op, loop.counter - 1, next),
                      DomainOf(op.getBody(), carried).facts());
}

Term KernelRun::OfLoopResult(scf::ForOp op, int number) {
  const Loop& loop = LoopOf(op);
  const Value result = op.getResult(number);
  Enter(op.getBody());
  const Term next = Element(op.getYieldedValues()[number]);
  if (!next.MentionsAny(loop.states)) {
    return FirstOrLater(NonNegative(-loop.count),
                        Element(op.getInitArgs()[number]),
                        InIteration(op, loop.count - 1, next),
                        DomainOf(op->getBlock(), result).facts());
  }
  // Each element of the tiles of this shape is folded with its own past alone.
  const Terms place = PlaceIn(result);
  Terms states, pasts, sums, initial, steps;
  size_t own = 0;
  for (auto [i, state, carried] :
       llvm::enumerate(loop.states, op.getRegionIterArgs())) {
    const bool is_own = std::cmp_equal(i, number);
    if (!is_own && (ShapeOfTile(carried) != ShapeOfTile(result) ||
                    Element(carried) != Read(state, place))) {
      continue;
    }
    if (is_own) own = states.size();
    states.push_back(state);
    sums.push_back(graph_.Variable(state.sort()));
    pasts.push_back(Tabulate(
        graph_, Constants(graph_, ShapeOfTile(result)), [&](TermSpan index) {
          return Ite(AllEqual(graph_, index, place), sums.back(),
                     graph_.Poison(state.sort()));
        }));
    initial.push_back(Element(op.getInitArgs()[i]));
    steps.push_back(Element(op.getYieldedValues()[i]));
  }
  for (Term& step : steps) {
    step = InIteration(op, loop.counter, Substitute(step, states, pasts));
  }
  return prover::FoldTogether(loop.counter, sums, loop.count, initial,
                              steps)[own];
}

}  // namespace tileproof::launch
