#include "transforms/rewrites.h"

#include "ir/tp_attributes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/IR/Verifier.h"
#include "transforms/collapse_to_matmul/collapse_to_matmul.h"
#include "transforms/decompose/decompose.h"
#include "transforms/distribute/distribute.h"
#include "transforms/fold_unit_kernel_loops/fold_unit_kernel_loops.h"
#include "transforms/fuse_elementwise/fuse_elementwise.h"
#include "transforms/fuse_transposes/fuse_transposes.h"
#include "transforms/guard_gathers/guard_gathers.h"
#include "transforms/inline_calls/inline_calls.h"
#include "transforms/outline_dispatches/outline_dispatches.h"
#include "transforms/refine_buffer_ops/refine_buffer_ops.h"
#include "transforms/remove_single_iteration_loops/remove_single_iteration_loops.h"
#include "transforms/split_reduction/split_reduction.h"
#include "transforms/squeeze_unit_batch/squeeze_unit_batch.h"
#include "transforms/tile_inner_levels/tile_inner_levels.h"

namespace tileproof {

Rewrite Decomposition() {
  return {"tp-decompose",
          "Rewrite softmax, concat, pack and their like as structured ops",
          Decompose};
}

absl::Span<const Rewrite> Rewrites() {
  static const Rewrite kRewrites[] = {
      {"tp-guard-gathers", "Clamp the subscripts that may be out of bounds",
       GuardGathers},
      {"tp-inline-calls", "Replace each call by the body of what it calls",
       InlineCalls},
      Decomposition(),
      {"tp-fuse-transposes",
       "Read transposed and broadcast tensors through the indexing maps",
       FuseTransposes},
      {"tp-squeeze-unit-batch",
       "Turn a batch matmul of batch 1 into a matmul on views",
       SqueezeUnitBatch},
      {"tp-fold-unit-kernel-loops",
       "Remove a convolution's kernel loops of extent 1", FoldUnitKernelLoops},
      {"tp-collapse-to-matmul",
       "Merge a contraction's loops, down to a matmul where they allow it",
       CollapseToMatmul},
      {"tp-split-reduction",
       "Split a long reduction that has too few results to fill the GPU",
       SplitReduction, nullptr, /*regroups_products=*/true},
      {"tp-fuse-elementwise",
       "Merge elementwise ops into their readers, across reshapes",
       FuseElementwise},
      {"tp-distribute", "Put each op in an scf.forall over workgroups",
       Distribute},
      {"tp-tile-inner-levels",
       "Tile each op within its workgroup, as its lowering_config says",
       TileInnerLevels, InnerLevelsReorderReductions},
      {"tp-remove-single-iteration-loops",
       "Replace each scf.for that runs once by its body",
       RemoveSingleIterationLoops},
      {"tp-outline-dispatches",
       "Turn each scf.forall over workgroups into a tp.dispatch",
       OutlineDispatches},
  };
  return kRewrites;
}

absl::Span<const Rewrite> KernelRewrites() {
  static constexpr Rewrite kRewrites[] = {
      {"tp-refine-buffer-ops",
       "Split a kernel's buffer loads and stores, and declare their facts",
       RefineBufferOps},
  };
  return kRewrites;
}

void PrepareForRewrites(mlir::MLIRContext& context) {
  mlir::DialectRegistry registry;
  mlir::affine::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::arith::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::gpu::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::linalg::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::memref::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::scf::registerValueBoundsOpInterfaceExternalModels(registry);
  mlir::tensor::registerValueBoundsOpInterfaceExternalModels(registry);
  context.appendDialectRegistry(registry);
  context.loadDialect<mlir::affine::AffineDialect, mlir::gpu::GPUDialect,
                      mlir::linalg::LinalgDialect, mlir::scf::SCFDialect,
                      tp::TpDialect>();
}

mlir::LogicalResult Apply(const Rewrite& rewrite, mlir::Operation* scope,
                          const tpk::Target& target) {
  if (mlir::failed(tp::VerifyConfigurations(scope))) return mlir::failure();
  const mlir::WalkResult result =
      scope->walk<mlir::WalkOrder::PreOrder>([&](mlir::func::FuncOp function) {
        const auto* plain = std::get_if<0>(&rewrite.run);
        return mlir::failed(plain ? (*plain)(function)
                                  : std::get<1>(rewrite.run)(function, target))
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::skip();
      });
  return result.wasInterrupted() ? mlir::failure() : mlir::verify(scope);
}

}  // namespace tileproof
