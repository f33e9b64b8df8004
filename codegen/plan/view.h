// Where the elements of a tensor or memref lie, after any slices and reshapes.

#ifndef TILEPROOF_CODEGEN_PLAN_VIEW_H_
#define TILEPROOF_CODEGEN_PLAN_VIEW_H_

#include <optional>
#include <vector>

#include "codegen/plan/formula.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallBitVector.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace tileproof {

// One entry per dimension of what is sliced.
struct Slice {
  std::vector<Formula> offsets, sizes, steps;
  llvm::SmallBitVector dropped;
  bool operator==(const Slice&) const = default;
};

// Each dimension moves along one axis. Axis 0 is the buffer's memory. A later
// axis stands for collapsed dimensions whose strides do not line up: a position
// on it is split into digits, which move along earlier axes. So any reshape of
// any strided view is a view. So is a padding of one: a padded axis has one
// digit, and a position outside that digit's range reads `padding_bits`.
struct View {
  enum Contents {
    kBuffer,
    kUninitialised,
    kFilled,
    kPositions,  // Each element is its own position on axis 0.
    kComputed,   // By an op that has no buffer; only the sizes mean anything.
  };
  struct Dim {
    Formula size;
    Formula stride;
    int axis = 0;
    bool operator==(const Dim&) const = default;
  };
  struct Axis {
    Formula offset;
    std::vector<Dim> digits;  // Most significant first.
    std::optional<Formula> padded_size = std::nullopt;
    bool operator==(const Axis&) const = default;
  };

  Contents contents = kBuffer;
  int buffer = 0;
  Formula fill_bits;
  Formula padding_bits;
  std::vector<Dim> dims;
  std::vector<Axis> axes = std::vector<Axis>(1);

  static View RowMajor(Contents contents, llvm::ArrayRef<Formula> sizes);

  std::vector<Formula> sizes() const;
  bool IsPadded() const;
  View Filled(const Formula& bits) const;
  View Sliced(const Slice& slice) const;
  View Padded(llvm::ArrayRef<Formula> low, llvm::ArrayRef<Formula> high,
              const Formula& bits) const;
  View Collapsed(llvm::ArrayRef<mlir::ReassociationIndices> groups) const;
  View Expanded(llvm::ArrayRef<mlir::ReassociationIndices> groups,
                llvm::ArrayRef<Formula> sizes) const;

  bool operator==(const View&) const = default;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_PLAN_VIEW_H_
