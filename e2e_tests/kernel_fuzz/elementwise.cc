#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "e2e_tests/kernel_fuzz/generic.h"
#include "e2e_tests/kernel_fuzz/ops.h"

namespace tileproof::kernel_fuzz {
namespace {

using enum ElementType;

// Something for an elementwise op on `x` to read besides it.
Scalar OtherElement(Builder& builder, Generic& op, const Value& x) {
  Random& random = builder.random();
  std::vector<int> loops = Iota(x.dims.size());
  if (random.OneIn(8)) return op.Constant(x.element, random.Between(-3, 3));
  if (random.OneIn(8)) {
    return {builder.ScalarArgument(x.element, random.Between(-3, 3)), x.element,
            3};
  }
  if (!loops.empty() && random.OneIn(6)) return op.Position(random.From(loops));
  if (random.OneIn(2))
    std::erase_if(loops, [&](int) { return random.OneIn(2); });
  if (random.OneIn(4)) loops = random.Shuffled(loops);
  const ElementType type = random.OneIn(4) ? builder.NewType() : x.element;
  return op.Input({builder.Operand(type, Picked(x.dims, loops)), loops});
}

Scalar Combine(Random& random, Generic& op, const Scalar& a, const Scalar& b) {
  const double sum = a.bound + b.bound;
  if (!IsFloat(a.type) && random.OneIn(3)) {
    return random.OneIn(2)
               ? op.Apply(random.Pick({"andi", "ori", "xori"}), a, b, 2 * sum)
               : op.Apply(random.Pick({"divsi", "floordivsi", "ceildivsi"}),
                          op.ApplyAny("add", a, b, sum), op.Constant(a.type, 3),
                          sum);
  }
  if (random.OneIn(4)) return op.ApplyAny("mul", a, b, a.bound * b.bound);
  if (random.OneIn(5)) {
    return op.Select(op.Greater(a, b), op.ApplyAny("sub", a, b, sum), b);
  }
  return op.ApplyAny(random.Pick({"add", "add", "sub", "max", "min"}), a, b,
                     sum);
}

// A subscript below `size`, computed in one of the ways that frontends have.
Scalar Subscript(Builder& builder, Generic& op, const Dim& size,
                 const Dim& count, int loop) {
  Random& random = builder.random();
  const Scalar whole = {builder.SizeValue(size), kIndex, 0};
  const int last = std::min<int64_t>(size.size - 1, 100);
  if (random.OneIn(4)) {
    const Scalar wrapped = op.Apply("remsi", op.Position(loop), whole, 0);
    return op.Apply("subi", op.Apply("subi", whole, wrapped, 0),
                    op.Constant(kIndex, 1), 0);
  }
  if (random.OneIn(2)) {
    const ElementType type = random.Pick({kI64, kI64, kI32, kIndex, kF32});
    return op.Convert(
        op.Input({builder.Argument(type, {count}, 0, last), {loop}}), kIndex);
  }
  const Scalar token =
      op.Input({builder.Argument(kI64, {count}, -last, last), {loop}});
  const Scalar from_end = op.Apply("addi", token, op.Convert(whole, kI64), 0);
  return op.Convert(
      op.Select(op.Greater(op.Constant(kI64, 0), token), from_end, token),
      kIndex);
}

}  // namespace

Value Elementwise(Builder& builder, const Value& x) {
  Random& random = builder.random();
  std::vector<int> loops = Iota(x.dims.size());
  Generic op(builder, std::vector<bool>(loops.size()));
  Scalar result = op.Input({x, loops});
  for (int steps = random.Between(0, 3); steps > 0; --steps) {
    const Scalar other = op.Small(OtherElement(builder, op, x));
    result =
        Combine(random, op, op.Small(result), op.Convert(other, x.element));
  }
  const ElementType type = random.OneIn(3) ? builder.NewType() : x.element;
  result = op.Convert(op.Small(result), type);
  if (type == x.element && random.OneIn(6)) {
    op.Output({x, loops});
  } else {
    if (random.OneIn(5)) loops = random.Shuffled(loops);
    op.Output({builder.Destination(type, Picked(x.dims, loops)), loops});
  }
  return op.Yield({result})[0];
}

Value Gather(Builder& builder, const Value& x) {
  const int along = builder.random().Between(0, std::ssize(x.dims) - 1);
  if (x.dims[along].size == 0) return Elementwise(builder, x);
  Dims dims = x.dims;
  dims[along] = builder.NewDim(kElements * dims[along].size / CountOf(dims));
  Generic op(builder, std::vector<bool>(dims.size()));
  std::vector<std::string> subscripts;
  for (int loop : Iota(dims.size())) {
    subscripts.push_back(
        loop == along
            ? Subscript(builder, op, x.dims[loop], dims[loop], loop).name
            : op.Position(loop).name);
  }
  op.Output({builder.Destination(x.element, dims), Iota(dims.size())});
  return op.Yield({op.Emit(
      absl::Substitute("tensor.extract $0[$1] : $2", x.name,
                       absl::StrJoin(subscripts, ", "), builder.Type(x)),
      x.element, x.bound)})[0];
}

Value Transcendental(Builder& builder, const Value& x) {
  Random& random = builder.random();
  const std::vector<int> loops = Iota(x.dims.size());
  if (x.element == kF32 && !loops.empty() && !builder.on_memrefs()) {
    const Value out = builder.Destination(kF32, x.dims);
    return builder.Update(
        absl::Substitute("linalg.softmax dimension($0) ins($1) outs($2)",
                         random.From(loops), builder.Typed({x}),
                         builder.Typed({out})),
        out);
  }
  const ElementType type = random.Pick({kF16, kF32, kF32});
  Generic op(builder, std::vector<bool>(loops.size()));
  const Scalar element = op.Convert(op.Small(op.Input({x, loops})), type);
  op.Output({builder.Destination(type, x.dims), loops});
  return op.Yield(
      {op.Emit(absl::Substitute("math.$0 $1 : $2",
                                random.Pick({"tanh", "erf", "sin", "rsqrt"}),
                                element.name, NameOf(type)),
               type, 1)})[0];
}

}  // namespace tileproof::kernel_fuzz
