#include "ir/tp_attributes.h"

#include <cstdint>
#include <optional>

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace tileproof::tp {
namespace {

using ::llvm::ArrayRef;
using ::mlir::DenseI64ArrayAttr;
using ::mlir::failure;
using ::mlir::LogicalResult;
using ::mlir::success;
using EmitError = llvm::function_ref<mlir::InFlightDiagnostic()>;

constexpr int64_t kMaxThreads = 1024;

mlir::FailureOr<llvm::SmallVector<DenseI64ArrayAttr>> ParseLevels(
    mlir::AsmParser& parser) {
  llvm::SmallVector<DenseI64ArrayAttr> levels;
  auto parse_level = [&] {
    levels.push_back(llvm::cast_or_null<DenseI64ArrayAttr>(
        DenseI64ArrayAttr::parse(parser, {})));
    return success(levels.back() != nullptr);
  };
  if (parser.parseCommaSeparatedList(mlir::AsmParser::Delimiter::Square,
                                     parse_level)) {
    return failure();
  }
  return levels;
}

void PrintLevels(mlir::AsmPrinter& printer,
                 ArrayRef<DenseI64ArrayAttr> levels) {
  printer << "[";
  llvm::interleaveComma(levels, printer,
                        [&](DenseI64ArrayAttr level) { level.print(printer); });
  printer << "]";
}

bool AreDistinctAndBelow(ArrayRef<int64_t> loops, int64_t limit) {
  llvm::SmallVector<int64_t> sorted(loops);
  llvm::sort(sorted);
  return sorted.empty() || (sorted.front() >= 0 && sorted.back() < limit &&
                            llvm::unique(sorted) == sorted.end());
}

LogicalResult VerifyLoweringConfig(mlir::Operation* op) {
  if (!op->hasAttr(LoweringConfigAttr::kAttributeName)) return success();
  LoweringConfigAttr config = GetLoweringConfig(op);
  if (!config) {
    return op->emitOpError("needs a #tp.lowering_config as its lowering_config")
           << ", but got " << op->getAttr(LoweringConfigAttr::kAttributeName);
  }
  auto structured = llvm::dyn_cast<mlir::linalg::LinalgOp>(op);
  if (!structured) {
    return op->emitOpError(
        "cannot have a lowering_config: only a structured linalg op can");
  }
  const int64_t loops = structured.getNumLoops();
  for (auto [level, sizes] : llvm::enumerate(config.getTileSizes())) {
    if (sizes.size() == loops) continue;
    return op->emitOpError("needs ")
           << loops << " tile sizes, one per loop, but got " << sizes.size()
           << " at level " << level;
  }
  for (auto [level, order] : llvm::enumerate(config.getTileInterchange())) {
    if (order.empty() || order.size() == loops) continue;
    return op->emitOpError("needs a tile_interchange of its ")
           << loops << " loops, but got one of " << order.size() << " at level "
           << level;
  }
  DenseI64ArrayAttr partitionable = config.getPartitionableLoops();
  if (partitionable && !AreDistinctAndBelow(partitionable, loops)) {
    return op->emitOpError("has ")
           << loops << " loops, but its partitionable_loops are ["
           << partitionable.asArrayRef() << "]";
  }
  return success();
}

LogicalResult VerifyTranslationInfo(mlir::Operation* op) {
  if (!op->hasAttr(TranslationInfoAttr::kAttributeName)) return success();
  if (!GetTranslationInfo(op)) {
    return op->emitOpError(
               "needs a #tp.translation_info as its translation_info")
           << ", but got " << op->getAttr(TranslationInfoAttr::kAttributeName);
  }
  if (llvm::isa<mlir::FunctionOpInterface>(op)) return success();
  return op->emitOpError("cannot have a translation_info: only a function can");
}

}  // namespace

LogicalResult LoweringConfigAttr::verify(
    EmitError emit_error, ArrayRef<DenseI64ArrayAttr> tile_sizes,
    ArrayRef<DenseI64ArrayAttr> tile_interchange,
    DenseI64ArrayAttr partitionable_loops) {
  for (auto [level, sizes] : llvm::enumerate(tile_sizes)) {
    for (int64_t size : sizes.asArrayRef()) {
      if (size >= 0 && size <= kMaxTileSize) continue;
      return emit_error() << "a tile size must lie between 0 and "
                          << kMaxTileSize << ", but level " << level << " has "
                          << size;
    }
  }
  for (auto [level, order] : llvm::enumerate(tile_interchange)) {
    if (AreDistinctAndBelow(order, order.size())) continue;
    return emit_error() << "tile_interchange must hold permutations, but level "
                        << level << " is [" << order.asArrayRef() << "]";
  }
  if (!tile_sizes.empty() && tile_interchange.size() > tile_sizes.size()) {
    return emit_error() << "tile_interchange has " << tile_interchange.size()
                        << " levels, but tile_sizes has only "
                        << tile_sizes.size();
  }
  if (partitionable_loops &&
      !AreDistinctAndBelow(partitionable_loops, INT64_MAX)) {
    return emit_error() << "partitionable_loops must be distinct loop numbers, "
                           "but are ["
                        << partitionable_loops.asArrayRef() << "]";
  }
  return success();
}

LogicalResult TranslationInfoAttr::verify(
    EmitError emit_error, DenseI64ArrayAttr workgroup_size,
    std::optional<int64_t> subgroup_size) {
  if (subgroup_size && *subgroup_size != 32 && *subgroup_size != 64) {
    return emit_error() << "subgroup_size must be 32 or 64, but is "
                        << *subgroup_size;
  }
  if (!workgroup_size) return success();
  if (workgroup_size.size() != 3) {
    return emit_error() << "workgroup_size needs 3 sizes, for x, y and z, but "
                           "has "
                        << workgroup_size.size();
  }
  int64_t threads = 1;
  for (int64_t size : workgroup_size.asArrayRef()) {
    if (size < 1 || size > kMaxThreads / threads) {
      return emit_error() << "workgroup_size must give 1 to " << kMaxThreads
                          << " threads, but is [" << workgroup_size.asArrayRef()
                          << "]";
    }
    threads *= size;
  }
  if (subgroup_size && threads % *subgroup_size != 0) {
    return emit_error() << "a workgroup of " << threads
                        << " threads is not made of whole subgroups of "
                        << *subgroup_size;
  }
  return success();
}

LoweringConfigAttr GetLoweringConfig(mlir::Operation* op) {
  return op->getAttrOfType<LoweringConfigAttr>(
      LoweringConfigAttr::kAttributeName);
}

TranslationInfoAttr GetTranslationInfo(mlir::Operation* function) {
  return function->getAttrOfType<TranslationInfoAttr>(
      TranslationInfoAttr::kAttributeName);
}

LogicalResult VerifyConfigurations(mlir::Operation* root) {
  bool valid = true;
  root->walk([&](mlir::Operation* op) {
    valid &= mlir::succeeded(VerifyLoweringConfig(op)) &&
             mlir::succeeded(VerifyTranslationInfo(op));
  });
  return success(valid);
}

}  // namespace tileproof::tp

#define GET_ATTRDEF_CLASSES
#include "ir/tp_attributes.cc.inc"

void tileproof::tp::TpDialect::AddAttributes() {
  addAttributes<LoweringConfigAttr, TranslationInfoAttr>();
}
