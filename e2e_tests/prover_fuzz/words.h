// Lists of numbers as bytes, for another process of this machine.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_WORDS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_WORDS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tileproof::fuzz {

using Words = std::vector<int64_t>;

inline void AppendWords(const Words& words, std::string& bytes) {
  const int64_t count = std::ssize(words);
  bytes.append(reinterpret_cast<const char*>(&count), sizeof(count));
  bytes.append(reinterpret_cast<const char*>(words.data()),
               count * sizeof(count));
}

// Takes the first list off `bytes`.
inline Words TakeWords(std::string_view& bytes) {
  int64_t count = 0;
  bytes.remove_prefix(
      bytes.copy(reinterpret_cast<char*>(&count), sizeof(count)));
  Words words(count);
  bytes.remove_prefix(
      bytes.copy(reinterpret_cast<char*>(words.data()), count * sizeof(count)));
  return words;
}

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_WORDS_H_
