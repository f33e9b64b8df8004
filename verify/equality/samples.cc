#include "verify/equality/samples.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <random>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "verify/solver/solver.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/float_classes.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kSamples = 96;

class Sampler {
 public:
  Sampler(Term source, Term target) {
    for (Term root : {source, target}) {
      Walk(root, [&](Term term) {
        Terms& kept = Solver::IsInterpreted(term) ? constants_ : leaves_;
        if (term.Is(Kind::kConstant) || !Solver::IsInterpreted(term)) {
          if (!absl::c_linear_search(kept, term)) kept.push_back(term);
        }
        return Solver::IsInterpreted(term);
      });
    }
    for (Term leaf : leaves_) classes_[leaf] = ClassesOf(leaf);
  }

  // Comparisons turn where values are equal or next to each other, and zeros
  // differ only from zeros.
  TermMap<Term> Next() {
    const int kind = count_++ % 4;
    TermMap<Term> values;
    Terms known = constants_;
    for (Term leaf : leaves_) {
      Term value = kind % 2 == 1 && random_() % 4 != 0
                       ? Near(leaf.sort(), known)
                       : Term();
      if (kind == 2 && random_() % 4 != 0)
        value = Zero(leaf.graph(), leaf.sort());
      known.push_back(values[leaf] =
                          value ? value : Any(leaf.graph(), leaf.sort()));
    }
    return values;
  }

  bool IsPossible(const TermMap<Term>& values) const {
    return absl::c_all_of(leaves_, [&](Term leaf) {
      return !leaf.sort().IsFloat() ||
             (FloatValue(values.at(leaf)).classify() & classes_.at(leaf));
    });
  }

 private:
  static Term Bits(Graph& graph, Sort sort, uint64_t bits) {
    return graph.Constant(sort, llvm::SignExtend64(bits, sort.width));
  }

  // For an integer: zero, or the least.
  Term Zero(Graph& graph, Sort sort) {
    return Bits(graph, sort, random_() % 2 << (sort.width - 1));
  }

  Term Near(Sort sort, const Terms& known) {
    Terms alike;
    absl::c_copy_if(known, std::back_inserter(alike),
                    [&](Term own) { return own.sort() == sort; });
    if (alike.empty()) return {};
    const Term chosen = alike[random_() % alike.size()];
    constexpr std::array<uint64_t, 4> kSteps = {0, 0, 1, ~uint64_t{0}};
    return Bits(chosen.graph(), sort,
                chosen.value() + kSteps[random_() % kSteps.size()]);
  }

  Term Any(Graph& graph, Sort sort) {
    const uint64_t bits = random_();
    if (!sort.IsFloat())
      return Bits(graph, sort, bits % 2 == 0 ? bits >> 1 : bits % 7 - 3);
    const double near_one = static_cast<double>(bits >> 11) * 0x1p-51 - 2;
    const std::array<double, 4> special = {-HUGE_VAL, 1, HUGE_VAL, NAN};
    const llvm::APFloat value(bits % 6 == 0 ? special[(bits / 6) % 4]
                                            : near_one);
    return Compute({ScalarOp::kResizeF}, sort, {FloatConstant(graph, value)});
  }

  Terms leaves_;
  Terms constants_;
  TermMap<llvm::FPClassTest> classes_;
  std::mt19937_64
      random_;  // NOLINT(bugprone-random-generator-seed): repeatable.
  int count_ = 0;
};

// Null where an op is not determined, as a division by zero is not.
Term Evaluate(Term term, TermMap<Term>& values) {
  if (auto known = values.find(term); known != values.end())
    return known->second;
  if (!term.Is(Kind::kOp)) return term;
  Terms operands;
  for (Term operand : term.operands()) {
    if (!operands.emplace_back(Evaluate(operand, values)))
      return values[term] = Term();
  }
  const bool only_passes_on = IsOp(term, ScalarOp::kSelect) ||
                              absl::c_any_of(operands, [](Term operand) {
                                return operand.Is(Kind::kPoison);
                              });
  return values[term] = only_passes_on ? Rebuild(term, operands)
                                       : FoldConstants(OperationOf(term),
                                                       term.sort(), operands);
}

}  // namespace

Term ReplaceLeaves(Term term, TermMap<Term>& replaced) {
  if (auto known = replaced.find(term); known != replaced.end()) {
    return known->second;
  }
  if (!Solver::IsInterpreted(term)) return term;
  const Term result = MapOperands(
      term, [&](Term operand) { return ReplaceLeaves(operand, replaced); });
  return replaced[term] = result;
}

Term ValueOnASample(Term term) {
  TermMap<Term> values = Sampler(term, term).Next();
  return Evaluate(term, values);
}

bool DiffersOnASample(Term source, Term target) {
  Sampler sampler(source, target);
  for (int i = 0; i < kSamples; ++i) {
    TermMap<Term> values = sampler.Next();
    if (!sampler.IsPossible(values)) continue;
    const Term before = Evaluate(source, values);
    const Term after = Evaluate(target, values);
    if (before && after && before.Is(Kind::kConstant) &&
        !IsSameValue(before, after))
      return true;
  }
  return false;
}

}  // namespace tileproof::prover
