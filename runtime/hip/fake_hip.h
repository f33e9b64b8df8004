// What a test can set and see of libfake_hip.so, which exports GetFakeState.

#ifndef TILEPROOF_RUNTIME_HIP_FAKE_HIP_H_
#define TILEPROOF_RUNTIME_HIP_FAKE_HIP_H_

#include <string>
#include <vector>

namespace tileproof::hip {

struct FakeState {
  std::string failing;  // The function that returns an error.
  int device = -1;
  int resources = 0;  // Allocations and modules not yet released.
  // "symbol<grid, block, shared bytes>(arguments in hexadecimal)"
  std::vector<std::string> launches;
};

}  // namespace tileproof::hip

#endif  // TILEPROOF_RUNTIME_HIP_FAKE_HIP_H_
