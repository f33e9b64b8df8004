#include "verify/rewrite_tests/rewrite_test.h"

#include <algorithm>

#include "absl/log/check.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/raw_ostream.h"
#include "tools/report/verdict_text.h"
#include "transforms/rewrites.h"
#include "verify/check.h"

namespace tileproof {

using ::testing::AssertionFailure;
using ::testing::AssertionResult;

RewriteTest::RewriteTest() { PrepareForRewrites(*context_); }

void RewriteTest::RunPass(std::string_view source, std::string_view pass) {
  source_ = source;
  pass_ = pass;
  const auto module = ParseModule(source, *context_);
  CHECK(module.ok()) << module.status();
  const auto* rewrite = std::ranges::find(Rewrites(), pass, &Rewrite::name);
  CHECK(rewrite != Rewrites().end()) << pass;
  CHECK(mlir::succeeded(Apply(*rewrite, **module)));
  target_.clear();
  llvm::raw_string_ostream stream(target_);
  module->get().print(stream, mlir::OpPrintingFlags().useLocalScope());
}

AssertionResult RewriteTest::IsProved(const Allowances& allow) {
  return Gives("proved", {}, pass_, allow);
}

AssertionResult RewriteTest::Refutes(const std::vector<Edit>& fault,
                                     const Allowances& allow) {
  return Gives("refuted", fault, pass_, allow);
}

AssertionResult RewriteTest::OnlyObligationsRefute(
    const std::vector<Edit>& fault) {
  const AssertionResult correct = Gives("proved", fault, "", {});
  return correct ? Refutes(fault) : correct;
}

AssertionResult RewriteTest::Gives(std::string_view expected,
                                   const std::vector<Edit>& fault,
                                   std::string_view pass,
                                   const Allowances& allow) {
  std::string edited = target_;
  for (const auto& [from, to] : fault) {
    if (absl::StrReplaceAll({{from, to}}, &edited) == 0) {
      return AssertionFailure() << "no `" << from << "` in\n" << edited;
    }
  }
  const auto source = ParseModule(source_, *context_, "source");
  const auto target = ParseModule(edited, *context_, "target");
  if (!target.ok()) {
    return AssertionFailure() << target.status().message() << "\n" << edited;
  }
  const auto verdicts =
      Check(**source, **target, {.allow = allow, .rewrite = std::string(pass)});
  if (!verdicts.ok()) return AssertionFailure() << verdicts.status().message();
  const Verdict verdict = Overall(*verdicts);
  if (NameOf(verdict) == expected) return testing::AssertionSuccess();
  return AssertionFailure() << FormatVerdict(pass, verdict) << "source:\n"
                            << source_ << "\ntarget:\n"
                            << edited;
}

}  // namespace tileproof
