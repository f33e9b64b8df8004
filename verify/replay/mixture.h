// Data in which each argument, by itself, has a few remarkable values. A fault
// that needs a NaN here, a zero there and a constant elsewhere shows on some
// seed.

#ifndef TILEPROOF_VERIFY_REPLAY_MIXTURE_H_
#define TILEPROOF_VERIFY_REPLAY_MIXTURE_H_

#include <cstdint>

#include "verify/replay/data.h"

namespace tileproof::replay {

// As DataElement, for Family::kMixture.
Scalar MixtureElement(const Data& data, const ElementType& type, int argument,
                      int64_t position);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MIXTURE_H_
