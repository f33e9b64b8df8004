#include "codegen/kernel/row_kernel.h"

#include "codegen/kernel/node_tiles.h"
#include "codegen/kernel/row_block.h"
#include "codegen/kernel/scalar_ops.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Value;
using ::mlir::ValueRange;
using enum TileProgram::Role;
using Accumulator = TileProgram::Accumulator;
using Values = llvm::SmallVector<Value>;

// Only -0 leaves every float as it is when added.
mlir::TypedAttr NeutralElement(mlir::ImplicitLocOpBuilder& b,
                               arith::AtomicRMWKind kind, mlir::Type type) {
  if (kind == arith::AtomicRMWKind::addf) return b.getFloatAttr(type, -0.0);
  return arith::getIdentityValueAttr(kind, type, b, b.getLoc());
}

// The code for one block of the results.
class Rows {
 public:
  Rows(BlockBuilder& builder, const RowBlock& block)
      : builder_(builder),
        shares_terms_(block.columns == kK),
        whole_(builder, builder.Access(kM, block.columns, block.layout)),
        column_(builder, whole_.access().FirstColumn()) {}

  void Build() {
    for (const TileProgram::Reduction& reduction : program_.reductions) {
      const Values results =
          shares_terms_ ? ReduceTogether(reduction) : ReduceInOrder(reduction);
      for (auto [accumulator, result] : llvm::zip_equal(reduction, results)) {
        column_.Supply(accumulator.result, result);
        whole_.Supply(accumulator.result, Spread(result));
      }
    }
    if (!HasWholeRows()) {
      (shares_terms_ ? column_ : whole_).StoreOutputs();
      return;
    }
    AlongRows(program_.reduction_loops, {}, [](NodeTiles& nodes, ValueRange) {
      nodes.StoreOutputs();
      return Values();
    });
  }

 private:
  using Body = llvm::function_ref<Values(NodeTiles&, ValueRange)>;

  bool HasWholeRows() const {
    return llvm::any_of(program_.outputs[0].inner_first, [&](int dimension) {
      return program_.dimensions[dimension].role == kK;
    });
  }

  Value Spread(Value column) {
    const mlir::Type type =
        whole_.access().TypeOf(mlir::getElementTypeOrSelf(column));
    if (type == column.getType()) return column;
    return b_.create<tpk::BroadcastOp>(type, column);
  }

  // With no loops, what `body` computes stays in registers for the next one.
  Values AlongRows(llvm::ArrayRef<TileProgram::Loop> loops, ValueRange carried,
                   Body body) {
    if (program_.reduction_loops.empty()) return body(whole_, carried);
    if (loops.empty()) {
      NodeTiles in_loop = whole_;
      return body(in_loop, carried);
    }
    return builder_.BuildLoop(loops.front(), carried, [&](ValueRange values) {
      return AlongRows(loops.drop_front(), values, body);
    });
  }

  Values ReduceInOrder(const TileProgram::Reduction& reduction) {
    const Values initial = llvm::map_to_vector(
        reduction, [&](const Accumulator& a) { return whole_.Of(a.initial); });
    return AlongRows(
        program_.reduction_loops, initial,
        [&](NodeTiles& nodes, ValueRange sums) {
          for (auto [accumulator, sum] : llvm::zip_equal(reduction, sums)) {
            nodes.Supply(accumulator.sum, sum);
          }
          return Values(llvm::map_range(reduction, [&](const Accumulator& a) {
            return nodes.Of(a.next);
          }));
        });
  }

  // Each place of the tile sums its own terms, and then the lanes combine them.
  Values ReduceTogether(const TileProgram::Reduction& reduction) {
    const Values neutral = llvm::map_to_vector(
        reduction, [&](const Accumulator& a) { return Neutral(a); });
    Values sums = AlongRows(
        program_.reduction_loops, neutral,
        [&](NodeTiles& nodes, ValueRange partial) {
          Values next;
          for (auto [a, sum, none] :
               llvm::zip_equal(reduction, partial, neutral)) {
            const Value term =
                nodes.access().OnSide(kK, Widened(a, nodes.Of(a.term)), none);
            next.push_back(sum == none ? term : Combine(a, sum, term));
          }
          return next;
        });
    for (auto [a, sum] : llvm::zip_equal(reduction, sums)) {
      const Value total = b_.create<tpk::ReduceOp>(*a.kind, sum, 1);
      const Value initial = column_.Of(a.initial);
      sum = Combine(a, Widened(a, initial), total);
      if (sum.getType() != initial.getType()) {
        sum = b_.create<arith::TruncFOp>(initial.getType(), sum);
      }
    }
    return sums;
  }

  // Narrow floats are summed in f32 and rounded once, as in a matrix product.
  mlir::Type SumType(const Accumulator& accumulator) {
    const mlir::Type element = program_.nodes[accumulator.sum].type;
    const bool is_narrow = accumulator.kind == arith::AtomicRMWKind::addf &&
                           element.getIntOrFloatBitWidth() < 32;
    return is_narrow ? b_.getF32Type() : element;
  }

  Value Widened(const Accumulator& accumulator, Value tile) {
    auto type = llvm::cast<mlir::RankedTensorType>(tile.getType());
    if (type.getElementType() == SumType(accumulator)) return tile;
    return b_.create<arith::ExtFOp>(type.clone(SumType(accumulator)), tile);
  }

  Value Neutral(const Accumulator& accumulator) {
    const mlir::Type element = SumType(accumulator);
    return b_.create<tpk::SplatOp>(whole_.access().TypeOf(element),
                                   b_.create<arith::ConstantOp>(NeutralElement(
                                       b_, *accumulator.kind, element)));
  }

  Value Combine(const Accumulator& accumulator, Value sum, Value term) {
    return EmitOnTiles(b_, program_.nodes[accumulator.next].op, {sum, term},
                       llvm::cast<mlir::RankedTensorType>(sum.getType()));
  }

  BlockBuilder& builder_;
  const TileProgram& program_ = builder_.program;
  mlir::ImplicitLocOpBuilder& b_ = builder_.b;
  const bool shares_terms_;
  NodeTiles whole_;
  NodeTiles column_;  // For what does not change along a row.
};

}  // namespace

void BuildRowKernel(BlockBuilder& builder) {
  const RowBlock block = ChooseRowBlock(builder);
  builder.BuildLoops(builder.program.parallel_loops, nullptr, [&](Value) {
    Rows(builder, block).Build();
    return Value();
  });
}

}  // namespace tileproof
