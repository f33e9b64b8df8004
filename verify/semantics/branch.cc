#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

struct Outcome {
  std::vector<Datum> results;
  std::vector<Buffer> buffers;
};

absl::StatusOr<Outcome> RunSide(Executor& executor, Passage side,
                                Term condition) {
  const Executor::Scope taken(executor, condition);
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results, side());
  return Outcome{std::move(results), executor.buffers()};
}

// Whether the side made the view's buffer, and nothing else can now reach it.
bool IsPrivate(const Outcome& side, const View& view, size_t older_buffers) {
  return view.buffer >= older_buffers && !side.buffers[view.buffer].freed &&
         !view.window.distinct &&
         absl::c_count_if(side.results, [&](const Datum& result) {
           const View* other = std::get_if<View>(&result);
           return other && other->buffer == view.buffer;
         }) == 1;
}

// One buffer for two that the sides each made for themselves.
std::optional<Buffer> MergePrivate(Term condition, const Outcome& then,
                                   const View& a, const Outcome& otherwise,
                                   const View& b, size_t older_buffers) {
  if (!IsPrivate(then, a, older_buffers) ||
      !IsPrivate(otherwise, b, older_buffers)) {
    return std::nullopt;
  }
  Buffer merged = then.buffers[a.buffer];
  const Buffer& other = otherwise.buffers[b.buffer];
  if (merged.storage != other.storage) return std::nullopt;
  merged.contents = Merge(condition, Extract(merged.contents, a.window),
                          Extract(other.contents, b.window));
  merged.layout = {Ite(condition, a.layout.offset, b.layout.offset), {}};
  for (auto [x, y] : llvm::zip(a.layout.strides, b.layout.strides)) {
    merged.layout.strides.push_back(Ite(condition, x, y));
  }
  merged.read_only |= other.read_only;
  merged.backs_tensor |= other.backs_tensor;
  return merged;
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
  std::vector<Buffer> merged = executor.buffers();
  const size_t older_buffers = merged.size();
  TP_ASSIGN_OR_RETURN(const Outcome first, RunSide(executor, then, condition));
  executor.buffers() = merged;
  TP_ASSIGN_OR_RETURN(const Outcome second,
                      RunSide(executor, otherwise, Not(condition)));
  for (auto [buffer, a, b] : llvm::zip(merged, first.buffers, second.buffers)) {
    // As in Free, doubt counts against a proof.
    buffer.freed = executor.role() == Role::kTarget ? a.freed || b.freed
                                                    : a.freed && b.freed;
    buffer.written = a.written || b.written;
    buffer.read_only = a.read_only || b.read_only;
    buffer.backs_tensor = a.backs_tensor || b.backs_tensor;
    buffer.contents = Merge(condition, a.contents, b.contents);
  }
  std::vector<Datum> results;
  for (auto [a, b] : llvm::zip(first.results, second.results)) {
    const View* view = std::get_if<View>(&a);
    if (view == nullptr) {
      results.emplace_back(
          Merge(condition, std::get<Term>(a), std::get<Term>(b)));
    } else if (view->buffer < older_buffers &&
               IsSameView(*view, std::get<View>(b), executor.facts())) {
      results.push_back(a);
    } else if (std::optional<Buffer> buffer =
                   MergePrivate(condition, first, *view, second,
                                std::get<View>(b), older_buffers)) {
      results.emplace_back(AddBuffer(merged, *std::move(buffer)));
    } else {
      return Unsupported("its branches give different memrefs");
    }
  }
  executor.buffers() = std::move(merged);
  return results;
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
