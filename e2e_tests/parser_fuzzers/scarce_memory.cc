#include "e2e_tests/parser_fuzzers/scarce_memory.h"

#include <cstdlib>
#include <new>

#include "absl/cleanup/cleanup.h"

namespace {

constexpr std::size_t kLarge = 1 << 17;

thread_local bool is_scarce = false;

}  // namespace

void* operator new(std::size_t bytes) {
  if (is_scarce && bytes > kLarge) throw std::bad_alloc();
  return std::malloc(bytes);
}
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace tileproof {

void WithScarceMemory(absl::FunctionRef<void()> work) try {
  is_scarce = true;
  const absl::Cleanup restore = [] { is_scarce = false; };
  work();
} catch (const std::bad_alloc&) {
  return;
}

}  // namespace tileproof
