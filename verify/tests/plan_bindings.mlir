// What a plan's buffers, constants and kernel arguments stand for.

// source AConstantHasItsBytesAndItsShape
!t = tensor<2xi8>
func.func @f(%unused: tensor<2xf32>) -> !t {
  %other = tensor.empty() : tensor<i8>
  %size = tensor.rank %other : tensor<i8>
  %table = arith.constant dense<[1, 0]> : !t
  return %table : !t
}
// The data.
// proved
func.func @f() attributes {contents = ["\01\00"], tpk.plan = {
    name = "f", conditions = [], commands = [],
    arguments = [{kind = "tensor", sizes = [2], type = "f32", written = false}],
    allocations = [{type = "i8", sizes = [2], constant = true}],
    results = [{sizes = [2], buffer = 1, offset = 0, strides = [1]}]}} {
  return
}
// unknown: "tensor", sizes = [2] => "tensor", sizes = [3]
// unknown: tensor<2xf32> => tensor<2xf32, "encoded"> | tensor<2xf32>
// unknown: tensor<2xi8> => tensor<2xi8, "encoded"> | tensor<2xi8>
// refuted: [2], constant => [1], constant ; [2], buffer => [1], buffer
// refuted: [{type = "i8", sizes = [2], constant = true}] => [] ; buffer = 1 => buffer = 0
// unknown: dense<[1, 0]> => dense<1> | dense<[1, 0]> ; \01\00 => \01
// unknown: dense<[1, 0]> => sparse<[[0]], [1]> | dense<[1, 0]>
// proved: xi8 => xi1 | xi8 ; dense<[1, 0]> => dense<[true, false]> | dense<[1, 0]> ; "i8" => "i1"
// unknown: xi8 => xi1 | xi8 ; dense<[1, 0]> => dense<[false, true]> | dense<[1, 0]> ; "i8" => "i1"
// proved: dense<[1, 0]> => dense_resource<w> | dense<[1, 0]> ; // The data. => {-# dialect_resources: { builtin: { w: "0x010000000100" } } #-} | // The data.
// unknown: dense<[1, 0]> => dense_resource<w> | dense<[1, 0]> ; // The data. => {-# dialect_resources: { builtin: { w: "0x010000000101" } } #-} | // The data.
// unknown: dense<[1, 0]> => dense_resource<w> | dense<[1, 0]> ; "\01\00" => ""
// unknown: return %table : !t => "other.end"(%table) : (!t) -> () | return %table : !t
// refuted: return %table : !t => return %size : index | return %table : !t ; -> !t => -> index | -> !t
// unknown: conditions = [] => conditions = [{reason = "", test = ["<=", 0, ["*", ["*", ["address", 0], 4611686018427387904], 4]]}]
// unknown: strides = [1] => strides = [0]

// source ACopyIsOfTheSourcesBuffer
func.func @f(%a: memref<2xi8>, %b: memref<2xi8>, %c: memref<2xi8>) {
  memref.copy %a, %c : memref<2xi8> to memref<2xi8>
  return
}
// proved
func.func @f() attributes {tpk.plan = {
    name = "f", conditions = [], allocations = [], results = [],
    arguments = [{kind = "memref", sizes = [2], type = "i8", written = false},
                 {kind = "memref", sizes = [2], type = "i8", written = true},
                 {kind = "memref", sizes = [2], type = "i8", written = true}],
    commands = [{copy = {from = {buffer = 0, sizes = [2], strides = [1], offset = 0},
                         to = {buffer = 2, sizes = [2], strides = [1], offset = 0}}}]}} {
  return
}
// refuted: buffer = 0 => buffer = 1
// refuted: buffer = 2 => buffer = 1
// unknown: offset = 0}} => offset = 1}}

// source ALaunchFitsItsKernel
func.func @f(%a: tensor<2xf32>, %s: f16, %n: i32) -> tensor<2xf32> {
  %r = tp.dispatch shared_outs(%out = %a) -> (tensor<2xf32>) count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %wide = arith.extf %s : f16 to f32
    %real = arith.bitcast %n : i32 to f32
    %both = arith.addf %wide, %real : f32
    %all = tensor.splat %both : tensor<2xf32>
    tp.commit {
      tensor.parallel_insert_slice %all into %out[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return %r : tensor<2xf32>
}
// proved
!half = f16
func.func private @k(%r: memref<?xf32>, %s: i32, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %bits = arith.trunci %s : i32 to i16
  %half = arith.bitcast %bits : i16 to !half
  %wide = arith.extf %half : !half to f32
  %real = arith.bitcast %n : i32 to f32
  %both = arith.addf %wide, %real : f32
  %i = tpk.range : tensor<2xi32>
  %x = tpk.splat %both : tensor<2xf32>
  tpk.buffer_store %x, %r[%c0 + %i] : memref<?xf32>, tensor<2xf32>
  return
}
func.func private @declared(memref<?xf32>, i32, i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>}
func.func private @plain(%r: memref<?xf32>, %s: i32, %n: i32) {
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", conditions = [], allocations = [{sizes = [2], type = "f32"}],
    arguments = [{kind = "tensor", type = "f32", sizes = [2], written = false},
                 {kind = "scalar", type = "f16", sizes = [], written = false},
                 {kind = "scalar", type = "i32", sizes = [], written = false}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 3]},
                     {kind = "i32", value = ["scalar", 1]},
                     {kind = "i32", value = ["scalar", 2]}]}]}}],
    results = [{sizes = [2], buffer = 3, offset = 0, strides = [1]}]}} {
  return
}
// refuted: !half = f16 => !half = bf16
// refuted: bitcast %bits => sitofp %bits
// refuted: tpk.splat %both : => arith.bitcast %i : tensor<2xi32> to
// unknown: @k(%r: memref<?xf32>, %s: i32 => @k(%r: memref<?xf32>, %s: i32 {tpk.multiple_of = 4}
// unknown: symbol = @k => symbol = @declared
// refuted: symbol = @k => symbol = @plain
// unknown: bytes = 0 => bytes = 2000000
// refuted: {sizes = [2] => {sizes = [1] ; tensor<2x => tensor<1x
// unknown: ["address", 3] => ["-", ["address", 3], 2147483648] ; constant 0 => constant 536870912

// source AStrideIsOneOnlyWhereTheConditionsSaySo
func.func @f(%a: memref<?xi32, strided<[?]>>, %n: i32) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.fill ins(%n : i32) outs(%a : memref<?xi32, strided<[?]>>)
    tp.commit {}
  }
  return
}
// proved
func.func private @k(%a: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %id = tpk.workgroup_id 0
  %i = tpk.range : tensor<1xi32>
  %x = tpk.splat %n : tensor<1xi32>
  %step = arith.constant 1000 : i32
  %later = arith.addi %id, %step : i32
  %grows = arith.cmpi sgt, %later, %id : i32
  scf.if %grows {
    tpk.buffer_store %x, %a[%id + %i] : memref<?xi32>, tensor<1xi32>
  }
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit], offset = 0, strides = [unit], type = "i32", written = true},
                 {kind = "scalar", sizes = [], type = "i32", written = false}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0,
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]},
                      {reason = "dense", test = ["||", ["==", ["stride", 0, 0], 1], ["<=", ["size", 0, 0], 1]]}],
        workgroup_counts = [["size", 0, 0], 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "i32", value = ["scalar", 1]}]}]}}]}} {
  return
}
// unknown: ["size", 0, 0], 1]]} => ["size", 0, 0], 2]]}
// refuted: constant 1000 => constant 2147483647

// source TheSignOfANanOutlivesADispatch
func.func @f(%a: memref<1xf32>, %b: memref<1xf32>) {
  %c1 = arith.constant 1 : index
  tp.dispatch count { tp.counts %c1, %c1, %c1 } body(%x, %y, %z, %nx, %ny, %nz) {
    %nan = arith.constant 0x7FC00000 : f32
    linalg.fill ins(%nan : f32) outs(%a : memref<1xf32>)
    tp.commit {}
  }
  tp.dispatch count { tp.counts %c1, %c1, %c1 } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.map { math.copysign } ins(%b, %a : memref<1xf32>, memref<1xf32>) outs(%b : memref<1xf32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<1xf32>
func.func private @fill(%a: memref<?xf32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<1xi32>
  %nan = arith.constant dense<0x7FC00000> : !tile
  tpk.buffer_store %nan, %a[%c0 + %i] : memref<?xf32>, !tile
  return
}
func.func private @sign(%a: memref<?xf32>, %b: memref<?xf32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : tensor<1xi32>
  %x = tpk.buffer_load %a[%c0 + %i] : memref<?xf32>, !tile
  %y = tpk.buffer_load %b[%c0 + %i] : memref<?xf32>, !tile
  %r = math.copysign %y, %x : !tile
  tpk.buffer_store %r, %b[%c0 + %i] : memref<?xf32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [1], type = "f32", written = true},
                 {kind = "memref", sizes = [1], type = "f32", written = true}],
    commands = [
        {dispatch = {name = "fill", variants = [{
            symbol = @fill, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
            workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
            arguments = [{kind = "pointer", value = ["address", 0]}]}]}},
        {dispatch = {name = "sign", variants = [{
            symbol = @sign, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
            workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
            arguments = [{kind = "pointer", value = ["address", 0]},
                         {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// unknown: 0x7FC00000 => 0xFFC00000
// proved: 0x7FC00000 => 0xFFC00000 ; math.copysign => arith.maxnumf | arith.maxnumf
// refuted: constant 0 : => constant 1 :

// source TheSignOfANanOutlivesAnIteration
func.func @f(%a: memref<4xf32>, %b: memref<1xf32>) {
  %c1 = arith.constant 1 : index
  tp.dispatch count { tp.counts %c1, %c1, %c1 } body(%x, %y, %z, %nx, %ny, %nz) {
    %nan = arith.constant 0x7FC00000 : f32
    %last = affine.for %t = 0 to 4 iter_args(%sign = %nan) -> f32 {
      %size = affine.load %a[%t] : memref<4xf32>
      %next = math.copysign %size, %sign : f32
      affine.yield %next : f32
    }
    affine.store %last, %b[0] : memref<1xf32>
    tp.commit {}
  }
  return
}
// unknown
!tile = tensor<1xf32>
func.func private @k(%a: memref<?xf32>, %b: memref<?xf32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %i = tpk.range : tensor<1xi32>
  %nan = arith.constant dense<0xFFC00000> : !tile
  %last = scf.for %t = %c0 to %c4 step %c1 iter_args(%sign = %nan) -> !tile : i32 {
    %size = tpk.buffer_load %a[%t + %i] : memref<?xf32>, !tile
    %next = math.copysign %size, %sign : !tile
    scf.yield %next : !tile
  }
  tpk.buffer_store %last, %b[%c0 + %i] : memref<?xf32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [4], type = "f32", written = false},
                 {kind = "memref", sizes = [1], type = "f32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
