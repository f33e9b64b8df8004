// Until a dispatch asks for thread ids, IREE treats each workgroup as running
// the body once, in order, with allocations of its own.

#include "ir/iree/ops.h"
#include "llvm/ADT/SetVector.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "verify/iree/parts.h"
#include "verify/site.h"

namespace tileproof::iree {
namespace {

using mlir::func::FuncOp;
using mlir::scf::ForallOp;

bool IsInThreads(mlir::Operation* op) {
  while (auto loop = op->getParentOfType<ForallOp>()) {
    if (!IsOverWorkgroups(loop)) return true;
    op = loop;
  }
  return false;
}

void Bypass(mlir::Operation* op) {
  op->replaceAllUsesWith(op->getOperands().take_front(op->getNumResults()));
  op->erase();
}

// A barrier among threads stays, as it lets them see each other's writes.
void DropBarriers(FuncOp function, Assumptions& assumptions) {
  function.walk([&](mlir::Operation* op) {
    if (!mlir::isa<mlir::gpu::BarrierOp, ValueBarrierOp>(op) || IsInThreads(op))
      return;
    assumptions.insert(
        "the threads of a workgroup have the barriers they need");
    Bypass(op);
  });
}

// These only say how a binding's memory is reached.
void DropBindingCasts(FuncOp function, Assumptions& assumptions) {
  function.walk([&](mlir::Operation* op) {
    const bool aligns = mlir::isa<mlir::memref::AssumeAlignmentOp>(op);
    if ((!aligns && !mlir::isa<mlir::amdgpu::FatRawBufferCastOp>(op)) ||
        op->getNumOperands() != 1 ||
        !llvm::isa_and_present<TieShapeOp, BindingSubspanOp>(
            op->getOperand(0).getDefiningOp())) {
      return;
    }
    assumptions.insert(aligns ? "bindings are as aligned as declared"
                              : "bindings fit buffer instructions");
    Bypass(op);
  });
}

// IREE lets a vector run on over the ends of short rows, as LLVM does. Those
// rows become one.
template <typename Access>
void JoinShortRows(Access op) {
  const mlir::MemRefType type = op.getMemRefType();
  if (op.getVectorType().getRank() != 1 || type.getRank() < 2) return;
  mlir::ImplicitLocOpBuilder builder(op.getLoc(), op);
  mlir::AffineExpr position = builder.getAffineConstantExpr(0);
  int64_t first = type.getRank();
  for (int64_t length = 1;
       length < op.getVectorType().getDimSize(0) || first == type.getRank();) {
    if (first == 0 || type.getDimSize(first - 1) <= 0) return;
    --first;
    position = position + builder.getAffineDimExpr(first) * length;
    if (llvm::MulOverflow(length, type.getDimSize(first), length)) return;
  }
  llvm::SmallVector<mlir::ReassociationIndices> groups;
  for (int64_t d = 0; d < type.getRank(); ++d) {
    (d <= first ? groups.emplace_back() : groups.back()).push_back(d);
  }
  if (first + 1 == type.getRank() ||
      !mlir::memref::CollapseShapeOp::isGuaranteedCollapsible(type, groups)) {
    return;
  }
  llvm::SmallVector<mlir::Value> indices(op.getIndices().take_front(first));
  indices.push_back(builder.create<mlir::affine::AffineApplyOp>(
      mlir::AffineMap::get(type.getRank(), 0, position), op.getIndices()));
  op.getBaseMutable().assign(
      builder.create<mlir::memref::CollapseShapeOp>(op.getBase(), groups));
  op.getIndicesMutable().assign(indices);
}

// The outermost loop around `user`, and within `block`, each of whose
// iterations has `allocation` to itself.
ForallOp Owner(mlir::Operation* allocation, mlir::Operation* user) {
  ForallOp owner;
  for (auto loop = user->getParentOfType<ForallOp>();
       loop && !loop->isAncestor(allocation);
       loop = loop->getParentOfType<ForallOp>()) {
    if (IsOverWorkgroups(loop) ||
        (loop.getMapping() && mlir::isa<mlir::memref::AllocaOp>(allocation))) {
      owner = loop;
    }
  }
  return owner;
}

// Whether a sequential loop, no further out than `top`, runs `op` again.
bool IsRepeated(mlir::Operation* op, mlir::Operation* top) {
  while (op != top) {
    op = op->getParentOp();
    if (mlir::isa<mlir::LoopLikeOpInterface>(op) && !mlir::isa<ForallOp>(op)) {
      return true;
    }
  }
  return false;
}

// IREE hoists allocations out of parallel loops, where they only seem shared.
Obstacle Sink(mlir::Operation* allocation) {
  llvm::SetVector<mlir::Operation*> views;
  llvm::SmallVector<mlir::Operation*> frees;
  llvm::SetVector<ForallOp> owners;
  views.insert(allocation);
  for (size_t i = 0; i < views.size(); ++i) {
    for (mlir::Operation* user : views[i]->getUsers()) {
      const bool beside = user->getBlock() == allocation->getBlock();
      if (beside && mlir::isa<mlir::memref::DeallocOp>(user)) {
        frees.push_back(user);
      } else if (beside && mlir::isa<mlir::ViewLikeOpInterface>(user)) {
        views.insert(user);
      } else {
        owners.insert(Owner(allocation, user));
      }
    }
  }
  if (llvm::count(owners, ForallOp()) == std::ssize(owners))
    return std::nullopt;
  ForallOp owner = owners[0];
  mlir::Operation* top =
      owner ? allocation->getBlock()->findAncestorOpInBlock(*owner) : nullptr;
  auto is_early = [&](mlir::Operation* op) { return op->isBeforeInBlock(top); };
  if (owners.size() > 1 || !llvm::all_of(views, is_early) ||
      llvm::any_of(frees, is_early) || IsRepeated(owner, top)) {
    return Unknown{
        "each workgroup or thread has its own, but it is used across "
        "their loop's bounds",
        SiteOf(allocation)};
  }
  for (mlir::Operation* free : frees) free->erase();
  mlir::Operation* first = &owner.getBody()->front();
  for (mlir::Operation& op :
       llvm::make_early_inc_range(*allocation->getBlock())) {
    if (views.contains(&op)) op.moveBefore(first);
  }
  return Sink(allocation);
}

}  // namespace

bool IsOverWorkgroups(ForallOp loop) {
  return loop.getMapping() &&
         llvm::all_of(*loop.getMapping(), IsWorkgroupMapping);
}

Obstacle OpenWorkgroups(FuncOp function, Assumptions& assumptions) {
  DropBarriers(function, assumptions);
  DropBindingCasts(function, assumptions);
  function.walk([](mlir::vector::LoadOp op) { JoinShortRows(op); });
  function.walk([](mlir::vector::StoreOp op) { JoinShortRows(op); });
  for (mlir::Operation* op : OpsIn<mlir::Operation*>(function)) {
    if (mlir::isa<mlir::gpu::ThreadIdOp>(op)) {
      return Unknown{"the threads of a workgroup have no semantics here",
                     SiteOf(op)};
    }
  }
  llvm::SmallVector<mlir::Operation*> allocations;
  llvm::append_range(allocations, OpsIn<mlir::memref::AllocOp>(function));
  llvm::append_range(allocations, OpsIn<mlir::memref::AllocaOp>(function));
  for (mlir::Operation* allocation : allocations) {
    if (Obstacle obstacle = Sink(allocation)) return obstacle;
  }
  return std::nullopt;
}

}  // namespace tileproof::iree
