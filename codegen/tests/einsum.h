// Contractions for the back end's tests, from a short description: as MLIR, as
// inputs, and as plain loops that give the right result.

#ifndef TILEPROOF_CODEGEN_TESTS_EINSUM_H_
#define TILEPROOF_CODEGEN_TESTS_EINSUM_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "codegen/emit_package.h"
#include "runtime/launcher.h"
#include "runtime/tensor.h"

namespace tileproof {

enum class Order { kRowMajor, kColumnMajor, kGaps };

struct Einsum {
  // A letter is a loop, and loops are in alphabetical order: {"ac", "cb", "ab"}
  // is a matmul.
  std::array<std::string, 3> subscripts = {"ac", "cb", "ab"};
  std::vector<int64_t> extents;  // Of a, b, c, ...
  std::string config = {};       // What a #tp.lowering_config holds, if any.
  std::string workgroup_size = "256, 1, 1";  // Empty for the compiler's choice.
  bool dynamic = false;
  bool memrefs = false;
  bool filled = false;  // With 2, in place of the given accumulator.
  ElementType input = ElementType::kF16;
  ElementType output = ElementType::kF32;
  std::array<Order, 3> orders = {};

  std::string Mlir() const;
  // Small integers, with NaN in the gaps.
  std::vector<Tensor> Inputs() const;
  Tensor Expected(const std::vector<Tensor>& inputs) const;
};

// Runs the rewrites without their proofs, and then the back end.
absl::StatusOr<Emitted> EmitText(std::string_view source,
                                 const EmitOptions& options = {});
// The same for a dispatch that is written out.
absl::StatusOr<Emitted> EmitDispatch(std::string_view source,
                                     std::string_view dispatched);

absl::StatusOr<CallResult> RunOnEmulator(const absl::StatusOr<Emitted>& emitted,
                                         const std::vector<Tensor>& inputs);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_TESTS_EINSUM_H_
