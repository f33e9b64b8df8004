// The two configuration attributes of one random program.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_CONFIGS_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_CONFIGS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/kernel_fuzz/random.h"

namespace tileproof::kernel_fuzz {

struct Threads {
  int64_t per_subgroup;
  int64_t most_per_workgroup;
};

// They are valid as docs/configuration.md has it, but in one program of twelve,
// where they have one fault.
class Configs {
 public:
  Configs(Random& random, Threads threads);

  bool is_faulty() const { return fault_ != Fault::kNone; }
  // Words that the compiler's refusal must have.
  std::string_view Refusal() const;

  // "lowering_config = ..." for at most one op, as those of one dispatch would
  // have to agree, and else "". `reduces` has an entry for each loop.
  std::string ForOp(const std::vector<bool>& reduces);
  std::string ForFunction();

 private:
  enum class Fault {
    kNone,
    kTooManySizes,
    kNegativeSize,
    kHugeSize,
    kNoPermutation,
    kNoSuchLoop,
    kDistributedReduction,
    kBrokenSubgroup,
    kTooManyThreads,
    kOtherSubgroupSize,
  };

  std::vector<int64_t> TileSizes(const std::vector<bool>& reduces, int level);
  std::string Partitionable(const std::vector<bool>& reduces);

  Random& random_;
  const Threads threads_;
  Fault fault_ = Fault::kNone;
  bool has_configured_ = false;
};

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_CONFIGS_H_
