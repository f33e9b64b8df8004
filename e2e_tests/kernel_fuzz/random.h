// Choices that a seed makes alike on every machine, as the standard library's
// distributions do not.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_RANDOM_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_RANDOM_H_

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace tileproof::kernel_fuzz {

class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // Both ends included.
  int64_t Between(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(engine_() % (most - least + 1));
  }

  bool OneIn(int64_t n) { return Between(1, n) == 1; }

  template <typename Range>
  auto From(const Range& choices) {
    return *std::next(std::begin(choices), Between(0, std::ssize(choices) - 1));
  }

  template <typename T>
  T Pick(std::initializer_list<T> choices) {
    return From(choices);
  }

  std::vector<int> Shuffled(std::vector<int> list) {
    for (int64_t i = std::ssize(list) - 1; i > 0; --i) {
      std::swap(list[i], list[Between(0, i)]);
    }
    return list;
  }

 private:
  std::mt19937_64 engine_;
};

// 0, 1, ..., count - 1.
inline std::vector<int> Iota(size_t count) {
  std::vector<int> list(count);
  std::iota(list.begin(), list.end(), 0);
  return list;
}

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_RANDOM_H_
