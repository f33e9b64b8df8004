// The integer ops of the arith, index and math dialects.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "llvm/ADT/StringSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "verify/replay/ops/elementwise.h"

namespace tileproof::replay {
namespace {

namespace arith = mlir::arith;
using Wide = __int128;
using UnsignedWide = unsigned __int128;

struct Overflow {
  bool no_signed = false;
  bool no_unsigned = false;
};

Overflow OverflowOf(mlir::Operation* op) {
  auto flagged = mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  if (!flagged) return {};
  return {flagged.hasNoSignedWrap(), flagged.hasNoUnsignedWrap()};
}

// An op whose exact result is linear in its operands, once `pinned` is fixed.
template <typename Function>
Kernel Wrapping(ElementType type, Overflow flags, std::optional<int> pinned,
                Function exact) {
  return [=](Machine& machine, const Scalar* in) {
    const Wide value = exact(Wide{in[0].bits}, Wide{in[1].bits});
    const int64_t wrapped = type.Wrap(static_cast<uint64_t>(value));
    if (pinned && machine.mode.surveying) machine.Pin(in[*pinned].bits);
    if (wrapped == value && !flags.no_unsigned) return Scalar::Integer(wrapped);
    machine.Pin({in[0].bits, in[1].bits});
    // Proofs assume that this does not happen, whatever the flags say.
    if (type.is_index() && wrapped != value) return Scalar::Open();
    const UnsignedWide magnitude =
        exact(UnsignedWide{type.Unsigned(in[0].bits)},
              UnsignedWide{type.Unsigned(in[1].bits)});
    if ((flags.no_signed && wrapped != value) ||
        (flags.no_unsigned && magnitude >> type.width() != 0)) {
      return Scalar::Poison();
    }
    return Scalar::Integer(wrapped);
  };
}

bool Less(Machine& machine, bool is_signed, int64_t a, int64_t b) {
  if (!is_signed) machine.Pin({a < 0, b < 0});
  // Sign extension keeps the unsigned order.
  const bool less =
      is_signed ? a < b : static_cast<uint64_t>(a) < static_cast<uint64_t>(b);
  machine.Pin(less);
  return less;
}

Kernel Extreme(bool is_signed, bool is_max) {
  return [=](Machine& machine, const Scalar* in) {
    return in[Less(machine, is_signed, in[0].bits, in[1].bits) == is_max];
  };
}

template <typename Function>
Kernel Bitwise(Function function) {
  return [=](Machine&, const Scalar* in) {
    return Scalar::Integer(function(in[0].bits, in[1].bits));
  };
}

struct Division {
  enum Result { kTruncated, kFloor, kCeiling, kRemainder };

  static std::optional<Division> Named(llvm::StringRef name) {
    return llvm::StringSwitch<std::optional<Division>>(name)
        .Cases("arith.divsi", "index.divs", Division{true, kTruncated})
        .Cases("arith.divui", "index.divu", Division{false, kTruncated})
        .Cases("arith.floordivsi", "index.floordivs", Division{true, kFloor})
        .Cases("arith.ceildivsi", "index.ceildivs", Division{true, kCeiling})
        .Cases("arith.ceildivui", "index.ceildivu", Division{false, kCeiling})
        .Cases("arith.remsi", "index.rems", Division{true, kRemainder})
        .Cases("arith.remui", "index.remu", Division{false, kRemainder})
        .Default(std::nullopt);
  }

  bool is_signed;
  Result result;
};

bool CheckDivision(Machine& machine, mlir::Operation* op,
                   const ElementType& type, Division division, Scalar a,
                   Scalar b) {
  if (b.poison() || (b.known() && b.bits == 0)) {
    machine.Undefined(
        op, b.poison() ? "it divides by poison" : "it divides by zero");
  } else if (!b.known()) {
    machine.GiveUp(op, "its divisor is not specified");
  } else if (division.is_signed && b.bits == -1) {
    machine.Pin(a.bits);
    const bool overflows = a.known() && a.bits == type.min_integer();
    if (overflows && division.result != Division::kRemainder) {
      machine.Undefined(op, "it divides the least integer by -1");
    } else if (overflows || !a.known()) {
      machine.GiveUp(op, "it may divide the least integer by -1");
    }
  }
  return !machine.stopped();
}

Scalar Divide(Machine& machine, const ElementType& type, Division division,
              int64_t a, int64_t b) {
  if (b == 1) {
    machine.Pin(b);
    return Scalar::Integer(division.result == Division::kRemainder ? 0 : a);
  }
  const Wide dividend = division.is_signed ? Wide{a} : Wide{type.Unsigned(a)};
  const Wide divisor = division.is_signed ? Wide{b} : Wide{type.Unsigned(b)};
  Wide quotient = dividend / divisor;
  const Wide remainder = dividend - quotient * divisor;
  if (remainder != 0) {
    const bool positive = (remainder > 0) == (divisor > 0);
    if (division.result == Division::kFloor && !positive) --quotient;
    if (division.result == Division::kCeiling && positive) ++quotient;
  }
  const Wide value =
      division.result == Division::kRemainder ? remainder : quotient;
  const int64_t wrapped = type.Wrap(static_cast<uint64_t>(value));
  machine.Pin({a < 0, b, static_cast<int64_t>(quotient), wrapped < 0});
  return Scalar::Integer(wrapped);
}

bool IsSafeDivisor(mlir::Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  if (!constant) return false;
  mlir::Attribute attribute = constant.getValue();
  if (auto splat = mlir::dyn_cast<mlir::SplatElementsAttr>(attribute)) {
    attribute = splat.getSplatValue<mlir::Attribute>();
  }
  auto integer = mlir::dyn_cast<mlir::IntegerAttr>(attribute);
  return integer && integer.getValue().isStrictlyPositive();
}

void CompileDivision(Compiler& compiler, mlir::Operation* op) {
  const Division division = *Division::Named(op->getName().getStringRef());
  const ElementType type = TypeOf(op->getResult(0));
  EmitElementwise(
      compiler, op->getResult(0),
      [=](Machine& machine, const Scalar* in) {
        if (!CheckDivision(machine, op, type, division, in[0], in[1])) {
          return Scalar::Open();
        }
        if (!in[0].known()) return in[0];
        return Divide(machine, type, division, in[0].bits, in[1].bits);
      },
      {.sees_unknowns = true,
       .pins = true,
       .traps = !IsSafeDivisor(op->getOperand(1))});
}

Kernel Shift(llvm::StringRef name, ElementType type, Overflow flags) {
  const bool left = name == "shli";
  const bool is_signed = name == "shrsi";
  return [=](Machine&, const Scalar* in) {
    const int64_t value = in[0].bits;
    const uint64_t bits = type.Unsigned(value);
    const uint64_t amount = type.Unsigned(in[1].bits);
    if (amount >= static_cast<uint64_t>(type.width())) return Scalar::Poison();
    if (!left) {
      return Scalar::Integer(is_signed ? value >> amount
                                       : type.Wrap(bits >> amount));
    }
    const int64_t shifted = type.Wrap(bits << amount);
    if (type.is_index() && shifted >> amount != value) return Scalar::Open();
    if ((flags.no_signed && shifted >> amount != value) ||
        (flags.no_unsigned && type.Unsigned(shifted) >> amount != bits)) {
      return Scalar::Poison();
    }
    return Scalar::Integer(shifted);
  };
}

// `factor` is the operand of a product that is more likely to stay the same.
Kernel Binary(llvm::StringRef name, const ElementType& type, Overflow flags,
              int factor) {
  if (name == "addi") return Wrapping(type, flags, {}, std::plus());
  if (name == "subi") return Wrapping(type, flags, {}, std::minus());
  if (name == "muli") return Wrapping(type, flags, factor, std::multiplies());
  if (name == "andi") return Bitwise(std::bit_and());
  if (name == "ori") return Bitwise(std::bit_or());
  if (name == "xori") return Bitwise(std::bit_xor());
  if (name.starts_with("sh")) return Shift(name, type, flags);
  return Extreme(name.ends_with("si"), name.starts_with("max"));
}

// How deep in loops a value is made. A constant is made outside them all.
int Depth(mlir::Value value) {
  if (value.getDefiningOp<arith::ConstantOp>()) return 0;
  int depth = 0;
  for (mlir::Region* region = value.getParentRegion(); region != nullptr;
       region = region->getParentRegion()) {
    ++depth;
  }
  return depth;
}

void CompileBinary(Compiler& compiler, mlir::Operation* op,
                   llvm::StringRef name) {
  const int factor = Depth(op->getOperand(1)) <= Depth(op->getOperand(0));
  const bool pins = llvm::is_contained({"addi", "subi", "muli"}, name) ||
                    name.starts_with("min") || name.starts_with("max");
  EmitElementwise(
      compiler, op->getResult(0),
      Binary(name, TypeOf(op->getResult(0)), OverflowOf(op), factor),
      {.pins = pins});
}

// `predicate` is spelled as in the IR: "eq", "slt", "uge".
void CompileComparison(Compiler& compiler, mlir::Value result,
                       llvm::StringRef predicate) {
  const bool is_signed = !predicate.starts_with("u");
  const bool if_less = predicate.contains('l') || predicate == "ne";
  const bool if_greater = predicate.contains('g') || predicate == "ne";
  const bool if_equal = predicate.contains('e') && predicate != "ne";
  EmitElementwise(compiler, result,
                  [=](Machine& machine, const Scalar* in) {
                    if (if_less != if_equal &&
                        Less(machine, is_signed, in[0].bits, in[1].bits)) {
                      return Scalar::Bool(if_less);
                    }
                    if (if_greater != if_equal &&
                        Less(machine, is_signed, in[1].bits, in[0].bits)) {
                      return Scalar::Bool(if_greater);
                    }
                    return Scalar::Bool(if_equal);
                  },
                  {.pins = true});
}

void CompileCast(bool is_signed, Compiler& compiler, mlir::Operation* op) {
  const ElementType from = TypeOf(op->getOperand(0));
  const ElementType to = TypeOf(op->getResult(0));
  const Overflow flags = OverflowOf(op);
  EmitElementwise(compiler, op->getResult(0),
                  [=](Machine& machine, const Scalar* in) {
                    const int64_t value = in[0].bits;
                    const uint64_t bits = from.Unsigned(value);
                    const int64_t cast = to.Wrap(is_signed ? value : bits);
                    if (cast != value || (flags.no_unsigned && value < 0)) {
                      machine.Pin(value);
                    }
                    if ((flags.no_signed && cast != value) ||
                        (flags.no_unsigned && to.Unsigned(cast) != bits)) {
                      return Scalar::Poison();
                    }
                    return Scalar::Integer(cast);
                  },
                  {.pins = true});
}

// The second result is what the first one loses.
void CompileExtended(Compiler& compiler, mlir::Operation* op) {
  const ElementType type = TypeOf(op->getOperand(0));
  const bool adds = mlir::isa<arith::AddUIExtendedOp>(op);
  const bool is_signed = mlir::isa<arith::MulSIExtendedOp>(op);
  for (mlir::OpResult result : op->getResults()) {
    const int shift = static_cast<int>(result.getResultNumber()) * type.width();
    const ElementType to = TypeOf(result);
    EmitElementwise(compiler, result, [=](Machine&, const Scalar* in) {
      auto widen = [&](int64_t bits) -> UnsignedWide {
        return is_signed ? Wide{bits} : Wide{type.Unsigned(bits)};
      };
      const UnsignedWide a = widen(in[0].bits);
      const UnsignedWide b = widen(in[1].bits);
      return Scalar::Integer(
          to.Wrap(static_cast<uint64_t>((adds ? a + b : a * b) >> shift)));
    });
  }
}

void AddUnary(OpTable& table, llvm::StringRef name,
              uint64_t (*function)(const llvm::APInt&)) {
  table.Add(name, [=](Compiler& compiler, mlir::Operation* op) {
    const ElementType type = TypeOf(op->getResult(0));
    EmitElementwise(
        compiler, op->getResult(0), [=](Machine&, const Scalar* in) {
          const llvm::APInt value(type.width(), type.Unsigned(in[0].bits));
          return Scalar::Integer(type.Wrap(function(value)));
        });
  });
}

void CompilePower(Compiler& compiler, mlir::Operation* op) {
  const ElementType type = TypeOf(op->getResult(0));
  EmitElementwise(compiler, op->getResult(0), [=](Machine&, const Scalar* in) {
    if (in[1].bits < 0) return Scalar::Open();
    uint64_t power = 1;
    uint64_t square = in[0].bits;
    for (int64_t rest = in[1].bits; rest != 0; rest >>= 1, square *= square) {
      if (rest & 1) power *= square;
    }
    return Scalar::Integer(type.Wrap(power));
  });
}

}  // namespace

bool IsDivisor(mlir::OpOperand& operand) {
  return operand.getOperandNumber() == 1 &&
         Division::Named(operand.getOwner()->getName().getStringRef());
}

Kernel IntegerKernel(llvm::StringRef name, const ElementType& type) {
  return Binary(name, type, {}, 1);
}

void AddIntegerOps(OpTable& table) {
  for (llvm::StringRef name :
       {"addi", "subi", "muli", "andi", "ori", "xori", "shli", "shrsi", "shrui",
        "minsi", "minui", "maxsi", "maxui"}) {
    auto rule = [=](Compiler& compiler, mlir::Operation* op) {
      CompileBinary(compiler, op, name);
    };
    table.Add("arith." + name.str(), rule);
    table.Add("index." + name.drop_back().str(), rule);
  }
  for (llvm::StringRef name : {"divsi", "divui", "floordivsi", "ceildivsi",
                               "ceildivui", "remsi", "remui"}) {
    table.Add("arith." + name.str(), CompileDivision);
    table.Add("index." + name.drop_back().str(), CompileDivision);
  }
  for (const char* name :
       {"arith.extsi", "arith.trunci", "arith.index_cast", "index.casts"}) {
    table.Add(name, std::bind_front(CompileCast, true));
  }
  for (const char* name :
       {"arith.extui", "arith.index_castui", "index.castu"}) {
    table.Add(name, std::bind_front(CompileCast, false));
  }
  for (const char* name : {"addui", "mului", "mulsi"}) {
    table.Add(absl::StrCat("arith.", name, "_extended"), CompileExtended);
  }
  table.Add(+[](Compiler& compiler, arith::CmpIOp op) {
    CompileComparison(compiler, op, stringifyEnum(op.getPredicate()));
  });
  table.Add(+[](Compiler& compiler, mlir::index::CmpOp op) {
    CompileComparison(compiler, op, stringifyEnum(op.getPred()));
  });
  using Bits = const llvm::APInt&;
  AddUnary(table, "math.absi", [](Bits x) { return x.abs().getZExtValue(); });
  AddUnary(table, "math.ctlz",
           [](Bits x) -> uint64_t { return x.countl_zero(); });
  AddUnary(table, "math.cttz",
           [](Bits x) -> uint64_t { return x.countr_zero(); });
  AddUnary(table, "math.ctpop",
           [](Bits x) -> uint64_t { return x.popcount(); });
  table.Add("math.ipowi", CompilePower);
}

}  // namespace tileproof::replay
