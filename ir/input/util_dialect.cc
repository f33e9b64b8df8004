#include "ir/input/util_dialect.h"

#include "llvm/ADT/StringSwitch.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"

namespace tileproof {
namespace {

// Empty for an op that has no twin in func.
llvm::StringRef FuncSpelling(llvm::StringRef name) {
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Case("util.func", mlir::func::FuncOp::getOperationName())
      .Case("util.call", mlir::func::CallOp::getOperationName())
      .Case("util.return", mlir::func::ReturnOp::getOperationName())
      .Default("");
}

mlir::ParseResult ParseAsFuncOp(mlir::OpAsmParser& parser,
                                mlir::OperationState& state) {
  state.name = mlir::OperationName(FuncSpelling(state.name.getStringRef()),
                                   parser.getContext());
  return state.name.getParseAssemblyFn()(parser, state);
}

void Respell(mlir::Operation* op, llvm::StringRef name) {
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

UtilDialect::UtilDialect(mlir::MLIRContext* context)
    : Dialect(getDialectNamespace(), context,
              mlir::TypeID::get<UtilDialect>()) {
  context->loadDialect<mlir::func::FuncDialect>();
  allowUnknownOperations();
}

std::optional<mlir::Dialect::ParseOpHook> UtilDialect::getParseOperationHook(
    llvm::StringRef name) const {
  if (FuncSpelling(name).empty()) return std::nullopt;
  return ParseOpHook(ParseAsFuncOp);
}

void ConvertGenericUtilOps(mlir::Block& block) {
  block.walk([](mlir::Operation* op) {
    if (op->isRegistered()) return;
    const llvm::StringRef name = FuncSpelling(op->getName().getStringRef());
    if (!name.empty()) Respell(op, name);
  });
}

}  // namespace tileproof
