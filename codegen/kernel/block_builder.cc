#include "codegen/kernel/block_builder.h"

#include <optional>
#include <utility>
#include <vector>

#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace tileproof {
namespace {

using ::mlir::Value;
using Operand = TileProgram::Operand;

}  // namespace

BlockBuilder::BlockBuilder(TileProgram program, const tpk::Target& target,
                           const KernelOptions& options, Kernel& kernel)
    : program(std::move(program)),
      target(target),
      options(options),
      kernel(kernel),
      b(mlir::ImplicitLocOpBuilder::atBlockEnd(kernel.function->getLoc(),
                                               &kernel.function->front())),
      parameters(*kernel.function, b, kernel.conditions,
                 b.getIntegerType(options.wide_indices ? 64 : 32)) {}

int64_t BlockBuilder::threads() const {
  const auto [x, y, z] = options.workgroup_size;
  return int64_t{x} * y * z;
}

int64_t BlockBuilder::Widest(const Operand& operand) const {
  return target.max_access_bytes / tpk::ElementBytes(operand.element);
}

int64_t BlockBuilder::AssumeWidth(const Operand& operand, int64_t width) {
  const std::optional<int> fast = FastDimension(program, operand);
  if (!options.aligned || !fast || operand.strides[*fast][0] != 1 ||
      block.sizes[*fast] == 1) {
    return 1;
  }
  const auto& [role, size] = program.dimensions[*fast];
  if (block.sides[role].dimensions[0] != *fast) return 1;
  std::vector<Formula> multiples = {size, operand.view.axes[0].offset};
  if (block.sides[role].dimensions.size() > 1) {
    multiples.emplace_back(block.sizes[*fast]);
  }
  for (auto [dimension, strides] : llvm::enumerate(operand.strides)) {
    if (std::cmp_equal(dimension, *fast) || block.sizes[dimension] == 1)
      continue;
    multiples.push_back(strides[0]);
  }
  for (const View::Axis& axis : operand.view.axes) {
    for (const View::Dim& digit : axis.digits)
      multiples.push_back(digit.stride);
  }
  while (!parameters.AssumeMultiples(multiples, width)) width /= 2;
  parameters.AssumeAligned(operand.view.buffer, operand.element, width);
  kernel.has_wide_access |= width > 1;
  return width;
}

TileAccess BlockBuilder::Access(TileProgram::Role rows,
                                TileProgram::Role columns,
                                const tpk::Layout& layout) {
  return {b, parameters, program, block, target, {rows, columns}, layout};
}

llvm::SmallVector<Value> BlockBuilder::BuildLoop(
    const TileProgram::Loop& loop, mlir::ValueRange carried,
    llvm::function_ref<llvm::SmallVector<Value>(mlir::ValueRange)> body) {
  const Value lower = parameters.Exact(loop.lower);
  const Value upper = parameters.Exact(loop.upper, *loop.step.AsConstant());
  return mlir::scf::buildLoopNest(
             b, b.getLoc(), lower, upper, parameters.Exact(loop.step), carried,
             [&](mlir::OpBuilder&, mlir::Location, mlir::ValueRange counters,
                 mlir::ValueRange values) {
               parameters.BindCounter(loop.number, counters[0]);
               return body(values);
             })
      .results;
}

Value BlockBuilder::BuildLoops(llvm::ArrayRef<TileProgram::Loop> loops,
                               Value carried,
                               llvm::function_ref<Value(Value)> body) {
  if (loops.empty()) return body(carried);
  auto as_list = [](Value value) {
    return value ? mlir::scf::ValueVector{value} : mlir::scf::ValueVector{};
  };
  const auto results =
      BuildLoop(loops.front(), as_list(carried), [&](mlir::ValueRange values) {
        return as_list(BuildLoops(loops.drop_front(),
                                  carried ? values[0] : nullptr, body));
      });
  return carried ? results[0] : nullptr;
}

Value BlockBuilder::AllocateShared(int64_t elements, mlir::Type element) {
  const int64_t address = kernel.shared_bytes;
  kernel.shared_bytes += elements * tpk::ElementBytes(element);
  return b.create<tpk::SharedBufferOp>(
      mlir::MemRefType::get({elements}, element, mlir::AffineMap(),
                            b.getAttr<mlir::gpu::AddressSpaceAttr>(
                                mlir::gpu::AddressSpace::Workgroup)),
      address);
}

}  // namespace tileproof
