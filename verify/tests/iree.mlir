// IREE's host functions, dispatches and executables.

// source iree_buffer_views
func.func @f(%a: tensor<?x4xi32>, %unused: tensor<2xf32>) -> tensor<?x4xi32> {
  %r = arith.muli %a, %a : tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
// proved
util.func public @f(%view: !hal.buffer_view, %unused: !hal.buffer_view) -> !hal.buffer_view attributes {iree.abi.stub} {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %a = hal.tensor.import %view "input0" : !hal.buffer_view -> tensor<?x4xi32>{%n}
  %kept = iree_tensor_ext.compute_barrier.start %a : tensor<?x4xi32>{%n} -> tensor<?x4xi32>
  %r = flow.dispatch.region -> (tensor<?x4xi32>{%n}) {
    %square = arith.muli %kept, %kept : tensor<?x4xi32>
    flow.return %square : tensor<?x4xi32>
  }
  %c4 = arith.constant 4 : index
  %out = hal.tensor.export %r "output0" : tensor<?x4xi32>{%n} -> !hal.buffer_view
  util.return %out : !hal.buffer_view
}
// refuted: arith.muli => arith.addi
// refuted: !hal.buffer_view>[0] => !hal.buffer_view>[1]
// refuted: "output0" : tensor<?x4xi32>{%n} => "output0" : tensor<?x4xi32>{%c4}
// proved
util.func public @f(%a: tensor<?x4xi32>, %unused: tensor<2xf32>) -> tensor<?x4xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?x4xi32>
  %all = arith.muli %n, %c4 : index
  %flat = flow.tensor.reshape %a : tensor<?x4xi32>{%n} -> tensor<?xi32>{%all}
  %r = flow.dispatch.workgroups[%all, %n](%flat, %all) : (tensor<?xi32>{%all}, index) -> %flat{%all} =
      (%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xi32>>, %size: index) {
    %m = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
    %x = iree_tensor_ext.dispatch.tensor.load %io, offsets = [0], sizes = [%m], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xi32>>{%m} -> tensor<?xi32>
    %y = arith.muli %x, %x : tensor<?xi32>
    iree_tensor_ext.dispatch.tensor.store %y, %io, offsets = [0], sizes = [%m], strides = [1] : tensor<?xi32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xi32>>{%m}
    flow.return
  } count(%w: index, %v: index) -> (index, index, index) {
    %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice %w, %v
    flow.return %x, %y, %z : index, index, index
  }
  %out = flow.tensor.reshape %r : tensor<?xi32>{%all} -> tensor<?x4xi32>{%n}
  util.return %out : tensor<?x4xi32>
}
// refuted: store %y => store %x
// refuted: %size, 0 => %size, 1
// refuted: store %y, %io, offsets = [0] => store %y, %io, offsets = [1]
// refuted: arith.muli %n, %c4 => arith.addi %n, %c4

// source iree_executable_and_global
func.func @f(%a: tensor<2x4xi32>) -> tensor<4xi32> {
  %w = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %row = tensor.extract_slice %a[1, 0] [1, 4] [1, 1] : tensor<2x4xi32> to tensor<4xi32>
  %r = arith.subi %row, %w : tensor<4xi32>
  return %r : tensor<4xi32>
}
// proved
util.global private @device = #hal.device.alias<"local"> : !hal.device
util.global private @w {inlining_policy = #util.inline.never} = dense<[1, 2, 3, 4]> : tensor<4xi32>
flow.executable private @code {
  flow.executable.export public @entry as("body")
  builtin.module {
    func.func @body(%a: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x4xi32>>, %w: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xi32>>, %r: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi32>>) {
      %x = iree_tensor_ext.dispatch.tensor.load %a, offsets = [1, 0], sizes = [1, 4], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x4xi32>> -> tensor<4xi32>
      %y = iree_tensor_ext.dispatch.tensor.load %w, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xi32>> -> tensor<4xi32>
      %z = arith.subi %x, %y : tensor<4xi32>
      iree_tensor_ext.dispatch.tensor.store %z, %r, offsets = [0], sizes = [4], strides = [1] : tensor<4xi32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xi32>>
      return
    }
  }
}
util.func public @f(%a: tensor<2x4xi32>) -> tensor<4xi32> {
  %w = util.global.load immutable @w : tensor<4xi32>
  %r = flow.dispatch @code::@entry(%a, %w) : (tensor<2x4xi32>, tensor<4xi32>) -> tensor<4xi32>
  util.return %r : tensor<4xi32>
}
// refuted: offsets = [1, 0] => offsets = [0, 0]
// refuted: 3, 4]> => 3, 5]>
// refuted: iree_tensor_ext.dispatch.tensor.store => // no store
// unknown: private @w => private mutable @w
// unknown: @code::@entry => @code::@other

// source iree_global_of_a_nested_module
module @inner {
  func.func @f() -> i32 {
    %r = arith.constant 1 : i32
    return %r : i32
  }
}
func.func private @unused()
// proved
util.global private @w = 2 : i32
module @inner {
  util.global private @w = 1 : i32
  func.func @f() -> i32 {
    %r = util.global.load @w : i32
    return %r : i32
  }
}
// refuted: = 1 : i32 => = 2 : i32

// source iree_slice_and_update
func.func @f(%a: tensor<?x4xi32>, %b: tensor<3x4xi32>) -> tensor<?x4xi32> {
  %part = tensor.extract_slice %b[1, 0] [2, 4] [1, 1] : tensor<3x4xi32> to tensor<2x4xi32>
  %r = tensor.concat dim(0) %a, %part : (tensor<?x4xi32>, tensor<2x4xi32>) -> tensor<?x4xi32>
  return %r : tensor<?x4xi32>
}
// proved
func.func @f(%a: tensor<?x4xi32>, %b: tensor<3x4xi32>) -> tensor<?x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?x4xi32>
  %all = arith.addi %n, %c2 : index
  %part = flow.tensor.slice %b[%c1, %c0 for %c2, %c4] : tensor<3x4xi32> -> tensor<2x4xi32>
  %empty = flow.tensor.empty : tensor<?x4xi32>{%all}
  %head = flow.tensor.update %a, %empty[%c0, %c0] : tensor<?x4xi32>{%n} -> %empty as tensor<?x4xi32>{%all}
  %r = flow.tensor.update %part, %head[%n, %c0] : tensor<2x4xi32> -> %head as tensor<?x4xi32>{%all}
  return %r : tensor<?x4xi32>
}
// refuted: %b[%c1, %c0 => %b[%c0, %c0
// refuted: %b[%c1, %c0 => %b[%c2, %c0
// refuted: for %c2 => for %c1
// refuted: %head[%n, %c0] => %head[%c0, %c0]
// refuted: tensor<?x4xi32>{%n} => tensor<?x4xi32>{%all}

// source iree_splat_and_constant
func.func @f(%x: i32) -> tensor<2xi32> {
  %steps = arith.constant dense<[0, 1]> : tensor<2xi32>
  %splat = tensor.splat %x : tensor<2xi32>
  %r = arith.addi %steps, %splat : tensor<2xi32>
  return %r : tensor<2xi32>
}
// proved
func.func @f(%x: i32) -> tensor<2xi32> {
  %steps = flow.tensor.constant dense<[0, 1]> : tensor<2xi32>
  %splat = flow.tensor.splat %x : tensor<2xi32>
  %copy = flow.tensor.clone %splat : tensor<2xi32>
  %r = arith.addi %copy, %steps : tensor<2xi32>
  return %r : tensor<2xi32>
}
// refuted: [0, 1] => [1, 0]

// source iree_assumptions
func.func @f(%x: index, %y: i8) -> index {
  %a:2 = util.assume.int %x[<umin = 8, umax = 64, udiv = 8>, <umin = 128, umax = 128>], %y<umin = 200> : index, i8
  %c8 = arith.constant 8 : index
  %r = arith.remui %a#0, %c8 : index
  return %r : index
}
// proved
func.func @f(%x: index, %y: i8) -> index {
  %a:2 = util.assume.int %x<umin = 1, umax = 128, udiv = 4>, %y<umin = 130> : index, i8
  %zero = arith.constant 0 : index
  %r = util.optimization_barrier %zero : index
  return %r : index
}
// refuted: umax = 128 => umax = 7
// refuted: umin = 1, => umin = 129,
// refuted: udiv = 4 => udiv = 3
// refuted: umin = 130 => umax = 130
// refuted: constant 0 => constant 1

// source iree_workgroups
func.func @f() {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : i64
  %low = hal.interface.constant.load layout(<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>) ordinal(0) : i32
  %high = hal.interface.constant.load layout(#hal.pipeline.layout<constants = 2>) ordinal(1) : i32
  %l = arith.extui %low : i32 to i64
  %h = arith.extui %high : i32 to i64
  %shifted = arith.shli %h, %c32 : i64
  %both = arith.ori %l, %shifted : i64
  %size = arith.index_castui %both : i64 to index
  %bounded = util.assume.int %size<umin = 0, umax = 1729382256910270272> : index
  %n = iree_tensor_ext.dispatch.workload.ordinal %bounded, 0 : index
  %in = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) alignment(64) offset(%c0) flags("ReadOnly|Indirect") : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n}
  %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(1) alignment(64) offset(%c0) flags(Indirect) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n} -> tensor<?xf32>
  %y = arith.negf %x : tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %y, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
  return
}
// proved
hal.executable private @code {
  hal.executable.variant public @cpu target(<"llvm-cpu", "elf", {cpu = "generic"}>) {
    hal.executable.export public @f ordinal(0) layout(#hal.pipeline.layout<>) count(%device: !hal.device, %n: index) -> (index, index, index) {
      %c1 = arith.constant 1 : index
      %tiles = affine.apply affine_map<()[n] -> (n ceildiv 8)>()[%n]
      hal.return %c1, %tiles, %c1 : index, index, index
    } attributes {workgroup_size = [1 : index, 1 : index, 1 : index]}
    builtin.module {
      func.func @f() attributes {translation_info = #iree_codegen.translation_info<pipeline = None>} {
        %c32 = arith.constant 32 : i64
        %low = hal.interface.constant.load layout(#hal.pipeline.layout<>) ordinal(0) : i32
        %high = hal.interface.constant.load layout(#hal.pipeline.layout<>) ordinal(1) : i32
        %l = arith.extui %low : i32 to i64
        %h = arith.extui %high : i32 to i64
        %shifted = arith.shli %h, %c32 : i64
        %both = arith.ori %l, %shifted : i64
        %n = arith.index_castui %both : i64 to index
        %in = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) : memref<?xf32, #hal.descriptor_type<storage_buffer>>{%n}
        %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(1) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
        %aligned = memref.assume_alignment %in, 64 : memref<?xf32, #hal.descriptor_type<storage_buffer>>
        %id = hal.interface.workgroup.id[1] : index
        %at = affine.apply affine_map<(t) -> (t * 8)>(%id)
        %size = affine.min affine_map<(at)[n] -> (8, n - at)>(%at)[%n]
        %all = iree_codegen.load_from_buffer %aligned : memref<?xf32, #hal.descriptor_type<storage_buffer>> -> tensor<?xf32>
        %x = tensor.extract_slice %all[%at] [%size] [1] : tensor<?xf32> to tensor<?xf32>
        %y = arith.negf %x : tensor<?xf32>
        iree_tensor_ext.dispatch.tensor.store %y, %out, offsets = [%at], sizes = [%size], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
        return
      }
    }
  }
}
// refuted: n ceildiv 8 => n floordiv 8
// refuted: %c1, %tiles, %c1 => %tiles, %c1, %c1
// refuted: (8, n - at) => (9, n - at)
// refuted: id[1] => id[1] upper_bound 2
// refuted: binding(0) => binding(1)
// unknown: binding(0) => binding(2)
// unknown: hal.interface.workgroup.id[1] : index => gpu.thread_id x
// unknown: %tiles = affine.apply affine_map<()[n] -> (n ceildiv 8)>()[%n] => %tiles, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice(%n)

// source iree_private_memory
func.func @f(%a: !stream.binding, %at: index) {
  %c0 = arith.constant 0 : index
  %in = stream.binding.subspan %a[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xi32>>
  %out = stream.binding.subspan %a[%at] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xi32>>
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [8], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xi32>> -> tensor<8xi32>
  iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [0], sizes = [8], strides = [1] : tensor<8xi32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<8xi32>>
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %c64 = arith.constant 64 : index
  %at = hal.interface.constant.load layout(#hal.pipeline.layout<>) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) offset(%c0) : memref<2x4xi32>
  %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) offset(%at) : memref<2x4xi32, strided<[4, 1], offset: ?>>
  %shared = memref.alloc() : memref<4xi32, #gpu.address_space<workgroup>>
  scf.forall (%row) in (2) {
    %x = vector.load %in[%row, %c0] : memref<2x4xi32>, vector<4xi32>
    %laid = iree_vector_ext.to_layout %x to layout(#iree_vector_ext.nested_layout<>) : vector<4xi32>
    vector.store %laid, %shared[%c0] : memref<4xi32, #gpu.address_space<workgroup>>, vector<4xi32>
    gpu.barrier
    %y = vector.load %shared[%c0] : memref<4xi32, #gpu.address_space<workgroup>>, vector<4xi32>
    vector.store %y, %out[%row, %c0] : memref<2x4xi32, strided<[4, 1], offset: ?>>, vector<4xi32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  memref.dealloc %shared : memref<4xi32, #gpu.address_space<workgroup>>
  return
}
// refuted: %in[%row, %c0] => %in[%c0, %c0]
// refuted: in (2) => in (1)
// unknown: #iree_codegen.workgroup_mapping<x> => #gpu.thread<x>
// unknown: offset(%at) => offset(%c64)
// unknown: 2x4xi32 => 4x4xi32

// source iree_short_rows
func.func @f() {
  %x = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) : memref<12xi32>
  %c4 = arith.constant 4 : index
  vector.store %x, %out[%c4] : memref<12xi32>, vector<4xi32>
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %out = hal.interface.binding.subspan layout(#hal.pipeline.layout<>) binding(0) : memref<3x4x1xi32>
  vector.store %x, %out[%c1, %c0, %c0] : memref<3x4x1xi32>, vector<4xi32>
  return
}
// refuted: [%c1, %c0, %c0] => [%c0, %c0, %c0]

// source unknown_attributes
func.func @f(%a: tensor<4xi32>) -> tensor<4xi32> {
  %r = arith.addi %a, %a : tensor<4xi32>
  return %r : tensor<4xi32>
}
// proved
func.func @f(%a: tensor<4xi32> {other.note = #other.note<1>}) -> tensor<4xi32> {
  %r = arith.addi %a, %a {lowering_config = #other.config<tiles = [4]>} : tensor<4xi32>
  return %r : tensor<4xi32>
}
// refuted: addi => muli
// unknown: tensor<4xi32> => tensor<4xi32, #other.encoding<>>

// source iree_tensor_that_may_not_be_overwritten
func.func @f(%view: !hal.buffer_view, %a: tensor<f32> {bufferization.writable = false}, %x: f32) {
  return
}
// proved
func.func @f(%view: !hal.buffer_view, %a: memref<f32>, %x: f32) {
  %unused = hal.tensor.import %view : !hal.buffer_view -> tensor<2xf32>
  %old = memref.load %a[] : memref<f32>
  memref.store %old, %a[] : memref<f32>
  return
}
// refuted: store %old => store %x

// source iree_sizes_are_as_declared
func.func @f() {
  return
}
// proved
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %t = tensor.empty(%c4) : tensor<?xf32>
  %half = tensor.empty(%c2) : tensor<?xf32>
  %0 = flow.tensor.tie_shape %t : tensor<?xf32>{%c4}
  %1 = flow.tensor.reshape %t : tensor<?xf32>{%c4} -> tensor<?x2xf32>{%c2}
  %2 = flow.tensor.slice %t[%c1 for %c2] : tensor<?xf32>{%c4} -> tensor<?xf32>{%c2}
  %3 = flow.tensor.update %half, %t[%c2] : tensor<?xf32>{%c2} -> %t as tensor<?xf32>{%c4}
  return
}
// refuted: tie_shape %t => tie_shape %half
// refuted: reshape %t : tensor<?xf32>{%c4} => reshape %t : tensor<?xf32>{%c2}
// refuted: x2xf32>{%c2} => x2xf32>{%c1}
// refuted: for %c2] : tensor<?xf32>{%c4} => for %c2] : tensor<?xf32>{%c2}
// refuted: %c1 for %c2 => %c1 for %c1
// refuted: %c1 for %c2 => %c4 for %c2
// refuted: [%c2] : tensor<?xf32>{%c2} => [%c2] : tensor<?xf32>{%c1}
// refuted: as tensor<?xf32>{%c4} => as tensor<?xf32>{%c2}

// source iree_bounds_are_unsigned
func.func @f(%n: index, %byte: i8, %wide: i62) {
  return
}
// proved
func.func @f(%n: index, %byte: i8, %wide: i62) {
  %c4 = arith.constant 4 : index
  %even = arith.muli %n, %c4 : index
  %three = arith.constant -3 : i8
  %zero = arith.constant 0 : i8
  %0 = util.assume.int %even<udiv = 4> : index
  %1 = util.assume.int %three<umin = 253> : i8
  return
}
// refuted: <udiv = 4> => <umin = 1, udiv = 4>
// refuted: <umin = 253> => <udiv = 3>
// refuted: %three<umin = 253> => %three<umin = 254>
// refuted: <udiv = 4> => <umin = 9223372036854775808>
// refuted: <udiv = 4> => <udiv = 9223372036854775808>
// refuted: <udiv = 4> => <umax = 9223372036854775808>
// refuted: %three<umin = 253> : i8 => %wide<umin = 1> : i62

// source iree_loads_are_of_what_is_declared
func.func @f(%a: !stream.binding, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %size = iree_tensor_ext.dispatch.workload.ordinal %n, 0 : index
  %in = stream.binding.subspan %a[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%size}
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%c0], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%size} -> tensor<?xi32>
  %own = memref.alloc(%size) : memref<?xi32>
  %y = iree_codegen.load_from_buffer %own : memref<?xi32> -> tensor<?xi32>
  return
}
// proved
// refuted: ordinal %n, 0 => ordinal %m, 0 ; {%size} => {%n} ; (%size) => (%n)
// refuted: {%size} -> tensor => {%m} -> tensor
// refuted: %y = => memref.dealloc %own : memref<?xi32> %y =
// refuted: memref<?xi32> -> tensor<?xi32> => memref<?xi32> -> tensor<4xi32>
// unknown: %size} => %c0}
