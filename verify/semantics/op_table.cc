#include "verify/semantics/op_table.h"

#include <utility>
#include <vector>

#include "absl/base/no_destructor.h"
#include "ir/symbol_cache.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "support/status_macros.h"
#include "verify/semantics/structured.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

bool IsShaped(mlir::Value value) {
  return mlir::isa<mlir::ShapedType>(value.getType());
}

absl::Status RunCall(Executor& executor, mlir::func::CallOp op) {
  auto callee = SymbolCache::Find<mlir::func::FuncOp>(op, op.getCalleeAttr());
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      executor.Call(callee, executor.Get(op.getOperands())));
  executor.Bind(op.getResults(), std::move(results));
  return absl::OkStatus();
}

}  // namespace

const OpTable& OpTable::Get() {
  static const absl::NoDestructor<OpTable> kTable([] {
    OpTable table;
    table.Add(RunCall);
    for (auto add : {AddAffineOps, AddArithOps, AddBufferizationOps, AddIreeOps,
                     AddLinalgOps, AddMathOps, AddMemrefOps, AddScfOps,
                     AddTensorOps, AddVectorOps}) {
      add(table);
    }
    return table;
  }());
  return *kTable;
}

std::vector<std::string> OpTable::Names() const {
  std::vector<std::string> names;
  for (llvm::StringRef name : rules_.keys()) names.push_back(name.str());
  return names;
}

absl::Status OpTable::Run(Executor& executor, mlir::Operation* op) const {
  const auto rule = rules_.find(op->getName().getStringRef());
  if (rule != rules_.end()) return rule->second(executor, op);
  if (auto structured = mlir::dyn_cast<mlir::linalg::LinalgOp>(op)) {
    return RunStructured(executor, structured);
  }
  return Unsupported("it has no semantics here");
}

absl::Status OpTable::RunElementwise(Executor& executor, mlir::Operation* op,
                                     const ScalarRule& rule) {
  const mlir::Value result = op->getResult(0);
  if (mlir::isa<mlir::MemRefType>(result.getType())) {
    return Unsupported("it has no semantics on memrefs here");
  }
  Graph& graph = executor.graph();
  Terms shape;
  for (mlir::Value operand :
       llvm::make_filter_range(op->getOperands(), IsShaped)) {
    if (shape.empty()) shape = executor.Shape(operand);
    executor.Require(AllEqual(graph, shape, executor.Shape(operand)),
                     "its operands' shapes agree");
  }
  const auto compute = [&](TermSpan index) {
    Terms operands;
    for (mlir::Value operand : op->getOperands()) {
      const Term term = executor.TermOf(operand);
      operands.push_back(IsShaped(operand) ? Read(term, index) : term);
    }
    return rule(executor, op, operands);
  };
  if (!IsShaped(result)) {
    executor.Bind(result, compute({}));
    return absl::OkStatus();
  }
  const Terms index = FreshIndex(graph, shape.size());
  const Executor::Scope each_element(executor, index, shape);
  executor.Bind(result, Lambda(index, shape, compute(index)));
  return absl::OkStatus();
}

const OpTable::ScalarRule* OpTable::FindScalar(mlir::Operation* op) const {
  const auto rule = scalar_rules_.find(op->getName().getStringRef());
  return rule == scalar_rules_.end() ? nullptr : &rule->second;
}

void OpTable::AddScalar(llvm::StringRef name, ScalarRule rule) {
  scalar_rules_[name] = rule;
  rules_[name] = [rule = std::move(rule)](Executor& executor,
                                          mlir::Operation* op) {
    return RunElementwise(executor, op, rule);
  };
}

}  // namespace tileproof::prover
