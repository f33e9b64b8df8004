!any = tensor<?x?xf32>

// ----- 1 kernel
func.func @pad(%a: !any, %before: index, %value: f32) -> !any {
  %r = tensor.pad %a low[%before, 2] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : !any to !any
  return %r : !any
}

// ----- 2 kernels
func.func @pad_by_position_of_a_pad(%a: tensor<5x9xi32>) -> tensor<9x12xi32> {
  %seven = arith.constant 7 : i32
  %inner = tensor.pad %a low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %seven : i32
  } : tensor<5x9xi32> to tensor<7x9xi32>
  %r = tensor.pad %inner low[2, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    %d = arith.subi %i, %j : index
    %v = arith.index_cast %d : index to i32
    tensor.yield %v : i32
  } : tensor<7x9xi32> to tensor<9x12xi32>
  return %r : tensor<9x12xi32>
}

// ----- 1 kernel
func.func @concat(%a: !any, %b: tensor<?x5xf32>, %c: !any) -> !any {
  %r = tensor.concat dim(1) %a, %b, %c : (!any, tensor<?x5xf32>, !any) -> !any
  return %r : !any
}

// ----- 1 kernel
func.func @pack(%a: tensor<21x30xf16>, %to: tensor<4x3x8x8xf16>) -> tensor<4x3x8x8xf16> {
  %one = arith.constant 1.0 : f16
  %r = linalg.pack %a padding_value(%one : f16) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [8, 8] into %to : tensor<21x30xf16> -> tensor<4x3x8x8xf16>
  return %r : tensor<4x3x8x8xf16>
}

// ----- 1 kernel
func.func @pack_dynamic(%a: !any, %to: tensor<?x?x8x4xf32>) -> tensor<?x?x8x4xf32> {
  %one = arith.constant 1.0 : f32
  %r = linalg.pack %a padding_value(%one : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4]
      into %to : !any -> tensor<?x?x8x4xf32>
  return %r : tensor<?x?x8x4xf32>
}

// ----- 2 kernels
func.func @unpack(%a: tensor<3x4x8x8xf32>, %to: tensor<21x30xf32>) -> tensor<21x30xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [8, 8] into %to
      : tensor<3x4x8x8xf32> -> tensor<21x30xf32>
  return %r : tensor<21x30xf32>
}

// ----- 2 kernels
func.func @views_as_results(%a: !any) -> (tensor<?xf32>, tensor<3x4xi16>) {
  %flat = tensor.collapse_shape %a [[0, 1]] : !any into tensor<?xf32>
  %same = arith.constant dense<-3> : tensor<3x4xi16>
  return %flat, %same : tensor<?xf32>, tensor<3x4xi16>
}

// ----- 1 kernel
func.func @generate_and_reshape(%x: f32) -> tensor<4x15xf32> {
  %iota = tensor.generate {
  ^bb0(%i: index, %j: index):
    %d = arith.muli %i, %j : index
    %n = arith.index_cast %d : index to i32
    %v = arith.sitofp %n : i32 to f32
    tensor.yield %v : f32
  } : tensor<6x10xf32>
  %same = tensor.splat %x : tensor<6x10xf32>
  %sum = arith.addf %iota, %same : tensor<6x10xf32>
  %shape = arith.constant dense<[4, 15]> : tensor<2xi64>
  %r = tensor.reshape %sum(%shape) : (tensor<6x10xf32>, tensor<2xi64>) -> tensor<4x15xf32>
  return %r : tensor<4x15xf32>
}

// ----- 1 kernel
func.func @insert_slices(%a: tensor<3x40xf16>, %b: tensor<2x8xf16>, %into: tensor<9x40xf16>) -> tensor<9x40xf16> {
  %first = tensor.insert_slice %a into %into[1, 0] [3, 40] [1, 1] : tensor<3x40xf16> into tensor<9x40xf16>
  %r = tensor.insert_slice %b into %first[3, 30] [2, 8] [1, 1] : tensor<2x8xf16> into tensor<9x40xf16>
  return %r : tensor<9x40xf16>
}

// ----- 1 kernel
func.func @constants(%a: tensor<4xi32>) -> (tensor<4xi32>, tensor<2xi1>) {
  %written = arith.constant dense<[5, -6, 7, 8]> : tensor<4xi32>
  %stored = arith.constant dense_resource<weights> : tensor<4xi32>
  %flags = arith.constant dense<[true, false]> : tensor<2xi1>
  %sum = arith.addi %a, %written : tensor<4xi32>
  %r = arith.muli %sum, %stored : tensor<4xi32>
  return %r, %flags : tensor<4xi32>, tensor<2xi1>
}
{-# dialect_resources: {builtin: {weights: "0x0400000001000000020000000300000004000000"}} #-}

// ----- 1 kernel
func.func @upsample(%a: tensor<5x12xf32>) -> tensor<10x24xf32> {
  %c2 = arith.constant 2 : index
  %r = tensor.generate {
  ^bb0(%i: index, %j: index):
    %row = arith.divui %i, %c2 : index
    %column = arith.divui %j, %c2 : index
    %v = tensor.extract %a[%row, %column] : tensor<5x12xf32>
    tensor.yield %v : f32
  } : tensor<10x24xf32>
  return %r : tensor<10x24xf32>
}

// ----- 1 kernel
func.func @concat_of_a_collapse(%a: tensor<4x7xi32>, %b: tensor<5xi32>) -> tensor<33xi32> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<4x7xi32> into tensor<28xi32>
  %r = tensor.concat dim(0) %b, %flat : (tensor<5xi32>, tensor<28xi32>) -> tensor<33xi32>
  return %r : tensor<33xi32>
}
