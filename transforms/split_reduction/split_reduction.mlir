// RUN: tileproof-opt %s --tp-split-reduction --allow=reassoc,nsz,contract,widen | FileCheck %s

// CHECK-LABEL: @skinny
// CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<16x8x512xf16>
// CHECK: tensor.expand_shape %arg1 {{.*}} into tensor<8x512x4096xf16>
// CHECK: linalg.generic {{.*}} tensor<8x16x4096xf32>
// CHECK: linalg.reduce
// CHECK: linalg.generic {{.*}} ins(%arg2, {{.*}} : tensor<16x4096xf16>, tensor<16x4096xf32>)
// CHECK: arith.truncf
func.func @skinny(%a: tensor<16x4096xf16>, %b: tensor<4096x4096xf16>, %c: tensor<16x4096xf16>) -> tensor<16x4096xf16> {
  %r = linalg.matmul ins(%a, %b : tensor<16x4096xf16>, tensor<4096x4096xf16>) outs(%c : tensor<16x4096xf16>) -> tensor<16x4096xf16>
  return %r : tensor<16x4096xf16>
}

// CHECK-LABEL: @integers
// CHECK: linalg.generic {{.*}} tensor<9x3x5xi32>
func.func @integers(%a: tensor<3x2304xi8>, %b: tensor<2304x5xi8>, %c: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2304xi8>, tensor<2304x5xi8>) outs(%c : tensor<3x5xi32>) -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}

// CHECK-LABEL: @enough_tiles
// CHECK-NEXT: linalg.matmul
func.func @enough_tiles(%a: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%a : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

// CHECK-LABEL: @configured
// CHECK-NEXT: linalg.matmul
func.func @configured(%a: tensor<4x4096xf32>, %b: tensor<4096x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[16, 16, 0]]>}
      ins(%a, %b : tensor<4x4096xf32>, tensor<4096x4xf32>) outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
