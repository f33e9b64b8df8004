// Random types, and values of a wanted type: found in scope, or else made.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_OPERANDS_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_OPERANDS_H_

#include <string>

#include "e2e_tests/prover_fuzz/generator/builder.h"

namespace tileproof::fuzz {

std::string AnyElement(Random& random);
// Mostly the theme's.
std::string SomeElement(Builder& b);
std::string SomeFloat(Builder& b);
std::string SomeInteger(Builder& b);
Size SomeSize(Builder& b, int64_t most = 12);
Shape SomeShape(Builder& b, int64_t rank);
Shape SomeVectorShape(Builder& b, int64_t rank);

// An attribute, without its type.
std::string Literal(Builder& b, const Type& type);
Value Constant(Builder& b, const Type& type);
// An uninitialised tensor or memref.
Value Empty(Builder& b, const Type& type);
// A memref from either of these may have any layout.
Value Fresh(Builder& b, const Type& type);
Value Operand(Builder& b, const Type& type);
// What an op writes to. It seldom shares memory with `read`.
Value Destination(Builder& b, const Type& type, const Values& read);
// A value of any shape and element.
Value Any(Builder& b, Kind kind, int64_t least_rank = 0, int64_t most_rank = 4);
Value AnyContainer(Builder& b, int64_t least_rank = 0);

// An affine expression of d0, d1 and so on, folded by nothing.
Size Apply(Builder& b, const std::string& expression, const Shape& operands);
Size Least(Builder& b, const std::string& expressions, const Shape& operands);
Size Greatest(Builder& b, const std::string& expressions,
              const Shape& operands);
Size Plus(Builder& b, const Size& x, const Size& y);
Size Times(Builder& b, const Size& x, const Size& y);
// "d0, d2" for the positions 0 and 2.
Texts Dimensions(const Numbers& positions);
std::string Map(int64_t dimensions, const Texts& results);
// The values that an op takes for the dynamic sizes of its result.
Shape DynamicSizes(const Shape& shape);

// An index that is in bounds, as a rule.
Value IndexBelow(Builder& b, const Size& size);
Values IndicesInto(Builder& b, const Shape& shape);
Value Load(Builder& b, const Value& container, const Values& indices);
// Returns the new tensor, or the memref.
Value Store(Builder& b, const Value& element, const Value& container,
            const Values& indices);

struct Slice {
  // "[offsets] [sizes] [steps]".
  std::string Text() const;

  Shape offsets, sizes, steps;
  Numbers kept;  // The dimensions that the slice's type has.
};

Slice SomeSlice(Builder& b, const Shape& shape);
// A tensor.extract_slice or a memref.subview.
Value TakeSlice(Builder& b, const Value& whole, const Slice& slice);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_OPERANDS_H_
