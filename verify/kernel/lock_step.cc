#include "verify/kernel/lock_step.h"

#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "verify/kernel/tile_terms.h"
#include "verify/site.h"

namespace tileproof::tpk {
namespace {

using ::mlir::Operation;
using ::mlir::Value;
using Steps = llvm::ArrayRef<Operation*>;

std::vector<Operation*> StepsOf(mlir::Block& block) {
  std::vector<Operation*> steps;
  for (Operation& op : block) {
    if (!IsTransparent(&op)) steps.push_back(&op);
  }
  return steps;
}

bool CrossesLanes(Operation* op) {
  auto load = llvm::dyn_cast<SharedLoadOp>(op);
  return load && load.crossesLanes();
}

std::string NameOf(mlir::OpOperand& operand) {
  auto access = llvm::dyn_cast<AccessOpInterface>(operand.getOwner());
  if (!access) return absl::StrCat("operand ", operand.getOperandNumber());
  const Value value = operand.get();
  if (value == access.getBuffer()) return "buffer";
  if (value == access.getBase()) return "base";
  if (value == access.getOffsets()) return "offsets";
  if (value == access.getMask()) return "mask";
  return access->getNumResults() == 0 ? "value" : "other";
}

// The same op, but for the sizes of its tiles and the facts that it declares.
bool AreAlike(Operation* source, Operation* target) {
  auto attributes = [](Operation* op) {
    mlir::NamedAttrList list(op->getAttrDictionary());
    if (llvm::isa<AccessOpInterface>(op)) list.erase("facts");
    return list;
  };
  return source->getName() == target->getName() &&
         CrossesLanes(source) == CrossesLanes(target) &&
         source->getNumOperands() == target->getNumOperands() &&
         attributes(source) == attributes(target);
}

Gap Unmatched(Operation* source, Operation* target) {
  return {target,
          absl::StrCat("it does not match the source's '", SiteOf(source).op,
                       "' of line ", SiteOf(source).line)};
}

class LockStep {
 public:
  LockStep(absl::Time deadline, TileTerms::Arithmetic arithmetic)
      : terms_(deadline, arithmetic) {}

  // Assumes that the blocks' arguments are equal. For a loop, that is the
  // hypothesis of an induction, whose step ends at its terminator.
  std::optional<Gap> Match(mlir::Block& source, mlir::Block& target) {
    for (auto [from, to] :
         llvm::zip_equal(source.getArguments(), target.getArguments())) {
      terms_.Identify(to, from, {});
    }
    const std::vector<Operation*> steps = StepsOf(target);
    Steps rest = steps;
    for (Operation* op : StepsOf(source)) {
      // Both lists end in a terminator, which matches nothing else.
      if (!AreAlike(op, rest[0])) return Unmatched(op, rest[0]);
      auto access = llvm::dyn_cast<AccessOpInterface>(op);
      std::optional<Gap> gap = access && !CrossesLanes(op)
                                   ? MatchSlices(access, rest)
                                   : MatchWhole(op, rest.consume_front());
      if (gap) return gap;
    }
    return std::nullopt;
  }

 private:
  std::optional<Gap> MatchWhole(Operation* source, Operation* target) {
    if (!llvm::equal(source->getOperandTypes(), target->getOperandTypes()) ||
        !llvm::equal(source->getResultTypes(), target->getResultTypes())) {
      return Unmatched(source, target);
    }
    std::optional<Gap> gap = MatchOperands(source, target, {});
    for (auto [from, to] :
         llvm::zip_equal(source->getRegions(), target->getRegions())) {
      if (gap) break;
      if (from.empty() != to.empty()) return Unmatched(source, target);
      if (!from.empty()) gap = Match(from.front(), to.front());
    }
    return gap;
  }

  // Takes the slices of `whole` from the front of `rest`.
  std::optional<Gap> MatchSlices(AccessOpInterface whole, Steps& rest) {
    const mlir::RankedTensorType tile = whole.getOffsets().getType();
    const mlir::RankedTensorType part =
        llvm::cast<AccessOpInterface>(rest[0]).getOffsets().getType();
    if (part.getRank() != tile.getRank() ||
        !mlir::computeShapeRatio(tile.getShape(), part.getShape())) {
      return Unmatched(whole, rest[0]);
    }
    std::vector<Coordinates> open =
        PieceOrigins(tile.getShape(), part.getShape());
    for (Operation* last = rest[0]; !open.empty();
         last = rest.consume_front()) {
      auto piece = llvm::dyn_cast<AccessOpInterface>(rest[0]);
      if (!AreAlike(whole, rest[0]) || piece.getOffsets().getType() != part) {
        return Gap{last, absl::StrCat("no slice follows it for [",
                                      absl::StrJoin(open[0], ", "), "]")};
      }
      const auto origin = OriginOf(piece, open);
      if (part != tile && (LayoutOf(tile) || LayoutOf(part)) &&
          !RegistersOfPiece(tile, part, *origin)) {
        return Gap{piece, "it moves elements to other threads"};
      }
      if (auto gap = MatchOperands(whole, piece, *origin)) return gap;
      open.erase(origin);
    }
    return std::nullopt;
  }

  // A guess, which MatchOperands proves: where its offsets were sliced, else
  // the next place in row-major order.
  static std::vector<Coordinates>::iterator OriginOf(
      AccessOpInterface piece, std::vector<Coordinates>& open) {
    auto slice = piece.getOffsets().getDefiningOp<SliceOp>();
    const auto found =
        slice ? llvm::find(open, Coordinates(slice.getOffsets())) : open.end();
    return found == open.end() ? open.begin() : found;
  }

  // Equal operands give equal results.
  std::optional<Gap> MatchOperands(Operation* source, Operation* target,
                                   const Coordinates& origin) {
    for (auto [from, to] :
         llvm::zip_equal(source->getOperands(), target->getOpOperands())) {
      Place place;
      if (mlir::getElementTypeOrSelf(from) ==
              mlir::getElementTypeOrSelf(to.get()) &&
          AreEqual(from, to.get(), origin, place)) {
        continue;
      }
      std::string what =
          absl::StrCat("its ", NameOf(to), " may differ from the source's");
      if (!origin.empty() && !ShapeOfTile(from).empty()) {
        absl::StrAppend(&what, " at [", absl::StrJoin(origin, ", "), "]");
      }
      return Gap{target, what};
    }
    for (auto [from, to] :
         llvm::zip_equal(source->getResults(), target->getResults())) {
      terms_.Identify(to, from, origin);
    }
    return std::nullopt;
  }

  // Extends `place` by each stretch of the next dimension that has no seam.
  bool AreEqual(Value whole, Value piece, const Coordinates& origin,
                Place& place) {
    const size_t dim = place.size();
    if (dim == ShapeOfTile(piece).size()) {
      const Term expected = terms_.At(whole, Shifted(place, origin));
      return terms_.ProvesEqual(expected, terms_.At(piece, place), piece,
                                place);
    }
    const int64_t size = ShapeOfTile(piece)[dim];
    std::set<int64_t> ends = Seams(piece, dim);
    for (int64_t seam : Seams(whole, dim)) {
      ends.insert(seam - (origin.empty() ? 0 : origin[dim]));
    }
    ends.insert(size);
    int64_t start = 0;
    for (int64_t end : ends) {
      if (end <= 0 || end > size) continue;
      place.push_back(Coordinate::Any(terms_.graph(), start, 1, end - start));
      if (!AreEqual(whole, piece, origin, place)) return false;
      place.pop_back();
      start = end;
    }
    return true;
  }

  TileTerms terms_;
};

}  // namespace

std::optional<Gap> ProveLockStep(mlir::func::FuncOp source,
                                 mlir::func::FuncOp target,
                                 absl::Time deadline) {
  auto match = [&](TileTerms::Arithmetic arithmetic) {
    return LockStep(deadline, arithmetic).Match(source.front(), target.front());
  };
  // Most rewrites leave the arithmetic alone, and its terms can be large.
  if (!match(TileTerms::Arithmetic::kOpaque)) return std::nullopt;
  return match(TileTerms::Arithmetic::kInterpreted);
}

}  // namespace tileproof::tpk
