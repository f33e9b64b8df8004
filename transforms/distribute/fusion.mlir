// RUN: tileproof-opt %s --tp-distribute --mlir-print-local-scope | FileCheck %s --implicit-check-not=linalg. --implicit-check-not="scf.forall ("

// CHECK-LABEL: @fill_through_a_reshape
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: linalg.matmul
func.func @fill_through_a_reshape(%a: tensor<?x8xf32>, %b: tensor<8x8xf32>, %c: tensor<?x4x8xf32>, %v: f32) -> tensor<?x8xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%c : tensor<?x4x8xf32>) -> tensor<?x4x8xf32>
  %flat = tensor.collapse_shape %filled [[0, 1], [2]] : tensor<?x4x8xf32> into tensor<?x8xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x8xf32>) outs(%flat : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

// CHECK-LABEL: @one_fill_for_two
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: linalg.matmul
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: linalg.matmul
func.func @one_fill_for_two(%a: tensor<70x70xf32>, %v: f32) -> tensor<70x70xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%a : tensor<70x70xf32>) -> tensor<70x70xf32>
  %r = linalg.matmul ins(%a, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%filled : tensor<70x70xf32>) -> tensor<70x70xf32>
  %s = linalg.matmul ins(%r, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%filled : tensor<70x70xf32>) -> tensor<70x70xf32>
  return %s : tensor<70x70xf32>
}

// CHECK-LABEL: @fill_of_a_memref
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: linalg.matmul
func.func @fill_of_a_memref(%a: memref<70x70xf32>, %c: memref<1x70x70xf32>, %v: f32) {
  linalg.fill ins(%v : f32) outs(%c : memref<1x70x70xf32>)
  %flat = memref.collapse_shape %c [[0, 1], [2]] : memref<1x70x70xf32> into memref<70x70xf32>
  linalg.matmul ins(%a, %a : memref<70x70xf32>, memref<70x70xf32>) outs(%flat : memref<70x70xf32>)
  return
}

!part = memref<70x70xf32, strided<[80, 1]>>

// CHECK-LABEL: @fill_of_more_than_the_output
// CHECK: scf.forall (
// CHECK: linalg.fill
// CHECK: scf.forall (
// CHECK: linalg.matmul
func.func @fill_of_more_than_the_output(%a: memref<70x70xf32>, %c: memref<70x80xf32>, %v: f32) {
  linalg.fill ins(%v : f32) outs(%c : memref<70x80xf32>)
  %part = memref.subview %c[0, 0] [70, 70] [1, 1] : memref<70x80xf32> to !part
  linalg.matmul ins(%a, %a : memref<70x70xf32>, memref<70x70xf32>) outs(%part : !part)
  return
}

// The transpose's tiles, in its own loop order, become the matmul's.
// CHECK-LABEL: @epilogue_lends_its_configuration
// CHECK: scf.forall ({{.*}}) in (3, 5)
// CHECK: linalg.matmul {{.*}}tile_sizes = {{\[}}[32, 16, 0],
// CHECK: linalg.add
// CHECK: linalg.transpose
func.func @epilogue_lends_its_configuration(%a: tensor<70x70xf32>, %c: tensor<70x70xf32>) -> tensor<70x70xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%c : tensor<70x70xf32>) -> tensor<70x70xf32>
  %sum = linalg.add ins(%r, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%c : tensor<70x70xf32>) -> tensor<70x70xf32>
  %t = linalg.transpose ins(%sum : tensor<70x70xf32>) outs(%c : tensor<70x70xf32>) permutation = [1, 0]
      {lowering_config = #tp.lowering_config<tile_sizes = [[16, 32]]>}
  return %t : tensor<70x70xf32>
}

// CHECK-LABEL: @result_with_two_readers
// CHECK: scf.forall (
// CHECK: linalg.matmul
// CHECK: scf.forall (
// CHECK: linalg.add
func.func @result_with_two_readers(%a: tensor<70x70xf32>) -> (tensor<70x70xf32>, tensor<70x70xf32>) {
  %r = linalg.matmul ins(%a, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%a : tensor<70x70xf32>) -> tensor<70x70xf32>
  %sum = linalg.add ins(%r, %a : tensor<70x70xf32>, tensor<70x70xf32>) outs(%a : tensor<70x70xf32>) -> tensor<70x70xf32>
  return %r, %sum : tensor<70x70xf32>, tensor<70x70xf32>
}
