#include "codegen/lowering/elementwise.h"

#include <array>
#include <optional>

#include "absl/log/log.h"
#include "codegen/lowering/math_functions.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace tileproof::lowering {
namespace {

namespace arith = ::mlir::arith;
namespace math = ::mlir::math;
namespace intrinsic = ::llvm::Intrinsic;
using ::llvm::Instruction;
using ::llvm::Value;
using ::mlir::Operation;

// In the order of arith::CmpIPredicate.
constexpr std::array kIntegerPredicates = {
    llvm::CmpInst::ICMP_EQ,  llvm::CmpInst::ICMP_NE,  llvm::CmpInst::ICMP_SLT,
    llvm::CmpInst::ICMP_SLE, llvm::CmpInst::ICMP_SGT, llvm::CmpInst::ICMP_SGE,
    llvm::CmpInst::ICMP_ULT, llvm::CmpInst::ICMP_ULE, llvm::CmpInst::ICMP_UGT,
    llvm::CmpInst::ICMP_UGE};
// In the order of arith::CmpFPredicate.
constexpr std::array kFloatPredicates = {
    llvm::CmpInst::FCMP_FALSE, llvm::CmpInst::FCMP_OEQ, llvm::CmpInst::FCMP_OGT,
    llvm::CmpInst::FCMP_OGE,   llvm::CmpInst::FCMP_OLT, llvm::CmpInst::FCMP_OLE,
    llvm::CmpInst::FCMP_ONE,   llvm::CmpInst::FCMP_ORD, llvm::CmpInst::FCMP_UEQ,
    llvm::CmpInst::FCMP_UGT,   llvm::CmpInst::FCMP_UGE, llvm::CmpInst::FCMP_ULT,
    llvm::CmpInst::FCMP_ULE,   llvm::CmpInst::FCMP_UNE, llvm::CmpInst::FCMP_UNO,
    llvm::CmpInst::FCMP_TRUE};

// The ops that are one instruction of LLVM. Zero for any other.
unsigned InstructionNamed(llvm::StringRef name) {
  return llvm::StringSwitch<unsigned>(name)
      .Case("arith.addi", Instruction::Add)
      .Case("arith.subi", Instruction::Sub)
      .Case("arith.muli", Instruction::Mul)
      .Case("arith.andi", Instruction::And)
      .Case("arith.ori", Instruction::Or)
      .Case("arith.xori", Instruction::Xor)
      .Case("arith.shli", Instruction::Shl)
      .Case("arith.shrui", Instruction::LShr)
      .Case("arith.shrsi", Instruction::AShr)
      .Case("arith.addf", Instruction::FAdd)
      .Case("arith.subf", Instruction::FSub)
      .Case("arith.mulf", Instruction::FMul)
      .Case("arith.divf", Instruction::FDiv)
      .Case("arith.negf", Instruction::FNeg)
      .Case("arith.trunci", Instruction::Trunc)
      .Case("arith.extui", Instruction::ZExt)
      .Case("arith.extsi", Instruction::SExt)
      .Case("arith.extf", Instruction::FPExt)
      .Case("arith.truncf", Instruction::FPTrunc)
      .Case("arith.sitofp", Instruction::SIToFP)
      .Case("arith.uitofp", Instruction::UIToFP)
      .Case("arith.fptosi", Instruction::FPToSI)
      .Case("arith.fptoui", Instruction::FPToUI)
      .Case("arith.bitcast", Instruction::BitCast)
      .Default(0);
}

intrinsic::ID IntrinsicNamed(llvm::StringRef name) {
  return llvm::StringSwitch<intrinsic::ID>(name)
      .Case("arith.minsi", intrinsic::smin)
      .Case("arith.maxsi", intrinsic::smax)
      .Case("arith.minui", intrinsic::umin)
      .Case("arith.maxui", intrinsic::umax)
      .Case("arith.minimumf", intrinsic::minimum)
      .Case("arith.maximumf", intrinsic::maximum)
      .Case("arith.minnumf", intrinsic::minimumnum)
      .Case("arith.maxnumf", intrinsic::maximumnum)
      .Case("math.absf", intrinsic::fabs)
      .Case("math.copysign", intrinsic::copysign)
      .Case("math.floor", intrinsic::floor)
      .Case("math.ceil", intrinsic::ceil)
      .Case("math.trunc", intrinsic::trunc)
      .Case("math.round", intrinsic::round)
      .Case("math.roundeven", intrinsic::roundeven)
      .Case("math.sqrt", intrinsic::sqrt)
      .Case("math.fma", intrinsic::fma)
      .Case("math.ctpop", intrinsic::ctpop)
      .Default(intrinsic::not_intrinsic);
}

Value* Like(Value* x, int64_t number) {
  const llvm::APInt bits(64, number, /*isSigned=*/true);
  return llvm::ConstantInt::get(x->getType(),
                                bits.trunc(x->getType()->getIntegerBitWidth()));
}

// LLVM reaches bf16 through f32, and so rounds twice. The first rounding is
// done here: the bits that it drops leave a trace, which no tie can have.
Value* IntegerToBf16(Builder& b, Instruction::CastOps cast, Value* x) {
  auto call = [&](intrinsic::ID id, Value* operand) {
    return b.CreateBinaryIntrinsic(id, operand, /*poison*/ b.getFalse());
  };
  Value* size = cast == Instruction::UIToFP ? x : call(intrinsic::abs, x);
  Value* zeros = call(intrinsic::ctlz, b.CreateOr(size, 1));
  Value* dropped = b.CreateLShr(b.CreateLShr(Like(x, -1), 16), zeros);
  Value* trace = b.CreateAdd(b.CreateAnd(x, dropped), dropped);
  x = b.CreateAnd(b.CreateOr(x, trace), b.CreateNot(dropped));
  return b.CreateCast(cast, x, b.getBFloatTy());
}

// `type` is that of the result.
Value* Emit(Builder& b, unsigned opcode, const Registers& x, llvm::Type* type) {
  if (Instruction::isShift(opcode)) {
    Value* count = b.CreateURem(x[1], Like(x[1], type->getIntegerBitWidth()));
    return b.CreateNAryOp(opcode, {x[0], count});
  }
  if (!Instruction::isCast(opcode)) return b.CreateNAryOp(opcode, x);
  const auto cast = static_cast<Instruction::CastOps>(opcode);
  if ((cast == Instruction::SIToFP || cast == Instruction::UIToFP) &&
      type->isBFloatTy() && x[0]->getType()->getIntegerBitWidth() > 16) {
    return IntegerToBf16(b, cast, x[0]);
  }
  Value* result = b.CreateCast(cast, x[0], type);
  const bool may_be_poison =
      cast == Instruction::FPToSI || cast == Instruction::FPToUI;
  return may_be_poison ? b.CreateFreeze(result) : result;
}

Value* ApplyNamed(Builder& b, llvm::StringRef name, const Registers& x,
                  llvm::Type* type) {
  if (const unsigned opcode = InstructionNamed(name)) {
    return Emit(b, opcode, x, type);
  }
  const intrinsic::ID id = IntrinsicNamed(name);
  return id ? b.CreateIntrinsic(id, {type}, x) : nullptr;
}

struct Division {
  Value* quotient;
  Value* remainder;
};

// x / 0 is 0, and leaves x. The least integer over -1 wraps.
Division Divide(Builder& b, Value* x, Value* y, bool is_signed) {
  Value* by_zero = b.CreateIsNull(y);
  Value* unsafe = by_zero;
  if (is_signed) {
    const unsigned width = x->getType()->getIntegerBitWidth();
    Value* least = b.getInt(llvm::APInt::getSignedMinValue(width));
    unsafe = b.CreateOr(unsafe, b.CreateAnd(b.CreateICmpEQ(x, least),
                                            b.CreateICmpEQ(y, Like(y, -1))));
  }
  // Of one bit, the only other divisor is 1 or -1, which is the same.
  if (x->getType()->isIntegerTy(1)) {
    return {b.CreateAnd(x, y), b.CreateAnd(x, by_zero)};
  }
  y = b.CreateSelect(unsafe, Like(y, 1), y);
  Value* quotient = is_signed ? b.CreateSDiv(x, y) : b.CreateUDiv(x, y);
  Value* remainder = is_signed ? b.CreateSRem(x, y) : b.CreateURem(x, y);
  return {b.CreateSelect(by_zero, Like(x, 0), quotient),
          b.CreateSelect(by_zero, x, remainder)};
}

// Toward infinity for a `direction` of 1, and toward minus infinity for -1.
Value* DivideRounding(Builder& b, Value* x, Value* y, bool is_signed,
                      int direction) {
  const auto [quotient, remainder] = Divide(b, x, y, is_signed);
  Value* is_negative =
      is_signed ? b.CreateIsNeg(b.CreateXor(x, y)) : b.getFalse();
  Value* moves =
      b.CreateAnd({b.CreateIsNotNull(remainder), b.CreateIsNotNull(y),
                   direction < 0 ? is_negative : b.CreateNot(is_negative)});
  return b.CreateAdd(quotient,
                     b.CreateSelect(moves, Like(x, direction), Like(x, 0)));
}

// A negative power is the quotient of 1 and the positive one.
Value* IntegerPower(Builder& b, Value* x, Value* n) {
  Value* power = Like(x, 1);
  Value* square = x;
  for (unsigned bit = 0; bit < x->getType()->getIntegerBitWidth(); ++bit) {
    Value* is_set = b.CreateTrunc(b.CreateLShr(n, bit), b.getInt1Ty());
    power = b.CreateSelect(is_set, b.CreateMul(power, square), power);
    square = b.CreateMul(square, square);
  }
  Value* is_unit =
      b.CreateOr(b.CreateICmpEQ(x, Like(x, 1)), b.CreateICmpEQ(x, Like(x, -1)));
  return b.CreateSelect(b.CreateOr(b.CreateIsNotNeg(n), is_unit), power,
                        Like(x, 0));
}

Value* ApplyToIntegers(Builder& b, Operation* op, const Registers& x) {
  // The flag says that no operand gives poison.
  auto call = [&](intrinsic::ID id) {
    return b.CreateBinaryIntrinsic(id, x[0], b.getFalse());
  };
  auto divide = [&](bool is_signed) {
    return Divide(b, x[0], x[1], is_signed);
  };
  auto round = [&](bool is_signed, int direction) {
    return DivideRounding(b, x[0], x[1], is_signed, direction);
  };
  return llvm::TypeSwitch<Operation*, Value*>(op)
      .Case([&](arith::DivUIOp) { return divide(false).quotient; })
      .Case([&](arith::DivSIOp) { return divide(true).quotient; })
      .Case([&](arith::RemUIOp) { return divide(false).remainder; })
      .Case([&](arith::RemSIOp) { return divide(true).remainder; })
      .Case([&](arith::CeilDivUIOp) { return round(false, 1); })
      .Case([&](arith::CeilDivSIOp) { return round(true, 1); })
      .Case([&](arith::FloorDivSIOp) { return round(true, -1); })
      .Case([&](math::AbsIOp) { return call(intrinsic::abs); })
      .Case([&](math::CountLeadingZerosOp) { return call(intrinsic::ctlz); })
      .Case([&](math::CountTrailingZerosOp) { return call(intrinsic::cttz); })
      .Case([&](math::IPowIOp) { return IntegerPower(b, x[0], x[1]); })
      .Case([&](arith::CmpIOp compare) {
        return b.CreateICmp(
            kIntegerPredicates[static_cast<int>(compare.getPredicate())], x[0],
            x[1]);
      })
      .Default([](auto) { return nullptr; });
}

Value* ApplyToFloats(Builder& b, Operation* op, const Registers& x) {
  auto is = [&](llvm::FPClassTest test) {
    return b.createIsFPClass(x[0], test);
  };
  return llvm::TypeSwitch<Operation*, Value*>(op)
      .Case([&](math::IsFiniteOp) { return is(llvm::fcFinite); })
      .Case([&](math::IsInfOp) { return is(llvm::fcInf); })
      .Case([&](math::IsNaNOp) { return is(llvm::fcNan); })
      .Case([&](math::IsNormalOp) { return is(llvm::fcNormal); })
      .Case([&](arith::CmpFOp compare) {
        return b.CreateFCmp(
            kFloatPredicates[static_cast<int>(compare.getPredicate())], x[0],
            x[1]);
      })
      .Default([&](auto) {
        return ApplyFunction(b, op->getName().getStringRef(), x);
      });
}

// The ops that give the low and the high part of a wider result.
Registers ApplyExtended(Builder& b, Operation* op, const Registers& x) {
  if (llvm::isa<arith::AddUIExtendedOp>(op)) {
    Value* sum = b.CreateAdd(x[0], x[1]);
    return {sum, b.CreateICmpULT(sum, x[0])};
  }
  if (!llvm::isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op)) return {};
  llvm::Type* type = x[0]->getType();
  auto widen = [&](Value* factor) {
    return b.CreateIntCast(factor, type->getExtendedType(),
                           llvm::isa<arith::MulSIExtendedOp>(op));
  };
  Value* first = widen(x[0]);
  Value* product = b.CreateMul(first, widen(x[1]));
  return {
      b.CreateTrunc(product, type),
      b.CreateTrunc(b.CreateLShr(product, type->getIntegerBitWidth()), type)};
}

bool RoundsToNearestEven(Operation* op) {
  auto narrow = llvm::dyn_cast<arith::TruncFOp>(op);
  constexpr auto kNearest = arith::RoundingMode::to_nearest_even;
  return !narrow || narrow.getRoundingmode().value_or(kNearest) == kNearest;
}

llvm::StringRef NameOf(arith::AtomicRMWKind kind) {
  using enum arith::AtomicRMWKind;
  static constexpr std::pair<arith::AtomicRMWKind, llvm::StringLiteral>
      kNames[] = {{addf, "arith.addf"},         {mulf, "arith.mulf"},
                  {addi, "arith.addi"},         {muli, "arith.muli"},
                  {maximumf, "arith.maximumf"}, {minimumf, "arith.minimumf"},
                  {maxnumf, "arith.maxnumf"},   {minnumf, "arith.minnumf"},
                  {maxs, "arith.maxsi"},        {mins, "arith.minsi"},
                  {maxu, "arith.maxui"},        {minu, "arith.minui"},
                  {andi, "arith.andi"},         {ori, "arith.ori"}};
  for (const auto& [named, name] : kNames) {
    if (named == kind) return name;
  }
  LOG(FATAL) << "tpk.reduce has no such kind";
}

}  // namespace

Registers Apply(Thread& thread, Operation* op, const Registers& operands) {
  Builder& b = thread.builder;
  if (op->getNumResults() > 1) return ApplyExtended(b, op, operands);
  if (llvm::isa<arith::SelectOp>(op)) {
    return {b.CreateSelect(operands[0], operands[1], operands[2])};
  }
  if (!RoundsToNearestEven(op)) return {};
  llvm::Type* type = thread.ElementType(op->getResult(0).getType());
  if (llvm::isa<math::FmaOp>(op) && type->isBFloatTy()) {
    return {FmaOfBf16(b, operands)};
  }
  Value* result = ApplyNamed(b, op->getName().getStringRef(), operands, type);
  if (result == nullptr) {
    result = operands[0]->getType()->isIntegerTy()
                 ? ApplyToIntegers(b, op, operands)
                 : ApplyToFloats(b, op, operands);
  }
  return result ? Registers{result} : Registers();
}

Value* Combine(Builder& b, arith::AtomicRMWKind kind, Value* x, Value* y) {
  return ApplyNamed(b, NameOf(kind), {x, y}, x->getType());
}

}  // namespace tileproof::lowering
