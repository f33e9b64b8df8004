#include "codegen/kernel/build_kernel.h"

#include <utility>

#include "codegen/kernel/block_builder.h"
#include "codegen/kernel/main_loop.h"
#include "codegen/kernel/node_tiles.h"
#include "codegen/kernel/row_kernel.h"
#include "codegen/kernel/tidy.h"
#include "codegen/kernel/workgroups.h"
#include "codegen/op_error.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Value;
using enum TileProgram::Role;

// Null unless the program is a matrix product that the target has one for.
const tpk::MatrixInstruction* InstructionFor(const TileProgram& program,
                                             const tpk::Target& target) {
  if (program.inputs.empty()) return nullptr;
  return target.InstructionFor(mlir::debugString(program.factor));
}

// All of a matrix product but its main loop: the loops over tiles of the
// output, the sums' initial value, and the epilogue.
class Frame {
 public:
  Frame(BlockBuilder& builder, const tpk::MatrixInstruction& instruction)
      : builder_(builder), mma_(ChooseContractionBlock(builder, instruction)) {}

  void Build() {
    builder_.BuildLoops(program_.parallel_loops, nullptr, [&](Value) {
      StoreSums(BuildMainLoop(builder_, mma_, InitialSums()));
      return Value();
    });
  }

 private:
  // New each time, so that no offset is held during the main loop.
  NodeTiles Nodes() {
    return {builder_, builder_.Access(kM, kN, mma_.accumulator)};
  }

  Value InitialSums() {
    const Value sums = Nodes().Of(accumulator_.initial);
    if (sum_type_.getIntOrFloatBitWidth() == 32) return sums;
    return b_.create<arith::ExtFOp>(
        TileType(mma_.accumulator, 2, b_.getF32Type()), sums);
  }

  void StoreSums(Value sums) {
    const mlir::Type type = TileType(mma_.accumulator, 2, sum_type_);
    if (sums.getType() != type) sums = b_.create<arith::TruncFOp>(type, sums);
    NodeTiles nodes = Nodes();
    nodes.Supply(accumulator_.result, sums);
    nodes.StoreOutputs();
  }

  BlockBuilder& builder_;
  const TileProgram& program_ = builder_.program;
  mlir::ImplicitLocOpBuilder& b_ = builder_.b;
  const TileProgram::Accumulator accumulator_ = program_.reductions[0][0];
  const mlir::Type sum_type_ = program_.nodes[accumulator_.sum].type;
  tpk::MmaLayouts mma_;
};

absl::Status Finish(BlockBuilder& builder) {
  builder.b.create<mlir::func::ReturnOp>();
  builder.kernel.arguments = builder.parameters.Finish();
  TidyKernel(*builder.kernel.function);
  if (!builder.parameters.failed()) return absl::OkStatus();
  return OpError(builder.program.op,
                 "has an offset or size that a kernel cannot "
                 "compute; it divides only natural numbers");
}

}  // namespace

absl::StatusOr<Kernel> BuildKernel(TileProgram program,
                                   const tpk::Target& target,
                                   const KernelOptions& options) {
  const tpk::MatrixInstruction* instruction = InstructionFor(program, target);
  mlir::Builder builder(program.op->getContext());
  builder.getContext()->loadDialect<mlir::gpu::GPUDialect, tpk::TpkDialect>();
  Kernel kernel;
  kernel.function = mlir::func::FuncOp::create(
      program.op->getLoc(), options.name, builder.getFunctionType({}, {}));
  kernel.function->addEntryBlock();
  (*kernel.function)
      ->setAttr(tpk::TpkDialect::kWorkgroupSize,
                builder.getDenseI64ArrayAttr(
                    llvm::to_vector_of<int64_t>(options.workgroup_size)));
  BlockBuilder block(std::move(program), target, options, kernel);
  AssignWorkgroups(block);
  if (instruction) {
    Frame(block, *instruction).Build();
  } else {
    BuildRowKernel(block);
  }
  TP_RETURN_IF_ERROR(Finish(block));
  return kernel;
}

}  // namespace tileproof
