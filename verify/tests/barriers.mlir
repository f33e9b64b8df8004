// Races around loops, in a kernel that otherwise does next to nothing.

// source ABarrierPartsAccessesOnEveryPath
func.func @f(%b: memref<1xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.add ins(%b, %b : memref<1xi32>, memref<1xi32>) outs(%b : memref<1xi32>)
    tp.commit {}
  }
  return
}
// proved
!in = tensor<128xi32, #tpk.layout<register(d0, 2), lane(d0, 64)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 64), register(d0, 2)>>
!one = tensor<1xi32, #tpk.layout<lane(copy, 64)>>
func.func private @k(%b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %s = tpk.shared_buffer at 0 : memref<128xi32>
  tpk.shared_store %in, %s[%in] : memref<128xi32>, !in
  scf.for %t = %c0 to %c4 step %c1 : i32 {
    tpk.barrier // In the loop.
  }
  %moved = tpk.shared_load %s[%out] : memref<128xi32>, !out
  tpk.barrier // After the load.
  tpk.shared_store %in, %s[%in] : memref<128xi32>, !in
  %i = tpk.range : !one
  %x = tpk.buffer_load %b[%c0 + %i] : memref<?xi32>, !one
  %y = arith.addi %x, %x : !one
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xi32>, !one
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [1], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 512, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]}]}]}}]}} {
  return
}
// refuted: tpk.barrier // In the loop. => // In the loop.
// refuted: to %c4 => to %c0
// refuted: // In the loop. => tpk.shared_store %in, %s[%in] : memref<128xi32>, !in
// refuted: tpk.barrier // After the load. => tpk.shared_store %in, %s[%in] : memref<128xi32>, !in tpk.barrier ; %moved = => tpk.barrier %moved =
// unknown: lane(copy, 64) => lane(d0, 64) ; %y = => %all = tpk.broadcast %x : !one to tensor<64xi32, #tpk.layout<lane(d0, 64)>> %y =

// source ALoadThatMayLandLateIsOfNoUpdatedElement
func.func @f(%b: memref<64xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.add ins(%b, %b : memref<64xi32>, memref<64xi32>) outs(%b : memref<64xi32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : !tile
  %s = tpk.shared_buffer at 0 : memref<64xi32>
  %x = tpk.buffer_load %b[%c0 + %i] : memref<?xi32>, !tile
  tpk.shared_store %x, %s[%i] : memref<64xi32>, !tile
  %y = arith.addi %x, %x : !tile
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 256, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]}]}]}}]}} {
  return
}
// unknown: shared_store => shared_store async
// refuted: store %y => store %x
