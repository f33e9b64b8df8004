#include "e2e_tests/prover_fuzz/lower.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/ShapeToStandard/ShapeToStandard.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"

namespace tileproof::fuzz {
namespace {

// A pass, or a script, and what the name of an op that needs it starts with.
// Most of the time of a pass goes to starting it.
struct Stage {
  std::string_view needs;
  std::string_view text;
};

// These linalg ops cannot be bufferized as they are.
// clang-format off
constexpr Stage kScripts[] = {
    {"linalg.softmax", "transform.structured.decompose_interface %op : (!op) -> !op"},
    {"linalg.pack", "%p = transform.cast %op : !op to !transform.op<\"linalg.pack\">\n"
                    "transform.structured.lower_pack %p {lowerPadLikeWithInsertSlice = false} : (!transform.op<\"linalg.pack\">) -> (!transform.op<\"tensor.pad\">, !transform.op<\"tensor.expand_shape\">, !transform.op<\"linalg.transpose\">)"},
    {"linalg.unpack", "%u = transform.cast %op : !op to !transform.op<\"linalg.unpack\">\n"
                      "transform.structured.lower_unpack %u {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<\"linalg.unpack\">) -> (!transform.op<\"tensor.empty\">, !transform.op<\"linalg.transpose\">, !transform.op<\"tensor.collapse_shape\">, !transform.op<\"tensor.extract_slice\">)"},
};
// clang-format on

constexpr Stage kToLoops[] = {
    {"shape.", "convert-shape-to-std"},
    {"", "convert-elementwise-to-linalg"},
    {"",
     "one-shot-bufferize{bufferize-function-boundaries "
     "allow-return-allocs-from-loops "
     "function-boundary-type-conversion=identity-layout-map}"},
    {"bufferization.", "convert-bufferization-to-memref"},
    {"scf.forall", "scf-forall-to-for"},
    {"vector.multi_reduction", "lower-vector-multi-reduction"},
    {"vector.mask", "lower-vector-mask"},
    {"vector.transfer", "convert-vector-to-scf{full-unroll}"},
    {"linalg.", "convert-linalg-to-loops"},
    {"memref.reshape", "memref-expand"},
    {"scf.index_switch", "lower-affine"},
    {"scf.index_switch", "convert-scf-to-cf"},
};

constexpr Stage kToLlvm[] = {
    {"memref.", "expand-strided-metadata"},
    {"affine.", "lower-affine"},
    {"math.ipowi", "convert-math-to-funcs"},
    {"scf.", "convert-scf-to-cf"},
    {"vector.", "convert-vector-to-llvm"},
    {"math.", "convert-math-to-llvm{approximate-log1p=false}"},
    {"math.", "convert-math-to-libm"},
    {"vector.", "convert-vector-to-llvm"},
    {"arith.", "convert-arith-to-llvm"},
    {"index.", "convert-index-to-llvm"},
    {"memref.", "finalize-memref-to-llvm"},
    {"func.", "convert-func-to-llvm"},
    {"arith.", "convert-arith-to-llvm"},
    {"cf.", "convert-cf-to-llvm"},
    {"ub.", "convert-ub-to-llvm"},
    {"builtin.unrealized", "reconcile-unrealized-casts"},
};

mlir::Operation* FindOp(mlir::ModuleOp module, std::string_view prefix) {
  mlir::Operation* found = nullptr;
  module.walk([&](mlir::Operation* op) {
    if (op->getName().getStringRef().starts_with(prefix)) found = op;
    return found ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  });
  return found;
}

bool Run(mlir::ModuleOp module, const Stage& stage) {
  return !FindOp(module, stage.needs) || RunPasses(module, stage.text);
}

bool IsAllLlvm(mlir::ModuleOp module) {
  return !module.getBody()
              ->walk([](mlir::Operation* op) -> mlir::WalkResult {
                return mlir::success(
                    mlir::isa<mlir::LLVM::LLVMDialect>(op->getDialect()));
              })
              .wasInterrupted();
}

}  // namespace

bool LowerToLoops(mlir::ModuleOp module,
                  const std::function<void(std::string_view)>& observe) {
  for (const auto& [needs, script] : kScripts) {
    while (mlir::Operation* op = FindOp(module, needs)) {
      if (!RunScript(module, op, script)) return false;
      observe(needs);
    }
  }
  for (const Stage& stage : kToLoops) {
    if (!Run(module, stage)) return false;
    observe(stage.text);
  }
  return succeeded(mlir::verify(module));
}

std::map<std::string, std::string> LowerToLlvm(mlir::ModuleOp module,
                                               const std::string& prefix) {
  if (!LowerToLoops(module, [](std::string_view) {}) ||
      !llvm::all_of(kToLlvm,
                    [&](const Stage& stage) { return Run(module, stage); }) ||
      !IsAllLlvm(module) || failed(mlir::verify(module))) {
    return {};
  }
  mlir::SymbolTable table(module);
  for (auto symbol :
       llvm::to_vector(module.getOps<mlir::SymbolOpInterface>())) {
    auto function = mlir::dyn_cast<mlir::LLVM::LLVMFuncOp>(*symbol);
    if (function && function.isExternal()) continue;
    if (failed(table.rename(symbol, prefix + symbol.getName().str())))
      return {};
  }
  std::map<std::string, std::string> symbols;
  for (auto symbol : module.getOps<mlir::SymbolOpInterface>()) {
    symbols[symbol.getName().str()] = Print(symbol);
  }
  return symbols;
}

void PrepareLowering() {
  Context().loadDialect<mlir::LLVM::LLVMDialect>();
  mlir::registerPass([] { return mlir::createArithToLLVMConversionPass(); });
  mlir::registerPass([] { return mlir::createConvertControlFlowToLLVMPass(); });
  mlir::registerPass([] { return mlir::createConvertFuncToLLVMPass(); });
  mlir::registerPass([] { return mlir::createConvertIndexToLLVMPass(); });
  mlir::registerPass([] { return mlir::createConvertMathToFuncs(); });
  mlir::registerPass([] { return mlir::createConvertMathToLLVMPass(); });
  mlir::registerPass([] { return mlir::createConvertMathToLibmPass(); });
  mlir::registerPass([] { return mlir::createConvertShapeToStandardPass(); });
  mlir::registerPass([] { return mlir::createConvertVectorToLLVMPass(); });
  mlir::registerPass(
      [] { return mlir::createFinalizeMemRefToLLVMConversionPass(); });
  mlir::registerPass([] { return mlir::createReconcileUnrealizedCastsPass(); });
  mlir::registerPass([] { return mlir::createUBToLLVMConversionPass(); });
}

}  // namespace tileproof::fuzz
