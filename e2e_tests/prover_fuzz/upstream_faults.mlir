// Programs that a step of MLIR 21 gets wrong. The test applies each step, has
// the result refuted, and has mlir-runner give the wrong value on the witness.

// The casts are dropped, though the first one wraps.
// step: canonicalize
func.func @f(%i: index) -> index {
  %narrow = arith.index_cast %i : index to i16
  %wide = arith.index_cast %narrow : i16 to index
  return %wide : index
}

// -----
// It becomes a linalg.copy.
// step: linalg-specialize-generic-ops
#same = affine_map<(i) -> (i)>
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) {
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%b : memref<4xi32>) {
  ^bb0(%x: i32, %old: i32):
    %zero = arith.subi %x, %x : i32
    linalg.yield %zero : i32
  }
  return
}

// -----
// The key is cut to 32 bits.
// step: convert-scf-to-cf
func.func @f(%key: index, %a: i32, %b: i32) -> i32 {
  %x = scf.index_switch %key -> i32
  case 3 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %x : i32
}

// -----
// The least of -0 and +0 becomes +0.
// step: arith-expand
func.func @f(%a: f32, %b: f32) -> f32 {
  %x = arith.minimumf %a, %b : f32
  return %x : f32
}

// -----
// A loop that ends before it starts gains a trip.
// step: scf-for-loop-peeling
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %trips = scf.for %i = %c2 to %n step %c3 iter_args(%k = %c0) -> index {
    %next = arith.addi %k, %c1 : index
    scf.yield %next : index
  }
  return %trips : index
}

// -----
// Each tile divides its own counter, as if it started at a multiple of 2.
// step: transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
// The comparison is made in i32, where the number is negative.
// step: arith-int-range-narrowing{int-bitwidths-supported=32}
func.func @f(%n: i32) -> i1 {
  %c1 = arith.constant 1 : index
  %i = arith.index_castui %n : i32 to index
  %more = arith.cmpi sgt, %i, %c1 : index
  return %more : i1
}

// -----
// The last vector is cut off at the memref's end, and not at the loop's.
// step: affine-super-vectorize{virtual-vector-size=2}
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %a[%i] : memref<4xf32>
    affine.store %x, %b[%i] : memref<4xf32>
  }
  return
}

// -----
// A masked write is taken to replace all of its destination, which is not copied.
// step: one-shot-bufferize{bufferize-function-boundaries}
func.func @f(%a: tensor<2xi32>, %n: index, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<2xi1>
  %v = vector.broadcast %x : i32 to vector<2xi32>
  %b = vector.transfer_write %v, %a[%c0], %mask {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
