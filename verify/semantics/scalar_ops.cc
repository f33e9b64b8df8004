#include "verify/semantics/scalar_ops.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "ir/sparse_constant.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "verify/semantics/large_constants.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/constant_fold.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

namespace arith = mlir::arith;

Term ScalarConstant(Graph& graph, Sort sort, const llvm::APInt& value) {
  return graph.Constant(sort, value.getSExtValue());
}

Term ScalarConstant(Graph& graph, Sort, const llvm::APFloat& value) {
  return FloatConstant(graph, value);
}

template <typename Value>
Term DenseConstant(Graph& graph, mlir::DenseElementsAttr dense) {
  const Sort sort = SortOf(dense.getType());
  const Terms shape = Constants(graph, dense.getType().getShape());
  if (dense.isSplat()) {
    return Splat(ScalarConstant(graph, sort, dense.getSplatValue<Value>()),
                 shape);
  }
  std::vector<int64_t> bits;
  for (const Value& value : dense.getValues<Value>()) {
    if constexpr (std::is_same_v<Value, llvm::APFloat>) {
      bits.push_back(value.bitcastToAPInt().getSExtValue());
    } else {
      bits.push_back(value.getSExtValue());
    }
  }
  const Term table = Table(graph, sort, bits);
  return Tabulate(graph, shape, [&](TermSpan index) {
    return Read(table, {Linearize(graph, index, shape)});
  });
}

}  // namespace

int64_t FlagsOf(mlir::Operation* op) {
  int64_t flags = 0;
  if (auto integer =
          mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    if (integer.hasNoSignedWrap()) flags |= kNoSignedWrap;
    if (integer.hasNoUnsignedWrap()) flags |= kNoUnsignedWrap;
  }
  auto real = mlir::dyn_cast<arith::ArithFastMathInterface>(op);
  if (!real || !real.getFastMathFlagsAttr()) return flags;
  using arith::FastMathFlags;
  for (const auto& [theirs, ours] : {std::pair(FastMathFlags::nnan, kNoNans),
                                     {FastMathFlags::ninf, kNoInfs},
                                     {FastMathFlags::reassoc, kMayReassociate},
                                     {FastMathFlags::nsz, kMayIgnoreZeroSign},
                                     {FastMathFlags::contract, kMayContract}}) {
    if (bitEnumContainsAll(real.getFastMathFlagsAttr().getValue(), theirs)) {
      flags |= ours;
    }
  }
  return flags;
}

ScalarOp CombinerOf(arith::AtomicRMWKind kind) {
  using enum arith::AtomicRMWKind;
  using enum ScalarOp;
  for (const auto& [theirs, ours] : {std::pair(addf, kAddF),
                                     {addi, kAdd},
                                     {mulf, kMulF},
                                     {muli, kMul},
                                     {maximumf, kMaximumF},
                                     {minimumf, kMinimumF},
                                     {maxnumf, kMaxNumF},
                                     {minnumf, kMinNumF},
                                     {maxs, kMaxS},
                                     {mins, kMinS},
                                     {maxu, kMaxU},
                                     {minu, kMinU},
                                     {andi, kAnd},
                                     {ori, kOr}}) {
    if (kind == theirs) return ours;
  }
  return kOpaque;
}

OpTable::ScalarRule Plain(ScalarOp scalar) {
  return [scalar](Executor&, mlir::Operation* op, TermSpan operands) {
    return Compute({scalar, FlagsOf(op)}, SortOf(op->getResult(0).getType()),
                   operands);
  };
}

OpTable::ScalarRule Opaque(int64_t flags) {
  return [flags](Executor& executor, mlir::Operation* op, TermSpan operands) {
    std::string name = op->getName().getStringRef().str();
    if (auto rounds = mlir::dyn_cast<arith::ArithRoundingModeInterface>(op);
        rounds && rounds.getRoundingModeAttr()) {
      name += stringifyEnum(rounds.getRoundingModeAttr().getValue());
    }
    return Compute({ScalarOp::kOpaque, flags | FlagsOf(op),
                    executor.graph().NameNumber(name)},
                   SortOf(op->getResult(0).getType()), operands);
  };
}

absl::StatusOr<Term> ConstantOf(Graph& graph, mlir::TypedAttr attribute) {
  attribute = Inlined(attribute);
  if (const Term array = UnknownConstant(graph, attribute)) return array;
  const Sort sort = SortOf(attribute.getType());
  if (auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute)) {
    return ScalarConstant(graph, sort, integer.getValue());
  }
  if (auto real = mlir::dyn_cast<mlir::FloatAttr>(attribute)) {
    return ScalarConstant(graph, sort, real.getValue());
  }
  if (auto dense =
          mlir::dyn_cast<mlir::DenseElementsAttr>(WrittenOut(attribute))) {
    return sort.IsFloat() ? DenseConstant<llvm::APFloat>(graph, dense)
                          : DenseConstant<llvm::APInt>(graph, dense);
  }
  return Unsupported("the constant's elements are not written out");
}

}  // namespace tileproof::prover
