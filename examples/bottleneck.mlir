// A ResNet bottleneck block, for any batch and image size, with batch norm
// folded into the filters and biases. Each convolution becomes one kernel. The
// padding is a mask on the loads of the second.

!wide = tensor<?x?x?x32xf16>
!wide_sums = tensor<?x?x?x32xf32>
!narrow = tensor<?x?x?x8xf16>
!narrow_sums = tensor<?x?x?x8xf32>

func.func private @relu(%sums: !narrow_sums, %zeros: !narrow_sums) -> !narrow {
  %relu = arith.maximumf %sums, %zeros : !narrow_sums
  %half = arith.truncf %relu : !narrow_sums to !narrow
  return %half : !narrow
}

func.func @bottleneck(%x: !wide,
                      %w1: tensor<1x1x32x8xf16>, %b1: tensor<8xf32>,
                      %w2: tensor<3x3x8x8xf16>, %b2: tensor<8xf32>,
                      %w3: tensor<1x1x8x32xf16>, %b3: tensor<32xf32>) -> !wide {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %padding = arith.constant 0.0 : f16
  %n = tensor.dim %x, %c0 : !wide
  %h = tensor.dim %x, %c1 : !wide
  %w = tensor.dim %x, %c2 : !wide
  %zeros = tensor.splat %zero[%n, %h, %w] : !narrow_sums
  %wide_zeros = tensor.splat %zero[%n, %h, %w] : !wide_sums

  %bias1 = linalg.broadcast ins(%b1 : tensor<8xf32>) outs(%zeros : !narrow_sums) dimensions = [0, 1, 2]
  %sums1 = linalg.conv_2d_nhwc_hwcf ins(%x, %w1 : !wide, tensor<1x1x32x8xf16>)
                                    outs(%bias1 : !narrow_sums) -> !narrow_sums
  %y1 = call @relu(%sums1, %zeros) : (!narrow_sums, !narrow_sums) -> !narrow

  %padded = tensor.pad %y1 low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index, %l: index):
    tensor.yield %padding : f16
  } : !narrow to !narrow
  %bias2 = linalg.broadcast ins(%b2 : tensor<8xf32>) outs(%zeros : !narrow_sums) dimensions = [0, 1, 2]
  %sums2 = linalg.conv_2d_nhwc_hwcf ins(%padded, %w2 : !narrow, tensor<3x3x8x8xf16>)
                                    outs(%bias2 : !narrow_sums) -> !narrow_sums
  %y2 = call @relu(%sums2, %zeros) : (!narrow_sums, !narrow_sums) -> !narrow

  %bias3 = linalg.broadcast ins(%b3 : tensor<32xf32>) outs(%wide_zeros : !wide_sums) dimensions = [0, 1, 2]
  %sums3 = linalg.conv_2d_nhwc_hwcf ins(%y2, %w3 : !narrow, tensor<1x1x8x32xf16>)
                                    outs(%bias3 : !wide_sums) -> !wide_sums
  %shortcut = arith.extf %x : !wide to !wide_sums
  %sum = arith.addf %sums3, %shortcut : !wide_sums
  %relu = arith.maximumf %sum, %wide_zeros : !wide_sums
  %y = arith.truncf %relu : !wide_sums to !wide
  return %y : !wide
}
