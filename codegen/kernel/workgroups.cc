#include "codegen/kernel/workgroups.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "ir/kernel/tpk_ops.h"
#include "ir/tp_attributes.h"

namespace tileproof {
namespace {

// With fewer, each cache sees too few workgroups for their order to matter.
constexpr int64_t kFewestPerCache = 8;
// The prover multiplies strides, and must keep them within 64 bits.
constexpr int64_t kLongestStride = int64_t{1} << 30;

// The most workgroups to launch for `count` tiles, if they may loop over more.
int64_t LoopStep(const Formula& count, int64_t limit) {
  const Formula::Atom* tiles = count.AsAtom();
  if (tiles && tiles->op == LaunchExpr::kMax && tiles->operands[0] == 0) {
    return LoopStep(tiles->operands[1], limit);
  }
  if (!tiles || tiles->op != LaunchExpr::kCeilDiv) return limit;
  const int64_t size =
      std::max<int64_t>(tiles->operands[1].AsConstant().value_or(1), 1);
  return std::clamp<int64_t>(kLongestStride / size, 1, limit);
}

// A tile_interchange says in which order the tiles are to be taken.
bool MayReorder(const TileProgram& program) {
  const tp::LoweringConfigAttr config = tp::GetLoweringConfig(program.op);
  return !program.inputs.empty() && config &&
         config.getTileInterchange().empty();
}

// The hardware deals workgroups to its caches in turn, along x first. Each
// cache gets a strip of tiles instead. The workgroups that it serves at one
// time load least if their part of the strip is square.
void Reorder(std::array<int64_t, 2> counts, const tpk::Target& target,
             std::array<Formula, 3>& ids) {
  const auto [columns, rows] = counts;
  const int64_t caches = target.caches;
  if (caches == 1 || columns * rows < kFewestPerCache * caches || columns == 1)
    return;
  const int64_t together =
      std::min(columns * rows, target.compute_units) / caches;
  int64_t least = together + 1;
  auto improves = [&](int64_t width) {
    const int64_t loads = width + (together + width - 1) / width;
    return loads < std::exchange(least, std::min(least, loads));
  };
  const Formula x = ids[0];
  const Formula y = ids[1];
  // Upright strips, in `bands` one above the other. As launched, there is one.
  for (int64_t bands = 1; columns % caches == 0 && caches % bands == 0;
       bands *= 2) {
    const int64_t across = caches / bands;
    if (rows % bands != 0 || !improves(columns / across) || bands == 1)
      continue;
    ids[0] = Remainder(x, across) * (columns / across) +
             Remainder(y, bands) * (columns / caches) + Quotient(x, caches);
    ids[1] = Remainder(Quotient(x, across), bands) * (rows / bands) +
             Quotient(y, bands);
  }
  // Level strips.
  if (columns % caches != 0 && rows % caches == 0 && improves(rows / caches)) {
    const Formula dealt = x + y * columns;
    ids[0] = Quotient(dealt, rows);
    ids[1] = Remainder(dealt, caches) * (rows / caches) +
             Remainder(Quotient(dealt, caches), rows / caches);
  }
}

}  // namespace

void AssignWorkgroups(BlockBuilder& builder) {
  TileProgram& program = builder.program;
  std::array<Formula, 3> ids;
  std::array<int64_t, 3> limits;
  for (int axis = 0; axis < 3; ++axis) {
    limits[axis] = std::min(
        builder.target.max_grid_threads / builder.options.workgroup_size[axis],
        builder.target.max_workgroups[axis]);
    Formula& count = builder.kernel.workgroup_counts[axis];
    count = program.workgroup_counts[axis];
    if (builder.options.wide_indices) {
      limits[axis] = LoopStep(count, limits[axis]);
      count = Min(count, limits[axis]);
    }
    builder.kernel.conditions.Require(AtMost(count, limits[axis]),
                                      "a grid within the target's limit");
    builder.parameters.BindCounter(
        program.counters,
        builder.parameters.AsIndex(builder.b.create<tpk::WorkgroupIdOp>(
            builder.b.getI32Type(), axis)));
    ids[axis] = Formula::Counter(program.counters++, 0, count, 1);
  }
  const std::optional columns = program.workgroup_counts[0].AsConstant();
  const std::optional rows = program.workgroup_counts[1].AsConstant();
  if (columns && rows && *columns <= limits[0] && *rows <= limits[1] &&
      !builder.options.is_fallback && MayReorder(program)) {
    Reorder({*columns, *rows}, builder.target, ids);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Formula& count = program.workgroup_counts[axis];
    if (builder.kernel.workgroup_counts[axis] == count) {
      builder.parameters.BindCounter(axis,
                                     builder.parameters.Wrapped(ids[axis]));
    } else {
      program.parallel_loops.insert(program.parallel_loops.begin(),
                                    {axis, ids[axis], count, limits[axis]});
    }
  }
}

}  // namespace tileproof
