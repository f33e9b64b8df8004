// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @large
// CHECK-SAME: workgroup_size = [512, 1, 1]
// CHECK: tile_sizes = {{\[}}[256, 256, 0], [0, 0, 64]], partitionable_loops = [0, 1]>
func.func @large(%a: tensor<4096x4096xf16>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<4096x4096xf16>, tensor<4096x4096xf16>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

// CHECK-LABEL: @too_few_large_tiles
// CHECK-SAME: workgroup_size = [256, 1, 1]
// CHECK: tile_sizes = {{\[}}[128, 128, 0], [0, 0, 64]]
func.func @too_few_large_tiles(%a: tensor<2048x2048xf16>, %c: tensor<2048x2048xf32>) -> tensor<2048x2048xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<2048x2048xf16>, tensor<2048x2048xf16>) outs(%c : tensor<2048x2048xf32>) -> tensor<2048x2048xf32>
  return %r : tensor<2048x2048xf32>
}

// A side of the tile spans images, rows and columns, and pads none of them.
// CHECK-LABEL: @small_images
// CHECK: tile_sizes = {{\[}}[2, 8, 8, 64, 0, 0, 0], [0, 0, 0, 0, 1, 1, 64]]
func.func @small_images(%x: tensor<32x58x58x64xf16>, %w: tensor<3x3x64x64xf16>, %y: tensor<32x56x56x64xf32>) -> tensor<32x56x56x64xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<32x58x58x64xf16>, tensor<3x3x64x64xf16>) outs(%y : tensor<32x56x56x64xf32>) -> tensor<32x56x56x64xf32>
  return %r : tensor<32x56x56x64xf32>
}

// A step takes a whole row of the filter.
// CHECK-LABEL: @few_channels
// CHECK: tile_sizes = {{\[}}[{{.*}}], [0, 0, 0, 0, 1, 0, 32]]
func.func @few_channels(%x: tensor<1x70x70x3xf16>, %w: tensor<7x7x3x64xf16>, %y: tensor<1x64x64x64xf32>) -> tensor<1x64x64x64xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x70x70x3xf16>, tensor<7x7x3x64xf16>) outs(%y : tensor<1x64x64x64xf32>) -> tensor<1x64x64x64xf32>
  return %r : tensor<1x64x64x64xf32>
}

// CHECK-LABEL: @few_tiles_of_wide_elements
// CHECK: tile_sizes = {{\[}}[64, 16, 0], [0, 0, 64]]
func.func @few_tiles_of_wide_elements(%a: tensor<500x500xf32>, %b: tensor<500x9xf32>, %c: tensor<500x9xf32>) -> tensor<500x9xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<500x500xf32>, tensor<500x9xf32>) outs(%c : tensor<500x9xf32>) -> tensor<500x9xf32>
  return %r : tensor<500x9xf32>
}

// The last level leaves one product of bounded size.
// CHECK-LABEL: @inner_level_left_out
// CHECK: tile_sizes = {{\[}}[2, 24, 0, 0], [1, 0, 128, 32]]
func.func @inner_level_left_out(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[2, 24, 0, 0]]>}
      ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%c : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// CHECK-LABEL: @only_an_interchange
// CHECK: scf.forall ({{.*}}) in (4, 10)
// CHECK: tile_sizes = {{\[}}[32, 32, 0], [0, 0, 32]], tile_interchange = {{\[}}[1, 0, 2], [0, 1, 2]]
func.func @only_an_interchange(%a: tensor<300x8xf32>, %b: tensor<8x100xf32>, %c: tensor<300x100xf32>) -> tensor<300x100xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_interchange = [[1, 0, 2]]>}
      ins(%a, %b : tensor<300x8xf32>, tensor<8x100xf32>) outs(%c : tensor<300x100xf32>) -> tensor<300x100xf32>
  return %r : tensor<300x100xf32>
}

// A slice cannot hold what a tile of j reads.
// CHECK-LABEL: @a_loop_under_a_mod_stays_whole
// CHECK: tile_sizes = {{\[}}[1024, 0]]
func.func @a_loop_under_a_mod_stays_whole(%a: tensor<3xf32>, %c: tensor<?x10xf32>) -> tensor<?x10xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j mod 3)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3xf32>) outs(%c : tensor<?x10xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?x10xf32>
  return %r : tensor<?x10xf32>
}
