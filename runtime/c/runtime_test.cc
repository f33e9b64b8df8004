#include "tileproof/runtime.h"

#include <array>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/package_file.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using E = LaunchExpr;

constexpr char kAddFirst[] = R"(
.version 8.0
.target sm_90
.address_size 64
.visible .entry add(.param .u64 to, .param .u64 from) {
  .reg .b64 to_address, from_address;
  .reg .b32 a, b;
  ld.param.u64 to_address, [to];
  ld.param.u64 from_address, [from];
  ld.global.b32 a, [to_address];
  ld.global.b32 b, [from_address];
  add.s32 a, a, b;
  st.global.b32 [to_address], a;
})";

// @f adds the constant 100 to the first element of its matrix, in place, and
// returns the matrix transposed.
std::string PackageBytes() {
  constexpr int64_t kAny = Package::kDynamic;
  Package::Variant variant;
  variant.symbol = "add";
  variant.arguments = {{Package::KernelArgument::kPointer, E::Address(0)},
                       {Package::KernelArgument::kPointer, E::Address(1)}};
  Package::View transposed = Package::View::Whole(0, 2);
  std::swap(transposed.sizes[0], transposed.sizes[1]);
  std::swap(transposed.strides[0], transposed.strides[1]);
  const Package::Function function = {
      "f",
      {{Package::Argument::kMemref, ElementType::kI32, {kAny, kAny}, {}, true}},
      {},
      {{ElementType::kI32, {1}, std::string("d\0\0\0", 4)}},
      {Package::Dispatch{"f_0", {variant}}},
      {transposed}};
  return EncodePackage({"sm_90", {kAddFirst}, {function}, {}});
}

std::string MessageOf(tileproof_error* error) {
  std::string message = tileproof_error_message(error);
  tileproof_error_free(error);
  return message;
}

class RuntimeTest : public testing::Test {
 protected:
  RuntimeTest() {
    EXPECT_EQ(MessageOf(tileproof_package_open_bytes(
                  bytes_.data(), bytes_.size(), "sim", &package_)),
              "no error");
  }
  ~RuntimeTest() override { tileproof_package_close(package_); }

  // Each output's sizes, then its elements.
  std::vector<int64_t> Run(const tileproof_tensor& input) {
    tileproof_outputs* outputs = nullptr;
    EXPECT_EQ(MessageOf(tileproof_call(package_, nullptr, &input, 1, &outputs)),
              "no error");
    std::vector<int64_t> numbers;
    for (size_t i = 0; auto* output = tileproof_outputs_get(outputs, i); ++i) {
      EXPECT_EQ(output->type, TILEPROOF_I32);
      const auto* data = static_cast<const int32_t*>(output->data);
      numbers.insert(numbers.end(), output->sizes,
                     output->sizes + output->rank);
      numbers.insert(numbers.end(), data,
                     data + output->sizes[0] * output->sizes[1]);
    }
    tileproof_outputs_free(outputs);
    return numbers;
  }

  std::string Refusal(const tileproof_tensor& input, const char* name = "f") {
    auto* outputs = reinterpret_cast<tileproof_outputs*>(this);
    tileproof_error* error =
        tileproof_call(package_, name, &input, 1, &outputs);
    EXPECT_EQ(outputs, nullptr);
    return MessageOf(error);
  }

  const std::string bytes_ = PackageBytes();
  tileproof_package* package_ = nullptr;
  const std::array<int32_t, 6> data_ = {1, 2, 3, 4, 5, 6};
  const std::array<int64_t, 2> sizes_ = {2, 3};
  const tileproof_tensor input_ = {TILEPROOF_I32, 2, sizes_.data(), nullptr,
                                   data_.data()};
};

TEST_F(RuntimeTest, GivesResultsAndWrittenMemrefsRowMajor) {
  EXPECT_STREQ(tileproof_package_device(package_), "Tileproof sm_90 emulator");
  EXPECT_TRUE(tileproof_package_is_emulated(package_));
  EXPECT_THAT(Run(input_), ElementsAre(3, 2, 101, 4, 2, 5, 3, 6,  //
                                       2, 3, 101, 2, 3, 4, 5, 6));
  const int64_t sizes[] = {1, 2};
  const int64_t strides[] = {0, 5};
  EXPECT_THAT(Run({TILEPROOF_I32, 2, sizes, strides, data_.data()}),
              ElementsAre(2, 1, 101, 6, 1, 2, 101, 6));
}

TEST_F(RuntimeTest, OtherThreadsMayCall) {
  const std::vector<int64_t> expected = Run(input_);
  std::array<std::jthread, 4> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int i = 0; i < 20; ++i) EXPECT_EQ(Run(input_), expected);
    });
  }
}

TEST_F(RuntimeTest, RefusesBadInputsAndStaysUsable) {
  auto with = [&](auto member, auto value) {
    tileproof_tensor input = input_;
    input.*member = value;
    return Refusal(input);
  };
  using T = tileproof_tensor;
  EXPECT_EQ(with(&T::type, 0), "input 0: 0 is not a tileproof_type");
  EXPECT_THAT(with(&T::type, TILEPROOF_F32), HasSubstr("is 2x3xf32"));
  EXPECT_THAT(with(&T::rank, -1), HasSubstr("its rank is -1"));
  EXPECT_EQ(with(&T::sizes, nullptr), "input 0: its sizes are NULL");
  EXPECT_EQ(with(&T::data, nullptr), "input 0: its data is NULL");
  const int64_t negative[] = {-1, 1};
  const int64_t huge[] = {INT64_MAX, INT64_MAX};
  for (const int64_t* numbers : {negative, huge}) {
    EXPECT_THAT(with(&T::sizes, numbers), HasSubstr("input 0: "));
    EXPECT_THAT(with(&T::strides, numbers), HasSubstr("input 0: "));
  }
  EXPECT_THAT(Refusal(input_, "g"),
              HasSubstr("`function` must name one of: f"));
  const int64_t empty[] = {0, 3};
  EXPECT_THAT(with(&T::sizes, +empty), HasSubstr("CUDA_ERROR_ILLEGAL_ADDRESS"));
  EXPECT_THAT(Run(input_), testing::Contains(101));
}

TEST_F(RuntimeTest, RefusesWhatItCannotOpen) {
  tileproof_package* package = package_;
  auto open = [&](size_t size, const char* device) {
    return MessageOf(
        tileproof_package_open_bytes(bytes_.data(), size, device, &package));
  };
  EXPECT_THAT(open(bytes_.size() - 1, "sim"), HasSubstr("damaged"));
  EXPECT_THAT(open(bytes_.size(), "tpu"), HasSubstr("'tpu' is not a device"));
  EXPECT_THAT(open(bytes_.size(), "hip"), HasSubstr("is for sm_90"));
  EXPECT_EQ(open(bytes_.size(), nullptr), "the device is NULL");
  EXPECT_THAT(MessageOf(tileproof_package_open("none.tpkg", "sim", &package)),
              HasSubstr("none.tpkg: error: "));
  EXPECT_EQ(package, nullptr);
}

}  // namespace
}  // namespace tileproof
