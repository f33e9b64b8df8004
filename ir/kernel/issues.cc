#include "ir/kernel/issues.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/IR/Matchers.h"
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

// What lane 0 receives, for each issue. Empty if it holds no such elements.
std::vector<RegisterList> ReceivedRegisters(SharedLoadOp load,
                                            const Target& target,
                                            bool transposes) {
  using Instruction = MatrixLoadInstruction;
  const int dim = WidthOf(load, target).dim;
  const Layout addresses = LayoutOf(load.getOffsets().getType()).getValue();
  const auto lanes =
      addresses.Positions(Level::kLane, load.getType().getRank());
  const auto starts = RegisterPositions(load.getOffsets());
  const auto held = RegisterPositions(load);
  const auto word =
      Instruction::Received(ElementBytes(load.getType()), transposes)
          .Positions(Level::kRegister, 2);
  std::vector<RegisterList> results;
  for (const RegisterList& issue : IssuesOf(load, target)) {
    RegisterList& result = results.emplace_back();
    // Lanes that repeat the first's rows stand for no further matrix.
    for (size_t first = 0;
         first < lanes.size() && (first == 0 || lanes[first] != lanes[0]);
         first += Instruction::kRows) {
      for (const Coordinates& in_matrix : word) {
        Coordinates at = starts[issue[0]];
        for (auto [i, by] : llvm::zip(at, lanes[first + in_matrix[0]])) i += by;
        at[dim] += in_matrix[1];
        const auto found = llvm::find(held, at);
        if (found == held.end()) return {};
        result.push_back(static_cast<int>(found - held.begin()));
      }
    }
  }
  return results;
}

bool IsZeroBits(mlir::Value tile) {
  if (auto splat = tile.getDefiningOp<SplatOp>()) tile = splat.getScalar();
  return matchPattern(tile, mlir::m_Zero()) ||
         matchPattern(tile, mlir::m_PosZeroFloat());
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
  auto store = llvm::dyn_cast<SharedStoreOp>(*access);
  const BufferLoadOp copied = store ? CopiedLoad(store, target) : nullptr;
  const auto [dim, elements] = WidthOf(copied ? copied : access, target);
  return RegisterGroups(access.getOffsets(), dim, elements);
}

MatrixLoads MatrixLoadsOf(SharedLoadOp load, const Target& target) {
  if (!target.has_matrix_loads || ElementBytes(load.getType()) > 4 ||
      LayoutOf(load.getOffsets().getType()).getValue().Count(Level::kLane) !=
          target.subgroup_size) {
    return {};
  }
  MatrixLoads loads = {false, ReceivedRegisters(load, target, false)};
  if (!loads.results.empty()) return loads;
  return {true, ReceivedRegisters(load, target, true)};
}

// A copy reads late, and gives zeros where it is masked.
BufferLoadOp CopiedLoad(SharedStoreOp store, const Target& target) {
  auto load = store.getValue().getDefiningOp<BufferLoadOp>();
  if (target.min_async_copy_bytes == 0 || !store.getAsync() || !load ||
      !load->hasOneUse() || (load.getOther() && !IsZeroBits(load.getOther())) ||
      llvm::any_of(load.getBuffer().getUsers(), llvm::IsaPred<BufferStoreOp>)) {
    return nullptr;
  }
  const AccessWidth from = WidthOf(load, target);
  const AccessWidth to = WidthOf(store, target);
  const bool fits = from.dim == to.dim && from.elements <= to.elements &&
                    from.elements * ElementBytes(load.getType()) >=
                        target.min_async_copy_bytes;
  return fits ? load : nullptr;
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
