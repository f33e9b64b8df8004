#include <utility>

#include "absl/algorithm/container.h"
#include "verify/equality/alignment.h"
#include "verify/equality/reductions.h"
#include "verify/equality/rules.h"
#include "verify/equality/sequence.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kMostOpsInUpdate = 8;

// A start value, and the updates that are applied to it.
struct Chain {
  Term start;
  Sequence updates;
};

// Reads terms as chains. An update is a term over `hole`, the value before it.
class ChainReader {
 public:
  ChainReader(Term hole, ScalarOperation combiner)
      : hole_(hole), combiner_(combiner) {}

  // Takes the loops off the start, and with `through_ops` the single updates
  // that follow a loop too.
  Chain Read(Term term, bool through_ops, Facts& facts) {
    Chain chain{term, {}};
    while (LeadsToLoop(chain.start, through_ops)) {
      const Term start = chain.start;
      if (start.Is(Kind::kIte)) {
        undecided_ = start[0];
        break;
      }
      if (IsExpandable(start)) {
        chain.start = facts.Simplify(Expand(start));
      } else if (start.Is(Kind::kFold)) {
        chain.updates.insert(chain.updates.begin(), Loop(start, facts));
        chain.start = FoldView(start).initial;
      } else {
        Peel(chain, LeadsToLoop(start[0], true) ? 0 : 1);
      }
    }
    return chain;
  }

  // Makes the start's op the first update, applied to this operand of it.
  void Peel(Chain& chain, size_t operand) const {
    chain.updates.insert(chain.updates.begin(), Update(chain.start, operand));
    chain.start = chain.start[operand];
  }

  bool Combines(Term term) const {
    return IsOp(term, combiner_.op) && term.operands().size() == 2 &&
           term[0].sort() == term.sort() && term[1].sort() == term.sort();
  }

  // A condition on which it depends what loops a chain has, or null.
  Term undecided() const { return undecided_; }

 private:
  bool LeadsToLoop(Term term, bool through_ops) {
    if (term.Is(Kind::kFold)) return true;
    auto [known, is_new] = leads_[through_ops].try_emplace(term, false);
    if (!is_new) return known->second;
    bool leads = false;
    if (IsExpandable(term)) {
      leads = LeadsToLoop(LambdaView(term[0]).element, through_ops);
    } else if (term.Is(Kind::kIte) || (through_ops && Combines(term))) {
      leads = absl::c_any_of(term.operands().last(2), [&](Term operand) {
        return LeadsToLoop(operand, through_ops);
      });
    }
    return leads_[through_ops][term] = leads;
  }

  Step Update(Term op, size_t operand) const {
    Terms operands = op.node().operands;
    operands[operand] = hole_;
    return {Rebuild(op, operands)};
  }

  Step Loop(Term fold, Facts& facts) {
    const FoldView view(Freshen(fold));
    Facts& inside = facts.With(InRange(view.counter, view.count));
    return {{},
            view.counter,
            view.count,
            Updates(view.step, view.accumulator, inside)};
  }

  // The nearest value of the op's sort that all of the accumulator flows
  // through on its way to the op, or null.
  static Term Carrier(Term op, Term accumulator) {
    Terms frontier = {op};
    // A term is newer than its operands.
    for (int ops = 0; ops < kMostOpsInUpdate && !frontier.empty(); ++ops) {
      Term* const newest = absl::c_max_element(frontier, Older);
      const Term user = *newest;
      if (!user.Is(Kind::kOp)) break;
      frontier.erase(newest);
      for (Term operand : user.operands()) {
        if (operand.Mentions(accumulator) &&
            !absl::c_linear_search(frontier, operand)) {
          frontier.push_back(operand);
        }
      }
      if (frontier.size() == 1 && frontier[0].sort() == op.sort())
        return frontier[0];
    }
    return {};
  }

  // The ops that lead from `carrier` to `term`, applied to the hole.
  Term Since(Term carrier, Term term, Term accumulator) const {
    if (term == carrier) return hole_;
    if (!term.Mentions(accumulator)) return term;
    return MapOperands(term, [&](Term operand) {
      return Since(carrier, operand, accumulator);
    });
  }

  Sequence Updates(Term term, Term accumulator, Facts& facts) {
    if (term == accumulator) return {};
    if (IsExpandable(term) && term.Mentions(accumulator)) {
      return Updates(facts.Simplify(Expand(term)), accumulator, facts);
    }
    if (const Term carrier = Carrier(term, accumulator)) {
      Sequence updates = Updates(carrier, accumulator, facts);
      updates.push_back({Since(carrier, term, accumulator)});
      return updates;
    }
    if (term.Is(Kind::kFold)) {
      const FoldView fold(term);
      if (!fold.step.Mentions(accumulator) &&
          !fold.count.Mentions(accumulator)) {
        Sequence updates = Updates(fold.initial, accumulator, facts);
        updates.push_back(Loop(term, facts));
        return updates;
      }
    }
    if (term.Is(Kind::kIte) && !term[0].Mentions(accumulator)) {
      Sequence then = Updates(term[1], accumulator, facts.With(term[0]));
      Sequence otherwise =
          Updates(term[2], accumulator, facts.With(Not(term[0])));
      if (!IsAtMostOneAction(then) || !IsAtMostOneAction(otherwise)) {
        Sequence both;
        if (!then.empty()) both.push_back(Guarded(term[0], std::move(then)));
        if (!otherwise.empty()) {
          both.push_back(Guarded(Not(term[0]), std::move(otherwise)));
        }
        return both;
      }
    }
    return {Step{Substitute(term, {accumulator}, {hole_})}};
  }

  static bool IsAtMostOneAction(const Sequence& sequence) {
    return sequence.empty() || (sequence.size() == 1 && sequence[0].action);
  }

  Term hole_;
  ScalarOperation combiner_;
  Term undecided_;
  TermMap<bool> leads_[2];
};

// Peels updates off one start until it matches the other.
bool PeelToMatch(const ChainReader& reader, Chain& chain,
                 absl::FunctionRef<bool(Term)> matches) {
  Chain peeled = chain;
  while (reader.Combines(peeled.start)) {
    const Term start = peeled.start;
    for (size_t operand : {0, 1}) {
      if (!matches(start[operand])) continue;
      reader.Peel(peeled, operand);
      chain = std::move(peeled);
      return true;
    }
    reader.Peel(peeled, reader.Combines(start[0]) ? 0 : 1);
  }
  return false;
}

// Whether the update adds something to the hole, or nothing. The sign of a zero
// that it gets can then change only that of a zero that it gives.
bool OnlyAdds(Term update, Term hole) {
  if (update.Is(Kind::kIte)) {
    return !update[0].Mentions(hole) && OnlyAdds(update[1], hole) &&
           OnlyAdds(update[2], hole);
  }
  const bool adds = IsOp(update, ScalarOp::kAddF);
  return update == hole ||
         (adds && update[0] == hole && !update[1].Mentions(hole)) ||
         (adds && update[1] == hole && !update[0].Mentions(hole));
}

bool OnlyAdds(const Sequence& updates, Term hole) {
  return absl::c_all_of(updates, [&](const Step& step) {
    return step.action ? OnlyAdds(step.action, hole)
                       : OnlyAdds(step.body, hole);
  });
}

bool StartsMatch(Matcher& matcher, const ChainReader& reader, Chain& source,
                 Chain& target, Facts& facts) {
  return matcher.Refines(source.start, target.start, facts) ||
         PeelToMatch(reader, target,
                     [&](Term start) {
                       return matcher.Refines(source.start, start, facts);
                     }) ||
         PeelToMatch(reader, source, [&](Term start) {
           return matcher.Refines(start, target.start, facts);
         });
}

}  // namespace

bool MatchInOrder(Matcher& matcher, Term source, Term target,
                  ScalarOperation combiner, Facts& facts) {
  Graph& graph = facts.graph();
  const Term hole = graph.Variable(source.sort());
  // Updates past the end of the shorter chain apply to that chain's result.
  Idleness idle{hole};
  if (combiner.op == ScalarOp::kAddF) {
    idle.plus_zero =
        Compute({ScalarOp::kAddF}, {hole, graph.Constant(source.sort(), 0)});
    idle.zero_is_harmless = [&] {
      return (IsNeverNegativeZero(source) && IsNeverNegativeZero(target)) ||
             matcher.Use(&Allowances::nsz, combiner.flags);
    };
  }
  ChainReader reader(hole, combiner);
  Terms tried;
  for (const bool through_ops : {false, true}) {
    Chain before = reader.Read(source, through_ops, facts);
    Chain after = reader.Read(target, through_ops, facts);
    const Terms starts = {before.start, after.start};
    if ((before.updates.empty() && after.updates.empty()) || starts == tried) {
      continue;
    }
    tried = starts;
    if (matcher.Attempt([&] {
          if (!StartsMatch(matcher, reader, before, after, facts)) return false;
          idle.anywhere =
              OnlyAdds(before.updates, hole) && OnlyAdds(after.updates, hole);
          return SequencesAlign(matcher, before.updates, after.updates, idle,
                                facts);
        })) {
      return true;
    }
  }
  const Term condition = reader.undecided();
  return condition && facts.With(condition).Simplify(condition).IsTrue() &&
         facts.With(Not(condition)).Implies(Not(condition)) &&
         matcher.RefinesByCases(condition, source, target, facts);
}

}  // namespace tileproof::prover
