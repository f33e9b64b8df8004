// Ops that only move elements, each against another way to say it.

// source reshape
func.func @f(%a: tensor<?x?x6xi32>) -> tensor<?x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = tensor.dim %a, %c0 : tensor<?x?x6xi32>
  %n = tensor.dim %a, %c1 : tensor<?x?x6xi32>
  %rows = affine.apply affine_map<()[m, n] -> (m * n * 2)>()[%m, %n]
  %shape = tensor.from_elements %rows, %c3 : tensor<2xindex>
  %r = tensor.reshape %a(%shape) : (tensor<?x?x6xi32>, tensor<2xindex>) -> tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
// proved
func.func @f(%a: tensor<?x?x6xi32>) -> tensor<?x3xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?x6xi32>
  %n = tensor.dim %a, %c1 : tensor<?x?x6xi32>
  %split = tensor.expand_shape %a [[0], [1], [2, 3]] output_shape [%m, %n, 2, 3] : tensor<?x?x6xi32> into tensor<?x?x2x3xi32>
  %r = tensor.collapse_shape %split [[0, 1, 2], [3]] : tensor<?x?x2x3xi32> into tensor<?x3xi32>
  return %r : tensor<?x3xi32>
}
// refuted: [%m, %n, 2, 3] => [%n, %m, 2, 3]

// source concatenate
func.func @f(%a: tensor<?xindex>) -> tensor<?xindex> {
  %three = tensor.generate { ^bb0(%i: index): tensor.yield %i : index } : tensor<3xindex>
  %r = tensor.concat dim(0) %three, %a : (tensor<3xindex>, tensor<?xindex>) -> tensor<?xindex>
  return %r : tensor<?xindex>
}
// proved
func.func @f(%a: tensor<?xindex>) -> tensor<?xindex> {
  %r = tensor.pad %a low[3] high[0] { ^bb0(%i: index): tensor.yield %i : index } : tensor<?xindex> to tensor<?xindex>
  return %r : tensor<?xindex>
}
// refuted: low[3] high[0] => low[0] high[3]

// source transposed_by_strides
func.func @f(%m: memref<?x?xf32>, %i: index, %j: index) -> f32 {
  %t = memref.transpose %m (a, b) -> (b, a) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %r = memref.load %t[%i, %j] : memref<?x?xf32, strided<[1, ?]>>
  return %r : f32
}
// proved
func.func @f(%m: memref<?x?xf32>, %i: index, %j: index) -> f32 {
  %base, %offset, %size:2, %stride:2 = memref.extract_strided_metadata %m : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %t = memref.reinterpret_cast %base to offset: [0], sizes: [%size#1, %size#0], strides: [1, %stride#0]
      : memref<f32> to memref<?x?xf32, strided<[1, ?]>>
  %r = memref.load %t[%i, %j] : memref<?x?xf32, strided<[1, ?]>>
  return %r : f32
}
// refuted: [1, %stride#0] => [1, %size#0]

// source softmax
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// proved
func.func @f(%a: tensor<?xf32>) -> tensor<?xf32> {
  %nan = arith.constant dense<0xFFC00000> : tensor<f32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %max = linalg.reduce { arith.maxnumf } ins(%a : tensor<?xf32>) outs(%nan : tensor<f32>) dimensions = [0]
  %maxes = linalg.broadcast ins(%max : tensor<f32>) outs(%a : tensor<?xf32>) dimensions = [0]
  %shifted = arith.subf %a, %maxes : tensor<?xf32>
  %powers = math.exp %shifted : tensor<?xf32>
  %sum = linalg.reduce { arith.addf } ins(%powers : tensor<?xf32>) outs(%zero : tensor<f32>) dimensions = [0]
  %sums = linalg.broadcast ins(%sum : tensor<f32>) outs(%a : tensor<?xf32>) dimensions = [0]
  %r = arith.divf %powers, %sums : tensor<?xf32>
  return %r : tensor<?xf32>
}
// refuted: ins(%powers => ins(%shifted

// source vector_lanes
func.func @f(%v: vector<2x4xi32>) -> vector<4xi32> {
  %flat = vector.shape_cast %v : vector<2x4xi32> to vector<8xi32>
  %r = vector.shuffle %flat, %flat [4, 1, 2, 15] : vector<8xi32>, vector<8xi32>
  return %r : vector<4xi32>
}
// proved
func.func @f(%v: vector<2x4xi32>) -> vector<4xi32> {
  %top = vector.extract %v[0] : vector<4xi32> from vector<2x4xi32>
  %bottom = vector.extract %v[1] : vector<4xi32> from vector<2x4xi32>
  %middle = vector.extract_strided_slice %top {offsets = [1], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %r = vector.insert_strided_slice %middle, %bottom {offsets = [1], strides = [1]} : vector<2xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
// refuted: offsets = [1], sizes => offsets = [2], sizes

// source outer_product
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.outerproduct %a, %b, %c : vector<2xi32>, vector<2xi32>
  return %r : vector<2x2xi32>
}
// proved
func.func @f(%a: vector<2xi32>, %b: vector<2xi32>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %rows = vector.broadcast %a : vector<2xi32> to vector<2x2xi32>
  %x = vector.transpose %rows, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %y = vector.broadcast %b : vector<2xi32> to vector<2x2xi32>
  %product = arith.muli %x, %y : vector<2x2xi32>
  %r = arith.addi %product, %c : vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// refuted: [1, 0] => [0, 1]

// source masked_memory
func.func @f(%from: memref<8xf32>, %to: memref<8xf32>) {
  %a = memref.subview %from[5] [3] [1] : memref<8xf32> to memref<3xf32, strided<[1], offset: 5>>
  %b = memref.subview %to[5] [3] [1] : memref<8xf32> to memref<3xf32, strided<[1], offset: 5>>
  memref.copy %a, %b : memref<3xf32, strided<[1], offset: 5>> to memref<3xf32, strided<[1], offset: 5>>
  return
}
// proved
func.func @f(%from: memref<8xf32>, %to: memref<8xf32>) {
  %c5 = arith.constant 5 : index
  %mask = vector.constant_mask [3] : vector<4xi1>
  %none = ub.poison : vector<4xf32>
  %v = vector.maskedload %from[%c5], %mask, %none : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %to[%c5], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}
// refuted: constant_mask [3] => constant_mask [4]
// refuted: constant_mask [3] => constant_mask [2]

// source constant_global_and_clone
func.func @f() -> tensor<2xi32> {
  %r = arith.constant dense<[3, 4]> : tensor<2xi32>
  return %r : tensor<2xi32>
}
// proved
memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]>
func.func @f() -> memref<2xi32> {
  %m = memref.get_global @table : memref<2xi32>
  %r = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  return %r : memref<2xi32>
}
// refuted: [3, 4] => [4, 3]
