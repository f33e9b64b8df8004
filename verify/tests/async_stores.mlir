// Hand-written kernels whose stores to shared memory land late. pairs_test.cc
// gives the format.

// source TwoCopiesInFlight
func.func @f(%a: memref<?x128xi32>, %b: memref<128xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.reduce { arith.addi } ins(%a : memref<?x128xi32>) outs(%b : memref<128xi32>) dimensions = [0]
    tp.commit {}
  }
  return
}
// proved
!in = tensor<128xi32, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!mask = tensor<128xi1, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 32), register(d0, 4)>>
func.func @k(%a: memref<?xi32>, %b: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 32, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c128 = arith.constant 128 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %zeros = tpk.splat %c0 : !in
  %slots = tpk.shared_buffer at 0 : memref<384xi32>
  %old = tpk.buffer_load %b[%c0 + %out] : memref<?xi32>, !out
  %has_first = arith.cmpi slt, %c0, %n : i32
  %mask_first = tpk.splat %has_first : !mask
  %first = tpk.buffer_load %a[%c0 + %in] mask %mask_first other %zeros : memref<?xi32>, !in
  tpk.shared_store async %first, %slots[%c0 + %in] : memref<384xi32>, !in
  %has_second = arith.cmpi slt, %c1, %n : i32
  %mask_second = tpk.splat %has_second : !mask
  %second = tpk.buffer_load %a[%c128 + %in] mask %mask_second other %zeros : memref<?xi32>, !in
  tpk.shared_store async %second, %slots[%c128 + %in] : memref<384xi32>, !in
  %all = scf.for %t = %c0 to %n step %c1 iter_args(%sum = %old) -> !out : i32 {
    tpk.barrier pending 1
    %ahead = arith.addi %t, %c2 : i32
    %start = arith.muli %ahead, %c128 : i32
    %free = arith.remui %ahead, %c3 : i32
    %to = arith.muli %free, %c128 : i32
    %has_later = arith.cmpi slt, %ahead, %n : i32
    %mask_later = tpk.splat %has_later : !mask
    %later = tpk.buffer_load %a[%start + %in] mask %mask_later other %zeros : memref<?xi32>, !in
    tpk.shared_store async %later, %slots[%to + %in] : memref<384xi32>, !in
    %full = arith.remui %t, %c3 : i32
    %from = arith.muli %full, %c128 : i32
    %x = tpk.shared_load %slots[%from + %out] : memref<384xi32>, !out
    %next = arith.addi %sum, %x : !out
    scf.yield %next : !out
  }
  tpk.buffer_store %all, %b[%c0 + %out] : memref<?xi32>, !out
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit, 128], type = "i32", written = false},
                 {kind = "memref", sizes = [128], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 1536,
        workgroup_counts = [1, 1, 1], workgroup_size = [32, 1, 1],
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "i32", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// refuted: tpk.barrier pending 1 => tpk.barrier pending 2
// refuted: tpk.barrier pending 1 => tpk.barrier
// refuted: async %second => %second
// refuted: async %later => %later
// refuted: %c3 = arith.constant 3 => %c3 = arith.constant 2
// refuted: async %second, %slots[%c128 => async %second, %slots[%c0

// A copy that is skipped does not count, so the last steps must wait for more.
// source CopiesUnderABranch
func.func @f(%a: memref<?x128xi32>, %b: memref<128xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.reduce { arith.addi } ins(%a : memref<?x128xi32>) outs(%b : memref<128xi32>) dimensions = [0]
    tp.commit {}
  }
  return
}
// proved
!in = tensor<128xi32, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!mask = tensor<128xi1, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 32), register(d0, 4)>>
func.func @k(%a: memref<?xi32>, %b: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 32, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c128 = arith.constant 128 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %zeros = tpk.splat %c0 : !in
  %slots = tpk.shared_buffer at 0 : memref<384xi32>
  %old = tpk.buffer_load %b[%c0 + %out] : memref<?xi32>, !out
  %has_first = arith.cmpi slt, %c0, %n : i32
  %mask_first = tpk.splat %has_first : !mask
  %first = tpk.buffer_load %a[%c0 + %in] mask %mask_first other %zeros : memref<?xi32>, !in
  tpk.shared_store async %first, %slots[%c0 + %in] : memref<384xi32>, !in
  %has_second = arith.cmpi slt, %c1, %n : i32
  %mask_second = tpk.splat %has_second : !mask
  %second = tpk.buffer_load %a[%c128 + %in] mask %mask_second other %zeros : memref<?xi32>, !in
  tpk.shared_store async %second, %slots[%c128 + %in] : memref<384xi32>, !in
  %all = scf.for %t = %c0 to %n step %c1 iter_args(%sum = %old) -> !out : i32 {
    %after = arith.addi %t, %c1 : i32
    %goes_on = arith.cmpi slt, %after, %n : i32
    scf.if %goes_on {
      tpk.barrier pending 1
    } else {
      tpk.barrier pending 0
    }
    %ahead = arith.addi %t, %c2 : i32
    %start = arith.muli %ahead, %c128 : i32
    %free = arith.remui %ahead, %c3 : i32
    %to = arith.muli %free, %c128 : i32
    %has_later = arith.cmpi slt, %ahead, %n : i32
    scf.if %has_later {
      %later = tpk.buffer_load %a[%start + %in] : memref<?xi32>, !in
      tpk.shared_store async %later, %slots[%to + %in] : memref<384xi32>, !in
    }
    %full = arith.remui %t, %c3 : i32
    %from = arith.muli %full, %c128 : i32
    %x = tpk.shared_load %slots[%from + %out] : memref<384xi32>, !out
    %next = arith.addi %sum, %x : !out
    scf.yield %next : !out
  }
  tpk.buffer_store %all, %b[%c0 + %out] : memref<?xi32>, !out
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit, 128], type = "i32", written = false},
                 {kind = "memref", sizes = [128], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 1536,
        workgroup_counts = [1, 1, 1], workgroup_size = [32, 1, 1],
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "i32", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// refuted: tpk.barrier pending 0 => tpk.barrier pending 1
// refuted: slt, %after, %n => sle, %after, %n

// Nothing reads the spare slot, but two copies to it must not overlap in time.
// source ACopyThatNoBarrierWaitsFor
func.func @f(%a: memref<?x128xi32>, %b: memref<128xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.reduce { arith.addi } ins(%a : memref<?x128xi32>) outs(%b : memref<128xi32>) dimensions = [0]
    tp.commit {}
  }
  return
}
// proved
!in = tensor<128xi32, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!mask = tensor<128xi1, #tpk.layout<register(d0, 4), lane(d0, 32)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 32), register(d0, 4)>>
func.func @k(%a: memref<?xi32>, %b: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 32, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c128 = arith.constant 128 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %zeros = tpk.splat %c0 : !in
  %slots = tpk.shared_buffer at 0 : memref<384xi32>
  %old = tpk.buffer_load %b[%c0 + %out] : memref<?xi32>, !out
  %all = scf.for %t = %c0 to %n step %c1 iter_args(%sum = %old) -> !out : i32 {
    %start = arith.muli %t, %c128 : i32
    %row = tpk.buffer_load %a[%start + %in] : memref<?xi32>, !in
    tpk.shared_store %row, %slots[%c0 + %in] : memref<384xi32>, !in
    %third = arith.remui %t, %c3 : i32
    %is_due = arith.cmpi eq, %third, %c0 : i32
    scf.if %is_due {
      tpk.shared_store async %zeros, %slots[%c128 + %in] : memref<384xi32>, !in
    }
    tpk.barrier pending 0
    %x = tpk.shared_load %slots[%c0 + %out] : memref<384xi32>, !out
    tpk.barrier
    %next = arith.addi %sum, %x : !out
    scf.yield %next : !out
  }
  tpk.buffer_store %all, %b[%c0 + %out] : memref<?xi32>, !out
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit, 128], type = "i32", written = false},
                 {kind = "memref", sizes = [128], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 1536,
        workgroup_counts = [1, 1, 1], workgroup_size = [32, 1, 1],
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "i32", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// refuted: tpk.barrier pending 0 => tpk.barrier pending 1
// refuted: tpk.barrier pending 0 => tpk.barrier
