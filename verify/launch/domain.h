// The points at which something happens: workgroups, iterations and places in a
// tile, under the branches and masks around them.

#ifndef TILEPROOF_VERIFY_LAUNCH_DOMAIN_H_
#define TILEPROOF_VERIFY_LAUNCH_DOMAIN_H_

#include "verify/launch/inquiry.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"

namespace tileproof::launch {

class Domain {
 public:
  // One point.
  explicit Domain(Facts& outside) : outside_(&outside), facts_(&outside) {}

  // Adds a coordinate that lies in [0, count).
  Domain Over(Term variable, Term count) const;
  // The same for each entry of `index` that is no constant.
  Domain OverEach(TermSpan index, TermSpan counts) const;
  Domain Where(Term condition) const;

  TermSpan variables() const { return variables_; }
  Facts& outside() const { return *outside_; }
  // Those outside, and that the variables are a point.
  Facts& facts() const { return *facts_; }

  Term At(TermSpan point, Term term) const {
    return Substitute(term, variables_, point);
  }
  Terms At(TermSpan point, TermSpan terms) const;
  // Wherever the facts outside hold.
  Term Contains(TermSpan point) const {
    return All(facts_->graph(), At(point, conditions_));
  }

 private:
  Terms variables_;
  Terms conditions_;
  Facts* outside_;
  Facts* facts_;
};

// A variable for each dimension, or 0 where its size is 1.
Terms AnyIndex(Graph& graph, TermSpan shape);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_DOMAIN_H_
