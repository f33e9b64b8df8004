// Sums that are padded, split, reordered, fused and widened.

// source padded_with_zeros
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// proved nsz
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %x = tensor.pad %a low[0] high[3] { ^bb0(%i: index): tensor.yield %zero : f32 } : tensor<?xf32> to tensor<?xf32>
  %y = tensor.pad %b low[0] high[3] { ^bb0(%j: index): tensor.yield %zero : f32 } : tensor<?xf32> to tensor<?xf32>
  %r = linalg.dot ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// refuted: (%j: index): tensor.yield %zero => (%j: index): tensor.yield %infinity

// source split_k_adds_the_start_once
func.func @f(%a: tensor<4x?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<4x?xf32>) outs(%c : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}
// proved reassoc
func.func @f(%a: tensor<4x?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %neutral = arith.constant -0.0 : f32
  %start = tensor.extract %c[] : tensor<f32>
  %empty = tensor.splat %neutral : tensor<4xf32>
  %parts = linalg.reduce { arith.addf } ins(%a : tensor<4x?xf32>) outs(%empty : tensor<4xf32>) dimensions = [1]
  %r = linalg.reduce { arith.addf } ins(%parts : tensor<4xf32>) outs(%c : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
// refuted: splat %neutral => splat %start
// refuted: constant -0.0 => constant 0.0

// source the_sources_flags_permit_and_the_targets_do_not
func.func @f(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32) {
  %ab = arith.addf %a, %b fastmath<reassoc> : f32
  %loose = arith.addf %ab, %c fastmath<reassoc> : f32
  %bc = arith.addf %b, %c : f32
  %strict = arith.addf %bc, %d : f32
  return %loose, %strict : f32, f32
}
// proved
func.func @f(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32) {
  %bc = arith.addf %b, %c fastmath<reassoc> : f32
  %loose = arith.addf %a, %bc : f32
  %strict = arith.addf %bc, %d fastmath<reassoc> : f32
  %cd = arith.addf %c, %d fastmath<reassoc> : f32
  %other = arith.addf %b, %cd fastmath<reassoc> : f32
  return %loose, %strict : f32, f32
}
// unknown: return %loose, %strict => return %loose, %other
// refuted: addf %a, %bc => addf %d, %bc

// source fused
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b : f32
  %r = arith.addf %c, %p : f32
  return %r : f32
}
// proved contract
func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
  %r = math.fma %a, %b, %c : f32
  return %r : f32
}
// refuted: %a, %b, %c : f32 => %a, %c, %b : f32

// source widened
func.func @f(%a: tensor<?xf16>, %b: tensor<?xf16>, %c: tensor<f16>) -> tensor<f16> {
  %r = linalg.dot ins(%a, %b : tensor<?xf16>, tensor<?xf16>) outs(%c : tensor<f16>) -> tensor<f16>
  return %r : tensor<f16>
}
// proved widen
func.func @f(%a: tensor<?xf16>, %b: tensor<?xf16>, %c: tensor<f16>) -> tensor<f16> {
  %wide = arith.extf %c : tensor<f16> to tensor<f32>
  %sum = linalg.dot ins(%a, %b : tensor<?xf16>, tensor<?xf16>) outs(%wide : tensor<f32>) -> tensor<f32>
  %r = arith.truncf %sum : tensor<f32> to tensor<f16>
  return %r : tensor<f16>
}
// refuted: ins(%a, %b => ins(%a, %a

// source integers_regroup_but_their_promises_do_not
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %ab = arith.addi %a, %b overflow<nsw> : i8
  %r = arith.addi %ab, %c overflow<nsw> : i8
  return %r : i8
}
// proved
func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
  %bc = arith.addi %b, %c : i8
  %r = arith.addi %a, %bc : i8
  return %r : i8
}
// refuted: %b, %c : i8 => %b, %c overflow<nsw> : i8

// source a_factor_leaves_an_integer_sum
func.func @f(%a: tensor<?xi32>, %k: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> i32 {
    %x = tensor.extract %a[%i] : tensor<?xi32>
    %scaled = arith.muli %x, %k : i32
    %next = arith.addi %sum, %scaled : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// proved
func.func @f(%a: tensor<?xi32>, %k: i32) -> i32 {
  %zero = arith.constant dense<0> : tensor<i32>
  %all = linalg.reduce { arith.addi } ins(%a : tensor<?xi32>) outs(%zero : tensor<i32>) dimensions = [0]
  %sum = tensor.extract %all[] : tensor<i32>
  %r = arith.muli %sum, %k : i32
  return %r : i32
}
// refuted: dense<0> => dense<1>
// refuted: { arith.addi } => { arith.xori }

// source a_step_with_no_law_is_peeled_but_not_reversed
func.func @f(%a: tensor<?xi32>, %h: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 31 : i32
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%hash = %h) -> i32 {
    %x = tensor.extract %a[%i] : tensor<?xi32>
    %scaled = arith.muli %hash, %k : i32
    %next = arith.xori %scaled, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// proved
func.func private @run(%a: tensor<?xi32>, %from: index, %to: index, %h: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %k = arith.constant 31 : i32
  %r = scf.for %i = %from to %to step %c1 iter_args(%hash = %h) -> i32 {
    %x = tensor.extract %a[%i] : tensor<?xi32>
    %scaled = arith.muli %hash, %k : i32
    %next = arith.xori %scaled, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
func.func @f(%a: tensor<?xi32>, %h: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
  %first = call @run(%a, %c0, %half, %h) : (tensor<?xi32>, index, index, i32) -> i32
  %r = call @run(%a, %half, %n, %first) : (tensor<?xi32>, index, index, i32) -> i32
  %last = call @run(%a, %half, %n, %h) : (tensor<?xi32>, index, index, i32) -> i32
  %swapped = call @run(%a, %c0, %half, %last) : (tensor<?xi32>, index, index, i32) -> i32
  return %r : i32 // in order
}
// refuted: return %r : i32 // in order => return %swapped : i32

// source coupled_recurrences_in_lock_step
func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (i32, i32) {
    %z = arith.addi %x, %y : i32
    scf.yield %y, %z : i32, i32
  }
  return %r#0 : i32
}
// proved
func.func @f(%n: index, %a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%y = %b, %x = %a) -> (i32, i32) {
    %z = arith.addi %y, %x : i32
    scf.yield %z, %y : i32, i32
  }
  return %r#1 : i32
}
// refuted: %r#1 => %r#0
// refuted: yield %z, %y => yield %z, %x
// refuted: %i = %c0 => %i = %c1
// refuted: %y = %b, => %y = %a,

// source padding_in_the_middle
func.func @f(%a: tensor<?x?xf32>, %z: tensor<f32>) -> tensor<f32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%z : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}
// proved nsz
func.func @f(%a: tensor<?x?xf32>, %z: tensor<f32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %p = tensor.pad %a low[0, 0] high[2, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %r = linalg.reduce { arith.addf } ins(%p : tensor<?x?xf32>) outs(%z : tensor<f32>) dimensions = [0, 1]
  return %r : tensor<f32>
}
// refuted: constant 0.0 => constant 1.0

// source unrolled_and_interchanged
func.func @f(%a: memref<100x90xi32>, %z: i32) -> i32 {
  %r = affine.for %i = 0 to 100 iter_args(%s = %z) -> i32 {
    %t = affine.for %j = 0 to 90 iter_args(%u = %s) -> i32 {
      %x = affine.load %a[%i, %j] : memref<100x90xi32>
      %v = arith.xori %u, %x : i32
      affine.yield %v : i32
    }
    affine.yield %t : i32
  }
  return %r : i32
}
// proved
func.func @f(%a: memref<100x90xi32>, %z: i32) -> i32 {
  %r = affine.for %j = 0 to 90 step 2 iter_args(%s = %z) -> i32 {
    %t = affine.for %i = 0 to 100 iter_args(%u = %s) -> i32 {
      %x = affine.load %a[%i, %j + 1] : memref<100x90xi32>
      %y = affine.load %a[99 - %i, %j] : memref<100x90xi32>
      %v = arith.xori %u, %x : i32
      %w = arith.xori %v, %y : i32
      affine.yield %w : i32
    }
    affine.yield %t : i32
  }
  return %r : i32
}
// refuted: %j + 1] => %j]
// refuted: 0 to 90 step 2 => 0 to 88 step 2
// refuted: 0 to 90 step 2 => 0 to 89
// refuted: 99 - %i => %i floordiv 2

// source sum_without_an_accumulator
func.func @f(%v: vector<128xf32>, %x: f32) -> f32 {
  %r = vector.reduction <add>, %v, %x : vector<128xf32> into f32
  return %r : f32
}
// proved reassoc,nsz
func.func @f(%v: vector<128xf32>, %x: f32) -> f32 {
  %lanes = vector.reduction <add>, %v : vector<128xf32> into f32
  %r = arith.addf %lanes, %x : f32
  return %r : f32
}
// refuted: addf %lanes, %x => addf %lanes, %lanes
