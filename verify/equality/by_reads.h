// Pairs the operands of two reductions by the element of one array that each
// reads, however the loops around them are ordered, unrolled, peeled or padded.

#ifndef TILEPROOF_VERIFY_EQUALITY_BY_READS_H_
#define TILEPROOF_VERIFY_EQUALITY_BY_READS_H_

#include "verify/equality/alignment.h"
#include "verify/equality/matcher.h"
#include "verify/equality/sequence.h"

namespace tileproof::prover {

// Whether the actions that are not idle correspond one to one, in some order.
bool AlignByReads(Matcher& matcher, const Sequence& source,
                  const Sequence& target, const Idleness& idle, Facts& facts);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_EQUALITY_BY_READS_H_
