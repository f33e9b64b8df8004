#include "transforms/distribute/row_config.h"

#include <algorithm>
#include <optional>

#include "ir/reductions.h"
#include "llvm/Support/MathExtras.h"
#include "transforms/common/loops.h"

namespace tileproof {
namespace {

using ::mlir::ShapedType;
using ::mlir::linalg::LinalgOp;

constexpr int64_t kThreads = 256;
constexpr int64_t kSubgroups = 4;
constexpr int64_t kAccessBits = 128;
constexpr int64_t kTransposedSide = 64;
// A reduction of no more terms is left to one thread.
constexpr int64_t kFewTerms = 16;
// Results that give each compute unit of a large GPU a wide tile.
constexpr int64_t kManyResults = int64_t{1} << 18;
// Of a reduction along columns that has fewer.
constexpr int64_t kColumnsPerTile = 64;
// A dynamic size may be small, so it does not get the whole tile.
constexpr int64_t kDynamicRow = 128;
constexpr int64_t kDynamicRows = 8;

// The loops that index an operand, from its last dimension back.
Integers InnerFirst(LinalgOp op, mlir::OpOperand& operand) {
  const Integers extents = StaticExtents(op);
  Integers loops;
  for (mlir::AffineExpr index :
       llvm::reverse(op.getMatchingIndexingMap(&operand).getResults())) {
    for (int64_t loop = op.getNumLoops(); loop-- > 0;) {
      if (index.isFunctionOfDim(loop) && extents[loop] != 1) {
        loops.push_back(loop);
      }
    }
  }
  return loops;
}

// The elements of the narrowest operand that one access moves, from 4 to 8.
int64_t AccessElements(LinalgOp op) {
  const bool narrow = llvm::any_of(op->getOperandTypes(), [](mlir::Type type) {
    const mlir::Type element = mlir::getElementTypeOrSelf(type);
    return element.isIntOrFloat() && element.getIntOrFloatBitWidth() <= 16;
  });
  return kAccessBits / (narrow ? 16 : 32);
}

// The iterations of the reduction loops, or of the others. Absent if dynamic.
std::optional<int64_t> Iterations(LinalgOp op, bool reduced) {
  int64_t count = 1;
  for (auto [loop, extent] : llvm::enumerate(StaticExtents(op))) {
    if (IsReduction(op, loop) != reduced) continue;
    if (ShapedType::isDynamic(extent)) return std::nullopt;
    count = std::min(count * std::min(extent, kManyResults), kManyResults);
  }
  return count;
}

// How many results of a reduction a workgroup takes. With fewer than it has
// threads, lanes share the terms of each.
int64_t ResultsPerTile(LinalgOp op) {
  const std::optional<int64_t> terms = Iterations(op, /*reduced=*/true);
  const bool many = Iterations(op, /*reduced=*/false) == kManyResults;
  Integers loops;
  for (mlir::OpOperand* input : op.getDpsInputOperands()) {
    const Integers own = InnerFirst(op, *input);
    if (own.size() > loops.size()) loops = own;
  }
  const bool along_rows = !loops.empty() && IsReduction(op, loops.front());
  if (!AsCombinations(op) || !op.hasOnlyProjectedPermutations() ||
      (terms && *terms <= kFewTerms) || (many && !along_rows)) {
    return along_rows ? kThreads : kThreads * AccessElements(op);
  }
  if (!along_rows) return kColumnsPerTile;
  if (!terms) return kSubgroups;
  const int64_t lanes =
      llvm::PowerOf2Ceil(llvm::divideCeil(*terms, AccessElements(op)));
  return std::max(kSubgroups, kThreads / lanes);
}

// The loop along which a transposed input is contiguous.
std::optional<int64_t> CrossLoop(LinalgOp op, const Integers& result_loops) {
  if (result_loops.empty() || !op.isAllParallelLoops()) return std::nullopt;
  for (mlir::OpOperand* input : op.getDpsInputOperands()) {
    const Integers loops = InnerFirst(op, *input);
    if (llvm::is_contained(loops, result_loops.front()) &&
        loops.front() != result_loops.front()) {
      return loops.front();
    }
  }
  return std::nullopt;
}

}  // namespace

Integers RowTile(LinalgOp op, const Integers& distributed) {
  const Integers extents = StaticExtents(op);
  Integers sizes(op.getNumLoops(), 0);
  for (int64_t loop : distributed) sizes[loop] = 1;
  Integers loops = InnerFirst(op, *op.getDpsInitOperand(0));
  llvm::erase_if(loops, [&](int64_t loop) { return sizes[loop] == 0; });
  int64_t room = op.isAllParallelLoops() ? kThreads * AccessElements(op)
                                         : ResultsPerTile(op);
  auto take = [&](int64_t loop, int64_t most) {
    sizes[loop] =
        ShapedType::isDynamic(extents[loop])
            ? most
            : std::min<int64_t>(most, llvm::PowerOf2Ceil(extents[loop]));
    room /= sizes[loop];
  };
  if (const auto cross = CrossLoop(op, loops); cross && sizes[*cross] != 0) {
    room = kTransposedSide * kTransposedSide;
    take(*cross, kTransposedSide);
    llvm::erase(loops, *cross);
  }
  for (int64_t loop : loops) {
    const bool shares =
        ShapedType::isDynamic(extents[loop]) && loop != loops.back();
    const int64_t share = loop == loops.front() ? kDynamicRow : kDynamicRows;
    take(loop, shares ? std::min(room, share) : room);
  }
  return sizes;
}

}  // namespace tileproof
