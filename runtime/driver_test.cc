// The calls that reach each vendor's library, and what happens when one fails.

#include "runtime/cuda/driver.h"

#include <dlfcn.h>

#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "runtime/fake_driver.h"
#include "runtime/hip/driver.h"
#include "runtime/launcher.h"
#include "runtime/tensor_text.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

struct Vendor {
  const char* library;
  const char* target;
  decltype(&hip::Open) open;
  size_t functions;  // That a benchmark calls before it releases anything.
};

constexpr Vendor kHip = {"runtime/hip/libfake_hip.so", "gfx942", hip::Open, 14};
constexpr Vendor kCuda = {"runtime/cuda/libfake_cuda.so", "sm_90", cuda::Open,
                          21};

void PrintTo(const Vendor& vendor, std::ostream* out) { *out << vendor.target; }

// The function has a constant, copies its argument, and launches one kernel.
class DriverTest : public testing::TestWithParam<Vendor> {
 protected:
  DriverTest() {
    fake_ = {};
    Package::Variant variant;
    variant.symbol = "k";
    variant.arguments = {{Package::KernelArgument::kI64, 1},
                         {Package::KernelArgument::kI32, 2}};
    variant.workgroup_size = {64, 2, 1};
    variant.dynamic_shared_bytes = 60'000;
    variant.workgroup_counts = {2, 3, 5};
    const Package::View from = Package::View::Whole(0, 1);
    const Package::View to = Package::View::Whole(1, 1);
    package_.functions = {
        {"f",
         {{Package::Argument::kTensor, ElementType::kI8, {2}, {}, false}},
         {},
         {{ElementType::kI8, {2}}, {ElementType::kI8, {3}, "abc"}},
         {Package::Copy{from, to}, Package::Dispatch{"f_0", {variant}}},
         {to}}};
  }

  ~DriverTest() override { EXPECT_EQ(fake_.resources, 0); }

  absl::Status CallAndTime() {
    TP_ASSIGN_OR_RETURN(const Device device,
                        GetParam().open(GetParam().library, package_.target));
    const std::vector<Tensor> inputs = {*ParseTensor("2xi8=4,7")};
    const Package::Function& function = package_.functions[0];
    LoadedPackage loaded(device, package_);
    TP_ASSIGN_OR_RETURN(const CallResult result, loaded.Call(function, inputs));
    EXPECT_EQ(result.outputs[0].bytes(), "\4\7");
    TP_ASSIGN_OR_RETURN(const auto kernels, loaded.Benchmark(function, inputs));
    EXPECT_NEAR(absl::ToDoubleMicroseconds(*kernels[0].time), 30, 0.01);
    return absl::OkStatus();
  }
  std::string Error() { return std::string(CallAndTime().message()); }

  Package::Variant& variant() {
    return std::get<Package::Dispatch>(package_.functions[0].commands[1])
        .variants[0];
  }

  fake::State& fake_ = *reinterpret_cast<decltype(&fake::GetFakeState)>(
      dlsym(dlopen(GetParam().library, RTLD_NOW), "GetFakeState"))();
  Package package_ = {GetParam().target, {"code"}, {}, {}};
};

TEST_P(DriverTest, LaunchesOnTheDeviceThatFitsAndRestoresTheCurrentOne) {
  EXPECT_EQ(Error(), "");
  EXPECT_THAT(fake_.launches,
              AllOf(Not(IsEmpty()), Each("k<2x3x5, 64x2x1, 60000>("
                                         "0100000000000000"
                                         "02000000)")));
  EXPECT_EQ(fake_.used_device, 1);
  EXPECT_EQ(fake_.current_device, 0);
}

TEST_P(DriverTest, CodeAndConstantsAreLoadedOnce) {
  ASSERT_EQ(Error(), "");
  EXPECT_THAT(fake_.calls, Contains(HasSubstr("ModuleLoadData")).Times(1));
  // Each of the two calls has an argument and a result.
  EXPECT_THAT(fake_.calls, Contains(ContainsRegex("Malloc|MemAlloc")).Times(5));
}

bool Releases(const std::string& call) {
  return testing::Value(call, ContainsRegex("Free|Unload|Destroy|Release"));
}

TEST_P(DriverTest, EachFailedCallIsNamedAndLeaksNothing) {
  ASSERT_EQ(Error(), "");
  const std::vector<std::string> calls = fake_.calls;
  std::set<std::string> failed;
  for (int i = 0; i < std::ssize(calls); ++i) {
    // Nothing can be done about a release that fails, or about the calls around
    // it that make the device current. Of a batch of launches, one will do.
    const auto near = std::span(calls).subspan(std::max(i - 1, 0));
    const size_t around = calls[i] == "hipGetDevice" ? 4 : 3;
    if (std::ranges::any_of(near.first(std::min(around, near.size())),
                            Releases) ||
        (i > 0 && calls[i] == calls[i - 1] &&
         calls[i].ends_with("LaunchKernel"))) {
      continue;
    }
    fake_ = {};
    fake_.failing = i;
    EXPECT_THAT(Error(), AllOf(StartsWith(calls[i] + " failed with "),
                               EndsWith(": as the test asked")));
    EXPECT_EQ(fake_.resources, 0) << calls[i];
    failed.insert(calls[i]);
  }
  EXPECT_EQ(failed.size(), GetParam().functions);
}

TEST_P(DriverTest, RefusesAGridThatWouldWrap) {
  variant().workgroup_counts[0] = int64_t{1} << 32;
  EXPECT_EQ(Error(),
            "GPU 1 cannot launch 4294967296x3x5 workgroups of 64x2x1 threads");
  EXPECT_THAT(fake_.launches, IsEmpty());
}

TEST_P(DriverTest, NamesWhatIsMissing) {
  EXPECT_THAT(GetParam().open("libnone.so", "").status().message(),
              HasSubstr("libnone.so: cannot open"));
  EXPECT_THAT(GetParam().open("libm.so.6", "").status().message(),
              HasSubstr("undefined symbol"));
}

INSTANTIATE_TEST_SUITE_P(Vendors, DriverTest, testing::Values(kHip, kCuda));

using CudaTest = DriverTest;

TEST_P(CudaTest, PtxRunsOnLaterDevicesOnly) {
  package_.target = "sm_89";
  EXPECT_EQ(Error(), "");
  EXPECT_EQ(fake_.used_device, 0);
  package_.target = "sm_101";
  EXPECT_EQ(Error(),
            "the package is for sm_101, but the devices are [sm_89, sm_100]");
}

TEST_P(CudaTest, GivesTheCompilersLog) {
  package_.code_objects = {"bad code"};
  EXPECT_EQ(Error(),
            "cuModuleLoadDataEx failed with error 218\n"
            "cannot compile 'bad code'");
}

TEST_P(CudaTest, RefusesWhatTheDeviceHasNoRoomFor) {
  variant().dynamic_shared_bytes = 100'001;
  EXPECT_EQ(Error(),
            "k needs 100001 bytes of shared memory, but GPU 1 has 100000");
  variant().workgroup_counts[1] = 65'536;
  EXPECT_THAT(Error(), HasSubstr("cannot launch 2x65536x5"));
}

INSTANTIATE_TEST_SUITE_P(Vendors, CudaTest, testing::Values(kCuda));

}  // namespace
}  // namespace tileproof
