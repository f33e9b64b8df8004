// A small MLIR compiler that proves its passes with one line. Its own pass is
// right for divui and wrong for divsi, which rounds towards zero.
//   compiler FILE.mlir

#include <memory>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "tileproof/check_each_pass.h"

namespace {

template <typename Division, typename Shift>
void ShiftInstead(mlir::Operation* function) {
  function->walk([](Division op) {
    llvm::APInt divisor;
    if (!mlir::matchPattern(op.getRhs(), mlir::m_ConstantInt(&divisor)) ||
        !divisor.isPowerOf2()) {
      return;
    }
    mlir::IRRewriter rewriter(op);
    mlir::Value bits = rewriter.create<mlir::arith::ConstantOp>(
        op.getLoc(), rewriter.getIntegerAttr(op.getType(), divisor.logBase2()));
    rewriter.replaceOpWithNewOp<Shift>(op, op.getLhs(), bits);
  });
}

struct DivisionToShift
    : mlir::PassWrapper<DivisionToShift, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DivisionToShift)

  llvm::StringRef getArgument() const override { return "division-to-shift"; }

  void runOnOperation() override {
    ShiftInstead<mlir::arith::DivUIOp, mlir::arith::ShRUIOp>(getOperation());
    ShiftInstead<mlir::arith::DivSIOp, mlir::arith::ShRSIOp>(getOperation());
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    llvm::errs() << "usage: compiler FILE.mlir\n";
    return 2;
  }
  mlir::MLIRContext context;
  context.loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  if (!module) return 2;

  mlir::PassManager manager(&context);
  manager.addPass(mlir::createCSEPass());
  manager.addNestedPass<mlir::func::FuncOp>(
      std::make_unique<DivisionToShift>());
  manager.addPass(mlir::createCanonicalizerPass());
  tileproof::api::CheckEachPass(manager);  // The one line.
  if (mlir::failed(manager.run(*module))) return 1;

  module->print(llvm::outs());
  return 0;
}
