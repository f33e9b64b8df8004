// Wrong twins that one side condition alone stands in the way of.

// source a_value_is_constant_only_if_z3_agrees
func.func @f(%x: i32) -> i1 {
  %c7 = arith.constant 7 : i32
  %wanted = arith.constant 864199 : i32
  %product = arith.muli %x, %c7 : i32
  %hit = arith.cmpi eq, %product, %wanted : i32
  %no = arith.constant false
  return %hit : i1
}
// unknown: return %hit => return %no

// source a_constant_that_may_be_poison
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c7 = arith.constant 7 : i32
  %wanted = arith.constant 864199 : i32
  %product = arith.muli %x, %c7 : i32
  %hit = arith.cmpi eq, %product, %wanted : i32
  %by = arith.select %hit, %wanted, %c7 : i32
  %shifted = arith.shli %x, %by : i32
  %none = arith.subi %shifted, %shifted : i32
  return %zero : i32
}
// unknown: return %zero => return %none

// source a_comparison_of_two_narrow_formats
func.func @f(%a: f16, %b: bf16) -> i1 {
  %x = arith.extf %a : f16 to f32
  %y = arith.extf %b : bf16 to f32
  %r = arith.cmpf olt, %x, %y : f32
  return %r : i1
}
// proved: olt, %x, %y => ogt, %y, %x
// refuted: olt, %x, %y => oge, %y, %x

// source ops_that_tell_zeros_apart
func.func @f(%a: f32, %b: f32, %c: f32, %d: f32) -> f32 {
  %above = arith.cmpf ugt, %a, %b : f32
  %larger = arith.select %above, %a, %b : f32
  %is_nan = arith.cmpf uno, %b, %b : f32
  %expanded = arith.select %is_nan, %b, %larger : f32
  %max = arith.maximumf %a, %b : f32
  %m = arith.negf %max : f32
  %r = math.absf %m : f32
  return %r : f32
}
// proved: negf %max => negf %expanded
// refuted: maximumf => minimumf
// refuted: negf %max => negf %max | negf %expanded ; math.absf %m => math.atan2 %m, %c | math.atan2 %m, %c
// refuted: negf %max => negf %max | negf %expanded ; math.absf %m => math.fma %m, %c, %d | math.fma %m, %c, %d

// source a_zero_sign_that_becomes_a_number
func.func @f(%a: f32, %b: f32, %c: f32) -> i1 {
  %above = arith.cmpf ugt, %a, %b : f32
  %larger = arith.select %above, %a, %b : f32
  %is_nan = arith.cmpf uno, %b, %b : f32
  %expanded = arith.select %is_nan, %b, %larger : f32
  %max = arith.maximumf %a, %b : f32
  %angle = math.atan2 %max, %c : f32
  %r = arith.cmpf olt, %angle, %a : f32
  return %r : i1
}
// refuted: atan2 %max => atan2 %expanded

// source the_last_trip_need_not_write
func.func @f(%a: memref<?xi32>, %out: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %before = arith.subi %n, %c1 : index
  %last = arith.maxsi %before, %c0 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    %writes = arith.cmpi ne, %i, %c3 : index
    scf.if %writes {
      %x = memref.load %a[%i] : memref<?xi32>
      memref.store %x, %out[] : memref<i32>
    }
  }
  return
}
// proved
// refuted: %i = %c0 => %i = %last

// source a_guarded_read_in_a_loop_promises_nothing
func.func @f(%a: memref<?xi32>, %n: index, %reads: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %always = arith.constant true
  scf.for %i = %c0 to %n step %c1 {
    scf.if %reads {
      %x = memref.load %a[%i] : memref<?xi32>
    }
  }
  return
}
// proved
// refuted: if %reads => if %always

// source clones_of_an_allocation_are_not_shared
func.func @f(%x: i8) -> (memref<i8>, memref<i8>) {
  %a = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  %one = bufferization.clone %a : memref<i8> to memref<i8>
  %other = bufferization.clone %a : memref<i8> to memref<i8>
  return %a, %a : memref<i8>, memref<i8>
}
// unknown: return %a, %a => return %one, %other

// source chosen_allocations_are_shared_alike
func.func @f(%c: i1, %x: i8) -> (memref<i8>, memref<i8>) {
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  memref.store %x, %b[] : memref<i8>
  %one = arith.select %c, %a, %b : memref<i8>
  %other = arith.select %c, %b, %a : memref<i8>
  return %one, %one : memref<i8>, memref<i8>
}
// unknown: %one, %one => %one, %other

// source a_difference_of_sizes_may_wrap
func.func @f(%a: tensor<?x?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi8>
  %n = tensor.dim %a, %c1 : tensor<?x?xi8>
  %r = arith.subi %m, %n : index
  return %r : index
}
// proved: subi %m, %n => addi %m, %n | addi %m, %n overflow<nuw>
// refuted: subi %m, %n => subi %m, %n overflow<nuw>

// source a_branch_gives_the_base_of_its_allocation
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %r = arith.select %c, %x, %y : i8
  return %r : i8
}
// proved
func.func @f(%c: i1, %x: i8, %y: i8) -> i8 {
  %base = scf.if %c -> memref<i8> {
    %a = memref.alloc() : memref<2xi8>
    linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
    %parts:4 = memref.extract_strided_metadata %a : memref<2xi8> -> memref<i8>, index, index, index
    scf.yield %parts#0 : memref<i8>
  } else {
    %a = memref.alloc() : memref<2xi8>
    linalg.fill ins(%y : i8) outs(%a : memref<2xi8>)
    %parts:4 = memref.extract_strided_metadata %a : memref<2xi8> -> memref<i8>, index, index, index
    scf.yield %parts#0 : memref<i8>
  }
  %all = memref.reinterpret_cast %base to offset: [0], sizes: [2], strides: [1] : memref<i8> to memref<2xi8>
  %c1 = arith.constant 1 : index
  %r = memref.load %all[%c1] : memref<2xi8>
  return %r : i8
}
// refuted: ins(%y => ins(%x

// source reductions_that_a_target_may_not_leave_unordered
func.func @f(%a: memref<?xi32>, %start: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%start) -> i32 {
    %x = memref.load %a[%i] : memref<?xi32>
    scf.reduce(%x : i32) {
    ^bb0(%total: i32, %more: i32):
      %next = arith.addi %total, %more : i32
      scf.reduce.return %next : i32
    }
  }
  return %r : i32
}
// proved
// refuted: arith.addi => arith.muli
// unknown: arith.addi => arith.subi | arith.subi
// unknown: %next = arith.addi %total, %more : i32 => %same = arith.cmpi eq, %total, %total : i32 %next = scf.if %same -> i32 { %own = arith.addi %total, %more : i32 scf.yield %own : i32 } else { scf.yield %x : i32 }

// source a_parallel_reduction_of_vectors
func.func @f(%v: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%v) -> vector<2xi32> {
    scf.reduce(%v : vector<2xi32>) {
    ^bb0(%total: vector<2xi32>, %more: vector<2xi32>):
      scf.reduce.return %more : vector<2xi32>
    }
  }
  return %r : vector<2xi32>
}
// unknown

// source rows_whose_stride_is_no_multiple
func.func @f(%a: memref<16xi8>, %out: memref<2x2xi8>) {
  %rows = memref.reinterpret_cast %a to offset: [0], sizes: [2, 2], strides: [5, 2] : memref<16xi8> to memref<2x2xi8, strided<[5, 2]>>
  memref.copy %rows, %out : memref<2x2xi8, strided<[5, 2]>> to memref<2x2xi8>
  return
}
// proved
// refuted: [5, 2] => [4, 2]

// source rows_that_overlap
func.func @f(%a: memref<16xi8>, %in: memref<2x3xi8>) {
  %rows = memref.reinterpret_cast %a to offset: [0], sizes: [2, 3], strides: [4, 1] : memref<16xi8> to memref<2x3xi8, strided<[4, 1]>>
  memref.copy %in, %rows : memref<2x3xi8> to memref<2x3xi8, strided<[4, 1]>>
  return
}
// proved
// refuted: [4, 1] => [5, 1]
// unknown: [4, 1] => [2, 1] | [2, 1]

// source a_view_beyond_a_single_element
func.func @f(%a: memref<i8>, %i: index) -> i8 {
  %two = memref.reinterpret_cast %a to offset: [0], sizes: [2], strides: [1] : memref<i8> to memref<2xi8>
  %r = memref.load %two[%i] : memref<2xi8>
  return %r : i8
}
// unknown

// source casts_whose_vectors_may_be_padded
func.func @f(%a: memref<2x4xi16>) -> vector<4xi16> {
  %c1 = arith.constant 1 : index
  %rows = vector.type_cast %a : memref<2x4xi16> to memref<2xvector<4xi16>>
  %r = memref.load %rows[%c1] : memref<2xvector<4xi16>>
  return %r : vector<4xi16>
}
// proved
// refuted: constant 1 => constant 0
// unknown: 4xi16 => 3xi16 | 3xi16
// unknown: i16 => i1 | i1
// unknown: i16 => i24 | i24
// unknown: i16 => i128 | i128
// unknown: memref<2x4xi16> => memref<2x4xi16, strided<[4, 1]>> | memref<2x4xi16, strided<[4, 1]>>

// source memrefs_of_vectors_with_a_layout
func.func @f(%v: vector<3xi8>, %w: vector<3xi8>) -> vector<3xi8> {
  %c0 = arith.constant 0 : index
  %a = memref.alloca() : memref<2xvector<3xi8>>
  memref.store %v, %a[%c0] : memref<2xvector<3xi8>>
  %r = memref.load %a[%c0] : memref<2xvector<3xi8>>
  return %r : vector<3xi8>
}
// proved
// refuted: store %v => store %w
// unknown: vector<3xi8>> => vector<3xi8>, strided<[0]>>
// unknown: %r = memref.load => %rank = memref.rank %a : memref<2xvector<3xi8>> %r = memref.load

// source a_vector_of_more_dimensions_than_its_memref
func.func @f(%a: memref<8xi8>) -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %r = affine.vector_load %a[%c0] : memref<8xi8>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}
// unknown

// source a_bound_that_moves_with_the_loop
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %bound = arith.subi %n, %i : index
    %more = arith.cmpi slt, %i, %bound : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}
// refuted: %i, %bound => %i, %n

// source an_integer_may_overflow_to_nan
func.func @f(%x: i32) -> i1 {
  %y = arith.sitofp %x : i32 to f8E4M3FN
  %wide = arith.extf %y : f8E4M3FN to f32
  %is_nan = arith.cmpf uno, %wide, %wide : f32
  %no = arith.constant false
  return %is_nan : i1
}
// proved: f8E4M3FN => f16 | f16 ; return %is_nan => return %no
// refuted: return %is_nan => return %no

// source only_a_power_of_one_is_its_base
func.func @f(%x: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %low, %high = arith.mului_extended %x, %c1 : i64
  %power = math.ipowi %x, %c1 : i64
  return %x : i64
}
// proved: return %x => return %power
// refuted: return %x => return %high

// source only_a_power_of_zero_is_one
func.func @f(%x: i8, %by: i8) -> i8 {
  %one = arith.constant 1 : i8
  %exponent = arith.constant 0 : i8
  %shifted = arith.shli %x, %by : i8
  %power = math.ipowi %x, %exponent : i8
  return %one : i8
}
// proved: return %one => return %power
// refuted: return %one => return %power ; constant 0 => constant 2
// refuted: return %one => return %power ; ipowi %x => ipowi %shifted

// source zero_over_a_huge_divisor_rounds_up_to_zero
func.func @f(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %is_huge = arith.cmpi slt, %b, %c0 : index
  cf.assert %is_huge, ""
  %less = arith.subi %a, %c1 : index
  %below = arith.divui %less, %b : index
  %above = arith.addi %below, %c1 : index
  %r = arith.ceildivui %a, %b : index
  return %r : index
}
// refuted: return %r => return %above

// source a_foregone_comparison_passes_poison_on
func.func @f(%x: f32, %y: f32) -> i1 {
  %yes = arith.constant true
  %finite = arith.negf %x fastmath<ninf> : f32
  %r = arith.cmpf true, %x, %y : f32
  return %yes : i1
}
// proved: return %yes => return %r
// refuted: return %yes => return %r ; true, %x, %y => true, %finite, %y
// refuted: return %yes => return %r ; true, %x, %y => true, %y, %finite

// source a_select_of_the_sides_of_its_comparison
func.func @f(%a: i64, %b: i64, %c: i64, %flip: i1) -> i64 {
  %less = arith.cmpi slt, %a, %b : i64
  %either = arith.xori %less, %flip : i1
  %r = arith.minsi %a, %b : i64
  return %r : i64
}
// proved: minsi %a, %b => select %less, %a, %b
// refuted: minsi %a, %b => select %either, %b, %a
// refuted: minsi %a, %b => minsi %c, %b | select %less, %c, %b
// refuted: minsi %a, %b => minsi %a, %c | select %less, %a, %c
// refuted: minsi %a, %b => maxsi %b, %c | select %less, %b, %c
// refuted: minsi %a, %b => maxsi %c, %a | select %less, %c, %a

// source a_select_of_equal_sides_passes_poison_on
func.func @f(%a: i64, %b: i64, %by: i64) -> i64 {
  %x = arith.addi %a, %by : i64
  %same = arith.cmpi eq, %x, %b : i64
  %r = arith.select %same, %x, %b : i64
  return %b : i64
}
// proved: return %b => return %r
// refuted: return %b => return %r ; addi => shli
