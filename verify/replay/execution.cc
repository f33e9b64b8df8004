#include "verify/replay/execution.h"

#include <utility>

#include "verify/replay/machine/body.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

class InputContents : public Contents {
 public:
  InputContents(const Argument& argument, int number, int64_t first)
      : argument_(argument), number_(number), first_(first) {}

  Scalar At(Machine& machine, int64_t address) override {
    const Scalar value = argument_.element(first_ + address);
    if (!machine.traces()) return value;
    return machine.provenance().Input(value, number_, first_ + address);
  }

 private:
  const Argument& argument_;
  int number_;
  int64_t first_;
};

bool HasGaps(const Layout& layout) {
  return layout.offset != 0 || !layout.IsContiguous();
}

}  // namespace

std::function<Scalar(int64_t)> MemoryOf(const Argument& argument) {
  if (!HasGaps(argument.layout)) return argument.element;
  return [argument, inverse = *InverseLayout::Of(
                        argument.layout.WithoutRepeats())](int64_t address) {
    Indices index;
    return argument.element(inverse.Find(address, index)
                                ? Linearize(index, argument.layout.sizes)
                                : argument.layout.count() + address);
  };
}

Execution::Execution(const Program& program, std::vector<Argument> arguments,
                     const MachineOptions& options)
    : arguments_(std::move(arguments)), machine_(options) {
  mlir::func::FuncOp function = program.function;
  Frame frame(machine_, *program.entry, {});
  for (Slot i = 0; i < std::ssize(arguments_); ++i) {
    const mlir::Type type = function.getArgumentTypes()[i];
    frame[i] = Pass(i, type);
    before_.push_back(mlir::isa<mlir::ShapedType>(type)
                          ? Snapshot(machine_, frame.shaped(i))
                          : nullptr);
  }
  frame.Run();
  if (machine_.stopped()) return;
  mlir::Operation* exit = function.front().getTerminator();
  for (auto [i, type] : llvm::enumerate(function.getResultTypes())) {
    const Register value = frame.result(i);
    if (mlir::isa<mlir::MemRefType>(type) &&
        value.shaped->buffer->owner == Buffer::Owner::kStack) {
      machine_.Undefined(exit, "it returns a buffer on the stack");
    }
    results_.push_back(mlir::isa<mlir::ShapedType>(type)
                           ? ReadAll(machine_, exit, *value.shaped)
                           : Boxed(machine_, value.scalar));
  }
  for (Slot i = 0; i < std::ssize(arguments_); ++i) {
    after_.push_back(before_[i] ? Snapshot(machine_, frame.shaped(i))
                                : nullptr);
  }
}

Register Execution::Pass(int number, mlir::Type type) {
  const Argument& argument = arguments_[number];
  const Layout& layout = argument.layout;
  Contents* contents = machine_.New<InputContents>(argument, number, 0);
  if (!mlir::isa<mlir::ShapedType>(type)) return {contents->At(machine_, 0)};
  const Shaped* tensor = MakeTensor(machine_, layout.sizes, contents);
  if (!mlir::isa<mlir::MemRefType>(type)) return {.shaped = tensor};
  const Layout distinct = layout.WithoutRepeats();
  if (HasGaps(layout)) {
    Contents* gaps =
        machine_.New<InputContents>(argument, number, layout.count());
    contents = Overwrite(machine_, nullptr, gaps, distinct, *tensor);
  }
  const auto owner =
      distinct == layout ? Buffer::Owner::kCaller : Buffer::Owner::kAliased;
  return {.shaped = Allocate(machine_, layout, contents, owner)};
}

const Shaped& Execution::Get(Output output) const {
  return *(output.kind == Output::Kind::kResult ? results_
                                                : after_)[output.number];
}

bool Execution::Changes(int argument) const {
  return before_[argument]->contents != after_[argument]->contents;
}

}  // namespace tileproof::replay
