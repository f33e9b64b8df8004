// The flags by which an op promises not to overflow, or to meet no NaN or
// infinity. It gives poison where it breaks one.

#ifndef TILEPROOF_VERIFY_TERMS_PROMISES_H_
#define TILEPROOF_VERIFY_TERMS_PROMISES_H_

#include "verify/terms/term.h"

namespace tileproof::prover {

// The same ops without those flags. It is `value` wherever that is not poison.
Term WithoutPromises(Term value);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_PROMISES_H_
