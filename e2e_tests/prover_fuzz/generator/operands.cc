#include "e2e_tests/prover_fuzz/generator/operands.h"

#include <algorithm>

#include "e2e_tests/prover_fuzz/generator/expressions.h"

namespace tileproof::fuzz {
namespace {

// Infinity, its negative, a NaN, the least float above 0, and the greatest.
Texts SpecialFloats(const std::string& element) {
  if (element == "f16") return {"0x7C00", "0xFC00", "0x7E00", "0x1", "0x7BFF"};
  if (element == "bf16") return {"0x7F80", "0xFF80", "0x7FC0", "0x1", "0x7F7F"};
  if (element == "f32") {
    return {"0x7F800000", "0xFF800000", "0x7FC00000", "0x1", "0x7F7FFFFF"};
  }
  return {"0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000",
          "0x1", "0x7FEFFFFFFFFFFFFF"};
}

std::string ScalarLiteral(Builder& b, const Type& type) {
  if (type.is_float()) {
    if (b.Chance(15)) return b.Among(SpecialFloats(type.element));
    return b.Among({"0.0", "0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0", "0.5",
                    "3.0", "0.1", "-2.5"});
  }
  if (type.width() == 1) return b.Among({"true", "false"});
  if (!type.is_index() && b.Chance(10)) {
    const auto most =
        static_cast<int64_t>((uint64_t{1} << (type.width() - 1)) - 1);
    return std::to_string(b.Chance(50) ? most : -most - 1);
  }
  return std::to_string(b.Among({0, 0, 1, 1, -1, 2, 2, 3, 4, -3, 5, 7, 8, 16}));
}

std::string Elements(Builder& b, const Type& type, int64_t dimension) {
  if (dimension == type.rank()) return ScalarLiteral(b, type);
  Texts parts;
  while (std::ssize(parts) < type.shape[dimension].value) {
    parts.push_back(Elements(b, type, dimension + 1));
  }
  return Format("[$0]", {parts});
}

// One that lets no two elements share an address.
std::optional<Strides> SomeLayout(Builder& b, const Shape& shape) {
  if (b.Chance(70)) return std::nullopt;
  Strides layout{b.Among<int64_t>({0, 3, kDynamic}),
                 Numbers(shape.size(), kDynamic)};
  if (b.Chance(30)) return layout;
  int64_t step = b.Among({1, 1, 1, 2});
  for (int64_t d = std::ssize(shape) - 1; d >= 0; --d) {
    layout.steps[d] = step;
    step =
        Product(step, Sum(shape[d].value, shape[d].value == 0 || b.Chance(50)));
  }
  return layout;
}

Value Filled(Builder& b, const Type& type) {
  const Value element =
      b.Chance(60) ? Constant(b, type.scalar()) : Operand(b, type.scalar());
  const Value empty = Empty(b, type);
  constexpr std::string_view kFill = "linalg.fill ins($0 : ^0) outs($1 : ^1)";
  if (type.kind == Kind::kTensor) {
    return b.Op(type, std::string(kFill) + " -> ^R", {element, empty});
  }
  b.Line(kFill, {element, empty});
  return b.Keep(empty);
}

Value FreshVector(Builder& b, const Type& type) {
  if (b.Chance(15)) return Constant(b, type);
  // Vectors of i1 are packed in memory, and memrefs of it are not.
  if (type.width() == 1) return Convert(b, Fresh(b, type.Of("i8")), "i1");
  const Value from = b.Argument(type.As(b.theme().container));
  return b.Op(type,
              "vector.transfer_read $0[$1], $2 {in_bounds = [$3]} : ^0, ^R",
              {from, Values(type.rank(), b.Index(0)),
               Constant(b, type.scalar()), Texts(type.rank(), "true")});
}

bool Fits(const Value& value, const Type& type) {
  return value.type.kind == type.kind && value.type.element == type.element &&
         value.type.shape == type.shape;
}

Size AffineOp(Builder& b, const char* op, const std::string& expressions,
              const Shape& operands) {
  Values values;
  for (const Size& size : operands) values.push_back(b.Index(size));
  return b
      .Op({}, "affine.$0 $1($2)",
          {op, Map(std::ssize(operands), {expressions}), values})
      .size();
}

void SliceDimension(Builder& b, const Size& whole, Slice& slice) {
  Size offset{0}, size = whole, step{1};
  if (whole.value == 0) {
    offset = b.Index(0).size();  // The verifier wants a constant one in bounds.
  } else if (b.Chance(30)) {
    // All of it.
  } else if (b.Chance(25)) {
    offset = IndexBelow(b, whole).size();
    size = b.Chance(50) ? Size{1}
                        : Least(b, Format("$0, d0 - d1", {b.Between(2, 4)}),
                                {whole, offset});
  } else if (!whole.dynamic()) {
    offset = {b.Below(whole.value)};
    step = {b.Among({1, 1, 1, 2, 3})};
    size = {b.Between(b.Chance(95),
                      (whole.value - 1 - offset.value) / step.value + 1)};
    if (b.Chance(10)) size = b.Index(size).size();
  } else if (b.Chance(35)) {
    offset = {b.Below(3)};
    size = {b.Between(1, 2)};
  } else {
    size = Apply(b, "d0 floordiv 2", {whole});
    if (b.Chance(50)) {
      offset = Apply(b, "d0 - d1", {whole, size});
    } else {
      step = {b.Between(1, 2)};
    }
  }
  if (size.value != 1 || b.Chance(60))
    slice.kept.push_back(std::ssize(slice.sizes));
  slice.offsets.push_back(offset);
  slice.sizes.push_back(size);
  slice.steps.push_back(step);
}

}  // namespace

std::string AnyElement(Random& random) {
  return random.Among({"f32", "f32", "f32", "f32", "f32", "f16", "bf16", "f64",
                       "i32", "i32", "i32", "i32", "i8", "i8", "i16", "i64"});
}

std::string SomeElement(Builder& b) {
  if (b.Chance(85)) return b.theme().element;
  return b.Chance(20) ? b.Among({"i1", "index"}) : AnyElement(b);
}

std::string SomeFloat(Builder& b) {
  const std::string element = SomeElement(b);
  return Type::Scalar(element).is_float() ? element : "f32";
}

std::string SomeInteger(Builder& b) {
  const Type type = Type::Scalar(SomeElement(b));
  return type.is_float() || type.is_index() || type.width() == 1 ? "i32"
                                                                 : type.element;
}

Size SomeSize(Builder& b, int64_t most) {
  if (b.Chance(b.theme().dynamic)) return b.Symbol();
  if (b.Chance(1)) return {0};
  const int64_t size = b.Among({1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 8, 12});
  return {size <= most ? size : b.Between(1, most)};
}

Shape SomeShape(Builder& b, int64_t rank) {
  Shape shape;
  while (std::ssize(shape) < rank)
    shape.push_back(SomeSize(b, rank < 3 ? 12 : 4));
  return shape;
}

Shape SomeVectorShape(Builder& b, int64_t rank) {
  Shape shape;
  while (std::ssize(shape) < rank) {
    shape.push_back({rank == 1 ? b.Among({1, 2, 3, 4, 4, 5, 8})
                               : b.Between(1, rank == 2 ? 4 : 3)});
  }
  return shape;
}

std::string Literal(Builder& b, const Type& type) {
  if (type.kind == Kind::kScalar) return ScalarLiteral(b, type);
  const int64_t count = Count(type.shape);
  return Format("dense<$0>", {count > 0 && count <= 32 && b.Chance(60)
                                  ? Elements(b, type, 0)
                                  : ScalarLiteral(b, type)});
}

Value Constant(Builder& b, const Type& type) {
  const bool bare = type.kind == Kind::kScalar && type.width() == 1;
  return b.Op(type, bare ? "arith.constant $0" : "arith.constant $0 : ^R",
              {Literal(b, type)});
}

Value Empty(Builder& b, const Type& type) {
  return b.Op(type.As(type.kind), "$0($1) : ^R",
              {type.kind == Kind::kTensor ? "tensor.empty" : "memref.alloc",
               DynamicSizes(type.shape)});
}

Value Fresh(Builder& b, const Type& type) {
  if (type.kind == Kind::kScalar) return b.Argument(type);
  if (type.kind == Kind::kVector) return FreshVector(b, type);
  if (!Builder::IsPlain(type.shape) && b.Chance(70)) return Filled(b, type);
  if (type.kind == Kind::kMemRef) {
    return b.Argument(
        {type.kind, type.element, type.shape, SomeLayout(b, type.shape)});
  }
  return IsStatic(type.shape) && b.Chance(8) ? Constant(b, type)
                                             : b.Argument(type);
}

Value Operand(Builder& b, const Type& type) {
  const auto found = b.Find([&](const Value& own) { return Fits(own, type); });
  return found && b.Chance(type.kind == Kind::kScalar ? 85 : 55)
             ? *found
             : Fresh(b, type);
}

Value Destination(Builder& b, const Type& type, const Values& read) {
  if (b.Chance(type.kind == Kind::kTensor ? 40 : 10)) return Filled(b, type);
  const bool may_alias = type.kind == Kind::kTensor || b.Chance(3);
  const auto found = b.Find([&](const Value& own) {
    return Fits(own, type) &&
           (may_alias || !std::ranges::count(read, own.buffer, &Value::buffer));
  });
  return found && b.Chance(50) ? *found : Fresh(b, type);
}

Value Any(Builder& b, Kind kind, int64_t least_rank, int64_t most_rank) {
  const auto found = b.Find([&](const Value& own) {
    return own.type.kind == kind && own.type.rank() >= least_rank &&
           own.type.rank() <= most_rank;
  });
  if (found && b.Chance(90)) return *found;
  if (kind == Kind::kScalar) return Fresh(b, Type::Scalar(SomeElement(b)));
  const int64_t rank = std::clamp<int64_t>(
      b.Chance(3) ? 0 : b.Among({1, 1, 2, 2, 2, 3}), least_rank, most_rank);
  return Fresh(b, {kind, SomeElement(b),
                   kind == Kind::kVector ? SomeVectorShape(b, rank)
                                         : SomeShape(b, rank)});
}

Value AnyContainer(Builder& b, int64_t least_rank) {
  return Any(b, b.theme().container, least_rank);
}

Size Apply(Builder& b, const std::string& expression, const Shape& operands) {
  return AffineOp(b, "apply", expression, operands);
}

Size Least(Builder& b, const std::string& expressions, const Shape& operands) {
  return AffineOp(b, "min", expressions, operands);
}

Size Greatest(Builder& b, const std::string& expressions,
              const Shape& operands) {
  return AffineOp(b, "max", expressions, operands);
}

Size Plus(Builder& b, const Size& x, const Size& y) {
  if (IsStatic({x, y})) return {x.value + y.value};
  return y.value == 0 ? x : Apply(b, "d0 + d1", {x, y});
}

Size Times(Builder& b, const Size& x, const Size& y) {
  if (IsStatic({x, y})) return {x.value * y.value};
  if (x.value == 1 || y.value == 1) return x.value == 1 ? y : x;
  return b.Op({}, "arith.muli $0, $1 : index", {b.Index(x), b.Index(y)}).size();
}

Texts Dimensions(const Numbers& positions) {
  Texts names;
  for (int64_t position : positions) names.push_back(Format("d$0", {position}));
  return names;
}

std::string Map(int64_t dimensions, const Texts& results) {
  return Format("affine_map<($0) -> ($1)>",
                {Dimensions(Iota(dimensions)), results});
}

Shape DynamicSizes(const Shape& shape) {
  Shape sizes = shape;
  std::erase_if(sizes, [](const Size& size) { return !size.dynamic(); });
  return sizes;
}

Value IndexBelow(Builder& b, const Size& size) {
  const auto counter =
      b.Find([&](const Value& own) { return own.below == size; });
  if (counter && b.Chance(90)) {
    if (b.Chance(85)) return *counter;
    return b.Index(Apply(b, "d0 - d1 - 1", {size, counter->size()}));
  }
  if (b.Chance(55)) {
    return b.Index(
        b.Below(size.dynamic() ? 2 : std::max<int64_t>(size.value, 1)));
  }
  Value any = Operand(b, {});
  if (b.Chance(20)) return any;
  if (b.Chance(50)) {
    return b.Op({}, "arith.remui $0, $1 : index", {any, b.Index(size)});
  }
  return b.Index(
      Least(b, "d0 - 1, d1", {size, Greatest(b, "0, d0", {any.size()})}));
}

Values IndicesInto(Builder& b, const Shape& shape) {
  Values indices;
  for (const Size& size : shape) indices.push_back(IndexBelow(b, size));
  return indices;
}

Value Load(Builder& b, const Value& container, const Values& indices) {
  return b.Op(
      container.type.scalar(), "$0 $1[$2] : ^1",
      {container.type.kind == Kind::kTensor ? "tensor.extract" : "memref.load",
       container, indices});
}

Value Store(Builder& b, const Value& element, const Value& container,
            const Values& indices) {
  if (container.type.kind == Kind::kTensor) {
    return b.Op(container.type, "tensor.insert $0 into $1[$2] : ^1",
                {element, container, indices});
  }
  b.Line("memref.store $0, $1[$2] : ^1", {element, container, indices});
  return container;
}

std::string Slice::Text() const {
  return Format("[$0] [$1] [$2]", {offsets, sizes, steps});
}

Slice SomeSlice(Builder& b, const Shape& shape) {
  Slice slice;
  for (const Size& size : shape) SliceDimension(b, size, slice);
  return slice;
}

Value TakeSlice(Builder& b, const Value& whole, const Slice& slice) {
  Type type = whole.type.With(Select(slice.sizes, slice.kept));
  if (type.kind == Kind::kTensor) {
    return b.Op(type, "tensor.extract_slice $0$1 : ^0 to ^R",
                {whole, slice.Text()});
  }
  Strides layout = whole.type.strides();
  for (int64_t d = 0; d < whole.type.rank(); ++d) {
    layout.offset =
        Sum(layout.offset, Product(slice.offsets[d].value, layout.steps[d]));
    layout.steps[d] = Product(layout.steps[d], slice.steps[d].value);
  }
  type.layout = {layout.offset, Select(layout.steps, slice.kept)};
  Value view =
      b.Op(type, "memref.subview $0$1 : ^0 to ^R", {whole, slice.Text()});
  view.buffer = whole.buffer;
  return view;
}

}  // namespace tileproof::fuzz
