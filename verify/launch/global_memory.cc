#include "verify/launch/global_memory.h"

#include <optional>
#include <vector>

#include "absl/algorithm/container.h"
#include "llvm/ADT/SetVector.h"
#include "verify/launch/values.h"
#include "verify/launch/writes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

namespace scf = ::mlir::scf;
using ::mlir::Operation;

constexpr int64_t kOffsetReach = (int64_t{1} << 31) - 1;  // In bytes.

bool IsWide(mlir::Value value) {
  return prover::SortOf(value.getType()).width == 64;
}

// Whether a thread's element of `value` reaches only that thread's own results.
bool StaysInItsThread(mlir::Value value) {
  llvm::SetVector<mlir::Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (mlir::OpOperand& use : reached[i].getUses()) {
      Operation* user = use.getOwner();
      auto mma = llvm::dyn_cast<tpk::MmaOp>(user);
      if (llvm::isa<scf::YieldOp>(user)) {
        Operation* parent = user->getParentOp();
        reached.insert(parent->getResult(use.getOperandNumber()));
        if (auto loop = llvm::dyn_cast<scf::ForOp>(parent)) {
          reached.insert(loop.getRegionIterArg(use.getOperandNumber()));
        }
      } else if (auto loop = llvm::dyn_cast<scf::ForOp>(user);
                 loop && loop.getTiedLoopResult(&use)) {
        reached.insert(loop.getTiedLoopResult(&use));
        reached.insert(loop.getTiedLoopRegionIterArg(&use));
      } else if (llvm::isa<tpk::BufferStoreOp>(user) ||
                 user->hasTrait<mlir::OpTrait::Elementwise>() ||
                 (mma && &use == &mma.getAccumulatorMutable())) {
        reached.insert_range(user->getResults());
      } else {
        return false;
      }
    }
  }
  return true;
}

bool HasCopies(mlir::RankedTensorType tile) {
  return !tpk::SpansLayout(tile) ||
         llvm::any_of(
             tpk::LayoutOf(tile).getValue().factors(),
             [](auto factor) { return factor.dim == tpk::Layout::kCopy; });
}

class GlobalMemory {
 public:
  GlobalMemory(KernelRun& run, Facts& outside)
      : run_(run),
        inquiry_(run.inquiry()),
        outside_(outside),
        values_(inquiry_) {}

  bool Prove(Operation* kernel, const Expected& expected) {
    may_read_late_ = tpk::HasAsyncStore(kernel);
    std::vector<tpk::AccessOpInterface> accesses;
    kernel->walk([&](tpk::AccessOpInterface op) {
      if (llvm::isa<tpk::BufferLoadOp, tpk::BufferStoreOp>(op)) {
        accesses.push_back(op);
      }
    });
    for (tpk::AccessOpInterface op : accesses) {
      if (!Add(op, expected)) return false;
    }
    return llvm::all_of(loads_, [&](Load& load) { return ReadsOld(load); }) &&
           absl::c_all_of(expected, [&](const auto& entry) {
             return Leaves(*entry.first, entry.second, kernel);
           });
  }

 private:
  struct Load {
    tpk::BufferLoadOp op;
    KernelRun::Access access;
    Digits points;
    size_t stores_before;
  };
  struct Store {
    tpk::BufferStoreOp op;
    KernelRun::Access access;
    Writes writes;
  };

  bool Add(tpk::AccessOpInterface op, const Expected& expected) {
    const KernelRun::Access access = run_.AccessOf(op);
    const Memory& memory = *access.memory;
    if (access.domain.facts().IsKnownEmpty()) return true;
    if (auto load = llvm::dyn_cast<tpk::BufferLoadOp>(*op)) {
      const Digits points(access.domain, {access.position});
      loads_.push_back({load, access, points, stores_.size()});
      const Term position = points.In(access.position);
      const auto is_inside = [&](Facts& facts) {
        return IsInside(inquiry_, memory, position, facts);
      };
      return (points.ProveAbout({position}, is_inside) ||
              inquiry_.Fail(op,
                            "could not prove that it reads inside its buffer",
                            points.facts().With(
                                Not(InRange(position, memory.Span()))))) &&
             IsWithinReach(op, access, points);
    }
    if (absl::c_none_of(expected,
                        [&](auto& x) { return x.first == &memory; })) {
      return inquiry_.Fail(op, "it writes what its dispatch does not",
                           access.domain.facts());
    }
    const std::optional<Writes> writes =
        Writes::Prove(inquiry_, op, memory, access.domain, access.position);
    if (!writes || !IsWithinReach(op, access, writes->points())) return false;
    for (const Store& other : stores_) {
      if (other.access.memory == &memory &&
          !inquiry_.Require(writes->points().facts(),
                            Not(other.writes.Covers(writes->index())), op,
                            "each element has one writer")) {
        return false;
      }
    }
    stores_.push_back({llvm::cast<tpk::BufferStoreOp>(*op), access, *writes});
    return true;
  }

  // The polynomials are then the machine's own numbers, with no wrap.
  bool IsWithinReach(tpk::AccessOpInterface op, const KernelRun::Access& access,
                     const Digits& points) {
    if (IsWide(op.getOffsets())) return true;
    const Terms parts = points.In(Terms{access.base, access.offset});
    Facts& facts = points.FactsAbout(parts);
    const Memory& memory = *access.memory;
    const Term reach =
        inquiry_.graph().Int(kOffsetReach / memory.element_bytes);
    const Term narrow = points.In(
        IsWide(op.getBase()) ? access.offset : access.base + access.offset);
    for (Term part : parts) {
      if (IsForward(memory, part, facts)) continue;
      Facts& more = inquiry_.WithChoices(facts);
      if (!IsForward(memory, part, more) &&
          !inquiry_.Require(more, NonNegative(part), op,
                            "neither part of its address is negative")) {
        return false;
      }
    }
    // The position is inside the buffer, and it is easier to bound that.
    return (!IsWide(op.getBase()) &&
            facts.Implies(NonNegative(points.In(access.position) - narrow)) &&
            inquiry_.ProvesWithinLimits(facts,
                                        LessEqual(memory.Span(), reach))) ||
           inquiry_.RequireWithinLimits(facts, Less(narrow, reach), op,
                                        "its 32-bit offsets do not overflow");
  }

  // An element that is both read and written must be so by one thread, in turn.
  bool ReadsOld(Load& load) {
    const Domain& domain = load.access.domain;
    Facts& facts = load.points.facts();
    for (auto [number, store] : llvm::enumerate(stores_)) {
      if (store.access.memory != load.access.memory) continue;
      const std::optional<Terms> index =
          Locate(inquiry_, *store.access.memory,
                 load.points.In(load.access.position), facts);
      const mlir::RankedTensorType tile = load.op.getType();
      const bool is_in_turn =
          number >= load.stores_before &&
          store.access.domain.variables() == domain.variables() &&
          store.op.getValue().getType() == tile &&
          ((!HasCopies(tile) && !may_read_late_) || StaysInItsThread(load.op));
      Graph& graph = inquiry_.graph();
      const Term is_own = index && is_in_turn
                              ? AllEqual(graph, store.writes.WriterOf(*index),
                                         load.points.In(domain.variables()))
                              : graph.Bool(false);
      if (!inquiry_.Require(
              index ? facts.With(store.writes.Covers(*index)) : facts, is_own,
              load.op,
              "only its own thread writes what it reads, and only later")) {
        return false;
      }
    }
    return true;
  }

  bool Leaves(const Memory& memory, Term expected, Operation* kernel) {
    const Terms any = AnyIndex(inquiry_.graph(), memory.shape);
    Domain untouched = Domain(outside_).OverEach(any, memory.shape);
    Operation* last = kernel;
    bool is_covered = false;
    for (Store& store : stores_) {
      if (store.access.memory != &memory) continue;
      last = store.op;
      const Digits& points = store.writes.points();
      const Term wanted = AsStored(Read(expected, store.writes.index()));
      const Term stored = points.In(run_.Element(store.op.getValue()));
      const auto refines = [&](Facts& facts) {
        return values_.Refines(wanted, stored, facts);
      };
      // That a window has room may be all that lets a kernel drop a mask.
      if (!points.ProveAbout({wanted, stored}, refines) &&
          !refines(inquiry_.WithEverything(points.facts()))) {
        return inquiry_.Fail(
            store.op,
            "could not prove that it stores what its dispatch computes",
            inquiry_.suspect() ? *inquiry_.suspect() : points.facts());
      }
      const Term covered = store.writes.Covers(any);
      is_covered |= Inquiry::Implies(untouched.facts(), covered);
      untouched = untouched.Where(Not(covered));
    }
    Facts& facts = untouched.facts();
    return is_covered || facts.IsKnownEmpty() ||
           values_.Refines(Read(expected, any), Read(memory.contents, any),
                           facts) ||
           inquiry_.Require(facts, inquiry_.graph().Bool(false), last,
                            "each element of the result has a writer");
  }

  KernelRun& run_;
  Inquiry& inquiry_;
  Facts& outside_;
  ValueMatcher values_;
  bool may_read_late_ = false;  // As a load does that becomes a copy.
  std::vector<Load> loads_;
  std::vector<Store> stores_;
};

}  // namespace

bool ProveGlobalMemory(KernelRun& run, Operation* kernel,
                       const Expected& expected, Facts& outside) {
  return GlobalMemory(run, outside).Prove(kernel, expected);
}

}  // namespace tileproof::launch
