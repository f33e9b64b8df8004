module {
  func.func @dynamic_matmul(%arg0: tensor<?x?xf16>, %arg1: tensor<?x?xf16>, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>} {
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg2, %c0 : tensor<?x?xf32>
    %c1 = arith.constant 1 : index
    %dim_0 = tensor.dim %arg2, %c1 : tensor<?x?xf32>
    %dim_1 = tensor.dim %arg1, %c0 : tensor<?x?xf16>
    %0 = tp.dispatch shared_outs(%out = %arg2) -> (tensor<?x?xf32>) count {
      %1 = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%dim]
      %2 = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%dim_0]
      tp.counts %2, %1, %c1
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      %1 = affine.apply affine_map<(d0) -> (d0 * 128)>(%id_y)
      %2 = affine.min affine_map<(d0)[s0] -> (d0 * -128 + s0, 128)>(%id_y)[%dim]
      %3 = affine.apply affine_map<(d0) -> (d0 * 128)>(%id_x)
      %4 = affine.min affine_map<(d0)[s0] -> (d0 * -128 + s0, 128)>(%id_x)[%dim_0]
      %extracted_slice = tensor.extract_slice %arg0[%1, 0] [%2, %dim_1] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>
      %extracted_slice_2 = tensor.extract_slice %arg1[0, %3] [%dim_1, %4] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>
      %extracted_slice_3 = tensor.extract_slice %out[%1, %3] [%2, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %c64 = arith.constant 64 : index
      %5 = scf.for %arg3 = %c0 to %dim_1 step %c64 iter_args(%arg4 = %extracted_slice_3) -> (tensor<?x?xf32>) {
        %6 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 64)>(%arg3)[%dim_1]
        %extracted_slice_4 = tensor.extract_slice %extracted_slice[0, %arg3] [%2, %6] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>
        %extracted_slice_5 = tensor.extract_slice %extracted_slice_2[%arg3, 0] [%6, %4] [1, 1] : tensor<?x?xf16> to tensor<?x?xf16>
        %7 = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[128, 128, 0], [0, 0, 64]], partitionable_loops = [0, 1]>} ins(%extracted_slice_4, %extracted_slice_5 : tensor<?x?xf16>, tensor<?x?xf16>) outs(%arg4 : tensor<?x?xf32>) -> tensor<?x?xf32>
        scf.yield %7 : tensor<?x?xf32>
      }
      tp.commit {
        tensor.parallel_insert_slice %5 into %out[%1, %3] [%2, %4] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
      }
    }
    return %0 : tensor<?x?xf32>
  }
  func.func @dynamic_convolution(%arg0: tensor<?x?x?x96xf16>, %arg1: tensor<1x1x96x40xf16>, %arg2: tensor<?x?x?x40xf32>) -> tensor<?x?x?x40xf32> attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>} {
    %cst = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0 : tensor<?x?x?x96xf16>
    %c1 = arith.constant 1 : index
    %dim_0 = tensor.dim %arg2, %c1 : tensor<?x?x?x40xf32>
    %c2 = arith.constant 2 : index
    %dim_1 = tensor.dim %arg2, %c2 : tensor<?x?x?x40xf32>
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [%dim, %dim_0, %dim_1, 96] [1, 1, 1, 1] : tensor<?x?x?x96xf16> to tensor<?x?x?x96xf16>
    %collapsed = tensor.collapse_shape %arg1 [[0, 1, 2], [3]] : tensor<1x1x96x40xf16> into tensor<96x40xf16>
    %collapsed_2 = tensor.collapse_shape %extracted_slice [[0, 1, 2], [3]] : tensor<?x?x?x96xf16> into tensor<?x96xf16>
    %collapsed_3 = tensor.collapse_shape %arg2 [[0, 1, 2], [3]] : tensor<?x?x?x40xf32> into tensor<?x40xf32>
    %dim_4 = tensor.dim %collapsed_3, %c0 : tensor<?x40xf32>
    %0 = tp.dispatch shared_outs(%out = %collapsed_3) -> (tensor<?x40xf32>) count {
      %1 = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%dim_4]
      tp.counts %c1, %1, %c1
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      %1 = affine.apply affine_map<(d0) -> (d0 * 128)>(%id_y)
      %2 = affine.min affine_map<(d0)[s0] -> (d0 * -128 + s0, 128)>(%id_y)[%dim_4]
      %extracted_slice_6 = tensor.extract_slice %collapsed_2[%1, 0] [%2, 96] [1, 1] : tensor<?x96xf16> to tensor<?x96xf16>
      %extracted_slice_7 = tensor.extract_slice %collapsed[0, 0] [96, 40] [1, 1] : tensor<96x40xf16> to tensor<96x40xf16>
      %extracted_slice_8 = tensor.extract_slice %out[%1, 0] [%2, 40] [1, 1] : tensor<?x40xf32> to tensor<?x40xf32>
      %3 = linalg.fill ins(%cst : f32) outs(%extracted_slice_8 : tensor<?x40xf32>) -> tensor<?x40xf32>
      %c96 = arith.constant 96 : index
      %c64 = arith.constant 64 : index
      %4 = scf.for %arg3 = %c0 to %c96 step %c64 iter_args(%arg4 = %3) -> (tensor<?x40xf32>) {
        %5 = affine.min affine_map<(d0) -> (-d0 + 96, 64)>(%arg3)
        %extracted_slice_9 = tensor.extract_slice %extracted_slice_6[0, %arg3] [%2, %5] [1, 1] : tensor<?x96xf16> to tensor<?x?xf16>
        %extracted_slice_10 = tensor.extract_slice %extracted_slice_7[%arg3, 0] [%5, 40] [1, 1] : tensor<96x40xf16> to tensor<?x40xf16>
        %6 = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[128, 64, 0], [0, 0, 64]], partitionable_loops = [0, 1]>} ins(%extracted_slice_9, %extracted_slice_10 : tensor<?x?xf16>, tensor<?x40xf16>) outs(%arg4 : tensor<?x40xf32>) -> tensor<?x40xf32>
        scf.yield %6 : tensor<?x40xf32>
      }
      tp.commit {
        tensor.parallel_insert_slice %4 into %out[%1, 0] [%2, 40] [1, 1] : tensor<?x40xf32> into tensor<?x40xf32>
      }
    }
    %dim_5 = tensor.dim %arg2, %c0 : tensor<?x?x?x40xf32>
    %expanded = tensor.expand_shape %0 [[0, 1, 2], [3]] output_shape [%dim_5, %dim_0, %dim_1, 40] : tensor<?x40xf32> into tensor<?x?x?x40xf32>
    return %expanded : tensor<?x?x?x40xf32>
  }
  func.func @strided_convolution(%arg0: tensor<2x9x40x8xf16>, %arg1: tensor<1x1x8x5xf16>, %arg2: tensor<2x5x20x5xf32>) -> tensor<2x5x20x5xf32> attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>} {
    %extracted_slice = tensor.extract_slice %arg0[0, 0, 0, 0] [2, 5, 20, 8] [1, 2, 2, 1] : tensor<2x9x40x8xf16> to tensor<2x5x20x8xf16>
    %collapsed = tensor.collapse_shape %arg1 [[0, 1, 2], [3]] : tensor<1x1x8x5xf16> into tensor<8x5xf16>
    %0 = tp.dispatch shared_outs(%out = %arg2) -> (tensor<2x5x20x5xf32>) count {
      %c1 = arith.constant 1 : index
      %c10 = arith.constant 10 : index
      tp.counts %c1, %c1, %c10
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      %1 = affine.apply affine_map<(d0) -> (d0 mod 5)>(%id_z)
      %2 = affine.apply affine_map<(d0) -> (d0 floordiv 5)>(%id_z)
      %extracted_slice_0 = tensor.extract_slice %extracted_slice[%2, %1, 0, 0] [1, 1, 20, 8] [1, 1, 1, 1] : tensor<2x5x20x8xf16> to tensor<1x1x20x8xf16>
      %extracted_slice_1 = tensor.extract_slice %collapsed[0, 0] [8, 5] [1, 1] : tensor<8x5xf16> to tensor<8x5xf16>
      %extracted_slice_2 = tensor.extract_slice %out[%2, %1, 0, 0] [1, 1, 20, 5] [1, 1, 1, 1] : tensor<2x5x20x5xf32> to tensor<1x1x20x5xf32>
      %c0 = arith.constant 0 : index
      %extracted_slice_3 = tensor.extract_slice %extracted_slice_0[0, 0, 0, %c0] [1, 1, 20, 8] [1, 1, 1, 1] : tensor<1x1x20x8xf16> to tensor<1x1x20x8xf16>
      %extracted_slice_4 = tensor.extract_slice %extracted_slice_1[%c0, 0] [8, 5] [1, 1] : tensor<8x5xf16> to tensor<8x5xf16>
      %3 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d4, d3)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel", "reduction"]} ins(%extracted_slice_3, %extracted_slice_4 : tensor<1x1x20x8xf16>, tensor<8x5xf16>) outs(%extracted_slice_2 : tensor<1x1x20x5xf32>) attrs =  {lowering_config = #tp.lowering_config<tile_sizes = [[1, 1, 32, 16, 0], [0, 0, 0, 0, 32]], partitionable_loops = [0, 1, 2, 3]>} {
      ^bb0(%in: f16, %in_5: f16, %out_6: f32):
        %4 = arith.extf %in : f16 to f32
        %5 = arith.extf %in_5 : f16 to f32
        %6 = arith.mulf %4, %5 : f32
        %7 = arith.addf %out_6, %6 : f32
        linalg.yield %7 : f32
      } -> tensor<1x1x20x5xf32>
      tp.commit {
        tensor.parallel_insert_slice %3 into %out[%2, %1, 0, 0] [1, 1, 20, 5] [1, 1, 1, 1] : tensor<1x1x20x5xf32> into tensor<2x5x20x5xf32>
      }
    }
    return %0 : tensor<2x5x20x5xf32>
  }
  func.func @interchanged_batch_matmul(%arg0: tensor<3x45x70xf16>, %arg1: tensor<3x70x37xf16>, %arg2: tensor<3x45x37xf32>) -> tensor<3x45x37xf32> attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>} {
    %0 = tp.dispatch shared_outs(%out = %arg2) -> (tensor<3x45x37xf32>) count {
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      tp.counts %c2, %c3, %c2
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      %1 = affine.apply affine_map<(d0) -> (d0 * 32)>(%id_z)
      %2 = affine.min affine_map<(d0) -> (d0 * -32 + 45, 32)>(%id_z)
      %3 = affine.apply affine_map<(d0) -> (d0 * 16)>(%id_y)
      %4 = affine.min affine_map<(d0) -> (d0 * -16 + 37, 16)>(%id_y)
      %5 = affine.apply affine_map<(d0) -> (d0 * 2)>(%id_x)
      %6 = affine.min affine_map<(d0) -> (d0 * -2 + 3, 2)>(%id_x)
      %extracted_slice = tensor.extract_slice %arg0[%5, %1, 0] [%6, %2, 70] [1, 1, 1] : tensor<3x45x70xf16> to tensor<?x?x70xf16>
      %extracted_slice_0 = tensor.extract_slice %arg1[%5, 0, %3] [%6, 70, %4] [1, 1, 1] : tensor<3x70x37xf16> to tensor<?x70x?xf16>
      %extracted_slice_1 = tensor.extract_slice %out[%5, %1, %3] [%6, %2, %4] [1, 1, 1] : tensor<3x45x37xf32> to tensor<?x?x?xf32>
      %c0 = arith.constant 0 : index
      %c70 = arith.constant 70 : index
      %c16 = arith.constant 16 : index
      %7 = scf.for %arg3 = %c0 to %c70 step %c16 iter_args(%arg4 = %extracted_slice_1) -> (tensor<?x?x?xf32>) {
        %8 = scf.for %arg5 = %c0 to %2 step %c16 iter_args(%arg6 = %arg4) -> (tensor<?x?x?xf32>) {
          %9 = affine.min affine_map<(d0) -> (-d0 + 70, 16)>(%arg3)
          %10 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 16)>(%arg5)[%2]
          %extracted_slice_2 = tensor.extract_slice %extracted_slice[0, %arg5, %arg3] [%6, %10, %9] [1, 1, 1] : tensor<?x?x70xf16> to tensor<?x?x?xf16>
          %extracted_slice_3 = tensor.extract_slice %extracted_slice_0[0, %arg3, 0] [%6, %9, %4] [1, 1, 1] : tensor<?x70x?xf16> to tensor<?x?x?xf16>
          %extracted_slice_4 = tensor.extract_slice %arg6[0, %arg5, 0] [%6, %10, %4] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?x?xf32>
          %c1 = arith.constant 1 : index
          %11 = scf.for %arg7 = %c0 to %6 step %c1 iter_args(%arg8 = %extracted_slice_4) -> (tensor<?x?x?xf32>) {
            %extracted_slice_5 = tensor.extract_slice %extracted_slice_2[%arg7, 0, 0] [1, %10, %9] [1, 1, 1] : tensor<?x?x?xf16> to tensor<1x?x?xf16>
            %extracted_slice_6 = tensor.extract_slice %extracted_slice_3[%arg7, 0, 0] [1, %9, %4] [1, 1, 1] : tensor<?x?x?xf16> to tensor<1x?x?xf16>
            %extracted_slice_7 = tensor.extract_slice %arg8[%arg7, 0, 0] [1, %10, %4] [1, 1, 1] : tensor<?x?x?xf32> to tensor<1x?x?xf32>
            %12 = linalg.batch_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[2, 32, 16, 0], [0, 16, 0, 16], [1, 0, 0, 0]], tile_interchange = [[1, 2, 0, 3], [3, 0, 1, 2], [0, 1, 2, 3]], partitionable_loops = [0, 1, 2]>} ins(%extracted_slice_5, %extracted_slice_6 : tensor<1x?x?xf16>, tensor<1x?x?xf16>) outs(%extracted_slice_7 : tensor<1x?x?xf32>) -> tensor<1x?x?xf32>
            %inserted_slice_8 = tensor.insert_slice %12 into %arg8[%arg7, 0, 0] [1, %10, %4] [1, 1, 1] : tensor<1x?x?xf32> into tensor<?x?x?xf32>
            scf.yield %inserted_slice_8 : tensor<?x?x?xf32>
          }
          %inserted_slice = tensor.insert_slice %11 into %arg6[0, %arg5, 0] [%6, %10, %4] [1, 1, 1] : tensor<?x?x?xf32> into tensor<?x?x?xf32>
          scf.yield %inserted_slice : tensor<?x?x?xf32>
        }
        scf.yield %8 : tensor<?x?x?xf32>
      }
      tp.commit {
        tensor.parallel_insert_slice %7 into %out[%5, %1, %3] [%6, %2, %4] [1, 1, 1] : tensor<?x?x?xf32> into tensor<3x45x37xf32>
      }
    }
    return %0 : tensor<3x45x37xf32>
  }
  func.func @strided_memrefs(%arg0: memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>>, %arg1: memref<1x?x?xf16>, %arg2: memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>) attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>} {
    %cst = arith.constant 0.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg0, %c1 : memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>>
    %c2 = arith.constant 2 : index
    %dim_0 = memref.dim %arg0, %c2 : memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>>
    %subview = memref.subview %arg0[0, 0, 0] [1, %dim, %dim_0] [1, 1, 1] : memref<1x?x?xf16, strided<[?, ?, ?], offset: ?>> to memref<?x?xf16, strided<[?, ?], offset: ?>>
    %collapse_shape = memref.collapse_shape %arg1 [[0, 1], [2]] : memref<1x?x?xf16> into memref<?x?xf16>
    %dim_1 = memref.dim %arg2, %c1 : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
    %dim_2 = memref.dim %arg2, %c2 : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>>
    %subview_3 = memref.subview %arg2[0, 0, 0] [1, %dim_1, %dim_2] [1, 1, 1] : memref<1x?x?xf32, strided<[?, ?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
    %dim_4 = memref.dim %collapse_shape, %c1 : memref<?x?xf16>
    tp.dispatch count {
      %0 = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%dim_1]
      %1 = affine.apply affine_map<()[s0] -> (s0 ceildiv 128)>()[%dim_2]
      tp.counts %1, %0, %c1
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      %0 = affine.apply affine_map<(d0) -> (d0 * 128)>(%id_y)
      %1 = affine.min affine_map<(d0)[s0] -> (d0 * -128 + s0, 128)>(%id_y)[%dim_1]
      %2 = affine.apply affine_map<(d0) -> (d0 * 128)>(%id_x)
      %3 = affine.min affine_map<(d0)[s0] -> (d0 * -128 + s0, 128)>(%id_x)[%dim_2]
      %subview_5 = memref.subview %subview[%0, 0] [%1, %dim_4] [1, 1] : memref<?x?xf16, strided<[?, ?], offset: ?>> to memref<?x?xf16, strided<[?, ?], offset: ?>>
      %subview_6 = memref.subview %collapse_shape[%2, 0] [%3, %dim_4] [1, 1] : memref<?x?xf16> to memref<?x?xf16, strided<[?, 1], offset: ?>>
      %subview_7 = memref.subview %subview_3[%0, %2] [%1, %3] [1, 1] : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[?, 1], offset: ?>>
      linalg.fill ins(%cst : f32) outs(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
      %c0 = arith.constant 0 : index
      %c64 = arith.constant 64 : index
      scf.for %arg3 = %c0 to %dim_4 step %c64 {
        %4 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 64)>(%arg3)[%dim_4]
        %subview_8 = memref.subview %subview_5[0, %arg3] [%1, %4] [1, 1] : memref<?x?xf16, strided<[?, ?], offset: ?>> to memref<?x?xf16, strided<[?, ?], offset: ?>>
        %subview_9 = memref.subview %subview_6[0, %arg3] [%3, %4] [1, 1] : memref<?x?xf16, strided<[?, 1], offset: ?>> to memref<?x?xf16, strided<[?, 1], offset: ?>>
        linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] {lowering_config = #tp.lowering_config<tile_sizes = [[128, 128, 0], [0, 0, 64]], partitionable_loops = [0, 1]>} ins(%subview_8, %subview_9 : memref<?x?xf16, strided<[?, ?], offset: ?>>, memref<?x?xf16, strided<[?, 1], offset: ?>>) outs(%subview_7 : memref<?x?xf32, strided<[?, 1], offset: ?>>)
      }
      tp.commit {
      }
    }
    return
  }
}