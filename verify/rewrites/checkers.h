// The obligations that rewrites draw from.

#ifndef TILEPROOF_VERIFY_REWRITES_CHECKERS_H_
#define TILEPROOF_VERIFY_REWRITES_CHECKERS_H_

#include "verify/proof/proof.h"
#include "verify/rewrites/objection.h"

namespace tileproof::prover {

// The target has no more ops that allocate or move data than the source.
Objection AddsNoCopy(Proof& proof);

// Each op that combines several arrays has a partner, and a bijection of their
// iteration spaces under which they read the same elements. On memrefs that
// holds for any strides and offset.
Objection IterationsCorrespond(Proof& proof);

// Every linalg op of the target runs in a grid of workgroups.
Objection AllWorkIsInGrids(Proof& proof);

// Each new grid's counts are, axis by axis, the trip counts of the distributed
// loops in the configured order, and the source's configurations are kept.
Objection GridsAreAsConfigured(Proof& proof);

// The target has the source's grids, axis by axis.
Objection GridsAreKept(Proof& proof);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_REWRITES_CHECKERS_H_
