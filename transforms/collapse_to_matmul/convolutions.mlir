// RUN: tileproof-opt %s --tp-fold-unit-kernel-loops --tp-collapse-to-matmul --mlir-print-local-scope | FileCheck %s --implicit-check-not=linalg.transpose --implicit-check-not=linalg.broadcast

// CHECK-LABEL: @nhwc
// CHECK: linalg.matmul ins({{.*}} : tensor<32768x960xf16>, tensor<960x320xf16>) outs({{.*}} : tensor<32768x320xf32>)
func.func @nhwc(%x: tensor<2x128x128x960xf16>, %w: tensor<1x1x960x320xf16>, %y: tensor<2x128x128x320xf32>) -> tensor<2x128x128x320xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<2x128x128x960xf16>, tensor<1x1x960x320xf16>) outs(%y : tensor<2x128x128x320xf32>) -> tensor<2x128x128x320xf32>
  return %r : tensor<2x128x128x320xf32>
}

// CHECK-LABEL: @nhwc_dynamic
// CHECK: linalg.matmul ins({{.*}} : tensor<?x8xf16>, tensor<8x5xf16>)
func.func @nhwc_dynamic(%x: tensor<?x?x?x8xf16>, %w: tensor<1x1x8x5xf16>, %y: tensor<?x?x?x5xf32>) -> tensor<?x?x?x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<?x?x?x8xf16>, tensor<1x1x8x5xf16>) outs(%y : tensor<?x?x?x5xf32>) -> tensor<?x?x?x5xf32>
  return %r : tensor<?x?x?x5xf32>
}

// CHECK-LABEL: @one_pixel
// CHECK: linalg.matmul indexing_maps = {{.*}} -> (d1, d2)>, {{.*}} ins({{.*}} : tensor<1x8xf32>, tensor<1x8xf32>)
func.func @one_pixel(%x: tensor<1x1x1x8xf32>, %w: tensor<1x1x1x8xf32>, %y: tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32> {
  %r = linalg.conv_2d_nhwc_fhwc ins(%x, %w : tensor<1x1x1x8xf32>, tensor<1x1x1x8xf32>) outs(%y : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

// CHECK-LABEL: @nchw_with_a_batch
// CHECK: linalg.generic {{.*}} ins({{.*}} : tensor<5x2x20xf32>, tensor<7x2xf32>) outs({{.*}} : tensor<5x7x20xf32>)
func.func @nchw_with_a_batch(%x: tensor<5x2x4x5xf32>, %w: tensor<7x2x1x1xf32>, %y: tensor<5x7x4x5xf32>) -> tensor<5x7x4x5xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<5x2x4x5xf32>, tensor<7x2x1x1xf32>) outs(%y : tensor<5x7x4x5xf32>) -> tensor<5x7x4x5xf32>
  return %r : tensor<5x7x4x5xf32>
}

// CHECK-LABEL: @nchw_dynamic
// CHECK: linalg.generic {{.*}} ins({{.*}} : tensor<?x?x?xf32>, tensor<?x?xf32>)
func.func @nchw_dynamic(%x: tensor<?x?x?x?xf32>, %w: tensor<?x?x1x1xf32>, %y: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<?x?x?x?xf32>, tensor<?x?x1x1xf32>) outs(%y : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}

// The filter becomes the left operand.
// CHECK-LABEL: @nchw_of_one_image
// CHECK: linalg.matmul ins({{.*}} : tensor<7x2xf32>, tensor<2x20xf32>)
func.func @nchw_of_one_image(%x: tensor<1x2x4x5xf32>, %w: tensor<7x2x1x1xf32>, %y: tensor<1x7x4x5xf32>) -> tensor<1x7x4x5xf32> {
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x2x4x5xf32>, tensor<7x2x1x1xf32>) outs(%y : tensor<1x7x4x5xf32>) -> tensor<1x7x4x5xf32>
  return %r : tensor<1x7x4x5xf32>
}

// CHECK-LABEL: @strided
// CHECK: tensor.extract_slice %arg0[0, 0, 0, 0] [2, 3, 3, 8] [1, 2, 2, 1]
// CHECK: linalg.matmul ins({{.*}} : tensor<18x8xf32>, tensor<8x5xf32>)
func.func @strided(%x: tensor<2x5x5x8xf32>, %w: tensor<1x1x8x5xf32>, %y: tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%x, %w : tensor<2x5x5x8xf32>, tensor<1x1x8x5xf32>) outs(%y : tensor<2x3x3x5xf32>) -> tensor<2x3x3x5xf32>
  return %r : tensor<2x3x3x5xf32>
}

// Two rows of 8 pixels are 16 rows of the matrix.
// CHECK-LABEL: @tiles_merge
// CHECK: linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = {{\[}}[16, 32, 0], [4, 0, 16]], tile_interchange = {{\[}}[1, 0, 2]]>}
func.func @tiles_merge(%x: tensor<3x6x8x32xf32>, %w: tensor<1x1x32x40xf32>, %y: tensor<3x6x8x40xf32>) -> tensor<3x6x8x40xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {lowering_config = #tp.lowering_config<tile_sizes = [[1, 2, 0, 32, 0, 0, 0], [0, 1, 4, 0, 0, 0, 16]],
                                                                       tile_interchange = [[3, 0, 1, 2, 4, 5, 6]]>}
      ins(%x, %w : tensor<3x6x8x32xf32>, tensor<1x1x32x40xf32>) outs(%y : tensor<3x6x8x40xf32>) -> tensor<3x6x8x40xf32>
  return %r : tensor<3x6x8x40xf32>
}

// A square of 4 by 4 pixels is no run of rows, so the loops stay apart.
// CHECK-LABEL: @tiles_that_cannot_merge
// CHECK: linalg.generic {{.*}}tile_sizes = {{\[}}[1, 4, 4, 32, 0]]
func.func @tiles_that_cannot_merge(%x: tensor<3x6x8x32xf32>, %w: tensor<1x1x32x40xf32>, %y: tensor<3x6x8x40xf32>) -> tensor<3x6x8x40xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {lowering_config = #tp.lowering_config<tile_sizes = [[1, 4, 4, 32, 0, 0, 0]]>}
      ins(%x, %w : tensor<3x6x8x32xf32>, tensor<1x1x32x40xf32>) outs(%y : tensor<3x6x8x40xf32>) -> tensor<3x6x8x40xf32>
  return %r : tensor<3x6x8x40xf32>
}

!odd_unit_stride = memref<2x1x4x8xf32, strided<[32, 1000, 8, 1], offset: ?>>
!padded_rows = memref<2x1x4x8xf32, strided<[40, 40, 8, 1]>>

// CHECK-LABEL: @unit_dimensions_have_no_say_in_contiguity
// CHECK: linalg.matmul ins({{.*}} : memref<8x8xf32, strided<[8, 1], offset: ?>>, memref<8x5xf32>)
func.func @unit_dimensions_have_no_say_in_contiguity(%x: !odd_unit_stride, %w: memref<1x1x8x5xf32>, %y: memref<2x1x4x5xf32>) {
  linalg.conv_2d_nhwc_hwcf ins(%x, %w : !odd_unit_stride, memref<1x1x8x5xf32>) outs(%y : memref<2x1x4x5xf32>)
  return
}

// CHECK-LABEL: @memref_with_gaps
// CHECK: linalg.generic {{.*}} ins({{.*}} : memref<2x4x8xf32, strided<[40, 8, 1]>>, memref<8x5xf32>)
func.func @memref_with_gaps(%x: !padded_rows, %w: memref<1x1x8x5xf32>, %y: memref<2x1x4x5xf32>) {
  linalg.conv_2d_nhwc_hwcf ins(%x, %w : !padded_rows, memref<1x1x8x5xf32>) outs(%y : memref<2x1x4x5xf32>)
  return
}
