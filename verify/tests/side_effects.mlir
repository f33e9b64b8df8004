// Writes and sharing that an op's plain reading would overlook.

// source each_global_has_its_own_partner
memref.global "private" @g : memref<f32> = dense<1.0>
memref.global "private" @h : memref<f32> = dense<1.0>
func.func @f(%x: f32, %y: f32) -> f32 {
  %h = memref.get_global @h : memref<f32>
  memref.store %x, %h[] : memref<f32>
  return %x : f32
}
// proved
// unknown: store %x => store %y
// refuted: return %x => return %y

// source a_global_takes_the_sign_of_a_carried_nan
memref.global "private" @g : memref<f32> = dense<1.0>
func.func @f(%x: f32, %n: index) {
  %nan = arith.constant 0x7FC00000 : f32
  %last = affine.for %i = 0 to %n iter_args(%sign = %nan) -> f32 {
    %next = math.copysign %x, %sign : f32
    affine.yield %next : f32
  }
  %g = memref.get_global @g : memref<f32>
  memref.store %last, %g[] : memref<f32>
  return
}
// unknown: 0x7FC00000 => 0xFFC00000

// source a_global_is_read_as_it_is_declared
memref.global "private" constant @g : memref<2xf32> = dense<1.0>
func.func @f() -> index {
  %g = memref.get_global @g : memref<2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %g : memref<2xf32> -> memref<f32>, index, index, index
  return %stride : index
}
// proved
// refuted: return %stride => return %size
// unknown: memref<2xf32> => memref<2xf32, strided<[2]>>
// unknown: dense<1.0> => uninitialized

// source a_store_runs_as_often_as_its_region
memref.global "private" @g : memref<i32> = dense<1>
func.func private @clear() {
  %g = memref.get_global @g : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %zero, %g[] : memref<i32>
  return
}
func.func @f(%t: tensor<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  func.call @clear() : () -> ()
  return
}
// proved
// unknown: func.call @clear() : () -> () => scf.for %i = %c0 to %n step %c1 { func.call @clear() : () -> () }
// unknown: func.call @clear() : () -> () => %0 = tensor.generate %n { ^bb0(%i: index): func.call @clear() : () -> () tensor.yield %x : i32 } : tensor<?xi32>
// unknown: func.call @clear() : () -> () => %0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> i32 { scf.reduce(%x : i32) { ^bb0(%a: i32, %b: i32): %r = arith.addi %a, %b : i32 func.call @clear() : () -> () scf.reduce.return %r : i32 } }
// refuted: func.call @clear() : () -> () =>  | %0 = tensor.extract %t[%c1] : tensor<?xi32>

// source a_result_that_shows_one_element_twice
!view = memref<2xf32, strided<[?]>>
func.func @f(%x: f32) -> !view {
  %step = arith.constant 1 : index
  %m = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
  %v = memref.subview %m[0] [2] [%step] : memref<2xf32> to !view
  return %v : !view
}
// proved
// unknown: constant 1 => constant 0
// refuted: constant 1 => constant 2

// source a_branch_gives_a_view_that_shows_one_element_twice
!view = memref<2xf32, strided<[?]>>
func.func @f(%c: i1, %x: f32, %y: f32) -> f32 {
  %step = arith.constant 1 : index
  %v = scf.if %c -> !view {
    %m = memref.alloc() : memref<2xf32>
    linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
    %part = memref.subview %m[0] [2] [%step] : memref<2xf32> to !view
    scf.yield %part : !view
  } else {
    %m = memref.alloc() : memref<2xf32>
    linalg.fill ins(%x : f32) outs(%m : memref<2xf32>)
    %whole = memref.cast %m : memref<2xf32> to !view
    scf.yield %whole : !view
  }
  affine.store %y, %v[0] : !view
  %r = affine.load %v[1] : !view
  return %r : f32
}
// proved
// refuted: constant 1 => constant 0

// source a_source_writes_past_the_end_of_a_row
!view = memref<2xf32, strided<[2], offset: 3>>
func.func @f(%m: memref<2x4xf32>, %x: f32) {
  %v = memref.reinterpret_cast %m to offset: [3], sizes: [2], strides: [2] : memref<2x4xf32> to !view
  linalg.fill ins(%x : f32) outs(%v : !view)
  return
}
// refuted
func.func @f(%m: memref<2x4xf32>, %x: f32) {
  affine.store %x, %m[0, 3] : memref<2x4xf32>
  return
}

// source views_stay_inside_their_memory
func.func @f(%m: memref<4xf32>, %bytes: memref<8xi8>, %s: index) {
  return
}
// proved
func.func @f(%m: memref<4xf32>, %bytes: memref<8xi8>, %s: index) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [%step] : memref<4xf32> to memref<2xf32, strided<[?]>>
  %x = affine.load %v[1] : memref<2xf32, strided<[?]>>
  %own = memref.alloc() : memref<8xi8>
  %words = memref.view %own[%c0][] : memref<8xi8> to memref<2xi32>
  %size = arith.maxsi %s, %c0 : index
  %least = arith.minsi %size, %step : index
  %part = memref.subview %m[1] [%least] [1] : memref<4xf32> to memref<?xf32, strided<[1], offset: 1>>
  return
}
// refuted: constant 1 => constant -1 ; %size, %step => %size, %c0
// unknown: view %own => view %bytes ; memref<2xi32> => memref<8xi32>
// refuted: [%least] => [%size]

// source a_structured_op_reads_what_it_has_written
#rows = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
func.func @f(%m: memref<2xi32>, %a: memref<2x2xi32>) {
  %old = memref.alloc() : memref<2xi32>
  memref.copy %m, %old : memref<2xi32> to memref<2xi32>
  linalg.generic {indexing_maps = [#rows, #all, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%old, %a : memref<2xi32>, memref<2x2xi32>) outs(%m : memref<2xi32>) {
  ^bb0(%x: i32, %unused: i32, %sum: i32):
    %i = linalg.index 0 : index
    %y = arith.addi %x, %x : i32
    %next = arith.addi %sum, %y : i32
    linalg.yield %next : i32
  }
  return
}
// proved
// refuted: ins(%old => ins(%m
// proved: %y = arith.addi %x, %x => %z = memref.load %old[%i] : memref<2xi32> %y = arith.addi %x, %z
// refuted: %y = arith.addi %x, %x => %z = memref.load %m[%i] : memref<2xi32> %y = arith.addi %x, %z

// source outputs_of_one_op_run_along_different_loops
func.func @f(%a: tensor<2x2xi32>, %p: tensor<2xi32>, %q: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.reduce { arith.addi } ins(%a : tensor<2x2xi32>) outs(%q : tensor<2xi32>) dimensions = [0]
  return %r : tensor<2xi32>
}
// proved
!first = tensor<2xi32>
#all = affine_map<(i, j) -> (i, j)>
#first = affine_map<(i, j) -> (i)>
#second = affine_map<(i, j) -> (j)>
func.func @f(%a: tensor<2x2xi32>, %p: tensor<2xi32>, %q: tensor<2xi32>) -> tensor<2xi32> {
  %r:2 = linalg.generic {indexing_maps = [#all, #first, #second], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<2x2xi32>) outs(%p, %q : !first, tensor<2xi32>) {
  ^bb0(%x: i32, %row: i32, %column: i32):
    %next = arith.addi %column, %x : i32
    linalg.yield %x, %next : i32, i32
  } -> (!first, tensor<2xi32>)
  return %r#1 : tensor<2xi32>
}
// refuted: #second = affine_map<(i, j) -> (j)> => #second = #first
// unknown: ["reduction", => ["parallel",
// proved: #first = affine_map<(i, j) -> (i)> => #first = #all ; !first = tensor<2xi32> => !first = tensor<2x2xi32> ; outs(%p => outs(%a

// source a_structured_op_without_outputs
func.func @f(%a: memref<2xi32>, %m: memref<2xi32>) {
  memref.copy %a, %m : memref<2xi32> to memref<2xi32>
  return
}
// proved
func.func @f(%a: memref<2xi32>, %m: memref<2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<2xi32>) {
  ^bb0(%x: i32):
    %c0 = arith.constant 0 : index
    %i = linalg.index 0 : index
    memref.store %x, %m[%i] : memref<2xi32>
    linalg.yield
  }
  return
}
// refuted: %m[%i] => %m[%c0]
// refuted: memref.store %x, %m[%i] : memref<2xi32> => %y = arith.addi %x, %x : i32

// source a_loop_takes_over_a_buffer_that_nothing_else_reaches
!cell = memref<?xi32>
func.func @f(%x: i32, %n: index) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = memref.alloc(%c1) : !cell
  memref.store %x, %first[%c0] : !cell
  // Before.
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> !cell {
    %new = memref.alloc(%c1) : memref<?xi32>
    %y = memref.load %old[%c0] : !cell
    %z = arith.addi %y, %x : i32
    memref.store %z, %new[%c0] : !cell
    scf.yield %new : !cell
  }
  %r = memref.load %last[%c0] : !cell
  %size = memref.dim %last, %c0 : !cell
  return %r, %size : i32, index
}
// proved
// refuted: load %last => load %first
// refuted: // Before. => %view = memref.cast %first : !cell to !cell ; load %last => load %view
// refuted: // Before. => %view = memref.cast %first : !cell to !cell ; load %last => load %first ; %old = %first => %old = %view
// refuted: // Before. => %view = scf.execute_region -> !cell { scf.yield %first : !cell } ; load %last => load %view
// refuted: // Before. => %view = scf.for %i = %c0 to %n step %c1 iter_args(%same = %first) -> !cell { scf.yield %same : !cell } ; load %last => load %first ; %old = %first => %old = %view
// refuted: alloc(%c1) : memref => alloc(%c2) : memref

// source an_inner_loop_starts_from_the_same_buffer_each_time
func.func @f(%x: i32, %out: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<i32>
  affine.for %again = 0 to 2 {
    %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %first) -> memref<i32> {
      %new = memref.alloc() : memref<i32>
      %y = memref.load %old[] : memref<i32>
      memref.store %y, %out[] : memref<i32>
      memref.store %x, %old[] : memref<i32>
      scf.yield %old : memref<i32>
    }
  }
  return
}
// proved
// refuted: %x, %old => %x, %new ; yield %old => yield %new

// source only_a_constant_result_may_become_a_copy
!cell = memref<f32>
memref.global "private" constant @one : !cell = dense<1.0>
func.func @f(%a: !cell) -> (!cell, !cell) {
  %one = memref.get_global @one : !cell
  %copy = memref.alloc() : !cell
  %other = memref.alloc() : !cell
  memref.copy %one, %a : !cell to !cell
  memref.copy %one, %copy : !cell to !cell
  memref.copy %one, %other : !cell to !cell
  %clone = bufferization.clone %a : !cell to !cell
  return %one, %other : !cell, !cell
}
// proved: return %one => return %copy
// unknown: return %one => return %a
// unknown: return %one => return %a | return %copy
// unknown: return %one => return %clone | return %one
// unknown: %one, %other : !cell, => %one, %one : !cell, | %copy, %copy : !cell,
// refuted: dense<1.0> => dense<2.0>

// source a_mutable_global_is_no_constant
memref.global "private" @g : memref<i8> = dense_resource<w>
func.func @f() -> i8 {
  %g = memref.get_global @g : memref<i8>
  %x = memref.load %g[] : memref<i8>
  %first = arith.constant 7 : i8
  return %x : i8
}
{-# dialect_resources: { builtin: { w: "0x0100000007" } } #-}
// unknown: return %x => return %first

// source an_open_order_is_one_that_the_source_leaves_open
func.func @f(%t: tensor<3xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %open = scf.parallel (%i) = (%c0) to (%c3) step (%c1) init (%x) -> f32 {
    %y = tensor.extract %t[%i] : tensor<3xf32>
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      %r = arith.addf %a, %b : f32
      scf.reduce.return %r : f32
    }
  }
  %fixed = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> f32 {
    %y = tensor.extract %t[%i] : tensor<3xf32>
    %r = arith.addf %a, %y : f32
    scf.yield %r : f32
  }
  return %fixed : f32
}
// proved
// unknown: return %fixed => return %open
// unknown: return %fixed => return %open ; addf => mulf | mulf
// refuted: return %fixed => return %x

// source memory_ops_meet_their_conditions
func.func private @next(%m: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %old = memref.atomic_rmw addi %x, %m[%c0] : (i32, memref<2xi32>) -> i32
  return %old : i32
}
func.func @f(%x: i32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() {alignment = 16} : memref<2xi32>
  %aligned = memref.assume_alignment %m, 16 : memref<2xi32>
  %sizes = memref.alloca() : memref<2xindex>
  %rows = arith.constant 1 : index
  %columns = arith.constant 2 : index
  affine.store %rows, %sizes[0] : memref<2xindex>
  affine.store %columns, %sizes[1] : memref<2xindex>
  %turned = memref.reshape %m(%sizes) : (memref<2xi32>, memref<2xindex>) -> memref<?x?xi32>
  %at = arith.constant dense<[0, 1]> : vector<2xi32>
  %all = arith.constant dense<true> : vector<2xi1>
  vector.scatter %m[%c0][%at], %all, %at : memref<2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  %from = memref.alloc() : memref<2xf32>
  %to = memref.alloc() : memref<2xf32>
  linalg.softmax dimension(0) ins(%from : memref<2xf32>) outs(%to : memref<2xf32>)
  return
}
// proved
// unknown: %m, 16 => %m, 64
// refuted: memref<?x?xi32> => memref<2x?xi32>
// refuted: %rows = arith.constant 1 => %low = arith.trunci %x : i32 to i1 %one = arith.constant 1 : index %two = arith.constant 2 : index %rows = arith.select %low, %one, %two ; %columns = arith.constant 2 => %columns = arith.select %low, %two, %one ; memref<?x?xi32> => memref<2x?xi32>
// refuted: constant 2 : => constant 3 :
// refuted: constant 1 : => constant -1 : ; constant 2 : => constant -2 :
// unknown: [0, 1] => [1, 1]
// proved: vector.scatter => // | vector.scatter
// refuted: linalg.softmax => memref.dealloc %from : memref<2xf32> linalg.softmax
// unknown: outs(%to => outs(%from
// unknown: linalg.softmax => %e = tensor.empty() : tensor<2xf32> linalg.softmax ; %from : memref<2xf32>) => %e : tensor<2xf32>)
// unknown: %at = => %old = func.call @next(%m, %x) : (memref<2xi32>, i32) -> i32 %at =
