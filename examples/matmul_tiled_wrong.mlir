// A wrong tiling of matmul.mlir: the number of tiles is rounded down, so a short
// last tile is dropped. It passes every test whose rows are a multiple of four.
//
//   tileproof check examples/matmul.mlir examples/matmul_tiled_wrong.mlir
func.func @matmul(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %k = tensor.dim %a, %c1 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %tiles = affine.apply affine_map<()[m] -> (m floordiv 4)>()[%m]
  %result = scf.forall (%tile) in (%tiles) shared_outs(%out = %c) -> tensor<?x?xf32> {
    %row = affine.apply affine_map<(tile) -> (tile * 4)>(%tile)
    %rows = affine.min affine_map<(row)[m] -> (4, m - row)>(%row)[%m]
    %a_tile = tensor.extract_slice %a[%row, 0] [%rows, %k] [1, 1]
        : tensor<?x?xf16> to tensor<?x?xf16>
    %c_tile = tensor.extract_slice %out[%row, 0] [%rows, %n] [1, 1]
        : tensor<?x?xf32> to tensor<?x?xf32>
    %product = linalg.matmul ins(%a_tile, %b : tensor<?x?xf16>, tensor<?x?xf16>)
        outs(%c_tile : tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %product into %out[%row, 0] [%rows, %n] [1, 1]
          : tensor<?x?xf32> into tensor<?x?xf32>
    }
  }
  return %result : tensor<?x?xf32>
}
