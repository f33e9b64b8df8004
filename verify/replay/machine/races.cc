#include "verify/replay/machine/races.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "verify/replay/machine/overlap.h"

namespace tileproof::replay {
namespace {

using Kind = Footprint::Kind;

// Some iterations of a sweep.
struct Part {
  Layout layout() const { return sweep->During(from, to); }
  int64_t middle() const { return to - (to - from) / 2; }
  Part Left() const { return {sweep, from, middle()}; }
  Part Right() const { return {sweep, middle(), to}; }

  const Sweep* sweep;
  int64_t from;
  int64_t to;
};

// Narrows `part` to the first of its iterations that meets `other`.
void Narrow(Machine& machine, Part& part, const Layout& other) {
  while (part.to - part.from > 1) {
    part = Overlap(machine, part.Left().layout(), other) ? part.Left()
                                                         : part.Right();
  }
}

int64_t CommonAddress(Machine& machine, Layout a, const Layout& b) {
  for (int d = 0; d < a.rank(); ++d) {
    while (a.sizes[d] > 1) {
      const int64_t size = std::exchange(a.sizes[d], a.sizes[d] / 2);
      if (Overlap(machine, a, b)) continue;
      a.offset += a.sizes[d] * a.strides[d];
      a.sizes[d] = size - a.sizes[d];
    }
  }
  return a.offset;
}

// The two parts have the same iterations, or none in common.
std::optional<Conflict> FindConflict(Machine& machine, Part a, Part b) {
  const bool same_iterations = a.from == b.from;
  if (same_iterations && a.to - a.from == 1) return std::nullopt;
  if (!machine.Spend(10) || !Overlap(machine, a.layout(), b.layout()))
    return std::nullopt;
  if (same_iterations) {
    auto conflict = FindConflict(machine, a.Left(), b.Left());
    if (!conflict) conflict = FindConflict(machine, a.Left(), b.Right());
    if (!conflict) conflict = FindConflict(machine, a.Right(), b.Left());
    // With equal steps, the right halves only repeat the left ones.
    if (conflict || a.sweep->step == b.sweep->step) return conflict;
    return FindConflict(machine, a.Right(), b.Right());
  }
  if (b.from < a.from) std::swap(a, b);
  Narrow(machine, a, b.layout());
  Narrow(machine, b, a.layout());
  return Conflict{CommonAddress(machine, a.layout(), b.layout()),
                  {&a.sweep->footprint, &b.sweep->footprint},
                  {a.from, b.from}};
}

std::optional<Conflict> FindRaceBetween(Machine& machine, const Sweep& a,
                                        const Sweep& b) {
  const auto [least, most] = std::minmax(a.footprint.kind, b.footprint.kind);
  const bool certain = most != Kind::kPossibleRead &&
                       !(least == Kind::kAtomic && most == Kind::kAtomic);
  if (!machine.Spend(1) || (!certain && !machine.options().strict)) {
    return std::nullopt;
  }
  auto conflict =
      FindConflict(machine, {&a, a.first, a.end()}, {&b, b.first, b.end()});
  if (!conflict || certain) return conflict;
  machine.Doubt(a.footprint.op, "its iterations may depend on each other");
  return std::nullopt;
}

// Compares only the sweeps whose ranges of addresses meet.
std::optional<Conflict> FindRaceOnBuffer(
    Machine& machine, const std::vector<const Sweep*>& sweeps) {
  struct Range {
    int64_t lowest;
    int64_t highest;
    const Sweep* sweep;
  };
  std::vector<Range> ranges;
  for (const Sweep* sweep : sweeps) {
    machine.Spend(20);
    const Layout whole = sweep->Whole();
    ranges.push_back({whole.Lowest(), whole.Highest(), sweep});
    // A survey of an outer loop may skip iterations only while these keep their
    // places relative to each other.
    machine.Pin(whole.offset - sweeps.front()->footprint.where.offset);
    machine.Pin(sweep->step);
  }
  std::ranges::stable_sort(ranges, {}, &Range::lowest);
  std::vector<Range> writes;
  std::vector<Range> reads;
  for (const Range& range : ranges) {
    const bool is_write = range.sweep->footprint.writes();
    (is_write ? writes : reads).push_back(range);
    for (std::vector<Range>* others : {&writes, &reads}) {
      std::erase_if(*others, [&](const Range& other) {
        return other.highest < range.lowest;
      });
      for (const Range& other : *others) {
        auto race = FindRaceBetween(machine, *other.sweep, *range.sweep);
        if (race || machine.stopped()) return race;
      }
      if (!is_write) break;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Conflict> FindRace(Machine& machine, const Sweeps& sweeps) {
  std::map<int64_t, std::vector<const Sweep*>> by_written_buffer;
  for (const Sweep& sweep : sweeps) {
    if (sweep.footprint.buffer != nullptr && sweep.footprint.writes()) {
      by_written_buffer[sweep.footprint.buffer->serial];
    }
  }
  for (const Sweep& sweep : sweeps) {
    if (sweep.footprint.buffer == nullptr) continue;
    auto found = by_written_buffer.find(sweep.footprint.buffer->serial);
    if (found != by_written_buffer.end()) found->second.push_back(&sweep);
  }
  for (const auto& [serial, on_buffer] : by_written_buffer) {
    auto race = FindRaceOnBuffer(machine, on_buffer);
    if (machine.stopped()) return std::nullopt;
    if (race) return race;
  }
  return std::nullopt;
}

}  // namespace tileproof::replay
