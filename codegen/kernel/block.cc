#include "codegen/kernel/block.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

using enum TileProgram::Role;
using Lengths = std::array<int64_t, 3>;

constexpr Lengths kLongestSides = {256, 256, 128};
constexpr Lengths kShortSides = {64, 64, 32};
// Sides are cut at multiples of this, which keeps wide accesses aligned.
constexpr int64_t kGrain = 16;
// For the addresses of wide loads and of shared memory, and for temporaries.
constexpr int64_t kAddressRegisters = 24;

// The output is to be contiguous along M if a thread holds neighbours along it,
// and else along N, where neighbouring lanes do.
void Orient(TileProgram& program, const tpk::MatrixInstruction& instruction) {
  const auto contiguous = instruction.layouts.accumulator.Run(0) > 1 ? kM : kN;
  const std::optional<int> fast = FastDimension(program, program.outputs[0]);
  if (!fast || program.dimensions[*fast].role != kM + kN - contiguous) return;
  std::ranges::reverse(program.inputs);
  for (TileProgram::Dimension& dimension : program.dimensions) {
    if (dimension.role > kN) continue;
    dimension.role = dimension.role == kM ? kN : kM;
  }
}

class BlockChooser {
 public:
  BlockChooser(TileProgram& program, const tpk::Target& target,
               const tpk::MatrixInstruction& instruction, BlockLimits limits)
      : program_(program),
        target_(target),
        instruction_(instruction),
        limits_(limits) {
    for (size_t i = program.dimensions.size(); i-- > 0;) order_.push_back(i);
    const TileProgram::Operand& output = program.outputs[0];
    for (const auto& operand : {output, program.inputs[0], program.inputs[1]}) {
      const std::optional<int> fast = FastDimension(program, operand);
      std::ranges::stable_partition(order_, [&](int i) { return i == fast; });
    }
  }

  Block Choose() const {
    Lengths longest = limits_.is_short ? kShortSides : kLongestSides;
    if (limits_.is_short) longest[kK] /= RegistersOfAnAddress();
    while (true) {
      const Block block = Within(longest);
      const bool sums_fit = SumsFit(block);
      if (sums_fit && InputsFit(block)) return block;
      const Lengths shape = block.shape();
      int side = shape[kM] > shape[kN] ? kM : kN;
      if (longest[side] <= kGrain) side = kM + kN - side;
      const bool long_k = longest[kK] > 2 * kGrain;
      if ((sums_fit && long_k) || longest[side] <= kGrain) side = kK;
      if (longest[side] <= kGrain) return block;
      longest[side] /= 2;
    }
  }

 private:
  Block Within(Lengths room) const {
    Block block = {std::vector<int64_t>(order_.size(), 1), {}, {}};
    Lengths used = {};
    for (TileProgram::Role role : {kM, kN, kK}) {
      used[role] = FillSide(program_, order_, role, room[role], block);
    }
    Pad(used, block);
    return block;
  }

  // Spreads the subgroups so that the least is padded, and then the least is
  // read from shared memory.
  void Pad(Lengths used, Block& block) const {
    const int64_t subgroups = limits_.threads / target_.subgroup_size;
    std::optional<std::tuple<bool, int64_t, int64_t>> least;
    int64_t& k = block.sides[kK].length;
    for (int64_t along_m = 1; along_m <= subgroups; ++along_m) {
      if (subgroups % along_m != 0) continue;
      const int64_t along_n = subgroups / along_m;
      const int64_t m = llvm::alignTo(used[kM], instruction_.m() * along_m);
      const int64_t n = llvm::alignTo(used[kN], instruction_.n() * along_n);
      // Every thread loads an equal part of each input.
      int64_t depth = llvm::alignTo(used[kK], instruction_.k());
      while (std::gcd(m, n) * depth % limits_.threads != 0) {
        depth += instruction_.k();
      }
      // A narrow tile for many threads may be too deep for shared memory.
      const bool overflows =
          depth > used[kK] + instruction_.k() &&
          (m + n) * depth * instruction_.input_bytes > target_.shared_bytes;
      const std::tuple cost(overflows, m * n, m / along_m + n / along_n);
      if (least && cost >= *least) continue;
      least = cost;
      block.subgroups = {along_m, along_n};
      block.sides[kM].length = m;
      block.sides[kN].length = n;
      k = depth;
    }
    block.slice = std::gcd(
        k, instruction_.k() * target_.InstructionsPerRead(instruction_));
  }

  // AMD's loads take an offset into a buffer, and NVIDIA's a whole pointer.
  int64_t RegistersOfAnAddress() const {
    return target_.vendor == tpk::Vendor::kAmd ? 1 : 2;
  }

  int64_t Registers() const {
    return std::min(target_.thread_registers,
                    target_.workgroup_registers / limits_.threads);
  }

  bool SumsFit(const Block& block) const {
    const auto [m, n, k] = block.shape();
    return m * n / limits_.threads <=
           Registers() / (limits_.narrow_loads ? 4 : 2);
  }

  bool InputsFit(const Block& block) const {
    const auto [m, n, k] = block.shape();
    const int64_t bytes = instruction_.input_bytes;
    const int64_t loaded = (m + n) * k / limits_.threads;
    const int64_t registers = limits_.narrow_loads
                                  ? (1 + RegistersOfAnAddress()) * loaded
                                  : loaded * bytes / 4;
    const int64_t sums = m * n / limits_.threads;
    const int64_t addresses =
        kAddressRegisters * (limits_.costly_addresses ? 2 : 1);
    return registers <= Registers() / 4 &&
           registers + sums + FragmentRegisters(block) + addresses <=
               Registers() &&
           (m + n) * k * bytes <= target_.shared_bytes;
  }

  // The next slice arrives while about half of this one is still in use.
  int64_t FragmentRegisters(const Block& block) const {
    const auto [m, n, k] = block.shape();
    const tpk::MmaLayouts slice =
        target_.TileMma(instruction_, block.subgroups, {m, n, block.slice});
    const int64_t registers = (slice.lhs.Count(tpk::Level::kRegister) +
                               slice.rhs.Count(tpk::Level::kRegister)) *
                              instruction_.input_bytes / 4;
    return k > block.slice ? registers * 3 / 2 : registers;
  }

  const TileProgram& program_;
  const tpk::Target& target_;
  const tpk::MatrixInstruction& instruction_;
  BlockLimits limits_;
  std::vector<int> order_;  // The dimensions, innermost first.
};

}  // namespace

std::optional<int> FastDimension(const TileProgram& program,
                                 const TileProgram::Operand& operand) {
  if (operand.view.contents != View::kBuffer) return std::nullopt;
  std::optional<int> last;
  for (int i : operand.inner_first) {
    if (program.dimensions[i].size.bounds().upper <= 1) continue;
    if (operand.strides[i][0] == 1) return i;
    if (!last) last = i;
  }
  return last;
}

int64_t FillSide(const TileProgram& program, const std::vector<int>& order,
                 TileProgram::Role role, int64_t room, Block& block) {
  int64_t used = 1;
  for (int i : order) {
    if (program.dimensions[i].role != role) continue;
    const int64_t most = room / used;
    const int64_t extent = program.dimensions[i].size.bounds().upper;
    block.sizes[i] = extent <= most ? std::max<int64_t>(extent, 1)
                                    : llvm::bit_floor<uint64_t>(most);
    used *= block.sizes[i];
    if (block.sizes[i] > 1) block.sides[role].dimensions.push_back(i);
  }
  return used;
}

Block CutIntoBlocks(TileProgram& program, const tpk::Target& target,
                    const tpk::MatrixInstruction& instruction,
                    BlockLimits limits) {
  Orient(program, instruction);
  Block block = BlockChooser(program, target, instruction, limits).Choose();
  AddBlockLoops(program, block);
  return block;
}

void AddBlockLoops(TileProgram& program, const Block& block) {
  for (auto [i, dimension] : llvm::enumerate(program.dimensions)) {
    const int64_t step = block.sizes[i];
    // Nothing masks a block of 1, so a loop skips it if it is empty.
    if (step == 1 ? dimension.size == 1
                  : dimension.size.bounds().upper <= step) {
      continue;
    }
    const TileProgram::Loop loop = {program.counters++, 0, dimension.size,
                                    step};
    (dimension.role == kK ? program.reduction_loops : program.parallel_loops)
        .push_back(loop);
    dimension.size = step == 1 ? 1 : Min(step, dimension.size - loop.Counter());
    for (TileProgram::Operand* operand : program.operands()) {
      operand->Advance(i, loop.Counter());
    }
  }
}

}  // namespace tileproof
