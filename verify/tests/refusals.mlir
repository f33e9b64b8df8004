// Forms that have no semantics here. Each twin puts one into a program that is
// otherwise proved against itself.

// source types_without_semantics
!type = f32
func.func @f(%x: !type) -> !type {
  return %x : !type
}
// proved
// unknown: = f32 => = i128 | = i128
// unknown: = f32 => = i0 | = i0
// unknown: = f32 => = f4E2M1FN | = f4E2M1FN
// unknown: = f32 => = f8E8M0FNU | = f8E8M0FNU
// unknown: = f32 => = complex<f32> | = complex<f32>
// unknown: = f32 => = tensor<4xf32, "encoded"> | = tensor<4xf32, "encoded">
// unknown: = f32 => = tensor<4xi128> | = tensor<4xi128>
// unknown: = f32 => = memref<4xi128> | = memref<4xi128>
// unknown: = f32 => = vector<4xi128> | = vector<4xi128>
// unknown: = f32 => = vector<[4]xf32> | = vector<[4]xf32>
// refuted: return %x => %y = arith.negf %x : f32 return %y

// source signatures_correspond
!type = memref<4xf32>
func.func @f(%x: !type, %y: f32) -> f32 {
  return %y : f32
}
// proved
// unknown: memref<4xf32> => tensor<4xf32>
// unknown: memref<4xf32> => memref<4xi32>
// unknown: memref<4xf32> => memref<4x1xf32>
// unknown: memref<4xf32> => vector<4xf32> | memref<4xf32>
// unknown: memref<4xf32> => tensor<4xf32> | vector<4xf32>
// unknown: memref<4xf32> => i32 | i64
// unknown: %y: f32) => %y: f32, %z: f32)
// refuted: return %y => %z = arith.negf %y : f32 return %z
// unknown: memref<4xf32> => memref<?xf32> | memref<4xf32>
// unknown: memref<4xf32> => memref<4xf32, strided<[?]>> | memref<4xf32>
// unknown: memref<4xf32> => memref<4xf32, strided<[1], offset: ?>> | memref<4xf32>

// source ops_in_forms_without_semantics
func.func private @again(%x: f32) -> f32 {
  %r = func.call @again(%x) : (f32) -> f32
  return %r : f32
}
func.func @f(%x: f32, %m: memref<4xf32>, %t: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %bytes = memref.alloc() : memref<32xi8>
  // Here.
  return %x : f32
}
// proved
// refuted: return %x => %y = arith.negf %x : f32 return %y
// unknown: // Here. => %0 = func.call @again(%x) : (f32) -> f32
// unknown: // Here. => %0 = ub.poison : tensor<?xf32>
// unknown: // Here. => %0 = ub.poison : memref<4xf32>
// unknown: // Here. => %0 = arith.constant dense<1.0> : memref<4xf32>
// unknown: // Here. => %0 = memref.alloc() : memref<4xf32, strided<[0]>>
// unknown: // Here. => %0 = memref.view %bytes[%c4][] : memref<32xi8> to memref<8xf32>
// unknown: // Here. => %0 = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xf32> %1 = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xi32>
// unknown: // Here. => %0 = memref.view %bytes[%c0][] : memref<32xi8> to memref<8xf32> %1 = memref.load %bytes[%c0] : memref<32xi8>
// unknown: // Here. => %0 = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index %1 = arith.cmpi slt, %0, %0 : index
// unknown: // Here. => %0 = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index %1 = arith.cmpi eq, %0, %i : index
// unknown: // Here. => %0 = tensor.generate { ^bb0(%k: index): memref.store %x, %m[%k] : memref<4xf32> tensor.yield %x : f32 } : tensor<0xf32>
// refuted: // Here. => linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
// unknown: // Here. => %e = tensor.empty() : tensor<4xi32> %0 = linalg.softmax dimension(0) ins(%e : tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
// unknown: // Here. => %0 = vector.mask %mask, %v { vector.transfer_read %m[%c0], %x : memref<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// unknown: // Here. => %0 = vector.mask %mask { vector.outerproduct %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
// unknown: // Here. => %h = arith.truncf %x : f32 to f16 %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %h : vector<4xf32>, vector<4xf32> into f16
// unknown: // Here. => %n = arith.fptosi %x : f32 to i32 %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %n : vector<4xf32>, vector<4xf32> into i32
// unknown: // Here. => %0 = scf.parallel (%k) = (%c0) to (%c4) step (%c4) init (%x) -> f32 { scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): %r = arith.subf %a, %b : f32 scf.reduce.return %r : f32 } }
// unknown: // Here. => %0 = scf.parallel (%k) = (%c0) to (%c4) step (%c4) init (%i) -> index { scf.reduce(%i : index) { ^bb0(%a: index, %b: index): %r = arith.addi %a, %a : index scf.reduce.return %r : index } }
// refuted: // Here. => %0 = scf.parallel (%k) = (%c0) to (%c4) step (%c4) init (%i) -> index { scf.reduce(%i : index) { ^bb0(%a: index, %b: index): %r = arith.addi %a, %b : index %q = arith.divui %a, %b : index scf.reduce.return %r : index } }
// unknown: // Here. => %e = tensor.empty(%c4) : tensor<?xf32> %n = arith.maxsi %i, %c0 : index %0 = scf.for %k = %c0 to %n step %c4 iter_args(%a = %e) -> tensor<?xf32> { %b = tensor.empty(%k) : tensor<?xf32> scf.yield %b : tensor<?xf32> }

// source results_share_memory_as_in_the_source
memref.global "private" @g : memref<f32> = dense<1.0>
memref.global "private" @h : memref<f32> = dense<1.0>
memref.global "private" constant @k : memref<f32> = dense<1.0>
func.func @f(%a: memref<f32>, %b: memref<f32>, %row: memref<2xf32>) -> (memref<f32>, memref<f32>, memref<1xf32, strided<[1], offset: ?>>) {
  %x = arith.constant 1.0 : f32
  %g = memref.get_global @g : memref<f32>
  %h = memref.get_global @h : memref<f32>
  %k = memref.get_global @k : memref<f32>
  %p = memref.alloc() : memref<f32>
  %q = memref.alloc() : memref<f32>
  memref.copy %k, %a : memref<f32> to memref<f32>
  memref.copy %k, %b : memref<f32> to memref<f32>
  memref.copy %k, %g : memref<f32> to memref<f32>
  memref.copy %k, %h : memref<f32> to memref<f32>
  memref.copy %k, %p : memref<f32> to memref<f32>
  memref.copy %k, %q : memref<f32> to memref<f32>
  linalg.fill ins(%x : f32) outs(%row : memref<2xf32>)
  %at = arith.constant 0 : index
  %part = memref.subview %row[%at] [1] [1] : memref<2xf32> to memref<1xf32, strided<[1], offset: ?>>
  return %p, %q, %part : memref<f32>, memref<f32>, memref<1xf32, strided<[1], offset: ?>>
}
// proved: %p, %q, => %q, %p,
// unknown: %p, %q, => %a, %q, | %b, %q,
// unknown: %p, %q, => %g, %q, | %h, %q,
// unknown: %p, %q, => %k, %q,
// unknown: %p, %q, => %p, %p,
// unknown: %p, %q, => %p, %p, | %p, %q,
// unknown: constant 0 : => constant 1 :
// refuted: constant 1.0 => constant 2.0
// refuted: %at = => memref.dealloc %p : memref<f32> %at =
// refuted: %at = => memref.dealloc %a : memref<f32> %at =

// source blocks_that_spell_no_loop
func.func @f(%c: i1, %n: index) {
  return
}
// unknown
func.func @f(%c: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^head(%c0 : index)
^head(%i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end
^body:
  cf.cond_br %c, ^latch, ^end
^latch:
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%next : index)
^end:
  return
}
