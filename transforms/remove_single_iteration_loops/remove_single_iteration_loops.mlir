// RUN: tileproof-opt %s --tp-distribute --tp-tile-inner-levels --tp-remove-single-iteration-loops | FileCheck %s --implicit-check-not="scf.for %"

// The inner tile holds a workgroup's 16 columns, but not its 64 rows, whichever
// axis each is on.
// CHECK-LABEL: @interchanged
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} step %c24
func.func @interchanged(%a: tensor<?x8xf32>, %b: tensor<8x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[64, 16, 0], [24, 32, 8]], tile_interchange = [[1, 0, 2], [2, 1, 0]]>}
      ins(%a, %b : tensor<?x8xf32>, tensor<8x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @ragged_and_static
// CHECK: scf.forall (
func.func @ragged_and_static(%a: tensor<45x8xf32>, %b: tensor<8x37xf32>, %c: tensor<45x37xf32>) -> tensor<45x37xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[16, 8, 0], [16, 8, 8]]>}
      ins(%a, %b : tensor<45x8xf32>, tensor<8x37xf32>) outs(%c : tensor<45x37xf32>) -> tensor<45x37xf32>
  return %r : tensor<45x37xf32>
}

// CHECK-LABEL: @at_most_once_is_not_once
// CHECK: scf.for
func.func @at_most_once_is_not_once(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = affine.min affine_map<()[n] -> (n, 4)>()[%n]
  %r = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %x) -> f32 {
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// CHECK-LABEL: @variable_becomes_the_start
// CHECK-NEXT: return %arg0
func.func @variable_becomes_the_start(%start: index) -> index {
  %c4 = arith.constant 4 : index
  %end = affine.apply affine_map<()[s] -> (s + 3)>()[%start]
  %r = scf.for %i = %start to %end step %c4 iter_args(%last = %c4) -> index {
    scf.yield %i : index
  }
  return %r : index
}
