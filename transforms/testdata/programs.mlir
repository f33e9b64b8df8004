func.func @dynamic_matmul(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// The input may be larger than the output needs.
func.func @dynamic_convolution(%x: tensor<?x?x?x96xf16>, %w: tensor<1x1x96x40xf16>, %y: tensor<?x?x?x40xf32>) -> tensor<?x?x?x40xf32> {
  %zero = arith.constant 0.0 : f32
  %acc = linalg.fill ins(%zero : f32) outs(%y : tensor<?x?x?x40xf32>) -> tensor<?x?x?x40xf32>
  %r = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<?x?x?x96xf16>, tensor<1x1x96x40xf16>) outs(%acc : tensor<?x?x?x40xf32>) -> tensor<?x?x?x40xf32>
  return %r : tensor<?x?x?x40xf32>
}

// Four distributed loops.
func.func @strided_convolution(%x: tensor<2x9x40x8xf16>, %w: tensor<1x1x8x5xf16>, %y: tensor<2x5x20x5xf32>) -> tensor<2x5x20x5xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%x, %w : tensor<2x9x40x8xf16>, tensor<1x1x8x5xf16>) outs(%y : tensor<2x5x20x5xf32>) -> tensor<2x5x20x5xf32>
  return %r : tensor<2x5x20x5xf32>
}

// K runs outside M at the inner level.
func.func @interchanged_batch_matmul(%a: tensor<3x45x70xf16>, %b: tensor<3x70x37xf16>, %c: tensor<3x45x37xf32>) -> tensor<3x45x37xf32> {
  %r = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[2, 32, 16, 0], [0, 16, 0, 16]], tile_interchange = [[1, 2, 0, 3], [3, 0, 1, 2]]>}
      ins(%a, %b : tensor<3x45x70xf16>, tensor<3x70x37xf16>) outs(%c : tensor<3x45x37xf32>) -> tensor<3x45x37xf32>
  return %r : tensor<3x45x37xf32>
}

func.func @strided_memrefs(%a: memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>>, %b: memref<1x?x?xf16>, %c: memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>)
  linalg.batch_matmul_transpose_b ins(%a, %b : memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>>, memref<1x?x?xf16>) outs(%c : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>)
  return
}
