#include <array>
#include <cstdint>
#include <random>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "verify/equality/rules.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kMostOps = 64;
constexpr int kSamples = 48;

// The values that the ops of `root` start from. False if there are too many
// ops.
bool CollectLeaves(Term root, Terms& leaves) {
  int ops = 0;
  Walk(root, [&](Term term) {
    if (!Solver::IsInterpreted(term)) {
      leaves.push_back(term);
      return false;
    }
    return ++ops <= kMostOps;
  });
  return ops <= kMostOps;
}

Term ReplaceLeaves(Term term, TermMap<Term>& replaced) {
  if (auto known = replaced.find(term); known != replaced.end()) {
    return known->second;
  }
  if (!Solver::IsInterpreted(term)) return term;
  const Term result = MapOperands(
      term, [&](Term operand) { return ReplaceLeaves(operand, replaced); });
  return replaced[term] = result;
}

Term Sample(Graph& graph, Sort sort, std::mt19937_64& random) {
  const uint64_t bits = random();
  if (!sort.IsFloat()) {
    const uint64_t narrowed = bits % 2 == 0 ? bits >> 1 : bits % 7 - 3;
    return graph.Constant(sort, llvm::SignExtend64(narrowed, sort.width));
  }
  const double near_one = static_cast<double>(bits >> 11) * 0x1p-51 - 2;
  const std::array<double, 4> special = {0.0, -0.0, HUGE_VAL, NAN};
  const llvm::APFloat value(bits % 8 == 0 ? special[(bits / 8) % 4] : near_one);
  return Compute({ScalarOp::kResizeF}, sort, {FloatConstant(graph, value)});
}

// Z3 takes long to find that two float expressions differ; a sample does not.
bool DiffersOnASample(Term source, Term target, TermSpan leaves) {
  std::mt19937_64
      random;  // NOLINT(bugprone-random-generator-seed): repeatable.
  for (int i = 0; i < kSamples; ++i) {
    TermMap<Term> values;
    for (Term leaf : leaves) {
      values[leaf] = Sample(leaf.graph(), leaf.sort(), random);
      // Comparisons turn where floats are equal or next to each other.
      const Term first = values[leaves[0]];
      if (i % 3 == 0 && leaf.sort().IsFloat() && leaf.sort() == first.sort()) {
        values[leaf] = leaf.graph().Constant(
            leaf.sort(), first.value() ^ static_cast<int64_t>(random() % 2));
      }
    }
    const Term before = ReplaceLeaves(source, values);
    const Term after = ReplaceLeaves(target, values);
    if (before.Is(Kind::kConstant) && !IsSameValue(before, after) &&
        (after.Is(Kind::kConstant) || after.Is(Kind::kPoison))) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool MatchBySolver(Matcher& matcher, Term source, Term target, Facts& facts) {
  Terms before;
  Terms after;
  if (matcher.guessing() || !CollectLeaves(source, before) ||
      !CollectLeaves(target, after) ||
      !(source.Is(Kind::kOp) || target.Is(Kind::kOp))) {
    return false;
  }
  // Every op is monotone, so a leaf may give way to one that refines it.
  TermMap<Term> paired;
  Terms leaves = after;
  for (Term leaf : before) {
    const Term* partner = absl::c_find_if(after, [&](Term candidate) {
      return (leaf != source || candidate != target) &&
             matcher.Refines(leaf, candidate, facts);
    });
    if (partner == after.end()) {
      leaves.push_back(leaf);
    } else {
      paired[leaf] = *partner;
    }
  }
  source = ReplaceLeaves(source, paired);
  return !DiffersOnASample(source, target, leaves) &&
         matcher.solver().ProvesRefinement(source, target);
}

}  // namespace tileproof::prover
