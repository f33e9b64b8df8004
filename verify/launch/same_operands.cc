// Maps the points of each part of the target one to one into a part of the
// source, and shows that the images cover the source without overlap. The maps
// are guessed from where the operands are read, and then proved.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "verify/launch/digits.h"
#include "verify/launch/invert.h"
#include "verify/launch/sums.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

using prover::Kind;
using Refines = absl::FunctionRef<bool(Term, Term, Facts&)>;

// The reads and the indices from which an operand is computed, outside loops.
Terms Leaves(Term operand) {
  Terms leaves;
  Walk(operand, [&](Term term) {
    const bool is_leaf =
        (term.Is(Kind::kRead) && term.operands().size() == 2) ||
        term.Is(Kind::kFromInt);
    if (is_leaf) leaves.push_back(term);
    // A gather's subscripts are read at positions of their own.
    return !term.Is(Kind::kFold) &&
           (term.node().reads_data || (!is_leaf && term.sort().IsValue()));
  });
  return leaves;
}

bool AreAlike(Term a, Term b) {
  return a.kind() == b.kind() && (a.Is(Kind::kFromInt) || a[0] == b[0]);
}

// Positions in the source and the target that should be equal.
std::vector<Equation> PairLeaves(const Part& source, const Part& target,
                                 bool backwards) {
  Terms others = Leaves(target.operand);
  if (backwards) absl::c_reverse(others);
  std::vector<Equation> pairs;
  for (Term leaf : Leaves(source.operand)) {
    const auto* partner =
        absl::c_find_if(others, [&](Term x) { return AreAlike(leaf, x); });
    if (partner == others.end()) continue;
    pairs.push_back({leaf.operands().back(), partner->operands().back()});
    others.erase(partner);
  }
  return pairs;
}

// Counters that nothing is read at still count: they pair from the inside out.
void PairIdleCounters(const Part& source, const Part& target,
                      std::vector<Equation>& pairs) {
  const auto idle = [](const Part& part) {
    Terms counters;
    for (Term counter : llvm::reverse(part.domain.variables())) {
      if (!part.operand.Mentions(counter)) counters.push_back(counter);
    }
    return counters;
  };
  for (auto [ours, theirs] : llvm::zip(idle(source), idle(target))) {
    pairs.push_back({ours, theirs});
  }
}

// The counters that step alike through what is read, and as often. That tells
// apart those whose steps overlap, as they do in a padded or pooled input.
std::vector<Equation> PairKeptCounters(const Part& source, const Part& target,
                                       const std::vector<Equation>& reads) {
  const Terms ours = source.domain.facts().Conditions(&source.domain.outside());
  const Terms theirs =
      target.domain.facts().Conditions(&target.domain.outside());
  const auto is_kept = [&](Term own, Term other) {
    const auto step_alike = [&](const Equation& read) {
      const auto a = AsLine(read.expression, own);
      const auto b = AsLine(read.value, other);
      return a && b && a->slope == b->slope;
    };
    const auto ends_both = [&](Term bound) {
      const auto line =
          bound.Is(Kind::kNonNegative) ? AsLine(bound[0], own) : std::nullopt;
      return line && line->slope.IsConstant(-1) &&
             absl::c_linear_search(theirs, Substitute(bound, {own}, {other}));
    };
    return absl::c_all_of(reads, step_alike) && absl::c_any_of(ours, ends_both);
  };
  std::vector<Equation> pairs;
  Terms left(target.domain.variables().begin(),
             target.domain.variables().end());
  for (Term own : source.domain.variables()) {
    const Term* other =
        absl::c_find_if(left, [&](Term x) { return is_kept(own, x); });
    if (other == left.end()) continue;
    pairs.push_back({own, *other});
    left.erase(other);
  }
  return pairs;
}

// Invert, for counters that may start above 0, as those of the unpadded terms
// do. Digits start at 0.
Terms InvertFromStarts(const Domain& domain, std::vector<Equation> equations,
                       Facts& known) {
  Terms moved(domain.variables().begin(), domain.variables().end());
  for (Term bound : domain.facts().Conditions(&domain.outside())) {
    for (auto [counter, from_start] : llvm::zip(domain.variables(), moved)) {
      if (!bound.Is(Kind::kNonNegative) || from_start != counter) continue;
      const std::optional<int64_t> start = (counter - bound[0]).AsConstant();
      if (start > 0) from_start = counter + *start;
    }
  }
  for (Equation& equation : equations) {
    equation.expression = domain.At(moved, equation.expression);
  }
  return domain.At(Invert(domain, std::move(equations), known), moved);
}

class Pairing {
 public:
  Pairing(Inquiry& inquiry, const Part& source, Refines refines)
      : inquiry_(inquiry),
        source_(source),
        refines_(refines),
        uncovered_{&source.domain.facts()} {}

  // Counts `target` among the source's operands, if they have room for it.
  bool Take(const Part& target) {
    const std::vector<Equation> forwards = PairLeaves(source_, target, false);
    if (TakeInAnyOrder(forwards, target)) return true;
    const std::vector<Equation> backwards = PairLeaves(source_, target, true);
    if (backwards != forwards && TakeInAnyOrder(backwards, target)) return true;
    std::vector<Equation> kept = PairKeptCounters(source_, target, forwards);
    const bool keeps_any = !kept.empty();
    llvm::append_range(kept, forwards);
    return (keeps_any && TakeBy(kept, target)) ||
           TakeBy(forwards, target, InvertFromStarts);
  }

  bool IsCovered() {
    return absl::c_all_of(uncovered_, [&](Facts* rest) {
      return inquiry_.Proves(*rest, inquiry_.graph().Bool(false)) ||
             inquiry_.Suspect(*rest);
    });
  }

 private:
  // Lets each pair of reads in turn be the one that is solved first.
  bool TakeInAnyOrder(std::vector<Equation> pairs, const Part& target) {
    const size_t reads = pairs.size();
    PairIdleCounters(source_, target, pairs);
    for (size_t first = 0; first < std::max<size_t>(reads, 1); ++first) {
      if (first > 0) std::swap(pairs[0], pairs[first]);
      if (TakeBy(pairs, target)) return true;
    }
    return false;
  }

  bool TakeBy(const std::vector<Equation>& pairs, const Part& target,
              decltype(Invert)* invert = Invert) {
    Graph& graph = inquiry_.graph();
    const Domain& from = target.domain;
    const Domain& to = source_.domain;
    const Digits points(from, Leaves(target.operand));
    Facts& facts = points.facts();
    std::vector<Equation> forth = pairs;
    for (Equation& pair : forth) pair.value = points.In(pair.value);
    const Terms there = invert(to, forth, facts);
    if (!refines_(to.At(there, source_.operand), points.In(target.operand),
                  facts) ||
        !inquiry_.Proves(facts, to.Contains(there))) {
      return false;
    }

    const Terms map = points.Out(there);
    std::vector<Equation> reversed;
    for (auto [value, variable] : llvm::zip_equal(map, to.variables())) {
      reversed.push_back({value, variable});
    }
    const auto undoes = [&](const Terms& guess) {
      return AllEqual(graph, to.At(there, guess), points.In(from.variables()));
    };
    Terms back = Invert(from, reversed, to.facts());
    if (!Inquiry::Implies(facts, undoes(back))) {
      // A map that divides may be harder to invert than the reads are.
      reversed.clear();
      for (auto [ours, theirs] : pairs) reversed.push_back({theirs, ours});
      const Terms by_reads = invert(from, reversed, to.facts());
      if (Inquiry::Implies(facts, undoes(by_reads)) ||
          !inquiry_.Proves(facts, undoes(back))) {
        back = by_reads;
      }
      if (!inquiry_.Proves(facts, undoes(back))) return false;
    }
    Term image = to.facts().Simplify(from.Contains(back));
    const Term returns = AllEqual(graph, from.At(back, map), to.variables());
    image = And(image, to.facts().With(image).Simplify(returns));
    if (!absl::c_all_of(images_, [&](Term taken) {
          return inquiry_.Proves(to.facts().With(image), Not(taken));
        })) {
      return false;
    }
    images_.push_back(image);
    Remove(image);
    return true;
  }

  // What is left stays a list of conjunctions, which range reasoning is good
  // at.
  void Remove(Term image) {
    std::vector<Facts*> left;
    for (Facts* rest : uncovered_) {
      if (rest->With(image).IsKnownEmpty()) {
        left.push_back(rest);
        continue;
      }
      for (Term condition : Conjuncts(image)) {
        if (rest->Implies(condition)) continue;
        left.push_back(&rest->With(Not(condition)));
        rest = &rest->With(condition);
      }
    }
    uncovered_ = std::move(left);
  }

  Inquiry& inquiry_;
  const Part& source_;
  Refines refines_;
  Terms images_;
  std::vector<Facts*> uncovered_;
};

}  // namespace

bool HaveSameOperands(Inquiry& inquiry, const Sum& source, const Sum& target,
                      Refines refines) {
  std::vector<Pairing> pairings;
  pairings.reserve(source.parts.size());
  for (const Part& part : source.parts) {
    pairings.emplace_back(inquiry, part, refines);
  }
  for (const Part& part : target.parts) {
    if (llvm::none_of(pairings, [&](Pairing& p) { return p.Take(part); }) &&
        !inquiry.Proves(part.domain.facts(), inquiry.graph().Bool(false))) {
      return inquiry.Suspect(part.domain.facts());
    }
  }
  return llvm::all_of(pairings,
                      [&](Pairing& pairing) { return pairing.IsCovered(); });
}

}  // namespace tileproof::launch
