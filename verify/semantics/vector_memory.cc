// The ops of the vector dialect that read and write tensors and memrefs.

#include <optional>
#include <utility>
#include <vector>

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "support/status_macros.h"
#include "verify/semantics/affine_maps.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/semantics/vector.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

namespace vector = mlir::vector;

// Which element of `base` each lane of a vector stands for.
struct LaneAccess {
  mlir::Value base;
  Terms shape;  // The vector's.
  Terms lane;   // A variable for each of its dimensions.
  // The dimension of the base that each of them runs along, unless broadcast.
  std::vector<std::optional<unsigned>> along;
  Terms start;
  Terms address;
  Term enabled;
  // Whether the dialect leaves open what a lane out of bounds does.
  bool may_stray = false;
};

// Lanes past the end are disabled in each dimension that `in_bounds` denies.
LaneAccess Locate(Executor& executor, mlir::Value base, Terms start,
                  mlir::VectorType type, mlir::AffineMap map, mlir::Value mask,
                  llvm::ArrayRef<bool> in_bounds) {
  Graph& graph = executor.graph();
  LaneAccess access{.base = base,
                    .shape = Constants(graph, type.getShape()),
                    .lane = FreshIndex(graph, type.getRank()),
                    .along = {},
                    .start = std::move(start),
                    .address = {},
                    .enabled = {}};
  access.address = access.start;
  const Terms sizes = executor.Shape(base);
  Terms conditions, below_end, guarded;
  Terms mask_lane(sizes.size());  // A mask has the base's order of dimensions.
  const Executor::Scope each_lane(executor, access.lane, access.shape);
  for (auto [i, result] : llvm::enumerate(map.getResults())) {
    auto dimension = mlir::dyn_cast<mlir::AffineDimExpr>(result);
    access.along.push_back(dimension ? std::optional(dimension.getPosition())
                                     : std::nullopt);
    if (!dimension) continue;
    const unsigned d = dimension.getPosition();
    access.address[d] = access.start[d] + access.lane[i];
    mask_lane[d] = access.lane[i];
    if (in_bounds.empty() || in_bounds[i]) continue;
    conditions.push_back(InRange(access.address[d], sizes[d]));
    below_end.push_back(Less(access.address[d], sizes[d]));
    guarded.push_back(access.address[d]);
  }
  Terms still;
  for (auto [d, lane] : llvm::enumerate(mask_lane)) {
    if (!lane) still.push_back(InRange(access.start[d], sizes[d]));
  }
  llvm::erase(mask_lane, Term());
  conditions.push_back(IsEnabled(executor, mask, mask_lane));
  // Unrolling leaves rows past the end, with all their lanes masked off.
  const Executor::Scope unmasked(executor, conditions.back());
  executor.Demand(All(graph, still), "the access is in bounds");
  // Only the upper end is guarded.
  if (const Term from_start = AllNonNegative(graph, guarded);
      !executor.facts().Implies(from_start)) {
    executor.RequireWhere(All(graph, below_end), from_start,
                          "it starts at no negative index");
  }
  access.enabled = All(graph, conditions);
  return access;
}

template <typename Op>
absl::StatusOr<LaneAccess> LocateTransfer(Executor& executor, Op op) {
  if (op.getVectorType().getElementType() !=
      op.getShapedType().getElementType())
    return Unsupported(
        "its lanes are of another type than its base's elements");
  return Locate(executor, op.getBase(), executor.Indices(op.getIndices()),
                op.getVectorType(), op.getPermutationMap(),
                MaskOf(op, op.getMask()), op.getInBoundsValues());
}

bool IsMemref(const LaneAccess& access) {
  return mlir::isa<mlir::MemRefType>(access.base.getType());
}

// Returns all of the base as an array.
Term Reach(Executor& executor, const LaneAccess& access, bool writes) {
  const Terms sizes = executor.Shape(access.base);
  const Executor::Scope each_lane(executor, access.lane, access.shape);
  const Executor::Scope enabled(executor, access.enabled);
  if (access.may_stray) {
    executor.Demand(AllInRange(executor.graph(), access.address, sizes),
                    "its lanes are in bounds");
  } else {
    RequireInBounds(executor, access.address, sizes);
  }
  if (!IsMemref(access)) return executor.TermOf(access.base);
  const View view = executor.ViewOf(access.base);
  Touch(executor, view, access.address, writes);
  return Contents(executor, view);
}

Term ReadLanes(Executor& executor, const LaneAccess& access, Term otherwise) {
  const Term element =
      Read(Reach(executor, access, /*writes=*/false), access.address);
  return Lambda(access.lane, access.shape,
                Ite(access.enabled, element, Read(otherwise, access.lane)));
}

absl::Status WriteLanes(Executor& executor, mlir::Operation* op,
                        const LaneAccess& access, mlir::Value value) {
  Graph& graph = executor.graph();
  const auto locate = [&](TermSpan element) {
    Terms lane;
    for (std::optional<unsigned> d : access.along)
      lane.push_back(element[*d] - access.start[*d]);
    const Term here =
        And(AllEqual(graph, access.address, element), access.enabled);
    return Preimage{And(AllInRange(graph, lane, access.shape),
                        Substitute(here, access.lane, lane)),
                    lane};
  };
  const Term whole = Reach(executor, access, /*writes=*/true);
  if (!IsMemref(access)) {
    executor.Bind(op->getResult(0),
                  Overwrite(executor.TermOf(value), whole, locate));
    return absl::OkStatus();
  }
  // Only from_base counts in a write, and it may leave lanes out.
  const View view = executor.ViewOf(access.base);
  const Window lanes{access.shape, nullptr, locate};
  return Replace(executor, {view.buffer, Compose(view.window, lanes), {}},
                 executor.TermOf(value));
}

absl::Status RunTransferRead(Executor& executor, vector::TransferReadOp op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateTransfer(executor, op));
  executor.Bind(
      op, ReadLanes(executor, access,
                    Splat(executor.TermOf(op.getPadding()), access.shape)));
  return absl::OkStatus();
}

absl::Status RunTransferWrite(Executor& executor, vector::TransferWriteOp op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateTransfer(executor, op));
  return WriteLanes(executor, op, access, op.getValueToStore());
}

// These ops reach consecutive addresses.
template <typename Op>
absl::StatusOr<LaneAccess> LocateContiguous(Executor& executor, Op op,
                                            mlir::Value mask) {
  Terms start = executor.Indices(mlir::ValueRange(op.getIndices()));
  if constexpr (requires { op.getAffineMap(); }) {
    start = ApplyMap(executor, op.getAffineMap(), start);
  }
  const mlir::VectorType type = op.getVectorType();
  mlir::MemRefType memref = op.getMemRefType();
  if (memref.getRank() < type.getRank() ||
      (type.getNumElements() > 1 && !memref.isLastDimUnitStride())) {
    return Unsupported("its lanes are not consecutive elements");
  }
  LaneAccess access =
      Locate(executor,
             *llvm::find_if(op->getOperands(),
                            llvm::IsaPred<mlir::TypedValue<mlir::MemRefType>>),
             start, type,
             mlir::AffineMap::getMinorIdentityMap(
                 memref.getRank(), type.getRank(), op.getContext()),
             mask, {});
  access.may_stray = !mask;
  return access;
}

template <typename Op>
absl::Status RunLoad(Executor& executor, Op op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateContiguous(executor, op, {}));
  executor.Bind(op,
                ReadLanes(executor, access,
                          Splat(executor.graph().Poison(SortOf(op.getType())),
                                access.shape)));
  return absl::OkStatus();
}

template <typename Op>
absl::Status RunStore(Executor& executor, Op op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateContiguous(executor, op, {}));
  return WriteLanes(executor, op, access, op.getValueToStore());
}

absl::Status RunMaskedLoad(Executor& executor, vector::MaskedLoadOp op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access,
                      LocateContiguous(executor, op, op.getMask()));
  executor.Bind(op,
                ReadLanes(executor, access, executor.TermOf(op.getPassThru())));
  return absl::OkStatus();
}

absl::Status RunMaskedStore(Executor& executor, vector::MaskedStoreOp op) {
  TP_ASSIGN_OR_RETURN(LaneAccess access,
                      LocateContiguous(executor, op, op.getMask()));
  return WriteLanes(executor, op, access, op.getValueToStore());
}

// An offset counts elements in row-major order. Lowerings agree on that only
// where there are no gaps between them.
template <typename Op>
absl::StatusOr<LaneAccess> LocateByOffsets(Executor& executor, Op op) {
  Graph& graph = executor.graph();
  const Terms sizes = executor.Shape(op.getBase());
  if (sizes.empty()) return Unsupported("its base has no dimension");
  LaneAccess access;
  access.base = op.getBase();
  access.shape = Constants(graph, op.getVectorType().getShape());
  access.lane = FreshIndex(graph, access.shape.size());
  const Term start = Linearize(graph, executor.Indices(op.getIndices()), sizes);
  const Executor::Scope each_lane(executor, access.lane, access.shape);
  access.enabled = And(IsEnabled(executor, op.getMask(), access.lane),
                       IsEnabled(executor, MaskOf(op), access.lane));
  const Executor::Scope enabled(executor, access.enabled);
  if (IsMemref(access)) {
    TP_RETURN_IF_ERROR(executor.Vouch(
        AllEqual(graph, executor.ViewOf(access.base).layout.strides,
                 DenseLayout(graph, sizes).strides),
        "its base has no gaps"));
  }
  const Term offset =
      executor.Integer(Read(executor.TermOf(op.getIndexVec()), access.lane));
  access.address = Delinearize(start + offset, sizes);
  return access;
}

absl::Status RunGather(Executor& executor, vector::GatherOp op) {
  // Lowering a vector.mask drops the mask and the pass-through within it.
  if (MaskOf(op) &&
      !(mlir::matchPattern(op.getMask(), mlir::m_One()) &&
        (mlir::matchPattern(op.getPassThru(), mlir::m_Zero()) ||
         mlir::matchPattern(op.getPassThru(), mlir::m_PosZeroFloat())))) {
    return Unsupported("under a mask, it must set all lanes and pass zeros");
  }
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateByOffsets(executor, op));
  executor.Bind(op,
                ReadLanes(executor, access, executor.TermOf(op.getPassThru())));
  return absl::OkStatus();
}

absl::Status RunScatter(Executor& executor, vector::ScatterOp op) {
  constexpr int64_t kMostLanes = 64;
  Graph& graph = executor.graph();
  const int64_t lanes = op.getVectorType().getNumElements();
  if (lanes > kMostLanes) return Unsupported("it has too many lanes");
  TP_ASSIGN_OR_RETURN(LaneAccess access, LocateByOffsets(executor, op));
  Reach(executor, access, /*writes=*/true);
  // The last lane that writes the element, or -1.
  const auto writer = [&](TermSpan element) {
    // `element` may be in the lane's own variables, so it goes in last.
    const Terms any = FreshIndex(graph, element.size());
    const Term writes =
        And(access.enabled, AllEqual(graph, access.address, any));
    Term last = graph.Int(-1);
    for (int64_t i = 0; i < lanes; ++i) {
      last = Ite(Substitute(writes, access.lane,
                            Delinearize(graph.Int(i), access.shape)),
                 graph.Int(i), last);
    }
    return Substitute(last, any, element);
  };
  {
    const Executor::Scope each_lane(executor, access.lane, access.shape);
    const Executor::Scope enabled(executor, access.enabled);
    executor.Demand(Equal(writer(access.address),
                          Linearize(graph, access.lane, access.shape)),
                    "no two of its lanes write one element");
  }
  const auto locate = [&](TermSpan element) {
    const Term lane = writer(element);
    return Preimage{NonNegative(lane), Delinearize(lane, access.shape)};
  };
  const View view = executor.ViewOf(access.base);
  return Replace(
      executor,
      {view.buffer, Compose(view.window, {access.shape, nullptr, locate}), {}},
      executor.TermOf(op.getValueToStore()));
}

}  // namespace

void AddVectorMemoryOps(OpTable& table) {
  table.Add(RunTransferRead);
  table.Add(RunTransferWrite);
  table.Add(RunLoad<vector::LoadOp>);
  table.Add(RunLoad<mlir::affine::AffineVectorLoadOp>);
  table.Add(RunStore<vector::StoreOp>);
  table.Add(RunStore<mlir::affine::AffineVectorStoreOp>);
  table.Add(RunMaskedLoad);
  table.Add(RunMaskedStore);
  table.Add(RunGather);
  table.Add(RunScatter);
}

}  // namespace tileproof::prover
