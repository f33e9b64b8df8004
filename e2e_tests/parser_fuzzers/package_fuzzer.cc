// Reads a package, and calls its functions on a HIP library that runs no
// kernels. The input is a package's file, or only a manifest.

#include <dlfcn.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/crc/crc32c.h"
#include "absl/log/check.h"
#include "e2e_tests/parser_fuzzers/scarce_memory.h"
#include "runtime/fake_driver.h"
#include "runtime/hip/driver.h"
#include "runtime/launcher.h"
#include "runtime/package_file.h"
#include "runtime/seeded_inputs.h"
#include "runtime/tensor_text.h"

namespace tileproof {
namespace {

constexpr char kLibrary[] = "runtime/hip/libfake_hip.so";
constexpr size_t kChecksumAt = 12;
constexpr size_t kSectionsAt = 16;
constexpr int64_t kMostElements = 1 << 12;

std::string Word(uint32_t value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string Section(const std::string& bytes) {
  return Word(bytes.size()) + bytes;
}

std::string ToFile(std::string input) {
  if (input.starts_with('{')) {
    const bool has_constant = input.find("constant") != input.npos;
    input = "\x89TPKG\r\n\n" + Word(has_constant ? 2 : 1) + Word(0) +
            Section(input) + Section("12345678") + Section("code");
  }
  if (input.size() < kSectionsAt) return input;
  const auto checksum = absl::ComputeCrc32c(input.substr(kSectionsAt));
  return input.replace(kChecksumAt, 4, Word(static_cast<uint32_t>(checksum)));
}

// Every dynamic size is `size`. Large inputs would only slow the search.
absl::StatusOr<std::vector<Tensor>> UniformInputs(
    const Package::Function& function, int64_t size) {
  std::vector<Tensor> inputs;
  for (const Package::Argument& argument : function.arguments) {
    std::vector<int64_t> sizes = argument.sizes;
    std::ranges::replace(sizes, Package::kDynamic, size);
    const Geometry geometry = Geometry::ColumnMajor(sizes);
    if (geometry.ElementCount() > kMostElements) return absl::AbortedError("");
    auto input = Tensor::Zeros(argument.type, geometry);
    if (!input.ok()) return input.status();
    inputs.push_back(*std::move(input));
  }
  return inputs;
}

void TryCall(const Package& package, const Package::Function& function,
             const absl::StatusOr<std::vector<Tensor>>& inputs) {
  static const auto& device =
      *new Device(hip::Open(kLibrary, "gfx942").value());
  static fake::State& state = *reinterpret_cast<decltype(&fake::GetFakeState)>(
      dlsym(dlopen(kLibrary, RTLD_NOW), "GetFakeState"))();
  if (!inputs.ok()) return;
  state = {};
  const auto result = Call(device, package, function, *inputs);
  CHECK_EQ(state.resources, 0);
  if (!result.ok()) return;
  CHECK_EQ(result->outputs.size(), OutputNames(function).size());
  for (const Tensor& output : result->outputs) FormatTensor(output, 4);
}

void TryPackage(const std::string& file) {
  const auto package = DecodePackage(file);
  if (!package.ok()) return;
  CHECK(DecodePackage(EncodePackage(*package)).value() == *package);
  for (const Package::Function& function : package->functions) {
    for (const int dynamic_size : {0, 1, 3}) {
      TryCall(*package, function, UniformInputs(function, dynamic_size));
    }
    // This is what --benchmark does, which needs static sizes.
    if (UniformInputs(function, kMostElements + 1).ok()) {
      TryCall(*package, function, MakeSeededInputs(function, /*seed=*/1));
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  WithScarceMemory([&] { TryPackage(ToFile({data, data + size})); });
  return 0;
}

}  // namespace tileproof
