// RUN: tileproof-opt %s --tp-guard-gathers | FileCheck %s

// The column is seen to be in bounds, and the row is not.
// CHECK-LABEL: @embedding
// CHECK: %[[COLUMN:.*]] = linalg.index 1
// CHECK: %[[LAST:.*]] = arith.subi
// CHECK: %[[BELOW:.*]] = arith.minsi %in, %[[LAST]]
// CHECK: %[[ROW:.*]] = arith.maxsi %[[BELOW]], %c0
// CHECK: tensor.extract %arg0[%[[ROW]], %[[COLUMN]]]
func.func @embedding(%table: tensor<?x8xf32>, %tokens: tensor<5xindex>, %out: tensor<5x8xf32>) -> tensor<5x8xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%tokens : tensor<5xindex>) outs(%out : tensor<5x8xf32>) {
  ^bb0(%token: index, %old: f32):
    %column = linalg.index 1 : index
    %element = tensor.extract %table[%token, %column] : tensor<?x8xf32>
    linalg.yield %element : f32
  } -> tensor<5x8xf32>
  return %r : tensor<5x8xf32>
}

// CHECK-LABEL: @through_floats
// CHECK: arith.constant -1.280000e+02
// CHECK: arith.maxnumf
// CHECK: arith.constant 1.270000e+02
// CHECK: %[[FITS:.*]] = arith.minnumf
// CHECK: arith.fptosi %[[FITS]]
func.func @through_floats(%table: tensor<8xf32>, %place: f32) -> f32 {
  %whole = arith.fptosi %place : f32 to i8
  %i = arith.index_cast %whole : i8 to index
  %element = tensor.extract %table[%i] : tensor<8xf32>
  return %element : f32
}

// CHECK-LABEL: @no_gather
// CHECK-NEXT: arith.fptosi %arg0
func.func @no_gather(%x: f32) -> i8 {
  %whole = arith.fptosi %x : f32 to i8
  return %whole : i8
}
