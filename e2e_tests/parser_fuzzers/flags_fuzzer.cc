// Each line of the input is a word of a command line.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/parser_fuzzers/scarce_memory.h"
#include "runtime/tensor_text.h"
#include "tools/flags.h"
#include "verify/allowances.h"

namespace tileproof {
namespace {

// A tensor that is shown in full reads back as itself.
absl::Status TryTensor(std::string_view text) {
  constexpr int kShown = 16;
  if (text.starts_with('@')) return absl::OkStatus();  // It would read a file.
  TP_ASSIGN_OR_RETURN(const Tensor tensor, ParseTensor(text));
  const std::string shown = FormatTensor(tensor, kShown);
  if (tensor.geometry().ElementCount() <= kShown) {
    CHECK_EQ(FormatTensor(ParseTensor(shown).value(), kShown), shown);
  }
  return absl::OkStatus();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  absl::Duration timeout = absl::Seconds(1);
  int64_t memory = 1;
  int threads = 1;
  Allowances allow;
  std::string output;
  bool split = false;
  const std::vector<Flag> flags = {
      {"--input", "TENSOR", "", TryTensor},
      {"--timeout", "SECONDS", "", Store(timeout, ParseTimeout)},
      {"--memory-limit", "SIZE", "", Store(memory, ParseMemorySize)},
      {"--threads", "N", "", Store(threads, ParseThreads)},
      {"--allow", "LIST", "", Store(allow, Allowances::Parse)},
      {"-o", "FILE", "", Store(output)},
      {"--split-input-file", "", "", Enable(split)}};
  const std::vector<std::string> words =
      absl::StrSplit(std::string(data, data + size), '\n');
  WithScarceMemory([&] {
    const auto operands = ParseFlags(flags, words);
    CHECK(operands.ok() ? operands->size() <= words.size()
                        : !operands.status().message().empty());
  });
  CHECK_GT(timeout, absl::ZeroDuration());
  CHECK_GT(memory, 0);
  CHECK_GT(threads, 0);
  return 0;
}

}  // namespace tileproof
