#include "verify/proof/arguments.h"

#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

bool Correspond(mlir::Type source, mlir::Type target) {
  auto before = mlir::dyn_cast<mlir::ShapedType>(source);
  auto after = mlir::dyn_cast<mlir::ShapedType>(target);
  if (!before || !after) return source == target;
  const bool bufferized = mlir::isa<mlir::TensorType>(source) &&
                          mlir::isa<mlir::MemRefType>(target);
  return (bufferized || source.getTypeID() == target.getTypeID()) &&
         before.getRank() == after.getRank() &&
         before.getElementType() == after.getElementType();
}

absl::Status CheckTypes(std::string_view noun, mlir::TypeRange source,
                        mlir::TypeRange target) {
  if (source.size() != target.size()) {
    return Unsupported(absl::StrCat("the source has ", source.size(), " ", noun,
                                    "s, and the target ", target.size()));
  }
  for (auto [i, before, after] : llvm::enumerate(source, target)) {
    TP_RETURN_IF_ERROR(CheckSupported(before));
    TP_RETURN_IF_ERROR(CheckSupported(after));
    if (Correspond(before, after)) continue;
    return Unsupported(absl::StrCat(
        noun, " ", i, " is ", mlir::debugString(before), " in the source, and ",
        mlir::debugString(after), " in the target"));
  }
  return absl::OkStatus();
}

// A mutable global is one more argument: earlier calls may have left anything.
void AddGlobals(Graph& graph, mlir::func::FuncOp function,
                std::vector<Buffer>& buffers) {
  if (function->getBlock() == nullptr) return;
  for (auto global : function->getBlock()->getOps<mlir::memref::GlobalOp>()) {
    const std::string identity = GlobalIdentity(global);
    if (identity.empty()) continue;
    const Terms shape = Constants(graph, global.getType().getShape());
    const Term input =
        Input(graph, SortOf(global.getType()), -1 - graph.NameNumber(identity));
    AddBuffer(buffers, {.contents = WithShape(input, shape),
                        .layout = DenseLayout(graph, shape),
                        .global = identity});
  }
}

}  // namespace

absl::Status CheckSignatures(mlir::func::FuncOp source,
                             mlir::func::FuncOp target) {
  TP_RETURN_IF_ERROR(CheckTypes("argument", source.getArgumentTypes(),
                                target.getArgumentTypes()));
  return CheckTypes("result", source.getResultTypes(), target.getResultTypes());
}

std::vector<Argument> MakeArguments(Graph& graph, mlir::func::FuncOp source,
                                    mlir::func::FuncOp target) {
  std::vector<Argument> arguments;
  for (auto [i, before, after] :
       llvm::enumerate(source.getArgumentTypes(), target.getArgumentTypes())) {
    Argument& argument = arguments.emplace_back();
    argument.input = Input(graph, SortOf(before), i);
    if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(before)) {
      argument.shape =
          FillDynamic(graph, shaped.getShape(),
                      FreshIndex(graph, shaped.getNumDynamicDims()));
    }
    if (auto memref = mlir::dyn_cast<mlir::MemRefType>(
            mlir::isa<mlir::MemRefType>(before) ? before : after)) {
      argument.layout = UnknownLayout(graph, memref, argument.shape);
    }
  }
  return arguments;
}

Call MakeCall(const std::vector<Argument>& arguments,
              mlir::func::FuncOp function, Facts& facts) {
  Graph& graph = facts.graph();
  Call call;
  Terms fits;
  for (auto [i, argument, type] :
       llvm::enumerate(arguments, function.getArgumentTypes())) {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (!shaped) {
      call.arguments.emplace_back(Read(argument.input, {}));
      continue;
    }
    const Terms shape = facts.Simplify(argument.shape);
    fits.push_back(AllNonNegative(graph, shape));
    fits.push_back(MatchesStatic(graph, shape, shaped.getShape()));
    const Term array = WithShape(argument.input, shape);
    if (auto memref = mlir::dyn_cast<mlir::MemRefType>(type)) {
      fits.push_back(HasLayoutOf(memref, shape, *argument.layout));
      call.arguments.emplace_back(AddBuffer(
          call.buffers,
          {.contents = array, .layout = *argument.layout, .argument = i}));
    } else {
      call.arguments.emplace_back(array);
    }
  }
  AddGlobals(graph, function, call.buffers);
  call.fits_types = All(graph, fits);
  return call;
}

}  // namespace tileproof::prover
