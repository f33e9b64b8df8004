#include "verify/kernel/tile_terms.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "verify/index/facts.h"
#include "verify/kernel/wrapping.h"
#include "verify/terms/condition.h"

namespace tileproof::tpk {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Value;
using ::mlir::scf::ForOp;
using prover::Facts;
using prover::Sort;

// What lies deeper is taken as unknown, which keeps the stack small.
constexpr int kMaxDepth = 400;

Terms TermsOf(const Place& place) {
  Terms terms;
  for (const Coordinate& coordinate : place) terms.push_back(coordinate.term);
  return terms;
}

bool IsTile(Value value) {
  return llvm::isa<mlir::TensorType>(value.getType());
}

bool Holds(mlir::Type type, unsigned width) {
  return !llvm::isa<mlir::BaseMemRefType>(type) &&
         mlir::getElementTypeOrSelf(type).isInteger(width);
}

bool IsOffset(mlir::Type type) { return Holds(type, 32) || Holds(type, 64); }

bool IsElementwise(mlir::Operation* op) {
  return llvm::isa_and_present<arith::ArithDialect, mlir::math::MathDialect>(
             op->getDialect()) &&
         op->hasTrait<mlir::OpTrait::Elementwise>() &&
         op->getNumResults() == 1 && op->getNumOperands() > 0;
}

}  // namespace

Coordinate Coordinate::Any(Graph& graph, int64_t first, int64_t step,
                           int64_t count) {
  const Term n = count == 1 ? graph.Int(0) : graph.Variable();
  return {n * step + first, first, first + step * (count - 1)};
}

Place Shifted(Place place, llvm::ArrayRef<int64_t> shift) {
  for (auto [coordinate, by] : llvm::zip(place, shift)) {
    coordinate = coordinate + by;
  }
  return place;
}

bool IsTransparent(mlir::Operation* op) {
  if (auto constant = llvm::dyn_cast<arith::ConstantOp>(op)) {
    return !IsTile(constant) ||
           llvm::isa<mlir::SplatElementsAttr>(constant.getValue());
  }
  return llvm::isa<WorkgroupIdOp, RangeOp, SplatOp, BroadcastOp, SliceOp,
                   JoinOp, SharedBufferOp>(op) ||
         IsElementwise(op);
}

void TileTerms::Identify(Value piece, Value whole, Coordinates origin) {
  identified_[piece] = {whole, std::move(origin)};
}

Term TileTerms::Unknown(const void* name, Terms operands, mlir::Type type) {
  Term& variable = unknowns_[{name, std::move(operands)}];
  if (!variable) variable = graph_.Variable();
  return Holds(type, 1) ? Positive(variable) : variable;
}

Term TileTerms::Opaque(Value value, const Place& place) {
  return Unknown(value.getAsOpaquePointer(), TermsOf(place), value.getType());
}

Term TileTerms::At(Value value, const Place& place) {
  if (!IsTile(value) && !place.empty()) return At(value, {});
  const Key key = {value.getAsOpaquePointer(), TermsOf(place)};
  if (auto [known, is_new] = elements_.try_emplace(key); !is_new) {
    // A loop may carry a value that depends on itself.
    return known->second ? known->second : Opaque(value, place);
  }
  const Term element =
      ++depth_ < kMaxDepth ? Translate(value, place) : Opaque(value, place);
  --depth_;
  return elements_[key] = element;
}

Term TileTerms::Translate(Value value, const Place& place) {
  if (auto same = identified_.find(value); same != identified_.end()) {
    return At(same->second.first, Shifted(place, same->second.second));
  }
  if (auto result = llvm::dyn_cast<mlir::OpResult>(value)) {
    if (auto loop = llvm::dyn_cast<ForOp>(result.getOwner())) {
      return OfCarried(value, loop, result.getResultNumber(), place);
    }
    if (auto branch = llvm::dyn_cast<mlir::scf::IfOp>(result.getOwner());
        branch && arithmetic_ == Arithmetic::kInterpreted) {
      const unsigned number = result.getResultNumber();
      return Select(At(branch.getCondition(), {}),
                    At(branch.thenYield().getOperand(number), place),
                    At(branch.elseYield().getOperand(number), place),
                    value.getType());
    }
    return IsTransparent(result.getOwner()) ? OfOp(result.getOwner(), place)
                                            : Opaque(value, place);
  }
  auto argument = llvm::cast<mlir::BlockArgument>(value);
  auto loop = llvm::dyn_cast<ForOp>(argument.getOwner()->getParentOp());
  if (loop && value != loop.getInductionVar()) {
    return OfCarried(value, loop, argument.getArgNumber() - 1, place);
  }
  const Term any = Opaque(value, place);
  if (!IsOffset(value.getType())) return any;
  if (!loop) return any * AssumedMultiple(value);
  return Reduced(At(loop.getLowerBound(), {}) + At(loop.getStep(), {}) * any,
                 value.getType());
}

// A value that each iteration adds to is its initial value plus a sum of steps.
// Equal steps have equal sums, and a factor of every step divides the sum.
Term TileTerms::OfCarried(Value value, ForOp loop, int number,
                          const Place& place) {
  const Value carried = loop.getRegionIterArg(number);
  const Value next = loop.getYieldedValues()[number];
  if (next == carried) return At(loop.getInitArgs()[number], place);
  auto add = next.getDefiningOp<arith::AddIOp>();
  if (!add || !llvm::is_contained(add.getOperands(), carried) ||
      !IsOffset(value.getType())) {
    return Opaque(value, place);
  }
  const Term step =
      At(add.getLhs() == carried ? add.getRhs() : add.getLhs(), place);
  // The second operand keeps this apart from Opaque's unknowns.
  const Term sum = Unknown(value.getAsOpaquePointer(),
                           {step, graph_.Bool(true)}, value.getType());
  return Reduced(
      At(loop.getInitArgs()[number], place) + sum * VisibleFactor(step),
      value.getType());
}

Term TileTerms::OfOp(mlir::Operation* op, const Place& place) {
  const mlir::Type type = op->getResult(0).getType();
  return llvm::TypeSwitch<mlir::Operation*, Term>(op)
      .Case([&](arith::ConstantOp constant) {
        return OfConstant(constant.getValue(), type);
      })
      .Case([&](WorkgroupIdOp id) {
        return Unknown(op->getName().getAsOpaquePointer(),
                       {graph_.Int(id.getAxis())}, type);
      })
      .Case([&](SharedBufferOp buffer) {
        return Unknown(type.getAsOpaquePointer(),
                       {graph_.Int(buffer.getAddress())}, type);
      })
      .Case([&](RangeOp) {
        Term sum = graph_.Int(0);
        for (const Coordinate& coordinate : place) sum = sum + coordinate.term;
        return sum;
      })
      .Case([&](SplatOp splat) { return At(splat.getScalar(), {}); })
      .Case([&](BroadcastOp broadcast) {
        Place source = place;
        for (auto [coordinate, size] : llvm::zip_equal(
                 source, broadcast.getSource().getType().getShape())) {
          if (size == 1) coordinate = {graph_.Int(0), 0, 0};
        }
        return At(broadcast.getSource(), source);
      })
      .Case([&](SliceOp slice) {
        return At(slice.getSource(), Shifted(place, slice.getOffsets()));
      })
      .Case([&](JoinOp join) { return OfJoin(join, place); })
      .Default([&](auto) { return OfElementwise(op, place); });
}

Term TileTerms::OfConstant(mlir::Attribute constant, mlir::Type type) {
  if (auto splat = llvm::dyn_cast<mlir::SplatElementsAttr>(constant)) {
    constant = splat.getSplatValue<mlir::Attribute>();
  }
  if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(constant)) {
    if (Holds(type, 1)) return graph_.Bool(!integer.getValue().isZero());
    // Larger ones would overflow the coefficients.
    if (IsOffset(type) && integer.getValue().isSignedIntN(48)) {
      return graph_.Int(integer.getValue().getSExtValue());
    }
  }
  return Unknown(constant.getAsOpaquePointer(), {}, type);
}

Term TileTerms::OfJoin(JoinOp join, const Place& place) {
  auto piece = llvm::cast<mlir::ShapedType>(join.getPieces()[0].getType());
  Place within;
  int64_t number = 0;
  for (auto [coordinate, size, whole] :
       llvm::zip_equal(place, piece.getShape(), join.getType().getShape())) {
    const int64_t digit = coordinate.first / size;
    if (coordinate.last / size != digit) return Opaque(join, place);
    number = number * (whole / size) + digit;
    within.push_back(coordinate + -digit * size);
  }
  return At(join.getPieces()[number], within);
}

Term TileTerms::OfElementwise(mlir::Operation* op, const Place& place) {
  Terms operands;
  for (Value operand : op->getOperands())
    operands.push_back(At(operand, place));
  const mlir::Type type = mlir::getElementTypeOrSelf(op->getResult(0));
  if (arithmetic_ == Arithmetic::kInterpreted) {
    auto exact = [&](Term integer, bool is_signed) {
      return Exact(integer, is_signed, op->getOperand(0).getType());
    };
    if (const Term result = Interpret(op, operands, exact)) return result;
    if (llvm::isa<arith::XOrIOp>(op) && IsOffset(type)) {
      return Xor(operands[0], operands[1], type);
    }
  }
  mlir::Builder builder(op->getContext());
  // An i64 and its low half may be one term, so each operand's type counts.
  llvm::SmallVector<mlir::Type> types = {type};
  for (Value operand : op->getOperands())
    types.push_back(mlir::getElementTypeOrSelf(operand));
  const mlir::Attribute function = builder.getArrayAttr(
      {op->getName().getIdentifier(), op->getAttrDictionary(),
       builder.getTypeArrayAttr(types)});
  return Unknown(function.getAsOpaquePointer(), operands, type);
}

// 2^64 is no coefficient. But wrapping adds a multiple of any smaller power of
// two, and the same one between two such multiples.
Term TileTerms::Exact(Term integer, bool is_signed, mlir::Type type) {
  if (Holds(type, 32)) return Exact32(integer, is_signed);
  if (integer.AsConstant() && (is_signed || *integer.AsConstant() >= 0)) {
    return integer;
  }
  constexpr int64_t kPower = int64_t{1} << 30;
  const Term turns = Unknown(
      this, {FloorDiv(integer, graph_.Int(kPower)), graph_.Bool(is_signed)},
      type);
  return integer + turns * kPower;
}

// The low bits that are zero in `b` stay those of `a`.
Term TileTerms::Xor(Term a, Term b, mlir::Type type) {
  const Term factor = graph_.Int(VisibleFactor(b));
  const Term high = Unknown(type.getAsOpaquePointer(),
                            {FloorDiv(a, factor), b, factor}, type);
  return Reduced(high * factor + Mod(a, factor), type);
}

std::set<int64_t> Seams(Value value, int dim) {
  std::set<int64_t> seams;
  // Each entry is a value and where it starts in `value`.
  std::vector<std::pair<Value, int64_t>> open = {{value, 0}};
  llvm::DenseSet<std::pair<Value, int64_t>> seen;
  while (!open.empty() && seen.size() < kMaxTileElements) {
    const auto [tile, start] = open.back();
    open.pop_back();
    mlir::Operation* op = tile.getDefiningOp();
    if (!op || !IsTile(tile) || !IsTransparent(op) ||
        !seen.insert({tile, start}).second) {
      continue;
    }
    if (auto join = llvm::dyn_cast<JoinOp>(op)) {
      for (auto [piece, origin] :
           llvm::zip_equal(join.getPieces(), join.getOrigins())) {
        seams.insert(start + origin[dim]);
        open.emplace_back(piece, start + origin[dim]);
      }
      continue;
    }
    auto slice = llvm::dyn_cast<SliceOp>(op);
    for (Value operand : op->getOperands()) {
      open.emplace_back(operand, start - (slice ? slice.getOffsets()[dim] : 0));
    }
  }
  return seams;
}

bool TileTerms::Proves(Term condition, const Place& place) {
  if (graph_.overflowed() || solver_.OutOfTime()) return false;
  if (condition.AsConstant()) return condition.IsTrue();
  Facts nothing(graph_);
  Facts* facts = &nothing;
  for (const auto& [term, first, last] : place) {
    facts = &facts->With(InRange(term - first, graph_.Int(last - first + 1)));
  }
  return solver_.Proves(*facts, condition) && !graph_.overflowed();
}

bool TileTerms::ProvesEqual(Term a, Term b, Value like, const Place& place) {
  if (a == b) return Proves(graph_.Bool(true), place);
  if (a.sort() == Sort::Bool()) return Proves(Ite(a, b, Not(b)), place);
  if (!Holds(like.getType(), 32)) return Proves(Equal(a, b), place);
  return ProvesMultiple(a - b, int64_t{1} << 32, place);
}

bool TileTerms::ProvesMultiple(Term a, int64_t factor, const Place& place) {
  return Proves(IsZero(Mod(a, graph_.Int(factor))), place);
}

}  // namespace tileproof::tpk
