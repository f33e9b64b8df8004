// Loaded into mlir-runner, where it calls compiled functions on the inputs that
// it reads from standard input. So no driver has to be compiled for each.
//
// For each function it reads one list of words, the numbers of calls and of
// arguments and then a rank and an element's bytes for each result. For each
// argument of each call it reads those two, with the offset; then sizes,
// strides and memory. A scalar has the rank -1. It writes an empty list as it
// starts, then the length of its response, and that: for each call the sizes
// and elements of each result, and of each argument.

#include <sys/time.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/prover_fuzz/words.h"

namespace tileproof::fuzz {
namespace {

constexpr int64_t kWord = sizeof(int64_t);
constexpr int64_t kMostElements = 1 << 20;

// A scalar's bits, or a memref's descriptor: two pointers, the offset, the
// sizes, and the strides.
struct Slot {
  int64_t count() const { return rank < 0 ? 1 : 3 + 2 * rank; }

  int64_t rank;
  int64_t bytes;
  Words words = Words(count());
};

Slot TakeArgument(std::string_view& request) {
  const Words header = TakeWords(request), sizes = TakeWords(request),
              strides = TakeWords(request), memory = TakeWords(request);
  Slot slot{header[0], header[1]};
  if (slot.rank < 0) return {slot.rank, slot.bytes, memory};
  // Never freed here, as the function may do that.
  auto* data = static_cast<char*>(std::malloc(memory.size() * slot.bytes + 1));
  for (size_t i = 0; i < memory.size(); ++i)
    std::memcpy(data + i * slot.bytes, &memory[i], slot.bytes);
  const auto address = reinterpret_cast<int64_t>(data);
  slot.words = {address, address, header[2]};
  slot.words.insert(slot.words.end(), sizes.begin(), sizes.end());
  slot.words.insert(slot.words.end(), strides.begin(), strides.end());
  return slot;
}

void AppendContents(const Slot& slot, std::string& response) {
  if (slot.rank < 0) {
    AppendWords({}, response);
    return AppendWords(slot.words, response);
  }
  const Words sizes(slot.words.begin() + 3, slot.words.end() - slot.rank);
  int64_t count = 1;
  for (int64_t size : sizes)
    count = std::min(count * std::clamp<int64_t>(size, 0, kMostElements),
                     kMostElements);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* data = reinterpret_cast<const char*>(slot.words[1]);
  Words elements(count);
  for (int64_t i = 0; i < count; ++i) {
    int64_t address = slot.words[2];
    for (int64_t d = slot.rank - 1, left = i; d >= 0; left /= sizes[d--]) {
      address += left % sizes[d] * slot.words[3 + slot.rank + d];
    }
    std::memcpy(&elements[i], data + address * slot.bytes, slot.bytes);
  }
  AppendWords(sizes, response);
  AppendWords(elements, response);
}

// The results lie in one struct, each at its natural alignment.
void AppendResults(std::vector<Slot> results, const Words& packed,
                   std::string& response) {
  int64_t offset = 0;
  for (Slot& slot : results) {
    const int64_t unit = slot.rank < 0 ? slot.bytes : kWord;
    offset = (offset + unit - 1) / unit * unit;
    std::memcpy(slot.words.data(),
                reinterpret_cast<const char*>(packed.data()) + offset,
                unit * slot.count());
    offset += unit * slot.count();
    AppendContents(slot, response);
  }
}

void Announce(const Words& words) {
  std::string bytes;
  AppendWords(words, bytes);
  std::cout << bytes << std::flush;
}

void Serve(void (*function)(void**), std::string_view& request) {
  const Words header = TakeWords(request);
  std::vector<Slot> results;
  int64_t result_words = 0;
  for (size_t i = 2; i < header.size(); i += 2) {
    result_words +=
        results.emplace_back(Slot{header[i], header[i + 1]}).count();
  }
  std::string response;
  Announce({});
  for (int64_t call = 0; call < header[0]; ++call) {
    std::vector<Slot> arguments;
    while (std::ssize(arguments) < header[1])
      arguments.push_back(TakeArgument(request));
    std::vector<void*> pointers;
    for (Slot& slot : arguments) {
      for (int64_t& word : slot.words) pointers.push_back(&word);
    }
    Words packed(result_words);
    pointers.push_back(packed.data());
    function(pointers.data());
    AppendResults(results, packed, response);
    for (const Slot& slot : arguments) AppendContents(slot, response);
  }
  Announce({std::ssize(response)});
  std::cout << response << std::flush;
}

}  // namespace
}  // namespace tileproof::fuzz

// `function` is the wrapper that mlir-runner makes of each, which takes a
// pointer to each argument and one to the results.
extern "C" void TileproofServe(void (*function)(void**)) {
  static const std::string all(std::istreambuf_iterator<char>(std::cin), {});
  static std::string_view request = all;
  const itimerval limit{{}, {.tv_sec = 2, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &limit, nullptr);
  tileproof::fuzz::Serve(function, request);
}
