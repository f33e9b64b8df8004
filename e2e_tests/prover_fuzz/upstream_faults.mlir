// Programs that a step of MLIR 21 gets wrong. The test applies each step, has
// the result refuted, and has mlir-runner give the wrong value on the witness.

// The casts are dropped, though the first one wraps.
// step: canonicalize
func.func @f(%i: index) -> index {
  %narrow = arith.index_cast %i : index to i16
  %wide = arith.index_cast %narrow : i16 to index
  return %wide : index
}

// -----
// It becomes a linalg.copy.
// step: linalg-specialize-generic-ops
#same = affine_map<(i) -> (i)>
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) {
  linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%b : memref<4xi32>) {
  ^bb0(%x: i32, %old: i32):
    %zero = arith.subi %x, %x : i32
    linalg.yield %zero : i32
  }
  return
}

// -----
// The key is cut to 32 bits.
// step: convert-scf-to-cf
func.func @f(%key: index, %a: i32, %b: i32) -> i32 {
  %x = scf.index_switch %key -> i32
  case 3 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %x : i32
}

// -----
// The least of -0 and +0 becomes +0.
// step: arith-expand
func.func @f(%a: f32, %b: f32) -> f32 {
  %x = arith.minimumf %a, %b : f32
  return %x : f32
}

// -----
// A loop that ends before it starts gains a trip.
// step: scf-for-loop-peeling
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %trips = scf.for %i = %c2 to %n step %c3 iter_args(%k = %c0) -> index {
    %next = arith.addi %k, %c1 : index
    scf.yield %next : index
  }
  return %trips : index
}

// -----
// Each tile divides its own counter, as if it started at a multiple of 2.
// step: transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}

// -----
// The comparison is made in i32, where the number is negative.
// step: arith-int-range-narrowing{int-bitwidths-supported=32}
func.func @f(%n: i32) -> i1 {
  %c1 = arith.constant 1 : index
  %i = arith.index_castui %n : i32 to index
  %more = arith.cmpi sgt, %i, %c1 : index
  return %more : i1
}

// -----
// The last vector is cut off at the memref's end, and not at the loop's.
// step: affine-super-vectorize{virtual-vector-size=2}
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %a[%i] : memref<4xf32>
    affine.store %x, %b[%i] : memref<4xf32>
  }
  return
}

// -----
// A masked write is taken to replace all of its destination, which is not copied.
// step: one-shot-bufferize{bufferize-function-boundaries}
func.func @f(%a: tensor<2xi32>, %n: index, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %n : vector<2xi1>
  %v = vector.broadcast %x : i32 to vector<2xi32>
  %b = vector.transfer_write %v, %a[%c0], %mask {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}

// -----
// Each tile is normalised by itself.
// step: transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----
// Each tile starts from the same index.
// step: transform.structured.tile_using_for %op tile_sizes [0, 2] : (!op) -> (!op, !op)
func.func @f(%least: f64, %most: f64, %seed: i32, %a: memref<1x4xf32>) {
  linalg.fill_rng_2d ins(%least, %most, %seed : f64, f64, i32) outs(%a : memref<1x4xf32>)
  return
}

// -----
// The fill moves into the loop, and wipes the sum in each trip.
// step: %f = transform.get_parent_op %op : (!op) -> !op %dot = transform.structured.match ops{["linalg.dot"]} in %f : (!op) -> !op %fused:2 = transform.structured.fuse %dot [2] : (!op) -> (!op, !op)
func.func @f(%a: tensor<4xi32>, %start: i32, %into: tensor<i32>) -> tensor<i32> {
  %filled = linalg.fill ins(%start : i32) outs(%into : tensor<i32>) -> tensor<i32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%filled : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----
// Each copy of the sum starts from the initial value.
// step: transform.loop.unroll_and_jam %op {factor = 2} : !op
func.func @f(%a: memref<6xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 6 iter_args(%sum = %start) -> i32 {
    %x = affine.load %a[%i] : memref<6xi32>
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}

// -----
// The index becomes that of a part.
// step: transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 0} : (!op) -> (!op, !op, !op, !op)
func.func @f(%a: tensor<4xi32>, %start: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<4xi32>) outs(%start : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %i = linalg.index 0 : index
    %weight = arith.index_cast %i : index to i32
    %term = arith.muli %x, %weight : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// -----
// The padding becomes the constant too.
// step: canonicalize
func.func @f(%padding: i32, %into: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %ones = arith.constant dense<1> : tensor<3xi32>
  %r = linalg.pack %ones padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [4] into %into : tensor<3xi32> -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}

// -----
// The rows that the loop steps over are copied back from a new buffer.
// step: affine-data-copy-generate{generate-dma=0 fast-mem-space=0}
func.func @f(%a: memref<8x2xi32>, %x: i32) {
  affine.for %i = 0 to 8 step 3 {
    affine.for %j = 0 to 2 {
      affine.store %x, %a[%i, %j] : memref<8x2xi32>
    }
  }
  return
}

// -----
// A loop of blocks updates in place the tensor that it also reads as it was.
// step: one-shot-bufferize{bufferize-function-boundaries}
func.func @f(%a: tensor<1xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^header(%c0, %a : index, tensor<1xi32>)
^header(%i: index, %carried: tensor<1xi32>):
  %more = arith.cmpi slt, %i, %c1 : index
  cf.cond_br %more, ^body, ^exit
^body:
  %next = tensor.insert %x into %carried[%c0] : tensor<1xi32>
  %j = arith.addi %i, %c1 : index
  cf.br ^header(%j, %next : index, tensor<1xi32>)
^exit:
  %old = tensor.extract %a[%c0] : tensor<1xi32>
  %new = tensor.extract %carried[%c0] : tensor<1xi32>
  %r = arith.subi %new, %old : i32
  return %r : i32
}

// -----
// The vector is copied to the start of the memref, wherever it should go.
// step: .vector.split_transfer_full_partial split_transfer_strategy = "linalg-copy"
func.func @f(%a: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[21, 22, 23]> : vector<3xi32>
  vector.transfer_write %v, %a[%c1] : vector<3xi32>, memref<2xi32>
  return
}
