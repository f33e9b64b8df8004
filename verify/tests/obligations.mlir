// What each op needs in order to be defined. Each target runs ops whose results
// it drops, and each twin breaks one condition of one of them.

// source tensor_elements_and_sizes
func.func @f(%t: tensor<4xf32>, %x: f32) {
  return
}
// proved
func.func @f(%t: tensor<4xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m1 = arith.constant -1 : index
  %0 = tensor.extract %t[%c0] : tensor<4xf32>
  %1 = tensor.insert %x into %t[%c1] : tensor<4xf32>
  %2 = tensor.dim %t, %c0 : tensor<4xf32>
  %3 = tensor.empty(%c1) : tensor<?xf32>
  %e = tensor.empty(%c4) : tensor<?xf32>
  %4 = tensor.cast %e : tensor<?xf32> to tensor<4xf32>
  %5 = arith.addf %e, %e : tensor<?xf32>
  %6 = bufferization.materialize_in_destination %e in %e : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %7 = bufferization.to_buffer %e : tensor<?xf32> to memref<?xf32>
  %8 = linalg.softmax dimension(0) ins(%e : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  %9 = linalg.copy ins(%e : tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
  return
}
// refuted: extract %t[%c0] => extract %t[%c4]
// refuted: into %t[%c1] => into %t[%c4]
// refuted: dim %t, %c0 => dim %t, %c1
// refuted: empty(%c1) => empty(%m1)
// refuted: cast %e => cast %3
// refuted: addf %e, %e => addf %e, %3
// refuted: %e in %e => %e in %3
// refuted: dimension(0) ins(%e => dimension(0) ins(%3
// refuted: copy ins(%e => copy ins(%3

// source slices
func.func @f(%t: tensor<4xf32>) {
  return
}
// proved
func.func @f(%t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %m1 = arith.constant -1 : index
  %up = tensor.extract_slice %t[%c1] [%c2] [%c1] : tensor<4xf32> to tensor<?xf32>
  %down = tensor.extract_slice %t[%c3] [%c3] [%m1] : tensor<4xf32> to tensor<?xf32>
  %none = tensor.extract_slice %t[%c4] [%c0] [%c1] : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.insert_slice %up into %t[%c0] [%c2] [%c2] : tensor<?xf32> into tensor<4xf32>
  return
}
// refuted: [%c1] [%c2] [%c1] => [%m1] [%c2] [%c1]
// refuted: [%c1] [%c2] [%c1] => [%c3] [%c2] [%c1]
// refuted: [%c3] [%c3] [%m1] => [%c1] [%c3] [%m1]
// refuted: [%c3] [%c3] [%m1] => [%c4] [%c3] [%m1]
// refuted: [%c4] [%c0] [%c1] => [%c4] [%m1] [%c1]
// refuted: insert_slice %up => insert_slice %down
// unknown: [%c0] [%c2] [%c2] => [%c0] [%c2] [%c0]

// source reshapes
func.func @f() {
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m2 = arith.constant -2 : index
  %flat = tensor.empty(%c4) : tensor<?xf32>
  %square = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %one = tensor.empty() : tensor<f32>
  %0 = tensor.expand_shape %flat [[0, 1]] output_shape [%c2, %c2] : tensor<?xf32> into tensor<?x?xf32>
  %sizes = tensor.from_elements %c2, %c2 : tensor<2xindex>
  %1 = tensor.reshape %flat(%sizes) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %fixed = tensor.from_elements %c4, %c1 : tensor<2xindex>
  %2 = tensor.reshape %flat(%fixed) : (tensor<?xf32>, tensor<2xindex>) -> tensor<4x?xf32>
  %3 = tensor.expand_shape %flat [[0, 1]] output_shape [%c1, 4] : tensor<?xf32> into tensor<?x4xf32>
  return
}
// refuted: [%c2, %c2] => [%c2, %c4]
// refuted: [%c2, %c2] => [%m2, %m2]
// refuted: from_elements %c2, %c2 => from_elements %c2, %c4
// refuted: from_elements %c2, %c2 => from_elements %m2, %m2
// refuted: from_elements %c4, %c1 => from_elements %c1, %c4

// source pads_and_concatenations
func.func @f(%x: f32) {
  return
}
// proved
func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m1 = arith.constant -1 : index
  %t = tensor.empty(%c2) : tensor<?xf32>
  %0 = tensor.pad %t low[%c1] high[%c0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<3xf32>
  %a = tensor.empty(%c1, %c2) : tensor<?x?xf32>
  %b = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %1 = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<3x?xf32>
  return
}
// unknown: low[%c1] high[%c0] => low[%m1] high[%c2]
// unknown: low[%c1] high[%c0] => low[%c2] high[%m1]
// refuted: high[%c0] => high[%c1]
// refuted: empty(%c2, %c2) => empty(%c2, %c1)
// refuted: empty(%c2, %c2) => empty(%c1, %c2)

// source packing
func.func @f(%x: f32) {
  return
}
// proved
func.func @f(%x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %none = arith.subi %c1, %c1 : index
  %plain = tensor.empty(%c3) : tensor<?xf32>
  %packed = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %0 = linalg.pack %plain padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [%c2] into %packed : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// refuted: inner_tiles = [%c2] => inner_tiles = [%none] ; (%c2, %c2) => (%c0, %c0) ; empty(%c3) => empty(%c0)
// refuted: (%c2, %c2) => (%c2, %c3)
// refuted: (%c2, %c2) => (%c1, %c2)
// unknown: (%c2, %c2) => (%c3, %c2)
// refuted: padding_value(%x : f32) => 

// source structured_ops_need_room
func.func @f(%t: tensor<4xf32>) {
  return
}
// proved
func.func @f(%t: tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %window = tensor.empty(%c2) : tensor<?xf32>
  %out = tensor.empty(%c3) : tensor<?xf32>
  %0 = linalg.conv_1d ins(%t, %window : tensor<4xf32>, tensor<?xf32>) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %in = tensor.splat %c1[%c1] : tensor<?xindex>
  %sum = tensor.from_elements %c1 : tensor<index>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%in : tensor<?xindex>) outs(%sum : tensor<index>) {
  ^bb0(%a: index, %b: index):
    linalg.yield %a : index
  } -> tensor<index>
  return
}
// refuted: empty(%c2) => empty(%c3)
// unknown: splat %c1[%c1] => splat %c1[%c2]

// source index_arithmetic
func.func @f(%x: i8) {
  return
}
// proved
func.func @f(%x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m1 = arith.constant -1 : index
  %0 = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%c4, %c2]
  %1:2 = affine.delinearize_index %c1 into (%c2) : index, index
  %2:2 = affine.delinearize_index %c2 into (2, 2) : index, index
  %3 = affine.linearize_index disjoint [%c1, %c1] by (2, 2) : index
  %two = arith.constant 2 : i8
  %minus_one = arith.constant -1 : i8
  %4 = arith.divsi %x, %two : i8
  %5 = arith.remsi %x, %two : i8
  scf.for %i = %c0 to %c0 step %c1 {
  }
  %end = arith.constant 126 : i8
  %start = arith.constant 120 : i8
  scf.for %i = %start to %end step %two : i8 {
  }
  return
}
// refuted: [%c4, %c2] => [%c4, %c0]
// refuted: into (%c2) => into (%c0)
// unknown: %c2 into (2, 2) => %c4 into (2, 2)
// unknown: [%c1, %c1] by => [%c1, %c2] by
// refuted: divsi %x, %two => divsi %x, %minus_one
// unknown: remsi %x, %two => remsi %x, %minus_one
// refuted: to %c0 step %c1 => to %c0 step %m1
// unknown: constant 126 => constant 127

// source a_loop_variable_too_wide_to_wrap
func.func @f(%x: i48) {
  %c1 = arith.constant 1 : i48
  scf.for %i = %c1 to %x step %c1 : i48 {
  }
  return
}
// unknown

// source views_have_their_types
func.func @f(%a: memref<4x4xf32>) {
  return
}
// proved
!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @f(%a: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m1 = arith.constant -1 : index
  %v = memref.subview %a[%c0, %c0] [%c2, %c2] [%c1, %c1] : memref<4x4xf32> to !any
  %0 = memref.cast %v : !any to memref<2x2xf32, strided<[4, 1]>>
  %rows = memref.subview %a[0, 0] [%c2, %c4] [1, 1] : memref<4x4xf32> to memref<?x?xf32, strided<[4, 1]>>
  %1 = memref.collapse_shape %rows [[0, 1]] : memref<?x?xf32, strided<[4, 1]>> into memref<?xf32, strided<[?]>>
  %2 = memref.reinterpret_cast %a to offset: [%c4], sizes: [%c2], strides: [1] : memref<4x4xf32> to memref<?xf32, strided<[1], offset: ?>>
  %d = memref.alloc(%c4) : memref<?xf32>
  %3 = bufferization.clone %d : memref<?xf32> to memref<4xf32>
  return
}
// refuted: [%c2, %c2] [%c1 => [%c2, %c1] [%c1
// refuted: [%c1, %c1] => [%c1, %c2]
// refuted: %a[%c0, %c0] => %a[%c0, %c1]
// refuted: [%c2, %c4] => [%c2, %c2]
// refuted: sizes: [%c2] => sizes: [%m1]
// unknown: offset: [%c4] => offset: [%m1]
// refuted: alloc(%c4) => alloc(%c2)

// source accesses_are_in_bounds
func.func @f() {
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m1 = arith.constant -1 : index
  %x = arith.constant 1.0 : f32
  %a = memref.alloc(%c2) : memref<?xf32>
  %b = memref.alloc(%c1) : memref<?xf32>
  %c = memref.alloc(%c2) : memref<?xf32>
  memref.store %x, %a[%c1] : memref<?xf32>
  %0 = memref.load %a[%c0] : memref<?xf32>
  memref.copy %a, %c : memref<?xf32> to memref<?xf32>
  %1 = vector.transfer_read %a[%c1], %x : memref<?xf32>, vector<2xf32>
  %2 = vector.transfer_read %c[%c0], %x {in_bounds = [true]} : memref<?xf32>, vector<2xf32>
  %rows = memref.alloc() : memref<2x2xf32>
  %3 = vector.transfer_read %rows[%c1, %c2], %x : memref<2x2xf32>, vector<2xf32>
  %low = memref.subview %rows[0, 0] [2, 1] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[2]>>
  %top = memref.subview %rows[0, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[1]>>
  %turned = memref.transpose %rows (i, j) -> (i, j) : memref<2x2xf32> to memref<2x2xf32, strided<[2, 1]>>
  memref.copy %turned, %rows : memref<2x2xf32, strided<[2, 1]>> to memref<2x2xf32>
  return
}
// refuted: %x, %a[%c1] => %x, %a[%c2]
// refuted: load %a[%c0] => load %a[%m1]
// refuted: copy %a, %c => copy %a, %b
// refuted: read %a[%c1] => read %a[%m1]
// refuted: read %c[%c0] => read %c[%c1]
// unknown: %rows[%c1, %c2] => %rows[%c2, %c2]
// unknown: -> (i, j) => -> (j, i) ; [2, 1]>> => [1, 2]>>

// source each_access_needs_live_memory
func.func @f() {
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %x = arith.constant 1.0 : f32
  %v = arith.constant dense<1.0> : vector<2xf32>
  %t = arith.constant dense<1.0> : tensor<2xf32>
  %dead = memref.alloc() : memref<2xf32>
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %c = memref.alloc() : memref<2xf32>
  memref.dealloc %dead : memref<2xf32>
  memref.store %x, %a[%c0] : memref<2xf32>
  %0 = memref.load %a[%c0] : memref<2xf32>
  memref.copy %a, %b : memref<2xf32> to memref<2xf32>
  linalg.copy ins(%a : memref<2xf32>) outs(%b : memref<2xf32>)
  %1 = vector.load %a[%c0] : memref<2xf32>, vector<2xf32>
  vector.store %v, %a[%c0] : memref<2xf32>, vector<2xf32>
  %2 = bufferization.clone %a : memref<2xf32> to memref<2xf32>
  %3 = bufferization.to_tensor %a : memref<2xf32> to tensor<2xf32>
  %lanes = memref.alloc() : memref<vector<2xf32>>
  %4 = memref.load %lanes[] : memref<vector<2xf32>>
  memref.dealloc %c : memref<2xf32>
  return
}
// refuted: store %x, %a => store %x, %dead
// refuted: memref.load %a => memref.load %dead
// refuted: copy %a, %b => copy %dead, %b
// refuted: copy %a, %b => copy %a, %dead
// refuted: ins(%a => ins(%dead
// refuted: outs(%b => outs(%dead
// refuted: vector.load %a => vector.load %dead
// refuted: %v, %a => %v, %dead
// refuted: clone %a => clone %dead
// refuted: to_tensor %a => to_tensor %dead
// refuted: %4 = => memref.dealloc %lanes : memref<vector<2xf32>> %4 =
// refuted: dealloc %c => dealloc %dead

// source only_its_own_memory_is_freed_or_written
memref.global "private" constant @g : memref<f32> = dense<1.0>
func.func @f(%x: f32, %c: i1, %n: index) {
  return
}
// proved
memref.global "private" constant @g : memref<f32> = dense<1.0>
func.func @f(%x: f32, %c: i1, %n: index) {
  %heap = memref.alloc() : memref<f32>
  %stack = memref.alloca() : memref<f32>
  %constant = memref.get_global @g : memref<f32>
  %held = memref.alloc() : memref<f32>
  %cloned = memref.alloc() : memref<f32>
  scf.if %c {
    %t = bufferization.to_tensor %held : memref<f32> to tensor<f32>
  } else {
    %copy = bufferization.clone %cloned : memref<f32> to memref<f32>
  }
  memref.store %x, %heap[] : memref<f32>
  memref.dealloc %heap : memref<f32>
  %other = memref.alloc() : memref<f32>
  bufferization.dealloc (%other : memref<f32>) if (%c)
  %scratch = memref.alloc() : memref<f32>
  affine.for %i = 0 to %n {
    memref.store %x, %scratch[] : memref<f32>
    %own = memref.alloc() : memref<f32>
    %u = bufferization.to_tensor %own : memref<f32> to tensor<f32>
    %mine = memref.alloc() : memref<f32>
    memref.dealloc %mine : memref<f32>
  }
  return
}
// refuted: dealloc %heap => dealloc %stack
// unknown: dealloc %heap => dealloc %constant
// unknown: dealloc %heap => dealloc %held
// refuted: %heap[] => %constant[]
// unknown: %heap[] => %held[]
// unknown: %heap[] => %cloned[]
// refuted: (%other : => (%stack :
// unknown: to_tensor %own => to_tensor %scratch
// refuted: dealloc %mine => dealloc %scratch

// source a_deallocation_may_retain_an_alias_of_an_argument
func.func @f(%a: memref<f32>, %b: memref<f32>) -> i1 {
  %true = arith.constant true
  %owned = bufferization.dealloc (%a : memref<f32>) if (%true) retain (%b : memref<f32>)
  return %owned : i1
}
// unknown

// source a_branch_gives_memory_of_one_kind
func.func @f(%c: i1, %x: f32) -> f32 {
  return %x : f32
}
// proved
func.func @f(%c: i1, %x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %old = memref.alloc() : memref<f32>
  %r:2 = scf.if %c -> (memref<f32>, memref<f32>) {
    %a = memref.alloc() : memref<f32>
    %b = memref.alloc() : memref<f32>
    scf.yield %a, %b : memref<f32>, memref<f32>
  } else {
    %d = memref.alloc() : memref<f32>
    %e = memref.alloc() : memref<f32>
    scf.yield %d, %e : memref<f32>, memref<f32>
  }
  memref.store %x, %r#0[] : memref<f32>
  memref.store %zero, %r#1[] : memref<f32>
  memref.store %zero, %old[] : memref<f32>
  %y = memref.load %r#0[] : memref<f32>
  memref.dealloc %r#0 : memref<f32>
  return %y : f32
}
// refuted: yield %a, %b => yield %a, %a
// refuted: yield %d, %e => yield %d, %d
// refuted: yield %d, %e => yield %old, %e
// refuted: %d = memref.alloc() => %d = memref.alloca()
// refuted: scf.yield %d => memref.dealloc %d : memref<f32> scf.yield %d

// source a_branch_gives_one_view
func.func @f(%c: i1, %a: memref<4x4xf32>, %b: memref<4x4xf32>) -> f32 {
  %y = affine.load %a[1, 2] : memref<4x4xf32>
  return %y : f32
}
// proved
!any = memref<4x4xf32, strided<[?, ?], offset: ?>>
func.func @f(%c: i1, %a: memref<4x4xf32>, %b: memref<4x4xf32>) -> f32 {
  %u = memref.cast %a : memref<4x4xf32> to !any
  %w = memref.transpose %u (i, j) -> (j, i) : !any to !any
  %other = memref.cast %b : memref<4x4xf32> to !any
  %r = scf.if %c -> !any {
    scf.yield %u : !any
  } else {
    %v = memref.cast %a : memref<4x4xf32> to !any
    scf.yield %v : !any
  }
  %last = affine.for %i = 0 to 100 iter_args(%carried = %r) -> !any {
    affine.yield %carried : !any
  }
  %y = affine.load %last[1, 2] : !any
  return %y : f32
}
// refuted: scf.yield %v => scf.yield %other
// refuted: scf.yield %v => scf.yield %w
// refuted: affine.yield %carried => affine.yield %w

// source a_call_in_a_loop_writes_a_global
memref.global "private" @g : memref<i32> = dense<0>
func.func @f(%n: index) -> i32 {
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
// unknown
memref.global "private" @g : memref<i32> = dense<0>
func.func private @set() {
  %g = memref.get_global @g : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %one, %g[] : memref<i32>
  return
}
func.func @f(%n: index) -> i32 {
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  affine.for %i = 0 to %n {
    func.call @set() : () -> ()
  }
  return %r : i32
}

// source parallel_iterations_do_not_race
func.func @f(%a: memref<4xf32>, %t: tensor<4xf32>) {
  return
}
// proved
func.func @f(%a: memref<4xf32>, %t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m1 = arith.constant -1 : index
  %x = arith.constant 1.0 : f32
  %b = memref.alloc() : memref<4xf32>
  %cell = memref.alloc() : memref<f32>
  scf.forall (%i) in (4) {
    memref.store %x, %b[%i] : memref<4xf32>
    %0 = memref.load %b[%i] : memref<4xf32>
    %old = memref.load %cell[] : memref<f32>
  }
  %unit = tensor.splat %x : tensor<1xf32>
  %square = tensor.splat %x : tensor<2x2xf32>
  %1 = scf.forall (%i) in (2) shared_outs(%s = %t) -> tensor<4xf32> {
    %j = affine.apply affine_map<(i) -> (i + 2)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %unit into %s[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %unit into %s[%j] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  %2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 2 + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%square : tensor<2x2xf32>) outs(%t : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  tp.dispatch count {
    %one = arith.constant 1 : index
    %none = arith.constant 0 : index
    tp.counts %one, %one, %none
  } body(%wx, %wy, %wz, %nx, %ny, %nz) {
    tp.commit {}
  }
  return
}
// refuted: store %x, %b[%i] => store %x, %b[%c0]
// refuted: load %b[%i] => load %b[%c0]
// refuted: %cell[] : memref<f32> => %cell[] : memref<f32> memref.store %old, %cell[] : memref<f32>
// unknown: (i + 2) => (i)
// refuted: (i + 2) => (i + 1)
// unknown: (i * 2 + j) => (i + j)
// refuted: %none = arith.constant 0 => %none = arith.constant -1

// source a_while_loop_counts_as_it_seems_to
func.func @f(%n: i8) {
  return
}
// proved
func.func @f(%n: i8) {
  %c0 = arith.constant 0 : i8
  %step = arith.constant 1 : i8
  %end = arith.constant 100 : i8
  %r = scf.while (%i = %c0) : (i8) -> i8 {
    %more = arith.cmpi ne, %i, %end : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%i: i8):
    %next = arith.addi %i, %step : i8
    scf.yield %next : i8
  }
  %done = arith.cmpi eq, %r, %end : i8
  cf.assert %done, "short"
  return
}
// refuted: cmpi ne => cmpi ult ; %c0 = arith.constant 0 => %c0 = arith.constant -5
// refuted: addi %i, %step => addi %i, %step overflow<nuw> ; %c0 = arith.constant 0 => %c0 = arith.constant -5

// source gathers_and_contiguous_accesses
func.func @f(%a: memref<4x4xf32>, %i: index) {
  return
}
// proved
func.func @f(%a: memref<4x4xf32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %offsets = arith.constant dense<[0, 7]> : vector<2xi32>
  %all = arith.constant dense<true> : vector<2xi1>
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  %v = memref.subview %a[0, 0] [4, %c4] [1, 1] : memref<4x4xf32> to memref<4x?xf32, strided<[4, 1]>>
  %0 = vector.gather %v[%c0, %c0][%offsets], %all, %zeros : memref<4x?xf32, strided<[4, 1]>>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}
// unknown: [4, %c4] => [4, %c2]
// refuted: [0, 7] => [0, 16]

// source a_source_may_run_past_the_end_of_a_row
func.func @f(%a: memref<4x4xf32>, %i: index) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0, %i] : memref<4x4xf32>, vector<2xf32>
  return %v : vector<2xf32>
}
// proved
// unknown: vector.load %a[%c0, %i] : => vector.load %a[%c0, %i] : | vector.transfer_read %a[%c0, %i], %pad {in_bounds = [true]} : ; %c0 = => %pad = arith.constant 0.0 : f32 %c0 =
// refuted: constant 0 : index => constant 1 : index

// source a_source_may_reinterpret_past_the_end_of_a_row
func.func @f(%a: memref<4x4xf32>, %i: index) -> f32 {
  %v = memref.reinterpret_cast %a to offset: [%i], sizes: [2], strides: [2] : memref<4x4xf32> to memref<2xf32, strided<[2], offset: ?>>
  %r = affine.load %v[1] : memref<2xf32, strided<[2], offset: ?>>
  return %r : f32
}
// refuted
func.func @f(%a: memref<4x4xf32>, %i: index) -> f32 {
  %row = affine.apply affine_map<()[i] -> (i floordiv 4)>()[%i]
  %column = affine.apply affine_map<()[i] -> (i mod 4 + 2)>()[%i]
  %r = memref.load %a[%row, %column] : memref<4x4xf32>
  return %r : f32
}

// source addresses_are_no_poison
func.func @f(%t: tensor<4xf32>, %c: i1, %x: i8) {
  return
}
// proved
func.func @f(%t: tensor<4xf32>, %c: i1, %x: i8) {
  %poison = ub.poison : i8
  %c1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : i8
  %chosen = scf.if %c -> i8 {
    scf.yield %x : i8
  } else {
    scf.yield %c1 : i8
  }
  %sum = arith.addi %chosen, %c1 : i8
  %low = arith.andi %sum, %c3 : i8
  %i = arith.index_cast %low : i8 to index
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  return
}
// refuted: yield %x => yield %poison
// refuted: yield %c1 => yield %poison
// refuted: addi %chosen, %c1 => addi %chosen, %c1 overflow<nsw>
// refuted: addi %chosen, %c1 => shli %c1, %chosen
// refuted: addi %chosen, %c1 => shrsi %c1, %chosen
// refuted: addi %chosen, %c1 => shrui %c1, %chosen

// source a_static_type_needs_its_size_on_every_input
func.func @f(%t: tensor<?xf32>, %x: f32) {
  return
}
// proved
func.func @f(%t: tensor<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %e = tensor.empty(%c1) : tensor<?xf32>
  %m = memref.alloc(%c1) : memref<?xf32>
  %any = memref.alloc(%n) : memref<?xf32>
  %0 = tensor.cast %e : tensor<?xf32> to tensor<1xf32>
  %1 = memref.cast %m : memref<?xf32> to memref<1xf32>
  %2 = bufferization.clone %m : memref<?xf32> to memref<1xf32>
  %3 = tensor.concat dim(0) %e : (tensor<?xf32>) -> tensor<1xf32>
  %4 = tensor.pad %e low[%c0] high[%c0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<1xf32>
  %sizes = tensor.from_elements %c1 : tensor<1xindex>
  %5 = tensor.reshape %e(%sizes) : (tensor<?xf32>, tensor<1xindex>) -> tensor<1xf32>
  return
}
// refuted: cast %e => cast %t
// refuted: cast %m => cast %any
// refuted: clone %m => clone %any
// refuted: dim(0) %e => dim(0) %t
// refuted: pad %e => pad %t
// refuted: reshape %e => reshape %t ; from_elements %c1 => from_elements %n

// source scratch_has_bounds_and_an_end
func.func @f(%x: f32) {
  return
}
// proved
func.func @f(%x: f32) {
  %c1 = arith.constant 1 : index
  %heap = memref.alloc() : memref<f32>
  %kept = memref.alloca_scope -> memref<f32> {
    %stack = memref.alloca() : memref<f32>
    memref.alloca_scope.return %heap : memref<f32>
  }
  memref.store %x, %kept[] : memref<f32>
  %rows = memref.alloca() : memref<2xvector<3xf32>>
  %row = memref.load %rows[%c1] : memref<2xvector<3xf32>>
  return
}
// unknown: return %heap => return %stack
// refuted: constant 1 => constant 2

// source a_source_writes_through_a_stride_that_may_be_zero
func.func @f(%t: tensor<4xf32>, %u: tensor<2xf32>, %s: index) -> tensor<4xf32> {
  %r = tensor.insert_slice %u into %t[0] [2] [%s] : tensor<2xf32> into tensor<4xf32>
  return %r : tensor<4xf32>
}
// unknown
func.func @f(%t: tensor<4xf32>, %u: tensor<2xf32>, %s: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %r = tensor.generate {
  ^bb0(%i: index):
    %x = tensor.extract %t[%i] : tensor<4xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %all = tensor.insert_slice %u into %r[0] [2] [%s] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}

// source a_loop_carries_one_view
func.func @f(%a: memref<4x4xf32>, %n: index) -> f32 {
  %y = affine.load %a[1, 2] : memref<4x4xf32>
  return %y : f32
}
// proved
!any = memref<4x4xf32, strided<[?, ?], offset: ?>>
func.func @f(%a: memref<4x4xf32>, %n: index) -> f32 {
  %u = memref.cast %a : memref<4x4xf32> to !any
  %same = memref.transpose %u (i, j) -> (i, j) : !any to !any
  %turned = memref.transpose %u (i, j) -> (j, i) : !any to !any
  %last = affine.for %i = 0 to %n iter_args(%carried = %same) -> !any {
    affine.yield %u : !any
  }
  %y = affine.load %last[1, 2] : !any
  return %y : f32
}
// refuted: yield %u => yield %turned

// source a_parallel_sum_promises_nothing
func.func @f(%x: i32) {
  return
}
// proved
func.func @f(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%k) = (%c0) to (%c1) step (%c1) init (%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }
  }
  return
}
// unknown: addi %a, %b => addi %a, %b overflow<nsw>
// refuted: addi %a, %b : i32 => addi %a, %b : i32 %bad = arith.divui %a, %b : i32

// source a_tensor_that_is_marked_writable
func.func @f(%t: tensor<2xf32> {bufferization.writable = true}, %x: f32) {
  return
}
// proved
func.func @f(%t: memref<2xf32>, %x: f32) {
  affine.store %x, %t[0] : memref<2xf32>
  return
}
// refuted: %t[0] => %t[2]
// unknown: affine.store %x, %t[0] : memref<2xf32> =>  ; memref<2xf32> => memref<2xf32, strided<[0]>>

// source numbers_too_large_to_reason_about
func.func @f(%n: index) -> index {
  %large = arith.constant 4611686018427387904 : index
  %a = arith.muli %n, %large : index
  %b = arith.muli %a, %large : index
  return %b : index
}
// unknown: return %b => return %n
