#include "verify/replay/machine/survey.h"

#include <algorithm>
#include <map>
#include <utility>

#include "llvm/ADT/STLExtras.h"
#include "verify/replay/machine/overlap.h"

namespace tileproof::replay {
namespace {

struct Probe {
  uint64_t path = 0;
  std::vector<Footprint> footprints;
};

class Surveyor {
 public:
  Surveyor(Machine& machine, int64_t trips, Mode mode,
           llvm::function_ref<void(int64_t)> iteration)
      : machine_(machine), trips_(trips), mode_(mode), iteration_(iteration) {}

  // Also leaves in the machine's path all that the probes pinned.
  Sweeps Run() {
    Sweeps sweeps;
    for (int64_t first = 0; first < trips_ && !machine_.stopped();) {
      const int64_t last = LastOnSamePath(first);
      if (machine_.stopped()) break;
      AddSegment(first, last, sweeps);
      previous_span_ = last - first;
      first = last + 1;
      probes_.erase(probes_.begin(), probes_.lower_bound(first));
    }
    return sweeps;
  }

 private:
  const Probe& ProbeAt(int64_t number) {
    auto [place, is_new] = probes_.try_emplace(number);
    Probe& probe = place->second;
    if (!is_new || !machine_.Spend(10)) return probe;
    const uint64_t outer_path = std::exchange(machine_.path, 0);
    probe.footprints = Observe(machine_, mode_, [&] { iteration_(number); });
    for (const Footprint& footprint : probe.footprints) {
      machine_.Pin(reinterpret_cast<intptr_t>(footprint.op));
      machine_.Pin(footprint.where.sizes);
      machine_.Pin(footprint.where.strides);
    }
    probe.path = std::exchange(machine_.path, outer_path);
    return probe;
  }

  int64_t LastOnSamePath(int64_t first) {
    const uint64_t path = ProbeAt(first).path;
    auto same = [&](int64_t number) { return ProbeAt(number).path == path; };
    // Most loops have one path, or another for their last tile.
    if (same(trips_ - 1)) return trips_ - 1;
    if (same(trips_ - 2)) return trips_ - 2;
    int64_t low = first;
    int64_t high = trips_ - 2;
    // Under a quotient or a remainder, stretches are equally long.
    if (const int64_t guess = first + previous_span_; guess < high) {
      (same(guess) ? low : high) = guess;
    }
    for (int64_t leap = 1; high - low > 1 && !machine_.stopped();) {
      const int64_t middle = low + std::min(leap, (high - low) / 2);
      (same(middle) ? low : high) = middle;
      leap = std::min(2 * leap, kMaxExtent);
    }
    return low;
  }

  void AddSegment(int64_t first, int64_t last, Sweeps& sweeps) {
    const Probe& start = ProbeAt(first);
    const Probe& end = ProbeAt(last);
    machine_.Pin(static_cast<int64_t>(start.path));
    machine_.Pin(last);
    for (auto [from, to] : llvm::zip(start.footprints, end.footprints)) {
      const int64_t distance = to.where.offset - from.where.offset;
      const int64_t step = first == last ? 0 : distance / (last - first);
      sweeps.push_back({from, first, last - first + 1, step});
    }
    machine_.Spend(10 * std::ssize(start.footprints));
  }

  Machine& machine_;
  int64_t trips_;
  Mode mode_;
  llvm::function_ref<void(int64_t)> iteration_;
  std::map<int64_t, Probe> probes_;
  int64_t previous_span_ = 0;
};

}  // namespace

Layout Sweep::During(int64_t from, int64_t to) const {
  Layout layout = footprint.where;
  layout.offset += (from - first) * step;
  if (step != 0 && to - from > 1) layout.Append(to - from, step);
  return layout;
}

std::optional<int64_t> Sweep::LastToTouch(Machine& machine, int64_t address,
                                          int64_t limit) const {
  int64_t low = first;
  int64_t high = std::min(limit, end());
  // The iterations whose lowest and highest addresses lie around this one.
  const int64_t above = address - footprint.where.Lowest();
  const int64_t below = address - footprint.where.Highest();
  if (step != 0) {
    const auto [near, far] =
        step > 0 ? std::pair(below, above) : std::pair(above, below);
    low = std::max(low, first + llvm::divideCeilSigned(near, step));
    high = std::min(high, first + llvm::divideFloorSigned(far, step) + 1);
  } else if (above < 0 || below > 0) {
    return std::nullopt;
  }
  const Layout element{address, {}, {}};
  if (low >= high || !Overlap(machine, During(low, high), element)) {
    return std::nullopt;
  }
  if (step == 0) return high - 1;
  while (high - low > 1) {
    const int64_t middle = low + (high - low) / 2;
    (Overlap(machine, During(middle, high), element) ? low : high) = middle;
  }
  return low;
}

std::vector<Footprint> Observe(Machine& machine, Mode mode,
                               llvm::function_ref<void()> iteration) {
  mode.first_local_serial = machine.next_serial();
  const Mode outer_mode = std::exchange(machine.mode, mode);
  std::vector<Footprint> footprints = std::exchange(machine.footprints, {});
  iteration();
  machine.mode = outer_mode;
  std::swap(machine.footprints, footprints);
  std::erase_if(footprints, [&](const Footprint& footprint) {
    return footprint.buffer != nullptr &&
           footprint.buffer->serial >= mode.first_local_serial;
  });
  return footprints;
}

std::optional<Sweeps> Survey(Machine& machine, int64_t trips, bool parallel,
                             llvm::function_ref<void(int64_t)> iteration) {
  if (machine.stopped()) return std::nullopt;
  Mode mode = machine.mode;
  mode.surveying = true;
  mode.in_parallel |= parallel;
  const uint64_t path = machine.path;
  Sweeps sweeps = Surveyor(machine, trips, mode, iteration).Run();
  if (!machine.stopped()) return sweeps;
  machine.Recover();
  machine.path = path;
  return std::nullopt;
}

void LogSweeps(Machine& machine, const Sweeps& sweeps) {
  constexpr size_t kWindow = 8;
  const size_t first = machine.footprints.size();
  for (const Sweep& sweep : sweeps) {
    const Footprint& footprint = sweep.footprint;
    if (footprint.buffer == nullptr || !machine.Logs(footprint.kind)) continue;
    Layout whole = sweep.Whole();
    // An accumulator is touched in the same way by each stretch of a loop.
    const auto recent =
        llvm::ArrayRef(machine.footprints).drop_front(first).take_back(kWindow);
    const auto* same = llvm::find_if(recent, [&](const Footprint& other) {
      return other.op == footprint.op && other.buffer == footprint.buffer &&
             other.kind == footprint.kind && other.where == whole;
    });
    machine.Pin(recent.end() - same);
    machine.Spend(10);
    if (same != recent.end()) continue;
    machine.footprints.push_back(
        {std::move(whole), footprint.kind, footprint.op, footprint.buffer});
  }
}

}  // namespace tileproof::replay
