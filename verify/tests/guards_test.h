// Asks the matcher about terms in two sizes, n_ and m_.

#ifndef TILEPROOF_VERIFY_TESTS_GUARDS_TEST_H_
#define TILEPROOF_VERIFY_TESTS_GUARDS_TEST_H_

#include <cstdint>

#include "verify/equality/matcher.h"
#include "verify/equality/rules.h"
#include "verify/tests/terms_test.h"

namespace tileproof::prover {

class GuardsTest : public TermsTest {
 protected:
  Graph& graph() override { return graph_; }

  bool Refines(Term source, Term target, Allowances allowed = {}) {
    return Matcher(solver_, facts_, allowed, kPatience)
        .Refines(source, target, facts_);
  }

  bool RefinesWhere(Term condition, Term source, Term target) {
    return Matcher(solver_, facts_, {}, kPatience)
        .Refines(source, target, facts_.With(condition));
  }

  // Z3 takes seconds to find the one zero on which two sums differ.
  bool RefinesByLaws(Term source, Term target, Allowances allowed = {}) {
    bool refines = false;
    solver_.WithoutProofs([&] { refines = Refines(source, target, allowed); });
    return refines;
  }

  bool KeepsBits(Term source, Term target) {
    Matcher matcher(solver_, facts_, {}, kPatience);
    return RefinesBitForBit(matcher, source, target, facts_);
  }

  static constexpr int64_t kPatience = 200;
  Graph graph_;
  Facts root_{graph_};
  Solver solver_;
  const Term n_ = graph_.Variable();
  const Term m_ = graph_.Variable();
  Facts& facts_ = root_.With(AllNonNegative(graph_, {n_, m_}));
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TESTS_GUARDS_TEST_H_
