#include "e2e_tests/prover_fuzz/generator/generate.h"

#include <set>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

void AddScalar(Builder& b) {
  b.Keep(Expression(b, Type::Scalar(b.Chance(35) ? "index" : SomeElement(b)),
                    static_cast<int>(b.Between(1, 3))));
}

void AddContainer(Builder& b) {
  (b.theme().container == Kind::kTensor ? AddTensor : AddMemRef)(b);
}

void AddLoops(Builder& b) {
  (b.theme().container == Kind::kMemRef && b.Chance(50) ? AddAffine
                                                        : AddControl)(b);
}

constexpr Statement kFamilies[] = {{30, AddLinalg},
                                   {22, AddContainer},
                                   {18, AddVector},
                                   {20, AddLoops},
                                   {10, AddScalar}};

void ExposeVector(Builder& b, Value vector, Values& results) {
  if (vector.type.width() == 1) vector = Convert(b, vector, "i8");
  const Type type = vector.type.As(b.theme().container);
  const Value to =
      type.kind == Kind::kTensor ? Empty(b, type) : b.Argument(type);
  const std::string op =
      Format("vector.transfer_write $0, $1[$2] {in_bounds = [$3]} : ^0, ^1",
             {vector, to, Values(type.rank(), b.Index(0)),
              Texts(type.rank(), "true")});
  type.kind == Kind::kTensor ? results.push_back(b.Op(type, "$0", {op}))
                             : b.Line("$0", {op});
}

void ExposeMemRef(Builder& b, const Value& memref, Values& results) {
  const bool is_local = !b.IsArgument(memref.buffer);
  if (is_local && memref.name == memref.buffer && b.Chance(50)) {
    results.push_back(memref);
  } else if (!is_local && b.Chance(40)) {
    Pointwise(b, {Fresh(b, memref.type)}, memref);
  } else {
    b.Line("memref.copy $0, $1 : ^0 to ^1",
           {memref, b.Argument(memref.type.As(Kind::kMemRef))});
  }
}

}  // namespace

void AddStatement(Builder& b) { b.Weighted(kFamilies).add(b); }

Values Expose(Builder& b) {
  Values results;
  std::set<std::string> seen;
  for (const Value& value : b.Kept()) {
    const bool is_allocation = value.type.kind == Kind::kMemRef &&
                               value.name == value.buffer &&
                               !b.IsArgument(value.name);
    if (!seen.insert(value.name).second ||
        (!is_allocation && b.IsUsed(value) &&
         (b.IsArgument(value.name) || b.Chance(94)))) {
      continue;
    }
    if (value.type.kind == Kind::kVector) {
      ExposeVector(b, value, results);
    } else if (value.type.kind == Kind::kMemRef) {
      ExposeMemRef(b, value, results);
    } else {
      results.push_back(value);
    }
  }
  return results;
}

std::string Generate(uint64_t seed) {
  Random random(seed);
  const Theme theme{random.Chance(60) ? Kind::kTensor : Kind::kMemRef,
                    AnyElement(random), random.Among({0, 0, 30, 60, 100}),
                    random.Among({0, 0, 0, 10, 40})};
  Builder b(random.Bits(), theme, "f");
  // Rewrites find most to do among ops of one family.
  const Statement favourite = b.Weighted(kFamilies);
  for (int count = b.Among({1, 1, 2, 2, 2, 3, 3, 4}); count > 0; --count) {
    (b.Chance(60) ? favourite.add : AddStatement)(b);
  }
  return b.Finish("", Expose(b));
}

}  // namespace tileproof::fuzz
