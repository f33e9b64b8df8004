#all = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#columns = affine_map<(i, j) -> (j)>
#each = affine_map<(i) -> (i)>

// ----- 1 kernel
func.func @embedding_bag(%table: tensor<?x?xf32>, %tokens: tensor<?xi64>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [#rows, #columns], iterator_types = ["reduction", "parallel"]}
      ins(%tokens : tensor<?xi64>) outs(%init : tensor<?xf32>) {
  ^bb0(%token: i64, %sum: f32):
    %natural = math.absi %token : i64
    %row = arith.index_cast %natural : i64 to index
    %column = linalg.index 1 : index
    %element = tensor.extract %table[%row, %column] : tensor<?x?xf32>
    %next = arith.addf %sum, %element : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// ----- 1 kernel
func.func @nearest_through_floats(%a: tensor<10xf16>, %out: tensor<25xf16>) -> tensor<25xf16> {
  %scale = arith.constant 0.4 : f32
  %r = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%out : tensor<25xf16>) {
  ^bb0(%old: f16):
    %i = linalg.index 0 : index
    %wide = arith.index_cast %i : index to i64
    %real = arith.sitofp %wide : i64 to f32
    %scaled = arith.mulf %real, %scale : f32
    %whole = arith.fptosi %scaled : f32 to i64
    %from = arith.index_cast %whole : i64 to index
    %element = tensor.extract %a[%from] : tensor<10xf16>
    linalg.yield %element : f16
  } -> tensor<25xf16>
  return %r : tensor<25xf16>
}

// ----- 1 kernel
func.func @by_argmax(%scores: tensor<5x40xf32>, %table: tensor<40xi32>, %most: tensor<5xf32>, %out: tensor<5xi32>) -> tensor<5xi32> {
  %zeros = arith.constant dense<0> : tensor<5xindex>
  %best:2 = linalg.generic {indexing_maps = [#all, #rows, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%scores : tensor<5x40xf32>) outs(%most, %zeros : tensor<5xf32>, tensor<5xindex>) {
  ^bb0(%x: f32, %m: f32, %place: index):
    %j = linalg.index 1 : index
    %wins = arith.cmpf ogt, %x, %m : f32
    %next = arith.select %wins, %x, %m : f32
    %there = arith.select %wins, %j, %place : index
    linalg.yield %next, %there : f32, index
  } -> (tensor<5xf32>, tensor<5xindex>)
  %r = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%best#1 : tensor<5xindex>) outs(%out : tensor<5xi32>) {
  ^bb0(%place: index, %old: i32):
    %element = tensor.extract %table[%place] : tensor<40xi32>
    linalg.yield %element : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}

// ----- 1 kernel
func.func @index_arithmetic(%a: tensor<?xindex>, %b: tensor<?xindex>) -> tensor<?xindex> {
  %product = arith.muli %a, %b : tensor<?xindex>
  %sum = arith.addi %product, %a : tensor<?xindex>
  %less = arith.cmpi slt, %sum, %b : tensor<?xindex>
  %bits = arith.xori %sum, %b : tensor<?xindex>
  %r = arith.select %less, %bits, %product : tensor<?xi1>, tensor<?xindex>
  return %r : tensor<?xindex>
}

// ----- 1 kernel
func.func @i64_arithmetic_on_positions(%out: tensor<70xf32>) -> tensor<70xf32> {
  %three = arith.constant 3 : i64
  %r = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%out : tensor<70xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %wide = arith.index_cast %i : index to i64
    %moved = arith.subi %wide, %three : i64
    %least = arith.maxsi %moved, %three : i64
    %real = arith.sitofp %least : i64 to f32
    linalg.yield %real : f32
  } -> tensor<70xf32>
  return %r : tensor<70xf32>
}
