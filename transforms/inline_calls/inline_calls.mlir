// RUN: tileproof-opt %s --tp-inline-calls | FileCheck %s --implicit-check-not=call

// CHECK-LABEL: @main
// CHECK-SAME: workgroup_size = [128, 1, 1]
// CHECK-NEXT: %[[FIRST:.*]] = linalg.matmul ins(%arg0, %arg0
// CHECK-NEXT: %[[SECOND:.*]] = linalg.matmul ins(%[[FIRST]], %[[FIRST]]
// CHECK-NEXT: return %[[SECOND]]
func.func @main(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = call @twice(%a) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

func.func private @twice(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = call @square(%a) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %s = call @square(%r) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return %s : tensor<4x4xf32>
}

func.func private @square(%a: tensor<4x4xf32>) -> tensor<4x4xf32>
    attributes {translation_info = #tp.translation_info<workgroup_size = [128, 1, 1]>} {
  %r = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
