#include "verify/expressions/mismatch.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "verify/expressions/find_reads.h"
#include "verify/expressions/notation.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

// Names the element's index, and after it the loops.
std::string Letter(size_t number) {
  constexpr std::string_view kLetters = "ijklmnpqrstuvw";
  return number < kLetters.size() ? std::string(1, kLetters[number])
                                  : absl::StrCat("i", number);
}

// Keeps the guards that bear on the index: the loops that it depends on, and
// the branches on those or on the element.
void DropUnrelatedGuards(SymbolicRead& read, Terms element) {
  Terms related = read.index;
  Terms others;
  for (const Guard& guard : llvm::reverse(read.guards)) {
    if (!guard.counter) continue;
    const bool is_used = absl::c_any_of(
        related, [&](Term term) { return term.Mentions(guard.counter); });
    if (is_used) related.push_back(guard.condition);
    (is_used ? element : others).push_back(guard.counter);
  }
  std::erase_if(read.guards, [&](const Guard& guard) {
    const Term subject = guard.counter ? guard.counter : guard.condition;
    return subject.MentionsAny(others) || !subject.MentionsAny(element);
  });
}

// Simplifies each guard by those before it, and the index by all.
void Simplify(SymbolicRead& read, Facts* facts) {
  std::vector<Guard> guards;
  for (const auto& [counter, condition] : read.guards) {
    if (counter) {
      guards.push_back({counter, facts->Simplify(condition)});
      facts = &facts->With(InRange(counter, condition));
      continue;
    }
    for (Term part : Conjuncts(condition)) {
      part = facts->Simplify(part);
      if (part.IsTrue()) continue;
      guards.push_back({{}, part});
      facts = &facts->With(part);
    }
  }
  read = {facts->Simplify(read.index), guards};
}

class Expresser {
 public:
  Expresser(const Proof& proof, const std::vector<ArgumentValue>& values,
            const WrongElement& wrong)
      : proof_(proof), wrong_(wrong), assignment_{{}, values} {
    for (auto [number, argument, value] :
         llvm::enumerate(proof.arguments(), values)) {
      const std::string name = absl::StrCat("(%arg", number);
      Bind(argument.shape, value.sizes, "dim" + name);
      if (!argument.layout) continue;
      Bind(argument.layout->strides, value.strides, "stride" + name);
      Bind(argument.layout->offset, value.offset, "offset" + name + ")");
    }
  }

  std::optional<IndexMismatch> Run() {
    const Term source = ArrayOf(wrong_.output, proof_.source().execution);
    const Term target = ArrayOf(wrong_.output, proof_.target().execution);
    if (!source || !target) return std::nullopt;
    Graph& graph = source.graph();
    IndexMismatch mismatch = *wrong_.mismatch;
    const Terms index = FreshIndex(graph, wrong_.index.size());
    for (auto [d, variable] : llvm::enumerate(index)) {
      mismatch.names.push_back(Letter(d));
      Bind(variable, wrong_.index[d], Letter(d));
    }
    Facts& inside = proof_.source().execution.facts->With(
        AllInRange(graph, index, ShapeOf(source)));
    if (!Express(source, index, inside, mismatch.source) ||
        !Express(target, index, inside, mismatch.target) ||
        (mismatch.source.expressions == mismatch.target.expressions &&
         mismatch.source.conditions == mismatch.target.conditions)) {
      return std::nullopt;
    }
    return mismatch;
  }

 private:
  void Bind(Term term, int64_t value, const std::string& name) {
    if (!term.Is(Kind::kVariable)) return;
    assignment_.variables.try_emplace(term, value);
    names_.try_emplace(term, name);
  }

  void Bind(TermSpan terms, const std::vector<int64_t>& values,
            const std::string& prefix) {
    for (auto [d, term, value] : llvm::enumerate(terms, values))
      Bind(term, value, absl::StrCat(prefix, ", ", d, ")"));
  }

  bool Express(Term array, const Terms& index, Facts& facts,
               IndexedRead& side) const {
    const Term value = Read(array, index);
    const int argument = wrong_.mismatch->argument;
    std::optional<SymbolicRead> read =
        side.index ? FindRead(value, assignment_, argument, *side.index)
                   : FindOnlyRead(value, assignment_, argument);
    if (!read) return false;
    Simplify(*read, &facts);
    DropUnrelatedGuards(*read, index);
    return Write(*read, side);
  }

  bool Write(const SymbolicRead& read, IndexedRead& side) const {
    TermMap<std::string> names = names_;
    size_t letters = wrong_.index.size();
    for (const auto& [counter, condition] : read.guards) {
      const std::optional<std::string> text = Notate(condition, names);
      if (!text) return false;
      if (counter) names[counter] = Letter(letters++);
      side.conditions.push_back(counter ? names[counter] + " < " + *text
                                        : *text);
    }
    for (Term term : read.index) {
      const std::optional<std::string> text = Notate(term, names);
      if (!text) return false;
      side.expressions.push_back(*text);
    }
    return true;
  }

  const Proof& proof_;
  const WrongElement& wrong_;
  Assignment assignment_;
  TermMap<std::string> names_;
};

}  // namespace

void ExpressMismatch(const Proof& proof, Refuted& refuted) {
  auto* wrong = std::get_if<WrongElement>(&refuted.witness);
  if (wrong == nullptr || !wrong->mismatch) return;
  // The proof has terms only if it got through both programs.
  wrong->mismatch = proof.target().execution.facts == nullptr
                        ? std::nullopt
                        : Expresser(proof, *refuted.values, *wrong).Run();
}

}  // namespace tileproof::prover
