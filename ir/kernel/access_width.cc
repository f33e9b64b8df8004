#include "ir/kernel/access_width.h"

#include <algorithm>

#include "ir/kernel/axis_rules.h"

namespace tileproof::tpk {

AccessWidth WidthOf(AccessOpInterface access, int64_t max_bytes) {
  const FactsAttr facts = access.getFactsAttr();
  const mlir::RankedTensorType tile = access.getOffsets().getType();
  const LayoutAttr layout = LayoutOf(tile);
  AccessWidth widest;
  if (!facts || !layout) return widest;

  const auto buffer = access.getBuffer();
  auto shared = buffer.getDefiningOp<SharedBufferOp>();
  const int64_t aligned_bytes = rules::Gcd(
      max_bytes, shared ? shared.getAddress() : AssumedMultiple(buffer));
  const int64_t aligned =
      std::max<int64_t>(1, aligned_bytes / ElementBytes(buffer.getType()));
  for (int dim = 0; dim < tile.getRank(); ++dim) {
    const int64_t elements = rules::Gcd(
        aligned, layout.getValue().Run(dim), facts.getContiguity()[dim],
        facts.getDivisibility()[dim], facts.getMaskConstancy()[dim]);
    if (elements > widest.elements) widest = {dim, elements};
  }
  return widest;
}

}  // namespace tileproof::tpk
