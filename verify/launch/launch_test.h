// An inquiry about terms in two sizes, n_ and m_.

#ifndef TILEPROOF_VERIFY_LAUNCH_LAUNCH_TEST_H_
#define TILEPROOF_VERIFY_LAUNCH_LAUNCH_TEST_H_

#include "verify/launch/inquiry.h"
#include "verify/tests/terms_test.h"

namespace tileproof::launch {

class LaunchTest : public prover::TermsTest {
 protected:
  Graph& graph() override { return inquiry_.graph(); }

  Inquiry inquiry_{absl::InfiniteFuture()};
  const Term n_ = inquiry_.graph().Variable();
  const Term m_ = inquiry_.graph().Variable();
  Facts& facts_ =
      inquiry_.no_facts().With(And(NonNegative(n_), NonNegative(m_)));
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_LAUNCH_TEST_H_
