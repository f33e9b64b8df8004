// A store or a copy, as a one-to-one map between its points and the elements
// that it writes.

#ifndef TILEPROOF_VERIFY_LAUNCH_WRITES_H_
#define TILEPROOF_VERIFY_LAUNCH_WRITES_H_

#include <optional>
#include <utility>

#include "verify/launch/digits.h"
#include "verify/launch/domain.h"
#include "verify/launch/inquiry.h"
#include "verify/launch/memory.h"

namespace tileproof::launch {

class Writes {
 public:
  // Proves that each point of `domain` writes an element of `memory`, and no
  // two the same.
  static std::optional<Writes> Prove(Inquiry& inquiry, mlir::Operation* op,
                                     const Memory& memory, const Domain& domain,
                                     Term position);

  // The domain's points, and the element that each writes.
  const Digits& points() const { return points_; }
  TermSpan index() const { return index_; }

  // Whether any point writes this element, and if so which.
  Term Covers(TermSpan index) const { return elements_.At(index, covered_); }
  Terms WriterOf(TermSpan index) const { return elements_.At(index, writer_); }

 private:
  Writes(Digits points, Domain elements)
      : points_(std::move(points)), elements_(std::move(elements)) {}

  Digits points_;
  Terms index_;
  // These are found once for any element, so they depend on nothing else.
  Domain elements_;
  Terms writer_;
  Term covered_;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_WRITES_H_
