// Faults that take rare data to show, or a close reading of what is left open.

// source nan_that_meets_a_condition_on_two_other_arguments
func.func @f(%m: tensor<f32>, %x: f32, %n: index, %y: f32) -> f32 {
  %i = arith.fptosi %x : f32 to i64
  %k = arith.index_castui %i : i64 to index
  %same = arith.cmpi eq, %k, %n : index
  %r = scf.if %same -> f32 {
    %e = tensor.extract %m[] : tensor<f32>
    %s = arith.addf %x, %e : f32
    scf.yield %s : f32
  } else {
    scf.yield %y : f32
  }
  return %r : f32
}
// proved: %x, %e => %e, %x
// refuted: %x, %e => %x, %e fastmath<nnan>

// source one_byte_value_in_each_element_that_is_read
func.func @f(%a: tensor<?x?xi16>, %start: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %k = arith.constant -102 : i8
  %m = tensor.dim %a, %c0 : tensor<?x?xi16>
  %n = tensor.dim %a, %c1 : tensor<?x?xi16>
  %r = scf.for %i = %c1 to %m step %c3 iter_args(%p = %start) -> i8 {
    %s = scf.for %j = %c2 to %n step %c3 iter_args(%q = %p) -> i8 {
      %e = tensor.extract %a[%i, %j] : tensor<?x?xi16>
      %b = arith.trunci %e : i16 to i8
      %d = arith.divui %b, %k : i8
      %t = arith.minsi %d, %q : i8
      scf.yield %t : i8
    }
    scf.yield %s : i8
  }
  return %r : i8
}
// proved: %d, %q => %q, %d
// refuted: -102 => -103

// source float_that_fits_only_an_unsigned_integer
func.func @f(%a: f32, %b: f32) -> i64 {
  %q = arith.divf %a, %b : f32
  %i = arith.fptoui %q : f32 to i64
  return %i : i64
}
// proved
// refuted: fptoui => fptosi
// refuted: i64 => i32 | i32 ; fptoui => fptosi
// refuted: i64 => i16 | i16 ; f32 => f64 | f64 ; fptoui => fptosi

// source rounding_cannot_make_a_constant_unordered
func.func @f(%a: f64) -> f64 {
  %k = arith.constant 3.0 : f64
  %nan = arith.cmpf uno, %k, %k : f64
  %sum = arith.addf %a, %k : f64
  %r = arith.select %nan, %a, %sum : f64
  return %r : f64
}
// proved
// refuted widen: 3.0 => -3.0
// refuted widen: uno => oeq

// source a_tie_in_a_spelled_out_minimum_leaves_its_value_known
func.func @f(%a: f32, %b: f32) -> f32 {
  %s = arith.addf %a, %b : f32
  %k = arith.constant 0.5 : f32
  %same = arith.constant 0.5 : f32
  %less = arith.cmpf ult, %k, %same : f32
  %min = arith.select %less, %k, %same : f32
  %r = arith.mulf %s, %min : f32
  return %r : f32
}
// proved
// refuted reassoc: 0.5 => 0.25

// source a_constant_converts_exactly
func.func @f(%a: f32) -> i8 {
  %k = arith.constant -1.0 : f32
  %i = arith.fptosi %k : f32 to i8
  return %i : i8
}
// proved
// refuted reassoc: fptosi %k => fptosi %a

// source a_nan_with_any_sign_is_a_nan
func.func @f(%a: f32) -> f32 {
  %r = math.copysign %a, %a : f32
  return %r : f32
}
// proved
// refuted: %a, %a => %a, %a fastmath<nnan>

// source a_power_of_a_rounded_base_keeps_a_nan
func.func @f(%a: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %r = math.powf %two, %a : f32
  return %r : f32
}
// proved
// refuted reassoc: %two, %a => %two, %a fastmath<nnan>

// source division_by_an_output_element
func.func @f(%a: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %k = arith.constant 16 : i32
  %e = tensor.empty() : tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xi32>) outs(%e : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %q = arith.floordivsi %in, %k : i32
    linalg.yield %q : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// proved
// refuted: %in, %k => %in, %out

// source a_zero_stride_leaves_the_other_elements
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = tensor.insert_slice %a into %b[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
  return %r : tensor<4xi32>
}
// proved
// refuted: [4] [1] => [4] [0]
// unknown: [4] [1] => [4] [0] | [4] [1]

// source negative_padding_still_has_its_size
func.func @f(%a: tensor<4xi32>, %k: i32) -> tensor<?xi32> {
  %low = arith.constant 1 : index
  %high = arith.constant 1 : index
  %r = tensor.pad %a low[%low] high[%high] {
  ^bb0(%i: index):
    tensor.yield %k : i32
  } : tensor<4xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
// proved
// refuted: %high = arith.constant 1 => %high = arith.constant -1
// refuted: %high = arith.constant 1 => %high = arith.constant -9
// unknown: %high = arith.constant 1 => %high = arith.constant -1 ; %low = arith.constant 1 => %low = arith.constant 3

// source endless_loop_of_blocks
func.func @f(%m: memref<3x2xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  cf.br ^outer(%c0 : index)
^outer(%i: index):
  %rows = arith.cmpi slt, %i, %c3 : index
  cf.cond_br %rows, ^start, ^end
^start:
  cf.br ^inner(%c0 : index)
^inner(%j: index):
  %columns = arith.cmpi slt, %j, %c2 : index
  cf.cond_br %columns, ^body, ^next
^body:
  memref.store %j, %m[%i, %j] : memref<3x2xindex>
  %j1 = arith.addi %j, %c1 : index
  cf.br ^inner(%j1 : index)
^next:
  %i1 = arith.addi %i, %c1 : index
  cf.br ^outer(%i1 : index)
^end:
  return
}
// proved
// refuted: addi %j, %c1 => addi %j, %c0
// refuted: addi %i, %c1 => muli %i, %c1
// refuted: addi %i, %c1 => xori %i, %c1

// source an_overlapping_view_leaves_the_other_elements
func.func @f(%m: memref<5x3xi8>, %k: i8) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [5, 3], strides: [%three, %one]
      : memref<5x3xi8> to memref<5x3xi8, strided<[?, ?]>>
  linalg.fill ins(%k : i8) outs(%v : memref<5x3xi8, strided<[?, ?]>>)
  return
}
// proved
// refuted: %three, %one => %one, %three

// source a_nan_times_what_may_be_zero_is_a_nan
func.func @f(%a: f64) -> f64 {
  %zero = arith.constant 0.0 : f64
  %small = math.sin %zero : f64
  %r = arith.mulf %small, %a : f64
  return %r : f64
}
// proved
// refuted contract: %small, %a => %small, %a fastmath<nnan>

// source a_negative_stride
!t = memref<4xi8, strided<[?], offset: ?>>
func.func @f(%a: !t) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : !t -> memref<i8>, index, index, index
  %c0 = arith.constant 0 : index
  %r = arith.addi %stride, %c0 : index
  return %r : index
}
// refuted: addi => maxsi
