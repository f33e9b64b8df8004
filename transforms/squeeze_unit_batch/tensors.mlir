// RUN: tileproof-opt %s --tp-squeeze-unit-batch --mlir-print-local-scope | FileCheck %s --implicit-check-not=linalg.copy --implicit-check-not=insert_slice

// CHECK-LABEL: @dynamic
// CHECK-COUNT-3: tensor.collapse_shape {{.*}} {{\[}}[0, 1], [2]] : tensor<1x?x?xf{{..}}> into tensor<?x?xf
// CHECK: linalg.matmul ins
// CHECK: tensor.expand_shape {{.*}} into tensor<1x?x?xf32>
func.func @dynamic(%a: tensor<1x?x?xf16>, %b: tensor<1x?x?xf16>, %c: tensor<1x?x?xf32>) -> tensor<1x?x?xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<1x?x?xf16>, tensor<1x?x?xf16>) outs(%c : tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
  return %r : tensor<1x?x?xf32>
}

// CHECK-LABEL: @other_unit_dimensions_stay
// CHECK: linalg.matmul ins({{.*}} : tensor<1x8xf32>, tensor<8x1xf32>) outs({{.*}} : tensor<1x1xf32>)
func.func @other_unit_dimensions_stay(%a: tensor<1x1x8xf32>, %b: tensor<1x8x1xf32>, %c: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<1x1x8xf32>, tensor<1x8x1xf32>) outs(%c : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %r : tensor<1x1x1xf32>
}

// CHECK-LABEL: @batch_known_from_one_operand
// CHECK: linalg.matmul ins({{.*}} : tensor<4x5xf32>, tensor<5x6xf32>) outs({{.*}} : tensor<4x6xf32>)
// CHECK: tensor.cast {{.*}} to tensor<?x4x6xf32>
func.func @batch_known_from_one_operand(%a: tensor<?x4x5xf32>, %b: tensor<1x5x6xf32>, %c: tensor<?x4x6xf32>) -> tensor<?x4x6xf32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<?x4x5xf32>, tensor<1x5x6xf32>) outs(%c : tensor<?x4x6xf32>) -> tensor<?x4x6xf32>
  return %r : tensor<?x4x6xf32>
}

// CHECK-LABEL: @transposed
// CHECK: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>,
func.func @transposed(%a: tensor<1x5x4xi8>, %b: tensor<1x5x6xi8>, %c: tensor<1x4x6xi32>) -> tensor<1x4x6xi32> {
  %r = linalg.batch_matmul_transpose_a ins(%a, %b : tensor<1x5x4xi8>, tensor<1x5x6xi8>) outs(%c : tensor<1x4x6xi32>) -> tensor<1x4x6xi32>
  return %r : tensor<1x4x6xi32>
}

// CHECK-LABEL: @broadcast_and_unsigned
// CHECK: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d2, d1)>,
// CHECK-SAME: cast_unsigned{{.*}} ins(%arg0, %arg1 :
func.func @broadcast_and_unsigned(%a: tensor<5xi8>, %b: tensor<5x6xi8>, %c: tensor<1x4x6xi32>) -> tensor<1x4x6xi32> {
  %r = linalg.batch_matmul
      indexing_maps = [affine_map<(b, m, n, k) -> (k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<5xi8>, tensor<5x6xi8>) outs(%c : tensor<1x4x6xi32>) -> tensor<1x4x6xi32>
  return %r : tensor<1x4x6xi32>
}

// CHECK-LABEL: @configurations_carry_over
// CHECK: linalg.fill {lowering_config = #tp.lowering_config<tile_sizes = {{\[}}[32, 16]]>}
// CHECK: linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = {{\[}}[32, 16, 0], [0, 0, 8]],
// CHECK-SAME: tile_interchange = {{\[}}[1, 0, 2], [2, 0, 1]], partitionable_loops = [1]>}
func.func @configurations_carry_over(%a: tensor<1x40x50xf32>, %b: tensor<1x50x60xf32>, %c: tensor<1x40x60xf32>, %v: f32) -> tensor<1x40x60xf32> {
  %filled = linalg.fill {lowering_config = #tp.lowering_config<tile_sizes = [[1, 32, 16]]>}
      ins(%v : f32) outs(%c : tensor<1x40x60xf32>) -> tensor<1x40x60xf32>
  %r = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[1, 32, 16, 0], [0, 0, 0, 8]],
                                                tile_interchange = [[2, 0, 1, 3], [3, 0, 1, 2]], partitionable_loops = [0, 2]>}
      ins(%a, %b : tensor<1x40x50xf32>, tensor<1x50x60xf32>) outs(%filled : tensor<1x40x60xf32>) -> tensor<1x40x60xf32>
  return %r : tensor<1x40x60xf32>
}

// CHECK-LABEL: @other_batches_stay
// CHECK-COUNT-2: linalg.batch_matmul
func.func @other_batches_stay(%two: tensor<2x4x4xf32>, %any: tensor<?x4x4xf32>) -> (tensor<2x4x4xf32>, tensor<?x4x4xf32>) {
  %r = linalg.batch_matmul ins(%two, %two : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%two : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %s = linalg.batch_matmul ins(%any, %any : tensor<?x4x4xf32>, tensor<?x4x4xf32>) outs(%any : tensor<?x4x4xf32>) -> tensor<?x4x4xf32>
  return %r, %s : tensor<2x4x4xf32>, tensor<?x4x4xf32>
}
