// RUN: tileproof-opt %s --tp-fold-unit-kernel-loops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @nchw
// CHECK-NOT: extract_slice
// CHECK: tensor.collapse_shape %arg1 {{.*}} into tensor<7x2xf32>
// CHECK: linalg.generic {{.*}} -> (d0, d4, d2, d3)>, {{.*}} -> (d1, d4)>, {{.*}} -> (d0, d1, d2, d3)>]
func.func @nchw(%x: tensor<5x2x4x5xf32>, %w: tensor<7x2x1x1xf32>, %y: tensor<5x7x4x5xf32>) -> tensor<5x7x4x5xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<5x2x4x5xf32>, tensor<7x2x1x1xf32>) outs(%y : tensor<5x7x4x5xf32>) -> tensor<5x7x4x5xf32>
  return %r : tensor<5x7x4x5xf32>
}

// CHECK-LABEL: @strides_and_dilations
// CHECK: tensor.extract_slice %arg0[0, 0, 0, 0] [%{{.*}}, 4, 3, 8] [1, 2, 3, 1]
// CHECK: linalg.generic {{.*}} -> (d0, d1, d2, d4)>, {{.*}} -> (d3, d4)>,
func.func @strides_and_dilations(%x: tensor<?x8x7x8xf32>, %w: tensor<5x1x1x8xf32>, %y: tensor<?x4x3x5xf32>) -> tensor<?x4x3x5xf32> {
  %r = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<4> : tensor<2xi64>}
      ins(%x, %w : tensor<?x8x7x8xf32>, tensor<5x1x1x8xf32>) outs(%y : tensor<?x4x3x5xf32>) -> tensor<?x4x3x5xf32>
  return %r : tensor<?x4x3x5xf32>
}

// CHECK-LABEL: @input_may_be_larger
// CHECK: %[[W:.*]] = tensor.dim %arg2, %c1
// CHECK: tensor.extract_slice %arg0[0, 0, 0] [2, %[[W]], 3] [1, 1, 1]
func.func @input_may_be_larger(%x: tensor<2x?x3xf32>, %w: tensor<1x3x4xf32>, %y: tensor<2x?x4xf32>) -> tensor<2x?x4xf32> {
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<2x?x3xf32>, tensor<1x3x4xf32>) outs(%y : tensor<2x?x4xf32>) -> tensor<2x?x4xf32>
  return %r : tensor<2x?x4xf32>
}

// CHECK-LABEL: @one_unit_kernel_dimension
// CHECK: linalg.generic {{.*}} -> (d0, d1, d2 + d4, d5)>, {{.*}} -> (d4, d5, d3)>,
// CHECK-SAME: tile_sizes = {{\[}}[1, 2, 4, 8, 0, 0], [0, 0, 0, 0, 1, 2]]
func.func @one_unit_kernel_dimension(%x: tensor<2x6x8x4xf32>, %w: tensor<1x3x4x5xf32>, %y: tensor<2x6x6x5xf32>) -> tensor<2x6x6x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {lowering_config = #tp.lowering_config<tile_sizes = [[1, 2, 4, 8, 0, 0, 0], [0, 0, 0, 0, 1, 1, 2]]>}
      ins(%x, %w : tensor<2x6x8x4xf32>, tensor<1x3x4x5xf32>) outs(%y : tensor<2x6x6x5xf32>) -> tensor<2x6x6x5xf32>
  return %r : tensor<2x6x6x5xf32>
}

// The kernel loop comes first, the input is shifted, and the body reads indices.
// CHECK-LABEL: @generic
// CHECK: tensor.extract_slice %arg0[1] [4] [2]
// CHECK: linalg.generic {{.*}} iterator_types = ["parallel"]
// CHECK: linalg.index 0
// CHECK-NOT: linalg.index
func.func @generic(%x: tensor<9xindex>, %w: tensor<1xindex>, %y: tensor<4xindex>) -> tensor<4xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(k, i) -> (2 * i + k + 1)>, affine_map<(k, i) -> (k)>, affine_map<(k, i) -> (i)>],
                       iterator_types = ["reduction", "parallel"]}
      ins(%x, %w : tensor<9xindex>, tensor<1xindex>) outs(%y : tensor<4xindex>) {
  ^bb0(%in: index, %weight: index, %out: index):
    %k = linalg.index 0 : index
    %i = linalg.index 1 : index
    %position = arith.addi %i, %k : index
    %term = arith.addi %in, %position : index
    %sum = arith.addi %out, %term : index
    linalg.yield %sum : index
  } -> tensor<4xindex>
  return %r : tensor<4xindex>
}

// CHECK-LABEL: @memrefs
// CHECK: memref.subview %arg0[0, 0, 0, 0] [2, 3, 2, 2] [1, 1, 2, 2]
// CHECK: memref.collapse_shape %arg1
// CHECK: linalg.generic
func.func @memrefs(%x: memref<2x3x4x4xf32>, %w: memref<5x3x1x1xf32>, %y: memref<2x5x2x2xf32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<2> : tensor<2xi64>} ins(%x, %w : memref<2x3x4x4xf32>, memref<5x3x1x1xf32>) outs(%y : memref<2x5x2x2xf32>)
  return
}

!filter = memref<5x1x2x1xf32, strided<[?, ?, ?, ?], offset: ?>>

// MLIR would read a subview to 5x1x2 as dropping the unit channel.
// CHECK-LABEL: @unit_dimensions_that_strides_do_not_tell_apart
// CHECK: memref.collapse_shape %arg1 {{\[}}[0], [1], [2, 3]]
func.func @unit_dimensions_that_strides_do_not_tell_apart(%x: memref<1x1x3x4xf32>, %w: !filter, %y: memref<1x5x2x4xf32>) {
  linalg.conv_2d_nchw_fchw ins(%x, %w : memref<1x1x3x4xf32>, !filter) outs(%y : memref<1x5x2x4xf32>)
  return
}

// A unit channel and a unit K are not kernel loops.
// CHECK-LABEL: @other_loops_stay
// CHECK: linalg.conv_2d_nhwc_hwcf
// CHECK: linalg.matmul
func.func @other_loops_stay(%x: tensor<1x4x4x1xf32>, %w: tensor<2x2x1x1xf32>, %y: tensor<1x3x3x1xf32>, %a: tensor<1x1xf32>) -> (tensor<1x3x3x1xf32>, tensor<1x1xf32>) {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) outs(%y : tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  %s = linalg.matmul ins(%a, %a : tensor<1x1xf32>, tensor<1x1xf32>) outs(%a : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r, %s : tensor<1x3x3x1xf32>, tensor<1x1xf32>
}
