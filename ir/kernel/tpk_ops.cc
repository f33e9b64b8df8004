#include "ir/kernel/tpk_ops.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace tileproof::tpk {
namespace {

using ::mlir::LogicalResult;
using ::mlir::RankedTensorType;

LogicalResult VerifyTile(mlir::Operation* op, RankedTensorType tile) {
  int64_t room = kMaxTileElements;
  for (int64_t size : tile.getShape()) room = size > 0 ? room / size : 0;
  if (room == 0 || tile.getRank() < 1 || tile.getRank() > kMaxTileRank) {
    return op->emitOpError("needs tiles of 1 to ")
           << kMaxTileElements << " elements in 1 to " << kMaxTileRank
           << " dimensions, but got " << tile;
  }
  if (!tile.getEncoding()) return mlir::success();
  const LayoutAttr layout = LayoutOf(tile);
  for (int dim = 0; dim < kMaxTileRank; ++dim) {
    const int64_t extent = layout ? layout.getValue().Extent(dim) : 0;
    const bool fits =
        dim < tile.getRank()
            ? llvm::is_contained({int64_t{1}, extent}, tile.getDimSize(dim))
            : extent == 1;
    if (!fits) {
      return op->emitOpError("needs a layout that spans its tile, but got ")
             << tile;
    }
  }
  return mlir::success();
}

LogicalResult VerifyTiles(mlir::Operation* op) {
  for (mlir::TypeRange types : {mlir::TypeRange(op->getOperands()),
                                mlir::TypeRange(op->getResults())}) {
    for (mlir::Type type : types) {
      auto tile = llvm::dyn_cast<RankedTensorType>(type);
      if (tile && failed(VerifyTile(op, tile))) return mlir::failure();
    }
  }
  return mlir::success();
}

LogicalResult VerifyFacts(AccessOpInterface op) {
  const FactsAttr facts = op.getFactsAttr();
  if (!facts) return mlir::success();
  const llvm::ArrayRef<int64_t> shape = op.getOffsets().getType().getShape();
  for (llvm::ArrayRef<int64_t> list :
       {facts.getContiguity(), facts.getDivisibility(), facts.getConstancy(),
        facts.getMaskConstancy()}) {
    if (list.size() != shape.size() || llvm::any_of(list, [](int64_t fact) {
          return !llvm::isPowerOf2_64(fact) || !llvm::isUInt<31>(fact);
        })) {
      return op.emitOpError("needs a power of two up to 2^30 per dimension in ")
             << facts;
    }
  }
  for (auto [dim, size] : llvm::enumerate(shape)) {
    if (size % facts.getContiguity()[dim] || size % facts.getConstancy()[dim] ||
        size % facts.getMaskConstancy()[dim]) {
      return op.emitOpError("declares groups that do not divide size ")
             << size << " of dimension " << dim;
    }
  }
  return mlir::success();
}

LogicalResult VerifyAccess(AccessOpInterface op, RankedTensorType data) {
  if (failed(VerifyTiles(op))) return mlir::failure();
  const bool is_shared = llvm::isa<SharedLoadOp, SharedStoreOp>(op);
  mlir::Value buffer = op.getBuffer();
  if (is_shared ? !buffer.getDefiningOp<SharedBufferOp>()
                : !llvm::isa<mlir::BlockArgument>(buffer) ||
                      !IsKernel(buffer.getParentBlock()->getParentOp())) {
    return op.emitOpError("needs a buffer that is ")
           << (is_shared ? "a tpk.shared_buffer" : "an argument of a kernel");
  }
  if (op.getBuffer().getType().getElementType() != data.getElementType()) {
    return op.emitOpError("moves ")
           << data.getElementType() << ", but its buffer is "
           << buffer.getType();
  }
  const RankedTensorType offsets = op.getOffsets().getType();
  const bool may_differ =
      llvm::isa<SharedLoadOp>(op) && SpansLayout(offsets) && SpansLayout(data);
  if (may_differ ? offsets.getShape() != data.getShape()
                 : offsets != data.clone(offsets.getElementType())) {
    return op.emitOpError("needs offsets with the shape and layout of ")
           << data << ", but got " << offsets;
  }
  return VerifyFacts(op);
}

// Checks `holds` on the sizes of each dimension of two tiles.
LogicalResult VerifySizes(
    mlir::Operation* op, llvm::StringRef need,
    llvm::function_ref<bool(int dim, int64_t from, int64_t to)> holds) {
  if (failed(VerifyTiles(op))) return mlir::failure();
  auto from = llvm::cast<RankedTensorType>(op->getOperand(0).getType());
  auto to = llvm::cast<RankedTensorType>(op->getResult(0).getType());
  bool fits = from.getRank() == to.getRank();
  for (int dim = 0; fits && dim < to.getRank(); ++dim) {
    fits = holds(dim, from.getDimSize(dim), to.getDimSize(dim));
  }
  if (fits) return mlir::success();
  return op->emitOpError(need) << ", but goes from " << from << " to " << to;
}

mlir::ParseResult parseSameType(
    mlir::OpAsmParser& parser,
    llvm::ArrayRef<mlir::OpAsmParser::UnresolvedOperand> values,
    llvm::SmallVectorImpl<mlir::Type>& types) {
  mlir::Type type;
  if (parser.parseType(type)) return mlir::failure();
  types.assign(values.size(), type);
  return mlir::success();
}

void printSameType(mlir::OpAsmPrinter& printer, mlir::Operation*,
                   mlir::ValueRange, mlir::TypeRange types) {
  printer << types.front();
}

// Nothing, which means ", i32 + i32", or the types of the base and of an
// offset.
mlir::ParseResult parseAddressTypes(mlir::OpAsmParser& parser, mlir::Type data,
                                    mlir::Type& base, mlir::Type& offsets) {
  mlir::Type offset = base = parser.getBuilder().getI32Type();
  const llvm::SMLoc start = parser.getCurrentLocation();
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseType(base) || parser.parsePlus() ||
       parser.parseType(offset))) {
    return mlir::failure();
  }
  auto tile = llvm::dyn_cast<RankedTensorType>(data);
  if (!tile || !offset.isInteger()) {
    return parser.emitError(start, "expected a tile and integer offsets");
  }
  offsets = tile.clone(offset);
  return mlir::success();
}

void printAddressTypes(mlir::OpAsmPrinter& printer, mlir::Operation*,
                       mlir::Type, mlir::Type base, mlir::Type offsets) {
  const mlir::Type offset = mlir::getElementTypeOrSelf(offsets);
  if (base.isInteger(32) && offset.isInteger(32)) return;
  printer << ", " << base << " + " << offset;
}

// Nothing if the offsets have the layout of `data`, else "via" and their type.
mlir::ParseResult parseOffsetsType(mlir::OpAsmParser& parser, mlir::Type data,
                                   mlir::Type& offsets) {
  if (succeeded(parser.parseOptionalKeyword("via"))) {
    return parser.parseType(offsets);
  }
  auto tile = llvm::dyn_cast<RankedTensorType>(data);
  if (!tile) return parser.emitError(parser.getNameLoc(), "expected a tile");
  offsets = tile.clone(parser.getBuilder().getI32Type());
  return mlir::success();
}

void printOffsetsType(mlir::OpAsmPrinter& printer, SharedLoadOp load,
                      mlir::Type, mlir::Type offsets) {
  if (load.crossesLanes()) printer << " via " << offsets;
}

// "%offsets" or "%base + %offsets".
mlir::ParseResult parseSharedAddress(
    mlir::OpAsmParser& parser,
    std::optional<mlir::OpAsmParser::UnresolvedOperand>& base,
    mlir::OpAsmParser::UnresolvedOperand& offsets) {
  if (parser.parseOperand(offsets)) return mlir::failure();
  if (failed(parser.parseOptionalPlus())) return mlir::success();
  base = offsets;
  return parser.parseOperand(offsets);
}

void printSharedAddress(mlir::OpAsmPrinter& printer, mlir::Operation*,
                        mlir::Value base, mlir::Value offsets) {
  if (base) printer << base << " + ";
  printer << offsets;
}

bool Combines(mlir::arith::AtomicRMWKind kind, mlir::Type element) {
  using enum mlir::arith::AtomicRMWKind;
  if (element.isInteger()) {
    return llvm::is_contained({addi, muli, maxs, mins, maxu, minu, andi, ori},
                              kind);
  }
  return llvm::is_contained({addf, mulf, maximumf, minimumf, maxnumf, minnumf},
                            kind);
}

}  // namespace

std::vector<Coordinates> PieceOrigins(llvm::ArrayRef<int64_t> whole,
                                      llvm::ArrayRef<int64_t> piece) {
  std::vector<Coordinates> origins;
  for (const auto& origin : mlir::StaticTileOffsetRange(whole, piece)) {
    origins.emplace_back(origin.begin(), origin.end());
  }
  return origins;
}

std::optional<llvm::SmallVector<int>> RegistersOfPiece(
    mlir::Type whole, mlir::Type piece, llvm::ArrayRef<int64_t> origin) {
  if (!SpansLayout(llvm::cast<RankedTensorType>(whole)) ||
      !SpansLayout(llvm::cast<RankedTensorType>(piece))) {
    return std::nullopt;
  }
  const Layout outer = LayoutOf(whole).getValue();
  const Layout inner = LayoutOf(piece).getValue();
  for (Level level : {Level::kLane, Level::kSubgroup}) {
    if (outer.Digits(level) != inner.Digits(level)) return std::nullopt;
  }
  const auto held = outer.Positions(Level::kRegister, origin.size());
  llvm::SmallVector<int> registers;
  for (Coordinates position :
       inner.Positions(Level::kRegister, origin.size())) {
    for (auto [at, start] : llvm::zip_equal(position, origin)) at += start;
    const auto found = llvm::find(held, position);
    if (found == held.end()) return std::nullopt;
    registers.push_back(found - held.begin());
  }
  return registers;
}

bool HasAsyncStore(mlir::Operation* kernel) {
  return kernel
      ->walk([](SharedStoreOp store) {
        return store.getAsync() ? mlir::WalkResult::interrupt()
                                : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

int64_t AssumedMultiple(mlir::Value value) {
  auto argument = llvm::dyn_cast<mlir::BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock()) return 1;
  auto kernel =
      llvm::dyn_cast<mlir::func::FuncOp>(argument.getOwner()->getParentOp());
  if (!kernel) return 1;
  auto factor = kernel.getArgAttrOfType<mlir::IntegerAttr>(
      argument.getArgNumber(), TpkDialect::kMultipleOf);
  return factor ? factor.getInt() : 1;
}

LogicalResult RangeOp::verify() {
  if (failed(VerifyTiles(*this))) return mlir::failure();
  if (llvm::is_contained(getType().getShape(), getType().getNumElements())) {
    return mlir::success();
  }
  return emitOpError("needs size 1 in all dimensions but one, but got ")
         << getType();
}

LogicalResult SplatOp::verify() { return VerifyTiles(*this); }

LogicalResult BroadcastOp::verify() {
  if (getSource().getType().getEncoding() != getType().getEncoding()) {
    return emitOpError("cannot change a layout");
  }
  return VerifySizes(
      *this, "can only grow dimensions of size 1",
      [](int, int64_t from, int64_t to) { return from == 1 || from == to; });
}

LogicalResult SliceOp::verify() {
  const llvm::ArrayRef<int64_t> offsets = getOffsets();
  if (std::ssize(offsets) != getType().getRank()) {
    return emitOpError("needs an offset per dimension");
  }
  return VerifySizes(*this, "must lie within its source",
                     [&](int dim, int64_t from, int64_t to) {
                       return offsets[dim] >= 0 && offsets[dim] <= from - to;
                     });
}

std::vector<Coordinates> JoinOp::getOrigins() {
  return PieceOrigins(
      getType().getShape(),
      llvm::cast<RankedTensorType>(getPieces().front().getType()).getShape());
}

LogicalResult JoinOp::verify() {
  if (failed(VerifySizes(
          *this, "needs pieces that divide its result",
          [](int, int64_t from, int64_t to) { return to % from == 0; }))) {
    return mlir::failure();
  }
  const size_t needed = getOrigins().size();
  if (getPieces().size() == needed) return mlir::success();
  return emitOpError("needs ")
         << needed << " pieces, but got " << getPieces().size();
}

LogicalResult BufferLoadOp::verify() {
  if (!getMask() != !getOther()) {
    return emitOpError("needs both a mask and other, or neither");
  }
  return VerifyAccess(*this, getType());
}

LogicalResult BufferStoreOp::verify() {
  return VerifyAccess(*this, getValue().getType());
}

LogicalResult SharedBufferOp::verify() {
  if (getType().hasStaticShape() &&
      getAddress() % ElementBytes(getType()) == 0) {
    return mlir::success();
  }
  return emitOpError("needs a static size, and an element's alignment");
}

LogicalResult SharedLoadOp::verify() { return VerifyAccess(*this, getType()); }

LogicalResult SharedStoreOp::verify() {
  return VerifyAccess(*this, getValue().getType());
}

void ReduceOp::build(mlir::OpBuilder& builder, mlir::OperationState& state,
                     mlir::arith::AtomicRMWKind kind, mlir::Value source,
                     int dimension) {
  const auto tile = llvm::cast<RankedTensorType>(source.getType());
  Coordinates shape(tile.getShape());
  shape[dimension] = 1;
  build(builder, state, tile.clone(shape), kind, source, dimension);
}

LogicalResult ReduceOp::verify() {
  const int along = static_cast<int>(getDimension());
  if (along >= getType().getRank()) {
    return emitOpError("has no dimension ") << along;
  }
  if (!Combines(getKind(), getType().getElementType())) {
    return emitOpError("cannot combine ")
           << getType().getElementType() << " by "
           << mlir::arith::stringifyEnum(getKind());
  }
  if (getSource().getType().getEncoding() != getType().getEncoding()) {
    return emitOpError("cannot change a layout");
  }
  if (const LayoutAttr layout = LayoutOf(getType())) {
    for (const auto& digit : layout.getValue().Digits(Level::kSubgroup)) {
      if (digit.dim == along) return emitOpError("cannot cross subgroups");
    }
  }
  return VerifySizes(*this, "must shrink just its dimension, to size 1",
                     [&](int dim, int64_t from, int64_t to) {
                       return to == (dim == along ? 1 : from);
                     });
}

LogicalResult MmaOp::verify() {
  if (failed(VerifyTiles(*this))) return mlir::failure();
  const RankedTensorType lhs = getLhs().getType();
  const RankedTensorType rhs = getRhs().getType();
  const mlir::Type input = lhs.getElementType();
  if (getType().getElementType().isInteger()
          ? !input.isInteger(8)
          : !input.isF16() && !input.isBF16() && !input.isF32()) {
    return emitOpError("cannot sum products of ")
           << input << " in " << getType().getElementType();
  }
  if (lhs.getRank() == 2 && rhs.getRank() == 2 &&
      lhs.getElementType() == rhs.getElementType() &&
      lhs.getDimSize(1) == rhs.getDimSize(1) &&
      getType().getShape().equals({lhs.getDimSize(0), rhs.getDimSize(0)})) {
    return mlir::success();
  }
  return emitOpError("needs MxK and NxK of one type, and MxN, but got ")
         << getOperandTypes();
}

}  // namespace tileproof::tpk

// Generated.
#include "ir/kernel/tpk_interfaces.cc.inc"
#define GET_OP_CLASSES
#include "ir/kernel/tpk_ops.cc.inc"
