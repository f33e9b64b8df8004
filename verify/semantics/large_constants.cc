#include "verify/semantics/large_constants.h"

#include <cstdint>
#include <optional>
#include <string>

#include "ir/input/resources.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

using Resource = mlir::DenseResourceElementsAttr;

constexpr int64_t kMostElementsSpelled = 1 << 14;

// Whether its data lies as a dense attribute's would.
bool HasWholeData(Resource resource) {
  const int width = SortOf(resource.getType()).width;
  return width % 8 == 0 &&
         std::ssize(resource.getData()) / (width / 8) ==
             resource.getNumElements() &&
         resource.getData().size() % (width / 8) == 0;
}

std::string Digest(llvm::ArrayRef<char> bytes) {
  return "bytes " + llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(
                        {bytes.data(), bytes.size()})));
}

std::optional<std::string> Identity(mlir::TypedAttr attribute) {
  if (auto dense = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(attribute)) {
    if (dense.isSplat() || dense.size() <= kMostElementsSpelled) return {};
    return Digest(dense.getRawData());
  }
  auto resource = mlir::dyn_cast<Resource>(attribute);
  if (!resource) return {};
  if (HasWholeData(resource)) return Digest(resource.getData());
  const llvm::StringRef name = resource.getRawHandle().getKey();
  if (name == kElided || resource.getRawHandle().getBlob()) return {};
  return "resource " + name.str();
}

}  // namespace

mlir::TypedAttr Inlined(mlir::TypedAttr attribute) {
  auto resource = mlir::dyn_cast<Resource>(attribute);
  if (!resource || resource.getNumElements() > kMostElementsSpelled ||
      !HasWholeData(resource)) {
    return attribute;
  }
  return mlir::DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                                   resource.getData());
}

Term UnknownConstant(Graph& graph, mlir::TypedAttr attribute) {
  const std::optional<std::string> identity = Identity(attribute);
  if (!identity) return {};
  // Arguments have the numbers from 0 up.
  const Term elements =
      Input(graph, SortOf(attribute.getType()),
            static_cast<int>(-1 - graph.NameNumber(*identity)));
  const Terms shape = Constants(
      graph, mlir::cast<mlir::ShapedType>(attribute.getType()).getShape());
  return Tabulate(graph, shape, [&](TermSpan index) {
    return Read(elements, {Linearize(graph, index, shape)});
  });
}

}  // namespace tileproof::prover
