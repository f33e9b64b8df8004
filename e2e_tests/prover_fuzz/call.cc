#include "e2e_tests/prover_fuzz/call.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::fuzz {
namespace {

using replay::ElementType;
using replay::IndexSpan;
using replay::Indices;
using replay::Scalar;

constexpr int64_t kMostElements = 1 << 14;
constexpr int64_t kMostWork = 3'000'000;

replay::Argument ToArgument(const Call::Argument& argument, mlir::Type type) {
  Words all = argument.Elements();
  llvm::append_range(all, argument.memory);
  return {argument.layout,
          [all, element = *ElementType::Of(type)](int64_t position) {
            return position < std::ssize(all) ? element.Decode(all[position])
                                              : Scalar::Open();
          }};
}

void Tabulate(replay::Execution& execution, Output output, mlir::Type type,
              std::vector<Table>& tables) {
  replay::Machine& machine = execution.machine();
  if (machine.stopped()) return;
  const replay::Shaped& tensor = execution.Get(output);
  const int64_t count = tensor.layout.count();
  if (count > kMostElements) return machine.GiveUp(nullptr, "it is large");
  Table table{output, *ElementType::Of(type), tensor.sizes().vec(), {}};
  for (int64_t i = 0; i < count && !machine.stopped(); ++i) {
    table.elements.push_back(
        replay::Read(machine, tensor, replay::Delinearize(i, table.sizes)));
  }
  tables.push_back(std::move(table));
}

}  // namespace

Words Call::Argument::Elements() const {
  Words elements;
  for (int64_t i = 0; i < layout.count(); ++i) {
    elements.push_back(
        memory[layout.Address(replay::Delinearize(i, layout.sizes))]);
  }
  return elements;
}

std::optional<Call> Call::Of(const std::vector<ArgumentValue>& values) {
  Call call;
  for (const ArgumentValue& value : values) {
    const replay::Layout layout{value.offset, Indices(IndexSpan(value.sizes)),
                                Indices(IndexSpan(value.strides))};
    const int64_t extent = layout.empty() ? 0 : layout.Highest() + 1;
    if (std::max(extent, layout.count()) > kMostElements) return std::nullopt;
    Words memory(extent);
    for (int64_t i = 0; i < extent; ++i)
      memory[i] = static_cast<int64_t>(value.bits(i));
    call.arguments.push_back({layout, std::move(memory)});
  }
  return call;
}

Call Call::Decode(std::string_view bytes) {
  Call call;
  while (!bytes.empty()) {
    call.arguments.push_back(
        {{TakeWords(bytes)[0], Indices(IndexSpan(TakeWords(bytes))),
          Indices(IndexSpan(TakeWords(bytes)))},
         TakeWords(bytes)});
  }
  return call;
}

std::string Call::Encode() const {
  std::string bytes;
  for (const auto& [layout, memory] : arguments) {
    for (const Words& words :
         {Words{layout.offset}, IndexSpan(layout.sizes).vec(),
          IndexSpan(layout.strides).vec(), memory}) {
      AppendWords(words, bytes);
    }
  }
  return bytes;
}

std::string Call::Describe() const {
  constexpr size_t kMostShown = 12;
  return absl::StrJoin(
      arguments, "; ", [](std::string* out, const Argument& argument) {
        absl::StrAppend(out, "[", absl::StrJoin(argument.layout.sizes, "x"),
                        "]");
        for (int64_t bits :
             IndexSpan(argument.Elements()).take_front(kMostShown).vec()) {
          absl::StrAppend(out, " ", absl::Hex(bits));
        }
      });
}

const Table* Interpreted::Find(Output output) const {
  const auto found = llvm::find_if(tables, [&](const Table& own) {
    return own.output.kind == output.kind && own.output.number == output.number;
  });
  return found == tables.end() ? nullptr : &*found;
}

Interpreted Interpret(const replay::Program& program, const Call& call,
                      replay::MachineOptions options) {
  mlir::func::FuncOp function = program.function;
  std::vector<replay::Argument> arguments;
  for (auto [argument, type] :
       llvm::zip(call.arguments, function.getArgumentTypes())) {
    arguments.push_back(ToArgument(argument, type));
  }
  options.max_work = kMostWork;
  replay::Execution execution(program, std::move(arguments), options);
  std::vector<Table> tables;
  for (int i = 0; mlir::Type type : function.getResultTypes()) {
    Tabulate(execution, {Output::Kind::kResult, i++}, type, tables);
  }
  for (int i = 0; mlir::Type type : function.getArgumentTypes()) {
    if (mlir::isa<mlir::MemRefType>(type))
      Tabulate(execution, {Output::Kind::kArgument, i}, type, tables);
    ++i;
  }
  if (execution.machine().stopped()) tables.clear();
  return {execution.machine().stop(), std::move(tables)};
}

bool Agrees(const ElementType& type, Scalar expected, Scalar actual,
            bool ignores_zero_sign) {
  if (!expected.known() || !actual.known())
    return !expected.known() || !actual.poison();
  if (expected.bits == actual.bits || !type.is_float())
    return expected.bits == actual.bits;
  const double a = expected.real(), b = actual.real();
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) && std::isnan(b);
  if (a == b) return ignores_zero_sign || expected.error > 0;
  return std::abs(a - b) <= 2.0 * expected.error;
}

}  // namespace tileproof::fuzz
