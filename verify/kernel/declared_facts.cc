#include "verify/kernel/declared_facts.h"

#include "absl/strings/str_cat.h"
#include "ir/kernel/tpk_ops.h"
#include "verify/kernel/tile_terms.h"

namespace tileproof::tpk {
namespace {

class AccessProof {
 public:
  AccessProof(TileTerms& terms, AccessOpInterface access)
      : terms_(terms),
        access_(access),
        shape_(access.getOffsets().getType().getShape()) {
    for (int64_t size : shape_) {
      anywhere_.push_back(Coordinate::Any(terms.graph(), 0, 1, size));
    }
  }

  std::optional<Gap> Run() {
    const FactsAttr facts = access_.getFactsAttr();
    for (size_t dim = 0; dim < shape_.size(); ++dim) {
      auto gap = [&](const char* name, llvm::ArrayRef<int64_t> list) {
        return Gap{access_, absl::StrCat("its ", name, " of ", list[dim],
                                         " along dimension ", dim,
                                         " is not shown to hold")};
      };
      const int64_t contiguity = facts.getContiguity()[dim];
      if (!StepsBy(1, access_.getOffsets(), dim, contiguity)) {
        return gap("contiguity", facts.getContiguity());
      }
      if (!StartsAtMultiples(dim, contiguity, facts.getDivisibility()[dim])) {
        return gap("divisibility", facts.getDivisibility());
      }
      if (!StepsBy(0, access_.getOffsets(), dim, facts.getConstancy()[dim])) {
        return gap("constancy", facts.getConstancy());
      }
      if (access_.getMask() &&
          !StepsBy(0, access_.getMask(), dim, facts.getMaskConstancy()[dim])) {
        return gap("mask_constancy", facts.getMaskConstancy());
      }
    }
    return std::nullopt;
  }

 private:
  // Any element at `first` in an aligned group of `group` along `dim`.
  Place InGroup(size_t dim, int64_t group, int64_t first) {
    Place place = anywhere_;
    place[dim] =
        Coordinate::Any(terms_.graph(), first, group, shape_[dim] / group);
    return place;
  }

  // Two neighbours in a group of 2^n meet at the middle of exactly one smaller
  // or equal aligned group, so n cases cover all pairs.
  bool StepsBy(int64_t step, mlir::Value tile, size_t dim, int64_t group) {
    for (; group > 1; group /= 2) {
      const Place left = InGroup(dim, group, group / 2 - 1);
      Place right = left;
      right[dim] = left[dim] + 1;
      Term expected = terms_.At(tile, left);
      if (step != 0) expected = expected + step;
      if (!terms_.ProvesEqual(terms_.At(tile, right), expected, tile, left)) {
        return false;
      }
    }
    return true;
  }

  bool StartsAtMultiples(size_t dim, int64_t group, int64_t factor) {
    if (factor == 1) return true;
    const Place start = InGroup(dim, group, 0);
    Term address = terms_.At(access_.getOffsets(), start);
    if (access_.getBase()) address = address + terms_.At(access_.getBase(), {});
    return terms_.ProvesMultiple(address, factor, start);
  }

  TileTerms& terms_;
  AccessOpInterface access_;
  llvm::ArrayRef<int64_t> shape_;
  Place anywhere_;
};

}  // namespace

std::optional<Gap> ProveDeclaredFacts(mlir::func::FuncOp kernel,
                                      absl::Time deadline) {
  TileTerms terms(deadline, TileTerms::Arithmetic::kInterpreted);
  std::optional<Gap> gap;
  kernel.walk([&](AccessOpInterface access) {
    if (!gap && access.getFactsAttr()) gap = AccessProof(terms, access).Run();
  });
  return gap;
}

}  // namespace tileproof::tpk
