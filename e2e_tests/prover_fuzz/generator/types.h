// The types of generated values. Unlike MLIR's, they say which value a dynamic
// size has, so that operands can be chosen to fit.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_TYPES_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_TYPES_H_

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace tileproof::fuzz {

using Numbers = std::vector<int64_t>;

inline constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();

// A number, or an index value of the program.
struct Size {
  static Size Of(std::string name) { return {kDynamic, std::move(name)}; }

  bool dynamic() const { return value == kDynamic; }
  bool operator==(const Size&) const = default;

  int64_t value = 0;
  std::string name = {};
};

using Shape = std::vector<Size>;

Shape ShapeOf(const Numbers& numbers);
bool IsStatic(const Shape& shape);
// As in a type, the result is dynamic if an operand is, but for 0 * x.
int64_t Sum(int64_t a, int64_t b);
int64_t Product(int64_t a, int64_t b);
int64_t Count(const Shape& shape);
// 0, 1, and so on.
Numbers Iota(int64_t count);

template <typename T>
std::vector<T> Select(const std::vector<T>& all, const Numbers& positions) {
  std::vector<T> some;
  for (int64_t position : positions) some.push_back(all[position]);
  return some;
}

enum class Kind { kScalar, kTensor, kMemRef, kVector };

struct Strides {
  int64_t offset = 0;
  Numbers steps = {};
};

struct Type {
  static Type Scalar(std::string element) {
    return {Kind::kScalar, std::move(element)};
  }

  int64_t rank() const { return std::ssize(shape); }
  bool is_float() const { return element[0] != 'i'; }
  bool is_index() const { return element == "index"; }
  int width() const;
  // The layout, spelled out if it is the identity.
  Strides strides() const;

  // Each of these has the identity layout.
  Type As(Kind other) const { return {other, element, shape}; }
  Type Of(std::string other) const { return {kind, std::move(other), shape}; }
  Type With(Shape other) const { return {kind, element, std::move(other)}; }
  Type scalar() const { return Scalar(element); }

  std::string Text() const;

  Kind kind = Kind::kScalar;
  std::string element = "index";
  Shape shape = {};
  std::optional<Strides> layout = {};
  int space = 0;
};

struct Value {
  Size size() const { return Size::Of(name); }

  std::string name;
  Type type;
  std::string buffer = {};  // Of a memref: the value that it is a view of.
  std::optional<Size> below = {};  // Of an index that lies in [0, below).
};

using Values = std::vector<Value>;

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_TYPES_H_
