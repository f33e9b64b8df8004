#include "runtime/tensor.h"

#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/compare.h"
#include "runtime/npy.h"
#include "runtime/tensor_text.h"
#include "support/memory.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using enum ElementType;
using std::string_literals::operator""s;

std::string Show(const absl::StatusOr<Tensor>& tensor) {
  return tensor.ok() ? FormatTensor(*tensor, 8)
                     : std::string(tensor.status().message());
}

TEST(ElementTypeTest, F16AgreesWithTheCompilersOwn) {
  for (int bits = -0x8000; bits < 0x8000; ++bits) {
    const double value = std::bit_cast<_Float16>(static_cast<int16_t>(bits));
    ASSERT_EQ(std::isnan(BitsToDouble(kF16, bits)), std::isnan(value));
    if (std::isnan(value)) continue;
    ASSERT_EQ(BitsToDouble(kF16, bits), value);
    // The value itself, a tie if it is a power of two, and one between.
    for (double scale : {1.0, 1 + 0x1p-11, 1.0007}) {
      ASSERT_EQ(DoubleToBits(kF16, value * scale),
                std::bit_cast<int16_t>(static_cast<_Float16>(value * scale)));
    }
  }
}

TEST(ElementTypeTest, Bf16IsTheTopOfAnF32) {
  for (int bits = 0; bits <= 0x7f80; ++bits) {
    const double value = std::bit_cast<float>(bits << 16);
    ASSERT_EQ(BitsToDouble(kBF16, bits), value);
    ASSERT_EQ(DoubleToBits(kBF16, value), bits);
  }
  EXPECT_EQ(BitsToDouble(kBF16, DoubleToBits(kBF16, 257)), 256);
  EXPECT_EQ(BitsToDouble(kBF16, DoubleToBits(kBF16, 259)), 260);
  EXPECT_EQ(BitsToDouble(kBF16, DoubleToBits(kBF16, -1e300)), -INFINITY);
}

TEST(GeometryTest, UnitDimensionsDoNotHideContiguity) {
  EXPECT_EQ(Geometry::ColumnMajor({1, 4, 1}).Normalized(),
            Geometry::RowMajor({1, 4, 1}));
  EXPECT_THAT(Geometry::ColumnMajor({1, 4, 3}).Normalized().strides,
              ElementsAre(4, 1, 4));
}

TEST(GeometryTest, TellsDenseFromGappedFromOverlapping) {
  EXPECT_TRUE(Geometry::ColumnMajor({2, 3}).IsDense());
  const Geometry gapped = {{2, 3}, {4, 1}, 5};
  EXPECT_FALSE(gapped.IsDense());
  EXPECT_FALSE(gapped.MayOverlap());
  EXPECT_EQ(*gapped.Extent(), 12);
  EXPECT_TRUE((Geometry{{2, 3}, {2, 1}}).MayOverlap());
  EXPECT_TRUE((Geometry{{2, 3}, {0, 1}}).MayOverlap());
}

TEST(TensorTextTest, ReadsWhatItShows) {
  for (const char* text : {"2x2xi32=1,-2,3,4", "index=7", "3xf16=0.5,-0,inf",
                           "f64=0.1", "0x3xf32=", "2xi1=1,0"}) {
    EXPECT_EQ(Show(ParseTensor(text)), text);
  }
  EXPECT_EQ(Show(ParseTensor("3x3xbf16=2")), "3x3xbf16=2,2,2,2,2,2,2,2,...");
  EXPECT_EQ(Show(ParseTensor("2xi8=255 1")), "2xi8=-1,1");
}

TEST(TensorTextTest, RefusesWhatItWouldMisread) {
  EXPECT_THAT(Show(ParseTensor("a.npy")), HasSubstr("write @FILE.npy"));
  EXPECT_THAT(Show(ParseTensor("4xf32")), HasSubstr("it has 0 values"));
  EXPECT_THAT(Show(ParseTensor("3xf32=1,2")), HasSubstr("it has 2 values"));
  EXPECT_THAT(Show(ParseTensor("i8=256")), HasSubstr("not a value of i8"));
  EXPECT_THAT(Show(ParseTensor("i32=1.5")), HasSubstr("not a value of i32"));
  EXPECT_THAT(Show(ParseTensor("f16=70000")), HasSubstr("not a value of f16"));
  EXPECT_THAT(Show(ParseTensor("4294967296x4294967296xf32=0")),
              HasSubstr("past the limit"));
}

TEST(TensorTextTest, RefusesAHighRankOrAHugeSplat) {
  std::string type = "f32=1";
  for (int rank = 0; rank < 65; ++rank) type.insert(0, "1x");
  EXPECT_THAT(Show(ParseTensor(type)), HasSubstr("rank 65 is past the limit"));
  SetMemoryLimit(1 << 30);
  EXPECT_THAT(Show(ParseTensor("65536x65536xf32=1")),
              HasSubstr("it takes 16 GiB, past the memory limit of 1 GiB"));
  SetMemoryLimit(0);
}

TEST(TensorTextTest, ShowsAHugeBroadcastWithoutWalkingIt) {
  EXPECT_EQ(
      Show(Tensor::FromBytes(kI8, {{int64_t{1} << 32, 3}, {0, 1}}, "\1\2\3")),
      "4294967296x3xi8=1,2,3,1,2,3,1,2,...");
}

std::string Npy(std::string_view descr, std::string_view fortran,
                std::string_view shape, std::string_view data,
                char version = 1) {
  const std::string header =
      absl::StrCat("{'descr': '", descr, "', 'fortran_order': ", fortran,
                   ", 'shape': ", shape, ", }\n");
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return absl::StrCat("\x93NUMPY", std::string{version, 0}, length, header,
                      data);
}

TEST(NpyTest, ReadsEveryVersionAndByteOrder) {
  for (char version : {1, 2, 3}) {
    EXPECT_EQ(
        Show(DecodeNpy(Npy("<i2", "False", "(2,)", "\1\0\0\1"s, version))),
        "2xi16=1,256");
  }
  EXPECT_EQ(Show(DecodeNpy(Npy(">i2", "False", "(2,)", "\1\0\0\1"s))),
            "2xi16=256,1");
  EXPECT_EQ(Show(DecodeNpy(Npy(">f4", "False", "()", "\x3f\xc0\0\0"s))),
            "f32=1.5");
  EXPECT_EQ(Show(DecodeNpy(Npy("<V2", "False", "()", "\xc0\x3f"))), "bf16=1.5");
  EXPECT_EQ(Show(DecodeNpy(Npy("<f2", "False", "(3, 0)", ""))), "3x0xf16=");
}

// NumPy 2.4 wrote these.
TEST(NpyTest, ReadsNumPysOwnFiles) {
  auto read = [](std::string_view name) {
    return Show(ParseTensor(absl::StrCat("@runtime/testdata/", name, ".npy")));
  };
  EXPECT_EQ(read("version_1_f32"), "2x3xf32=0,0.5,1,1.5,2,2.5");
  EXPECT_EQ(read("version_2_fortran_f16"), "2x3xf16=0,1,2,3,4,5");
  EXPECT_EQ(read("version_3_big_endian_i32"), "2x3xi32=-2,-1,0,1,2,3");
  EXPECT_EQ(read("scalar_big_endian_f64"), "f64=-1.25");
  EXPECT_EQ(read("empty_i64"), "2x0x3xi64=");
  EXPECT_EQ(read("bool"), "3xi1=0,1,1");  // The last byte is 2.
  EXPECT_EQ(read("bfloat16"), "2xbf16=1.5,-2");
  EXPECT_THAT(read("fields"), HasSubstr("the dtype with fields is not"));
}

TEST(NpyTest, ReadsTheLongIntegersOfPython2) {
  EXPECT_EQ(Show(DecodeNpy(Npy("|i1", "False", "(1L, 2L)", "\1\2"))),
            "1x2xi8=1,2");
}

TEST(NpyTest, KeepsFortranOrderAsStrides) {
  const auto tensor = DecodeNpy(Npy("|i1", "True", "(2, 3)", "\1\2\3\4\5\6"));
  ASSERT_EQ(Show(tensor), "2x3xi8=1,3,5,2,4,6");
  EXPECT_THAT(tensor->geometry().strides, ElementsAre(1, 2));
  EXPECT_EQ(Show(DecodeNpy(*EncodeNpy(*tensor))), "2x3xi8=1,3,5,2,4,6");
}

TEST(NpyTest, WritesAnAlignedHeader) {
  EXPECT_EQ(*EncodeNpy(*ParseTensor("1xi16=258")),
            "\x93NUMPY\1\0\x76\0{'descr': '<i2', 'fortran_order': False, "
            "'shape': (1,), }"s +
                std::string(60, ' ') + "\n\2\1");
}

TEST(NpyTest, RefusesBadFiles) {
  const std::string good = Npy("<i2", "False", "(2,)", "abcd");
  for (size_t size = 0; size < good.size(); ++size) {
    EXPECT_FALSE(DecodeNpy(good.substr(0, size)).ok()) << size;
  }
  EXPECT_THAT(Show(DecodeNpy(good + "ef")), HasSubstr("data has 6"));
  EXPECT_THAT(Show(DecodeNpy(Npy("<c8", "False", "()", "12345678"))),
              HasSubstr("dtype '<c8'"));
  EXPECT_THAT(Show(DecodeNpy(Npy("<i2", "False", "(-1,)", ""))),
              HasSubstr("no tensor has sizes [-1]"));
  EXPECT_THAT(Show(DecodeNpy(Npy("<i2", "0", "()", "ab"))),
              HasSubstr("no valid 'fortran_order'"));
  EXPECT_THAT(Show(DecodeNpy(Npy("<i2", "False", "()", "ab", 4))),
              HasSubstr("version 4"));
  EXPECT_THAT(Show(DecodeNpy("\x93NUMPY\2\0\xff\xff\xff\xff{"s)),
              HasSubstr("past the limit of 10000"));
}

Comparison CompareText(std::string_view actual, std::string_view expected,
                       std::optional<double> tolerance = std::nullopt) {
  return Compare(*ParseTensor(actual), {*ParseTensor(expected), {}}, tolerance);
}

TEST(CompareTest, CountsDifferencesAndKeepsTheFirst) {
  const Comparison result = CompareText("2x2xf32=1,2,7,9", "2x2xf32=1,2,3,4");
  EXPECT_EQ(result.wrong, 2);
  EXPECT_EQ(result.largest_error, 5);
  ASSERT_TRUE(result.first_difference);
  EXPECT_THAT(*result.first_difference->index, ElementsAre(1, 0));
  EXPECT_EQ(result.first_difference->actual, "7");
  EXPECT_EQ(result.first_difference->expected, "3");
  EXPECT_TRUE(CompareText("2xf32=1", "1x2xf32=1").first_difference);
  EXPECT_TRUE(CompareText("2xf32=0", "2xi32=0").first_difference);
}

TEST(CompareTest, ToleranceCoversOnlyFiniteFloats) {
  EXPECT_EQ(CompareText("f32=-0", "f32=0").wrong, 1);
  EXPECT_EQ(CompareText("f32=-0", "f32=0", 0).wrong, 0);
  EXPECT_EQ(CompareText("f32=nan", "f32=-nan").wrong, 0);
  EXPECT_EQ(CompareText("3xf32=100,1,2", "3xf32=100,0,0", 0.01).wrong, 1);
  EXPECT_EQ(CompareText("3xf32=nan,inf,1", "3xf32=1,1,inf", 0.5).wrong, 3);
  EXPECT_EQ(CompareText("i32=101", "i32=100", 0.5).wrong, 1);
}

TEST(CompareTest, SkipsWhatTheSourceLeavesOpen) {
  const Comparison result =
      Compare(*ParseTensor("3xf32=1,9,9"),
              {*ParseTensor("3xf32=1,2,3"), {false, true, false}}, 0);
  EXPECT_EQ(result.compared, 2);
  EXPECT_EQ(result.wrong, 1);
}

TEST(CompareTest, DefaultToleranceIsZeroWhereSumsAreExact) {
  Package package;
  package.steps = {{"tile", true, {}, {}}};
  EXPECT_EQ(DefaultTolerance(package, {*ParseTensor("f16=0.1"), {}}),
            std::nullopt);
  package.steps.push_back({"mma", false, {}, {"reassoc"}});
  EXPECT_EQ(DefaultTolerance(package, {*ParseTensor("f16=-512"), {}}), 0);
  EXPECT_GT(DefaultTolerance(package, {*ParseTensor("f16=513"), {}}), 0);
  const Tensor large = *ParseTensor("f16=1024");
  EXPECT_EQ(DefaultTolerance(package, {large, {}, 0}), 1.0 / 512);
  EXPECT_EQ(DefaultTolerance(package, {large, {}, 2}), 1.0 / 128);
  EXPECT_EQ(DefaultTolerance(package, {large, {}, 100}), 1.0 / 32);
}

TEST(CompareTest, DefaultToleranceGrowsWithEachNarrowTensorThatIsStored) {
  Package package;
  package.steps = {{"mma", false, {}, {"reassoc"}}};
  const auto tolerance = [&](std::string_view expected) {
    return DefaultTolerance(package, {*ParseTensor(expected), {}}).value();
  };
  const double of_sums = std::sqrt(0x1p-23);
  EXPECT_EQ(tolerance("f64=0.1"), 0x1p-26);
  EXPECT_EQ(tolerance("f32=0.1"), of_sums);
  EXPECT_EQ(tolerance("f16=0.1"), of_sums + 2 * 0x1p-10);
  EXPECT_EQ(tolerance("bf16=0.1"), of_sums + 2 * 0x1p-7);
  EXPECT_EQ(CompareText("f16=100.6", "f16=100.5", tolerance("f16=0.1")).wrong,
            0);
  EXPECT_EQ(CompareText("f16=100.8", "f16=100.5", tolerance("f16=0.1")).wrong,
            1);

  auto& stored = package.functions.emplace_back().allocations;
  stored.emplace_back().type = ElementType::kF16;
  stored.resize(3, stored[0]);
  EXPECT_EQ(tolerance("f32=0.1"), of_sums + 6 * 0x1p-10);
  stored.resize(100, stored[0]);
  EXPECT_EQ(tolerance("f16=0.1"), 0x1p-5);
}

}  // namespace
}  // namespace tileproof
