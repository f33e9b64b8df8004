// Launch plans, and what the launcher does around its kernels.

// source APlanOfCopiesAndConstants
func.func @f(%a: tensor<2xi32>, %m: memref<2xi32>, %s: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  return %a, %table : tensor<2xi32>, tensor<2xi32>
}
// proved
func.func @f() attributes {contents = ["\01\00\00\00\02\00\00\00", ""], tpk.plan = {
    name = "f", conditions = [],
    arguments = [{kind = "tensor", sizes = [2], type = "i32", written = false},
                 {kind = "memref", sizes = [2], type = "i32", written = true},
                 {kind = "scalar", sizes = [], type = "i32", written = false}],
    allocations = [{type = "i32", sizes = [2], constant = true}, {sizes = [2], type = "i32"}],
    commands = [{copy = {from = {buffer = 0, sizes = [2], strides = [1], offset = 0},
                         to = {buffer = 4, sizes = [2], strides = [1], offset = 0}}}],
    results = [{sizes = [2], buffer = 4, offset = 0, strides = [1]},
               {sizes = [2], buffer = 3, offset = 0, strides = [1]}]}} {
  return
}
// unknown: \02\00 => \03\00
// unknown: {type = "i32", sizes = [2], => {type = "f32", sizes = [2],
// unknown: {type = "i32", sizes = [2], => {type = "i32", sizes = [1, 2],
// unknown: "tensor", sizes = [2] => "tensor", sizes = [3]
// unknown: "tensor", sizes => "memref", sizes
// unknown: sizes = [], type = "i32" => sizes = [], type = "f32"
// unknown: "scalar", sizes => "tensor", sizes
// unknown: written = false}], => written = false}, {kind = "scalar", sizes = [], type = "i32", written = false}],
// unknown: results = [ => results = [{sizes = [2], buffer = 0, offset = 0, strides = [1]}, 
// unknown: strides = [1]}]}} => strides = [1]}, {sizes = [2], buffer = 0, offset = 0, strides = [1]}]}}
// refuted: {sizes = [2], buffer = 4 => {sizes = [1], buffer = 4
// unknown: buffer = 4, offset = 0, strides = [1] => buffer = 4, offset = 1, strides = [1]
// refuted: {sizes = [2], buffer = 4, offset = 0, strides = [1]} => {sizes = [2, 1], buffer = 4, offset = 0, strides = [1, 1]}
// unknown: to = {buffer = 4, sizes = [2], strides = [1] => to = {buffer = 4, sizes = [2], strides = [0]
// refuted: to = {buffer = 4 => to = {buffer = 1 ; buffer = 4, offset => buffer = 1, offset
// unknown: to = {buffer = 4 => to = {buffer = 0 ; buffer = 4, offset => buffer = 0, offset
// unknown: {sizes = [2], type = "i32"}] => {sizes = [2], type = "f32"}] ; buffer = 4, offset => buffer = 0, offset
// unknown: to = {buffer = 4 => to = {buffer = 5
// unknown: to = {buffer = 4 => to = {buffer = -1
// unknown: conditions = [] => conditions = [{reason = "", test = ["<", 1, 0]}]
// unknown: conditions = [] => conditions = [{reason = "", test = ["<=", 0, ["size", 0, 1]]}]
// unknown: conditions = [] => conditions = [{reason = "", test = ["<=", 0, ["scalar", 3]]}]
// unknown: return %a, => %x = shape.const_size 1 return %a, | return %a,

// source AConstantIsNeverWritten
func.func @f(%a: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r = tp.dispatch shared_outs(%out = %a) -> (tensor<2xi32>) count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %twice = arith.addi %a, %a : tensor<2xi32>
    tp.commit {
      tensor.parallel_insert_slice %twice into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  return %table, %a : tensor<2xi32>, tensor<2xi32>
}
// proved
!tile = tensor<2xi32, #tpk.layout<lane(d0, 2), lane(copy, 32)>>
func.func @k(%a: memref<?xi32>, %r: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : !tile
  %x = tpk.buffer_load %a[%c0 + %i] : memref<?xi32>, !tile
  %twice = arith.addi %x, %x : !tile
  tpk.buffer_store %twice, %r[%c0 + %i] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {contents = ["\01\00\00\00\02\00\00\00", ""], tpk.plan = {
    name = "f", conditions = [],
    arguments = [{kind = "tensor", sizes = [2], type = "i32", written = false}],
    allocations = [{type = "i32", sizes = [2], constant = true}, {sizes = [2], type = "i32"}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 2]}]}]}}],
    results = [{sizes = [2], buffer = 1, offset = 0, strides = [1]},
               {sizes = [2], buffer = 0, offset = 0, strides = [1]}]}} {
  return
}
// refuted: ["address", 2] => ["address", 1]
// refuted: ["address", 2] => ["address", 0]
// refuted: commands = [ => commands = [{copy = {from = {buffer = 0, sizes = [2], strides = [1], offset = 0}, to = {buffer = 1, sizes = [2], strides = [1], offset = 0}}}, 
// unknown: }]}}], => }]}}, {dispatch = {name = "e", variants = []}}],
// unknown: {sizes = [2], type = "i32"}] => {sizes = [3], type = "i32"}]
// refuted: buffer = 0, offset => buffer = 2, offset

// source AKernelGetsWhatItTakes
func.func @f(%a: memref<64xi32>, %b: memref<64xi32>, %s: i32) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.copy ins(%a : memref<64xi32>) outs(%b : memref<64xi32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%a: memref<?xi32>, %b: memref<?xi32>, %spare: memref<?xi32>, %s: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %far = arith.constant 1073741824 : i32
  %m1 = arith.constant -1 : i32
  %top = arith.constant 2147483647 : i32
  %i = tpk.range : !tile
  %ones = arith.constant dense<1> : !tile
  %below = arith.subi %i, %ones : !tile
  %above = arith.addi %i, %ones : !tile
  %x = tpk.buffer_load %a[%c0 + %i] : memref<?xi32>, !tile
  %unused = tpk.buffer_load %spare[%c0 + %i] : memref<?xi32>, !tile
  scf.for %t = %c0 to %c1 step %c1 : i32 {
  }
  tpk.buffer_store %x, %b[%c0 + %i] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = false},
                 {kind = "memref", sizes = [64], type = "i32", written = true},
                 {kind = "scalar", sizes = [], type = "i32", written = false}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {value = ["address", 0], kind = "pointer"},
                     {kind = "i32", value = ["scalar", 2]}]}]}}]}} {
  return
}
// unknown: workgroup_size = [64, 1, 1] => workgroup_size = [128, 1, 1]
// unknown: ["scalar", 2]} => ["scalar", 2]}, {kind = "i32", value = 0}
// unknown: kind = "i32" => kind = "i64"
// unknown: {kind = "i32", value = ["scalar", 2]} => {kind = "pointer", value = ["address", 0]}
// unknown: {value = ["address", 0] => {value = ["+", ["address", 0], 1]
// unknown: {value = ["address", 0] => {value = 0
// unknown: %spare: memref<?xi32> => %spare: memref<?xi64> ; %spare[%c0 + %i] : memref<?xi32>, !tile => %spare[%c0 + %i] : memref<?xi64>, tensor<64xi64, #tpk.layout<lane(d0, 64)>>
// refuted: %spare[%c0 + %i] => %spare[%c1 + %i]
// refuted: %spare[%c0 + %i] => %spare[%c1 + %below]
// refuted: %spare[%c0 + %i] => %spare[%m1 + %above]
// refuted: step %c1 => step %c0
// unknown: %c0 to %c1 step %c1 => %c1 to %top step %far
// unknown: %unused = tpk.buffer_load %spare[ => tpk.buffer_store %x, %b[
// unknown: %unused = tpk.buffer_load %spare[ => tpk.buffer_store %x, %spare[
// unknown: written = true => written = false
// refuted: commands = [{dispatch = {name = "d", variants => commands = [], unused = [{dispatch = {name = "d", variants
// refuted: workgroup_counts = [1, => workgroup_counts = [2,

// source AKernelUpdatesInPlace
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
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64), subgroup(copy, 2)>>
!other = tensor<64xi32, #tpk.layout<lane(d0, 32), lane(copy, 2), subgroup(d0, 2)>>
func.func private @k(%b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 128, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %i = tpk.range : !tile
  %j = tpk.range : !other
  %x = tpk.buffer_load %b[%c0 + %i] : memref<?xi32>, !tile
  %y = arith.addi %x, %x : !tile
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [128, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]}]}]}}]}} {
  return
}
// refuted: addi %x, %x => muli %x, %x
// refuted: %y = => %late = tpk.buffer_load %b[%c0 + %j] : memref<?xi32>, !other %y =
// refuted: %y, %b[%c0 + %i] : memref<?xi32>, !tile => %y, %b[%c0 + %i] : memref<?xi32>, !tile %late = tpk.buffer_load %b[%c0 + %i] : memref<?xi32>, !tile
// unknown: %y = => %s = tpk.shared_buffer at 0 : memref<64xi32> tpk.shared_store %x, %s[%i] : memref<64xi32>, !tile %y = ; bytes = 0 => bytes = 256

// source SharedOffsetsStayInTheirBuffer
func.func @f(%a: memref<64xi32>, %b: memref<64xi32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.copy ins(%a : memref<64xi32>) outs(%b : memref<64xi32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%a: memref<?xi32>, %b: memref<?xi32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c32 = arith.constant 32 : i32
  %c64 = arith.constant 64 : i32
  %m1 = arith.constant -1 : i32
  %i = tpk.range : !tile
  %zeros = arith.constant dense<0> : !tile
  %ones = arith.constant dense<1> : !tile
  %far = arith.constant dense<32> : !tile
  %swapped = arith.xori %i, %ones : !tile
  %spread = arith.addi %i, %i : !tile
  %spare = arith.addi %i, %zeros : !tile
  %s = tpk.shared_buffer at 0 : memref<128xi32>
  %t = tpk.shared_buffer at 512 : memref<64xi32>
  %x = tpk.buffer_load %a[%c0 + %i] : memref<?xi32>, !tile
  tpk.shared_store %x, %s[%c0 + %i] : memref<128xi32>, !tile
  tpk.shared_store %ones, %s[%c64 + %i] : memref<128xi32>, !tile
  tpk.shared_store %x, %t[%c0 + %spare] : memref<64xi32>, !tile
  tpk.barrier
  %y = tpk.shared_load %s[%c0 + %i] : memref<128xi32>, !tile
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xi32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = false},
                 {kind = "memref", sizes = [64], type = "i32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 768, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// refuted: %t[%c0 + => %t[%c1 +
// refuted: %t[%c0 + => %t[%m1 +
// refuted: %t[%c0 + %spare] => %t[%c0 + %spread]
// refuted: %t[%c0 + %spare] => %t[%c0 + %zeros]
// refuted: %t[%c0 + %spare] => %t[%c0 + %x]
// refuted: addi %i, %zeros => divui %i, %zeros
// unknown: addi %i, %zeros => shli %i, %far
// unknown: addi %i, %zeros : !tile => subi %zeros, %i overflow<nuw> : !tile ; %t[%c0 + => %t[%c64 + ; at 512 : memref<64xi32> => at 512 : memref<65xi32> ; ] : memref<64xi32> => ] : memref<65xi32> ; 768 => 772
// refuted: %s[%c64 + => %s[%c32 +
// refuted: at 512 => at 128
// refuted: load %s[%c0 + %i] => load %s[%c0 + %swapped]
// refuted: load %s[%c0 + %i] => load %s[%c1 + %i]
// refuted: load %s[%c0 + %i] => load %s[%c0 + %spread]

// source AKernelSumsEachOperandOnce
func.func @f(%a: memref<4x64xf32>, %b: memref<64xf32>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.reduce { arith.addf } ins(%a : memref<4x64xf32>) outs(%b : memref<64xf32>) dimensions = [0]
    linalg.map { math.exp } ins(%b : memref<64xf32>) outs(%b : memref<64xf32>)
    tp.commit {}
  }
  return
}
// proved
!index = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
!tile = tensor<64xf32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%a: memref<?xf32>, %b: memref<?xf32>) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c8 = arith.constant 8 : i32
  %c64 = arith.constant 64 : i32
  %zeros = arith.constant dense<0.0> : !tile
  %i = tpk.range : !index
  %old = tpk.buffer_load %b[%c0 + %i] : memref<?xf32>, !tile
  %first = tpk.buffer_load %a[%c0 + %i] : memref<?xf32>, !tile
  %all = scf.for %t = %c0 to %c4 step %c1 iter_args(%sum = %old) -> !tile : i32 {
    %row = arith.addi %t, %c0 : i32
    %start = arith.muli %row, %c64 : i32
    %x = tpk.buffer_load %a[%start + %i] : memref<?xf32>, !tile
    %next = arith.addf %sum, %x : !tile
    scf.yield %next : !tile
  }
  %y = math.exp %all : !tile
  tpk.buffer_store %y, %b[%c0 + %i] : memref<?xf32>, !tile
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [4, 64], type = "f32", written = false},
                 {kind = "memref", sizes = [64], type = "f32", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]}]}]}}]}} {
  return
}
// unknown: addi %t, %c0 => subi %c3, %t
// refuted reassoc: to %c4 => to %c3
// refuted reassoc: to %c4 => to %c8 ; addi %t, %c0 => divui %t, %c2
// refuted reassoc: to %c4 => to %c8 ; addi %t, %c0 => remui %t, %c4
// refuted reassoc: %y = math.exp %all => %more = arith.addf %all, %first : !tile %y = math.exp %more
// unknown reassoc: %y = math.exp %all => %more = arith.addf %all, %zeros : !tile %y = math.exp %more
// refuted reassoc: %next = arith.addf %sum, %x => %twice = arith.addf %sum, %sum : !tile %next = arith.addf %twice, %x
// refuted reassoc: %next = arith.addf %sum, %x => %minus = arith.negf %sum : !tile %next = arith.addf %minus, %x
// unknown reassoc: addf %sum, %x => addf %sum, %x fastmath<nnan>
// refuted reassoc: addf %sum, %x => subf %sum, %x
// refuted reassoc: math.exp %all => math.exp2 %all
// refuted reassoc: math.exp %all => arith.negf %all
// unknown reassoc: math.exp %all => math.exp %all fastmath<ninf>

// source AKernelsIntegersWrap
func.func @f(%b: memref<64xi32>, %n: i32) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.fill ins(%n : i32) outs(%b : memref<64xi32>)
    tp.commit {}
  }
  return
}
// proved
!tile = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
func.func private @k(%b: memref<?xi32>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %m1 = arith.constant -1 : i32
  %i = tpk.range : !tile
  %ones = arith.constant dense<1> : !tile
  %above = arith.addi %i, %ones : !tile
  %id = tpk.workgroup_id 0
  %near = arith.addi %id, %c1 : i32
  %next = arith.addi %near, %near : i32
  %grows = arith.cmpi sgt, %next, %id : i32
  %x = tpk.splat %n : !tile
  scf.if %grows {
    tpk.buffer_store %x, %b[%c0 + %i] : memref<?xi32>, !tile
  }
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [64], type = "i32", written = true},
                 {kind = "scalar", sizes = [], type = "i32", written = false}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "i32", value = ["scalar", 1]}]}]}}]}} {
  return
}
// refuted: %c1 = arith.constant 1 => %c1 = arith.constant 1073741824
// refuted: %b[%c0 + %i] => %b[%m1 + %above]
// unknown: %x = => %odd = arith.constant 1 : i48 %x =
// unknown: %x = => %odd = arith.constant 1 : i128 %x =
// unknown: %x = => %odd = arith.constant dense<[1, 2]> : tensor<2xi32> %x =
// unknown: linalg.fill => %odd = ub.poison : memref<f32> linalg.fill | linalg.fill
// unknown: ["scalar", 1] => ["+", ["scalar", 1], ["size", 0, 5]]

// source AKernelSumsInAWiderType
func.func @f(%a: memref<?x64xf16>, %b: memref<64xf16>) {
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.reduce { arith.addf } ins(%a : memref<?x64xf16>) outs(%b : memref<64xf16>) dimensions = [0]
    tp.commit {}
  }
  return
}
// proved
!index = tensor<64xi32, #tpk.layout<lane(d0, 64)>>
!half = tensor<64xf16, #tpk.layout<lane(d0, 64)>>
!sum = tensor<64xf16, #tpk.layout<lane(d0, 64)>>
func.func private @k(%a: memref<?xf16>, %b: memref<?xf16>, %n: i32) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  %last = arith.subi %n, %c1 : i32
  %i = tpk.range : !index
  %old = tpk.buffer_load %b[%c0 + %i] : memref<?xf16>, !half
  %all = scf.for %t = %c0 to %n step %c1 iter_args(%sum = %old) -> !sum : i32 {
    %start = arith.muli %t, %c64 : i32
    %x = tpk.buffer_load %a[%start + %i] : memref<?xf16>, !half
    %next = arith.addf %sum, %x : !sum
    scf.yield %next : !sum
  }
  tpk.buffer_store %all, %b[%c0 + %i] : memref<?xf16>, !half
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit, 64], type = "f16", written = false},
                 {kind = "memref", sizes = [64], type = "f16", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0,
        conditions = [{reason = "reach", test = ["<=", ["size", 0, 0], 1000000]}],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 0]},
                     {kind = "pointer", value = ["address", 1]},
                     {kind = "i32", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// unknown: !sum = tensor<64xf16 => !sum = tensor<64xf32 ; %all = scf.for => %first = arith.extf %old : !half to !sum %wide = scf.for ; %sum = %old => %sum = %first ; %next = arith.addf %sum, %x => %w = arith.extf %x : !half to !sum %next = arith.addf %sum, %w ; tpk.buffer_store => %all = arith.truncf %wide : !sum to !half tpk.buffer_store
// refuted reassoc,nsz,contract,widen: !sum = tensor<64xf16 => !sum = tensor<64xf32 ; %all = scf.for => %first = arith.extf %old : !half to !sum %wide = scf.for ; %sum = %old => %sum = %first ; %next = arith.addf %sum, %x => %w = arith.extf %x : !half to !sum %next = arith.addf %sum, %w ; tpk.buffer_store => %all = arith.truncf %wide : !sum to !half tpk.buffer_store ; to %n => to %last
// refuted reassoc,nsz,contract,widen: !sum = tensor<64xf16 => !sum = tensor<64xf32 ; %all = scf.for => %first = arith.extf %old : !half to !sum %wide = scf.for ; %sum = %old => %sum = %first ; %next = arith.addf %sum, %x => %w = arith.extf %x : !half to !sum %next = arith.addf %sum, %w ; tpk.buffer_store => %all = arith.truncf %wide : !sum to !half tpk.buffer_store ; extf %x => extf %old

// At three elements the square is negative.
// source AnI64ThatIsNoIndexWraps
func.func @f(%a: memref<?xi8>, %b: memref<1xi64>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %large = arith.constant 1073741824 : i64
  %size = memref.dim %a, %c0 : memref<?xi8>
  %n = arith.index_cast %size : index to i64
  %root = arith.muli %n, %large : i64
  %square = arith.muli %root, %root : i64
  %most = arith.maxsi %square, %zero : i64
  tp.dispatch count {
    %c1 = arith.constant 1 : index
    tp.counts %c1, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    linalg.fill ins(%most : i64) outs(%b : memref<1xi64>)
    tp.commit {}
  }
  return
}
// proved
#copies = #tpk.layout<lane(copy, 64)>
func.func private @k(%b: memref<?xi64>, %n: i64) attributes {tpk.workgroup_size = array<i64: 64, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %zero = arith.constant 0 : i64
  %large = arith.constant 1073741824 : i64
  %root = arith.muli %n, %large {stands_for = i64} : i64
  %square = arith.muli %root, %root {stands_for = i64} : i64
  %most = arith.maxsi %square, %zero {stands_for = i64} : i64
  %i = tpk.range : tensor<1xi32, #copies>
  %x = tpk.splat %most : tensor<1xi64, #copies>
  tpk.buffer_store %x, %b[%c0 + %i] : memref<?xi64>, tensor<1xi64, #copies>
  return
}
func.func @f() attributes {tpk.plan = {
    name = "f", allocations = [], conditions = [], results = [],
    arguments = [{kind = "memref", sizes = [unit], type = "i8", written = false},
                 {kind = "memref", sizes = [1], type = "i64", written = true}],
    commands = [{dispatch = {name = "d", variants = [{
        symbol = @k, code_object = 0, dynamic_shared_bytes = 0, conditions = [],
        workgroup_counts = [1, 1, 1], workgroup_size = [64, 1, 1],
        arguments = [{kind = "pointer", value = ["address", 1]},
                     {kind = "i64", value = ["size", 0, 0]}]}]}}]}} {
  return
}
// refuted: splat %most => splat %root
// unknown: %large {stands_for = i64} => %large ; %root {stands_for = i64} => %root ; splat %most => splat %square
