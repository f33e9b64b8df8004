// Who owns memory, and views of it.

// source ownership
func.func @f(%c: i1, %x: f32) -> memref<f32> {
  %r = memref.alloc() : memref<f32>
  memref.store %x, %r[] : memref<f32>
  return %r : memref<f32>
}
// proved
func.func @f(%c: i1, %x: f32) -> memref<f32> {
  %true = arith.constant true
  %t = memref.alloc() : memref<f32>
  %r = memref.alloc() : memref<f32>
  memref.store %x, %t[] : memref<f32>
  memref.copy %t, %r : memref<f32> to memref<f32>
  %base, %offset = memref.extract_strided_metadata %t : memref<f32> -> memref<f32>, index
  %owned = bufferization.dealloc (%base, %r : memref<f32>, memref<f32>) if (%c, %true) retain (%r : memref<f32>)
  cf.assert %owned, "not owned"
  return %r : memref<f32>
}
// refuted: retain (%r => retain (%t
// refuted: if (%c, %true) => if (%true, %c)
// refuted: return %r => return %t
// proved
func.func @f(%c: i1, %x: f32) -> memref<f32> {
  %t = memref.alloc() : memref<f32>
  memref.store %x, %t[] : memref<f32>
  %r = bufferization.clone %t : memref<f32> to memref<f32>
  %p = memref.extract_aligned_pointer_as_index %t : memref<f32> -> index
  %q = memref.extract_aligned_pointer_as_index %r : memref<f32> -> index
  %apart = arith.cmpi ne, %p, %q : index
  scf.if %apart {
    memref.dealloc %t : memref<f32>
  }
  return %r : memref<f32>
}
// refuted: memref.dealloc %t => memref.dealloc %r
// proved
func.func @f(%c: i1, %x: f32) -> memref<f32> {
  %r = scf.if %c -> memref<f32> {
    %a = memref.alloc() : memref<f32>
    memref.store %x, %a[] : memref<f32>
    scf.yield %a : memref<f32>
  } else {
    %b = memref.alloc() : memref<f32>
    linalg.fill ins(%x : f32) outs(%b : memref<f32>)
    scf.yield %b : memref<f32>
  }
  return %r : memref<f32>
}
// refuted: linalg.fill ins(%x : f32) outs(%b : memref<f32>) => memref.dealloc %b : memref<f32>
// refuted: memref.store %x, %a[] => memref.load %a[]

// source frees_an_argument
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  memref.dealloc %a : memref<4xf32>
  return
}
// proved
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  memref.copy %b, %a : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
// refuted: dealloc %a => dealloc %b

// source frees_a_view
func.func @f() {
  return
}
// proved
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32>
  memref.dealloc %a : memref<4xf32>
  return
}
// refuted: dealloc %a => dealloc %v

// source scratch
func.func @f(%a: memref<2x3xf32>) -> vector<3xf32> {
  %r = affine.vector_load %a[1, 0] : memref<2x3xf32>, vector<3xf32>
  return %r : vector<3xf32>
}
// proved
func.func @f(%a: memref<2x3xf32>) -> vector<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bytes = memref.alloc() : memref<24xi8>
  %t = memref.view %bytes[%c0][] : memref<24xi8> to memref<2x3xf32>
  memref.copy %a, %t : memref<2x3xf32> to memref<2x3xf32>
  %r = vector.load %t[%c1, %c0] : memref<2x3xf32>, vector<3xf32>
  memref.dealloc %bytes : memref<24xi8>
  return %r : vector<3xf32>
}
// refuted: 24xi8 => 23xi8
// refuted: %t[%c1, %c0] => %t[%c0, %c0]
// proved
func.func @f(%a: memref<2x3xf32>) -> vector<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = memref.alloca_scope -> vector<3xf32> {
    %all = vector.load %a[%c0, %c0] : memref<2x3xf32>, vector<2x3xf32>
    %t = memref.alloca() : memref<vector<2x3xf32>>
    memref.store %all, %t[] : memref<vector<2x3xf32>>
    %rows = vector.type_cast %t : memref<vector<2x3xf32>> to memref<2xvector<3xf32>>
    %row = memref.load %rows[%c1] : memref<2xvector<3xf32>>
    memref.alloca_scope.return %row : vector<3xf32>
  }
  return %r : vector<3xf32>
}
// refuted: %rows[%c1] => %rows[%c0]
// refuted: constant 1 : index => constant 2 : index

// source mutable_global
memref.global "private" @g : memref<2xi32> = dense<[3, 4]>
func.func @f(%x: i32) -> i32 {
  %g = memref.get_global @g : memref<2xi32>
  affine.store %x, %g[0] : memref<2xi32>
  %a = affine.load %g[0] : memref<2xi32>
  %h = memref.get_global @g : memref<2xi32>
  %b = affine.load %h[1] : memref<2xi32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}
// proved
memref.global "private" @g : memref<2xi32> = dense<[3, 4]>
func.func @f(%x: i32) -> i32 {
  %g = memref.get_global @g : memref<2xi32>
  %b = affine.load %g[1] : memref<2xi32>
  affine.store %x, %g[0] : memref<2xi32>
  %r = arith.addi %x, %b : i32
  return %r : i32
}
// refuted: load %g[1] => load %g[0]
// refuted: [3, 4] => [3, 5]
// unknown: store %x, %g[0] => store %b, %g[0]
// unknown: affine.load %g[1] : memref<2xi32> => arith.constant 4 : i32

// source global_with_a_layout
memref.global "private" constant @g : memref<2x2xi32, strided<[5, 1]>> = dense<1>
func.func @f() -> index {
  %g = memref.get_global @g : memref<2x2xi32, strided<[5, 1]>>
  %r:6 = memref.extract_strided_metadata %g : memref<2x2xi32, strided<[5, 1]>> -> memref<i32>, index, index, index, index, index
  return %r#4 : index
}
// unknown
func.func @f() -> index {
  %r = arith.constant 5 : index
  return %r : index
}

// source any_stride
func.func @f(%a: memref<?xf32, affine_map<(i) -> (i * 2 + 3)>>, %o: index, %s: index, %i: index) -> f32 {
  %v = memref.subview %a[%o] [4] [%s] : memref<?xf32, affine_map<(i) -> (i * 2 + 3)>> to memref<4xf32, strided<[?], offset: ?>>
  %r = memref.load %v[%i] : memref<4xf32, strided<[?], offset: ?>>
  return %r : f32
}
// proved
func.func @f(%a: memref<?xf32, strided<[2], offset: 3>>, %o: index, %s: index, %i: index) -> f32 {
  %far = arith.muli %i, %s : index
  %at = arith.addi %o, %far : index
  %r = memref.load %a[%at] : memref<?xf32, strided<[2], offset: 3>>
  return %r : f32
}
// refuted: arith.addi => arith.subi

// source reversal
func.func @f(%a: tensor<4xf32>, %into: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.extract_slice %a[3] [4] [-1] : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// proved
func.func @f(%a: tensor<4xf32>, %into: tensor<4xf32>) -> tensor<4xf32> {
  %s = arith.constant -1 : index
  %r = tensor.insert_slice %a into %into[3] [4] [%s] : tensor<4xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// refuted: constant -1 => constant -2
// refuted: constant -1 => constant 0

// source clone_that_fixes_a_size
func.func @f(%a: memref<?xf32>) -> f32 {
  %c = bufferization.clone %a : memref<?xf32> to memref<4xf32>
  %r = affine.load %c[0] : memref<4xf32>
  return %r : f32
}
// proved
func.func @f(%a: memref<?xf32>) -> f32 {
  %c = memref.cast %a : memref<?xf32> to memref<4xf32>
  %r = affine.load %c[0] : memref<4xf32>
  return %r : f32
}
// refuted: memref<4xf32> => memref<5xf32>

// source frees_a_view_that_a_call_gives
func.func @f() {
  return
}
// proved
func.func private @free(%a: memref<4xf32>) {
  memref.dealloc %a : memref<4xf32>
  return
}
func.func @f() {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32>
  call @free(%a) : (memref<4xf32>) -> ()
  return
}
// refuted: @free(%a) => @free(%v)

// source frees_a_view_that_a_branch_or_loop_gives
func.func @f(%c: i1, %n: index) {
  return
}
// proved
func.func @f(%c: i1, %n: index) {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32>
  %r = scf.if %c -> memref<4xf32> {
    scf.yield %a : memref<4xf32> // Then.
  } else {
    scf.yield %a : memref<4xf32> // Else.
  }
  %last = affine.for %i = 0 to %n iter_args(%carried = %r) -> memref<4xf32> {
    affine.yield %carried : memref<4xf32>
  }
  memref.dealloc %last : memref<4xf32>
  return
}
// refuted: %a : memref<4xf32> // Then => %v : memref<4xf32> // Then
// refuted: %a : memref<4xf32> // Else => %v : memref<4xf32> // Else
// refuted: yield %carried => yield %v
// proved
func.func @f(%c: i1, %n: index) {
  %r = scf.if %c -> memref<4xf32> {
    %a = memref.alloc() : memref<4xf32>
    %u = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32>
    scf.yield %a : memref<4xf32>
  } else {
    %b = memref.alloc() : memref<4xf32>
    %v = memref.subview %b[0] [4] [1] : memref<4xf32> to memref<4xf32>
    scf.yield %b : memref<4xf32>
  }
  memref.dealloc %r : memref<4xf32>
  return
}
// refuted: yield %a => yield %u
// refuted: yield %b => yield %v

// source frees_a_reshape
func.func @f() {
  return
}
// proved
func.func @f() {
  %a = memref.alloc() : memref<2x2xf32>
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  %deep = memref.expand_shape %a [[0], [1, 2]] output_shape [2, 2, 1] : memref<2x2xf32> into memref<2x2x1xf32>
  %same = memref.transpose %a (i, j) -> (i, j) : memref<2x2xf32> to memref<2x2xf32>
  %run = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<2x2xf32> to memref<4xf32>
  %base = memref.reinterpret_cast %flat to offset: [0], sizes: [], strides: [] : memref<4xf32> to memref<f32>
  %cast = memref.cast %a : memref<2x2xf32> to memref<?x2xf32>
  memref.dealloc %base : memref<f32>
  return
}
// proved: %base : memref<f32> => %cast : memref<?x2xf32>
// refuted: %base : memref<f32> => %flat : memref<4xf32>
// refuted: %base : memref<f32> => %deep : memref<2x2x1xf32>
// refuted: %base : memref<f32> => %same : memref<2x2xf32>
// refuted: %base : memref<f32> => %run : memref<4xf32>

// source a_clone_has_another_address_in_each_trip
func.func @f(%a: memref<f32>) -> i1 {
  %true = arith.constant true
  return %true : i1
}
// proved
func.func @f(%a: memref<f32>) -> i1 {
  %shares = memref.alloca() : memref<2xi1>
  %before = bufferization.clone %a : memref<f32> to memref<f32>
  %c = bufferization.clone %a : memref<f32> to memref<f32>
  affine.for %i = 0 to 2 {
    %within = bufferization.clone %before : memref<f32> to memref<f32>
    %p = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
    %q = memref.extract_aligned_pointer_as_index %c : memref<f32> -> index
    %same = arith.cmpi eq, %p, %q : index
    affine.store %same, %shares[%i] : memref<2xi1>
  }
  %x = affine.load %shares[0] : memref<2xi1>
  %y = affine.load %shares[1] : memref<2xi1>
  %r = arith.cmpi eq, %x, %y : i1
  return %r : i1
}
// unknown: index %c => index %within
// refuted: eq, %x => ne, %x

// source a_buffer_has_another_stride_in_each_trip
func.func @f(%t: tensor<4xf32>) -> index {
  %r = arith.constant 0 : index
  return %r : index
}
// proved
!any = memref<4xf32, strided<[?], offset: ?>>
func.func @f(%t: tensor<4xf32>) -> index {
  %strides = memref.alloca() : memref<2xindex>
  %before = bufferization.to_buffer %t : tensor<4xf32> to !any
  affine.for %i = 0 to 2 {
    %within = bufferization.to_buffer %t : tensor<4xf32> to !any
    %m:4 = memref.extract_strided_metadata %before : !any -> memref<f32>, index, index, index
    affine.store %m#3, %strides[%i] : memref<2xindex>
  }
  %x = affine.load %strides[0] : memref<2xindex>
  %y = affine.load %strides[1] : memref<2xindex>
  %r = arith.subi %x, %y : index
  return %r : index
}
// unknown: metadata %before => metadata %within
// refuted: arith.subi => arith.addi

// source a_layout_whose_symbols_are_not_free
func.func @f(%a: memref<4x4xf32, strided<[?, ?], offset: ?>>) -> f32 {
  %r = affine.load %a[1, 2] : memref<4x4xf32, strided<[?, ?], offset: ?>>
  return %r : f32
}
// proved
!laid = memref<4x4xf32, affine_map<(i, j)[s, t, o] -> (i * s + j * t + o)>>
func.func @f(%a: !laid) -> f32 {
  %r = affine.load %a[1, 2] : !laid
  return %r : f32
}
// refuted: [1, 2] => [2, 1]
// unknown: j * t => j * s
// unknown: + o) => + s)
// unknown: j * t => j * t * 2
// unknown: + o) => + o * 4)
// unknown: i * s => (i + 1) * s ; + o) => )

// source a_writable_tensor_may_change_its_buffer
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// proved
func.func @f(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  %t = bufferization.to_tensor %a restrict : memref<f32> to tensor<f32>
  %filled = linalg.fill ins(%zero : f32) outs(%t : tensor<f32>) -> tensor<f32>
  %r = memref.load %a[] : memref<f32>
  return %r : f32
}
// unknown: restrict => restrict writable
// refuted: store %x => store %zero

// source deallocates_a_view
func.func @f(%c: i1) {
  return
}
// proved
func.func @f(%c: i1) {
  %a = memref.alloc() : memref<4xf32>
  %v = memref.subview %a[0] [4] [1] : memref<4xf32> to memref<4xf32>
  %no = arith.constant false
  bufferization.dealloc (%a, %v : memref<4xf32>, memref<4xf32>) if (%c, %no)
  return
}
// refuted: (%c, %no) => (%no, %c)
// unknown: (%c, %no) => (%c, %c)

// source two_results_of_one_allocation
func.func @f(%x: i8) -> (memref<2xi8>, memref<?xi8>) {
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc() : memref<2xi8>
  linalg.fill ins(%x : i8) outs(%a : memref<2xi8>)
  linalg.fill ins(%x : i8) outs(%b : memref<2xi8>)
  %view = memref.cast %a : memref<2xi8> to memref<?xi8>
  return %a, %view : memref<2xi8>, memref<?xi8>
}
// proved: cast %a => cast %b ; return %a => return %b
// unknown: cast %a => cast %b
// refuted: outs(%a => outs(%b

// source two_results_that_overlap_otherwise
!half = memref<2xi8, strided<[1], offset: ?>>
func.func @f(%x: i8) -> (memref<4xi8>, !half) {
  %at = arith.constant 0 : index
  %a = memref.alloc() : memref<4xi8>
  linalg.fill ins(%x : i8) outs(%a : memref<4xi8>)
  %view = memref.subview %a[%at] [2] [1] : memref<4xi8> to !half
  return %a, %view : memref<4xi8>, !half
}
// proved
// unknown: constant 0 => constant 2
// refuted: constant 0 => constant 3

// source a_short_loop_frees_what_it_replaces
func.func @f(%a: memref<2xi8>, %x: i8) -> i8 {
  return %x : i8
}
// proved
func.func @f(%a: memref<2xi8>, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %no = arith.constant false
  %yes = arith.constant true
  %last, %is_own = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %a, %owned = %no) -> (memref<2xi8>, i1) {
    %new = memref.alloc() : memref<2xi8>
    memref.copy %old, %new : memref<2xi8> to memref<2xi8>
    memref.store %x, %new[%c1] : memref<2xi8>
    scf.if %owned {
      memref.dealloc %old : memref<2xi8>
    }
    scf.yield %new, %yes : memref<2xi8>, i1
  }
  %r = memref.load %last[%c1] : memref<2xi8>
  return %r : i8
}
// refuted: dealloc %old => dealloc %new
// refuted: %last[%c1] => %last[%c0]
// refuted: store %x, %new => store %x, %old
