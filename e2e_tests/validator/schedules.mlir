// The transform scripts of the pipelines. Each is run as a pass of its own.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile_matmuls(%module: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    %tiles, %loops:2 = transform.structured.tile_using_for %matmuls tile_sizes [48, 32, 0]
        : (!op) -> (!op, !op, !op)
    transform.yield
  }

  transform.named_sequence @im2col(%module: !op {transform.readonly}) {
    %convolutions = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %module : (!op) -> !op
    %columns, %results = transform.structured.convert_conv2d_to_img2col %convolutions : (!op) -> (!op, !op)
    transform.yield
  }

  // Tiles each contraction, and computes each tile's patches and zeros inside the loop.
  transform.named_sequence @tile_and_fuse(%module: !op {transform.readonly}) {
    %contractions = transform.structured.match ops{["linalg.generic"]} attributes {iterator_types = [
        #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>,
        #linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>]} in %module : (!op) -> !op
    %tiles, %loops:3 = transform.structured.fuse %contractions [1, 8, 16, 0] : (!op) -> (!op, !op, !op, !op)
    %steps, %loop = transform.structured.tile_using_for %tiles tile_sizes [0, 0, 0, 4] : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @tile_epilogues(%module: !op {transform.readonly}) {
    %epilogues = transform.structured.match ops{["linalg.generic"]} attributes {iterator_types = [
        #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>,
        #linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>]} in %module : (!op) -> !op
    %tiles, %loop = transform.structured.tile_using_forall %epilogues tile_sizes [1, 1, 4, 16] : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @vectorize(%module: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
    %vectorized = transform.structured.vectorize_children_and_apply_patterns %functions : (!op) -> !op
    transform.yield
  }
}
