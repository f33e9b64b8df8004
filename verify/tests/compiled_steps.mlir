// What the compiler's steps do to dynamic grids and to tensors of index.

// source one_axis_for_three_dynamic_loops
!t = memref<?x?x?xi32>
func.func @f(%a: !t, %b: !t) {
  linalg.copy ins(%a : !t) outs(%b : !t)
  return
}
// proved
!t = memref<?x?x?xi32>
!tile = memref<?x?x?xi32, strided<[?, ?, 1], offset: ?>>
#rest = affine_map<(at)[size, tile] -> (size - at, tile)>
func.func @f(%a: !t, %b: !t) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %l = memref.dim %a, %c0 : !t
  %m = memref.dim %a, %c1 : !t
  %n = memref.dim %a, %c2 : !t
  %rows = affine.apply affine_map<()[m] -> (m ceildiv 3)>()[%m]
  %columns = affine.apply affine_map<()[n] -> (n ceildiv 7)>()[%n]
  %count = affine.apply affine_map<()[l, r, c] -> ((l ceildiv 2) * r * c)>()[%l, %rows, %columns]
  scf.forall (%z) in (%count) {
    %i = affine.apply affine_map<(z)[r, c] -> (z floordiv c floordiv r * 2)>(%z)[%rows, %columns]
    %j = affine.apply affine_map<(z)[r, c] -> (z floordiv c mod r * 3)>(%z)[%rows, %columns]
    %k = affine.apply affine_map<(z)[c] -> (z mod c * 7)>(%z)[%columns]
    %p = affine.min #rest(%i)[%l, %c2]
    %q = affine.min #rest(%j)[%m, %c3]
    %r = affine.min #rest(%k)[%n, %c7]
    %from = memref.subview %a[%i, %j, %k] [%p, %q, %r] [1, 1, 1] : !t to !tile
    %to = memref.subview %b[%i, %j, %k] [%p, %q, %r] [1, 1, 1] : !t to !tile
    linalg.copy ins(%from : !tile) outs(%to : !tile)
  }
  return
}
// refuted: (l ceildiv 2) => (l floordiv 2)
// refuted: z floordiv c mod r => z floordiv r mod c
// refuted: z floordiv c floordiv r * 2 => z floordiv c floordiv r * 0

// source a_product_of_sizes_of_unknown_sign
func.func @f(%a: memref<i32>, %m: index, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %count = arith.muli %m, %n : index
  %some = arith.cmpi sgt, %count, %c0 : index
  scf.if %some {
    memref.store %x, %a[] : memref<i32>
  }
  return
}
// proved
func.func @f(%a: memref<i32>, %m: index, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %count = arith.muli %m, %n : index
  scf.forall (%z) in (%count) {
    %row = arith.floordivsi %z, %n : index
    %first = arith.cmpi eq, %z, %c0 : index
    scf.if %first {
      memref.store %x, %a[] : memref<i32>
    }
  }
  return
}
// refuted: cmpi eq, %z, %c0 => cmpi slt, %row, %c0
// refuted: %first = arith.cmpi eq, %z, %c0 : index => %zero = arith.cmpi eq, %z, %c0 : index %natural = arith.cmpi sge, %n, %c0 : index %first = arith.andi %zero, %natural : i1

// source a_reordered_sum_of_products_of_indices
!t = tensor<3x?xindex>
#all = affine_map<(i, j) -> (i, j)>
func.func @f(%a: !t, %b: !t, %init: tensor<index>) -> tensor<index> {
  %r = linalg.generic {indexing_maps = [#all, #all, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a, %b : !t, !t) outs(%init : tensor<index>) {
  ^bb0(%x: index, %y: index, %sum: index):
    %product = arith.muli %x, %y : index
    %next = arith.addi %sum, %product : index
    linalg.yield %next : index
  } -> tensor<index>
  return %r : tensor<index>
}
// proved: (i, j) -> (i, j) => (i, j) -> (j, i)
// refuted: (i, j) -> (i, j) => (i, j) -> (j, i) ; %x, %y => %x, %x

// source indices_chosen_by_position_in_a_product
!t = tensor<?xindex>
func.func @f(%a: !t, %b: !t, %w: !t, %n: index, %five: index) -> index {
  %at = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %x = tensor.extract %a[%i] : !t
    %y = tensor.extract %b[%i] : !t
    %weight = tensor.extract %w[%i] : !t
    %early = arith.cmpi slt, %i, %at : index
    %chosen = arith.select %early, %x, %y : index
    %product = arith.muli %chosen, %weight : index
    %next = arith.addi %s, %product : index
    scf.yield %next : index
  }
  %r = arith.addi %sum, %five : index
  return %r : index
}
// proved: cmpi slt => cmpi sge ; %early, %x, %y => %early, %y, %x
// refuted: cmpi slt => cmpi sgt ; %early, %x, %y => %early, %y, %x
