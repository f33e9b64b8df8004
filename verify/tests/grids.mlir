// Coverage and single writers, for grids of any shape.

// source tail_tile
func.func @f(%a: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %c : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// proved
func.func @f(%a: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = tp.dispatch shared_outs(%out = %c) -> (tensor<?xi32>) count {
    %tiles = affine.apply affine_map<()[n] -> (n ceildiv 8)>()[%n]
    tp.counts %tiles, %c1, %c1
  } body(%x, %y, %z, %nx, %ny, %nz) {
    %at = affine.apply affine_map<(t) -> (t * 8)>(%x)
    %size = affine.min affine_map<(at)[n] -> (8, n - at)>(%at)[%n]
    %in = tensor.extract_slice %a[%at] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %old = tensor.extract_slice %out[%at] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %new = linalg.add ins(%in, %old : tensor<?xi32>, tensor<?xi32>) outs(%old : tensor<?xi32>) -> tensor<?xi32>
    tp.commit { tensor.parallel_insert_slice %new into %out[%at] [%size] [1] : tensor<?xi32> into tensor<?xi32> }
  }
  return %r : tensor<?xi32>
}
// refuted: n ceildiv 8 => n floordiv 8
// refuted: n ceildiv 8 => n floordiv 8 + 2
// refuted: tp.counts %tiles, %c1, %c1 => tp.counts %c1, %tiles, %c1
// refuted: tp.counts %tiles, %c1, %c1 => tp.counts %tiles, %c1, %n
// refuted: (8, n - at) => (9, n - at)
// refuted: extract_slice %out[%at] => extract_slice %out[%c0]

// source swizzled
func.func @f(%m: memref<?x?xi32>) {
  linalg.add ins(%m, %m : memref<?x?xi32>, memref<?x?xi32>) outs(%m : memref<?x?xi32>)
  return
}
// proved
func.func @f(%m: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %rows = memref.dim %m, %c0 : memref<?x?xi32>
  %columns = memref.dim %m, %c1 : memref<?x?xi32>
  %all = arith.muli %rows, %columns : index
  %in_group = arith.muli %c4, %columns : index
  scf.forall (%id) in (%all) {
    %group = arith.divui %id, %in_group : index
    %first = arith.muli %group, %c4 : index
    %left = arith.subi %rows, %first : index
    %height = arith.minsi %left, %c4 : index
    %rest = arith.remui %id, %in_group : index
    %down = arith.remui %rest, %height : index
    %i = arith.addi %first, %down : index
    %j = arith.divui %rest, %height : index
    %x = memref.load %m[%i, %j] : memref<?x?xi32>
    %y = arith.addi %x, %x : i32
    memref.store %y, %m[%i, %j] : memref<?x?xi32>
  }
  return
}
// refuted: minsi %left, %c4 => minsi %c4, %c4
// refuted: divui %rest, %height => divui %rest, %c4

// source persistent
func.func @f(%m: memref<?xi32>) {
  linalg.add ins(%m, %m : memref<?xi32>, memref<?xi32>) outs(%m : memref<?xi32>)
  return
}
// proved
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %workers = arith.constant 304 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %tiles = affine.apply affine_map<()[n] -> (n ceildiv 16)>()[%n]
  scf.forall (%id) in (304) {
    scf.for %tile = %id to %tiles step %workers {
      %at = affine.apply affine_map<(t) -> (t * 16)>(%tile)
      %size = affine.min affine_map<(at)[n] -> (16, n - at)>(%at)[%n]
      %v = memref.subview %m[%at] [%size] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
      linalg.add ins(%v, %v : memref<?xi32, strided<[1], offset: ?>>, memref<?xi32, strided<[1], offset: ?>>)
          outs(%v : memref<?xi32, strided<[1], offset: ?>>)
    }
  }
  return
}
// refuted: in (304) => in (303)
// refuted: in (304) => in (305)

// source reads_what_another_writes
func.func @f(%a: tensor<8xi32>) -> tensor<8xi32> {
  %high = tensor.extract_slice %a[4] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %r = tensor.insert_slice %high into %a[0] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}
// proved
func.func @f(%a: tensor<8xi32>) -> tensor<8xi32> {
  %r = scf.forall (%i) in (8) shared_outs(%out = %a) -> tensor<8xi32> {
    %from = affine.apply affine_map<(i) -> (i mod 4 + 4)>(%i)
    %x = tensor.extract_slice %a[%from] [1] [1] : tensor<8xi32> to tensor<1xi32>
    scf.forall.in_parallel { tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xi32> into tensor<8xi32> }
  }
  return %r : tensor<8xi32>
}
// unknown: %a[%from] => %out[%from]
// refuted: i mod 4 + 4 => i mod 2 + 4

// source whole_tile_filled_then_subtiles_summed
func.func @f(%a: memref<?x3xi32>, %c: memref<?xi32>) {
  %one = arith.constant 1 : i32
  linalg.fill ins(%one : i32) outs(%c : memref<?xi32>)
  linalg.reduce { arith.addi } ins(%a : memref<?x3xi32>) outs(%c : memref<?xi32>) dimensions = [1]
  return
}
// proved
!row = memref<?xi32, strided<[1], offset: ?>>
!rows = memref<?x3xi32, strided<[3, 1], offset: ?>>
func.func @f(%a: memref<?x3xi32>, %c: memref<?xi32>) {
  %one = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %n = memref.dim %c, %c0 : memref<?xi32>
  scf.forall (%i) = (0) to (%n) step (32) {
    %size = affine.min affine_map<(i)[n] -> (32, n - i)>(%i)[%n]
    %tile = memref.subview %c[%i] [%size] [1] : memref<?xi32> to !row
    linalg.fill ins(%one : i32) outs(%tile : !row)
    scf.for %j = %c0 to %size step %c7 {
      %part = affine.min affine_map<(j)[n] -> (7, n - j)>(%j)[%size]
      %at = arith.addi %i, %j : index
      %in = memref.subview %a[%at, 0] [%part, 3] [1, 1] : memref<?x3xi32> to !rows
      %out = memref.subview %tile[%j] [%part] [1] : !row to !row
      linalg.reduce { arith.addi } ins(%in : !rows) outs(%out : !row) dimensions = [1]
    }
  }
  return
}
// refuted: (7, n - j) => (6, n - j)

// source affine_parallel
func.func @f(%m: memref<100xi32>) {
  linalg.add ins(%m, %m : memref<100xi32>, memref<100xi32>) outs(%m : memref<100xi32>)
  return
}
// proved
func.func @f(%m: memref<100xi32>) {
  affine.parallel (%i, %j) = (0, 0) to (100, 4) step (4, 1) {
    %x = affine.load %m[%i + %j] : memref<100xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %m[%i + %j] : memref<100xi32>
  }
  return
}
// refuted: step (4, 1) => step (2, 1)
// refuted: (100, 4) => (96, 4)
