// A proof in the place of CHECK lines: the pass may print anything that is right.
// RUN: mlir-opt %s --canonicalize | tileproof check %s -

func.func @slice_of_cast(%a: tensor<8x16xf32>, %row: index) -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %cast = tensor.cast %a : tensor<8x16xf32> to tensor<?x?xf32>
  %slice = tensor.extract_slice %cast[%row, %c4] [1, %c4] [1, 2] : tensor<?x?xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}
