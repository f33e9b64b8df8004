#include "verify/equality/by_reads.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "verify/loops/owner.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kMostArrays = 3;
constexpr size_t kMostActions = 128;
constexpr size_t kMostVisits = 256;

// A read within an action, and the choices that lead to it. It is only a name
// for the action, so a poor one makes no proof wrong.
struct Key {
  Term read;
  Term guard;

  TermSpan index() const { return read.operands().subspan(1); }
};

void CollectKeys(Term term, Term guard, absl::flat_hash_set<Term>& seen,
                 std::vector<Key>& keys) {
  if (seen.size() >= kMostVisits || !seen.insert(term).second) return;
  if (IsExpandable(term)) {
    CollectKeys(Expand(term), guard, seen, keys);
  } else if (term.Is(Kind::kRead)) {
    keys.push_back({term, guard});
  } else if (term.Is(Kind::kIte)) {
    CollectKeys(term[1], And(guard, term[0]), seen, keys);
    CollectKeys(term[2], And(guard, Not(term[0])), seen, keys);
  } else if (term.Is(Kind::kOp) ||
             (term.node().reads_data && !term.Is(Kind::kFold))) {
    for (Term operand : term.operands())
      CollectKeys(operand, guard, seen, keys);
  }
}

struct Operand {
  // Of the first read of that array; null if there is none.
  const Key* KeyFor(Term array) const {
    const auto found = absl::c_find_if(
        keys, [&](const Key& key) { return key.read[0] == array; });
    return found == keys.end() ? nullptr : &*found;
  }

  NestedAction nested;
  std::vector<Key> keys = {};
};

std::vector<Operand> OperandsOf(const Sequence& sequence) {
  std::vector<Operand> operands;
  for (NestedAction& nested : ActionsOf(sequence)) {
    Operand& operand = operands.emplace_back(std::move(nested));
    absl::flat_hash_set<Term> seen;
    const Term action = operand.nested.action;
    CollectKeys(action, action.graph().Bool(true), seen, operand.keys);
  }
  return operands;
}

// The innermost loop that an equation fixes outright and no count depends on,
// or else the innermost.
size_t NextToRemove(const NestedAction& nest, Term condition) {
  for (size_t i = nest.counters.size(); i-- > 0;) {
    const Term counter = nest.counters[i];
    const auto mentions = [&](Term count) { return count.Mentions(counter); };
    const auto fixes = [&](Term part) {
      const auto line =
          part.Is(Kind::kZero) ? AsLine(part[0], counter) : std::nullopt;
      return line && (line->slope.IsConstant(1) || line->slope.IsConstant(-1));
    };
    if (absl::c_none_of(nest.counts, mentions) &&
        absl::c_any_of(Conjuncts(condition), fixes)) {
      return i;
    }
  }
  return nest.counters.size() - 1;
}

// Where a choice between 0 and 1 gives 1. Null for any other term.
Term IsOne(Term tally) {
  if (tally.IsConstant(0) || tally.IsConstant(1)) {
    return tally.graph().Bool(tally.IsConstant(1));
  }
  if (!tally.Is(Kind::kIte)) return {};
  const Term then = IsOne(tally[1]);
  const Term otherwise = IsOne(tally[2]);
  return then && otherwise ? Ite(tally[0], then, otherwise) : Term();
}

// The condition that some iteration meets `condition`. Null unless at most one
// does, which is so if counting them leaves no loop.
Term SomeIteration(Solver& solver, NestedAction nest, Term condition,
                   Facts& facts) {
  Graph& graph = facts.graph();
  const Sort sort = Sort::Bits(8);
  while (condition && !nest.counters.empty()) {
    condition = nest.Inside(facts).Simplify(condition);
    const size_t i = NextToRemove(nest, condition);
    const Term counter = nest.counters[i];
    const Term count = nest.counts[i];
    nest.counters.erase(nest.counters.begin() + i);
    nest.counts.erase(nest.counts.begin() + i);
    const Term tally = graph.Variable(sort);
    const Term more =
        Compute({ScalarOp::kAdd}, {tally, graph.Constant(sort, 1)});
    condition = IsOne(FoldByOwner(solver, nest.Inside(facts), counter, tally,
                                  count, graph.Constant(sort, 0),
                                  Ite(condition, more, tally)));
  }
  return condition;
}

class Pairing {
 public:
  Pairing(Matcher& matcher, Term array, const Idleness& idle, Facts& facts)
      : matcher_(matcher), array_(array), idle_(idle), facts_(facts) {}

  bool Holds(const std::vector<Operand>& source,
             const std::vector<Operand>& target, size_t rank) {
    const Terms element = FreshIndex(facts_.graph(), rank);
    std::optional<Terms> before, after;
    return UnnamedAreIdle(source, /*is_source=*/true) &&
           UnnamedAreIdle(target, /*is_source=*/false) &&
           (before = Readers(source, element)) &&
           (after = Readers(target, element)) && Covers(*before, *after) &&
           Covers(*after, *before) && NamesakesRefine(source, target);
  }

 private:
  bool UnnamedAreIdle(const std::vector<Operand>& operands, bool is_source) {
    return absl::c_all_of(operands, [&](const Operand& operand) {
      const Key* key = operand.KeyFor(array_);
      return Wherever(
          matcher_, operand.nested.Inside(facts_),
          key ? Not(key->guard) : facts_.graph().Bool(true),
          [&](Facts& here) { return IdleIn(operand, is_source, here); });
    });
  }

  // Each way to miss the read is a case of its own.
  bool IdleIn(const Operand& operand, bool is_source, Facts& here) {
    const Key* key = operand.KeyFor(array_);
    const auto idle = [&](Facts& where) {
      return IsIdle(matcher_, operand.nested.action, is_source, idle_, where);
    };
    if (key == nullptr) return idle(here);
    return absl::c_all_of(Conjuncts(key->guard), [&](Term part) {
      return Wherever(matcher_, here, Not(part), idle);
    });
  }

  // For each operand, the condition that it reads this element. No answer
  // unless the element is read at most once in all.
  std::optional<Terms> Readers(const std::vector<Operand>& operands,
                               TermSpan element) {
    Terms readers;
    for (const Operand& operand : operands) {
      const Key* key = operand.KeyFor(array_);
      if (key == nullptr) continue;
      const Term reads = SomeIteration(
          matcher_.solver(), operand.nested,
          And(key->guard, AllEqual(facts_.graph(), key->index(), element)),
          facts_);
      if (!reads || !absl::c_all_of(readers, [&](Term other) {
            return matcher_.Proves(facts_.With(reads), Not(other));
          })) {
        return std::nullopt;
      }
      readers.push_back(reads);
    }
    return readers;
  }

  bool Covers(const Terms& readers, const Terms& others) {
    const Term some = Any(facts_.graph(), readers);
    return absl::c_all_of(others, [&](Term other) {
      return matcher_.Proves(facts_.With(other), some);
    });
  }

  bool NamesakesRefine(const std::vector<Operand>& source,
                       const std::vector<Operand>& target) {
    for (const Operand& before : source) {
      for (const Operand& after : target) {
        const Key* a = before.KeyFor(array_);
        const Key* b = after.KeyFor(array_);
        if (a == nullptr || b == nullptr) continue;
        const Term same = AllEqual(facts_.graph(), a->index(), b->index());
        if (same.IsFalse()) continue;
        Facts& both = after.nested.Inside(before.nested.Inside(facts_));
        if (!Wherever(matcher_, both.WithEach({a->guard, b->guard}), same,
                      [&](Facts& here) {
                        return matcher_.Refines(before.nested.action,
                                                after.nested.action, here);
                      })) {
          return false;
        }
      }
    }
    return true;
  }

  Matcher& matcher_;
  Term array_;
  const Idleness& idle_;
  Facts& facts_;
};

}  // namespace

bool AlignByReads(Matcher& matcher, const Sequence& source,
                  const Sequence& target, const Idleness& idle, Facts& facts) {
  const std::vector<Operand> before = OperandsOf(source);
  const std::vector<Operand> after = OperandsOf(target);
  if (before.empty() || before.size() + after.size() > kMostActions) {
    return false;
  }
  Terms tried;
  for (const Key& key : before.back().keys) {
    const Term array = key.read[0];
    if (tried.size() == kMostArrays || matcher.gave_up()) break;
    if (absl::c_linear_search(tried, array)) continue;
    tried.push_back(array);
    if (matcher.Attempt([&] {
          return Pairing(matcher, array, idle, facts)
              .Holds(before, after, key.index().size());
        })) {
      return true;
    }
  }
  return false;
}

}  // namespace tileproof::prover
