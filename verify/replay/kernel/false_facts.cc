#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "verify/replay/kernel/workgroup.h"

namespace tileproof::replay {

std::string NameOfPlace(mlir::Value tile, int64_t position) {
  return absl::StrCat(
      "[", absl::StrJoin(Delinearize(position, tpk::ShapeOfTile(tile)), ", "),
      "]");
}

std::optional<std::string> FindFalseFact(tpk::AccessOpInterface access,
                                         const std::vector<int64_t>& addresses,
                                         const std::vector<bool>& active) {
  const tpk::FactsAttr facts = access.getFactsAttr();
  if (!facts) return std::nullopt;
  const mlir::Value tile = access.getOffsets();
  const Layout layout = Layout::RowMajor(tpk::ShapeOfTile(tile));
  for (auto [dim, stride] : llvm::enumerate(layout.strides)) {
    for (int64_t i = 0; i < std::ssize(addresses); ++i) {
      const int64_t along = i / stride % layout.sizes[dim];
      const auto continues = [&](IndexSpan groups) {
        return along % groups[dim] != 0;
      };
      const auto refute = [&](const char* name, IndexSpan list,
                              const std::string& what) {
        return absl::StrFormat(
            "declares %s %d along dimension %d, but element %s has %s", name,
            list[dim], dim, NameOfPlace(tile, i), what);
      };
      const int64_t before = along > 0 ? i - stride : i;
      // Facts hold modulo 2^32.
      const uint32_t step = static_cast<uint32_t>(addresses[i]) -
                            static_cast<uint32_t>(addresses[before]);
      const auto after = [&] {
        return absl::StrCat("address ", addresses[i], ", after ",
                            addresses[before]);
      };
      if (continues(facts.getContiguity()) && step != 1) {
        return refute("contiguity", facts.getContiguity(), after());
      }
      if (!continues(facts.getContiguity()) &&
          addresses[i] % facts.getDivisibility()[dim] != 0) {
        return refute("divisibility", facts.getDivisibility(),
                      absl::StrCat("address ", addresses[i]));
      }
      if (continues(facts.getConstancy()) && step != 0) {
        return refute("constancy", facts.getConstancy(), after());
      }
      if (continues(facts.getMaskConstancy()) && active[i] != active[before]) {
        return refute("mask_constancy", facts.getMaskConstancy(),
                      "another mask than the one before");
      }
    }
  }
  return std::nullopt;
}

}  // namespace tileproof::replay
