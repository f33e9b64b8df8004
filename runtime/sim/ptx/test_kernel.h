// Runs a few lines of PTX on the emulator, through the CUDA driver's interface.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_TEST_KERNEL_H_
#define TILEPROOF_RUNTIME_SIM_PTX_TEST_KERNEL_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/sim/counts.h"

namespace tileproof::sim::ptx {

using Words = std::vector<uint32_t>;

struct TestLaunch {
  int threads = 32;
  int blocks = 1;
  int shared_bytes = 1024;
  int words = 1;  // Of output, for each thread of a block.
  Words input = {};
  std::string_view directives = {};
};

// The body has registers %p0, %h0, %r0 and %d0 to 15, of 1, 16, 32 and 64 bits.
// %t is the thread's number, %in the input, %out the thread's own words of the
// output, %s the shared memory, and %mine the thread's own word of that.
// Returns the output.
absl::StatusOr<Words> RunPtx(std::string_view body,
                             const TestLaunch& launch = {});

// The message, or "" if it runs.
std::string ErrorOf(std::string_view body, const TestLaunch& launch = {});

Counts LastCounts();

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_TEST_KERNEL_H_
