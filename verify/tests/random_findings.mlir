// Kinds of pair that e2e_tests/prover_fuzz found undecided, or crashed on.

// source subview_that_drops_a_dimension_with_a_step
func.func @f(%m: memref<3x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = memref.subview %m[2, 1] [1, 1] [3, 3] : memref<3x2xi32> to memref<1xi32, strided<[6], offset: 5>>
  %x = memref.load %v[%c0] : memref<1xi32, strided<[6], offset: 5>>
  return %x : i32
}
// proved
func.func @f(%m: memref<3x2xi32>) -> i32 {
  %i = arith.constant 2 : index
  %j = arith.constant 1 : index
  %x = memref.load %m[%i, %j] : memref<3x2xi32>
  return %x : i32
}
// refuted: constant 2 => constant 1

// source extended_product_and_sum
func.func @f(%a: i8, %b: i8) -> (i8, i1) {
  %low, %high = arith.mulsi_extended %a, %b : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  return %high, %carry : i8, i1
}
// proved
func.func @f(%a: i8, %b: i8) -> (i8, i1) {
  %c8 = arith.constant 8 : i16
  %x = arith.extsi %a : i8 to i16
  %y = arith.extsi %b : i8 to i16
  %product = arith.muli %x, %y : i16
  %shifted = arith.shrsi %product, %c8 : i16
  %high = arith.trunci %shifted : i16 to i8
  %sum = arith.addi %a, %b : i8
  %carry = arith.cmpi ult, %sum, %b : i8
  return %high, %carry : i8, i1
}
// refuted: extsi => extui
// refuted: ult => ule

// source bitcast_of_a_vector_to_narrower_lanes
func.func @f(%v: vector<2xi32>) -> i16 {
  %halves = vector.bitcast %v : vector<2xi32> to vector<4xi16>
  %x = vector.extract %halves[3] : i16 from vector<4xi16>
  return %x : i16
}
// proved
func.func @f(%v: vector<2xi32>) -> i16 {
  %c = arith.constant 16 : i32
  %word = vector.extract %v[1] : i32 from vector<2xi32>
  %high = arith.shrui %word, %c : i32
  %x = arith.trunci %high : i32 to i16
  return %x : i16
}
// refuted: constant 16 => constant 0

// source scatter_as_stores
func.func @f(%m: memref<4xf32>, %v: vector<2xf32>) {
  %c1 = arith.constant 1 : index
  %offsets = arith.constant dense<[2, 0]> : vector<2xi32>
  %all = arith.constant dense<true> : vector<2xi1>
  vector.scatter %m[%c1] [%offsets], %all, %v : memref<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}
// proved
func.func @f(%m: memref<4xf32>, %v: vector<2xf32>) {
  %i = arith.constant 3 : index
  %j = arith.constant 1 : index
  %x = vector.extract %v[0] : f32 from vector<2xf32>
  %y = vector.extract %v[1] : f32 from vector<2xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  memref.store %y, %m[%j] : memref<4xf32>
  return
}
// refuted: constant 3 => constant 2

// source atomic_update_of_a_reshaped_memref
func.func @f(%m: memref<6xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %sizes = memref.alloca() : memref<2xindex>
  memref.store %c2, %sizes[%c0] : memref<2xindex>
  memref.store %c3, %sizes[%c1] : memref<2xindex>
  %rows = memref.reshape %m(%sizes) : (memref<6xi32>, memref<2xindex>) -> memref<2x3xi32>
  %old = memref.atomic_rmw addi %x, %rows[%c1, %c1] : (i32, memref<2x3xi32>) -> i32
  return %old : i32
}
// proved
func.func @f(%m: memref<6xi32>, %x: i32) -> i32 {
  %i = arith.constant 4 : index
  %old = memref.load %m[%i] : memref<6xi32>
  %new = arith.addi %old, %x : i32
  memref.store %new, %m[%i] : memref<6xi32>
  return %old : i32
}
// refuted: return %old => return %new
// refuted: constant 4 => constant 3

// source alignment_that_only_the_target_assumes
func.func @f(%m: memref<f32>) -> f32 {
  %aligned = memref.assume_alignment %m, 16 : memref<f32>
  %x = memref.load %aligned[] : memref<f32>
  return %x : f32
}
// proved: , 16 => , 8
// unknown: , 16 => , 32
// refuted: return %x => %y = arith.negf %x : f32 return %y

// source switch_between_blocks
func.func @f(%key: i32, %a: f32, %b: f32) -> f32 {
  %seven = arith.constant 7 : i32
  %is = arith.cmpi eq, %key, %seven : i32
  %x = arith.select %is, %a, %b : f32
  return %x : f32
}
// proved
func.func @f(%key: i32, %a: f32, %b: f32) -> f32 {
  cf.switch %key : i32, [default: ^end(%b : f32), 3: ^end(%b : f32), 7: ^end(%a : f32)]
^end(%x: f32):
  return %x : f32
}
// refuted: 3: ^end(%b => 3: ^end(%a

// source unsigned_remainder_of_a_negative_index
func.func @f(%i: index) -> index {
  %c3 = arith.constant 3 : index
  %r = arith.remui %i, %c3 : index
  return %r : index
}
// proved
func.func @f(%i: index) -> index {
  %c0 = arith.constant 0 : index
  %below = arith.cmpi slt, %i, %c0 : index
  %wrapped = affine.apply affine_map<(i) -> ((i + 1) mod 3)>(%i)
  %plain = affine.apply affine_map<(i) -> (i mod 3)>(%i)
  %r = arith.select %below, %wrapped, %plain : index
  return %r : index
}
// refuted: i + 1 => i + 0

// source maxnumf_may_give_either_zero
func.func @f(%a: f64, %b: f64) -> f64 {
  %p = arith.mulf %a, %b : f64
  %x = arith.maxnumf %p, %b : f64
  return %x : f64
}
// proved
func.func @f(%a: f64, %b: f64) -> f64 {
  %p = arith.mulf %a, %b : f64
  %more = arith.cmpf ugt, %p, %b : f64
  %m = arith.select %more, %p, %b : f64
  %nan = arith.cmpf uno, %p, %p : f64
  %x = arith.select %nan, %b, %m : f64
  return %x : f64
}
// refuted: uno, %p, %p => uno, %b, %b

// source maximumf_may_not
func.func @f(%a: f32, %b: f32) -> f32 {
  %x = arith.maximumf %a, %b : f32
  return %x : f32
}
// proved nsz
func.func @f(%a: f32, %b: f32) -> f32 {
  %more = arith.cmpf ugt, %a, %b : f32
  %m = arith.select %more, %a, %b : f32
  %nan = arith.cmpf uno, %b, %b : f32
  %x = arith.select %nan, %b, %m : f32
  return %x : f32
}
// refuted: ugt => ogt

// source expanded_quotient
func.func @f(%a: i64, %b: i64) -> i64 {
  %x = arith.ceildivui %a, %b : i64
  return %x : i64
}
// proved
func.func @f(%a: i64, %b: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %none = arith.cmpi eq, %a, %zero : i64
  %before = arith.subi %a, %one : i64
  %q = arith.divui %before, %b : i64
  %up = arith.addi %q, %one : i64
  %x = arith.select %none, %zero, %up : i64
  return %x : i64
}
// refuted: divui %before => divui %a

// source functions_of_constants
func.func @f() -> (f32, f32, i32) {
  %a = arith.constant 2.5 : f32
  %n = arith.constant 12 : i32
  %b = arith.constant 1.75 : f32
  %x = math.roundeven %b : f32
  %y = math.exp %a : f32
  %z = math.cttz %n : i32
  return %x, %y, %z : f32, f32, i32
}
// proved
func.func @f() -> (f32, f32, i32) {
  %x = arith.constant 2.0 : f32
  %y = arith.constant 12.1824942 : f32
  %z = arith.constant 2 : i32
  return %x, %y, %z : f32, f32, i32
}
// refuted: 2.0 => 3.0
// refuted: 12.1824942 => 12.18
// refuted: constant 2 : => constant 3 :

// source half_product_in_single_precision
func.func @f(%a: f16, %b: f16) -> f16 {
  %x = arith.mulf %a, %b : f16
  return %x : f16
}
// proved
func.func @f(%a: f16, %b: f16) -> f16 {
  %p = arith.extf %a : f16 to f32
  %q = arith.extf %b : f16 to f32
  %r = arith.mulf %p, %q : f32
  %x = arith.truncf %r : f32 to f16
  return %x : f16
}
// refuted: mulf %p, %q => mulf %p, %p

// source sign_of_a_number_that_is_not_negative
func.func @f(%t: tensor<?xi8>) -> f32 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %m = affine.apply affine_map<(n) -> (n + 0)>(%n)
  %i = arith.index_cast %m : index to i64
  %x = arith.sitofp %i : i64 to f32
  return %x : f32
}
// proved: sitofp => uitofp
// refuted: sitofp => uitofp ; n + 0 => n - 2 | n - 2

// source both_leave_the_order_of_a_sum_open
func.func @f(%t: tensor<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%start) -> f32 {
    %x = tensor.extract %t[%i] : tensor<?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %sum : f32
}
// proved
// refuted: = (%c0) => = (%c1)
// refuted: return %s : => return %x :

// source both_may_have_spare_tiles
func.func @f(%tiles: tensor<?x4xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %t = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %out : tensor<?x4xf32> -> tensor<?xf32>
  return %t : tensor<?xf32>
}
// proved
// refuted: return %t => return %out

// source both_branch_on_what_may_be_poison
func.func @f(%x: f32, %t: tensor<4xf32>) -> f32 {
  %n = arith.fptosi %x : f32 to i32
  %i = arith.index_cast %n : i32 to index
  %y = tensor.extract %t[%i] : tensor<4xf32>
  return %y : f32
}
// proved
// refuted: return %y => return %x

// source need_of_a_branch_that_the_values_rest_on
func.func @f(%a: tensor<?xf32>, %x: f32, %go: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %y = scf.if %go -> f32 {
    %first = tensor.extract %a[%c0] : tensor<?xf32>
    scf.yield %first : f32
  } else {
    scf.yield %x : f32
  }
  return %y : f32
}
// proved
func.func @f(%a: tensor<?xf32>, %x: f32, %go: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %a[%c0], %zero : tensor<?xf32>, vector<1xf32>
  %first = vector.extract %v[0] : f32 from vector<1xf32>
  %y = arith.select %go, %first, %x : f32
  return %y : f32
}
// refuted: %first, %x => %first, %zero

// source transfer_from_before_its_base
func.func @f(%a: tensor<4xf32>, %pad: f32) -> f32 {
  return %pad : f32
}
// proved
func.func @f(%a: tensor<4xf32>, %pad: f32) -> f32 {
  %i = arith.constant 4 : index
  %v = vector.transfer_read %a[%i], %pad : tensor<4xf32>, vector<2xf32>
  %x = vector.extract %v[0] : f32 from vector<2xf32>
  return %x : f32
}
// refuted: constant 4 => constant -1

// source loop_that_hands_on_a_new_buffer
func.func @f(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %t) -> tensor<4xf32> {
    %new = arith.addf %old, %t : tensor<4xf32>
    scf.yield %new : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// proved
func.func @f(%t: memref<4xf32>, %n: index) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32>
  memref.copy %t, %first : memref<4xf32> to memref<4xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloc() {alignment = 8} : memref<4xf32>
    linalg.add ins(%old, %t : memref<4xf32>, memref<4xf32>) outs(%new : memref<4xf32>)
    scf.yield %new : memref<4xf32>
  }
  return %r : memref<4xf32>
}
// refuted: ins(%old, %t => ins(%first, %t
// refuted: return %r => return %first
// refuted: %first = memref.alloc() => %first = memref.alloca()
// refuted: alignment = 8 => alignment = 0

// source while_whose_counter_stays
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %go = arith.cmpi slt, %i, %n : index
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}
// proved
// refuted: scf.yield %next => scf.yield %j

// source softmax_on_memrefs
func.func @f(%t: tensor<2x3xf32>, %out: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.softmax dimension(1) ins(%t : tensor<2x3xf32>) outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// proved
func.func @f(%t: memref<2x3xf32>, %out: memref<2x3xf32>) -> memref<2x3xf32> {
  linalg.softmax dimension(1) ins(%t : memref<2x3xf32>) outs(%out : memref<2x3xf32>)
  return %out : memref<2x3xf32>
}
// refuted: dimension(1) => dimension(0)

// source float_flags_on_a_reduction_of_integers
func.func @f(%v: vector<2xi64>, %start: i64) -> (i64, f32) {
  %x = vector.reduction <mul>, %v, %start : vector<2xi64> into i64
  %y = arith.constant 0.0 : f32
  %z = math.sin %y : f32
  return %x, %z : i64, f32
}
// proved: %start : vector => %start fastmath<nnan> : vector
// unknown: %start : vector => %start fastmath<nnan> : vector ; math.sin => math.tan
// refuted: <mul> => <add>
