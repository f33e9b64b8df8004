// Scalars that each program computes in its own way: with poison or without, as
// an extremum or a select, with either zero.

// source a_value_that_the_source_steers_by_is_no_poison
func.func @f(%x: f32, %p: i1) -> index {
  %whole = arith.fptosi %x : f32 to i64
  %i = arith.index_cast %whole : i64 to index
  %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
  return %half : index
}
// proved
func.func @f(%x: f32, %p: i1) -> index {
  %c2 = arith.constant 2 : index
  %whole = arith.fptosi %x : f32 to i64
  %i = arith.index_cast %whole : i64 to index
  %half = arith.floordivsi %i, %c2 : index
  return %half : index
}
// refuted: arith.floordivsi => arith.divsi
// refuted: arith.fptosi => arith.fptoui

// source poison_that_the_source_does_not_take_stays_poison
func.func @f(%x: i8, %p: i1) -> i8 {
  %zero = arith.constant 0 : i8
  %twice = arith.addi %x, %x overflow<nsw> : i8
  %none = arith.andi %twice, %zero : i8
  %r = arith.select %p, %none, %zero : i8
  return %r : i8
}
// proved: return %r => return %zero
// refuted: return %r => return %none

// source a_promise_is_dropped_from_an_index
func.func @f(%i: index) -> index {
  %c3 = arith.constant 3 : index
  %square = arith.muli %i, %i overflow<nuw> : index
  %r = arith.ceildivsi %square, %c3 : index
  return %r : index
}
// proved: overflow<nuw> => overflow<none>
// refuted: overflow<nuw> => overflow<none> ; ceildivsi => floordivsi
// refuted: overflow<nuw> => overflow<none> | overflow<nuw>

// source a_promise_is_dropped_from_a_divisor
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %less = arith.subi %two, %x overflow<nuw> : i32
  %r = arith.divui %two, %less : i32
  return %r : i32
}
// proved: overflow<nuw> => overflow<none>
// refuted: overflow<nuw> => overflow<none> | overflow<nuw>

// source the_divisor_is_a_sum_over_a_loop
func.func @f(%a: tensor<?x?xi32>, %start: tensor<?xi32>, %x: tensor<?xi32>) -> tensor<?xi32> {
  %sum = linalg.reduce { arith.addi } ins(%a : tensor<?x?xi32>) outs(%start : tensor<?xi32>) dimensions = [1]
  %other = linalg.reduce { arith.xori } ins(%a : tensor<?x?xi32>) outs(%start : tensor<?xi32>) dimensions = [1]
  %unused = arith.divui %x, %sum : tensor<?xi32>
  return %x : tensor<?xi32>
}
// proved
// refuted: %x, %sum => %x, %other

// source a_remainder_by_any_positive_number
func.func @f(%i: index, %n: index) -> (index, index) {
  %q, %r = affine.delinearize_index %i into (%n) : index, index
  return %q, %r : index, index
}
// proved
func.func @f(%i: index, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %q = arith.floordivsi %i, %n : index
  %rest = arith.remsi %i, %n : index
  %negative = arith.cmpi slt, %rest, %c0 : index
  %more = arith.addi %rest, %n : index
  %r = arith.select %negative, %more, %rest : index
  return %q, %r : index, index
}
// refuted: slt => sle
// refuted: slt, %rest => slt, %i
// refuted: floordivsi => divsi

// source a_select_spells_a_minimum_in_an_unrolled_loop
func.func @f(%a: memref<128xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 128 iter_args(%least = %start) -> i32 {
    %x = affine.load %a[%i] : memref<128xi32>
    %next = arith.minui %least, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
// proved
func.func @f(%a: memref<128xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 128 step 2 iter_args(%least = %start) -> i32 {
    %x = affine.load %a[%i] : memref<128xi32>
    %p = arith.cmpi ult, %least, %x : i32
    %middle = arith.select %p, %least, %x : i32
    %y = affine.load %a[%i + 1] : memref<128xi32>
    %q = arith.cmpi uge, %middle, %y : i32
    %next = arith.select %q, %y, %middle : i32
    affine.yield %next : i32
  }
  return %r : i32
}
// refuted: ult => slt
// refuted: ult => ugt
// refuted: uge => ule

// source foregone_conclusions
func.func @f(%x: f32, %n: i32, %m: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %always = arith.cmpf true, %x, %x : f32
  %odd = math.isnan %x : f32
  %same = arith.select %odd, %n, %n : i32
  %r = scf.if %always -> i32 {
    %power = math.ipowi %same, %c1 : i32
    %one = math.ipowi %m, %c0 : i32
    %sum = arith.addi %power, %one : i32
    scf.yield %sum : i32
  } else {
    scf.yield %m : i32
  }
  %plain = arith.addi %n, %c1 : i32
  return %r : i32
}
// proved: return %r => return %plain | return %r
// refuted: return %r => return %plain | return %r ; cmpf true => cmpf ord
// refuted: return %r => return %plain | return %r ; cmpf true => cmpf false
// refuted: return %r => return %plain | return %r ; %m, %c0 => %m, %c1
// refuted: return %r => return %plain | return %r ; true, %x, %x => true, %x, %x fastmath<nnan>
// refuted: return %r => return %plain | return %r ; math.isnan %x => arith.cmpf uno, %x, %x fastmath<nnan>

// source nothing_can_tell_which_zero_a_maximum_gives
func.func @f(%x: f32, %y: f32, %n: i32) -> f32 {
  %number = arith.sitofp %n : i32 to f32
  %larger = arith.maximumf %x, %y : f32
  %scaled = arith.divf %larger, %x : f32
  %r = arith.addf %scaled, %number : f32
  return %r : f32
}
// proved
func.func @f(%x: f32, %y: f32, %n: i32) -> f32 {
  %number = arith.sitofp %n : i32 to f32
  %greater = arith.cmpf ugt, %x, %y : f32
  %first = arith.select %greater, %x, %y : f32
  %odd = arith.cmpf uno, %y, %y : f32
  %larger = arith.select %odd, %y, %first : f32
  %scaled = arith.divf %larger, %x : f32
  %r = arith.addf %scaled, %number : f32
  return %r : f32
}
// refuted: divf %larger, %x => divf %number, %larger | divf %number, %larger
// refuted: addf %scaled, %number => addf %larger, %y | addf %larger, %y

// source a_tie_that_cannot_go_wrong
func.func @f(%x: f32, %n: i32) -> f32 {
  %y = arith.sitofp %n : i32 to f32
  %r = arith.maximumf %x, %y : f32
  return %r : f32
}
// proved
func.func @f(%x: f32, %n: i32) -> f32 {
  %y = arith.sitofp %n : i32 to f32
  %wins = arith.cmpf ugt, %x, %y : f32
  %first = arith.select %wins, %x, %y : f32
  %odd = arith.cmpf uno, %y, %y : f32
  %r = arith.select %odd, %y, %first : f32
  return %r : f32
}
// refuted: maximumf => minimumf | unused ; ugt => ult

// source calls_of_constants_are_folded
func.func @f() -> (f32, vector<2xf32>) {
  %two = arith.constant 2.0 : f32
  %some = arith.constant dense<[0.5, 0.0]> : vector<2xf32>
  %a = math.cosh %two : f32
  %b = math.asin %some : vector<2xf32>
  return %a, %b : f32, vector<2xf32>
}
// proved
func.func @f() -> (f32, vector<2xf32>) {
  %a = arith.constant 3.76219583 : f32
  %b = arith.constant dense<[0.52359879, 0.0]> : vector<2xf32>
  return %a, %b : f32, vector<2xf32>
}
// refuted: 3.76219583 => 3.7623
// refuted: [0.52359879, 0.0] => [0.0, 0.52359879]

// source narrow_addresses_keep_their_promises
func.func @f(%a: memref<200xf32>, %b: memref<20xf32>) {
  affine.for %i = 0 to 20 {
    %x = affine.load %a[%i * 6] : memref<200xf32>
    affine.store %x, %b[%i] : memref<20xf32>
  }
  return
}
// proved
func.func @f(%a: memref<200xf32>, %b: memref<20xf32>) {
  %step = arith.constant 6 : i8
  affine.for %i = 0 to 20 {
    %narrow = arith.index_cast %i : index to i8
    %product = arith.muli %narrow, %step overflow<nsw, nuw> : i8
    %k = arith.index_castui %product : i8 to index
    %x = memref.load %a[%k] : memref<200xf32>
    affine.store %x, %b[%i] : memref<20xf32>
  }
  return
}
// proved: %i * 6 => %i * 7 | unused ; constant 6 => constant 7 ; nsw, nuw => nuw
// refuted: %i * 6 => %i * 7 | unused ; constant 6 => constant 7
// refuted: %i * 6 => 0 | unused ; arith.muli %narrow, %step overflow<nsw, nuw> => arith.subi %narrow, %step overflow<nuw> ; %k = arith.index_castui %product : i8 to index => %none = arith.andi %product, %product : i8 %zero = arith.subi %none, %product : i8 %k = arith.index_cast %zero : i8 to index

// source a_range_decides_what_an_opaque_function_gets
func.func @f(%x: i8, %p: i1) -> i32 {
  %limit = arith.constant 127 : i32
  %wide = arith.extsi %x : i8 to i32
  %fits = arith.cmpi sle, %wide, %limit : i32
  %truth = arith.extui %fits : i1 to i32
  %r = math.ctlz %truth : i32
  %known = arith.constant 31 : i32
  return %r : i32
}
// proved: return %r => return %r | return %known
// refuted: return %r => return %r | return %known ; sle => slt | slt

// source a_value_is_compared_with_itself
func.func @f(%x: f32, %a: i32, %b: i32) -> i32 {
  %none = arith.constant 0 : i32
  %p = arith.cmpf ueq, %x, %x : f32
  %same = arith.cmpi eq, %a, %b : i32
  %either = arith.select %same, %a, %b : i32
  %shifted = arith.shrui %either, %none : i32
  %r = scf.if %p -> i32 {
    scf.yield %shifted : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}
// proved: return %r => return %b
// refuted: return %r => return %b ; ueq => oeq | oeq
// refuted: return %r => return %b ; cmpi eq => cmpi ne | cmpi ne

// source a_conversion_hides_the_sign_of_a_zero
func.func @f(%x: f32, %y: f32) -> i32 {
  %larger = arith.maximumf %x, %y : f32
  %r = arith.fptosi %larger : f32 to i32
  return %r : i32
}
// proved
func.func @f(%x: f32, %y: f32) -> i32 {
  %greater = arith.cmpf ugt, %x, %y : f32
  %first = arith.select %greater, %x, %y : f32
  %odd = arith.cmpf uno, %y, %y : f32
  %larger = arith.select %odd, %y, %first : f32
  %r = arith.fptosi %larger : f32 to i32
  return %r : i32
}
// refuted: arith.fptosi => arith.bitcast | arith.bitcast

// source a_tile_divides_by_what_may_be_poison
func.func @f(%a: memref<?xf32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %real = affine.load %a[%i] : memref<?xf32>
    %whole = arith.fptoui %real : f32 to i32
    %unused = arith.divui %x, %whole : i32
  }
  return
}
// proved
func.func @f(%a: memref<?xf32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %tile = 0 to %n step 4 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to min affine_map<(t)[n] -> (t + 4, n)>(%tile)[%n] {
      %real = affine.load %a[%i] : memref<?xf32>
      %whole = arith.fptoui %real : f32 to i32
      %unused = arith.divui %x, %whole : i32
    }
  }
  return
}
// refuted: affine.for %i = 0 to %n { => affine.for %i = 1 to %n { | unused

// source a_select_spells_the_op_of_a_parallel_reduction
func.func @f(%a: tensor<?xi8>, %start: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%start) -> i8 {
    %x = tensor.extract %a[%i] : tensor<?xi8>
    scf.reduce(%x : i8) {
    ^bb0(%l: i8, %m: i8):
      %next = arith.maxsi %l, %m : i8
      scf.reduce.return %next : i8
    }
  }
  return %r : i8
}
// proved: %next = arith.maxsi %l, %m => %p = arith.cmpi sgt, %l, %m : i8 %next = arith.select %p, %l, %m
// refuted: %next = arith.maxsi %l, %m => %p = arith.cmpi ugt, %l, %m : i8 %next = arith.select %p, %l, %m
// refuted: arith.maxsi => arith.subi

// source a_class_is_tested_in_a_wider_float
func.func @f(%x: f16) -> i1 {
  %r = math.isinf %x : f16
  return %r : i1
}
// proved
func.func @f(%x: f16) -> i1 {
  %wide = arith.extf %x : f16 to f32
  %r = math.isinf %wide : f32
  return %r : i1
}
// refuted: isinf => isnormal | isnormal
