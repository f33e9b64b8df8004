#include "verify/equality/loop_order.h"

#include <cstdint>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kDeepestNestToPermute = 4;

class Nest {
 public:
  explicit Nest(const Sequence& sequence) : body_(&sequence) {
    while (body_->size() == 1 && !body_->front().action) {
      loops_.push_back(&body_->front());
      body_ = &loops_.back()->body;
    }
  }

  std::vector<size_t> OwnOrder() const {
    std::vector<size_t> order(loops_.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
  }

  std::optional<Sequence> Reordered(const std::vector<size_t>& order) const {
    Sequence nest = *body_;
    Terms inner_counters;
    for (size_t i = order.size(); i-- > 0;) {
      const Step& loop = *loops_[order[i]];
      if (loop.count.MentionsAny(inner_counters)) return std::nullopt;
      inner_counters.push_back(loop.counter);
      nest = {Step{{}, loop.counter, loop.count, std::move(nest)}};
    }
    return nest;
  }

  // Every index of every read, the oldest array's first.
  Terms Indices() const {
    Terms reads;
    for (const Step& step : *body_) {
      if (!step.action) continue;
      Walk(step.action, [&](Term term) {
        if (term.Is(Kind::kRead)) reads.push_back(term);
        return !term.Is(Kind::kRead) &&
               (term.sort().IsValue() || term.node().reads_data);
      });
    }
    absl::c_stable_sort(reads,
                        [](Term a, Term b) { return Older(a[0], b[0]); });
    Terms indices;
    for (Term read : reads) {
      indices.insert(indices.end(), read.operands().begin() + 1,
                     read.operands().end());
    }
    return indices;
  }

  // The first index that a loop moves, and then the longer stride first.
  std::tuple<size_t, int64_t, int64_t> Rank(size_t loop,
                                            const Terms& indices) const {
    const Term counter = loops_[loop]->counter;
    const Term* index = absl::c_find_if(
        indices, [&](Term term) { return term.Mentions(counter); });
    const size_t place = index - indices.begin();
    const auto line =
        index == indices.end() ? std::nullopt : AsLine(*index, counter);
    if (!line) return {place, 0, 0};
    return {place, -std::ssize(line->slope.variables()),
            -line->slope.AsConstant().value_or(0)};
  }

 private:
  std::vector<const Step*> loops_;
  const Sequence* body_;
};

}  // namespace

std::optional<Sequence> InMemoryOrder(const Sequence& sequence) {
  const Nest nest(sequence);
  const Terms indices = nest.Indices();
  std::vector<size_t> order = nest.OwnOrder();
  absl::c_stable_sort(order, [&](size_t a, size_t b) {
    return nest.Rank(a, indices) < nest.Rank(b, indices);
  });
  return nest.Reordered(order);
}

bool AnyLoopOrder(const Sequence& sequence,
                  absl::FunctionRef<bool(const Sequence&)> accept) {
  const Nest nest(sequence);
  std::vector<size_t> order = nest.OwnOrder();
  if (order.size() > kDeepestNestToPermute) return false;
  while (absl::c_next_permutation(order)) {
    const std::optional<Sequence> reordered = nest.Reordered(order);
    if (reordered && accept(*reordered)) return true;
  }
  return false;
}

}  // namespace tileproof::prover
