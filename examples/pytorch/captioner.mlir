#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map5 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map6 = affine_map<(d0, d1, d2) -> (d0, d1, 0)>
#map7 = affine_map<(d0, d1, d2) -> (d2)>
#map8 = affine_map<(d0, d1) -> (d0, d1)>
#map9 = affine_map<(d0, d1) -> (d1)>
#map10 = affine_map<(d0, d1) -> (0, d1)>
#map11 = affine_map<(d0, d1) -> (d0, 0)>
#map12 = affine_map<(d0, d1) -> ()>
#map13 = affine_map<(d0, d1, d2, d3) -> (d2, d3)>
#map14 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
#map15 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, 0)>
module {
  func.func @main(%arg0: tensor<2x3x12x12xf32>, %arg1: tensor<2x7xi64>) -> tensor<2x8x40xf32> {
    %c0_i64 = arith.constant 0 : i64
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %c40 = arith.constant 40 : index
    %cst_2 = arith.constant 0.000000e+00 : f64
    %true = arith.constant true
    %cst_3 = arith.constant 5.000000e-01 : f32
    %cst_4 = arith.constant dense<0.000000e+00> : tensor<2x2x8x8xf32>
    %cst_5 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_6 = arith.constant dense<0xFF800000> : tensor<f32>
    %cst_7 = arith.constant dense<true> : tensor<8x8xi1>
    %cst_8 = arith.constant dense_resource<torch_tensor_40_torch.float32> : tensor<40xf32>
    %cst_9 = arith.constant dense_resource<torch_tensor_40_16_torch.float32_1> : tensor<40x16xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_16_torch.float32_5> : tensor<16xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_16_32_torch.float32> : tensor<16x32xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_32_torch.float32> : tensor<32xf32>
    %cst_13 = arith.constant dense_resource<torch_tensor_32_16_torch.float32> : tensor<32x16xf32>
    %cst_14 = arith.constant dense_resource<torch_tensor_16_torch.float32_4> : tensor<16xf32>
    %cst_15 = arith.constant dense_resource<torch_tensor_16_torch.float32_3> : tensor<16xf32>
    %cst_16 = arith.constant 0xFFF0000000000000 : f64
    %cst_17 = arith.constant 0.59460355750136051 : f64
    %cst_18 = arith.constant dense_resource<torch_tensor_48_torch.float32> : tensor<48xf32>
    %cst_19 = arith.constant dense_resource<torch_tensor_48_16_torch.float32> : tensor<48x16xf32>
    %cst_20 = arith.constant dense_resource<torch_tensor_16_torch.float32_2> : tensor<16xf32>
    %cst_21 = arith.constant dense_resource<torch_tensor_16_torch.float32_1> : tensor<16xf32>
    %cst_22 = arith.constant dense_resource<torch_tensor_40_16_torch.float32> : tensor<40x16xf32>
    %cst_23 = arith.constant dense_resource<torch_tensor_16_torch.float32> : tensor<16xf32>
    %cst_24 = arith.constant dense_resource<torch_tensor_16_8_3_3_torch.float32> : tensor<16x8x3x3xf32>
    %cst_25 = arith.constant dense_resource<torch_tensor_8_torch.float32_4> : tensor<8xf32>
    %cst_26 = arith.constant dense_resource<torch_tensor_8_torch.float32_3> : tensor<8xf32>
    %cst_27 = arith.constant 1.000000e-05 : f64
    %cst_28 = arith.constant dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>
    %cst_29 = arith.constant dense_resource<torch_tensor_8_torch.float32_1> : tensor<8xf32>
    %cst_30 = arith.constant dense_resource<torch_tensor_8_3_3_3_torch.float32> : tensor<8x3x3x3xf32>
    %cst_31 = arith.constant dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>
    %cst_32 = arith.constant 4.000000e+00 : f32
    %cst_33 = arith.constant 1.600000e+01 : f64
    %cst_34 = arith.constant 1.600000e+01 : f32
    %cst_35 = arith.constant 1.41421354 : f32
    %padded = tensor.pad %arg0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg2: index, %arg3: index, %arg4: index, %arg5: index):
      tensor.yield %cst : f32
    } : tensor<2x3x12x12xf32> to tensor<2x3x14x14xf32>
    %0 = tensor.empty() : tensor<2x8x12x12xf32>
    %broadcasted = linalg.broadcast ins(%cst_31 : tensor<8xf32>) outs(%0 : tensor<2x8x12x12xf32>) dimensions = [0, 2, 3] 
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %cst_30 : tensor<2x3x14x14xf32>, tensor<8x3x3x3xf32>) outs(%broadcasted : tensor<2x8x12x12xf32>) -> tensor<2x8x12x12xf32>
    %2 = tensor.empty() : tensor<8xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_28 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.truncf %cst_27 : f64 to f32
      %128 = arith.addf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<8xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = math.sqrt %in : f32
      linalg.yield %127 : f32
    } -> tensor<8xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.cmpf one, %in, %cst : f32
      cf.assert %127, "unimplemented: tensor with zero element"
      %128 = arith.divf %cst_0, %in : f32
      linalg.yield %128 : f32
    } -> tensor<8xf32>
    %expanded = tensor.expand_shape %cst_29 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_36 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %expanded : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.subf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x12x12xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_36 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x12x12xf32>
    %expanded_37 = tensor.expand_shape %cst_26 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_37 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x12x12xf32>
    %expanded_38 = tensor.expand_shape %cst_25 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_38 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x12x12xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<2x8x12x12xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.cmpf ugt, %in, %cst : f32
      %128 = arith.select %127, %in, %cst : f32
      linalg.yield %128 : f32
    } -> tensor<2x8x12x12xf32>
    %11 = tensor.empty() : tensor<2x8x6x6xf32>
    %12 = linalg.fill ins(%cst_1 : f32) outs(%11 : tensor<2x8x6x6xf32>) -> tensor<2x8x6x6xf32>
    %13 = tensor.empty() : tensor<2x2xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%10, %13 : tensor<2x8x12x12xf32>, tensor<2x2xf32>) outs(%12 : tensor<2x8x6x6xf32>) -> tensor<2x8x6x6xf32>
    %15 = tensor.empty() : tensor<2x16x2x2xf32>
    %broadcasted_39 = linalg.broadcast ins(%cst_23 : tensor<16xf32>) outs(%15 : tensor<2x16x2x2xf32>) dimensions = [0, 2, 3] 
    %16 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%14, %cst_24 : tensor<2x8x6x6xf32>, tensor<16x8x3x3xf32>) outs(%broadcasted_39 : tensor<2x16x2x2xf32>) -> tensor<2x16x2x2xf32>
    %17 = tensor.empty() : tensor<2x16x1x1xf32>
    %18 = linalg.fill ins(%cst : f32) outs(%17 : tensor<2x16x1x1xf32>) -> tensor<2x16x1x1xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%16 : tensor<2x16x2x2xf32>) outs(%18 : tensor<2x16x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.addf %in, %out : f32
      linalg.yield %127 : f32
    } -> tensor<2x16x1x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19 : tensor<2x16x1x1xf32>) outs(%17 : tensor<2x16x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.divf %in, %cst_32 : f32
      linalg.yield %127 : f32
    } -> tensor<2x16x1x1xf32>
    %collapsed = tensor.collapse_shape %20 [[0], [1, 2, 3]] : tensor<2x16x1x1xf32> into tensor<2x16xf32>
    %expanded_40 = tensor.expand_shape %collapsed [[0], [1, 2]] output_shape [2, 1, 16] : tensor<2x16xf32> into tensor<2x1x16xf32>
    %21 = tensor.empty() : tensor<2x7x16xf32>
    %22 = linalg.generic {indexing_maps = [#map4, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<2x7xi64>) outs(%21 : tensor<2x7x16xf32>) {
    ^bb0(%in: i64, %out: f32):
      %127 = arith.index_cast %in : i64 to index
      %128 = linalg.index 2 : index
      %129 = arith.cmpi slt, %127, %c40 : index
      cf.assert %129, "index must be smaller than dim size"
      %130 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %130, "index must be larger or equal to 0"
      %extracted = tensor.extract %cst_22[%127, %128] : tensor<40x16xf32>
      linalg.yield %extracted : f32
    } -> tensor<2x7x16xf32>
    %concat = tensor.concat dim(1) %expanded_40, %22 : (tensor<2x1x16xf32>, tensor<2x7x16xf32>) -> tensor<2x8x16xf32>
    %23 = tensor.empty() : tensor<2x8x16xf64>
    %24 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%concat : tensor<2x8x16xf32>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f32, %out: f64):
      %127 = arith.extf %in : f32 to f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %25 = tensor.empty() : tensor<2x8x1xf64>
    %26 = linalg.fill ins(%cst_2 : f64) outs(%25 : tensor<2x8x1xf64>) -> tensor<2x8x1xf64>
    %27 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%24 : tensor<2x8x16xf64>) outs(%26 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.addf %in, %out : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %28 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%27 : tensor<2x8x1xf64>) outs(%25 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.divf %in, %cst_33 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %29 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%24, %28 : tensor<2x8x16xf64>, tensor<2x8x1xf64>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f64, %in_72: f64, %out: f64):
      %127 = arith.subf %in, %in_72 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %30 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%29, %29 : tensor<2x8x16xf64>, tensor<2x8x16xf64>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f64, %in_72: f64, %out: f64):
      %127 = arith.mulf %in, %in_72 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %31 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%30 : tensor<2x8x16xf64>) outs(%26 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.addf %in, %out : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %32 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%31 : tensor<2x8x1xf64>) outs(%25 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.divf %in, %cst_33 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %33 = tensor.empty() : tensor<2x8x1xf32>
    %34 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%32 : tensor<2x8x1xf64>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %127 = arith.truncf %in : f64 to f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %35 = linalg.fill ins(%cst : f32) outs(%33 : tensor<2x8x1xf32>) -> tensor<2x8x1xf32>
    %36 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%concat : tensor<2x8x16xf32>) outs(%35 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.addf %in, %out : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %37 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%36 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.divf %in, %cst_34 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %38 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%34 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.truncf %cst_27 : f64 to f32
      %128 = arith.addf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<2x8x1xf32>
    %39 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%38 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = math.rsqrt %in : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %40 = tensor.empty() : tensor<2x8x16xf32>
    %41 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%concat, %37 : tensor<2x8x16xf32>, tensor<2x8x1xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.subf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %42 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%41, %39 : tensor<2x8x16xf32>, tensor<2x8x1xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %43 = linalg.generic {indexing_maps = [#map5, #map7, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%42, %cst_21 : tensor<2x8x16xf32>, tensor<16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %44 = linalg.generic {indexing_maps = [#map5, #map7, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%43, %cst_20 : tensor<2x8x16xf32>, tensor<16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %collapsed_41 = tensor.collapse_shape %44 [[0, 1], [2]] : tensor<2x8x16xf32> into tensor<16x16xf32>
    %45 = tensor.empty() : tensor<16x48xf32>
    %transposed = linalg.transpose ins(%cst_19 : tensor<48x16xf32>) outs(%45 : tensor<16x48xf32>) permutation = [1, 0] 
    %46 = linalg.fill ins(%cst : f32) outs(%45 : tensor<16x48xf32>) -> tensor<16x48xf32>
    %47 = linalg.matmul ins(%collapsed_41, %transposed : tensor<16x16xf32>, tensor<16x48xf32>) outs(%46 : tensor<16x48xf32>) -> tensor<16x48xf32>
    %48 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%47, %cst_18 : tensor<16x48xf32>, tensor<48xf32>) outs(%45 : tensor<16x48xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<16x48xf32>
    %expanded_42 = tensor.expand_shape %48 [[0, 1], [2]] output_shape [2, 8, 48] : tensor<16x48xf32> into tensor<2x8x48xf32>
    %extracted_slice = tensor.extract_slice %expanded_42[0, 0, 0] [2, 8, 16] [1, 1, 1] : tensor<2x8x48xf32> to tensor<2x8x16xf32>
    %extracted_slice_43 = tensor.extract_slice %expanded_42[0, 0, 16] [2, 8, 16] [1, 1, 1] : tensor<2x8x48xf32> to tensor<2x8x16xf32>
    %extracted_slice_44 = tensor.extract_slice %expanded_42[0, 0, 32] [2, 8, 16] [1, 1, 1] : tensor<2x8x48xf32> to tensor<2x8x16xf32>
    %expanded_45 = tensor.expand_shape %extracted_slice [[0], [1], [2, 3]] output_shape [2, 8, 2, 8] : tensor<2x8x16xf32> into tensor<2x8x2x8xf32>
    %49 = tensor.empty() : tensor<2x2x8x8xf32>
    %transposed_46 = linalg.transpose ins(%expanded_45 : tensor<2x8x2x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) permutation = [0, 2, 1, 3] 
    %expanded_47 = tensor.expand_shape %extracted_slice_43 [[0], [1], [2, 3]] output_shape [2, 8, 2, 8] : tensor<2x8x16xf32> into tensor<2x8x2x8xf32>
    %expanded_48 = tensor.expand_shape %extracted_slice_44 [[0], [1], [2, 3]] output_shape [2, 8, 2, 8] : tensor<2x8x16xf32> into tensor<2x8x2x8xf32>
    %transposed_49 = linalg.transpose ins(%expanded_48 : tensor<2x8x2x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) permutation = [0, 2, 1, 3] 
    %50 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_46 : tensor<2x2x8x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.truncf %cst_17 : f64 to f32
      %128 = arith.mulf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<2x2x8x8xf32>
    %51 = tensor.empty() : tensor<8xi64>
    %52 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%51 : tensor<8xi64>) {
    ^bb0(%out: i64):
      %127 = linalg.index 0 : index
      %128 = arith.index_cast %127 : index to i64
      linalg.yield %128 : i64
    } -> tensor<8xi64>
    %expanded_50 = tensor.expand_shape %52 [[0, 1]] output_shape [1, 8] : tensor<8xi64> into tensor<1x8xi64>
    %expanded_51 = tensor.expand_shape %52 [[0, 1]] output_shape [8, 1] : tensor<8xi64> into tensor<8x1xi64>
    %53 = tensor.empty() : tensor<8x8xi64>
    %54 = linalg.generic {indexing_maps = [#map10, #map11, #map8], iterator_types = ["parallel", "parallel"]} ins(%expanded_50, %expanded_51 : tensor<1x8xi64>, tensor<8x1xi64>) outs(%53 : tensor<8x8xi64>) {
    ^bb0(%in: i64, %in_72: i64, %out: i64):
      %127 = arith.subi %in, %in_72 : i64
      linalg.yield %127 : i64
    } -> tensor<8x8xi64>
    %55 = tensor.empty() : tensor<8x8xi1>
    %56 = linalg.generic {indexing_maps = [#map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%54 : tensor<8x8xi64>) outs(%55 : tensor<8x8xi1>) {
    ^bb0(%in: i64, %out: i1):
      %127 = arith.cmpi sle, %in, %c0_i64 : i64
      linalg.yield %127 : i1
    } -> tensor<8x8xi1>
    %57 = linalg.generic {indexing_maps = [#map8, #map8, #map8], iterator_types = ["parallel", "parallel"]} ins(%56, %cst_7 : tensor<8x8xi1>, tensor<8x8xi1>) outs(%55 : tensor<8x8xi1>) {
    ^bb0(%in: i1, %in_72: i1, %out: i1):
      %127 = arith.andi %in, %in_72 : i1
      linalg.yield %127 : i1
    } -> tensor<8x8xi1>
    %58 = tensor.empty() : tensor<8x8xf32>
    %59 = linalg.generic {indexing_maps = [#map8, #map12, #map12, #map8], iterator_types = ["parallel", "parallel"]} ins(%57, %cst_5, %cst_6 : tensor<8x8xi1>, tensor<f32>, tensor<f32>) outs(%58 : tensor<8x8xf32>) {
    ^bb0(%in: i1, %in_72: f32, %in_73: f32, %out: f32):
      %127 = arith.select %in, %in_72, %in_73 : f32
      linalg.yield %127 : f32
    } -> tensor<8x8xf32>
    %transposed_52 = linalg.transpose ins(%expanded_47 : tensor<2x8x2x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) permutation = [0, 2, 3, 1] 
    %60 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%transposed_52 : tensor<2x2x8x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.truncf %cst_17 : f64 to f32
      %128 = arith.mulf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<2x2x8x8xf32>
    %collapsed_53 = tensor.collapse_shape %50 [[0, 1], [2], [3]] : tensor<2x2x8x8xf32> into tensor<4x8x8xf32>
    %collapsed_54 = tensor.collapse_shape %60 [[0, 1], [2], [3]] : tensor<2x2x8x8xf32> into tensor<4x8x8xf32>
    %61 = tensor.empty() : tensor<4x8x8xf32>
    %62 = linalg.fill ins(%cst : f32) outs(%61 : tensor<4x8x8xf32>) -> tensor<4x8x8xf32>
    %63 = linalg.batch_matmul ins(%collapsed_53, %collapsed_54 : tensor<4x8x8xf32>, tensor<4x8x8xf32>) outs(%62 : tensor<4x8x8xf32>) -> tensor<4x8x8xf32>
    %expanded_55 = tensor.expand_shape %63 [[0, 1], [2], [3]] output_shape [2, 2, 8, 8] : tensor<4x8x8xf32> into tensor<2x2x8x8xf32>
    %64 = linalg.generic {indexing_maps = [#map1, #map13, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%expanded_55, %59 : tensor<2x2x8x8xf32>, tensor<8x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x8xf32>
    %65 = tensor.empty() : tensor<2x2x8xi64>
    %66 = linalg.fill ins(%c0_i64 : i64) outs(%65 : tensor<2x2x8xi64>) -> tensor<2x2x8xi64>
    %67 = tensor.empty() : tensor<2x2x8xf32>
    %68 = linalg.fill ins(%cst_1 : f32) outs(%67 : tensor<2x2x8xf32>) -> tensor<2x2x8xf32>
    %69:2 = linalg.generic {indexing_maps = [#map1, #map14, #map14], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%64 : tensor<2x2x8x8xf32>) outs(%68, %66 : tensor<2x2x8xf32>, tensor<2x2x8xi64>) {
    ^bb0(%in: f32, %out: f32, %out_72: i64):
      %127 = linalg.index 3 : index
      %128 = arith.index_cast %127 : index to i64
      %129 = arith.maximumf %in, %out : f32
      %130 = arith.cmpf ogt, %in, %out : f32
      %131 = arith.select %130, %128, %out_72 : i64
      linalg.yield %129, %131 : f32, i64
    } -> (tensor<2x2x8xf32>, tensor<2x2x8xi64>)
    %expanded_56 = tensor.expand_shape %69#0 [[0], [1], [2, 3]] output_shape [2, 2, 8, 1] : tensor<2x2x8xf32> into tensor<2x2x8x1xf32>
    %70 = linalg.generic {indexing_maps = [#map1, #map15, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%64, %expanded_56 : tensor<2x2x8x8xf32>, tensor<2x2x8x1xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.subf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x8xf32>
    %71 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%70 : tensor<2x2x8x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = math.exp %in : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x8xf32>
    %72 = tensor.empty() : tensor<2x2x8x1xf32>
    %73 = linalg.fill ins(%cst : f32) outs(%72 : tensor<2x2x8x1xf32>) -> tensor<2x2x8x1xf32>
    %74 = linalg.generic {indexing_maps = [#map1, #map15], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%71 : tensor<2x2x8x8xf32>) outs(%73 : tensor<2x2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.addf %in, %out : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x1xf32>
    %75 = linalg.generic {indexing_maps = [#map1, #map15, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%71, %74 : tensor<2x2x8x8xf32>, tensor<2x2x8x1xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.divf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x8xf32>
    %76 = tensor.empty() : tensor<2x2x8x8xi1>
    %77 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%64 : tensor<2x2x8x8xf32>) outs(%76 : tensor<2x2x8x8xi1>) {
    ^bb0(%in: f32, %out: i1):
      %127 = arith.extf %in : f32 to f64
      %128 = arith.cmpf oeq, %127, %cst_16 : f64
      linalg.yield %128 : i1
    } -> tensor<2x2x8x8xi1>
    %78 = tensor.empty() : tensor<2x2x8x1xi1>
    %79 = linalg.fill ins(%true : i1) outs(%78 : tensor<2x2x8x1xi1>) -> tensor<2x2x8x1xi1>
    %80 = linalg.generic {indexing_maps = [#map1, #map15], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%77 : tensor<2x2x8x8xi1>) outs(%79 : tensor<2x2x8x1xi1>) {
    ^bb0(%in: i1, %out: i1):
      %127 = arith.andi %in, %out : i1
      linalg.yield %127 : i1
    } -> tensor<2x2x8x1xi1>
    %81 = linalg.generic {indexing_maps = [#map15, #map1, #map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%80, %cst_4, %75 : tensor<2x2x8x1xi1>, tensor<2x2x8x8xf32>, tensor<2x2x8x8xf32>) outs(%49 : tensor<2x2x8x8xf32>) {
    ^bb0(%in: i1, %in_72: f32, %in_73: f32, %out: f32):
      %127 = arith.select %in, %in_72, %in_73 : f32
      linalg.yield %127 : f32
    } -> tensor<2x2x8x8xf32>
    %collapsed_57 = tensor.collapse_shape %81 [[0, 1], [2], [3]] : tensor<2x2x8x8xf32> into tensor<4x8x8xf32>
    %collapsed_58 = tensor.collapse_shape %transposed_49 [[0, 1], [2], [3]] : tensor<2x2x8x8xf32> into tensor<4x8x8xf32>
    %82 = linalg.batch_matmul ins(%collapsed_57, %collapsed_58 : tensor<4x8x8xf32>, tensor<4x8x8xf32>) outs(%62 : tensor<4x8x8xf32>) -> tensor<4x8x8xf32>
    %expanded_59 = tensor.expand_shape %82 [[0, 1], [2], [3]] output_shape [2, 2, 8, 8] : tensor<4x8x8xf32> into tensor<2x2x8x8xf32>
    %83 = tensor.empty() : tensor<2x8x2x8xf32>
    %transposed_60 = linalg.transpose ins(%expanded_59 : tensor<2x2x8x8xf32>) outs(%83 : tensor<2x8x2x8xf32>) permutation = [0, 2, 1, 3] 
    %collapsed_61 = tensor.collapse_shape %transposed_60 [[0], [1], [2, 3]] : tensor<2x8x2x8xf32> into tensor<2x8x16xf32>
    %84 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%concat, %collapsed_61 : tensor<2x8x16xf32>, tensor<2x8x16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %85 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84 : tensor<2x8x16xf32>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f32, %out: f64):
      %127 = arith.extf %in : f32 to f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %86 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%85 : tensor<2x8x16xf64>) outs(%26 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.addf %in, %out : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %87 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%86 : tensor<2x8x1xf64>) outs(%25 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.divf %in, %cst_33 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %88 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%85, %87 : tensor<2x8x16xf64>, tensor<2x8x1xf64>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f64, %in_72: f64, %out: f64):
      %127 = arith.subf %in, %in_72 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %89 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%88, %88 : tensor<2x8x16xf64>, tensor<2x8x16xf64>) outs(%23 : tensor<2x8x16xf64>) {
    ^bb0(%in: f64, %in_72: f64, %out: f64):
      %127 = arith.mulf %in, %in_72 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x16xf64>
    %90 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%89 : tensor<2x8x16xf64>) outs(%26 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.addf %in, %out : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %91 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%90 : tensor<2x8x1xf64>) outs(%25 : tensor<2x8x1xf64>) {
    ^bb0(%in: f64, %out: f64):
      %127 = arith.divf %in, %cst_33 : f64
      linalg.yield %127 : f64
    } -> tensor<2x8x1xf64>
    %92 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%91 : tensor<2x8x1xf64>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f64, %out: f32):
      %127 = arith.truncf %in : f64 to f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %93 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%84 : tensor<2x8x16xf32>) outs(%35 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.addf %in, %out : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %94 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%93 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.divf %in, %cst_34 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %95 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%92 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.truncf %cst_27 : f64 to f32
      %128 = arith.addf %in, %127 : f32
      linalg.yield %128 : f32
    } -> tensor<2x8x1xf32>
    %96 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%95 : tensor<2x8x1xf32>) outs(%33 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = math.rsqrt %in : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %97 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84, %94 : tensor<2x8x16xf32>, tensor<2x8x1xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.subf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %98 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%97, %96 : tensor<2x8x16xf32>, tensor<2x8x1xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %99 = linalg.generic {indexing_maps = [#map5, #map7, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%98, %cst_15 : tensor<2x8x16xf32>, tensor<16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.mulf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %100 = linalg.generic {indexing_maps = [#map5, #map7, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%99, %cst_14 : tensor<2x8x16xf32>, tensor<16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %collapsed_62 = tensor.collapse_shape %100 [[0, 1], [2]] : tensor<2x8x16xf32> into tensor<16x16xf32>
    %101 = tensor.empty() : tensor<16x32xf32>
    %transposed_63 = linalg.transpose ins(%cst_13 : tensor<32x16xf32>) outs(%101 : tensor<16x32xf32>) permutation = [1, 0] 
    %102 = linalg.fill ins(%cst : f32) outs(%101 : tensor<16x32xf32>) -> tensor<16x32xf32>
    %103 = linalg.matmul ins(%collapsed_62, %transposed_63 : tensor<16x16xf32>, tensor<16x32xf32>) outs(%102 : tensor<16x32xf32>) -> tensor<16x32xf32>
    %104 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%103, %cst_12 : tensor<16x32xf32>, tensor<32xf32>) outs(%101 : tensor<16x32xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<16x32xf32>
    %expanded_64 = tensor.expand_shape %104 [[0, 1], [2]] output_shape [2, 8, 32] : tensor<16x32xf32> into tensor<2x8x32xf32>
    %105 = tensor.empty() : tensor<2x8x32xf32>
    %106 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_64 : tensor<2x8x32xf32>) outs(%105 : tensor<2x8x32xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.divf %in, %cst_35 : f32
      %128 = math.erf %127 : f32
      %129 = arith.addf %128, %cst_0 : f32
      %130 = arith.mulf %129, %cst_3 : f32
      %131 = arith.mulf %in, %130 : f32
      linalg.yield %131 : f32
    } -> tensor<2x8x32xf32>
    %collapsed_65 = tensor.collapse_shape %106 [[0, 1], [2]] : tensor<2x8x32xf32> into tensor<16x32xf32>
    %107 = tensor.empty() : tensor<32x16xf32>
    %transposed_66 = linalg.transpose ins(%cst_11 : tensor<16x32xf32>) outs(%107 : tensor<32x16xf32>) permutation = [1, 0] 
    %108 = tensor.empty() : tensor<16x16xf32>
    %109 = linalg.fill ins(%cst : f32) outs(%108 : tensor<16x16xf32>) -> tensor<16x16xf32>
    %110 = linalg.matmul ins(%collapsed_65, %transposed_66 : tensor<16x32xf32>, tensor<32x16xf32>) outs(%109 : tensor<16x16xf32>) -> tensor<16x16xf32>
    %111 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%110, %cst_10 : tensor<16x16xf32>, tensor<16xf32>) outs(%108 : tensor<16x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<16x16xf32>
    %expanded_67 = tensor.expand_shape %111 [[0, 1], [2]] output_shape [2, 8, 16] : tensor<16x16xf32> into tensor<2x8x16xf32>
    %112 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%84, %expanded_67 : tensor<2x8x16xf32>, tensor<2x8x16xf32>) outs(%40 : tensor<2x8x16xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x16xf32>
    %collapsed_68 = tensor.collapse_shape %112 [[0, 1], [2]] : tensor<2x8x16xf32> into tensor<16x16xf32>
    %113 = tensor.empty() : tensor<16x40xf32>
    %transposed_69 = linalg.transpose ins(%cst_9 : tensor<40x16xf32>) outs(%113 : tensor<16x40xf32>) permutation = [1, 0] 
    %114 = linalg.fill ins(%cst : f32) outs(%113 : tensor<16x40xf32>) -> tensor<16x40xf32>
    %115 = linalg.matmul ins(%collapsed_68, %transposed_69 : tensor<16x16xf32>, tensor<16x40xf32>) outs(%114 : tensor<16x40xf32>) -> tensor<16x40xf32>
    %116 = linalg.generic {indexing_maps = [#map8, #map9, #map8], iterator_types = ["parallel", "parallel"]} ins(%115, %cst_8 : tensor<16x40xf32>, tensor<40xf32>) outs(%113 : tensor<16x40xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.addf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<16x40xf32>
    %expanded_70 = tensor.expand_shape %116 [[0, 1], [2]] output_shape [2, 8, 40] : tensor<16x40xf32> into tensor<2x8x40xf32>
    %117 = tensor.empty() : tensor<2x8xi64>
    %118 = linalg.fill ins(%c0_i64 : i64) outs(%117 : tensor<2x8xi64>) -> tensor<2x8xi64>
    %119 = tensor.empty() : tensor<2x8xf32>
    %120 = linalg.fill ins(%cst_1 : f32) outs(%119 : tensor<2x8xf32>) -> tensor<2x8xf32>
    %121:2 = linalg.generic {indexing_maps = [#map5, #map4, #map4], iterator_types = ["parallel", "parallel", "reduction"]} ins(%expanded_70 : tensor<2x8x40xf32>) outs(%120, %118 : tensor<2x8xf32>, tensor<2x8xi64>) {
    ^bb0(%in: f32, %out: f32, %out_72: i64):
      %127 = linalg.index 2 : index
      %128 = arith.index_cast %127 : index to i64
      %129 = arith.maximumf %in, %out : f32
      %130 = arith.cmpf ogt, %in, %out : f32
      %131 = arith.select %130, %128, %out_72 : i64
      linalg.yield %129, %131 : f32, i64
    } -> (tensor<2x8xf32>, tensor<2x8xi64>)
    %expanded_71 = tensor.expand_shape %121#0 [[0], [1, 2]] output_shape [2, 8, 1] : tensor<2x8xf32> into tensor<2x8x1xf32>
    %122 = tensor.empty() : tensor<2x8x40xf32>
    %123 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%expanded_70, %expanded_71 : tensor<2x8x40xf32>, tensor<2x8x1xf32>) outs(%122 : tensor<2x8x40xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.subf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x40xf32>
    %124 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%123 : tensor<2x8x40xf32>) outs(%122 : tensor<2x8x40xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = math.exp %in : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x40xf32>
    %125 = linalg.generic {indexing_maps = [#map5, #map6], iterator_types = ["parallel", "parallel", "reduction"]} ins(%124 : tensor<2x8x40xf32>) outs(%35 : tensor<2x8x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %127 = arith.addf %in, %out : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x1xf32>
    %126 = linalg.generic {indexing_maps = [#map5, #map6, #map5], iterator_types = ["parallel", "parallel", "parallel"]} ins(%124, %125 : tensor<2x8x40xf32>, tensor<2x8x1xf32>) outs(%122 : tensor<2x8x40xf32>) {
    ^bb0(%in: f32, %in_72: f32, %out: f32):
      %127 = arith.divf %in, %in_72 : f32
      linalg.yield %127 : f32
    } -> tensor<2x8x40xf32>
    return %126 : tensor<2x8x40xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_40_torch.float32: "0x04000000202212BE64C8363E0E936C3E6060A0BDCCA15BBE6005C4BDF4A4CE3DC02AA63D48B89EBDD47661BEC8F399BD08F664BDBE6B133EACE2FDBD68A4193E380C0E3DE09E2BBD602464BE8CBD7C3EB09836BD2813213EB46B04BEF84C79BEE00E4CBE3C3203BE440EA3BD409A10BDF681553E22196CBE388CFF3DDE67573E00E7D23A02A71FBEE001033CC0EE723D388AE23DD8A19BBD28B4AFBDF08BF1BD589B77BE",
      torch_tensor_40_16_torch.float32_1: "0x04000000B6CF6ABE70FCF8BDA4E62C3E927719BED42E503E7457EFBD38FF213D180B063DC0EFC8BBBA721F3E286D593E36D61FBEC6920F3EB8CC883D80A798BB4AFF32BEF8E0973D7CD0393E1EBC5BBE0A6E6CBE64AB7BBE509B6C3D881D93BD940A9FBD66606E3EF09782BD789222BE6038B83C2E820CBE5C0396BD063A073E38556C3D28AC2FBEC8B8733E36332D3EE6822EBEB004DF3D0064D23D6CB137BE46EA33BE64F953BE0012E43D0068323D8061D83D30E2E0BD167E403EE8C0023DF6444CBEECDE80BD72A5023EF028613D70A71CBD2CDB32BEE03F1FBEEECE5C3E5EA512BE9669353EDC5FABBD80C4233B4C4A79BED06EA6BD80CD573E32D665BE38CF003E147257BE685A153D521968BE8CA84ABE0EAB4EBE4089B1BDD86C0B3D2AB13BBE64C2813DA82F1A3EDEB0503E98AC623E308C283EECC396BDE0BDBCBC9880623EECB2FE3D54C787BD9E47413E8AB95FBE2A1A5B3EC83B0F3E1EC43BBE04CC50BED832483E188C7C3E00B7B23C780EC8BD0AC5113E50FCE63D4098FFBC3EF54C3EC4EE253EB8487F3D26EC043E56CB6FBE44D3EFBDA07FE03C183C8B3DE0FD0BBD2453C13D60F89B3DA2986CBE807EA13D6083A6BC4C2A30BE603B0A3C80D77BBD3CF207BED44669BEFA28563EC8771BBEE088093DE2144D3E900101BD36C927BE4EAB77BE28242A3D7C7300BE305A953C2C8BA33D341191BD9A942D3EE84005BD2055CCBD424429BE78579B3DF6451EBEE840573D283D01BDF2EF2F3E2C01FBBDFC38FCBD185604BD305C1CBE6832C33D908BBBBD9C0FD23D4E93143EC27C153EB8FC3BBD5EB50B3E268F07BEC0107FBE70E8C2BCF89D39BE945446BE0026823D16C25A3E347DC9BDA0B367BC787839BED0F8323D3CF8913D78301DBDB8C5423E2C094EBE806309BD18190EBE8CC8603EF0D5583EBED07B3E04886B3EF0C7CA3DDE0544BE1CA62DBE087A753DC08E64BEC211223E9896DE3D2052743D44715FBE083A3A3E50C0D8BCC4DAD6BDFEA8053E5011AD3C1CC2E3BD98AB6F3D34B72ABE14EE6D3E2062603E0820EC3D5C6E073E867A7EBEA44E0EBE245776BEC06D05BE323E54BE2E6F3C3E7A1D0A3E02C3163E704BE3BDB21E433EC0F713BD44A784BDB6D6093E0088293EBAFE37BE34B8733E20B4CEBCBC5D883D98E87EBEA0FEE33CA865FDBDC24A20BEFCC5D5BD00A398BAF4DB91BDFAFD23BEC44A373ED051983DB83E6EBE50CD563D708B7B3D8082163C48A7783DB077ABBC60EBDF3D023834BEB44EDABD6CC53F3E369A1EBE0C34FB3DA6DE6C3ED2166ABE404FE0BDBC765A3E40AC77BCC8264A3D38BC113DA8FED23DD0F5D2BD20F0043DE0612E3E50C6ACBC68DE6ABEBCF9B03DD8B482BD200858BD5683053EA875333D24DE1ABED845ECBD68A81BBDA8FE7CBDD0C758BD72FA2EBE0074393E66C4043E10154A3D00DB673D70C1EF3C806B3F3E38B6673DF0FC1B3DDCB90CBE80CCAA3DFC7F6FBE987AA13DE8E55DBE00E7D3BDFC26073E087A18BE90D84B3EFA710DBE1A7B723EF8CD9D3D98E0DDBD06211C3E34B662BE742C22BEF46220BEA0CC063DA033C93CFC2F5CBEAA07773E00887AB902B408BE00ADC33B18C7DBBDB8418D3D4859B93D083C91BD00CA6E3C7252183EAA8226BEF85664BDB01017BD765F29BED0CDA63CE089163C4EC74EBE680F523DEA57743E302A083E38DD0ABE78556A3E0EF92FBE802902BEF4D6E13D9AA84B3E184C743E8C655C3E1EF70CBE88516A3DFABE20BE00E8B43BE618543EC41AFC3D3A626CBECC59DCBD6AFF57BE4430F13DE0FD01BD52243BBE449BA3BD2805A83D609ABD3CE834703E808559BB980DA13D40199BBD4062F43CA0BB123C32E65B3E8C88D63D72E411BE807863BE809173BEE0EFB9BD185E043D0CD6703EB039C9BCF02FC83D0E1B023E9A1844BE66C453BE4801C23DE0A5EE3DBC67EEBD1878203D04A77ABE00844E3B78017B3D80151B3B188A22BD0C1CD53D50BB8CBD96903E3E16805CBE9E4D12BE9CB755BEEC8667BE56C93D3E88697DBD4A1849BE3063543D84DB41BE60BC533C4865F33D188858BD7C9A033EA82B523DBA6C4DBEA88A493D3807253E28626DBD108EC13CC8A2023DA01CB03C0418853D0C1C75BE2A3B423E644EDF3DA0E8FC3CC0533A3DAE744EBECC2F92BDA02932BC106A733D5C6E0CBE404DD93CE4E59EBD50563A3E90BD5BBE5015D63C4A702D3EA4D446BE40CBEABB6897EC3DDC9ACE3D60D8F03C00F8CE3DF07432BEF837553E40B5B63BF67A253E7887623DB0D5E3BC0C4FDB3D5C05733ED0857C3EAE7C57BE806B783C82E737BE7228153EEEC7373E38C333BE20BB6CBC8225313E664B293E867A40BEDAE22B3ED84935BD8CB859BED8FA4B3D7C85EE3D5087193E6E0F2EBE966A39BE10012CBE0E14113E3ABD5FBE80280ABBEC7496BDA48ADF3DE018493D144601BED0DB323DAA966B3E5898283DF4B7FDBD4022093CBAD06ABEA43F24BEB8343EBDDE861FBEDEC8583ED8C4463D6C48463E882C69BDB8690EBD4C26813DE43C98BDE486AEBD36217BBE56DB403EFCAF673EA8787DBE4866A9BDA4A241BE78D5CFBD42E5423E94F0083E90E89EBC14ADDA3D70E7983D5CCE0B3EC0B84DBE4C439E3DB27472BEC45C28BE84CCBEBD1089C7BCA29671BE40E0CB3B007D233D0832CBBDA011A63DE2B25F3E08EA2EBD125708BEA6C562BE92EE3ABE24970DBE14413DBE004BC9BDCA060D3E5437A03D2CBD663E362B7E3EEC5FB8BD4C82C8BD18210C3D26D94BBE463E0B3E204C38BD305B56BE7A4641BEC86630BE6CB98C3DF63D443E12D14A3E54FB8CBDFAB214BE543EE3BDEAE02EBE340184BD543467BED4D4083E2CF270BEF83E1FBE3ACD2B3E887D3FBE60CD743D04C03F3EBC577C3E8A88013E446789BD9849123EE02D07BCC4DE9DBD0070553A48B1653D30A72B3E54EBD63DA079F43D1830193D80284EBCB8FCD63D804B763DC2F674BE308E253D0460E3BD9AC107BE8401C63D7865513D58682D3D64E2F2BDF894EC3D103D703EE08BFA3C0C72D23D929860BED630183ED8DCB13D9CABE63DA482D53D28AB86BDE0DC75BCDA9E773E0C533B3E727F37BED01D4B3E7EC77E3EE8AA063D04BA47BE287E463DD0CE4EBD860F383EF2F575BEC805833D802A40BB7039A13CB019303E80FC933BC6194EBE9A5515BEBC01CDBD806BDA3CAC94C53DF8223FBD4013CABD38ABE03D2CE978BE54E3323E0013EEBCDE21323EEA6F413E10C8DA3CA8F5A13D96CB10BE806B373EE6D5153E08D420BDE090C73D206E65BCA002483E20C3D23DD2A23A3ED8B268BE7A6D793EFCC2BE3DD8ECF83D582D643D3223283E0001713E5078AEBC9E0D52BE4E136B3EF0F357BDE8ECF6BD06971D3E3CDE0E3E6818093DC08E80BC60E443BD96BA6A3E16FA1B3E0A75183EE03E233EE0FA05BE68CE553D84765DBE10BB143ECABF7DBEF4D87FBE280D7DBEECDD1D3EA022D53C0008153A40DF223D5CC4C1BDC4799BBD88702CBE00147ABDB2861DBE4089D73B0C24493E1AA253BE74C9FB3D8C693EBE4422D4BDC83C483D6032303D80F0513E0020C4B83001C3BD38BFD3BD402CF03BC8F43FBE0CB848BEE410DBBD4070D23B28E32CBE",
      torch_tensor_16_torch.float32_5: "0x040000007A00CCBC3203D83C82D4273E6718F9BD221959BD0312CE3C9A7E44BCEDC6403DBA5EBE3D0EF394BD5385613C52C5233E57DCCCBD1A82F5BDF4D20ABE6B69D83D",
      torch_tensor_16_32_torch.float32: "0x0400000078F922BEE136263DBE02013E009C0CBD9914E73C065E673DD51A77BB58BB0C3EF506D33CA3EE31BEB67B15BE025933BE30C0EE3BDBB4C33D440EBFBCBFC1223E7D4302BDB209143D853B233E8D39B73D28CDB8BBAB5C2E3E244ED8BDBFD9863D0BA4E43DDB2BE0BD130A2ABEDC9A673D7A5A89BD25B3B6BDDA05103D085103BE3ACF223EB3FE81BC34E367BD2A54173EFC9C493DF0F3093D151AADBD63862C3E00885CBD2A8F163E42E754BCB99CB53DC08EFE3DF3C406BEC84CF1BD710033BEFE8F023E8EAC1B3E6A5084BDAB51B1BD2D68F23C04EAC23D5CBA323DA7E716BD9E48E6BDEDD11A3E1076EABD37EB2EBE578D90BD0963103D0491863D0EFD8B3D82BAD1BD60F28ABDC3FDA0BD1752AFBDBF7718BEE737143D049352BD723B2EBE8F66D3BDBE6BD9BD852B9CBD88B4DFBD4C23FBBCBEBD813D608012BE7C1C78BCCB6150BD6218B9BDB6C720BD7C7199BD4138BA3B37AB02BE2E50093D1F33263EA0FE153EC752A2BD5C2E5F3DA8192BBE7568183EC26534BE7DC321BEFD7C22BEB51A28BE961FC43C3E783FBD5B4E2D3DE93433BC42DD78BB3FCC82BDAFCBD6BD388F17BEC7ADB63DBAAABABD114313BD1DD7AF3D895333BDA49036BDF959F1BD58E11ABE3EC4AD3D6F5D23BDD5A6E33D00A03E3CC8716BB9A86C23BE80C77F3B9DA323BD7A97CEBD319427BD5B6A173C166508BEECCDF03C74E9FB3D190A0F3DE2CA2C3E48F1A83DBEC20EBEEB808EBD7C3E2EBD359A583DE236A5BB68AA113E073AA83C6D48E5BDA5BA84BDDF9916BE46A647BDB2FFB13D2FBFDF3AEE9E2CBEB9A21CBE7641833D92E11EBE766210BE54DAD7BD68882C3E68E34DBDDE4495BD0274F4BD4499E73DEBD4E9BC9AA00B3D8CF92C3D88354C3D9FBCE73DAF4C163C27CB953C2C163CBC09AA0CBE32B425BD32492C3EDE4A00BE647CE4BDC4A033BE25A02F3CBA4F29BE206FB9BD74CC263E97F1953D48E2C03D1DF8F73C99D319BEB876A8BDB68B12BEACDEDFBD9294763D6AD348BD4EE7303E90F403BED47B1ABE2BBD323EE85F1CBEF7081A3E5CFA423D85FD24BE02AA1D3E392045BD374895BD89360DBE4E1D19BEDC36213DE0CE31BE66C5943D18ED32BDAC1C7E3DA74831BD3C667A3D523B9EBB8FD1543DFD4A93BDDE06F9BD0D6EB83CE214E7BD6D6EE0BDF90F2EBE4BCC66BDF7E8F1BD28F80C3E8973023E51CC2B3D4214133EA453AE3D38862ABE30E590BC5911EBBC0CD1DBBDA1394E3D81FE61BD861EADBDA20D07BB6DB5F0BD27D2153E4E17E53D0C5A2B3EA13F00BDE77A6C3DB2FDE8BB31CA15BEE1CAA33D92E1FCBD6DB082BD3321A2BDCD9830BEA2C5CF3B053EED3CF35257BC9D21053EF1DE0A3CB5E303BDB078C5BD4304D7BD97E2CDBC677BD4BDBED3EEBD5989BFBCD9B1FFBC23FFDCBD1389D33DB184193E23D9F6BD88939E3D5CFDA7BD245E96BC7CFB283E4A4EB93CE0982CBEB768263E0E15F5BBFA48B5BD3D32BFBDE33A1B3E0787433B73F7C73D26F1ED3DC4848CBD08D5753CC82FEABD2E29173EA671BFBD3179F03D6F75373D7754DF3DDE14FFBDCC24B4BB0798BB3DD936E7BBBF3A26BB536CB03D4F4B07BE632B11BDD8E7A43DB88FB13DA920283EF33B0FBDE28F2B3DFA21B2BDEF0CF3BCE4BFB5BDDF25063E73248D3A3148933D5123C73D3BEE063D671C9A3C3CFC53BC415619BEAE52E93C446A20BDE22618BE1CA7283EAC629ABC4EB0B4BDB63930BE2BBA26BE94DD893DB345A5BD16649CBDBB7BD1BDBD1E123E590F2EBDC1AAEA3D32B50F3E37580CBE6F0C073EA9440ABDEC5F2D3E50ECB83DAE592FBEA784063D22887E3D715683BDD344093E1BE815BE08C165BD097B2C3EC3CA303E83DAB43D1C1ED8BDD0BF1BBE612E13BE9B0235BDF017CD3D373E653D7DDDAFBCC2CC223E10260E3EDE35A9BD79C89CBD5FEC07BB4D42163D2DDFA5BA1EC58B3DADC9F93D598F02BD53CBB13D00F5C43C25F88A3D510B953D858841BD256BA1BD7EBF9A3DB7CBE7BD3712BE3DA44AE8BD055FF83DA143913D536331BD62F0CE3D20756EBDB3421A3D842F553DDBE5933C0B68113D99FD65BBDA2E51BD22FCC93DA0CC8E3DE609873DF66AF43D056DBDBD173B28BD4F1BA5BB6E14123ECC2510BE47AACFBDAB792CBD7AA01ABE93040FBE0D01F83DF31B073C36A011BE301EEFBC6C71BEBBE8B580BDD26917BEDD08C53D24DDB2BC32BC303E04A30ABE34C1C6BDCA7816BC751DFCBD03EC033EA3FC0B3EDDFD233E868AE4BD9CCB003E2160FB3DAC0D90BD1EE89E3CDA84AC3D1A89013E4E1229BEE237343E8C0C36BDC682933DB5DBE0BD5E4D0BBE6A2FF5BD875ED53DE294B2BDF674D23D1AE65A3DB402903D630D21BDE20A65BD0A64A9BD3E5ECABDCEE7263E30671DBC4A419BBDD96B28BE4CFFFB3BC5AF33BEA66B08BB0F98E43DE385D0BD22EBC63D3EF966BD4D390BBEE14933BE76DAB33D1E7F0ABE6DC6B03D5758CF3C16C4C43D161208BEE34C1E3E094D34BE6A6609BE321CD93D27DEC43B214CCBBDC3E217BD6E1821BEF28A1DBE14591BBD4D170A3EFA3D583D368A083DAAE63FBD42C2243EF5E8DD3A9B7C743D4623383B87FAE13CBC74713D27E90A3E7264D03D3B55B93C38BE903DB2C059BD8D77F73D26434B3D9B9C083E3B1BE2BC43CC13BED0090F3D553F933D7444123EB1528C3DBFC3853D5E0E103E52D678BDB7D31F3E7A9DB93D30C9F13DE819013EF9E313BE2592BC3D1197283EFD56FEBDC63B78BC2CF3DCBDEDD72EBDBAD0D73C5CA8C13D073652BD47692BBECF7CC33D621DCB3D1A4403BD6DF71A3E008C0B3E42971FBD83B0DF3BC917FF3CADE30DBDE66232BD946CA3BDF1E2CDBD94CEB43DFD0157BD10AFADBD80751F3E5C89E73C059C023E33F6243E",
      torch_tensor_32_torch.float32: "0x040000004A6A1DBE846B4BBE8E6751BEB6ED20BE4CB1D8BDA86C183DA8FC5FBD10BC11BE80A2093B1CB0A1BD62CE1D3ECED752BED0FBBCBD988324BE60B4FC3CE0755F3C60A06BBC92007E3ED851C3BDC02D13BD6847843D20A9553EBE0A423EE0F5E93C08B4C1BD9433A83D4C12213E00D4AEBB788D0C3E0C84513E202809BED06162BD",
      torch_tensor_32_16_torch.float32: "0x04000000603323BCDE8A09BE688FD0BD3C9B863DFEA839BEF088833C800B4ABB586BAE3DB41BCB3DDE4327BEB013DD3D6A4F413E60D9833C9A6B023E38D6C1BD78654B3D089B953DD47BECBD120F1E3E1C0C72BE6053C0BD94A016BE9AF817BEA21F1BBEF83971BE50BC2F3D78904ABD048E57BE00A0D7B850942ABDB036D33D708548BEE00990BD40C6523DB007D93D50EE9A3C48C08A3D04E87F3EEC5CB1BDBA792E3EF2835C3E367662BE20B3773DD402113E18BB1FBD36490D3E20520B3C74E3423EC062B03B9EE523BE906A423E6045983D06CC593E80337E3D16F0073E729E1F3E906D2C3D880B6EBDC87D533DFA7E32BEC0EE0B3C7090A4BDC07B813CB2B04ABEFC6B1C3E56306CBE7442DB3D6A97283E7A9F6ABE704C673E6A4E3EBE481449BD9EA8043E4C5BA2BDB424643EC4DEE1BDF81809BDEA5727BE2488EDBD0AD1793E3C87403EA0CB963C4064A83C8A3D59BE4044413ED88619BD548DD5BD06BB4BBE787A523EB4C8F23D3A321A3EA00FD43CCAB62DBE9CBBD13DB031EC3C74D0AB3D10FC7EBDE09EF1BD9628523E84A1AB3DC8CCCFBD60E2B63CA8975EBD6023AFBCEC8D0F3E4EC14BBE40B0673E644D2C3E00406139E86CD1BDF0C8503DD47229BEF648263E6A6307BE18A9433D58DC7BBE102FF53D7E4C2D3E0826403E102BA73CE826173E7492AE3D7EAD2B3E7A76103E4AFB5FBEF0E6D73CB48CAEBD607AF4BDB430333E308F12BD48121F3D642F213EBE512C3EBC9E083E78C732BD723264BE90C175BECCEFA03D806E42BB6EBE21BE709BDF3D5E5E683E6010143E487410BD385E0A3D164B23BE0CA9F13D0A6346BE8EBD303E08DBE9BDE010CBBDB66D56BED89F77BDF019C6BC24FFEBBDB83B363E5CEB123EB4EF61BEF0DCCCBC2024AC3DF4FC763EF8D974BD842A1D3E407865BCC05FC4BD7AA91C3E7C1E64BE167A563E3EB37F3ED8C98BBD5040CA3DC8487F3E385C9A3DE039C83DD000BC3DE478D1BDE8F4793DF67008BE1C9A5A3E3866DBBD70176A3DC45094BD6606003E0008873B2EC30C3E1CA48ABD4A3916BE184CC43D6E1210BE102F52BE04D1C53D6AF719BEA472C0BD20B07FBD606C913C6053B1BD1045B8BD70AF80BD1867333E8C4E993D087FF6BD76F430BE80CFBD3BE806A43D006DABBB24DC153E0053573E0410963D50DBA83D9A85143E9866AFBD80A3353DD6F84E3EAC2DF5BDE0649F3CCC2BC8BD30D844BE8698073ED28E4C3EDE4C0ABE14E4BF3D68009D3DFCEAC73D36EB0C3ED6FF6E3EDA4D423EAE0060BECCB7C8BD5AF6073EA02412BEC011493D187FDBBD88604B3D58D3F93D7CEDA03DB2F7393E4072F6BC9AF90A3E1C86A53D985BA1BDDECD34BE88356A3E54A798BD5ED3403EBC5D213E60F024BC487553BE90DFA43CE082F7BDE83A853D9483CBBD0C50453EF2F866BE2CD589BDB87B213D805FC33C3450523E14C6A1BD6A5A4CBE4A7E293E74118F3D62A3283ED88317BE465C16BE24D2CEBD809B913CF47EAD3D921C13BE40D2C0BC48FB30BD7295693EDCA5B8BD0015783E34031DBEB4F9D2BD728C40BE64983C3EB40B30BE0CEFD33D1024BCBD3C1B7F3E2871103D90505EBEF03B303D90FEF83CF69A77BED8814D3DA03F743E6857933D0043AEBA084754BD180F883D9C1AE4BD96197C3E224D5D3E7C30EF3D84B5BEBD585F70BE4C5F13BE4EE8783E16FA6ABE9C6E74BE609B93BC98E4A23D78CB7EBE0AAD6DBE0027B23A04BEABBD9E59323E3400933DBA365EBE34BC66BEF6CE2F3EA89335BD64FADFBD2C45A13D804049BDD8DCF43D90D6813DB8AEDDBD6A2E4DBE66950A3EBCCE19BE6084E2BC80020C3DC8FB14BE12730B3E361134BE40807B3D1009DB3CC0DBBB3D283E7BBE809B6C3C649AF93D44E523BED8637D3D0065803A762D593E28D458BD00DEDF3A1CB0DEBD285E7CBDE892923DDCE576BE1834423E0217383E6CD4D83D14A43F3EF4609FBDE83D693D0062503CCA0531BE10D6C4BDE8C3B5BD00307DBDF24F63BECE0A34BED07BC2BC28C61BBD106268BEA0CB5A3DFE630B3E4833553E5873573E56E232BE3C16A4BD28E4F2BDF8CF3B3D2033893D78D3633D4C99153E540F073E3E6809BE48BD2F3E88B02C3ED882073DE6B95EBEE6021DBEA4AE8E3D2005B13D0CB56E3EBC4A023E3092B93DC0B30BBC068F2E3E605CBABD4078D03DECDBF3BD00EC18BB6E4B173E74EEEA3D58CA65BD00754FBB361D0EBE5C28ED3DF6412C3EE83DB03DB8B877BE2A4237BE76612B3EF09E12BD8C371D3E0CB33C3EA0FA95BD683316BEDED770BE7CD9C33D604C033ED88631BD008878BE6CE424BEE0B15CBCB0ADE93DF08FABBD424325BE883832BEFE0C653E2868B93DC6D94FBE3E191EBE2E5159BE8027143DCCE7CFBD00DA5DBAB8FE21BD681660BEA8C464BE9A8F46BE546ED6BD80441F3D20C8F0BD400012BCE050F5BC4A1F6A3EC867E9BD4885703E1C8744BEF89655BEC87FA63DA2FD14BE004F033E9EA10DBE4A97493EFCE1773EB01C833C60D95A3D8AAC6E3ED0C2173E247C5FBE001E03BCE01567BE148E433ED88F3BBD0069E4BAA2481DBE7A330BBE30E5043DE037533EDCAD00BEE085C13CA0BB673E3E6E653EB03248BD5EF06F3E5474BA3DC227693EC00DF33B6CF558BE505E8BBD7C90993DA684083E7C077FBE2621473EC2A665BEE4FE153E26967C3E38597C3DC84241BD7AF40C3E7CF697BDA8A03DBE18AE35BEB0BBF03D6C83433EC0DB253C0C3778BE328C7BBE103A67BD98310A3EE0982ABE40018A3D04EC0BBE0C49503EF02886BD986655BD588860BE0C4C65BEE0698A3C6092253DF64E0A3E96DA5FBE086D333D30ED13BD242B163EE8CDE8BDE089983D0852CE3D3499003E489CAFBD64C4A43D98AF48BDFCDE893D",
      torch_tensor_16_torch.float32_4: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_3: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_48_torch.float32: "0x04000000481AE2BDFA2C38BEA8B91F3DD8260FBDE000473CE015DE3D40F5D63DD488A1BDB0A88C3C603F733D8060AE3BB0E94C3DEC67CFBD22D6513E6010D2BC180403BD64C365BEF69039BE80D3FE3B785D1EBD2EB600BEDC00063E4059B7BC7810B43DC49E573EF463EBBD00FEFBBD18C54DBD406DADBCA80A00BEA0D875BD4020ECBBCCA9E53D7AD76C3EFC913D3E00C0D83CF00E81BC7426833DA03427BCF06206BDC80FB03D1A4850BE38B659BE00BB843AAC2F9BBD043FFDBD44526EBEF07B2B3E",
      torch_tensor_48_16_torch.float32: "0x04000000305BCBBD007033BB489D72BD38DFEE3D882EC43DC65308BE66B0283E702282BC2C7981BD003FA5BB8029323EF61E7B3E6822F93DA02E333D0A13273E181AD6BD50C905BEBCDB93BD78B025BEE024DC3D008AC23C3C2CAFBDF0EACFBC006EA2BB92805B3EC885643EC21445BE78A5BB3D24B5C53DB0C5C33D809A0BBD8C0B803D80D6803D1C2A793E865B75BEA44AC2BDC03C2CBE205BF8BDE00C493D56211C3E3E9741BE6481263E5CD6553E505EFCBD40BA323DB66C03BEC0535B3DF85FEDBDBC73C7BDE25E2BBE7A7A55BEAA4A4C3E805001BD8043E3BB8CCEFEBDCA6E323E108712BEA815CFBD5CD647BEF24357BE6E46633E9EAE45BE305F0DBD203494BD108ABB3DB4F1883D4E3F44BE34E8653E88027FBE308FCA3C1019ABBC684D6DBD9C742E3E2425583EC863053D80D6B4BDB6523E3E48D6203E30EB373DB0098CBDE0AF2C3CD82B643E3018DE3C70CB49BD66BE58BE9A2F09BE62E4383E203C10BCF06188BC485AC73DE86D28BE10598ABC940090BDCEF1053EC456503E8EBE203EBCDC3E3EA6C964BEC0C4B5BD1084F23C506F59BE40E48A3DA6CD27BEFC65DB3DB6314F3EB6FE5ABE6483563E60E6EE3DA0F028BE9809753EF8B75DBE20582CBE34B1FEBD406A4FBC40E1373DC84196BD1EA672BE6067ECBC363B423E9C1A453ECC26003E68AC143D20707E3D545A45BE3C54CF3DC6C77EBEC870D3BD588D86BD32FD3B3E40CDEEBB8438E9BDD8E6323DD46B54BE488E87BDACCC8D3DC0A287BC9014D7BCFA751C3EFC7642BECE4201BEFACC773EC0C34B3D00CC25BDBE9A043E70011A3E901C2BBDE844D5BD706127BD58E9B93D10BA02BDFEFD143EA4C350BE1434FBBDB228433E6856063D60344E3DF864A83DD8F671BDB4C0CCBD7CE2923D24B287BD9081D3BDD849073DC0AF773DD0EAB8BCB0212DBEC0D41ABD0E1511BEB2BC063E22A029BE3A1E4C3E70ECCB3D98375BBE54FA3D3EEC2A7DBE80256EBCDED51FBE003B5CBE70EACA3C683FF8BDC40B393E7E3E49BE607C543EAC711A3E5A38603E18EE95BD9EEA1CBED4132ABECEE1543E08A8FEBD402AFCBCF8D51DBDA82A303D7C1152BE406C4E3E9C6C3DBE8CCA7B3E6856C8BD7491E4BD58C00CBD9087973D48BB3DBD1A807FBEF410343EA4907D3ECC28013EB2807A3EB88B8B3D107BA0BC1EE74BBECABE5FBE564130BEFCE781BD1212153E343ED3BDE0151FBC803A67BB805727BE40C2DDBB862E773EF29B4C3E7AF9423EA0FCC9BC0049913BA8F30B3E084EAABDB47FCFBDDE075B3EA0D8693C58DA2CBEFAB4573EF0F5293D88F9083EAE565EBE80063E3D20951C3E38BA13BDF68211BEC0D04C3E5824EE3D0CD2913D402C723D80CFB43BB8CE123EB8DA5FBD6CB116BE9881C33D7099883D7CF1C23D4079E3BCA8E307BDE0C5A2BC6C01873D9E7144BE729B6EBE9C96BF3D34290CBE9048ACBCE8F08D3D28A00F3D9208253EC03A063D60847D3D8051B7BC0827173DECBCBB3D9CA52E3E269072BEC447D5BDF8B765BEA821CCBD680D1C3E7C8F72BE726165BEDA3A143E702D17BE0A1A3B3E9C889F3D3C85803D9E5E4B3EAE216DBEB2773B3E580AA63D4E8C2BBEC826793DB4B18EBD0883CDBD30CEDDBCDC63F1BD16DB5F3EFA565C3ED079DABCCC0363BE20937ABCF04F873CA41D2B3E00C9033CFC03953D04DA873D3A4111BE1CCB1EBE1ECE64BE00A900BBDC949E3D609F91BC947D783E405743BD020C27BEF8AA2A3D542F90BD28610CBD1A0D783E800CEBBB6EA05F3E28C0083DA479BEBD54B03B3E32D311BE2086073C282B663D98CDE53D6A336CBEA0EE483C209184BD56FB253E6042AC3D4435CD3D2AEC193E104165BDE03683BC7E604D3E4E554EBEC6F330BE50D2953C3CD1CABD00956A3CE223623E6069EDBC42465ABE64BEE8BD161A6B3E40F660BD2C80E0BDFC76E63DE088FD3CC0B561BE8231553EF228103EEA825E3E040DE03D709FACBD1824A7BD6420F83DA08146BD40C2483D9C0F78BED017FDBD602EBE3DA0ED49BCF424F6BDEC4C5FBE0EB4223E60E24DBD48877BBE1CFC763E2027F93DA41F19BE3AD63ABE4660773E00D1883AD2F619BE7A50133E584C55BD504B8C3CE85B05BEA6D458BEF2032ABE60E0E0BCA25439BEDC507C3E8053313B8802C4BD4C5ACA3D2CF662BE26F102BEC84EC03D7E8359BEAC2EFF3D2025AC3C647455BE0A107EBE64D1A13D9401F23D40B44CBD905E62BE708B13BE20ABD93C4004153C680F833D5810353D80B256BC1619073ED052783E4833553EFC9E683E3CCDACBDD0C0AEBDF082E2BC7C53973D283FCF3D008DB6BC6C5B25BEEA2641BEBA74763E78A789BDB0690ABD68E41CBE3CD4FDBD38E9603DC0A5D73DD867CABDF873BCBDF2CA4A3E22D803BE6AFF3EBE90C21FBD6698733EA0CF5E3D487D0D3D6000FFBCB6F81F3EF4C5FDBD20922D3EF8E9713D00B4E33C68F80C3DB4E11DBE08223E3E0674063EDA3848BE5E5B6EBEC0CD83BDFC122A3EE412FCBD30456D3EEAB500BED43E67BEF038E13D4AB61ABEF06B21BDE0B19FBD80BBA2BC4E125FBEB4CD6ABED018DC3DF011E8BC506D1ABE40B0D0BBD6A869BE10E8873D7C26F33DE645783E6A8E50BEB055F8BC0EEE0A3E2C9D6A3E082336BEA894D93DEC62D33DBE551A3E947D30BE92AF363E3402DFBD9A941DBE90524B3D2EDE583E5A8729BE32AE083E708CEABC1473A33DB2B2473EB4048B3D228554BEA0269ABD983D4B3D8AF557BE603D2A3DCC7609BE408C4BBDD429B73DAA084EBE0E5B24BE8086E93DC4317DBE1C2D303E726545BE00E883BBE835523D0408CA3D14E41EBE78CD093DF075DC3DDA925B3E14A740BE548DFEBD6827953D207E03BC78C12CBE6C7657BE564F63BEB22233BE58FED9BD2AC431BE449360BE60DD9F3C0022163EBC66F1BDA0CBCC3C00FA49BB6C53EF3DAA8931BEC076423CFAF26E3E5EC3363ED4B97DBE08271ABD00BA183B780FA9BD3C3028BEAC2132BE881A2A3E18C2A5BD20CC83BC903C963D5A211DBEC08AB63CA245183E20AE15BEBCF5943D40E70BBC0CC20C3E601B2A3E24D6873D0087F73B665F5CBEE0DACB3D12131C3EACF8B9BD7C317EBE12744F3E905C70BDC0DF4C3D70ED8FBD3842233EE8AB793E8078203ED8F0A2BDF866333E34D2F93DB0CEC73CFC334EBE6CD9DBBD72487DBEAE382B3EBC0D7D3EA21F153E0C98A33D7803723DC46F763E60C901BE34E4ABBD5CDB65BEE0CCCABCD07B8C3CA8278C3D5C1832BE40FEECBCBAF152BE963D50BED078053D1EE579BE9C55883DACD36BBEA42132BED87954BDC84B74BEFEC04E3E56C1513E5AB705BEF081563D94F6023E28B3A23DB82B09BD4A7671BEC6253A3E6A8960BE00A53DBDC0147E3C849FA8BD3444BBBDD4405DBEC0AF613C508AE8BC722E5F3EAC8FA8BDC2DD453EA0E7413C5008E6BDB88673BDD068E8BC80B5293BE8B428BDA4F2973DF4D1523EB8F4203DF473B93DD0151E3EA0B95C3D5C04EC3DF448063E909E6F3EAEA369BEB433AF3D809839BC88E637BDC465C5BD48E8193E822F6A3E44EB50BECA4F0A3E5486303EF0F7323D0000413BA6FF443E80E1F23B18697FBDD03B97BC7C44A43D742C803D00FE5CBC0C9FA13D68E4893D06604FBE30287F3DD2A11C3E50DEEA3C50EFBABCA21A443E92A95FBE0CB2E9BD546BE7BD86325D3ED89B77BEB01DCB3C02FC77BE20B106BC70D7BE3D90776FBD1C82783E00A0503A3A8402BEFC06843DEA22053E003402BA56005B3ECA0622BE9875DA3DAE5D113E504EFE3D0050C0B85C28923DBCD548BEC0E548BEE0977EBC505700BD2A163E3E72E3393E88942D3E4C83EABD30F848BEB22070BE604CB93D54AD66BEDE8D7FBE986001BE4C2458BEE0C5C9BDF62921BE3E5603BEAC62733E30F840BDA45C543E80C2B53B10AE03BD8CE795BDEAFE36BEC4AE4DBE8E42313E18C79DBD449879BE54F06A3E40F5973B724D2BBECE3A49BE28FC56BE947960BEECA8673EA682303E9081A73CA62E5ABE1CEA85BD2C7C70BE0C72B03D30F287BD60215BBD3CC09FBD4C0DF03DF2910A3E2851603DF83A00BD4064CABC00258FBB4EA23EBE0ECC793E10D1DCBD4AF1143E58830FBE00FADB3A8845AF3DE00D6BBEB4DAEA3D30F443BE38E50E3DF80E4BBDC2BE123E82CE783E48C6663D40EAE9BBF0AAFDBD60E4BE3DE86FF6BD847DD33D38EADDBDFEA52D3E785C443EB0F91C3E801E243BD06FED3D8A4669BEEE9B4F3E1C0685BD28A7BA3D18672DBD44ECABBD2070F0BD3820253ED0460BBEE89334BDA423013E5069CE3CF46557BE588F7EBEACEBF8BDEE1C6C3ECA0536BE34170D3EB23F373E0039D4BD",
      torch_tensor_16_torch.float32_2: "0x0400000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_16_torch.float32_1: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_40_16_torch.float32: "0x04000000F838D8BF1CC1AA3F56800040373970BEC18489BF70274DBF4DC8633F967590BECA32F1BEC28BF83F1A49323FEB0913BF5D2A76BF55AA65BEBA78B4BF1D56883F852ED63EE59A363FC627BB3E6FF955BFB05CF9BF501AEB3F9037D6BEEBA200BE51F8B8BF1815FD3AE5B9A73F659706BF9BD20BBDB243BC3FAFE8124089CC9A3F9F655B3DA5B1BDBE6FB3873E9262273E5D6740BF830F923E443DD73EFB8B983FF8B6A3BDEB1A9A3FA90CF33F2155C63F00A0563E915E3A3D3DA0263E74926FBD795347BF1C70833F0EC91F3F7334953E70970E3FF1393FBF1F88733DD23D8F3F72B83F3C869A6D3CFC0D39BFAADD4DBE6DE55DBF01D59F3F8A5D56BF341A663E700558BF37FB643F1AA7693E811A2E3E9C0C483F4C6908BFE8F26CBFA5F74FBE88AFF63E99EFED3E6FA15ABFF538C8BF150521BEEE8F703FEAB718BE720813BE0B686E40FCC8DD3F9C053EBF971E143E5975A23E0B3B213F17DEF0BE48365C3ED573D3BE845EEABF13920ABD9B70BB3EE73EC0BC12F0E6BEC8CC0CC0A90EBC3F5218D7BF0186933F7881E73FB391C8BF6F04B33F82DD8C3E8DCCAABECF812DBF070DA53FA866FF3E227707BF9C5BDA3DC8CF78BFDFAA663E126E20BF3D96D43F6B654C3ED9FB773F588307BFE9D0D63FC5E959BF826303C03607ADBFDBEDECBCFC6F4D3F0E8E863E00AB303F2059CB3E58680F3FA113D8BDA1118E3EA021863F1C92EDBF71833BBF2F225F3F8E4C42BFDF91D03F35A015C00AAC8DBE8723843EC2960E3F69A3CA3F66DFDCBE7B7EC23E591B58BF9EBC14BD81F3C83D28AC763F292245BFDA31963F284CCCBF27EF4E3F9A40D53EAC5A67BEF1B6A4BEBC4EE4BFF7B4EF3E1B2763BF766EA9BD0D71503FD42B2D40474008BF08FFBF3F0116D7BF5B391FC004FB9BBF586383BE20D9B23F83A9B83D8CA5AF3D4731E4BED545B73EF170EFBFC0EE5ABFD2C1883F91BBC43D312B2FBF793ECC3E0904843EE9CA4B3E3C3522BE5F313D3F104E80BE2A264ABEBA35FEBFC23D21BF3E5B1C3FC5EF10BEEBD92EBF645AB13F763AA7BD6ABF2ABF2601EC3EACD1CDBED737103FB1F66EBF342EF1BECB0286BFE1DAD93E7B99C6BF6403C03FC09380BFE78552BC2FEB49BF4381B93F44976D3ED8D0C7BB8287BCBCBB1E8F3F1EE16F3E6FCCD0BFB06AA63F2FF4743EBFACEBBF32F2D8BFFDD481BFE62BE4BE9E2E41BF4A10923F529436BFA19D323FAB199BBFF4ED0EBEA3EA55BE6586913F03E348BFE859483FFE8479BFDF529A3FA64C3C3E9BC88D3EFB97D4BE53876C3E6B713B3EE1E1D5BE9F1417C014749CBFD6E288BFABC9CCBE8A9A8CBFF3EF93BF6892A7BE1DEAC03E2F0D7F3FCAF58D3FA9B6913F1492CA3EBD26F83E216AB63FD3C30DC0B5CE84BEF2AD24BF0F7ED0BFF14C993E5C24F43E87AB6C3D983B7FBF07FE803D83F80440A1FA93BFE88A56BF7BE2933BEA37A9BD013792BFFFF2023F977C8C3EB212A1BF143F403F906360BE66F1203F2F63C4BF637332BF4C0A583EA8FA0B3FF24B84BF9389F5BF3834823EA68CD2BFE5A2DEBE7A9306C09B06FA3FEF98F1BEDD7BC13F6A45E6BDD5D35F3F559E383DC540F7BE91ECE63FC3B581BE5ED0A03FB11D073F2D20BF3F0372443E663A49BE9B8F073F600011BFB3A442BE4B99E53D78A6113FD9C9D53F3E77433E938C0CC0D6811ABFE2C9823B55F588BF300B163F7144F1BE41DC19BEF6AE15BFB48BFE3F7084BFBCB42E363F2D0E88BF8C4D83BD0BD4963FE70127BFF640A13FCE1BC13FBD8BA2BD0AC7513F681B563F1E70B9BEA1B093BF78A90FBF9D39353F6F00D4BD6DA894BF658BABBFE8B8EFBF55E79EBFBA2C024060890B3EEF4700BFA8EA4E3FB82AA63F9677CEBC4136A03FE89163BF4A7039BF1BA4DC3EEA8C7EBFFF93EDBD33A2953F3DF29F3BED5EA23FD9CD0540336DDBBF5D6C8CBF387988BFF504E13E7FE119BF42120DC002F3B53FE65A72BFD9C9A33DC9E81D3E220B243FCB58963E480E9BBF5AA1F2BE2162EF3CB26422BF2183EFBE883AC13E998933BF4679693F0F5D163EA8001B3F73A4873E8538C83E689D653FDDEC00C04A89B9BE65DD173D03AF5E3EAB88D4BE8B1496BF503A1EBE3EE65CBFBE691B400EA12BBFE1D2A73F249A2A3F35A8513F0D9BE13F763040BF5D7A393F1E97A6BF9C8D143E46B0683E4B6083BF3697EE3F31D52F403463783EA5CB97BFB25D253FD24733BF659B633F966E8E3FA34C873FF1ACAB3E66B9A5BF819883BE21CEF4BE7ADDF3BF1BFBD8BF965B813FA09237BF2ECD923FBC529CBD8DFCE23E82EA18BFB84B77BFAF93C1BCE4C2963FD80B24BF512FA13F1C00D2BF5FCDB63F29777C3F3B2D1E3F0E34DDBFC7888BBE3A51A63FDCFD8DBF1EC8F0BF0282A6BFAEEF43BFFF97F4BE67869DBF6AD8FDBE61E5873F7D439F3F98020DBF114105BF2F4EC53F086C133D813161BF67E77ABF36D2D73FEE76723EA24EC83FC5B264BEB085333E2A01B03DD468C63E5CF696BFAF04CA3F972A55BEAC68F8BE700E33BDFD7DEDBD2E3B4C3FA35778BE0DBEF3BE7256C2BE75273BBCA107E7BEEE17883F21AE7F3EE36E5FBD6B1B503F872275BF45629B3FF28E12BF8177A23D94BC8FBFDB35B5BF7F196BBE1952213E7AC497BF563EA5BF2CBB633B696445BF99F92A40DC19F9BF2CBF0D40DD57D63F308E74BED075F5BF84062EBF1A8423C0B838ACBFA4F2F93F3E75563FF4B5B43F57F0CC3E09982E3FE8A662BF3759C23EFFA5FBBEC516FA3E142BAFBE166EEA3EE379AF3FAED33B3D89D065BFD6ADAB3EAC3A4BBF1A62323F0F2E6BBED07E16BF387CF2BEBAC9D23C111AEEBEB8D031BF2D342DBDD30867BFE806163F0995ED3EC2189CBFB90622C0C58925C049E85EBF527B0C3E517AF63CCA9F823F430CB73DB4CCF9BE9F47893F66AF6FBE935197BF8951B1BED8138A3E421B49BFEE603E3FA3067DBF51CCE4BC5C6C0CBD1533C0BF80A284BF832485BEC8C36ABFA22C33BF3BA48C3FA4BEF83FB0C09ABF17CFFCBCB7071A3FBB9BB8BF83FCCDBD421475BD0D572C3E71784F3FA970A5BEFF2AF8BFA39A80BFE7914ABE5FC0B3BFC81508BF17CC8FBE4449B03E692FEE3E5428003F632B23BFB1A94ABF8DA0363F154CBDBF4B4680BE7B08A3BDB17E17BE83798A3FE4B5CE3BBE6BE7BEF99211401D7469BFCAAD023F0D17083F998A75BF42D7ECBDAF04043F75F8E9BD733015BF38B6F83DA8272E3F4B0DB3BE7CB0E23FA4556F3FD11F323F8BDBF33F4CE7C8BCFB0D213FC6508DBE0B732B3CE086943FD3D90C3EE88139BF2C7F27BF36F7F4BEE31290BE8C08FA3D1C35813F894E843FF8A4F93E1B2F6DBF002613BFEEE13A3F31BE6DBF7876323E3C78E83D5B92B1BFD7AA38C05FB570BD6CB1073F8A4CC6BF9157FE3EFD1ED63F0E53A1BEFED497BE7FB4B6BEABCEA93DAECA04BF5FE9ABBD4A48A73FA731383F039450BE7918943FC220E4BE2440223F57A2BDBFD199DD3FE5758ABE7B348C3FE435D6BF2EF6B43F011335BF449C61BFC5EB16BFEB1456BF03F0EABFCCF7F33EE1B1FCBD25F082BE7973A23EF72E57BFAFB74A3F284834BF4A0048BEEFF48DBEE93C153F09EB973E633A12BFE8135B3F845FDABD",
      torch_tensor_16_torch.float32: "0x040000008A131C3C881B183D03FE56BC8C70EC3C5FD8EE3D022C9CBDC2D6D2BBC24338BD90C6D33DEF9CCE3D219D52BB6D5327BDAC2095BDB6B3AC3D88F704BC7750E33D",
      torch_tensor_16_8_3_3_torch.float32: "0x04000000092AD1BDC1206F3D5BEAABBDC60609BDB9F521BD0EF88EBCAAF6A83A2713C73D440C713C022FD83D73A4933D329798BD4880583DA69DAABD8F964CBD78FA0D3DC6631F3D0A13B53D08651BBDEED34539C483783DA06AE9BD7A7FAE3DD495C7BDE8E5D43AF023A4BC113C7EBD9A347F3C9995C73DA41B0DBD224B8FBD288732BD0239EFBD66E5593D01D567BD9411A1BD1E0C8BBD59C58A3D87A27F3D973FB93DD3172F3D5C3521BD0CE506BD039C0E3DD467C63D503F033D596564BD39EA62BD9432E4BDA394D03C4F7287BDA130D7BD63A4D33DC7BD9CBDBAA85BBCB04B0A3DB90E763BF967A2BD8718C3BD1362C03DDE359D3CC93CC83DA6D321BDF12F0E3DB8C5DCBC7BBCABBB95FF92BD7941233D7A9E183D19531FBBF520D9BCEDC794BD1FE9A63D6DACB3BDC4C0453DD25022BD67E568BD976FAD3C59C07ABDF670DE3CDE97BD3CE434B3BD67BEA03C929A4D3D28133F3D460E73BCFCDCC5BD72D394BCD9A6273D012230BD103B373D74BCA03D560D7CBDE255983A7F9A473D7156173CE949213C6819713C71BEBDBD71BE173C4822A73DF57DD93DEADB8D3D165F813CAF6F613D25D56ABDF102C8BDBF8CCFBD3EC8F03D5236993DE8D5A6BD25DC3C3D3F44B63D2344F13D0E0BD33D70FEBA3DD255DDBCEB6729BDEA2AC63DB340873DAE3E91BD6AFCD83DBE3A693DCC92833D374797BDE47D0A3D0F3929BD6896BC3DA0B8ADBCA1ED3B3D8C7BAB3C9A614D3D7C0A24BD0E5C6B3D1495A8BD740CDA3C374DA3BD1E1CEEBD28D3C1BDBA8BBE3D7A95823D6972E23DA05BC13D6E8BD7BD02B6A4BD6BFF9BBC14BF9CBD5399A73D2978B6BDD8846BBDCA2CE9BDD30789BD2F83C63D7E9DC53D22C6AC3D265CBA3DFF9CD63D6936F7BCA465543DC008D73D37B11F3DF047F13D395E7A3D5D0A963D96F228BD1A9F673DB5DE5D3C1E90E6BC780E88BD3C6E87BDA1B8B9BD1D08A23DF896AB3D01C25BBCD0AB8BBD3B8CBA3DB3589A3D91870F3C88E863BD11D2DD3D3367453D063AB7BD2C00E73D2348B73D46F22FBD5EAE873D3A2389BD374C97BC35F0CC3D61909F3B8DB1AABD205721BD120803BDAF42BABC26C9383C4F37DF3D5CC2CE3B570695BD54EEC53B0B75673D9A726F3D5F96DCBDEFC1ACBC5D5DB3BD0AF84DBD91EB2D3D7B65ABBD7870333D3FDCCC3D1A49FD3BE6DCA0BD60F32CBD12D1D23C0EFEB7BDC4D16F3D631FDBBD5404E8BDE784EABD06DAC3BC3D4CA23DFB70E4BD569DC83D2C1941BD68610D3D5C1BB03B5CA3D9BD872AC83D4FF5813DF0E8EF3D09E0733D4D509FBD356FC93D1F8CCF3BB6E9643D5D87C1BDB2D70ABD30FCECBDE0033CBD5446D03C8581BDBD90DF193D2F90813D887E863C477DA1BD6721BBBD36ED14BDA3E4533D6613EE3DDBC98A3D276F59BCBC3F293DD9C9ECBD2825CEBD7B3D613DA0B588BDD13B683D1762AABD79186FBD0ACEC6BDEAE67B3D19BF44BC10C0B93DD55E953DE58D853D825B783BF03E15BD9DEAD1BC9D4E803CBC496F3D0018A9BD3F91CA3DA8F151BCED3ECABDD89682BD0F8FD53DBFBADC3DE890DFBDED3AAA3D2FEB713D6BDD8E3D4B51CC3DA01482BD436E183D598B453DD9A30EBD0D8B213D6FE20ABD1739953DB2EE05BD8DF433BD360CF33C93372B3DAAD76BBD9BAF2A3C51E08B3D931D40BC54E8123DC8D9E8BC4C31293DD2D6AEBD15ED8DBDF10575BDC8CFDD3D4DE401BD32B4A8B9F4DF69BD48F2F03D6EBAEB3DA207B6BD9EA9C3BDD2F2B6BD48FE14BAF217F6BC06FB9DBD39232DBD9866B63C3F377CBD82ECD53CD163DDBC56E869BD10A3843CA375C63D8B2DA3BD5F51B33BCB0232BDE4D8EC3D1FFEE4BDB261E7BDE6D4ED3D9BB498BDC218B93C67A526BC3E60CBBCCBA0D7BC905E993D6994B83BA2FDEABD227D8EBD0D8F24BD67E9723D0E319CBD0E95E33DF007D7BC0E5BADBC6E1EBD3D2F9E723D9AB3CC3DE29C8B3D396F12BD9722A0BDAFA90FBC04C2C73D820222BD46D4DFBD43E1453DC9F4EA3DFA6B09BDDDD9C7BD58EDDABD13F0F13C843412BC3CC473BD3E25C33C0751373D1DF5BF3D0D63BB3D978290BC92D2D4BD0119DABDC05AE13D5C63553DA16B523D38D4D0BD9980DF3D60A6E43DDFE9D93D609BCBBD112436BD81FFA5BD0C8FE43D146A4FBD1F635CBDFEE67C3D414D5FBDD9BF6DBD75E528BC379839BC7803BCBDA136C93DFFEF54BD333A2B3D22EED13D5871733DB6AF883CB25CCD3DADC7813C31555FBD5B53E43DFF7FE43C4D7DEBBD026D09BDEE67A4BDC19CD33D17709FBC3D01DCBD25C3F2BB9E93973D21D2FA3C3DA3183D8D53333C65F7333D033BEBBC810640BDB599E1BD21D3B5BD1836513D76E98EBDFD818A3C5C141A3D9BB6083C317C9CBD8ED1E63DA6598CBD9D84C63DD000C0BDFA3BE8BCB54A833DB63A45BD85C0CA3DC417A6BDBFAFCABDBAAA59BD2E109C3C9A3BDE3D3B7366BD38A22C3DAD0AF2BCE65DD1BCE178B13DC70CBBBD9E154D3CF1F9E23DA9A984BC8266BB3D08A814BDF348C23D5879E9BD6A248BBC5293A9BC16711C3D34623D3DD251B93D25D68FBC4C2399BB1249A53D4F9C02BD6295D33D28B3A0BD81F050BC016BCFBBC764573DEF02A53D7B0699BC1BF6C7BDE12E6F3D7765103D57E8413DFAE294BD71569B3DC09AE43D648B273CEC70E1BD816EA93DBEF4B2BD4AEDDD3C8B4B8C3C05EE61BD9114283D25E1D7BD27E3DB3C850299BDDACA50BCB05D783CE39FCD3D8D5066BD949F9A3D434975BC9D4165BDE92CD2BD9173DDBDC1B6EB3D88C7F0BCBEE3C03BF1DE023D400FA43D67FECD3D13BFC33DA3D1B2BDDDAD9ABC3FD28EBDA5E689BD2302E53C1F8DE23D8F5AC1BD5512923DF9457ABDCC0ABCBC7795BF3D625ADABC2CD12F3CC7B7A8BD6A74CD3D889A79BC1B87B0BD4A580D3D4B9CABBD2E85BFBD1C41EB3B2B5CBF3DFF9908BD1233633DAF67CF3D8615A03D16377DBD7AA953BC75E717BD1815C2BD6B3C4C38699BB53D4C59CB3DDC26343CD945DB3CABFA50BD2730B63DF8DC48BD29A9A7BDC2AB943CC9AA903D7A9BD9BD492EDA3D14A62D3D6B19A9BD56F6CFBCF965D13DD82DB9BD69160DBD73521E3D7C73D3BD0950843D20477B3D38B1953DB8E099BDD864F03D82118FBD65F5F03D4AA1E7BD320BD7BDEC3D943D1BCD493C0DC8DE3B96A785BD0A7D4ABD09240DBD0D1FEBBD9CB0C83BFCBEAA3CA43ED1B865E21B3D8B03E53DDA58003DB7B530BD3EA946BD436C9ABD8F50A7BDBF7B9BBCA2C0AABC44BE563DE0544EBD9169C03D5E5BA9BDE89CAF3968F6D83D0101F03D6BCF8BBDE1F8AB3C7514643CC15262BDD4C626BD04BF023D2ED5A7BDF74A9F3C55E2503D8F393EBD9A7BC83DA924FEBBF1035B3DFC04EF3D3B8D13BD1128833D4F120ABD31068DBC169DA3BC7EEE3FBA0F5B36BD2249E23C1883913BBEFE983DD468C3BCD5A0413C079133BD8920CABD1B57433D0E12773C205241BD9D3523BD747BFC3C3591AEBCEDB89D3DCABDDA3B2457363D8B51523DB7E2ECBCF0DA503D5F1BB23D12B6B13BD7EDBC3C9D518C3BF41BA73D27CD4BBD9A4C80BDA158523DE90ED2BD32A7F73A70FF5DBD1C4E9F3DFBB6E0BD0958923D4FCAEE3DB758C33CCBA500BCF194ED3D6F4A4EBD4CBA1ABC7C6253BD234585BCB1D3D13CEDF1803CC658B6BC1652F1BDB7BCC53BF3C864BBB53C913C05F1B83D749AEA3DB3318FBD0ACCF0BB976941BD9472DEBD8DA0AFBDC087E23D24BA8C3D75A5813D3A22863D37C1BFBD5CC74A3CEFA2E03DFAB286BD32B6D63DFDC0FD3C80CEA93D60CA4EBDAA8A5E3D3FF6D5BD1C34F5BBE002213DB8C3103DA4F8C93D5A2CED3D0294DB3DF00BA23DC0B0A93DDA2379BC554EBBBDB73233BDBDC458BC5E6D82BD62C0763D7F72293D68C69B3C2536E93CC105D43D34D22F3D46A8D3BDAC32AFBD05C2543DA691833CEB6A6B3DD70CF1BD30BEDEBDFE01943D63629A3D395CDABD943B373DC076BCBD7BC8B63DED78173D1AA7EE3D68FAEDBDC559E8BDF32EA33DC148D63D3BE0933D7676A03D344ACBBDF3B2AE3DE6E0E3BD1CAED73C3F199EBDC6BB3FBDDEF2AA3C90CB3DBD11C198BC1CC4E4BD3092E3BDBAFC3A3D00534CBD23D792BDD9783EBDDF53C5BD4AF1C0BD316C903D7656753D7A99803C41D883BDD099203D617DAD3B287EACBD89C0CF3CA1C4DB3D0167EDBD7001F0BD9C64773CB1BFB53D53DD92BD4587D43C02ACA93D76D4143D4BEED03C6DCFF03D273D9D3D34BF87BDDEE5263C7F9B763D5DDBD43DD922F0BD7FB2823D02260CBD0E58ECBD434DD63C326683BD6AD0883CA0B39CBD37A1B5BD28D623BC4F2822BD95298D3DEA79263C1A65BC3DF8ECB43C39391BBD0B7BA33D7D06D33B5434B53CCB401BBD88BEDD39A4A0B9BC5C2824BC223BBCBD93FE3DBAB856C8BDF4B1CFBCF7E08B3D42D4A7BD44B0A2BDA6BCEBBC5A5404BDAF6FA33C0D47A03CE5C8743D8244A6BD954308BC73FD863DCEC4D03D34D90CBCBFA78BBD70C30A3DD472893D01CA96BD220F8CBD515C553DDB4907BC9FF6E3BD002A8BBD12C2433DEEB923BDD497A63DD3CDBE3D24718C3CEBAE18BC563A19BDBD45C3BBC8BAAF3CC75CB8BD32BCE6BC43C3C8BDA522943DCCB499BDFC7DDC3DF8DEF8BCC7448ABD6AEC673D27ED8F3C6D21A73D2F85493DC182E8BD46A8983D18CEB5BCF55855BDAB46993DD007B03D5023D4BD93982EBCA834C63D4DF33A3D7056CB3D4A6D25BDD82485BD0A8CCF3D4135493D56B3E73D38A149BDFCF79ABDBD5262BC4742E3BDAC363D3D1006B23D79C2E73C93C83EBCB3556F3DF93399BD9F1BEC3D70FEEFBD7535E7BD5E22E4BC2227C53D8654413CC862393DFAEAB0BD5C0A303D2DC357BC207C413D4575AA3DFCD3513D843F24BC55E1EDBB2B6097BDA6992EBD27D89C3D809141BDC3E4953DC7693FBD5AD9E0BC745F243BA77CDDBDD83C9ABAB09F42BC6D762DBCACFEC0BC3448BE3DB41EB23D3995A3BD4C3C603D6151BDBD6379CDBDE98E133D2A04E33AEE3061BDB2CAE8BDAEE03ABD483A213D0167DFBDD878EABD89F9743C49E0ADBD3173D3BD14FC39BDA46F9BBC0553DBBD8429A1BDD534FD3B4698E3BD45B287BCA3D89BBDB351A7BD26B93D3D89C5B9BD02E9B6BD84A4893D0C81B43C10CFDB3D450701BD012969BD0AB232BCC24D1C3A3712B83DB869F0BDC47A09BC0E88553D91E984BDF14975BD3C48693D4944E7BD07C4E43C62DBBABDD9F06F3D2E5FCEBD8463943D797AE4BDE2E0CABDF8A3E33A2D30BE3DEAB2CEBD375257BD44FBD33DB6E6A1BC94FB473DE22FE8BD40CE17BDCD2375BD037BCB3DEA58483D271DB0BD88A79B3CFF89B1BA995546BDA5D589BD3E2F20BDE33EBE3DD304ADBD39EEABBD85ED14BD445C063BD366033D63C4673BC267E8BC205992BD163BADBCE05142BD4000C33DF7F0EABDFDF399BD0E5EC4BDA870B0BCB115BC3D8C8FD33DD01DD2BD3B51A7BB6DAB8D3DEDC7543DBCB2C53D613C56BBDE2AA2BD9AAA9F3DF78725BDDFF1793D34EBEDBC60334D3DAC15D93DD96DE03D0AA7DBBD80A79FBD859647BD3BEA99BD8795E73D4D882ABC711AA0BDF5CD56BD775185BDA4F1443D9986D2BD430BE1BD25ECEDBD64D24F3DA9AE6E3D32E795BD5568EF3CE82AB23D7B478C3CC244CCBC4CA80E3C040B4FBC580C733DB5E2A3BDA1C9743D2209883DBE3B92BDC715C53D2B0FED3D274D3EBDE83407BDB790703DEE15BDBD10E53E3DAC3DE13CC522983D6BA5D1BD7A84C8BD85CD583D5CE12D3D1FA6E0BDA19886BDA2D6DCBD4BEAACBD63CD59BDE5BBC73DC72BC0BCF99F8A3DD236E53D81FD5B3D3311D8BD2FEA723D1B20383DB311BB3DBB15EEBD9170943DFB8FC53D508DE0BD24054A3CB20ACE3DDE8AAFBDA0631E3D614D553D0508FD3C3FFAEF3DB39EC53D4013CF3D56AD70BC516ECA3DF5ECE0BD953E82BD187DCEBC0D650FBD30F1DE3D72AE633DE0639B3DBC2CA43DCE4BB4BDB9A25FBC3BFA8C3C501AFB3CBE3A783DAD1340BD608E11BD85F4C93DD48D01BD74A8A7BDADA6A33D0A70A33D4E5D17BD9702C1BC1418B2BDB78EC9BDA586353DB1364EBD1825C03D6A42C1BD917285BC92C3263B7617783DDF56C33D1173A33D9B7D543D8E905DBDB65DACBD47ECD7BD818FBF3BE516EA3D9D60B7BCE492A2BBEB64AFBDFD32143D8604993DB5F5EDBD41F2A9BDCDC6B23DC594E43CCAC3F0BB6A94AC3C6CC992BC9AB3A8BD7E88E1BD6ABE9E3DCDA665BC804633BD9D31F9BC90A483BD1DF90EBDA72FCFBD9B9EB43D471D453DF67173BD14C224BDC490583DD0C032BD5A94FE3C91E9043D16EF97BDE2D7F13C1847EC3B96CCD23D38A82EBDEE2EF8BC86F4CF3D2C18C5BDAA800B3CD18CE83D756F58BDFE62E73DF22AD63DC48BE03DF83F38BC6C57DA3D665452BDA93C25BD6C94363D1DF2CB3C2E0E853D445EE53D921697BD8118803D1B80213DB0AA7E3D43E4643D049234BD77C2BEBD1F2EC13DAEA189BDB44E9A3DE0EDE5BDD505A7BC93B8A33A140BA73C",
      torch_tensor_8_torch.float32_4: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_torch.float32_3: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_2: "0x04000000F52A6D3FA4F36D3FC9236E3FDB4B6E3F5B8C6C3FF0816F3F5C316D3FCF7B6B3F",
      torch_tensor_8_torch.float32_1: "0x04000000EFAC6DBC30F5ECBB8D716D3C4FA16BBC4960A53A007EAD3C18B1073C17BFFD3A",
      torch_tensor_8_3_3_3_torch.float32: "0x040000008BDABCBAC56ED33D543222BEDB0711BECCCD97BDC461533D56E479BBFC401C3ED7E88BBC6E96503D293A6EBD9CF21ABDFC443CBEE48302BE0379A2BDB69AE93B09D19B3DDD7DEC3DE29905BEE2A1ABBD58288F3DC5A4233E2D3A22BD0E78133E221DFEBC43D2A63CF270323EA2D036BEEC1FF8BD619047BD88A299BD87442A3EDB78FFBD416FB5BD28AE09BE299138BEFD12E6BD6966293E1CDFAF3D1C07BF3D9AD3253C6511CABD395D053D8F0038BE34650EBE9A30CBBD2EADF83D6317E73D54CCAEBDFC8AE3BB3613FC3DA8E9433E206D9C3D15FBD43CCB21043EBA11E8BDF4E3123DE2C918BEF29508BEE89ACBBD3456B23DB1819E3DF077E9BDC6246E3DE15ED83DF6FCC6BCD7C7F03BADA5363D8C83F43D72393D3EAEDD17BE887090BD6AE69A3D0448233EA57D2B3E94E22D3ED9E01C3D215E2BBEE807913C2093F6BDC0A837BE1F182F3EE0D7153EEC9444BE0C8B133DFCCA04BD34B801BD566BB4BD7091973DFF72E9BDCD7C903D9451C73D76130D3E5D5F933DC90B43BE0CADFFBD86CCC43DB5FC243DF5BA19BEC5F3E2BD7664393EDEC9043E9FDAABBDA06546BD3ABA3BBE7BB262BB8C6714BEAA0218BE15BC2DBC1BB6EC3C4F69A1BD5EDFE93D27D9EFBD7ED0323E210D073E512F26BE7F3044BDB8460E3C4105E63C6CF53A3DBAAB9A3D11DF3C3CA84FC0BD6D80BA3DC2093DBEAC9BE9BD335445BD62FDBFBDEFE189BD9E8521BE9CAD27BDBD7F283D366200BEB1D021BC6A120D3EE211A2BC6E43AF3BE10188BC44881F3DBD9BFA3D3AAC3A3EAE4CFA3D91193B3E9E0964BCFE0731BE0CDABABD6C2F063EF984A3BA9EE7C3BD260417BE656D38BEE85326BE29E41FBDC425D83D4B16D53D3D0F3EBE28DBF53D51351ABE4AA626BDE5CF9FBD7BD517BDACC51ABDFBD630BE21282ABEAAB2F6BC201B233B020CB3BDAD78943D9E5F31BE4FCB54BC644E2D3E01C4A0BD2EF4313E0DBD8E3DD4D831BEB45EF93DE0ECB5BC20F2AFBD38961D3E1C401FBEF52BA93C4D0A25BDB9BA0C3EF60A5C3DA462BD3D7B318B3D728F3DBD56C725BD9C6622BEAE8FD53DE8771C3EE5D6063E14020BBEC6A00C3CACEB0ABE74F7D8BD90AAE5BDD3B1863D35DFEABD729589BB25A5043CFF11FE3DE4F714BE4B4A07BE54DCE4BD63EF093EC2AD8DBDB339263EF0858E3DE4A1C73C2FC6BBBAD9D31BBDDACDC53CA0FF33BD933DB1BA2E28C93C",
      torch_tensor_8_torch.float32: "0x04000000F7251ABE7B94CEBDB7211F3E3CEE1FBE8B6962BCBCF2423E8E608E3D3E8CB23B"
    }
  }
#-}
