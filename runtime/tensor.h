// A tensor in host memory, in any strided layout. A scalar has rank 0.

#ifndef TILEPROOF_RUNTIME_TENSOR_H_
#define TILEPROOF_RUNTIME_TENSOR_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "runtime/element_type.h"
#include "runtime/geometry.h"

namespace tileproof {

class Tensor {
 public:
  static absl::StatusOr<Tensor> Zeros(ElementType type, Geometry geometry);
  // Fails if an element lies outside `bytes`, which are little-endian.
  static absl::StatusOr<Tensor> FromBytes(ElementType type, Geometry geometry,
                                          std::string bytes);

  ElementType type() const { return type_; }
  const Geometry& geometry() const { return geometry_; }
  const std::vector<int64_t>& sizes() const { return geometry_.sizes; }
  const std::string& bytes() const { return bytes_; }

  // Sign-extended, as in element_type.h.
  int64_t Bits(Index index) const;
  // The only element, as launch formulas see it. A true i1 is then -1.
  int64_t ScalarBits() const;
  void SetBits(Index index, int64_t bits);
  double At(Index index) const { return BitsToDouble(type_, Bits(index)); }
  void Set(Index index, double value) {
    SetBits(index, DoubleToBits(type_, value));
  }
  // `source` has the same sizes and element width.
  void CopyElementsFrom(const Tensor& source);

  absl::StatusOr<Tensor> ToRowMajor() const;

  std::string TypeName() const;                // "4x8xf16"
  std::string ElementText(Index index) const;  // "1.5"; it reads back exactly.

 private:
  Tensor(ElementType type, Geometry geometry, std::string bytes)
      : type_(type), geometry_(std::move(geometry)), bytes_(std::move(bytes)) {}

  ElementType type_;
  Geometry geometry_;
  std::string bytes_;
};

// "4x?xf16", with a "?" for each negative size.
std::string TypeName(ElementType type, Index sizes);

// The same type, or index and i64, which a .npy file cannot tell apart.
bool Interchangeable(ElementType a, ElementType b);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_TENSOR_H_
