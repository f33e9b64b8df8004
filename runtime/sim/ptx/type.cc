#include "runtime/sim/ptx/type.h"

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace tileproof::sim::ptx {

std::optional<Type> ParseType(std::string_view name) {
  if (name == "pred") return kPredicate;
  Type type;
  if (absl::ConsumePrefix(&name, "bf")) {
    type.kind = Type::kBfloat;
  } else if (absl::ConsumePrefix(&name, "f")) {
    type.kind = Type::kFloat;
  } else if (absl::ConsumePrefix(&name, "s")) {
    type.kind = Type::kSigned;
  } else if (absl::ConsumePrefix(&name, "u")) {
    type.kind = Type::kUnsigned;
  } else if (!absl::ConsumePrefix(&name, "b")) {
    return std::nullopt;
  }
  if (absl::ConsumeSuffix(&name, "x2")) type.count = 2;
  int bits = 0;
  if (!absl::SimpleAtoi(name, &bits)) return std::nullopt;
  type.bits = bits;
  const bool has_any_width = type.count == 1 && type.kind != Type::kBfloat;
  if (bits == 16 || (has_any_width && (bits == 32 || bits == 64 ||
                                       (bits == 8 && !type.is_float())))) {
    return type;
  }
  return std::nullopt;
}

}  // namespace tileproof::sim::ptx
