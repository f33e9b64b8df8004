// The obligations that a rewrite adds. Each twin is a correct program, and only
// breaks one of them.

// source a_grid_is_as_configured tp-distribute
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  linalg.copy {lowering_config = #tp.lowering_config<tile_sizes = [[4, 0], [2, 2]], tile_interchange = [[0, 1], [0, 1]], partitionable_loops = [0]>}
      ins(%a : memref<8x8xf32>) outs(%b : memref<8x8xf32>)
  return
}
// proved
!tile = memref<4x8xf32, strided<[8, 1], offset: ?>>
func.func @f(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  scf.forall (%i) = (0) to (8) step (4) {
    %from = memref.subview %a[%i, 0] [4, 8] [1, 1] : memref<8x8xf32> to !tile
    %to = memref.subview %b[%i, 0] [4, 8] [1, 1] : memref<8x8xf32> to !tile
    linalg.copy {lowering_config = #tp.lowering_config<tile_sizes = [[4, 0], [2, 2]], tile_interchange = [[0, 1], [0, 1]], partitionable_loops = [0]>}
        ins(%from : !tile) outs(%to : !tile)
  } {mapping = [#gpu.block<x>]}
  return
}
// refuted: [2, 2]] => [2, 4]]
// refuted: [0, 1]], part => [1, 0]], part
// refuted: , [2, 2]] => ] ; , [0, 1]], part => ], part
// refuted: loops = [0] => loops = [0, 1]
// refuted: block<x> => block<y>
// refuted: block<x> => block<y> ; copy {lowering_config = => copy {unused =
// refuted: block<x> => block<y> ; copy {lowering_config = => copy {unused = | copy {lowering_config =

// source a_fill_is_as_configured tp-distribute
func.func @f(%x: f32, %b: memref<8xf32>) {
  linalg.fill {lowering_config = #tp.lowering_config<tile_sizes = [[8]]>} ins(%x : f32) outs(%b : memref<8xf32>)
  return
}
// proved
func.func @f(%x: f32, %b: memref<8xf32>) {
  scf.forall (%i) in (1) {
    %first = arith.constant 0 : index
    %is_first = arith.cmpi eq, %i, %first : index
    scf.if %is_first {
      linalg.fill ins(%x : f32) outs(%b : memref<8xf32>)
    }
  } {mapping = [#gpu.block<x>]}
  return
}
// refuted: in (1) => in (2)

// source grids_are_kept tp-outline-dispatches
func.func @f() {
  scf.forall (%i) in (2) {
  } {mapping = [#gpu.block<x>]}
  return
}
// proved
// refuted: in (2) => in (3)
// refuted: return => scf.forall (%j) in (2) {} {mapping = [#gpu.block<x>]} return

// source a_squeeze_adds_no_copy tp-squeeze-unit-batch
func.func @f(%t: tensor<4xf32>, %u: tensor<4xf32>, %x: f32) {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %new = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %new into %t[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}
// proved
// refuted: into %t[0] => into %u[0]
// refuted: into %t[0] => into %t[1]

// source iterations_correspond tp-collapse-to-matmul
#row = affine_map<(k) -> (k)>
#one = affine_map<(k) -> ()>
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>, %c: tensor<i32>) {
  %r = linalg.generic {indexing_maps = [#row, #row, #one], iterator_types = ["reduction"]}
      ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %next = arith.addi %sum, %x : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return
}
// proved: ins(%a, %b => ins(%b, %a
// unknown: ins(%a, %b => ins(%a, %a
// unknown: #row, #one => #row, #row, #one ; %b : tensor<4xi32>, => %b, %b : tensor<4xi32>, tensor<4xi32>, ; %sum: => %z: i32, %sum:
// refuted: return => %s = linalg.dot ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%c : tensor<i32>) -> tensor<i32> return
