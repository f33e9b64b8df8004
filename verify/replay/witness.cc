#include "verify/replay/witness.h"

#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/replay/blame.h"
#include "verify/replay/mismatch.h"
#include "verify/site.h"

namespace tileproof::replay {
namespace {

// The body of a named op is not in the user's text.
Site VisibleSite(mlir::Operation* op) {
  auto structured = op->getParentOfType<mlir::linalg::LinalgOp>();
  const bool hidden = structured && (op->getLoc() == structured.getLoc() ||
                                     mlir::isa<mlir::UnknownLoc>(op->getLoc()));
  return SiteOf(hidden ? structured : op);
}

// The op that gives an output, as far as the text alone shows it.
mlir::Operation* Producer(const Problem& problem, Output output) {
  mlir::func::FuncOp function = problem.target().function;
  mlir::Operation* exit = function.front().getTerminator();
  if (!function.getBody().hasOneBlock()) return function;
  if (output.kind == Output::Kind::kArgument) {
    for (mlir::Operation& op : llvm::reverse(function.front())) {
      if (op.getNumRegions() != 0) return &op;
    }
    return exit;
  }
  mlir::Operation* op = exit->getOperand(output.number).getDefiningOp();
  return op != nullptr ? op : exit;
}

ElementValue Describe(const Problem& problem,
                      const std::vector<Argument>& arguments, Output output,
                      Scalar value, const std::vector<Origin>& reads) {
  ElementValue described{problem.TypeOf(output).Print(value), {}};
  for (const Origin& read : reads) {
    const Argument& argument = arguments[read.argument];
    // What lies between a memref's elements has no index.
    if (read.payload >= argument.layout.count()) continue;
    described.reads.push_back(
        {read.argument,
         IndexSpan(Delinearize(read.payload, argument.layout.sizes)).vec(),
         problem.TypeOf(read.argument).Print(argument.element(read.payload))});
  }
  return described;
}

}  // namespace

// The values outlive the search, which owns the constants that they draw on.
std::vector<ArgumentValue> Export(const Problem& problem, Input input) {
  const auto constants =
      std::make_shared<const std::vector<double>>(input.data.constants.vec());
  input.data.constants = *constants;
  const std::vector<Argument> arguments = *problem.Arguments(input);
  std::vector<ArgumentValue> values;
  for (const Argument& argument : arguments) {
    const Layout& layout = argument.layout;
    values.push_back({IndexSpan(layout.sizes).vec(),
                      IndexSpan(layout.strides).vec(), layout.offset,
                      [constants, type = problem.TypeOf(std::ssize(values)),
                       memory = MemoryOf(argument)](int64_t address) {
                        return type.Encode(memory(address));
                      }});
  }
  return values;
}

std::optional<Refuted> Explain(const Problem& problem, const Finding& finding) {
  const std::vector<Argument> arguments = *problem.Arguments(finding.input);
  MachineOptions options = finding.options;
  options.traces = true;
  // It has finished once, and what has been found must not be lost.
  options.max_work = std::numeric_limits<int64_t>::max();
  options.deadline = absl::InfiniteFuture();
  Pair pair(problem, arguments, options);
  if (!pair.DiffersAt(finding.place)) return std::nullopt;

  Refuted refuted;
  refuted.values = Export(problem, finding.input);
  for (int i = 0; i < std::ssize(arguments); ++i) {
    refuted.arguments.push_back(problem.Describe(i, arguments[i]));
  }
  if (const std::optional<Stop>& stop = pair.target.machine().stop()) {
    refuted.site = VisibleSite(stop->op);
    refuted.witness = UndefinedOperation{stop->what, stop->iteration};
    if (stop->kind == Stop::Kind::kRace) refuted.witness = stop->race;
    return refuted;
  }
  const Output output = *finding.place.output;
  refuted.site = SiteOf(Producer(problem, output));
  if (!finding.place.index) {
    refuted.witness = WrongShape{output, pair.source.Get(output).sizes(),
                                 pair.target.Get(output).sizes()};
    return refuted;
  }
  const Scalar expected = pair.Element(pair.source, finding.place);
  const Scalar actual = pair.Element(pair.target, finding.place);
  const Cone source(pair.source.machine().provenance(), expected);
  const Cone target(pair.target.machine().provenance(), actual);
  const Blame blame = AssignBlame(problem.source(), source, target);
  if (blame.op != nullptr) refuted.site = VisibleSite(blame.op);
  refuted.witness = WrongElement{
      output, IndexSpan(*finding.place.index).vec(),
      Describe(problem, arguments, output, expected, blame.source_reads),
      Describe(problem, arguments, output, actual, blame.target_reads),
      FindMismatch(arguments, source, target)};
  return refuted;
}

}  // namespace tileproof::replay
