#include "ir/kernel/issues.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof::tpk {
namespace {

// A thread holds some rows of a matrix, and the same columns of each. This
// numbers both from 0: registers at (0, 0), (0, 1), (16, 0) and (16, 1) are a
// grid of 2 by 2.
struct RegisterGrid {
  explicit RegisterGrid(const Layout& layout)
      : cells(layout.Positions(Level::kRegister, 2)) {
    for (int dim : {0, 1}) {
      std::map<int64_t, int64_t> ranks;
      for (const Coordinates& cell : cells) ranks[cell[dim]];
      for (int64_t& rank : std::views::values(ranks)) rank = size[dim]++;
      for (Coordinates& cell : cells) cell[dim] = ranks[cell[dim]];
    }
  }

  std::vector<Coordinates> cells;  // By register.
  std::array<int64_t, 2> size = {};
};

// By row and column.
using Fragments = std::vector<std::vector<RegisterList>>;

// Cuts the grid of `tile` into those of `fragment`. Empty if it does not
// divide.
Fragments Cut(mlir::Value tile, const Layout& fragment) {
  const auto type = llvm::cast<mlir::RankedTensorType>(tile.getType());
  if (!SpansLayout(type)) return {};
  const RegisterGrid whole(LayoutOf(type).getValue());
  const RegisterGrid part(fragment);
  const auto [rows, columns] = part.size;
  if (whole.size[0] % rows != 0 || whole.size[1] % columns != 0) return {};
  Fragments fragments(
      whole.size[0] / rows,
      std::vector(whole.size[1] / columns, RegisterList(part.cells.size())));
  for (auto [number, cell] : llvm::enumerate(whole.cells)) {
    const Coordinates within = {cell[0] % rows, cell[1] % columns};
    const int slot = llvm::find(part.cells, within) - part.cells.begin();
    fragments[cell[0] / rows][cell[1] / columns][slot] = number;
  }
  return fragments;
}

}  // namespace

std::vector<Coordinates> RegisterPositions(mlir::Value tile) {
  auto type = llvm::cast<mlir::RankedTensorType>(tile.getType());
  return LayoutOf(type).getValue().Positions(Level::kRegister, type.getRank());
}

std::vector<RegisterList> RegisterGroups(mlir::Value tile, int dim,
                                         int64_t size) {
  std::map<Coordinates, RegisterList> groups;
  for (auto [number, position] : llvm::enumerate(RegisterPositions(tile))) {
    Coordinates first = position;
    first[dim] -= first[dim] % size;
    groups[first].push_back(static_cast<int>(number));
  }
  auto in_order = std::views::values(groups);
  return {in_order.begin(), in_order.end()};
}

AccessWidth WidthOf(AccessOpInterface access, const Target& target) {
  const FactsAttr facts = access.getFactsAttr();
  const mlir::RankedTensorType tile = access.getOffsets().getType();
  const LayoutAttr layout = LayoutOf(tile);
  AccessWidth widest;
  if (!facts || !layout) return widest;

  const auto buffer = access.getBuffer();
  auto shared = buffer.getDefiningOp<SharedBufferOp>();
  const int64_t aligned_bytes =
      llvm::MinAlign(target.max_access_bytes,
                     shared ? shared.getAddress() : AssumedMultiple(buffer));
  const int64_t aligned =
      std::max<int64_t>(1, aligned_bytes / ElementBytes(buffer.getType()));
  for (int dim = 0; dim < tile.getRank(); ++dim) {
    const int64_t elements = std::min<int64_t>(
        {static_cast<int64_t>(
             llvm::MinAlign(aligned, layout.getValue().Run(dim))),
         facts.getContiguity()[dim], facts.getDivisibility()[dim],
         facts.getMaskConstancy()[dim]});
    if (elements > widest.elements) widest = {dim, elements};
  }
  return widest;
}

std::vector<RegisterList> IssuesOf(AccessOpInterface access,
                                   const Target& target) {
  const auto [dim, elements] = WidthOf(access, target);
  return RegisterGroups(access.getOffsets(), dim, elements);
}

const MatrixInstruction* InstructionOf(MmaOp mma, const Target& target) {
  return target.InstructionFor(
      mlir::debugString(mma.getLhs().getType().getElementType()));
}

std::vector<MmaIssue> IssuesOf(MmaOp mma,
                               const MatrixInstruction& instruction) {
  const Fragments lhs = Cut(mma.getLhs(), instruction.layouts.lhs);
  const Fragments rhs = Cut(mma.getRhs(), instruction.layouts.rhs);
  const Fragments sums = Cut(mma, instruction.layouts.accumulator);
  if (sums.empty() || lhs.size() != sums.size() ||
      rhs.size() != sums[0].size() || lhs[0].size() != rhs[0].size()) {
    return {};
  }
  // With K outermost, no instruction waits for the one before it.
  std::vector<MmaIssue> issues;
  for (size_t k = 0; k < lhs[0].size(); ++k) {
    for (size_t m = 0; m < lhs.size(); ++m) {
      for (size_t n = 0; n < rhs.size(); ++n) {
        issues.push_back({lhs[m][k], rhs[n][k], sums[m][n]});
      }
    }
  }
  return issues;
}

}  // namespace tileproof::tpk
