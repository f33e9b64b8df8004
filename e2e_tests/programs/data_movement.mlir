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
