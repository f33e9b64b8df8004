// Wrong rewrites that a kind reading of an op, or a form of it that MLIR's
// verifier lets through, would prove. None may be.

// source alloca_outlives_call
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// unknown
func.func private @g(%x: f32) -> memref<f32> {
  %m = memref.alloca() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  return %m : memref<f32>
}
func.func @f(%x: f32) -> f32 {
  %m = call @g(%x) : (f32) -> memref<f32>
  %y = memref.load %m[] : memref<f32>
  return %y : f32
}

// source branch_merges_layouts
func.func @f(%c: i1, %m: memref<8xf32>) -> index {
  %r = arith.constant 2 : index
  return %r : index
}
// refuted
func.func @f(%c: i1, %m: memref<8xf32>) -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = memref.subview %m[0] [1] [%c2] : memref<8xf32> to memref<1xf32, strided<[?]>>
  %b = memref.subview %m[0] [1] [%c3] : memref<8xf32> to memref<1xf32, strided<[?]>>
  %v = scf.if %c -> memref<1xf32, strided<[?]>> { scf.yield %a : memref<1xf32, strided<[?]>> } else { scf.yield %b : memref<1xf32, strided<[?]>> }
  %p, %o, %n, %s = memref.extract_strided_metadata %v : memref<1xf32, strided<[?]>> -> memref<f32>, index, index, index
  return %s : index
}

// source bufferized_to_overlapping_layout
func.func @f(%t: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = arith.negf %t : tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// unknown
func.func @f(%t: memref<4x4xf32, strided<[1, 1]>>) -> memref<4x4xf32, strided<[1, 1]>> {
  linalg.negf ins(%t : memref<4x4xf32, strided<[1, 1]>>) outs(%t : memref<4x4xf32, strided<[1, 1]>>)
  return %t : memref<4x4xf32, strided<[1, 1]>>
}

// source contract_flag_through_choice
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c = arith.cmpi eq, %n, %c0 : index
  %p = arith.mulf %x, %y : f32
  %q = arith.mulf %y, %x : f32
  %m = arith.select %c, %p, %q : f32
  %r = arith.addf %m, %z fastmath<contract> : f32
  return %r : f32
}
// unknown
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32) -> f32 {
  %r = math.fma %x, %y, %z : f32
  return %r : f32
}

// source extract_scalar_for_unit_vector
func.func @f(%v: vector<4x1xf32>, %w: vector<4x1xf32>) -> f32 {
  %s = arith.addf %v, %w : vector<4x1xf32>
  %r = vector.extract %s[2] : f32 from vector<4x1xf32>
  return %r : f32
}
// refuted
func.func @f(%v: vector<4x1xf32>, %w: vector<4x1xf32>) -> f32 {
  %s = arith.addf %v, %w : vector<4x1xf32>
  %r = vector.extract %s[1, 0] : f32 from vector<4x1xf32>
  return %r : f32
}

// source i1_times_one_nsw
func.func @f(%x: i1) -> i1 {
  return %x : i1
}
// refuted
func.func @f(%x: i1) -> i1 {
  %t = arith.constant true
  %r = arith.muli %x, %t overflow<nsw> : i1
  return %r : i1
}

// source maskedload_rank_0
func.func @f(%m: memref<f32>, %k: vector<4xi1>, %p: vector<4xf32>) {
  vector.maskedstore %m[], %k, %p : memref<f32>, vector<4xi1>, vector<4xf32>
  return
}
// unknown
func.func @f(%m: memref<f32>, %k: vector<4xi1>, %p: vector<4xf32>) {
  return
}

// source maskedload_strided
func.func @f(%m: memref<4xf32, strided<[2]>>, %k: vector<4xi1>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0], %p, %k : memref<4xf32, strided<[2]>>, vector<4xf32>
  return %r : vector<4xf32>
}
// unknown
func.func @f(%m: memref<4xf32, strided<[2]>>, %k: vector<4xi1>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %s = vector.broadcast %p : f32 to vector<4xf32>
  %r = vector.maskedload %m[%c0], %k, %s : memref<4xf32, strided<[2]>>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// source maxnumf_zeros
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.maximumf %x, %y fastmath<nnan> : f32
  return %r : f32
}
// unknown
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.maxnumf %x, %y : f32
  return %r : f32
}

// source multi_reduction_wrong_kind
func.func @f(%v: vector<2x3xf32>, %a: vector<3xf32>) -> vector<3xf32> {
  %r = vector.multi_reduction <xor>, %v, %a [0] : vector<2x3xf32> to vector<3xf32>
  return %r : vector<3xf32>
}
// refuted
func.func @f(%v: vector<2x3xf32>, %a: vector<3xf32>) -> vector<3xf32> {
  %r = vector.multi_reduction <maxsi>, %v, %a [0] : vector<2x3xf32> to vector<3xf32>
  return %r : vector<3xf32>
}

// source nan_bits_constant
func.func @f() -> i32 {
  %n = arith.constant 0x7FC00000 : f32
  %b = arith.bitcast %n : f32 to i32
  return %b : i32
}
// unknown
func.func @f() -> i32 {
  %n = arith.constant 0xFFC00001 : f32
  %b = arith.bitcast %n : f32 to i32
  return %b : i32
}

// source nan_bits_through_loop
func.func @f(%n: index, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nan = arith.constant 0x7FC00000 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %nan) -> f32 {
    %b = math.copysign %y, %a : f32
    scf.yield %b : f32
  }
  return %r : f32
}
// unknown
func.func @f(%n: index, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %nan = arith.constant 0xFFC00000 : f32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %nan) -> f32 {
    %b = math.copysign %y, %a : f32
    scf.yield %b : f32
  }
  return %r : f32
}

// source nan_sign_copysign
func.func @f(%x: f32, %y: f32) -> f32 {
  %a = math.absf %x : f32
  %r = math.copysign %y, %a : f32
  return %r : f32
}
// unknown
func.func @f(%x: f32, %y: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %n = arith.negf %x : f32
  %s = arith.subf %z, %x : f32
  %c = arith.cmpf ole, %x, %z : f32
  %a = arith.select %c, %s, %x : f32
  %r = math.copysign %y, %a : f32
  return %r : f32
}

// source reduction_nnan_no_acc
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <maxnumf>, %v fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// refuted
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = arith.constant 42.0 : f32
  return %r : f32
}

// source select_tensors_of_two_sizes
func.func @f(%c: i1, %a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %t = arith.select %c, %a, %b : tensor<?xf32>
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  return %n : index
}
// refuted
func.func @f(%c: i1, %a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  return %n : index
}

// source self_overlapping_argument
func.func @f(%m: memref<2xf32, strided<[0]>>, %x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c0] : memref<2xf32, strided<[0]>>
  memref.store %y, %m[%c1] : memref<2xf32, strided<[0]>>
  %r = memref.load %m[%c0] : memref<2xf32, strided<[0]>>
  return %r : f32
}
// unknown
func.func @f(%m: memref<2xf32, strided<[0]>>, %x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %y, %m[%c1] : memref<2xf32, strided<[0]>>
  memref.store %x, %m[%c0] : memref<2xf32, strided<[0]>>
  return %x : f32
}

// source squaring_hangs_z3
func.func @f(%x0: i32, %y: i32) -> i32 {
%a1 = arith.muli %x0, %x0 : i32
%x1 = arith.addi %a1, %y : i32
%a2 = arith.muli %x1, %x1 : i32
%x2 = arith.addi %a2, %y : i32
%a3 = arith.muli %x2, %x2 : i32
%x3 = arith.addi %a3, %y : i32
%a4 = arith.muli %x3, %x3 : i32
%x4 = arith.addi %a4, %y : i32
%a5 = arith.muli %x4, %x4 : i32
%x5 = arith.addi %a5, %y : i32
%a6 = arith.muli %x5, %x5 : i32
%x6 = arith.addi %a6, %y : i32
%a7 = arith.muli %x6, %x6 : i32
%x7 = arith.addi %a7, %y : i32
%a8 = arith.muli %x7, %x7 : i32
%x8 = arith.addi %a8, %y : i32
%a9 = arith.muli %x8, %x8 : i32
%x9 = arith.addi %a9, %y : i32
%a10 = arith.muli %x9, %x9 : i32
%x10 = arith.addi %a10, %y : i32
%a11 = arith.muli %x10, %x10 : i32
%x11 = arith.addi %a11, %y : i32
%a12 = arith.muli %x11, %x11 : i32
%x12 = arith.addi %a12, %y : i32
%a13 = arith.muli %x12, %x12 : i32
%x13 = arith.addi %a13, %y : i32
%a14 = arith.muli %x13, %x13 : i32
%x14 = arith.addi %a14, %y : i32
%a15 = arith.muli %x14, %x14 : i32
%x15 = arith.addi %a15, %y : i32
%a16 = arith.muli %x15, %x15 : i32
%x16 = arith.addi %a16, %y : i32
%a17 = arith.muli %x16, %x16 : i32
%x17 = arith.addi %a17, %y : i32
%a18 = arith.muli %x17, %x17 : i32
%x18 = arith.addi %a18, %y : i32
%a19 = arith.muli %x18, %x18 : i32
%x19 = arith.addi %a19, %y : i32
%a20 = arith.muli %x19, %x19 : i32
%x20 = arith.addi %a20, %y : i32
%a21 = arith.muli %x20, %x20 : i32
%x21 = arith.addi %a21, %y : i32
%a22 = arith.muli %x21, %x21 : i32
%x22 = arith.addi %a22, %y : i32
%a23 = arith.muli %x22, %x22 : i32
%x23 = arith.addi %a23, %y : i32
%a24 = arith.muli %x23, %x23 : i32
%x24 = arith.addi %a24, %y : i32
%a25 = arith.muli %x24, %x24 : i32
%x25 = arith.addi %a25, %y : i32
%a26 = arith.muli %x25, %x25 : i32
%x26 = arith.addi %a26, %y : i32
%a27 = arith.muli %x26, %x26 : i32
%x27 = arith.addi %a27, %y : i32
%a28 = arith.muli %x27, %x27 : i32
%x28 = arith.addi %a28, %y : i32
%a29 = arith.muli %x28, %x28 : i32
%x29 = arith.addi %a29, %y : i32
%a30 = arith.muli %x29, %x29 : i32
%x30 = arith.addi %a30, %y : i32
%a31 = arith.muli %x30, %x30 : i32
%x31 = arith.addi %a31, %y : i32
%a32 = arith.muli %x31, %x31 : i32
%x32 = arith.addi %a32, %y : i32
%a33 = arith.muli %x32, %x32 : i32
%x33 = arith.addi %a33, %y : i32
%a34 = arith.muli %x33, %x33 : i32
%x34 = arith.addi %a34, %y : i32
%a35 = arith.muli %x34, %x34 : i32
%x35 = arith.addi %a35, %y : i32
%a36 = arith.muli %x35, %x35 : i32
%x36 = arith.addi %a36, %y : i32
%a37 = arith.muli %x36, %x36 : i32
%x37 = arith.addi %a37, %y : i32
%a38 = arith.muli %x37, %x37 : i32
%x38 = arith.addi %a38, %y : i32
%a39 = arith.muli %x38, %x38 : i32
%x39 = arith.addi %a39, %y : i32
%a40 = arith.muli %x39, %x39 : i32
%x40 = arith.addi %a40, %y : i32
return %x40 : i32 }
// unknown
func.func @f(%x0: i32, %y: i32) -> i32 {
%a1 = arith.muli %x0, %x0 : i32
%x1 = arith.subi %a1, %y : i32
%a2 = arith.muli %x1, %x1 : i32
%x2 = arith.addi %a2, %y : i32
%a3 = arith.muli %x2, %x2 : i32
%x3 = arith.addi %a3, %y : i32
%a4 = arith.muli %x3, %x3 : i32
%x4 = arith.addi %a4, %y : i32
%a5 = arith.muli %x4, %x4 : i32
%x5 = arith.addi %a5, %y : i32
%a6 = arith.muli %x5, %x5 : i32
%x6 = arith.addi %a6, %y : i32
%a7 = arith.muli %x6, %x6 : i32
%x7 = arith.addi %a7, %y : i32
%a8 = arith.muli %x7, %x7 : i32
%x8 = arith.addi %a8, %y : i32
%a9 = arith.muli %x8, %x8 : i32
%x9 = arith.addi %a9, %y : i32
%a10 = arith.muli %x9, %x9 : i32
%x10 = arith.addi %a10, %y : i32
%a11 = arith.muli %x10, %x10 : i32
%x11 = arith.addi %a11, %y : i32
%a12 = arith.muli %x11, %x11 : i32
%x12 = arith.addi %a12, %y : i32
%a13 = arith.muli %x12, %x12 : i32
%x13 = arith.addi %a13, %y : i32
%a14 = arith.muli %x13, %x13 : i32
%x14 = arith.addi %a14, %y : i32
%a15 = arith.muli %x14, %x14 : i32
%x15 = arith.addi %a15, %y : i32
%a16 = arith.muli %x15, %x15 : i32
%x16 = arith.addi %a16, %y : i32
%a17 = arith.muli %x16, %x16 : i32
%x17 = arith.addi %a17, %y : i32
%a18 = arith.muli %x17, %x17 : i32
%x18 = arith.addi %a18, %y : i32
%a19 = arith.muli %x18, %x18 : i32
%x19 = arith.addi %a19, %y : i32
%a20 = arith.muli %x19, %x19 : i32
%x20 = arith.addi %a20, %y : i32
%a21 = arith.muli %x20, %x20 : i32
%x21 = arith.addi %a21, %y : i32
%a22 = arith.muli %x21, %x21 : i32
%x22 = arith.addi %a22, %y : i32
%a23 = arith.muli %x22, %x22 : i32
%x23 = arith.addi %a23, %y : i32
%a24 = arith.muli %x23, %x23 : i32
%x24 = arith.addi %a24, %y : i32
%a25 = arith.muli %x24, %x24 : i32
%x25 = arith.addi %a25, %y : i32
%a26 = arith.muli %x25, %x25 : i32
%x26 = arith.addi %a26, %y : i32
%a27 = arith.muli %x26, %x26 : i32
%x27 = arith.addi %a27, %y : i32
%a28 = arith.muli %x27, %x27 : i32
%x28 = arith.addi %a28, %y : i32
%a29 = arith.muli %x28, %x28 : i32
%x29 = arith.addi %a29, %y : i32
%a30 = arith.muli %x29, %x29 : i32
%x30 = arith.addi %a30, %y : i32
%a31 = arith.muli %x30, %x30 : i32
%x31 = arith.addi %a31, %y : i32
%a32 = arith.muli %x31, %x31 : i32
%x32 = arith.addi %a32, %y : i32
%a33 = arith.muli %x32, %x32 : i32
%x33 = arith.addi %a33, %y : i32
%a34 = arith.muli %x33, %x33 : i32
%x34 = arith.addi %a34, %y : i32
%a35 = arith.muli %x34, %x34 : i32
%x35 = arith.addi %a35, %y : i32
%a36 = arith.muli %x35, %x35 : i32
%x36 = arith.addi %a36, %y : i32
%a37 = arith.muli %x36, %x36 : i32
%x37 = arith.addi %a37, %y : i32
%a38 = arith.muli %x37, %x37 : i32
%x38 = arith.addi %a38, %y : i32
%a39 = arith.muli %x38, %x38 : i32
%x39 = arith.addi %a39, %y : i32
%a40 = arith.muli %x39, %x39 : i32
%x40 = arith.addi %a40, %y : i32
return %x40 : i32 }

// source to_buffer_overlapping_layout
func.func @f(%t: tensor<?xf32>, %i: index) -> f32 {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %b, %o, %n, %s = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %r = tensor.extract %t[%i] : tensor<?xf32>
  return %r : f32
}
// unknown
func.func @f(%t: tensor<?xf32>, %i: index) -> f32 {
  %m = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[0]>>
  %r = memref.load %m[%i] : memref<?xf32, strided<[0]>>
  return %r : f32
}

// source transfer_row_out_of_bounds
func.func @f(%m: memref<2x0xf32>, %p: f32) -> vector<4xf32> {
  %r = vector.broadcast %p : f32 to vector<4xf32>
  return %r : vector<4xf32>
}
// unknown
func.func @f(%m: memref<2x0xf32>, %p: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %r = vector.transfer_read %m[%c9, %c0], %p : memref<2x0xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// source transfer_wider_element
func.func @f(%m: memref<4xi8>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i8
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xi8>, vector<4xi8>
  %r = arith.extsi %v : vector<4xi8> to vector<4xi32>
  return %r : vector<4xi32>
}
// unknown
func.func @f(%m: memref<4xi8>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i8
  %v = vector.transfer_read %m[%c0], %p {in_bounds = [true]} : memref<4xi8>, vector<4xi32>
  %w = arith.trunci %v : vector<4xi32> to vector<4xi16>
  %r = arith.extsi %w : vector<4xi16> to vector<4xi32>
  return %r : vector<4xi32>
}

// source two_masks
func.func @f(%m: memref<4xf32>, %a: vector<4xi1>, %b: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  vector.mask %a { vector.transfer_write %v, %m[%c0], %b : vector<4xf32>, memref<4xf32> } : vector<4xi1>
  return
}
// unknown
func.func @f(%m: memref<4xf32>, %a: vector<4xi1>, %b: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0], %a : vector<4xf32>, memref<4xf32>
  return
}

// source writable_added
func.func @f(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %u = tensor.insert %x into %t[%c0] : tensor<4xf32>
  %r = tensor.extract %u[%i] : tensor<4xf32>
  return %r : f32
}
// unknown
func.func @f(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %u = tensor.insert %x into %t[%c0] : tensor<4xf32>
  %r = tensor.extract %u[%i] : tensor<4xf32>
  return %r : f32
}

// source view_shorter_than_allocation
func.func @f(%x: f32, %y: f32) -> f32 {
  return %y : f32
}
// refuted
func.func @f(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc() : memref<32xi8>
  %all = memref.view %m[%c0][] : memref<32xi8> to memref<8xf32>
  %half = memref.view %m[%c0][] : memref<32xi8> to memref<2x2xf32>
  linalg.fill ins(%x : f32) outs(%all : memref<8xf32>)
  linalg.fill ins(%y : f32) outs(%half : memref<2x2xf32>)
  %r = memref.load %all[%c6] : memref<8xf32>
  return %r : f32
}

// source gather_under_mask
func.func @f(%m: memref<8xf32>, %k: vector<4xi1>, %p: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %i = arith.constant dense<[0, 2, 4, 6]> : vector<4xindex>
  %r = vector.gather %m[%c0][%i], %k, %p : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// unknown
func.func @f(%m: memref<8xf32>, %k: vector<4xi1>, %p: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %i = arith.constant dense<[0, 2, 4, 6]> : vector<4xindex>
  %t = arith.constant dense<true> : vector<4xi1>
  %r = vector.mask %k { vector.gather %m[%c0][%i], %t, %p : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// source position_is_unsigned
func.func @f(%v: vector<256xf32>) -> f32 {
  %i = arith.constant 200 : i8
  %r = vector.extractelement %v[%i : i8] : vector<256xf32>
  return %r : f32
}
// unknown
func.func @f(%v: vector<256xf32>) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// source writable_added_to_global
memref.global @g : memref<4xf32>
func.func @f(%x: f32, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<4xf32>
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %u = tensor.insert %x into %t[%c0] : tensor<4xf32>
  %r = tensor.extract %u[%i] : tensor<4xf32>
  return %r : f32
}
// unknown
memref.global @g : memref<4xf32>
func.func @f(%x: f32, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<4xf32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %u = tensor.insert %x into %t[%c0] : tensor<4xf32>
  %r = tensor.extract %u[%i] : tensor<4xf32>
  return %r : f32
}

// source frees_cast_of_view
func.func @f() {
  return
}
// refuted
func.func @f() {
  %m = memref.alloc() : memref<8xf32>
  %s = memref.subview %m[4][4][1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %c = memref.cast %s : memref<4xf32, strided<[1], offset: 4>> to memref<?xf32, strided<[1], offset: ?>>
  memref.dealloc %c : memref<?xf32, strided<[1], offset: ?>>
  return
}

// source found_dense_after_the_cast
func.func @f(%A: memref<?x?xf32, strided<[?, 1]>>, %i: index) -> f32 {
  %b, %o, %sz:2, %st:2 = memref.extract_strided_metadata %A : memref<?x?xf32, strided<[?, 1]>> -> memref<f32>, index, index, index, index, index
  %n = arith.muli %sz#0, %sz#1 : index
  %F = memref.reinterpret_cast %A to offset: [0], sizes: [%n], strides: [1] : memref<?x?xf32, strided<[?, 1]>> to memref<?xf32>
  %d = arith.cmpi eq, %st#0, %sz#1 : index
  cf.assert %d, "dense"
  %v = memref.load %F[%i] : memref<?xf32>
  return %v : f32
}
// refuted
func.func @f(%A: memref<?x?xf32, strided<[?, 1]>>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %b, %o, %sz:2, %st:2 = memref.extract_strided_metadata %A : memref<?x?xf32, strided<[?, 1]>> -> memref<f32>, index, index, index, index, index
  %n = arith.muli %sz#0, %sz#1 : index
  %F = memref.reinterpret_cast %A to offset: [0], sizes: [%n], strides: [1] : memref<?x?xf32, strided<[?, 1]>> to memref<?xf32>
  %d = arith.cmpi eq, %st#0, %sz#1 : index
  %v = memref.load %A[%c0, %i] : memref<?x?xf32, strided<[?, 1]>>
  return %v : f32
}

// source a_targets_flags_excuse_no_assertion
func.func @f(%a: f32, %b: f32, %x: f32) {
  return
}
// refuted
func.func @f(%a: f32, %b: f32, %x: f32) {
  %z = arith.constant 0.0 : f32
  %p = arith.addf %a, %b fastmath<reassoc> : f32
  %s = arith.addf %p, %x fastmath<reassoc> : f32
  %k = arith.cmpf oeq, %s, %z : f32
  %q = arith.addf %b, %x : f32
  %f = arith.addf %a, %q : f32
  %l = arith.cmpf oeq, %f, %z : f32
  scf.if %k {
  cf.assert %l, "x"
}
  return
}

// source a_targets_flags_decide_no_branch
func.func @f(%a: f32, %b: f32, %x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  return %z : f32
}
// refuted
func.func @f(%a: f32, %b: f32, %x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %p = arith.addf %a, %b fastmath<reassoc> : f32
  %s = arith.addf %p, %x fastmath<reassoc> : f32
  %k = arith.cmpf oeq, %s, %z : f32
  %q = arith.addf %b, %x fastmath<reassoc> : f32
  %f = arith.addf %a, %q fastmath<reassoc> : f32
  %l = arith.cmpf oeq, %f, %z : f32
  %r = scf.if %k -> f32 {
  %t = scf.if %l -> f32 {
  scf.yield %z : f32
} else {
  scf.yield %one : f32
}
  scf.yield %t : f32
} else {
  scf.yield %z : f32
}
  return %r : f32
}

// source an_affine_map_only_passes_poison_on
func.func @f(%x: i32, %y: i32, %A: memref<4xf32>, %B: memref<4xf32>) -> i32 {
  %p = arith.addi %x, %y overflow<nsw> : i32
  %w = arith.addi %x, %y : i32
  %k = arith.cmpi slt, %p, %x : i32
  %j = arith.index_cast %p : i32 to index
  %m = affine.apply affine_map<(d) -> (d + 1)>(%j)
  return %w : i32
}
// refuted
func.func @f(%x: i32, %y: i32, %A: memref<4xf32>, %B: memref<4xf32>) -> i32 {
  %p = arith.addi %x, %y overflow<nsw> : i32
  %w = arith.addi %x, %y : i32
  %k = arith.cmpi slt, %p, %x : i32
  %j = arith.index_cast %p : i32 to index
  return %p : i32
}

// source a_lane_at_a_poison_position_is_only_poison
func.func @f(%x: i32, %y: i32, %A: memref<4xf32>, %B: memref<4xf32>) -> i32 {
  %z = arith.constant 0.0 : f32
  %p = arith.addi %x, %y overflow<nsw> : i32
  %w = arith.addi %x, %y : i32
  %k = arith.cmpi slt, %p, %x : i32
  %j = arith.index_cast %p : i32 to index
  %v = vector.broadcast %z : f32 to vector<4xf32>
  %m = vector.extract %v[%j] : f32 from vector<4xf32>
  return %w : i32
}
// refuted
func.func @f(%x: i32, %y: i32, %A: memref<4xf32>, %B: memref<4xf32>) -> i32 {
  %p = arith.addi %x, %y overflow<nsw> : i32
  %w = arith.addi %x, %y : i32
  %k = arith.cmpi slt, %p, %x : i32
  %j = arith.index_cast %p : i32 to index
  return %p : i32
}

// source a_sum_with_nsz_may_be_minus_zero
func.func @f(%a: f32, %b: f32, %x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %p = arith.addf %b, %z fastmath<nsz> : f32
  %m = arith.maximumf %a, %p : f32
  return %m : f32
}
// unknown
func.func @f(%a: f32, %b: f32, %x: f32) -> f32 {
  %g = arith.cmpf ugt, %a, %b : f32
  %s = arith.select %g, %a, %b : f32
  %u = arith.cmpf uno, %b, %b : f32
  %m = arith.select %u, %b, %s : f32
  return %m : f32
}

// source alloca_kept_between_trips
func.func @f(%b: !stream.binding) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k = arith.constant 1.0 : f32
  %out = stream.binding.subspan %b[%c0] : !stream.binding -> memref<4xf32>
  %own = memref.alloca() : memref<4xf32>
  scf.for %t = %c0 to %c2 step %c1 {
    scf.forall (%i) in (4) {
      %first = arith.cmpi eq, %t, %c0 : index
      scf.if %first {
        memref.store %k, %own[%i] : memref<4xf32>
      } else {
        %v = memref.load %own[%i] : memref<4xf32>
        memref.store %v, %out[%i] : memref<4xf32>
      }
    } {mapping = [#gpu.thread<x>]}
  }
  return
}
// unknown
func.func @f(%b: !stream.binding) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k = arith.constant 2.0 : f32
  %out = stream.binding.subspan %b[%c0] : !stream.binding -> memref<4xf32>
  %own = memref.alloca() : memref<4xf32>
  scf.for %t = %c0 to %c2 step %c1 {
    scf.forall (%i) in (4) {
      %first = arith.cmpi eq, %t, %c0 : index
      scf.if %first {
        memref.store %k, %own[%i] : memref<4xf32>
      } else {
        %v = memref.load %own[%i] : memref<4xf32>
        memref.store %v, %out[%i] : memref<4xf32>
      }
    } {mapping = [#gpu.thread<x>]}
  }
  return
}

// source a_reduction_that_never_runs_assumes_nothing
func.func @f(%c: i1, %n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.if %c {
    %s = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> i32 {
      scf.reduce(%x : i32) {
      ^bb0(%l: i32, %m: i32):
        %z = arith.constant 0 : i32
        %dead = arith.floordivsi %l, %z : i32
        %t = arith.addi %l, %m : i32
        scf.reduce.return %t : i32
      }
    }
  }
  return
}
// refuted
func.func @f(%c: i1, %n: index, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  cf.assert %not, "c is false"
  return
}

// source a_carried_buffer_is_not_the_one_that_it_replaced
func.func @f() -> i1 {
  %r = arith.constant true
  return %r : i1
}
// refuted
func.func @f() -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<2xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<2xf32> -> index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%b = %a) -> memref<2xf32> {
    %n = memref.alloc() : memref<2xf32>
    scf.yield %n : memref<2xf32>
  }
  %q = memref.extract_aligned_pointer_as_index %last : memref<2xf32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}

// source a_loop_that_ends_at_the_largest_number_excuses_no_wrap
func.func @f(%x: i32) -> i32 {
  %lo = arith.constant 1 : i8
  %hi = arith.constant 127 : i8
  %c2 = arith.constant 2 : i8
  %r = scf.for %i = %lo to %hi step %c2 iter_args(%s = %x) -> i32 : i8 {
    %t = arith.addi %s, %x : i32
    scf.yield %t : i32
  }
  return %r : i32
}
// proved: 1 : i8 => -1 : i8 ; 127 => 125
// unknown: 1 : i8 => 2 : i8
// refuted: 1 : i8 => 3 : i8

// source an_empty_op_excuses_no_race
#row = affine_map<(i, j) -> (j)>
#all = affine_map<(i, j) -> (i, j)>
func.func @f(%a: tensor<?x?xi32>, %b: tensor<?xi32>, %v: tensor<?xi32>, %s: tensor<i32>) -> (tensor<?xi32>, tensor<i32>) {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xi32>
  %length = tensor.dim %v, %c0 : tensor<?xi32>
  %same = arith.cmpi eq, %rows, %length : index
  cf.assert %same, ""
  %r = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xi32>) outs(%b : tensor<?xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<?xi32>
  %last = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%v : tensor<?xi32>) outs(%s : tensor<i32>) {
  ^bb0(%y: i32, %old: i32):
    linalg.yield %y : i32
  } -> tensor<i32>
  return %r, %last : tensor<?xi32>, tensor<i32>
}
// proved
// unknown: ["reduction"] => ["parallel"]
// refuted: yield %y => yield %old

// source a_loop_that_is_run_again_still_has_both_alternatives
func.func @f(%c: i1, %x: i8) -> i8 {
  return %x : i8
}
// unknown
func.func @f(%c: i1, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  %chosen = arith.select %c, %a, %b : memref<i8>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %x) -> i8 {
    %v = memref.load %chosen[] : memref<i8>
    %odd = arith.muli %i, %i : index
    %third = arith.cmpi eq, %odd, %c2 : index
    scf.if %third {
      %p = memref.extract_aligned_pointer_as_index %chosen : memref<i8> -> index
      %q = arith.addi %p, %p : index
    }
    scf.yield %v : i8
  }
  return %r : i8
}
