#include "ir/tp_ops.h"

#include "llvm/ADT/STLExtras.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#define GET_OP_CLASSES
#include "ir/tp_ops.cc.inc"

namespace tileproof::tp {
namespace {

using ::mlir::failure;
using ::mlir::LogicalResult;
using ::mlir::OpAsmParser;
using ::mlir::OperationState;
using ::mlir::ParseResult;
using ::mlir::success;

// The workgroup ids, then the counts.
constexpr unsigned kGridArguments = 2 * DispatchOp::kAxes;

llvm::SmallVector<mlir::Type> BodyArgumentTypes(mlir::MLIRContext* context,
                                                mlir::TypeRange outputs) {
  llvm::SmallVector<mlir::Type> types(kGridArguments,
                                      mlir::IndexType::get(context));
  llvm::append_range(types, outputs);
  return types;
}

ParseResult ParseSharedOuts(
    OpAsmParser& parser, OperationState& state,
    llvm::SmallVectorImpl<OpAsmParser::Argument>& arguments) {
  if (mlir::failed(parser.parseOptionalKeyword("shared_outs"))) {
    return success();
  }
  const llvm::SMLoc location = parser.getCurrentLocation();
  llvm::SmallVector<OpAsmParser::UnresolvedOperand> outputs;
  return failure(
      parser.parseAssignmentList(arguments, outputs) ||
      parser.parseArrowTypeList(state.types) ||
      parser.resolveOperands(outputs, state.types, location, state.operands));
}

}  // namespace

void DispatchOp::build(mlir::OpBuilder& builder, OperationState& state,
                       mlir::ValueRange outputs) {
  state.addOperands(outputs);
  state.addTypes(outputs.getTypes());
  state.addRegion()->emplaceBlock();
  mlir::Block& body = state.addRegion()->emplaceBlock();
  for (mlir::Type type : BodyArgumentTypes(builder.getContext(), state.types)) {
    body.addArgument(type, state.location);
  }
}

ParseResult DispatchOp::parse(OpAsmParser& parser, OperationState& state) {
  llvm::SmallVector<OpAsmParser::Argument> outs;
  llvm::SmallVector<OpAsmParser::Argument> arguments;
  if (ParseSharedOuts(parser, state, outs) || parser.parseKeyword("count") ||
      parser.parseRegion(*state.addRegion()) || parser.parseKeyword("body")) {
    return failure();
  }
  const llvm::SMLoc location = parser.getCurrentLocation();
  if (parser.parseArgumentList(arguments, OpAsmParser::Delimiter::Paren)) {
    return failure();
  }
  if (arguments.size() != kGridArguments) {
    return parser.emitError(location)
           << "needs 3 workgroup ids and 3 counts, but got " << arguments.size()
           << " names";
  }
  llvm::append_range(arguments, outs);
  for (auto [argument, type] : llvm::zip_equal(
           arguments, BodyArgumentTypes(parser.getContext(), state.types))) {
    argument.type = type;
  }
  return failure(parser.parseRegion(*state.addRegion(), arguments) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void DispatchOp::print(mlir::OpAsmPrinter& printer) {
  if (!getOutputs().empty()) {
    printer << " shared_outs(";
    llvm::interleaveComma(llvm::zip_equal(getRegionOutArgs(), getOutputs()),
                          printer, [&](auto out) {
                            printer << std::get<0>(out) << " = "
                                    << std::get<1>(out);
                          });
    printer << ") -> (" << getResultTypes() << ")";
  }
  printer << " count ";
  printer.printRegion(getCount());
  printer << " body("
          << mlir::ValueRange(
                 getBody().getArguments().take_front(kGridArguments))
          << ") ";
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
  printer.printOptionalAttrDict((*this)->getAttrs());
}

void DispatchOp::getAsmBlockArgumentNames(mlir::Region& region,
                                          mlir::OpAsmSetValueNameFn set_name) {
  static constexpr const char* kNames[kGridArguments] = {
      "id_x", "id_y", "id_z", "count_x", "count_y", "count_z"};
  for (auto [i, argument] : llvm::enumerate(region.getArguments())) {
    set_name(argument, i < kGridArguments ? kNames[i] : "out");
  }
}

LogicalResult DispatchOp::verifyRegions() {
  if (!llvm::equal(getOutputs().getTypes(), getResultTypes())) {
    return emitOpError("needs a result of each shared_out's type");
  }
  if (!llvm::equal(getBody().getArgumentTypes(),
                   BodyArgumentTypes(getContext(), getResultTypes()))) {
    return emitOpError(
        "needs 3 workgroup ids, 3 counts and its shared_outs as the arguments "
        "of its body");
  }
  if (getCount().getNumArguments() != 0 ||
      !llvm::isa<CountsOp>(getCount().front().back())) {
    return emitOpError(
        "needs a count region that has no arguments and ends in tp.counts");
  }
  if (!llvm::isa<CommitOp>(getBody().front().back())) {
    return emitOpError("needs a body that ends in tp.commit");
  }
  for (mlir::Operation& op : getCount().front()) {
    if (mlir::isMemoryEffectFree(&op)) continue;
    return op.emitOpError("has side effects, so it cannot compute the counts");
  }
  return success();
}

CountsOp DispatchOp::getCountsOp() {
  return llvm::cast<CountsOp>(getCount().front().getTerminator());
}

CommitOp DispatchOp::getCommitOp() {
  return llvm::cast<CommitOp>(getBody().front().getTerminator());
}

ParseResult CommitOp::parse(OpAsmParser& parser, OperationState& state) {
  mlir::Region& region = *state.addRegion();
  if (parser.parseRegion(region)) return failure();
  if (region.empty()) region.emplaceBlock();
  return parser.parseOptionalAttrDict(state.attributes);
}

void CommitOp::print(mlir::OpAsmPrinter& printer) {
  printer << " ";
  printer.printRegion(getRegion());
  printer.printOptionalAttrDict((*this)->getAttrs());
}

LogicalResult CommitOp::verify() {
  mlir::Block* body = (*this)->getBlock();
  for (mlir::Operation& op : getYieldingOps()) {
    auto insert = llvm::dyn_cast<mlir::tensor::ParallelInsertSliceOp>(op);
    if (!insert) {
      return emitOpError("may hold only tensor.parallel_insert_slice, not ")
             << op.getName();
    }
    if (!llvm::is_contained(body->getArguments(), insert.getDest())) {
      return insert.emitOpError("must write to a shared_out of its dispatch");
    }
  }
  return success();
}

mlir::OpResult CommitOp::getParentResult(int64_t idx) {
  return getParentOp()->getResult(idx);
}

llvm::iterator_range<mlir::Block::iterator> CommitOp::getYieldingOps() {
  return getRegion().front().getOperations();
}

}  // namespace tileproof::tp
