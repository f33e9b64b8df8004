// examples/matmul.mlir on a grid of 4x4 tiles, with columns along x.
func.func @matmul(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: tensor<?x?xf32>)
    -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %k = tensor.dim %a, %c1 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %result = tp.dispatch shared_outs(%out = %c) -> (tensor<?x?xf32>) count {
    %down = affine.apply affine_map<()[size] -> (size ceildiv 4)>()[%m]
    %across = affine.apply affine_map<()[size] -> (size ceildiv 4)>()[%n]
    tp.counts %across, %down, %c1
  } body(%x, %y, %z, %count_x, %count_y, %count_z) {
    %row = affine.apply affine_map<(id) -> (id * 4)>(%y)
    %column = affine.apply affine_map<(id) -> (id * 4)>(%x)
    %rows = affine.min affine_map<(at)[size] -> (4, size - at)>(%row)[%m]
    %columns = affine.min affine_map<(at)[size] -> (4, size - at)>(%column)[%n]
    %a_tile = tensor.extract_slice %a[%row, 0] [%rows, %k] [1, 1]
        : tensor<?x?xf16> to tensor<?x?xf16>
    %b_tile = tensor.extract_slice %b[0, %column] [%k, %columns] [1, 1]
        : tensor<?x?xf16> to tensor<?x?xf16>
    %c_tile = tensor.extract_slice %out[%row, %column] [%rows, %columns] [1, 1]
        : tensor<?x?xf32> to tensor<?x?xf32>
    %product = linalg.matmul ins(%a_tile, %b_tile : tensor<?x?xf16>, tensor<?x?xf16>)
        outs(%c_tile : tensor<?x?xf32>) -> tensor<?x?xf32>
    tp.commit {
      tensor.parallel_insert_slice %product into %out[%row, %column] [%rows, %columns] [1, 1]
          : tensor<?x?xf32> into tensor<?x?xf32>
    }
  }
  return %result : tensor<?x?xf32>
}
