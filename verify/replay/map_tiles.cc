#include "verify/replay/map_tiles.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "verify/replay/domain.h"
#include "verify/replay/machine/survey.h"
#include "verify/replay/trial.h"
#include "verify/replay/witness.h"

namespace tileproof::replay {
namespace {

using Cell = TileMap::Cell;
using Judge = llvm::function_ref<Cell(IndexSpan)>;

constexpr int64_t kMostEvenCells = 32;
constexpr int64_t kWorkPerSide = 50 * kMillion;

Argument Import(const ArgumentValue& value, const ElementType& type) {
  const Layout layout{value.offset, Indices(IndexSpan(value.sizes)),
                      Indices(IndexSpan(value.strides))};
  return {layout, [&value, layout, type](int64_t position) {
            return type.Decode(value.bits(
                position < layout.count()
                    ? layout.Address(Delinearize(position, layout.sizes))
                    : position - layout.count()));
          }};
}

// The smallest of the programs' constants that gives few cells is likely a
// tile's size.
int64_t CellSize(int64_t size, const Hints& hints) {
  const int64_t least = llvm::divideCeilSigned(size, kMostEvenCells);
  const auto tile = std::ranges::lower_bound(hints.extents, least);
  return least > 1 && tile != hints.extents.end() && *tile <= size / 4 ? *tile
                                                                       : least;
}

// Even edges, and more where the judgement changes on the line through `index`.
std::vector<int64_t> Edges(Indices index, int dimension, int64_t size,
                           const Hints& hints, Judge judge) {
  std::set<int64_t> edges = {index[dimension], index[dimension] + 1, size};
  const int64_t step = CellSize(size, hints);
  for (int64_t edge = 0; edge < size; edge += step) edges.insert(edge);
  auto at = [&](int64_t i) {
    index[dimension] = i;
    return judge(index);
  };
  const std::vector<int64_t> even(edges.begin(), edges.end());
  for (auto [start, end] : llvm::zip(even, llvm::drop_begin(even))) {
    const Cell first = at(start);
    int64_t low = start;
    int64_t high = end - 1;
    if (at(high) == first) continue;
    while (high - low > 1) {
      const int64_t middle = std::midpoint(low, high);
      (at(middle) == first ? low : high) = middle;
    }
    edges.insert(high);
  }
  return {edges.begin(), edges.end()};
}

// Faults tend to begin along the dimensions where the element is not the first.
std::vector<int> ChooseDimensions(IndexSpan element, IndexSpan sizes) {
  std::vector<int> dimensions(sizes.size());
  std::iota(dimensions.begin(), dimensions.end(), 0);
  std::ranges::stable_sort(dimensions, std::greater(), [&](int d) {
    return std::pair(element[d] != 0, sizes[d]);
  });
  dimensions.resize(std::min<size_t>(dimensions.size(), 2));
  std::ranges::sort(dimensions);
  return dimensions;
}

TileMap Draw(IndexSpan element, IndexSpan sizes, const Hints& hints,
             Judge judge) {
  TileMap map{element.vec(), {}, {}};
  const std::vector<int> dimensions = ChooseDimensions(element, sizes);
  for (auto [axis, d] :
       llvm::zip(llvm::reverse(map.axes), llvm::reverse(dimensions))) {
    axis = {d, Edges(Indices(element), d, sizes[d], hints, judge)};
  }
  const auto& [down, across] = map.axes;
  Indices index(element);
  for (int64_t row : llvm::drop_end(down.edges)) {
    if (down.dimension >= 0) index[down.dimension] = row;
    for (int64_t column : llvm::drop_end(across.edges)) {
      if (across.dimension >= 0) index[across.dimension] = column;
      map.cells.push_back(judge(index));
    }
  }
  return map;
}

// Whether a write passed the value over, and it is an input, a constant or
// uninitialised, where it has been from the start.
bool IsLeftOver(const Provenance& provenance, Scalar value) {
  bool skipped = false;
  bool written = false;
  for (uint32_t at = value.origin; at != 0; at = provenance[at].parents[0]) {
    const Origin& origin = provenance[at];
    if (origin.kind == Origin::kInput) return skipped && !written;
    if (origin.kind == Origin::kComputed)
      return skipped && origin.parents[0] == 0;
    skipped |= origin.kind == Origin::kSkipped;
    written = origin.kind == Origin::kWritten ||
              (written && origin.kind != Origin::kSkipped);
  }
  return false;
}

class Mapper {
 public:
  Mapper(const Problem& problem, const Refuted& refuted)
      : problem_(problem), hints_(Hints::Of(problem)) {
    for (const ArgumentValue& value : *refuted.values) {
      arguments_.push_back(
          Import(value, problem.TypeOf(std::ssize(arguments_))));
    }
    const Allowances& allow = problem.allow();
    options_ = {
        .bounds_errors = allow.reassoc || allow.contract || allow.widen ||
                         problem.source().library != problem.target().library,
        .ignores_zero_sign = allow.nsz,
        .max_work = kWorkPerSide};
    pair_ = std::make_unique<Pair>(problem, arguments_, options_);
  }

  std::optional<TileMap> Map(const WrongElement& wrong) {
    const Place place{wrong.output, Indices(IndexSpan(wrong.index))};
    if (!pair_->DiffersAt(place) || !pair_->running()) return std::nullopt;
    return Draw(wrong.index, pair_->source.Get(wrong.output).sizes(), hints_,
                [&](IndexSpan index) {
                  return Compare({wrong.output, Indices(index)});
                });
  }

  std::optional<TileMap> Map(const Race& race) {
    const std::optional<Stop>& stop = pair_->target.machine().stop();
    if (!stop || !stop->contest) return std::nullopt;
    const auto& [layout, sweeps] = *stop->contest;
    Machine machine(options_);
    return Draw(race.index, layout.sizes, hints_, [&](IndexSpan index) {
      return CountUsers(machine, sweeps, layout.Address(index));
    });
  }

 private:
  Cell Compare(const Place& place) {
    if (!pair_->running() || !pair_->Element(pair_->source, place).known())
      return Cell::kUndecided;
    const int64_t before = pair_->target.machine().work();
    const bool differs = pair_->DiffersAt(place);
    if (!pair_->running()) return Cell::kUndecided;
    if (!differs) return Cell::kRight;
    // Tracing is slow, and an element that took long was not left alone.
    constexpr int64_t kMostWorkToLeave = 5000;
    return pair_->target.machine().work() - before < kMostWorkToLeave &&
                   IsMissed(place)
               ? Cell::kMissed
               : Cell::kWrong;
  }

  bool IsMissed(const Place& place) {
    if (!traced_ || traced_->machine().provenance().full()) {
      MachineOptions options = options_;
      options.traces = true;
      traced_.emplace(problem_.target(), arguments_, options);
    }
    Machine& machine = traced_->machine();
    return !machine.stopped() &&
           IsLeftOver(machine.provenance(), pair_->Element(*traced_, place));
  }

  static Cell CountUsers(Machine& machine, const Sweeps& sweeps,
                         int64_t address) {
    std::set<int64_t> writers;
    std::set<int64_t> users;
    for (const Sweep& sweep : sweeps) {
      if (sweep.footprint.kind == Footprint::Kind::kPossibleRead) continue;
      std::optional<int64_t> last = sweep.end();
      for (int found = 0; found < 2; ++found) {
        last = sweep.LastToTouch(machine, address, *last);
        if (!last) break;
        users.insert(*last);
        if (sweep.footprint.writes()) writers.insert(*last);
      }
    }
    if (machine.stopped()) return Cell::kUndecided;
    if (writers.empty()) return Cell::kNotWritten;
    if (writers.size() > 1) return Cell::kWrittenTwice;
    return users.size() > 1 ? Cell::kReadAndWritten : Cell::kWrittenOnce;
  }

  const Problem& problem_;
  const Hints hints_;
  std::vector<Argument> arguments_;
  MachineOptions options_;
  std::unique_ptr<Pair> pair_;
  std::optional<Execution> traced_;
};

std::optional<TileMap> Map(const Problem& problem, const Refuted& refuted) {
  if (const auto* wrong = std::get_if<WrongElement>(&refuted.witness))
    return Mapper(problem, refuted).Map(*wrong);
  if (const auto* race = std::get_if<Race>(&refuted.witness))
    return Mapper(problem, refuted).Map(*race);
  return std::nullopt;
}

// A counterexample is shrunk, often to one element. Adding whole tiles to its
// sizes tends to keep the fault, and shows it among tiles that are right.
std::optional<Refuted> Enlarge(const Problem& problem, const Refuted& refuted) {
  constexpr int64_t kLargestTile = 128;
  const Hints hints = Hints::Of(problem);
  const auto past = std::ranges::upper_bound(hints.extents, kLargestTile);
  const int64_t growth = 4 * (past == hints.extents.begin() ? 2 : past[-1]);
  Input input;
  bool has_grown = false;
  for (const Variable& variable : problem.variables()) {
    const ArgumentValue& argument = (*refuted.values)[variable.argument];
    int64_t& value = input.values.emplace_back(
        variable.is_size()
            ? argument.sizes[variable.dimension]
            : problem.TypeOf(variable.argument).Decode(argument.bits(0)).bits);
    if (!variable.is_size() || value >= growth) continue;
    value += growth;
    has_grown = true;
  }
  if (!has_grown) return std::nullopt;
  Budget budget{kThorough.work, absl::InfiniteFuture()};
  const auto mended = Domain(problem, hints, budget).Mend(input, budget);
  if (!mended) return std::nullopt;
  const auto finding = RunTrial(problem, hints, *mended, {}, kBrief, budget);
  if (!finding) return std::nullopt;
  std::optional<Refuted> larger = Explain(problem, *finding);
  const bool is_same_fault =
      larger && larger->witness.index() == refuted.witness.index();
  return is_same_fault ? larger : std::nullopt;
}

}  // namespace
}  // namespace tileproof::replay

namespace tileproof {

std::optional<TileMap> MapTiles(mlir::func::FuncOp source,
                                mlir::func::FuncOp target,
                                const Allowances& allow,
                                const Refuted& refuted) {
  const auto problem = replay::Problem::Of(source, target, allow);
  std::optional<TileMap> map;
  if (!problem || !refuted.values) return map;
  replay::RunOnDeepStack([&] {
    if (const auto larger = replay::Enlarge(*problem, refuted)) {
      map = replay::Map(*problem, *larger);
      if (map) map->larger_arguments = larger->arguments;
    }
    if (!map) map = replay::Map(*problem, refuted);
  });
  return map;
}

}  // namespace tileproof
