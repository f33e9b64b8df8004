// Two layers, for any batch. Each becomes one kernel: the bias starts the sums,
// and the activation and the cast are applied before they are stored.

#all = affine_map<(i, j) -> (i, j)>
#elementwise = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}

func.func @mlp(%x: tensor<?x64xf16>,
               %w1: tensor<64x128xf16>, %b1: tensor<128xf32>,
               %w2: tensor<128x32xf16>, %b2: tensor<32xf32>) -> tensor<?x32xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %batch = tensor.dim %x, %c0 : tensor<?x64xf16>

  %e1 = tensor.empty(%batch) : tensor<?x128xf32>
  %bias1 = linalg.broadcast ins(%b1 : tensor<128xf32>) outs(%e1 : tensor<?x128xf32>) dimensions = [0]
  %sums = linalg.matmul ins(%x, %w1 : tensor<?x64xf16>, tensor<64x128xf16>)
                        outs(%bias1 : tensor<?x128xf32>) -> tensor<?x128xf32>
  %e2 = tensor.empty(%batch) : tensor<?x128xf16>
  %hidden = linalg.generic #elementwise ins(%sums : tensor<?x128xf32>) outs(%e2 : tensor<?x128xf16>) {
  ^bb0(%sum: f32, %out: f16):
    %relu = arith.maximumf %sum, %zero : f32
    %half = arith.truncf %relu : f32 to f16
    linalg.yield %half : f16
  } -> tensor<?x128xf16>

  %e3 = tensor.empty(%batch) : tensor<?x32xf32>
  %bias2 = linalg.broadcast ins(%b2 : tensor<32xf32>) outs(%e3 : tensor<?x32xf32>) dimensions = [0]
  %y = linalg.matmul ins(%hidden, %w2 : tensor<?x128xf16>, tensor<128x32xf16>)
                     outs(%bias2 : tensor<?x32xf32>) -> tensor<?x32xf32>
  return %y : tensor<?x32xf32>
}
