#include "codegen/kernel/build_kernel.h"

#include <optional>
#include <utility>

#include "codegen/kernel/block_builder.h"
#include "codegen/kernel/main_loop.h"
#include "codegen/kernel/tidy.h"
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
using Operand = TileProgram::Operand;

absl::StatusOr<const tpk::MatrixInstruction*> InstructionFor(
    const TileProgram& program, const tpk::Target& target) {
  const mlir::Type output = program.output.element;
  const mlir::Type input =
      program.inputs.empty() ? output : program.inputs[0].element;
  const auto* instruction = target.InstructionFor(mlir::debugString(input));
  if (instruction && (output == input || output.isF32()) &&
      (program.inputs.empty() || program.inputs[1].element == input)) {
    return instruction;
  }
  return OpError(program.op,
                 "needs inputs that are both f16, bf16 or f32, and an output "
                 "of their type or of f32");
}

// All but the main loop: the loops over tiles of the output, the sums' initial
// value, and their store.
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
  TileAccess AccessSums(const Operand& operand) {
    const std::optional<int> fast = FastDimension(program_, operand);
    if (fast && program_.dimensions[*fast].role == kM) {
      builder_.AssumeWidth(operand, mma_.accumulator.Run(0));
    }
    return builder_.Access(kM, kN, mma_.accumulator);
  }

  Value InitialSums() {
    const Operand& initial = program_.initial;
    const Value sums = initial.view.contents == View::kBuffer
                           ? AccessSums(initial).Load(initial)
                           : AccessSums(initial).Filled(initial);
    if (initial.element.isF32() || program_.inputs.empty()) return sums;
    return b_.create<arith::ExtFOp>(
        TileType(mma_.accumulator, 2, b_.getF32Type()), sums);
  }

  void StoreSums(Value sums) {
    const Operand& output = program_.output;
    const mlir::Type type = TileType(mma_.accumulator, 2, output.element);
    if (sums.getType() != type) sums = b_.create<arith::TruncFOp>(type, sums);
    AccessSums(output).Store(sums, output);
  }

  BlockBuilder& builder_;
  const TileProgram& program_ = builder_.program;
  mlir::ImplicitLocOpBuilder& b_ = builder_.b;
  tpk::MmaLayouts mma_;
};

void BindWorkgroupIds(BlockBuilder& builder) {
  for (int axis = 0; axis < 3; ++axis) {
    builder.parameters.BindCounter(axis, builder.b.create<tpk::WorkgroupIdOp>(
                                             builder.b.getI32Type(), axis));
  }
}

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
  TP_ASSIGN_OR_RETURN(const auto* instruction, InstructionFor(program, target));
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
  BindWorkgroupIds(block);
  Frame(block, *instruction).Build();
  TP_RETURN_IF_ERROR(Finish(block));
  return kernel;
}

}  // namespace tileproof
