#include "ir/kernel/tpk_dialect.h"

#include <array>
#include <string>

#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/DialectImplementation.h"

namespace tileproof::tpk {
namespace {

// In the order of Level.
constexpr std::array<llvm::StringLiteral, 3> kLevelNames = {"register", "lane",
                                                            "subgroup"};

mlir::FailureOr<llvm::SmallVector<int64_t>> ParseList(mlir::AsmParser& parser) {
  llvm::SmallVector<int64_t> list;
  if (parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Square, [&] {
        return parser.parseInteger(list.emplace_back());
      })) {
    return mlir::failure();
  }
  return list;
}

// Reads "lane(d0, 16)" and multiplies `layout` by it.
mlir::ParseResult ParseFactor(mlir::AsmParser& parser, Layout& layout) {
  const llvm::SMLoc start = parser.getCurrentLocation();
  llvm::StringRef level_name, dim_name;
  int64_t size = 0;
  if (parser.parseKeyword(&level_name) || parser.parseLParen() ||
      parser.parseKeyword(&dim_name) || parser.parseComma() ||
      parser.parseInteger(size) || parser.parseRParen()) {
    return mlir::failure();
  }
  const auto* level = llvm::find(kLevelNames, level_name);
  if (level == kLevelNames.end()) {
    return parser.emitError(start, "expected register, lane or subgroup");
  }
  int dim = Layout::kCopy;
  if (dim_name != "copy" &&
      (!dim_name.consume_front("d") || dim_name.getAsInteger(10, dim) ||
       dim >= kMaxTileRank)) {
    return parser.emitError(start, "expected copy, or a dimension d0 to d")
           << kMaxTileRank - 1;
  }
  int64_t room = kMaxTileElements;
  for (const Layout::Factor& factor : layout.factors()) room /= factor.size;
  if (size < 1 || size > room) {
    return parser.emitError(start, "expected a size from 1 to ") << room;
  }
  layout = layout *
           Layout(static_cast<Level>(level - kLevelNames.begin()), dim, size);
  return mlir::success();
}

struct Aliases : mlir::OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(mlir::Attribute attribute,
                       llvm::raw_ostream& name) const override {
    if (!llvm::isa<LayoutAttr>(attribute)) return AliasResult::NoAlias;
    name << "layout";
    return AliasResult::FinalAlias;
  }
};

}  // namespace
}  // namespace tileproof::tpk

// Generated.
#include "ir/kernel/tpk_dialect.cc.inc"
#define GET_ATTRDEF_CLASSES
#include "ir/kernel/tpk_attributes.cc.inc"

namespace tileproof::tpk {

void TpkDialect::initialize() {
  addAttributes<LayoutAttr, FactsAttr>();
  addOperations<
#define GET_OP_LIST
#include "ir/kernel/tpk_ops.cc.inc"
      >();
  addInterfaces<Aliases>();
}

mlir::LogicalResult TpkDialect::verifyOperationAttribute(
    mlir::Operation* op, mlir::NamedAttribute attribute) {
  // The validator reads a launch plan, and says what is wrong with it.
  if (attribute.getName() == "tpk.plan" && llvm::isa<mlir::func::FuncOp>(op)) {
    return mlir::success();
  }
  auto sizes = llvm::dyn_cast<mlir::DenseI64ArrayAttr>(attribute.getValue());
  if (attribute.getName() == kWorkgroupSize &&
      llvm::isa<mlir::func::FuncOp>(op) && sizes && sizes.size() == 3 &&
      llvm::all_of(sizes.asArrayRef(), [](int64_t size) {
        return size > 0 && size <= kMaxTileElements;
      })) {
    return mlir::success();
  }
  return op->emitOpError("has ")
         << attribute.getName() << ", but only a function takes one, '"
         << kWorkgroupSize << "', with three positive sizes";
}

mlir::LogicalResult TpkDialect::verifyRegionArgAttribute(
    mlir::Operation* op, unsigned, unsigned number,
    mlir::NamedAttribute attribute) {
  auto factor = llvm::dyn_cast<mlir::IntegerAttr>(attribute.getValue());
  if (attribute.getName() == kMultipleOf && factor &&
      factor.getType().isSignlessInteger(64) &&
      factor.getValue().isPowerOf2() && factor.getValue().ult(1U << 31)) {
    return mlir::success();
  }
  return op->emitOpError("has ")
         << attribute.getName() << " on argument " << number
         << ", which takes only '" << kMultipleOf
         << "', a power of two up to 2^30";
}

mlir::Attribute LayoutAttr::parse(mlir::AsmParser& parser, mlir::Type) {
  Layout layout;
  if (parser.parseCommaSeparatedList(
          mlir::AsmParser::Delimiter::LessGreater,
          [&] { return ParseFactor(parser, layout); })) {
    return {};
  }
  return get(parser.getContext(), layout);
}

void LayoutAttr::print(mlir::AsmPrinter& printer) const {
  const Layout layout = getValue();
  printer << '<';
  llvm::interleaveComma(layout.factors(), printer, [&](Layout::Factor factor) {
    printer << kLevelNames[static_cast<int>(factor.level)] << '('
            << (factor.dim == Layout::kCopy ? "copy"
                                            : "d" + std::to_string(factor.dim))
            << ", " << factor.size << ')';
  });
  printer << '>';
}

bool IsKernel(mlir::Operation* op) {
  return op->hasAttr(TpkDialect::kWorkgroupSize);
}

mlir::RankedTensorType TileType(const Layout& layout, int rank,
                                mlir::Type element) {
  Coordinates shape;
  for (int dim = 0; dim < rank; ++dim) shape.push_back(layout.Extent(dim));
  return mlir::RankedTensorType::get(
      shape, element, LayoutAttr::get(element.getContext(), layout));
}

llvm::ArrayRef<int64_t> ShapeOfTile(mlir::Value value) {
  auto tile = llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
  return tile ? tile.getShape() : llvm::ArrayRef<int64_t>();
}

LayoutAttr LayoutOf(mlir::Type type) {
  auto tile = llvm::dyn_cast<mlir::RankedTensorType>(type);
  return tile ? llvm::dyn_cast_if_present<LayoutAttr>(tile.getEncoding())
              : nullptr;
}

int64_t ElementBytes(mlir::Type type) {
  return (mlir::getElementTypeOrSelf(type).getIntOrFloatBitWidth() + 7) / 8;
}

bool SpansLayout(mlir::RankedTensorType tile) {
  const LayoutAttr layout = LayoutOf(tile);
  return layout && tile == TileType(layout.getValue(), tile.getRank(),
                                    tile.getElementType());
}

}  // namespace tileproof::tpk
