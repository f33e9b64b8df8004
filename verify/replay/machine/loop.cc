#include "verify/replay/machine/loop.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "verify/replay/machine/races.h"
#include "verify/replay/machine/survey.h"
#include "verify/replay/machine/tensors.h"
#include "verify/site.h"

namespace tileproof::replay {
namespace {

using Carried = LoopNest::Carried;

// One loop of a nest, under given values of the loops around it.
struct Level {
  const LoopRange& range() const { return ranges[variables.size()]; }
  bool innermost() const { return variables.size() + 1 >= ranges.size(); }
  Level Inner(int64_t iteration) const {
    Level inner = *this;
    inner.variables.push_back(range().At(iteration));
    return inner;
  }

  void Run(Machine& machine, Registers& carried) const;
  void RunBody(Machine& machine, IndexSpan last, Registers& carried) const;
  void RunIteration(Machine& machine, int64_t number, Registers& carried) const;
  void RunEagerly(Machine& machine, bool parallel, Registers& carried) const;
  void Probe(Machine& machine, int64_t number, Registers carried) const;
  std::optional<Sweeps> SurveyAll(Machine& machine, bool parallel,
                                  const Registers& carried) const;
  void CheckRaces(Machine& machine, const Sweeps& sweeps,
                  const Registers& carried) const;
  void AppendVariables(Machine& machine, int64_t number,
                       const Footprint& footprint, int64_t address,
                       const Registers& carried,
                       std::vector<int64_t>& values) const;

  const LoopNest* nest;
  Registers captured;
  Registers constants;
  LoopRanges ranges;
  Indices variables;
};

// A surveyed loop, none of whose iterations need have run.
class DeferredLoop : public Object {
 public:
  // Puts the loop's outcome in `carried` and in the buffers that it writes.
  DeferredLoop(Machine& machine, const Level& level, Sweeps sweeps,
               Registers& carried)
      : level_(level), closure_(*level.nest->body, level.captured) {
    AddOutputs(machine, std::move(sweeps), carried);
    initial_ = carried;
    Install(machine, level.range().trips, carried);
  }

 private:
  // A buffer or a carried tensor that the loop writes.
  struct Output {
    Buffer* buffer;
    int carried;
    Contents* before;
    Sweeps writes;
  };

  // An output after some iterations.
  class Prefix : public Update {
   public:
    Prefix(DeferredLoop& loop, size_t output, int64_t trips)
        : Update(loop.level_.nest->op, loop.outputs_[output].before),
          loop_(loop),
          output_(output),
          trips_(trips) {}

    void ListWrites(std::vector<Layout>& writes) const override {
      for (const Sweep& sweep : loop_.outputs_[output_].writes) {
        if (sweep.first >= trips_) break;
        writes.push_back(
            sweep.During(sweep.first, std::min(sweep.end(), trips_)));
      }
    }

   private:
    std::optional<Scalar> Written(Machine& machine, int64_t address) override {
      const auto writer = loop_.LastWriter(machine, output_, address, trips_);
      if (!writer) return std::nullopt;
      Contents* after = loop_.After(machine, *writer, output_);
      return after ? after->At(machine, address) : Scalar::Open();
    }

    DeferredLoop& loop_;
    size_t output_;
    int64_t trips_;
  };

  void AddOutputs(Machine& machine, Sweeps sweeps, const Registers& carried) {
    for (Sweep& sweep : sweeps) {
      const Footprint& write = sweep.footprint;
      const bool is_memory = llvm::is_contained(
          llvm::make_first_range(closure_.memory()), write.buffer);
      if (!write.writes() || (write.buffer != nullptr && !is_memory)) continue;
      stationary_ &= sweep.step == 0 && sweep.count == level_.range().trips;
      auto* output = llvm::find_if(outputs_, [&](const Output& known) {
        return known.buffer == write.buffer && known.carried == write.carried;
      });
      if (output == outputs_.end()) {
        Contents* before =
            is_memory ? write.buffer->state.contents
                      : Flatten(machine, *carried[write.carried].shaped);
        output = &outputs_.emplace_back(
            Output{write.buffer, write.carried, before, {}});
      }
      output->writes.push_back(std::move(sweep));
    }
  }

  // Sets each output to what it is after `trips` iterations.
  void Install(Machine& machine, int64_t trips, Registers& carried) {
    for (auto [number, output] : llvm::enumerate(outputs_)) {
      Contents* contents = trips == 0
                               ? output.before
                               : machine.New<Prefix>(*this, number, trips);
      if (output.buffer == nullptr) {
        const Shaped*& tensor = carried[output.carried].shaped;
        tensor = MakeTensor(machine, tensor->sizes(), contents);
      } else if (!machine.mode.surveying) {
        output.buffer->state = {contents, nullptr};
      }
    }
  }

  std::optional<int64_t> LastWriter(Machine& machine, size_t output,
                                    int64_t address, int64_t limit) const {
    std::optional<int64_t> last;
    for (const Sweep& sweep : llvm::reverse(outputs_[output].writes)) {
      if ((last && sweep.end() <= *last) || !machine.Spend(2)) break;
      last = std::max(last, sweep.LastToTouch(machine, address, limit));
    }
    return last;
  }

  // The output after iteration `number`, or null if the machine stops.
  Contents* After(Machine& machine, int64_t number, size_t output) {
    if (auto found = after_.find(number); found != after_.end()) {
      return found->second[output];
    }
    const Closure::Resumption resumption(machine, closure_);
    // Where all iterations write the same elements, each one most likely needs
    // the one before, and running them in order saves the recursion.
    const int64_t first = stationary_ ? 0 : number;
    Registers carried = initial_;
    Install(machine, first, carried);
    for (int64_t next = first; next <= number; ++next) {
      level_.RunIteration(machine, next, carried);
      if (machine.stopped()) return nullptr;
    }
    llvm::SmallVector<Contents*, 2>& after = after_[number];
    for (const Output& each : outputs_) {
      after.push_back(each.buffer != nullptr
                          ? each.buffer->state.contents
                          : Flatten(machine, *carried[each.carried].shaped));
    }
    return after[output];
  }

  Level level_;
  Closure closure_;
  Registers initial_;
  llvm::SmallVector<Output, 1> outputs_;
  bool stationary_ = true;
  absl::flat_hash_map<int64_t, llvm::SmallVector<Contents*, 2>> after_;
};

// What was written on the way from `before` to `after`.
std::vector<Layout> WritesBetween(const Shaped& before, const Shaped& after) {
  std::vector<Layout> writes;
  Contents* contents = after.contents;
  while (Update* update = contents->AsUpdate()) {
    update->ListWrites(writes);
    contents = update->base();
  }
  if (contents == before.contents && after.layout == before.layout) {
    return writes;
  }
  if (before.layout.empty()) return {};
  return {before.layout};
}

void Level::RunBody(Machine& machine, IndexSpan last,
                    Registers& carried) const {
  Frame frame(machine, *nest->body, captured);
  Slot slot = 0;
  for (int64_t value : variables) frame.Set(slot++, Scalar::Integer(value));
  for (int64_t value : last) frame.Set(slot++, Scalar::Integer(value));
  for (Register value : carried) frame[slot++] = value;
  for (Register value : constants) frame[slot++] = value;
  frame.Run();
  if (machine.stopped()) return;
  for (auto [number, value] : llvm::enumerate(carried)) {
    value = frame.result(number);
  }
}

void Level::RunIteration(Machine& machine, int64_t number,
                         Registers& carried) const {
  const int64_t variable = range().At(number);
  machine.iteration.push_back(variable);
  if (innermost()) {
    RunBody(machine, variable, carried);
  } else {
    Inner(number).Run(machine, carried);
  }
  machine.iteration.pop_back();
}

void Level::RunEagerly(Machine& machine, bool parallel,
                       Registers& carried) const {
  Mode mode = machine.mode;
  mode.in_parallel = true;
  Sweeps sweeps;
  for (int64_t number = 0; number < range().trips && !machine.stopped();
       ++number) {
    auto iteration = [&] { RunIteration(machine, number, carried); };
    if (!parallel) {
      iteration();
      continue;
    }
    for (Footprint& footprint : Observe(machine, mode, iteration)) {
      sweeps.push_back({std::move(footprint), number});
    }
  }
  if (parallel && !machine.stopped()) CheckRaces(machine, sweeps, carried);
  LogSweeps(machine, sweeps);
}

// Runs an iteration on stand-ins, and logs what it writes of carried tensors.
void Level::Probe(Machine& machine, int64_t number, Registers carried) const {
  for (auto [kind, value] : llvm::zip(nest->carried, carried)) {
    if (kind == Carried::kScalar) {
      value.scalar = Scalar::Open();
    } else {
      value.shaped = MakeTensor(machine, value.shaped->sizes(),
                                Uniform(machine, Scalar::Open()));
    }
  }
  const Registers before = carried;
  RunIteration(machine, number, carried);
  for (int i = 0; i < std::ssize(carried) && !machine.stopped(); ++i) {
    if (nest->carried[i] == Carried::kScalar) continue;
    if (before[i].shaped->sizes() != carried[i].shaped->sizes()) {
      return machine.GiveUp(nest->op, "a carried tensor changes its size");
    }
    for (Layout& where : WritesBetween(*before[i].shaped, *carried[i].shaped)) {
      machine.footprints.push_back(
          {std::move(where), Footprint::Kind::kWrite, nest->op, nullptr, i});
    }
  }
}

std::optional<Sweeps> Level::SurveyAll(Machine& machine, bool parallel,
                                       const Registers& carried) const {
  if (llvm::is_contained(nest->carried, Carried::kMemref)) return std::nullopt;
  return Survey(machine, range().trips, parallel,
                [&](int64_t number) { Probe(machine, number, carried); });
}

// Appends this loop's variable, and those of the nest's inner loops at which
// the op of `footprint` touches `address`.
void Level::AppendVariables(Machine& machine, int64_t number,
                            const Footprint& footprint, int64_t address,
                            const Registers& carried,
                            std::vector<int64_t>& values) const {
  values.push_back(range().At(number));
  if (innermost()) return;
  const Level inner = Inner(number);
  for (const Sweep& sweep :
       inner.SurveyAll(machine, true, carried).value_or(Sweeps())) {
    if (sweep.footprint.op != footprint.op ||
        sweep.footprint.buffer != footprint.buffer) {
      continue;
    }
    if (auto found = sweep.LastToTouch(machine, address, sweep.end())) {
      return inner.AppendVariables(machine, *found, footprint, address, carried,
                                   values);
    }
  }
}

void Level::CheckRaces(Machine& machine, const Sweeps& sweeps,
                       const Registers& carried) const {
  const std::optional<Conflict> conflict = FindRace(machine, sweeps);
  if (!conflict) return;
  auto access = [&](int side) {
    const Footprint& footprint = *conflict->footprints[side];
    Access result{SiteOf(footprint.op), footprint.writes(), machine.iteration};
    AppendVariables(machine, conflict->iterations[side], footprint,
                    conflict->address, carried, result.iteration);
    return result;
  };
  Indices index;
  const Buffer* buffer = conflict->footprints[0]->buffer;
  const auto inverse = InverseLayout::Of(buffer->layout);
  std::shared_ptr<Contest> contest;
  if (inverse && inverse->Find(conflict->address, index)) {
    contest = std::make_shared<Contest>(buffer->layout, sweeps);
    llvm::erase_if(contest->sweeps, [&](const Sweep& sweep) {
      return sweep.footprint.buffer != buffer;
    });
  } else {
    index = {conflict->address};
  }
  machine.Halt(
      {.kind = Stop::Kind::kRace,
       .op = conflict->footprints[conflict->footprints[1]->writes()]->op,
       .what = "two of its iterations race",
       .race = {{index.begin(), index.end()}, access(0), access(1)},
       .contest = contest});
}

void Level::Run(Machine& machine, Registers& carried) const {
  if (ranges.empty()) return RunBody(machine, {}, carried);
  const bool repeats = range().trips > 1;
  const bool parallel = nest->parallel && repeats && !machine.mode.deferred;
  // A carried scalar is needed at once, and so is each iteration.
  const bool can_wait = machine.mode.surveying ||
                        !llvm::is_contained(nest->carried, Carried::kScalar);
  std::optional<Sweeps> sweeps;
  if (repeats && can_wait) sweeps = SurveyAll(machine, parallel, carried);
  if (!sweeps) return RunEagerly(machine, parallel, carried);
  if (parallel) CheckRaces(machine, *sweeps, carried);
  if (machine.stopped()) return;
  LogSweeps(machine, *sweeps);
  for (auto [kind, value] : llvm::zip(nest->carried, carried)) {
    if (kind == Carried::kScalar) value.scalar = Scalar::Open();
  }
  if (machine.mode.surveying && carried.empty()) return;
  machine.New<DeferredLoop>(machine, *this, *std::move(sweeps), carried);
  machine.Spend(30);
}

}  // namespace

LoopRange MakeRange(Frame& frame, int64_t lower, int64_t upper, int64_t step) {
  if (step < 1) {
    frame.Undefined(absl::StrCat("its step is ", step));
    return {};
  }
  const __int128 length = static_cast<__int128>(upper) - lower;
  if (length > kMaxExtent) {
    frame.GiveUp("its range is too long");
    return {};
  }
  const int64_t trips =
      length <= 0 ? 0 : (static_cast<int64_t>(length) - 1) / step + 1;
  frame.machine.Pin({step, trips});
  return {lower, step, trips};
}

void RunLoop(Frame& frame, const LoopNest& nest, const LoopRanges& ranges,
             Registers& carried, llvm::ArrayRef<Register> constants) {
  if (frame.machine.stopped()) return;
  if (llvm::any_of(ranges, [](LoopRange each) { return each.trips == 0; })) {
    return;
  }
  Level{&nest, frame.Capture(*nest.body), Registers(constants), ranges, {}}.Run(
      frame.machine, carried);
}

}  // namespace tileproof::replay
