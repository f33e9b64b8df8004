// RUN: tileproof-opt %s --tp-distribute --tp-outline-dispatches --mlir-print-local-scope | tileproof-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @dynamic_counts
// CHECK: tp.dispatch shared_outs(%out = %arg2) -> (tensor<?x?xf32>) count {
// CHECK-DAG: %[[ROWS:.*]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 64)>
// CHECK-DAG: %[[COLUMNS:.*]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 32)>
// CHECK: tp.counts %[[ROWS]], %[[COLUMNS]], %c1
// CHECK-NEXT: } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
// CHECK-DAG: %[[ROW:.*]] = affine.apply affine_map<(d0) -> (d0 * 64)>(%id_x)
// CHECK-DAG: %[[COLUMN:.*]] = affine.apply affine_map<(d0) -> (d0 * 32)>(%id_y)
// CHECK: tp.commit {
// CHECK-NEXT: tensor.parallel_insert_slice {{.*}} into %out[%[[ROW]], %[[COLUMN]]]
func.func @dynamic_counts(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[64, 32, 0]], tile_interchange = [[1, 0, 2]]>}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// A user's own loop may have any bounds, and an end before its start.
// CHECK-LABEL: @bounds_and_steps
// CHECK: %[[COUNT:.*]] = affine.max affine_map<()[s0] -> ((s0 - 3) ceildiv 2, 0)>()[%arg1]
// CHECK: tp.counts %c1, %c1, %[[COUNT]]
// CHECK: %[[I:.*]] = affine.apply affine_map<(d0) -> (d0 * 2 + 3)>(%id_z)
// CHECK: memref.store %arg2, %arg0[%[[I]]]
func.func @bounds_and_steps(%m: memref<?xf32>, %end: index, %v: f32) {
  scf.forall (%i) = (3) to (%end) step (2) {
    memref.store %v, %m[%i] : memref<?xf32>
  } {mapping = [#gpu.block<z>]}
  return
}

// CHECK-LABEL: @other_loops_stay
// CHECK: scf.forall
func.func @other_loops_stay(%m: memref<8xf32>, %v: f32) {
  scf.forall (%i) in (8) {
    memref.store %v, %m[%i] : memref<8xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
