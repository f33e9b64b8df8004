#include "verify/equality/rules.h"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/equality/samples.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kLongestUnrolling = 64;
constexpr int64_t kLargestTable = 4096;
constexpr int64_t kMostCasesOfAnOperand = 16;

bool IsPositiveZero(Term value) {
  return value.sort().IsFloat() && value.IsConstant(0);
}

// The x of op(x, neutral), or null. Only the source's flags count as leave.
Term WithoutNeutral(Matcher& matcher, Term term, bool is_source) {
  if (!term.Is(Kind::kOp) || term.operands().size() != 2) return {};
  const ScalarOperation operation = OperationOf(term);
  if (!is_source && (operation.flags & kPoisonFlags) != 0) return {};
  const Term neutral = NeutralElement(term.graph(), operation.op, term.sort());
  for (int kept = 0; kept < (IsCommutative(operation.op) ? 2 : 1); ++kept) {
    const Term other = term[1 - kept];
    if (IsSameValue(other, neutral)) return term[kept];
    if (operation.op == ScalarOp::kAddF && IsPositiveZero(other) &&
        (IsNeverNegativeZero(term[kept]) ||
         matcher.Use(&Allowances::nsz, is_source ? operation.flags : 0))) {
      return term[kept];
    }
  }
  return {};
}

Term Unfused(Term fma) {
  const int64_t flags = OperationOf(fma).flags;
  return Compute({ScalarOp::kAddF, flags},
                 {Compute({ScalarOp::kMulF, flags}, {fma[0], fma[1]}), fma[2]});
}

// Both the sum and the product must permit it.
bool MayFuse(Matcher& matcher, Term sum, Term fma, Facts& facts) {
  const Term parted = Unfused(fma);
  return parted.Is(Kind::kOp) && absl::c_any_of(std::array{0, 1}, [&](int i) {
           const int64_t flags =
               IsOp(sum[i], ScalarOp::kMulF)
                   ? OperationOf(sum).flags & OperationOf(sum[i]).flags
                   : 0;
           return matcher.Attempt([&] {
             return matcher.Refines(sum[i], parted[0], facts) &&
                    matcher.Refines(sum[1 - i], parted[1], facts) &&
                    matcher.Use(&Allowances::contract, flags);
           });
         });
}

bool MatchFused(Matcher& matcher, Term source, Term target, Facts& facts) {
  if (IsOp(source, ScalarOp::kAddF) && IsOp(target, ScalarOp::kFma)) {
    return (OperationOf(target).flags & kPoisonFlags) == 0 &&
           MayFuse(matcher, source, target, facts);
  }
  return IsOp(source, ScalarOp::kFma) && IsOp(target, ScalarOp::kAddF) &&
         matcher.Use(&Allowances::contract, OperationOf(source).flags) &&
         matcher.Refines(Unfused(source), target, facts);
}

// A wide sum of products of narrow values, as the same sum in the narrow sort.
// Null if the term is anything else. `renamed` maps the accumulators around it.
Term Narrowed(Term wide, Sort narrow, TermMap<Term>& renamed) {
  if (auto known = renamed.find(wide); known != renamed.end()) {
    return known->second;
  }
  const auto narrowed = [&](Term part) {
    return Narrowed(part, narrow, renamed);
  };
  Term result;
  if (IsExpandable(wide)) {
    result = narrowed(Expand(wide));
  } else if (IsOp(wide, ScalarOp::kResizeF) && wide[0].sort() == narrow) {
    if ((OperationOf(wide).flags & kPoisonFlags) == 0) result = wide[0];
  } else if (wide.Is(Kind::kConstant)) {
    const Term rounded = Compute({ScalarOp::kResizeF}, narrow, {wide});
    if (Compute({ScalarOp::kResizeF}, wide.sort(), {rounded}) == wide) {
      result = rounded;
    }
  } else if (wide.Is(Kind::kFold)) {
    const FoldView fold(wide);
    const Term accumulator = wide.graph().Variable(narrow);
    renamed[fold.accumulator] = accumulator;
    const Term initial = narrowed(fold.initial);
    const Term step = narrowed(fold.step);
    if (initial && step) {
      result = Fold(fold.counter, accumulator, fold.count, initial, step);
    }
  } else if (wide.Is(Kind::kIte)) {
    const Term then = narrowed(wide[1]);
    const Term otherwise = narrowed(wide[2]);
    if (then && otherwise) result = Ite(wide[0], then, otherwise);
  } else if (IsOp(wide, ScalarOp::kAddF) || IsOp(wide, ScalarOp::kMulF)) {
    const Term a = narrowed(wide[0]);
    const Term b = narrowed(wide[1]);
    if (a && b) result = Compute(OperationOf(wide), {a, b});
  }
  return renamed[wide] = result;
}

bool MatchWidened(Matcher& matcher, Term source, Term target, Facts& facts) {
  if (!IsOp(target, ScalarOp::kResizeF) ||
      target[0].sort().width <= target.sort().width ||
      (OperationOf(target).flags & kPoisonFlags) != 0) {
    return false;
  }
  TermMap<Term> renamed;
  const Term narrow = Narrowed(target[0], target.sort(), renamed);
  return narrow && matcher.Use(&Allowances::widen, 0) &&
         matcher.Refines(source, narrow, facts);
}

// The first subterm of that sort among the ops of either side.
Term FindAmongOps(Term source, Term target,
                  absl::FunctionRef<bool(Term)> wanted) {
  Term found;
  for (Term side : {target, source}) {
    Walk(side, [&](Term term) {
      if (!found && wanted(term)) found = term;
      return !found && term.Is(Kind::kOp);
    });
  }
  return found;
}

// In arithmetic on indices, a choice by position between what is read, as a
// concatenation makes. Null if there is none.
Term FindChoiceOfData(Term value) {
  Term found;
  if (!value.Is(Kind::kFromInt)) return found;
  Walk(value[0], [&](Term term) {
    if (found || !term.node().reads_data || term.Is(Kind::kAsInt)) return false;
    if (term.Is(Kind::kIte) && !term[0].node().reads_data) found = term;
    return !found;
  });
  return found;
}

// Tries each value of one variable that a table's index depends on, or a number
// that the ops start from.
bool MatchEachEntry(Matcher& matcher, Term source, Term target, Facts& facts) {
  const auto is_table = [](Term term) {
    return term.Is(Kind::kRead) && term[0].Is(Kind::kTable);
  };
  Term read = is_table(source) ? source : target;
  const int64_t most = is_table(read) ? kLargestTable : kMostCasesOfAnOperand;
  if (!is_table(read) && !matcher.guessing()) {
    read = FindAmongOps(source, target, [&](Term term) {
      return (is_table(term) ||
              (term.Is(Kind::kFromInt) && term != source && term != target)) &&
             !term.variables().empty();
    });
  }
  if (!read || !(is_table(read) || read.Is(Kind::kFromInt)) ||
      read.variables().empty() ||
      (is_table(read) &&
       std::cmp_greater(read[0].numbers().size(), kLargestTable))) {
    return false;
  }
  const Term variable = read.variables().back();
  Graph& graph = facts.graph();
  const Term entries = graph.Int(most);
  if (variable.sort().IsValue() || !facts.Implies(InRange(variable, entries))) {
    return false;
  }
  for (int64_t i = 0; !facts.Implies(Less(variable, graph.Int(i))); ++i) {
    const Term here = Equal(variable, graph.Int(i));
    if (i == entries.value()) break;
    // A case that leaves it as it is would be split again without end.
    if (facts.With(here).Simplify(read) == read && !facts.Implies(Not(here)))
      return false;
    if (!matcher.Refines(source, target, facts.With(here)) &&
        !facts.Implies(Not(here))) {
      return false;
    }
  }
  return true;
}

Term Unrolled(Term term) {
  if (!term.Is(Kind::kFold)) return term;
  const FoldView fold(term);
  if (!fold.count.AsConstant() || fold.count.value() > kLongestUnrolling) {
    return term;
  }
  Term value = fold.initial;
  for (int64_t i = 0; i < fold.count.value(); ++i) {
    value = Substitute(fold.step, {fold.counter, fold.accumulator},
                       {term.graph().Int(i), value});
  }
  return value;
}

// Whether a nest of folds, written out, has far more ops than the other term.
bool Dwarfs(Term nest, Term other) {
  if (!nest.Is(Kind::kFold) || !FoldView(nest).step.Is(Kind::kFold))
    return false;
  const int64_t trips = FoldView(nest).count.AsConstant().value_or(0);
  int64_t ops = 0;
  Walk(other, [&](Term part) {
    ops += part.Is(Kind::kOp) ? 1 : 0;
    return 2 * ops < trips;
  });
  return 2 * ops < trips;
}

bool IsOfConstants(Term term) {
  bool constant = term.variables().empty();
  Walk(term, [&](Term part) {
    constant &= !part.Is(Kind::kInput);
    return constant;
  });
  return constant;
}

// Writes out the short folds that ops are applied to.
Term Evaluated(Term term, TermMap<Term>& known) {
  if (auto found = known.find(term); found != known.end()) return found->second;
  const Term value =
      term.Is(Kind::kOp)
          ? MapOperands(term, [&](Term part) { return Evaluated(part, known); })
          : Unrolled(term);
  return known[term] = value;
}

}  // namespace

bool MatchAsIntegers(Matcher& matcher, Term source, Term target, Facts& facts) {
  if (source.sort().IsFloat() || target.MayBePoison()) return false;
  // A difference from what starts a minimum or maximum would leave 64 bits.
  for (Term side : {source, target}) {
    if (side.IsConstant(INT64_MIN) || side.IsConstant(INT64_MAX)) return false;
  }
  // A branch on a value tells what it is.
  for (const auto& [read, constant] :
       {std::pair(source, target), {target, source}}) {
    if (!read.Is(Kind::kRead) || !constant.Is(Kind::kConstant)) continue;
    return facts.Implies(Equal(AsInt(read), AsInt(constant))) ||
           (read.sort() == Sort::Bits(1) && constant.IsConstant(-1) &&
            facts.Implies(AsCondition(read)));
  }
  if (!source.Is(Kind::kFromInt) && !target.Is(Kind::kFromInt)) return false;
  const Term same = Equal(AsInt(source), AsInt(target));
  if (matcher.Proves(facts, same)) return true;
  matcher.Suspects(facts, Not(same));
  return false;
}

bool MatchByScalarLaws(Matcher& matcher, Term source, Term target,
                       Facts& facts) {
  const auto without_neutral = [&](bool in_source) {
    return matcher.Attempt([&] {
      const Term rest =
          WithoutNeutral(matcher, in_source ? source : target, in_source);
      return rest && (in_source ? matcher.Refines(rest, target, facts)
                                : matcher.Refines(source, rest, facts));
    });
  };
  return without_neutral(true) || without_neutral(false) ||
         matcher.Attempt(
             [&] { return MatchFused(matcher, source, target, facts); }) ||
         MatchWidened(matcher, source, target, facts);
}

bool MatchByCases(Matcher& matcher, Term source, Term target, Facts& facts) {
  Term choice = FindAmongOps(source, target,
                             [](Term term) { return term.Is(Kind::kIte); });
  for (Term side : {target, source}) {
    if (!choice) choice = FindChoiceOfData(side);
  }
  if (!choice) return MatchEachEntry(matcher, source, target, facts);
  // A split that does not decide the choice would be made again without end.
  const Term condition = choice[0];
  return facts.With(condition).Simplify(choice) != choice &&
         facts.With(Not(condition)).Simplify(choice) != choice &&
         matcher.RefinesByCases(condition, source, target, facts);
}

bool MatchWithKnownBits(Matcher& matcher, Term source, Term target,
                        Facts& facts) {
  if (matcher.guessing()) return false;
  TermMap<Term> known;
  FindAmongOps(source, target, [&](Term bit) {
    if (bit.sort() != Sort::Bits(1) || bit.AsConstant() || bit.MayBePoison())
      return false;
    const Term truth = facts.Simplify(AsCondition(bit));
    if (truth.AsConstant()) known[bit] = FromCondition(truth);
    return false;
  });
  if (known.empty()) return false;
  const Term before = ReplaceLeaves(source, known);
  const Term after = ReplaceLeaves(target, known);
  return (before != source || after != target) &&
         matcher.Refines(before, after, facts);
}

bool MatchByUnrolling(Matcher& matcher, Term source, Term target,
                      Facts& facts) {
  if (matcher.guessing()) return false;
  if (IsOfConstants(source) && IsOfConstants(target)) {
    TermMap<Term> known;
    const Term before = Evaluated(source, known);
    const Term after = Evaluated(target, known);
    if (before != source || after != target) {
      return matcher.Refines(before, after, facts);
    }
  }
  // Two folds are left to the rules for reductions.
  if (source.Is(Kind::kFold) == target.Is(Kind::kFold)) return false;
  if (Dwarfs(source, target) || Dwarfs(target, source)) return false;
  const Term before = Unrolled(source);
  const Term after = Unrolled(target);
  return (before != source || after != target) &&
         matcher.Refines(before, after, facts);
}

}  // namespace tileproof::prover
