// Turns the doubt at which a proof stopped into calls worth running.

#ifndef TILEPROOF_VERIFY_LAUNCH_LEADS_H_
#define TILEPROOF_VERIFY_LAUNCH_LEADS_H_

#include <optional>

#include "verify/launch/host.h"
#include "verify/launch/inquiry.h"
#include "verify/replay/kernel/refute_plan.h"

namespace tileproof::launch {

// Small sizes come first; a fault in a pipeline or an overflow needs more.
inline constexpr int kLeads = 5;

std::optional<PlanLead> FindLead(Inquiry& inquiry, Host& host, int arguments,
                                 int attempt);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_LEADS_H_
