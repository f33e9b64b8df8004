#all = affine_map<(i, j) -> (i, j)>
#columns = affine_map<(i, j) -> (j)>
!any = tensor<?x?xf32>
!five = tensor<?x?x?x?x?xf16>
!columns_first = memref<?x?x?x?xf32, strided<[1, 10, 100, 1000]>>
!rows_first = memref<?x?x?x?xf32, strided<[1000, 100, 10, 1]>>

// ----- 1 kernel
func.func @strides_that_overlap_at_some_sizes(%a: !columns_first, %out: !rows_first) {
  linalg.negf ins(%a : !columns_first) outs(%out : !rows_first)
  return
}

// ----- 1 kernel
func.func @product_after_a_copy(%part: tensor<4x4xf32>, %whole: tensor<9x9xf32>, %b: tensor<9x5xf32>, %c: tensor<9x5xf32>) -> tensor<9x5xf32> {
  %a = tensor.insert_slice %part into %whole[1, 1] [4, 4] [2, 2] : tensor<4x4xf32> into tensor<9x9xf32>
  %r = linalg.matmul ins(%a, %b : tensor<9x9xf32>, tensor<9x5xf32>) outs(%c : tensor<9x5xf32>) -> tensor<9x5xf32>
  return %r : tensor<9x5xf32>
}

// ----- 2 kernels
func.func @product_over_a_concatenation(%left: tensor<20x300xf16>, %right: tensor<20x212xf16>, %b: tensor<512x24xf16>, %c: tensor<20x24xf32>) -> tensor<20x24xf32> {
  %a = tensor.concat dim(1) %left, %right : (tensor<20x300xf16>, tensor<20x212xf16>) -> tensor<20x512xf16>
  %r = linalg.matmul ins(%a, %b : tensor<20x512xf16>, tensor<512x24xf16>) outs(%c : tensor<20x24xf32>) -> tensor<20x24xf32>
  return %r : tensor<20x24xf32>
}

// ----- 1 kernel
func.func @row_product_over_a_concatenation(%left: tensor<20x300xf32>, %right: tensor<20x212xf32>, %b: tensor<512xf32>, %c: tensor<20xf32>) -> tensor<20xf32> {
  %a = tensor.concat dim(1) %left, %right : (tensor<20x300xf32>, tensor<20x212xf32>) -> tensor<20x512xf32>
  %r = linalg.matvec ins(%a, %b : tensor<20x512xf32>, tensor<512xf32>) outs(%c : tensor<20xf32>) -> tensor<20xf32>
  return %r : tensor<20xf32>
}

// ----- 1 kernel
func.func @multiplying_a_concatenation(%left: tensor<3x300xi32>, %right: tensor<3x212xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %a = tensor.concat dim(1) %left, %right : (tensor<3x300xi32>, tensor<3x212xi32>) -> tensor<3x512xi32>
  %r = linalg.reduce { arith.muli } ins(%a : tensor<3x512xi32>) outs(%init : tensor<3xi32>) dimensions = [1]
  return %r : tensor<3xi32>
}

// ----- 1 kernel
func.func @four_tiled_reductions(%a: tensor<3x5x7x6x9xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.reduce ins(%a : tensor<3x5x7x6x9xf32>) outs(%init : tensor<3xf32>) dimensions = [1, 2, 3, 4]
      {lowering_config = #tp.lowering_config<tile_sizes = [[2, 0, 0, 0, 0], [0, 2, 3, 4, 4]], tile_interchange = [[0, 1, 2, 3, 4], [3, 1, 4, 0, 2]]>}
      (%x: f32, %sum: f32) {
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  }
  return %r : tensor<3xf32>
}

// ----- 1 kernel
func.func @ragged_tiles_of_ragged_tiles(%a: !any, %b: !any, %c: !any) -> !any {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[16, 16, 24], [0, 0, 16]]>}
      ins(%a, %b : !any, !any) outs(%c : !any) -> !any
  return %r : !any
}

// ----- 1 kernel
func.func @narrow_tile_for_many_threads(%a: tensor<48x3xf32>, %b: tensor<3x2xf32>, %c: tensor<48x2xf32>) -> tensor<48x2xf32>
    attributes {translation_info = #tp.translation_info<workgroup_size = [1024, 1, 1]>} {
  %r = linalg.matmul ins(%a, %b : tensor<48x3xf32>, tensor<3x2xf32>) outs(%c : tensor<48x2xf32>) -> tensor<48x2xf32>
  return %r : tensor<48x2xf32>
}

// ----- 1 kernel
func.func @argmax_of_two(%a: tensor<2x9xf32>, %most: tensor<9xf32>, %places: tensor<9xi32>) -> tensor<9xi32> {
  %r:2 = linalg.generic {indexing_maps = [#all, #columns, #columns], iterator_types = ["reduction", "parallel"]}
      ins(%a : tensor<2x9xf32>) outs(%most, %places : tensor<9xf32>, tensor<9xi32>) {
  ^bb0(%x: f32, %m: f32, %place: i32):
    %i = linalg.index 0 : index
    %here = arith.index_cast %i : index to i32
    %wins = arith.cmpf ogt, %x, %m : f32
    %next = arith.select %wins, %x, %m : f32
    %there = arith.select %wins, %here, %place : i32
    linalg.yield %next, %there : f32, i32
  } -> (tensor<9xf32>, tensor<9xi32>)
  return %r#1 : tensor<9xi32>
}

// ----- 1 kernel
func.func @dead_op_with_needs_of_its_own(%a: !any, %b: !any) -> !any {
  %dead = linalg.add ins(%a, %b : !any, !any) outs(%a : !any) -> !any
  %r = linalg.negf ins(%a : !any) outs(%a : !any) -> !any
  return %r : !any
}

// ----- 1 kernel
func.func @sizes_in_i64(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  %wide = arith.index_cast %size : index to i64
  %is_negative = arith.cmpi slt, %wide, %zero : i64
  %none = arith.extui %is_negative : i1 to i64
  %less = arith.subi %wide, %two : i64
  %same = arith.addi %less, %none : i64
  %length = arith.index_cast %same : i64 to index
  %part = tensor.extract_slice %a[1] [%length] [1] : tensor<?xf32> to tensor<?xf32>
  %count = arith.sitofp %same : i64 to f32
  %counts = tensor.splat %count[%length] : tensor<?xf32>
  %r = arith.divf %part, %counts : tensor<?xf32>
  return %r : tensor<?xf32>
}

// ----- 1 kernel
func.func @five_dynamic_loops(%a: !five, %more: index) -> !five {
  %zero = arith.constant 0.0 : f16
  %r = tensor.pad %a low[0, 0, 0, 0, 0] high[0, %more, 0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index, %l: index, %m: index):
    tensor.yield %zero : f16
  } : !five to !five
  return %r : !five
}

// ----- 1 kernel
func.func @sum_over_static_by_dynamic(%a: tensor<5x6x?xf32>, %b: tensor<6x?x7xf32>, %c: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(m, j, k, n) -> (m, j, k)>, affine_map<(m, j, k, n) -> (j, k, n)>, affine_map<(m, j, k, n) -> (m, n)>]
      ins(%a, %b : tensor<5x6x?xf32>, tensor<6x?x7xf32>) outs(%c : tensor<5x7xf32>) -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

// ----- 1 kernel
func.func @sum_of_padded_rows(%a: tensor<1000x5xf32>, %init: tensor<f32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %a low[0, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1000x5xf32> to tensor<1000x8xf32>
  %r = linalg.reduce { arith.addf } ins(%padded : tensor<1000x8xf32>) outs(%init : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}

// ----- 1 kernel
func.func @flattened_into_whole_tiles(%a: tensor<2048x?xi8>) -> tensor<?xi8> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2048x?xi8> into tensor<?xi8>
  %r = arith.addi %flat, %flat : tensor<?xi8>
  return %r : tensor<?xi8>
}

// ----- 1 kernel
func.func @copied_onto_itself(%a: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%a : memref<i32>) outs(%a : memref<i32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
}

// ----- 1 kernel
func.func @argmax_of_indices(%a: tensor<48x8xindex>, %most: tensor<8xindex>, %at: tensor<8xindex>) -> tensor<8xindex> {
  %r:2 = linalg.generic {indexing_maps = [#all, #columns, #columns], iterator_types = ["reduction", "parallel"]}
      ins(%a : tensor<48x8xindex>) outs(%most, %at : tensor<8xindex>, tensor<8xindex>) {
  ^bb0(%x: index, %m: index, %place: index):
    %i = linalg.index 0 : index
    %wins = arith.cmpi sgt, %x, %m : index
    %next = arith.select %wins, %x, %m : index
    %there = arith.select %wins, %i, %place : index
    linalg.yield %next, %there : index, index
  } -> (tensor<8xindex>, tensor<8xindex>)
  return %r#1 : tensor<8xindex>
}

// ----- 1 kernel
func.func @window_over_a_pad_of_other_dimensions(%a: tensor<?x?x?xf32>, %taps: tensor<?xf32>, %init: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %a low[0, 0, 1] high[0, 0, 2] {
  ^bb0(%n: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<?x?x?xf32> to tensor<?x?x?xf32>
  %r = linalg.pooling_nwc_sum ins(%padded, %taps : tensor<?x?x?xf32>, tensor<?xf32>) outs(%init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}

// ----- 2 kernels
func.func @packed_into_a_longer_destination(%a: tensor<12x3xi32>, %into: tensor<6x?x2xi32>) -> tensor<6x?x2xi32> {
  %padding = arith.constant 7 : i32
  %r = linalg.pack %a padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [2] into %into : tensor<12x3xi32> -> tensor<6x?x2xi32>
  return %r : tensor<6x?x2xi32>
}

// ----- 1 kernel
func.func @halved_rows_returned(%a: !any) -> !any {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : !any
  %columns = tensor.dim %a, %c1 : !any
  %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%columns]
  %doubled = arith.addf %a, %a : !any
  %split = tensor.expand_shape %doubled [[0], [1, 2]] output_shape [%rows, 2, %half] : !any into tensor<?x2x?xf32>
  %r = tensor.collapse_shape %split [[0, 1], [2]] : tensor<?x2x?xf32> into !any
  return %r : !any
}

// ----- 1 kernel
func.func @dynamic_window_in_a_permuted_grid(%a: tensor<?x?x?xf32>, %taps: tensor<?xf32>, %init: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.pooling_nwc_sum {lowering_config = #tp.lowering_config<tile_sizes = [[0, 2, 100, 32]], tile_interchange = [[2, 1, 0, 3]], partitionable_loops = [1]>}
      ins(%a, %taps : tensor<?x?x?xf32>, tensor<?xf32>) outs(%init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
