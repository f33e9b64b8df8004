// One kernel against another: values and accesses that only look alike.

// source TwoKernelsComputeOneInteger
func.func @k(%out: memref<?xi32>, %n: i32, %w: i64, %b: i8, %p: i1, %q: i1, %s: f32)
    attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %zero = arith.constant 0 : i64
  %turn = arith.constant 4294967296 : i64
  %far = arith.constant 1099511627776 : i64
  %huge = arith.constant 4611686018427387904 : i64
  %ones = arith.constant -1 : i64
  %low = arith.trunci %w : i64 to i32
  %odd = arith.trunci %n : i32 to i1
  %value = arith.addi %n, %c0 : i32
  %i = tpk.range : tensor<1xi32>
  %x = tpk.splat %value : tensor<1xi32>
  tpk.buffer_store %x, %out[%c0 + %i] : memref<?xi32>, tensor<1xi32>
  return
}
// proved: addi %n, %c0 => addi %c0, %n
// refuted: arith.addi %n, %c0 => math.ctpop %n
// unknown: %value = arith.addi %n, %c0 => %value, %high = arith.mului_extended %n, %n | %part, %value = arith.mului_extended %n, %n
// refuted: %value = arith.addi %n, %c0 => %e = arith.extsi %b : i8 to i32 %value = arith.muli %e, %c4 | %e = arith.extui %b : i8 to i32 %value = arith.muli %e, %c4
// refuted: %value = arith.addi %n, %c0 => %value = arith.muli %n, %c4 | %t = arith.trunci %n : i32 to i8 %e = arith.extsi %t : i8 to i32 %value = arith.muli %e, %c4
// refuted: %value = arith.addi %n, %c0 => %c = arith.cmpi sgt, %w, %zero : i64 %value = arith.select %c, %n, %c0 | %v = arith.addi %w, %turn : i64 %c = arith.cmpi sgt, %v, %zero : i64 %value = arith.select %c, %n, %c0
// refuted: %value = arith.addi %n, %c0 => %c = arith.cmpi ult, %ones, %zero : i64 %value = arith.select %c, %n, %c0
// refuted: %value = arith.addi %n, %c0 : i32 => %value = arith.trunci %w : i64 to i32 | %u = arith.muli %w, %far : i64 %v = arith.muli %u, %far : i64 %value = arith.trunci %v : i64 to i32
// unknown: %value = arith.addi %n, %c0 : i32 => %r = math.fpowi %s, %w : f32, i64 %value = arith.bitcast %r : f32 to i32 | %r = math.fpowi %s, %low : f32, i32 %value = arith.bitcast %r : f32 to i32
// proved: %value = arith.addi %n, %c0 : i32 => %u = arith.muli %huge, %far : i64 %v = arith.addi %u, %w : i64 %value = arith.trunci %v : i64 to i32 | %u = arith.muli %huge, %far : i64 %v = arith.addi %w, %u : i64 %value = arith.trunci %v : i64 to i32
// proved: %value = arith.addi %n, %c0 => %c = arith.xori %p, %q : i1 %value = arith.select %c, %n, %c0 | %c = arith.xori %p, %q : i1 %v = arith.addi %n, %c0 : i32 %value = arith.select %c, %v, %c0
// refuted: %value = arith.addi %n, %c0 => %c = arith.xori %p, %q : i1 %value = arith.select %c, %n, %c0 | %value = arith.select %p, %n, %c0
// proved: %value = arith.addi %n, %c0 => %value = arith.select %odd, %c4, %c0 | %u = arith.andi %odd, %odd : i1 %value = arith.select %u, %c4, %c0
// refuted: %value = arith.addi %n, %c0 => %value = arith.select %odd, %c4, %c0 | %u = arith.cmpi ne, %n, %c0 : i32 %value = arith.select %u, %c4, %c0

// source SlicesCoverTheirAccess
func.func @k(%out: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<1x4xi32>
  %x = arith.addi %i, %i : tensor<1x4xi32>
  tpk.buffer_store %x, %out[%c0 + %i] : memref<?xi32>, tensor<1x4xi32>
  return
}
// proved
!first = tensor<1x2xi32>
!second = tensor<1x2xi32>
func.func @k(%out: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<1x4xi32>
  %x = arith.addi %i, %i : tensor<1x4xi32>
  %i0 = tpk.slice %i[0, 0] : tensor<1x4xi32> to !first
  %x0 = tpk.slice %x[0, 0] : tensor<1x4xi32> to !first
  tpk.buffer_store %x0, %out[%c0 + %i0] : memref<?xi32>, !first
  %i2 = tpk.slice %i[0, 2] : tensor<1x4xi32> to !second
  %x2 = tpk.slice %x[0, 2] : tensor<1x4xi32> to !second
  tpk.buffer_store %x2, %out[%c0 + %i2] : memref<?xi32>, !second
  return
}
// refuted: %x[0, 2] => %x[0, 0]
// refuted: !second = tensor<1x2 => !second = tensor<1x1
// unknown: tensor<1x2xi32> => tensor<1x2xi32, #tpk.layout<lane(d1, 2), lane(copy, 32)>>
// unknown: arith.addi %i, %i => arith.constant dense<[[1, 2, 3, 4]]> | arith.constant dense<[[1, 2, 3, 4]]> ; %x[0, 2] => %x[0, 0]

// source AnAccessKeepsItsTypes
!tile = tensor<1x1xi32>
func.func @k(%out: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %base = arith.constant 0 : i32
  %i = tpk.range : !tile
  %x = tpk.splat %n : !tile
  tpk.buffer_store %x, %out[%base + %i] : memref<?xi32>, !tile, i32 + i32
  return
}
// proved
// refuted: store %x => store %i
// refuted: tensor<1x1xi32> => tensor<1x2xi32> | tensor<1xi32> ; return => return | tpk.buffer_store %x, %out[%base + %i] : memref<?xi32>, !tile return
// unknown: 0 : i32 => 4294967296 : i64 | 0 : i32 ; i32 + i32 => i64 + i32 | i32 + i32

// source ElementsStayInTheirThreads
!offsets = tensor<128xi32, #tpk.layout<lane(d0, 64), register(d0, 2)>>
!result = tensor<128xi32, #tpk.layout<register(d0, 2), lane(d0, 64)>>
func.func @k(%out: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : !offsets
  %j = tpk.range : !offsets
  %s = tpk.shared_buffer at 0 : memref<128xi32>
  tpk.shared_store %i, %s[%i] : memref<128xi32>, !offsets
  tpk.barrier
  %x = tpk.shared_load %s[%i] : memref<128xi32>, !result via !offsets
  tpk.buffer_store %j, %out[%c0 + %j] : memref<?xi32>, !offsets
  return
}
// proved
// refuted: store %j, => store %i, ; %i = tpk.range => %i = arith.constant dense<1>
// unknown: !result via !offsets => !offsets | !result via !offsets
// unknown: register(d0, 2), lane(d0, 64) => lane(d0, 2), register(d0, 2), lane(d0, 32)
// unknown: %j = tpk.range : !offsets => %j = tpk.range : !result ; <?xi32>, !offsets => <?xi32>, !result
// unknown: %j = tpk.range : !offsets => %j = tpk.range : tensor<128xi32> ; <?xi32>, !offsets => <?xi32>, tensor<128xi32>

// source AReductionKeepsItsLength
!all = tensor<4xi32>
func.func @k(%out: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<1xi32>
  %x = tpk.splat %n : !all
  %sum = tpk.reduce addi %x along 0 : !all to tensor<1xi32>
  tpk.buffer_store %sum, %out[%c0 + %i] : memref<?xi32>, tensor<1xi32>
  return
}
// proved
// refuted: tensor<4 => tensor<2
