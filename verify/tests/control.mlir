// Loops and branches in their other spellings.

// source while_that_counts
func.func @f(%a: memref<?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    memref.store %t, %a[%i] : memref<?xf32>
    scf.yield %t : f32
  }
  return %r : f32
}
// proved
func.func @f(%a: memref<?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r:2 = scf.while (%i = %c0, %s = %z) : (index, f32) -> (index, f32) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %i, %s : index, f32
  } do {
  ^bb0(%j: index, %u: f32):
    %next = arith.addi %j, %c1 : index
    %x = memref.load %a[%j] : memref<?xf32>
    %t = arith.addf %u, %x : f32
    memref.store %t, %a[%j] : memref<?xf32>
    scf.yield %next, %t : index, f32
  }
  return %r#1 : f32
}
// refuted: slt => sle
// refuted: %j, %c1 => %j, %c2
// refuted: (%i = %c0 => (%i = %c1
// proved
func.func @f(%a: memref<?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  cf.br ^test(%c0, %z : index, f32)
^test(%i: index, %s: f32):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %x = memref.load %a[%i] : memref<?xf32>
  %t = arith.addf %s, %x : f32
  memref.store %t, %a[%i] : memref<?xf32>
  %next = arith.addi %i, %c1 : index
  cf.br ^test(%next, %t : index, f32)
^done:
  return %s : f32
}
// refuted: ^test(%next, %t => ^test(%next, %x
// refuted: memref.store %t => memref.store %s
// refuted: ^body, ^done => ^done, ^body

// source while_that_tests_last
func.func @f(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = arith.maxsi %n, %c1 : index
  return %r : index
}
// proved
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^body(%c0 : index)
^body(%i: index):
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^body(%next : index), ^done
^done:
  return %next : index
}
// refuted: slt, %next => slt, %i
// refuted: return %next => return %i
// unknown: slt => ne

// source loop_that_never_ends
func.func @f(%n: i8) -> i8 {
  return %n : i8
}
// refuted
func.func @f(%n: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %r = scf.while (%i = %c0) : (i8) -> i8 {
    %more = arith.cmpi sle, %i, %n : i8
    scf.condition(%more) %i : i8
  } do {
  ^bb0(%j: i8):
    %next = arith.addi %j, %c1 : i8
    scf.yield %next : i8
  }
  return %n : i8
}
// refuted
func.func @f(%n: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %stuck = arith.cmpi eq, %n, %c0 : i8
  cf.cond_br %stuck, ^again, ^done
^again:
  cf.br ^again
^done:
  return %n : i8
}

// source branches_between_blocks
func.func @f(%key: index, %m: memref<f32>, %x: f32, %y: f32) -> f32 {
  %r = scf.index_switch %key -> f32
  case 2 {
    memref.store %x, %m[] : memref<f32>
    scf.yield %x : f32
  }
  case 5 {
    scf.yield %y : f32
  }
  default {
    %s = arith.subf %x, %y : f32
    scf.yield %s : f32
  }
  return %r : f32
}
// proved
func.func @f(%key: index, %m: memref<f32>, %x: f32, %y: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %five = arith.cmpi eq, %key, %c5 : index
  cf.cond_br %five, ^early, ^rest
^early:
  return %y : f32
^rest:
  %r = scf.execute_region -> f32 {
    %two = arith.cmpi eq, %key, %c2 : index
    %s = arith.subf %x, %y : f32
    cf.cond_br %two, ^store, ^join(%s : f32)
  ^store:
    memref.store %x, %m[] : memref<f32>
    cf.br ^join(%x : f32)
  ^join(%v: f32):
    scf.yield %v : f32
  }
  return %r : f32
}
// refuted: constant 5 => constant 6
// refuted: memref.store %x => memref.store %y
// refuted: ^join(%x : f32) => ^join(%s : f32)

// source assertion
func.func @f(%n: index) -> index {
  %c3 = arith.constant 3 : index
  %small = arith.cmpi slt, %n, %c3 : index
  cf.assert %small, "too large"
  %r = arith.minsi %n, %c3 : index
  return %r : index
}
// proved
func.func @f(%n: index) -> index {
  %c4 = arith.constant 4 : index
  %small = arith.cmpi slt, %n, %c4 : index
  cf.assert %small, "too large"
  return %n : index
}
// refuted: constant 4 => constant 2

// source parallel_integer_reduction
func.func @f(%a: memref<?x5xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?x5xi32>
  %r = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), 5) reduce ("addi") -> i32 {
    %x = affine.load %a[%i, %j] : memref<?x5xi32>
    affine.yield %x : i32
  }
  return %r : i32
}
// proved
func.func @f(%a: memref<?x5xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %a, %c0 : memref<?x5xi32>
  %r = scf.parallel (%j, %i) = (%c0, %c0) to (%c5, %n) step (%c1, %c1) init (%zero) -> i32 {
    %x = memref.load %a[%i, %j] : memref<?x5xi32>
    scf.reduce(%x : i32) {
    ^bb0(%p: i32, %q: i32):
      %s = arith.addi %q, %p : i32
      scf.reduce.return %s : i32
    }
  }
  return %r : i32
}
// refuted: constant 0 : i32 => constant 1 : i32
// refuted: arith.addi => arith.subi
// refuted: %q, %p : i32 => %q, %p overflow<nsw> : i32

// source parallel_float_reduction
func.func @f(%a: memref<?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%s = %z) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.yield %t : f32
  }
  return %r : f32
}
// proved reassoc
func.func @f(%a: memref<?xf32>, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%z) -> f32 {
    %x = memref.load %a[%i] : memref<?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      %s = arith.addf %p, %q : f32
      scf.reduce.return %s : f32
    }
  }
  return %r : f32
}
// refuted: = (%c0) to => = (%c1) to

// source tiled_scan
func.func @f(%a: memref<?xf32>, %out: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%s = %z) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %t = arith.addf %s, %x : f32
    affine.store %t, %out[%i] : memref<?xf32>
    affine.yield %t : f32
  }
  return
}
// proved
func.func @f(%a: memref<?xf32>, %out: memref<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %r = affine.for %tile = 0 to %n step 8 iter_args(%before = %z) -> f32 {
    %after = affine.for %i = affine_map<(t) -> (t)>(%tile) to min affine_map<(t)[n] -> (t + 8, n)>(%tile)[%n]
        iter_args(%s = %before) -> f32 {
      %x = affine.load %a[%i] : memref<?xf32>
      %t = arith.addf %s, %x : f32
      affine.store %t, %out[%i] : memref<?xf32>
      affine.yield %t : f32
    }
    affine.yield %after : f32
  }
  return
}
// refuted: (%s = %before) => (%s = %z)
// refuted: affine.store %t => affine.store %s

// source tiled_argmax
func.func @f(%a: tensor<?xf32>, %least: f32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%best = %least, %at = %c0) -> (f32, index) {
    %x = tensor.extract %a[%i] : tensor<?xf32>
    %better = arith.cmpf ogt, %x, %best : f32
    %v = arith.select %better, %x, %best : f32
    %k = arith.select %better, %i, %at : index
    scf.yield %v, %k : f32, index
  }
  return %r#1 : index
}
// proved
func.func @f(%a: tensor<?xf32>, %least: f32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r:2 = scf.for %t = %c0 to %n step %c4 iter_args(%b = %least, %p = %c0) -> (f32, index) {
    %size = affine.min affine_map<(t)[n] -> (4, n - t)>(%t)[%n]
    %q:2 = scf.for %j = %c0 to %size step %c1 iter_args(%best = %b, %at = %p) -> (f32, index) {
      %i = arith.addi %t, %j : index
      %x = tensor.extract %a[%i] : tensor<?xf32>
      %better = arith.cmpf ogt, %x, %best : f32
      %v = arith.select %better, %x, %best : f32
      %k = arith.select %better, %i, %at : index
      scf.yield %v, %k : f32, index
    }
    scf.yield %q#0, %q#1 : f32, index
  }
  return %r#1 : index
}
// refuted: %better, %i, %at => %better, %j, %at
// refuted: (%best = %b, => (%best = %least,
// refuted: ogt => oge

// source last_store_counts
func.func @f(%a: memref<100xf32>, %out: memref<4xf32>) {
  affine.for %i = 0 to 100 {
    %x = affine.load %a[%i] : memref<100xf32>
    affine.store %x, %out[2] : memref<4xf32>
  }
  return
}
// proved
func.func @f(%a: memref<100xf32>, %out: memref<4xf32>) {
  %x = affine.load %a[99] : memref<100xf32>
  affine.store %x, %out[2] : memref<4xf32>
  return
}
// refuted: %a[99] => %a[0]

// source condition_in_its_own_branch
func.func @f(%c: i1, %m: memref<i1>) {
  scf.if %c {
    memref.store %c, %m[] : memref<i1>
  }
  return
}
// proved
func.func @f(%c: i1, %m: memref<i1>) {
  %known = arith.constant true
  scf.if %c {
    memref.store %known, %m[] : memref<i1>
  }
  return
}
// refuted: true => false

// source a_while_loop_counts_down
func.func @f(%a: tensor<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> f32 {
    %k = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// proved
func.func @f(%a: tensor<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r, %end = scf.while (%sum = %start, %left = %n) : (f32, index) -> (f32, index) {
    %k = arith.subi %left, %c1 : index
    %more = arith.cmpi sge, %k, %c0 : index
    scf.condition(%more) %sum, %k : f32, index
  } do {
  ^bb0(%sum: f32, %k: index):
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next, %k : f32, index
  }
  return %r : f32
}
// proved: sge, %k, %c0 => ne, %left, %c0
// refuted: sge => sgt
// refuted: sge => uge

// source a_while_loop_takes_any_step
func.func @f(%n: index, %step: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r, %end = scf.while (%sum = %x, %i = %c0) : (i32, index) -> (i32, index) {
    %more = arith.cmpi slt, %i, %n : index
    scf.condition(%more) %sum, %i : i32, index
  } do {
  ^bb0(%sum: i32, %i: index):
    %next = arith.addi %sum, %x : i32
    %j = arith.addi %step, %i : index
    scf.yield %next, %j : i32, index
  }
  return %r : i32
}
// proved
// refuted: slt => sle
// refuted: slt => ne
// refuted
func.func @f(%n: index, %step: index, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %step iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// source structured_argmax_in_tiles
#all = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @f(%a: tensor<?xf32>, %v: tensor<f32>, %p: tensor<index>) -> tensor<index> {
  %r:2 = linalg.generic {indexing_maps = [#all, #one, #one], iterator_types = ["reduction"]}
      ins(%a : tensor<?xf32>) outs(%v, %p : tensor<f32>, tensor<index>) {
  ^bb0(%x: f32, %best: f32, %at: index):
    %i = linalg.index 0 : index
    %better = arith.cmpf ogt, %x, %best : f32
    %w = arith.select %better, %x, %best : f32
    %k = arith.select %better, %i, %at : index
    linalg.yield %w, %k : f32, index
  } -> (tensor<f32>, tensor<index>)
  return %r#1 : tensor<index>
}
// proved
#all = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @f(%a: tensor<?xf32>, %v: tensor<f32>, %p: tensor<index>) -> tensor<index> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r:2 = affine.for %t = 0 to %n step 4 iter_args(%u = %v, %q = %p) -> (tensor<f32>, tensor<index>) {
    %size = affine.min affine_map<(t)[n] -> (4, n - t)>(%t)[%n]
    %tile = tensor.extract_slice %a[%t] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %s:2 = linalg.generic {indexing_maps = [#all, #one, #one], iterator_types = ["reduction"]}
        ins(%tile : tensor<?xf32>) outs(%u, %q : tensor<f32>, tensor<index>) {
    ^bb0(%x: f32, %best: f32, %at: index):
      %j = linalg.index 0 : index
      %i = arith.addi %t, %j : index
      %better = arith.cmpf ogt, %x, %best : f32
      %w = arith.select %better, %x, %best : f32
      %k = arith.select %better, %i, %at : index
      linalg.yield %w, %k : f32, index
    } -> (tensor<f32>, tensor<index>)
    affine.yield %s#0, %s#1 : tensor<f32>, tensor<index>
  }
  return %r#1 : tensor<index>
}
// refuted: %better, %i, %at => %better, %j, %at

// source shapes_that_agree_in_a_branch_on_computed_data
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %x: f32, %y: f32) {
  %sum = arith.addf %x, %y : f32
  %taken = arith.cmpf olt, %sum, %x : f32
  scf.if %taken {
    memref.copy %a, %b : memref<?xi32> to memref<?xi32>
  }
  return
}
// proved: addf %x, %y => addf %y, %x
// refuted: addf %x, %y => subf %y, %x

// source a_branch_knows_its_condition
func.func @f(%c: i1, %x: f32) -> f32 {
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    %bit = arith.uitofp %c : i1 to f32
    %least = arith.minimumf %x, %bit : f32
    scf.yield %least : f32
  }
  return %r : f32
}
// proved: uitofp %c : i1 to f32 => constant 0.0 : f32
// refuted: uitofp %c : i1 to f32 => constant 1.0 : f32
