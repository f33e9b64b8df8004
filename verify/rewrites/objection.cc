#include "verify/rewrites/objection.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/proof/leads.h"
#include "verify/site.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {

Verdict Broken(mlir::Operation* op, std::string what) {
  return Refuted{{}, SiteOf(op), BrokenObligation{std::move(what)}, {}};
}

Objection ProveEqual(Proof& proof, const LoopRecord& at, std::string_view what,
                     TermSpan found, std::string_view source, TermSpan wanted) {
  Graph& graph = at.facts->graph();
  const Term equal = AllEqual(graph, found, wanted);
  if (proof.assumptions().Prove(*at.facts, equal, {})) return std::nullopt;

  Terms shown(found.begin(), found.end());
  shown.insert(shown.end(), wanted.begin(), wanted.end());
  Terms sizes;
  for (const Argument& argument : proof.arguments()) {
    sizes.insert(sizes.end(), argument.shape.begin(), argument.shape.end());
  }
  // A model is a witness only if the sizes alone decide it.
  const Term differs = And(All(graph, at.facts->Conditions()), Not(equal));
  const bool of_sizes = llvm::all_of(equal.variables(), [&](Term variable) {
    return llvm::is_contained(sizes, variable);
  });
  shown.insert(shown.end(), sizes.begin(), sizes.end());
  const std::optional<Solver::Model> model =
      of_sizes ? FindSmallModel(proof.solver(), proof.arguments(),
                                And(differs, proof.assumptions().OnArguments()),
                                shown)
               : std::nullopt;
  if (!model) {
    return Unknown{absl::StrCat("could not prove that ", what, " are ", source),
                   SiteOf(at.op)};
  }
  const auto text = [&](TermSpan terms, std::string_view separator) {
    return absl::StrJoin(terms, separator, [&](std::string* out, Term term) {
      absl::StrAppend(out, model->at(term));
    });
  };
  Verdict verdict =
      Broken(at.op, absl::StrCat(what, " are ", text(found, ", "), ", but ",
                                 source, " are ", text(wanted, ", ")));
  mlir::func::FuncOp function = proof.source().function;
  for (auto [argument, type] :
       llvm::zip(proof.arguments(), function.getArgumentTypes())) {
    std::get<Refuted>(verdict).arguments.push_back(absl::StrCat(
        text(argument.shape, "x"), argument.shape.empty() ? "" : "x",
        mlir::debugString(mlir::getElementTypeOrSelf(type))));
  }
  return verdict;
}

}  // namespace tileproof::prover
