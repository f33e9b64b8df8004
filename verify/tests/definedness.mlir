// What a source may be assumed to meet, and a target must.

// source two_empty_tensors_are_not_equal
func.func @f() -> tensor<4xi32> {
  %zero = arith.constant dense<0> : tensor<4xi32>
  return %zero : tensor<4xi32>
}
// proved
func.func @f() -> tensor<4xi32> {
  %known = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %r = arith.subi %known, %known : tensor<4xi32>
  return %r : tensor<4xi32>
}
// refuted: subi %known, %known => subi %empty, %empty

// source floor_against_truncating_division
func.func @f(%i: index) -> index {
  %r = affine.apply affine_map<(i) -> (i floordiv 4)>(%i)
  return %r : index
}
// proved
func.func @f(%i: index) -> index {
  %c4 = arith.constant 4 : index
  %r = arith.floordivsi %i, %c4 : index
  return %r : index
}
// refuted: floordivsi => divsi
// refuted: floordivsi => divui

// source division_by_zero
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %r = arith.divui %a, %b : i32
  return %r : i32
}
// proved
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %unused = arith.remui %c, %b : i32
  %r = arith.divui %a, %b : i32
  return %r : i32
}
// refuted: remui %c, %b => remui %b, %c

// source narrow_offsets_wrap_at_large_sizes
func.func @f(%a: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  return %n : index
}
// proved
func.func @f(%a: tensor<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  %bits = arith.index_cast %n : index to i64
  %r = arith.index_cast %bits : i64 to index
  return %r : index
}
// refuted: i64 => i32

// source contradictory_assumptions_prove_nothing
func.func @f(%a: tensor<?xi32>) -> i32 {
  %three = tensor.cast %a : tensor<?xi32> to tensor<3xi32>
  %four = tensor.cast %a : tensor<?xi32> to tensor<4xi32>
  %r = arith.constant 1 : i32
  return %r : i32
}
// unknown
func.func @f(%a: tensor<?xi32>) -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}

// source an_empty_loop_assumes_nothing
func.func @f(%a: tensor<?xi32>, %n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%last = %x) -> i32 {
    %first = tensor.extract %a[%c0] : tensor<?xi32>
    scf.yield %first : i32
  }
  return %r : i32
}
// proved
func.func @f(%a: tensor<?xi32>, %n: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %runs = arith.cmpi sgt, %n, %c0 : index
  // hoisted
  %r = scf.if %runs -> i32 {
    %first = tensor.extract %a[%c0] : tensor<?xi32>
    scf.yield %first : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// refuted: // hoisted => %early = tensor.extract %a[%c0] : tensor<?xi32>
// refuted: sgt => sge

// source the_shape_of_an_op_that_may_be_empty
func.func @f(%n: index, %x: i32) -> index {
  %size = affine.max affine_map<(n) -> (n, 0)>(%n)
  return %size : index
}
// proved
func.func @f(%n: index, %x: i32) -> index {
  %c0 = arith.constant 0 : index
  %size = affine.max affine_map<(n) -> (n, 0)>(%n)
  %empty = tensor.empty(%size) : tensor<?xi32>
  %full = linalg.fill ins(%x : i32) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.dim %full, %c0 : tensor<?xi32>
  return %r : index
}
// refuted: return %r => return %n
// refuted: empty(%size) => empty(%n)

// source use_after_free
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// proved
func.func @f(%x: f32) -> f32 {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %r = memref.load %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  return %r : f32
}
// refuted: return %r => %late = memref.load %m[] : memref<f32> return %r
// refuted: memref.store => // memref.store

// source a_tensor_that_may_not_be_overwritten
func.func @f(%a: tensor<4xf32> {bufferization.writable = false}, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %a : tensor<4xf32>
  return %r : tensor<4xf32>
}
// proved
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) -> memref<4xf32> {
  linalg.negf ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) return %b : memref<4xf32>
}
// refuted: outs(%b : memref<4xf32>) return %b => outs(%a : memref<4xf32>) return %a

// source a_target_takes_every_size
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  return %a : tensor<?xf32>
}
// unknown
func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  return %a : tensor<4xf32>
}

// source functions_pair_by_name
func.func @f() { return }
func.func @g() { return }
// unknown
func.func @f() { return }
// unknown
func.func @f() { return }
func.func @g() { return }
func.func @h() { return }
// unknown
func.func @f() { return }
func.func @g(%x: i32) { return }

// source an_op_without_semantics
func.func @f(%x: i32) {
  vector.print %x : i32
  return
}
// unknown
func.func @f(%x: i32) {
  vector.print %x : i32
  return
}

// source a_subview_drops_the_dimensions_that_its_type_does
!any = memref<5x1x2x1xi32, strided<[?, ?, ?, ?], offset: ?>>
func.func @f(%m: !any) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1, %c0, %c1, %c0] : !any
  return %r : i32
}
// proved
!any = memref<5x1x2x1xi32, strided<[?, ?, ?, ?], offset: ?>>
!view = memref<5x1x2xi32, strided<[?, ?, ?], offset: ?>>
func.func @f(%m: !any) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.subview %m[0, 0, 0, 0] [5, 1, 2, 1] [1, 1, 1, 1] : !any to !view
  %r = memref.load %v[%c1, %c0, %c1] : !view
  return %r : i32
}
// refuted: %v[%c1, %c0, %c1] => %v[%c1, %c1, %c0]

// source a_branch_on_data_becomes_a_select
func.func @f(%c: i1, %x: f32, %y: f32, %a: tensor<?xf32>, %b: tensor<?xf32>) -> (f32, tensor<?xf32>) {
  %r:2 = scf.if %c -> (f32, tensor<?xf32>) { scf.yield %x, %a : f32, tensor<?xf32> } else { scf.yield %y, %b : f32, tensor<?xf32> }
  return %r#0, %r#1 : f32, tensor<?xf32>
}
// proved
func.func @f(%c: i1, %x: f32, %y: f32, %a: tensor<?xf32>, %b: tensor<?xf32>) -> (f32, tensor<?xf32>) {
  %s = arith.select %c, %x, %y : f32
  %t = arith.select %c, %a, %b : tensor<?xf32>
  return %s, %t : f32, tensor<?xf32>
}
// refuted: %c, %x, %y => %c, %y, %x
// refuted: %c, %a, %b => %c, %a, %a
