#include <cstdint>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kMostOps = 96;
constexpr int kWidest = 32;

// Reads wrapping sums and products as integer polynomials, with an unknown for
// each other value and for the sum of each monomial over a loop.
class PolynomialReader {
 public:
  PolynomialReader(Matcher& matcher, Facts& facts, Sort sort)
      : matcher_(matcher), facts_(facts), graph_(facts.graph()), sort_(sort) {}

  // Null if there is too much of it.
  Term Read(Term term) { return Read(term, facts_, nullptr); }
  // The source is read first.
  void BeginTarget() { in_source_ = false; }

  Term Wrapped(Term polynomial) const {
    const Polynomial all(polynomial);
    Polynomial wrapped(graph_, llvm::SignExtend64(all.constant, sort_.width));
    for (const auto& [monomial, coefficient] : all.summands) {
      wrapped.Add(monomial, llvm::SignExtend64(coefficient, sort_.width));
    }
    return wrapped.Build();
  }

 private:
  // Loops of equal length share a counter.
  struct Loop {
    Term counter;
    Term count;
    Term accumulator;
    Term partial_sum;  // The unknown for the accumulator.
  };
  struct Leaf {
    Term value;
    Term unknown;
    bool is_sources;
  };

  Term Read(Term term, Facts& facts, const Loop* loop) {
    if (++ops_ > kMostOps) return {};
    term = facts.Simplify(term);
    if (loop && term == loop->accumulator) return loop->partial_sum;
    if (term.AsConstant()) return graph_.Int(term.value());
    if (IsExpandable(term)) return Read(Expand(term), facts, loop);
    if (term.Is(Kind::kFold) && !loop) return Sum(FoldView(term));
    const bool adds = IsOp(term, ScalarOp::kAdd);
    const bool multiplies = IsOp(term, ScalarOp::kMul);
    if (!adds && !multiplies && !IsOp(term, ScalarOp::kSub)) {
      if (loop && term.Mentions(loop->accumulator)) return {};
      return UnknownFor(term, facts, loop);
    }
    const Term a = Read(term[0], facts, loop);
    const Term b = Read(term[1], facts, loop);
    if (!a || !b || (multiplies && !IsSafeToMultiply(a, b))) return {};
    return Wrapped(adds ? a + b : multiplies ? a * b : a - b);
  }

  Term UnknownFor(Term value, Facts& facts, const Loop* loop) {
    const bool varies = loop && value.Mentions(loop->counter);
    std::vector<Leaf>& leaves = varies ? varying_[loop->counter] : fixed_;
    for (const Leaf& leaf : leaves) {
      Facts& here = varies ? facts : facts_;
      if (leaf.is_sources ? matcher_.Guess([&] {
            return matcher_.Refines(leaf.value, value, here);
          })
                          : matcher_.AreEqual(leaf.value, value, here)) {
        return leaf.unknown;
      }
    }
    return leaves.emplace_back(Leaf{value, graph_.Variable(), in_source_})
        .unknown;
  }

  Loop LoopOf(Term count) {
    for (const Loop& loop : loops_) {
      if (facts_.Implies(Equal(loop.count, count))) return loop;
    }
    return loops_.emplace_back(Loop{graph_.Variable(), count,
                                    graph_.Variable(sort_), graph_.Variable()});
  }

  Term Sum(const FoldView& fold) {
    const Loop loop = LoopOf(fold.count);
    const Term step =
        Read(Substitute(fold.step, {fold.counter, fold.accumulator},
                        {loop.counter, loop.accumulator}),
             facts_.With(InRange(loop.counter, loop.count)), &loop);
    Term sum = Read(fold.initial);
    if (!step || !sum || (step - loop.partial_sum).Mentions(loop.partial_sum))
      return {};
    const Polynomial added(step - loop.partial_sum);
    sum = sum + SumOf(graph_.Int(1), loop) * added.constant;
    for (const auto& [monomial, coefficient] : added.summands) {
      sum = sum + SumOf(monomial, loop) * coefficient;
    }
    return Wrapped(sum);
  }

  // Factors that do not vary come out of the sum.
  Term SumOf(Term monomial, const Loop& loop) {
    Term varying = graph_.Int(1);
    for (Term factor : Factors(monomial)) {
      if (absl::c_any_of(varying_[loop.counter], [&](const Leaf& leaf) {
            return leaf.unknown == factor;
          })) {
        varying = varying * factor;
      }
    }
    if (varying.IsConstant(1))
      return monomial *
             Wrapped(facts_.Simplify(Max(loop.count, graph_.Int(0))));
    const Term sum =
        sums_.try_emplace(varying, graph_.Variable()).first->second;
    return DivideExactly(monomial, varying).quotient * sum;
  }

  Matcher& matcher_;
  Facts& facts_;
  Graph& graph_;
  Sort sort_;
  bool in_source_ = true;
  int ops_ = 0;
  std::vector<Loop> loops_;
  std::vector<Leaf> fixed_;
  TermMap<std::vector<Leaf>> varying_;  // By counter.
  TermMap<Term> sums_;
};

}  // namespace

bool MatchAsPolynomials(Matcher& matcher, Term source, Term target,
                        Facts& facts) {
  const Sort sort = source.sort();
  const auto is_arithmetic = [](Term term) {
    return term.Is(Kind::kFold) || term.Is(Kind::kOp);
  };
  // A term that cancels would take its poison with it.
  if (sort.kind != Sort::Kind::kBits || sort.width > kWidest ||
      matcher.guessing() || source.MayBePoison() || target.MayBePoison() ||
      !is_arithmetic(source) || !is_arithmetic(target)) {
    return false;
  }
  PolynomialReader reader(matcher, facts, sort);
  const Term before = reader.Read(source);
  reader.BeginTarget();
  const Term after = reader.Read(target);
  return before && after && reader.Wrapped(before - after).IsConstant(0);
}

}  // namespace tileproof::prover
