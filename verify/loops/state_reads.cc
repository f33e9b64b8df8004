#include "verify/loops/state_reads.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// A term is visited once for each path of choices that leads to it.
constexpr size_t kMostVisits = 5000;

class Replacer {
 public:
  Replacer(TermSpan states, absl::FunctionRef<Term(Term, Facts&)> replace)
      : states_(states), replace_(replace) {}

  bool exhausted() const { return done_.size() > kMostVisits; }

  Term Run(Term term, Facts& facts) {
    if (!term.MentionsAny(states_) || exhausted()) return term;
    const std::pair key(term, &facts);
    if (auto known = done_.find(key); known != done_.end())
      return known->second;
    const Term result = Visit(term, facts);
    return done_[key] = result;
  }

 private:
  Term Visit(Term term, Facts& facts) {
    if (IsExpandable(term)) return Run(facts.Simplify(Expand(term)), facts);
    if (term.Is(Kind::kIte)) {
      const Term then = Run(term[1], facts.With(term[0]));
      const Term otherwise = Run(term[2], facts.With(Not(term[0])));
      return Ite(Run(term[0], facts), then, otherwise);
    }
    if (term.node().binds > 0) return Binder(term, facts);
    term = MapOperands(term, [&](Term operand) { return Run(operand, facts); });
    const bool reads_state =
        term.Is(Kind::kRead) && absl::c_linear_search(states_, term[0]);
    return reads_state ? replace_(term, facts) : term;
  }

  // The last operands of a binder are its body, which sees the bound range.
  Term Binder(Term binder, Facts& facts) {
    const size_t binds = binder.node().binds;
    if (facts.MentionsAny(binder.operands().first(binds))) {
      binder = Freshen(binder);
    }
    const Term range = binder.Is(Kind::kLambda)
                           ? AllInRange(facts.graph(), LambdaView(binder).index,
                                        ShapeOf(binder))
                           : InRange(binder[0], binder[binds]);
    const size_t bodies = binder.Is(Kind::kRecurrence) ? binds - 1 : 1;
    Terms operands = binder.node().operands;
    for (size_t i = binds; i < operands.size(); ++i) {
      const bool in_body = i + bodies >= operands.size();
      operands[i] = Run(operands[i], in_body ? facts.With(range) : facts);
    }
    return Rebuild(binder, operands);
  }

  TermSpan states_;
  absl::FunctionRef<Term(Term, Facts&)> replace_;
  absl::flat_hash_map<std::pair<Term, Facts*>, Term> done_;
};

}  // namespace

Term ReplaceStateReads(Term term, Facts& facts, TermSpan states,
                       absl::FunctionRef<Term(Term, Facts&)> replace) {
  Replacer replacer(states, replace);
  const Term replaced = replacer.Run(term, facts);
  return replacer.exhausted() ? Term() : replaced;
}

}  // namespace tileproof::prover
