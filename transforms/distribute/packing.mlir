// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s --implicit-check-not=linalg. --implicit-check-not="scf.forall ("

// CHECK-LABEL: @one_workgroup
// CHECK: scf.forall ({{.*}}) in (1, 1)
// CHECK: linalg.unpack
// CHECK: linalg.matmul
// CHECK: linalg.pack
// CHECK: tensor.parallel_insert_slice {{.*}}[0, 0, 0, 0] [4, 2, 8, 16]
func.func @one_workgroup(%packed: tensor<4x2x8x16xf16>, %b: tensor<32x32xf16>, %c: tensor<32x32xf16>) -> tensor<4x2x8x16xf16> {
  %a = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [8, 16] into %b : tensor<4x2x8x16xf16> -> tensor<32x32xf16>
  %r = linalg.matmul ins(%a, %b : tensor<32x32xf16>, tensor<32x32xf16>) outs(%c : tensor<32x32xf16>) -> tensor<32x32xf16>
  %out = linalg.pack %r inner_dims_pos = [0, 1] inner_tiles = [8, 16] into %packed : tensor<32x32xf16> -> tensor<4x2x8x16xf16>
  return %out : tensor<4x2x8x16xf16>
}

// CHECK-LABEL: @packed_matmul
// CHECK: scf.forall (
// CHECK-COUNT-2: linalg.pack
// CHECK: linalg.fill
// CHECK: linalg.mmt4d
// CHECK: linalg.unpack
func.func @packed_matmul(%a: tensor<37x20xf32>, %b: tensor<20x45xf32>) -> tensor<37x45xf32> {
  %zero = arith.constant 0.0 : f32
  %a_room = tensor.empty() : tensor<5x5x8x4xf32>
  %b_room = tensor.empty() : tensor<3x5x16x4xf32>
  %c_room = tensor.empty() : tensor<5x3x8x16xf32>
  %room = tensor.empty() : tensor<37x45xf32>
  %ap = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %a_room : tensor<37x20xf32> -> tensor<5x5x8x4xf32>
  %bp = linalg.pack %b padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [16, 4] into %b_room : tensor<20x45xf32> -> tensor<3x5x16x4xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%c_room : tensor<5x3x8x16xf32>) -> tensor<5x3x8x16xf32>
  %r = linalg.mmt4d ins(%ap, %bp : tensor<5x5x8x4xf32>, tensor<3x5x16x4xf32>) outs(%filled : tensor<5x3x8x16xf32>) -> tensor<5x3x8x16xf32>
  %out = linalg.unpack %r inner_dims_pos = [0, 1] inner_tiles = [8, 16] into %room : tensor<5x3x8x16xf32> -> tensor<37x45xf32>
  return %out : tensor<37x45xf32>
}

// CHECK-LABEL: @dynamic_with_padding
// CHECK: scf.forall (
// CHECK: linalg.matmul
// CHECK: linalg.pack
func.func @dynamic_with_padding(%a: tensor<?x8xf32>, %b: tensor<8x20xf32>, %c: tensor<?x20xf32>, %pad: f32) -> tensor<3x?x16x8xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %c, %c0 : tensor<?x20xf32>
  %tiles = affine.apply affine_map<()[rows] -> (rows ceildiv 16)>()[%rows]
  %room = tensor.empty(%tiles) : tensor<3x?x16x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x20xf32>) outs(%c : tensor<?x20xf32>) -> tensor<?x20xf32>
  %out = linalg.pack %r padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [16, 8] into %room : tensor<?x20xf32> -> tensor<3x?x16x8xf32>
  return %out : tensor<3x?x16x8xf32>
}

// Tiles of 16 rows would cut the inner tiles of 12.
// CHECK-LABEL: @unaligned_tiles
// CHECK: scf.forall (
// CHECK: linalg.unpack
// CHECK: scf.forall (
// CHECK: linalg.matmul
// CHECK: scf.forall (
// CHECK: linalg.pack
func.func @unaligned_tiles(%packed: tensor<5x8x12xf32>, %b: tensor<8x8xf32>, %c: tensor<60x8xf32>) -> tensor<5x8x12xf32> {
  %a = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [12] into %c : tensor<5x8x12xf32> -> tensor<60x8xf32>
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[16, 16, 0]]>}
      ins(%a, %b : tensor<60x8xf32>, tensor<8x8xf32>) outs(%c : tensor<60x8xf32>) -> tensor<60x8xf32>
  %out = linalg.pack %r inner_dims_pos = [0] inner_tiles = [12] into %packed : tensor<60x8xf32> -> tensor<5x8x12xf32>
  return %out : tensor<5x8x12xf32>
}
