// The ops of the linalg dialect that are not structured.

#include "mlir/Dialect/Linalg/IR/Linalg.h"

#include <cstdint>
#include <numeric>
#include <vector>

#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/types.h"
#include "verify/terms/algebra.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace linalg = mlir::linalg;

// The structured op around it binds it for each point.
absl::Status RunIndex(Executor&, linalg::IndexOp) { return absl::OkStatus(); }

// How a packed tensor holds a plain one: tile numbers, then places in the tile.
class Packing {
 public:
  template <typename Op>
  Packing(Executor& executor, Op op, TermSpan plain, TermSpan packed)
      : tiled_(op.getInnerDimsPos()),
        order_(op.getOuterDimsPerm()),
        tiles_(plain.size(), executor.graph().Int(1)) {
    Graph& graph = executor.graph();
    if (order_.empty()) {
      order_.resize(plain.size());
      std::iota(order_.begin(), order_.end(), 0);
    }
    const Terms sizes = executor.Indices(op.getMixedTiles());
    for (auto [dimension, size] : llvm::zip(tiled_, sizes))
      tiles_[dimension] = size;
    executor.Require(AllPositive(graph, sizes), "its tiles are not empty");
    executor.Require(AllEqual(graph, sizes, packed.subspan(plain.size())),
                     "its tiles are the packed tensor's last sizes");
    covered_.resize(plain.size());
    Terms fits;
    Terms tight;
    for (auto [i, dimension] : llvm::enumerate(order_)) {
      covered_[dimension] = packed[i] * tiles_[dimension];
      fits.push_back(LessEqual(plain[dimension], covered_[dimension]));
      tight.push_back(
          Less(covered_[dimension], plain[dimension] + tiles_[dimension]));
    }
    executor.Require(All(graph, fits), "the packed tensor has enough tiles");
    // The dialect leaves open whether there may be tiles of padding alone.
    executor.Demand(All(graph, tight), "the packed tensor has no spare tiles");
  }

  Terms PlainIndex(TermSpan packed) const {
    Terms plain(order_.size());
    for (auto [i, dimension] : llvm::enumerate(order_)) {
      plain[dimension] = packed[i] * tiles_[dimension];
    }
    for (auto [i, dimension] : llvm::enumerate(tiled_)) {
      plain[dimension] = plain[dimension] + packed[order_.size() + i];
    }
    return plain;
  }

  Terms PackedIndex(TermSpan plain) const {
    Terms packed;
    for (int64_t i : order_) packed.push_back(FloorDiv(plain[i], tiles_[i]));
    for (int64_t i : tiled_) packed.push_back(Mod(plain[i], tiles_[i]));
    return packed;
  }

  // The plain shape that would fill every tile.
  const Terms& covered() const { return covered_; }

 private:
  llvm::SmallVector<int64_t> tiled_;
  llvm::SmallVector<int64_t> order_;
  Terms tiles_;
  Terms covered_;
};

Term Pack(Executor& executor, linalg::PackOp op) {
  Graph& graph = executor.graph();
  const Terms plain = executor.Shape(op.getSource());
  const Terms packed = executor.Shape(op.getDest());
  const Packing packing(executor, op, plain, packed);
  if (!op.getPaddingValue()) {
    executor.Require(AllEqual(graph, packing.covered(), plain),
                     "its tiles divide the sizes");
  }
  return Tabulate(graph, packed, [&](TermSpan index) {
    const Terms from = packing.PlainIndex(index);
    const Term element = Read(executor.TermOf(op.getSource()), from);
    if (!op.getPaddingValue()) return element;
    return Ite(AllInRange(graph, from, plain), element,
               executor.TermOf(op.getPaddingValue()));
  });
}

Term Unpack(Executor& executor, linalg::UnPackOp op) {
  const Terms plain = executor.Shape(op.getDest());
  const Packing packing(executor, op, plain, executor.Shape(op.getSource()));
  return Tabulate(executor.graph(), plain, [&](TermSpan index) {
    return Read(executor.TermOf(op.getSource()), packing.PackedIndex(index));
  });
}

// As upstream decomposes it: exp(x - max) over the sum of the same.
absl::Status RunSoftmax(Executor& executor, linalg::SoftmaxOp op) {
  Graph& graph = executor.graph();
  const Sort sort = SortOf(op.getInput().getType());
  const bool on_memrefs = op.hasPureBufferSemantics();
  if (!(on_memrefs || op.hasPureTensorSemantics()) || !sort.IsFloat() ||
      sort != SortOf(op.getOutput().getType()) ||
      !NeutralElement(graph, ScalarOp::kMaxNumF, sort)) {
    return Unsupported(
        "it has semantics here only on operands of one kind and float type");
  }
  if (on_memrefs) {
    const View from = executor.ViewOf(op.getInput());
    if (from.buffer == executor.ViewOf(op.getOutput()).buffer) {
      return Unsupported("its operands share memory");
    }
    TouchAll(executor, from, /*writes=*/false);
  }
  const Term input = on_memrefs
                         ? Contents(executor, executor.ViewOf(op.getInput()))
                         : executor.TermOf(op.getInput());
  const Terms shape = executor.Shape(op.getInput());
  executor.Require(AllEqual(graph, shape, executor.Shape(op.getOutput())),
                   "its operands' shapes agree");
  const size_t along = op.getDimension();
  const auto row_of = [&](TermSpan index) {
    Terms row(index.begin(), index.end());
    row.erase(row.begin() + along);
    return row;
  };
  const auto reduce = [&](Term array, ScalarOp combiner, Term initial) {
    const Terms index = FreshIndex(graph, shape.size());
    const Term accumulator = graph.Variable(sort);
    return Lambda(row_of(index), row_of(shape),
                  Fold(index[along], accumulator, shape[along], initial,
                       Compute({combiner}, {Read(array, index), accumulator})));
  };
  const Term largest = reduce(input, ScalarOp::kMaxNumF,
                              NeutralElement(graph, ScalarOp::kMaxNumF, sort));
  const Term powers = Tabulate(graph, shape, [&](TermSpan index) {
    return Compute(
        {ScalarOp::kOpaque, 0, graph.NameNumber("math.exp")},
        {Compute({ScalarOp::kSubF},
                 {Read(input, index), Read(largest, row_of(index))})});
  });
  const Term total = reduce(powers, ScalarOp::kAddF, graph.Constant(sort, 0));
  const Term result = Tabulate(graph, shape, [&](TermSpan index) {
    return Compute({ScalarOp::kDivF},
                   {Read(powers, index), Read(total, row_of(index))});
  });
  if (on_memrefs)
    return CopyInto(executor, result, executor.ViewOf(op.getOutput()));
  executor.Bind(op->getResult(0), result);
  return absl::OkStatus();
}

}  // namespace

void AddLinalgOps(OpTable& table) {
  table.Add(RunSoftmax);
  table.Add(RunIndex);
  table.Add(Pack);
  table.Add(Unpack);
}

}  // namespace tileproof::prover
