// The types that a tensor's elements can have.

#ifndef TILEPROOF_RUNTIME_ELEMENT_TYPE_H_
#define TILEPROOF_RUNTIME_ELEMENT_TYPE_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace tileproof {

// An i1 takes a byte, and an index eight.
enum class ElementType {
  kI1,
  kI8,
  kI16,
  kI32,
  kI64,
  kIndex,
  kF16,
  kBF16,
  kF32,
  kF64,
};

// Names are MLIR's: "f16", "index".
std::string_view NameOf(ElementType type);
std::optional<ElementType> ParseElementType(std::string_view name);

int ByteWidth(ElementType type);
bool IsFloat(ElementType type);

// The gap between 1 and the next float of this type; 0 for an integer.
double Epsilon(ElementType type);

// An element's bits are held sign-extended, so an integer's are its value.
double BitsToDouble(ElementType type, int64_t bits);
// Rounds to the nearest float, ties to even. An integer must fit its type.
int64_t DoubleToBits(ElementType type, double value);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_ELEMENT_TYPE_H_
