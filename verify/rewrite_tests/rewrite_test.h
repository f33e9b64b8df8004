// Checks a real pass's output, as it is and with a fault put into it.

#ifndef TILEPROOF_VERIFY_REWRITE_TESTS_REWRITE_TEST_H_
#define TILEPROOF_VERIFY_REWRITE_TESTS_REWRITE_TEST_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/verdict.h"

namespace tileproof {

// Replaces each occurrence of `from` in the printed IR. There must be one.
struct Edit {
  std::string_view from;
  std::string_view to;
};

class RewriteTest : public testing::Test {
 protected:
  RewriteTest();

  // Runs `pass` on `source`. The two are then the pair under test.
  void RunPass(std::string_view source, std::string_view pass);

  // Runs another pass on the last output, which becomes the source.
  void Then(std::string_view pass) { RunPass(std::string(target_), pass); }

  // The output is proved, with the pass's own obligations.
  testing::AssertionResult IsProved(const Allowances& allow = {});

  // With `fault`, it is refuted.
  testing::AssertionResult Refutes(const std::vector<Edit>& fault,
                                   const Allowances& allow = {});

  // With `fault` it is a correct program, but breaks the pass's obligations.
  testing::AssertionResult OnlyObligationsRefute(
      const std::vector<Edit>& fault);

  const std::string& target() const { return target_; }

 private:
  testing::AssertionResult Gives(std::string_view expected,
                                 const std::vector<Edit>& fault,
                                 std::string_view pass,
                                 const Allowances& allow);

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
  std::string source_;
  std::string target_;
  std::string pass_;
};

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_REWRITE_TESTS_REWRITE_TEST_H_
