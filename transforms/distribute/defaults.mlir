// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @large
// CHECK: tile_sizes = {{\[}}[128, 128, 0], [0, 0, 64]], partitionable_loops = [0, 1]>
func.func @large(%a: tensor<4096x4096xf16>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<4096x4096xf16>, tensor<4096x4096xf16>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

// CHECK-LABEL: @few_tiles_of_wide_elements
// CHECK: tile_sizes = {{\[}}[64, 16, 0], [0, 0, 32]]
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
// CHECK: scf.forall ({{.*}}) in (2, 5)
// CHECK: tile_sizes = {{\[}}[64, 64, 0], [0, 0, 32]], tile_interchange = {{\[}}[1, 0, 2], [0, 1, 2]]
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
