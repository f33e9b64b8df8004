#include "tools/reproducer/upstream_module.h"

#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ir/tp_ops.h"
#include "llvm/ADT/SetVector.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using mlir::SymbolTable;

bool IsUpstream(llvm::StringRef dialect) {
  return llvm::is_contained<llvm::StringRef>(
      {"affine", "arith", "bufferization", "builtin", "cf", "func", "gpu",
       "index", "linalg", "math", "memref", "scf", "tensor", "ub", "vector"},
      dialect);
}

llvm::SetVector<mlir::Operation*> WithAllItUses(mlir::Operation* function) {
  llvm::SetVector<mlir::Operation*> symbols;
  symbols.insert(function);
  for (size_t i = 0; i < symbols.size(); ++i) {
    symbols[i]->walk([&](mlir::Operation* op) {
      op->getAttrDictionary().walk([&](mlir::SymbolRefAttr use) {
        if (mlir::Operation* used = SymbolTable::lookupSymbolIn(
                function->getParentOp(), use.getRootReference())) {
          symbols.insert(used);
        }
      });
    });
  }
  return symbols;
}

void ReplaceByForall(tp::DispatchOp dispatch) {
  dispatch.getContext()->loadDialect<mlir::scf::SCFDialect>();
  mlir::IRRewriter rewriter(dispatch);
  tp::CountsOp counts = dispatch.getCountsOp();
  tp::CommitOp commit = dispatch.getCommitOp();
  rewriter.inlineBlockBefore(counts->getBlock(), dispatch);
  auto loop = rewriter.create<mlir::scf::ForallOp>(
      dispatch.getLoc(),
      llvm::ArrayRef<mlir::OpFoldResult>{counts.getZ(), counts.getY(),
                                         counts.getX()},
      dispatch.getOutputs(), std::nullopt);
  auto arguments = llvm::to_vector(llvm::reverse(loop.getInductionVars()));
  llvm::append_range(arguments, counts.getOperands());
  llvm::append_range(arguments, loop.getRegionOutArgs());
  rewriter.inlineBlockBefore(commit->getBlock(), loop.getTerminator(),
                             arguments);
  loop.getTerminator().getRegion().takeBody(commit.getRegion());
  rewriter.eraseOp(commit);
  rewriter.eraseOp(counts);
  rewriter.replaceOp(dispatch, loop);
}

void DropForeignAttributes(mlir::Operation* op) {
  if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op)) {
    function.removeArgAttrsAttr();
    function.removeResAttrsAttr();
  }
  for (mlir::NamedAttribute attribute : op->getAttrDictionary()) {
    attribute.getValue().walk([&](mlir::Attribute part) {
      if (!IsUpstream(part.getDialect().getNamespace()))
        op->removeAttr(attribute.getName());
    });
  }
}

void RenameAndDropMemorySpaces(mlir::ModuleOp module, std::string_view prefix) {
  auto rename = [&](mlir::StringAttr name) {
    return mlir::StringAttr::get(module.getContext(),
                                 absl::StrCat(prefix, name.str()));
  };
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](mlir::SymbolRefAttr use) {
    return std::pair<mlir::Attribute, mlir::WalkResult>(
        mlir::SymbolRefAttr::get(rename(use.getRootReference()),
                                 use.getNestedReferences()),
        mlir::WalkResult::skip());
  });
  replacer.addReplacement([](mlir::MemRefType type) -> mlir::Type {
    return mlir::MemRefType::Builder(type).setMemorySpace({});
  });
  for (mlir::Operation& symbol : module.getOps()) {
    SymbolTable::setSymbolName(&symbol,
                               rename(SymbolTable::getSymbolName(&symbol)));
    if (mlir::isa<mlir::ModuleOp>(symbol)) continue;
    replacer.recursivelyReplaceElementsIn(&symbol, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
  }
}

absl::Status CheckRunnable(mlir::Operation* op) {
  if (!IsUpstream(op->getName().getDialectNamespace())) {
    return absl::UnimplementedError(absl::StrCat(
        "upstream MLIR has no op '", op->getName().getStringRef().str(), "'"));
  }
  if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op);
      function && function.isExternal()) {
    return absl::UnimplementedError("it calls a function that has no body");
  }
  bool elided = false;
  op->getAttrDictionary().walk([&](mlir::DenseResourceElementsAttr constant) {
    elided |= constant.getRawHandle().getBlob() == nullptr;
  });
  return elided ? absl::UnimplementedError("a constant's value was elided")
                : absl::OkStatus();
}

}  // namespace

absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> MakeUpstreamModule(
    mlir::Operation* function, std::string_view prefix) {
  mlir::OwningOpRef<mlir::ModuleOp> module =
      mlir::ModuleOp::create(function->getLoc());
  for (mlir::Operation* symbol : WithAllItUses(function))
    module->push_back(symbol->clone());
  module->walk(ReplaceByForall);
  absl::Status status;
  module->walk([&](mlir::Operation* op) {
    status.Update(CheckRunnable(op));
    DropForeignAttributes(op);
  });
  TP_RETURN_IF_ERROR(status);
  RenameAndDropMemorySpaces(*module, prefix);
  return module;
}

}  // namespace tileproof
