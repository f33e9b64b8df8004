#include "verify/launch/writes.h"

#include "verify/launch/invert.h"
#include "verify/terms/array.h"

namespace tileproof::launch {

std::optional<Writes> Writes::Prove(Inquiry& inquiry, mlir::Operation* op,
                                    const Memory& memory, const Domain& domain,
                                    Term position) {
  position = domain.facts().Simplify(position);
  const Digits digits(domain, {position});
  Facts& facts = digits.facts();
  std::optional<Terms> index;
  if (!digits.ProveAbout({digits.In(position)}, [&](Facts& known) {
        index = Locate(inquiry, memory, digits.In(position), known);
        return index.has_value();
      })) {
    inquiry.Fail(op, "could not prove that it writes inside its buffer", facts);
    return std::nullopt;
  }

  Graph& graph = inquiry.graph();
  const Terms any = FreshIndex(graph, memory.shape.size());
  Writes writes(digits, Domain(domain.outside()).OverEach(any, memory.shape));
  Facts& of_any = writes.elements_.facts();
  Terms named = any;
  for (auto [i, size] : llvm::zip_equal(named, memory.shape)) {
    if (size.IsConstant(1)) i = graph.Int(0);
  }
  const Term wanted = of_any.Simplify(memory.PositionOf(named));
  writes.index_ = *index;
  writes.writer_ = Invert(domain, {{position, wanted}}, of_any);
  writes.covered_ =
      of_any.Simplify(And(domain.Contains(writes.writer_),
                          Equal(domain.At(writes.writer_, position), wanted)));
  if (!inquiry.Require(facts,
                       AllEqual(graph, writes.WriterOf(*index),
                                digits.In(domain.variables())),
                       op, "each element has one writer")) {
    return std::nullopt;
  }
  return writes;
}

}  // namespace tileproof::launch
