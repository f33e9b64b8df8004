#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

constexpr size_t kMostAlternatives = 16;

struct Outcome {
  std::vector<Datum> results;
  std::map<size_t, Buffer> buffers;  // Those that it edits or gives, by number.
  std::map<size_t, size_t> kept = {};  // The new numbers of those that it made.
};

// Leaves the buffers as they were.
absl::StatusOr<Outcome> RunSide(Executor& executor, Passage side,
                                Term condition) {
  Buffers& buffers = executor.buffers();
  const Buffers::Mark before = buffers.Now();
  const Executor::Scope taken(executor, condition);
  Outcome outcome;
  TP_ASSIGN_OR_RETURN(outcome.results, side());
  for (const auto& [number, old] : buffers.EditedSince(before)) {
    outcome.buffers[number] = buffers[number];
  }
  for (const Datum& result : outcome.results) {
    for (const auto& [where, view] : AlternativesOf(result)) {
      outcome.buffers[view.buffer] = buffers[view.buffer];
    }
  }
  buffers.Rewind(before);
  return outcome;
}

// Gives each older buffer what the side that is taken makes of it.
void MergeShared(Executor& executor, Term condition, const Outcome& then,
                 const Outcome& otherwise) {
  Buffers& buffers = executor.buffers();
  std::set<size_t> numbers;
  for (const Outcome* side : {&then, &otherwise}) {
    for (const auto& [number, buffer] : side->buffers) {
      if (number < buffers.size()) numbers.insert(number);
    }
  }
  for (size_t number : numbers) {
    Buffer& buffer = buffers.Edit(number);
    const auto after = [&](const Outcome& side) {
      return side.buffers.contains(number) ? side.buffers.at(number) : buffer;
    };
    const Buffer a = after(then);
    const Buffer b = after(otherwise);
    // As in Free, doubt counts against a proof.
    buffer.freed = executor.role() == Role::kTarget ? a.freed || b.freed
                                                    : a.freed && b.freed;
    buffer.written = a.written || b.written;
    buffer.read_only = a.read_only || b.read_only;
    buffer.backs_tensor = a.backs_tensor || b.backs_tensor;
    buffer.contents = Merge(condition, a.contents, b.contents);
  }
}

// Whether the side allocated the view, and nothing else can now reach it.
bool IsPrivate(const Outcome& side, const View& view, size_t older_buffers) {
  return view.buffer >= older_buffers && view.is_allocation &&
         !side.buffers.at(view.buffer).freed &&
         view.window.shape.size() ==
             ShapeOf(side.buffers.at(view.buffer).contents).size() &&
         !view.window.may_stray && CountViews(side.results, view.buffer) == 1;
}

// One buffer for two that the sides each made for themselves.
std::optional<Buffer> MergePrivate(Term condition, const Outcome& then,
                                   const View& a, const Outcome& otherwise,
                                   const View& b, size_t older_buffers) {
  if (!IsPrivate(then, a, older_buffers) ||
      !IsPrivate(otherwise, b, older_buffers)) {
    return std::nullopt;
  }
  Buffer merged = then.buffers.at(a.buffer);
  const Buffer& other = otherwise.buffers.at(b.buffer);
  if (merged.storage != other.storage) return std::nullopt;
  merged.contents = Merge(condition, Extract(merged.contents, a.window),
                          Extract(other.contents, b.window));
  merged.layout = {Ite(condition, a.layout.offset, b.layout.offset), {}};
  for (auto [x, y] : llvm::zip(a.layout.strides, b.layout.strides)) {
    merged.layout.strides.push_back(Ite(condition, x, y));
  }
  merged.read_only |= other.read_only;
  merged.backs_tensor |= other.backs_tensor;
  if (merged.clone_of != other.clone_of) merged.clone_of.reset();
  return merged;
}

// One view for what the sides give, if they give the same, or each its own
// allocation.
std::optional<View> MergeViews(Executor& executor, Term condition,
                               const Outcome& then, const Outcome& otherwise,
                               size_t result, size_t older_buffers) {
  const View* a = std::get_if<View>(&then.results[result]);
  const View* b = std::get_if<View>(&otherwise.results[result]);
  if (a == nullptr || b == nullptr) return std::nullopt;
  if (a->buffer < older_buffers && IsSameView(*a, *b, executor.facts())) {
    View view = *a;
    view.is_allocation &= b->is_allocation;
    return view;
  }
  std::optional<Buffer> buffer =
      MergePrivate(condition, then, *a, otherwise, *b, older_buffers);
  if (!buffer) return std::nullopt;
  return Allocate(executor, *std::move(buffer));
}

// Adds the views that a side gives. The buffers that it made for them live on.
void AddAlternatives(Executor& executor, Term condition, Outcome& side,
                     size_t result, size_t older_buffers, Alternatives& all) {
  Buffers& buffers = executor.buffers();
  for (auto& [where, view] : AlternativesOf(side.results[result])) {
    if (view.buffer >= older_buffers) {
      const auto [kept, is_new] =
          side.kept.try_emplace(view.buffer, buffers.size());
      if (is_new) buffers.Add(side.buffers.at(view.buffer));
      view.buffer = kept->second;
    }
    all.push_back({And(condition, where), std::move(view)});
  }
}

}  // namespace

Term Merge(Term condition, Term then, Term otherwise) {
  if (then == otherwise || !then.Is(Kind::kLambda)) {
    return Ite(condition, then, otherwise);
  }
  Terms shape;
  for (auto [a, b] : llvm::zip(ShapeOf(then), ShapeOf(otherwise))) {
    shape.push_back(Ite(condition, a, b));
  }
  return Tabulate(condition.graph(), shape, [&](TermSpan index) {
    return Ite(condition, Read(then, index), Read(otherwise, index));
  });
}

absl::StatusOr<std::vector<Datum>> RunEither(Executor& executor, Term condition,
                                             Passage then, Passage otherwise) {
  if (condition.AsConstant()) {
    const Executor::Scope taken(executor, executor.graph().Bool(true));
    return condition.IsTrue() ? then() : otherwise();
  }
  const size_t older_buffers = executor.buffers().size();
  TP_ASSIGN_OR_RETURN(Outcome first, RunSide(executor, then, condition));
  TP_ASSIGN_OR_RETURN(Outcome second,
                      RunSide(executor, otherwise, Not(condition)));
  MergeShared(executor, condition, first, second);
  std::vector<Datum> results;
  for (size_t i = 0; i < first.results.size(); ++i) {
    if (const Term* term = std::get_if<Term>(&first.results[i])) {
      results.emplace_back(
          Merge(condition, *term, std::get<Term>(second.results[i])));
    } else if (std::optional<View> view = MergeViews(
                   executor, condition, first, second, i, older_buffers)) {
      results.emplace_back(*std::move(view));
    } else {
      Alternatives all;
      AddAlternatives(executor, condition, first, i, older_buffers, all);
      AddAlternatives(executor, Not(condition), second, i, older_buffers, all);
      if (all.size() > kMostAlternatives) {
        return Unsupported("its branches choose among too many memrefs");
      }
      results.emplace_back(std::move(all));
    }
  }
  return results;
}

absl::Status RunOnEachAlternative(Executor& executor, mlir::Operation* op,
                                  mlir::Value memref) {
  const auto all = std::get<Alternatives>(executor.Get(memref));
  // Also after a failure, as a loop around it may be run again.
  const absl::Cleanup restore = [&] { executor.Bind(memref, all); };
  const auto run_on = [&](Datum datum) -> absl::StatusOr<std::vector<Datum>> {
    executor.Bind(memref, std::move(datum));
    TP_RETURN_IF_ERROR(executor.RunOp(op));
    return executor.Get(op->getResults());
  };
  const Alternatives rest(all.begin() + 1, all.end());
  TP_ASSIGN_OR_RETURN(
      std::vector<Datum> results,
      RunEither(
          executor, executor.facts().Simplify(all[0].condition),
          [&] { return run_on(all[0].view); },
          [&] {
            return run_on(rest.size() > 1 ? Datum(rest) : rest[0].view);
          }));
  executor.Bind(op->getResults(), std::move(results));
  return absl::OkStatus();
}

absl::Status RunBranch(Executor& executor, mlir::Operation* op,
                       Term condition) {
  const auto run = [&](mlir::Region& region) {
    return region.empty() ? std::vector<Datum>()
                          : executor.RunBlock(region.front(), {});
  };
  TP_ASSIGN_OR_RETURN(
      std::vector<Datum> results,
      RunEither(
          executor, condition, [&] { return run(op->getRegion(0)); },
          [&] { return run(op->getRegion(1)); }));
  executor.Bind(op->getResults(), std::move(results));
  return absl::OkStatus();
}

}  // namespace tileproof::prover
