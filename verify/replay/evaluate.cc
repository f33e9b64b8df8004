#include "verify/replay/evaluate.h"

#include <cstring>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "verify/replay/execution.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/memref_ops.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using replay::ElementType;
using replay::Scalar;

constexpr int64_t kMaxElements = int64_t{1} << 31;

std::string Describe(mlir::Operation* op, std::string_view problem) {
  const Site site = SiteOf(op);
  return absl::StrCat(site.file, ":", site.line, ":", site.column, ": error: '",
                      site.op, "' op ", problem);
}

bool Fits(const DenseArray& array, mlir::Type type) {
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  auto fits = [](int64_t size, int64_t declared) {
    return size >= 0 &&
           (mlir::ShapedType::isDynamic(declared) || size == declared);
  };
  return std::ranges::equal(array.shape,
                            shaped ? shaped.getShape() : replay::IndexSpan(),
                            fits) &&
         replay::IsAddressable(array.shape) &&
         std::ssize(array.bytes) ==
             replay::ElementCount(array.shape) * ElementType::Of(type)->bytes();
}

template <typename Bits>
auto Reader(const DenseArray& array, const ElementType& type) {
  return [type, data = array.bytes.data(),
          count = replay::ElementCount(array.shape)](int64_t position) {
    if (position >= count) return Scalar::Open();
    Bits bits;
    std::memcpy(&bits, data + position * sizeof(bits), sizeof(bits));
    return type.Decode(bits);
  };
}

replay::Argument ToArgument(const DenseArray& array, mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  const replay::Layout layout = memref
                                    ? replay::ChooseLayout(memref, array.shape)
                                    : replay::Layout::RowMajor(array.shape);
  const ElementType element = *ElementType::Of(type);
  switch (element.bytes()) {
    case 1:
      return {layout, Reader<uint8_t>(array, element)};
    case 2:
      return {layout, Reader<uint16_t>(array, element)};
    case 4:
      return {layout, Reader<uint32_t>(array, element)};
    default:
      return {layout, Reader<uint64_t>(array, element)};
  }
}

EvaluatedArray Tabulate(replay::Execution& execution, Output output,
                        mlir::Type type) {
  replay::Machine& machine = execution.machine();
  EvaluatedArray result;
  if (machine.stopped()) return result;
  const replay::Shaped& tensor = execution.Get(output);
  const ElementType element = *ElementType::Of(type);
  const int64_t count = tensor.layout.count();
  if (count > kMaxElements) {
    machine.GiveUp(nullptr, "an output has over 2^31 elements");
    return result;
  }
  result.array.shape = tensor.sizes();
  result.array.bytes.resize(count * element.bytes());
  result.unspecified.resize(count);
  replay::Indices index(tensor.layout.rank(), 0);
  for (int64_t i = 0; i < count && !machine.stopped(); ++i) {
    const Scalar value = replay::Read(machine, tensor, index);
    const uint64_t bits = value.known() ? element.Encode(value) : 0;
    std::memcpy(&result.array.bytes[i * element.bytes()], &bits,
                element.bytes());
    result.unspecified[i] = !value.known();
    replay::Advance(index, tensor.sizes());
  }
  return result;
}

absl::StatusOr<Evaluation> Run(const replay::Program& program,
                               std::vector<replay::Argument> arguments) {
  mlir::func::FuncOp function = program.function;
  replay::Execution execution(program, std::move(arguments), {});
  Evaluation evaluation;
  for (int i = 0; mlir::Type type : function.getResultTypes()) {
    evaluation.results.push_back(
        Tabulate(execution, {Output::Kind::kResult, i++}, type));
  }
  for (int i = 0; mlir::Type type : function.getArgumentTypes()) {
    if (mlir::isa<mlir::MemRefType>(type)) {
      evaluation.memrefs.push_back(
          Tabulate(execution, {Output::Kind::kArgument, i}, type));
    }
    ++i;
  }
  const std::optional<replay::Stop>& stop = execution.machine().stop();
  if (!stop) return evaluation;
  mlir::Operation* op = stop->op ? stop->op : function;
  if (stop->is_fault()) {
    return absl::InvalidArgumentError(
        Describe(op, "is undefined on these inputs: " + stop->what));
  }
  return absl::UnimplementedError(Describe(op, "cannot be run: " + stop->what));
}

}  // namespace

absl::StatusOr<Evaluation> Evaluate(mlir::func::FuncOp function,
                                    absl::Span<const DenseArray> arguments) {
  const auto program = replay::Program::Compile(function);
  if (program.unsupported != nullptr) {
    return absl::UnimplementedError(
        Describe(program.unsupported, "is not supported by the interpreter"));
  }
  if (!program.externals.empty()) {
    return absl::UnimplementedError(
        Describe(function, "calls a function that has no body"));
  }
  if (arguments.size() != function.getNumArguments()) {
    return absl::InvalidArgumentError(Describe(
        function, absl::StrCat("takes ", function.getNumArguments(),
                               " arguments, but got ", arguments.size())));
  }
  std::vector<replay::Argument> values;
  for (auto [array, type] : llvm::zip(arguments, function.getArgumentTypes())) {
    if (!Fits(array, type)) {
      return absl::InvalidArgumentError(Describe(
          function,
          absl::StrCat("cannot take ", array.bytes.size(), " bytes of shape [",
                       absl::StrJoin(array.shape, ", "), "] as argument ",
                       values.size())));
    }
    values.push_back(ToArgument(array, type));
  }
  absl::StatusOr<Evaluation> evaluation;
  replay::RunOnDeepStack([&] { evaluation = Run(program, std::move(values)); });
  return evaluation;
}

}  // namespace tileproof
