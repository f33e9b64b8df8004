#include "verify/proof/choices.h"

#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "verify/equality/rules.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/functions.h"
#include "verify/terms/scalar.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr size_t kLargestTable = 4096;

using Rule = absl::FunctionRef<Term(Term)>;

Term Rewritten(Term term, Rule rule, TermMap<Term>& known) {
  if (auto found = known.find(term); found != known.end()) return found->second;
  const Term result = rule(MapOperands(
      term, [&](Term part) { return Rewritten(part, rule, known); }));
  return known[term] = result;
}

// Applies `rule` to each term of each output, operands first.
FunctionRun Rewritten(FunctionRun run, Rule rule) {
  TermMap<Term> known;
  for (Datum& result : run.execution.results) {
    if (Term* term = std::get_if<Term>(&result))
      *term = Rewritten(*term, rule, known);
  }
  for (Buffer& buffer : run.execution.buffers) {
    buffer.contents = Rewritten(buffer.contents, rule, known);
  }
  return run;
}

bool IsTableRead(Term term) {
  return term.Is(Kind::kRead) && term[0].Is(Kind::kTable);
}

Terms EntriesOf(Term table) {
  Terms entries;
  for (int64_t bits : table.numbers()) {
    entries.push_back(table.graph().Constant(table.sort(), bits));
  }
  return entries;
}

// The read of a short table that an opaque function is applied to, or null.
Term TableOperand(Term call) {
  if (!IsOp(call, ScalarOp::kOpaque)) return {};
  const TermSpan operands = call.operands();
  const Term* read = absl::c_find_if(operands, IsTableRead);
  return read != operands.end() && read->sort().IsFloat() &&
                 (*read)[0].numbers().size() <= kLargestTable
             ? *read
             : Term();
}

// The call for each entry of that table.
Terms CallsOnEntries(Term call, Term read) {
  Terms calls;
  for (Term entry : EntriesOf(read[0])) {
    calls.push_back(MapOperands(
        call, [&](Term operand) { return operand == read ? entry : operand; }));
  }
  return calls;
}

// Gives the source's calls of constants the values that a target has for them.
class Folder {
 public:
  explicit Folder(const FunctionRun& target) {
    Rewritten(target, [&](Term term) {
      const Term read = TableOperand(term);
      const Terms parts = read                    ? CallsOnEntries(term, read)
                          : term.Is(Kind::kTable) ? EntriesOf(term)
                                                  : Terms{term};
      in_target_.insert(parts.begin(), parts.end());
      return term;
    });
  }

  Term Run(Term term) const {
    const Term read = TableOperand(term);
    if (!read) return ValueOf(term);
    std::vector<int64_t> bits;
    for (Term call : CallsOnEntries(term, read)) {
      const Term value = ValueOf(call);
      if (!value.Is(Kind::kConstant) || call.Is(Kind::kConstant)) return term;
      bits.push_back(value.value());
    }
    return Read(Table(term.graph(), term.sort(), bits), {read[1]});
  }

 private:
  // A library's result may lie next to the nearest float, unless that is as
  // likely exact as an integer is.
  Term ValueOf(Term call) const {
    const Term nearest =
        in_target_.contains(call) ? Term() : NearestValue(call);
    if (!nearest) return call;
    if (!nearest.Is(Kind::kConstant) || in_target_.contains(nearest) ||
        !FloatValue(nearest).isNormal() || FloatValue(nearest).isInteger()) {
      return nearest;
    }
    for (const bool down : {false, true}) {
      llvm::APFloat value = FloatValue(nearest);
      value.next(down);
      const Term neighbour = FloatConstant(call.graph(), value);
      if (value.isNormal() && in_target_.contains(neighbour)) return neighbour;
    }
    return nearest;
  }

  absl::flat_hash_set<Term> in_target_;
};

}  // namespace

FunctionRun WithOpaqueReordering(const FunctionRun& run) {
  return Rewritten(run, [](Term term) {
    const bool adds = IsOp(term, ScalarOp::kAddF);
    if (!adds && !IsOp(term, ScalarOp::kMulF)) return term;
    const int64_t flags = OperationOf(term).flags;
    if ((flags & kMayReassociate) == 0) return term;
    return Compute(
        {ScalarOp::kOpaque, flags,
         term.graph().NameNumber(adds ? "unordered sum" : "unordered product")},
        term.operands());
  });
}

FunctionRun WithKnownConstants(const FunctionRun& run, Matcher& matcher) {
  return Rewritten(run, [&](Term term) {
    const Term constant = ConstantBySolver(matcher, term, *run.execution.facts);
    return constant ? constant : term;
  });
}

FunctionRun WithNearestConstants(const FunctionRun& source,
                                 const FunctionRun& target) {
  const Folder folder(target);
  return Rewritten(source, [&](Term term) { return folder.Run(term); });
}

}  // namespace tileproof::prover
