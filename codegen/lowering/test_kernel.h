// Lowers kernels that tests write out, and runs them on the emulator.

#ifndef TILEPROOF_CODEGEN_LOWERING_TEST_KERNEL_H_
#define TILEPROOF_CODEGEN_LOWERING_TEST_KERNEL_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gtest/gtest.h"
#include "ir/kernel/target.h"

namespace tileproof::lowering {

// The bits of each element of a buffer.
using Elements = std::vector<uint64_t>;

class OnEachTarget : public testing::TestWithParam<std::string_view> {
 protected:
  static const tpk::Target& target() { return **tpk::FindTarget(GetParam()); }

  // Runs `workgroups` of the only function in `text`, whose arguments are all
  // `buffers`, and gives what they then hold. "$LANES" stands for the size of a
  // subgroup.
  static absl::StatusOr<std::vector<Elements>> Run(
      std::string_view text, std::vector<Elements> buffers,
      int64_t workgroups = 1);

  // A formula's `body` computes %r from %x, %y and %z, as many as there are
  // types before that of the result. It speaks of the types as !x, !y, !z, !r
  // and, for i1, !b.
  struct Formula {
    std::string body;
    std::vector<std::string> types;
  };

  // Takes as many elements for each operand, a multiple of 256.
  static absl::StatusOr<Elements> Map(const Formula& formula,
                                      std::vector<Elements> operands);
};

std::vector<std::string_view> TargetNames();

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a class.
#define TP_TEST_ON_EACH_TARGET(Suite)              \
  class Suite : public OnEachTarget {};            \
  INSTANTIATE_TEST_SUITE_P(                        \
      On, Suite, testing::ValuesIn(TargetNames()), \
      [](const auto& info) { return std::string(info.param); })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_TEST_KERNEL_H_
