// RUN: tileproof-opt %s --tp-decompose --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @concat
// CHECK: tensor.pad %arg0 low[0] high[3]
// CHECK: tensor.pad %arg1 low[2] high[0]
// CHECK: linalg.generic
// CHECK: arith.select
func.func @concat(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<5xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// An argument may have any strides, so only the first has none of its own.
// CHECK-LABEL: @returned_views
// CHECK: %[[MERGED:.*]] = tensor.collapse_shape %arg0
// CHECK: %[[SQUEEZED:.*]] = tensor.collapse_shape %arg1
// CHECK: %[[COPY:.*]] = linalg.generic {{.*}} ins(%[[MERGED]] :
// CHECK: return %[[COPY]], %[[SQUEEZED]]
func.func @returned_views(%a: tensor<2x3xf32>, %b: tensor<1x6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %merged = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %squeezed = tensor.collapse_shape %b [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
  return %merged, %squeezed : tensor<6xf32>, tensor<6xf32>
}

// CHECK-LABEL: @dead
// CHECK-NEXT: return %arg0
func.func @dead(%a: tensor<2xf32>) -> tensor<2xf32> {
  %first = arith.addf %a, %a : tensor<2xf32>
  %second = arith.addf %first, %a : tensor<2xf32>
  %third = arith.addf %second, %a : tensor<2xf32>
  return %a : tensor<2xf32>
}
