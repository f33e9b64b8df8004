// RUN: tileproof-opt %s --tp-squeeze-unit-batch --mlir-print-local-scope | FileCheck %s --implicit-check-not=copy --implicit-check-not=alloc

// CHECK-LABEL: @dense_stays_dense
// CHECK: linalg.matmul ins({{.*}} : memref<?x8xf32>, memref<8x?xf32>) outs({{.*}} : memref<?x?xf32>)
func.func @dense_stays_dense(%a: memref<1x?x8xf32>, %b: memref<1x8x?xf32>, %c: memref<1x?x?xf32>) {
  linalg.batch_matmul ins(%a, %b : memref<1x?x8xf32>, memref<1x8x?xf32>) outs(%c : memref<1x?x?xf32>)
  return
}

!any = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
!unit = memref<1x?x?xf32, strided<[?, ?, ?], offset: ?>>

// CHECK-LABEL: @dynamic_strides_and_offsets
// CHECK-COUNT-3: memref.subview {{.*}} to memref<?x?xf32, strided<[?, ?], offset: ?>>
// CHECK: linalg.matmul
func.func @dynamic_strides_and_offsets(%a: !unit, %b: !any, %c: !any) {
  linalg.batch_matmul ins(%a, %b : !unit, !any) outs(%c : !any)
  return
}

!row = memref<1x1x8xf32, strided<[100, 20, 2], offset: 3>>
!column = memref<1x8x1xf32, strided<[1, 7, 90]>>
!corner = memref<1x1x1xf32, strided<[5, 6, 7], offset: 9>>

// With several unit dimensions, the strides show which one was dropped.
// CHECK-LABEL: @drops_the_batch_and_no_other
// CHECK: to memref<1x8xf32, strided<[20, 2], offset: 3>>
// CHECK: to memref<8x1xf32, strided<[7, 90]>>
// CHECK: to memref<1x1xf32, strided<[6, 7], offset: 9>>
// CHECK: linalg.matmul
func.func @drops_the_batch_and_no_other(%a: !row, %b: !column, %c: !corner) {
  linalg.batch_matmul ins(%a, %b : !row, !column) outs(%c : !corner)
  return
}

!transposed = memref<1x4x5xf32, strided<[20, 1, 4]>>
!sliced = memref<1x5x6xf32, strided<[160, 16, 2], offset: ?>>

// CHECK-LABEL: @transposed_and_sliced
// CHECK: linalg.matmul ins({{.*}} : memref<4x5xf32, strided<[1, 4]>>, memref<5x6xf32, strided<[16, 2], offset: ?>>)
func.func @transposed_and_sliced(%a: memref<1x5x4xf32>, %b: memref<3x10x16xf32>, %c: memref<1x4x6xf32>, %i: index) {
  %at = memref.transpose %a (b, k, m) -> (b, m, k) : memref<1x5x4xf32> to !transposed
  %bs = memref.subview %b[%i, 2, 1] [1, 5, 6] [1, 1, 2] : memref<3x10x16xf32> to !sliced
  linalg.batch_matmul ins(%at, %bs : !transposed, !sliced) outs(%c : memref<1x4x6xf32>)
  return
}

!rows = memref<1x4x5xf32, strided<[0, 0, 1]>>

// CHECK-LABEL: @broadcast_by_zero_strides
// CHECK: linalg.matmul ins({{.*}} : memref<4x5xf32, strided<[0, 1]>>,
func.func @broadcast_by_zero_strides(%a: !rows, %b: memref<1x5x6xf32>, %c: memref<1x4x6xf32>) {
  linalg.batch_matmul ins(%a, %b : !rows, memref<1x5x6xf32>) outs(%c : memref<1x4x6xf32>)
  return
}
