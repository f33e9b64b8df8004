// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s

// Counts (2, 3, 5) under [1, 2, 0] give x, y, z = 2, 5, 3.
// CHECK-LABEL: @three_axes
// CHECK: scf.forall (%[[Z:.*]], %[[Y:.*]], %[[X:.*]]) in (3, 5, 2)
// CHECK-DAG: %[[M:.*]] = affine.apply affine_map<(d0) -> (d0 * 16)>(%[[Z]])
// CHECK-DAG: %[[N:.*]] = affine.apply affine_map<(d0) -> (d0 * 8)>(%[[Y]])
// CHECK: tensor.parallel_insert_slice {{.*}}[%[[X]], %[[M]], %[[N]]] [1, %
// CHECK: mapping = [#gpu.block<z>, #gpu.block<y>, #gpu.block<x>]
func.func @three_axes(%a: tensor<2x45x7xf32>, %b: tensor<2x7x37xf32>, %c: tensor<2x45x37xf32>) -> tensor<2x45x37xf32> {
  %r = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[1, 16, 8, 0]], tile_interchange = [[1, 2, 0, 3]]>}
      ins(%a, %b : tensor<2x45x7xf32>, tensor<2x7x37xf32>) outs(%c : tensor<2x45x37xf32>) -> tensor<2x45x37xf32>
  return %r : tensor<2x45x37xf32>
}

// CHECK-LABEL: @reduction_first_and_dynamic
// CHECK-DAG: %[[M:.*]] = tensor.dim %arg2, %c0
// CHECK-DAG: %[[N:.*]] = tensor.dim %arg2, %c1
// CHECK-DAG: %[[ROWS:.*]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 64)>()[%[[M]]]
// CHECK-DAG: %[[COLUMNS:.*]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 32)>()[%[[N]]]
// CHECK: scf.forall ({{.*}}) in (%[[COLUMNS]], %[[ROWS]])
func.func @reduction_first_and_dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.contract indexing_maps = [affine_map<(k, m, n) -> (m, k)>, affine_map<(k, m, n) -> (k, n)>, affine_map<(k, m, n) -> (m, n)>]
      {lowering_config = #tp.lowering_config<tile_sizes = [[0, 64, 32]], tile_interchange = [[2, 0, 1]]>}
      ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: @five_loops_fold_into_z
// CHECK: scf.forall ({{.*}}) in (42, 2, 5)
func.func @five_loops_fold_into_z(%a: tensor<2x3x5x7x11xf32>) -> tensor<2x3x5x7x11xf32> {
  %r = linalg.add {lowering_config = #tp.lowering_config<tile_sizes = [[1, 1, 1, 1, 8]], tile_interchange = [[3, 0, 1, 4, 2]]>}
      ins(%a, %a : tensor<2x3x5x7x11xf32>, tensor<2x3x5x7x11xf32>) outs(%a : tensor<2x3x5x7x11xf32>) -> tensor<2x3x5x7x11xf32>
  return %r : tensor<2x3x5x7x11xf32>
}

// CHECK-LABEL: @dynamic_loops_fold_into_z
// CHECK: scf.forall (%[[Z:[a-z0-9]*]],
// CHECK: d0 mod {{.*}}(%[[Z]])
func.func @dynamic_loops_fold_into_z(%a: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %r = linalg.add {lowering_config = #tp.lowering_config<tile_sizes = [[2, 3, 4, 5]]>}
      ins(%a, %a : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) outs(%a : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}

// CHECK-LABEL: @only_partitionable_loops
// CHECK: scf.forall ({{.*}}) in (7)
func.func @only_partitionable_loops(%a: tensor<100x100xf32>) -> tensor<100x100xf32> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[32, 16, 8]], partitionable_loops = [1]>}
      ins(%a, %a : tensor<100x100xf32>, tensor<100x100xf32>) outs(%a : tensor<100x100xf32>) -> tensor<100x100xf32>
  return %r : tensor<100x100xf32>
}
