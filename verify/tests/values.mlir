// Constants, lanes, masks and the laws of scalars.

// source sparse_constant
func.func @f() -> tensor<2x2xi32> {
  %r = arith.constant sparse<[[0, 1], [1, 0]], [5, 7]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// proved
func.func @f() -> tensor<2x2xi32> {
  %r = arith.constant dense<[[0, 5], [7, 0]]> : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// refuted: [7, 0] => [7, 1]

// source extents
func.func @f(%a: tensor<?x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %shape = shape.shape_of %a : tensor<?x?xf32> -> tensor<?xindex>
  %sizes = shape.to_extent_tensor %shape : tensor<?xindex> -> tensor<2xindex>
  %n = tensor.extract %sizes[%c1] : tensor<2xindex>
  %rank = tensor.rank %a : tensor<?x?xf32>
  return %n, %rank : index, index
}
// proved
func.func @f(%a: tensor<?x?xf32>) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %a, %c1 : tensor<?x?xf32>
  return %n, %c2 : index, index
}
// refuted: constant 1 => constant 0
// refuted: constant 2 => constant 3

// source interleaving
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>) -> (vector<4xi32>, vector<2xi32>) {
  %r = vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>
  %even, %odd = vector.deinterleave %r : vector<4xi32> -> vector<2xi32>
  return %r, %odd : vector<4xi32>, vector<2xi32>
}
// proved
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>) -> (vector<4xi32>, vector<2xi32>) {
  %c1 = arith.constant 1 : index
  %x:2 = vector.to_elements %a : vector<2xi32>
  %y = vector.extractelement %b[%c1 : index] : vector<2xi32>
  %most = vector.from_elements %x#0, %y, %x#1, %y : vector<4xi32>
  %z = vector.extract %b[0] : i32 from vector<2xi32>
  %r = vector.insertelement %z, %most[%c1 : index] : vector<4xi32>
  return %r, %b : vector<4xi32>, vector<2xi32>
}
// refuted: %x#0, %y, %x#1 => %x#1, %y, %x#0
// refuted: return %r, %b => return %r, %a

// source mask_by_rows
func.func @f(%a: vector<3xf32>, %b: vector<4xf32>, %c: vector<3x4xf32>, %m: index, %n: index) -> vector<3x4xf32> {
  %mask = vector.create_mask %m, %n : vector<3x4xi1>
  %all = vector.outerproduct %a, %b, %c : vector<3xf32>, vector<4xf32>
  %r = arith.select %mask, %all, %c : vector<3x4xi1>, vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// proved
func.func @f(%a: vector<3xf32>, %b: vector<4xf32>, %c: vector<3x4xf32>, %m: index, %n: index) -> vector<3x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %off = arith.constant dense<false> : vector<4xi1>
  %none = arith.constant dense<false> : vector<3x4xi1>
  %row = vector.create_mask %n : vector<4xi1>
  %has0 = arith.cmpi sgt, %m, %c0 : index
  %has1 = arith.cmpi sgt, %m, %c1 : index
  %has2 = arith.cmpi sgt, %m, %c2 : index
  %row0 = arith.select %has0, %row, %off : vector<4xi1>
  %row1 = arith.select %has1, %row, %off : vector<4xi1>
  %row2 = arith.select %has2, %row, %off : vector<4xi1>
  %one = vector.insert %row0, %none[0] : vector<4xi1> into vector<3x4xi1>
  %two = vector.insert %row1, %one[1] : vector<4xi1> into vector<3x4xi1>
  %mask = vector.insert %row2, %two[2] : vector<4xi1> into vector<3x4xi1>
  %r = vector.mask %mask { vector.outerproduct %a, %b, %c : vector<3xf32>, vector<4xf32> } : vector<3x4xi1> -> vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// refuted: %has2, %row, => %has1, %row,
// refuted: %has2, %row, %off => %has2, %row, %row

// source gather_from_rows
func.func @f(%table: tensor<50x4xf32>, %row: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %r = vector.transfer_read %table[%row, %c0], %pad {in_bounds = [true]} : tensor<50x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// proved
func.func @f(%table: tensor<50x4xf32>, %row: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %all = arith.constant dense<true> : vector<4xi1>
  %pad = arith.constant dense<0.0> : vector<4xf32>
  %first = arith.muli %row, %c4 : index
  %firsts = vector.broadcast %first : index to vector<4xindex>
  %lanes = vector.step : vector<4xindex>
  %at = arith.addi %firsts, %lanes : vector<4xindex>
  %mask = vector.constant_mask [4] : vector<4xi1>
  %r = vector.mask %mask {
    vector.gather %table[%c0, %c0] [%at], %all, %pad : tensor<50x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// refuted: constant 4 => constant 3
// refuted: constant_mask [4] => constant_mask [3]

// source float_laws
func.func @f(%x: f32, %y: f32, %i: i8) -> (i1, f32, i8) {
  %true = arith.constant true
  %a = arith.extf %x : f32 to f64
  %b = arith.extf %y : f32 to f64
  %less = arith.cmpf olt, %a, %b : f64
  %not = arith.xori %less, %true : i1
  %p = arith.mulf %x, %y : f32
  %size = math.absf %p : f32
  %j = math.absi %i : i8
  %k = math.absi %j : i8
  return %not, %size, %k : i1, f32, i8
}
// proved
func.func @f(%x: f32, %y: f32, %i: i8) -> (i1, f32, i8) {
  %not = arith.cmpf ule, %y, %x : f32
  %u = math.absf %x : f32
  %v = math.absf %y : f32
  %size = arith.mulf %u, %v : f32
  %j = math.absi %i : i8
  return %not, %size, %j : i1, f32, i8
}
// refuted: ule => ole
// refuted: ule => uge
// refuted: mulf %u, %v => mulf %u, %y
// refuted: %size, %j => %size, %i

// source folded_conversions
func.func @f() -> (i32, i8) {
  %x = arith.constant -2.5 : f32
  %bits = arith.bitcast %x : f32 to i32
  %whole = arith.fptosi %x : f32 to i8
  return %bits, %whole : i32, i8
}
// proved
func.func @f() -> (i32, i8) {
  %bits = arith.constant 0xC0200000 : i32
  %whole = arith.constant -2 : i8
  return %bits, %whole : i32, i8
}
// refuted: 0xC020 => 0x4020
// refuted: -2 => -3

// source sign_of_a_zero
func.func @f() -> f32 {
  %r = arith.constant -0.0 : f32
  return %r : f32
}
// proved nsz
func.func @f() -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}
// refuted: 0.0 => 1.0

// source lowered_ceiling
func.func @f(%a: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = affine.apply affine_map<()[n] -> ((n ceildiv 4) * 4)>()[%n]
  return %r : index
}
// proved
func.func @f(%a: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %empty = arith.cmpi sle, %n, %c0 : index
  %last = arith.subi %n, %c1 : index
  %before = arith.divsi %last, %c4 : index
  %all = arith.addi %before, %c1 : index
  %tiles = arith.select %empty, %c0, %all : index
  %r = arith.muli %tiles, %c4 overflow<nsw, nuw> : index
  return %r : index
}
// refuted: sle => slt
// refuted: %empty, %c0, => %empty, %last,

// source row_past_the_end
func.func @f(%a: memref<?x4xi32>) -> i32 {
  %r = arith.constant 0 : i32
  return %r : i32
}
// proved
func.func @f(%a: memref<?x4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = arith.constant 0 : i32
  %n = memref.dim %a, %c0 : memref<?x4xi32>
  %mask = vector.create_mask %n, %c4 : vector<2x4xi1>
  %second = vector.extract %mask[1] : vector<4xi1> from vector<2x4xi1>
  %row = vector.transfer_read %a[%c1, %c0], %r, %second {in_bounds = [true]} : memref<?x4xi32>, vector<4xi32>
  return %r : i32
}
// refuted: %mask[1] => %mask[0]

// source address_from_a_masked_lane
func.func @f(%a: tensor<4xf32>, %at: tensor<?xi1>) {
  return
}
// proved
func.func @f(%a: tensor<4xf32>, %at: tensor<?xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = ub.poison : i1
  %n = tensor.dim %at, %c0 : tensor<?xi1>
  %v = vector.transfer_read %at[%c0], %pad : tensor<?xi1>, vector<4xi1>
  affine.for %i = 0 to min affine_map<()[n] -> (n, 4)>()[%n] {
    %bit = vector.extract %v[%i] : i1 from vector<4xi1>
    %j = arith.index_castui %bit : i1 to index
    %x = tensor.extract %a[%j] : tensor<4xf32>
  }
  return
}
// refuted: (n, 4) => (n + 1, 4)

// source index_overflow_is_no_fault
func.func @f(%a: index, %b: index, %c: index) -> index {
  %r = affine.linearize_index disjoint [%a, %b, %b] by (%c, %c) : index
  return %r : index
}
// unknown
func.func @f(%a: index, %b: index, %c: index) -> index {
  %area = arith.muli %c, %c overflow<nsw, nuw> : index
  %x = arith.muli %a, %area overflow<nsw> : index
  %y = arith.muli %b, %c overflow<nsw> : index
  %xy = arith.addi %x, %y overflow<nsw> : index
  %r = arith.addi %xy, %b overflow<nsw> : index
  return %r : index
}

// source function_without_a_body
func.func private @g(f32, f32) -> f32
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = call @g(%x, %y) : (f32, f32) -> f32
  return %r : f32
}
// refuted
func.func private @g(f32, f32) -> f32
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = call @g(%y, %x) : (f32, f32) -> f32
  return %r : f32
}
// unknown
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = math.powf %x, %y : f32
  return %r : f32
}

// source index_cast_of_a_memref
func.func @f(%a: tensor<2xi32>) -> tensor<2xindex> {
  %r = arith.index_cast %a : tensor<2xi32> to tensor<2xindex>
  return %r : tensor<2xindex>
}
// unknown
func.func @f(%a: memref<2xi32>) -> memref<2xindex> {
  %r = arith.index_cast %a : memref<2xi32> to memref<2xindex>
  return %r : memref<2xindex>
}

// source a_constant_shape
func.func @f(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %shape = shape.shape_of %a : tensor<2x3xf32> -> tensor<2xindex>
  %r = tensor.reshape %a(%shape) : (tensor<2x3xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// proved: shape_of %a : tensor<2x3xf32> -> => const_shape [2, 3] :
// refuted: shape_of %a : tensor<2x3xf32> -> => const_shape [3, 2] :
