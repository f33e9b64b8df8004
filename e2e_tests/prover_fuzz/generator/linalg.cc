// The ops of linalg that take any rank, on tensors or on memrefs.

#include <algorithm>
#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

bool OnTensors(const Value& destination) {
  return destination.type.kind == Kind::kTensor;
}

// For an op that sets every element.
Value Overwritten(Builder& b, const Type& type, const Values& read) {
  return type.kind == Kind::kTensor && b.Chance(70)
             ? Empty(b, type)
             : Destination(b, type, read);
}

// Starts an op that has no arrow before its result's type, or a region.
Value Begin(Builder& b, const Value& destination, const std::string& text) {
  if (OnTensors(destination)) return b.Op(destination.type, "$0", {text});
  b.Line("$0", {text});
  return destination;
}

// Enters a region with one argument for each element of `operands`.
Values Elements(Builder& b, const Values& operands, const char* format) {
  b.Enter();
  Values elements;
  Texts parameters;
  for (const Value& operand : operands) {
    elements.push_back(b.Declare(operand.type.scalar()));
    parameters.push_back(Format("$0: ^0", {elements.back()}));
  }
  b.Line(format, {parameters});
  return elements;
}

void Yield(Builder& b, const Values& values) {
  b.Line("linalg.yield $0 : ^0\n}", {values});
  b.Leave();
}

Numbers Subset(Builder& b, int64_t count, int percent) {
  Numbers subset = Iota(count);
  std::erase_if(subset, [&](int64_t) { return !b.Chance(percent); });
  return subset;
}

Numbers Complement(int64_t count, const Numbers& subset) {
  Numbers rest = Iota(count);
  std::erase_if(rest, [&](int64_t d) { return std::ranges::count(subset, d); });
  return rest;
}

Numbers MaybeShuffled(Builder& b, const Numbers& order) {
  return b.Chance(30) ? Select(order, b.Permutation(std::ssize(order))) : order;
}

struct Nest {
  Shape loops;
  Numbers reduced;
  Values inputs, outputs;
  Texts maps;
};

Values GenericBody(Builder& b, const Nest& nest) {
  Values operands = nest.inputs;
  operands.insert(operands.end(), nest.outputs.begin(), nest.outputs.end());
  const Values elements = Elements(b, operands, "^bb0($0):");
  Values read(elements.begin(), elements.begin() + std::ssize(nest.inputs));
  for (const Value& element : read) b.Keep(element);
  if (!nest.loops.empty() && b.Chance(20)) {
    const int64_t d = b.Below(std::ssize(nest.loops));
    Value index = b.Op({}, "linalg.index $0 : index", {d});
    index.below = nest.loops[d];
    read.push_back(b.Keep(index));
    if (b.Chance(40)) {
      const Value table =
          Fresh(b, {b.theme().container, b.theme().element, {nest.loops[d]}});
      read.back() = Load(b, table, IndicesInto(b, table.type.shape));
    }
  }
  Values results;
  for (size_t i = nest.inputs.size(); i < elements.size(); ++i) {
    const Value& old = elements[i];
    const Value next = ExpressionOf(b, old.type, read);
    results.push_back(!nest.reduced.empty() || b.Chance(10)
                          ? Accumulate(b, old, next)
                          : next);
  }
  return results;
}

Value Generic(Builder& b, const Nest& nest) {
  Texts iterators(nest.loops.size(), "\"parallel\"");
  for (int64_t d : nest.reduced) iterators[d] = "\"reduction\"";
  const bool on_tensors = OnTensors(nest.outputs[0]);
  Values results;
  for (const Value& output : nest.outputs)
    results.push_back(b.Declare(output.type));
  b.Line(
      "$0linalg.generic {indexing_maps = [$1], iterator_types = [$2]} "
      "ins($3 : ^3) outs($4 : ^4) {",
      {on_tensors ? Format("$0 = ", {results}) : "", nest.maps, iterators,
       nest.inputs, nest.outputs});
  Yield(b, GenericBody(b, nest));
  if (!on_tensors) return nest.outputs[0];
  b.Line("-> (^0)", {results});
  for (const Value& result : results) b.Keep(result);
  return results[0];
}

// An input that is read at a sum, a multiple or a quotient of loop counters.
void AddSkewedInput(Builder& b, Nest& nest) {
  const int64_t rank = std::ssize(nest.loops);
  const int64_t d = b.Below(rank), e = b.Below(rank);
  const Size &first = nest.loops[d], &second = nest.loops[e];
  if (Count(nest.loops) == 0) return;
  const int64_t kind = b.Below(4);
  const Size size = kind == 0   ? Plus(b, first, second)
                    : kind == 1 ? Times(b, first, {2})
                                : first;
  const char* formats[] = {"d$0 + d$1", "d$0 * 2", "d$0 floordiv 2",
                           "d$0 mod 3"};
  nest.inputs.push_back(Fresh(b, nest.inputs[0].type.With({size})));
  nest.maps.push_back(Map(rank, {Format(formats[kind], {d, e})}));
}

void AddGeneric(Builder& b) {
  const Value first = AnyContainer(b);
  Nest nest{first.type.shape, {}, {first}, {}, {}};
  const bool grows = first.type.rank() < 3 && b.Chance(20);
  if (grows) nest.loops.push_back(SomeSize(b, 5));
  const int64_t rank = std::ssize(nest.loops);
  nest.maps.push_back(Map(rank, Dimensions(Iota(first.type.rank()))));
  if (b.Chance(45)) nest.reduced = Subset(b, first.type.rank(), 55);
  for (int64_t more = b.Below(3); more > 0; --more) {
    const Numbers order = MaybeShuffled(b, Subset(b, rank, 80));
    nest.inputs.push_back(Operand(
        b, {first.type.kind, SomeElement(b), Select(nest.loops, order)}));
    nest.maps.push_back(Map(rank, Dimensions(order)));
  }
  if (rank > 0 && b.Chance(8)) AddSkewedInput(b, nest);
  Values read = nest.inputs;
  do {
    const Numbers order = MaybeShuffled(b, Complement(rank, nest.reduced));
    const Type type = {first.type.kind, SomeElement(b),
                       Select(nest.loops, order)};
    nest.outputs.push_back(nest.reduced.empty() && b.Chance(60)
                               ? Overwritten(b, type, read)
                               : Destination(b, type, read));
    read.push_back(nest.outputs.back());
    nest.maps.push_back(Map(rank, Dimensions(order)));
  } while (nest.outputs.size() < 2 && b.Chance(10));
  Generic(b, nest);
}

// A tensor or memref that the named elementwise ops accept.
Value Numeric(Builder& b, bool is_float) {
  Value any = AnyContainer(b);
  if (any.type.is_float() == is_float && !any.type.is_index() &&
      any.type.width() > 1) {
    return any;
  }
  return Fresh(b, any.type.Of(is_float ? SomeFloat(b) : SomeInteger(b)));
}

void AddElementwise(Builder& b) {
  const bool is_float =
      b.Chance(20) || Type::Scalar(b.theme().element).is_float();
  Values inputs = {Numeric(b, is_float)};
  const Type type = inputs[0].type.As(inputs[0].type.kind);
  std::string name;
  if (is_float && b.Chance(50)) {
    name = b.Among({"abs", "ceil", "erf", "exp", "floor", "log", "negf",
                    "reciprocal", "round", "rsqrt", "sqrt", "square", "tanh"});
  } else {
    name = b.Among({"add", "add", "sub", "mul", "mul", "div", "max", "min",
                    "select", is_float ? "powf" : "div_unsigned"});
    inputs.push_back(Operand(b, type));
    if (name == "select")
      inputs.insert(inputs.begin(), Operand(b, type.Of("i1")));
  }
  std::string text = "linalg." + name;
  if (b.Chance(20)) {
    text = Format("linalg.elementwise kind=#linalg.elementwise_kind<$0$1>",
                  {name, name == "max" || name == "min" ? "_signed" : ""});
  }
  Structured(b, text, inputs, Overwritten(b, type, inputs));
}

void AddCopy(Builder& b) {
  const Value from = Numeric(b, b.Chance(50));
  const Type type =
      from.type.Of(b.Chance(70) ? from.type.element : AnyElement(b));
  const bool converts_alike = type.width() == from.type.width() &&
                              type.is_float() && from.type.is_float();
  Structured(b,
             b.Chance(20)
                 ? "linalg.copy {cast = #linalg.type_fn<cast_unsigned>}"
                 : "linalg.copy",
             {from}, Overwritten(b, converts_alike ? from.type : type, {from}));
}

void AddFill(Builder& b) {
  const Value to = AnyContainer(b);
  Structured(b, "linalg.fill", {Expression(b, to.type.scalar(), 1)}, to);
}

void AddRandomFill(Builder& b) {
  const Values inputs = {Constant(b, Type::Scalar("f64")),
                         Operand(b, Type::Scalar("f64")),
                         Operand(b, Type::Scalar("i32"))};
  Structured(b, "linalg.fill_rng_2d", inputs,
             Overwritten(b, {b.theme().container, "f32", SomeShape(b, 2)}, {}));
}

void AddContract(Builder& b) {
  const Value left = Numeric(b, Type::Scalar(b.theme().element).is_float());
  Shape loops = left.type.shape;
  if (loops.empty() || loops.size() > 3) return AddGeneric(b);
  const int64_t k = b.Below(std::ssize(loops)), n = std::ssize(loops);
  loops.push_back(SomeSize(b, 5));
  const Numbers right = MaybeShuffled(b, {k, n});
  const Numbers out = MaybeShuffled(b, Complement(n + 1, {k}));
  const Values inputs = {left,
                         Operand(b, left.type.With(Select(loops, right)))};
  Structured(
      b,
      Format("linalg.contract indexing_maps = [$0, $1, $2]",
             {Map(n + 1, Dimensions(Iota(n))), Map(n + 1, Dimensions(right)),
              Map(n + 1, Dimensions(out))}),
      inputs, Destination(b, left.type.With(Select(loops, out)), inputs));
}

void AddMap(Builder& b) {
  Values inputs = {AnyContainer(b)};
  if (b.Chance(50)) inputs.push_back(Operand(b, inputs[0].type));
  const Value to = Overwritten(b, inputs[0].type.Of(SomeElement(b)), inputs);
  const Value result = Begin(
      b, to, Format("linalg.map ins($0 : ^0) outs($1 : ^1)", {inputs, to}));
  const Values elements = Elements(b, inputs, "($0) {");
  Yield(b, {ExpressionOf(b, to.type.scalar(), elements)});
  b.Keep(result);
}

void AddReduce(Builder& b) {
  const Value from = AnyContainer(b, 1);
  Numbers reduced = Subset(b, from.type.rank(), 50);
  if (reduced.empty()) reduced = {b.Below(from.type.rank())};
  const Value to =
      Destination(b,
                  from.type.With(Select(from.type.shape,
                                        Complement(from.type.rank(), reduced))),
                  {from});
  const Value result =
      Begin(b, to,
            Format("linalg.reduce ins($0 : ^0) outs($1 : ^1) dimensions = [$2]",
                   {from, to, reduced}));
  const Values elements = Elements(b, {from, to}, "($0) {");
  Yield(b, {Accumulate(b, elements[1], elements[0])});
  b.Keep(result);
}

void AddTranspose(Builder& b) {
  const Value from = AnyContainer(b, 1);
  const Numbers order = b.Permutation(from.type.rank());
  const Value to =
      Overwritten(b, from.type.With(Select(from.type.shape, order)), {from});
  b.Keep(Begin(
      b, to,
      Format("linalg.transpose ins($0 : ^0) outs($1 : ^1) permutation = [$2]",
             {from, to, order})));
}

void AddBroadcast(Builder& b) {
  const Value from = Any(b, b.theme().container, 0, 2);
  Shape shape = from.type.shape;
  const int64_t added = b.Between(0, from.type.rank());
  shape.insert(shape.begin() + added, SomeSize(b, 5));
  const Value to = Overwritten(b, from.type.With(shape), {from});
  b.Keep(Begin(
      b, to,
      Format("linalg.broadcast ins($0 : ^0) outs($1 : ^1) dimensions = [$2]",
             {from, to, added})));
}

void AddSoftmax(Builder& b) {
  const Value from = Numeric(b, true);
  if (from.type.rank() == 0 || !OnTensors(from)) return AddGeneric(b);
  Structured(
      b, Format("linalg.softmax dimension($0)", {b.Below(from.type.rank())}),
      {from}, Overwritten(b, from.type, {from}));
}

struct Packing {
  Shape packed;
  std::string attributes;
  bool is_ragged = false;
};

Packing SomePacking(Builder& b, const Shape& shape) {
  const int64_t rank = std::ssize(shape);
  Numbers tiled = b.Permutation(rank);
  tiled.resize(b.Between(1, std::min<int64_t>(rank, 2)));
  Packing packing;
  Shape outer = shape, tiles;
  for (int64_t d : tiled) {
    const int64_t tile = b.Among({1, 2, 2, 3, 4});
    tiles.push_back({tile});
    packing.is_ragged |= shape[d].dynamic() || shape[d].value % tile != 0;
    outer[d] = shape[d].dynamic()
                   ? Apply(b, Format("d0 ceildiv $0", {tile}), {shape[d]})
                   : Size{(shape[d].value + tile - 1) / tile};
  }
  const Numbers order = MaybeShuffled(b, Iota(rank));
  packing.packed = Select(outer, order);
  packing.packed.insert(packing.packed.end(), tiles.begin(), tiles.end());
  packing.attributes = Format(
      "$0 inner_dims_pos = [$1] inner_tiles = [$2]",
      {order == Iota(rank) ? "" : Format("outer_dims_perm = [$0]", {order}),
       tiled, tiles});
  return packing;
}

void AddPack(Builder& b) {
  if (b.theme().container != Kind::kTensor) return AddGeneric(b);
  Value value = Any(b, Kind::kTensor, 1, 3);
  const Type plain = value.type;
  const Packing packing = SomePacking(b, plain.shape);
  const Type packed = plain.With(packing.packed);
  const int64_t kind = b.Below(3);
  if (kind == 0) {
    value = Fresh(b, packed);
  } else {
    const std::string padding = packing.is_ragged || b.Chance(20)
                                    ? Format("padding_value($0 : ^0)",
                                             {Expression(b, plain.scalar(), 0)})
                                    : "";
    value =
        b.Keep(b.Op(packed, "linalg.pack $0 $1 $2 into $3 : ^0 -> ^R",
                    {value, padding, packing.attributes, Empty(b, packed)}));
    if (kind == 1) return;
    if (b.Chance(60)) value = Pointwise(b, {value}, Empty(b, packed));
  }
  b.Keep(b.Op(plain, "linalg.unpack $0 $1 into $2 : ^0 -> ^R",
              {value, packing.attributes, Empty(b, plain)}));
}

}  // namespace

Value Structured(Builder& b, const std::string& text, const Values& inputs,
                 const Value& destination) {
  const std::string op =
      Format("$0 ins($1 : ^1) outs($2 : ^2)", {text, inputs, destination});
  return b.Keep(Begin(
      b, destination,
      OnTensors(destination) ? Format("$0 -> ^1", {op, destination}) : op));
}

Value Pointwise(Builder& b, const Values& inputs, const Value& destination) {
  const int64_t rank = destination.type.rank();
  return Generic(b,
                 {destination.type.shape,
                  {},
                  inputs,
                  {destination},
                  Texts(inputs.size() + 1, Map(rank, Dimensions(Iota(rank))))});
}

void AddLinalg(Builder& b) {
  constexpr Statement kStatements[] = {
      {30, AddGeneric},  {24, AddNamedLinalg}, {12, AddElementwise},
      {3, AddCopy},      {2, AddFill},         {1, AddRandomFill},
      {3, AddContract},  {3, AddMap},          {6, AddReduce},
      {5, AddTranspose}, {4, AddBroadcast},    {2, AddSoftmax},
      {6, AddPack}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
