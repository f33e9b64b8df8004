func.func @scale(%x: tensor<3xi8>) -> tensor<3xi8> {
  %weights = arith.constant dense<[65, 66, 67]> : tensor<3xi8>
  %y = arith.addi %x, %weights : tensor<3xi8>
  return %y : tensor<3xi8>
}
