#include <vector>

#include "absl/strings/str_cat.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/equality/matcher.h"
#include "verify/rewrites/checkers.h"
#include "verify/site.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kPatience = 2000;

// Some loops of an op, numbered together in row-major order.
struct LoopGroup {
  Terms variables;
  Terms extents;
};

// The loops that index the first output, in its order, and all the others.
struct IterationSpace {
  explicit IterationSpace(const LoopRecord& record) {
    auto op = mlir::cast<mlir::linalg::LinalgOp>(record.op);
    const mlir::AffineMap map =
        op.getMatchingIndexingMap(op.getDpsInitOperand(0));
    const auto add = [&](LoopGroup& group, unsigned loop) {
      group.variables.push_back(record.point[loop]);
      group.extents.push_back(record.counts[loop]);
    };
    for (mlir::AffineExpr index : map.getResults()) {
      for (unsigned loop = 0; loop < map.getNumDims(); ++loop) {
        if (index.isFunctionOfDim(loop) &&
            !llvm::is_contained(output.variables, record.point[loop])) {
          add(output, loop);
        }
      }
    }
    for (unsigned loop = 0; loop < map.getNumDims(); ++loop) {
      if (!map.isFunctionOfDim(loop)) add(reduced, loop);
    }
  }

  Terms Sizes(Graph& graph) const {
    return {Product(graph, output.extents), Product(graph, reduced.extents)};
  }

  LoopGroup output;
  LoopGroup reduced;
};

std::vector<const LoopRecord*> Combinations(const Execution& execution) {
  std::vector<const LoopRecord*> found;
  for (const LoopRecord& record : execution.loops) {
    if (record.inputs.size() >= 2) found.push_back(&record);
  }
  return found;
}

// The target's inputs at the point that has the source point's number.
Terms InputsAtSamePoint(Graph& graph, const IterationSpace& from,
                        const IterationSpace& to, TermSpan inputs) {
  Terms variables;
  Terms values;
  for (const auto group : {&IterationSpace::output, &IterationSpace::reduced}) {
    TermSpan point = (from.*group).variables;
    TermSpan before = (from.*group).extents;
    TermSpan after = (to.*group).extents;
    llvm::append_range(variables, (to.*group).variables);
    // Outer loops of equal extents pair directly, which spares divisions.
    while (!before.empty() && !after.empty() && before[0] == after[0]) {
      values.push_back(point[0]);
      for (TermSpan* rest : {&point, &before, &after}) rest->remove_prefix(1);
    }
    llvm::append_range(values,
                       Delinearize(Linearize(graph, point, before), after));
  }
  Terms moved;
  for (Term input : inputs)
    moved.push_back(Substitute(input, variables, values));
  return moved;
}

Objection Correspond(Proof& proof, const LoopRecord& source,
                     const LoopRecord& target) {
  Graph& graph = target.facts->graph();
  const IterationSpace before(source);
  const IterationSpace after(target);
  if (Objection objection = ProveEqual(
          proof, target, "its numbers of outputs and of steps for each",
          after.Sizes(graph), "the source's", before.Sizes(graph))) {
    return objection;
  }
  Facts& inside =
      target.facts->With(AllInRange(graph, source.point, source.counts));
  const Terms inputs = InputsAtSamePoint(graph, before, after, target.inputs);
  // Either op may list its inputs in any order.
  const bool agree = llvm::all_of(source.inputs, [&](Term wanted) {
    return llvm::any_of(inputs, [&](Term input) {
      // A wrong pairing of deep terms may use up a matcher's patience.
      return Matcher(proof.solver(), *proof.source().execution.facts, {},
                     kPatience)
          .Refines(wanted, input, inside);
    });
  });
  if (agree && inputs.size() == source.inputs.size()) return std::nullopt;
  return Unknown{
      "could not prove that its index maps agree with the source op's",
      SiteOf(target.op)};
}

}  // namespace

Objection IterationsCorrespond(Proof& proof) {
  const auto before = Combinations(proof.source().execution);
  const auto after = Combinations(proof.target().execution);
  if (before.size() != after.size()) {
    return Broken(proof.target().function,
                  absl::StrCat("it runs ", after.size(),
                               " ops of several inputs, where the source runs ",
                               before.size()));
  }
  for (auto [source, target] : llvm::zip(before, after)) {
    // These rewrites leave an elementwise op as it is.
    if (mlir::cast<mlir::linalg::LinalgOp>(source->op).isAllParallelLoops()) {
      continue;
    }
    if (Objection objection = Correspond(proof, *source, *target))
      return objection;
  }
  return std::nullopt;
}

}  // namespace tileproof::prover
