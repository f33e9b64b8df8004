// Upstream's passes and transform scripts are checked only on request.
// RUN: tileproof-opt %s --transform-interpreter --canonicalize --inline --symbol-dce --check-each 2>&1 | FileCheck %s --check-prefix=PROVED
// RUN: tileproof-opt %s --transform-interpreter 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// PROVED: transform-interpreter is proved
// PROVED: canonicalize is proved
// PROVED-NOT: canonicalize
// PROVED: inline changed nothing
// PROVED: scf.for
// UNCHECKED-NOT: proved
// UNCHECKED: scf.for

// A tp pass is checked once, and the next pass starts from its result.
// RUN: sed '/^  transform/,/^  }/d' %s | tileproof-opt --pass-pipeline='builtin.module(func.func(tp-distribute,affine-loop-normalize))' --check-each 2>&1 | FileCheck %s --check-prefix=ONCE
// ONCE: tp-distribute is proved
// ONCE-NOT: tp-distribute
// ONCE: affine-loop-normalize on @f changed nothing

// The wrong twin: tiling both loops of the sum reorders it. No later pass runs.
// RUN: twin=$TEST_TMPDIR/twin.mlir; sed 's/tile_sizes \[4, 0, 0, 0\]/tile_sizes [0, 0, 0, 2]/' %s > $twin
// RUN: (tileproof-opt $twin --transform-interpreter --cse --check-each 2>&1 || echo "exit $?") | FileCheck %s --check-prefix=REFUTED --implicit-check-not=cse
// RUN: tileproof-opt $twin --transform-interpreter --check-each --allow=reassoc
// REFUTED: twin.mlir:{{[0-9:]+}} error: transform-interpreter is refuted
// REFUTED: exit 1

// An unknown pass does not stop the rest.
// RUN: (tileproof-opt %s --transform-interpreter --canonicalize --check-each --timeout=1ns 2>&1 || echo "exit $?") | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: transform-interpreter is unknown
// UNKNOWN: canonicalize is
// UNKNOWN: exit 3

module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<6x8x4xf32>, %b: tensor<6x4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<6x8x4xf32>, tensor<6x4x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
    return %r : tensor<8x8xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.batch_reduce_matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [4, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
