// Writes a linalg.generic and its body.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERIC_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERIC_H_

#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/kernel_fuzz/builder.h"

namespace tileproof::kernel_fuzz {

struct Scalar {
  std::string name;
  ElementType type;
  double bound;  // As that of a Value.
};

// An operand, and the loop that indexes each of its dimensions.
struct Indexed {
  Value value;
  std::vector<int> loops;
};

// "indexing_maps = [...]"
std::string MapsText(size_t loops, const std::vector<Indexed>& operands);

class Generic {
 public:
  // `reduces` has an entry for each loop.
  Generic(Builder& builder, std::vector<bool> reduces)
      : builder_(builder), reduces_(std::move(reduces)) {}

  // Each gives the operand's element. Inputs come first.
  Scalar Input(Indexed operand);
  Scalar Output(Indexed operand);

  Scalar Emit(std::string_view op, ElementType type, double bound);
  Scalar Constant(ElementType type, int64_t value);
  Scalar Position(int loop);
  // `op` is an op of arith, such as "addf".
  Scalar Apply(std::string_view op, const Scalar& a, const Scalar& b,
               double bound);
  // The same for a stem such as "add", "mul" or "max", in any type.
  Scalar ApplyAny(std::string_view stem, const Scalar& a, const Scalar& b,
                  double bound);
  Scalar Greater(const Scalar& a, const Scalar& b);
  Scalar Select(const Scalar& condition, const Scalar& a, const Scalar& b);
  // A float must fit `type`.
  Scalar Convert(const Scalar& x, ElementType type);
  // One that fits every type.
  Scalar Small(const Scalar& x);

  // Appends the op, and returns its results.
  std::vector<Value> Yield(const std::vector<Scalar>& elements);

 private:
  Builder& builder_;
  std::vector<bool> reduces_;
  std::vector<Indexed> operands_;
  size_t inputs_ = 0;
  std::string body_;
  int names_ = 0;
};

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_GENERIC_H_
