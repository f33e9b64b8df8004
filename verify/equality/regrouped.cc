#include <iterator>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/equality/alignment.h"
#include "verify/equality/by_reads.h"
#include "verify/equality/loop_order.h"
#include "verify/equality/reductions.h"
#include "verify/equality/sequence.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int kMostVisits = 4096;

// Lists the operands of a tree of one op, through loops and choices. It leaves
// out neutral ones, and each +0 of a float sum.
class Flattener {
 public:
  Flattener(Matcher& matcher, ScalarOp op, Term neutral, bool is_source)
      : matcher_(matcher), op_(op), neutral_(neutral), is_source_(is_source) {}

  Sequence Run(Term term, Facts& facts) {
    Sequence operands;
    Flatten(term, {}, facts, /*always=*/true, operands);
    return operands;
  }

  bool dropped_zero() const { return dropped_zero_; }
  // Whether a +0 is among the operands for certain, so that more change
  // nothing.
  bool has_zero() const { return has_zero_; }

 private:
  // Returns false unless `accumulator`, if the term mentions it, is exactly one
  // of the operands; it is not listed.
  bool Flatten(Term term, Term accumulator, Facts& facts, bool always,
               Sequence& out) {
    if (term == accumulator || IsSameValue(term, neutral_)) return true;
    if (op_ == ScalarOp::kAddF && term.IsConstant(0)) {
      dropped_zero_ = true;
      has_zero_ |= always;
      return true;
    }
    const auto carries = [&](Term part) {
      return accumulator && part.Mentions(accumulator);
    };
    if (++visits_ < kMostVisits) {
      if (IsExpandable(term)) {
        const Term element = facts.Simplify(Expand(term));
        return carries(element) == carries(term) &&
               Flatten(element, accumulator, facts, always, out);
      }
      if (Regroups(term)) {
        return !(carries(term[0]) && carries(term[1])) &&
               Flatten(term[0], accumulator, facts, always, out) &&
               Flatten(term[1], accumulator, facts, always, out);
      }
      if (term.Is(Kind::kIte)) {
        return !carries(term[0]) && carries(term[1]) == carries(term[2]) &&
               Branch(term[0], term[1], accumulator, facts, out) &&
               Branch(Not(term[0]), term[2], accumulator, facts, out);
      }
      if (term.Is(Kind::kFold) && !carries(FoldView(term).step) &&
          !carries(FoldView(term).count)) {
        if (std::optional<Step> loop = Loop(term, facts)) {
          const bool flat =
              Flatten(FoldView(term).initial, accumulator, facts, always, out);
          out.push_back(*std::move(loop));
          return flat;
        }
      }
    }
    out.push_back({term});
    return !carries(term);
  }

  // The source may shed its poison flags; partial results of the target could
  // break them where the source's order does not.
  bool Regroups(Term term) {
    if (!IsOp(term, op_)) return false;
    const int64_t flags = OperationOf(term).flags;
    if (!is_source_) return (flags & kPoisonFlags) == 0;
    return IsAssociative(op_) || matcher_.Use(&Allowances::reassoc, flags);
  }

  bool Branch(Term condition, Term term, Term accumulator, Facts& facts,
              Sequence& out) {
    Sequence body;
    if (!Flatten(term, accumulator, facts.With(condition), false, body)) {
      return false;
    }
    if (body.size() == 1 && body[0].action) {
      out.push_back({Ite(condition, body[0].action, neutral_)});
    } else if (!body.empty()) {
      out.push_back(Guarded(condition, std::move(body)));
    }
    return true;
  }

  std::optional<Step> Loop(Term term, Facts& facts) {
    const FoldView fold(Freshen(term));
    Step loop{{}, fold.counter, fold.count, {}};
    if (!fold.step.Mentions(fold.accumulator) ||
        !Flatten(fold.step, fold.accumulator,
                 facts.With(InRange(fold.counter, fold.count)), false,
                 loop.body)) {
      return std::nullopt;
    }
    return loop;
  }

  Matcher& matcher_;
  ScalarOp op_;
  Term neutral_;
  bool is_source_;
  bool dropped_zero_ = false;
  bool has_zero_ = false;
  int visits_ = 0;
};

// Removes the steps, operands or whole loops, that have a partner.
void CancelPairs(Matcher& matcher, Sequence& source, Sequence& target,
                 const Idleness& idle, Facts& facts) {
  std::erase_if(source, [&](const Step& before) {
    const auto partner = absl::c_find_if(target, [&](const Step& after) {
      return bool(before.action) == bool(after.action) &&
             SequencesAlign(matcher, {before}, {after}, idle, facts);
    });
    if (partner == target.end()) return false;
    target.erase(partner);
    return true;
  });
}

bool AlignInAnyOrder(Matcher& matcher, const Sequence& source,
                     const Sequence& target, const Idleness& idle,
                     Facts& facts) {
  const auto by_reads = [&] {
    return AlignByReads(matcher, source, target, idle, facts);
  };
  if (matcher.Guess(by_reads) ||
      SequencesAlign(matcher, source, target, idle, facts)) {
    return true;
  }
  const auto sorted = [&](const Sequence& side) {
    std::optional<Sequence> order = InMemoryOrder(side);
    if (order) return *order;
    const std::optional<Sequence> padded = Rectangular(side, idle.exact, facts);
    return padded ? InMemoryOrder(*padded).value_or(side) : side;
  };
  if (SequencesAlign(matcher, sorted(source), sorted(target), idle, facts))
    return true;
  for (const bool of_source : {false, true}) {
    const auto aligns = [&](const Sequence& order) {
      return !matcher.gave_up() && matcher.Guess([&] {
        return SequencesAlign(matcher, of_source ? order : source,
                              of_source ? target : order, idle, facts);
      });
    };
    const Sequence& side = of_source ? source : target;
    if (AnyLoopOrder(side, aligns)) return true;
    const std::optional<Sequence> padded = Rectangular(side, idle.exact, facts);
    if (padded && AnyLoopOrder(*padded, aligns)) return true;
  }
  return !matcher.guessing() && by_reads();
}

bool IsJust(const Sequence& operands, Term term) {
  return operands.size() == 1 && operands[0].action == term;
}

}  // namespace

bool MatchRegrouped(Matcher& matcher, Term source, Term target,
                    ScalarOperation combiner, Facts& facts) {
  const ScalarOp op = combiner.op;
  const Term neutral = NeutralElement(facts.graph(), op, source.sort());
  if (!neutral || !IsCommutative(op)) return false;
  Flattener of_source(matcher, op, neutral, /*is_source=*/true);
  Flattener of_target(matcher, op, neutral, /*is_source=*/false);
  Sequence before = of_source.Run(source, facts);
  if (IsJust(before, source)) return false;
  Sequence after = of_target.Run(target, facts);

  Idleness idle{.exact = neutral, .anywhere = true};
  if (op == ScalarOp::kAddF) {
    idle.plus_zero = facts.graph().Constant(source.sort(), 0);
    idle.zero_is_harmless = [&] {
      return (of_source.has_zero() && of_target.has_zero()) ||
             matcher.Use(&Allowances::nsz, combiner.flags);
    };
    if ((of_source.dropped_zero() || of_target.dropped_zero()) &&
        !idle.zero_is_harmless()) {
      return false;
    }
  }
  CancelPairs(matcher, before, after, idle, facts);
  return AlignInAnyOrder(matcher, before, after, idle, facts);
}

}  // namespace tileproof::prover
