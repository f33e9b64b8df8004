// RUN: tileproof-opt %s --tp-fuse-transposes --mlir-print-local-scope | FileCheck %s

// The permutation is not its own inverse.
// CHECK-LABEL: @transpose_and_broadcast
// CHECK-NEXT: linalg.generic {{.*}} -> (d3, d0, d1)>, {{.*}} -> (d3, d2)>, {{.*}} ins(%arg0, %arg1 :
func.func @transpose_and_broadcast(%a: tensor<5x2x?xf32>, %b: tensor<5x6xf32>, %c: tensor<2x?x6xf32>, %room: tensor<2x?x5xf32>) -> tensor<2x?x6xf32> {
  %at = linalg.transpose ins(%a : tensor<5x2x?xf32>) outs(%room : tensor<2x?x5xf32>) permutation = [1, 2, 0]
  %empty = tensor.empty() : tensor<2x5x6xf32>
  %bb = linalg.broadcast ins(%b : tensor<5x6xf32>) outs(%empty : tensor<2x5x6xf32>) dimensions = [0]
  %r = linalg.batch_matmul ins(%at, %bb : tensor<2x?x5xf32>, tensor<2x5x6xf32>) outs(%c : tensor<2x?x6xf32>) -> tensor<2x?x6xf32>
  return %r : tensor<2x?x6xf32>
}

// Without the broadcasts, nothing would say how long the sum is.
// CHECK-LABEL: @one_operand_keeps_the_extent
// CHECK: %[[WIDE:.*]] = linalg.broadcast
// CHECK: linalg.generic {{.*}} ins(%arg0, %[[WIDE]] :
func.func @one_operand_keeps_the_extent(%a: tensor<4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x7xf32>
  %wide = linalg.broadcast ins(%a : tensor<4xf32>) outs(%empty : tensor<4x7xf32>) dimensions = [1]
  %r = linalg.matmul_transpose_b ins(%wide, %wide : tensor<4x7xf32>, tensor<4x7xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

// CHECK-LABEL: @configured_transpose_stays
// CHECK: linalg.transpose
// CHECK: linalg.matmul
func.func @configured_transpose_stays(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %at = linalg.transpose ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) permutation = [1, 0]
      {lowering_config = #tp.lowering_config<tile_sizes = [[2, 2]]>}
  %r = linalg.matmul ins(%at, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
