#all = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#columns = affine_map<(i, j) -> (j)>
!any = tensor<?x?xf32>

// ----- 1 kernel
func.func @row_sums(%a: tensor<9x2500xf32>, %init: tensor<9xf32>) -> tensor<9xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<9x2500xf32>) outs(%init : tensor<9xf32>) dimensions = [1]
  return %r : tensor<9xf32>
}

// ----- 1 kernel
func.func @column_maxima(%a: tensor<?x?xf16>, %init: tensor<?xf16>) -> tensor<?xf16> {
  %r = linalg.reduce { arith.maximumf } ins(%a : tensor<?x?xf16>) outs(%init : tensor<?xf16>) dimensions = [0]
  return %r : tensor<?xf16>
}

// ----- 1 kernel
func.func @outer_and_inner(%a: tensor<5x7x24xi32>, %init: tensor<7xi32>) -> tensor<7xi32> {
  %r = linalg.reduce { arith.minsi } ins(%a : tensor<5x7x24xi32>) outs(%init : tensor<7xi32>) dimensions = [0, 2]
  return %r : tensor<7xi32>
}

// ----- 1 kernel
func.func @mean_squared_error(%a: !any, %b: !any) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %d = linalg.sub ins(%a, %b : !any, !any) outs(%a : !any) -> !any
  %squares = linalg.square ins(%d : !any) outs(%a : !any) -> !any
  %e = tensor.empty() : tensor<f32>
  %init = linalg.fill ins(%zero : f32) outs(%e : tensor<f32>) -> tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%squares : !any) outs(%init : tensor<f32>) dimensions = [0, 1]
  %rows = tensor.dim %d, %c0 : !any
  %count = arith.index_cast %rows : index to i64
  %n = arith.sitofp %count : i64 to f32
  %ns = tensor.from_elements %n : tensor<f32>
  %r = arith.divf %sum, %ns : tensor<f32>
  return %r : tensor<f32>
}

// ----- 1 kernel
func.func @argmax(%a: tensor<37x50xf32>) -> (tensor<37xf32>, tensor<37xi64>) {
  %least = arith.constant dense<0xFF800000> : tensor<37xf32>
  %zero = arith.constant 0 : i64
  %e = tensor.empty() : tensor<37xi64>
  %first = linalg.fill ins(%zero : i64) outs(%e : tensor<37xi64>) -> tensor<37xi64>
  %r:2 = linalg.generic {indexing_maps = [#all, #rows, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<37x50xf32>) outs(%least, %first : tensor<37xf32>, tensor<37xi64>) {
  ^bb0(%x: f32, %best: f32, %place: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %most = arith.maximumf %x, %best : f32
    %wins = arith.cmpf ogt, %x, %best : f32
    %where = arith.select %wins, %here, %place : i64
    linalg.yield %most, %where : f32, i64
  } -> (tensor<37xf32>, tensor<37xi64>)
  return %r#0, %r#1 : tensor<37xf32>, tensor<37xi64>
}

// ----- 1 kernel
func.func @horner(%a: memref<?x?xi32>, %out: memref<?xi32>, %seed: i32) {
  %c31 = arith.constant 31 : i32
  linalg.fill ins(%seed : i32) outs(%out : memref<?xi32>)
  linalg.generic {indexing_maps = [#all, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%a : memref<?x?xi32>) outs(%out : memref<?xi32>) {
  ^bb0(%x: i32, %hash: i32):
    %shifted = arith.muli %hash, %c31 : i32
    %next = arith.addi %shifted, %x : i32
    linalg.yield %next : i32
  }
  return
}

// ----- 1 kernel
func.func @softmax(%a: tensor<2x5x100xf32>) -> tensor<2x5x100xf32> {
  %r = linalg.softmax dimension(2) ins(%a : tensor<2x5x100xf32>) outs(%a : tensor<2x5x100xf32>) -> tensor<2x5x100xf32>
  return %r : tensor<2x5x100xf32>
}

// ----- 1 kernel
func.func @softmax_dynamic(%a: !any) -> !any {
  %r = linalg.softmax dimension(1) ins(%a : !any) outs(%a : !any) -> !any
  return %r : !any
}

// ----- 1 kernel
func.func @softmax_of_columns(%a: tensor<?x70xf32>, %b: tensor<10x70xf32>) -> tensor<10x70xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?x70xf32>) outs(%b : tensor<10x70xf32>) -> tensor<10x70xf32>
  return %r : tensor<10x70xf32>
}

// ----- 1 kernel
// With kept dimensions, as torch-mlir writes it.
#each = affine_map<(b, s, d) -> (b, s, d)>
#kept = affine_map<(b, s, d) -> (b, s, 0)>
#token = affine_map<(b, s, d) -> (b, s)>
#feature = affine_map<(b, s, d) -> (d)>
#map = {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel", "parallel"]}
#sum = {indexing_maps = [#each, #kept], iterator_types = ["parallel", "parallel", "reduction"]}
!x = tensor<1x7x96xf32>
!half = tensor<1x7x96xf16>
!stat = tensor<1x7x1xf32>
func.func @layer_norm(%in: !half, %gamma: tensor<96xf32>, %beta: tensor<96xf32>) -> !half {
  %zero = arith.constant 0.0 : f32
  %n = arith.constant 96.0 : f32
  %epsilon = arith.constant 1.0e-5 : f64
  %ex = tensor.empty() : !x
  %es = tensor.empty() : !stat
  %x = arith.extf %in : !half to !x
  %zeros = linalg.fill ins(%zero : f32) outs(%es : !stat) -> !stat
  %sum = linalg.generic #sum ins(%x : !x) outs(%zeros : !stat) {
  ^bb0(%v: f32, %out: f32):
    %s = arith.addf %v, %out : f32
    linalg.yield %s : f32
  } -> !stat
  %mean = linalg.generic #map ins(%sum : !stat) outs(%es : !stat) {
  ^bb0(%v: f32, %out: f32):
    %m = arith.divf %v, %n : f32
    linalg.yield %m : f32
  } -> !stat
  %flat = tensor.collapse_shape %mean [[0], [1, 2]] : !stat into tensor<1x7xf32>
  %means = linalg.generic {indexing_maps = [#token, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%flat : tensor<1x7xf32>) outs(%ex : !x) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> !x
  %centred = arith.subf %x, %means : !x
  %squares = arith.mulf %centred, %centred : !x
  %total = linalg.generic #sum ins(%squares : !x) outs(%zeros : !stat) {
  ^bb0(%v: f32, %out: f32):
    %s = arith.addf %v, %out : f32
    linalg.yield %s : f32
  } -> !stat
  %scale = linalg.generic #map ins(%total : !stat) outs(%es : !stat) {
  ^bb0(%v: f32, %out: f32):
    %variance = arith.divf %v, %n : f32
    %e = arith.truncf %epsilon : f64 to f32
    %safe = arith.addf %variance, %e : f32
    %s = math.rsqrt %safe : f32
    linalg.yield %s : f32
  } -> !stat
  %y = linalg.generic {indexing_maps = [#each, #kept, #feature, #feature, #each], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%centred, %scale, %gamma, %beta : !x, !stat, tensor<96xf32>, tensor<96xf32>) outs(%ex : !x) {
  ^bb0(%v: f32, %s: f32, %g: f32, %b: f32, %out: f32):
    %unit = arith.mulf %v, %s : f32
    %scaled = arith.mulf %unit, %g : f32
    %moved = arith.addf %scaled, %b : f32
    linalg.yield %moved : f32
  } -> !x
  %r = arith.truncf %y : !x to !half
  return %r : !half
}

// ----- 1 kernel
func.func @max_pool(%a: tensor<2x11x11x8xf16>) -> tensor<2x6x6x8xf16> {
  %least = arith.constant 0xFC00 : f16
  %padded = tensor.pad %a low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield %least : f16
  } : tensor<2x11x11x8xf16> to tensor<2x13x13x8xf16>
  %window = tensor.empty() : tensor<3x3xf16>
  %init = tensor.splat %least : tensor<2x6x6x8xf16>
  %r = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
      ins(%padded, %window : tensor<2x13x13x8xf16>, tensor<3x3xf16>) outs(%init : tensor<2x6x6x8xf16>) -> tensor<2x6x6x8xf16>
  return %r : tensor<2x6x6x8xf16>
}

// ----- 1 kernel
func.func @tiled_by_the_user(%a: tensor<40x100xf32>, %v: tensor<100xf32>, %init: tensor<40xf32>) -> tensor<40xf32> {
  %sums = linalg.matvec {lowering_config = #tp.lowering_config<tile_sizes = [[16, 0], [6, 32]]>}
      ins(%a, %v : tensor<40x100xf32>, tensor<100xf32>) outs(%init : tensor<40xf32>) -> tensor<40xf32>
  %r = arith.mulf %sums, %init : tensor<40xf32>
  return %r : tensor<40xf32>
}

// ----- 1 kernel
func.func @minimum_of_clamped(%a: tensor<?x?xf32>, %limit: f32, %c: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.reduce ins(%a : tensor<?x?xf32>) outs(%c : tensor<?xf32>) dimensions = [1] (%x: f32, %least: f32) {
    %clamped = arith.minimumf %x, %limit : f32
    %next = arith.minimumf %clamped, %least : f32
    linalg.yield %next : f32
  }
  return %r : tensor<?xf32>
}

// ----- 2 kernels
func.func @full_sum_in_parts(%a: tensor<96x1024xf16>, %init: tensor<f16>) -> tensor<f16> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<96x1024xf16>) outs(%init : tensor<f16>) dimensions = [0, 1]
  return %r : tensor<f16>
}

// ----- 2 kernels
func.func @long_rows_in_parts(%a: tensor<2x81920xi32>, %b: tensor<81920xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [#all, #columns, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x81920xi32>, tensor<81920xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %y: i32, %most: i32):
    %distance = arith.subi %x, %y : i32
    %next = arith.maxsi %distance, %most : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
