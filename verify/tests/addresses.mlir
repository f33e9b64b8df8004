// Memrefs that a branch chooses, that are reached by address, or that hold
// vectors.

// source a_branch_chooses_what_is_read
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>, %p: i1, %i: index) -> i32 {
  %x = scf.if %p -> i32 {
    %own = memref.load %a[%i] : memref<4xi32>
    scf.yield %own : i32
  } else {
    %own = memref.load %b[%i] : memref<4xi32>
    scf.yield %own : i32
  }
  return %x : i32
}
// proved
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>, %p: i1, %i: index) -> i32 {
  %m = arith.select %p, %a, %b : memref<4xi32>
  %x = memref.load %m[%i] : memref<4xi32>
  return %x : i32
}
// refuted: %p, %a, %b => %p, %b, %a
// refuted: %p, %a, %b => %p, %a, %a

// source a_loop_writes_what_was_chosen
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %p: i1, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.if %p {
    scf.for %i = %c0 to %n step %c1 {
      memref.store %x, %a[%i] : memref<?xi32>
    }
  } else {
    scf.for %i = %c0 to %n step %c1 {
      memref.store %x, %b[%i] : memref<?xi32>
    }
  }
  return
}
// proved
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %p: i1, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = scf.if %p -> memref<?xi32> {
    scf.yield %a : memref<?xi32>
  } else {
    scf.yield %b : memref<?xi32>
  }
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  return
}
// refuted: scf.yield %b => scf.yield %a
// refuted: %i = %c0 => %i = %c1

// source a_loop_carries_what_it_chose
func.func @f(%a: memref<i32>, %b: memref<i32>, %p: i1, %n: index) -> i32 {
  %x = memref.load %a[] : memref<i32>
  return %x : i32
}
// proved
// refuted
func.func @f(%a: memref<i32>, %b: memref<i32>, %p: i1, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = scf.for %i = %c0 to %n step %c1 iter_args(%now = %a) -> memref<i32> {
    %next = arith.select %p, %now, %b : memref<i32>
    scf.yield %next : memref<i32>
  }
  %x = memref.load %m[] : memref<i32>
  return %x : i32
}

// source a_branch_gives_an_argument_or_an_allocation
func.func @f(%a: tensor<4xf32>, %p: i1, %x: f32) -> tensor<4xf32> {
  %r = scf.if %p -> tensor<4xf32> {
    scf.yield %a : tensor<4xf32>
  } else {
    %all = tensor.splat %x : tensor<4xf32>
    scf.yield %all : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// proved
func.func @f(%a: memref<4xf32>, %p: i1, %x: f32) -> memref<4xf32> {
  %r = scf.if %p -> memref<4xf32> {
    scf.yield %a : memref<4xf32>
  } else {
    %new = memref.alloc() : memref<4xf32>
    linalg.fill ins(%x : f32) outs(%new : memref<4xf32>)
    scf.yield %new : memref<4xf32>
  }
  return %r : memref<4xf32>
}
// refuted: outs(%new => outs(%a
// refuted: memref.alloc() => memref.alloca()
// refuted: scf.yield %new => memref.dealloc %new : memref<4xf32> scf.yield %new

// source a_chosen_result_is_shared_alike
func.func @f(%a: memref<4xf32>, %p: i1) -> memref<4xf32> {
  %new = memref.alloc() : memref<4xf32>
  memref.copy %a, %new : memref<4xf32> to memref<4xf32>
  %r = arith.select %p, %a, %new : memref<4xf32>
  return %r : memref<4xf32>
}
// proved
// refuted: memref.copy %a, %new => memref.copy %new, %new
// unknown: %p, %a, %new => %p, %new, %a
// unknown: %p, %a, %new => %p, %new, %new

// source a_transfer_is_split_into_a_fast_and_a_slow_path
func.func @f(%a: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %v = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
// proved
func.func @f(%a: memref<?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %scratch = memref.alloca() {alignment = 32} : memref<4xf32>
  %n = memref.dim %a, %c0 : memref<?xf32>
  %end = arith.addi %i, %c4 : index
  %fits = arith.cmpi sle, %end, %n : index
  %m, %start = scf.if %fits -> (memref<?xf32>, index) {
    scf.yield %a, %i : memref<?xf32>, index
  } else {
    %slow = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<4xf32>
    %whole = vector.type_cast %scratch : memref<4xf32> to memref<vector<4xf32>>
    memref.store %slow, %whole[] : memref<vector<4xf32>>
    %cast = memref.cast %scratch : memref<4xf32> to memref<?xf32>
    scf.yield %cast, %c0 : memref<?xf32>, index
  }
  %v = vector.transfer_read %m[%start], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
// refuted: sle, %end => sle, %i
// refuted: scf.yield %cast, %c0 => scf.yield %cast, %i

// source rows_of_a_vector_may_be_padded
func.func @f(%v: vector<2x3xf32>) -> f32 {
  %x = vector.extract %v[1, 0] : f32 from vector<2x3xf32>
  return %x : f32
}
// unknown
func.func @f(%v: vector<2x3xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x3xf32>
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  memref.store %v, %whole[] : memref<vector<2x3xf32>>
  %x = memref.load %m[%c1, %c0] : memref<2x3xf32>
  return %x : f32
}

// source a_memref_of_vectors_is_sliced_and_passed_on
func.func @f(%v: vector<2x3xf32>) -> vector<3xf32> {
  %row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  return %row : vector<3xf32>
}
// proved
func.func private @row(%rows: memref<2xvector<3xf32>>) -> vector<3xf32> {
  %part = memref.subview %rows[1] [1] [1]
      : memref<2xvector<3xf32>> to memref<1xvector<3xf32>, strided<[1], offset: 1>>
  %row = affine.load %part[0] : memref<1xvector<3xf32>, strided<[1], offset: 1>>
  return %row : vector<3xf32>
}
func.func @f(%v: vector<2x3xf32>) -> vector<3xf32> {
  %m = memref.alloca() : memref<vector<2x3xf32>>
  affine.store %v, %m[] : memref<vector<2x3xf32>>
  %rows = vector.type_cast %m : memref<vector<2x3xf32>> to memref<2xvector<3xf32>>
  %row = call @row(%rows) : (memref<2xvector<3xf32>>) -> vector<3xf32>
  return %row : vector<3xf32>
}
// refuted: %rows[1] => %rows[0] ; offset: 1 => offset: 0
// refuted: %part[0] => %part[1]

// source a_memref_with_gaps_is_flattened
func.func @f(%a: memref<8x5xf32, strided<[6, 1], offset: 3>>, %i: index, %j: index) {
  %x = memref.load %a[%i, %j] : memref<8x5xf32, strided<[6, 1], offset: 3>>
  %y = arith.negf %x : f32
  memref.store %y, %a[%i, %j] : memref<8x5xf32, strided<[6, 1], offset: 3>>
  return
}
// proved
func.func @f(%a: memref<8x5xf32, strided<[6, 1], offset: 3>>, %i: index, %j: index) {
  %flat = memref.reinterpret_cast %a to offset: [3], sizes: [48], strides: [1]
      : memref<8x5xf32, strided<[6, 1], offset: 3>> to memref<48xf32, strided<[1], offset: 3>>
  %k = affine.apply affine_map<(i, j) -> (i * 6 + j)>(%i, %j)
  %x = memref.load %flat[%k] : memref<48xf32, strided<[1], offset: 3>>
  %y = arith.negf %x : f32
  memref.store %y, %flat[%k] : memref<48xf32, strided<[1], offset: 3>>
  return
}
// refuted: i * 6 + j => i * 5 + j
// refuted: i * 6 + j => i * 6 + j + 1

// source a_source_runs_past_the_end_of_a_row
func.func @f(%a: memref<4x4xi32>, %start: index, %i: index) -> i32 {
  %part = memref.reinterpret_cast %a to offset: [%start], sizes: [2, 2], strides: [4, 1]
      : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: ?>>
  %x = memref.load %part[%i, %i] : memref<2x2xi32, strided<[4, 1], offset: ?>>
  return %x : i32
}
// proved
func.func @f(%a: memref<4x4xi32>, %start: index, %i: index) -> i32 {
  %row = affine.apply affine_map<(s, i) -> ((s + 5 * i) floordiv 4)>(%start, %i)
  %column = affine.apply affine_map<(s, i) -> ((s + 5 * i) mod 4)>(%start, %i)
  %x = memref.load %a[%row, %column] : memref<4x4xi32>
  return %x : i32
}
// refuted: (s + 5 * i) floordiv 4 => s floordiv 4 + i

// source a_source_may_reach_before_its_offset_or_into_a_gap
func.func @f(%a: memref<4xi32, strided<[1], offset: 2>>, %i: index) -> i1 {
  %all = memref.reinterpret_cast %a to offset: [0], sizes: [6], strides: [1]
      : memref<4xi32, strided<[1], offset: 2>> to memref<6xi32>
  %x = memref.load %all[%i] : memref<6xi32>
  %c2 = arith.constant 2 : index
  %inside = arith.cmpi sge, %i, %c2 : index
  return %inside : i1
}
// refuted: sge, %i, %c2 => sge, %i, %i
// refuted: sge, %i, %c2 => sge, %i, %i ; strided<[1], offset: 2> => strided<[2]> | strided<[2]> ; arith.constant 2 => arith.constant 0 | arith.constant 0 ; arith.cmpi sge => arith.cmpi ne | arith.cmpi eq

// source a_result_reaches_past_its_allocation
func.func @f(%x: i32) -> tensor<4xi32> {
  %all = tensor.splat %x : tensor<4xi32>
  return %all : tensor<4xi32>
}
// proved
func.func @f(%x: i32) -> memref<4xi32> {
  %new = memref.alloc() : memref<2x2xi32>
  linalg.fill ins(%x : i32) outs(%new : memref<2x2xi32>)
  %all = memref.reinterpret_cast %new to offset: [0], sizes: [4], strides: [1] : memref<2x2xi32> to memref<4xi32>
  return %all : memref<4xi32>
}
// refuted: 2x2xi32 => 1x2xi32

// source the_base_is_read
func.func @f(%a: memref<?xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %first = memref.load %a[%c0] : memref<?xi32>
  return %first : i32
}
// proved
func.func @f(%a: memref<?xi32>, %x: i32) -> i32 {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<?xi32> -> memref<i32>, index, index, index
  %first = memref.load %base[] : memref<i32>
  return %first : i32
}
// refuted: memref<?xi32> => memref<?xi32, strided<[1], offset: 1>> | memref<?xi32, strided<[1], offset: 1>>
// refuted: memref.load %a[%c0] : memref<?xi32> => arith.addi %x, %x : i32 | unused ; return %first => return %x | return %x

// source bytes_are_viewed_as_indices
func.func @f(%x: index) -> index {
  return %x : index
}
// proved
func.func @f(%x: index) -> index {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloca() : memref<8xi8>
  %m = memref.view %bytes[%c0][] : memref<8xi8> to memref<1xindex>
  memref.store %x, %m[%c0] : memref<1xindex>
  %y = memref.load %m[%c0] : memref<1xindex>
  return %y : index
}
// refuted: store %x => store %c0

// source overlapping_tiles_write_the_same
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  return
}
// proved
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %size = affine.min affine_map<(i)[n] -> (n - i, 2)>(%i)[%n]
    %from = memref.subview %a[%i] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    %to = memref.subview %b[%i] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.copy ins(%from : memref<?xf32, strided<[1], offset: ?>>) outs(%to : memref<?xf32, strided<[1], offset: ?>>)
  }
  return
}
// refuted: step %c1 => step %c3
// refuted: %a[%i] => %a[%c0]
// refuted: linalg.copy ins(%from : => linalg.add ins(%from, %to : memref<?xf32, strided<[1], offset: ?>>,

// source tiles_write_through_a_collapsed_shape
func.func @f(%a: memref<24xi32>, %b: memref<8x3xi32>) {
  %flat = memref.collapse_shape %b [[0, 1]] : memref<8x3xi32> into memref<24xi32>
  memref.copy %a, %flat : memref<24xi32> to memref<24xi32>
  return
}
// proved
func.func @f(%a: memref<24xi32>, %b: memref<8x3xi32>) {
  %flat = memref.collapse_shape %b [[0, 1]] : memref<8x3xi32> into memref<24xi32>
  affine.for %tile = 0 to 24 step 4 {
    affine.for %i = 0 to 4 {
      %x = affine.load %a[%tile + %i] : memref<24xi32>
      affine.store %x, %flat[%tile + %i] : memref<24xi32>
    }
  }
  return
}
// refuted: 0 to 4 => 0 to 3

// source each_element_has_a_loop_of_its_own
func.func @f(%a: memref<2x?xf32>, %sums: memref<2xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<2x?xf32>) outs(%sums : memref<2xf32>) dimensions = [1]
  return
}
// proved
func.func @f(%a: memref<2x?xf32>, %sums: memref<2xf32>) {
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c1 : memref<2x?xf32>
  affine.for %k = 0 to %n {
    %x = affine.load %a[0, %k] : memref<2x?xf32>
    %old = affine.load %sums[0] : memref<2xf32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %sums[0] : memref<2xf32>
  }
  affine.for %k = 0 to %n {
    %x = affine.load %a[1, %k] : memref<2x?xf32>
    %old = affine.load %sums[1] : memref<2xf32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %sums[1] : memref<2xf32>
  }
  return
}
// refuted: %sums[1] => %sums[0]

// source rows_are_written_from_any_address
func.func @f(%a: memref<?x2xi32>, %row: index, %x: i32) {
  %start = affine.apply affine_map<(i) -> (2 * i)>(%row)
  %part = memref.reinterpret_cast %a to offset: [%start], sizes: [3, 2], strides: [2, 1]
      : memref<?x2xi32> to memref<3x2xi32, strided<[2, 1], offset: ?>>
  linalg.fill ins(%x : i32) outs(%part : memref<3x2xi32, strided<[2, 1], offset: ?>>)
  return
}
// proved
// refuted: (2 * i) => (2 * i + 2)
// refuted: (2 * i) => (2 * i + 1) | (2 * i)

// source a_dimension_of_any_stride_is_split
func.func @f(%a: memref<8xi32, strided<[?], offset: ?>>) -> memref<4x2xi32, strided<[?, ?], offset: ?>> {
  %r = memref.expand_shape %a [[0, 1]] output_shape [4, 2]
      : memref<8xi32, strided<[?], offset: ?>> into memref<4x2xi32, strided<[?, ?], offset: ?>>
  return %r : memref<4x2xi32, strided<[?, ?], offset: ?>>
}
// proved
func.func @f(%a: memref<8xi32, strided<[?], offset: ?>>) -> memref<4x2xi32, strided<[?, ?], offset: ?>> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a
      : memref<8xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  %twice = affine.apply affine_map<()[s] -> (s * 2)>()[%stride]
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [4, 2], strides: [%twice, %stride]
      : memref<i32> to memref<4x2xi32, strided<[?, ?], offset: ?>>
  return %r : memref<4x2xi32, strided<[?, ?], offset: ?>>
}
// refuted: s * 2 => s
// refuted: [%twice, %stride] => [%stride, %twice]

// source tiles_write_through_an_expanded_shape
func.func @f(%a: memref<3x?xi32>, %b: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c1 : memref<3x?xi32>
  %rows = memref.expand_shape %b [[0, 1]] output_shape [3, %n] : memref<?xi32> into memref<3x?xi32>
  memref.copy %a, %rows : memref<3x?xi32> to memref<3x?xi32>
  return
}
// proved
func.func @f(%a: memref<3x?xi32>, %b: memref<?xi32>) {
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c1 : memref<3x?xi32>
  %rows = memref.expand_shape %b [[0, 1]] output_shape [3, %n] : memref<?xi32> into memref<3x?xi32>
  affine.for %top = 0 to 3 step 2 {
    affine.for %j = 0 to %n {
      affine.for %i = affine_map<(t) -> (t)>(%top) to min affine_map<(t) -> (t + 2, 3)>(%top) {
        %x = affine.load %a[%i, %j] : memref<3x?xi32>
        affine.store %x, %rows[%i, %j] : memref<3x?xi32>
      }
    }
  }
  return
}
// refuted: t + 2, 3 => t + 1, 3

// source a_clone_is_returned_for_an_argument
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) -> memref<4xf32> {
  return %a : memref<4xf32>
}
// proved
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) -> memref<4xf32> {
  %r = bufferization.clone %a : memref<4xf32> to memref<4xf32>
  return %r : memref<4xf32>
}
// refuted: clone %a => clone %b
// unknown: return %a => memref.copy %a, %b : memref<4xf32> to memref<4xf32> return %b | unused ; %r = => memref.copy %a, %b : memref<4xf32> to memref<4xf32> %r =

// source allocations_that_live_together_differ
func.func @f() -> i1 {
  %r = arith.constant true
  return %r : i1
}
// proved
func.func @f() -> i1 {
  %a = memref.alloc() : memref<2xf16>
  %p = memref.extract_aligned_pointer_as_index %a : memref<2xf16> -> index
  %b = memref.alloc() : memref<2xf16>
  %q = memref.extract_aligned_pointer_as_index %b : memref<2xf16> -> index
  %r = arith.cmpi ne, %p, %q : index
  return %r : i1
}
// refuted: index %b => index %a
// unknown: %b = => memref.dealloc %a : memref<2xf16> %b =
// unknown: 2xf16 => 0xf16

// source rows_with_gaps_are_laid_over_a_run
func.func @f(%a: memref<7xi32>, %x: i32) {
  %first = memref.subview %a[0] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1]>>
  %second = memref.subview %a[4] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1], offset: 4>>
  linalg.fill ins(%x : i32) outs(%first : memref<3xi32, strided<[1]>>)
  linalg.fill ins(%x : i32) outs(%second : memref<3xi32, strided<[1], offset: 4>>)
  return
}
// proved
func.func @f(%a: memref<7xi32>, %x: i32) {
  %rows = memref.reinterpret_cast %a to offset: [0], sizes: [2, 3], strides: [4, 1]
      : memref<7xi32> to memref<2x3xi32, strided<[4, 1]>>
  linalg.fill ins(%x : i32) outs(%rows : memref<2x3xi32, strided<[4, 1]>>)
  return
}
// refuted: [4, 1] => [3, 1]
// refuted: [4, 1] => [5, 1]
// refuted: [2, 3] => [2, 4] ; 2x3xi32 => 2x4xi32

// source a_single_row_has_no_padding_within
func.func @f(%v: vector<5xf32>) -> f32 {
  %x = vector.extract %v[4] : f32 from vector<5xf32>
  return %x : f32
}
// proved
func.func @f(%v: vector<5xf32>) -> f32 {
  %at = arith.constant 4 : index
  %m = memref.alloca() : memref<5xf32>
  %whole = vector.type_cast %m : memref<5xf32> to memref<vector<5xf32>>
  memref.store %v, %whole[] : memref<vector<5xf32>>
  %x = memref.load %m[%at] : memref<5xf32>
  return %x : f32
}
// refuted: constant 4 => constant 3

// source a_returned_view_of_any_addresses
!any = memref<?x?xi8, strided<[?, ?], offset: ?>>
!row = memref<4xi8, strided<[?], offset: ?>>
func.func @f(%a: !any, %b: !any) -> !row {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %a : !any -> memref<i8>, index, index, index, index, index
  %step = arith.addi %strides#0, %strides#1 : index
  %r = memref.reinterpret_cast %base to offset: [%offset], sizes: [4], strides: [%step] : memref<i8> to !row
  return %r : !row
}
// proved: reinterpret_cast %base => reinterpret_cast %a ; : memref<i8> to => : !any to
// refuted: addi %strides#0 => addi %strides#1
// refuted: offset: [%offset] => offset: [%step]
// refuted: reinterpret_cast %base => reinterpret_cast %b ; : memref<i8> to => : !any to
