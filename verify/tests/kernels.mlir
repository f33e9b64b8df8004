// Hand-written kernels with their plans, in forms that the compiler does not
// emit. pairs_test.cc gives the format.

// source ThreeSlotPipelineWithPeeledEpilogue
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
!in = tensor<128xi32, #tpk.layout<register(d0, 2), lane(d0, 64)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 64), register(d0, 2)>>
func.func @k(%a: memref<?xi32>, %b: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c128 = arith.constant 128 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %slots = tpk.shared_buffer at 0 : memref<384xi32>
  %has_one = arith.cmpi sgt, %n, %c0 : i32
  %has_two = arith.cmpi sgt, %n, %c1 : i32
  scf.if %has_one {
    %row = tpk.buffer_load %a[%c0 + %in] : memref<?xi32>, !in
    tpk.shared_store %row, %slots[%c0 + %in] : memref<384xi32>, !in
  }
  scf.if %has_two {
    %row = tpk.buffer_load %a[%c128 + %in] : memref<?xi32>, !in
    tpk.shared_store %row, %slots[%c128 + %in] : memref<384xi32>, !in
  }
  %old = tpk.buffer_load %b[%c0 + %out] : memref<?xi32>, !out
  %last = arith.subi %n, %c1 : i32
  %steps = arith.subi %n, %c2 : i32
  %most = scf.for %t = %c0 to %steps step %c1 iter_args(%sum = %old) -> !out : i32 {
    tpk.barrier // Each step.
    %ahead = arith.addi %t, %c2 : i32
    %start = arith.muli %ahead, %c128 : i32
    %row = tpk.buffer_load %a[%start + %in] : memref<?xi32>, !in
    %free = arith.remui %ahead, %c3 : i32
    %to = arith.muli %free, %c128 : i32
    tpk.shared_store %row, %slots[%to + %in] : memref<384xi32>, !in
    %full = arith.remui %t, %c3 : i32
    %from = arith.muli %full, %c128 : i32
    %x = tpk.shared_load %slots[%from + %out] : memref<384xi32>, !out
    %next = arith.addi %sum, %x : !out
    scf.yield %next : !out
  }
  tpk.barrier // The epilogue.
  %more = scf.if %has_two -> !out {
    %full = arith.remui %steps, %c3 : i32
    %from = arith.muli %full, %c128 : i32
    %x = tpk.shared_load %slots[%from + %out] : memref<384xi32>, !out
    %next = arith.addi %most, %x : !out
    scf.yield %next : !out
  } else {
    scf.yield %most : !out
  }
  %all = scf.if %has_one -> !out {
    %full = arith.remui %last, %c3 : i32
    %from = arith.muli %full, %c128 : i32
    %x = tpk.shared_load %slots[%from + %out] : memref<384xi32>, !out
    %next = arith.addi %more, %x : !out
    scf.yield %next : !out
  } else {
    scf.yield %more : !out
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
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "i32", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// refuted: tpk.barrier // Each step. => // Each step.
// refuted: tpk.barrier // The epilogue. => // The epilogue.
// refuted: %c3 = arith.constant 3 => %c3 = arith.constant 2
// refuted: arith.remui %last, %c3 => arith.remui %n, %c3
// refuted: %a[%c128 + %in] => %a[%c0 + %in]
// refuted: sgt, %n, %c1 => sgt, %n, %c0
// refuted: sgt, %n, %c1 => sgt, %n, %c2
// refuted: to %steps => to %last
// refuted: bytes = 1536 => bytes = 1024
// unknown: bytes = 1536 => bytes = 2000000000

// source SharedMemoryUnderBranches
func.func @f(%a: memref<?x128xi32>, %b: memref<?x128xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.copy ins(%a : memref<?x128xi32>) outs(%b : memref<?x128xi32>)
    tp.commit {}
  }
  return
}
// proved
!in = tensor<128xi32, #tpk.layout<register(d0, 2), lane(d0, 64)>>
!out = tensor<128xi32, #tpk.layout<lane(d0, 64), register(d0, 2)>>
func.func @k(%a: memref<?xi32>, %b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c2 = arith.constant 2 : i32
  %c128 = arith.constant 128 : i32
  %in = tpk.range : !in
  %out = tpk.range : !out
  %low = tpk.shared_buffer at 0 : memref<128xi32>
  %high = tpk.shared_buffer at 512 : memref<128xi32>
  %id = tpk.workgroup_id 0
  %start = arith.muli %id, %c128 : i32
  %row = tpk.buffer_load %a[%start + %in] : memref<?xi32>, !in
  %is_early = arith.cmpi slt, %id, %c2 : i32
  scf.if %is_early {
    tpk.shared_store %row, %low[%in] : memref<128xi32>, !in
    tpk.barrier // Early.
  } else {
    tpk.shared_store %row, %high[%in] : memref<128xi32>, !in
  }
  %is_late = arith.cmpi sge, %id, %c2 : i32
  %moved = scf.if %is_late -> !out {
    tpk.barrier // Late.
    %x = tpk.shared_load %high[%out] : memref<128xi32>, !out
    scf.yield %x : !out
  } else {
    %x = tpk.shared_load %low[%out] : memref<128xi32>, !out
    scf.yield %x : !out
  }
  tpk.buffer_store %moved, %b[%start + %out] : memref<?xi32>, !out
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], results = [],
    conditions = [{reason = "copy", test = ["==", ["size", 1, 0], ["size", 0, 0]]}],
    arguments = [{kind = "memref", sizes = [unit, 128], type = "i32", written = false},
                 {kind = "memref", sizes = [unit, 128], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 1024,
        workgroup_counts = [["size", 0, 0], 1, 1], workgroup_size = [64, 1, 1],
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// refuted: tpk.barrier // Early. => // Early.
// refuted: tpk.barrier // Late. => // Late.
// refuted: sge, %id => sgt, %id
// refuted: slt, %id => sle, %id
// refuted: shared_load %high => shared_load %low

// source KernelsMeanWhatTheyAreLoweredTo
func.func @f(%b: memref<64xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %ones = arith.constant -1 : i32
    linalg.fill ins(%ones : i32) outs(%b : memref<64xi32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %range = tpk.range : !tile
  %zeros = arith.constant dense<0> : !tile
  %ones = arith.constant dense<-1> : !tile
  %x = tpk.buffer_load %b[%c0 + %range] : memref<?xi32>, !tile
  %y = arith.ori %x, %ones : !tile
  tpk.buffer_store %y, %b[%c0 + %range] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = "k", code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]}]}]}}]}} {
  return
}
// refuted: arith.ori %x, %ones => arith.divui %x, %zeros
// unknown: arith.ori %x, %ones => arith.shrsi %ones, %ones
// refuted: load %b[%c0 + %range] => load %b[%c0 + %range] {facts = #tpk.facts<contiguity = [1], divisibility = [1], constancy = [64], mask_constancy = [1]>}

// source ElementwiseOperandsShareALayout
func.func @f(%n: memref<128xi32>, %b: memref<128xf32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.map { math.fpowi } ins(%b, %n : memref<128xf32>, memref<128xi32>) outs(%b : memref<128xf32>)
    tp.commit {}
  }
  return
}
// proved
#base = #tpk.layout<lane(d0, 64), register(d0, 2)>
#power = #base
func.func @k(%n: memref<?xi32>, %b: memref<?xf32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<128xi32, #base>
  %j = tpk.range : tensor<128xi32, #power>
  %x = tpk.buffer_load %b[%c0 + %i] : memref<?xf32>, tensor<128xf32, #base>
  %p = tpk.buffer_load %n[%c0 + %j] : memref<?xi32>, tensor<128xi32, #power>
  %y = math.fpowi %x, %p : tensor<128xf32, #base>, tensor<128xi32, #power>
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xf32>, tensor<128xf32, #base>
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [128], type = "i32", written = false},
                 {kind = "memref", sizes = [128], type = "f32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// unknown: #power = #base => #power = #tpk.layout<register(d0, 2), lane(d0, 64)>
// refuted: store %y => store %x

// source OffsetsStopShortOfTwoGiB
func.func @f(%a: memref<2147483648xi8>, %b: memref<1xi8>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %last = memref.subview %a[2147483647] [1] [1] : memref<2147483648xi8> to memref<1xi8, strided<[1], offset: 2147483647>>
    linalg.copy ins(%last : memref<1xi8, strided<[1], offset: 2147483647>>) outs(%b : memref<1xi8>)
    tp.commit {}
  }
  return
}
// proved
#copies = #tpk.layout<lane(copy, 64)>
!base = i64
func.func @k(%a: memref<?xi8>, %b: memref<?xi8>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %last = arith.constant 2147483647 : !base
  %zero = tpk.range : tensor<1xi32, #copies>
  %x = tpk.buffer_load %a[%last + %zero] : memref<?xi8>, tensor<1xi8, #copies>, !base + i32
  tpk.buffer_store %x, %b[%c0 + %zero] : memref<?xi8>, tensor<1xi8, #copies>
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [2147483648], type = "i8", written = false},
                 {kind = "memref", sizes = [1], type = "i8", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// refuted: !base = i64 => !base = i32
// refuted: constant 2147483647 => constant 2147483648
