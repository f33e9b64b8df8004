// What upstream's passes spell out: extrema, divisions, moduli and narrow floats.

// source the_maximum_of_a_square
func.func @f(%x: f32, %y: f32) -> f32 {
  %v = arith.mulf %y, %y : f32
  %r = arith.maximumf %x, %v : f32
  return %r : f32
}
// proved
func.func @f(%x: f32, %y: f32) -> f32 {
  %v = arith.mulf %y, %y : f32
  %more = arith.cmpf ugt, %x, %v : f32
  %most = arith.select %more, %x, %v : f32
  %nan = arith.cmpf uno, %v, %v : f32
  %r = arith.select %nan, %v, %most : f32
  return %r : f32
}
// refuted: mulf %y, %y => addf %y, %y | addf %y, %y

// source the_minimum_of_what_is_never_zero
func.func @f(%x: f32, %y: f32) -> f32 {
  %v = arith.divf %y, %y : f32
  %r = arith.minimumf %x, %v : f32
  return %r : f32
}
// proved
func.func @f(%x: f32, %y: f32) -> f32 {
  %v = arith.divf %y, %y : f32
  %less = arith.cmpf ult, %x, %v : f32
  %least = arith.select %less, %x, %v : f32
  %nan = arith.cmpf uno, %v, %v : f32
  %r = arith.select %nan, %v, %least : f32
  return %r : f32
}
// refuted: divf %y, %y => mulf %y, %y | mulf %y, %y

// source a_running_minimum_is_no_nan
func.func @f(%a: tensor<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  %least = scf.for %i = %c0 to %n step %c1 iter_args(%s = %one) -> f32 {
    %v = tensor.extract %a[%i] : tensor<?xf32>
    %t = arith.minnumf %s, %v : f32
    scf.yield %t : f32
  }
  %r = arith.cmpf olt, %least, %one : f32
  %chosen = arith.select %r, %x, %one : f32
  return %chosen : f32
}
// proved: olt => ult
// refuted: olt => olt | ult ; minnumf => minimumf | minimumf
// refuted: olt => olt | ult ; %s = %one => %s = %x | %s = %x

// source an_unrolled_step_of_several_ops
func.func @f(%a: tensor<?xf32>, %x: f32, %half: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.addi %half, %half : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %v = tensor.extract %a[%i] : tensor<?xf32>
    %more = arith.cmpf ugt, %s, %v : f32
    %t = arith.select %more, %s, %v : f32
    scf.yield %t : f32
  }
  return %r : f32
}
// proved
func.func @f(%a: tensor<?xf32>, %x: f32, %half: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = arith.addi %half, %half : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%s = %x) -> f32 {
    %v = tensor.extract %a[%i] : tensor<?xf32>
    %more = arith.cmpf ugt, %s, %v : f32
    %t = arith.select %more, %s, %v : f32
    %j = arith.addi %i, %c1 : index
    %w = tensor.extract %a[%j] : tensor<?xf32>
    %still = arith.cmpf ugt, %t, %w : f32
    %u = arith.select %still, %t, %w : f32
    scf.yield %u : f32
  }
  return %r : f32
}
// refuted: ugt, %t, %w => ugt, %s, %w
// refuted: %still, %t, %w => %still, %s, %w

// source a_reduction_whose_order_matters
func.func @f(%a: tensor<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    %v = tensor.extract %a[%i] : tensor<?xf32>
    scf.reduce(%v : f32) {
    ^bb0(%s: f32, %w: f32):
      %more = arith.cmpf ugt, %s, %w : f32
      %t = arith.select %more, %s, %w : f32
      scf.reduce.return %t : f32
    }
  }
  return %r : f32
}
// unknown
// proved
func.func @f(%a: tensor<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %w = tensor.extract %a[%i] : tensor<?xf32>
    %more = arith.cmpf ugt, %s, %w : f32
    %t = arith.select %more, %s, %w : f32
    scf.yield %t : f32
  }
  return %r : f32
}
// unknown: cmpf ugt => cmpf uge
// refuted: %r = scf.for => %y = arith.negf %x : f32 %r = scf.for ; %s = %x => %s = %y

// source an_expanded_maximum_in_a_reduction
func.func @f(%a: tensor<?xf32>, %x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    %v = tensor.extract %a[%i] : tensor<?xf32>
    %zero = arith.constant -0.0 : f32
    %y = arith.addf %v, %zero : f32
    scf.reduce(%y : f32) {
    ^bb0(%s: f32, %w: f32):
      %t = arith.maximumf %s, %w : f32
      scf.reduce.return %t : f32
    }
  }
  return %r : f32
}
// proved: maximumf %s, %w => maximumf %w, %s
// refuted: %t = arith.maximumf %s, %w : f32 => %more = arith.cmpf ugt, %s, %w : f32 %most = arith.select %more, %s, %w : f32 %nan = arith.cmpf uno, %w, %w : f32 %t = arith.select %nan, %w, %most : f32

// source a_choice_between_halves_in_single_precision
func.func @f(%x: f16, %y: f16) -> i32 {
  %two = arith.constant 2.0 : f16
  %less = arith.cmpf olt, %x, %two : f16
  %chosen = arith.select %less, %x, %y : f16
  %r = arith.fptosi %chosen : f16 to i32
  return %r : i32
}
// proved
func.func @f(%x: f16, %y: f16) -> i32 {
  %two = arith.constant 2.0 : f32
  %a = arith.extf %x : f16 to f32
  %b = arith.extf %y : f16 to f32
  %less = arith.cmpf olt, %a, %two : f32
  %wide = arith.select %less, %a, %b : f32
  %chosen = arith.truncf %wide : f32 to f16
  %again = arith.extf %chosen : f16 to f32
  %r = arith.fptosi %again : f32 to i32
  return %r : i32
}
// refuted: 2.0 : f32 => 2.0001 : f32
// refuted: %less, %a, %b => %less, %b, %a

// source the_square_of_a_modulus
func.func @f(%x: i32) -> index {
  %i = arith.index_cast %x : i32 to index
  %m = affine.apply affine_map<(i) -> (i mod 5)>(%i)
  %r = arith.muli %m, %m : index
  return %r : index
}
// proved
func.func @f(%x: i32) -> index {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %i = arith.index_cast %x : i32 to index
  %rest = arith.remsi %i, %c5 : index
  %negative = arith.cmpi slt, %rest, %c0 : index
  %up = arith.addi %rest, %c5 : index
  %m = arith.select %negative, %up, %rest : index
  %r = arith.muli %m, %m : index
  return %r : index
}
// refuted: slt => sle
// refuted: addi %rest => subi %rest

// source an_unsigned_ceiling_of_any_index
func.func @f(%i: index) -> index {
  %c8 = arith.constant 8 : index
  %r = arith.ceildivui %i, %c8 : index
  return %r : index
}
// proved
func.func @f(%i: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %none = arith.cmpi eq, %i, %c0 : index
  %before = arith.subi %i, %c1 : index
  %whole = arith.divui %before, %c8 : index
  %up = arith.addi %whole, %c1 : index
  %r = arith.select %none, %c0, %up : index
  return %r : index
}
// refuted: divui => divsi
// refuted: cmpi eq => cmpi sle

// source the_unsigned_maximum_of_all_ones
func.func @f(%i: index) -> index {
  %ones = arith.constant -1 : index
  %r = index.maxu %ones, %i
  return %r : index
}
// proved: %ones, %i => %i, %ones
// refuted: maxu %ones, %i => maxs %i, %ones
