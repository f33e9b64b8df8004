#include "tools/seeded_trial.h"

#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "runtime/arguments.h"
#include "runtime/seeded_inputs.h"
#include "support/status_macros.h"
#include "tools/widen_floats.h"
#include "transforms/common/tidy.h"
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
  trial.expected.push_back(
      {std::move(values), output.unspecified, /*own_error=*/INFINITY});
  return absl::OkStatus();
}

bool IsExact(const Package& package, const Trial& trial) {
  return llvm::all_of(trial.expected, [&](const Expectation& expected) {
    return DefaultTolerance(package, expected).value_or(0) == 0;
  });
}

absl::StatusOr<Tensor> Widened(const Tensor& tensor) {
  if (!IsFloat(tensor.type()) || ByteWidth(tensor.type()) > 2) return tensor;
  TP_ASSIGN_OR_RETURN(
      Tensor wide,
      Tensor::Zeros(ElementType::kF32, Geometry::RowMajor(tensor.sizes())));
  wide.geometry().ForEachIndex(
      [&](Index index) { wide.Set(index, tensor.At(index)); });
  return wide;
}

// Runs the program in f32, if it has a narrower type.
absl::Status MeasureOwnErrors(mlir::ModuleOp source, Trial& trial) {
  const mlir::OwningOpRef<mlir::ModuleOp> wide = WidenFloats(source);
  if (!wide) return absl::OkStatus();
  std::vector<Tensor> inputs;
  for (const Tensor& input : trial.inputs) {
    TP_ASSIGN_OR_RETURN(Tensor widened, Widened(input));
    inputs.push_back(std::move(widened));
  }
  const absl::StatusOr<Trial> precise =
      MakeTrial(*wide, *trial.function, std::move(inputs));
  // Other rounding may take a subscript out of bounds.
  if (!precise.ok()) return absl::OkStatus();
  for (auto [own, exact] : llvm::zip_equal(trial.expected, precise->expected)) {
    TP_ASSIGN_OR_RETURN(const Tensor rounded, Widened(own.values));
    own.own_error = Compare(rounded, exact, 0).largest_error;
  }
  return absl::OkStatus();
}

// A package asks nothing of its inputs for the sake of a dead op.
mlir::OwningOpRef<mlir::ModuleOp> WithoutDeadOps(mlir::ModuleOp source) {
  mlir::OwningOpRef<mlir::ModuleOp> live = source.clone();
  live->walk(EraseDeadOps);
  return live;
}

}  // namespace

absl::Status CheckSubscripts(mlir::ModuleOp source, const Package& package,
                             const Trial& trial) {
  if (llvm::none_of(package.steps, [](const Package::Step& step) {
        return step.name == "tp-guard-gathers";
      })) {
    return absl::OkStatus();
  }
  TP_RETURN_IF_ERROR(CheckInputs(*trial.function, trial.inputs));
  const mlir::OwningOpRef<mlir::ModuleOp> live = WithoutDeadOps(source);
  auto op = live.get().lookupSymbol<mlir::func::FuncOp>(trial.function->name);
  // With no result to give, the interpreter computes only what steers it.
  op.front().back().setOperands({});
  op.setType(op.getFunctionType().clone(op.getArgumentTypes(), {}));
  const absl::Status status = Interpret(op, trial.inputs).status();
  return absl::IsUnimplemented(status) ? absl::OkStatus() : status;
}

absl::StatusOr<Trial> MakeTrial(mlir::ModuleOp source,
                                const Package::Function& function,
                                std::vector<Tensor> inputs) {
  const mlir::OwningOpRef<mlir::ModuleOp> live = WithoutDeadOps(source);
  auto op = live.get().lookupSymbol<mlir::func::FuncOp>(function.name);
  Trial trial = {&function, std::move(inputs), {}, /*seeded=*/true};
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

absl::StatusOr<Trial> MakeSeededTrial(mlir::ModuleOp source,
                                      const Package& package,
                                      const Package::Function& function) {
  const auto seeded = [&](int sparsity) -> absl::StatusOr<Trial> {
    TP_ASSIGN_OR_RETURN(std::vector<Tensor> inputs,
                        MakeSeededInputs(function, kSeed, sparsity));
    return MakeTrial(source, function, std::move(inputs));
  };
  TP_ASSIGN_OR_RETURN(Trial dense, seeded(1));
  if (IsExact(package, dense)) return dense;
  for (int sparsity : {4, 16}) {
    TP_ASSIGN_OR_RETURN(Trial sparse, seeded(sparsity));
    if (IsExact(package, sparse)) return sparse;
  }
  TP_RETURN_IF_ERROR(MeasureOwnErrors(source, dense));
  return dense;
}

}  // namespace tileproof
