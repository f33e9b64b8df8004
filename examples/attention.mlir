// Causal self-attention with 4 heads, for any number of tokens. It becomes five
// kernels: the projection to queries, keys and values; the scaled and masked
// scores; the softmax; the weighted values; and the output with its residual.

!tokens = tensor<?x64xf16>
!heads = tensor<?x4x16xf16>
!scores = tensor<4x?x?xf32>
!weights = tensor<4x?x?xf16>
#score = affine_map<(h, q, k) -> (h, q, k)>

func.func @attention(%x: !tokens, %wqkv: tensor<64x192xf16>, %wo: tensor<64x64xf16>) -> !tokens {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 0.0078125 : f32
  %never = arith.constant 0xFF800000 : f32
  %n = tensor.dim %x, %c0 : !tokens

  %zeros1 = tensor.splat %zero[%n] : tensor<?x192xf32>
  %sums = linalg.matmul ins(%x, %wqkv : !tokens, tensor<64x192xf16>)
                        outs(%zeros1 : tensor<?x192xf32>) -> tensor<?x192xf32>
  %half = arith.truncf %sums : tensor<?x192xf32> to tensor<?x192xf16>
  %qkv = tensor.expand_shape %half [[0], [1, 2]] output_shape [%n, 12, 16]
      : tensor<?x192xf16> into tensor<?x12x16xf16>
  %q = tensor.extract_slice %qkv[0, 0, 0] [%n, 4, 16] [1, 1, 1] : tensor<?x12x16xf16> to !heads
  %k = tensor.extract_slice %qkv[0, 4, 0] [%n, 4, 16] [1, 1, 1] : tensor<?x12x16xf16> to !heads
  %v = tensor.extract_slice %qkv[0, 8, 0] [%n, 4, 16] [1, 1, 1] : tensor<?x12x16xf16> to !heads

  %zeros2 = tensor.splat %zero[%n, %n] : !scores
  %dots = linalg.contract indexing_maps = [affine_map<(h, q, k, d) -> (q, h, d)>,
                                           affine_map<(h, q, k, d) -> (k, h, d)>,
                                           affine_map<(h, q, k, d) -> (h, q, k)>]
      ins(%q, %k : !heads, !heads) outs(%zeros2 : !scores) -> !scores
  %masked = linalg.generic {indexing_maps = [#score], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%dots : !scores) {
  ^bb0(%dot: f32):
    %query = linalg.index 1 : index
    %key = linalg.index 2 : index
    %seen = arith.cmpi sle, %key, %query : index
    %scaled = arith.mulf %dot, %scale : f32
    %score = arith.select %seen, %scaled, %never : f32
    linalg.yield %score : f32
  } -> !scores
  %e = tensor.empty(%n, %n) : !scores
  %exact = linalg.softmax dimension(2) ins(%masked : !scores) outs(%e : !scores) -> !scores
  %p = arith.truncf %exact : !scores to !weights

  %zeros3 = tensor.splat %zero[%n] : tensor<?x4x16xf32>
  %mixed = linalg.contract indexing_maps = [affine_map<(q, h, d, k) -> (h, q, k)>,
                                            affine_map<(q, h, d, k) -> (k, h, d)>,
                                            affine_map<(q, h, d, k) -> (q, h, d)>]
      ins(%p, %v : !weights, !heads) outs(%zeros3 : tensor<?x4x16xf32>) -> tensor<?x4x16xf32>
  %joined = tensor.collapse_shape %mixed [[0], [1, 2]] : tensor<?x4x16xf32> into tensor<?x64xf32>
  %context = arith.truncf %joined : tensor<?x64xf32> to !tokens

  %zeros4 = tensor.splat %zero[%n] : tensor<?x64xf32>
  %projected = linalg.matmul ins(%context, %wo : !tokens, tensor<64x64xf16>)
                             outs(%zeros4 : tensor<?x64xf32>) -> tensor<?x64xf32>
  %update = arith.truncf %projected : tensor<?x64xf32> to !tokens
  %y = arith.addf %update, %x : !tokens
  return %y : !tokens
}
