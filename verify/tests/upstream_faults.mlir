// What passes of MLIR 21 really emit. Run with mlir-runner, each pair gives
// different numbers.

// source affine_loop_fusion
func.func @f(%m: memref<4xi32>, %out: memref<2xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 2 {
    %x = affine.load %m[%i] : memref<4xi32>
    affine.store %x, %out[%i] : memref<2xi32>
  }
  return
}
// refuted
func.func @f(%arg0: memref<4xi32>, %arg1: memref<2xi32>) {
  %alloc = memref.alloc() : memref<1xi32>
  affine.for %arg2 = 0 to 4 {
    %0 = affine.load %arg0[%arg2] : memref<4xi32>
    %1 = arith.addi %0, %0 : i32
    affine.store %1, %arg0[%arg2] : memref<4xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[%arg2] : memref<4xi32>
    %1 = arith.addi %0, %0 : i32
    affine.store %1, %alloc[0] : memref<1xi32>
    %2 = affine.load %alloc[0] : memref<1xi32>
    affine.store %2, %arg1[%arg2] : memref<2xi32>
  }
  return
}

// source scf_parallel_loop_tiling_without_min_max_bounds
func.func @f(%m: memref<8xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  scf.parallel (%i) = (%c0) to (%c6) step (%c2) {
    memref.store %x, %m[%i] : memref<8xi32>
  }
  return
}
// refuted
func.func @f(%arg0: memref<8xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c0_0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = arith.muli %c2, %c4 : index
  scf.parallel (%arg2) = (%c0) to (%c6) step (%0) {
    scf.parallel (%arg3) = (%c0_0) to (%0) step (%c2) {
      %1 = arith.addi %arg3, %arg2 : index
      %true = arith.constant true
      %2 = arith.muli %arg3, %c2 : index
      %3 = arith.addi %2, %arg2 : index
      %4 = arith.cmpi ult, %3, %c6 : index
      %5 = arith.andi %true, %4 : i1
      scf.if %5 {
        memref.store %arg1, %arg0[%1] : memref<8xi32>
      }
      scf.reduce
    }
    scf.reduce
  }
  return
}

// source scf_for_loop_peeling_of_the_front
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %trips = scf.for %i = %c0 to %n step %c4 iter_args(%k = %c0) -> index {
    %next = arith.addi %k, %c1 : index
    scf.yield %next : index
  }
  return %trips : index
}
// refuted
func.func @f(%arg0: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %arg1 = %c0 to %c4 step %c4 iter_args(%arg2 = %c0) -> (index) {
    %2 = arith.addi %arg2, %c1 : index
    scf.yield %2 : index
  }
  %1 = scf.for %arg1 = %c4 to %arg0 step %c4 iter_args(%arg2 = %0) -> (index) {
    %2 = arith.addi %arg2, %c1 : index
    scf.yield %2 : index
  }
  return %1 : index
}
