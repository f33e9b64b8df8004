#include "ir/iree/flatten.h"

#include <map>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/iree/ops.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "support/status_macros.h"

namespace tileproof::iree {
namespace {

using mlir::func::FuncOp;

mlir::StringAttr NameOf(mlir::Operation* op) {
  return op->getAttrOfType<mlir::StringAttr>(
      mlir::SymbolTable::getSymbolAttrName());
}

template <typename... Ops>
bool Holds(mlir::Operation* root) {
  return root
      ->walk([](mlir::Operation* op) {
        return mlir::isa<Ops...>(op) ? mlir::WalkResult::interrupt()
                                     : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

bool TakesDispatchTensors(mlir::Operation* op) {
  auto function = mlir::dyn_cast<FuncOp>(op);
  return function && llvm::any_of(function.getArgumentTypes(),
                                  llvm::IsaPred<DispatchTensorType>);
}

// Null while the counts are left to a later pass.
mlir::OwningOpRef<FuncOp> CountsFunction(mlir::Operation* op) {
  mlir::Region& region = op->getRegion(0);
  if (region.empty() || !region.getOps<CountFromSliceOp>().empty()) return {};
  op->getContext()->loadDialect<mlir::func::FuncDialect>();
  mlir::Block& block = region.front();
  mlir::Operation* yield = block.getTerminator();
  mlir::OpBuilder builder(yield);
  auto function = FuncOp::create(
      op->getLoc(), CountsName(op->getAttrOfType<mlir::StringAttr>("function")),
      builder.getFunctionType(block.getArgumentTypes(),
                              yield->getOperandTypes()));
  function.setPrivate();
  builder.create<mlir::func::ReturnOp>(yield->getLoc(), yield->getOperands());
  yield->erase();
  function.getBody().takeBody(region);
  return function;
}

// A symbol that stands for the export, and uses its function.
mlir::Operation* Entry(FlowExportOp op, mlir::StringAttr executable) {
  mlir::Operation* entry = op->cloneWithoutRegions();
  const auto name = mlir::FlatSymbolRefAttr::get(op.getExportNameAttr());
  mlir::SymbolTable::setSymbolName(
      entry, FlatName(mlir::SymbolRefAttr::get(executable, name)));
  mlir::SymbolTable::setSymbolVisibility(
      entry, mlir::SymbolTable::Visibility::Private);
  entry->setAttr("callee", mlir::FlatSymbolRefAttr::get(op.getFunctionAttr()));
  return entry;
}

class Flattener {
 public:
  explicit Flattener(mlir::ModuleOp module) : module_(module) {}

  absl::StatusOr<std::vector<std::string>> Run() && {
    std::vector<mlir::Operation*> nested;
    for (mlir::Operation& op : module_.getOps()) {
      if (IsExecutable(&op) || mlir::isa<DispatchConfigOp>(op)) {
        nested.push_back(&op);
      } else if (NameOf(&op)) {
        symbols_[NameOf(&op)] = &op;
      }
    }
    for (mlir::Operation* op : nested) {
      TP_RETURN_IF_ERROR(Take(op, NameOf(op)));
      op->erase();
    }
    return std::move(moved_);
  }

 private:
  absl::Status Take(mlir::Operation* op, mlir::StringAttr executable) {
    if (IsExecutable(op) || mlir::isa<mlir::ModuleOp>(op)) {
      for (mlir::Operation& inner :
           llvm::make_early_inc_range(op->getRegion(0).getOps())) {
        TP_RETURN_IF_ERROR(Take(&inner, executable));
      }
      return absl::OkStatus();
    }
    if (auto flow = mlir::dyn_cast<FlowExportOp>(op)) {
      TP_RETURN_IF_ERROR(Add(Entry(flow, executable)));
    }
    if (mlir::isa<FlowExportOp, StreamExportOp, HalExportOp, DispatchConfigOp>(
            op)) {
      mlir::OwningOpRef<FuncOp> counts = CountsFunction(op);
      return counts ? Add(counts.release().getOperation()) : absl::OkStatus();
    }
    op->remove();
    HideIfOnlyDispatched(op);
    return Add(op);
  }

  absl::Status Add(mlir::OwningOpRef<mlir::Operation*> op) {
    const mlir::StringAttr name = NameOf(*op);
    if (name) {
      moved_.push_back(name.str());
      const auto [known, is_new] = symbols_.try_emplace(name, *op);
      if (!is_new) {
        return mlir::OperationEquivalence::isEquivalentTo(
                   known->second, *op,
                   mlir::OperationEquivalence::IgnoreLocations)
                   ? absl::OkStatus()
                   : absl::UnimplementedError(absl::StrCat(
                         "executables hold two different @", name.str()));
      }
    }
    module_.push_back(op.release());
    return absl::OkStatus();
  }

  mlir::ModuleOp module_;
  llvm::DenseMap<mlir::StringAttr, mlir::Operation*> symbols_;
  std::vector<std::string> moved_;
};

}  // namespace

bool IsExecutable(mlir::Operation* op) {
  return mlir::isa<FlowExecutableOp, StreamExecutableOp, HalExecutableOp,
                   HalVariantOp>(op);
}

void HideIfOnlyDispatched(mlir::Operation* op) {
  if (TakesDispatchTensors(op)) mlir::cast<FuncOp>(op).setPrivate();
}

bool IsDispatchFunction(mlir::Operation* op) {
  auto function = mlir::dyn_cast<FuncOp>(op);
  if (!function) return false;
  return TakesDispatchTensors(op) ||
         llvm::any_of(function.getArgumentTypes(), IsBinding) ||
         Holds<InterfaceSubspanOp>(op);
}

bool ReadsGrid(mlir::Operation* function) {
  return Holds<WorkgroupIdOp, WorkgroupCountOp>(function);
}

std::string FlatName(mlir::SymbolRefAttr reference) {
  std::string name = reference.getRootReference().str();
  for (mlir::FlatSymbolRefAttr nested : reference.getNestedReferences()) {
    absl::StrAppend(&name, "::", nested.getValue().str());
  }
  return name;
}

std::string CountsName(llvm::StringRef function) {
  return function.str() + " counts";
}

absl::StatusOr<std::vector<std::string>> Flatten(mlir::ModuleOp module) {
  return Flattener(module).Run();
}

}  // namespace tileproof::iree
