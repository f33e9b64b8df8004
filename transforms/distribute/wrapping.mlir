// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,OFFSETS
// RUN: tileproof-opt %s --tp-distribute --canonicalize --cse --tp-tile-inner-levels --tp-remove-single-iteration-loops --tp-distribute | FileCheck %s

// CHECK-LABEL: @one_tile
// CHECK-SAME: #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>
// CHECK: scf.forall ({{.*}}) in (1, 1)
// CHECK-NOT: scf.forall (
// CHECK: linalg.matmul
// CHECK: tensor.parallel_insert_slice {{.*}}[0, 0] [32, 32] [1, 1]
// CHECK: mapping = [#gpu.block<y>, #gpu.block<x>]
func.func @one_tile(%a: tensor<32x32xf16>, %b: tensor<32x32xf16>, %c: tensor<32x32xf16>) -> tensor<32x32xf16> {
  %r = linalg.matmul ins(%a, %b : tensor<32x32xf16>, tensor<32x32xf16>) outs(%c : tensor<32x32xf16>) -> tensor<32x32xf16>
  return %r : tensor<32x32xf16>
}

// CHECK-LABEL: @one_trip_in_one_dimension
// CHECK-SAME: #tp.translation_info<workgroup_size = [64, 2, 1], subgroup_size = 64>
// CHECK: scf.forall ({{.*}}) in (1, %
// OFFSETS: tensor.extract_slice %arg0[0, 0] [6, 3]
// OFFSETS: tensor.extract_slice %arg1[0, %
// CHECK: tensor.parallel_insert_slice {{.*}}[0, %{{.*}}] [6, %
func.func @one_trip_in_one_dimension(%a: tensor<6x3xf32>, %b: tensor<3x?xf32>, %c: tensor<6x?xf32>) -> tensor<6x?xf32>
    attributes {translation_info = #tp.translation_info<workgroup_size = [64, 2, 1]>} {
  %r = linalg.matmul ins(%a, %b : tensor<6x3xf32>, tensor<3x?xf32>) outs(%c : tensor<6x?xf32>) -> tensor<6x?xf32>
  return %r : tensor<6x?xf32>
}

// CHECK-LABEL: @rank_zero
// CHECK: scf.forall ({{.*}}) in (1)
// CHECK: linalg.add
// CHECK: mapping = [#gpu.block<x>]
func.func @rank_zero(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = linalg.add ins(%a, %b : tensor<f32>, tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @only_a_reduction
// CHECK: scf.forall ({{.*}}) in (1)
// CHECK: linalg.dot
// CHECK: mapping = [#gpu.block<x>]
func.func @only_a_reduction(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<f32>) {
  linalg.dot ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<f32>)
  return
}

// CHECK-LABEL: @nothing_tiled
// CHECK: scf.forall ({{.*}}) in (1)
// CHECK: linalg.matmul
// CHECK: mapping = [#gpu.block<x>]
func.func @nothing_tiled(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[0, 0, 0]]>}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Of a sum of no terms, only the fill is left.
// CHECK-LABEL: @no_iterations
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK-NOT: linalg.matmul
func.func @no_iterations(%a: tensor<4x0xf32>, %b: tensor<0x5xf32>, %c: tensor<4x5xf32>, %v: f32) -> tensor<4x5xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%c : tensor<4x5xf32>) -> tensor<4x5xf32>
  %r = linalg.matmul ins(%a, %b : tensor<4x0xf32>, tensor<0x5xf32>) outs(%filled : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
