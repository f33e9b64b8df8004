#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "verify/replay/tests/harness.h"

namespace tileproof::replay {
namespace {

using ::testing::HasSubstr;

// %t, %m and %v hold 1 to 6 in two rows, and %nine is an i32.
std::string On(std::string_view body) {
  return Values(absl::StrCat(R"(
      %nine = arith.constant 9 : i32
      %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
      %v = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
      %m = memref.alloc() : memref<2x3xi32>
      bufferization.materialize_in_destination %t in writable %m
          : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
      )",
                             body));
}

TEST(TensorOps, Slices) {
  constexpr char kSlice[] =
      "tensor.extract_slice %t$0 : tensor<2x3xi32> to tensor<?xi32>";
  EXPECT_EQ(On(With(kSlice, "[1, 0] [1, %c2] [1, 2]")), "4 6");
  EXPECT_EQ(On(With(kSlice, "[1, %c7] [1, %c0] [1, 1]")), "");
  EXPECT_THAT(On(With(kSlice, "[1, 2] [1, %c2] [1, 1]")),
              HasSubstr("indices 2 to 3 reach outside dimension 1, of size 3"));
  EXPECT_EQ(On(R"(%s = tensor.splat %nine : tensor<2xi32>
                  tensor.insert_slice %s into %t[0, 1] [2, 1] [1, 1]
                      : tensor<2xi32> into tensor<2x3xi32>)"),
            "1 9 3 4 9 6");
}

TEST(TensorOps, ReshapesKeepRowMajorOrder) {
  constexpr char kReshape[] = R"(
      %s = tensor.extract_slice %t[0, 1] [2, %c2] [1, 1] : tensor<2x3xi32> to tensor<2x?xi32>
      %f = tensor.collapse_shape %s [[0, 1]] : tensor<2x?xi32> into tensor<?xi32>
      tensor.expand_shape %f [[0, 1]] output_shape [$0, 1] : tensor<?xi32> into tensor<?x1xi32>)";
  EXPECT_EQ(On(With(kReshape, "%c4")), "2 3 5 6");
  EXPECT_THAT(On(With(kReshape, "%c3")),
              HasSubstr("has size 4 but must have 3"));
}

TEST(TensorOps, PadConcatAndEmpty) {
  EXPECT_EQ(On(R"(tensor.pad %t low[0, 1] high[1, 0] {
                  ^bb0(%i: index, %j: index): tensor.yield %nine : i32
                  } : tensor<2x3xi32> to tensor<3x4xi32>)"),
            "9 1 2 3 9 4 5 6 9 9 9 9");
  EXPECT_EQ(On(R"(%e = tensor.empty() : tensor<2x1xi32>
                  tensor.concat dim(1) %e, %t
                      : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x4xi32>)"),
            "? 1 2 3 ? 4 5 6");
}

TEST(TensorOps, AnUnreadElementCanBeUndefined) {
  constexpr char kGather[] = R"(
      %g = tensor.generate $0 {
      ^bb0(%i: index):
        %j = affine.apply affine_map<(i) -> (i floordiv 1000)>(%i)
        %x = tensor.extract %t[%c1, %j] : tensor<2x3xi32>
        tensor.yield %x : i32
      } : tensor<?xi32>
      tensor.extract %g[%c1500] : tensor<?xi32>)";
  EXPECT_EQ(On(With(kGather, "%c3000")), "5");
  EXPECT_THAT(On(With(kGather, "%c3001")), HasSubstr("index 3 lies outside"));
}

TEST(LinalgOps, ProductsAddToTheirOutput) {
  EXPECT_EQ(On(R"(%o = tensor.splat %nine : tensor<2x2xi32>
                  linalg.matmul_transpose_b ins(%t, %t : tensor<2x3xi32>, tensor<2x3xi32>)
                      outs(%o : tensor<2x2xi32>) -> tensor<2x2xi32>)"),
            "23 41 41 86");
  // 2048 + 1 is 2048 in an f16, each time.
  EXPECT_EQ(Values(R"(%a = arith.constant dense<1.0> : tensor<8xf16>
                      %o = arith.constant dense<2048.0> : tensor<f16>
                      linalg.dot ins(%a, %a : tensor<8xf16>, tensor<8xf16>)
                          outs(%o : tensor<f16>) -> tensor<f16>)"),
            "2048.0");
}

TEST(LinalgOps, ReductionsGoInLexicographicOrder) {
  EXPECT_EQ(On(R"(
      %o = tensor.splat %nine : tensor<i32>
      %ten = arith.constant 10 : i32
      linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
                      iterator_types = ["reduction", "reduction"]}
          ins(%t : tensor<2x3xi32>) outs(%o : tensor<i32>) {
      ^bb0(%x: i32, %so_far: i32):
        %shifted = arith.muli %so_far, %ten : i32
        %next = arith.addi %shifted, %x : i32
        linalg.yield %next : i32
      } -> tensor<i32>)"),
            "9142536");
}

TEST(LinalgOps, AConvolutionsInputMayBeLargerButNotSmaller) {
  constexpr char kConvolution[] = R"(
      %x = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
      %w = arith.constant dense<[1, 10]> : tensor<2xi32>
      %o = tensor.splat %nine[$0] : tensor<?xi32>
      linalg.conv_1d ins(%x, %w : tensor<6xi32>, tensor<2xi32>)
          outs(%o : tensor<?xi32>) -> tensor<?xi32>)";
  EXPECT_EQ(On(With(kConvolution, "%c2")), "30 41");
  EXPECT_THAT(On(With(kConvolution, "%c6")), HasSubstr("0 to 6 reach outside"));
}

TEST(LinalgOps, PlainDimensionsMustAgree) {
  EXPECT_THAT(On(R"(%o = tensor.empty(%c2) : tensor<2x?xi32>
                    linalg.copy ins(%t : tensor<2x3xi32>) outs(%o : tensor<2x?xi32>)
                        -> tensor<2x?xi32>)"),
              HasSubstr("dimension 1 of operand 1 has size 2 but must have 3"));
}

TEST(LinalgOps, OverlappingMemrefsGoInLoopOrder) {
  EXPECT_EQ(On(R"(
      %a = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[1]>>
      %b = memref.subview %m[0, 1] [1, 2] [1, 1]
          : memref<2x3xi32> to memref<2xi32, strided<[1], offset: 1>>
      linalg.copy ins(%a : memref<2xi32, strided<[1]>>)
          outs(%b : memref<2xi32, strided<[1], offset: 1>>)
      bufferization.to_tensor %m : memref<2x3xi32> to tensor<2x3xi32>)"),
            "1 1 1 4 5 6");
}

TEST(LinalgOps, PackAndUnpack) {
  constexpr char kPack[] = R"(
      %e = tensor.empty() : tensor<2x2x2xi32>
      %p = linalg.pack %t padding_value(%nine : i32) outer_dims_perm = [1, 0]
          inner_dims_pos = [1] inner_tiles = [2] into %e
          : tensor<2x3xi32> -> tensor<2x2x2xi32> $0)";
  EXPECT_EQ(On(With(kPack, "")), "1 2 4 5 3 9 6 9");
  EXPECT_EQ(
      On(With(kPack,
              R"(linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %t
                                  : tensor<2x2x2xi32> -> tensor<2x3xi32>)")),
      "1 2 4 3 9 6");
}

TEST(LinalgOps, Softmax) {
  EXPECT_EQ(Values(R"(
      %a = arith.constant dense<[[500.0, 1.0], [500.0, 0xFF800000]]> : tensor<2x2xf32>
      linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>)
          -> tensor<2x2xf32>)"),
            "0.5 1.0 0.5 0.0");
}

TEST(MemrefOps, ViewsShareTheirBuffer) {
  EXPECT_EQ(On(R"(
      %before = bufferization.clone %m : memref<2x3xi32> to memref<2x3xi32>
      %turned = memref.transpose %m (i, j) -> (j, i)
          : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
      memref.store %nine, %turned[%c2, %c0] : memref<3x2xi32, strided<[1, 3]>>
      linalg.add ins(%m, %before : memref<2x3xi32>, memref<2x3xi32>) outs(%m : memref<2x3xi32>)
      memref.reinterpret_cast %m to offset: [2], sizes: [2], strides: [3]
          : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 2>>)"),
            "12 12");
}

TEST(MemrefOps, AccessesMustStayInALiveAllocation) {
  EXPECT_THAT(
      On(R"(memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [3]
                        : memref<2x3xi32> to memref<3xi32, strided<[3]>>)"),
      HasSubstr("element 6 lies outside an allocation of 6"));
  EXPECT_THAT(On(R"(memref.dealloc %m : memref<2x3xi32>
                    memref.load %m[%c0, %c0] : memref<2x3xi32>)"),
              HasSubstr("has been freed"));
  EXPECT_THAT(On(R"(memref.dealloc %m : memref<2x3xi32>
                    memref.dealloc %m : memref<2x3xi32>)"),
              HasSubstr("twice"));
}

TEST(MemrefOps, AViewOfBytesCountsItsOwnElements) {
  constexpr char kView[] = R"(
      %bytes = memref.alloc() : memref<8xi8>
      %w = memref.view %bytes[%c0][$0] : memref<8xi8> to memref<?xi32>
      linalg.fill ins(%nine : i32) outs(%w : memref<?xi32>)
      memref.load %w[%c1] : memref<?xi32>)";
  EXPECT_EQ(On(With(kView, "%c2")), "9");
  EXPECT_THAT(On(With(kView, "%c3")), HasSubstr("outside an allocation of 2"));
}

TEST(MemrefOps, AViewMovesTheBaseByItsShift) {
  constexpr char kView[] = R"(
      %bytes = memref.alloc() : memref<32xi8>
      %all = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xindex>
      affine.for %i = 0 to 4 { affine.store %i, %all[%i] : memref<4xindex> }
      %w = memref.view %bytes[$0][] : memref<32xi8> to memref<2xindex>
      %cast = memref.cast %w : memref<2xindex> to memref<?xindex>
      %base, %offset, %size, %stride = memref.extract_strided_metadata %cast
          : memref<?xindex> -> memref<index>, index, index, index
      memref.reinterpret_cast %base to offset: [%offset], sizes: [2], strides: [1]
          : memref<index> to memref<2xindex, strided<[1], offset: ?>>)";
  EXPECT_EQ(On(With(kView, "%c0")), "0 1");
  EXPECT_EQ(On(With(kView, "%c16")), "2 3");
  EXPECT_THAT(On(With(kView, "%c24")), HasSubstr("outside an allocation of 4"));
  EXPECT_THAT(On(With(kView, "%c3")), HasSubstr("cannot be run"));
}

TEST(MemrefOps, AShiftWithinAnElementTakesRoomToo) {
  constexpr char kView[] = R"(
      %bytes = memref.alloc() : memref<8xi8>
      %w = memref.view %bytes[%c1][] : memref<8xi8> to memref<2xi32>
      memref.store %nine, %w[$0] : memref<2xi32>
      memref.load %w[$0] : memref<2xi32>)";
  EXPECT_EQ(On(With(kView, "%c0")), "9");
  EXPECT_THAT(On(With(kView, "%c1")), HasSubstr("outside an allocation of 1"));
}

TEST(MemrefOps, VectorsAreElementsToo) {
  constexpr char kRows[] = R"(
      %whole = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>
      %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
      %first = memref.subview %rows[0] [1] [1]
          : memref<2xvector<3xi32>> to memref<1xvector<3xi32>, strided<[1]>>
      %last = memref.subview %rows[1] [1] [1]
          : memref<2xvector<3xi32>> to memref<1xvector<3xi32>, strided<[1], offset: 1>>
      $0)";
  constexpr char kLast[] =
      " : memref<1xvector<3xi32>, strided<[1], offset: 1>>";
  EXPECT_EQ(On(With(kRows, absl::StrCat("affine.load %last[0]", kLast))),
            "4 5 6");
  EXPECT_THAT(On(With(kRows, absl::StrCat("memref.load %last[%c1]", kLast))),
              HasSubstr("outside dimension 0, of size 1"));
  EXPECT_EQ(On(With(kRows, R"(
      %row = vector.splat %nine : vector<3xi32>
      affine.store %row, %rows[1] : memref<2xvector<3xi32>>
      memref.cast %m : memref<2x3xi32> to memref<?x3xi32>)")),
            "1 2 3 9 9 9");
  EXPECT_EQ(On(With(kRows, R"(
      memref.copy %last, %first : memref<1xvector<3xi32>, strided<[1], offset: 1>>
          to memref<1xvector<3xi32>, strided<[1]>>
      memref.load %whole[] : memref<vector<2x3xi32>>)")),
            "4 5 6 4 5 6");
  EXPECT_THAT(
      On(With(
          kRows,
          "vector.load %rows[%c0] : memref<2xvector<3xi32>>, vector<3xi32>")),
      HasSubstr("not supported"));
}

TEST(MemrefOps, ABranchChoosesABufferWhoseBaseCanBeUsed) {
  constexpr char kChoice[] = R"(
      %other = bufferization.clone %m : memref<2x3xi32> to memref<2x3xi32>
      %mine = arith.constant $0
      %chosen = scf.if %mine -> memref<2x3xi32> {
        scf.yield %m : memref<2x3xi32>
      } else {
        scf.yield %other : memref<2x3xi32>
      }
      %again = arith.select %mine, %chosen, %other : memref<2x3xi32>
      %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %again
          : memref<2x3xi32> -> memref<i32>, index, index, index, index, index
      memref.store %nine, %base[] : memref<i32>
      memref.load %m[%c0, %c0] : memref<2x3xi32>)";
  EXPECT_EQ(On(With(kChoice, "true")), "9");
  EXPECT_EQ(On(With(kChoice, "false")), "1");
}

TEST(MemrefOps, CollapsingNeedsContiguousDimensions) {
  EXPECT_THAT(On(R"(
      %s = memref.subview %m[0, 0] [2, %c2] [1, 1]
          : memref<2x3xi32> to memref<2x?xi32, strided<[3, 1]>>
      memref.collapse_shape %s [[0, 1]]
          : memref<2x?xi32, strided<[3, 1]>> into memref<?xi32, strided<[?]>>)"),
              HasSubstr("not contiguous"));
}

TEST(VectorOps, TransfersPadPermuteAndMask) {
  EXPECT_EQ(On(R"(vector.transfer_read %m[%c1, %c1], %nine
                      {permutation_map = affine_map<(i, j) -> (j, i)>}
                      : memref<2x3xi32>, vector<3x2xi32>)"),
            "5 9 6 9 9 9");
  EXPECT_EQ(On(R"(%k = vector.create_mask %c1, %c2 : vector<2x3xi1>
                  vector.transfer_write %v, %t[%c1, %c1], %k {in_bounds = [true, true]}
                      : vector<2x3xi32>, tensor<2x3xi32>)"),
            "1 2 3 4 1 2");
  EXPECT_EQ(On(R"(%k = arith.constant dense<[true, false, true]> : vector<3xi1>
                  %p = vector.broadcast %nine : i32 to vector<3xi32>
                  vector.maskedload %m[%c1, %c0], %k, %p
                      : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>)"),
            "4 9 6");
  EXPECT_THAT(
      On(R"(vector.transfer_read %t[%c0, %c1], %nine {in_bounds = [true]}
                        : tensor<2x3xi32>, vector<3xi32>)"),
      HasSubstr("1 to 3 reach outside"));
}

TEST(VectorOps, LanesMove) {
  EXPECT_EQ(
      On("vector.transpose %v, [1, 0] : vector<2x3xi32> to vector<3x2xi32>"),
      "1 4 2 5 3 6");
  EXPECT_EQ(
      On("vector.shuffle %v, %v [3, -1] : vector<2x3xi32>, vector<2x3xi32>"),
      "4 5 6 ? ? ?");
  EXPECT_EQ(On("vector.insert %nine, %v[1, %c0] : i32 into vector<2x3xi32>"),
            "1 2 3 9 5 6");
  EXPECT_EQ(On("vector.extract %v[0, %c3] : i32 from vector<2x3xi32>"), "?");
}

TEST(VectorOps, ReductionsSkipMaskedLanes) {
  EXPECT_EQ(On(R"(%k = vector.create_mask %c1, %c2 : vector<2x3xi1>
                  %o = vector.broadcast %nine : i32 to vector<2xi32>
                  vector.mask %k {
                    vector.multi_reduction <mul>, %v, %o [1] : vector<2x3xi32> to vector<2xi32>
                  } : vector<2x3xi1> -> vector<2xi32>)"),
            "18 9");
  EXPECT_EQ(On(R"(%o = vector.broadcast %nine : i32 to vector<2x2xi32>
                  vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>,
                                                    affine_map<(i, j, k) -> (j, k)>,
                                                    affine_map<(i, j, k) -> (i, j)>],
                                   iterator_types = ["parallel", "parallel", "reduction"]}
                      %v, %v, %o : vector<2x3xi32>, vector<2x3xi32> into vector<2x2xi32>)"),
            "23 41 41 86");
}

}  // namespace
}  // namespace tileproof::replay
