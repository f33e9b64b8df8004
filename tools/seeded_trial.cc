#include "tools/seeded_trial.h"

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "runtime/seeded_inputs.h"
#include "support/status_macros.h"
#include "verify/replay/evaluate.h"

namespace tileproof {
namespace {

constexpr uint64_t kSeed = 1;

absl::StatusOr<Evaluation> Interpret(mlir::func::FuncOp function,
                                     const std::vector<Tensor>& inputs) {
  std::vector<DenseArray> arguments;
  for (const Tensor& input : inputs) {
    TP_ASSIGN_OR_RETURN(const Tensor packed, input.ToRowMajor());
    const auto bytes = std::as_bytes(std::span(packed.bytes()));
    arguments.push_back({packed.sizes(), {bytes.begin(), bytes.end()}});
  }
  return Evaluate(function, arguments);
}

absl::Status Expect(mlir::Type type, const EvaluatedArray& output,
                    Trial& trial) {
  const auto& [shape, bytes] = output.array;
  // The compiler has accepted the type.
  const ElementType element =
      ParseElementType(mlir::debugString(mlir::getElementTypeOrSelf(type)))
          .value();
  TP_ASSIGN_OR_RETURN(
      Tensor values,
      Tensor::FromBytes(
          element, Geometry::RowMajor(shape),
          {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
  trial.expected.push_back({std::move(values), output.unspecified});
  return absl::OkStatus();
}

absl::StatusOr<Trial> MakeTrial(mlir::ModuleOp source,
                                const Package::Function& function,
                                int sparsity) {
  Trial trial = {&function, {}, {}, /*seeded=*/true};
  TP_ASSIGN_OR_RETURN(trial.inputs,
                      MakeSeededInputs(function, kSeed, sparsity));
  auto op = source.lookupSymbol<mlir::func::FuncOp>(function.name);
  TP_ASSIGN_OR_RETURN(const Evaluation outputs, Interpret(op, trial.inputs));
  for (auto [type, result] : llvm::zip(op.getResultTypes(), outputs.results)) {
    TP_RETURN_IF_ERROR(Expect(type, result, trial));
  }
  auto contents = outputs.memrefs.begin();
  for (auto [type, argument] :
       llvm::zip(op.getArgumentTypes(), function.arguments)) {
    if (argument.written) TP_RETURN_IF_ERROR(Expect(type, *contents, trial));
    if (argument.kind == Package::Argument::kMemref) ++contents;
  }
  return trial;
}

bool IsExact(const Package& package, const Trial& trial) {
  return llvm::all_of(trial.expected, [&](const Expectation& expected) {
    return DefaultTolerance(package, expected.values).value_or(0) == 0;
  });
}

}  // namespace

absl::StatusOr<Trial> MakeSeededTrial(mlir::ModuleOp source,
                                      const Package& package,
                                      const Package::Function& function) {
  TP_ASSIGN_OR_RETURN(Trial dense, MakeTrial(source, function, 1));
  if (IsExact(package, dense)) return dense;
  for (int sparsity : {4, 16}) {
    TP_ASSIGN_OR_RETURN(Trial sparse, MakeTrial(source, function, sparsity));
    if (IsExact(package, sparse)) return sparse;
  }
  return dense;
}

}  // namespace tileproof
