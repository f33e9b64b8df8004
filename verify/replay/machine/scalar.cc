#include "verify/replay/machine/scalar.h"

#include <charconv>

#include "absl/strings/str_cat.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace tileproof::replay {

using llvm::APFloat;

std::optional<ElementType> ElementType::Of(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  ElementType result;
  if (type.isIndex()) {
    result.is_index_ = true;
    return result;
  }
  if (!type.isIntOrFloat()) return std::nullopt;
  result.width_ = static_cast<int>(type.getIntOrFloatBitWidth());
  if (result.width_ < 1 || result.width_ > 64) return std::nullopt;
  if (auto real = mlir::dyn_cast<mlir::FloatType>(type)) {
    const llvm::fltSemantics& semantics = real.getFloatSemantics();
    if (type.isTF32() || !APFloat::semanticsHasNaN(semantics) ||
        !APFloat::semanticsHasZero(semantics)) {
      return std::nullopt;
    }
    result.semantics_ = &semantics;
    result.dropped_bits_ =
        53 - static_cast<int>(APFloat::semanticsPrecision(semantics));
    result.smallest_normal_ =
        APFloat::getSmallestNormalized(semantics).convertToDouble();
    result.largest_ = APFloat::getLargest(semantics).convertToDouble();
  }
  return result;
}

APFloat ElementType::ToAPFloat(double value) const {
  APFloat result(value);
  bool inexact = false;
  result.convert(*semantics_, APFloat::rmNearestTiesToEven, &inexact);
  return result;
}

double ElementType::RoundExtreme(double value) const {
  // Some 8-bit types have no infinity and no negative zero.
  if (width_ == 16 && (value == 0 || !std::isfinite(value))) return value;
  return ToAPFloat(value).convertToDouble();
}

uint64_t ElementType::Encode(Scalar value) const {
  if (!is_float()) return Unsigned(value.bits);
  if (width_ == 32) {
    return std::bit_cast<uint32_t>(static_cast<float>(value.real()));
  }
  return ToAPFloat(value.real()).bitcastToAPInt().getZExtValue();
}

Scalar ElementType::Decode(uint64_t bits) const {
  if (!is_float()) return Scalar::Integer(Wrap(bits));
  if (width_ == 32) {
    return Scalar::Real(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  }
  if (width_ == 16) {
    // The same fields in a double's places, scaled for its larger bias.
    const double magnitude =
        std::bit_cast<double>((bits & 0x7fff) << dropped_bits_) *
        (smallest_normal_ * 0x1p1022);
    if (magnitude <= largest_) {
      return Scalar::Real((bits & 0x8000) != 0 ? -magnitude : magnitude);
    }
  }
  const llvm::APInt pattern(width_, Unsigned(static_cast<int64_t>(bits)));
  return Scalar::Real(APFloat(*semantics_, pattern).convertToDouble());
}

std::string ElementType::Print(Scalar value) const {
  if (value.poison()) return "poison";
  if (!is_float()) {
    if (width_ == 1) return value.bits != 0 ? "true" : "false";
    return absl::StrCat(value.bits);
  }
  if (std::isnan(value.real())) return "nan";
  char buffer[32];
  char* end = width_ == 64
                  ? std::to_chars(buffer, std::end(buffer), value.real()).ptr
                  : std::to_chars(buffer, std::end(buffer),
                                  static_cast<float>(value.real()))
                        .ptr;
  std::string text(buffer, end);
  if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return text;
}

}  // namespace tileproof::replay
