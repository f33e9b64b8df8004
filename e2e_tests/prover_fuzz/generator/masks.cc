#include "e2e_tests/prover_fuzz/generator/masks.h"

#include "e2e_tests/prover_fuzz/generator/operands.h"

namespace tileproof::fuzz {

Value SomeMask(Builder& b, const Shape& shape) {
  const Type type = {Kind::kVector, "i1", shape};
  if (b.Chance(20)) return Operand(b, type);
  const bool is_constant = b.Chance(35);
  Shape bounds;
  for (const Size& size : shape) {
    bounds.push_back(is_constant    ? Size{b.Between(1, size.value)}
                     : b.Chance(50) ? Size{b.Between(-1, size.value + 1)}
                                    : Operand(b, {}).size());
  }
  return is_constant ? b.Op(type, "vector.constant_mask [$0] : ^R", {bounds})
                     : MaskBelow(b, shape, bounds);
}

Value MaskBelow(Builder& b, const Shape& shape, const Shape& bounds) {
  Values values;
  for (const Size& bound : bounds) values.push_back(b.Index(bound));
  return b.Op({Kind::kVector, "i1", shape}, "vector.create_mask $0 : ^R",
              {values});
}

}  // namespace tileproof::fuzz
