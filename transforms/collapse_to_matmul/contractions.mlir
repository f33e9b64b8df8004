// RUN: tileproof-opt %s --tp-collapse-to-matmul --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @reductions_merge
// CHECK: linalg.matmul ins({{.*}} : tensor<4x?xf32>, tensor<?x5xf32>)
func.func @reductions_merge(%a: tensor<4x?x3xf32>, %b: tensor<?x3x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k, l) -> (m, k, l)>, affine_map<(m, n, k, l) -> (k, l, n)>, affine_map<(m, n, k, l) -> (m, n)>]
      ins(%a, %b : tensor<4x?x3xf32>, tensor<?x3x5xf32>) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// The sum runs over l outside k, and one loop over (k, l) would not.
// CHECK-LABEL: @reductions_in_the_other_order
// CHECK-NOT: collapse_shape
// CHECK: linalg.generic
func.func @reductions_in_the_other_order(%a: tensor<4x2x3xf32>, %b: tensor<2x3x5xf32>, %c: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(m, n, l, k) -> (m, k, l)>, affine_map<(m, n, l, k) -> (k, l, n)>, affine_map<(m, n, l, k) -> (m, n)>]
      ins(%a, %b : tensor<4x2x3xf32>, tensor<2x3x5xf32>) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// The tiles and the grid's axes follow their loops.
// CHECK-LABEL: @loops_in_another_order
// CHECK: linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = {{\[}}[32, 16, 0]], tile_interchange = {{\[}}[2, 1, 0]]>}
func.func @loops_in_another_order(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(k, n, m) -> (m, k)>, affine_map<(k, n, m) -> (k, n)>, affine_map<(k, n, m) -> (m, n)>]
      {lowering_config = #tp.lowering_config<tile_sizes = [[0, 16, 32]]>}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

#matmul = {
  indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

// CHECK-LABEL: @mixed_signs_are_no_matmul
// CHECK: linalg.generic
func.func @mixed_signs_are_no_matmul(%a: tensor<4x4xi8>, %c: tensor<4x4xi32>) -> tensor<4x4xi32> {
  %r = linalg.generic #matmul ins(%a, %a : tensor<4x4xi8>, tensor<4x4xi8>) outs(%c : tensor<4x4xi32>) {
  ^bb0(%x: i8, %y: i8, %out: i32):
    %signed = arith.extsi %x : i8 to i32
    %unsigned = arith.extui %y : i8 to i32
    %product = arith.muli %signed, %unsigned : i32
    %sum = arith.addi %out, %product : i32
    linalg.yield %sum : i32
  } -> tensor<4x4xi32>
  return %r : tensor<4x4xi32>
}

// CHECK-LABEL: @a_narrow_product_is_no_matmul
// CHECK: linalg.generic
func.func @a_narrow_product_is_no_matmul(%a: tensor<4x4xf16>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic #matmul ins(%a, %a : tensor<4x4xf16>, tensor<4x4xf16>) outs(%c : tensor<4x4xf32>) {
  ^bb0(%x: f16, %y: f16, %out: f32):
    %product = arith.mulf %x, %y : f16
    %wide = arith.extf %product : f16 to f32
    %sum = arith.addf %out, %wide : f32
    linalg.yield %sum : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
