// Proves one kernel of a dispatch, as the launcher would launch it.

#ifndef TILEPROOF_VERIFY_LAUNCH_VARIANT_H_
#define TILEPROOF_VERIFY_LAUNCH_VARIANT_H_

#include <utility>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "runtime/package.h"
#include "verify/launch/host.h"
#include "verify/launch/inquiry.h"

namespace tileproof::launch {

// A buffer's number, and the lambda that it must refine after the launch.
using Outcome = std::pair<int, Term>;

// The buffers that the kernel's stores name, in the launcher's order.
std::vector<int> WrittenBuffers(Host& host, const Package::Variant& variant,
                                mlir::func::FuncOp kernel);

// On every call that meets `facts` and the variant's conditions, the kernel is
// defined and writes only the buffers of `outcomes`, as they say.
bool ProveVariant(Inquiry& inquiry, Host& host, const Package::Variant& variant,
                  mlir::func::FuncOp kernel,
                  const std::vector<Outcome>& outcomes, Facts& facts);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_VARIANT_H_
