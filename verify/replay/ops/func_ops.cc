// Calls and assertions.

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "verify/replay/ops/compiler.h"

namespace tileproof::replay {
namespace {

void CompileCall(Compiler& compiler, mlir::func::CallOp op) {
  const Body* body = compiler.CompileFunction(
      mlir::SymbolTable::lookupNearestSymbolFrom<mlir::func::FuncOp>(
          op, op.getCalleeAttr()));
  if (body == nullptr) return;
  const Effect effect = body->writes_memory ? Effect::kWrites
                        : body->harmless    ? Effect::kNone
                                            : Effect::kChecks;
  compiler.Emit(effect, [body, in = compiler.Use(op.getOperands()),
                         out = compiler.Define(op.getResults())](Frame& frame) {
    Frame callee(frame.machine, *body, {});
    for (Slot i = 0; i < std::ssize(in); ++i) callee[i] = frame[in[i]];
    callee.Run();
    frame.Set(out, callee.Get(body->block.results));
  });
}

void CompileAssert(Compiler& compiler, mlir::Operation* op) {
  compiler.Emit(Effect::kChecks,
                [condition = compiler.Use(op->getOperand(0))](Frame& frame) {
                  if (frame.Pinned(condition) == 0) {
                    frame.Undefined("its condition is false");
                  }
                });
}

}  // namespace

void AddFuncOps(OpTable& table) {
  table.Add(CompileCall);
  table.Add("cf.assert", CompileAssert);
}

}  // namespace tileproof::replay
