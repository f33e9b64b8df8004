#include "e2e_tests/kernel_fuzz/configs.h"

#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tileproof::kernel_fuzz {
namespace {

template <typename Range>
std::string List(const Range& items) {
  return absl::StrCat("[", absl::StrJoin(items, ", "), "]");
}

}  // namespace

Configs::Configs(Random& random, Threads threads)
    : random_(random), threads_(threads) {
  if (random.OneIn(12)) {
    fault_ = static_cast<Fault>(
        random.Between(1, static_cast<int>(Fault::kOtherSubgroupSize)));
  }
}

std::string_view Configs::Refusal() const {
  switch (fault_) {
    case Fault::kNone:
      return "";
    case Fault::kTooManySizes:
    case Fault::kNegativeSize:
    case Fault::kHugeSize:
      return "tile";
    case Fault::kNoPermutation:
      return "tile_interchange";
    case Fault::kNoSuchLoop:
      return "partitionable";
    case Fault::kDistributedReduction:
      return "it is a reduction";
    case Fault::kBrokenSubgroup:
    case Fault::kTooManyThreads:
      return "workgroup";
    case Fault::kOtherSubgroupSize:
      return "subgroup";
  }
}

std::vector<int64_t> Configs::TileSizes(const std::vector<bool>& reduces,
                                        int level) {
  std::vector<int64_t> sizes;
  for (bool is_reduction : reduces) {
    const bool is_usual = is_reduction == (level > 0);
    sizes.push_back(random_.Between(1, 5) > (is_usual ? 4 : 2)
                        ? 0
                        : random_.Pick({1, 2, 3, 4, 7, 8, 16, 16, 24, 32, 32,
                                        64, 64, 100, 128, 256}));
    if (fault_ == Fault::kDistributedReduction) sizes.back() = 1;
  }
  if (fault_ == Fault::kTooManySizes) sizes.push_back(8);
  if (fault_ == Fault::kNegativeSize) sizes.back() = -8;
  if (fault_ == Fault::kHugeSize) sizes.back() = int64_t{1} << 40;
  return sizes;
}

std::string Configs::Partitionable(const std::vector<bool>& reduces) {
  std::vector<int> loops;
  for (int loop : Iota(reduces.size())) {
    if (fault_ == Fault::kDistributedReduction ||
        (!reduces[loop] && !random_.OneIn(3))) {
      loops.push_back(loop);
    }
  }
  if (fault_ == Fault::kNoSuchLoop) loops.push_back(reduces.size());
  return absl::StrCat("partitionable_loops = ", List(loops));
}

std::string Configs::ForOp(const std::vector<bool>& reduces) {
  if (has_configured_ || reduces.empty() ||
      (!is_faulty() && random_.OneIn(2))) {
    return "";
  }
  has_configured_ = true;
  std::vector<std::string> sizes, orders;
  for (int level : Iota(random_.Pick({1, 1, 2, 2, 2, 3}))) {
    sizes.push_back(List(TileSizes(reduces, level)));
    std::vector<int> order = random_.Shuffled(Iota(reduces.size()));
    if (fault_ == Fault::kNoPermutation) ++order[0];
    orders.push_back(List(order));
  }
  std::vector<std::string> fields = {"tile_sizes = " + List(sizes)};
  if (is_faulty() || random_.OneIn(2)) {
    fields.push_back("tile_interchange = " + List(orders));
  }
  if (is_faulty() || random_.OneIn(5)) fields.push_back(Partitionable(reduces));
  return absl::StrCat("lowering_config = #tp.lowering_config<",
                      absl::StrJoin(fields, ", "), ">");
}

std::string Configs::ForFunction() {
  if (!is_faulty() && !random_.OneIn(3)) return "";
  int64_t subgroup = threads_.per_subgroup;
  std::array<int64_t, 3> size = {subgroup, 1, 1};
  size[random_.Between(0, 2)] *= random_.Pick<int64_t>(
      {1, 2, 3, 4, 6, 8, threads_.most_per_workgroup / subgroup});
  if (random_.OneIn(4)) size = {size[0] / 4, size[1] * 2, size[2] * 2};
  if (fault_ == Fault::kBrokenSubgroup) size = {subgroup + 8, 1, 1};
  if (fault_ == Fault::kTooManyThreads) {
    size = {threads_.most_per_workgroup, 2, 1};
  }
  if (fault_ == Fault::kOtherSubgroupSize) subgroup = subgroup == 32 ? 64 : 32;
  return absl::StrCat(
      "attributes {translation_info = #tp.translation_info<workgroup_size = ",
      List(size), ", subgroup_size = ", subgroup, ">}");
}

}  // namespace tileproof::kernel_fuzz
