// A dispatch function's bindings and constants become its arguments, whether it
// takes them as dispatch tensors, as stream bindings or from hal.interface.

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/iree/ops.h"
#include "llvm/ADT/MapVector.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/Matchers.h"
#include "verify/iree/parts.h"
#include "verify/site.h"

namespace tileproof::iree {
namespace {

namespace arith = mlir::arith;
using mlir::func::FuncOp;

constexpr int kWordBits = 32;

// Where in a binding an array starts.
struct Place {
  enum class Offset { kBytes, kConstant, kPackedConstant };

  auto operator<=>(const Place&) const = default;

  int64_t binding = 0;
  Offset kind = Offset::kBytes;
  int64_t offset = 0;  // In bytes, or the ordinal of the constant that has it.
};

// A dispatch tensor argument, or a subspan's result.
struct Span {
  mlir::Value value;
  mlir::ValueRange dims;
};

mlir::Operation* OwnerOf(mlir::Value value) {
  mlir::Operation* op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

// What one function takes.
class Interface {
 public:
  explicit Interface(FuncOp function) : function_(function) {}

  Obstacle Read() {
    llvm::MapVector<mlir::Value, int64_t> bindings;
    for (mlir::Value argument : function_.getArguments()) {
      const bool is_tensor = mlir::isa<DispatchTensorType>(argument.getType());
      if (is_tensor) spans[{std::ssize(bindings)}].push_back({argument, {}});
      if (IsBinding(argument.getType()) &&
          !llvm::all_of(argument.getUsers(), llvm::IsaPred<BindingSubspanOp>)) {
        return Unknown{"it uses a binding other than by a subspan",
                       SiteOf(function_)};
      }
      auto& numbers =
          is_tensor || IsBinding(argument.getType()) ? bindings : ordinals_;
      numbers.try_emplace(argument, numbers.size());
    }
    function_.walk(
        [&](InterfaceConstantOp op) { ordinals_[op] = op.getOrdinal(); });
    for (auto [value, ordinal] : ordinals_) constants[ordinal].push_back(value);
    function_.walk([&](arith::IndexCastUIOp op) {
      if (auto ordinal = PackedOrdinal(op)) packed[*ordinal].push_back(op);
    });
    for (auto op : OpsIn<BindingSubspanOp>(function_)) {
      if (!bindings.contains(op.getBinding())) return Unplaced(op);
      if (!AddSpan(bindings[op.getBinding()], op)) return Unplaced(op);
    }
    for (auto op : OpsIn<InterfaceSubspanOp>(function_)) {
      if (!AddSpan(op.getBinding(), op)) return Unplaced(op);
    }
    return std::nullopt;
  }

  std::map<Place, std::vector<Span>> spans;
  // By ordinal. A packed one is an index made of that word and the next.
  std::map<int64_t, std::vector<mlir::Value>> constants;
  std::map<int64_t, std::vector<mlir::Value>> packed;

 private:
  static Unknown Unplaced(mlir::Operation* op) {
    return {"its offset is neither a number nor one of the constants",
            SiteOf(op)};
  }

  template <typename Subspan>
  bool AddSpan(int64_t binding, Subspan op) {
    const std::optional<Place> place =
        op.getOffset() ? PlaceOf(binding, op.getOffset()) : Place{binding};
    if (place) spans[*place].push_back({op, op.getDims()});
    return place.has_value();
  }

  std::optional<Place> PlaceOf(int64_t binding, mlir::Value offset) const {
    using Offset = Place::Offset;
    if (auto bytes = mlir::getConstantIntValue(offset)) {
      return Place{binding, Offset::kBytes, *bytes};
    }
    if (auto assume = offset.getDefiningOp<AssumeIntOp>()) {
      const unsigned i = mlir::cast<mlir::OpResult>(offset).getResultNumber();
      const auto rows = assume.Rows();
      if (rows.size() == 1 && rows[0][i].least == rows[0][i].greatest) {
        return Place{binding, Offset::kBytes,
                     static_cast<int64_t>(rows[0][i].least)};
      }
      return PlaceOf(binding, assume.getInputs()[i]);
    }
    if (auto ordinal = offset.getDefiningOp<WorkloadOrdinalOp>()) {
      return PlaceOf(binding, ordinal.getInput());
    }
    if (auto cast = offset.getDefiningOp<arith::IndexCastUIOp>()) {
      if (auto ordinal = PackedOrdinal(cast)) {
        return Place{binding, Offset::kPackedConstant, *ordinal};
      }
      offset = cast.getIn();
    }
    if (!ordinals_.contains(offset)) return std::nullopt;
    return Place{binding, Offset::kConstant, ordinals_.lookup(offset)};
  }

  // Of a 32-bit constant that is extended with zeros.
  std::optional<int64_t> WordOrdinal(mlir::Value value) const {
    auto extend = value.getDefiningOp<arith::ExtUIOp>();
    if (!extend || !extend.getIn().getType().isInteger(kWordBits) ||
        !ordinals_.contains(extend.getIn())) {
      return std::nullopt;
    }
    return ordinals_.lookup(extend.getIn());
  }

  // IREE passes an index as two constants: low | high << 32.
  std::optional<int64_t> PackedOrdinal(arith::IndexCastUIOp cast) const {
    auto join = cast.getIn().getDefiningOp<arith::OrIOp>();
    if (!join || !join.getType().isInteger(2 * kWordBits)) return std::nullopt;
    auto shift = join.getRhs().getDefiningOp<arith::ShLIOp>();
    if (!shift || mlir::getConstantIntValue(shift.getRhs()) != kWordBits ||
        shift.getOverflowFlags() != arith::IntegerOverflowFlags::none) {
      return std::nullopt;
    }
    const std::optional<int64_t> low = WordOrdinal(join.getLhs());
    return low && WordOrdinal(shift.getLhs()) == *low + 1 ? low : std::nullopt;
  }

  FuncOp function_;
  llvm::MapVector<mlir::Value, int64_t> ordinals_;
};

// Whether the type's strides are those of a dense array, at an offset that is 0
// or left open.
bool IsDense(mlir::MemRefType type) {
  if (type.getLayout().isIdentity()) return true;
  auto layout = mlir::dyn_cast<mlir::StridedLayoutAttr>(type.getLayout());
  if (!layout || (layout.getOffset() != 0 &&
                  !mlir::ShapedType::isDynamic(layout.getOffset()))) {
    return false;
  }
  const auto dense =
      mlir::MemRefType::get(type.getShape(), type.getElementType())
          .getStridesAndOffset()
          .first;
  return layout.getStrides() == llvm::ArrayRef(dense);
}

// The argument for a place has the shape of the source's first span of it.
mlir::MemRefType ArgumentType(const std::vector<Span>& spans) {
  const auto first = mlir::cast<mlir::MemRefType>(spans[0].value.getType());
  return mlir::MemRefType::get(first.getShape(), first.getElementType());
}

// Erases what put `value` together, as far as nothing else uses it.
void ErasePacking(mlir::Value value) {
  mlir::Operation* op = value.getDefiningOp();
  if (!value.use_empty() ||
      !llvm::isa_and_present<arith::IndexCastUIOp, arith::OrIOp, arith::ShLIOp,
                             arith::ExtUIOp>(op)) {
    return;
  }
  const llvm::SmallVector<mlir::Value, 2> operands(op->getOperands());
  op->erase();
  llvm::for_each(operands, ErasePacking);
}

class Opener {
 public:
  Opener(FuncOp source, FuncOp target)
      : source_(source), target_(target), before_(source), after_(target) {}

  Obstacle Run() {
    Obstacle obstacle = before_.Read();
    if (!obstacle) obstacle = after_.Read();
    if (!obstacle) obstacle = CheckConstants();
    if (obstacle) return obstacle;
    UsePlainTypes(source_);
    UsePlainTypes(target_);
    obstacle = CheckSpans(before_, source_);
    if (!obstacle) obstacle = CheckSpans(after_, target_);
    if (!obstacle) obstacle = CheckOverlap();
    if (obstacle) return obstacle;
    for (const auto& [place, spans] : before_.spans) {
      memory_[place] = ArgumentType(spans);
    }
    for (const auto& [ordinal, type] : types_) {
      if (!packed_.contains(ordinal - 1) && (before_.packed.contains(ordinal) ||
                                             after_.packed.contains(ordinal))) {
        packed_.insert(ordinal);
      }
    }
    Rewrite(source_, before_);
    Rewrite(target_, after_);
    return std::nullopt;
  }

 private:
  Obstacle CheckConstants() {
    Unknown changed = {"the pass changes what the host gives to the dispatch",
                       SiteOf(target_)};
    if (source_.getNumArguments() > 0 && target_.getNumArguments() > 0 &&
        (source_.getNumArguments() != target_.getNumArguments() ||
         before_.constants.size() != after_.constants.size())) {
      return changed;
    }
    for (const Interface* side : {&before_, &after_}) {
      for (const auto& [ordinal, values] : side->constants) {
        const mlir::Type type =
            types_.try_emplace(ordinal, values[0].getType()).first->second;
        if (!llvm::all_of(values,
                          [&](mlir::Value v) { return v.getType() == type; })) {
          return changed;
        }
      }
    }
    return std::nullopt;
  }

  Obstacle CheckSpans(const Interface& side, FuncOp function) const {
    const bool sees_offsets =
        !OpsIn<mlir::memref::ExtractStridedMetadataOp>(function).empty() ||
        !OpsIn<mlir::memref::ReinterpretCastOp>(function).empty();
    for (const auto& [place, spans] : side.spans) {
      const auto known = before_.spans.find(place);
      for (const Span& span : spans) {
        auto refuse = [&](std::string reason) {
          return Unknown{std::move(reason), SiteOf(OwnerOf(span.value))};
        };
        auto type = mlir::dyn_cast<mlir::MemRefType>(span.value.getType());
        if (!type || !IsDense(type)) {
          return refuse(absl::StrCat("the encoding or layout of binding ",
                                     place.binding, " has no semantics here"));
        }
        if (known == before_.spans.end() ||
            ArgumentType(known->second).getElementType() !=
                type.getElementType()) {
          return refuse(absl::StrCat("the source does not use binding ",
                                     place.binding,
                                     " at this offset with these elements"));
        }
        if (sees_offsets && place != Place{place.binding}) {
          return refuse("its offset shows in a memref's metadata");
        }
      }
    }
    return std::nullopt;
  }

  // Arguments are taken to be apart, which these would plainly not be.
  Obstacle CheckOverlap() const {
    std::map<int64_t, int64_t> ends;
    for (const auto& [place, spans] : before_.spans) {
      if (place.kind != Place::Offset::kBytes) continue;
      if (place.offset < ends[place.binding]) {
        return Unknown{"it overlaps another span of its binding",
                       SiteOf(OwnerOf(spans[0].value))};
      }
      const mlir::MemRefType type = ArgumentType(spans);
      if (type.hasStaticShape() && type.getElementType().isIntOrFloat()) {
        ends[place.binding] = llvm::SaturatingMultiplyAdd<uint64_t>(
            type.getNumElements(), type.getElementTypeBitWidth() / 8,
            place.offset);
      }
    }
    return std::nullopt;
  }

  void Rewrite(FuncOp function, Interface& side) {
    mlir::Block& body = function.front();
    const unsigned old = body.getNumArguments();
    for (const auto& [place, type] : memory_) {
      const mlir::Value memory = body.addArgument(type, function.getLoc());
      for (auto [i, span] : llvm::enumerate(side.spans[place])) {
        BindSpan(span, memory, /*gives_shape=*/function == source_ && i == 0);
      }
    }
    BindConstants(function, side);
    body.eraseArguments(0, old);
    function.removeArgAttrsAttr();
    UpdateSignature(function);
  }

  static void BindSpan(Span span, mlir::Value memory, bool gives_shape) {
    mlir::Operation* op = span.value.getDefiningOp();
    if (op == nullptr) {
      memory.setType(span.value.getType());
      return span.value.replaceAllUsesWith(memory);
    }
    mlir::ImplicitLocOpBuilder builder(op->getLoc(), op);
    const mlir::Type type = span.value.getType();
    span.value.replaceAllUsesWith(
        gives_shape
            ? builder.create<TieShapeOp>(type, memory, span.dims).getResult()
            : mlir::Value(builder.create<BindingSubspanOp>(
                  type, memory, builder.create<arith::ConstantIndexOp>(0),
                  span.dims)));
    op->erase();
  }

  // Two words that either function packs become one index, whose halves they
  // are. That leaves no bits for the prover to put back together.
  void BindConstants(FuncOp function, Interface& side) {
    mlir::Block& body = function.front();
    mlir::ImplicitLocOpBuilder builder(function.getLoc(), function);
    auto bind = [&](const std::vector<mlir::Value>& values, auto make) {
      for (mlir::Value value : values) {
        if (!value.use_empty()) value.replaceAllUsesWith(make());
      }
    };
    for (auto entry = types_.begin(); entry != types_.end(); ++entry) {
      const auto [ordinal, type] = *entry;
      const bool is_packed = packed_.contains(ordinal);
      const mlir::Value argument = body.addArgument(
          is_packed ? builder.getIndexType() : type, function.getLoc());
      bind(is_packed ? side.packed[ordinal] : side.constants[ordinal],
           [&] { return argument; });
      if (!is_packed) continue;
      ++entry;
      for (mlir::Value index : side.packed[ordinal]) ErasePacking(index);
      builder.setInsertionPointToStart(&body);
      for (int half : {0, 1}) {
        bind(side.constants[ordinal + half],
             [&] { return Word(builder, argument, half); });
      }
    }
    for (auto op : OpsIn<InterfaceConstantOp>(function)) op.erase();
  }

  static mlir::Value Word(mlir::ImplicitLocOpBuilder& builder,
                          mlir::Value index, int half) {
    const mlir::Value shifted = builder.create<arith::ShRSIOp>(
        index, builder.create<arith::ConstantIndexOp>(half * kWordBits));
    return builder.create<arith::IndexCastOp>(builder.getI32Type(), shifted);
  }

  FuncOp source_, target_;
  Interface before_, after_;
  std::map<Place, mlir::MemRefType> memory_;
  std::map<int64_t, mlir::Type> types_;  // Of the constants, by ordinal.
  std::set<int64_t> packed_;
};

}  // namespace

Obstacle OpenInterface(FuncOp source, FuncOp target) {
  return Opener(source, target).Run();
}

}  // namespace tileproof::iree
