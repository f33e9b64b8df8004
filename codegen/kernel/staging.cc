#include "codegen/kernel/staging.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "absl/log/check.h"
#include "llvm/ADT/STLExtras.h"

namespace tileproof {
namespace {

using ::tileproof::tpk::Layout;
using enum ::tileproof::tpk::Level;

constexpr int64_t kBankBytes = 4;
// Neighbouring lanes read at least this much of one row of global memory.
constexpr int64_t kCoalescedBytes = 64;

// The first lanes take a patch that is wide enough to coalesce, and deep enough
// along K to fill a line of the banks.
Layout FirstLanes(const Layout& thread, const StagedTile& tile,
                  const tpk::Target& target) {
  Layout patch = thread;
  const std::array bytes = {kCoalescedBytes, 2 * target.max_access_bytes};
  for (int dim : {0, 1}) {
    const int64_t extent =
        std::gcd(tile.shape[dim], bytes[dim] / tile.element_bytes);
    patch =
        patch * Layout(kLane, dim,
                       std::gcd(extent / std::gcd(extent, thread.Extent(dim)),
                                target.subgroup_size / patch.Count(kLane)));
  }
  return patch;
}

// The accesses that a subgroup makes to the first registers of a layout.
class SharedAccess {
 public:
  SharedAccess(const StagedTile& tile, const Layout& layout, bool is_read,
               const tpk::Target& target)
      : element_bytes_(tile.element_bytes),
        line_bytes_(target.shared_bank_bytes) {
    const int64_t bytes =
        std::gcd(layout.Run(1) * tile.element_bytes, target.max_access_bytes);
    span_ = std::max(bytes, kBankBytes);
    const std::vector<tpk::Coordinates> lanes = layout.Positions(kLane, 2);
    std::vector<int> together(
        std::min(line_bytes_ / span_, target.subgroup_size));
    std::iota(together.begin(), together.end(), 0);
    if (is_read && bytes == target.max_access_bytes &&
        !target.wide_read_lanes.empty()) {
      together = target.wide_read_lanes;
    }
    std::vector<bool> served(lanes.size());
    for (size_t first = 0; first < lanes.size(); ++first) {
      if (served[first]) continue;
      phases_.emplace_back();
      for (int lane : together) {
        served[first ^ lane] = true;
        phases_.back().push_back(lanes[first ^ lane]);
      }
    }
  }

  // A phase takes as many passes as its busiest bank has different words.
  int64_t Passes(const Swizzle& swizzle) const {
    int64_t passes = 0;
    for (const std::vector<tpk::Coordinates>& phase : phases_) {
      llvm::SmallVector<int64_t, 32> spans;
      llvm::SmallVector<int64_t, 32> busy(line_bytes_ / span_);
      for (const tpk::Coordinates& at : phase) {
        const int64_t span =
            swizzle.OffsetOf(at[0], at[1]) * element_bytes_ / span_;
        if (llvm::is_contained(spans, span)) continue;
        spans.push_back(span);
        ++busy[span % busy.size()];
      }
      passes += *llvm::max_element(busy);
    }
    return passes;
  }

 private:
  int64_t element_bytes_;
  int64_t line_bytes_;
  int64_t span_;  // The bytes of the banks that one lane takes.
  std::vector<std::vector<tpk::Coordinates>> phases_;
};

// Fewer keys come first, as each takes a register for its addresses.
std::vector<Swizzle> Swizzles(const StagedTile& tile,
                              const tpk::Target& target) {
  const auto [rows, columns] = tile.shape;
  const int64_t line = target.shared_bank_bytes / tile.element_bytes;
  const int64_t chunk = target.max_access_bytes / tile.element_bytes;
  const int64_t widest = std::gcd(columns, line);
  std::vector<Swizzle> all;
  for (int64_t keys = 1; keys * chunk <= line; keys *= 2) {
    for (int64_t panel = widest; panel >= std::min(chunk, widest); panel /= 2) {
      if (keys == 1) all.push_back({rows, panel});
      if (keys == 1 || rows * panel % line != 0) continue;
      for (int64_t period = line / panel; period < rows; period *= 2) {
        for (int64_t unit = chunk; unit * keys <= line; unit *= 2) {
          all.push_back({rows, panel, period, keys, unit});
        }
      }
    }
  }
  return all;
}

}  // namespace

Layout LoadLayout(const StagedTile& tile, int fast, int64_t width,
                  int64_t threads, const tpk::Target& target) {
  const int64_t widest = target.max_access_bytes / tile.element_bytes;
  const std::array order = {fast, 1 - fast};
  for (;; width /= 2) {
    CHECK_GT(width, 0) << "the block's padding gives each thread an equal part";
    for (int64_t run = fast == 1 ? 1 : widest; run > 0; run /= 2) {
      Layout first = Layout(kRegister, fast, width) * Layout(kRegister, 1, run);
      if (fast == 0) first = FirstLanes(first, tile, target);
      std::optional<Layout> layout = first.Spread(
          kLane, target.subgroup_size / first.Count(kLane), order, tile.shape);
      if (!layout) continue;
      layout = layout->Spread(kSubgroup, threads / target.subgroup_size, order,
                              tile.shape);
      if (layout) return layout->RepeatedTo(tile.shape);
    }
  }
}

// The first repeats in registers become the further matrices of one load.
Layout MatrixRowsLayout(const Layout& fragments, int fast,
                        int64_t element_bytes) {
  using Instruction = tpk::MatrixLoadInstruction;
  Layout rows =
      Layout(kRegister, fast, Instruction::kRowBytes / element_bytes) *
      Layout(kLane, 1 - fast, Instruction::kRows);
  int64_t matrices = Instruction::kMostMatrices;
  for (const auto& [level, dim, size] : fragments.factors().drop_front(
           Instruction::Received(element_bytes, false).factors().size())) {
    const int64_t taken = level == kRegister ? std::gcd(size, matrices) : 1;
    matrices /= taken;
    rows = rows * Layout(kLane, dim, taken) * Layout(level, dim, size / taken);
  }
  return rows * Layout(kLane, Layout::kCopy, matrices);
}

int64_t Swizzle::OffsetOf(int64_t row, int64_t column) const {
  const int64_t within = column % panel;
  return (column - within) * rows +
         ((row * panel + within) ^ (row / period % keys * unit));
}

Swizzle ChooseSwizzle(const StagedTile& tile, const Layout& written,
                      const Layout& read, const tpk::Target& target) {
  const SharedAccess writes(tile, written, /*is_read=*/false, target);
  const SharedAccess reads(tile, read, /*is_read=*/true, target);
  const std::vector<Swizzle> all = Swizzles(tile, target);
  const auto passes = llvm::map_to_vector(all, [&](const Swizzle& swizzle) {
    return writes.Passes(swizzle) + reads.Passes(swizzle);
  });
  return all[llvm::min_element(passes) - passes.begin()];
}

}  // namespace tileproof
