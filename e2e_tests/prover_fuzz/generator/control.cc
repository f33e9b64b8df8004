// Loops, branches and calls.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

bool OnTensors(const Builder& b) {
  return b.theme().container == Kind::kTensor;
}

Value Counter(Builder& b, const Size& end) {
  Value counter = b.Declare({});
  counter.below = end;
  return counter;
}

Value SomeElementOf(Builder& b, const Value& container) {
  return b.Keep(Load(b, container, IndicesInto(b, container.type.shape)));
}

// A value that a region may take in and give back.
Value Carried(Builder& b) {
  if (OnTensors(b) && b.Chance(45)) return Any(b, Kind::kTensor);
  if (b.Chance(15)) return Any(b, Kind::kVector);
  return Expression(b, Type::Scalar(SomeElement(b)), 0);
}

// The next value of `old`, in a loop that reads `data`.
Value Update(Builder& b, const Value& old, const Value& data) {
  const Type element = old.type.scalar();
  if (old.type.kind == Kind::kVector) {
    return Accumulate(b, old, Expression(b, old.type, 1));
  }
  if (old.type.kind == Kind::kTensor && b.Chance(25)) {
    return Pointwise(b, {Operand(b, old.type)}, old);
  }
  Value next = ExpressionOf(b, element, {SomeElementOf(b, data)});
  if (old.type.kind == Kind::kScalar) return Accumulate(b, old, next);
  const Values indices = IndicesInto(b, old.type.shape);
  if (b.Chance(40)) next = Accumulate(b, Load(b, old, indices), next);
  return Store(b, next, old, indices);
}

void EndWith(Builder& b, const Values& yielded) {
  b.Line(yielded.empty() ? "scf.yield\n}" : "scf.yield $0 : ^0\n}", {yielded});
  b.Leave();
}

Values DeclareLike(Builder& b, const Values& values) {
  Values fresh;
  for (const Value& value : values) fresh.push_back(b.Declare(value.type));
  return fresh;
}

std::string Assigned(const Values& results) {
  return results.empty() ? "" : Format("$0 = ", {results});
}

Texts Bindings(const Values& names, const Values& values) {
  Texts bindings;
  for (size_t i = 0; i < names.size(); ++i) {
    bindings.push_back(Format("$0 = $1", {names[i], values[i]}));
  }
  return bindings;
}

struct Loop {
  Value counter;
  Values carried, results;
};

Loop BeginFor(Builder& b, const Size& start, const Size& end, const Size& step,
              const Values& initial) {
  Loop loop{Counter(b, end), DeclareLike(b, initial), DeclareLike(b, initial)};
  b.Line(
      "$0scf.for $1 = $2 to $3 step $4 $5 {",
      {Assigned(loop.results), loop.counter, b.Index(start), b.Index(end),
       b.Index(step),
       initial.empty() ? ""
                       : Format("iter_args($0) -> (^1)",
                                {Bindings(loop.carried, initial), initial})});
  b.Enter();
  b.Keep(loop.counter);
  return loop;
}

// What a loop's body or a branch does with `old`, and to memory.
Values Body(Builder& b, const Values& old, const Value& data) {
  if (!OnTensors(b) && (old.empty() || b.Chance(30))) {
    Update(b, Destination(b, data.type, {data}), data);
  }
  if (b.depth() < 3 && b.Chance(25)) AddStatement(b);
  Values next;
  for (const Value& value : old) next.push_back(Update(b, value, data));
  return next;
}

Values SomeCarried(Builder& b) {
  Values carried;
  if (OnTensors(b) || b.Chance(45)) carried.push_back(Carried(b));
  if (b.Chance(15)) carried.push_back(Carried(b));
  return carried;
}

void KeepAll(Builder& b, const Values& values) {
  for (const Value& value : values) b.Keep(value);
}

Values ForEachIndex(Builder& b, const Value& data, int64_t d,
                    const Values& initial) {
  const Size step =
      b.Chance(4) ? b.Symbol() : Size{b.Among({1, 1, 1, 1, 2, 3})};
  const Loop loop = BeginFor(b, {b.Among({0, 0, 0, 1, 2})}, data.type.shape[d],
                             step, initial);
  EndWith(b, d + 1 < data.type.rank() && b.Chance(70)
                 ? ForEachIndex(b, data, d + 1, loop.carried)
                 : Body(b, loop.carried, data));
  return loop.results;
}

void AddFor(Builder& b) {
  const Value data = AnyContainer(b, 1);
  Values initial = SomeCarried(b);
  if (OnTensors(b) && b.Chance(30)) initial = {Destination(b, data.type, {})};
  KeepAll(b, ForEachIndex(b, data, 0, initial));
}

// Its bounds may be negative, or in the wrong order.
void AddCountingFor(Builder& b) {
  const Value total = Expression(b, Type::Scalar(SomeElement(b)), 0);
  const Size start =
      b.Chance(50) ? Size{b.Between(-4, 4)} : Operand(b, {}).size();
  const Size end =
      b.Chance(50) ? Size{b.Between(-2, 9)} : Operand(b, {}).size();
  const Value data = b.Declare({});
  const Value carried = b.Declare(total.type);
  const Value result = b.Op(
      total.type, "scf.for $0 = $1 to $2 step $3 iter_args($4 = $5) -> (^R) {",
      {data, b.Index(start), b.Index(end), b.Index(b.Between(1, 3)), carried,
       total});
  b.Enter();
  EndWith(
      b, {Accumulate(b, carried, ExpressionOf(b, total.type, {b.Keep(data)}))});
  b.Keep(result);
}

// The tile of `shape` that starts at `offset` along dimension `d`.
Slice Tile(Builder& b, const Shape& shape, int64_t d, const Size& offset,
           int64_t size) {
  Slice slice{Shape(shape.size(), {0}), shape, Shape(shape.size(), {1}),
              Iota(std::ssize(shape))};
  for (size_t i = 0; i < shape.size(); ++i) {
    // The verifier wants a constant offset in bounds.
    if (shape[i].value == 0) slice.offsets[i] = b.Index(0).size();
  }
  slice.offsets[d] = offset;
  slice.sizes[d] =
      !shape[d].dynamic() && shape[d].value % size == 0
          ? Size{size}
          : Least(b, Format("$0, d0 - d1", {size}), {shape[d], offset});
  return slice;
}

void AddTileLoop(Builder& b) {
  const Value from = AnyContainer(b, 1), to = Destination(b, from.type, {from});
  const int64_t d = b.Below(from.type.rank()), size = b.Between(1, 4);
  const Loop loop = BeginFor(b, {0}, from.type.shape[d], {size},
                             OnTensors(b) ? Values{to} : Values{});
  const Slice tile = Tile(b, from.type.shape, d, loop.counter.size(), size);
  const Value input = TakeSlice(b, from, tile);
  const Value part = Pointwise(
      b, {input}, TakeSlice(b, OnTensors(b) ? loop.carried[0] : to, tile));
  if (!OnTensors(b)) return EndWith(b, {});
  EndWith(b, {b.Op(to.type, "tensor.insert_slice $0 into $1$2 : ^0 into ^1",
                   {part, loop.carried[0], tile.Text()})});
  KeepAll(b, loop.results);
}

void AddForall(Builder& b) {
  const Value from = AnyContainer(b, 1), to = Destination(b, from.type, {from});
  const int64_t d = b.Below(from.type.rank()), size = b.Between(1, 4);
  const Value counter = b.Declare({}), shared = b.Declare(to.type),
              result = b.Declare(to.type);
  b.Line(OnTensors(b) ? "$3 = scf.forall ($0) = (0) to ($1) step ($2) "
                        "shared_outs($4 = $5) -> (^5) {"
                      : "scf.forall ($0) = (0) to ($1) step ($2) {",
         {counter, from.type.shape[d], size, result, shared, to});
  b.Enter();
  const Slice tile = Tile(b, from.type.shape, d, counter.size(), size);
  const Value input = TakeSlice(b, from, tile);
  const Value part =
      Pointwise(b, {input}, TakeSlice(b, OnTensors(b) ? shared : to, tile));
  b.Line(OnTensors(b)
             ? "scf.forall.in_parallel {\n"
               "tensor.parallel_insert_slice $0 into $1$2 : ^0 into ^1\n}\n}"
             : "}",
         {part, shared, tile.Text()});
  b.Leave();
  if (OnTensors(b)) b.Keep(result);
}

void Reduce(Builder& b, const Value& next) {
  const Value left = b.Declare(next.type), right = b.Declare(next.type);
  b.Line("scf.reduce($0 : ^0) {\n^bb0($1: ^1, $2: ^2):", {next, left, right});
  b.Line(
      "scf.reduce.return $0 : ^0\n}",
      {b.Op(next.type, "arith.$0 $1, $2 : ^R",
            {next.type.is_float() ? b.Among({"addf", "maximumf"})
                                  : b.Among({"addi", "muli", "maxsi", "xori"}),
             left, right})});
}

void AddParallel(Builder& b) {
  const Value from = AnyContainer(b, 1);
  const bool reduces = OnTensors(b) || b.Chance(25);
  const Value to = reduces ? Operand(b, Type::Scalar(b.theme().element))
                           : Destination(b, from.type, {from});
  Values counters, starts, ends, steps;
  for (const Size& size : from.type.shape) {
    counters.push_back(Counter(b, size));
    starts.push_back(b.Index(b.Chance(20)));
    ends.push_back(b.Index(size));
    steps.push_back(b.Index(b.Among({1, 1, 1, 2})));
  }
  const Value result = b.Declare(to.type);
  b.Line(
      reduces
          ? "$4 = scf.parallel ($0) = ($1) to ($2) step ($3) init ($5) -> ^5 {"
          : "scf.parallel ($0) = ($1) to ($2) step ($3) {",
      {counters, starts, ends, steps, result, to});
  b.Enter();
  KeepAll(b, counters);
  const Value next =
      ExpressionOf(b, to.type.scalar(), {Load(b, from, counters)});
  reduces ? Reduce(b, next) : void(Store(b, next, to, counters));
  b.Line("}");
  b.Leave();
  if (reduces) b.Keep(result);
}

void AddWhile(Builder& b) {
  const Value data = AnyContainer(b, 1);
  Values initial = SomeCarried(b);
  initial.push_back(b.Index(b.Below(2)));
  const Values results = DeclareLike(b, initial),
               tested = DeclareLike(b, initial);
  b.Line("$0 = scf.while ($1) : (^0) -> (^0) {",
         {results, Bindings(tested, initial)});
  b.Line("scf.condition($0) $1 : ^1\n} do {",
         {b.Op(Type::Scalar("i1"), "arith.cmpi slt, $0, $1 : index",
               {tested.back(), b.Index(data.type.shape[0])}),
          tested});
  Values carried = DeclareLike(b, initial);
  Texts parameters;
  for (const Value& value : carried)
    parameters.push_back(Format("$0: ^0", {value}));
  b.Line("^bb0($0):", {parameters});
  b.Enter();
  carried.back().below = data.type.shape[0];
  const Value counter = b.Keep(carried.back());
  carried.pop_back();
  Values next = Body(b, carried, data);
  next.push_back(b.Op({}, "arith.addi $0, $1 : index",
                      {counter, b.Index(b.Between(1, 2))}));
  EndWith(b, next);
  KeepAll(b, {results.begin(), results.end() - b.Chance(80)});
}

void Branch(Builder& b, const Values& old, const Value& data) {
  b.Enter();
  EndWith(b, b.Chance(25) ? old : Body(b, old, data));
}

void AddBranch(Builder& b) {
  const Value data = AnyContainer(b);
  const Values old = SomeCarried(b), results = DeclareLike(b, old);
  const std::string types = old.empty() ? "" : Format("-> (^0)", {old});
  const int64_t kind = b.Below(10);
  if (kind < 7) {
    b.Line("$0scf.if $1 $2 {",
           {Assigned(results), Expression(b, Type::Scalar("i1"), 1), types});
    Branch(b, old, data);
    b.Line("else {");
  } else if (kind < 9) {
    b.Line(old.empty() ? "scf.index_switch $1" : "$0scf.index_switch $1 -> ^2",
           {Assigned(results), Expression(b, {}, 1), old});
    for (int64_t label = b.Below(2), more = b.Between(1, 2); more > 0; --more) {
      b.Line("case $0 {", {label += b.Between(1, 2)});
      Branch(b, old, data);
    }
    b.Line("default {");
  } else {
    b.Line("$0scf.execute_region $1 {", {Assigned(results), types});
  }
  Branch(b, old, data);
  KeepAll(b, results);
}

void AddCall(Builder& b) {
  Theme theme = b.theme();
  theme.dynamic = 0;
  Builder callee(b.Bits(), theme, b.name() + b.Declare({}).name.substr(1));
  AddStatement(callee);
  Values results = Expose(callee);
  // The caller does not know the callee's sizes.
  std::erase_if(results,
                [](const Value& own) { return !IsStatic(own.type.shape); });
  b.Define(callee.Finish("private", results));
  Values arguments;
  for (const Value& own : callee.arguments()) {
    if (own.type.kind == Kind::kMemRef || !IsStatic(own.type.shape)) {
      b.Enter();
      arguments.push_back(b.Argument(own.type));
      b.Leave();
    } else {
      arguments.push_back(Operand(b, own.type));
    }
  }
  results = DeclareLike(b, results);
  b.Line("$0func.call @$1($2) : (^2) -> (^3)",
         {Assigned(results), callee.name(), arguments, results});
  KeepAll(b, results);
}

void AddAssert(Builder& b) {
  const Value holds = b.Op(Type::Scalar("i1"), "arith.cmpi $0, $1, $2 : index",
                           {b.Among({"sgt", "ne", "sle"}), b.Index(b.Symbol()),
                            b.Index(b.Between(1, 6))});
  b.Line("cf.assert $0, \"\"", {holds});
}

void AddPoison(Builder& b) {
  const Value other = Any(b, Kind::kScalar);
  b.Keep(b.Op(other.type, "arith.select $0, $1, $2 : ^R",
              {Expression(b, Type::Scalar("i1"), 1),
               b.Op(other.type, "ub.poison : ^R"), other}));
}

}  // namespace

void AddControl(Builder& b) {
  constexpr Statement kStatements[] = {{24, AddFor},      {6, AddCountingFor},
                                       {10, AddTileLoop}, {10, AddForall},
                                       {10, AddParallel}, {6, AddWhile},
                                       {20, AddBranch},   {6, AddCall},
                                       {2, AddAssert},    {2, AddPoison}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
