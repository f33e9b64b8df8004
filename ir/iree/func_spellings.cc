#include "ir/iree/func_spellings.h"

#include "llvm/ADT/StringSwitch.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

namespace tileproof::iree {
namespace {

// Empty for an op that has no twin in func.
llvm::StringRef FuncSpelling(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Case("util.func", mlir::func::FuncOp::getOperationName())
      .Case("util.call", mlir::func::CallOp::getOperationName())
      .Case("util.return", mlir::func::ReturnOp::getOperationName())
      .Default("");
}

void Respell(mlir::Operation* op, llvm::StringRef name) {
  op->getContext()->loadDialect<mlir::func::FuncDialect>();
  mlir::OperationState state(op->getLoc(), name, op->getOperands(),
                             op->getResultTypes(), op->getAttrs());
  if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
          op->getPropertiesAsAttribute())) {
    for (mlir::NamedAttribute property : properties) {
      state.attributes.set(property.getName(), property.getValue());
    }
  }
  for (mlir::Region& region : op->getRegions()) {
    state.addRegion()->takeBody(region);
  }
  op->replaceAllUsesWith(mlir::OpBuilder(op).create(state));
  op->erase();
}

}  // namespace

mlir::ParseResult ParseAsFuncOp(mlir::OpAsmParser& parser,
                                mlir::OperationState& state) {
  parser.getContext()->loadDialect<mlir::func::FuncDialect>();
  state.name = mlir::OperationName(FuncSpelling(state.name.getStringRef()),
                                   parser.getContext());
  return state.name.getParseAssemblyFn()(parser, state);
}

void ConvertGenericUtilOps(mlir::Block& block) {
  block.walk([](mlir::Operation* op) {
    if (op->isRegistered()) return;
    const llvm::StringRef name = FuncSpelling(op->getName().getStringRef());
    if (!name.empty()) Respell(op, name);
  });
}

}  // namespace tileproof::iree
