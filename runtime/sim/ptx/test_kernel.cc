#include "runtime/sim/ptx/test_kernel.h"

#include <array>
#include <bit>

#include "absl/strings/substitute.h"
#include "runtime/cuda/driver.h"
#include "runtime/shared_library.h"
#include "support/status_macros.h"

namespace tileproof::sim::ptx {
namespace {

constexpr char kLibrary[] = "runtime/sim/libtileproof_sim_cuda.so";

// On one line, so that the body starts on line 4.
constexpr char kModule[] =
    ".version 8.0\n.target sm_90\n.address_size 64\n"
    ".extern .shared .align 16 .b8 shared[]; "
    ".visible .entry test(.param .u64 in, .param .u64 out) $0 { "
    ".reg .pred %p<16>; .reg .b16 %h<16>; .reg .b32 %r<16>, %t, %s, %mine; "
    ".reg .b64 %d<16>, %in, %out; "
    "ld.param.u64 %in, [in]; ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; "
    "mad.wide.u32 %out, %t, $1, %out; "
    "mov.u32 %s, shared; mad.lo.u32 %mine, %t, 4, %s; $2\n}";

}  // namespace

absl::StatusOr<Words> RunPtx(std::string_view body, const TestLaunch& launch) {
  TP_ASSIGN_OR_RETURN(const Device device, cuda::Open(kLibrary, "sm_90"));
  TP_ASSIGN_OR_RETURN(const Device::Module module,
                      device.Load(absl::Substitute(kModule, launch.directives,
                                                   4 * launch.words, body)));
  Words output(launch.threads * launch.words);
  const size_t input_bytes = 4 * launch.input.size();
  TP_ASSIGN_OR_RETURN(const Device::Memory in, device.Allocate(input_bytes));
  TP_ASSIGN_OR_RETURN(const Device::Memory out,
                      device.Allocate(4 * output.size()));
  TP_RETURN_IF_ERROR(device.Copy(in.get(), launch.input.data(), input_bytes,
                                 CopyKind::kToDevice));
  const auto arguments =
      std::bit_cast<std::array<char, 16>>(std::array{in.get(), out.get()});
  TP_RETURN_IF_ERROR(
      device.Launch(module, {"test",
                             {launch.blocks, 1, 1},
                             {launch.threads, 1, 1},
                             launch.shared_bytes,
                             {arguments.begin(), arguments.end()}}));
  TP_RETURN_IF_ERROR(device.Copy(output.data(), out.get(), 4 * output.size(),
                                 CopyKind::kToHost));
  return output;
}

std::string ErrorOf(std::string_view body, const TestLaunch& launch) {
  return std::string(RunPtx(body, launch).status().message());
}

Counts LastCounts() {
  decltype(&tileproofSimGetCounts) get = nullptr;
  SharedLibrary(kLibrary).Bind(get, "tileproofSimGetCounts");
  Counts counts;
  get(&counts);
  return counts;
}

}  // namespace tileproof::sim::ptx
