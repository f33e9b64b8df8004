// What libfake_hip.so and libfake_cuda.so have in common. They stand in for a
// vendor's library in tests of its callers. Memory is the host's. A launch runs
// nothing, but is logged, and any one call can be made to fail. By their clock
// a workgroup takes a microsecond, and a module's first launch a second more.

#ifndef TILEPROOF_RUNTIME_FAKE_DRIVER_H_
#define TILEPROOF_RUNTIME_FAKE_DRIVER_H_

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tileproof::fake {

inline constexpr unsigned kInjectedError = 999;

struct State {
  // The place in `calls` of the one that fails. In another process, every call
  // of the function that TILEPROOF_FAKE_FAILING names does.
  int failing = -1;
  std::vector<std::string> calls;
  int current_device = 0;  // Of the calling thread.
  int used_device = -1;    // In the last launch.
  int resources = 0;       // Allocations, modules, events and contexts.
  // "symbol<grid, block, shared bytes>(arguments in hexadecimal)"
  std::vector<std::string> launches;
};

// Tests look it up in the library.
extern "C" State* GetFakeState();

// Logs a call, and says whether it is to fail.
bool Fails(std::string_view function);

void* Acquire(size_t bytes);
void Release(void* resource);
void* LoadModule();
void Launch(const char* symbol, std::array<unsigned, 3> grid,
            std::array<unsigned, 3> block, unsigned shared_bytes, void** extra);
void* CreateEvent();
void Record(void* event);
float MillisecondsBetween(void* start, void* stop);

}  // namespace tileproof::fake

#endif  // TILEPROOF_RUNTIME_FAKE_DRIVER_H_
