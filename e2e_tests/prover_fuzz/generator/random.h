// Seeded choices that are the same on every machine.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_RANDOM_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_RANDOM_H_

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace tileproof::fuzz {

// The standard fixes its engines' numbers, but not its distributions'.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  int64_t Below(int64_t count) { return static_cast<int64_t>(Bits() % count); }
  int64_t Between(int64_t first, int64_t last) {
    return first + Below(last - first + 1);
  }
  bool Chance(int percent) { return Below(100) < percent; }

  template <typename T>
  T Among(std::initializer_list<T> choices) {
    return choices.begin()[Below(std::ssize(choices))];
  }
  template <typename Choices>
  auto Among(const Choices& choices) {
    return choices[Below(std::ssize(choices))];
  }

  // One of `choices`, each as often as its member `weight` says.
  template <typename Choices>
  auto Weighted(const Choices& choices) {
    int64_t total = 0;
    for (const auto& choice : choices) total += choice.weight;
    auto chosen = std::begin(choices);
    for (int64_t left = Below(total); (left -= chosen->weight) >= 0;) ++chosen;
    return *chosen;
  }

  std::vector<int64_t> Permutation(int64_t count) {
    std::vector<int64_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int64_t i = 1; i < count; ++i)
      std::swap(order[i], order[Below(i + 1)]);
    return order;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_RANDOM_H_
