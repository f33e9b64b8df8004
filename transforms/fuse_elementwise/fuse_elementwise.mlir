// RUN: tileproof-opt %s --tp-fuse-elementwise --mlir-print-local-scope | FileCheck %s --implicit-check-not="= linalg."

!v = tensor<?xf32>

// CHECK-LABEL: @diamond
// CHECK: = linalg.generic {{.*}} ins(%arg0 :
// CHECK-NEXT: ^bb0
// CHECK-NEXT: math.exp
// CHECK-NEXT: arith.negf
// CHECK-NEXT: arith.mulf
func.func @diamond(%a: !v) -> !v {
  %top = linalg.exp ins(%a : !v) outs(%a : !v) -> !v
  %side = linalg.negf ins(%top : !v) outs(%a : !v) -> !v
  %r = linalg.mul ins(%top, %side : !v, !v) outs(%a : !v) -> !v
  return %r : !v
}

// CHECK-LABEL: @configured
// CHECK: = linalg.exp
// CHECK: = linalg.negf
func.func @configured(%a: !v) -> !v {
  %e = linalg.exp {lowering_config = #tp.lowering_config<tile_sizes = [[64]]>} ins(%a : !v) outs(%a : !v) -> !v
  %r = linalg.negf ins(%e : !v) outs(%a : !v) -> !v
  return %r : !v
}

!m = tensor<8x8xf32>
!split = tensor<2x4x8xf32>

// CHECK-LABEL: @reshape_after_a_matmul
// CHECK: %[[SUMS:.*]] = linalg.matmul
// CHECK: %[[FLAT:[0-9]+]] = linalg.generic {{.*}} ins(%[[SUMS]],
// CHECK: tensor.expand_shape %[[FLAT]]
func.func @reshape_after_a_matmul(%a: !m, %b: !split) -> !split {
  %sums = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m
  %split = tensor.expand_shape %sums [[0, 1], [2]] output_shape [2, 4, 8] : !m into !split
  %r = linalg.add ins(%split, %b : !split, !split) outs(%b : !split) -> !split
  return %r : !split
}
