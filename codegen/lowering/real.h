// An LLVM float with operators, so that formulas read as formulas. Each
// operator is one IEEE operation, and a constant takes its partner's type.

#ifndef TILEPROOF_CODEGEN_LOWERING_REAL_H_
#define TILEPROOF_CODEGEN_LOWERING_REAL_H_

#include "codegen/lowering/family.h"

namespace tileproof::lowering {

struct Real {
  Builder* b;
  llvm::Value* value;

  Real With(llvm::Value* other) const { return {b, other}; }
  Real Like(Real other) const { return other; }
  Real Like(double constant) const {
    return With(llvm::ConstantFP::get(value->getType(), constant));
  }
  Real As(llvm::Type* type) const { return With(b->CreateFPCast(value, type)); }
  Real Wide() const { return As(b->getDoubleTy()); }

  // The bits of the float as an integer, and back.
  llvm::Value* Bits() const {
    return b->CreateBitCast(
        value, b->getIntNTy(value->getType()->getScalarSizeInBits()));
  }
  Real FromBits(llvm::Value* bits) const {
    return With(b->CreateBitCast(bits, value->getType()));
  }

  Real Call(llvm::Intrinsic::ID id, auto... more) const {
    return With(b->CreateIntrinsic(id, {value->getType()},
                                   {value, Like(more).value...}));
  }

  Real operator-() const { return With(b->CreateFNeg(value)); }
  Real operator+(auto y) const {
    return With(b->CreateFAdd(value, Like(y).value));
  }
  Real operator-(auto y) const {
    return With(b->CreateFSub(value, Like(y).value));
  }
  Real operator*(auto y) const {
    return With(b->CreateFMul(value, Like(y).value));
  }
  Real operator/(auto y) const {
    return With(b->CreateFDiv(value, Like(y).value));
  }

  // An i1, which is false for a NaN.
  llvm::Value* Below(auto y) const {
    return b->CreateFCmpOLT(value, Like(y).value);
  }
  llvm::Value* Above(auto y) const {
    return b->CreateFCmpOGT(value, Like(y).value);
  }
  llvm::Value* Is(auto y) const {
    return b->CreateFCmpOEQ(value, Like(y).value);
  }

  // `other` where `condition` holds, else this.
  Real Unless(llvm::Value* condition, auto other) const {
    return With(b->CreateSelect(condition, Like(other).value, value));
  }
};

inline Real Abs(Real x) { return x.Call(llvm::Intrinsic::fabs); }
inline Real Sqrt(Real x) { return x.Call(llvm::Intrinsic::sqrt); }
inline Real Nearest(Real x) { return x.Call(llvm::Intrinsic::roundeven); }
inline Real WithSignOf(Real x, Real sign) {
  return x.Call(llvm::Intrinsic::copysign, sign);
}
Real Fma(Real x, auto y, auto z) { return x.Call(llvm::Intrinsic::fma, y, z); }

// x * 2^n, for an i32.
inline Real Scaled(Real x, llvm::Value* n) {
  return x.With(x.b->CreateLdexp(x.value, n));
}

// A NaN stays one.
inline Real Clamped(Real x, double least, double most) {
  return x.Unless(x.Below(least), least).Unless(x.Above(most), most);
}

// From the constant term up.
inline Real Polynomial(Real x, llvm::ArrayRef<double> coefficients) {
  Real sum = x.Like(coefficients.back());
  for (double c : llvm::reverse(coefficients.drop_back())) sum = Fma(sum, x, c);
  return sum;
}

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_REAL_H_
