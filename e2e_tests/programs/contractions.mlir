#all = affine_map<(i, j) -> (i, j)>
#columns = affine_map<(i, j) -> (j)>
#product = {indexing_maps = [affine_map<(k, n, m) -> (n, k)>, affine_map<(k, n, m) -> (k, m)>, affine_map<(k, n, m) -> (m, n)>],
            iterator_types = ["reduction", "parallel", "parallel"]}

// ----- 1 kernel
!h = tensor<?x?xf16>
!s = tensor<?x?xf32>
func.func @bias_relu_residual(%a: !h, %b: !h, %bias: tensor<?xf32>, %residual: !h) -> !h {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !h
  %n = tensor.dim %b, %c1 : !h
  %e = tensor.empty(%m, %n) : !s
  %init = linalg.broadcast ins(%bias : tensor<?xf32>) outs(%e : !s) dimensions = [0]
  %sums = linalg.matmul ins(%a, %b : !h, !h) outs(%init : !s) -> !s
  %relu = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%sums : !s) {
  ^bb0(%x: f32):
    %y = arith.maximumf %x, %zero : f32
    linalg.yield %y : f32
  } -> !s
  %narrow = arith.truncf %relu : !s to !h
  %r = arith.addf %narrow, %residual : !h
  return %r : !h
}

// ----- 1 kernel
func.func @quantized(%a: tensor<70x96xi8>, %b: tensor<96x48xi8>, %scales: tensor<48xf32>) -> tensor<70x48xi8> {
  %init = arith.constant dense<0> : tensor<70x48xi32>
  %sums = linalg.matmul ins(%a, %b : tensor<70x96xi8>, tensor<96x48xi8>) outs(%init : tensor<70x48xi32>) -> tensor<70x48xi32>
  %e = tensor.empty() : tensor<70x48xi8>
  %r = linalg.generic {indexing_maps = [#all, #columns, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sums, %scales : tensor<70x48xi32>, tensor<48xf32>) outs(%e : tensor<70x48xi8>) {
  ^bb0(%x: i32, %scale: f32, %out: i8):
    %real = arith.sitofp %x : i32 to f32
    %scaled = arith.mulf %real, %scale : f32
    %whole = arith.fptosi %scaled : f32 to i32
    %low = arith.trunci %whole : i32 to i8
    linalg.yield %low : i8
  } -> tensor<70x48xi8>
  return %r : tensor<70x48xi8>
}

// ----- 1 kernel
func.func @mixed_inputs(%w: tensor<24x80xi8>, %x: tensor<80x40xf16>, %c: tensor<40x24xf32>) -> tensor<40x24xf32> {
  %r = linalg.generic #product ins(%w, %x : tensor<24x80xi8>, tensor<80x40xf16>) outs(%c : tensor<40x24xf32>) {
  ^bb0(%p: i8, %q: f16, %sum: f32):
    %half = arith.sitofp %p : i8 to f16
    %u = arith.extf %half : f16 to f32
    %v = arith.extf %q : f16 to f32
    %term = arith.mulf %v, %u : f32
    %next = arith.addf %term, %sum : f32
    linalg.yield %next : f32
  } -> tensor<40x24xf32>
  return %r : tensor<40x24xf32>
}

// ----- 1 kernel
func.func @shortest_paths(%a: tensor<19x30xi32>, %b: tensor<30x21xi32>, %c: tensor<21x19xi32>) -> tensor<21x19xi32> {
  %r = linalg.generic #product ins(%a, %b : tensor<19x30xi32>, tensor<30x21xi32>) outs(%c : tensor<21x19xi32>) {
  ^bb0(%p: i32, %q: i32, %best: i32):
    %via = arith.addi %p, %q : i32
    %next = arith.minsi %via, %best : i32
    linalg.yield %next : i32
  } -> tensor<21x19xi32>
  return %r : tensor<21x19xi32>
}

// ----- 1 kernel
func.func @transposed_result(%a: tensor<3x20x16xbf16>, %b: tensor<3x16x36xbf16>, %c: tensor<3x20x36xbf16>) -> tensor<36x3x20xbf16> {
  %sums = linalg.batch_matmul ins(%a, %b : tensor<3x20x16xbf16>, tensor<3x16x36xbf16>) outs(%c : tensor<3x20x36xbf16>) -> tensor<3x20x36xbf16>
  %e = tensor.empty() : tensor<36x3x20xbf16>
  %r = linalg.transpose ins(%sums : tensor<3x20x36xbf16>) outs(%e : tensor<36x3x20xbf16>) permutation = [2, 0, 1]
  return %r : tensor<36x3x20xbf16>
}

// ----- 1 kernel
!image = tensor<?x?x?x8xf16>
!out = tensor<?x?x?x24xf32>
func.func @padded_nhwc(%x: !image, %w: tensor<3x3x8x24xf16>, %init: !out) -> !out {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %v: index, %c: index):
    tensor.yield %zero : f16
  } : !image to !image
  %r = linalg.conv_2d_nhwc_hwcf ins(%padded, %w : !image, tensor<3x3x8x24xf16>) outs(%init : !out) -> !out
  return %r : !out
}

// ----- 1 kernel
!out = tensor<1x16x7x5xf32>
func.func @strided_dilated_nchw(%x: tensor<1x3x13x13xf32>, %w: tensor<16x3x5x3xf32>, %bias: tensor<16xf32>) -> !out {
  %one = arith.constant 1.0 : f32
  %padded = tensor.pad %x low[0, 0, 2, 2] high[0, 0, 2, 2] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %one : f32
  } : tensor<1x3x13x13xf32> to tensor<1x3x17x17xf32>
  %e = tensor.empty() : !out
  %init = linalg.broadcast ins(%bias : tensor<16xf32>) outs(%e : !out) dimensions = [0, 2, 3]
  %sums = linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%padded, %w : tensor<1x3x17x17xf32>, tensor<16x3x5x3xf32>) outs(%init : !out) -> !out
  %r = math.absf %sums : !out
  return %r : !out
}

// ----- 1 kernel
!out = tensor<2x9x9x16xf32>
func.func @depthwise(%x: tensor<2x9x9x16xf16>, %w: tensor<3x3x16xf16>, %init: !out) -> !out {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %v: index, %c: index):
    tensor.yield %zero : f16
  } : tensor<2x9x9x16xf16> to tensor<2x11x11x16xf16>
  %sums = linalg.depthwise_conv_2d_nhwc_hwc ins(%padded, %w : tensor<2x11x11x16xf16>, tensor<3x3x16xf16>) outs(%init : !out) -> !out
  %r = arith.negf %sums : !out
  return %r : !out
}

// ----- 1 kernel
!out = tensor<2x12x6x6xf32>
!groups = tensor<2x3x4x6x6xf32>
func.func @grouped(%x: tensor<2x6x6x6xf16>, %w: tensor<3x4x2x3x3xf16>, %bias: tensor<12xf32>) -> !out {
  %zero = arith.constant 0.0 : f16
  %padded = tensor.pad %x low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %zero : f16
  } : tensor<2x6x6x6xf16> to tensor<2x6x8x8xf16>
  %split = tensor.expand_shape %padded [[0], [1, 2], [3], [4]] output_shape [2, 3, 2, 8, 8]
      : tensor<2x6x8x8xf16> into tensor<2x3x2x8x8xf16>
  %e = tensor.empty() : !out
  %biases = linalg.broadcast ins(%bias : tensor<12xf32>) outs(%e : !out) dimensions = [0, 2, 3]
  %init = tensor.expand_shape %biases [[0], [1, 2], [3], [4]] output_shape [2, 3, 4, 6, 6] : !out into !groups
  %sums = linalg.conv_2d_ngchw_gfchw ins(%split, %w : tensor<2x3x2x8x8xf16>, tensor<3x4x2x3x3xf16>) outs(%init : !groups) -> !groups
  %joined = tensor.collapse_shape %sums [[0], [1, 2], [3], [4]] : !groups into !out
  %r = math.absf %joined : !out
  return %r : !out
}

// ----- 2 kernels
func.func @split_k_adds_the_initial_value_once(%a: tensor<5x2304xf16>, %b: tensor<2304x24xf16>, %c: tensor<5x24xf16>) -> tensor<5x24xf16> {
  %sums = linalg.matmul ins(%a, %b : tensor<5x2304xf16>, tensor<2304x24xf16>) outs(%c : tensor<5x24xf16>) -> tensor<5x24xf16>
  %r = arith.negf %sums : tensor<5x24xf16>
  return %r : tensor<5x24xf16>
}

// ----- 2 kernels
func.func @split_k_of_integers(%a: tensor<3x2050xi8>, %b: tensor<2050x5xi8>, %c: tensor<3x5xi32>) -> tensor<3x5xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2050xi8>, tensor<2050x5xi8>) outs(%c : tensor<3x5xi32>) -> tensor<3x5xi32>
  return %r : tensor<3x5xi32>
}

// ----- 1 kernel
func.func @dequantized_weights(%x: tensor<20x64xf16>, %w: tensor<64x32xi8>, %c: tensor<20x32xf32>) -> tensor<20x32xf32> {
  %half = arith.sitofp %w : tensor<64x32xi8> to tensor<64x32xf16>
  %r = linalg.matmul ins(%x, %half : tensor<20x64xf16>, tensor<64x32xf16>) outs(%c : tensor<20x32xf32>) -> tensor<20x32xf32>
  return %r : tensor<20x32xf32>
}
