// Forms of ops and loops that pass the verifiers, and that a rule could take for
// the usual one.

// source ops_in_odd_forms
func.func @f(%x: f32, %t: tensor<?xf32>, %v: vector<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = tensor.empty() : tensor<f32>
  %four = tensor.empty() : tensor<4xf32>
  %own = memref.alloca() : memref<4xf32>
  // Here.
  return %x : f32
}
// proved
// refuted: return %x => %y = arith.negf %x : f32 return %y
// unknown: // Here. => %0 = scf.parallel (%k) = (%c0) to (%c1) step (%c1) init (%v) -> vector<4xf32> { scf.reduce(%v : vector<4xf32>) { ^bb0(%a: vector<4xf32>, %b: vector<4xf32>): %r = arith.addf %a, %b : vector<4xf32> scf.reduce.return %r : vector<4xf32> } }
// unknown: // Here. => %0:2 = arith.mului_extended %c1, %c1 : index
// unknown: // Here. => %u = arith.constant dense<1> : vector<2xi24> %0 = vector.bitcast %u : vector<2xi24> to vector<3xi16>
// unknown: // Here. => %u = arith.constant dense<1> : vector<2xindex> %0 = vector.bitcast %u : vector<2xindex> to vector<4xi32>
// unknown: // Here. => %0 = vector.bitcast %v : vector<4xf32> to vector<2xindex>
// unknown: // Here. => %0 = tensor.expand_shape %one [] output_shape [%c0] : tensor<f32> into tensor<?xf32>
// unknown: // Here. => %0 = tensor.collapse_shape %t [] : tensor<?xf32> into tensor<f32>
// refuted: // Here. => %n = tensor.dim %t, %c0 : tensor<?xf32> %0 = tensor.expand_shape %t [[0, 1]] output_shape [%n, %c1] : tensor<?xf32> into tensor<4x?xf32>
// unknown: // Here. => %0 = linalg.generic {indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} ins(%v : vector<4xf32>) outs(%four : tensor<4xf32>) { ^bb0(%a: vector<4xf32>, %b: f32): linalg.yield %b : f32 } -> tensor<4xf32>
// unknown: // Here. => %u = arith.constant dense<1.0> : vector<4xf64> vector.transfer_write %u, %own[%c0] {in_bounds = [true]} : vector<4xf64>, memref<4xf32>
// refuted: // Here. => %at = arith.constant dense<1> : vector<4xi32> %all = arith.constant dense<true> : vector<4xi1> %0 = vector.gather %one[][%at], %all, %v : tensor<f32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>

// source blocks_end_and_loop_in_known_ways
func.func @f(%c: i1) {
  return
}
// proved
func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^right
^right:
  cf.br ^end
^end:
  return
}
// unknown: return => "other.trap"() : () -> ()
// refuted: cf.br ^end => cf.cond_br %c, ^left, ^end
// refuted: cf.br ^right => cf.br ^left
// refuted: return => cf.assert %c, "" return

// source a_loop_that_does_not_count_is_run
func.func @f() -> i32 {
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %r = scf.while (%x = %c1) : (i32) -> i32 {
    %more = arith.cmpi slt, %x, %c8 : i32
    scf.condition(%more) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.shli %x, %c1 : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// proved: return %r => return %c8
// refuted: return %r => return %c1

// source a_loop_that_starts_past_its_bound_goes_round
func.func @f(%n: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %most = arith.maxsi %n, %c0 : i8
  %r = scf.while (%x = %c0) : (i8) -> i8 {
    %more = arith.cmpi slt, %x, %n : i8
    scf.condition(%more) %x : i8
  } do {
  ^bb0(%x: i8):
    %next = arith.addi %x, %c1 : i8
    scf.yield %next : i8
  }
  return %r : i8
}
// proved
// refuted: slt => ne
// refuted: slt => ne | slt

// source a_choice_of_indices_keeps_its_poison
func.func @f(%n: index, %m: index) -> index {
  %c0 = arith.constant 0 : index
  %shifted = arith.shli %n, %m : index
  %zero = arith.muli %n, %c0 : index
  %c = arith.cmpi slt, %n, %m : index
  %r = arith.select %c, %zero, %c0 : index
  return %r : index
}
// proved
// refuted: muli %n => muli %shifted

// source a_mask_is_a_box_only_if_each_lane_is
func.func @f(%n: index, %c: i1, %k: i8, %v: vector<3xi8>, %w: vector<3xi8>) -> vector<3xi8> {
  %mask = vector.create_mask %n : vector<3xi1>
  %r = arith.select %mask, %v, %w : vector<3xi1>, vector<3xi8>
  return %r : vector<3xi8>
}
// proved
func.func @f(%n: index, %c: i1, %k: i8, %v: vector<3xi8>, %w: vector<3xi8>) -> vector<3xi8> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %yes = arith.constant true
  %shifted = arith.shli %k, %k : i8
  %risky = arith.trunci %shifted : i8 to i1
  %always = arith.ori %risky, %yes : i1
  %first = arith.cmpi sgt, %n, %c0 : index
  %second = arith.cmpi sgt, %n, %c1 : index
  %third = arith.cmpi sgt, %n, %c2 : index
  %last = arith.andi %third, %yes : i1
  %mask = vector.from_elements %first, %second, %last : vector<3xi1>
  %r = arith.select %mask, %v, %w : vector<3xi1>, vector<3xi8>
  return %r : vector<3xi8>
}
// refuted: %third, %yes => %third, %c
// refuted: %third, %yes => %third, %always

// source a_gather_under_a_mask_has_none_of_its_own
!mask = vector<2xi1>
func.func @f(%t: tensor<4xi8>, %outer: !mask, %inner: !mask) -> vector<2xi8> {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<1> : vector<2xi32>
  %zeros = arith.constant dense<0> : vector<2xi8>
  %all = arith.constant dense<true> : !mask
  %r = vector.mask %outer {
    vector.gather %t[%c0][%at], %all, %zeros : tensor<4xi8>, vector<2xi32>, !mask, vector<2xi8> into vector<2xi8>
  } : !mask -> vector<2xi8>
  return %r : vector<2xi8>
}
// proved
// refuted: mask %outer => mask %inner
// unknown: , %all, => , %inner, | , %inner,

// source bounds_that_are_past_the_signed_numbers
func.func @f() {
  return
}
// proved
func.func @f() {
  %five = arith.constant 5 : index
  %ones = arith.constant -1 : i60
  %0 = util.assume.int %five<umin = 5> : index
  %1 = util.assume.int %ones<umin = 1152921504606846975> : i60
  return
}
// refuted: umin = 5 => umin = 18446744073709551615
// refuted: umin = 1152921504606846975 => umin = 1152921504606846976
// refuted: umin = 1152921504606846975 => umin = 4611686018427387904 ; i60 => i62

// source a_resource_whose_data_is_not_whole
!t = tensor<2xi16>
func.func @f() -> !t {
  %w = arith.constant dense_resource<w> : !t
  return %w : !t
}
{-# dialect_resources: { builtin: { w: "0x0400000001000200" } } #-}
// proved
// refuted: 01000200 => 01000300
// unknown: 01000200 => 0100020003 | 0100020003
// refuted: 01000200 => 0100 | 0101 ; xi16 => xi1 | xi1

// source a_grid_is_held_to_the_op_that_it_distributes tp-distribute
#own = #tp.lowering_config<tile_sizes = [[8]]>
#other = #tp.lowering_config<tile_sizes = [[8], [0]]>
#same = affine_map<(i) -> (i)>
#first = affine_map<(i) -> (0)>
func.func @f(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"], lowering_config = #own}
      ins(%a : memref<8xf32>) outs(%b : memref<8xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  linalg.generic {indexing_maps = [#first, #same], iterator_types = ["parallel"], lowering_config = #other}
      ins(%a : memref<8xf32>) outs(%c : memref<8xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  linalg.copy {lowering_config = #other} ins(%a : memref<8xf32>) outs(%c : memref<8xf32>)
  return
}
// proved
#own = #tp.lowering_config<tile_sizes = [[8], [0]]>
#same = affine_map<(i) -> (i)>
func.func @f(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  scf.forall (%i) in (1) {
    linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"], lowering_config = #own}
        ins(%a : memref<8xf32>) outs(%b : memref<8xf32>) {
    ^bb0(%x: f32, %old: f32):
      linalg.yield %x : f32
    }
    memref.copy %a, %c : memref<8xf32> to memref<8xf32>
  } {mapping = [#gpu.block<x>]}
  return
}
// refuted: [[8]] => [[4]] | [[8]]

// source a_source_excuses_only_what_it_does_itself
func.func @f(%m: memref<4x2xf32>, %row: memref<4xf32>, %i: index, %j: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = vector.transfer_read %m[%i, %c2], %x : memref<4x2xf32>, vector<2xf32>
  %w = vector.load %row[%j] : memref<4xf32>, vector<1xf32>
  return
}
// proved
// refuted: return => %0 = memref.load %m[%i, %c0] : memref<4x2xf32> return
// unknown: return => %0:2 = affine.delinearize_index %j into (2, 2) : index, index return
// refuted: %row[%j] => %row[%i]

// source a_source_excuses_only_the_poison_that_it_branches_on
func.func @f(%a: i8, %b: i8, %c: i1) {
  %first = arith.shli %a, %a : i8
  %second = arith.shli %a, %b : i8
  %p = arith.cmpi eq, %first, %a : i8
  %q = arith.cmpi eq, %second, %a : i8
  scf.if %p {
  }
  scf.if %c {
    scf.if %q {
    }
  }
  return
}
// proved
// refuted: if %c => if %q

// source an_argument_is_passed_on_as_it_is
func.func @f(%n: index, %x: tensor<2xf32>) -> index {
  %far = arith.constant 1099511627776 : index
  return %n : index
}
// proved
// unknown: return %n => %a = arith.muli %n, %far : index %b = arith.muli %a, %far : index return %b
// unknown: tensor<2xf32> => vector<2xf32>
// refuted: return %n => return %far
