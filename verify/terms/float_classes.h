// What kinds of float a value can be: a square is never -0, and a converted
// integer never NaN.

#ifndef TILEPROOF_VERIFY_TERMS_FLOAT_CLASSES_H_
#define TILEPROOF_VERIFY_TERMS_FLOAT_CLASSES_H_

#include "llvm/ADT/FloatingPointMode.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Holds every class that the value has where it is not poison, and is never
// empty.
// It tells apart neither normal and subnormal numbers, nor the kinds of NaN.
// It looks at a few ops only.
llvm::FPClassTest ClassesOf(Term value);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_FLOAT_CLASSES_H_
