#include "runtime/launcher.h"

#include <dlfcn.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/arguments.h"
#include "runtime/fake_driver.h"
#include "runtime/hip/driver.h"
#include "runtime/open_device.h"
#include "runtime/seeded_inputs.h"
#include "runtime/tensor_text.h"

namespace tileproof {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using E = LaunchExpr;

constexpr int64_t kDynamic = Package::kDynamic;
constexpr char kFakeHip[] = "runtime/hip/libfake_hip.so";

Package::Argument Matrix() {
  return {Package::Argument::kTensor,
          ElementType::kI8,
          {kDynamic, kDynamic},
          Package::Layout{{kDynamic, kDynamic}, kDynamic},
          false};
}

Package::Condition Equal(E a, E b) {
  return {E::Apply(E::kEq, {std::move(a), std::move(b)}), "the op"};
}

// The elements 1, 2, ... 6 of memory, as a 2x3 matrix in Fortran order.
Tensor Fortran() {
  return *Tensor::FromBytes(ElementType::kI8, Geometry::ColumnMajor({2, 3}),
                            "\1\2\3\4\5\6");
}

// The function copies its matrix into a new one, which it returns after a
// dispatch with one kernel for contiguous rows and one for any strides.
class LauncherTest : public testing::Test {
 protected:
  LauncherTest() {
    fake_ = {};
    Package::Variant any;
    any.symbol = "any";
    any.arguments = {{Package::KernelArgument::kI32, E::Stride(0, 0)},
                     {Package::KernelArgument::kI64, E::Stride(0, 1)}};
    any.workgroup_size = {64, 2, 1};
    any.dynamic_shared_bytes = 512;
    any.workgroup_counts = {E::Size(0, 0), E::Size(0, 1), 5};
    Package::Variant rows = any;
    rows.symbol = "rows";
    rows.conditions = {Equal(E::Stride(0, 1), 1)};
    function_ = {
        "f",
        {Matrix()},
        {},
        {{ElementType::kI8, {E::Size(0, 0), E::Size(0, 1)}}},
        {Package::Copy{Package::View::Whole(0, 2), Package::View::Whole(1, 2)},
         Package::Dispatch{"f_0", {rows, any}}},
        {Package::View::Whole(1, 2)}};
  }

  ~LauncherTest() override { EXPECT_EQ(fake_.resources, 0); }

  // The outputs, or the error.
  std::string Run(const std::vector<Tensor>& inputs) {
    const auto device = hip::Open(kFakeHip, "gfx942");
    if (!device.ok()) return std::string(device.status().message());
    const auto result = Call(*device, package_, function_, inputs);
    if (!result.ok()) return std::string(result.status().message());
    rearranged_ = result->rearranged;
    return absl::StrJoin(result->outputs, " ",
                         [](std::string* text, const Tensor& output) {
                           *text += FormatTensor(output, 8);
                         });
  }
  std::string Run(std::string_view input) { return Run({*ParseTensor(input)}); }

  std::vector<Package::Variant>& Variants() {
    return std::get<Package::Dispatch>(function_.commands[1]).variants;
  }

  fake::State& fake_ = *reinterpret_cast<fake::State* (*)()>(
      dlsym(dlopen(kFakeHip, RTLD_NOW), "GetFakeState"))();
  Package package_ = {"gfx942", {"code"}, {}, {}};
  Package::Function function_;
  std::vector<int> rearranged_;
};

TEST_F(LauncherTest, LaunchesTheFirstVariantThatFits) {
  EXPECT_EQ(Run("2x3xi8=1,2,3,4,5,6"), "2x3xi8=1,2,3,4,5,6");
  EXPECT_THAT(fake_.launches, ElementsAre("rows<2x3x5, 64x2x1, 512>("
                                          "03000000"
                                          "00000000"
                                          "0100000000000000)"));
}

TEST_F(LauncherTest, ABooleanScalarIsSignExtended) {
  Package::Variant variant = Variants()[1];
  variant.arguments = {{Package::KernelArgument::kI32, E::Scalar(0)}};
  variant.workgroup_counts = {1, 1, 1};
  Package::Argument flag = Matrix();
  flag.kind = Package::Argument::kScalar;
  flag.type = ElementType::kI1;
  flag.sizes.clear();
  flag.layout.reset();
  function_ = {"f", {flag}, {}, {}, {Package::Dispatch{"f_0", {variant}}}, {}};
  EXPECT_EQ(Run("i1=1"), "");
  EXPECT_THAT(fake_.launches, ElementsAre(HasSubstr("(ffffffff)")));
}

TEST_F(LauncherTest, FortranOrderReachesTheKernelAsStrides) {
  EXPECT_EQ(Run({Fortran()}), "2x3xi8=1,3,5,2,4,6");
  EXPECT_THAT(rearranged_, IsEmpty());
  EXPECT_THAT(fake_.launches, ElementsAre("any<2x3x5, 64x2x1, 512>("
                                          "01000000"
                                          "00000000"
                                          "0200000000000000)"));
}

TEST_F(LauncherTest, RearrangesAnInputThatTheKernelsCannotRead) {
  function_.arguments[0].layout.reset();
  EXPECT_EQ(Run({Fortran()}), "2x3xi8=1,3,5,2,4,6");
  EXPECT_THAT(rearranged_, ElementsAre(0));

  function_.arguments[0].layout = Package::Layout{{kDynamic, 4}, 7};
  EXPECT_EQ(Run({Fortran()}), "2x3xi8=1,3,5,2,4,6");
  EXPECT_THAT(fake_.launches.back(), HasSubstr("(090000000000000004"));
}

TEST_F(LauncherTest, OverlappingLayoutsTakeOnlyInputsThatFitThem) {
  function_.arguments[0].layout = Package::Layout{{0, 1}, 0};
  EXPECT_EQ(Run("2x2xi8=1,2,1,2"), "2x2xi8=1,2,1,2");
  EXPECT_THAT(Run("2x2xi8=1,2,3,4"), HasSubstr("share memory"));
  function_.arguments[0].written = true;
  EXPECT_THAT(Run("2x2xi8=1"), HasSubstr("share memory, but it is written"));
}

TEST_F(LauncherTest, ResultsAreViewsAndWrittenMemrefsFollowThem) {
  function_.arguments[0].written = true;
  function_.results = {{1, {2}, {3}, 1}};
  EXPECT_EQ(Run("2x3xi8=1,2,3,4,5,6"), "2xi8=2,5 2x3xi8=1,2,3,4,5,6");
  EXPECT_THAT(OutputNames(function_), ElementsAre("result 0", "%arg0"));
  function_.results[0].offset = 3;
  EXPECT_THAT(Run("2x3xi8=1"), HasSubstr("a view lies outside its buffer"));
}

TEST_F(LauncherTest, AZeroCountLaunchesNothing) {
  EXPECT_EQ(Run("0x3xi8="), "0x3xi8=");
  EXPECT_THAT(fake_.launches, IsEmpty());
}

TEST_F(LauncherTest, WrongInputsNameTheArgument) {
  EXPECT_EQ(Run("2x3xf16=1"),
            "%arg0 of @f is ?x?xi8, but its input is 2x3xf16");
  EXPECT_EQ(Run("2xi8=1"), "%arg0 of @f is ?x?xi8, but its input is 2xi8");
  EXPECT_EQ(Run(std::vector<Tensor>()),
            "@f(?x?xi8) needs an input for each argument, but got 0");
  function_.conditions = {Equal(E::Size(0, 0), E::Size(0, 1) + 1)};
  EXPECT_EQ(Run("2x3xi8=1"),
            "the inputs do not fit @f: the op needs size(%arg0, 0) == "
            "(size(%arg0, 1) + 1), but size(%arg0, 0) is 2 and size(%arg0, 1) "
            "is 3");
}

TEST_F(LauncherTest, RefusesALaunchThatWouldWrap) {
  Variants()[0].workgroup_counts[0] = int64_t{1} << 26;
  EXPECT_THAT(Run("1x1xi8=1"), HasSubstr("cannot launch 67108864x1x5"));
  Variants()[0].arguments[0].value = int64_t{1} << 32;
  EXPECT_THAT(Run("1x1xi8=1"), HasSubstr("does not fit 32 bits"));
  EXPECT_THAT(fake_.launches, IsEmpty());
}

TEST_F(LauncherTest, SaysWhyNoVariantFits) {
  Variants().pop_back();
  EXPECT_THAT(Run({Fortran()}),
              HasSubstr("rows: the op needs stride(%arg0, 1) == 1"));
}

TEST_F(LauncherTest, TakesOnlyADeviceOfThePackagesTarget) {
  EXPECT_EQ(hip::Open(kFakeHip, "gfx942")->name(), "GPU 1");
  EXPECT_EQ(hip::Open(kFakeHip, "gfx90a").status().message(),
            "the package is for gfx90a, but the devices are [gfx1100, gfx942]");
  package_.target = "gfx90a";
  EXPECT_THAT(Run("1x1xi8=1"), StartsWith("the package is for gfx90a"));
}

TEST(OpenDeviceTest, FindsTheEmulatorAndRefusesWhatItCannotRun) {
  const auto opened = OpenDevice(DeviceKind::kSim, "gfx942");
  ASSERT_TRUE(opened.ok()) << opened.status();
  EXPECT_TRUE(opened->emulated);
  EXPECT_THAT(OpenDevice(DeviceKind::kAuto, "gfx1").status().message(),
              StartsWith("the package is for gfx1"));
  EXPECT_THAT(OpenDevice(DeviceKind::kCuda, "gfx942").status().message(),
              HasSubstr("for gfx942, which needs --device=hip"));
  EXPECT_THAT(OpenDevice(DeviceKind::kHip, "sm_90").status().message(),
              HasSubstr("for sm_90, which needs --device=cuda"));
}

TEST(SeededInputsTest, ChoosesRaggedSizesThatMeetTheConditions) {
  Package::Function function;
  function.arguments.assign(4, Matrix());
  function.conditions = {
      Equal(E::Size(0, 1), E::Size(1, 0)), Equal(E::Size(2, 0), E::Size(3, 1)),
      Equal(E::Size(1, 0), E::Size(3, 1)), Equal(E::Size(1, 1), 5000),
      Equal(E::Size(2, 1), (E::Size(3, 0) - 1) * 2 + 1)};
  for (int seed = 0; seed < 20; ++seed) {
    const auto inputs = MakeSeededInputs(function, seed);
    ASSERT_TRUE(inputs.ok()) << inputs.status();
    EXPECT_EQ(CheckInputs(function, *inputs), absl::OkStatus());
    EXPECT_EQ(inputs->at(0).sizes()[0] % 2, 1);
    EXPECT_EQ(inputs->at(0).sizes()[1] % 2, 1);
  }
  auto bytes = [&](int seed) {
    return MakeSeededInputs(function, seed)->at(0).bytes();
  };
  EXPECT_EQ(bytes(1), bytes(1));
  EXPECT_NE(bytes(1), bytes(2));

  function.conditions = {Equal(E::Size(0, 0), E::Size(0, 0) + 1)};
  EXPECT_THAT(MakeSeededInputs(function, 0).status().message(),
              HasSubstr("found no sizes"));
}

}  // namespace
}  // namespace tileproof
