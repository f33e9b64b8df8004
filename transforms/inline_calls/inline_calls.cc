#include "transforms/inline_calls/inline_calls.h"

#include <cstdint>

#include "ir/tp_attributes.h"
#include "llvm/ADT/STLExtras.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/SymbolTable.h"

namespace tileproof {
namespace {

using ::mlir::func::CallOp;
using ::mlir::func::FuncOp;

// Stops recursion, and call trees that double at each level.
constexpr int64_t kMaxCalls = 4096;
// A callee may have had its own calls inlined already.
constexpr int64_t kMaxOps = 1 << 17;

mlir::LogicalResult CarryTranslationInfo(CallOp call, FuncOp callee,
                                         FuncOp caller) {
  const tp::TranslationInfoAttr inner = tp::GetTranslationInfo(callee);
  const tp::TranslationInfoAttr outer = tp::GetTranslationInfo(caller);
  if (!inner) return mlir::success();
  if (outer && outer != inner) {
    return call.emitOpError("cannot be inlined: @")
           << callee.getName() << " has " << inner << ", but @"
           << caller.getName() << " has " << outer;
  }
  caller->setAttr(tp::TranslationInfoAttr::kAttributeName, inner);
  return mlir::success();
}

// Adds the calls that come with the body to `calls`.
void Inline(CallOp call, FuncOp callee, llvm::SmallVectorImpl<CallOp>& calls) {
  mlir::OpBuilder builder(call);
  mlir::IRMapping mapping;
  mapping.map(callee.getArguments(), call.getOperands());
  for (mlir::Operation& op : callee.front().without_terminator()) {
    builder.clone(op, mapping)->walk([&](CallOp inner) {
      calls.push_back(inner);
    });
  }
  for (auto [result, returned] : llvm::zip_equal(
           call.getResults(), callee.front().getTerminator()->getOperands())) {
    result.replaceAllUsesWith(mapping.lookup(returned));
  }
  call.erase();
}

}  // namespace

mlir::LogicalResult InlineCalls(FuncOp function) {
  llvm::SmallVector<CallOp> calls;
  function.walk([&](CallOp call) { calls.push_back(call); });
  int64_t ops = 0;
  for (int64_t inlined = 0; !calls.empty(); ++inlined) {
    CallOp call = calls.pop_back_val();
    auto callee = mlir::SymbolTable::lookupNearestSymbolFrom<FuncOp>(
        function, call.getCalleeAttr());
    if (callee == function || inlined == kMaxCalls) {
      return call.emitOpError("cannot be inlined: it is recursive, or @")
             << function.getName() << " makes more than " << kMaxCalls
             << " calls";
    }
    if (!callee.getBody().hasOneBlock()) {
      return call.emitOpError("cannot be inlined: @")
             << callee.getName() << " needs a body of one block";
    }
    callee.getBody().walk([&](mlir::Operation*) { ++ops; });
    if (ops > kMaxOps) {
      return call.emitOpError("cannot be inlined: @")
             << function.getName() << " would grow by more than " << kMaxOps
             << " ops";
    }
    if (mlir::failed(CarryTranslationInfo(call, callee, function))) {
      return mlir::failure();
    }
    Inline(call, callee, calls);
  }
  return mlir::success();
}

}  // namespace tileproof
