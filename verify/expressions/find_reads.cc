#include "verify/expressions/find_reads.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "llvm/Support/MathExtras.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

// About 20 ms.
constexpr int64_t kMostSteps = 200'000;

class Walker {
 public:
  // Without `wanted`, it takes only the first and last iteration of each loop.
  Walker(Assignment assignment, int argument,
         const std::vector<int64_t>* wanted)
      : assignment_(std::move(assignment)),
        argument_(argument),
        wanted_(wanted) {}

  std::optional<SymbolicRead> Run(Term value) {
    Visit(value);
    if (reads_.size() != 1 || (!wanted_ && (lost_ || steps_ > kMostSteps)))
      return std::nullopt;
    return reads_[0];
  }

 private:
  bool done() const {
    return steps_ > kMostSteps || reads_.size() > (wanted_ ? 0U : 1U);
  }

  bool ReadsArgument(Term term) {
    if (term.Is(Kind::kInput)) return term.value() == argument_;
    if (auto known = reads_argument_.find(term); known != reads_argument_.end())
      return known->second;
    const bool reads = absl::c_any_of(
        term.operands(), [this](Term part) { return ReadsArgument(part); });
    return reads_argument_[term] = reads;
  }

  Term Expanded(Term read) {
    if (!expanded_.contains(read)) expanded_[read] = Expand(read);
    return expanded_[read];
  }

  Term Load(Term input, TermSpan index) {
    const ArgumentValue& value = assignment_.arguments[input.value()];
    int64_t address = value.offset;
    for (size_t d = 0; d < index.size(); ++d) {
      const std::optional<int64_t> i = Ground(index[d]).AsConstant();
      if (!i || *i < 0 || *i >= value.sizes[d]) return Read(input, index);
      address += *i * value.strides[d];
    }
    const Sort sort = input.sort();
    const uint64_t bits = value.bits(address);
    return input.graph().Constant(
        sort, sort.IsFloat() ? static_cast<int64_t>(bits)
                             : llvm::SignExtend64(bits, sort.width));
  }

  // A constant, if the assignment decides the term.
  Term Ground(Term term) {
    if (++steps_ > kMostSteps || term.node().binds > 0) return term;
    if (auto known = assignment_.variables.find(term);
        known != assignment_.variables.end()) {
      return term.graph().Int(known->second);
    }
    if (IsExpandable(term)) return Ground(Expanded(term));
    if (term.Is(Kind::kRead) && term[0].Is(Kind::kInput))
      return Load(term[0], term.operands().subspan(1));
    return MapOperands(term, [this](Term part) { return Ground(part); });
  }

  void Visit(Term term) {
    ++steps_;
    if (done() || !ReadsArgument(term)) return;
    if (!term.MentionsAny(counters_) && !visited_.insert(term).second) return;
    if (IsExpandable(term)) {
      Visit(Expanded(term));
    } else if (term.Is(Kind::kIte)) {
      VisitBranch(term);
    } else if (term.Is(Kind::kFold)) {
      VisitLoop(absl::c_linear_search(counters_, term[0]) ? Freshen(term)
                                                          : term);
    } else if (term.node().binds > 0) {
      lost_ = true;
    } else {
      if (term.Is(Kind::kRead) && term[0].Is(Kind::kInput) &&
          ReadsArgument(term[0])) {
        Record(term.operands().subspan(1));
      }
      for (Term operand : term.operands()) Visit(operand);
    }
  }

  void VisitBranch(Term choice) {
    Visit(choice[0]);
    const std::optional<int64_t> holds = Ground(choice[0]).AsConstant();
    lost_ |= !holds;
    if (!holds) return;
    guards_.push_back({{}, *holds != 0 ? choice[0] : Not(choice[0])});
    Visit(choice[*holds != 0 ? 1 : 2]);
    guards_.pop_back();
  }

  void VisitLoop(Term fold) {
    const FoldView loop(fold);
    Visit(loop.initial);
    if (!ReadsArgument(loop.step)) return;
    const std::optional<int64_t> count = Ground(loop.count).AsConstant();
    lost_ |= !count;
    if (!count) return;
    guards_.push_back({loop.counter, loop.count});
    counters_.push_back(loop.counter);
    const int64_t step = wanted_ ? 1 : std::max<int64_t>(*count - 1, 1);
    for (int64_t i = 0; i < *count && !done(); i += step) {
      assignment_.variables[loop.counter] = i;
      Visit(loop.step);
    }
    counters_.pop_back();
    guards_.pop_back();
  }

  void Record(TermSpan index) {
    const bool counts =
        wanted_ ? std::ranges::equal(index, *wanted_,
                                     [this](Term term, int64_t i) {
                                       return Ground(term).IsConstant(i);
                                     })
                : reads_.empty() || TermSpan(reads_[0].index) != index;
    if (counts) reads_.push_back({Terms(index.begin(), index.end()), guards_});
  }

  Assignment assignment_;
  const int argument_;
  const std::vector<int64_t>* const wanted_;
  std::vector<Guard> guards_;
  Terms counters_;
  std::vector<SymbolicRead> reads_;
  TermMap<bool> reads_argument_;
  TermMap<Term> expanded_;
  absl::flat_hash_set<Term> visited_;
  int64_t steps_ = 0;
  bool lost_ = false;  // Whether some part could not be followed.
};

}  // namespace

std::optional<SymbolicRead> FindRead(Term value, Assignment assignment,
                                     int argument,
                                     const std::vector<int64_t>& index) {
  return Walker(std::move(assignment), argument, &index).Run(value);
}

std::optional<SymbolicRead> FindOnlyRead(Term value, Assignment assignment,
                                         int argument) {
  return Walker(std::move(assignment), argument, nullptr).Run(value);
}

}  // namespace tileproof::prover
