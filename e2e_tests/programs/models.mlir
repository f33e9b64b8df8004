// With static sizes, and in the forms that torch-mlir emits.
#id3 = affine_map<(a, b, c) -> (a, b, c)>
#id4 = affine_map<(a, b, c, d) -> (a, b, c, d)>
#map3 = {indexing_maps = [#id3, #id3], iterator_types = ["parallel", "parallel", "parallel"]}
#map4 = {indexing_maps = [#id4, #id4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}

// ----- 2 kernels
!x = tensor<1x10x32xf32>
!h = tensor<1x10x48xf32>
#bias = {indexing_maps = [#id3, affine_map<(a, b, c) -> (c)>, #id3], iterator_types = ["parallel", "parallel", "parallel"]}
func.func @gelu_mlp(%x: !x, %w1: tensor<48x32xf32>, %b1: tensor<48xf32>, %w2: tensor<32x48xf32>) -> !x {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %root = arith.constant 1.41421354 : f32
  %e1 = tensor.empty() : tensor<32x48xf32>
  %t1 = linalg.transpose ins(%w1 : tensor<48x32xf32>) outs(%e1 : tensor<32x48xf32>) permutation = [1, 0]
  %e2 = tensor.empty() : tensor<1x32x48xf32>
  %batched = linalg.broadcast ins(%t1 : tensor<32x48xf32>) outs(%e2 : tensor<1x32x48xf32>) dimensions = [0]
  %eh = tensor.empty() : !h
  %z1 = linalg.fill ins(%zero : f32) outs(%eh : !h) -> !h
  %sums = linalg.batch_matmul ins(%x, %batched : !x, tensor<1x32x48xf32>) outs(%z1 : !h) -> !h
  %biased = linalg.generic #bias ins(%sums, %b1 : !h, tensor<48xf32>) outs(%eh : !h) {
  ^bb0(%s: f32, %b: f32, %out: f32):
    %v = arith.addf %s, %b : f32
    linalg.yield %v : f32
  } -> !h
  %hidden = linalg.generic #map3 ins(%biased : !h) outs(%eh : !h) {
  ^bb0(%v: f32, %out: f32):
    %scaled = arith.divf %v, %root : f32
    %erf = math.erf %scaled : f32
    %twice = arith.addf %erf, %one : f32
    %share = arith.mulf %twice, %half : f32
    %gelu = arith.mulf %v, %share : f32
    linalg.yield %gelu : f32
  } -> !h
  %rows = tensor.collapse_shape %hidden [[0, 1], [2]] : !h into tensor<10x48xf32>
  %e3 = tensor.empty() : tensor<48x32xf32>
  %t2 = linalg.transpose ins(%w2 : tensor<32x48xf32>) outs(%e3 : tensor<48x32xf32>) permutation = [1, 0]
  %e4 = tensor.empty() : tensor<10x32xf32>
  %z2 = linalg.fill ins(%zero : f32) outs(%e4 : tensor<10x32xf32>) -> tensor<10x32xf32>
  %flat = linalg.matmul ins(%rows, %t2 : tensor<10x48xf32>, tensor<48x32xf32>) outs(%z2 : tensor<10x32xf32>) -> tensor<10x32xf32>
  %update = tensor.expand_shape %flat [[0, 1], [2]] output_shape [1, 10, 32] : tensor<10x32xf32> into !x
  %y = linalg.add ins(%x, %update : !x, !x) outs(%x : !x) -> !x
  return %y : !x
}

// ----- 3 kernels
!q = tensor<2x3x20x8xf32>
!flat = tensor<6x20x8xf32>
!s = tensor<2x3x20x20xf32>
!flat_s = tensor<6x20x20xf32>
!row = tensor<2x3x20xf32>
!kept = tensor<2x3x20x1xf32>
#row = affine_map<(a, b, c, d) -> (a, b, c)>
#kept = affine_map<(a, b, c, d) -> (a, b, c, 0)>
#by_row = {indexing_maps = [#id4, #kept, #id4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
func.func @attention(%q: !q, %k: !q, %v: !q, %mask: tensor<20x20xf32>) -> !q {
  %zero = arith.constant 0.0 : f32
  %first = arith.constant 0 : i64
  %least = arith.constant 0xFF800000 : f32
  %root = arith.constant 2.8284271247461903 : f64
  %ek = tensor.empty() : tensor<2x3x8x20xf32>
  %kt = linalg.transpose ins(%k : !q) outs(%ek : tensor<2x3x8x20xf32>) permutation = [0, 1, 3, 2]
  %q3 = tensor.collapse_shape %q [[0, 1], [2], [3]] : !q into !flat
  %k3 = tensor.collapse_shape %kt [[0, 1], [2], [3]] : tensor<2x3x8x20xf32> into tensor<6x8x20xf32>
  %e3 = tensor.empty() : !flat_s
  %z = linalg.fill ins(%zero : f32) outs(%e3 : !flat_s) -> !flat_s
  %dots3 = linalg.batch_matmul ins(%q3, %k3 : !flat, tensor<6x8x20xf32>) outs(%z : !flat_s) -> !flat_s
  %dots = tensor.expand_shape %dots3 [[0, 1], [2], [3]] output_shape [2, 3, 20, 20] : !flat_s into !s
  %es = tensor.empty() : !s
  %scores = linalg.generic {indexing_maps = [#id4, affine_map<(a, b, c, d) -> (c, d)>, #id4],
                            iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%dots, %mask : !s, tensor<20x20xf32>) outs(%es : !s) {
  ^bb0(%dot: f32, %m: f32, %out: f32):
    %r = arith.truncf %root : f64 to f32
    %scaled = arith.divf %dot, %r : f32
    %score = arith.addf %scaled, %m : f32
    linalg.yield %score : f32
  } -> !s
  %ei = tensor.empty() : tensor<2x3x20xi64>
  %places = linalg.fill ins(%first : i64) outs(%ei : tensor<2x3x20xi64>) -> tensor<2x3x20xi64>
  %er = tensor.empty() : !row
  %lowest = linalg.fill ins(%least : f32) outs(%er : !row) -> !row
  %max:2 = linalg.generic {indexing_maps = [#id4, #row, #row], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%scores : !s) outs(%lowest, %places : !row, tensor<2x3x20xi64>) {
  ^bb0(%x: f32, %best: f32, %place: i64):
    %j = linalg.index 3 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %x, %best : f32
    %wins = arith.cmpf ogt, %x, %best : f32
    %where = arith.select %wins, %here, %place : i64
    linalg.yield %most, %where : f32, i64
  } -> (!row, tensor<2x3x20xi64>)
  %tops = tensor.expand_shape %max#0 [[0], [1], [2, 3]] output_shape [2, 3, 20, 1] : !row into !kept
  %shifted = linalg.generic #by_row ins(%scores, %tops : !s, !kept) outs(%es : !s) {
  ^bb0(%x: f32, %top: f32, %out: f32):
    %d = arith.subf %x, %top : f32
    linalg.yield %d : f32
  } -> !s
  %powers = linalg.generic #map4 ins(%shifted : !s) outs(%es : !s) {
  ^bb0(%x: f32, %out: f32):
    %p = math.exp %x : f32
    linalg.yield %p : f32
  } -> !s
  %ekept = tensor.empty() : !kept
  %zeros = linalg.fill ins(%zero : f32) outs(%ekept : !kept) -> !kept
  %totals = linalg.generic {indexing_maps = [#id4, #kept], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%powers : !s) outs(%zeros : !kept) {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %x, %sum : f32
    linalg.yield %next : f32
  } -> !kept
  %p = linalg.generic #by_row ins(%powers, %totals : !s, !kept) outs(%es : !s) {
  ^bb0(%x: f32, %total: f32, %out: f32):
    %share = arith.divf %x, %total : f32
    linalg.yield %share : f32
  } -> !s
  %p3 = tensor.collapse_shape %p [[0, 1], [2], [3]] : !s into !flat_s
  %v3 = tensor.collapse_shape %v [[0, 1], [2], [3]] : !q into !flat
  %eo = tensor.empty() : !flat
  %zo = linalg.fill ins(%zero : f32) outs(%eo : !flat) -> !flat
  %y3 = linalg.batch_matmul ins(%p3, %v3 : !flat_s, !flat) outs(%zo : !flat) -> !flat
  %y = tensor.expand_shape %y3 [[0, 1], [2], [3]] output_shape [2, 3, 20, 8] : !flat into !q
  return %y : !q
}

// ----- 6 kernels
!wide = tensor<1x16x7x7xf32>
!narrow = tensor<1x4x7x7xf32>
#channel = affine_map<(n, c, h, w) -> (c)>
#norm = {indexing_maps = [#id4, #channel, #channel, #id4], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
!w1 = tensor<4x16x1x1xf32>
!w2 = tensor<4x4x3x3xf32>
!w3 = tensor<16x4x1x1xf32>
func.func @two_bottlenecks(%x: !wide, %w1: !w1, %w2: !w2, %w3: !w3, %b3: tensor<16xf32>) -> !wide {
  %y = call @bottleneck(%x, %w1, %w2, %w3, %b3) : (!wide, !w1, !w2, !w3, tensor<16xf32>) -> !wide
  %z = call @bottleneck(%y, %w1, %w2, %w3, %b3) : (!wide, !w1, !w2, !w3, tensor<16xf32>) -> !wide
  return %z : !wide
}
func.func private @bottleneck(%x: !wide, %w1: !w1, %w2: !w2, %w3: !w3, %b3: tensor<16xf32>) -> !wide {
  %zero = arith.constant 0.0 : f32
  %mean = arith.constant dense<[0.5, -1.0, 2.0, 0.0]> : tensor<4xf32>
  %variance = arith.constant dense<[4.0, 9.0, 1.0, 2.5]> : tensor<4xf32>
  %e = tensor.empty() : !narrow
  %zeros = linalg.fill ins(%zero : f32) outs(%e : !narrow) -> !narrow
  %sums1 = linalg.conv_2d_nchw_fchw ins(%x, %w1 : !wide, tensor<4x16x1x1xf32>) outs(%zeros : !narrow) -> !narrow
  %normal = linalg.generic #norm ins(%sums1, %mean, %variance : !narrow, tensor<4xf32>, tensor<4xf32>) outs(%sums1 : !narrow) {
  ^bb0(%s: f32, %m: f32, %v: f32, %out: f32):
    %scale = math.rsqrt %v : f32
    %centred = arith.subf %s, %m : f32
    %unit = arith.mulf %centred, %scale : f32
    linalg.yield %unit : f32
  } -> !narrow
  %y1 = linalg.generic #map4 ins(%normal : !narrow) outs(%e : !narrow) {
  ^bb0(%s: f32, %out: f32):
    %positive = arith.cmpf ugt, %s, %zero : f32
    %relu = arith.select %positive, %s, %zero : f32
    linalg.yield %relu : f32
  } -> !narrow
  %padded = tensor.pad %y1 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : !narrow to tensor<1x4x9x9xf32>
  %sums2 = linalg.conv_2d_nchw_fchw ins(%padded, %w2 : tensor<1x4x9x9xf32>, tensor<4x4x3x3xf32>) outs(%zeros : !narrow) -> !narrow
  %y2 = linalg.max ins(%sums2, %zeros : !narrow, !narrow) outs(%e : !narrow) -> !narrow
  %ew = tensor.empty() : !wide
  %bias = linalg.broadcast ins(%b3 : tensor<16xf32>) outs(%ew : !wide) dimensions = [0, 2, 3]
  %sums3 = linalg.conv_2d_nchw_fchw ins(%y2, %w3 : !narrow, tensor<16x4x1x1xf32>) outs(%bias : !wide) -> !wide
  %y = linalg.add ins(%sums3, %x : !wide, !wide) outs(%ew : !wide) -> !wide
  return %y : !wide
}
