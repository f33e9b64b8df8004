#include "transforms/distribute/matrix_tiles.h"

#include <algorithm>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

using ::mlir::ShapedType;
using ::mlir::linalg::LinalgOp;

constexpr int64_t kShortestSide = 16;  // One matrix instruction.
constexpr int64_t kLongestSide = 256;
constexpr int64_t kAssumedExtent = 4096;
constexpr int64_t kLineBytes = 128;
constexpr size_t kMostSideLoops = 4;
// Neighbours that a tile keeps along its innermost loop, for wide accesses.
constexpr int64_t kShortestRun = 8;
// Loading an element takes about as long as this many multiply-adds.
constexpr double kLoadCost = 32;

// How one side of a tile lies over its loops.
struct Side {
  Integers sizes;
  int64_t length = 1;  // Without what lies past every extent.
  double tiles = 1;
};

// Shares `room`, a power of two, among loops so that they have the fewest
// tiles.
Side Fill(llvm::ArrayRef<int64_t> extents, int64_t room, int64_t least) {
  Side best;
  if (extents.empty()) return best;
  for (int64_t size = room; size >= least; size /= 2) {
    Side side = Fill(extents.drop_front(), room / size, 1);
    side.sizes.insert(side.sizes.begin(), size);
    side.length *= std::min(size, extents[0]);
    side.tiles *= static_cast<double>(llvm::divideCeil(extents[0], size));
    if (size == room || side.tiles < best.tiles) best = side;
    if (extents.size() == 1 || best.tiles == 1) break;
  }
  return best;
}

int64_t Assumed(int64_t extent) {
  return ShapedType::isDynamic(extent) ? kAssumedExtent
                                       : std::max<int64_t>(extent, 1);
}

std::vector<Side> SidesOver(const Integers& loops, const Integers& extents,
                            const Machine& machine) {
  const bool is_dynamic = llvm::any_of(loops, [&](int64_t loop) {
    return ShapedType::isDynamic(extents[loop]);
  });
  const Integers assumed = llvm::map_to_vector(
      loops, [&](int64_t loop) { return Assumed(extents[loop]); });
  const int64_t run =
      loops.empty() ? 1
                    : llvm::PowerOf2Ceil(std::min(assumed[0], kShortestRun));
  std::vector<Side> sides;
  for (int64_t room = kShortestSide;
       room <= (is_dynamic ? machine.longest_dynamic_side : kLongestSide);
       room *= 2) {
    sides.push_back(Fill(assumed, room, run));
    if (sides.back().tiles == 1) break;
  }
  return sides;
}

// A workgroup that has a compute unit to itself gives half its registers to the
// sums. Smaller ones give a quarter, and share the unit's shared memory.
bool Holds(const Machine& machine, int64_t m, int64_t n) {
  const tpk::Target& target = machine.target;
  const int64_t registers = std::min(target.workgroup_registers,
                                     target.thread_registers * machine.threads);
  const bool is_alone = machine.threads >= kManyThreads ||
                        registers == target.workgroup_registers;
  const int64_t sharers = is_alone ? 1 : 2;
  return m * n <= registers / 2 / sharers &&
         (m + n) * kLineBytes <= target.shared_bytes / sharers;
}

// The time of one step along K, in multiply-adds of one compute unit. Each
// subgroup runs at least one matrix instruction.
double Cost(const MatrixTile& tile, const Machine& machine) {
  const auto m = static_cast<double>(llvm::alignTo(tile.m, kShortestSide));
  const auto n = static_cast<double>(llvm::alignTo(tile.n, kShortestSide));
  const int64_t subgroups = machine.threads / machine.target.subgroup_size;
  const auto least =
      static_cast<double>(subgroups * kShortestSide * kShortestSide);
  const double padding = std::max(1.0, least / (m * n));
  const double rounds =
      tile.workgroups / static_cast<double>(machine.EnoughWorkgroups());
  return std::max(rounds, 1.0) * padding * (m * n + kLoadCost * (m + n));
}

}  // namespace

Integers SideLoops(LinalgOp op, llvm::ArrayRef<LoopRole> roles, LoopRole role,
                   const Integers& extents) {
  Integers loops =
      role == LoopRole::kK
          ? llvm::to_vector(llvm::reverse(llvm::seq<int64_t>(op.getNumLoops())))
          : ResultLoopsInnerFirst(op);
  llvm::erase_if(loops, [&](int64_t loop) { return roles[loop] != role; });
  const Integers repeating = llvm::filter_to_vector(
      loops, [&](int64_t loop) { return extents[loop] != 1; });
  return repeating.empty() ? Integers(llvm::ArrayRef(loops).take_front(1))
                           : repeating;
}

std::vector<MatrixTile> RankMatrixTiles(LinalgOp op,
                                        llvm::ArrayRef<LoopRole> roles,
                                        const Integers& distributed,
                                        const Machine& machine) {
  const Integers extents = StaticExtents(op);
  auto loops_of = [&](LoopRole role) {
    Integers loops = SideLoops(op, roles, role, extents);
    llvm::erase_if(loops, [&](int64_t loop) {
      return !llvm::is_contained(distributed, loop);
    });
    loops.truncate(std::min(loops.size(), kMostSideLoops));
    return loops;
  };
  const Integers m_loops = loops_of(LoopRole::kM);
  const Integers n_loops = loops_of(LoopRole::kN);
  MatrixTile unit = {Integers(op.getNumLoops(), 0), 1, 1, 1};
  for (int64_t loop : distributed) {
    unit.sizes[loop] = 1;
    if (llvm::is_contained(m_loops, loop) || llvm::is_contained(n_loops, loop))
      continue;
    unit.workgroups *= static_cast<double>(Assumed(extents[loop]));
  }
  std::vector<MatrixTile> tiles;
  const std::vector<Side> n_sides = SidesOver(n_loops, extents, machine);
  for (const Side& m : SidesOver(m_loops, extents, machine)) {
    for (const Side& n : n_sides) {
      if (!tiles.empty() && !Holds(machine, m.length, n.length)) continue;
      MatrixTile& tile = tiles.emplace_back(
          unit.sizes, m.length, n.length, unit.workgroups * m.tiles * n.tiles);
      for (auto [i, loop] : llvm::enumerate(m_loops))
        tile.sizes[loop] = m.sizes[i];
      for (auto [i, loop] : llvm::enumerate(n_loops))
        tile.sizes[loop] = n.sizes[i];
    }
  }
  std::ranges::stable_sort(
      tiles, {}, [&](const MatrixTile& tile) { return Cost(tile, machine); });
  return tiles;
}

// A row of a tile is one cache line. A small tile takes two, so that each
// thread still has whole wide loads in flight.
int64_t ReductionDepth(LinalgOp op, int64_t m, int64_t n) {
  constexpr int64_t kLineBits = 8 * kLineBytes;
  constexpr int64_t kSmallSides = 96;
  constexpr int64_t kShallowest = 32;
  constexpr int64_t kDeepest = 128;
  int64_t bits = 1;
  for (mlir::Value input : op.getDpsInputs()) {
    const mlir::Type type = mlir::getElementTypeOrSelf(input);
    bits = std::max<int64_t>(
        bits, type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : kLineBits);
  }
  const int64_t lines = m + n <= kSmallSides ? 2 : 1;
  return std::clamp<int64_t>(
      llvm::bit_floor<uint64_t>(lines * kLineBits / bits), kShallowest,
      kDeepest);
}

}  // namespace tileproof
