#include "tools/reproducer/reproducer.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "runtime/npy.h"
#include "support/status_macros.h"
#include "tools/report/verdict_text.h"
#include "tools/reproducer/adapt.h"
#include "tools/reproducer/driver.h"
#include "tools/reproducer/upstream_module.h"

namespace tileproof {
namespace {

using mlir::func::FuncOp;

constexpr char kScript[] = {
#embed "tools/reproducer/run.sh" suffix(, 0)
};
constexpr char kLowering[] = {
#embed "tools/reproducer/lower.mlir" suffix(, 0)
};

constexpr int64_t kMostInputBytes = int64_t{1} << 30;

// What .npy lacks is stored as an integer with its bits.
ElementType StorageOf(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  if (auto known = ParseElementType(mlir::debugString(type))) return *known;
  const uint64_t width = llvm::PowerOf2Ceil(type.getIntOrFloatBitWidth());
  return *ParseElementType(absl::StrCat("i", std::max<uint64_t>(width, 8)));
}

// The shape of the argument's file: its own, or that of the memory around it.
Geometry MemoryOf(const ArgumentValue& value) {
  Geometry dense = Geometry::RowMajor(value.sizes);
  if (dense.ElementCount() == 0 ||
      dense == Geometry{value.sizes, value.strides, value.offset}.Normalized())
    return dense;
  int64_t last = value.offset;
  for (auto [size, stride] : llvm::zip(value.sizes, value.strides))
    last += std::max<int64_t>((size - 1) * stride, 0);
  return Geometry::RowMajor({last + 1});
}

absl::StatusOr<std::vector<InputFile>> PlanInputs(FuncOp function,
                                                  const Refuted& refuted) {
  std::vector<InputFile> files;
  int64_t total = 0;
  for (auto [i, value, type] :
       llvm::enumerate(*refuted.values, function.getArgumentTypes())) {
    const Geometry memory = MemoryOf(value);
    const int64_t bytes = memory.ElementCount() * ByteWidth(StorageOf(type));
    total += bytes;
    if (total > kMostInputBytes)
      return absl::UnimplementedError("its inputs would take over 1 GiB");
    files.push_back(
        {absl::StrCat("arg", i, memory.sizes == value.sizes ? "" : "_memory",
                      ".npy"),
         memory.ElementCount(), bytes});
  }
  return files;
}

absl::StatusOr<std::string> Encode(const ArgumentValue& value, mlir::Type type,
                                   const InputFile& file) {
  const int width = ByteWidth(StorageOf(type));
  std::string bytes(file.bytes, '\0');
  for (int64_t address = 0; address < file.elements; ++address) {
    const uint64_t bits = value.bits(address);
    std::memcpy(&bytes[address * width], &bits, width);
  }
  TP_ASSIGN_OR_RETURN(
      const Tensor tensor,
      Tensor::FromBytes(StorageOf(type), MemoryOf(value), std::move(bytes)));
  return EncodeNpy(tensor);
}

std::vector<Output> OutputsToShow(FuncOp source, const Witness& witness) {
  if (const auto* wrong = std::get_if<WrongElement>(&witness))
    return {wrong->output};
  if (const auto* wrong = std::get_if<WrongShape>(&witness))
    return {wrong->output};
  std::vector<Output> outputs;
  outputs.reserve(source.getNumResults());
  for (int i = 0; i < std::ssize(source.getResultTypes()); ++i)
    outputs.push_back({Output::Kind::kResult, i});
  for (int i = 0; i < std::ssize(source.getArgumentTypes()); ++i) {
    if (mlir::isa<mlir::MemRefType>(source.getArgumentTypes()[i]))
      outputs.push_back({Output::Kind::kArgument, i});
  }
  return outputs;
}

// A program's text, with the driver as the last part of its module.
absl::StatusOr<std::string> Program(FuncOp function, std::string_view side,
                                    const Refuted& refuted,
                                    const std::vector<InputFile>& inputs,
                                    const std::vector<Output>& outputs) {
  TP_ASSIGN_OR_RETURN(const auto module,
                      MakeUpstreamModule(function, absl::StrCat(side, "_")));
  AdaptToLowering(*module);
  if (std::holds_alternative<UndefinedOperation>(refuted.witness))
    AssertInBounds(*module);
  if (std::holds_alternative<Race>(refuted.witness)) ReadBeforeWriting(*module);
  std::string text = mlir::debugString(*module) + "\n";
  return text.insert(text.find("\n}\n") + 1,
                     WriteDriver(*module.get().getOps<FuncOp>().begin(),
                                 refuted, inputs, outputs));
}

std::string Script(const Witness& witness) {
  std::string_view fault = "output";
  if (std::holds_alternative<UndefinedOperation>(witness)) fault = "undefined";
  if (std::holds_alternative<Race>(witness)) fault = "race";
  return absl::StrReplaceAll(kScript,
                             {{"fault=output", absl::StrCat("fault=", fault)}});
}

}  // namespace

absl::StatusOr<std::vector<NamedFile>> MakeReproducer(const std::string& name,
                                                      FuncOp source,
                                                      FuncOp target,
                                                      const Refuted& refuted) {
  if (!refuted.values)
    return absl::UnimplementedError("its witness is not a run on a CPU");
  TP_ASSIGN_OR_RETURN(const auto inputs, PlanInputs(source, refuted));
  const std::vector<Output> outputs = OutputsToShow(source, refuted.witness);
  std::vector<NamedFile> files = {
      {"run.sh", Script(refuted.witness), /*executable=*/true},
      {"lower.mlir", kLowering},
      {"verdict.txt", FormatVerdict("@" + name, refuted)}};
  for (auto [side, function] :
       {std::pair("source", source), {"target", target}}) {
    TP_ASSIGN_OR_RETURN(std::string text,
                        Program(function, side, refuted, inputs, outputs));
    files.push_back({absl::StrCat(side, ".mlir"), std::move(text)});
  }
  for (auto [value, type, input] :
       llvm::zip(*refuted.values, source.getArgumentTypes(), inputs)) {
    TP_ASSIGN_OR_RETURN(std::string contents, Encode(value, type, input));
    files.push_back({input.name, std::move(contents)});
  }
  return files;
}

}  // namespace tileproof
