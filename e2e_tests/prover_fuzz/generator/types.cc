#include "e2e_tests/prover_fuzz/generator/types.h"

#include <algorithm>
#include <numeric>

namespace tileproof::fuzz {
namespace {

std::string Spell(int64_t number) {
  return number == kDynamic ? "?" : std::to_string(number);
}

}  // namespace

Shape ShapeOf(const Numbers& numbers) {
  Shape shape;
  for (int64_t number : numbers) shape.push_back({number});
  return shape;
}

bool IsStatic(const Shape& shape) {
  return std::ranges::none_of(shape, &Size::dynamic);
}

int64_t Sum(int64_t a, int64_t b) {
  return a == kDynamic || b == kDynamic ? kDynamic : a + b;
}

int64_t Product(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  return a == kDynamic || b == kDynamic ? kDynamic : a * b;
}

int64_t Count(const Shape& shape) {
  if (!IsStatic(shape)) return kDynamic;
  int64_t count = 1;
  for (const Size& size : shape) count *= size.value;
  return count;
}

Numbers Iota(int64_t count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

int Type::width() const {
  return is_index() ? 64
                    : std::stoi(element.substr(element.find_first_of("1368")));
}

Strides Type::strides() const {
  if (layout) return *layout;
  Strides identity{0, Numbers(rank())};
  int64_t step = 1;
  for (int64_t d = rank() - 1; d >= 0; --d) {
    identity.steps[d] = step;
    step = Product(step, shape[d].value == 0 ? kDynamic : shape[d].value);
  }
  return identity;
}

std::string Type::Text() const {
  if (kind == Kind::kScalar) return element;
  std::string text = kind == Kind::kTensor   ? "tensor<"
                     : kind == Kind::kMemRef ? "memref<"
                                             : "vector<";
  for (const Size& size : shape) text += Spell(size.value) + "x";
  text += element;
  if (layout) {
    text += ", strided<[";
    for (int64_t d = 0; d < rank(); ++d) {
      text += (d > 0 ? ", " : "") + Spell(layout->steps[d]);
    }
    text += "], offset: " + Spell(layout->offset) + ">";
  }
  if (space != 0) text += ", " + Spell(space);
  return text + ">";
}

}  // namespace tileproof::fuzz
