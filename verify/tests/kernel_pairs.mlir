// One kernel against another, op for op.

// source TwoKernelsRunInLockStep
!i = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
!f = tensor<64xf32, #tpk.layout<lane(d0, 64)>>
!spare = i32
func.func @k(%a: memref<?xi32>, %n: i32 {tpk.multiple_of = 4}, %w: i64, %s: f32, %spare: !spare)
    attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %ones = arith.constant dense<1> : !i
  %range = tpk.range : !i
  %x = tpk.buffer_load %a[%c0 + %range] : memref<?xi32>, !i
  %y = arith.addi %x, %ones : !i
  %real = tpk.splat %s : !f
  %sum = arith.addf %real, %real : !f
  %is_small = arith.cmpi slt, %n, %c1 : i32
  scf.if %is_small {
    tpk.barrier
  }
  %far = arith.constant 4294967296 : i64
  %wide = arith.addi %w, %w : i64
  %is_wide = arith.cmpi sgt, %wide, %far : i64
  %short = arith.trunci %n : i32 to i8
  %byte = arith.extsi %short : i8 to i32
  scf.if %is_wide {
    tpk.buffer_store %y, %a[%byte + %range] : memref<?xi32>, !i
  }
  return
}
// proved: %x, %ones => %ones, %x
// unknown: addi %x, %ones => subi %x, %ones
// unknown: addi %x, %ones => addi %x, %ones overflow<nuw>
// unknown: addi %x, %ones => addi %x, %ones overflow<nsw>
// unknown: addf %real, %real => addf %real, %real fastmath<nnan>
// refuted: multiple_of = 4 => multiple_of = 8
// unknown: !spare = i32 => !spare = i64
// unknown: !spare = i32 => !spare = index | !spare = index
// unknown: !spare = i32 => !spare = !i | !spare = !i
// unknown: !spare = i32 => !spare = memref<4x4xi32> | !spare = memref<4x4xi32>
// unknown: !spare = i32 => !spare = memref<4xi32, strided<[2]>> | !spare = memref<4xi32, strided<[2]>>
// unknown: %real = => %0 = arith.index_cast %n : i32 to index %real =
// unknown: %real = => %0 = arith.constant dense<1> : tensor<4xindex> %real = | %0 = arith.constant dense<1> : tensor<4xindex> %real =
// unknown: %real = => %0 = arith.constant dense<1> : tensor<i32> %real =
// unknown: %real = => %0 = arith.constant dense<1> : tensor<0xi32> %real =
// unknown: %real = => memref.dealloc %a : memref<?xi32> %real = | memref.dealloc %a : memref<?xi32> %real =
// unknown: tpk.barrier => tpk.barrier } else { tpk.barrier
// refuted: addi %w, %w : i64 => addi %w, %far : i64
// unknown: extsi %short => extui %short
// unknown: %a[%byte => %a[%n

// source AKernelKeepsItsWorkgroupSize
func.func @k(%n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  tpk.barrier
  return
}
// unknown: 64, 1, 1 => 128, 1, 1
// unknown: tpk.barrier => cf.br ^next ^next: tpk.barrier | cf.br ^next ^next: tpk.barrier
// unknown: (%n: i32) => (%n: i32) -> i32 | (%n: i32) -> i32 ; return => return %n : i32 | return %n : i32
// unknown: attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} =>  ; tpk.barrier => 

// source TwoKernelsHaveTheSameSteps
!tile = tensor<64xf32, #tpk.layout<lane(d0, 64)>>
!one = tensor<1xf32, #tpk.layout<lane(d0, 64)>>
func.func @k(%s: f32, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %x = tpk.splat %s : !tile
  %sum = tpk.reduce addf %x along 0 : !tile to !one
  return
}
// unknown: reduce addf => reduce mulf
// unknown: return => tpk.barrier return
// unknown: splat %s => splat %n ; f32, # => i32, # ; reduce addf => reduce addi
