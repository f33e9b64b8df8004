#include "verify/launch/shared_memory.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/launch/kernel_run.h"
#include "verify/semantics/types.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

namespace scf = ::mlir::scf;
using ::mlir::Operation;

// How far back a load may find its store, in iterations.
constexpr int kDeepestPipeline = 10;
// Each branch doubles the paths. This is far more than kernels need.
constexpr int64_t kMostPaths = 20'000;

}  // namespace

void SharedMemory::Unordered::Pass(tpk::BarrierOp barrier) {
  plain_accesses = false;
  if (const std::optional<uint32_t> pending = barrier.getPending()) {
    async_stores = std::min<int64_t>(async_stores, *pending);
  }
}

bool SharedMemory::Unordered::Pass(const Access& earlier) {
  if (!earlier.is_async) return plain_accesses;
  if (async_stores == 0) return false;
  if (async_stores != kAll) --async_stores;
  return true;
}

SharedMemory::Moment SharedMemory::Moment::Before(Operation* op) const {
  Moment moment = {op->getBlock(), op->getIterator(), facts, visits};
  std::erase_if(moment.visits, [&](Visit visit) { return visit.loop == op; });
  return moment;
}

SharedMemory::Moment SharedMemory::Moment::AtEndOf(mlir::Block* inner) const {
  return {inner, inner->end(), facts, visits};
}

SharedMemory::Moment SharedMemory::Moment::Where(Term condition) const {
  return {block, next, &facts->With(condition), visits};
}

SharedMemory::Moment SharedMemory::Moment::In(Visit visit) const {
  Moment moment = Before(visit.loop).AtEndOf(visit.loop.getBody());
  moment.visits.push_back(visit);
  return moment;
}

SharedMemory::Moment SharedMemory::Start(const Access& access) {
  mlir::Block* block = access.op->getBlock();
  return {block, access.op->getIterator(), &run_.DomainOf(block).facts()};
}

// An iteration is named in the access's own counters, so all change at once.
Term SharedMemory::Then(const Moment& moment, Term term) {
  Terms stand_ins;
  Terms iterations;
  for (const Moment::Visit& visit : moment.visits) {
    stand_ins.push_back(term.graph().Variable());
    iterations.push_back(visit.iteration);
    term = run_.InIteration(visit.loop, stand_ins.back(), term);
  }
  return Substitute(term, stand_ins, iterations);
}

SharedMemory::Moment::Visit SharedMemory::VisitOf(const Moment& moment,
                                                  scf::ForOp loop) {
  for (const Moment::Visit& visit : moment.visits) {
    if (visit.loop == loop) return visit;
  }
  return {loop, run_.LoopOf(loop).counter};
}

Term SharedMemory::BaseOf(const Access& access) {
  tpk::AccessOpInterface op = access.op;
  if (!op.getBase()) return run_.inquiry().graph().Int(access.first);
  return run_.Integer(op.getBase()) *
             tpk::ElementBytes(op.getBuffer().getType()) +
         access.first;
}

bool SharedMemory::MayClash(Operation* op, const Access& with) const {
  return absl::c_any_of(accesses_, [&](const auto& entry) {
    const Access& other = entry.second;
    return (other.writes || with.writes) && other.first <= with.last &&
           with.first <= other.last && op->isAncestor(other.op);
  });
}

bool SharedMemory::AreApart(const Access& earlier, const Access& later,
                            Term distance, Facts& facts) {
  const Footprint& a = earlier.footprint;
  const Footprint& b = later.footprint;
  if (distance.AsConstant() && !a.Overlaps(b, distance.value())) return true;
  return run_.inquiry().Proves(
      facts, Or(NonNegative(distance + (b.begin() - a.end())),
                NonNegative(-distance + (a.begin() - b.end()))));
}

// No value may be asked for yet, as it could be a load of what is still to add.
bool SharedMemory::Add(tpk::AccessOpInterface op, int64_t bytes) {
  Inquiry& inquiry = run_.inquiry();
  Facts& facts = run_.grid().facts();
  auto buffer = op.getBuffer().getDefiningOp<tpk::SharedBufferOp>();
  const int64_t width = tpk::ElementBytes(buffer.getType());
  const int64_t first = buffer.getAddress();
  const int64_t size = buffer.getType().getNumElements();
  if (size > (bytes - first) / width) {
    return inquiry.Fail(buffer, "it lies outside the launch's shared memory",
                        facts);
  }
  const StaticTiles::Tile* offsets = static_tiles_.Evaluate(op.getOffsets());
  if (!offsets) {
    return inquiry.Fail(op, "its offsets are not known at compile time", facts);
  }
  const auto [least, most] = std::ranges::minmax(*offsets);
  if (int64_t{most} - least >= size) {
    return inquiry.Fail(op, "its offsets span more than its buffer", facts);
  }
  auto store = llvm::dyn_cast<tpk::SharedStoreOp>(*op);
  const Access access = {
      op,
      store != nullptr,
      store && store.getAsync(),
      first,
      first + size * width - 1,
      Footprint(*offsets, op.getOffsets().getType().getShape(), width)};
  if (access.writes && access.footprint.has_repeats()) {
    return inquiry.Fail(op, "it writes one address twice", facts);
  }
  accesses_.emplace(op, access);
  return true;
}

bool SharedMemory::IsInside(const Access& access) {
  const Term base = BaseOf(access);
  return run_.inquiry().Require(
      run_.DomainOf(access.op->getBlock()).facts(),
      And(NonNegative(base + (access.footprint.begin() - access.first)),
          NonNegative(-base + (access.last + 1 - access.footprint.end()))),
      access.op, "it stays inside its buffer");
}

bool SharedMemory::ProveSafe(Operation* kernel, int64_t bytes) {
  std::vector<tpk::AccessOpInterface> ops;
  kernel->walk([&](tpk::AccessOpInterface op) {
    if (llvm::isa<tpk::SharedLoadOp, tpk::SharedStoreOp>(op)) ops.push_back(op);
  });
  steps_left_ = kMostPaths;
  const Unordered all = {true,
                         tpk::HasAsyncStore(kernel) ? Unordered::kAll : 0};
  return absl::c_all_of(ops, [&](auto op) { return Add(op, bytes); }) &&
         absl::c_all_of(ops, [&](Operation* op) {
           const Access& access = accesses_.at(op);
           return IsInside(access) && IsOrdered(access, Start(access), all);
         });
}

// Whether a barrier lies between `access` and all that clashes with it, of what
// ran before `moment`. Threads are not told apart, so each needs one.
bool SharedMemory::IsOrdered(const Access& access, Moment moment,
                             Unordered open) {
  Inquiry& inquiry = run_.inquiry();
  if (--steps_left_ < 0) {
    return inquiry.Fail(access.op, "too many paths lead to it", *moment.facts);
  }
  if (moment.facts->IsKnownEmpty()) return true;
  const auto from = [&](const Moment& earlier) {
    return IsOrdered(access, earlier, open);
  };
  while (moment.next != moment.block->begin() && !open.IsNothing()) {
    Operation* op = &*--moment.next;
    if (auto barrier = llvm::dyn_cast<tpk::BarrierOp>(op)) open.Pass(barrier);
    if (auto branch = llvm::dyn_cast<scf::IfOp>(op)) {
      const Term taken = Then(moment, run_.Condition(branch.getCondition()));
      const Moment otherwise =
          branch.elseBlock() ? moment.AtEndOf(branch.elseBlock()) : moment;
      return from(moment.AtEndOf(branch.thenBlock()).Where(taken)) &&
             from(otherwise.Where(Not(taken)));
    }
    if (auto loop = llvm::dyn_cast<scf::ForOp>(op)) {
      const Term count = Then(moment, run_.LoopOf(loop).count);
      return from(moment.In({loop, count - 1}).Where(Positive(count))) &&
             from(moment.Where(NonNegative(-count)));
    }
    if (!accesses_.contains(op)) continue;
    const Access& earlier = accesses_.at(op);
    if (open.Pass(earlier) && MayClash(op, access) &&
        !AreApart(earlier, access,
                  moment.facts->Simplify(BaseOf(access) -
                                         Then(moment, BaseOf(earlier))),
                  *moment.facts)) {
      return inquiry.Fail(access.op,
                          "could not prove that a barrier parts it from each "
                          "earlier access to the same shared memory",
                          *moment.facts);
    }
  }
  return open.IsNothing() || IsOrderedAtStart(access, moment, open);
}

// The walk goes into the last iteration, and on while it counts pending stores.
// If something is still open, it goes once into any earlier iteration, which
// stands for them all: the further back, the more is ordered.
bool SharedMemory::IsOrderedAtStart(const Access& access, const Moment& moment,
                                    Unordered open) {
  const auto from = [&](const Moment& earlier) {
    return IsOrdered(access, earlier, open);
  };
  Operation* parent = moment.block->getParentOp();
  if (llvm::isa<scf::IfOp>(parent)) return from(moment.Before(parent));
  auto loop = llvm::dyn_cast<scf::ForOp>(parent);
  if (!loop) return true;
  const auto [_, now, rounds, stands_for_all] = VisitOf(moment, loop);
  if (stands_for_all) return true;
  const bool counts = open.async_stores != 0 &&
                      open.async_stores != Unordered::kAll &&
                      rounds < kDeepestPipeline;
  if (rounds == 0 || counts) {
    return from(moment.In({loop, now - 1, rounds + 1}).Where(Positive(now))) &&
           from(moment.Before(loop).Where(IsZero(now)));
  }
  const Term any = now.graph().Variable();
  return from(moment.In({loop, any, rounds, true}).Where(InRange(any, now))) &&
         from(moment.Before(loop));
}

Term SharedMemory::Load(tpk::SharedLoadOp op) {
  const auto load = accesses_.find(op);
  if (load == accesses_.end()) {
    return run_.inquiry().graph().Poison(prover::SortOf(op.getType()));
  }
  Moment moment = Start(load->second);
  moment.facts = &run_.DomainOf(op->getBlock(), op).facts();
  return Stored(load->second, moment);
}

// What `load` would read at `moment`: poison if that is not known.
Term SharedMemory::Stored(const Access& load, Moment moment) {
  while (moment.next != moment.block->begin() && steps_left_ > 0) {
    Operation* op = &*--moment.next;
    const bool has_accesses = op->getNumRegions() > 0 || accesses_.contains(op);
    if (!has_accesses || !MayClash(op, load)) continue;
    --steps_left_;
    if (auto branch = llvm::dyn_cast<scf::IfOp>(op)) {
      return Either(
          load, Then(moment, run_.Condition(branch.getCondition())),
          moment.AtEndOf(branch.thenBlock()),
          branch.elseBlock() ? moment.AtEndOf(branch.elseBlock()) : moment);
    }
    if (auto loop = llvm::dyn_cast<scf::ForOp>(op)) {
      const Term count = Then(moment, run_.LoopOf(loop).count);
      return Either(load, NonNegative(-count), moment,
                    moment.In({loop, count - 1}));
    }
    return StoredBy(accesses_.at(op), load, moment);
  }
  return StoredAtStart(load, moment);
}

Term SharedMemory::StoredAtStart(const Access& load, const Moment& moment) {
  Operation* parent = moment.block->getParentOp();
  if (steps_left_ > 0 && llvm::isa<scf::IfOp>(parent)) {
    return Stored(load, moment.Before(parent));
  }
  if (auto loop = llvm::dyn_cast<scf::ForOp>(parent); loop && steps_left_ > 0) {
    if (!MayClash(loop, load)) return Stored(load, moment.Before(loop));
    const Moment::Visit now = VisitOf(moment, loop);
    if (now.rounds < kDeepestPipeline) {
      return Either(load, IsZero(now.iteration), moment.Before(loop),
                    moment.In({loop, now.iteration - 1, now.rounds + 1}));
    }
  }
  return moment.facts->graph().Poison(
      prover::SortOf(load.op->getResult(0).getType()));
}

// `moment` is the one just before `store`.
Term SharedMemory::StoredBy(const Access& store, const Access& load,
                            const Moment& moment) {
  Graph& graph = moment.facts->graph();
  const mlir::Value loaded = load.op->getResult(0);
  const mlir::Value stored = store.op->getOperand(0);
  const Term unknown = graph.Poison(prover::SortOf(loaded.getType()));
  const Term distance =
      moment.facts->Simplify(BaseOf(load) - Then(moment, BaseOf(store)));
  if (distance.AsConstant() &&
      !store.footprint.Overlaps(load.footprint, distance.value())) {
    return Stored(load, moment);
  }
  const int64_t exactly = distance.AsConstant().value_or(0);
  const Term same_slot = moment.facts->Simplify(IsZero(distance - exactly));
  Term otherwise = unknown;
  if (!same_slot.IsTrue()) {
    const Moment elsewhere = moment.Where(Not(same_slot));
    if (AreApart(store, load, distance, *elsewhere.facts)) {
      otherwise = Stored(load, elsewhere);
    }
    if (same_slot.IsFalse()) return otherwise;
  }

  auto [entry, is_new] = embeddings_.try_emplace({&store, &load, exactly});
  if (is_new) entry->second = store.footprint.Find(load.footprint, exactly);
  if (!entry->second || prover::SortOf(stored.getType()) != unknown.sort()) {
    return Ite(same_slot, unknown, otherwise);
  }
  Terms place = Constants(graph, entry->second->origin);
  for (auto [own, step] :
       llvm::zip_equal(run_.PlaceIn(loaded), entry->second->steps)) {
    for (auto [i, by] : llvm::zip_equal(place, step)) i = i + own * by;
  }
  return Ite(same_slot, Then(moment, run_.AtPlace(place, run_.Element(stored))),
             otherwise);
}

Term SharedMemory::Either(const Access& load, Term condition,
                          const Moment& then, const Moment& otherwise) {
  Facts& facts = *then.facts;
  condition = facts.Simplify(condition);
  if (facts.Implies(condition)) return Stored(load, then);
  if (facts.Implies(Not(condition))) return Stored(load, otherwise);
  const Term first = Stored(load, then.Where(condition));
  return KernelRun::FirstOrLater(
      condition, first, Stored(load, otherwise.Where(Not(condition))), facts);
}

}  // namespace tileproof::launch
