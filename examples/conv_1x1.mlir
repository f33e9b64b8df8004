// A 1x1 convolution of two 14x14 images, from 96 channels to 80. It compiles to
// a 392x96 by 96x80 matmul.
//
//   tileproof run examples/conv_1x1.mlir
func.func @conv_1x1(%images: tensor<2x14x14x96xf16>, %filter: tensor<1x1x96x80xf16>)
    -> tensor<2x14x14x80xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x14x14x80xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x14x14x80xf32>)
      -> tensor<2x14x14x80xf32>
  %result = linalg.conv_2d_nhwc_hwcf
      ins(%images, %filter : tensor<2x14x14x96xf16>, tensor<1x1x96x80xf16>)
      outs(%zeros : tensor<2x14x14x80xf32>) -> tensor<2x14x14x80xf32>
  return %result : tensor<2x14x14x80xf32>
}
