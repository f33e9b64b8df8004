#include "e2e_tests/prover_fuzz/generator/expressions.h"

#include "e2e_tests/prover_fuzz/generator/operands.h"

namespace tileproof::fuzz {
namespace {

bool IsScalarIndex(const Type& type) {
  return type.kind == Kind::kScalar && type.is_index();
}

std::string Flags(Builder& b, const std::string& op) {
  if (!b.Chance(b.theme().flags)) return "";
  if (op.starts_with("arith.") && op.ends_with("f")) {
    return Format("fastmath<$0>",
                  {b.Among({"nnan", "ninf", "nsz", "nnan,ninf", "contract",
                            "reassoc", "reassoc,nsz", "fast"})});
  }
  for (const char* wraps : {"addi", "subi", "muli", "shli", "trunci"}) {
    if (!op.ends_with(wraps)) continue;
    return Format("overflow<$0>", {b.Among({"nsw", "nuw", "nsw, nuw"})});
  }
  return "";
}

Value Compute(Builder& b, const std::string& op, const Values& operands) {
  return b.Op(operands[0].type,
              op.starts_with("index.") ? "$0 $1" : "$0 $1 $2 : ^R",
              {op, operands, Flags(b, op)});
}

Value Cast(Builder& b, const std::string& op, const Value& value,
           const std::string& element) {
  return b.Op(value.type.Of(element), "$0 $1 $2 : ^1 to ^R",
              {op, value, op == "arith.trunci" ? Flags(b, op) : ""});
}

// A constant, unless its type has a dynamic size.
Value Splat(Builder& b, const Type& type, const std::string& literal) {
  if (type.kind == Kind::kScalar) {
    return b.Op(type, "arith.constant $0 : ^R", {literal});
  }
  if (IsStatic(type.shape)) {
    return b.Op(type, "arith.constant dense<$0> : ^R", {literal});
  }
  return b.Op(type, "tensor.splat $0[$1] : ^R",
              {Splat(b, type.scalar(), literal), DynamicSizes(type.shape)});
}

Value SplatOf(Builder& b, const Type& type, int64_t number) {
  return Splat(b, type, std::to_string(number));
}

Value Leaf(Builder& b, const Type& type) {
  if (IsStatic(type.shape) && b.Chance(25)) {
    if (!IsScalarIndex(type) || b.Chance(80)) return Constant(b, type);
    return b.Op(type, "index.constant $0", {Literal(b, type)});
  }
  const auto other = b.Find([&](const Value& own) {
    return own.type.kind == type.kind && own.type.shape == type.shape;
  });
  return other && b.Chance(25) ? Convert(b, *other, type.element)
                               : Operand(b, type);
}

Value Compare(Builder& b, const Value& x, const Value& y) {
  const Type type = x.type.Of("i1");
  if (x.type.is_float()) {
    if (b.Chance(15)) {
      return b.Op(type, "math.$0 $1 : ^1",
                  {b.Among({"isfinite", "isinf", "isnan", "isnormal"}), x});
    }
    return b.Op(type, "arith.cmpf $0, $1, $2 : ^1",
                {b.Among({"oeq", "ogt", "ogt", "oge", "olt", "olt", "ole",
                          "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
                          "une", "uno", "false", "true"}),
                 x, y});
  }
  return b.Op(type,
              IsScalarIndex(x.type) && b.Chance(25)
                  ? "index.cmp $0($1, $2)"
                  : "arith.cmpi $0, $1, $2 : ^1",
              {b.Among({"eq", "ne", "slt", "slt", "sle", "sgt", "sge", "ult",
                        "ule", "ugt", "uge"}),
               x, y});
}

Value Condition(Builder& b, const Type& type, int depth) {
  if (type.kind == Kind::kScalar && b.Chance(3)) {
    return b.Op(type, "index.bool.constant $0", {Literal(b, type)});
  }
  if (depth > 1 && b.Chance(25)) {
    return Compute(
        b, b.Among({"arith.andi", "arith.ori", "arith.xori"}),
        {Condition(b, type, depth - 1), Expression(b, type, depth - 1)});
  }
  const Type compared = type.Of(
      type.kind == Kind::kScalar && b.Chance(35) ? "index" : b.theme().element);
  const Value x = Expression(b, compared, depth - 1);
  return Compare(b, x, Expression(b, compared, depth - 1));
}

Value FloatOp(Builder& b, const Value& x, const Value& y) {
  const int64_t kind = b.Below(100);
  if (kind < 60) {
    return Compute(b,
                   b.Among({"arith.addf", "arith.addf", "arith.mulf",
                            "arith.mulf", "arith.subf", "arith.divf"}),
                   {x, y});
  }
  if (kind < 84) {
    return Compute(b,
                   b.Among({"arith.maximumf", "arith.minimumf", "arith.maxnumf",
                            "arith.minnumf"}),
                   {x, y});
  }
  if (kind < 88) return Compute(b, "math.fma", {x, y, Leaf(b, x.type)});
  return Compute(
      b, b.Among({"arith.remf", "math.copysign", "math.atan2", "math.powf"}),
      {x, y});
}

Value FloatFunction(Builder& b, const Value& x) {
  if (b.Chance(5)) {
    const Type power = x.type.Of("i32");
    return b.Op(x.type, "math.fpowi $0, $1 : ^0, ^1",
                {x, SplatOf(b, power, b.Between(-2, 4))});
  }
  if (b.Chance(50)) {
    return Compute(b,
                   b.Among({"arith.negf", "arith.negf", "math.absf",
                            "math.ceil", "math.floor", "math.round",
                            "math.roundeven", "math.trunc", "math.sqrt"}),
                   {x});
  }
  return Compute(
      b,
      std::string("math.") +
          b.Among({"acos",  "acosh", "asin", "asinh", "atan",  "atanh",
                   "cbrt",  "cos",   "cosh", "erf",   "erfc",  "exp",
                   "exp2",  "expm1", "log",  "log10", "log1p", "log2",
                   "rsqrt", "sin",   "sinh", "tan",   "tanh"}),
      {x});
}

Value Divisor(Builder& b, const Value& y) {
  if (b.Chance(10)) return y;
  if (b.Chance(70))
    return SplatOf(b, y.type, b.Among({1, 2, 2, 3, 4, 5, 8, -2, -3}));
  return Compute(b, "arith.maxsi", {y, SplatOf(b, y.type, 1)});
}

Value ShiftAmount(Builder& b, const Value& y) {
  if (b.Chance(10)) return y;
  if (b.Chance(70)) return SplatOf(b, y.type, b.Among({0, 1, 2, 3, 7}));
  return Compute(b, "arith.andi", {y, SplatOf(b, y.type, 7)});
}

// The same op in arith and in the index dialect.
struct Spellings {
  const char* arith;
  const char* index;
};

Value IntegerOp(Builder& b, const Spellings& op, const Value& x,
                const Value& y) {
  return Compute(b,
                 IsScalarIndex(x.type) && b.Chance(40)
                     ? std::string("index.") + op.index
                     : std::string("arith.") + op.arith,
                 {x, y});
}

Value ExtendedOp(Builder& b, const Value& x, const Value& y) {
  const bool adds = b.Chance(35);
  const Value low = b.Declare(x.type);
  const Value high = b.Declare(adds ? x.type.Of("i1") : x.type);
  b.Line(adds ? "$0, $1 = arith.addui_extended $2, $3 : ^0, ^1"
              : "$0, $1 = arith.$4_extended $2, $3 : ^0",
         {low, high, x, y, b.Among({"mulsi", "mului"})});
  return Compute(b, "arith.xori", {low, Convert(b, high, x.type.element)});
}

Value IntegerOp(Builder& b, const Value& x, const Value& y) {
  const int64_t kind = b.Below(100);
  if (kind < 12 || x.type.width() == 1) {
    return IntegerOp(
        b,
        b.Among<Spellings>({{"andi", "and"}, {"ori", "or"}, {"xori", "xor"}}),
        x, y);
  }
  if (kind < 26) {
    return IntegerOp(b,
                     b.Among<Spellings>({{"maxsi", "maxs"},
                                         {"minsi", "mins"},
                                         {"maxui", "maxu"},
                                         {"minui", "minu"}}),
                     x, y);
  }
  if (kind < 42) {
    return IntegerOp(b,
                     b.Among<Spellings>({{"divsi", "divs"},
                                         {"divui", "divu"},
                                         {"remsi", "rems"},
                                         {"remui", "remu"},
                                         {"ceildivsi", "ceildivs"},
                                         {"ceildivui", "ceildivu"},
                                         {"floordivsi", "floordivs"}}),
                     x, Divisor(b, y));
  }
  if (kind < 50) {
    return IntegerOp(
        b,
        b.Among<Spellings>(
            {{"shli", "shl"}, {"shrsi", "shrs"}, {"shrui", "shru"}}),
        x, ShiftAmount(b, y));
  }
  if (kind < 52 && !x.type.is_index()) return ExtendedOp(b, x, y);
  return IntegerOp(
      b,
      b.Among<Spellings>(
          {{"addi", "add"}, {"addi", "add"}, {"subi", "sub"}, {"muli", "mul"}}),
      x, y);
}

Value IntegerFunction(Builder& b, const Value& x) {
  if (b.Chance(10)) {
    return Compute(b, "math.ipowi", {x, SplatOf(b, x.type, b.Below(4))});
  }
  return Compute(
      b, b.Among({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"}), {x});
}

Value AffineOp(Builder& b, const Value& x, const Value& y) {
  const Shape operands = {x.size(), y.size()};
  const std::string first = AffineExpression(b, 2, 2);
  const int64_t kind = b.Below(10);
  if (kind < 4) return b.Index(Apply(b, first, operands));
  if (kind < 7) {
    return b.Index((b.Chance(50) ? Least : Greatest)(
        b, first + ", " + AffineExpression(b, 2, 1), operands));
  }
  Shape basis = {b.Chance(25) ? b.Symbol() : Size{b.Between(1, 5)}};
  if (b.Chance(40)) basis.insert(basis.begin(), {b.Between(1, 8)});
  if (kind < 8) {
    return b.Op(
        {}, "affine.linearize_index $0 [$1, $2] by ($3) : index",
        {b.Among({"", "disjoint"}), x, IndexBelow(b, basis.back()), basis});
  }
  const Values digits = {b.Declare({}), b.Declare({})};
  b.Line("$0 = affine.delinearize_index $1 into ($2) : ^0", {digits, x, basis});
  return b.Keep(b.Among(digits));
}

Value Combine(Builder& b, const Value& x, const Value& y) {
  if (b.Chance(10)) {
    const Value condition =
        b.Chance(50) ? Compare(b, x, y) : Condition(b, x.type.Of("i1"), 1);
    return b.Op(x.type,
                x.type.kind == Kind::kScalar
                    ? "arith.select $0, $1, $2 : ^R"
                    : "arith.select $0, $1, $2 : ^0, ^R",
                {condition, x, y});
  }
  if (IsScalarIndex(x.type) && b.Chance(30)) return AffineOp(b, x, y);
  return x.type.is_float() ? FloatOp(b, x, y) : IntegerOp(b, x, y);
}

Value Transform(Builder& b, const Value& x) {
  if (b.Chance(25) || x.type.is_index() || x.type.width() == 1) {
    return Convert(b, Convert(b, x, AnyElement(b)), x.type.element);
  }
  return x.type.is_float() ? FloatFunction(b, x) : IntegerFunction(b, x);
}

Value ConvertIndex(Builder& b, const Value& value, const Type& to) {
  if (value.type.is_float() || to.is_float()) {
    return Convert(b, Convert(b, value, b.Among({"i32", "i64"})), to.element);
  }
  const bool is_signed = b.Chance(75);
  if (to.kind == Kind::kScalar && b.Chance(20)) {
    return Cast(b, is_signed ? "index.casts" : "index.castu", value,
                to.element);
  }
  return Cast(b, is_signed ? "arith.index_cast" : "arith.index_castui", value,
              to.element);
}

}  // namespace

Value Expression(Builder& b, const Type& type, int depth) {
  if (depth <= 0 || b.Chance(10)) return Leaf(b, type);
  if (type.width() == 1) return Condition(b, type, depth);
  const Value x = Expression(b, type, depth - 1);
  if (b.Chance(type.is_float() ? 25 : 10)) return Transform(b, x);
  const Value y = Expression(b, type, static_cast<int>(b.Below(depth)));
  return b.Chance(70) ? Combine(b, x, y) : Combine(b, y, x);
}

Value ExpressionOf(Builder& b, const Type& type, const Values& inputs) {
  if (inputs.empty()) return Expression(b, type, 1);
  Value value = Convert(b, inputs[0], type.element);
  for (size_t i = 1; i < inputs.size(); ++i) {
    value = Combine(b, value, Convert(b, inputs[i], type.element));
  }
  if (b.Chance(20)) value = Transform(b, value);
  return b.Chance(inputs.size() == 1 ? 60 : 20)
             ? Combine(b, value, Expression(b, type, b.Chance(25)))
             : value;
}

Value Accumulate(Builder& b, const Value& total, const Value& next) {
  if (b.Chance(8)) return Combine(b, total, next);
  const char* op =
      total.type.is_float()
          ? b.Among({"addf", "addf", "addf", "addf", "addf", "mulf", "maximumf",
                     "minimumf", "maxnumf", "minnumf"})
          : b.Among({"addi", "addi", "addi", "addi", "addi", "addi", "muli",
                     "maxsi", "minsi", "maxui", "minui", "andi", "ori",
                     "xori"});
  return Compute(b, std::string("arith.") + op,
                 b.Chance(70) ? Values{total, next} : Values{next, total});
}

Value Convert(Builder& b, const Value& value, const std::string& element) {
  const Type& from = value.type;
  const Type to = from.Of(element);
  if (from.element == element) return value;
  if (to.width() == 1) {
    return Compare(b, value, Splat(b, from, from.is_float() ? "1.0" : "1"));
  }
  if (from.is_index() || to.is_index()) return ConvertIndex(b, value, to);
  const bool same_width = from.width() == to.width();
  const bool widens = from.width() < to.width();
  const bool is_signed = b.Chance(70);
  const char* op = nullptr;
  if (same_width && (from.is_float() == to.is_float() || b.Chance(15))) {
    op = "bitcast";
  } else if (from.is_float() && to.is_float()) {
    op = widens ? "extf" : "truncf";
  } else if (from.is_float()) {
    op = is_signed ? "fptosi" : "fptoui";
  } else if (to.is_float()) {
    op = is_signed ? "sitofp" : "uitofp";
  } else {
    op = !widens ? "trunci" : is_signed ? "extsi" : "extui";
  }
  return Cast(b, std::string("arith.") + op, value, element);
}

std::string AffineExpression(Builder& b, int64_t dimensions, int depth) {
  if (depth == 0) {
    return b.Chance(80) ? Format("d$0", {b.Below(dimensions)})
                        : std::to_string(b.Between(-3, 8));
  }
  const std::string left = AffineExpression(b, dimensions, depth - 1);
  if (b.Chance(45)) {
    return Format("($0 $1 $2)", {left, b.Among({"+", "+", "-"}),
                                 AffineExpression(b, dimensions, depth - 1)});
  }
  return Format("($0 $1 $2)",
                {left, b.Among({"*", "floordiv", "ceildiv", "mod"}),
                 b.Among({2, 2, 3, 4, 4, 8})});
}

}  // namespace tileproof::fuzz
