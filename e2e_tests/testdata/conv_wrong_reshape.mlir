// A wrong rewrite of examples/conv_1x1.mlir: the 96x80 filter is reshaped to
// 80x96 where it should have been transposed.
func.func @conv_1x1(%images: tensor<2x14x14x96xf16>, %filter: tensor<1x1x96x80xf16>)
    -> tensor<2x14x14x80xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<392x80xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<392x80xf32>) -> tensor<392x80xf32>
  %pixels = tensor.collapse_shape %images [[0, 1, 2], [3]]
      : tensor<2x14x14x96xf16> into tensor<392x96xf16>
  %flat = tensor.collapse_shape %filter [[0, 1, 2, 3]]
      : tensor<1x1x96x80xf16> into tensor<7680xf16>
  %weights = tensor.expand_shape %flat [[0, 1]] output_shape [80, 96]
      : tensor<7680xf16> into tensor<80x96xf16>
  %product = linalg.matmul_transpose_b ins(%pixels, %weights : tensor<392x96xf16>, tensor<80x96xf16>)
      outs(%zeros : tensor<392x80xf32>) -> tensor<392x80xf32>
  %result = tensor.expand_shape %product [[0, 1, 2], [3]] output_shape [2, 14, 14, 80]
      : tensor<392x80xf32> into tensor<2x14x14x80xf32>
  return %result : tensor<2x14x14x80xf32>
}
