// The float functions that no GPU has as an instruction. They are built of
// IEEE's exact operations alone, so every target gives the same bits, and the
// bounds that tests find on the emulator hold on hardware.

#ifndef TILEPROOF_CODEGEN_LOWERING_MATH_FUNCTIONS_H_
#define TILEPROOF_CODEGEN_LOWERING_MATH_FUNCTIONS_H_

#include <string_view>

#include "codegen/lowering/family.h"

namespace tileproof::lowering {

// Takes an op's name, such as "math.exp". Null for an op that is not one of
// these functions, and for f64.
llvm::Value* ApplyFunction(Builder& b, std::string_view op,
                           llvm::ArrayRef<llvm::Value*> operands);

// How far the op's f32 result may lie from the true value, in units of its last
// place. A narrower result is rounded from that one. Zero for an exact op.
int ErrorBound(std::string_view op);

// Rounded once, which LLVM's is not.
llvm::Value* FmaOfBf16(Builder& b, llvm::ArrayRef<llvm::Value*> operands);

}  // namespace tileproof::lowering

#endif  // TILEPROOF_CODEGEN_LOWERING_MATH_FUNCTIONS_H_
