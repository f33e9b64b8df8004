#include "runtime/fake_driver.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace tileproof::fake {
namespace {

State state;
double clock_milliseconds = 0;
bool is_cold = false;

}  // namespace

State* GetFakeState() { return &state; }

bool Fails(std::string_view function) {
  const char* named = std::getenv("TILEPROOF_FAKE_FAILING");
  state.calls.emplace_back(function);
  return state.failing == std::ssize(state.calls) - 1 ||
         (named != nullptr && function == named);
}

void* Acquire(size_t bytes) {
  ++state.resources;
  return std::calloc(bytes, 1);
}

void Release(void* resource) {
  --state.resources;
  std::free(resource);
}

void* LoadModule() {
  is_cold = true;
  return Acquire(1);
}

void Launch(const char* symbol, std::array<unsigned, 3> grid,
            std::array<unsigned, 3> block, unsigned shared_bytes,
            void** extra) {
  std::string_view arguments;
  if (extra != nullptr) {
    arguments = {static_cast<char*>(extra[1]), *static_cast<size_t*>(extra[3])};
  }
  state.used_device = state.current_device;
  state.launches.push_back(
      absl::StrFormat("%s<%s, %s, %d>(%s)", symbol, absl::StrJoin(grid, "x"),
                      absl::StrJoin(block, "x"), shared_bytes,
                      absl::BytesToHexString(arguments)));
  clock_milliseconds += 1e-3 * grid[0] * grid[1] * grid[2] +
                        (std::exchange(is_cold, false) ? 1e3 : 0);
}

void* CreateEvent() { return Acquire(sizeof clock_milliseconds); }

void Record(void* event) { *static_cast<double*>(event) = clock_milliseconds; }

float MillisecondsBetween(void* start, void* stop) {
  return static_cast<float>(*static_cast<double*>(stop) -
                            *static_cast<double*>(start));
}

}  // namespace tileproof::fake
