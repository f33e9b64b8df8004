// Writes one function as MLIR text, and makes its inputs as it goes.

#ifndef TILEPROOF_E2E_TESTS_KERNEL_FUZZ_BUILDER_H_
#define TILEPROOF_E2E_TESTS_KERNEL_FUZZ_BUILDER_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/kernel_fuzz/configs.h"
#include "e2e_tests/kernel_fuzz/random.h"
#include "runtime/tensor.h"

namespace tileproof::kernel_fuzz {

struct Dim {
  int64_t size = 1;  // In this run.
  bool is_dynamic = false;
  std::string name = {};  // Of a dynamic size, once some value has it.
};
using Dims = std::vector<Dim>;

// A tensor, or a memref in a program on memrefs.
struct Value {
  std::string name;
  ElementType element = ElementType::kF32;
  Dims dims;
  double bound = 0;         // Its elements are integers of no more magnitude.
  std::string layout = {};  // As in ", strided<[1]>".
};

int64_t CountOf(const Dims& dims);

// dims[picks[0]], dims[picks[1]], ...
Dims Picked(const Dims& dims, const std::vector<int>& picks);

class Builder {
 public:
  Builder(Random& random, Configs& configs);

  Random& random() { return random_; }
  Configs& configs() { return configs_; }
  bool on_memrefs() const { return on_memrefs_; }
  const std::vector<Tensor>& inputs() const { return inputs_; }

  // A size of up to `room`.
  Dim NewDim(int64_t room);
  // Sizes whose product is up to `room`.
  Dims NewDims(int64_t rank, int64_t room);
  Dim Exactly(int64_t size);
  ElementType NewType();

  // With random strides and offset, and integers from `least` to `most`.
  Value Argument(ElementType element, const Dims& dims, int least = -2,
                 int most = 2);
  // An argument or, at times, a constant or an argument whose type knows other
  // sizes than `dims` do.
  Value Operand(ElementType element, const Dims& dims);
  std::string ScalarArgument(ElementType element, int64_t value);
  // For an op that overwrites all of it.
  Value Destination(ElementType element, const Dims& dims);
  // For a reduction to start from.
  Value Accumulator(ElementType element, const Dims& dims);

  // Appends an op, and returns the name of its result.
  std::string Emit(std::string_view op);
  void EmitWithoutResult(std::string_view op);
  // Appends `op` and then the type of `result`, which it names.
  Value Define(std::string_view op, Value result);
  // Appends a linalg op and, on tensors, an arrow and the types of its results.
  Value Update(std::string_view op, Value out, bool has_arrow = true);
  std::vector<Value> UpdateAll(std::string_view op, std::vector<Value> outs);

  std::string Constant(ElementType element, int64_t value);
  std::string Index(int64_t value);
  // A name, if the size is dynamic, and else the number.
  static std::string SizeText(const Dim& dim);
  std::string SizeValue(const Dim& dim);
  // The dimension of `size` that an affine expression in s0, s1, ... gives.
  Dim Derived(int64_t size, std::string_view expression, const Dims& symbols);

  std::string Type(const Value& value) const;
  // "%a, %b : tensor<2xf32>, tensor<3xf32>"
  std::string Typed(const std::vector<Value>& values) const;

  // Has the function return `value`, or leave it in an argument.
  void Output(const Value& value);
  std::string Finish();

 private:
  std::string NewName();
  std::string AddArgument(std::string_view type, Tensor input);
  Geometry NewGeometry(const Dims& dims);
  std::string LayoutText(const Geometry& geometry);
  Value WithSizeNames(Value value);

  Random& random_;
  Configs& configs_;
  const bool on_memrefs_;
  const int64_t dynamic_in_four_;  // How many of four sizes are dynamic.
  std::vector<std::string> arguments_;
  std::vector<Tensor> inputs_;
  std::vector<Value> results_;
  std::string body_;
  int names_ = 0;
};

// "2.0" or "2".
std::string Literal(ElementType element, int64_t value);

// Up to this magnitude, a type holds every integer, or wraps as it should.
double ExactRange(ElementType element);

}  // namespace tileproof::kernel_fuzz

#endif  // TILEPROOF_E2E_TESTS_KERNEL_FUZZ_BUILDER_H_
