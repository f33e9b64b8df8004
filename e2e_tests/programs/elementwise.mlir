#all = affine_map<(i, j) -> (i, j)>
#swapped = affine_map<(i, j) -> (j, i)>
#rows = affine_map<(i, j) -> (i)>
#columns = affine_map<(i, j) -> (j)>
#none = affine_map<(i, j) -> ()>
!any = tensor<?x?xf32>

// ----- 1 kernel
func.func @chain(%a: !any, %b: !any, %bias: tensor<?xf32>) -> !any {
  %wide = linalg.broadcast ins(%bias : tensor<?xf32>) outs(%a : !any) dimensions = [0]
  %sum = linalg.add ins(%a, %wide : !any, !any) outs(%a : !any) -> !any
  %product = linalg.mul ins(%sum, %b : !any, !any) outs(%sum : !any) -> !any
  %r = linalg.map { arith.maximumf } ins(%product, %sum : !any, !any) outs(%a : !any)
  return %r : !any
}

// ----- 1 kernel
func.func @transpose(%a: tensor<72x136xf16>) -> tensor<136x72xf16> {
  %e = tensor.empty() : tensor<136x72xf16>
  %r = linalg.transpose ins(%a : tensor<72x136xf16>) outs(%e : tensor<136x72xf16>) permutation = [1, 0]
  return %r : tensor<136x72xf16>
}

// ----- 1 kernel
func.func @nchw_to_nhwc(%a: tensor<2x3x9x11xi8>) -> tensor<2x9x11x3xi8> {
  %e = tensor.empty() : tensor<2x9x11x3xi8>
  %r = linalg.transpose ins(%a : tensor<2x3x9x11xi8>) outs(%e : tensor<2x9x11x3xi8>) permutation = [0, 2, 3, 1]
  return %r : tensor<2x9x11x3xi8>
}

// ----- 1 kernel
func.func @indices_and_scalars(%a: tensor<?x?xi32>, %scale: f16, %shift: i64, %flip: i1, %n: index)
    -> (tensor<?x?xi32>, tensor<?x?xi32>) {
  %wide = arith.extf %scale : f16 to f32
  %r:2 = linalg.generic {indexing_maps = [#none, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%shift : i64) outs(%a, %a : tensor<?x?xi32>, tensor<?x?xi32>) {
  ^bb0(%s: i64, %old: i32, %unused: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j)[n] -> ((i - j) mod 7 + j floordiv 3 + n)>(%i, %j)[%n]
    %k64 = arith.index_cast %k : index to i64
    %moved = arith.addi %k64, %s : i64
    %first = arith.trunci %moved : i64 to i32
    %real = arith.sitofp %old : i32 to f32
    %scaled = arith.mulf %real, %wide : f32
    %whole = arith.fptosi %scaled : f32 to i32
    %second = arith.select %flip, %whole, %first : i32
    linalg.yield %first, %second : i32, i32
  } -> (tensor<?x?xi32>, tensor<?x?xi32>)
  return %r#0, %r#1 : tensor<?x?xi32>, tensor<?x?xi32>
}

// ----- 2 kernels
func.func @masks(%a: tensor<33x40xbf16>, %b: tensor<33x40xbf16>, %c: tensor<33x40xi1>)
    -> (tensor<33x40xi1>, tensor<33x40xbf16>) {
  %less = arith.cmpf olt, %a, %b : tensor<33x40xbf16>
  %either = arith.ori %less, %c : tensor<33x40xi1>
  %r = arith.select %c, %a, %b : tensor<33x40xi1>, tensor<33x40xbf16>
  return %either, %r : tensor<33x40xi1>, tensor<33x40xbf16>
}

// ----- 1 kernel
func.func @in_place(%a: memref<?x?xf32, strided<[?, ?], offset: ?>>, %b: memref<?x?xf32>) {
  linalg.generic {indexing_maps = [#all, #swapped, #all], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?x?xf32>)
      outs(%a : memref<?x?xf32, strided<[?, ?], offset: ?>>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %d = arith.subf %x, %y : f32
    linalg.yield %d : f32
  }
  return
}

// ----- 1 kernel
func.func @tiled_by_the_user(%a: tensor<70x45xi64>) -> tensor<70x45xi64> {
  %r = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      outs(%a : tensor<70x45xi64>)
      attrs = {lowering_config = #tp.lowering_config<tile_sizes = [[32, 0], [5, 16]]>} {
  ^bb0(%x: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %p = arith.muli %i, %j : index
    %q = arith.index_cast %p : index to i64
    %s = arith.addi %x, %q : i64
    linalg.yield %s : i64
  } -> tensor<70x45xi64>
  return %r : tensor<70x45xi64>
}

// ----- 1 kernel
func.func @rank_zero(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = linalg.sub ins(%a, %b : tensor<f32>, tensor<f32>) outs(%a : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// ----- 1 kernel
func.func @reversed(%a: tensor<300xf32>) -> tensor<300xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (299 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<300xf32>) outs(%a : tensor<300xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<300xf32>
  return %r : tensor<300xf32>
}

// ----- 1 kernel
func.func @across_a_reshape(%a: tensor<?x6x10xf32>, %b: tensor<?x60xf32>) -> tensor<?x60xf32> {
  %negated = linalg.negf ins(%a : tensor<?x6x10xf32>) outs(%a : tensor<?x6x10xf32>) -> tensor<?x6x10xf32>
  %flat = tensor.collapse_shape %negated [[0], [1, 2]] : tensor<?x6x10xf32> into tensor<?x60xf32>
  %r = linalg.add ins(%flat, %b : tensor<?x60xf32>, tensor<?x60xf32>) outs(%b : tensor<?x60xf32>) -> tensor<?x60xf32>
  return %r : tensor<?x60xf32>
}

// ----- 1 kernel
func.func @named_op_after_a_cast(%a: tensor<6x5xi32>, %b: tensor<5x2xi32>, %c: tensor<6x2xi32>, %d: tensor<?x6xi32>) -> tensor<?x6xi32> {
  %sums = linalg.matmul ins(%a, %b : tensor<6x5xi32>, tensor<5x2xi32>) outs(%c : tensor<6x2xi32>) -> tensor<6x2xi32>
  %loose = tensor.cast %sums : tensor<6x2xi32> to tensor<6x?xi32>
  %r = linalg.transpose ins(%loose : tensor<6x?xi32>) outs(%d : tensor<?x6xi32>) permutation = [1, 0]
  return %r : tensor<?x6xi32>
}

// ----- 1 kernel
func.func @asserted_size(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %enough = arith.cmpi sgt, %n, %c100 : index
  cf.assert %enough, "too short"
  %r = arith.negf %a : tensor<?xf32>
  return %r : tensor<?xf32>
}
