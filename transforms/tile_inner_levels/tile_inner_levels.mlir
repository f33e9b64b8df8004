// RUN: tileproof-opt %s --tp-distribute --tp-tile-inner-levels --mlir-print-local-scope | FileCheck %s

// An f16 accumulator is rounded after every term, so tiling K is exact.
// CHECK-LABEL: @k_outermost
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} step %c7
// CHECK-NEXT: scf.for {{.*}} step %c5
// CHECK-NEXT: scf.for {{.*}} step %c3
// CHECK: linalg.matmul
func.func @k_outermost(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: tensor<?x?xf16>) -> tensor<?x?xf16> {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[32, 16, 0], [3, 5, 7]], tile_interchange = [[0, 1, 2], [2, 1, 0]]>}
      ins(%a, %b : tensor<?x?xf16>, tensor<?x?xf16>) outs(%c : tensor<?x?xf16>) -> tensor<?x?xf16>
  return %r : tensor<?x?xf16>
}

// What level 0 tiles but does not distribute runs in sequence.
// CHECK-LABEL: @level_zero_in_sequence
// CHECK: scf.forall ({{.*}}) in (4)
// CHECK: scf.for {{.*}} to %c100 step %c20
// CHECK-NEXT: scf.for {{.*}} to %c100 step %c50
// CHECK: scf.for {{.*}} to %c50 step %c10
// CHECK: linalg.matmul {{.*}} ins({{.*}} : memref<25x10xf32, {{.*}}, memref<10x20xf32,
func.func @level_zero_in_sequence(%a: memref<100x100xf32>, %c: memref<100x100xf32>) {
  linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[25, 20, 50], [0, 0, 10]], partitionable_loops = [0]>}
      ins(%a, %a : memref<100x100xf32>, memref<100x100xf32>) outs(%c : memref<100x100xf32>)
  return
}

// The outer reductions step by 1, which keeps the order of the sum.
// CHECK-LABEL: @window
// CHECK-COUNT-2: scf.for {{.*}} to %c3 step %c1
// CHECK-NEXT: scf.for {{.*}} to %c40 step %c64
// CHECK: linalg.conv_2d_nhwc_hwcf
func.func @window(%x: tensor<1x9x41x40xf32>, %w: tensor<3x3x40x8xf32>, %y: tensor<1x4x20x8xf32>) -> tensor<1x4x20x8xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%x, %w : tensor<1x9x41x40xf32>, tensor<3x3x40x8xf32>) outs(%y : tensor<1x4x20x8xf32>) -> tensor<1x4x20x8xf32>
  return %r : tensor<1x4x20x8xf32>
}

// A window may be empty, and the input then of any size.
// CHECK-LABEL: @dynamic_window
// CHECK: affine.max
// CHECK: linalg.conv_1d_nwc_wcf
func.func @dynamic_window(%x: tensor<1x?x8xf32>, %w: tensor<?x8x8xf32>, %y: tensor<1x?x8xf32>) -> tensor<1x?x8xf32> {
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>} ins(%x, %w : tensor<1x?x8xf32>, tensor<?x8x8xf32>) outs(%y : tensor<1x?x8xf32>) -> tensor<1x?x8xf32>
  return %r : tensor<1x?x8xf32>
}

// CHECK-LABEL: @indices_and_two_results
// CHECK: scf.for {{.*}} -> (tensor<?xindex>, tensor<?xindex>)
func.func @indices_and_two_results(%a: tensor<?xindex>) -> (tensor<?xindex>, tensor<?xindex>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%a, %a : tensor<?xindex>, tensor<?xindex>) attrs = {lowering_config = #tp.lowering_config<tile_sizes = [[10], [4]]>} {
  ^bb0(%first: index, %second: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %i, %second : index
    linalg.yield %i, %sum : index, index
  } -> (tensor<?xindex>, tensor<?xindex>)
  return %r#0, %r#1 : tensor<?xindex>, tensor<?xindex>
}
