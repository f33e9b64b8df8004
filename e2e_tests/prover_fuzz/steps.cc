#include "e2e_tests/prover_fuzz/steps.h"

namespace tileproof::fuzz {
namespace {

// Left out are those that change a function's arguments or results other than
// by bufferizing them, and those whose purpose is an op of another dialect.
// clang-format off
constexpr Step kSteps[] = {
    {14, "", "canonicalize"},
    {3, "", "`cse|sccp|loop-invariant-code-motion|control-flow-sink|remove-dead-values'"},
    {2, "arith. index.", "`int-range-optimizations|arith-unsigned-when-equivalent|arith-int-range-narrowing{int-bitwidths-supported=8,16,32}'"},
    {8, "arith.ceildiv arith.floordiv arith.max arith.min", "arith-expand"},
    {2, "arith.mulf", "`math-uplift-to-fma|arith-emulate-unsupported-floats{source-types=bf16,f16 target-type=f32}'"},
    {1, "math.", "math-extend-to-supported-types"},
    {20, "func.call", "inline"},

    {6, "structured", "linalg-generalize-named-ops"},
    {2, "linalg.generic", "`linalg-specialize-generic-ops|linalg-inline-scalar-operands|linalg-fold-into-elementwise'"},
    {5, "structured", "linalg-generalize-named-ops,linalg-fuse-elementwise-ops"},
    {4, "structured", "linalg-generalize-named-ops,linalg-fold-unit-extent-dims{use-rank-reducing-slices=`0|1'}"},
    {4, "linalg.depthwise", "linalg-named-op-conversion"},
    {3, "linalg.matmul linalg.batch_matmul", "linalg-block-pack-matmul{block-factors=`2|3',`2|4',`1|2|4'}"},
    {10, "structured", "convert-linalg-to-`loops|loops|affine-loops|parallel-loops'"},
    {2, "tensor.", "`convert-elementwise-to-linalg|convert-tensor-to-linalg'"},
    {10, "structured linalg.pack linalg.unpack linalg.softmax tensor.pad", "transform.structured.tile_using_for %op tile_sizes [$tiles] : (!op) -> (!op$loops)"},
    {2, "structured", "transform.structured.tile_using_for %op tile_sizes [$tiles] interchange = [$order] : (!op) -> (!op$loops)"},
    {7, "structured linalg.pack tensor.pad", "transform.structured.tile_using_forall %op `tile_sizes|num_threads' [$parallel_tiles] : (!op) -> (!op, !op)"},
    {4, "structured", "transform.structured.fuse %op [$tiles] : (!op) -> (!op$loops)"},
    {3, "structured", "transform.structured.tile_reduction_using_for %op by tile_sizes = [$reduction_tiles] : (!op) -> (!op, !op, !op, !op)"},
    {2, "structured", "transform.structured.tile_reduction_using_forall %op by num_threads = [$reduction_tiles] tile_sizes = [] : (!op) -> (!op, !op, !op, !op)"},
    {2, "structured", "transform.structured.split_reduction %op {split_factor = `2|2|3|4', insert_split_dimension = 0`|, inner_parallel'} : (!op) -> (!op, !op, !op, !op)"},
    {2, "structured", "transform.structured.split %op after `1|2|3' {dimension = $dimension} : !op"},
    {3, "linalg.generic", "transform.structured.interchange %op iterator_interchange = [$order] : (!op) -> !op"},
    {3, "structured", "transform.structured.pad %op pad_to_multiple_of [$sizes] {padding_values = [$zeros], padding_dimensions = [$all], copy_back_op = \"`none|linalg.copy|bufferization.materialize_in_destination'\"} : (!op) -> (!op, !op, !op)"},
    {2, "structured", "transform.structured.pack %op packed_sizes = [$tiles] : (!op) -> !op"},
    {2, "structured", "transform.structured.promote %op {use_alloca} : (!op) -> !op"},
    {1, "structured", "transform.structured.`scalarize|flatten_elementwise' %op : (!op) -> !op"},
    {5, "structured linalg.pack linalg.unpack tensor.pad tensor.insert_slice", "transform.structured.vectorize %op {vectorize_nd_extract} : !op"},
    {4, "structured tensor.pad", "transform.structured.vectorize %op vector_sizes [$covering] : !op"},
    {3, "structured", "%f = transform.get_parent_op %op {op_name = \"func.func\"} : (!op) -> !op\n"
                      "transform.structured.vectorize_children_and_apply_patterns %f {vectorize_padding} : (!op) -> !op"},
    {3, "linalg.conv_2d linalg.pooling_n linalg.depthwise_conv_2d", "transform.structured.decompose %op : (!op) -> !op"},
    {8, "linalg.conv_2d_n linalg.depthwise_conv_2d_nhwc_hwc", "transform.structured.convert_conv2d_to_img2col %op : (!op) -> (!op, !op)"},
    {6, "linalg.conv_2d_nhwc_fhwc", "transform.structured.transpose_conv2d %op : (!op) -> !op"},
    {3, "linalg.matmul linalg.batch_matmul", "transform.structured.transpose_matmul %op <`lhs|rhs'> : (!op) -> !op"},
    {15, "linalg.softmax", "transform.structured.decompose_interface %op : (!op) -> !op"},
    {15, "linalg.pack", "%p = transform.cast %op : !op to !transform.op<\"linalg.pack\">\n"
                        "transform.structured.lower_pack %p : (!transform.op<\"linalg.pack\">) -> (!transform.op<\"tensor.pad\">, !transform.op<\"tensor.expand_shape\">, !transform.op<\"linalg.transpose\">)"},
    {15, "linalg.unpack", "%u = transform.cast %op : !op to !transform.op<\"linalg.unpack\">\n"
                          "transform.structured.lower_unpack %u : (!transform.op<\"linalg.unpack\">) -> (!transform.op<\"tensor.empty\">, !transform.op<\"linalg.transpose\">, !transform.op<\"tensor.collapse_shape\">, !transform.op<\"tensor.extract_slice\">)"},
    {5, "linalg.pack linalg.unpack", ".`linalg.decompose_pack_unpack|tensor.fold_into_pack_and_unpack|linalg.fold_pack_unpack_into_empty'"},
    {1, "structured", ".linalg.`erase_unnecessary_inputs|tiling_canonicalization|fold_add_into_dest'"},

    {6, "tensor.pad", ".linalg.`decompose_pad|pad_vectorization'"},
    {5, "tensor.pad tensor.generate tensor.from_elements", "transform.structured.rewrite_in_destination_passing_style %op : (!op) -> !op"},
    {2, "tensor.insert_slice", "transform.structured.insert_slice_to_copy %op : (!op) -> !op"},
    {10, "tensor.concat", ".tensor.decompose_concat"},
    {4, "tensor.extract_slice tensor.insert_slice", "`fold-tensor-subset-ops|loop-invariant-subset-hoisting|eliminate-empty-tensors'"},
    {4, "tensor.extract_slice tensor.insert_slice tensor.collapse tensor.expand", ".tensor.`drop_redundant_insert_slice_rank_expansion|fold_tensor_empty|merge_consecutive_insert_extract_slice|reassociative_reshape_folding|bubble_up_extract_slice|rewrite_as_constant aggressive'"},
    {2, "tensor.dim", "`resolve-shaped-type-result-dims|reify-result-shapes'"},
    {14, "tensors", "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops `|function-boundary-type-conversion=identity-layout-map'}"},
    {2, "tensors", "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries `|copy-before-write'}"},

    {6, "memref.subview memref.collapse memref.expand", "`fold-memref-alias-ops|expand-strided-metadata'"},
    {1, "memref.load memref.store", "`flatten-memref|func.func(affine-raise-from-memref)'"},
    {1, "memref.load memref.store vector.transfer", ".memref.extract_address_computations"},
    {3, "memref.alloc", "`buffer-hoisting|buffer-loop-hoisting|promote-buffers-to-stack|optimize-allocation-liveness|sroa,mem2reg'"},
    {2, "memref.alloc", "buffer-deallocation-pipeline"},
    {1, "memref.alloc", "%a = transform.cast %op : !op to !transform.op<\"memref.alloc\">\n"
                        "transform.memref.multibuffer %a {factor = 2} : (!transform.op<\"memref.alloc\">) -> !op"},
    {6, "bufferization.clone bufferization.dealloc", "`convert-bufferization-to-memref|bufferization-lower-deallocations'"},
    {8, "memref.reshape", "memref-expand"},

    {8, "scf.for", "scf-for-loop-`peeling|peeling|peeling{peel-front}|peeling{skip-partial=0}|specialization|range-folding|canonicalization'"},
    {2, "scf.for", "scf-for-to-while"},
    {2, "scf.", "convert-scf-to-cf"},
    {5, "scf.for affine.for", "transform.loop.`unroll|unroll|unroll_and_jam' %op {factor = `2|2|3|4'} : !op"},
    {2, "scf.for affine.for", "transform.loop.coalesce %op : (!op) -> !op"},
    {1, "scf.for", "transform.loop.promote_if_one_iteration %op : !op"},
    {1, "scf.for scf.if", "transform.loop.outline %op {func_name = \"outlined\"} : (!op) -> (!op, !op)\n"
                          "%f = transform.structured.match attributes {sym_name = \"outlined\"} in %root : (!op) -> !op\n"
                          "%p = transform.param.constant \"private\" -> !transform.any_param\n"
                          "transform.annotate %f \"sym_visibility\" = %p : !op, !transform.any_param"},
    {6, "scf.forall", "scf-forall-to-`for|parallel'"},
    {8, "scf.parallel", "scf-parallel-loop-`fusion|specialization|tiling{parallel-loop-tile-sizes=`2|3|4',`1|2' no-min-max-bounds=`0|0|1'}'"},

    {5, "affine.", "lower-affine"},
    {2, "affine.", "`affine-simplify-structures|func.func(affine-simplify-min-max)'"},
    {8, "affine.delinearize affine.linearize", "affine-expand-index-ops`|-as-affine'"},
    {8, "affine.for", "affine-loop-tile{tile-size=`2|3|4' separate=`0|0|1'}"},
    {5, "affine.for", "func.func(`affine-loop-unroll{`unroll-factor=2|unroll-factor=3|unroll-full'}|affine-loop-unroll-jam{unroll-jam-factor=2}')"},
    {8, "affine.for", "`affine-loop-fusion|affine-loop-normalize|affine-loop-coalescing|affine-loop-invariant-code-motion|affine-scalrep|affine-parallelize{parallel-reductions=`0|1'}'"},
    {3, "affine.for", "affine-super-vectorize{virtual-vector-size=`2|4' vectorize-reductions=`0|1'}"},
    {2, "affine.for", "affine-data-copy-generate{generate-dma=0 fast-mem-space=0}"},

    {6, "vector.transfer", "convert-vector-to-scf{full-unroll=`0|1' lower-tensors=`0|1'}"},
    {5, "vector.transfer", ".vector.`transfer_permutation_patterns|lower_transfer max_transfer_rank = 1|rank_reducing_subview_patterns|split_transfer_full_partial split_transfer_strategy = \"`linalg-copy|vector-transfer'\"'"},
    {1, "vector.transfer", "%f = transform.get_parent_op %op {op_name = \"func.func\"} : (!op) -> !op\n"
                           "transform.structured.hoist_redundant_vector_transfers %f : (!op) -> !op"},
    {4, "vector.", ".vector.`cast_away_vector_leading_one_dim|drop_unit_dims_with_shape_cast|sink_ops|sink_mem_ops|fold_arith_extension|elementwise_to_vector'"},
    {8, "vector.mask", "lower-vector-mask"},
    {4, "vector.create_mask vector.constant_mask", ".vector.`lower_create_mask|lower_masks|materialize_masks|lower_masked_transfers'"},
    {15, "vector.contract", ".vector.lower_contraction lowering_strategy = `dot|outerproduct|parallelarith'"},
    {10, "vector.multi_reduction", ".vector.`lower_multi_reduction lowering_strategy = `innerparallel|innerreduction'|reduction_to_contract'"},
    {12, "vector.outerproduct", ".vector.lower_outerproduct"},
    {8, "vector.transpose", ".vector.lower_transpose lowering_strategy = `eltwise|shuffle_1d'"},
    {5, "vector.broadcast", ".vector.lower_broadcast"},
    {8, "vector.shape_cast", ".vector.lower_shape_cast"},
    {12, "vector.gather", ".vector.lower_gather"},
    {10, "vector.interleave vector.deinterleave", ".vector.`lower_interleave|interleave_to_shuffle'"},
    {10, "vector.to_elements", "func.func(lower-vector-to-from-elements-to-shuffle-tree)"},
};
// clang-format on

}  // namespace

std::span<const Step> Steps() { return kSteps; }

}  // namespace tileproof::fuzz
