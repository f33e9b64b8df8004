// The stand-ins for IREE's dialects parse inside MLIR's parser, which is too
// large to build again with sanitizers. They get mutants without guidance.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/parser_fuzzers/mutate.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "ir/input/read.h"
#include "ir/iree/dialects.h"
#include "support/file.h"
#include "verify/check.h"

namespace tileproof {
namespace {

std::string Generic(mlir::ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, mlir::OpPrintingFlags().printGenericOpForm());
  return text;
}

// Each program of the prover's tests of IREE, in both forms.
std::vector<std::string> Programs() {
  const auto context = MakeContext();
  const std::string file = ReadInput("verify/tests/iree.mlir").value();
  std::vector<std::string> programs;
  for (std::string_view part : absl::StrSplit(file, "\n//")) {
    const std::string text = "//" + std::string(part);
    const auto module = ParseModule(text, *context);
    if (!module.ok() || !iree::UsesIree(**module)) continue;
    programs.insert(programs.end(), {text, Generic(**module)});
  }
  return programs;
}

// MLIR 21 has crashes of its own, on tensor.concat dim(-1) and on array<index>,
// which the programs report as bad input. They are not sought here.
std::string MutateAnIreeLine(const std::string& text,
                             std::minstd_rand& random) {
  for (int tries = 0; tries < 20; ++tries) {
    std::string mutant = MutateTokens(text, random);
    const size_t at = std::ranges::mismatch(text, mutant).in1 - text.begin();
    const size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    const std::string line = text.substr(start, text.find('\n', at) - start);
    if (absl::StrContains(mutant, "array<index")) continue;
    for (const char* dialect : {"flow.", "hal.", "iree_", "stream.", "util."}) {
      if (absl::StrContains(line, dialect)) return mutant;
    }
  }
  return text;
}

// A mutant that is read is also checked, as the prover trusts the verifiers.
TEST(IreeMutants, AreRefusedWithTheirPlaceOrChecked) {
  const std::vector<std::string> programs = Programs();
  ASSERT_GT(programs.size(), 10);
  const char* wanted = std::getenv("TILEPROOF_MUTANTS");
  const int count = wanted ? std::stoi(wanted) : 500;
  const auto context = MakeContext();
  CheckOptions options;
  options.timeout = absl::Milliseconds(200);
  int read = 0;
  for (int seed = 1; seed <= count; ++seed) {
    std::minstd_rand random(seed);
    std::string text = programs[seed % programs.size()];
    do {
      text = MutateAnIreeLine(text, random);
    } while (random() % 4 == 0);
    // A crash leaves its input here.
    ASSERT_TRUE(WriteFile(testing::TempDir() + "/mutant.mlir", text).ok());
    const auto module = ParseModule(text, *context, "in.mlir");
    if (!module.ok()) {
      ASSERT_THAT(module.status().message(),
                  testing::ContainsRegex("^in.mlir:[0-9]+:[0-9]+: error: "))
          << text;
      continue;
    }
    ++read;
    const auto verdicts = Check(**module, **module, options);
    ASSERT_TRUE(verdicts.ok()) << verdicts.status() << text;
  }
  std::cout << read << " of " << count << " mutants were read\n";
  EXPECT_GT(read, count / 20);
}

}  // namespace
}  // namespace tileproof
